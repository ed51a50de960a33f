//! Does jobs on several threads, and finishes them in order on the calling one.
//!
//! A few buffers are used again and again, so they stay in the cache, and the ordered step overlaps the parallel one. The helpers
//! are plain threads: a rayon worker that waited here could steal a task that needs a lock which its caller holds.

use std::convert::Infallible;
use std::iter::Enumerate;
use std::sync::{Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;

use super::cores::Core;

/// With fewer jobs than this for each thread, starting one costs more than it saves.
const JOBS_PER_THREAD: usize = 3;
/// More threads than this only wait for the ordered step.
const MOST_THREADS: usize = 8;
const BUFFERS_PER_THREAD: usize = 3;
/// How often a thread looks again before it sleeps. Most waits are shorter than waking a thread up.
const SPINS: usize = 300;

/// Runs `work` on each job, with a buffer that an earlier job may have used, and then `finish` on the buffers, in order.
pub(crate) fn pipeline<J, B: Default + Send>(
    jobs: impl ExactSizeIterator<Item = J> + Send,
    work: impl Fn(J, &mut B) + Sync,
    mut finish: impl FnMut(&mut B),
) {
    let Ok(()) = try_pipeline::<_, _, Infallible>(jobs, work, |buffer| {
        finish(buffer);
        Ok(())
    });
}

/// A [`pipeline`] that stops at the first error.
pub(crate) fn try_pipeline<J, B: Default + Send, E>(
    mut jobs: impl ExactSizeIterator<Item = J> + Send,
    work: impl Fn(J, &mut B) + Sync,
    mut finish: impl FnMut(&mut B) -> Result<(), E>,
) -> Result<(), E> {
    let total = jobs.len();
    let useful = MOST_THREADS.min(total / JOBS_PER_THREAD);
    let threads = if useful > 1 { useful.min(allowed_threads()) } else { 1 };
    if threads == 1 {
        let mut buffer = B::default();
        return jobs.try_for_each(|job| {
            work(job, &mut buffer);
            finish(&mut buffer)
        });
    }
    let spare = std::iter::repeat_with(B::default).take(threads * BUFFERS_PER_THREAD).collect();
    let shared = Shared {
        jobs: Mutex::new(jobs.enumerate()),
        progress: Mutex::new(Progress {
            unclaimed: total,
            spare,
            done: Vec::new(),
            stopped: false,
        }),
        changed: Condvar::new(),
    };
    let callers_core = Core::current();
    thread::scope(|scope| {
        let _stop = Stop(&shared);
        for _ in 1..threads {
            // If the system refuses a thread, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, || {
                let _stop = Stop(&shared);
                callers_core.leave();
                shared.work_until(&work, |progress| (progress.unclaimed == 0).then_some(()));
            });
        }
        // Lets a helper that is queued on this core leave it.
        thread::yield_now();
        for next in 0..total {
            // `None` means that a helper panicked, which the scope passes on.
            let Some(mut buffer) = shared.work_until(&work, |progress| progress.take(next)) else {
                break;
            };
            finish(&mut buffer).inspect_err(|_| lock(&shared.progress).stopped = true)?;
            lock(&shared.progress).spare.push(buffer);
            shared.changed.notify_all();
        }
        Ok(())
    })
}

/// The bytes as text if they are all ASCII. A large input nearly always is, and threads can check that in pieces.
#[allow(unsafe_code)]
pub(crate) fn as_ascii(bytes: &[u8]) -> Option<&str> {
    let check = |piece: &[u8], is_ascii: &mut bool| *is_ascii = piece.is_ascii();
    try_pipeline(bytes.chunks(1 << 19), check, |is_ascii| is_ascii.then_some(()).ok_or(())).ok()?;
    // SAFETY: every piece is ASCII, and ASCII is UTF-8.
    Some(unsafe { std::str::from_utf8_unchecked(bytes) })
}

static THREADS: OnceLock<usize> = OnceLock::new();

/// Sets how many threads one large input may use, outside a rayon pool. The default is one for each core.
///
/// Only a call before the first large input counts. Inside a pool, the pool's size is the limit.
pub fn limit_threads(threads: usize) {
    THREADS.get_or_init(|| threads.max(1));
}

fn allowed_threads() -> usize {
    // Outside a pool, asking rayon would start its threads for nothing.
    match rayon::current_thread_index() {
        Some(_) => rayon::current_num_threads(),
        None => *THREADS.get_or_init(|| thread::available_parallelism().map_or(1, usize::from)),
    }
}

struct Shared<I, B> {
    /// Under its own lock, because making a job may take a while.
    jobs: Mutex<Enumerate<I>>,
    progress: Mutex<Progress<B>>,
    changed: Condvar,
}

struct Progress<B> {
    unclaimed: usize,
    spare: Vec<B>,
    done: Vec<(usize, B)>,
    stopped: bool,
}

impl<B> Progress<B> {
    fn take(&mut self, index: usize) -> Option<B> {
        let at = self.done.iter().position(|(done, _)| *done == index)?;
        Some(self.done.swap_remove(at).1)
    }
}

impl<I: Iterator, B> Shared<I, B> {
    /// Does jobs, or waits, until `goal` gives something or the pipeline stops.
    fn work_until<T>(
        &self,
        work: impl Fn(I::Item, &mut B),
        goal: impl Fn(&mut Progress<B>) -> Option<T>,
    ) -> Option<T> {
        let mut progress = lock(&self.progress);
        let mut spins_left = SPINS;
        while !progress.stopped {
            if let Some(reached) = goal(&mut progress) {
                return Some(reached);
            }
            // A job is claimed only with a buffer in hand, so the earliest one never waits for later ones.
            if progress.unclaimed > 0
                && let Some(mut buffer) = progress.spare.pop()
            {
                progress.unclaimed -= 1;
                spins_left = SPINS;
                drop(progress);
                let (index, job) =
                    lock(&self.jobs).next().expect("the jobs are as many as their iterator said");
                work(job, &mut buffer);
                lock(&self.progress).done.push((index, buffer));
                self.changed.notify_all();
                progress = lock(&self.progress);
            } else if spins_left > 0 {
                spins_left -= 1;
                drop(progress);
                thread::yield_now();
                progress = lock(&self.progress);
            } else {
                progress = self.changed.wait(progress).unwrap_or_else(PoisonError::into_inner);
            }
        }
        None
    }
}

/// Wakes the other threads when one leaves, and stops them if it leaves by a panic.
struct Stop<'a, I, B>(&'a Shared<I, B>);

impl<I, B> Drop for Stop<'_, I, B> {
    fn drop(&mut self) {
        lock(&self.0.progress).stopped |= thread::panicking();
        self.0.changed.notify_all();
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    for _ in 0..SPINS {
        match mutex.try_lock() {
            Ok(guard) => return guard,
            Err(_) => thread::yield_now(),
        }
    }
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
