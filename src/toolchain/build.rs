//! What to build, and what a build makes.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::cache::{Key, KeyBuilder};
use crate::submission::Candidate;

/// One program to build.
#[derive(Clone)]
pub struct Build {
    /// Its files, with every choice among them made.
    pub sources: Arc<Candidate>,
    /// The one that is handed to the compiler.
    pub entry: String,
    /// How.
    pub variant: Variant,
}

impl Build {
    /// A plain build of `candidate`.
    pub fn of(candidate: &Candidate) -> Self {
        Self {
            sources: Arc::new(candidate.clone()),
            entry: candidate.start.clone(),
            variant: Variant::Plain,
        }
    }

    /// A plain build of a program that is one file.
    pub(super) fn of_text(name: &str, text: &str) -> Self {
        Self::of(&Candidate::of_text(name, text))
    }

    /// The same program, built another way.
    pub fn with(&self, variant: Variant) -> Self {
        Self { variant, ..self.clone() }
    }

    /// A hash of its sources.
    pub fn digest(&self) -> Key {
        let mut key = KeyBuilder::new("sources");
        let Candidate { files, linked, main_class, first_folders, search_folders, .. } =
            &*self.sources;
        key.value(&(linked, main_class, first_folders, search_folders));
        for (name, text) in files {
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
    /// Whether it was linked statically. It then needs no library, and serves only for optimised runs.
    pub standalone: bool,

    /// The compiler's first warnings.
    pub warnings: Vec<String>,
}

impl Product {
    /// A product that starts at `main`.
    pub fn at(main: &str) -> Self {
        Self { main: main.to_owned(), ..Self::default() }
    }
}
