//! The values of all the inputs, gathered by the place of the layout where they stand.

use std::ops::Range;

use foldhash::HashMap;

use super::lines::{Line, Lines, decimals};
use super::structure::{
    Count, List, Place, Repeat, Shape, Step, Structure, Words, loops_around, rows_in_scope,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Whole,
    /// With up to this many decimals.
    Decimal(u32),
    Word,
    /// A whole line.
    Text,
}

/// Every value at one place of the layout.
pub(super) struct Column {
    /// For a list, the place of its first item.
    pub place: Place,
    /// Which of its row's keywords it follows.
    pub branch: Option<usize>,
    pub is_list: bool,
    /// The blocks around it, outermost first.
    pub blocks: Vec<usize>,
    pub kind: Kind,
    /// Decimals without their point, and words by their place in [`Table::words`].
    pub values: Vec<i64>,
    /// The line of each value.
    pub lines: Vec<u32>,
    pub least: i64,
    pub most: i64,
    /// What gives the length of each of its words, as in a grid.
    pub length: Option<Length>,
}

/// `times * of + plus` characters, where `of` is an earlier column.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Length {
    pub of: usize,
    pub times: i64,
    pub plus: i64,
}

impl Column {
    pub fn is_repeated(&self) -> bool {
        self.is_list || !self.blocks.is_empty()
    }

    /// Whether it is one whole number, which every pass through its block has.
    pub fn is_number(&self) -> bool {
        self.kind == Kind::Whole && !self.is_list && self.branch.is_none()
    }

    pub fn is_numeric(&self) -> bool {
        matches!(self.kind, Kind::Whole | Kind::Decimal(_))
    }

    /// Whether its values are on the same lines as those of `other`.
    pub fn is_beside(&self, other: &Self) -> bool {
        (self.place.row, self.branch) == (other.place.row, other.branch)
    }

    /// Which of its values are on `lines`.
    pub fn within(&self, lines: &Range<usize>) -> Range<usize> {
        let before = |line| self.lines.partition_point(|&at| (at as usize) < line);
        before(lines.start)..before(lines.end)
    }

    /// Its latest value at or before `line`.
    pub fn at(&self, line: usize) -> i64 {
        self.values[self.lines.partition_point(|&at| at as usize <= line).saturating_sub(1)]
    }

    /// Each of its values, after the latest value of an `earlier` column.
    pub fn after(&self, earlier: &Self) -> impl Iterator<Item = (i64, i64)> {
        let mut at = 0;
        self.lines.iter().zip(&self.values).map(move |(line, &value)| {
            while earlier.lines.get(at + 1).is_some_and(|next| next <= line) {
                at += 1;
            }
            (earlier.values[at], value)
        })
    }
}

pub(super) struct Table<'a> {
    pub structure: &'a Structure<'a>,
    pub lines: &'a [Line<'a>],
    /// The lines of each input that follows the structure.
    pub inputs: Vec<Range<usize>>,
    /// In the order of the layout.
    pub columns: Vec<Column>,
    pub words: Vec<&'a str>,
    word_places: HashMap<&'a str, i64>,
}

impl<'a> Table<'a> {
    pub fn of(structure: &'a Structure<'a>, lines: &'a Lines<'a>) -> Self {
        let inputs = structure.fitting.iter().map(|&input| lines.inputs[input].clone()).collect();
        let (columns, words, word_places) = Default::default();
        let mut table = Self { structure, lines: &lines.all, inputs, columns, words, word_places };
        for (row, shape) in structure.shapes.iter().enumerate() {
            let seen = || structure.reading.spans[row].iter().cloned().flatten();
            match shape {
                None => {}
                Some(Shape::Plain(words)) => table.add_words(row, None, *words, seen()),
                Some(Shape::Keywords(branches)) => {
                    for (branch, (keyword, words)) in branches.iter().enumerate() {
                        let seen = seen().filter(|&at| lines.all[at].first() == *keyword);
                        table.add_words(row, Some(branch), *words, seen);
                    }
                }
                Some(Shape::Text) => {
                    let texts = seen().map(|at| (at as u32, lines.all[at].text)).collect();
                    table.add(Place { row, word: 0 }, None, false, Some(Kind::Text), texts);
                }
            }
        }
        table
    }

