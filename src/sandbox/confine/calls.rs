//! seccomp: which system calls a program may make. Any other fails with `ENOSYS`, which libraries take as a reason to
//! do without. So there are no sockets, no changes of mode, owner, times or attributes, and no memory or keys
//! shared with other processes.

use std::collections::BTreeMap;
use std::io;

use libc::*;
use rustix::process::Pid;
use seccompiler::SeccompCmpArgLen::{Dword, Qword};
use seccompiler::SeccompCmpOp::{Eq, Gt, MaskedEq, Ne};
use seccompiler::{BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp};
use seccompiler::{SeccompCondition, SeccompFilter, SeccompRule};

use crate::sandbox::job::Profile;
use crate::units::Bytes;

/// Calls that touch only the caller, or that Landlock governs.
#[rustfmt::skip]
const HARMLESS: &[c_long] = &[
    // Open files.
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev, SYS_lseek,
    SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2, SYS_fstat, SYS_fstatfs, SYS_ftruncate, SYS_fsync,
    SYS_fdatasync, SYS_getdents64, SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait,
    SYS_eventfd2, SYS_sendmsg, SYS_recvmsg, SYS_sendto, SYS_recvfrom,
    // Paths.
    SYS_newfstatat, SYS_statx, SYS_statfs, SYS_faccessat, SYS_faccessat2, SYS_readlinkat, SYS_getcwd, SYS_chdir,
    SYS_fchdir, SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_linkat, SYS_symlinkat, SYS_umask, SYS_execve,
    // Memory.
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore, SYS_membarrier,
    // Threads and signals.
    SYS_futex, SYS_set_robust_list, SYS_set_tid_address, SYS_rseq, SYS_sched_yield, SYS_exit, SYS_exit_group,
    SYS_wait4, SYS_waitid, SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend,
    SYS_rt_sigtimedwait, SYS_rt_sigpending, SYS_sigaltstack, SYS_restart_syscall, SYS_kill, SYS_tgkill,
    // Time.
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_nanosleep, SYS_clock_nanosleep, SYS_times,
    SYS_setitimer, SYS_getitimer, SYS_timerfd_create, SYS_timerfd_settime,
    // Questions.
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getresuid,
    SYS_getresgid, SYS_getgroups, SYS_getpgid, SYS_getsid, SYS_getrusage, SYS_getpriority, SYS_getrandom, SYS_getcpu,
    SYS_uname, SYS_sysinfo, SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler,
    SYS_sched_get_priority_max, SYS_sched_get_priority_min,
    // Further restrictions on itself.
    SYS_landlock_create_ruleset, SYS_landlock_add_rule, SYS_landlock_restrict_self, SYS_seccomp,
];

/// Older spellings of those.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLDER: &[c_long] = &[
    SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename, SYS_renameat,
    SYS_link, SYS_symlink, SYS_creat, SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_epoll_create, SYS_epoll_wait,
    SYS_getdents, SYS_time, SYS_alarm, SYS_pause, SYS_getpgrp, SYS_getrlimit, SYS_setrlimit, SYS_arch_prctl,
];
/// `renameat`, which the `libc` crate does not name on Arm.
#[cfg(not(target_arch = "x86_64"))]
const OLDER: &[c_long] = &[38];

/// A test of one argument.
type Test = (u8, SeccompCmpArgLen, SeccompCmpOp, u64);
/// For each call, the alternatives that match it, each a list of tests. No alternatives match it always.
type Table = BTreeMap<c_long, Vec<Vec<Test>>>;

fn is(argument: u8, value: impl TryInto<u32>) -> Test {
    (argument, Dword, Eq, value.try_into().map_or(u64::MAX, u64::from))
}

fn has_bits(argument: u8, mask: c_int, value: c_int) -> Test {
    (argument, Dword, MaskedEq(mask as u64), value as u64)
}

fn one_of<T: TryInto<u32> + Copy>(argument: u8, values: &[T]) -> Vec<Vec<Test>> {
    values.iter().map(|&value| vec![is(argument, value)]).collect()
}

/// The filters for a launcher and every program that it starts, in the order to apply them.
pub(super) fn filters(profile: Profile, pass: u64) -> io::Result<Vec<BpfProgram>> {
    let mut filters = Vec::new();
    match profile {
        Profile::Native(limit) => {
            filters.push(compile(huge_allocations(limit), SeccompAction::KillProcess)?)
        }
        // Linkers and archivers set modes and times. Pretending to is enough for them, and changes nothing.
        Profile::Build => {
            filters.push(compile(always(metadata_changes()), SeccompAction::Errno(0))?);
            // Go's linker does without reserving space only on this answer.
            filters
                .push(compile(always([SYS_fallocate]), SeccompAction::Errno(EOPNOTSUPP as u32))?);
        }
        Profile::Runtime | Profile::Sanitized => {}
    }
    filters.push(compile(allowed(profile, pass), SeccompAction::Allow)?);
    Ok(filters)
}

