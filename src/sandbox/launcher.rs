//! The launcher process: confines itself, then runs one job after another until the grader goes.

use std::fs::File;
use std::io;
use std::os::fd::FromRawFd;
use std::os::unix::net::UnixStream;
use std::process::ExitCode;

use super::channel::Channel;
use super::confine::{self, Confinement};
use super::job::Job;
use super::protocol::{Policy, Ready, Reply};
use super::{inherited, scratch, spawn, watch};

/// The first argument that makes cotejo's binary a launcher.
pub const LAUNCHER_ARGUMENT: &str = "__launcher";

/// Serves the grader on standard input. The process must have only one thread.
pub fn serve() -> ExitCode {
    // SAFETY: the grader made standard input a socket, and nothing else in this process uses it.
    let channel = Channel(unsafe { UnixStream::from_raw_fd(0) });
    match serve_on(&channel) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => ExitCode::SUCCESS,
        _ => ExitCode::FAILURE,
    }
}

fn serve_on(channel: &Channel) -> io::Result<()> {
    let (policy, _) = channel.receive::<Policy>()?;
    spawn::forget_inheritance();
    inherited::lift_soft_limits();
    let ready = Ready { fixed_addresses: confine::fix_addresses() };
    watch::accept_ticks();
    let confinement = Confinement::enter(&policy);
    channel.send(&confinement.as_ref().map(|_| ready).map_err(io::Error::to_string), &[])?;
    let confinement = confinement?;
    loop {
        let (job, files) = channel.receive::<Job>()?;
        let files: Vec<File> = files.into_iter().map(File::from).collect();
        let streams: [File; 3] =
            files.try_into().map_err(|_| io::Error::other("too many open files"))?;
        let facts = spawn::start(&job, &streams, &policy.scratch, &confinement).and_then(|child| {
            watch::Watch { child, job: &job, streams: &streams, scratch: &policy.scratch }
                .wait(channel, &confinement)
        });
        let clean = scratch::empty(&policy.scratch).is_ok();
        channel.send(&Reply { facts: facts.map_err(|error| error.to_string()), clean }, &[])?;
    }
}
