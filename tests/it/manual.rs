//! Runs the `console` blocks of the manual, each page in an empty folder, and checks its links.

use std::path::{Path, PathBuf};

use crate::course::{Course, Ran, lacks, repository};

fn pages() -> Vec<PathBuf> {
    let docs = std::fs::read_dir(repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    let all = docs.chain(["README.md", "examples/README.md"].map(repository));
    all.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

/// Whether `printed` is `shown`, in which a line of `…` stands for any lines.
fn agrees(shown: &[&str], printed: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        ["…", rest @ ..] => (0..=printed.len()).any(|skipped| agrees(rest, &printed[skipped..])),
        [line, rest @ ..] => printed.first() == Some(line) && agrees(rest, &printed[1..]),
    }
}

fn run_page(page: &str) {
    if lacks("g++") || lacks("javac") || lacks("python3") || !cfg!(target_os = "linux") {
        return;
    }
    let (text, course) = (std::fs::read_to_string(repository(page)).unwrap(), Course::new());
    std::os::unix::fs::symlink(repository("examples"), course.path("examples")).unwrap();
    let binaries = Path::new(env!("CARGO_BIN_EXE_cotejo")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let blocks = text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
    let steps: Vec<&str> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    assert!(!steps.is_empty());
    for step in steps {
        let lines: Vec<&str> = step.lines().collect();
        let ran: Ran = course
            .program("sh")
            .args(["-ec", lines[0]])
            .env("PATH", &path)
            .output()
            .unwrap()
            .into();
        let printed: Vec<&str> = ran.stdout.lines().collect();
        assert!(
            ran.status < 2 && agrees(&lines[1..], &printed),
            "$ {}\n{}{}",
            lines[0],
            ran.stdout,
            ran.stderr
        );
    }
}

#[test]
fn readme() {
    run_page("README.md");
}

#[test]
fn near_misses() {
    run_page("docs/near-misses.md");
}

#[test]
fn teachers_guide() {
    run_page("docs/teachers.md");
}

#[test]
fn students_guide() {
    run_page("docs/students.md");
}

#[test]
fn students_copy() {
    run_page("docs/students-copy.md");
}

#[test]
fn spanish_quick_start() {
    run_page("docs/inicio-rapido.md");
}

#[test]
fn beyond_the_cases() {
    run_page("docs/beyond-the-cases.md");
}

#[test]
fn every_link_leads_somewhere() {
    for page in pages() {
        let text = std::fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{}: {link}", page.display());
            let is_anchor = |line: &str| {
                let title = line.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
                line.starts_with('#')
                    && title.replace(|c: char| !c.is_alphanumeric() && c != '-', "") == anchor
            };
            assert!(
                anchor.is_empty()
                    || std::fs::read_to_string(target).unwrap().lines().any(is_anchor),
                "{}: {link}",
                page.display()
            );
        }
    }
}
