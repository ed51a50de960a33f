//! Lists a package's validators and solutions.

use std::path::Path;

use super::{Expected, Program, Solution};
use crate::corpus::names;

/// Each file or folder in `folder`, by name.
pub(super) fn within(folder: &Path) -> Vec<Program> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let is_note = |path: &Path| {
        path.extension().is_some_and(|it| ["md", "txt", "yaml"].iter().any(|note| it == *note))
            || path.file_name().is_some_and(|name| name == "README" || name == "__pycache__")
    };
    let mut paths: Vec<_> = paths.filter(|it| !names::is_litter(it) && !is_note(it)).collect();
    paths.sort();
    paths.into_iter().map(|path| Program { path }).collect()
}

pub(super) fn input_validators(package: &Path) -> Vec<Program> {
    ["input_validators", "input_format_validators"].map(|name| within(&package.join(name))).concat()
}

/// `output_validator` is one program, and `output_validators` is a folder of programs.
pub(super) fn output_validators(package: &Path) -> Vec<Program> {
    let mut all = within(&package.join("output_validators"));
    let single = package.join("output_validator");
    match within(&single).as_slice() {
        [] => {}
        [only] => all.push(only.clone()),
        _ => all.push(Program { path: single }),
    }
    all
}

pub(super) fn solutions(package: &Path) -> Vec<Solution> {
    let mut all = Vec::new();
    for folder in within(&package.join("submissions")) {
        let expected = match folder.name().as_str() {
            "accepted" => Expected::Accepted,
            "wrong_answer" => Expected::WrongAnswer,
            "time_limit_exceeded" => Expected::TimeLimit,
            "run_time_error" => Expected::RuntimeError,
            other => Expected::Other(other.to_owned()),
        };
        let solution = |program| Solution { program, expected: expected.clone() };
        all.extend(within(&folder.path).into_iter().map(solution));
    }
    all
}
