//! Waits for a program, and stops it at its caps.

use std::fs::File;
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use super::channel::Channel;
use super::confine::Confinement;
use super::job::{Crash, DISK, End, FILES, Facts, Job, Profile, Stop, THREADS};
use super::spawn::Child;
use super::usage;
use crate::units::Bytes;

/// How often a program is sampled. Memory can overshoot its cap by what it can touch in this time.
const TICK: Duration = Duration::from_millis(10);
/// The most that one tick adds to the clock: a longer gap means that the machine stalled or slept.
const LONGEST_TICK: Duration = Duration::from_millis(200);

/// A build that keeps computing may pass its cap on the clock this many times over.
const SLOWEST_BUILD: u32 = 10;

/// Lets the timer's signal interrupt a wait.
pub(super) fn accept_ticks() {
    extern "C" fn ignore(_: i32) {}
    // SAFETY: all zeros is a valid `sigaction`, without SA_RESTART, and the handler does nothing.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        action.sa_sigaction = ignore as extern "C" fn(i32) as usize;
        libc::sigaction(libc::SIGALRM, &action, std::ptr::null_mut());
    }
}

fn set_timer(period: Duration) {
    let period = libc::timeval { tv_sec: 0, tv_usec: period.subsec_micros() as _ };
    let timer = libc::itimerval { it_interval: period, it_value: period };
    // SAFETY: `timer` is valid for the call, and the old value is not asked for.
    unsafe { libc::setitimer(libc::ITIMER_REAL, &timer, std::ptr::null_mut()) };
}

/// One running program.
pub(super) struct Watch<'a> {
    pub child: Child,
    pub job: &'a Job,
    pub streams: &'a [File; 3],
    pub scratch: &'a Path,
}

/// What the samples of one run add up to.
#[derive(Default)]
struct Seen {
    clock: Duration,
    ticks: u32,
    /// The most so far.
    cpu: Duration,
    memory: Bytes,
    waited: Duration,
}

