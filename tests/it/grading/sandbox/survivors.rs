//! Neither a process nor a file outlives its run.

use std::fs;

use cotejo::results::Verdict::OutputLimit;
use rustix::process::{Pid, Signal};

use super::*;
use crate::grading::eventually;

const MODES: [Mode; 5] = [PLAIN, NO_NAMESPACES, ORDINARY, ORDINARY_NO_NAMESPACES, UNCONFINED];

/// The names of the processes that work anywhere in this course: graders, launchers, compilers and programs.
fn processes(course: &Course) -> Vec<String> {
    let root = course.beside("").canonicalize().unwrap();
    let all = fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
    let own = all
        .filter(|entry| fs::read_link(entry.join("cwd")).is_ok_and(|cwd| cwd.starts_with(&root)));
    own.flat_map(|entry| fs::read_to_string(entry.join("comm"))).collect()
}

fn scratch_folders(course: &Course) -> usize {
    fs::read_dir(course.beside("tmp")).unwrap().count()
}

#[test]
fn an_interrupted_or_killed_grader_leaves_no_process_and_the_next_sweeps_its_files() {
    if lacks("gcc") {
        return;
    }
    for mode in MODES {
        let course = probing_course("");
        course.pair("p/1", "linger -", "").write("class/runs/p.probe", "list .");
        course.write("class/builds/p.probe", "linger -");
        // The build has a child, and so has the run if it is not confined.
        let asleep = if mode.flags.is_empty() { 3 } else { 4 };
        for signal in [Signal::INT, Signal::KILL] {
            let mut command = mode.grader(&course, "");
            let mut grader = command.args(["--jobs", "2"]).process_group(0).spawn().unwrap();
            eventually("a build and a run are asleep", || {
                processes(&course).iter().filter(|name| *name == "lingering\n").count() == asleep
            });
            rustix::process::kill_process_group(Pid::from_child(&grader), signal).unwrap();
            eventually("the grader ends", || grader.try_wait().unwrap().is_some());
            eventually(&format!("all end in {mode:?}"), || processes(&course).is_empty());
        }
        course.pair("p/1", "fork -", if mode.flags.is_empty() { "refused" } else { "allowed" });
        course.write("class/builds/p.probe", "fork -");
        expect(&mode.grade(&course, ""), [("runs", Accepted), ("builds", Accepted)]);
        assert_eq!((processes(&course), scratch_folders(&course)), (vec![], 0), "{mode:?}");
    }
}

#[test]
fn a_run_finds_nothing_of_an_earlier_one() {
    if lacks("gcc") {
        return;
    }
    for mode in MODES {
        let course = Course::new();
        course.write("class/litters.c", PROBE);
        for (case, depth) in [1, 2, 3, 2500].into_iter().enumerate() {
            course.pair(&format!("p/{case}"), format!("litter {depth:04}"), "refused");
        }
        course.pair("p/4", "litter 0", "refused");
        // Few open files, as on many desktops, so that a walk cannot hold one for each level.
        let ran = mode.grader(&course, "ulimit -n 1024").args(["--jobs", "1"]).output().unwrap();
        Ran::from(ran).expect(0, &[]);
        let results = cotejo::report::load(&course.path("results.json")).unwrap();
        for case in &results.submissions[0].problems[0].cases {
            // A folder that cannot be measured may stop the run.
            let may_be_stopped = ["p/0", "p/3"].contains(&&*case.name);
            assert!(
                case.verdict == Accepted || may_be_stopped && case.verdict == OutputLimit,
                "{case:?}"
            );
        }
        assert_eq!(scratch_folders(&course), 0, "{mode:?}");
    }
}
