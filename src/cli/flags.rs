//! The flags that several commands share, and what they resolve to. The comments here are the text of `--help`.

use std::path::{Path, PathBuf};

use clap::{Args, ColorChoice};

use crate::corpus::{self, Corpus, LoadError};
use crate::report::{Locale, Split};
use crate::run::Options;
use crate::toolchain::Feature;

#[derive(Args)]
#[command(next_help_heading = "General")]
pub(super) struct Everywhere {
    /// How many things to do at once [default: one for each core]
    #[arg(long, short, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=512))]
    jobs: Option<u16>,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
    /// The language of reports [default: cotejo.toml's, or the system's]
    #[arg(long, global = true, value_name = "en|es")]
    pub locale: Option<Locale>,
}

impl Everywhere {
    pub fn apply(&self) -> Result<(), rayon::ThreadPoolBuildError> {
        match self.color {
            ColorChoice::Auto => {}
            ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
            ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
        }
        self.jobs.map_or(Ok(()), |jobs| {
            crate::text::limit_threads(jobs.into());
            rayon::ThreadPoolBuilder::new().num_threads(jobs.into()).build_global()
        })
    }
}

#[derive(Args)]
pub(super) struct Source {
    /// The corpus: a folder, a zip or a Kattis package [default: cases, or else tests]
    #[arg(long, value_name = "DIR", help_heading = "Cases")]
    pub cases: Option<PathBuf>,
    /// Neither read nor write the cache
    #[arg(long, help_heading = "Running")]
    no_cache: bool,
    /// Run programs unconfined, with your own rights. Limits still apply
    #[arg(long, help_heading = "Running")]
    no_sandbox: bool,
    /// Turn off an optimisation or an optional protection, to rule it out as a cause
    #[arg(
        long,
        value_name = "NAME",
        value_delimiter = ',',
        help_heading = "Running",
        hide_short_help = true
    )]
    without: Vec<Feature>,
}

impl Source {
    /// The options of a command that has no others.
    pub fn options(&self) -> Options {
        let usual =
            ["cases", "tests"].into_iter().find(|name| Path::new(name).is_dir()).unwrap_or("cases");
        Options {
            cases: self.cases.clone().unwrap_or_else(|| usual.into()),
            cache: !self.no_cache,
            sandbox: !self.no_sandbox,
            without: self.without.clone(),
            ..Options::default()
        }
    }

