//! What a file under the corpus is, as far as its name tells.

use std::path::PathBuf;

use super::packed::Member;
use super::words::{self, Strength, Word};

/// Extensions that say only how data is stored, so the two halves of a case may differ in them.
const DATA: [&str; 7] = ["txt", "text", "dat", "csv", "tsv", "json", "xml"];
/// Programs, documents, pictures and settings, which are never half of a case.
const OTHER: &[&str] = &[
    "bak", "bat", "bmp", "c", "cc", "cfg", "class", "cmd", "cpp", "cs", "css", "ctd", "cxx", "db",
    "desc", "dll", "doc", "docx", "exe", "gif", "go", "h", "hint", "hpp", "hs", "htm", "html",
    "ico", "ini", "ipynb", "jar", "java", "jpeg", "jpg", "js", "kt", "lock", "log", "md", "new",
    "odt", "pas", "pdf", "php", "pl", "png", "ppt", "pptx", "ps1", "py", "pyc", "rb", "rs", "rst",
    "scala", "sh", "snap", "svg", "swp", "tex", "toml", "ts", "xls", "xlsx", "yaml", "yml",
];
/// Archives and forms of compression that are not read inside a corpus.
const PACKED: [&str; 9] = ["zip", "7z", "rar", "tar", "tgz", "bz2", "xz", "zst", "lzma"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    /// A `case.toml`.
    Description,
    /// Perhaps an input or an answer.
    Data,
    /// `NAME.args`.
    Arguments,
    /// The folder `NAME.files`.
    WorkFolder,
    /// VPL's file of many cases.
    Vpl,
    /// An archive, or a file compressed with something else than gzip.
    Packed,
    /// Nothing to do with cases.
    Other,
}

/// A file under the corpus.
#[derive(Debug)]
pub(super) struct File {
    pub path: PathBuf,
    pub sort: Sort,
    /// Its path from the root, without `.gz`, an extension such as `.txt`, or the one that gave its sort.
    pub stem: String,
    /// Where the file's own name starts in `stem`.
    pub start: usize,
    /// The words of `stem` that say "input" or "answer".
    pub words: Vec<Word>,
    /// Why it cannot be read, if the listing shows that.
    pub trouble: Option<String>,
    /// Where it really is, if it was left in a zip.
    pub member: Option<Box<Member>>,
}

/// `name` without its extension, if that is one of `extensions` in any letter case.
fn without<'a>(name: &'a str, extensions: &[&str]) -> Option<&'a str> {
    let (stem, extension) = name.rsplit_once('.')?;
    extensions.iter().any(|known| known.eq_ignore_ascii_case(extension)).then_some(stem)
}

pub(super) fn is_work_folder(name: &str) -> bool {
    without(name, &["files"]).is_some()
}

/// Whether a file of this name surely holds text.
pub(super) fn is_text(name: &str) -> bool {
    without(name, &["txt", "text", "csv", "tsv", "in", "json"]).is_some()
}

impl File {
    /// The file at `path`, which is `relative` from the root.
    pub fn new(path: PathBuf, relative: &str, trouble: Option<String>) -> Self {
        let start = relative.rfind('/').map_or(0, |slash| slash + 1);
        let name = &relative[start..];
        let name = without(name, &["gz"]).unwrap_or(name);
        let bare = without(name, &DATA).unwrap_or(name);
        // With extensions hidden, Notepad adds a second one.
        let bare = without(bare, &["txt"]).unwrap_or(bare);
        let (sort, name) = if bare.eq_ignore_ascii_case("case.toml") {
            (Sort::Description, "")
        } else if bare.eq_ignore_ascii_case("args") {
            (Sort::Arguments, "")
        } else if let Some(name) = without(bare, &["args"]) {
            (Sort::Arguments, name)
        } else if let Some(name) = without(bare, &["files"]) {
            (Sort::WorkFolder, name)
        } else if let Some(name) = without(bare, &["cases"]) {
            (Sort::Vpl, name)
        } else if without(name, &PACKED).is_some() {
            (Sort::Packed, name)
        } else if without(name, OTHER).is_some() || name.ends_with('~') {
            (Sort::Other, name)
        } else {
            (Sort::Data, bare)
        };
        let stem = relative[..start + name.len()].to_owned();
        let words = if sort == Sort::Other { Vec::new() } else { words::find(&stem, start) };
        Self { path, sort, stem, start, words, trouble, member: None }
    }

    /// Its folder's path from the root; empty in the root.
    pub fn folder(&self) -> &str {
        &self.stem[..self.start.saturating_sub(1)]
    }

    /// Its own name, shortened as `stem` is.
    pub fn name(&self) -> &str {
        &self.stem[self.start..]
    }

    /// The words in its own name.
    pub fn own_words(&self) -> &[Word] {
        &self.words[self.words.partition_point(|word| word.at.start < self.start)..]
    }

    /// Whether `word` is its extension.
    pub fn is_extension(&self, word: &Word) -> bool {
        word.at.end == self.stem.len() && self.stem[..word.at.start].ends_with('.')
    }

    /// Whether its own name has a word that seldom means anything but "input" or "answer".
    pub fn names_its_half(&self) -> bool {
        self.own_words().iter().any(|word| word.strength > Strength::Weak)
    }

    /// Whether its name, its extension or a folder above it says which half of a case it is.
    pub fn looks_like_half(&self) -> bool {
        self.names_its_half()
            || self.own_words().iter().any(|word| self.is_extension(word))
            || self.folder().split('/').any(words::is_half_folder)
    }

    /// Whether its name alone shows that it belongs to a case. A report may well be named `out.json`.
    pub fn is_of_case(&self) -> bool {
        let could_be_report =
            without(&self.path.to_string_lossy(), &["csv", "json", "xml"]).is_some();
        match self.sort {
            Sort::Data => self.names_its_half() && !could_be_report,
            Sort::Packed | Sort::Other => false,
            _ => true,
        }
    }

    /// Whether it is an input named in one of the two most usual ways, `NAME.in` or `inputNAME`.
    pub fn is_usual_input(&self) -> bool {
        let name = self.name();
        without(name, &["in"]).is_some()
            || name.get(.."input".len()).is_some_and(|start| start.eq_ignore_ascii_case("input"))
    }
}
