//! What the queue and the solvers allocate. It is a binary of its own because it replaces the allocator.

use std::hint::black_box;

use allocation_counter::measure;
use cotejo::kinds::{self, Settings};
use cotejo::queue::PriorityQueue;

#[test]
fn no_enqueue_copies_the_queue() {
    for levels in [1, 100_000] {
        let mut queue = PriorityQueue::new(levels);
        // Past a million items, where the store starts its second book of pages.
        for nth in 0..1_100_000 {
            if nth == 500_001 {
                queue = queue.clone();
            }
            let used = measure(|| queue.enqueue(nth, nth % levels).unwrap());
            let freed = used.bytes_total as i64 - used.bytes_current;
            assert!(used.bytes_total < 80 << 10 && freed == 0, "item {nth}: {used:?}");
        }
    }
}

#[test]
fn a_queue_reuses_its_memory_and_leaks_none() {
    let used = measure(|| {
        let mut queue = PriorityQueue::new(100);
        for nth in 0..200_000 {
            queue.enqueue(nth.to_string(), nth % 100).unwrap();
            if nth >= 50 {
                queue.dequeue().unwrap();
            }
        }
        black_box(queue.clone());
    });
    assert!(used.bytes_max < 1 << 20 && used.bytes_current == 0, "{used:?}");
}

#[test]
fn memory_follows_the_input_and_not_its_numbers() {
    for (name, input) in [
        ("orders", "4294967295 1\nI 4294967295 0 true a\n"),
        ("events", "4294967295\nkeyboard 4294967294 101000000 65\n"),
        ("streets", "2 1\n1 4294967295 4294967295 1 1 1\n"),
    ] {
        let used = measure(|| {
            let solved = kinds::find(name)
                .unwrap()
                .solve(input, &Settings::new(), &mut std::io::sink())
                .unwrap();
            assert!(!solved.out_of_bounds().is_empty());
        });
        assert!(used.bytes_total < 100 << 10, "{name}: {used:?}");
    }
}
