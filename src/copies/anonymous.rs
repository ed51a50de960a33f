//! Replaces names in the evidence, for readers who should not know whose work it is.

use foldhash::{HashMap, HashSet};
use unicode_normalization::UnicodeNormalization;

use super::features::words;
use super::{ClueKind, Copies, Source, hash};
use crate::lexer::{Kind, Lexer, Syntax};

/// What stands for a name that was taken out of a source.
const HIDDEN: &str = "███";

/// In a comment, the rest of the line after one of these words names someone.
const LABELS: &str = "author authors autor autora autores alumno alumna alumnos estudiante \
    estudiantes integrante integrantes student students copyright";

/// A label for each submission, and the words that would give one away.
pub struct Aliases {
    labels: HashMap<String, String>,
    words: HashSet<String>,
}

impl Aliases {
    /// Numbers the names in an order that is not the class list's.
    pub fn new<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let mut names: Vec<&str> = names.collect();
        names.sort_by_key(|name| (hash::all([hash::text(name)]), *name));
        let words = names.iter().flat_map(|name| words(name)).filter(|word| word.len() >= 3);
        let words = words.map(fold).collect();
        let labels = names.iter().zip(1..).map(|(name, at)| ((*name).to_owned(), format!("#{at}")));
        Self { labels: labels.collect(), words }
    }

    /// The label of a submission.
    pub fn of(&self, name: &str) -> &str {
        self.labels.get(name).map_or(HIDDEN, String::as_str)
    }

    /// The same findings without names. Every line of a source keeps its number.
    pub fn apply(&self, copies: &Copies) -> Copies {
        let mut copies = copies.clone();
        let pairs = copies.pairs.iter_mut().flat_map(|pair| [&mut pair.a, &mut pair.b]);
        let short = copies.short.iter_mut().flat_map(|short| &mut short.submissions);
        let groups = copies.groups.iter_mut().flatten();
        for name in pairs.chain(short).chain(groups).chain(&mut copies.left_out) {
            *name = self.of(name).to_owned();
        }
        for file in copies.listings.iter_mut().flat_map(|listing| &mut listing.files) {
            *file = Source { text: self.source(file), path: self.plain(&file.path) };
        }
        for found in copies.pairs.iter_mut().flat_map(|pair| &mut pair.matches) {
            // A lone word or name may be part of what was hidden around it.
            let files = &copies.listings[found.listings[0]].files;
            found.clues.retain(|clue| {
                clue.kind == ClueKind::Comment
                    || files[clue.spans[0].file].text.contains(&clue.text)
            });
            for clue in found.clues.iter_mut().filter(|clue| clue.kind == ClueKind::Comment) {
                clue.text = self.comment(&clue.text);
            }
        }
        copies
    }

    fn source(&self, file: &Source) -> String {
        let (mut out, mut read, syntax) = (String::new(), 0, Syntax::of(&file.path));
        for token in Lexer::new(&file.text, syntax).with_comments() {
            out += &file.text[read..token.at];
            read = token.at + token.text.len();
            let is_docstring = syntax == Syntax::Python && token.text.starts_with("\"\"\"");
            out += &match token.kind == Kind::Comment || is_docstring {
                true => self.comment(token.text),
                false => self.plain(token.text),
            };
        }
        out + &file.text[read..]
    }

    /// Also hides what follows a label such as `@author`, and a line with an e-mail address or a student's number.
    fn comment(&self, text: &str) -> String {
        let line = |line: &str| {
            let is_label = |word: &&str| LABELS.split(' ').any(|it| word.eq_ignore_ascii_case(it));
            let is_number =
                |word: &str| word.len() >= 5 && word.bytes().all(|it| it.is_ascii_digit());
            let is_address =
                |piece: &str| piece.find('@').is_some_and(|at| at > 0 && piece[at..].contains('.'));
            let opening = line.find(char::is_alphanumeric).unwrap_or(line.len());
            let kept = match words(line).next().filter(is_label) {
                Some(label) => opening + label.len(),
                None if words(line).any(is_number) || line.split(' ').any(is_address) => opening,
                None => return self.plain(line),
            };
            let closing = if line.trim_end().ends_with("*/") { " */" } else { "" };
            format!("{} {HIDDEN}{closing}", line[..kept].trim_end())
        };
        text.split('\n').map(line).collect::<Vec<_>>().join("\n")
    }

    fn plain(&self, text: &str) -> String {
        let pieces = text.split_inclusive(|c: char| !c.is_alphanumeric()).flat_map(|piece| {
            let (word, rest) =
                piece.split_at(piece.trim_end_matches(|c: char| !c.is_alphanumeric()).len());
            [if self.words.contains(&fold(word)) { HIDDEN } else { word }, rest]
        });
        pieces.collect()
    }
}

/// In lower case and without accents.
fn fold(word: &str) -> String {
    word.nfd().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
