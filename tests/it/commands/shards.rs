//! One job on several machines, each with its own folder and cache.

use super::{ORDERS, course, words};
use crate::course::{Course, lacks};

/// Runs each part in its own course, and brings the results to the first.
fn run_parts(machines: &[Course; 2], line: &str) {
    for (part, machine) in (1..).zip(machines) {
        let (line, cases) =
            (format!("{line} --shard {part}/2 --json part.json"), machine.path("cases"));
        machine.command(&words(&line)).arg("--cases").arg(cases).output().unwrap();
        machines[0].write(&format!("{part}.json"), machine.read("part.json"));
    }
}

#[test]
fn parts_merge_into_the_marks_of_one_run() {
    if lacks("python3") {
        return;
    }
    let machines = [course(), course()];
    for machine in &machines {
        machine.write("cotejo.toml", "marks = 'm.csv'\n[language.python]\nread = ['lib']");
        machine.write("m.csv", "team,points\nteam-03,7\n").write("lib/empty.py", "");
    }
    machines[1].pair("add/1", "1 2\r\n", "3\r\n");
    let first = &machines[0];
    for line in ["test class/team-02", "grade class"] {
        run_parts(&machines, line);
        let merged = first.run(&words("report 2.json 1.json --csv -"));
        let whole = first.run(&words(&format!("{line} --csv -")));
        assert!(whole.stdout.contains("team-02,5,5,10"), "{whole:#?}");
        assert_eq!(
            (merged.status, merged.stdout),
            (whole.status, whole.stdout),
            "{}",
            merged.stderr
        );
    }
    first.run(&words("report 1.json")).expect(2, &["2/2 is missing"]);
    first.run(&words("report 1.json 1.json 2.json")).expect(2, &["given twice"]);
    machines[1].pair("add/1", "2 1\n", "3\n");
    run_parts(&machines, "grade class");
    first.run(&words("report 1.json 2.json")).expect(2, &["different cases"]);
}

#[test]
fn parts_of_a_check_must_have_the_same_cases() {
    let machines = [Course::new(), Course::new()];
    for machine in &machines {
        for (name, answer) in [("a", "1 false Pizza"), ("b", "other")] {
            machine.write(
                &format!("cases/{name}/case.toml"),
                format!("{ORDERS}expected = '{answer}'"),
            );
        }
    }
    run_parts(&machines, "check");
    let merged = machines[0].run(&words("report 1.json 2.json"));
    merged.expect(1, &["1 passed, 1 failed", "I 1 5 false Pizza"]);
    machines[1].write("cases/a/case.toml", format!("{ORDERS}expected = 'edited'"));
    run_parts(&machines, "check");
    machines[0].run(&words("report 1.json 2.json")).expect(2, &["different cases"]);
}