impl Watch<'_> {
    /// Returns once the program and everything that it started have ended.
    pub fn wait(&self, grader: &Channel, confinement: &Confinement) -> io::Result<Facts> {
        let pid = self.child.pid.as_raw_pid();
        let (mut stop, mut seen, mut last_tick) = (None, Seen::default(), self.child.started);
        set_timer(if self.job.profile == Profile::Build { TICK * 4 } else { TICK });
        let (status, used) = loop {
            match wait_for(pid) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                ended => break ended?,
            }
            let now = Instant::now();
            seen.clock += (now - last_tick).min(LONGEST_TICK);
            (last_tick, seen.ticks) = (now, seen.ticks + 1);
            stop = stop.or_else(|| self.sample(&mut seen));
            if stop.is_some() || grader.is_closed() {
                confinement.kill_group(self.child.pid);
            }
        };
        let wall = self.child.started.elapsed();
        set_timer(Duration::ZERO);
        if confinement.may_have_children(self.job.profile) {
            confinement.kill_group(self.child.pid);
            while wait_for(-pid).is_ok() {}
        }

        let end = match libc::WIFSIGNALED(status) {
            true => ending(libc::WTERMSIG(status)),
            false => End::Status(libc::WEXITSTATUS(status)),
        };
        let time =
            |spent: libc::timeval| Duration::new(spent.tv_sec as u64, spent.tv_usec as u32 * 1000);
        let cpu = time(used.ru_utime) + time(used.ru_stime);
        let memory =
            Bytes(used.ru_maxrss as u64 * if cfg!(target_os = "macos") { 1 } else { 1024 });
        let stop = stop.or_else(|| self.overflowing_stream()).or_else(|| match end {
            End::Crash(Crash::BadSystemCall) if matches!(self.job.profile, Profile::Native(_)) => {
                Some(Stop::Allocation)
            }
            End::Crash(Crash::Other(libc::SIGXFSZ)) => Some(Stop::Disk),
            _ if memory > self.job.caps.memory => Some(Stop::Memory),
            _ if cpu > self.job.caps.cpu_for(memory, seen.waited, wall) => Some(Stop::Cpu),
            // It may have ended between two samples.
            _ if self.is_too_much(self.sizes_within(self.scratch)) => Some(Stop::Disk),
            _ => None,
        });
        Ok(Facts { end, stop, cpu, wall, waited: seen.waited, memory })
    }

    fn sample(&self, seen: &mut Seen) -> Option<Stop> {
        let (caps, pid) = (&self.job.caps, self.child.pid);
        let processes =
            if self.job.profile == Profile::Build { usage::family(pid) } else { vec![pid] };
        let used = usage::total(&processes);
        seen.memory = seen.memory.max(used.memory);
        if seen.ticks.is_multiple_of(4) || used.cpu > caps.cpu || seen.clock > caps.wall {
            seen.waited = seen.waited.max(usage::waited_for_a_core(&processes));
        }
        if self.job.profile == Profile::Build && used.cpu > seen.cpu {
            // A build's processes come and go, and each takes its record of waiting with it. So the time up to its
            // last progress does not count, within a bound.
            seen.waited = seen.waited.max(seen.clock.min(caps.wall * SLOWEST_BUILD));
            seen.cpu = used.cpu;
        }
        let Seen { clock, ticks, memory, waited, .. } = *seen;
        if used.memory > caps.memory {
            Some(if usage::stack(pid).0 > used.memory.0 / 2 { Stop::Stack } else { Stop::Memory })
        } else if used.cpu > caps.cpu_for(memory, waited, clock) {
            Some(Stop::Cpu)
        } else if used.threads > THREADS {
            Some(Stop::Threads)
        } else if clock > caps.wall + waited {
            Some(Stop::Wall)
        } else {
            self.overflowing_stream()
                .or_else(|| (ticks.is_multiple_of(3) && self.fills_disk()).then_some(Stop::Disk))
        }
    }

    /// Java and Python outlive a refused write, so the size decides and not the signal.
    fn overflowing_stream(&self) -> Option<Stop> {
        let too_long =
            |file: &File| file.metadata().is_ok_and(|file| file.len() > self.job.caps.output.0);
        (too_long(&self.streams[1]).then_some(Stop::Stdout))
            .or_else(|| too_long(&self.streams[2]).then_some(Stop::Stderr))
    }

    fn fills_disk(&self) -> bool {
        let folders = self.job.write.iter().map(|folder| folder.as_path()).chain([self.scratch]);
        self.is_too_much(
            folders
                .flat_map(|folder| self.sizes_within(folder))
                .chain(usage::deleted_files(self.child.pid)),
        )
    }

    fn is_too_much(&self, mut sizes: impl Iterator<Item = u64>) -> bool {
        // A build also unpacks archives, which may hold a whole virtual environment.
        let (room, most_files) = if self.job.profile == Profile::Build {
            (DISK.0 * 4, FILES * 10)
        } else {
            (DISK.0, FILES)
        };
        let (mut bytes, mut files) = (0, 0);
        sizes.any(|size| {
            (bytes, files) = (bytes + size, files + 1);
            bytes > room || files > most_files || size > self.job.caps.output.0
        })
    }

    /// The size of everything under `folder`, less what was placed there for the program.
    fn sizes_within(&self, folder: &Path) -> impl Iterator<Item = u64> {
        // A folder that cannot be measured was made so on purpose.
        let hides = |error: &walkdir::Error| {
            error.io_error().is_none_or(|e| e.kind() != io::ErrorKind::NotFound)
        };
        let placed = |path: &Path| {
            let file = self.job.files.iter().find(|(name, _)| self.scratch.join(name) == path);
            file.and_then(|(_, source)| source.metadata().ok()).map_or(0, |source| source.len())
        };
        walkdir::WalkDir::new(folder).min_depth(1).into_iter().map(move |entry| {
            entry
                .and_then(|entry| Ok(entry.metadata()?.len().saturating_sub(placed(entry.path()))))
                .unwrap_or_else(|error| u64::from(hides(&error)) * (DISK.0 + 1))
        })
    }
}

fn ending(signal: i32) -> End {
    End::Crash(match signal {
        libc::SIGKILL => return End::Killed,
        libc::SIGSEGV => Crash::InvalidAccess,
        libc::SIGABRT => Crash::Abort,
        libc::SIGFPE => Crash::Arithmetic,
        libc::SIGILL => Crash::IllegalInstruction,
        libc::SIGBUS => Crash::BusError,
        libc::SIGTRAP => Crash::Trap,
        libc::SIGTERM => Crash::Terminated,
        libc::SIGPIPE => Crash::BrokenPipe,
        libc::SIGALRM => Crash::Alarm,
        libc::SIGSYS => Crash::BadSystemCall,
        other => Crash::Other(other),
    })
}

fn wait_for(pid: i32) -> io::Result<(i32, libc::rusage)> {
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`, and both pointers are to live locals.
    unsafe {
        let mut used = std::mem::zeroed();
        if libc::wait4(pid, &mut status, 0, &mut used) < 0 {
            Err(io::Error::last_os_error())
        } else {
            Ok((status, used))
        }
    }
}
