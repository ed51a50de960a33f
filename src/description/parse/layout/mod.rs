//! Reads the layout's lines and blocks. Its counts and conditions wait until the values are known.

mod line;

use super::scope::Scope;
use super::syntax::{self, in_name};
use super::{DEEPEST, add_name, find_name, split_outside, trim, unquote};
use crate::description::error::{Mistake, Part, Place};
use crate::description::formula::Formula;
use crate::description::model::{
    Block, Branch, Check, Count, Loop, Menu, Model, Node, Position, Quote,
};

/// A formula in the layout.
pub(super) enum Pending {
    Count(usize, Quote),
    /// A menu, a branch and where that starts.
    Guard(usize, usize, Position, Quote),
}

#[derive(Clone, Copy)]
struct Line<'a> {
    indent: usize,
    text: &'a str,
    place: Place,
}

struct Reader<'a> {
    model: &'a mut Model,
    /// Those still to read, with the next one last.
    lines: Vec<Line<'a>>,
    position: Position,
    pending: Vec<Pending>,
}

pub(super) fn read<'a>(model: &'a mut Model, layout: &'a str) -> Result<Vec<Pending>, Mistake> {
    let (mut lines, mut start) = (Vec::new(), Place::start(Part::Layout));
    for line in layout.split_inclusive(['\n', '\r']) {
        let (text, place) = trim(line, start);
        let margin = line.chars().take_while(|c| c.is_whitespace());
        let indent =
            margin.fold(0, |column, c| if c == '\t' { column / 4 * 4 + 4 } else { column + 1 });
        lines.extend((!text.is_empty()).then_some(Line { indent, text, place }));
        start = start.plus(line.len());
    }
    let Some(&first) = lines.first() else {
        return Place::start(Part::Layout).refuse("the layout is empty");
    };
    lines.reverse();
    let mut reader = Reader { model, lines, position: Position::default(), pending: Vec::new() };
    reader.model.body = reader.block(first.indent)?;
    match reader.lines.last() {
        Some(line) => line.place.refuse("this line is indented less than the first"),
        None => Ok(reader.pending),
    }
}

pub(super) fn resolve(model: &mut Model, pending: Vec<Pending>) -> Result<(), Mistake> {
    for each in pending {
        match each {
            Pending::Count(index, quote) => {
                let at = model.loops[index].start.clone();
                let count =
                    Scope::new(model, at).whole(&syntax::formula(&quote.text, quote.place)?)?;
                if model.span(&count).1 < 0 {
                    return quote
                        .place
                        .refuse(format!("the count `{}` is always negative", quote.text));
                }
                model.loops[index].count = Count::Formula(count);
            }
            Pending::Guard(menu, branch, at, quote) => {
                let condition =
                    Scope::new(model, at).condition(&syntax::formula(&quote.text, quote.place)?)?;
                model.menus[menu].branches[branch].guard = Some(Check { condition, quote });
            }
        }
    }
    Ok(())
}

fn words(text: &str) -> Vec<(usize, &str)> {
    split_outside(text, char::is_whitespace)
        .into_iter()
        .filter(|(_, word)| !word.is_empty())
        .collect()
}

fn quote(text: &str, place: Place) -> Quote {
    let (text, place) = trim(text, place);
    Quote { text: text.into(), place }
}

impl<'a> Reader<'a> {
    fn next(&mut self) -> Position {
        self.position.order += 2;
        self.position.clone()
    }

    /// The indentation of the block under a line, if it has one.
    fn under(&self, line: Line<'_>) -> Option<usize> {
        self.lines.last().map(|next| next.indent).filter(|indent| *indent > line.indent)
    }

