//! The grader's side: starts launchers as they are needed, and lends one to each job.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};

use super::channel::Channel;
use super::executor::{Error, Executor, Machine, Outcome, Protections, Stream};
use super::inherited::HardLimits;
use super::job::{Job, Profile};
use super::launcher::LAUNCHER_ARGUMENT;
use super::protocol::{Policy, Ready, Reply};
use super::scratch::{self, Scratch};
use super::{confine, hardware};

/// Launchers kept beyond those in use. Each memory limit needs its own, and a corpus may have many.
const IDLE_LAUNCHERS: usize = 256;

/// The protections to use where the system has them.
#[derive(Debug, Clone, Copy)]
pub struct Wanted {
    /// Any at all. Limits apply either way.
    pub confined: bool,
    /// Namespaces.
    pub namespaces: bool,
    /// Landlock's rule for signals, rather than seccomp's.
    pub scoped_signals: bool,
}

/// The executor for Unix systems.
pub struct Sandbox {
    idle: Mutex<Vec<Launcher>>,
    machine: Machine,
    hard_limits: HardLimits,
    scoped_signals: bool,
    // Last, so that it outlives the launchers.
    scratch: Arc<Scratch>,
}

impl Sandbox {
    /// Finds out what the system allows, by confining one launcher.
    pub fn new(wanted: Wanted, scratch: Arc<Scratch>) -> Result<Self, Error> {
        let landlock = wanted
            .confined
            .then(confine::landlock_version)
            .transpose()
            .map_err(Error::Unavailable)?;
        let hard_limits = HardLimits::read();
        let mut sandbox = Self {
            idle: Mutex::default(),
            machine: Machine {
                protections: Protections {
                    landlock,
                    namespaces: wanted.confined && wanted.namespaces,
                },
                memory: hardware::spare_memory(),
                inherited_limits: hard_limits.all(),
                fixed_addresses: false,
                independent_cores: hardware::has_independent_cores(),
                description: hardware::description(),
            },
            hard_limits,
            scoped_signals: wanted.scoped_signals && landlock >= Some(6),
            scratch,
        };
        let mut first = sandbox.launch(Profile::Build);
        if first.is_err() && sandbox.machine.protections.namespaces {
            sandbox.machine.protections.namespaces = false;
            first = sandbox.launch(Profile::Build);
        }
        let first = first?;
        sandbox.machine.fixed_addresses = first.fixed_addresses;
        sandbox.put_back(first);
        Ok(sandbox)
    }

    fn take(&self, profile: Profile) -> Result<Launcher, Error> {
        let mut idle = self.idle.lock().expect("no panic holds this lock");
        match idle.iter().rposition(|launcher| launcher.profile == profile) {
            Some(at) => Ok(idle.remove(at)),
            None => {
                drop(idle);
                self.launch(profile)
            }
        }
    }

    fn put_back(&self, launcher: Launcher) {
        let mut idle = self.idle.lock().expect("no panic holds this lock");
        idle.push(launcher);
        if idle.len() > IDLE_LAUNCHERS {
            idle.remove(0);
        }
    }

    fn launch(&self, profile: Profile) -> Result<Launcher, Error> {
        let (ours, theirs) = UnixStream::pair()?;
        let scratch = self.scratch.folder()?.keep();
        // Its own process group keeps it alive through a Ctrl-C, to kill what it started.
        let process = Command::new(own_binary()?)
            .arg0("cotejo")
            .arg(LAUNCHER_ARGUMENT)
            .env_clear()
            .process_group(0)
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        let mut launcher =
            Launcher { channel: Channel(ours), process, profile, scratch, fixed_addresses: false };
        let policy = Policy {
            confined: self.machine.protections.landlock.is_some(),
            namespaces: self.machine.protections.namespaces,
            scoped_signals: self.scoped_signals,
            profile,
            scratch: launcher.scratch.clone(),
        };
        launcher.channel.send(&policy, &[])?;
        let ready = launcher.channel.receive::<Result<Ready, String>>();
        let ready = ready
            .map_err(|error| error.to_string())
            .and_then(|(ready, _)| ready)
            .map_err(Error::Unavailable)?;
        launcher.fixed_addresses = ready.fixed_addresses;
        Ok(launcher)
    }
}

impl Executor for Sandbox {
    fn run(&self, job: &Job, input: &mut dyn Read) -> Result<Outcome, Error> {
        let stream = || confine::anonymous_file(self.scratch.path());
        let (mut stdin, stdout, stderr) = (stream()?, stream()?, stream()?);
        io::copy(input, &mut stdin)?;
        stdin.rewind()?;
        let launcher = self.take(job.profile)?;
        launcher.channel.send(job, &[stdin.as_fd(), stdout.as_fd(), stderr.as_fd()])?;
        let (reply, _) = launcher.channel.receive::<Reply>()?;
        if reply.clean {
            self.put_back(launcher);
        }
        let facts = reply.facts.map_err(|mut cause| {
            if self.scratch.forbids_programs() {
                cause += "; its file system is mounted noexec, so set TMPDIR to another folder";
            }
            Error::Start { program: job.command[0].clone(), cause }
        })?;
        let suspect = self.hard_limits.suspect(job, &facts);
        Ok(Outcome { facts, suspect, stdout: Box::new(stdout), stderr: Box::new(stderr) })
    }

    fn machine(&self) -> &Machine {
        &self.machine
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        // Told first and awaited afterwards, the launchers take down their namespaces side by side.
        for launcher in self.idle.get_mut().into_iter().flatten() {
            launcher.dismiss();
        }
    }
}

/// On Linux this name still works after an upgrade replaces the file.
fn own_binary() -> io::Result<PathBuf> {
    if cfg!(target_os = "linux") {
        Ok(Path::new("/proc/self/exe").to_owned())
    } else {
        std::env::current_exe()
    }
}

struct Launcher {
    channel: Channel,
    process: Child,
    profile: Profile,
    scratch: PathBuf,
    fixed_addresses: bool,
}

impl Launcher {
    fn dismiss(&self) {
        let _ = self.channel.0.shutdown(Shutdown::Both);
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        self.dismiss();
        let _ = self.process.wait();
        scratch::remove(&self.scratch);
    }
}

impl Stream for File {
    fn size(&self) -> io::Result<u64> {
        Ok(self.metadata()?.len())
    }

    fn part(&self, start: u64, length: u64) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; length as usize];
        self.read_exact_at(&mut bytes, start)?;
        Ok(bytes)
    }
}
