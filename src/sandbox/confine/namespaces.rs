//! Namespaces: a second wall where the system allows them. They hide other processes, end every process with the
//! launcher, and keep the scratch folder in memory with a hard size.

use std::ffi::CString;
use std::path::Path;
use std::{fs, io};

use rustix::mount::{MountFlags, MountPropagationFlags};
use rustix::thread::UnshareFlags;

use crate::sandbox::job::{DISK, FILES, Profile};

/// Enters new namespaces under the same user and group ids. Only children are in the new process namespace.
pub(super) fn unshare() -> io::Result<()> {
    let (user, group) = (rustix::process::geteuid().as_raw(), rustix::process::getegid().as_raw());
    let flags = UnshareFlags::NEWUSER | UnshareFlags::NEWPID | UnshareFlags::NEWNS;
    // SAFETY: the table of open files, the one thing that is unsound to unshare, stays as it is.
    unsafe { rustix::thread::unshare_unsafe(flags) }?;
    fs::write("/proc/self/setgroups", "deny")?;
    fs::write("/proc/self/uid_map", format!("{user} {user} 1"))?;
    fs::write("/proc/self/gid_map", format!("{group} {group} 1"))
}

/// In the namespace's first process: mounts its own `/proc`, and memory over `scratch`.
pub(super) fn mount(scratch: &Path, profile: Profile) -> io::Result<()> {
    let plain = MountFlags::NOSUID | MountFlags::NODEV;
    rustix::mount::mount_change("/", MountPropagationFlags::PRIVATE | MountPropagationFlags::REC)?;
    rustix::mount::mount("proc", "/proc", "proc", plain | MountFlags::NOEXEC, None)?;
    // Well above the sampled limits, so that those decide with namespaces as they do without.
    let size = DISK.0 * if profile == Profile::Build { 8 } else { 2 };
    let options = CString::new(format!("size={size},nr_inodes={},mode=700", FILES * 10))?;
    Ok(rustix::mount::mount("tmpfs", scratch, "tmpfs", plain, options.as_c_str())?)
}
