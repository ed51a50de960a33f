//! What to build, and what a build makes.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::cache::{Key, KeyBuilder};
use crate::results::Note;
use crate::submission::Sources;

/// One program to build.
#[derive(Clone)]
pub struct Build {
    /// The submission's files.
    pub sources: Arc<Sources>,
    /// The one that is handed to the compiler.
    pub entry: String,
    /// How.
    pub variant: Variant,
}

impl Build {
    /// A plain build of a program that is one file.
    pub(super) fn of_text(name: &str, text: &str) -> Self {
        let mut sources = Sources::default();
        sources.add(name.to_owned(), text.to_owned());
        Self { sources: Arc::new(sources), entry: name.to_owned(), variant: Variant::Plain }
    }

    /// The same program, built another way.
    pub fn with(&self, variant: Variant) -> Self {
        Self { variant, ..self.clone() }
    }

    /// A hash of its sources.
    pub fn digest(&self) -> Key {
        let mut key = KeyBuilder::new("sources");
        for (name, text) in &self.sources.files {
            key.bytes(name).bytes(text);
        }
        key.finish()
    }
}

/// The ways to build one program.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub enum Variant {
    /// As it is judged.
    Plain,
    /// With AddressSanitizer and UBSan.
    Sanitized,
    /// In C and C++, with these flags after the teacher's.
    WithFlags(Vec<String>),
}

/// What a build made, besides its files.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Product {
    /// What to start: a file in the output folder, or a class.
    pub main: String,
    /// Whether it needs no shared library.
    pub standalone: bool,
    /// What was adapted.
    pub notes: Vec<Note>,
    /// Helpers of which one was taken for no better reason than its name's order.
    pub rivals: Vec<String>,
    /// The compiler's first warnings.
    pub warnings: Vec<String>,
}

impl Product {
    /// A product that starts at `main`.
    pub fn at(main: &str) -> Self {
        Self { main: main.to_owned(), ..Self::default() }
    }
}
