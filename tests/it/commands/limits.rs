//! Input past a stated limit, and files that are not what they seem.

use std::os::unix::fs::symlink;

use super::words;
use crate::course::{Course, Ran};

const INPUT: &str = "1\n1\nI 1 5 false Pizza\n";

#[test]
fn a_file_past_its_limit_is_refused_in_a_gigabyte_of_memory() {
    let course = Course::new();
    course.pair("orders/1", INPUT, "1 false Pizza").pair("orders/2", "", "");
    course.write("cases/big/case.toml", "").write("r.json", "");
    for file in ["cases/orders/2.in", "cases/big/case.toml", "r.json"] {
        std::fs::File::create(course.path(file)).unwrap().set_len((1 << 30) + 1).unwrap();
    }
    for (line, texts) in [
        ("solve orders cases/orders/2.in", &["limit of 1 GiB"][..]),
        ("check --jobs 2", &["limit of 1 GiB", "limit of 16 MiB", "1 passed"]),
        ("report r.json", &["larger than 1 GiB"]),
        ("grade . --marks r.json", &["r.json is larger than 16 MiB"]),
    ] {
        let mut shell = course.program("sh");
        shell.args(["-c", "ulimit -v 1000000; exec \"$0\" \"$@\"", env!("CARGO_BIN_EXE_cotejo")]);
        Ran::from(shell.args(words(line)).output().unwrap()).expect(2, texts);
    }
}

#[test]
fn a_link_loop_and_a_fifo_are_named_and_stop_no_other_case() {
    let course = Course::new();
    course.pair("orders/1", INPUT, "1 false Pizza").write("cases/orders/2.out", "");
    symlink("..", course.path("cases/orders/up")).unwrap();
    assert!(course.program("mkfifo").arg("cases/orders/2.in").status().unwrap().success());
    course
        .run(&["check"])
        .expect(2, &["orders/up: is a link", "2.in: not a regular file", "1 passed"]);
}
