use std::cell::Cell;
use std::collections::BTreeSet;

use super::{numbers, sample, samples, table};

fn shrunk(name: &str, size: u64, fails: impl Fn(&str) -> bool) -> String {
    let description = sample(name);
    let input = (0..)
        .map(|seed| description.generate("random", size, seed).unwrap())
        .find(|input| fails(input))
        .unwrap();
    let (smallest, finished) =
        description.shrink(&input, &mut |input| Some(fails(input)), &|| false);
    assert!(finished);
    smallest
}

#[test]
fn every_candidate_is_valid_and_new() {
    for (name, description) in samples() {
        for seed in 0..3 {
            let (input, mut seen) =
                (description.generate("mixed", 7, seed).unwrap(), BTreeSet::new());
            let mut last = input.clone();
            let mut fails = |candidate: &str| {
                assert_eq!(description.validate(candidate), Ok(()), "{name}\n{candidate}");
                assert!(seen.insert(candidate.to_owned()) && candidate != input);
                let fails = blake3::hash(candidate.as_bytes()).as_bytes()[0] < 60;
                last = if fails { candidate.into() } else { std::mem::take(&mut last) };
                Some(fails)
            };
            let outcome = description.shrink(&input, &mut fails, &|| false);
            assert_eq!(outcome, (last, true), "{name}");
        }
    }
}

#[test]
fn when_everything_fails_the_least_input_is_left() {
    #[rustfmt::skip]
    let least = [
        ("cheapest", "1\n1 1\n1\n"), ("roads", "2 1\n0 0\n1 2 1 road\n"), ("streets", "1\n0\n"), ("tree", "1\n1\n0 0\n"), ("maze", "1 1\n#\n"),
        ("matrix", "1 1\n0\n"), ("several", "1\n1 1\n1\n"), ("sentinel", "0 0\n"), ("words", "a\na\n"), ("missions", "1\n1 1 0\n1\n"),
        ("shares", "1 1\n1\n"), 
    ];
    let found = least.map(|(name, _)| (name, shrunk(name, 20, |_| true)));
    assert_eq!(found, least.map(|(name, input)| (name, input.to_owned())));
}

#[test]
fn keys_that_must_meet_still_do() {
    let finds_added = |input: &str| {
        let rows = table(input);
        rows.iter().enumerate().any(|(at, row)| {
            row[0] == "FIND"
                && rows[..at].iter().any(|earlier| earlier[0] == "ADD" && earlier[1] == row[1])
        })
    };
    assert_eq!(shrunk("library", 2000, finds_added), "2\nADD 1 A\nFIND 1\n");
}

#[test]
fn a_number_shrinks_to_the_least_that_fails() {
    let overflows = |input: &str| {
        numbers(input)[1..].iter().any(|row| row.get(1).is_some_and(|price| *price > 777))
    };
    assert_eq!(shrunk("cheapest", 300, overflows), "1\n1 778\n1\n");
}

#[test]
fn a_connected_graph_loses_its_vertices() {
    let has_cycle = |input: &str| numbers(input)[0][1] >= numbers(input)[0][0];
    assert!(shrunk("roads", 300, has_cycle).starts_with("3 3\n0 0 0\n"));
}

#[test]
fn a_permutation_stays_one() {
    let descends_twice = |input: &str| {
        numbers(input)[2..]
            .iter()
            .step_by(2)
            .any(|list| list.windows(3).any(|three| three[0] > three[1] && three[1] > three[2]))
    };
    assert_eq!(shrunk("several", 200, descends_twice), "1\n3 1\n3 2 1\n");
}

#[test]
fn it_stops_when_told_and_says_so() {
    let description = sample("roads");
    let input = description.generate("random", 50, 1).unwrap();
    assert_eq!(description.shrink(&input, &mut |_| None, &|| false), (input.clone(), false));
    let asked = Cell::new(0);
    let (text, finished) =
        description.shrink(&input, &mut |_| Some(true), &|| asked.replace(asked.get() + 1) >= 12);
    assert!(!finished && text.len() < input.len() && asked.get() == 13);
    assert_eq!(description.shrink("x", &mut |_| Some(true), &|| false), ("x".into(), false));
}
