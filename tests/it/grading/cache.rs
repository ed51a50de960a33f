//! A regrade redoes what changed, and nothing else.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Stdio;

use cotejo::results::Results;
use cotejo::results::Verdict::{Accepted, MemoryLimit, TimeLimit, WrongAnswer};

use super::{C_OK, course, cpp, eventually, expect, grade, judge};
use crate::course::{Course, case_of, lacks, problem_of};

/// Prints something new on every run, so that equal evidence shows that it did not run again.
const CLOCK: &str = "#include <stdio.h>\n#include <time.h>\nint main(void) { struct timespec now; \
    timespec_get(&now, TIME_UTC); printf(\"%ld %ld\", (long) now.tv_sec, now.tv_nsec); }";

fn entries(course: &Course) -> Vec<PathBuf> {
    let all = walkdir::WalkDir::new(course.beside("cache")).into_iter().flatten();
    all.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path()).collect()
}

fn printed(results: &Results) -> Vec<String> {
    let cases = problem_of(results, "clock").cases.iter();
    cases.map(|case| case.evidence.as_ref().unwrap().output_digest.clone()).collect()
}

#[test]
fn only_what_changed_runs_again() {
    if lacks("gcc") {
        return;
    }
    let course = course("");
    course.pair("p/2", "8", "ok");
    let first = printed(&judge(&course, &[("clock.c", CLOCK, WrongAnswer)]));
    assert_eq!(printed(&grade(&course, &[])), first);
    let second = printed(&grade(course.pair("p/2", "9", "ok"), &[]));
    assert!(second[0] == first[0] && second[1] != first[1]);
    assert_ne!(printed(&grade(&course, &["--no-cache"]))[0], first[0]);
    assert_ne!(printed(&grade(&course, &["--without", "static-linking"]))[0], first[0]);
    if cfg!(target_os = "linux") {
        assert_ne!(printed(&grade(&course, &["--no-sandbox"]))[0], first[0]);
    }
}

#[test]
fn a_header_a_flag_an_answer_or_a_limit_gives_the_new_verdict() {
    if lacks("g++") {
        return;
    }
    let course = course("");
    let now = |verdict| expect(&grade(&course, &[]), [("team", verdict)]);
    let header = |word: &str| {
        course.write("class/team/word.h", format!("#ifndef WORD\n#define WORD \"{word}\"\n#endif"));
        let file = File::options().write(true).open(course.path("class/team/word.h")).unwrap();
        file.set_modified(std::time::UNIX_EPOCH).unwrap();
    };
    let main = "for (int i = 0; i < 32 << 20; i += 999) a[i] = 1; puts(WORD);";
    course.write("class/team/p.cpp", cpp("#include \"word.h\"\nvolatile char a[32 << 20];", main));
    header("ok");
    now(Accepted);
    header("no");
    now(WrongAnswer);
    course.write("cases/p/1.out", "no");
    now(Accepted);
    course.write("cotejo.toml", "[defaults]\nmemory = '16MiB'");
    now(MemoryLimit);
    course.write("cotejo.toml", "[language.cpp]\nflags = ['-DWORD=\"NO\"']");
    now(WrongAnswer);
    course.write(
        "cotejo.toml",
        "[defaults]\nignore_case = true\n[language.cpp]\nflags = ['-DWORD=\"NO\"']",
    );
    now(Accepted);
}

#[test]
fn another_version_of_the_runtime_gives_the_new_verdict() {
    let course = course("[language.own]\nextensions = ['own']\nrun = ['tools/run', '{source}']");
    course.write("class/team/p.own", "");
    for (word, verdict) in [("ok", Accepted), ("no", WrongAnswer)] {
        // Installed by another process, so that no thread of this one holds it open for writing.
        course.write("tools/new", format!("#!/bin/sh\necho {word}\n"));
        assert!(
            course.program("install").args(["tools/new", "tools/run"]).status().unwrap().success()
        );
        expect(&grade(&course, &[]), [("team", verdict)]);
    }
}

