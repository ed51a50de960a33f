//! Shrinkers, against faulty solvers that run in this process.

use std::collections::HashSet;

use cotejo::kinds::Settings;

use super::generate::assert_fair;
use super::oracle::{self, number, rows};
use super::{answer, generate, kind};

/// Shrinks the first ten inputs that `faulty` fails, and gives each result with the runs that it took.
fn shrunk(
    name: &str,
    profile: &str,
    size: u64,
    faulty: impl Fn(&str) -> String,
) -> Vec<(String, usize)> {
    let fails = |input: &str| faulty(input) != answer(kind(name), input).unwrap();
    let failing =
        (0..500).map(|seed| generate(kind(name), profile, size, seed)).filter(|input| fails(input));
    let shrink = |input: String| {
        let mut asked = HashSet::new();
        let small = kind(name).shrink(&input, &Settings::new(), &mut |candidate| {
            assert_fair(name, candidate);
            assert!(asked.insert(candidate.to_owned()), "asked twice about\n{candidate}");
            Some(fails(candidate))
        });
        assert!(fails(&small));
        (small, asked.len())
    };
    let results: Vec<_> = failing.take(10).map(shrink).collect();
    assert_eq!(results.len(), 10);
    results
}

#[test]
fn a_second_change_that_flips_takes_two_operations() {
    for (input, runs) in
        shrunk("orders", "repeated-c", 100, |input| oracle::orders(input, |to_go| !to_go))
    {
        assert_eq!(input, "1\n2\nI 1 0 true a\nC 1\n");
        assert!(runs < 40, "{runs} runs");
    }
}

/// A binary heap that, after a delivery, only ever sifts down.
fn heap_that_never_sifts_up(input: &str) -> String {
    type Entry<'a> = (i64, bool, i64, &'a str);
    fn up(heap: &mut [Entry<'_>], mut at: usize) {
        while at > 0 && heap[at] < heap[(at - 1) / 2] {
            heap.swap(at, (at - 1) / 2);
            at = (at - 1) / 2;
        }
    }
    fn remove<'a>(heap: &mut Vec<Entry<'a>>, mut at: usize) -> Entry<'a> {
        let removed = heap.swap_remove(at);
        while let Some(child) = (2 * at + 1..heap.len()).take(2).min_by_key(|child| heap[*child]) {
            if heap[child] > heap[at] {
                break;
            }
            heap.swap(at, child);
            at = child;
        }
        removed
    }
    let mut heap = Vec::new();
    for row in rows(input, 2) {
        if row[0] == "I" {
            heap.push((number(row[2]), row[3] == "false", number(row[1]), row[4]));
        }
        let at = heap.iter().position(|entry| entry.2 == number(row[1])).unwrap();
        heap[at].1 &= row[0] != "C";
        if row[0] == "E" { _ = remove(&mut heap, at) } else { up(&mut heap, at) }
    }
    let served = (0..heap.len()).map(|_| remove(&mut heap, 0));
    served.map(|(_, eat_in, id, items)| format!("{id} {} {items}\n", !eat_in)).collect()
}

#[test]
fn a_heap_that_never_sifts_up_takes_about_ten_operations() {
    for (profile, size) in [("middle-deletes", 12), ("random", 40)] {
        let results = shrunk("orders", profile, size, heap_that_never_sifts_up);
        let mut sizes: Vec<usize> = results.iter().map(|(input, _)| rows(input, 2).len()).collect();
        sizes.sort_unstable();
        assert!(sizes[0] <= 9 && sizes[5] <= 12, "{sizes:?}");
    }
}

#[test]
fn a_table_of_size_n_is_shown_by_the_least_id_beyond_it() {
    let beyond = |input: &str| {
        rows(input, 2).iter().any(|row| number(row[1]) > number(input.lines().next().unwrap()))
    };
    let faulty = |input: &str| {
        if beyond(input) { "crash".to_owned() } else { oracle::solve("orders", input) }
    };
    for (input, _) in shrunk("orders", "sparse-ids", 30, faulty) {
        assert_eq!(input, "1\n1\nI 2 0 false a\n");
    }
}

#[test]
fn events_that_leave_last_in_first_out_take_two() {
    let faulty = |input: &str| {
        oracle::events(input, |rows| {
            rows.reverse();
            rows.sort_by_key(|row| number(row[1]));
        })
    };
    for (input, runs) in shrunk("events", "random", 100, faulty) {
        assert_eq!(input, "1\nkeyboard 0 101000000 97\nkeyboard 0 101000000 98\n");
        assert!(runs < 50, "{runs} runs");
    }
}

#[test]
fn preferring_the_lower_flow_takes_two_streets() {
    let faulty =
        |input: &str| oracle::streets(input, |street| [street[3], street[5], street[4], street[2]]);
    for (input, runs) in shrunk("streets", "near-ties", 40, faulty) {
        assert!(input.starts_with("3\n2\n"), "{input}");
        assert!(rows(&input, 2).concat().iter().all(|word| number(word) <= 3), "{input}");
        assert!(runs < 60, "{runs} runs");
    }
}

#[test]
fn shrinking_stops_when_time_is_up_and_keeps_its_gains() {
    for name in ["orders", "events", "streets"] {
        let input = generate(kind(name), "random", 100, 1);
        let mut asked = Vec::new();
        let best = kind(name).shrink(&input, &Settings::new(), &mut |candidate| {
            asked.push(candidate.to_owned());
            (asked.len() < 3).then_some(true)
        });
        assert_eq!((asked.len(), &best), (3, &asked[1]));
        assert!(best.len() < input.len() / 2);
        assert_eq!(kind(name).shrink("?", &Settings::new(), &mut |_| Some(true)), "?");
    }
}
