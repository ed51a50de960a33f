//! The priority queue against a model.

use std::collections::BTreeMap;
use std::rc::Rc;

use cotejo::queue::{Empty, NoSuchLevel, PriorityQueue};

use crate::kinds::dice;

#[test]
fn it_and_its_clones_behave_as_a_sorted_map() {
    for levels in [1, 2, 64, 65, 5000, 300_000] {
        let mut roll = dice(levels as u64);
        let (mut queue, mut model) = (PriorityQueue::new(levels), BTreeMap::new());
        for step in 0..30_000 {
            // It fills and drains by turns, so that blocks are freed and used again.
            if roll(10) < if step / 5000 % 2 == 0 { 8 } else { 1 } {
                let priority = roll(levels) >> (roll(2) * roll(20));
                queue.enqueue(step, priority).unwrap();
                model.insert((priority, step), step);
            } else {
                assert_eq!(queue.dequeue(), model.pop_first().map(|(_, item)| item).ok_or(Empty));
            }
            assert_eq!((queue.count(), queue.len()), (model.len(), model.len()));
            assert_eq!((queue.empty(), queue.is_empty()), (model.is_empty(), model.is_empty()));
            if step % 4001 == 0 {
                let copy = queue.clone();
                while queue.dequeue().is_ok() {}
                queue = copy;
            }
        }
    }
}

#[test]
fn a_level_that_does_not_exist_is_an_error() {
    for levels in [0, 3] {
        let mut queue = PriorityQueue::new(levels);
        assert_eq!(queue.enqueue((), levels), Err(NoSuchLevel { priority: levels, levels }));
        assert_eq!(queue.dequeue(), Err(Empty));
    }
}

#[test]
fn every_item_is_dropped_once() {
    let item = Rc::new(());
    let mut queue = PriorityQueue::new(7);
    (0..3000).for_each(|nth| queue.enqueue(Rc::clone(&item), nth % 7).unwrap());
    (0..1000).for_each(|_| drop(queue.dequeue()));
    let copy = queue.clone();
    assert_eq!(Rc::strong_count(&item), 1 + 2 * 2000);
    drop((queue, copy));
    assert_eq!(Rc::strong_count(&item), 1);
}

#[test]
fn ten_million_items_drop_on_a_small_stack() {
    let fill_and_drop = || {
        let mut queue = PriorityQueue::new(1);
        (0..10_000_000).for_each(|nth| queue.enqueue(nth as u8, 0).unwrap());
        queue.count()
    };
    let thread = std::thread::Builder::new().stack_size(64 << 10).spawn(fill_and_drop).unwrap();
    assert_eq!(thread.join().unwrap(), 10_000_000);
}
