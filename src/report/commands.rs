//! The command lines that repeat one failure, from the folder in which the run was made.

use std::path::Path;

use crate::report::visible::{shell_path, shell_word};
use crate::results::{CaseInfo, Command, ProblemResult, Results, SubmissionResult};

/// Checks one case.
pub(super) fn check(results: &Results, case: &CaseInfo) -> String {
    // From a case's file, only a root of one of these names is found again.
    let is_root = |name: &std::ffi::OsStr| name == "cases" || name == "tests";
    // A VPL file holds many cases.
    if Path::new(&case.file).iter().any(is_root) && !case.file.ends_with(".cases") {
        return format!("cotejo check {}{}", shell_path(&case.file), settings(results));
    }
    let cases = shell_path(&results.setup.cases);
    format!("cotejo check {cases}{}{}", settings(results), flag("filter", &case.name))
}

/// Runs one submission on one case.
pub(super) fn case(
    results: &Results,
    submission: &SubmissionResult,
    problem: &ProblemResult,
    case: &CaseInfo,
) -> String {
    let path = Path::new(&submission.path);
    let is_zip = |path: &&Path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip"));
    let zip = path.ancestors().skip(1).find(is_zip);
    // `test` cannot name an entry of a zip or the files that a course site's id joins, and shows no hidden case.
    let is_joined = submission.id.is_some() && path.extension().is_some();
    let class = zip.or(path.parent().filter(|_| is_joined || case.hidden));
    let start = match class.filter(|_| results.command == Command::Grade) {
        Some(class) => format!("grade {} --verbose", shell_path(&class.to_string_lossy())),
        None => format!("test {}", place(submission, problem)),
    };
    judge(&start, results, problem) + &flag("filter", &case.name)
}

/// Searches again on one submission.
pub(super) fn stress(
    results: &Results,
    submission: &SubmissionResult,
    problem: &ProblemResult,
) -> String {
    judge(&format!("stress {}", place(submission, problem)), results, problem)
}

fn place(submission: &SubmissionResult, problem: &ProblemResult) -> String {
    shell_path(problem.path.as_ref().unwrap_or(&submission.path)).to_string()
}

/// Makes the finding `id` a case.
pub(super) fn save(results: &Results, id: &str) -> String {
    on_cases(&format!("save {}", shell_word(id)), results)
}

fn judge(start: &str, results: &Results, problem: &ProblemResult) -> String {
    on_cases(start, results) + &settings(results) + &flag("problem", &problem.name)
}

fn on_cases(start: &str, results: &Results) -> String {
    let mut command = format!("cotejo {start}");
    if !matches!(&*results.setup.cases, "" | "cases") {
        command += &format!(" --cases {}", shell_path(&results.setup.cases));
    }
    command
}

fn settings(results: &Results) -> String {
    let options =
        results.setup.options.iter().map(|(key, value)| flag("set", &format!("{key}={value}")));
    options.chain(results.setup.unconfined.then(|| " --no-sandbox".to_owned())).collect()
}

fn flag(name: &str, value: &str) -> String {
    format!(" --{name}{}{}", if value.starts_with('-') { '=' } else { ' ' }, shell_word(value))
}
