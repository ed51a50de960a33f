//! The commands, end to end through the real binary.

mod check;
mod describe;
mod described;
mod hidden;
mod limits;
mod making;
mod marking;
mod marks;
mod reports;
mod rules;
mod setting;
mod shards;
mod sites;
mod students;

use crate::course::Course;

const RIGHT: &str = "print(sum(map(int, input().split())))\n";
/// Right on the case `1` alone.
const WRONG: &str = "print(3)\n";
const ORDERS: &str = "kind = 'orders'\ninput = \"1\\n1\\nI 1 5 false Pizza\\n\"\n";

/// Two problems of two cases each, and a class of three in `class/`.
fn course() -> Course {
    let course = Course::new();
    for problem in ["add", "sum"] {
        course.pair(&format!("{problem}/1"), "1 2\n", "3\n");
        course.pair(&format!("{problem}/10"), "5 5\n", "10\n");
        for (team, program) in [("team-01", RIGHT), ("team-02", WRONG), ("team-03", RIGHT)] {
            course.write(&format!("class/{team}/{problem}.py"), program);
        }
    }
    course
}

/// A command line without quoting.
fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn scores(course: &Course, line: &str) -> Vec<f64> {
    let (ran, results) = course.results(&words(line));
    ran.expect(0, &[]);
    results.submissions.iter().map(|submission| submission.score.unwrap()).collect()
}
