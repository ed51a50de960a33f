//! Starts a corpus that works as it is.

use std::path::{Path, PathBuf};

use super::write::{WriteError, draft};

const FILES: [(&str, &str); 6] = [
    ("cotejo.toml", include_str!("starter/config.toml")),
    ("cases/orders/to-go-first/case.toml", include_str!("starter/to-go-first.toml")),
    ("cases/orders/1.in", "3\n4\nI 1 7 false Pizza\nI 2 3 false Chivito\nI 3 5 true Papas\nE 2\n"),
    ("cases/orders/1.out", "3 true Papas\n1 false Pizza\n"),
    ("submissions/team-01/orders.cpp", include_str!("starter/right.cpp")),
    ("submissions/team-02/orders.py", include_str!("starter/wrong.py")),
];

/// What [`init`] did.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Started {
    /// The files that it wrote.
    pub written: Vec<PathBuf>,
    /// The files that were there already.
    pub left: Vec<PathBuf>,
}

/// Writes a `cotejo.toml`, two cases, and a right and a wrong submission into `dir`. Overwrites nothing.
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