    fn add_words(
        &mut self,
        row: usize,
        branch: Option<usize>,
        words: Words,
        seen: impl Iterator<Item = usize>,
    ) {
        let mut columns = vec![Vec::new(); words.fields + usize::from(words.list.is_some())];
        let ending = usize::from(matches!(words.list, Some(List::Until(_))));
        for at in seen {
            let line = &self.lines[at];
            for (word, text) in line.words().take(line.width as usize - ending).enumerate() {
                columns[word.min(words.fields)].push((at as u32, text));
            }
        }
        for (word, texts) in columns.into_iter().enumerate().skip(usize::from(branch.is_some())) {
            self.add(Place { row, word }, branch, word == words.fields, None, texts);
        }
    }

    fn add(
        &mut self,
        place: Place,
        branch: Option<usize>,
        is_list: bool,
        kind: Option<Kind>,
        texts: Vec<(u32, &'a str)>,
    ) {
        let mut column = Column {
            place,
            branch,
            is_list,
            blocks: loops_around(&self.structure.steps, place.row),
            kind: Kind::Word,
            values: Vec::new(),
            lines: texts.iter().map(|(line, _)| *line).collect(),
            least: 0,
            most: 0,
            length: None,
        };
        let numbers = if kind.is_none() { numbers(&texts) } else { None };
        column.length = self.length_of(&column, &texts, numbers.is_some());
        (column.kind, column.values) =
            numbers.filter(|_| column.length.is_none()).unwrap_or_else(|| {
                (
                    kind.unwrap_or(Kind::Word),
                    texts.iter().map(|(_, word)| self.place_of(word)).collect(),
                )
            });
        column.least = column.values.iter().copied().min().unwrap_or(0);
        column.most = column.values.iter().copied().max().unwrap_or(0);
        self.columns.push(column);
    }

    fn place_of(&mut self, word: &'a str) -> i64 {
        *self.word_places.entry(word).or_insert_with(|| {
            self.words.push(word);
            self.words.len() as i64 - 1
        })
    }

    /// The earlier number that gives the length of every word. A row of digits needs more to be taken for a word.
    fn length_of(
        &self,
        column: &Column,
        texts: &[(u32, &str)],
        are_numbers: bool,
    ) -> Option<Length> {
        let mut numbers = self.numbers_before(column);
        // In a square grid either size fits, and the columns are usually given second.
        numbers.sort_by_key(|&number| self.counted_blocks(number).next().is_some());
        let forms = [(1, 0), (1, -1), (1, 1), (2, 0), (2, -1), (2, -2), (2, 1)].into_iter();
        let mut lengths = forms
            .flat_map(|(times, plus)| numbers.iter().map(move |&of| Length { of, times, plus }));
        lengths.find(|&Length { of, times, plus }| {
            let number = &self.columns[of];
            let is_plain = (times, plus) == (1, 0);
            let is_telling = (number.least < number.most && (is_plain || !are_numbers))
                || (is_plain && texts.len() > 2);
            let fits = |(at, text): &(u32, &str)| {
                number.at(*at as usize).checked_mul(times)
                    == Some(text.chars().count() as i64 - plus)
            };
            is_telling && number.most > if are_numbers { 3 } else { 1 } && texts.iter().all(fits)
        })
    }

    /// The single whole numbers that `column` could be bound by: earlier ones, outside any closed block.
    pub fn numbers_before(&self, column: &Column) -> Vec<usize> {
        let rows = rows_in_scope(&self.structure.steps, column.place.row);
        let is_known = |other: &Column| {
            other.is_number()
                && other.place < column.place
                && (other.is_beside(column) || rows.contains(&other.place.row))
        };
        (0..self.columns.len()).filter(|&other| is_known(&self.columns[other])).collect()
    }

    /// The column at `place`, as seen from a line that has the keyword `branch`.
    pub fn find(&self, place: Place, branch: Option<usize>) -> Option<usize> {
        self.columns
            .iter()
            .position(|it| it.place == place && it.branch.is_none_or(|b| Some(b) == branch))
    }

    /// The shape of the line that `column` is on.
    pub fn words_of(&self, column: &Column) -> Option<Words<'a>> {
        match self.structure.shapes[column.place.row].as_ref()? {
            Shape::Plain(words) => Some(*words),
            Shape::Keywords(branches) => Some(branches[column.branch?].1),
            Shape::Text => None,
        }
    }

