//! Spells a word that fits a pattern, in a style.

use super::count::SMALL;
use super::profile::Style;
use super::random::{Fraction, Random};
use super::writer::{Stuck, Writer};
use crate::description::formula::Number;
use crate::description::model::{Duty, Field, MOST_VALUES};
use crate::description::pattern::{Class, Pattern};
use crate::description::state::State;

impl Writer<'_> {
    /// Spells a word into `scratch`, and gives its number if anything needs that.
    pub(super) fn word(
        &mut self,
        field: &Field,
        pattern: &Pattern,
        style: Style,
    ) -> Result<Option<Number>, Stuck> {
        let (row, rows) = self.progress(field.within);
        let sorted = field.duties.iter().find_map(|duty| match duty {
            Duty::Sorted { descending, .. } => {
                Some(if *descending { Style::Descending } else { Style::Ascending })
            }
            _ => None,
        });
        let repeats =
            matches!(style, Style::Few(_) | Style::Least | Style::Largest | Style::Extreme);
        let style =
            sorted.unwrap_or(if repeats && field.is_exclusive() { Style::Uniform } else { style });
        let mut favourite;
        let random = match style {
            Style::Few(count) => {
                favourite =
                    Random::new(self.plan.habits[field.name].favourites[self.random.index(count)]);
                &mut favourite
            }
            _ => &mut self.random,
        };
        let mut rising = || {
            let stride = u64::MAX / rows as u64;
            row as u64 * stride + random.fraction() % stride
        };
        let fraction = match style {
            Style::Ascending => rising(),
            Style::Descending => !rising(),
            _ => random.fraction(),
        };
        // A word on its own grows with the size, like a count.
        let is_size = self.model.size == Some(field.name);
        let length = match pattern.run() {
            Some(_) if is_size && row == 0 => Some(self.size),
            Some(_) if is_size => Some(self.size.min(SMALL)),
            Some(_) if field.within.is_none() && self.size > SMALL => Some(self.size),
            Some(_) if field.within.is_none() && !repeats => Some(random.within(1, self.size + 2)),
            _ => None,
        };
        let longest = length.unwrap_or((10_000_000 / rows as u32).clamp(12, 1000).into());
        let (state, spaces, room) = (&self.state, field.open, MOST_VALUES);
        let mut speller =
            Speller { state, random, style, fraction, bits: 64, length, longest, spaces, room };
        self.scratch.clear();
        speller.spell(pattern, &mut self.scratch);
        if speller.room < 0
            || self.scratch.len() as Number * if is_size { 1 } else { rows - row }
                > 10 * MOST_VALUES
        {
            return Err(Stuck::TooLarge);
        }
        let sized = !(is_size && row == 0) || self.scratch.chars().count() as Number == self.size;
        let tracked = self.model.names[field.name].tracked;
        Ok(sized.then(|| if tracked { self.state.words.number(&self.scratch) } else { 0 }))
    }
}

struct Speller<'a, 'm> {
    state: &'a State<'m>,
    random: &'a mut Random,
    style: Style,
    /// Decides the first letters, so that a greater fraction gives a later word.
    fraction: Fraction,
    /// The bits of `fraction` that have not been used.
    bits: u32,
    /// The length that the word should have, if it stands for an input's size.
    length: Option<Number>,
    /// The most times that anything is repeated, unless the pattern demands more.
    longest: Number,
    spaces: bool,
    /// The repetitions that the word may still take. Below zero, it is too long and has been cut short.
    room: Number,
}

impl Speller<'_, '_> {
    /// One of so many options.
    #[inline(always)]
    fn choice(&mut self, count: usize) -> usize {
        let needed = usize::BITS - count.leading_zeros();
        if self.bits < needed + 8 {
            (self.fraction, self.bits) = (self.random.fraction(), 64);
        }
        let count =
            if matches!(self.style, Style::Small | Style::Close(_)) { count.min(3) } else { count };
        let wide = u128::from(self.fraction) * count as u128;
        (self.fraction, self.bits) = (wide as u64, self.bits - needed);
        let drawn = (wide >> 64) as usize;
        match self.style {
            Style::Least => 0,
            Style::Largest => count - 1,
            Style::Extreme if 2 * drawn < count => 0,
            Style::Extreme => count - 1,
            // Mostly the first, for a grid with few walls.
            Style::Spread | Style::Colliding if self.random.chance(2, 3) => 0,
            _ => drawn,
        }
    }

    fn spell(&mut self, pattern: &Pattern, out: &mut String) {
        match pattern {
            Pattern::Class(class) => out.push(class.letters[self.choice(class.letters.len())]),
            Pattern::Sequence(parts) => parts.iter().for_each(|part| self.spell(part, out)),
            Pattern::Either(parts) => {
                let part = &parts[self.choice(parts.len())];
                self.spell(part, out);
            }
            Pattern::Repeat(inner, times) => {
                let (least, most) = self.state.bounds(times);
                // An empty word would read as no word at all.
                let least = least
                    .max(Number::from(pattern.run().is_some() && out.is_empty()).min(most))
                    .max(0);
                let times = self.times(least, most.max(least));
                // Nested repetitions multiply, so they share what a word may take.
                self.room -= times;
                match &**inner {
                    _ if self.room < 0 => {}
                    Pattern::Class(class) => self.letters(class, times as usize, out),
                    inner => (0..times).for_each(|_| self.spell(inner, out)),
                }
            }
        }
    }

    fn times(&mut self, least: Number, most: Number) -> Number {
        let most = most.min(self.longest.max(least));
        let times = match (self.length, self.style) {
            (Some(length), _) => length,
            (_, Style::Least) => least,
            (_, Style::Largest) => most,
            (_, Style::Extreme) => self.random.choose(&[least, most]),
            (_, Style::Ascending | Style::Descending) => 8,
            (_, Style::Small | Style::Close(_)) => self.random.within(least, least + 1),
            _ => self.random.within(least, most.min(least + 11)),
        };
        times.clamp(least, most)
    }

    fn letters(&mut self, class: &Class, count: usize, out: &mut String) {
        let spaced = class.spaced && self.spaces;
        if self.style == Style::Uniform && !spaced && class.letters.len() <= 128 {
            // Eight letters from each random number, with no decision between them.
            for start in (0..count).step_by(8) {
                let mut fraction = self.random.fraction();
                for _ in start..count.min(start + 8) {
                    let wide = u128::from(fraction) * class.letters.len() as u128;
                    fraction = wide as u64;
                    out.push(class.letters[(wide >> 64) as usize]);
                }
            }
            return;
        }
        for at in 0..count {
            let space = spaced
                && at > 0
                && at + 1 < count
                && !out.ends_with(' ')
                && self.random.chance(1, 6);
            out.push(if space { ' ' } else { class.letters[self.choice(class.letters.len())] });
        }
    }
}
