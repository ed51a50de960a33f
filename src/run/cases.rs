//! Runs one program on many cases, except those whose outcome the cache knows.

use std::sync::{Arc, Mutex};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Event;
use super::class::Class;
use super::queue::{Priority, Queue, lock};
use super::trials::{Ready, Trial};
use crate::cache::{Journal, KeyBuilder};
use crate::problem;
use crate::toolchain::Program;

/// Queues `run` for each of `trials`, and calls `then` with the outcomes, in order, once all are in.
///
/// `run` also says whether its outcome may be kept. An error never is.
pub(super) fn run_cases<'c, T: Serialize + DeserializeOwned + Send + 'c>(
    class: &'c Class<'c>,
    queue: &Queue<'c>,
    program: Program,
    trials: Vec<&'c Trial<'c>>,
    run: impl Fn(&Program, &Ready<'c>) -> Result<(T, bool), problem::Error> + Send + Sync + 'c,
    then: impl FnOnce(&Queue<'c>, Vec<Result<T, String>>) + Send + 'c,
) {
    let journal = class
        .tools
        .cache()
        .journal(KeyBuilder::new(std::any::type_name::<T>()).key(program.identity()).finish());
    let known = |trial: &&Trial<'_>| match &trial.ready {
        Ok(ready) => journal.get(ready.identity).map(Ok),
        Err(fault) => Some(Err(fault.clone())),
    };
    let outcomes: Vec<Option<Result<T, String>>> = trials.iter().map(known).collect();
    let unknown: Vec<_> = (trials.iter().enumerate())
        .filter(|&(at, _)| outcomes[at].is_none())
        .filter_map(|(at, trial)| Some((at, trial.ready.as_ref().ok()?)))
        .collect();
    class.announce(Event::Done(trials.len() - unknown.len()));

    let batch = Arc::new(Batch {
        program,
        journal,
        run,
        outcomes: Mutex::new(outcomes),
        then: Mutex::new(Some(then)),
    });
    for (at, ready) in unknown {
        let batch = batch.clone();
        queue.add(Priority::Run(ready.input_size), move |queue| {
            let outcome = (batch.run)(&batch.program, ready).map_err(|error| error.to_string());
            if let Ok((outcome, true)) = &outcome {
                batch.journal.put(ready.identity, outcome);
            }
            lock(&batch.outcomes)[at] = Some(outcome.map(|(outcome, _)| outcome));
            class.announce(Event::Done(1));
            batch.leave(queue);
        });
    }
    batch.leave(queue);
}

/// What one program's runs share.
struct Batch<'c, T, Run, Then> {
    program: Program,
    journal: Journal<'c>,
    run: Run,
    outcomes: Mutex<Vec<Option<Result<T, String>>>>,
    then: Mutex<Option<Then>>,
}

impl<'c, T, Run, Then: FnOnce(&Queue<'c>, Vec<Result<T, String>>)> Batch<'c, T, Run, Then> {
    /// Whoever leaves last has seen every outcome.
    fn leave(self: Arc<Self>, queue: &Queue<'c>) {
        if let Some(batch) = Arc::into_inner(self)
            && let Some(then) = lock(&batch.then).take()
        {
            then(queue, lock(&batch.outcomes).drain(..).flatten().collect());
        }
    }
}