    /// How many values `column` has in its list, or else in its innermost block.
    pub fn count_of(&self, column: &Column) -> Option<Count> {
        if column.is_list {
            let Some(List::Counted(count)) = self.words_of(column)?.list else { return None };
            return Some(count);
        }
        let Step::Open(Repeat::Times(count)) = self.structure.steps[*column.blocks.last()?] else {
            return None;
        };
        Some(count)
    }

    /// The column that says just how many values `column` has in a run.
    pub fn counter_of(&self, column: &Column) -> Option<usize> {
        let Count::Linear { of, times: 1, plus: 0 } = self.count_of(column)? else { return None };
        self.find(of, column.branch)
    }

    /// The blocks whose count uses the column `number`.
    pub fn counted_blocks(&self, number: usize) -> impl Iterator<Item = usize> {
        let place = self.columns[number].place;
        self.structure.steps.iter().enumerate().filter_map(move |(at, step)| {
            matches!(step, Step::Open(Repeat::Times(count)) if count.places().contains(&place))
                .then_some(at)
        })
    }

    /// The lines of each run through `block`, or of each input.
    pub fn spans(&self, block: Option<usize>) -> &[Range<usize>] {
        block.map_or(&self.inputs, |block| &self.structure.reading.spans[block])
    }

    /// The values of `column` in each of its lists, or else in each run through its innermost block.
    pub fn runs<'c>(&self, column: &'c Column) -> Vec<&'c [i64]> {
        if column.is_list {
            let mut rest = &column.values[..];
            let lists = column.lines.chunk_by(|a, b| a == b);
            return lists.filter_map(|list| rest.split_off(..list.len())).collect();
        }
        let spans = self.spans(column.blocks.last().copied()).iter();
        spans.map(|span| &column.values[column.within(span)]).collect()
    }

    pub fn text(&self, word: i64) -> &'a str {
        self.words[word as usize]
    }
}

/// The words as numbers, unless one is not, has a zero in front or is past 64 bits.
fn numbers(texts: &[(u32, &str)]) -> Option<(Kind, Vec<i64>)> {
    let places = texts.iter().try_fold(0, |most, (_, text)| Some(decimals(text)?.max(most)))?;
    let places = u32::try_from(places).ok().filter(|&places| places <= 15)?;
    let number = |text: &str| {
        let digits = text.trim_start_matches('-');
        if digits.starts_with('0') && digits.as_bytes().get(1).is_some_and(u8::is_ascii_digit) {
            return None;
        }
        let mut bytes = digits.bytes().filter(|&byte| byte != b'.');
        let size =
            bytes.try_fold(0i64, |n, byte| n.checked_mul(10)?.checked_add((byte - b'0').into()))?;
        let own = if places == 0 { 0 } else { decimals(text)? as u32 };
        let size = size.checked_mul(10i64.pow(places - own))?;
        Some(if digits.len() < text.len() { -size } else { size })
    };
    let values = texts.iter().map(|(_, text)| number(text)).collect::<Option<_>>()?;
    Some((if places == 0 { Kind::Whole } else { Kind::Decimal(places) }, values))
}
