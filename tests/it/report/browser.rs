//! The class page in a real browser.

use std::fs;
use std::process::Command;

use cotejo::report::{self, Locale};

use super::sample::crowd;
use crate::course::lacks;

/// Uses the page as a teacher would, and leaves what it saw as the page's text.
const VISIT: &str = r#"<script>
const seen = () => [...document.querySelectorAll("tbody tr")].filter((row) => row.offsetHeight)
  .map((row) => row.querySelector("a").textContent).join();
const click = (column) => { document.querySelectorAll("thead button")[column].click(); return seen(); };
const type = (text) => {
  const box = document.querySelector("input[type=search]");
  box.value = text;
  box.dispatchEvent(new Event("input"));
  return seen();
};
const steps = [click(1), click(1), click(0), type("NUNEZ"), type("compile error"), type("")];
document.body.textContent = `@@${steps.join("@@")}@@`;
</script>"#;

#[test]
fn the_grid_sorts_and_searches() {
    let others = ["chromium-browser", "google-chrome"];
    let browser = others.into_iter().find(|it| which::which(it).is_ok()).unwrap_or("chromium");
    if lacks(browser) {
        return;
    }
    let mut class = crowd(300);
    class.submissions[7].name = "team-08 Núñez".to_owned();
    let dir = tempfile::tempdir().unwrap();
    report::html(&class, Locale::En, dir.path()).unwrap();
    let page = dir.path().join("index.html");
    fs::write(&page, fs::read_to_string(&page).unwrap() + VISIT).unwrap();

    let output = Command::new(browser)
        .args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"])
        .args(["--disable-background-networking", "--disable-component-update", "--dump-dom"])
        .args(rustix::process::geteuid().is_root().then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}", dir.path().join("profile").display()))
        .arg(&page)
        .output()
        .unwrap();
    let dom = String::from_utf8_lossy(&output.stdout);
    let steps: Vec<&str> = dom.split("@@").skip(1).take(6).collect();

    let names = |list: Vec<&cotejo::results::SubmissionResult>| {
        list.iter().map(|it| &*it.name).collect::<Vec<_>>().join(",")
    };
    let all = || class.submissions.iter().collect::<Vec<_>>();
    let by_total = |sign: f64| {
        let mut list = all();
        list.sort_by(|a, b| (sign * a.score.unwrap()).total_cmp(&(sign * b.score.unwrap())));
        names(list)
    };
    let unbuilt =
        all().into_iter().filter(|it| it.problems.iter().any(|p| p.build_failure().is_some()));
    let expected = [
        by_total(1.0),
        by_total(-1.0),
        names(all()),
        "team-08 Núñez".to_owned(),
        names(unbuilt.collect()),
        names(all()),
    ];
    assert_eq!(steps, expected, "{}", String::from_utf8_lossy(&output.stderr));
}
