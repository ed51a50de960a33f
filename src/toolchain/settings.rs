//! What one command chooses about building and running.

use std::path::PathBuf;

/// What a command is about to do, and how.
#[derive(Debug, Clone, Default)]
pub struct Settings {
    /// How many at once.
    pub jobs: usize,
    /// Whether they are confined.
    pub confined: bool,
    /// The features that are turned off.
    pub without: Vec<Feature>,
    /// What no program may read, even inside a toolchain's folder.
    pub hidden: Vec<PathBuf>,
}

impl Settings {
    /// Whether `feature` is on.
    pub(super) fn uses(&self, feature: Feature) -> bool {
        !self.without.contains(&feature)
    }
}

/// Something that makes grading faster or safer, and that can be turned off to rule it out as a cause.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, clap::ValueEnum)]
pub enum Feature {
    /// C++'s `<iostream>` and the classes of `javac`, prepared once for the whole class.
    Precompiling,
    /// gold or mold, where installed, for the optimised run of C and C++.
    FastLinker,
    /// Static linking, for that run.
    StaticLinking,
    /// Memory in huge pages, for that run.
    HugePages,
    /// The JVM's quick compiler alone, for the optimised run of Java.
    QuickJit,
    /// The sandbox's namespaces.
    Namespaces,
    /// Landlock's rule for signals, in place of seccomp's.
    ScopedSignals,
}
