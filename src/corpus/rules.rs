//! The course's rules in `cotejo.toml`, validated: its languages, and the form of a hand-in.

use wildmatch::WildMatch;

use super::document::Fault;
use super::names;
use super::schema::{At, HandInTable, List};

/// The languages that need no `[language.NAME]` table.
const BUILT_IN: [&str; 5] = ["c", "cpp", "java", "python", "rust"];

/// The form that the course asks of a hand-in.
#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Serialize)]
pub struct Form {
    /// The extensions, names and patterns of the files that it may hold; `None` allows all.
    pub files: Option<Vec<String>>,
    /// Whether each program must lie at its top.
    pub programs_at_top: bool,
}

impl Form {
    pub(super) fn validate(table: HandInTable) -> Result<Self, Fault> {
        if let Some(files) = &table.files {
            if files.0.is_empty() {
                return Err(files.fault("this allows no file; leave `files` out to allow all"));
            }
            if let Some(odd) = files.0.iter().find(|it| it.contains(['/', '\\', ',', ';'])) {
                return Err(files.fault(format!(
                    "`{odd}` is no file's name; write one extension, name or pattern in each string, as in [\"*.cpp\", \"*.h\"]"
                )));
            }
        }
        let files = table.files.map(|files| files.into_inner().0);
        Ok(Self { files, programs_at_top: table.programs_at_top.unwrap_or(false) })
    }

    /// Those of `paths` that a hand-in may not hold.
    pub fn strays<'a>(&self, paths: &'a [String]) -> Vec<&'a String> {
        let Some(files) = &self.files else { return Vec::new() };
        // `cpp` and `.cpp` mean `*.cpp`, and `Makefile` means itself.
        let spellings = files.iter().map(|it| names::composed(it.trim())).flat_map(|it| {
            let extension = format!("*.{}", it.trim_start_matches('.'));
            [it, extension]
        });
        let patterns: Vec<_> = spellings.map(|it| WildMatch::new_case_insensitive(&it)).collect();
        let is_allowed = |path: &str| {
            let name = path.rsplit('/').next().unwrap_or(path);
            patterns.iter().any(|pattern| pattern.matches(name))
        };
        paths.iter().filter(|path| !is_allowed(path)).collect()
    }
}

/// The languages that a `languages` key names. `added` are the names of the `[language.NAME]` tables.
pub(super) fn languages(key: &At<List>, added: &[String]) -> Result<Vec<String>, Fault> {
    if key.0.is_empty() {
        return Err(key.fault("this allows no language; leave `languages` out to allow all"));
    }
    let added = added.iter().map(String::as_str).filter(|name| !BUILT_IN.contains(name));
    let known: Vec<&str> = added.chain(BUILT_IN).collect();
    let find = |typed: &String| {
        let typed = typed.trim();
        let is_it = |name: &&&str| {
            name.eq_ignore_ascii_case(typed)
                || name.eq_ignore_ascii_case(&typed.replace("++", "pp"))
        };
        let found = known.iter().find(is_it).map(|name| (*name).to_owned());
        found.ok_or_else(|| key.fault(names::unknown("language", typed, &known)))
    };
    key.0.iter().map(find).collect()
}
