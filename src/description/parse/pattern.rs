//! Reads a pattern.

use super::scope::Scope;
use super::{DEEPEST, split_outside, syntax};
use crate::description::error::{Mistake, Place};
use crate::description::formula::{Formula, LARGEST};
use crate::description::model::MOST_VALUES;
use crate::description::pattern::{Class, Pattern};

const LONGEST: usize = 500;
/// Matching takes time that grows as the word's length to this power.
const DEEPEST_REPEAT: usize = 3;

type Ranges = Vec<(char, char)>;

pub(super) fn parse(text: &str, place: Place, scope: &mut Scope<'_>) -> Result<Pattern, Mistake> {
    if text.len() > LONGEST {
        return place.refuse(format!("a pattern has at most {LONGEST} bytes"));
    }
    let mut parser = Parser { rest: text, end: place.plus(text.len()), scope };
    parser.take('^');
    let pattern = parser.either(0)?;
    if !parser.rest.is_empty() {
        return parser.place().refuse("this `)` closes nothing; write `\\)` for the character");
    }
    if nested_repeats(&pattern) > DEEPEST_REPEAT {
        return place
            .refuse(format!("repetitions nest at most {DEEPEST_REPEAT} deep in a pattern"));
    }
    Ok(pattern)
}

fn nested_repeats(pattern: &Pattern) -> usize {
    match pattern {
        Pattern::Class(_) => 0,
        Pattern::Sequence(parts) | Pattern::Either(parts) => {
            parts.iter().map(nested_repeats).max().unwrap_or(0)
        }
        Pattern::Repeat(inner, _) => 1 + nested_repeats(inner),
    }
}

struct Parser<'a, 'm> {
    rest: &'a str,
    end: Place,
    scope: &'a mut Scope<'m>,
}

impl Parser<'_, '_> {
    fn place(&self) -> Place {
        Place { offset: self.end.offset - self.rest.len(), ..self.end }
    }

    fn take(&mut self, wanted: char) -> bool {
        self.rest.strip_prefix(wanted).map(|rest| self.rest = rest).is_some()
    }

    fn next(&mut self) -> Option<char> {
        self.rest.chars().next().inspect(|c| self.rest = &self.rest[c.len_utf8()..])
    }

    fn either(&mut self, depth: usize) -> Result<Pattern, Mistake> {
        if depth > DEEPEST {
            return self.place().refuse(format!("brackets nest at most {DEEPEST} deep"));
        }
        let mut options = vec![self.sequence(depth)?];
        while self.take('|') {
            options.push(self.sequence(depth)?);
        }
        Ok(if options.len() == 1 { options.remove(0) } else { Pattern::Either(options) })
    }

    fn sequence(&mut self, depth: usize) -> Result<Pattern, Mistake> {
        let mut parts = Vec::new();
        // Spaces around a bar are for the eye, as in a choice.
        self.rest = self.rest.trim_start();
        loop {
            if self.rest == "$" || self.rest.trim_start().starts_with('|') {
                self.rest = self.rest.trim_start_matches('$').trim_start();
            }
            if self.rest.is_empty() || self.rest.starts_with(['|', ')']) {
                return Ok(if parts.len() == 1 {
                    parts.remove(0)
                } else {
                    Pattern::Sequence(parts)
                });
            }
            let part = self.atom(depth)?;
            parts.push(match self.times()? {
                Some(times) => Pattern::Repeat(Box::new(part), times),
                None => part,
            });
        }
    }

    fn atom(&mut self, depth: usize) -> Result<Pattern, Mistake> {
        let place = self.place();
        let (ranges, negated) = match self.next().unwrap_or(' ') {
            '(' => {
                self.rest = self.rest.strip_prefix("?:").unwrap_or(self.rest);
                let inner = self.either(depth + 1)?;
                return if self.take(')') {
                    Ok(inner)
                } else {
                    place.refuse("this `(` is not closed")
                };
            }
            '[' => {
                let negated = self.take('^');
                (self.class(place)?, negated)
            }
            '.' => (Vec::new(), true),
            '\\' if self.take('S') => (vec![(' ', ' '), ('\t', '\t')], true),
            '\\' => (self.escape()?, false),
            sign @ ('*' | '+' | '?' | '{') => {
                return place.refuse(format!(
                    "`{sign}` has nothing to repeat; write `[{sign}]` for the character"
                ));
            }
            plain => (vec![(plain, plain)], false),
        };
        let class = Class::new(ranges, negated)
            .ok_or_else(|| place.mistake("this allows no visible character"))?;
        Ok(Pattern::Class(Box::new(class)))
    }

    fn escape(&mut self) -> Result<Ranges, Mistake> {
        let place = self.place();
        match self.next() {
            Some('d') => Ok(vec![('0', '9')]),
            Some('w') => Ok(vec![('0', '9'), ('A', 'Z'), ('_', '_'), ('a', 'z')]),
            Some('s') => Ok(vec![(' ', ' '), ('\t', '\t')]),
            Some(sign) if !sign.is_alphanumeric() => Ok(vec![(sign, sign)]),
            _ => place.refuse("after `\\` a pattern takes `d`, `w`, `s`, `S` or a sign"),
        }
    }

    fn class(&mut self, opened: Place) -> Result<Ranges, Mistake> {
        let mut ranges = Vec::new();
        loop {
            let place = self.place();
            match self.next().ok_or_else(|| opened.mistake("this `[` is not closed"))? {
                ']' => return Ok(ranges),
                '\\' => ranges.extend(self.escape()?),
                first if self.rest.starts_with('-') && !self.rest.starts_with("-]") => {
                    self.next();
                    let last = self.next().unwrap_or(first);
                    if last < first {
                        return place.refuse(format!("`{first}-{last}` is backwards"));
                    }
                    ranges.push((first, last));
                }
                single => ranges.push((single, single)),
            }
        }
    }

    fn times(&mut self) -> Result<Option<[Formula; 2]>, Mistake> {
        let signs = [('?', [0, 1]), ('*', [0, LARGEST]), ('+', [1, LARGEST])];
        if let Some((_, times)) = signs.into_iter().find(|(sign, _)| self.take(*sign)) {
            return Ok(Some(times.map(Formula::Constant)));
        }
        let opened = self.place();
        if !self.take('{') {
            return Ok(None);
        }
        let (inner, rest) =
            self.rest.split_once('}').ok_or_else(|| opened.mistake("this `{` is not closed"))?;
        self.rest = rest;
        let mut length = |(at, text): (usize, &str), missing| match text.trim() {
            "" => Ok(Formula::Constant(missing)),
            _ => self.scope.whole(&syntax::formula(text, opened.plus(1 + at))?),
        };
        let times = match split_outside(inner, |c| c == ',')[..] {
            [least, most] => [length(least, 0)?, length(most, LARGEST)?],
            _ => {
                let [least, most] = syntax::range(inner, opened.plus(1))?;
                [self.scope.whole(&least)?, self.scope.whole(&most)?]
            }
        };
        let (least, most) =
            (self.scope.model.span(&times[0]).0, self.scope.model.span(&times[1]).1);
        if least.max(0) > most {
            return opened.refuse(format!("no length fits `{{{inner}}}`"));
        }
        if least > MOST_VALUES {
            return opened.refuse(format!("a word has at most {MOST_VALUES} characters"));
        }
        Ok(Some(times))
    }
}