#[test]
fn editing_the_teachers_header_gives_the_new_verdict() {
    if lacks("g++") {
        return;
    }
    let course = course("");
    let shared = course.path("shared").display().to_string();
    course
        .write("cotejo.toml", format!("[language.cpp]\nflags = ['-I{shared}']\nread = ['shared']"));
    course.write("class/team/p.cpp", cpp("#include <course/word.h>", "puts(WORD);"));
    for (word, verdict) in [("wrong", WrongAnswer), ("ok", Accepted)] {
        course.write("shared/course/word.h", format!("#define WORD \"{word}\""));
        expect(&grade(&course, &[]), [("team", verdict)]);
    }
}

#[test]
fn installing_a_missing_module_gives_the_new_verdict() {
    if lacks("python3") {
        return;
    }
    let course = course("");
    let made = course.program("python3").args(["-m", "venv", "--without-pip", "env"]).status();
    assert!(made.unwrap().success());
    let python = course.path("env/bin/python3");
    course.write("cotejo.toml", format!("[language.python]\ncompiler = '{}'", python.display()));
    let tries =
        "try:\n    from extra import word\nexcept ImportError:\n    word = 'no'\nprint(word)";
    judge(&course, &[("team.py", tries, WrongAnswer)]);
    let version = fs::read_dir(course.path("env/lib")).unwrap().next().unwrap().unwrap();
    fs::write(version.path().join("site-packages/extra.py"), "word = 'ok'").unwrap();
    expect(&grade(&course, &[]), [("team", Accepted)]);
}

#[test]
fn a_timeout_that_load_cannot_explain_is_kept() {
    if lacks("g++") {
        return;
    }
    let course = course("[defaults]\ntime = '500ms'");
    let first = judge(&course, &[("idle.cpp", cpp("", "sleep(600);"), TimeLimit)]);
    assert_eq!(case_of(&grade(&course, &[]), "idle").wall_ms, case_of(&first, "idle").wall_ms);
}

#[test]
fn graders_share_a_cache_and_survive_its_damage() {
    if lacks("gcc") {
        return;
    }
    let course = course("");
    course.write("class/right.c", C_OK).write("class/clock.c", CLOCK);
    let verdicts = [("right", Accepted), ("clock", WrongAnswer)];
    let reports = ["a.json", "b.json", "c.json"];
    let start = |report| {
        course.command(&["grade", "class", "--json", report]).stdout(Stdio::null()).spawn()
    };
    for (grader, report) in reports.map(start).into_iter().zip(reports) {
        assert!(grader.unwrap().wait().unwrap().success());
        expect(&cotejo::report::load(&course.path(report)).unwrap(), verdicts);
    }
    // First only the programs, so that their builds are recalled without their files.
    for (round, least) in [4096, 0].into_iter().enumerate() {
        for entry in entries(&course) {
            let bytes = fs::read(&entry).unwrap();
            if bytes.len() > least {
                fs::write(entry, &bytes[..bytes.len() / 2]).unwrap();
            }
        }
        expect(&grade(course.pair("p/2", round.to_string(), "ok"), &[]), verdicts);
    }
}

#[test]
fn a_killed_grader_leaves_no_report_and_the_next_resumes() {
    if lacks("gcc") {
        return;
    }
    let course = course("[defaults]\ntime = '60s'");
    course.write("class/clock.c", CLOCK);
    course.write("class/waits.c", "#include <unistd.h>\nint main(void) { sleep(100); }");
    let mut command = course.command(&["grade", "class", "--jobs", "1", "--json", "marks.json"]);
    let mut grader = command.spawn().unwrap();
    let kept = || {
        let mut texts = entries(&course).into_iter().flat_map(fs::read_to_string);
        texts.find(|text| text.contains("memory_kib"))
    };
    eventually("a run is kept", || kept().is_some());
    grader.kill().unwrap();
    grader.wait().unwrap();
    assert!(!course.path("marks.json").exists());
    let before = kept().unwrap();
    let results = judge(&course, &[("waits.c", C_OK, Accepted)]);
    assert!(before.contains(&printed(&results)[0]));
}

#[test]
fn a_cache_that_cannot_be_written_changes_no_result() {
    if lacks("gcc") {
        return;
    }
    let course = course("");
    fs::write(course.beside("cache"), "a file, not a folder").unwrap();
    let results = judge(&course, &[("team.c", C_OK, Accepted)]);
    assert!(results.notices[0].message.contains("COTEJO_CACHE_DIR"));
}
