//! The messages between the grader and a launcher, besides the job itself.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::job::{Facts, Profile};

/// How a launcher confines itself. It is the first message that it gets.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Policy {
    /// Whether to apply Landlock and seccomp.
    pub confined: bool,
    /// Whether to enter new namespaces.
    pub namespaces: bool,
    /// Whether Landlock keeps signals in; otherwise seccomp does, at a cost for each run.
    pub scoped_signals: bool,
    /// The only profile that this launcher runs.
    pub profile: Profile,
    /// An empty folder of its own.
    pub scratch: PathBuf,
}

/// A launcher's answer to its [`Policy`], once it has confined itself.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Ready {
    /// Whether the system let it turn off the randomisation of addresses.
    pub fixed_addresses: bool,
}

/// A launcher's answer to a job.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Reply {
    /// What happened, or why the program could not start.
    pub facts: Result<Facts, String>,
    /// Whether the scratch folder is empty again. If not, the launcher must not be used again.
    pub clean: bool,
}
