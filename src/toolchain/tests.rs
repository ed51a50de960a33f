//! Repeated and optimised runs, on the fake executor.

use std::sync::Mutex;
use std::time::Duration;

use super::{Build, Call, Effort, Error, Input, Program, Run, Tools, fake};
use crate::cache::Cache;
use crate::sandbox::fake::{Behaviour, Fake};
use crate::sandbox::{End, Stop};
use crate::units::{Bytes, Limits};

fn program(tools: &Tools, source: &str) -> Program {
    tools.builder.build(&Build::of_text("p.fake", source)).unwrap().unwrap()
}

fn call(memory: Bytes) -> Call<'static> {
    Call::on(Input::Text(""), Limits { time_ms: 10_000, memory, ..Limits::default() }, Effort::Fair)
}

fn takes(cpu: u64, waited: u64) -> Behaviour {
    let [cpu, waited] = [cpu, waited].map(Duration::from_secs);
    Behaviour { cpu, waited, ..Behaviour::prints("ok") }
}

/// Runs a program that behaves in each of these ways in turn, and must need them all.
fn run_through<const N: usize>(ways: [Behaviour; N], memory: Bytes) -> Result<Run, Error> {
    let ways = Mutex::new(ways.into_iter());
    let (tools, executor) =
        fake::tools(Cache::default(), move |_, _| ways.lock().unwrap().next().unwrap());
    let run = program(&tools, "p").run(&call(memory));
    assert_eq!(executor.jobs().len(), N);
    run
}

#[test]
fn the_run_alone_decides_a_near_miss() {
    let passed = run_through([takes(12, 6), takes(9, 0)], Bytes::gib(1)).unwrap();
    assert!(passed.facts.succeeded() && passed.settled);
    let confirmed = run_through([takes(12, 6), takes(11, 0)], Bytes::gib(1)).unwrap();
    assert_eq!((confirmed.facts.stop, confirmed.settled), (Some(Stop::Cpu), true));
    let disturbed = run_through([takes(12, 6), takes(11, 6)], Bytes::gib(1)).unwrap();
    assert_eq!((disturbed.facts.stop, disturbed.settled), (Some(Stop::Cpu), false));
}

#[test]
fn a_near_miss_on_an_idle_machine_runs_once() {
    let run = run_through([takes(12, 0)], Bytes::gib(1)).unwrap();
    assert_eq!((run.facts.stop, run.settled), (Some(Stop::Cpu), true));
}

#[test]
fn a_program_that_outgrows_its_share_gets_the_whole_machine() {
    let uses = |gib| Behaviour { memory: Bytes::gib(gib), ..takes(1, 0) };
    assert!(run_through([uses(12), uses(12)], Bytes::gib(32)).unwrap().facts.succeeded());
    let too_large = run_through([uses(20), uses(20)], Bytes::gib(32));
    assert!(matches!(too_large, Err(Error::SmallMachine { has: Fake::MEMORY, .. })));
}

#[test]
fn an_optimised_run_stands_only_if_it_passes_well_within_the_limits() {
    for (optimised, runs) in [
        (takes(1, 0), 1),
        (takes(6, 0), 2),
        (Behaviour::prints("wrong"), 2),
        (Behaviour { end: End::Status(1), ..takes(1, 0) }, 2),
        (Behaviour { memory: Bytes::mib(600), ..takes(1, 0) }, 2),
    ] {
        let (tools, executor) = fake::tools(Cache::default(), move |source, _| {
            if source.starts_with("optimised") { optimised.clone() } else { takes(7, 0) }
        });
        let judge = |run: &Run| Ok::<_, Error>((run.stdout()? != b"ok").then_some("wrong"));
        let (run, failure) =
            program(&tools, "fast").run_and_judge(&call(Bytes::gib(1)), judge).unwrap();
        assert!(run.facts.succeeded() && failure.is_none());
        assert_eq!(executor.jobs().len(), runs);
    }
}

#[test]
fn a_measurement_is_never_optimised() {
    let (tools, _) = fake::tools(Cache::default(), |source, _| Behaviour::prints(source));
    assert_eq!(
        program(&tools, "fast").run(&call(Bytes::gib(1))).unwrap().stdout().unwrap(),
        b"fast"
    );
}

#[test]
fn only_one_failure_of_a_program_is_repeated_to_see_if_it_varies() {
    let (tools, executor) = fake::tools(Cache::default(), |_, _| Behaviour::prints("wrong"));
    let program = program(&tools, "p");
    let call = call(Bytes::gib(1));
    let (failed, _) = program.run_and_judge(&call, |_| Ok::<_, Error>(Some(()))).unwrap();
    assert_eq!(executor.jobs().len(), 1);
    assert!(!program.varies(&call, &failed).unwrap());
    let repeated = executor.jobs().len();
    assert!(repeated > 1 && !program.varies(&call, &failed).unwrap());
    assert_eq!(executor.jobs().len(), repeated);
}
