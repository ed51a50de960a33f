//! What running processes use, read from `/proc`. Where there is none, only [`total`] knows anything.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::time::Duration;

use rustix::process::Pid;

use crate::units::Bytes;

/// A sample of one process or several.
#[derive(Default)]
pub(super) struct Usage {
    pub cpu: Duration,
    pub memory: Bytes,
    pub threads: u64,
}

/// The sum over `processes`, leaving out any that have ended.
pub(super) fn total(processes: &[Pid]) -> Usage {
    processes.iter().filter_map(|&pid| sample(pid)).fold(Usage::default(), |sum, one| Usage {
        cpu: sum.cpu + one.cpu,
        memory: Bytes(sum.memory.0 + one.memory.0),
        threads: sum.threads + one.threads,
    })
}

#[cfg(not(target_os = "macos"))]
fn sample(pid: Pid) -> Option<Usage> {
    // The fields from the third on: the second is a name that the program chooses.
    let fields = |file: PathBuf| -> Option<Vec<u64>> {
        let line = fs::read(file).ok()?;
        let rest = std::str::from_utf8(&line[memchr::memrchr(b')', &line)? + 1..]).ok()?;
        Some(rest.split_whitespace().map(|field| field.parse().unwrap_or(0)).collect())
    };
    let process = fields(entry(pid, "stat"))?;
    let ticks: u64 = process.get(11..15)?.iter().sum();
    let pages = match *process.get(21)? {
        // Once the first thread has ended, only the others show the memory.
        0 => {
            threads(pid).filter_map(|thread| fields(thread.join("stat"))?.get(21).copied()).max()?
        }
        pages => pages,
    };
    Some(Usage {
        cpu: Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()),
        memory: Bytes(pages * rustix::param::page_size() as u64),
        threads: process[17],
    })
}

#[cfg(target_os = "macos")]
fn sample(pid: Pid) -> Option<Usage> {
    let size = size_of::<libc::proc_taskinfo>() as i32;
    // SAFETY: all zeros is a valid `proc_taskinfo`, and the call writes at most `size` bytes of it.
    let task = unsafe {
        let mut task: libc::proc_taskinfo = std::mem::zeroed();
        let filled = libc::proc_pidinfo(
            pid.as_raw_pid(),
            libc::PROC_PIDTASKINFO,
            0,
            (&raw mut task).cast(),
            size,
        );
        (filled == size).then_some(task)?
    };
    // The times are in Mach ticks, which are never shorter than a nanosecond; the CPU rlimit covers the difference.
    Some(Usage {
        cpu: Duration::from_nanos(task.pti_total_user + task.pti_total_system),
        memory: Bytes(task.pti_resident_size),
        threads: task.pti_threadnum as u64,
    })
}

/// `root` and its descendants.
pub(super) fn family(root: Pid) -> Vec<Pid> {
    let mut found = vec![root];
    let mut next = 0;
    while let Some(&pid) = found.get(next) {
        for children in
            threads(pid).filter_map(|thread| fs::read_to_string(thread.join("children")).ok())
        {
            found.extend(
                children.split_whitespace().filter_map(|child| Pid::from_raw(child.parse().ok()?)),
            );
        }
        next += 1;
    }
    found
}

/// The size of the first thread's stack.
pub(super) fn stack(pid: Pid) -> Bytes {
    kibibytes(entry(pid, "status"), "VmStk:").unwrap_or_default()
}

/// The longest that any thread was ready to run while the cores were busy.
pub(super) fn waited_for_a_core(processes: &[Pid]) -> Duration {
    let delay = |thread: PathBuf| {
        fs::read_to_string(thread.join("schedstat")).ok()?.split(' ').nth(1)?.parse().ok()
    };
    Duration::from_nanos(
        processes.iter().flat_map(|&pid| threads(pid)).filter_map(delay).max().unwrap_or(0),
    )
}

/// The sizes of the files that have no name any more and that `pid` holds open, its standard streams aside.
pub(super) fn deleted_files(pid: Pid) -> impl Iterator<Item = u64> {
    let open = fs::read_dir(entry(pid, "fd")).into_iter().flatten().flatten();
    open.filter(|file| {
        !fs::read_link(file.path())
            .is_ok_and(|target| target.to_string_lossy().starts_with("/memfd:"))
    })
    .filter_map(|file| fs::metadata(file.path()).ok())
    .filter(|file| file.is_file() && file.nlink() == 0)
    .map(|file| file.len())
}

fn entry(pid: Pid, name: &str) -> PathBuf {
    format!("/proc/{}/{name}", pid.as_raw_pid()).into()
}

fn threads(pid: Pid) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(entry(pid, "task")).into_iter().flatten().flatten().map(|thread| thread.path())
}

/// The size after `label` in one of the kernel's files.
pub(super) fn kibibytes(file: PathBuf, label: &str) -> Option<Bytes> {
    let text = fs::read_to_string(file).ok()?;
    let value = text.lines().find_map(|line| line.strip_prefix(label))?;
    value.split_whitespace().next()?.parse().ok().map(Bytes::kib)
}
