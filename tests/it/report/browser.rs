//! The teacher's page in real browsers. The steps are in `tests/browser`.

use cotejo::report::{self, Locale};
use cotejo::results::{SubmissionResult, Verdict};

use super::sample::crowd;
use crate::course::{Course, lacks, repository, skip};

const CHROMIUM: &[&str] = &["chromium", "chromium-browser", "google-chrome"];
const FIREFOX: &[&str] = &["firefox-esr", "firefox"];

/// Runs a script in the first of these browsers that is installed.
fn visit(browsers: &[&str], script: &str, course: &Course) {
    let browser = browsers.iter().find(|it| which::which(it).is_ok()).unwrap_or(&browsers[0]);
    if lacks(browser) || lacks("node") {
        return;
    }
    if !repository("node_modules/puppeteer-core").is_dir() {
        return skip("it needs puppeteer-core (npm ci)");
    }
    let mut node = course.program("node");
    node.arg(repository("tests/browser").join(script)).arg(which::which(browser).unwrap());
    let output = node.arg(course.path("")).arg(env!("CARGO_BIN_EXE_cotejo")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

fn grid(browsers: &[&str]) {
    let mut class = crowd(99);
    for (submission, name) in class.submissions.iter_mut().zip(["Álvarez", "Cecilia", "de León"])
    {
        submission.name = name.to_owned();
    }
    let by_name = class.submissions.clone();
    class.submissions.sort_by(|a, b| a.name.cmp(&b.name));
    let names = |list: Vec<&SubmissionResult>| -> Vec<String> {
        list.iter().map(|it| it.name.clone()).collect()
    };
    let by_total = |sign: f64| {
        let mut list: Vec<_> = by_name.iter().collect();
        list.sort_by(|a, b| (sign * a.score.unwrap()).total_cmp(&(sign * b.score.unwrap())));
        names(list)
    };
    let with = |verdict| {
        let has = |it: &&SubmissionResult| {
            it.problems.iter().flat_map(|it| &it.cases).any(|case| case.verdict == verdict)
        };
        names(by_name.iter().filter(has).collect())
    };
    let expected = serde_json::json!({
        "byName": names(by_name.iter().collect()),
        "rising": by_total(1.0),
        "falling": by_total(-1.0),
        "searches": [
            ["ALVAREZ", ["Álvarez"]],
            ["de leon", ["de León"]],
            ["CE", with(Verdict::CompileError)],
            ["compile error", with(Verdict::CompileError)],
            ["tl", with(Verdict::TimeLimit)],
            ["WA", with(Verdict::WrongAnswer)],
        ],
    });
    let course = Course::new();
    report::html(&class, Locale::En, &course.path("site")).unwrap();
    visit(browsers, "grid.js", course.write("expected.json", expected.to_string()));
}

fn marking(browsers: &[&str], locale: &str) {
    if lacks("python3") {
        return;
    }
    let settings = format!(
        "locale = '{locale}'\n[problem.sum]\npoints = 10\nhidden = ['secret']\n\
         rubric = [{{ name = 'Cases', weight = 6 }}, {{ name = 'Design', weight = 4, by = 'manual' }}]\n"
    );
    let read = "a, b = map(int, input().split())\n";
    let course = Course::new();
    course
        .write("cotejo.toml", settings)
        .pair("sum/1", "1 2\n", "Sum 3\n")
        .pair("sum/secret", "7654000 1\n", "Sum 7654001\n")
        .write(
            "class/ana/sum.py",
            format!("from helper import add\n{read}print('Sum', add(a, b))\n"),
        )
        .write(
            "class/ana/helper.py",
            "def add(a, b):\r\n    assert a < 1000  # </script><b>\r\n    return a + b\r\n",
        )
        .write("class/beto/sum.py", format!("{read}print('Sum  ', a + b)\n"))
        .write("class/caro/a/sum.py", format!("{read}print('Sum', a + b)\n"))
        .write("class/caro/b/sum.py", "print('Sum 3')\n");
    visit(browsers, "marking.js", &course);
}

#[test]
fn lateness_members_and_changed_code_in_chromium() {
    if lacks("python3") {
        return;
    }
    let read = "a, b = map(int, input().split())\n";
    let right = format!("{read}print('Sum', a + b)\n");
    let course = Course::new();
    course
        .write("cotejo.toml", "[late]\ndeadline = 2026-03-01\npenalty = '10%'\n")
        .pair("sum/1", "1 2\n", "Sum 3\n")
        .write("class/Lab_ana_attempt_2026-03-03-10-00-00_sum.py", &right)
        .write("class/beto/sum.py", format!("{read}print('Sum  ', a + b)\n"))
        .write("class/Lab_caro_attempt_2026-03-01-10-00-00_sum.py", &right)
        .write("roster.csv", "student,team\nAl,ana\nBo,ana\n")
        .write(
            "marks.csv",
            "submission,problem,item,points,reason,code_line,near_miss,code_hash\n\
             Al,sum,,2,Could not explain it,,,\n\
             ana,sum,,-1,Globals,sum.py:1,,\n\
             ana,sum,,,Wrong of me,sum.py:2,,\n\
             beto,sum,,,,,spacing,code-0\n\
             beto,,,,Tidy,,,code-0\n\
             caro,sum,,7,An AVL,,,code-0\n\
             caro,sum,,-1,Globals,,,\n",
        );
    visit(CHROMIUM, "deciding.js", &course);
}

#[test]
fn the_grid_in_chromium() {
    grid(CHROMIUM);
}

#[test]
fn the_grid_in_firefox() {
    grid(FIREFOX);
}

#[test]
fn marking_in_chromium() {
    marking(CHROMIUM, "en");
}

#[test]
fn marking_in_firefox_and_spanish() {
    marking(FIREFOX, "es");
}
