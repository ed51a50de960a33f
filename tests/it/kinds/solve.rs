//! Answers: against the oracles, under each option, and at any count of threads.

use std::collections::BTreeSet;
use std::fmt::Write;

use cotejo::kinds::{Meaning, Settings, SolveError};

use super::{answer, answer_with, breaches, dice, every_profile, generate, kind, oracle, settings};

#[test]
fn every_profile_agrees_with_its_oracle() {
    for (kind, profile) in every_profile() {
        for (seed, size) in (1..=12).chain([40, 130]).enumerate() {
            let input = generate(kind, profile, size, seed as u64);
            assert_eq!(
                answer(kind, &input).unwrap(),
                oracle::solve(kind.name(), &input),
                "{profile}:\n{input}"
            );
        }
    }
}

/// What generators leave out: numbers of every length, negative priorities, reused ids, loops and parallel streets.
#[test]
fn inputs_beyond_the_statements_agree_with_the_oracles() {
    for seed in 0..60 {
        let mut roll = dice(seed);
        let pool: Vec<u32> =
            (0..40).map(|_| (roll(1 << 32) >> roll(33)) as u32).chain([0, u32::MAX]).collect();
        let count = 1 + roll(300);
        let mut any = || pool[roll(pool.len())];

        let (mut orders, mut pending) = (format!("3\n{count}\n"), BTreeSet::new());
        let mut events = format!("{}\n", u32::MAX);
        let (mut streets, mut labels) = (String::new(), vec![any()]);
        for _ in 0..count {
            let (id, signed) = (any(), any().rotate_right(any() % 2) as i32);
            if pending.insert(id) {
                writeln!(
                    orders,
                    "I {id} {signed} {} ñ{}",
                    any() % 2 == 0,
                    "x".repeat(any() as usize % 150)
                )
            } else if any() % 2 == 0 && pending.remove(&id) {
                writeln!(orders, "E {id}")
            } else {
                writeln!(orders, "C {id}")
            }
            .unwrap();
            writeln!(events, "mouse {} 101000000 {signed} {}", any() / 2, any() as i32).unwrap();
            let from = labels[any() as usize % labels.len()];
            writeln!(streets, "{from} {id} {} {} {} {}", any(), any(), any(), any()).unwrap();
            labels.push(id);
        }
        let streets = format!("{}\n{count}\n{streets}", BTreeSet::from_iter(labels).len());
        for (name, input) in [("orders", orders), ("events", events), ("streets", streets)] {
            assert_eq!(answer(kind(name), &input).unwrap(), oracle::solve(name, &input), "{input}");
        }
    }
}

#[test]
fn the_answer_and_the_first_error_are_the_same_on_any_count_of_threads() {
    // Each line is well formed but cannot be taken, which only the ordered step can tell.
    for (name, profile, size, refused) in [
        ("orders", "random", 30_000, "E 99999"),
        ("events", "random", 40_000, "mouse 10 101000000 0 0"),
        ("streets", "complete", 380, "0 0 1 1 1 1"),
    ] {
        let input = generate(kind(name), profile, size, 1);
        let mut lines: Vec<&str> = input.lines().collect();
        let end = lines.len();
        lines[end - 9000] = "?";
        let misspelt = lines.join("\n");
        lines[end - 15_000] = refused;
        let both = lines.join("\r\n");

        let results = [1, 2, 5].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| [&input, &misspelt, &both].map(|input| answer(kind(name), input)))
        });
        assert!(results.iter().all(|result| *result == results[0]), "{name}");
        let [whole, misspelt, both] = &results[0];
        assert!(*whole == Ok(oracle::solve(name, &input)), "{name}");
        assert_eq!(misspelt.as_ref().unwrap_err().line, end - 8999, "{name}");
        assert_eq!(both.as_ref().unwrap_err().line, end - 14_999, "{name}");
    }
}

