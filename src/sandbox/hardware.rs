//! The machine's memory and processor.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use super::usage::kibibytes;
use crate::units::Bytes;

/// All the machine's memory.
pub(super) fn physical_memory() -> Bytes {
    // SAFETY: `sysconf` has no preconditions.
    Bytes(unsafe { libc::sysconf(libc::_SC_PHYS_PAGES) } as u64 * rustix::param::page_size() as u64)
}

/// The memory that programs can count on together: four fifths of what is free now, within this control group's limit.
pub(super) fn spare_memory() -> Bytes {
    let free = kibibytes("/proc/meminfo".into(), "MemAvailable:")
        .unwrap_or(Bytes(physical_memory().0 / 2));
    let own = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let group = PathBuf::from(format!(
        "/sys/fs/cgroup{}",
        own.lines().find_map(|l| l.strip_prefix("0::")).unwrap_or("")
    ));
    let files = group.ancestors().map(|group| group.join("memory.max"));
    let limits = files
        .chain(["/sys/fs/cgroup/memory/memory.limit_in_bytes".into()])
        .filter_map(|file| fs::read_to_string(file).ok()?.trim().parse().ok().map(Bytes));
    Bytes(limits.fold(free, Bytes::min).0 / 5 * 4)
}

/// Whether the kernel says that no two cores share their hardware, and knows no way to vary their speed.
pub(super) fn has_independent_cores() -> bool {
    let cores = Path::new("/sys/devices/system/cpu");
    fs::read_to_string(cores.join("smt/active")).is_ok_and(|shared| shared.trim() == "0")
        && !cores.join("cpu0/cpufreq").exists()
}

/// The processor's model, the memory in whole GiB, and the kernel.
pub(super) fn description() -> String {
    // Only the first core's lines: the kernel takes long to describe them all.
    let lines =
        File::open("/proc/cpuinfo").into_iter().flat_map(|file| BufReader::new(file).lines());
    let first_core = lines.map_while(Result::ok).take_while(|line| !line.is_empty());
    let model: String = first_core.filter(|line| line.starts_with("model")).collect();
    format!("{model} {} {:?}", physical_memory().0 >> 30, rustix::system::uname().release())
}
