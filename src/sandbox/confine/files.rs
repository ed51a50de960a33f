//! Landlock: which files a program may open. It only grants, so whatever is not named here is refused.

use std::io;
use std::os::fd::{IntoRawFd, OwnedFd};
use std::path::Path;

use landlock::{
    ABI, Access, AccessFs, BitFlags, PathBeneath, Ruleset, RulesetAttr, RulesetCreatedAttr,
};
use landlock::{RulesetStatus, Scope};
use rustix::fs::{Mode, OFlags};

use crate::sandbox::job::Job;

/// The newest rights that cotejo knows. An older kernel handles those it has, and seccomp covers the rest.
const RIGHTS: ABI = ABI::V5;

/// The kernel's Landlock version, or why it has none.
pub fn landlock_version() -> Result<u32, String> {
    const ASK_VERSION: u32 = 1;
    // SAFETY: with this flag the kernel reads no attributes, and returns a number instead of a descriptor.
    let version =
        unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, ASK_VERSION) };
    u32::try_from(version)
        .map_err(|_| format!("this system has no Landlock ({})", io::Error::last_os_error()))
}

/// Confines this process to the job's files and its scratch folder.
pub(super) fn restrict(job: &Job, scratch: &Path, scoped_signals: bool) -> io::Result<()> {
    let read = AccessFs::from_read(RIGHTS);
    let special =
        AccessFs::MakeChar | AccessFs::MakeBlock | AccessFs::MakeSock | AccessFs::MakeFifo;
    let write = AccessFs::from_all(RIGHTS) & !special;
    let device = AccessFs::ReadFile | AccessFs::WriteFile | AccessFs::Truncate;

    let mut ruleset =
        Ruleset::default().handle_access(AccessFs::from_all(RIGHTS)).map_err(io::Error::other)?;
    if scoped_signals {
        ruleset = ruleset.scope(Scope::Signal).map_err(io::Error::other)?;
    }
    let mut ruleset = ruleset.create().map_err(io::Error::other)?;
    let mut grant = |file: &OwnedFd, rights: BitFlags<AccessFs>| {
        (&mut ruleset).add_rule(PathBeneath::new(file, rights)).map(drop).map_err(io::Error::other)
    };
    let open = |path: &Path, flags| rustix::fs::open(path, OFlags::PATH | flags, Mode::empty());

    let grants = (job.read.iter().map(|path| (path.as_path(), read)))
        .chain(job.write.iter().map(|path| (path.as_path(), write)))
        .chain([(scratch, write), ("/dev/null".as_ref(), device), ("/dev/urandom".as_ref(), read)]);
    for (path, rights) in grants {
        // A path that is not there, or out of this user's reach, needs no rule.
        if let Ok(file) = open(path, OFlags::CLOEXEC) {
            grant(&file, rights)?;
        }
    }
    // Runtimes read their own entry to learn the size of their stack. The rule holds only while the kernel remembers
    // that entry, so the program is left with it open.
    let own = open("/proc/self".as_ref(), OFlags::empty())?;
    grant(&own, read)?;
    let _ = own.into_raw_fd();
    match ruleset.restrict_self().map_err(io::Error::other)?.ruleset {
        RulesetStatus::NotEnforced => Err(io::Error::other("Landlock is not enforced")),
        _ => Ok(()),
    }
}
