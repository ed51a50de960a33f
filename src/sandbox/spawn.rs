//! Turns a job into a running process.

use std::convert::Infallible;
use std::ffi::{CString, c_char};
use std::fs::File;
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Resource, Rlimit};

use super::confine::Confinement;
use super::hardware;
use super::job::{Job, Profile};
use crate::units::Bytes;

/// A started program, which leads its own process group.
pub(super) struct Child {
    pub pid: Pid,
    pub started: Instant,
}

/// Drops what the grader's own parent left to it, so that no program inherits an open file or an ignored signal.
pub(super) fn forget_inheritance() {
    let names = std::fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    let open: Vec<i32> =
        names.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
    // SAFETY: the launcher has only just started, and owns no descriptor above 2 and no signal handler that it needs.
    // The signal set is initialised before it is read.
    unsafe {
        for file in open.into_iter().filter(|&file| file > 2) {
            libc::close(file);
        }
        for signal in 1..32 {
            libc::signal(signal, libc::SIG_DFL);
        }
        let mut none = std::mem::zeroed();
        libc::sigemptyset(&mut none);
        libc::sigprocmask(libc::SIG_SETMASK, &none, std::ptr::null_mut());
    }
}

/// Starts the program. An error means that none of its code ran.
pub(super) fn start(
    job: &Job,
    streams: &[File; 3],
    scratch: &Path,
    confinement: &Confinement,
) -> io::Result<Child> {
    place_files(job, scratch)?;
    let homes = ["HOME", "TMPDIR"].map(|name| format!("{name}={}", scratch.display()));
    let arguments = Strings::new(job.command.iter())?;
    let environment = Strings::new(job.environment.iter().chain(&homes))?;
    let become_program = || -> io::Result<Infallible> {
        rustix::stdio::dup2_stdin(&streams[0])?;
        rustix::stdio::dup2_stdout(&streams[1])?;
        rustix::stdio::dup2_stderr(&streams[2])?;
        rustix::process::chdir(job.folder.as_deref().unwrap_or(scratch))?;
        confinement.restrict(job, scratch)?;
        set_limits(job)?;
        // SAFETY: both lists end in a null pointer, and the strings that they point to are still alive.
        unsafe {
            libc::execve(
                arguments.pointers[0],
                arguments.pointers.as_ptr(),
                environment.pointers.as_ptr(),
            )
        };
        Err(io::Error::last_os_error())
    };
    // A launcher that was being started while the grader wrote this binary holds it open for a moment.
    let mut tries = 0..500;
    loop {
        let started = Instant::now();
        match confinement.fork(&become_program) {
            Err(error)
                if error.kind() == io::ErrorKind::ExecutableFileBusy && tries.next().is_some() =>
            {
                std::thread::sleep(Duration::from_millis(10));
            }
            result => return result.map(|pid| Child { pid, started }),
        }
    }
}

fn place_files(job: &Job, scratch: &Path) -> io::Result<()> {
    for (name, source) in &job.files {
        let copy = scratch.join(name);
        std::fs::create_dir_all(copy.parent().unwrap_or(scratch))?;
        // Not `fs::copy`, which sets the copy's mode: a confined launcher may not.
        io::copy(&mut File::open(source)?, &mut File::create(copy)?)?;
    }
    Ok(())
}

/// The limits that the kernel keeps by itself. The rest are sampled, in `watch`.
fn set_limits(job: &Job) -> io::Result<()> {
    // Recursion may use all the memory cap. This also becomes the size of each new thread's stack, which would be only
    // 2 MiB if there were no limit, and which the kernel refuses if it is larger than the machine or its address space.
    let stack = match job.profile {
        Profile::Native(limit) => {
            let addresses = rustix::process::getrlimit(Resource::As).maximum.unwrap_or(u64::MAX);
            Some(
                limit
                    .0
                    .saturating_mul(2)
                    .min(hardware::physical_memory().0 / 4 * 3)
                    .min(addresses / 8),
            )
        }
        Profile::Runtime => None,
        Profile::Sanitized => Some(Bytes::gib(1).0),
        Profile::Build => Some(Bytes::mib(64).0),
    };
    let limits = [
        (Resource::Stack, stack),
        // One byte more than the cap, so that passing it shows in the file's size.
        (Resource::Fsize, Some(job.caps.output.0.saturating_add(1))),
        // Only a backstop, for a launcher that dies before its child.
        (Resource::Cpu, Some(job.caps.most_cpu().as_secs() + 2)),
        // Linux ignores a limit of 0 when cores go to a pipe, and takes 1 to mean "never".
        (Resource::Core, Some(u64::from(cfg!(target_os = "linux")))),
        (Resource::Nofile, Some(if job.profile == Profile::Build { 4096 } else { 256 })),
    ];
    for (resource, wanted) in limits {
        let inherited = rustix::process::getrlimit(resource).maximum;
        let current = [wanted, inherited].into_iter().flatten().min();
        // Students raise their own stack's limit, and the memory cap bounds it anyway.
        let maximum = if resource == Resource::Stack { inherited } else { current };
        rustix::process::setrlimit(resource, Rlimit { current, maximum })?;
    }
    Ok(())
}

/// A list of strings as `execve` takes it.
struct Strings {
    pointers: Vec<*const c_char>,
    _owned: Vec<CString>,
}

impl Strings {
    fn new<'a>(strings: impl Iterator<Item = &'a String>) -> io::Result<Self> {
        let owned =
            strings.map(|string| CString::new(string.as_str())).collect::<Result<Vec<_>, _>>()?;
        let pointers =
            owned.iter().map(|string| string.as_ptr()).chain([std::ptr::null()]).collect();
        Ok(Self { pointers, _owned: owned })
    }
}
