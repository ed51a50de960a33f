//! The changes that a second try can make to cotejo's copy of a program, and how each is made.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{tokens, windows};
use crate::results::{Habit, Hint, SecondTry};
use crate::toolchain::{Build, Variant};

/// A Java stream that hands over standard input a line at a time, as a console does.
const TYPED_STREAM: &str = "new java.io.InputStream() { \
    public int read() throws java.io.IOException { return System.in.read(); } \
    public int read(byte[] to_, int at_, int most_) throws java.io.IOException { \
        int count_ = 0, next_ = 0; \
        while (count_ < most_ && next_ != 10 && (next_ = read()) >= 0) to_[at_ + count_++] = (byte) next_; \
        return count_ == 0 && most_ > 0 ? -1 : count_; } \
    public void close() throws java.io.IOException { System.in.close(); } }";

/// The ways to turn off the sharing of buffers between C's and C++'s streams.
pub(super) const UNSYNC: [&str; 3] =
    ["sync_with_stdio ( false )", "sync_with_stdio ( 0 )", "sync_with_stdio ( NULL )"];

/// One difference from the build that was judged.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Change {
    /// Include this standard header.
    Header(String),
    NoOptimisation,
    /// Make this work as it does on the student's machine.
    Allow(Habit),
}

impl Change {
    pub fn second_try(&self) -> SecondTry {
        match self {
            Self::Header(_) => SecondTry::MissingHeader,
            Self::NoOptimisation => SecondTry::Optimisation,
            Self::Allow(habit) => habit.second_try(),
        }
    }

    /// What to tell the student, besides the advice that goes with its second try.
    pub fn hint(&self) -> Option<Hint> {
        match self {
            Self::Header(header) => Some(Hint::MissingHeader(header.clone())),
            Self::NoOptimisation => None,
            Self::Allow(habit) => Some(Hint::Habit(habit.clone())),
        }
    }
}

/// A copy of `build` with `changes`.
pub(super) fn apply(build: &Build, changes: &[Change]) -> Build {
    let mut edit = Edit { build: build.clone(), flags: Vec::new(), prelude: String::new() };
    for change in changes {
        match change {
            Change::Header(header) => edit.add_flags(&["-include", header]),
            Change::NoOptimisation => edit.add_flags(&["-O0"]),
            Change::Allow(habit) => edit.allow(habit),
        }
    }
    if !edit.prelude.is_empty() {
        let path = format!("{}/prelude.h", windows::FOLDER);
        let text = windows::header(&edit.prelude);
        edit.files().insert(path.clone(), text);
        edit.add_flags(&["-include", &path]);
    }
    if edit.flags.is_empty() { edit.build } else { edit.build.with(Variant::WithFlags(edit.flags)) }
}

/// A build that is being changed.
struct Edit {
    build: Build,
    flags: Vec<String>,
    /// Definitions that every C or C++ source gets first.
    prelude: String,
}

impl Edit {
    fn allow(&mut self, habit: &Habit) {
        match habit {
            Habit::WindowsHeader(name) => {
                let text = windows::header(windows::contents(name).unwrap_or_default());
                self.files().insert(format!("{}/{name}", windows::FOLDER), text);
                self.add_flags(&["-idirafter", windows::FOLDER]);
            }
            Habit::WindowsName(name) => self.prelude += &windows::definition(name),
            Habit::VoidMain => self.wrap_main(),
            Habit::I64Format => {
                for text in self.files().values_mut() {
                    *text = ["d", "i", "u", "x"].iter().fold(text.clone(), |text, conversion| {
                        text.replace(&format!("I64{conversion}"), &format!("ll{conversion}"))
                    });
                }
            }
            Habit::FlushStdin => {
                self.replace("fflush ( stdin )", "cotejo_drop_line()");
                self.prelude += windows::DROP_LINE;
            }
            Habit::OneByteLetters => self.add_flags(&["-fexec-charset=CP1252"]),
            Habit::Standard(name) => self.add_flags(&[&format!("-std={}", name.to_lowercase())]),
            Habit::CppInCFile => {
                let old = self.build.entry.clone();
                let (new, text) = (format!("{old}pp"), self.files().remove(&old));
                self.files().insert(new.clone(), text.unwrap_or_default());
                self.build.entry = new;
            }
            Habit::NonStandard => self.add_flags(&["-fpermissive"]),
            Habit::SeveralReaders => self.replace("( System . in", &format!("({TYPED_STREAM}")),
            Habit::UnsyncedStreams => {
                UNSYNC.iter().for_each(|call| self.replace(call, "sync_with_stdio(true)"));
            }
        }
    }

    /// Calls `void main` from a `main` that returns 0. To change its type would leave `return;` with no value.
    fn wrap_main(&mut self) {
        let entry = self.build.entry.clone();
        let Some(text) = self.files().get_mut(&entry) else { return };
        let takes_none =
            tokens::has(text, "void main ( )") || tokens::has(text, "void main ( void )");
        tokens::replace(text, "void main (", "void cotejo_main(");
        *text += if takes_none {
            "\nint main(void) { cotejo_main(); return 0; }\n"
        } else {
            "\nint main(int count, char **words) { cotejo_main(count, words); return 0; }\n"
        };
    }

    fn replace(&mut self, pattern: &str, new: &str) {
        self.files().values_mut().for_each(|text| tokens::replace(text, pattern, new));
    }

    fn add_flags(&mut self, flags: &[&str]) {
        self.flags.extend(flags.iter().map(|&flag| flag.to_owned()));
    }

    fn files(&mut self) -> &mut BTreeMap<String, String> {
        &mut Arc::make_mut(&mut self.build.sources).files
    }
}
