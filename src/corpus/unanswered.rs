//! Inputs that have no answer, and the name that each answer would have.

use std::path::PathBuf;

use super::files::File;
use super::model::Corpus;
use super::names;
use super::naming::is_pair;
use super::words::{Half, Strength, Word};

/// A file that looks like a test and is in no case.
#[derive(Debug, Clone)]
pub struct LoneFile {
    /// The problem that it was probably meant for.
    pub problem: String,
    /// Where it is.
    pub path: PathBuf,
}

impl Corpus {
    /// The answer's file that would make `file` the input of a case. `None` if its name does not say that it is an input.
    pub fn answer_file(&self, file: &LoneFile) -> Option<PathBuf> {
        let input = names::of_path(file.path.strip_prefix(&self.root).ok()?);
        let input = input.strip_suffix(".gz").unwrap_or(&input);
        let namings = [false, true].into_iter().filter_map(|it| self.naming(&file.problem, it));
        let is_package = self.problem(&file.problem).is_some_and(|spec| spec.package.is_some());
        let answer = (namings.filter_map(|naming| naming.answer_of(input)))
            .chain(with_answer_words(input, is_package))
            .find(|answer| is_pair(input, answer))?;
        Some(self.root.join(answer))
    }
}

/// `input` with each sure word for "input" turned into its opposite: `in/1.txt` gives `out/1.txt`.
fn with_answer_words(input: &str, is_package: bool) -> Option<String> {
    let file = File::new(input.into(), input, None);
    let says_input = |it: &&Word| it.half == Half::Input && it.strength > Strength::Weak;
    let mut words: Vec<_> = file.words.iter().filter(says_input).collect();
    // In `zoom_in.in`, only the last such word of the file's name is about the file.
    if let Some(own) = words.pop_if(|word| word.at.start >= file.start) {
        words.retain(|word| word.at.start < file.start && !is_package);
        words.push(own);
    }
    let mut answer = input.to_owned();
    for word in words.iter().rev() {
        let written = &input[word.at.clone()];
        let opposite = match written.to_lowercase().as_str() {
            "in" if is_package => "ans",
            "input" => "output",
            "inputs" => "outputs",
            "stdin" => "stdout",
            "infile" => "outfile",
            "entrada" => "salida",
            "entradas" => "salidas",
            _ => "out",
        };
        let capitals = written.chars().take_while(char::is_ascii_uppercase).count();
        let capitals = if capitals == written.len() { opposite.len() } else { capitals.min(1) };
        let spelled = opposite[..capitals].to_uppercase() + &opposite[capitals..];
        answer.replace_range(word.at.clone(), &spelled);
    }
    (!words.is_empty()).then_some(answer)
}
