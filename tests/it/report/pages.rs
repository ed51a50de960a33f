//! What the folder of pages holds, and for whom.

use std::collections::BTreeMap;
use std::path::Path;

use cotejo::report::Locale;
use cotejo::results::{Level, Notice};

use super::{pages, sample};
use crate::course::{Course, lacks};

/// The text of each file under `folder`, by its path there.
fn files(folder: &Path) -> BTreeMap<String, String> {
    let all = walkdir::WalkDir::new(folder).into_iter().map(Result::unwrap);
    let file = |it: walkdir::DirEntry| {
        let path = it.path().strip_prefix(folder).unwrap().display().to_string();
        (path, std::fs::read_to_string(it.path()).unwrap())
    };
    all.filter(|it| it.path().is_file()).map(file).collect()
}

fn course() -> Course {
    let course = Course::new();
    course.pair("sum/1", "1 2\n", "3\n").pair("sum/secret", "7654000 1\n", "7654001\n");
    for (team, own) in [("ana", "anas_own"), ("beto", "betos_own")] {
        course.write(&format!("class/{team}/sum.py"), format!("import given\n{own} = print(3)\n"));
        course.write(&format!("class/{team}/given.py"), "from_the_course = 1\n");
    }
    course
}

#[test]
fn results_hold_each_file_once_and_give_the_same_pages() {
    if lacks("python3") {
        return;
    }
    let course = course();
    course.run(&["grade", "class", "--html", "now"]).expect(0, &[]);
    for shard in ["1", "2"] {
        course.run(&["grade", "class", "--shard", &format!("{shard}/2"), "--json", shard]);
    }
    course.run(&["report", "1", "2", "--html", "later", "--json", "r.json"]).expect(0, &[]);
    assert_eq!(course.read("r.json").matches("from_the_course").count(), 1);
    let teachers = |site: &str| files(&course.path(site).join("teacher"));
    assert_eq!(teachers("now"), teachers("later"));
    let ana = teachers("now").into_values().next().unwrap();
    assert!(ana.contains("anas_own") && !ana.contains("betos_own"));
}

#[test]
fn a_teachers_driver_is_not_kept() {
    if lacks("python3") {
        return;
    }
    let course = course();
    course.write("cotejo.toml", "[problem.sum]\ndriver = ['main.py']\n");
    course.write("main.py", "import sum\nteachers_own = 1\n");
    course.run(&["grade", "class", "--json", "r.json"]).expect(0, &[]);
    let results = course.read("r.json");
    assert!(results.contains("anas_own") && !results.contains("teachers_own"));
}

#[test]
fn a_regrade_leaves_only_current_pages() {
    if lacks("python3") {
        return;
    }
    let course = course();
    course.run(&["grade", "class", "--html", "site"]).expect(0, &[]);
    std::fs::rename(course.path("class/beto"), course.path("class/roberto")).unwrap();
    course.write("cotejo.toml", "[problem.sum]\nhidden = ['secret']\n");
    course.write("site/students/notes.html", "mine");
    course.run(&["grade", "class", "--html", "site"]).expect(0, &[]);
    let site = files(&course.path("site"));
    assert!(
        site.contains_key("students/notes.html") && !site.keys().any(|it| it.contains("/beto"))
    );
    let telling = site.iter().filter(|(_, text)| text.contains("7654000"));
    let folders: Vec<_> = telling.filter_map(|(path, _)| Some(path.split_once('/')?.0)).collect();
    assert_eq!(folders, ["teacher", "teacher"]);
}

#[test]
fn partial_pages_say_so() {
    let mut class = sample::class();
    let (index, students) = pages(&class, Locale::En);
    assert!(index.contains("safe to send") && !students[0].1.contains("Partial"));
    assert!(students[0].1.contains("g++ 12.2.0 -O2"));
    (class.setup.partial, class.setup.filtered) = (true, true);
    let (index, students) = pages(&class, Locale::En);
    assert!(!index.contains("safe to send"));
    assert!(index.contains("Partial results") && students[0].1.contains("Partial results"));
}

#[test]
fn attention_leads_to_the_problem_and_comes_before_warnings() {
    let mut class = sample::class();
    let message = "an unused file".to_owned();
    class.notices.push(Notice { level: Level::Warning, file: None, line: None, message });
    let (index, _) = pages(&class, Locale::En);
    let (attention, grid) = index.split_once("id=\"grid\"").unwrap();
    let (_, after) = attention.split_once("Forbidden import: vector").unwrap();
    assert!(after.split("href=").nth(1).unwrap().starts_with("\"#team=team-02&#38;problem=orders"));
    assert!(after.contains("an unused file"));
    assert!(attention.contains("events: n^2.0") && grid.contains(">n^2.0</mark>"));
}
