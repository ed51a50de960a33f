//! Gets a new thread onto a core of its own.
//!
//! Linux may queue it behind the thread that started it for some milliseconds, above all in a virtual machine, and a
//! whole solve takes no longer than that.

/// The core that this thread is on.
#[derive(Clone, Copy)]
pub(super) struct Core(#[cfg(target_os = "linux")] usize);

#[cfg(target_os = "linux")]
impl Core {
    pub fn current() -> Self {
        Self(rustix::thread::sched_getcpu())
    }

    /// Moves the calling thread off this core, if it is on it and has another. It may come back.
    pub fn leave(self) {
        use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};
        if Self::current().0 == self.0
            && self.0 < CpuSet::MAX_CPU
            && let Ok(allowed) = sched_getaffinity(None)
        {
            let mut others = allowed;
            others.unset(self.0);
            let _ =
                sched_setaffinity(None, &others).and_then(|()| sched_setaffinity(None, &allowed));
        }
    }
}

#[cfg(not(target_os = "linux"))]
impl Core {
    pub fn current() -> Self {
        Self()
    }

    pub fn leave(self) {}
}
