//! One queue for all of a command's work, taken by rayon's threads in order of priority.
//!
//! Nested parallel iterators would start new submissions while waiting for old ones, and memory would grow with the
//! class. Here a program's runs come before any new build, and builds before any new submission is opened.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// Later variants go first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Priority {
    Open,
    Build,
    /// With its input's size, so that the longest runs start first.
    Run(u64),
}

type Task<'a> = Box<dyn FnOnce(&Queue<'a>) + Send + 'a>;

/// Tasks, which may add more.
#[derive(Default)]
pub(super) struct Queue<'a> {
    state: Mutex<State<'a>>,
    changed: Condvar,
}

#[derive(Default)]
struct State<'a> {
    waiting: BTreeMap<(Priority, Reverse<u64>), Task<'a>>,
    added: u64,
    running: usize,
}

impl<'a> Queue<'a> {
    /// Adds a task. Those of one priority start in the order they came.
    pub fn add(&self, priority: Priority, task: impl FnOnce(&Self) + Send + 'a) {
        let mut state = self.lock();
        state.added += 1;
        let place = (priority, Reverse(state.added));
        state.waiting.insert(place, Box::new(task));
        self.changed.notify_one();
    }

    /// Returns when every task has ended.
    pub fn run(self) {
        rayon::broadcast(|_| {
            while let Some(task) = self.next() {
                let _running = Running(&self);
                task(&self);
            }
        });
    }

    fn next(&self) -> Option<Task<'a>> {
        let idle = |state: &mut State<'a>| state.waiting.is_empty() && state.running > 0;
        let mut state =
            self.changed.wait_while(self.lock(), idle).unwrap_or_else(PoisonError::into_inner);
        let (_, task) = state.waiting.pop_last()?;
        state.running += 1;
        Some(task)
    }

    fn lock(&self) -> MutexGuard<'_, State<'a>> {
        lock(&self.state)
    }
}

/// Counts a task as ended even if it panics, so that the other threads do not wait for ever.
struct Running<'q, 'a>(&'q Queue<'a>);

impl Drop for Running<'_, '_> {
    fn drop(&mut self) {
        let mut state = self.0.lock();
        state.running -= 1;
        if state.running == 0 {
            self.0.changed.notify_all();
        }
    }
}

/// Locks `shared`. After a panic in another thread the command ends anyway, with that panic.
pub(super) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
