//! Reads the teacher's own files, and refuses a command line that would lose one of them or fill one wrongly.

use std::error::Error;
use std::path::{Path, PathBuf};

use super::flags::{Marks, Reports};
use crate::corpus::Corpus;
use crate::results::{ManualMarks, Roster};
use crate::units::Bytes;
use crate::{submission, text};

/// The largest marks file or worksheet. Its rows take many times that in memory.
const MAX_SHEET: Bytes = Bytes::mib(16);

pub(super) fn read(path: &Path) -> Result<Vec<u8>, String> {
    if path.metadata().is_ok_and(|file| file.len() > MAX_SHEET.0) {
        return Err(format!(
            "{} is larger than {MAX_SHEET}, the limit for a CSV file",
            path.display()
        ));
    }
    text::read(path).map_err(|error| format!("cannot read {}: {error}", path.display()))
}

/// The marks file that `cotejo.toml` names. It may be absent only while `--pending` is starting it.
pub(super) fn configured_marks(
    file: Option<&Path>,
    marks: &Marks,
) -> Result<Option<PathBuf>, String> {
    match file {
        Some(file) if file.symlink_metadata().is_err() => {
            if marks.pending.iter().any(|pending| is_same(pending, file)) {
                return Ok(None);
            }
            let file = file.display();
            Err(format!(
                "cotejo.toml names the marks file {file}, which does not exist; correct the name, or start it with `--pending {file}`"
            ))
        }
        file => Ok(file.map(Path::to_owned)),
    }
}

pub(super) fn read_text(path: &Path) -> Result<String, String> {
    Ok(text::decode(&read(path)?).to_string())
}

/// The rows of every marks file, and the roster.
pub(super) fn read_marks(marks: &Marks) -> Result<ManualMarks, Box<dyn Error>> {
    let is_read = |file: &PathBuf| marks.marks.iter().any(|path| is_same(path, file));
    if let Some(file) = marks.pending.iter().find(|file| file.is_file() && !is_read(file)) {
        let file = file.display();
        return Err(format!(
            "{file} exists and may hold your marks; add `--marks {file}` to keep them in it"
        )
        .into());
    }
    let mut given = ManualMarks::default();
    for path in &marks.marks {
        given.add_file(&path.display().to_string(), &read_text(path)?)?;
    }
    if let Some(path) = &marks.roster {
        given.roster = Some(Roster::parse(&path.display().to_string(), &read_text(path)?)?);
    }
    Ok(given)
}

/// How much of the corpus and of the class a run covers.
pub(super) struct Coverage {
    pub partial: bool,
    pub filtered: bool,
    pub sharded: bool,
}

/// A grade in a worksheet looks final, so it must not come from part of the work by accident.
pub(super) fn keep_final(marks: &Marks, run: &Coverage) -> Result<(), &'static str> {
    if marks.moodle.is_none() {
        Ok(())
    } else if run.sharded {
        Err(
            "one shard cannot fill a worksheet; give --moodle to `cotejo report`, with every shard's results",
        )
    } else if run.filtered {
        Err(
            "a run on only some cases cannot fill a worksheet; grade the whole corpus, without --filter",
        )
    } else if run.partial && marks.moodle_out.is_none() {
        Err(
            "the worksheet's grade would cover only the problems chosen with --problem; if the assignment has no others, add `--moodle-out FILE`",
        )
    } else {
        Ok(())
    }
}

/// Nothing that is written may replace anyone's work, a marks file, the worksheet or another report.
pub(super) fn keep_apart(reports: &Reports, marks: &Marks) -> Result<(), String> {
    let (filled, feedback) = (marks.filled(), marks.feedback());
    let written: Vec<_> =
        reports.paths().chain(&filled).chain(&feedback).chain(&marks.pending).collect();
    refuse(marks.marks.iter(), reports.paths().chain(&filled))?;
    refuse(marks.moodle.iter().chain(&marks.roster), written.iter().copied())?;
    if let Some(file) = reports.paths().chain(&filled).find(|file| holds_marks(file)) {
        return Err(format!(
            "{} holds marks given by hand, so no report may replace it; choose another name",
            file.display()
        ));
    }
    if let Some(path) = written.iter().find(|path| holds_work(path)) {
        return Err(format!(
            "{} is not a report, so no report may replace it; give the report's own name right after its flag",
            path.display()
        ));
    }
    let is_file = |path: &Path| path.metadata().ok().is_none_or(|it| it.is_file());
    let is_shared = |at: usize| written[..at].iter().any(|other| is_same(other, written[at]));
    match (0..written.len()).find(|&at| is_file(written[at]) && is_shared(at)) {
        Some(at) => Err(format!("two reports would both be written to {}", written[at].display())),
        None => Ok(()),
    }
}

/// As when `--json` is taken for a switch, and gets the first of the files that follow it.
fn holds_work(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_work = path.is_file() && (submission::is_work(&name) || name.ends_with(".toml"));
    (is_work || path.join("index.html").is_file()) && !submission::is_report(path)
}

fn holds_marks(path: &Path) -> bool {
    path.is_file() && read(path).is_ok_and(|bytes| ManualMarks::is_filled_in(&text::decode(&bytes)))
}

/// No report may replace a case, or be written into the class's own folder, where it would pass for students.
pub(super) fn keep_inputs(
    reports: &Reports,
    corpus: &Corpus,
    class: Option<&PathBuf>,
) -> Result<(), String> {
    let cases = reports.paths().filter(|path| corpus.has_file(path));
    refuse(cases.chain(class), reports.paths())
}

/// Only `--json` may replace results that are being read.
pub(super) fn keep_results(
    sources: &[&PathBuf],
    reports: &Reports,
    marks: &Marks,
) -> Result<(), String> {
    let Reports { junit, csv, markdown, gradescope, .. } = reports;
    let written = [junit, csv, markdown, gradescope, &marks.moodle_out];
    refuse(sources.iter().copied(), written.into_iter().flatten())
}

fn refuse<'a>(
    mut read: impl Iterator<Item = &'a PathBuf>,
    written: impl Iterator<Item = &'a PathBuf>,
) -> Result<(), String> {
    let written: Vec<_> = written.collect();
    read.find(|read| written.iter().any(|written| is_same(read, written))).map_or(Ok(()), |file| {
        Err(format!("{} is read by this command, so no report may replace it", file.display()))
    })
}

fn is_same(one: &Path, other: &Path) -> bool {
    let real = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    real(one).is_some_and(|one| Some(one) == real(other))
}
