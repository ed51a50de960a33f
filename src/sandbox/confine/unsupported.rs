//! Systems without Landlock and seccomp, such as macOS: limits apply, and nothing is confined.

use std::convert::Infallible;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use rustix::process::{Pid, Signal, WaitOptions};

use super::job::{Job, Profile};
use super::protocol::Policy;

/// Always the reason why there is none.
pub(super) fn landlock_version() -> Result<u32, String> {
    Err(format!("it needs Linux, and this is {}", std::env::consts::OS))
}

/// A file in `folder` that has no name.
pub(super) fn anonymous_file(folder: &Path) -> io::Result<File> {
    tempfile::tempfile_in(folder)
}

/// Addresses stay random here.
pub(super) fn fix_addresses() -> bool {
    false
}

/// A launcher that is not confined.
pub(super) struct Confinement;

impl Confinement {
    /// Refuses a policy that asks for confinement.
    pub fn enter(policy: &Policy) -> io::Result<Self> {
        if policy.confined { Err(io::ErrorKind::Unsupported.into()) } else { Ok(Self) }
    }

    /// Runs `become_program` in a child, and returns once that has become the program or failed to.
    pub fn fork(&self, become_program: &dyn Fn() -> io::Result<Infallible>) -> io::Result<Pid> {
        let (mut reader, mut writer) = io::pipe()?;
        // SAFETY: the launcher has one thread, so the child may run any code.
        let pid = unsafe { libc::fork() };
        if pid == 0 {
            let Err(failure) = become_program();
            let _ = writer.write_all(&failure.raw_os_error().unwrap_or(libc::EINVAL).to_ne_bytes());
            std::process::exit(1);
        }
        let pid = Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error)?;
        drop(writer);
        let mut code = [0; 4];
        if reader.read_exact(&mut code).is_err() {
            return Ok(pid);
        }
        rustix::process::waitpid(Some(pid), WaitOptions::empty())?;
        Err(io::Error::from_raw_os_error(i32::from_ne_bytes(code)))
    }

    /// In the child: only a process group of its own.
    pub fn restrict(&self, _job: &Job, _scratch: &Path) -> io::Result<()> {
        Ok(rustix::process::setpgid(None, None)?)
    }

    /// Kills a child and what is still in its process group.
    pub fn kill_group(&self, leader: Pid) {
        let _ = rustix::process::kill_process_group(leader, Signal::KILL);
    }

    /// Any program can start processes here.
    pub fn may_have_children(&self, _profile: Profile) -> bool {
        true
    }
}