    /// The whole corpus, or only `cotejo.toml` where there are no cases and none were named.
    pub fn corpus_if_any(&self, selection: &corpus::Selection) -> Result<Corpus, LoadError> {
        let path = self.options().cases;
        if self.cases.is_some() || path.exists() {
            return Corpus::load(&path, selection);
        }
        Corpus::settings_with(&path, &selection.options)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Cases")]
pub(super) struct Selection {
    /// Only this problem. May be repeated
    #[arg(long, value_name = "NAME")]
    pub problem: Vec<String>,
    /// Only cases whose name holds TEXT, or the one case of that name
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Set one of a kind's options
    #[arg(long, value_name = "KEY=VALUE", value_parser = setting)]
    set: Vec<(String, String)>,
}

impl Selection {
    pub fn resolve(&self) -> corpus::Selection {
        corpus::Selection {
            problems: self.problem.clone(),
            filter: self.filter.clone(),
            options: self.set.iter().cloned().collect(),
            incomplete: false,
        }
    }
}

#[derive(Args)]
pub(super) struct Judging {
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    pub selection: Selection,
    /// Fail on a test file that is not used, an input outside the statement's bounds, or a snapshot without a case
    #[arg(long, help_heading = "Cases")]
    strict: bool,
    /// Do only part K of N. `cotejo report` merges the parts
    #[arg(long, value_name = "K/N", value_parser = shard, help_heading = "Running")]
    shard: Option<(u32, u32)>,
    #[command(flatten)]
    pub reports: Reports,
}

impl Judging {
    pub fn options(&self) -> Options {
        let outputs = self.reports.paths().cloned().collect();
        Options {
            problems: self.selection.problem.clone(),
            strict: self.strict,
            shard: self.shard,
            outputs,
            keep_code: self.reports.json.is_some() || self.reports.html.is_some(),
            ..self.source.options()
        }
    }
}

#[derive(Args)]
pub(super) struct Search {
    /// How long a stress search lasts, for each submission and problem [default: 5; with --deep, 3]
    #[arg(long, value_parser = seconds)]
    pub seconds: Option<f64>,
    /// The seed of the generated inputs
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Reports (`-` is standard output)")]
pub(super) struct Reports {
    /// The full results, which `cotejo report` reads
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
    /// JUnit XML
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    /// A row of marks for each submission
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// A summary in Markdown
    #[arg(long, value_name = "FILE")]
    pub markdown: Option<PathBuf>,
    /// Gradescope's results.json, for one submission
    #[arg(long, value_name = "FILE")]
    pub gradescope: Option<PathBuf>,
    /// A page for the teacher, and one for each student
    #[arg(long, value_name = "DIR")]
    pub html: Option<PathBuf>,
    /// Also list the cases that pass; in a class, every failure
    #[arg(long, short)]
    pub verbose: bool,
}

impl Reports {
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.json, &self.junit, &self.csv, &self.markdown, &self.gradescope, &self.html]
            .into_iter()
            .flatten()
    }
}

#[derive(Args, Default)]
#[command(next_help_heading = "Marks")]
pub(super) struct Marks {
    /// Your own marks, penalties and comments, as CSV. May be repeated [default for `grade`: `marks` in cotejo.toml]
    #[arg(long, value_name = "FILE")]
    pub marks: Vec<PathBuf>,
    /// Write such a file, with a blank row for each mark that waits for you. Repeat it to share the work
    #[arg(long, value_name = "FILE")]
    pub pending: Vec<PathBuf>,
    /// What stays together when several --pending files share the work
    #[arg(
        long,
        value_name = "WHAT",
        default_value = "submission",
        requires = "pending",
        hide_short_help = true
    )]
    pub split_by: Split,
    /// The class's students, as CSV with the columns student and team
    #[arg(long, value_name = "FILE")]
    pub roster: Option<PathBuf>,
    /// Fill in a copy of this Moodle grading worksheet, and zip the students' pages for Moodle beside it
    #[arg(long, value_name = "WORKSHEET")]
    pub moodle: Option<PathBuf>,
    /// Where that copy goes [default: WORKSHEET-filled.csv]
    #[arg(long, value_name = "FILE", requires = "moodle")]
    pub moodle_out: Option<PathBuf>,
}

impl Marks {
    /// Where the filled worksheet goes.
    pub fn filled(&self) -> Option<PathBuf> {
        let worksheet = self.moodle.as_ref()?;
        let name = format!("{}-filled.csv", worksheet.file_stem().unwrap_or_default().display());
        self.moodle_out.clone().or_else(|| Some(worksheet.with_file_name(name)))
    }

    /// Where the zip of feedback files goes: beside the filled worksheet, unless that is a stream.
    pub fn feedback(&self) -> Option<PathBuf> {
        let is_stream =
            |path: &PathBuf| path == "-" || path.starts_with("/dev") || path.starts_with("/proc");
        let name = format!("{}-feedback.zip", self.moodle.as_ref()?.file_stem()?.display());
        Some(self.filled().filter(|path| !is_stream(path))?.with_file_name(name))
    }
}

pub(super) fn setting(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write it as KEY=VALUE")?;
    Ok((key.trim().to_owned(), value.trim().to_owned()))
}

pub(super) fn count(text: &str) -> Result<u64, &'static str> {
    text.replace('_', "").parse().map_err(|_| "write a whole number, such as 100000 or 100_000")
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.replace(',', ".").parse().ok();
    seconds
        .filter(|seconds| *seconds > 0.0 && *seconds <= 86_400.0)
        .ok_or("write a number of seconds, up to 86400")
}

fn shard(text: &str) -> Result<(u32, u32), &'static str> {
    let numbers =
        text.split_once('/').and_then(|(part, parts)| part.parse().ok().zip(parts.parse().ok()));
    numbers
        .filter(|&(part, parts)| (1..=parts).contains(&part))
        .ok_or("write it as K/N, with K from 1 to N")
}
