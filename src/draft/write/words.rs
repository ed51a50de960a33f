//! Says what a column of words may be: a choice among a few, or a pattern.

use std::collections::BTreeSet;

use crate::draft::Obstacle;
use crate::draft::lines::decimals;

/// The different words of a column.
pub(super) struct Vocabulary<'a> {
    /// In the order of their first use.
    pub words: Vec<&'a str>,
    /// How many times they were used in all.
    pub uses: usize,
}

impl Vocabulary<'_> {
    /// Whether the words come again so often that there are probably no others.
    pub fn is_choice(&self) -> bool {
        let (count, uses) = (self.words.len(), self.uses);
        let are_letters = count > 6 && self.words.iter().all(|word| word.chars().count() == 1);
        let is_closed =
            count == 1 || (count <= 12 && uses >= count * 2) || (count <= 30 && uses >= count * 10);
        is_closed && !are_letters && self.words.iter().all(|word| word.len() <= 40)
    }

    /// Why words made up from [`pattern`](Self::pattern) would probably mean nothing.
    pub fn obstacle(&self) -> Option<Obstacle> {
        let share = |test: &dyn Fn(&str) -> bool| {
            self.words.iter().filter(|word| test(word)).count() as f64 / self.words.len() as f64
        };
        let has_any = |signs: &'static str| move |word: &str| word.contains(|c| signs.contains(c));
        let is_formula = |word: &str| {
            word.contains(|c: char| c.is_ascii_digit())
                && has_any("+*/^=")(word)
                && word.ends_with(|c: char| c.is_alphanumeric() || c == ')')
        };
        let numbers = share(&|word| decimals(word).is_some());
        let others = self.words.len() as f64 * (1.0 - numbers);
        let is_nested = share(&has_any("([{")) > 0.3 && share(&is_balanced) == 1.0;
        if template(&self.words).is_some() {
            None
        } else if is_nested || share(&is_formula) > 0.8 {
            Some(Obstacle::Expressions)
        } else {
            (numbers > 0.3 && numbers < 1.0 && others <= 12.5).then_some(Obstacle::NumbersAndWords)
        }
    }

    /// `from_one` lets the length go down to 1.
    pub fn pattern(&self, from_one: bool) -> String {
        template(&self.words).unwrap_or_else(|| piece(&self.words, from_one))
    }

    /// A pattern for words whose length is the formula `length`.
    pub fn of_length(&self, length: &str) -> String {
        format!("{}{{{length}}}", class(self.words.iter().flat_map(|word| word.chars())))
    }

    /// A pattern for words that have two characters for each of `count` things.
    pub fn pairs(&self, count: &str) -> String {
        let every_other =
            |skip| class(self.words.iter().flat_map(|word| word.chars().skip(skip).step_by(2)));
        format!("({}{}){{{count}}}", every_other(0), every_other(1))
    }
}

fn is_balanced(word: &str) -> bool {
    let step = |depth: usize, c| match c {
        '(' | '[' | '{' => Some(depth + 1),
        ')' | ']' | '}' => depth.checked_sub(1),
        _ => Some(depth),
    };
    word.chars().try_fold(0, step) == Some(0)
}

/// A pattern for words that all have the same signs in the same order, such as dates or mail addresses.
fn template(words: &[&str]) -> Option<String> {
    let is_sign = |c: char| c.is_ascii_punctuation();
    let signs = |word: &str| word.chars().filter(|&c| is_sign(c)).take(9).collect::<String>();
    let shared = signs(words.first()?);
    if !(1..=8).contains(&shared.len())
        || words.len() < 3
        || words.iter().any(|word| signs(word) != shared)
    {
        return None;
    }
    let mut pattern = String::new();
    for at in 0..=shared.len() {
        let pieces: Vec<_> = words.iter().filter_map(|word| word.split(is_sign).nth(at)).collect();
        match pieces.iter().all(|piece| *piece == pieces[0])
            && pieces[0].len() <= 20
            && !pieces[0].contains(' ')
        {
            true => pattern += pieces[0],
            false => pattern += &piece(&pieces, false),
        }
        pattern.extend(shared.chars().nth(at).map(|sign| format!("[{}]", escaped(sign))));
    }
    (pattern.len() <= 400).then_some(pattern)
}