fn allowed(profile: Profile, pass: u64) -> Table {
    let mut table = always(HARMLESS.iter().chain(OLDER).copied());
    let launcher = || vec![(2, Qword, Eq, pass)];
    table.insert(SYS_setpgid, vec![launcher()]);
    table.insert(SYS_prlimit64, one_of(0, &[0]));
    table.insert(SYS_ioctl, one_of(1, &[TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX]));
    // A connected pair reaches nothing else, unlike a pair of datagram sockets. The JVM needs one to read files.
    let pair = |kind| vec![is(0, AF_UNIX), has_bits(1, 0xf, kind)];
    table.insert(SYS_socketpair, vec![pair(SOCK_STREAM), pair(SOCK_SEQPACKET)]);
    // Not owners, leases or locks: each reaches another process.
    table.insert(
        SYS_fcntl,
        one_of(1, &[F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL]),
    );

    let mut settings = one_of(
        0,
        &[PR_SET_NAME, PR_GET_NAME, PR_GET_DUMPABLE, PR_SET_NO_NEW_PRIVS, PR_SET_PTRACER],
    );
    settings.push(vec![is(0, PR_SET_PDEATHSIG), is(1, SIGKILL)]);
    table.insert(SYS_prctl, settings);

    // Before its third version, Landlock lets a file that is opened only for reading be truncated.
    let opening = |flags| {
        [(O_TRUNC, 0), (O_ACCMODE, O_WRONLY), (O_ACCMODE, O_RDWR)]
            .map(|(mask, bits)| vec![has_bits(flags, mask, bits)])
    };
    table.insert(SYS_openat, opening(2).into());
    #[cfg(target_arch = "x86_64")]
    table.insert(SYS_open, opening(1).into());

    // `clone3` keeps its flags where a filter cannot read them; refused, it makes the C library use `clone`.
    let mut clones = vec![launcher(), vec![has_bits(0, CLONE_THREAD, CLONE_THREAD)]];
    match profile {
        Profile::Build => {
            clones.push(vec![has_bits(0, CLONE_NEWUSER | CLONE_PARENT, 0)]);
            table.extend(always(metadata_changes().chain([SYS_flock, SYS_fallocate])));
            #[cfg(target_arch = "x86_64")]
            table.extend(always([SYS_fork, SYS_vfork]));
        }
        Profile::Sanitized => {
            // LeakSanitizer's helper. Landlock keeps `ptrace` within the program.
            clones.push(vec![is(0, CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_UNTRACED)]);
            table.extend(always([SYS_ptrace, SYS_personality]));
        }
        Profile::Native(_) | Profile::Runtime => {}
    }
    table.insert(SYS_clone, clones);
    table
}

fn metadata_changes() -> impl Iterator<Item = c_long> {
    #[cfg(target_arch = "x86_64")]
    let older = [SYS_chmod];
    #[cfg(not(target_arch = "x86_64"))]
    let older = [];
    [SYS_fchmod, SYS_fchmodat, SYS_utimensat].into_iter().chain(older)
}

/// A refused `malloc` would look like any other crash, so such a request ends the program with `SIGSYS` instead.
/// Up to twice the limit is let through, because a growing array asks for twice what it holds.
fn huge_allocations(limit: Bytes) -> Table {
    let most = limit.0.saturating_mul(2).max(Bytes::mib(64).0);
    let usable = [has_bits(2, PROT_WRITE, PROT_WRITE), has_bits(3, MAP_NORESERVE | MAP_STACK, 0)];
    Table::from([
        (SYS_mmap, vec![usable.into_iter().chain([(1, Qword, Gt, most)]).collect()]),
        (SYS_mremap, vec![vec![(2, Qword, Gt, most)]]),
    ])
}

/// For kernels whose Landlock does not govern signals.
pub(super) fn signals_only_to(pid: Pid) -> io::Result<BpfProgram> {
    let others = || vec![vec![(0, Dword, Ne, pid.as_raw_pid() as u64)]];
    compile(
        Table::from([(SYS_kill, others()), (SYS_tgkill, others())]),
        SeccompAction::Errno(EPERM as u32),
    )
}

fn always(calls: impl IntoIterator<Item = c_long>) -> Table {
    calls.into_iter().map(|call| (call, Vec::new())).collect()
}

/// A filter that takes `action` on the table's calls. An allowing filter refuses the rest; any other allows them.
fn compile(table: Table, action: SeccompAction) -> io::Result<BpfProgram> {
    let otherwise = if action == SeccompAction::Allow {
        SeccompAction::Errno(ENOSYS as u32)
    } else {
        SeccompAction::Allow
    };
    let rule = |tests: Vec<Test>| {
        let conditions = tests
            .into_iter()
            .map(|(at, width, test, value)| SeccompCondition::new(at, width, test, value));
        SeccompRule::new(conditions.collect::<Result<_, _>>()?)
    };
    let build = || {
        let rules = table
            .into_iter()
            .map(|(call, any)| Ok((call, any.into_iter().map(rule).collect::<Result<_, _>>()?)));
        let rules = rules.collect::<Result<_, seccompiler::BackendError>>()?;
        SeccompFilter::new(rules, otherwise, action, std::env::consts::ARCH.try_into()?)?.try_into()
    };
    build().map_err(io::Error::other)
}

/// Adds `filter` to this thread's, for good.
pub(super) fn apply(filter: &BpfProgram) -> io::Result<()> {
    seccompiler::apply_filter(filter).map_err(|error| io::Error::other(format!("seccomp: {error}")))
}
