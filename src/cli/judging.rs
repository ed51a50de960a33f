//! The commands that end in results.

use std::error::Error;
use std::io::{self, Write};
use std::path::PathBuf;

use super::args::{Check, Extras, Grade, Report, Scale, Stress, Test};
use super::flags::{Judging, Marks};
use super::output::{Output, complain};
use super::{Status, download, guard};
use crate::corpus::{Corpus, Selection};
use crate::report::{self, Locale, Progress};
use crate::results::{Notice, Results, Setup};
use crate::run::{self, Context, Entries, Event, Options};

pub(super) fn check(
    Check { path, update, search, mut judging }: Check,
    locale: Option<Locale>,
) -> Status {
    judging.source.cases = path.or(judging.source.cases);
    let options =
        Options { update, seconds: search.seconds, seed: search.seed, ..judging.options() };
    let unanswered = if update { write_answers(&judging, &options)? } else { Vec::new() };
    let mut corpus = Corpus::load(&options.cases, &judging.selection.resolve())?;
    if corpus.why_empty.is_some() {
        unanswered.iter().for_each(|it| {
            complain(&format!("{}: {}", it.file.as_deref().unwrap_or_default(), it.message))
        });
        return Err(corpus.no_cases(&options.cases).into());
    } else if let Some(zip) = corpus.archive.as_ref().filter(|_| update) {
        return Err(
            format!("--update cannot change {}; unpack it first", zip.path.display()).into()
        );
    }
    let output = judging.output(&corpus, None, Marks::default(), locale)?;
    let mut results = measure(&corpus, &options, &output, run::check)?;
    results.notices.extend(unanswered);
    let status = output.deliver(results);
    drop(corpus.archive.take());
    // Freeing ten thousand cases one by one takes longer than leaving.
    std::mem::forget(corpus);
    status
}

/// Writes the answer of each input that has none, and returns why any got none.
fn write_answers(judging: &Judging, options: &Options) -> Result<Vec<Notice>, Box<dyn Error>> {
    let selection = Selection { incomplete: true, ..judging.selection.resolve() };
    let corpus = Corpus::load(&options.cases, &selection)?;
    if corpus.archive.is_some() {
        return Ok(Vec::new());
    }
    let (written, notices) =
        run::answer_lone_inputs(Context { corpus: &corpus, options, events: &|_| {} });
    // Standard output may be taken by a report.
    for file in written {
        writeln!(io::stderr(), "wrote {}", report::plain(&file.display().to_string()))?;
    }
    Ok(notices)
}

pub(super) fn test(Test { paths, extras, judging }: Test, locale: Option<Locale>) -> Status {
    let options = extras.options(&judging);
    let mut corpus = Corpus::load(&options.cases, &judging.selection.resolve())?;
    let output = judging.output(&corpus, None, Marks::default(), locale)?;
    run::derive_time_limits(&mut corpus, &options)?;
    let results =
        measure(&corpus, &options, &output, |context| run::grade(context, Entries::Named(&paths)))?;
    output.deliver(results.for_students())
}

pub(super) fn grade(
    Grade { class, deep, since, as_listed, extras, judging, mut marks }: Grade,
    locale: Option<Locale>,
) -> Status {
    let mut options = Options { deep, ..extras.options(&judging) };
    let mut corpus = Corpus::load(&options.cases, &judging.selection.resolve())?;
    if marks.marks.is_empty() {
        marks.marks = Vec::from_iter(guard::configured_marks(corpus.marks.as_deref(), &marks)?);
    }
    let (partial, sharded) = (!corpus.whole, options.shard.is_some());
    guard::keep_final(&marks, &guard::Coverage { partial, filtered: corpus.filtered, sharded })?;
    options.marks = guard::read_marks(&marks)?;
    guard::keep_results(&Vec::from_iter(&since), &judging.reports, &marks)?;
    let mut output = judging.output(&corpus, Some(&class), marks, locale)?;
    output.since = since.as_deref().map(report::load).transpose()?;
    if !as_listed {
        download::announce(&class, output.locale)?;
    }
    let time_limits = run::derive_time_limits(&mut corpus, &options)?;
    let mut results =
        measure(&corpus, &options, &output, |context| run::grade(context, Entries::Class(&class)))?;
    results.notices.extend(time_limits);
    output.deliver(results)
}

pub(super) fn stress(
    Stress { paths, save, search, judging }: Stress,
    locale: Option<Locale>,
) -> Status {
    let options = Options { save, seconds: search.seconds, seed: search.seed, ..judging.options() };
    explore(&judging, &options, locale, |context| run::stress(context, Entries::Named(&paths)))
}

pub(super) fn scale(Scale { paths, seed, judging }: Scale, locale: Option<Locale>) -> Status {
    explore(&judging, &Options { seed, ..judging.options() }, locale, |context| {
        run::scale(context, Entries::Named(&paths))
    })
}

pub(super) fn report(
    Report { results, since, reports, marks }: Report,
    locale: Option<Locale>,
) -> Status {
    let sources: Vec<_> = results.iter().chain(&since).collect();
    guard::keep_results(&sources, &reports, &marks)?;
    let mut results =
        Results::merge(results.iter().map(|path| report::load(path)).collect::<Result<_, _>>()?)?;
    let Setup { partial, filtered, .. } = results.setup;
    let sharded = results.shard.is_some();
    guard::keep_final(&marks, &guard::Coverage { partial, filtered, sharded })?;
    results.apply(&guard::read_marks(&marks)?)?;
    let mut output = Output::new(&reports, marks, locale, results.setup.locale.as_deref())?;
    output.since = since.as_deref().map(report::load).transpose()?;
    output.deliver(results)
}

impl Judging {
    fn output(
        &self,
        corpus: &Corpus,
        class: Option<&PathBuf>,
        marks: Marks,
        locale: Option<Locale>,
    ) -> Result<Output<'_>, Box<dyn Error>> {
        guard::keep_inputs(&self.reports, corpus, class)?;
        Output::new(&self.reports, marks, locale, corpus.locale.as_deref())
    }
}

impl Extras {
    fn options(&self, judging: &Judging) -> Options {
        let mut options = judging.options();
        options.outputs.extend(self.save_output.clone());
        Options {
            save_output: self.save_output.clone(),
            sanitize: self.sanitize,
            seconds: self.search.seconds,
            seed: self.search.seed,
            ..options
        }
    }
}

fn explore(
    judging: &Judging,
    options: &Options,
    locale: Option<Locale>,
    command: impl FnOnce(Context<'_>) -> Result<Results, run::Error>,
) -> Status {
    let mut corpus = judging.source.corpus_if_any(&judging.selection.resolve())?;
    let output = judging.output(&corpus, None, Marks::default(), locale)?;
    run::derive_time_limits(&mut corpus, options)?;
    output.deliver(measure(&corpus, options, &output, command)?)
}

/// Runs `command` behind a progress bar.
fn measure(
    corpus: &Corpus,
    options: &Options,
    output: &Output<'_>,
    command: impl FnOnce(Context<'_>) -> Result<Results, run::Error>,
) -> Result<Results, Box<dyn Error>> {
    let progress = Progress::new(output.locale);
    let events = |event| match event {
        Event::Planned(steps) => progress.add_total(steps as u64),
        Event::Done(steps) => progress.advance(steps as u64),
    };
    Ok(command(Context { corpus, options, events: &events })?)
}