    fn take(&mut self, indent: usize) -> Result<Option<Line<'a>>, Mistake> {
        self.position.line += 1;
        match self.lines.pop_if(|line| line.indent >= indent) {
            Some(line) if line.indent > indent => line.place.refuse(
                "this line does not line up with those above it; only `repeat` and `one of` take an indented block",
            ),
            line => Ok(line),
        }
    }

    fn enter(&mut self, block: Block, place: Place) -> Result<(), Mistake> {
        self.position.blocks.push(block);
        if self.position.blocks.len() > DEEPEST {
            return place.refuse(format!("blocks nest at most {DEEPEST} deep"));
        }
        Ok(())
    }

    fn block(&mut self, indent: usize) -> Result<Vec<Node>, Mistake> {
        let mut nodes = Vec::new();
        while let Some(line) = self.take(indent)? {
            self.statement(line, &mut nodes)?;
        }
        Ok(nodes)
    }

    fn statement(&mut self, line: Line<'a>, nodes: &mut Vec<Node>) -> Result<(), Mistake> {
        let head = line.text.trim_end_matches(':');
        let lowered: Vec<_> = words(head).iter().map(|(_, word)| word.to_lowercase()).collect();
        let repeats = lowered.first().is_some_and(|word| word == "repeat");
        let opens = repeats || lowered == ["one", "of"];
        match self.under(line) {
            Some(indent) if repeats => {
                let count = head.trim_start_matches(in_name);
                let place = line.place.plus(head.len() - count.len());
                let count = count.strip_suffix(" times").unwrap_or(count);
                nodes.push(self.repeat(
                    quote(head, line.place),
                    count,
                    place,
                    false,
                    |reader| reader.block(indent),
                )?);
            }
            Some(indent) if opens => nodes.push(self.menu(indent)?),
            None if opens && line.text.starts_with(['r', 'o']) => {
                return line.place.refuse(format!("`{head}` needs indented lines below it"));
            }
            _ => self.line(line.text, line.place, nodes)?,
        }
        Ok(())
    }

    /// A loop, given its `COUNT`, `until …` or both.
    fn repeat(
        &mut self,
        whole: Quote,
        text: &str,
        place: Place,
        is_list: bool,
        body: impl FnOnce(&mut Self) -> Result<Vec<Node>, Mistake>,
    ) -> Result<Node, Mistake> {
        let parts = words(text);
        let until = parts.iter().position(|(_, word)| *word == "until");
        let count = quote(&text[..until.map_or(text.len(), |until| parts[until].0)], place);
        let ending: Vec<&str> = parts
            .iter()
            .skip(until.map_or(parts.len(), |until| until + 1))
            .map(|part| part.1)
            .collect();
        if ending.is_empty()
            && (until.is_some() || count.text.is_empty() || count.text.contains(".."))
        {
            return whole.place.refuse(format!(
                "say where `{}` ends: after a count such as `N`, `until 0` or `until end`",
                whole.text
            ));
        }
        let at_end = matches!(ending[..], ["end" | "EOF" | "eof"] | ["end", "of", _]);
        let sentinel = ending
            .iter()
            .filter(|_| !at_end)
            .flat_map(|word| unquote(word).unwrap_or(word).split_whitespace());
        let (index, start) = (self.model.loops.len(), self.next());
        let named = find_name(self.model, &count.text);
        let unread = named.filter(|name| {
            !self.model.fields_of(*name).any(|field| field.position.leads_to(&start))
        });
        self.model.loops.push(Loop {
            body: Vec::new(),
            is_list,
            count: Count::Formula(Formula::Constant(0)),
            sentinel: sentinel.map(str::to_owned).collect(),
            quote: whole.clone(),
            end: start.clone(),
            start,
            totals: Vec::new(),
            sets: Vec::new(),
            checks: Vec::new(),
            graphs: Vec::new(),
            caps: Vec::new(),
        });
        self.enter(Block::Loop(index), whole.place)?;
        self.model.loops[index].body = body(self)?;
        self.position.blocks.pop();
        let stated = !count.text.is_empty();
        if until.is_some() && (unread.is_some() || !stated || count.text.contains("..")) {
            let usual = if is_list && !at_end { "0..10^6" } else { "1..10^6" };
            let range = if stated { &count.text } else { usual };
            let name = unread.unwrap_or_else(|| {
                add_name(self.model, &format!("the count of {}", whole.text), range, count.place)
            });
            self.field(name, None);
            self.model.loops[index].count =
                Count::Unwritten { field: self.model.fields.len() - 1, stated };
        } else {
            self.pending.push(Pending::Count(index, count));
        }
        self.model.loops[index].end = self.next();
        Ok(Node::Loop(index))
    }

    fn menu(&mut self, indent: usize) -> Result<Node, Mistake> {
        let index = self.model.menus.len();
        self.model
            .menus
            .push(Menu { within: self.position.loops().next_back(), ..Menu::default() });
        while let Some(mut line) = self.take(indent)? {
            let branch = self.model.menus[index].branches.len();
            self.enter(Block::Branch(index, branch), line.place)?;
            if let Some(&(at, _)) = words(line.text).iter().skip(1).find(|(_, word)| *word == "if")
            {
                let (start, condition) =
                    (self.next(), quote(&line.text[at + 2..], line.place.plus(at + 2)));
                self.pending.push(Pending::Guard(index, branch, start, condition));
                line.text = line.text[..at].trim_end();
            }
            let mut body = Vec::new();
            self.statement(line, &mut body)?;
            if let Some(indent) = self.under(line) {
                body.extend(self.block(indent)?);
            }
            self.position.blocks.pop();
            self.model.menus[index].branches.push(Branch {
                body,
                quote: quote(line.text, line.place),
                guard: None,
                writes: false,
            });
        }
        let first_words =
            self.model.menus[index].branches.iter().filter_map(|branch| match branch.body[0] {
                Node::Literal(literal) => {
                    Some(&self.model.literals[literal]).filter(|literal| !literal.joins)
                }
                _ => None,
            });
        let different: foldhash::HashSet<_> = first_words.map(|literal| &literal.text).collect();
        self.model.menus[index].by_first_word =
            different.len() == self.model.menus[index].branches.len();
        Ok(Node::Menu(index))
    }
}
