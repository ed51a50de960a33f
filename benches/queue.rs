//! Times `PriorityQueue` beside a `BinaryHeap` that keeps the order of arrival. Run it with `cargo bench --bench queue`.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::black_box;
use std::time::Instant;

use cotejo::queue::PriorityQueue;
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

fn through_queue(levels: usize, priorities: &[usize]) -> Vec<usize> {
    let mut queue = PriorityQueue::new(levels);
    for (item, priority) in priorities.iter().enumerate() {
        queue.enqueue(item, *priority).expect("the priority is below the count of levels");
    }
    std::iter::from_fn(|| queue.dequeue().ok()).collect()
}

fn through_heap(priorities: &[usize]) -> Vec<usize> {
    let mut heap = BinaryHeap::new();
    for (item, priority) in priorities.iter().enumerate() {
        heap.push(Reverse((*priority as u64) << 32 | item as u64));
    }
    std::iter::from_fn(|| heap.pop()).map(|Reverse(key)| key as u32 as usize).collect()
}

/// The best of five runs, in nanoseconds for each item.
fn time(run: impl Fn() -> Vec<usize>) -> f64 {
    let once = |_| {
        let start = Instant::now();
        let items = black_box(run()).len();
        start.elapsed().as_nanos() as f64 / items as f64
    };
    (0..5).map(once).fold(f64::INFINITY, f64::min)
}

fn main() {
    println!("Nanoseconds to enqueue and dequeue one item");
    println!("{:>10} {:>9} {:>14} {:>11}", "items", "levels", "PriorityQueue", "BinaryHeap");
    let mut random = Pcg64Mcg::seed_from_u64(1);
    for (items, levels) in
        [(1000, 10), (1_000_000, 10), (1_000_000, 1000), (1_000_000, 1_000_000), (10_000_000, 10)]
    {
        let priorities: Vec<usize> =
            (0..items).map(|_| random.next_u32() as usize % levels).collect();
        assert!(
            through_queue(levels, &priorities) == through_heap(&priorities),
            "the two orders differ"
        );
        let (queue, heap) =
            (time(|| through_queue(levels, &priorities)), time(|| through_heap(&priorities)));
        println!("{items:>10} {levels:>9} {queue:>14.1} {heap:>11.1}");
    }
}
