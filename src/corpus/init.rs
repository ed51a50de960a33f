//! Starts a corpus that works as it is.

use std::path::{Path, PathBuf};

use super::write::{WriteError, draft};

const FILES: [(&str, &str); 13] = [
    ("cotejo.toml", include_str!("starter/config.toml")),
    ("cases/ranking/example.in", "3\nana 70\nluis 95\neva 80\n"),
    ("cases/ranking/example.out", "luis 95\neva 80\nana 70\n"),
    ("cases/ranking/one.in", "1\nana 0\n"),
    ("cases/ranking/one.out", "ana 0\n"),
    ("cases/ranking/tie.in", "2\nluis 80\neva 80\n"),
    ("cases/ranking/tie.out", "eva 80\nluis 80\n"),
    ("cases/ranking/secret/1.in", "4\nsol 9\nrui 100\nivo 9\nbea 9\n"),
    ("cases/ranking/secret/1.out", "rui 100\nbea 9\nivo 9\nsol 9\n"),
    ("staff/ranking.py", include_str!("starter/reference.py")),
    ("staff/ignores-ties.py", include_str!("starter/wrong.py")),
    ("submissions/team-01/ranking.cpp", include_str!("starter/right.cpp")),
    ("submissions/team-02/ranking.py", include_str!("starter/wrong.py")),
];

/// What [`init`] did.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Started {
    /// The files that it wrote.
    pub written: Vec<PathBuf>,
    /// The files that were there already.
    pub left: Vec<PathBuf>,
}

/// Writes a course with one exercise, and a right and a wrong submission, into `dir`. Overwrites nothing.
///
/// # Errors
/// A file that cannot be written.
pub fn init(dir: &Path) -> Result<Started, WriteError> {
    let mut started = Started::default();
    for (name, text) in FILES {
        let path = if dir == Path::new(".") { name.into() } else { dir.join(name) };
        // Half of our pair beside half of the user's would make a case with a wrong answer.
        let is_half = path.extension().is_some_and(|end| end == "in" || end == "out");
        let halves = ["in", "out"].map(|end| path.with_extension(end));
        let taken =
            is_half && halves.iter().any(|half| half.exists() && !started.written.contains(half));
        if taken && !path.exists() {
            continue;
        }
        let written = draft(&path, text).and_then(|file| Ok(file.persist_noclobber(&path)?));
        match written.map_err(WriteError::at(&path)) {
            Ok(_) => started.written.push(path),
            Err(WriteError::Exists(path)) => started.left.push(path),
            Err(error) => return Err(error),
        }
    }
    Ok(started)
}
