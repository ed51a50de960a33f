//! Calls a teacher's checker by the Kattis or the testlib convention.

use std::fs;

use super::Error;
use super::helper::Helper;
use crate::corpus::Protocol;
use crate::sandbox::End;
use crate::text;

/// The most of a checker's message that is kept.
const MESSAGE: usize = 1000;

/// `None` if the checker accepts `output`; else its message for the student.
pub(super) fn rejection(
    checker: &Helper<'_>,
    protocol: Protocol,
    input: &str,
    answer: &str,
    output: &[u8],
) -> Result<Option<String>, Error> {
    let folder = checker.tools()?.scratch().folder()?;
    let path = |name: &str| folder.path().join(name);
    for (name, bytes) in
        [("input", input.as_bytes()), ("answer", answer.as_bytes()), ("output", output)]
    {
        fs::write(path(name), bytes)?;
    }
    fs::create_dir(path("feedback"))?;
    let arguments = match protocol {
        Protocol::Kattis => ["input", "answer", "feedback/"],
        Protocol::Testlib => ["input", "output", "answer"],
    };
    let run = checker.run_on_file(
        &arguments.map(|name| path(name).display().to_string()),
        &path("output"),
        folder.path(),
    )?;
    // An uncaught exception also ends with status 1, and must not pass for testlib's "wrong answer".
    let crashed = ["Traceback (most recent call last)", "Exception in thread"]
        .iter()
        .any(|sign| run.stderr.contains(sign));
    match (protocol, run.facts.end) {
        (Protocol::Kattis, End::Status(42)) | (Protocol::Testlib, End::Status(0)) => Ok(None),
        (Protocol::Kattis, End::Status(43)) => {
            // `judgemessage.txt` may give the answer away, so only this one is passed on.
            let message = text::read(&path("feedback/teammessage.txt")).unwrap_or_default();
            let message = text::clean(&message);
            Ok(Some(message[..message.floor_char_boundary(MESSAGE)].trim().to_owned()))
        }
        (Protocol::Testlib, End::Status(1 | 2 | 4 | 8)) if !crashed => {
            Ok(Some(run.stderr_excerpt()))
        }
        _ => Err(checker.refused(&run)),
    }
}
