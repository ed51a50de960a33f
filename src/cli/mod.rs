//! Flags into a resolved configuration, and each command into a call and an exit status.

mod args;
mod autograder;
mod copies;
mod describe;
mod doctor;
mod download;
mod flags;
mod generate;
mod guard;
mod help;
mod judging;
mod making;
mod output;
mod save;
mod students;

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use args::{Arguments, Command};
use autograder::Autograder;

use crate::report::Locale;
use crate::sandbox;

/// Usage, a broken case, an invalid input or the grader's own fault.
const TROUBLE: u8 = 2;

/// A command's exit status, or what kept it from having results.
type Status = Result<u8, Box<dyn Error>>;

/// Runs the command line that this process was started with.
///
/// The sandbox starts this same binary again, so it must be the first thing that a `main` does.
pub fn main() -> ExitCode {
    if std::env::args_os().nth(1).is_some_and(|first| first == sandbox::LAUNCHER_ARGUMENT) {
        return sandbox::serve();
    }
    let autograder = Autograder::asked_for(std::env::args_os());
    let arguments = Arguments::try_parse().unwrap_or_else(|error| {
        if let Some(autograder) = autograder.as_ref().filter(|_| error.use_stderr()) {
            autograder.fail(&error, Locale::from_system());
        }
        error.exit()
    });
    let locale = arguments.everywhere.locale.unwrap_or_else(Locale::from_system);
    autograder.iter().for_each(|autograder| autograder.start(locale));
    ExitCode::from(run(arguments).unwrap_or_else(|error| {
        if error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
        {
            return 0;
        }
        autograder.iter().for_each(|autograder| autograder.fail(&*error, locale));
        output::complain(&error);
        TROUBLE
    }))
}

fn run(Arguments { command, everywhere }: Arguments) -> Status {
    everywhere.apply()?;
    let locale = everywhere.locale;
    match command {
        Command::Check(arguments) => judging::check(arguments, locale),
        Command::Test(arguments) => judging::test(arguments, locale),
        Command::Grade(arguments) => judging::grade(arguments, locale),
        Command::Copies(arguments) => copies::copies(arguments, locale),
        Command::Stress(arguments) => judging::stress(arguments, locale),
        Command::Scale(arguments) => judging::scale(arguments, locale),
        Command::Save { ids, source } => save::save(&ids, &source),
        Command::Report(arguments) => judging::report(arguments, locale),
        Command::Solve(arguments) => making::solve(arguments),
        Command::Describe(arguments) => describe::describe(arguments),
        Command::Gen(arguments) => making::generate(arguments),
        Command::Export(arguments) => making::export(arguments, locale),
        Command::Init { dir } => making::init(&dir),
        Command::Schema { file } => making::schema(file),
        Command::Doctor(source) => doctor::doctor(&source),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "cotejo", &mut script);
            Ok(io::stdout().write_all(&script).map(|()| 0)?)
        }
    }
}
