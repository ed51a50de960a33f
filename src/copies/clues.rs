//! The details that two programs share and the rest of the class lacks. They decide nothing: a person weighs them.

use foldhash::HashMap;
use rayon::prelude::*;

use super::census::Holdings;
use super::features::{lower_case, words};
use super::program::{Program, Template};
use super::standing::Likeness;
use super::{Clue, ClueKind, Source, hash, vocabulary};
use crate::lexer::{Kind, Lexer, Lines, Syntax};

/// The most clues of one kind for a pair.
const MOST: usize = 4;
/// A clue's text is cut at this many characters.
const LONGEST: usize = 200;

/// Something that may become a clue.
#[derive(Clone, Copy)]
struct Detail<'a> {
    key: u64,
    kind: ClueKind,
    text: &'a str,
    /// The offset of its token in the file.
    at: usize,
}

/// Tells `each` of every detail of a file that is long enough not to be shared by chance.
fn details<'a>(file: &'a Source, mut each: impl FnMut(Detail<'a>)) {
    let syntax = Syntax::of(&file.path);
    let reserved = vocabulary::roles(syntax);
    let mut previous = "";
    for token in Lexer::new(&file.text, syntax).with_comments() {
        let before = std::mem::replace(&mut previous, token.text);
        let mut add = |kind: ClueKind, text: &'a str, hash: u64| {
            each(Detail { key: hash::then(hash, kind as u32), kind, text, at: token.at });
        };
        let kind = match token.kind {
            Kind::Comment => {
                if words(token.text).nth(1).is_some() {
                    let key = hash::all(words(token.text).flat_map(lower_case));
                    add(ClueKind::Comment, token.text.trim_end(), key);
                }
                for word in words(token.text).filter(|word| word.len() >= 7) {
                    add(ClueKind::Word, word, hash::all(lower_case(word)));
                }
                continue;
            }
            Kind::Quoted if before == "include" => continue,
            Kind::Quoted if token.text.len() >= 8 => ClueKind::Text,
            Kind::Number if token.text.len() >= 3 => ClueKind::Number,
            Kind::Word if token.text.len() >= 6 && !reserved.contains_key(token.text) => {
                ClueKind::Name
            }
            _ => continue,
        };
        add(kind, token.text, hash::text(token.text).into());
    }
}

/// The clues of each pair.
pub(super) fn find(
    programs: &[Program],
    pairs: &[Likeness],
    holdings: &Holdings,
    template: &Template,
) -> Vec<Vec<Clue>> {
    if pairs.is_empty() {
        return Vec::new();
    }
    let holders = holdings.details.get_or_init(|| count_holders(holdings));
    let mut largest_kin = vec![0; programs.len()];
    for pair in pairs {
        pair.programs.iter().for_each(|&at| largest_kin[at] = pair.kin.max(largest_kin[at]));
    }
    // Each program's details that are rare enough for some pair, with their lines, most telling first.
    let rare = |(program, &kin): (&Program<'_>, &usize)| {
        let mut found = Vec::new();
        for (file, before) in program.files.iter().filter(|_| kin > 0) {
            let lines = Lines::new(&file.text);
            details(file, |Detail { key, kind, text, at }| {
                if holders[&key] <= kin && !template.texts.contains(&hash::text(text)) {
                    let text: String = text.chars().take(LONGEST).collect();
                    found.push((key, kind, text, before + lines.of(at) as u32 - 1));
                }
            });
        }
        found.sort_by_key(|(key, ..)| *key);
        found.dedup_by_key(|(key, ..)| *key);
        found
    };
    let rare: Vec<_> = programs.par_iter().zip(&largest_kin).map(rare).collect();
    let of_pair = |pair: &Likeness| {
        let [a, b] = pair.programs;
        let mut shared: Vec<_> = (rare[a].iter())
            .filter(|(key, ..)| holders[key] <= pair.kin)
            .filter_map(|(key, kind, text, line)| {
                let other = rare[b].binary_search_by_key(key, |(key, ..)| *key).ok()?;
                Some((*kind, holders[key].saturating_sub(2), text, [*line, rare[b][other].3]))
            })
            .collect();
        // A word says nothing more where its whole comment is shared.
        let comments = shared.iter().filter(|(kind, ..)| *kind == ClueKind::Comment);
        let comments: foldhash::HashSet<u32> = comments.map(|(.., lines)| lines[0]).collect();
        shared.retain(|(kind, .., lines)| *kind != ClueKind::Word || !comments.contains(&lines[0]));
        shared.sort_by_key(|&(kind, others, text, lines)| {
            (kind, others, usize::MAX - text.len(), lines)
        });
        let best = shared.chunk_by(|x, y| x.0 == y.0).flat_map(|same| same.iter().take(MOST));
        best.map(|&(kind, others, text, lines)| {
            let spans =
                [0, 1].map(|side| programs[pair.programs[side]].lines(lines[side], lines[side]));
            Clue { kind, text: text.clone(), spans, others }
        })
        .collect()
    };
    pairs.par_iter().map(of_pair).collect()
}

/// How many submissions have each detail.
fn count_holders(holdings: &Holdings) -> HashMap<u64, usize> {
    let (mut holders, mut own) = (HashMap::default(), foldhash::HashSet::default());
    for work in holdings.works {
        work.files.iter().for_each(|file| details(file, |detail| _ = own.insert(detail.key)));
        own.drain().for_each(|key| *holders.entry(key).or_default() += 1);
    }
    holders
}