#[test]
fn a_failed_write_is_reported() {
    let input = generate(kind("events"), "random", 40_000, 1);
    let result = kind("events").solve(&input, &Settings::new(), &mut [0; 100].as_mut_slice());
    assert!(matches!(result, Err(SolveError::Write(_))));
}

/// A chain of streets with these conditions.
fn chain(conditions: &[u32]) -> String {
    let streets = conditions
        .iter()
        .zip(1..)
        .map(|(condition, at)| format!("{at} {} {at} 1 1 {condition}\n", at + 1));
    format!("{}\n{}\n{}", conditions.len() + 1, conditions.len(), streets.collect::<String>())
}

#[test]
fn the_mean_follows_its_rule_and_other_means_are_explained() {
    use Meaning::{AlsoRight, TruncatedMean};
    let mean = |output: &str| output.trim_end().rsplit(' ').next().unwrap().parse::<u32>().unwrap();
    for (conditions, rounding, right, other) in [
        (&[2, 3][..], None, 2, Some((3, AlsoRight))),
        (&[3, 4], None, 4, Some((3, AlsoRight))),
        (&[9, 10], None, 10, Some((9, AlsoRight))),
        (&[4, 5, 5], None, 5, Some((4, TruncatedMean))),
        (&[4, 4, 5], None, 4, None),
        (&[], None, 0, None),
        (&[2, 3], Some("half-even"), 2, None),
        (&[3, 4], Some("half-even"), 4, Some((3, TruncatedMean))),
        (&[2, 3], Some("half-up"), 3, Some((2, TruncatedMean))),
        (&[4, 5, 5], Some("down"), 4, None),
    ] {
        let options = Vec::from_iter(rounding.map(|rule| ("rounding", rule)));
        let expected = answer_with(kind("streets"), &chain(conditions), &options).unwrap();
        let variants = kind("streets").variants(&expected, &settings(&options));
        let others: Vec<_> =
            variants.iter().map(|variant| (mean(&variant.output), variant.meaning)).collect();
        assert_eq!(
            (mean(&expected), others),
            (right, Vec::from_iter(other)),
            "{conditions:?} {rounding:?}"
        );
        for variant in variants {
            assert_eq!(
                variant.output.rsplit_once(' ').unwrap().0,
                expected.rsplit_once(' ').unwrap().0
            );
        }
    }
    assert_eq!(kind("streets").variants("no answer\nat\nall 3", &Settings::new()), []);
}

#[test]
fn a_wrong_option_gets_the_nearest_name() {
    let complaint =
        |name, pair| kind(name).check_options(&settings(&[pair])).unwrap_err().to_string();
    assert_eq!(
        complaint("orders", ("showpriority", "true")),
        "unknown option `showpriority`; did you mean `show_priority`?"
    );
    assert_eq!(
        complaint("streets", ("rounding", "up")),
        "`rounding` must be one of half-even, half-up, down, not `up`"
    );
    assert_eq!(complaint("events", ("x", "1")), "unknown option `x`; this kind has none");
}

#[test]
fn each_bound_is_noted_once_at_its_first_line() {
    assert_eq!(
        breaches(kind("orders"), "1\n3\nI 1 1 true a\n\nI 100001 1 true a\nI 0 1 true a\n"),
        [
            "line 5: an id is 100001, outside the statement's 1 to 100000",
            "line 5: there are more inserts than N, which is 1"
        ]
    );
    assert_eq!(breaches(kind("orders"), "100001 0").len(), 2);
    assert_eq!(
        breaches(kind("streets"), "2 2\n1 2 7 40 1 1\n1 2 7 41 1 1\n"),
        [
            "line 1: L is 2, outside the statement's 1 to 1",
            "line 2: a distance is 40, outside the statement's 1 to 30",
            "line 3: the id 7 is repeated, and the statement's are unique"
        ]
    );
    assert_eq!(breaches(kind("streets"), "2 1\n1 1000001 1 1 1001 0").len(), 3);
    assert_eq!(breaches(kind("events"), "1000001\n").len(), 1);
}
