//! Runs a program under limits and returns facts. It knows no verdicts, and its own failure is never the program's.
//!
//! Other modules see only an [`Executor`]: a [`Job`] goes in, and [`Facts`] and output come out.
//!
//! # Theory of operation
//!
//! The grader never starts a program itself: a child's peak memory starts at its parent's size, and confining a
//! process costs more than a small test takes. It keeps small, long-lived *launchers*, copies of its own binary, and
//! sends each one a [`Job`] and three anonymous files over a socket.
//!
//! A launcher confines itself once: namespaces where they work, no capabilities, and a seccomp filter that its
//! children inherit. For each job it starts a child, which takes on resource limits and a Landlock ruleset and becomes
//! the program. The launcher samples what the child uses, kills it at a limit, empties the scratch folder and reports.
//! When the socket closes, because the grader ended or was killed, it kills the child and leaves.

#![allow(unsafe_code)]

mod channel;
#[cfg_attr(not(target_os = "linux"), path = "confine/unsupported.rs")]
mod confine;
mod executor;
#[cfg(test)]
pub mod fake;
mod hardware;
mod inherited;
mod job;
mod launcher;
mod pool;
mod protocol;
mod scratch;
mod spawn;
mod usage;
mod watch;

pub use executor::{Error, Executor, InheritedLimit, Machine, Outcome, Protections};
pub use job::{Caps, End, Extension, Facts, Job, Profile, Stop};
pub use launcher::{LAUNCHER_ARGUMENT, serve};
pub use pool::{Sandbox, Wanted};
pub use scratch::Scratch;
