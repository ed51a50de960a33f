//! Shards and regrades.

use cotejo::report::{self, TerminalOptions};
use cotejo::results::*;

use super::sample::*;

fn split(whole: &Results, count: u32) -> Vec<Results> {
    let shard = |index: u32| {
        let mut part = whole.clone();
        part.shard = Some(Shard { index, count, job: "job".to_owned() });
        let mut turns = (1..=count).cycle();
        if whole.command == Command::Grade {
            part.submissions.retain(|_| turns.next() == Some(index));
        } else {
            for problem in part.submissions.iter_mut().flat_map(|it| &mut it.problems) {
                problem.cases.retain(|_| turns.next() == Some(index));
            }
        }
        marked(part)
    };
    (1..=count).rev().map(shard).collect()
}

#[test]
fn shards_merge_into_the_whole_run() {
    let mut by_case = student(2);
    let State::NotBuilt(_, failure) = &mut by_case.submissions[0].problems[2].state else {
        panic!("it built")
    };
    failure.would_pass = None;
    for mut whole in [class(), crowd(120), by_case, student(1)] {
        whole.copies = (whole.command == Command::Grade).then(Default::default);
        for count in [1, 2, 3, 8] {
            assert_eq!(Results::merge(split(&whole, count)).as_ref(), Ok(&whole), "{count} shards");
        }
    }
}

#[test]
fn a_missing_repeated_or_foreign_shard_is_refused() {
    let merge = |change: fn(&mut Vec<Results>)| {
        let mut parts = split(&class(), 3);
        change(&mut parts);
        Results::merge(parts).unwrap_err()
    };
    assert_eq!(merge(|parts| drop(parts.remove(1))), MergeError::Missing(2, 3));
    assert_eq!(merge(|parts| parts.truncate(1)), MergeError::Missing(1, 3));
    assert_eq!(merge(|parts| parts.push(parts[0].clone())), MergeError::Repeated(3, 3));
    assert_eq!(merge(Vec::clear), MergeError::Nothing);
    let mismatches: [fn(&mut Vec<Results>); 6] = [
        |parts| parts[0].shard.as_mut().unwrap().job.push('x'),
        |parts| parts[0].problems[0].rubric.points = 5.0,
        |parts| parts[0].problems[0].cases[0].digest.push('x'),
        |parts| parts[0].submissions[0].name = "team-01".to_owned(),
        |parts| parts.push(class()),
        |parts| parts.push(student(0)),
    ];
    for change in mismatches {
        assert!(matches!(merge(change), MergeError::Mismatched(_)));
    }
}

#[test]
fn measurements_join_the_marks_of_the_same_programs() {
    let mut unmeasured = class();
    unmeasured.submissions.iter_mut().for_each(|it| it.problems[0].growth = None);
    let unmeasured = marked(unmeasured);
    assert_eq!(unmeasured.submissions[0].pending, 1.5);
    let mut scale = probes(Command::Scale);
    let mut merged = Results::merge(vec![scale.clone(), unmeasured.clone()]).unwrap();
    for growth in merged.submissions.iter_mut().flat_map(|it| &mut it.problems[0].growth) {
        assert_eq!(growth.class_exponent.take(), Some(1.4));
    }
    assert_eq!(merged, class());
    resubmit(&mut scale.submissions[0].problems[0]);
    assert!(Results::merge(vec![unmeasured, scale]).is_err());
}

#[test]
fn a_regrade_says_whose_marks_changed_and_why() {
    let old = class();
    assert_eq!(changes(&old, &old), []);
    let mut new = class();
    new.submissions[1].problems[2] = run(&new.problems[2], "a");
    resubmit(&mut new.submissions[1].problems[2]);
    new.submissions[1].problems[0].growth = Some(growth(1.1, Some(true)));
    new.problems[1].cases[2].limits.time_ms *= 2;
    new.submissions[2].problems[1].cases[2].verdict = Verdict::Accepted;
    new.submissions[3].manual =
        Some(ManualMark { score: 20.0, reason: "Sent again by mail".to_owned() });
    new.submissions[4].name = "team-06".to_owned();
    let mut out = anstream::StripStream::new(Vec::new());
    report::changes(&changes(&old, &marked(new)), &TerminalOptions::default(), &mut out).unwrap();
    insta::assert_snapshot!(String::from_utf8(out.into_inner()).unwrap());
}