/// A class and its lengths. The first character gets its own class if it is unlike the rest, as a capital is.
fn piece(words: &[&str], from_one: bool) -> String {
    let lengths = words.iter().map(|word| word.chars().count());
    let (least, most) =
        lengths.fold((usize::MAX, 0), |(least, most), n| (least.min(n), most.max(n)));
    let least = if from_one && least < most { 1 } else { least };
    let times = |least, most| match (least, most) {
        (1, 1) => String::new(),
        _ if least == most => format!("{{{most}}}"),
        _ => format!("{{{least},{most}}}"),
    };
    let at = |at| words.iter().filter_map(move |word| word.chars().nth(at));
    let is_digits = words.iter().all(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
    let places: Vec<_> =
        (0..most.min(12)).map(|place| at(place).all(|c| c.is_ascii_digit())).collect();
    let is_code =
        places.contains(&true) && (places.contains(&false) || most <= 2 || words.len() >= 100);
    if least == most && most <= 12 && is_code && words.len() >= 5 {
        let classes: Vec<_> = (0..most).map(|place| class(at(place))).collect();
        return classes
            .chunk_by(|a, b| a == b)
            .map(|run| run[0].clone() + &times(run.len(), run.len()))
            .collect();
    }
    let rest = || words.iter().flat_map(|word| word.chars().skip(1));
    let is_capitalised = at(0).all(char::is_uppercase) && !rest().any(char::is_uppercase);
    let is_number = is_digits && at(0).all(|c| c != '0') && rest().any(|c| c > '1');
    if least >= 1 && most > 1 && (is_capitalised || is_number) {
        let first = if is_number { "[1-9]".into() } else { class(at(0)) };
        return format!("{first}{}{}", class(rest()), times(least - 1, most - 1));
    }
    class(words.iter().flat_map(|word| word.chars())) + &times(least, most)
}

/// The characters seen. Where they are most of the letters or digits, all of those.
fn class(characters: impl Iterator<Item = char>) -> String {
    let (mut ascii, mut others) = ([false; 128], BTreeSet::new());
    for c in characters {
        match ascii.get_mut(c as usize) {
            Some(seen) => *seen = true,
            None => drop(others.insert(c)),
        }
    }
    let mut class = String::from("[");
    for (range, most_of_it) in [(b'A'..=b'Z', 14), (b'a'..=b'z', 14), (b'0'..=b'9', 8)] {
        let mut seen: Vec<_> = range.clone().filter(|&c| ascii[usize::from(c)]).collect();
        let has_gaps = seen.windows(2).any(|pair| pair[0] + 1 != pair[1]);
        if seen.len() >= most_of_it && has_gaps {
            seen = range.collect();
        }
        for run in seen.chunk_by(|a, b| a + 1 == *b) {
            match run {
                [first, _, .., last] => class.extend([*first, b'-', *last].map(char::from)),
                _ => class.extend(run.iter().copied().map(char::from)),
            }
        }
    }
    let signs =
        (0..128u8).map(char::from).filter(|c| ascii[*c as usize] && !c.is_ascii_alphanumeric());
    class.extend(signs.map(escaped));
    match (others.first(), others.last()) {
        (Some(first), Some(last)) if others.len() > 24 => class.extend([*first, '-', *last]),
        _ => class.extend(others),
    }
    class + "]"
}

/// A character as it is written in a class.
fn escaped(sign: char) -> String {
    if "\\[]^-".contains(sign) { format!("\\{sign}") } else { sign.into() }
}

/// A word that stands for itself, in quotes unless it is plain and `is_taken` says no.
pub(super) fn literal(word: &str, is_taken: impl Fn(&str) -> bool) -> String {
    const RESERVED: [&str; 9] =
        ["repeat", "one", "until", "end", "eof", "if", "row", "column", "of"];
    let is_plain = word.chars().all(|c| c.is_alphanumeric() || c == '_')
        && word.starts_with(char::is_alphabetic);
    match () {
        () if is_plain && !is_taken(word) && !RESERVED.contains(&word.to_lowercase().as_str()) => {
            word.into()
        }
        () if word.contains('"') => format!("'{word}'"),
        () => format!("\"{word}\""),
    }
}
