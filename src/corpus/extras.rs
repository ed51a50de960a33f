//! What a case gives a program besides its input: command-line arguments, and files in its working folder.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{files, names};
use crate::text;
use crate::units::Bytes;

/// The most text in one case's arguments. The system refuses much more.
const MAX_ARGUMENTS: Bytes = Bytes::kib(64);
/// The most files that one case puts in the working folder, and their size together.
const MAX_FILES: usize = 1000;
const MAX_SIZE: Bytes = Bytes::mib(256);

/// A file that a program finds in its working folder.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct WorkFile {
    /// Its path from the working folder, with `/` between folders.
    pub name: String,
    /// Where it is in the corpus.
    pub path: PathBuf,
}

impl WorkFile {
    /// Whether it is named as text, such as `.txt` or `.csv`.
    pub fn is_text(&self) -> bool {
        files::is_text(&self.name)
    }

    /// Its bytes. Text becomes UTF-8 with LF, as an input does.
    ///
    /// # Errors
    /// Those of [`text::read`].
    pub fn read(&self) -> io::Result<Vec<u8>> {
        let bytes = text::read(&self.path)?;
        Ok(if self.is_text() { text::clean(&bytes).as_bytes().to_vec() } else { bytes })
    }
}

/// The files at each source, a file or a folder, under the name that goes with it.
pub(super) fn work_files<'a>(
    sources: impl IntoIterator<Item = (&'a Path, &'a Path)>,
) -> Result<Vec<WorkFile>, String> {
    let (mut found, mut taken, mut size, mut entries) = (Vec::new(), HashSet::new(), 0, 0);
    for (source, name) in sources {
        let walk = WalkDir::new(source).follow_links(true).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|it| it.depth() == 0 || !names::is_litter(it.path())) {
            let (file, path) =
                entry
                    .and_then(|entry| Ok((entry.metadata()?, entry.into_path())))
                    .map_err(|error| format!("cannot use {}: {error}", source.display()))?;
            (entries, size) = (entries + 1, size + file.len());
            if entries > MAX_FILES || size > MAX_SIZE.0 {
                return Err(format!(
                    "its files pass the limit of {MAX_FILES} files or {MAX_SIZE} for one case"
                ));
            }
            if file.is_dir() {
                continue;
            }
            let inner = path.strip_prefix(source).unwrap_or(&path);
            let name = names::of_path(name.iter().chain(inner).collect::<PathBuf>());
            if !file.is_file() {
                return Err(format!("cannot use {}: not a regular file", path.display()));
            } else if !taken.insert(name.clone()) {
                return Err(format!("two of its files would both be named {name}"));
            }
            found.push(WorkFile { name, path });
        }
    }
    Ok(found)
}

/// The arguments in the file `NAME.args`.
pub(super) fn read_arguments(path: &Path) -> Result<Vec<String>, String> {
    let read = || {
        if path.metadata().is_ok_and(|file| file.len() > 2 * MAX_ARGUMENTS.0) {
            return Err(too_long());
        }
        split(&text::clean(&text::read(path).map_err(|error| error.to_string())?))
    };
    read().map_err(|why| format!("cannot use {}: {why}", path.display()))
}

/// Divides a command line into arguments at spacing. Quotes keep one together.
///
/// This is not a shell's rule, which would drop the backslash of `datos\a.txt` and all that follows a `#`.
pub(super) fn split(line: &str) -> Result<Vec<String>, String> {
    let (mut all, mut current, mut quote) = (Vec::new(), None::<String>, None);
    let mut characters = line.chars().peekable();
    while let Some(character) = characters.next() {
        match (quote, character) {
            (None, '“' | '”' | '‘' | '’') => {
                return Err("it has curly quotes, as a word processor types them; use \"".into());
            }
            (None, '"' | '\'') => {
                quote = Some(character);
                current.get_or_insert_default();
            }
            (None, _) if character.is_whitespace() => all.extend(current.take()),
            (Some(open), _) if character == open => quote = None,
            (None | Some('"'), '\\') if characters.peek() == Some(&'"') => {
                current.get_or_insert_default().extend(characters.next());
            }
            _ => current.get_or_insert_default().push(character),
        }
    }
    if let Some(open) = quote {
        return Err(format!("a quote ({open}) in the arguments is not closed"));
    }
    all.extend(current);
    checked(all)
}

/// `arguments`, if a program can be given them.
pub(super) fn checked(arguments: Vec<String>) -> Result<Vec<String>, String> {
    if arguments.iter().map(|one| one.len() as u64 + 1).sum::<u64>() > MAX_ARGUMENTS.0 {
        Err(too_long())
    } else if arguments.iter().any(|one| one.contains('\0')) {
        Err("an argument holds a NUL byte; save the file as UTF-8".to_owned())
    } else {
        Ok(arguments)
    }
}

fn too_long() -> String {
    format!("the arguments pass the limit of {MAX_ARGUMENTS}")
}
