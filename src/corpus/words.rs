//! The words in a file's or folder's name that say "input" or "answer", in English and Spanish.

use std::ops::Range;

/// Which half of a case a word stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Half {
    Input,
    Answer,
}

/// How surely a word stands for its half.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Strength {
    /// It often means something else, as `test`, `data` and `ok` do.
    Weak,
    /// It seldom means anything else.
    Strong,
    /// It can only be the right answer, whereas `out` may be somebody's saved run.
    Expected,
}

/// One such word in a path.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Word {
    /// Its bytes in the path.
    pub at: Range<usize>,
    pub half: Half,
    pub strength: Strength,
}

/// What a whole word in lower case means.
fn meaning(word: &str) -> Option<(Half, Strength)> {
    Some(match word {
        "in" | "inp" | "input" | "inputs" | "stdin" | "infile" | "entrada" | "entradas" => {
            (Half::Input, Strength::Strong)
        }
        "ins" | "ent" | "test" | "tests" | "tst" | "case" | "cases" | "caso" | "casos"
        | "prueba" | "pruebas" | "data" | "datos" | "given" | "query" | "queries" | "question"
        | "questions" | "pregunta" | "preguntas" | "consulta" | "consultas" => {
            (Half::Input, Strength::Weak)
        }
        "out" | "outp" | "output" | "outputs" | "stdout" | "outfile" | "ans" | "answer"
        | "answers" | "salida" | "salidas" | "respuesta" | "respuestas" => {
            (Half::Answer, Strength::Strong)
        }
        "expected" | "expect" | "esperado" | "esperada" | "esperados" | "esperadas" => {
            (Half::Answer, Strength::Expected)
        }
        "outs" | "oup" | "ou" | "exp" | "esp" | "ok" | "cor" | "correct" | "correcto"
        | "correcta" | "correctos" | "correctas" | "sol" | "sols" | "solution" | "solutions"
        | "solucion" | "solución" | "soluciones" | "res" | "result" | "results" | "resultado"
        | "resultados" | "resp" | "rta" | "sal" | "ref" | "reference" | "referencia" | "gold"
        | "golden" | "want" | "good" => (Half::Answer, Strength::Weak),
        _ => return None,
    })
}

/// What one letter means as an extension, as in `01.a`, or before a file's number, as in `q1.txt`, `O.1` and `x.o1`.
fn meaning_of_letter(letter: &str) -> Option<Half> {
    match letter {
        "i" | "q" | "e" => Some(Half::Input),
        "a" | "o" | "s" | "r" => Some(Half::Answer),
        _ => None,
    }
}

/// Words that are also found when they are joined to another, as in `expectedoutput`.
const JOINED: [&str; 9] = [
    "input",
    "output",
    "expected",
    "answer",
    "entrada",
    "salida",
    "esperada",
    "esperado",
    "respuesta",
];
/// These start too many other words, so they are found only at an end, as in `sumaout`.
const JOINED_AT_END: [&str; 2] = ["in", "out"];

/// The runs of letters in `text`. A capital after a small letter starts a new one.
pub(super) fn runs(text: &str) -> Vec<Range<usize>> {
    let (mut runs, mut last) = (Vec::<Range<usize>>::new(), ' ');
    for (at, letter) in text.char_indices() {
        let goes_on = last.is_alphabetic() && !(last.is_lowercase() && letter.is_uppercase());
        match runs.last_mut() {
            _ if !letter.is_alphabetic() => {}
            Some(run) if goes_on => run.end = at + letter.len_utf8(),
            _ => runs.push(at..at + letter.len_utf8()),
        }
        last = letter;
    }
    runs
}

/// The words of `path`, in order. The file's own name starts at byte `file`.
pub(super) fn find(path: &str, file: usize) -> Vec<Word> {
    let mut words = Vec::new();
    for at in runs(path) {
        let run = path[at.clone()].to_lowercase();
        if let Some((half, strength)) = meaning(&run) {
            words.push(Word { at, half, strength });
        } else if let Some(half) = meaning_of_letter(&run) {
            let follows_dot = at.start > file && path[..at.start].ends_with('.');
            let is_extension = at.end == path.len() && path[..at.start].ends_with('.');
            let next = path[at.end..].trim_start_matches('.');
            let is_prefix = (at.start == file || follows_dot)
                && next.starts_with(|next: char| next.is_ascii_digit());
            if is_extension || is_prefix {
                words.push(Word { at, half, strength: Strength::Weak });
            }
        } else if run.len() == at.len() {
            find_joined(&run, at.start, &mut words);
        }
    }
    words
}

/// Adds the words at the two ends of `run`, which starts at byte `start` of its path.
fn find_joined(run: &str, start: usize, words: &mut Vec<Word>) {
    let mut add = |word: &str, start: usize| {
        let at = start..start + word.len();
        words.extend(meaning(word).map(|(half, _)| Word { at, half, strength: Strength::Weak }));
    };
    let first = JOINED.into_iter().find(|word| run.starts_with(word)).unwrap_or_default();
    add(first, start);
    let mut endings = JOINED.into_iter().chain(JOINED_AT_END);
    if let Some(last) = endings.find(|word| run[first.len()..].ends_with(word)) {
        add(last, start + run.len() - last.len());
    }
}

pub(super) fn is_separator(character: char) -> bool {
    matches!(character, '.' | '_' | '-' | ' ')
}

/// `path` without `words`, which are in order, and without the separator beside each.
///
/// A folder that was only such words goes too. So `inputs/t_in.1` becomes `t.1`.
pub(super) fn remove<'w>(path: &str, words: impl IntoIterator<Item = &'w Word>) -> String {
    let (mut kept, mut done) = (String::with_capacity(path.len()), 0);
    for word in words {
        kept += &path[done.min(word.at.start)..word.at.start];
        let rest = &path[word.at.end..];
        let is_digit = |character: char| character.is_ascii_digit();
        done = word.at.end;
        if kept.is_empty() || kept.ends_with('/') {
            let after = rest.trim_start_matches(is_separator);
            done = path.len() - after.strip_prefix('/').unwrap_or(after).len();
        } else if kept.ends_with(is_separator) && !rest.starts_with(char::is_alphanumeric) {
            kept.pop();
        } else if kept.ends_with(is_digit) && rest.starts_with(is_digit) {
            kept.push('-');
        }
    }
    kept + &path[done..]
}

/// Whether a folder of this name holds one half of each pair, as `inputs` and `salidas esperadas` do.
pub(super) fn is_half_folder(name: &str) -> bool {
    let words = find(name, usize::MAX);
    words.iter().any(|word| word.strength > Strength::Weak) && remove(name, &words).is_empty()
}
