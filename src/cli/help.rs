//! The examples and lists at the end of each command's help.

use std::fmt::Write;

use crate::kinds::{self, About, Setting, Values};

pub(super) const MAIN: &str = "\
Examples:
  cotejo init                               start a corpus
  cotejo check                              check the cases themselves
  cotejo test ejercicio4.cpp                try one program
  cotejo grade entregas.zip --cases tests   mark a class

Exit status: 0 all passed, 1 something failed, 2 trouble. `grade` exits 0 whatever the marks.";

pub(super) const CHECK: &str = "\
Examples:
  cotejo check
  cotejo check cases/orders-example
  cotejo check --update";

pub(super) const TEST: &str = "\
Examples:
  cotejo test ejercicio4.cpp
  cotejo test main.py --problem orders
  cotejo test . --sanitize --locale es";

pub(super) const GRADE: &str = "\
Examples:
  cotejo grade entregas --cases tests
  cotejo grade entregas.zip --json results.json --html feedback --csv marks-out.csv
  cotejo grade entregas.zip --moodle worksheet.csv";

pub(super) const STRESS: &str = "\
Examples:
  cotejo stress orders.cpp
  cotejo stress entregas/* --problem ejercicio4 --save tests/found";

pub(super) const SCALE: &str = "\
Examples:
  cotejo scale orders.cpp
  cotejo scale entregas/* --problem ejercicio6";

pub(super) const REPORT: &str = "\
Examples:
  cotejo report results.json --html feedback
  cotejo report part-*.json --json results.json
  cotejo report results.json --since yesterday.json";

pub(super) const EXPORT: &str = "\
Examples:
  cotejo export --students students.zip
  cotejo export pairs --problem orders
  cotejo export events.zip --problem events --hidden";

pub(super) const COMPLETIONS: &str = "\
Examples:
  cotejo completions bash > ~/.local/share/bash-completion/completions/cotejo
  cotejo completions fish > ~/.config/fish/completions/cotejo.fish";

pub(super) fn solve() -> String {
    let examples = "cotejo solve streets city.txt\n  cotejo solve orders --set show_priority=true < orders.txt";
    for_each_kind(examples, |about, text| settings(about.options, text))
}

pub(super) fn generate() -> String {
    let examples = "cotejo gen orders --size 100000 --seed 7\n  cotejo gen cheapest --size 10,1000,100000 --profile all --into tests\n  cotejo gen streets --size 50 --profile star --case cases/streets-star";
    for_each_kind(examples, |about, text| {
        for profile in about.profiles {
            let _ = writeln!(text, "  --profile {:<18} {}", profile.name, profile.aim);
        }
        settings(about.settings, text);
    })
}

fn for_each_kind(examples: &str, describe: impl Fn(&About, &mut String)) -> String {
    let mut text = String::new();
    for about in kinds::all().iter().map(|kind| kind.about()) {
        let _ = writeln!(text, "{}: {}", about.name, about.summary);
        describe(about, &mut text);
        text.push('\n');
    }
    text + "Examples:\n  " + examples
}

fn settings(settings: &[Setting], text: &mut String) {
    for Setting { name, values, help } in settings {
        let values = match values {
            Values::OneOf(words) => words.join("|"),
            Values::Between(..) => "N".to_owned(),
        };
        let _ = writeln!(text, "  --set {:<22} {help}", format!("{name}={values}"));
    }
}
