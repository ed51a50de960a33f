//! Linux's protections: what a launcher applies to itself, and what each child adds.

mod calls;
mod files;
mod footprint;
mod namespaces;

use std::convert::Infallible;
use std::ffi::c_void;
use std::fs::File;
use std::io;
use std::path::Path;

use rustix::process::{Pid, Signal, WaitOptions};
use rustix::thread::{CapabilitiesSecureBits, CapabilitySet, CapabilitySets};

pub(super) use files::landlock_version;

use super::job::{Job, Profile};
use super::protocol::Policy;

/// A file in memory, which has no path that a program could find.
pub(super) fn anonymous_file(_folder: &Path) -> io::Result<File> {
    Ok(rustix::fs::memfd_create("stream", rustix::fs::MemfdFlags::CLOEXEC)?.into())
}

/// Gives the programs that this process starts the same addresses on every run, so that one whose output depends on a
/// pointer or on a variable that it never set keeps its mark. Returns whether the system allows that.
pub(super) fn fix_addresses() -> bool {
    const ASK: libc::c_ulong = 0xffff_ffff;
    // SAFETY: the call takes an integer, and changes only how later programs are laid out.
    unsafe {
        let current = libc::personality(ASK);
        current >= 0 && libc::personality((current | libc::ADDR_NO_RANDOMIZE) as _) >= 0
    }
}

/// The state of a launcher that has confined itself.
pub(super) struct Confinement {
    policy: Policy,
    /// A random number that the seccomp filter demands in a spare argument of the calls that only the launcher may
    /// make. Programs inherit the filter but not the number, which saves compiling a second filter for every run.
    pass: u64,
}

impl Confinement {
    /// Applies `policy`. It returns in a new process; the old one only waits for it.
    pub fn enter(policy: &Policy) -> io::Result<Self> {
        if policy.namespaces {
            namespaces::unshare()?;
        }
        let mut pass = [0; 8];
        rustix::rand::getrandom(&mut pass, rustix::rand::GetRandomFlags::empty())?;
        let pass = u64::from_ne_bytes(pass);
        if policy.confined {
            rustix::thread::set_no_new_privs(true)?;
        }
        let filters =
            if policy.confined { calls::filters(policy.profile, pass)? } else { Vec::new() };
        // It takes a millisecond, and a compiler or a virtual machine dwarfs the launcher anyway.
        if matches!(policy.profile, Profile::Native(_)) {
            footprint::map_code_sparingly();
        }
        continue_in_child()?;
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        if policy.namespaces {
            namespaces::mount(&policy.scratch, policy.profile)?;
        }
        if policy.confined {
            // Otherwise Linux sees root as gaining rights at each `execve`, and makes addresses random again.
            let _ = rustix::thread::set_capabilities_secure_bits(CapabilitiesSecureBits::NO_ROOT);
            let none = CapabilitySet::empty();
            rustix::thread::set_capabilities(
                None,
                CapabilitySets { effective: none, permitted: none, inheritable: none },
            )?;
            filters.iter().try_for_each(calls::apply)?;
        }
        Ok(Self { policy: policy.clone(), pass })
    }

    /// Runs `become_program` in a child, and returns once that has become the program or failed to.
    ///
    /// The child borrows the launcher's memory until then, which saves a third of a small program's run.
    pub fn fork(&self, become_program: &dyn Fn() -> io::Result<Infallible>) -> io::Result<Pid> {
        struct Shared<'a> {
            become_program: &'a dyn Fn() -> io::Result<Infallible>,
            failure: Option<io::Error>,
        }
        extern "C" fn child(shared: *mut c_void) -> i32 {
            // SAFETY: `fork` passed a pointer to its `Shared`, and is suspended until this function ends or execs.
            let shared = unsafe { &mut *shared.cast::<Shared<'_>>() };
            shared.failure = (shared.become_program)().err();
            1
        }
        let mut shared = Shared { become_program, failure: None };
        // On the heap, where only the pages that are used become resident.
        let mut stack = Box::<[u128]>::new_uninit_slice(16 * 1024);
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
        // SAFETY: the child runs on its own aligned stack. The launcher has one thread, suspended meanwhile, so the
        // child may use the heap as if it were that thread. The kernel ignores the argument that holds the pass.
        let pid = unsafe {
            libc::clone(
                child,
                stack.as_mut_ptr_range().end.cast(),
                flags,
                (&raw mut shared).cast(),
                self.pass,
            )
        };
        let pid = Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error)?;
        match shared.failure {
            Some(failure) => rustix::process::waitpid(Some(pid), WaitOptions::empty())
                .map_err(Into::into)
                .and(Err(failure)),
            None => Ok(pid),
        }
    }

    /// In the child: the restrictions that depend on the job.
    pub fn restrict(&self, job: &Job, scratch: &Path) -> io::Result<()> {
        self.privileged(libc::SYS_setpgid, 0, 0)?;
        rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
        if self.policy.confined {
            files::restrict(job, scratch, self.policy.scoped_signals)?;
            if !self.policy.scoped_signals {
                calls::apply(&calls::signals_only_to(rustix::process::getpid())?)?;
            }
        }
        Ok(())
    }

    /// Kills a child and all that it started: under the filter, nothing can leave its process group.
    pub fn kill_group(&self, leader: Pid) {
        let _ = rustix::process::kill_process_group(leader, Signal::KILL);
    }

    /// Whether a program of this profile can have started processes.
    pub fn may_have_children(&self, profile: Profile) -> bool {
        !self.policy.confined || matches!(profile, Profile::Build | Profile::Sanitized)
    }

    fn privileged(&self, call: i64, first: usize, second: usize) -> io::Result<()> {
        // SAFETY: the calls made this way take two integers, and no pointer.
        if unsafe { libc::syscall(call, first, second, self.pass) } < 0 {
            Err(io::Error::last_os_error())
        } else {
            Ok(())
        }
    }
}

/// The child is the first process of a new process namespace, if there is one. It also starts with almost nothing
/// resident, which matters because a program's peak memory is never less than its launcher's.
fn continue_in_child() -> io::Result<()> {
    // SAFETY: the launcher has one thread, so the child may run any code.
    match unsafe { libc::fork() } {
        ..0 => Err(io::Error::last_os_error()),
        0 => Ok(()),
        _ => {
            let _ = rustix::io::retry_on_intr(|| rustix::process::wait(WaitOptions::empty()));
            std::process::exit(0)
        }
    }
}
