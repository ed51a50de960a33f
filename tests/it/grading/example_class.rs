//! `examples/class` gets the verdicts that its README describes.

use std::collections::BTreeSet;

use cotejo::results::Hint;
use cotejo::results::Verdict::{Accepted, CompileError, Missing, RuntimeError, WrongAnswer};

use crate::course::{Course, lacks, repository};

#[test]
fn each_team_gets_its_verdicts() {
    if ["gcc", "g++", "javac", "python3", "rustc"].into_iter().any(lacks) {
        return;
    }
    // Without the generated cases, which are large.
    let course = Course::new();
    for case in std::fs::read_dir(repository("cases")).unwrap().flatten() {
        let text = std::fs::read_to_string(case.path().join("case.toml"));
        if text.is_ok_and(|text| !text.lines().any(|line| line.starts_with("generate"))) {
            for file in std::fs::read_dir(case.path()).unwrap().flatten() {
                let name =
                    format!("cases/{}/{}", case.file_name().display(), file.file_name().display());
                course.write(&name, std::fs::read(file.path()).unwrap());
            }
        }
    }
    let (ran, results) = course.results(&["grade", repository("examples/class").to_str().unwrap()]);
    ran.expect(0, &[]);

    let (right, none, some) = (&[Accepted][..], &[Missing][..], &[Accepted, WrongAnswer][..]);
    let table = [
        // events, orders, streets
        ("team-01", [right, right, right]),
        ("team-02", [right, right, none]),
        ("team-03", [right, some, none]),
        ("team-04", [right, none, some]),
        ("team-05", [&[WrongAnswer], none, none]),
        // A case with an empty answer has no line to start with a space.
        ("team-06", [none, some, none]),
        ("team-07", [&[RuntimeError], none, none]),
        ("team-08", [&[CompileError], none, none]),
    ];
    assert_eq!(results.submissions.len(), table.len());
    for (team, (name, row)) in results.submissions.iter().zip(table) {
        assert_eq!((team.name.as_str(), team.problems.len()), (name, row.len()));
        for (problem, verdicts) in team.problems.iter().zip(row) {
            let found: BTreeSet<_> = problem.cases.iter().map(|case| case.verdict).collect();
            assert_eq!(Vec::from_iter(found), verdicts, "{name} on {}", problem.name);
        }
    }
    for (team, problem, hint) in [(3, 2, Hint::TruncatedMean), (6, 0, Hint::RightThenCrash)] {
        let cases = &results.submissions[team].problems[problem].cases;
        assert!(
            cases.iter().flat_map(|case| &case.evidence).all(|found| found.hints.contains(&hint))
        );
    }
}
