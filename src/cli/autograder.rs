//! Leaves Gradescope a `results.json` however the command ends: without one, it tells the student nothing.

use std::error::Error;
use std::ffi::OsString;
use std::path::PathBuf;

use crate::report::{self, Locale};
use crate::run;

/// The file that `--gradescope` names.
pub(super) struct Autograder(PathBuf);

impl Autograder {
    /// Finds the flag by itself, because the rest of the command line may be what is wrong.
    pub fn asked_for(arguments: impl Iterator<Item = OsString>) -> Option<Self> {
        let mut arguments = arguments.take_while(|argument| argument != "--");
        while let Some(argument) = arguments.next() {
            if argument == "--gradescope" {
                let is_flag = |next: &OsString| next.as_encoded_bytes().starts_with(b"--");
                return arguments.next().filter(|next| !is_flag(next)).map(|it| Self(it.into()));
            }
            if let Some(path) = argument.to_str().and_then(|it| it.strip_prefix("--gradescope=")) {
                return Some(Self(path.into()));
            }
        }
        None
    }

    /// Says that grading did not finish. That stands if cotejo is killed; otherwise the marks replace it.
    pub fn start(&self, locale: Locale) {
        if self.0.extension().is_some_and(|extension| extension == "json") {
            self.write(None, locale);
        }
    }

    /// Says that grading failed. Students read it, so it gives only causes that never quote a case.
    pub fn fail(&self, error: &(dyn Error + 'static), locale: Locale) {
        let message = error.to_string();
        let is_safe = matches!(
            error.downcast_ref(),
            Some(run::Error::Tools(_) | run::Error::Submissions(_) | run::Error::WhichProblem(..))
        );
        self.write(is_safe.then_some(message.trim()), locale);
    }

    /// The command's own checks may not have run, so nothing but an earlier report is replaced.
    fn write(&self, cause: Option<&str>, locale: Locale) {
        let is_free = !self.0.is_file()
            || super::guard::read(&self.0)
                .is_ok_and(|old| old.is_empty() || report::is_gradescope(&old));
        if is_free {
            // If the file cannot be written, neither can the marks, and that is reported.
            let _ = report::save(&self.0, |out| report::gradescope_failure(cause, locale, out));
        }
    }
}
