//! Writes what each value may be.

use super::names::shared_with;
use super::words::{Vocabulary, literal};
use super::{Writer, linear, number};
use crate::draft::columns::{Column, Kind, Length};
use crate::draft::facts::{Role, Term, distinct};
use crate::draft::{Obstacle, Value};

impl Writer<'_> {
    /// The entry of a column, unless it has another's name or is always the same word.
    pub(super) fn value(&self, index: usize) -> Option<Value> {
        if shared_with(self.facts, index).is_some() || self.constant(index).is_some() {
            return None;
        }
        let about = &self.facts.about[index];
        let (text, observed) = match (about.numbered, about.among) {
            (Some(plus), _) => (linear("row", 1, plus), None),
            (_, Some(among)) => (format!("among({})", self.names[among]), None),
            _ if self.table.columns[index].is_numeric() => {
                self.numbers(about.like.unwrap_or(index))
            }
            _ => self.pattern(about.like.unwrap_or(index)),
        };
        Some(Value { name: self.names[index].clone(), text, observed })
    }

    /// The column `leader`, and those that hold the same sort of thing.
    fn family(&self, leader: usize) -> impl Iterator<Item = &Column> {
        let is_member =
            move |&index: &usize| index == leader || self.facts.about[index].like == Some(leader);
        (0..self.table.columns.len()).filter(is_member).map(|index| &self.table.columns[index])
    }

    fn numbers(&self, index: usize) -> (String, Option<String>) {
        let (column, about) = (&self.table.columns[index], &self.facts.about[index]);
        let places = if let Kind::Decimal(places) = column.kind { places } else { 0 };
        let seen_least = self.family(index).map(|column| column.least).min().unwrap_or(0);
        let seen_most = self.family(index).map(|column| column.most).max().unwrap_or(0);
        let observed =
            Some(format!("{}..{}", number(seen_least, places), number(seen_most, places)));
        if let Some(few) = self.few_numbers(index) {
            return (
                few.iter().map(|&it| number(it, 0)).collect::<Vec<_>>().join(" | "),
                Some("these values".into()),
            );
        }
        let is_known = |term: &&Term| term.column() < index;
        let mut lows: Vec<_> =
            about.at_least.iter().filter(is_known).map(|&term| self.term(term)).collect();
        let mut highs: Vec<_> =
            about.at_most.iter().filter(is_known).map(|&term| self.term(term)).collect();
        let is_by_distinct = about.at_most.iter().any(|term| matches!(term, Term::Distinct(_)));
        if let Some(ceiling) = about.ceiling.filter(|_| !is_by_distinct) {
            highs.push(linear(&self.names[ceiling.of], 1, ceiling.plus));
        }
        highs.dedup();
        if lows.len() == 1 && highs.contains(&lows[0]) {
            return (lows.remove(0), None);
        }
        let least = about.least.map_or(seen_least, |least| least.min(seen_least));
        let is_floored =
            about.at_least.iter().filter(is_known).any(|term| matches!(term, Term::Linear { .. }));
        if !is_floored {
            lows.insert(0, number(least, places));
        }
        // An id follows its count all the way up. Another value may have a limit of its own too.
        let is_far_below =
            |of: usize| seen_most < self.table.columns[of].most / 2 && about.role != Role::Id;
        let is_observed =
            about.ceiling.is_none_or(|it| is_far_below(it.of) && !column.is_repeated());
        if is_observed {
            highs.insert(0, number(seen_most, places));
        }
        let either =
            |name, terms: Vec<String>| terms.into_iter().reduce(|a, b| format!("{name}({a}, {b})"));
        let [low, high] =
            [either("max", lows), either("min", highs)].map(Option::unwrap_or_default);
        let skips_zero = least == -1
            && places == 0
            && about.ceiling.is_some()
            && self.family(index).all(|it| !it.values.contains(&0));
        let text = match () {
            () if low == high => low,
            () if skips_zero => format!("-1 | 1..{high}"),
            () => format!("{low}..{high}"),
        };
        (text, observed.filter(|_| is_observed))
    }

    /// The values of a column that takes a few numbers again and again, and none between them.
    fn few_numbers(&self, index: usize) -> Option<Vec<i64>> {
        let (column, about) = (&self.table.columns[index], &self.facts.about[index]);
        let is_plain =
            about.role == Role::Plain && about.ceiling.is_none() && about.least.is_none();
        let start = &column.values[..column.values.len().min(500)];
        if column.kind != Kind::Whole
            || !is_plain
            || self.family(index).count() > 1
            || distinct(start).len() > 6
        {
            return None;
        }
        let few = distinct(&column.values);
        let has_gaps = few.windows(2).any(|pair| pair[0] + 1 != pair[1]);
        (few.len() <= 6 && has_gaps && column.values.len() >= few.len() * 8).then_some(few)
    }

    pub(super) fn term(&self, term: Term) -> String {
        let name = &self.names[term.column()];
        match term {
            Term::Linear { times, plus, .. } => linear(name, times, plus),
            Term::Distinct(_) => format!("distinct({name})"),
            Term::Largest(_, plus) => linear(&format!("max({name})"), 1, plus),
            Term::Pairs { is_directed: true, has_loops: true, .. } => format!("{name}*{name}"),
            Term::Pairs { is_directed: true, .. } => format!("{name}*({name}-1)"),
            Term::Pairs { has_loops: true, .. } => format!("{name}*({name}+1)/2"),
            Term::Pairs { .. } => format!("{name}*({name}-1)/2"),
        }
    }

    fn vocabulary(&self, leader: usize) -> Vocabulary<'_> {
        let values: Vec<_> =
            self.family(leader).flat_map(|column| &column.values).copied().collect();
        let words = distinct(&values).into_iter().map(|word| self.table.text(word)).collect();
        Vocabulary { words, uses: values.len() }
    }

    /// The one word of a column that has no other, as the layout writes it.
    pub(super) fn constant(&self, index: usize) -> Option<String> {
        let (column, about) = (&self.table.columns[index], &self.facts.about[index]);
        let is_used = self
            .facts
            .about
            .iter()
            .any(|other| other.among == Some(index) || other.like == Some(index));
        let is_alone =
            about.role == Role::Plain && about.like.is_none() && about.among.is_none() && !is_used;
        let is_constant =
            column.kind == Kind::Word && column.least == column.most && column.values.len() > 1;
        (is_constant && is_alone && !column.is_list && column.length.is_none())
            .then(|| self.table.text(column.least))
            .filter(|word| word.len() <= 40)
            .map(|word| literal(word, |word| self.names.iter().any(|name| name == word)))
    }

    fn is_choice(&self, index: usize, vocabulary: &Vocabulary) -> bool {
        let column = &self.table.columns[index];
        // Where words cannot be made up, those of the tests are still right.
        let is_safer =
            || vocabulary.obstacle() == Some(Obstacle::Expressions) && column.is_repeated();
        let is_short =
            vocabulary.words.len() <= 30 && vocabulary.words.iter().all(|word| word.len() <= 40);
        column.kind == Kind::Word
            && column.length.is_none()
            && (vocabulary.is_choice() || (is_short && is_safer()))
    }

    fn pattern(&self, index: usize) -> (String, Option<String>) {
        let (column, vocabulary) = (&self.table.columns[index], self.vocabulary(index));
        if self.is_choice(index, &vocabulary) {
            let is_taken = |word: &str| {
                vocabulary.words.len() == 1 || self.names.iter().any(|name| name == word)
            };
            let options: Vec<_> =
                vocabulary.words.iter().map(|word| literal(word, is_taken)).collect();
            return (options.join(" | "), Some("these words".into()));
        }
        let length =
            column.length.filter(|_| self.family(index).all(|other| other.length == column.length));
        let pattern = match length {
            Some(Length { of, times: 2, plus: plus @ (0 | -2) }) => {
                vocabulary.pairs(&linear(&self.names[of], 1, plus / 2))
            }
            Some(Length { of, times, plus }) => {
                vocabulary.of_length(&linear(&self.names[of], times, plus))
            }
            None => vocabulary.pattern(!column.is_repeated()),
        };
        (
            pattern,
            Some(
                if length.is_some() { "these characters" } else { "these characters and lengths" }
                    .into(),
            ),
        )
    }

    /// What a description cannot say about the words of a column, though inputs surely need it.
    pub(super) fn obstacle(&self, index: usize) -> Option<Obstacle> {
        let (column, about) = (&self.table.columns[index], &self.facts.about[index]);
        if column.is_numeric() || about.among.is_some() || about.like.is_some() {
            return None;
        }
        if let Some(mark) = self.single_mark(column) {
            return Some(Obstacle::SingleMark(mark));
        }
        let vocabulary = self.vocabulary(index);
        let is_made_up = column.kind == Kind::Word && !self.is_choice(index, &vocabulary);
        vocabulary.obstacle().filter(|_| is_made_up && column.length.is_none())
    }

    /// A character that every grid has exactly once, such as the start of a maze.
    fn single_mark(&self, column: &Column) -> Option<char> {
        let is_grid = column.length.is_some() || column.is_list;
        let grids = self.table.spans(Some(*column.blocks.last().filter(|_| is_grid)?));
        let mut is_single = [true; 128];
        let (mut cells, mut kinds) = (0, 0);
        for grid in grids {
            let mut counts = [0usize; 256];
            let words = column.values[column.within(grid)].iter();
            words
                .flat_map(|&word| self.table.text(word).bytes())
                .for_each(|byte| counts[usize::from(byte)] += 1);
            is_single
                .iter_mut()
                .zip(counts)
                .for_each(|(is_single, count)| *is_single &= count == 1);
            cells += counts.iter().sum::<usize>();
            kinds = counts.iter().filter(|&&count| count > 0).count().max(kinds);
        }
        let is_telling = kinds <= 8 && cells >= 4 * kinds * grids.len();
        (0..128u8).find(|&byte| is_telling && is_single[usize::from(byte)]).map(char::from)
    }
}
