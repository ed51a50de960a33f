//! Who stands out in a whole class.

use std::collections::BTreeSet;

use super::writing::{Writer, work};
use crate::copies::{Aliases, Class, ClueKind, Copies, Source, Work, compare};

const NOTHING: &(String, String) = &(String::new(), String::new());

/// Three times the size of a student's own part.
fn lecture() -> (String, String) {
    Writer::new(999, 0).functions(12)
}

fn honest(count: u64, given: &(String, String)) -> Vec<Work> {
    (1..=count).map(|seed| work(seed, 0, 4, given)).collect()
}

fn class(works: Vec<Work>) -> Class {
    Class { problems: vec![String::new()], works, ..Class::default() }
}

fn found(works: Vec<Work>) -> Copies {
    compare(&class(works), |_| {})
}

fn named(copies: &Copies) -> String {
    let names: BTreeSet<&str> = copies.standing().flat_map(|pair| [&*pair.a, &*pair.b]).collect();
    Vec::from_iter(names).join(" ")
}

#[test]
fn a_disguised_copy_stands_out_and_nobody_else() {
    for size in [2, 5, 10, 40] {
        for given in [NOTHING.clone(), lecture()].iter().take(if size == 2 { 1 } else { 2 }) {
            assert_eq!(named(&found(honest(size, given))), "");
            let mut works = honest(size, given);
            works.push(work(2, 1, 4, given));
            assert_eq!(named(&found(works)), "2.0 2.1", "in a class of {size}");
        }
    }
}

#[test]
fn lecture_code_that_only_some_use_accuses_nobody() {
    for (users, size) in [(3, 5), (3, 10), (10, 40), (30, 40)] {
        let mut works = honest(users, &lecture());
        works.extend(honest(size, NOTHING).split_off(users as usize));
        assert_eq!(named(&found(works)), "", "{users} of {size}");
    }
}

#[test]
fn a_file_that_others_have_without_using_it_is_common() {
    let mut works = honest(2, &lecture());
    works.extend(honest(5, NOTHING).split_off(2));
    let mut class = class(works);
    assert_eq!(named(&compare(&class, |_| {})), "1.0 2.0");
    class.works[4].files.push(Source { path: "list.h".into(), text: lecture().0 });
    assert_eq!(named(&compare(&class, |_| {})), "");
}

#[test]
fn a_named_template_counts_for_nothing() {
    let mut class = class(honest(2, &lecture()));
    assert_eq!(named(&compare(&class, |_| {})), "1.0 2.0");
    class.template.push(Source { path: "list.h".into(), text: lecture().0 });
    assert_eq!(named(&compare(&class, |scored| assert!(scored.score < 0.2, "{scored:?}"))), "");
}

#[test]
fn many_copies_of_one_source_are_a_group_and_no_template() {
    for (copies, others) in [(3, 5), (10, 10), (15, 5)] {
        let mut works = honest(others, NOTHING);
        works.extend((0..copies).map(|disguise| work(77, disguise, 4, NOTHING)));
        let members: Vec<String> = (0..copies).map(|it| format!("77.{it}")).collect();
        assert_eq!(found(works).groups, [members]);
    }
}

#[test]
fn short_programs_and_untouched_templates_cannot_tell() {
    let tiny = |name: &str| Work { name: name.into(), ..work(1, 0, 0, NOTHING) };
    let copies = found(vec![tiny("a"), tiny("b")]);
    assert_eq!((named(&copies), copies.short[0].submissions.len()), (String::new(), 2));

    let mut works = honest(6, &lecture());
    works.extend([7, 8].map(|seed| work(seed, 0, 0, &lecture())));
    let copies = found(works);
    assert_eq!(named(&copies), "");
    assert_eq!(copies.short[0].submissions, ["7.0", "8.0"]);
}

#[test]
fn the_past_is_compared_with_the_class_and_not_with_itself() {
    let mut works = honest(5, NOTHING);
    let past = [(3, 1), (50, 0), (50, 1)];
    works.extend(
        past.map(|(seed, disguise)| Work { past: true, ..work(seed, disguise, 4, NOTHING) }),
    );
    let mut scored = 0;
    let copies = compare(&class(works), |_| scored += 1);
    assert_eq!((named(&copies), scored), ("3.0 3.1".into(), 10 + 5 * 3));
    assert!(copies.pairs[0].past);
}

#[test]
fn scores_do_not_depend_on_the_order_of_the_class() {
    let scores = |works: Vec<Work>| {
        let mut scores = Vec::new();
        compare(&class(works), |scored| scores.push(scored.score.to_bits()));
        scores.sort_unstable();
        scores
    };
    let reversed = honest(8, &lecture()).into_iter().rev().collect();
    assert_eq!(scores(honest(8, &lecture())), scores(reversed));
}

#[test]
fn rare_details_are_clues_and_names_can_be_hidden() {
    let mut works = honest(5, NOTHING);
    works.push(Work { name: "Ana Núñez".into(), ..work(2, 0, 4, NOTHING) });
    for (at, work) in works.iter_mut().enumerate() {
        work.files[0].text += "// everybody has this one\n";
        if at == 1 || at == 5 {
            work.files[0].text +=
                "// recieve the ordres, NUNEZ\n/* @author Some One */\n// x@y.uy\n";
        }
    }
    let copies = found(works);
    let clues = &copies.pairs[0].matches[0].clues;
    let comments = clues.iter().filter(|clue| clue.kind == ClueKind::Comment);
    let comments: Vec<&str> = comments.map(|clue| &*clue.text).collect();
    assert_eq!(comments, ["// recieve the ordres, NUNEZ", "/* @author Some One */", "// x@y.uy"]);
    let text = &copies.listings[0].files[0].text;
    assert_eq!(text.lines().nth(clues[0].spans[0].first - 1), Some(comments[0]));

    let hidden = Aliases::new(["2.0", "Ana Núñez"].into_iter()).apply(&copies);
    assert_eq!(hidden.listings[0].files[0].text.lines().count(), text.lines().count());
    let hidden = format!("{hidden:?}");
    assert!(hidden.contains("recieve the ordres"));
    for name in ["Ana", "Núñez", "NUNEZ", "Some One", "y.uy"] {
        assert!(!hidden.contains(name), "{name}");
    }
}

#[test]
fn broken_programs_are_compared_too() {
    let mut works = honest(5, NOTHING);
    let mut broken = work(2, 1, 4, NOTHING);
    broken.files[1].text = format!("final ) @ \" ( {{\n{}", broken.files[1].text);
    works.push(broken);
    assert_eq!(named(&found(works)), "2.0 2.1");
}
