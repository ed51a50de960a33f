//! A compiled description. Its parts refer to each other by index.

use super::error::Place;
use super::formula::{Formula, Number, Operator};
use super::pattern::Pattern;
use super::words::Words;

/// The most values in a generated input.
pub(super) const MOST_VALUES: Number = 100_000_000;

#[derive(Debug, Default)]
pub(super) struct Model {
    pub body: Vec<Node>,
    pub names: Vec<Name>,
    pub fields: Vec<Field>,
    pub literals: Vec<Literal>,
    pub loops: Vec<Loop>,
    pub menus: Vec<Menu>,
    pub graphs: Vec<Graph>,
    pub totals: Vec<Total>,
    /// How many sets of values the rules need.
    pub sets: usize,
    /// The words of every choice.
    pub words: Words,
    /// The name whose value, or length, is the size.
    pub size: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Node {
    Literal(usize),
    Field(usize),
    EndOfLine,
    Loop(usize),
    Menu(usize),
}

/// Where something stands in the layout.
#[derive(Debug, Clone, Default)]
pub(super) struct Position {
    /// Grows from the top of the layout to its bottom.
    pub order: usize,
    /// The layout's line.
    pub line: usize,
    /// What it is inside of, from the outermost.
    pub blocks: Vec<Block>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Block {
    Loop(usize),
    /// A menu, and one of its branches.
    Branch(usize, usize),
}

impl Position {
    pub fn loops(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.blocks.iter().filter_map(|block| match block {
            Block::Loop(index) => Some(*index),
            Block::Branch(..) => None,
        })
    }

    pub fn is_in(&self, index: usize) -> bool {
        self.blocks.contains(&Block::Loop(index))
    }

    /// Whether every input that reaches `later` has passed here, in the same row.
    pub fn leads_to(&self, later: &Self) -> bool {
        self.order < later.order && later.blocks.starts_with(&self.blocks)
    }
}

/// An entry of `values`, or a count that the input does not hold.
#[derive(Debug)]
pub(super) struct Name {
    pub name: String,
    /// What it may be, as written.
    pub text: String,
    pub place: Place,
    /// Its decimal places, unless it is always a word.
    pub places: Option<u32>,
    /// Holds its value in every input.
    pub span: (Number, Number),
    /// Whether anything looks at its value after it is read. If not, a word needs no number.
    pub tracked: bool,
    pub role: Role,
}

/// What a value does to the rest of the input.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Plain,
    /// It bounds the values of a loop.
    Bound,
    /// It says how many rows, values, characters or vertices there are.
    Count,
}

/// One appearance of a name in the layout.
#[derive(Debug)]
pub(super) struct Field {
    pub name: usize,
    pub position: Position,
    /// The innermost loop around it.
    pub within: Option<usize>,
    pub domain: Domain,
    pub key: Option<Key>,
    pub duties: Vec<Duty>,
    /// No space comes before it.
    pub joined: bool,
    /// The sign that ends it, or else a space.
    pub stop: u8,
    /// It may hold spaces, if its pattern does.
    pub open: bool,
    /// It is all of its line, so an empty word is a blank line.
    pub alone: bool,
    /// Each says that a formula, linear in this value, compares so with zero. The generator solves them.
    pub limits: Vec<(Operator, Formula)>,
    /// Where the generator finds earlier keys to use again.
    pub reuse: Option<Reuse>,
}

#[derive(Debug)]
pub(super) enum Domain {
    Choice {
        ranges: Vec<[Formula; 2]>,
        words: Vec<Number>,
    },
    Pattern(Pattern),
    /// A member of this set.
    Among(usize),
}

impl Field {
    /// Its bounds, if it is one range and nothing else.
    pub fn range(&self) -> Option<&[Formula; 2]> {
        match &self.domain {
            Domain::Choice { ranges, words } if ranges.len() == 1 && words.is_empty() => {
                ranges.first()
            }
            _ => None,
        }
    }

    /// Whether its value must differ from those of other rows.
    pub fn is_exclusive(&self) -> bool {
        self.key == Some(Key::New)
            || self
                .duties
                .iter()
                .any(|duty| matches!(duty, Duty::Unique { names, .. } if names.len() == 1))
    }

    /// Whether its bounds or its lengths have an operand that passes `test`.
    pub fn depends_on(&self, test: &impl Fn(&Formula) -> bool) -> bool {
        match &self.domain {
            Domain::Choice { ranges, .. } => ranges.iter().flatten().any(|bound| bound.any(test)),
            Domain::Pattern(pattern) => pattern.any_length(test),
            Domain::Among(_) => false,
        }
    }
}

/// What an operation needs of its key, and does to it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Key {
    New,
    Add,
    Old,
    Drop,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Reuse {
    pub set: usize,
    /// It looks a key up, where others put it in.
    pub reads: bool,
}

/// A rule as written, for messages.
#[derive(Debug, Clone)]
pub(super) struct Quote {
    pub text: String,
    pub place: Place,
}

#[derive(Debug, Clone)]
pub(super) struct Check {
    pub condition: Formula,
    pub quote: Quote,
}

/// Something to check or to note when a value is read.
#[derive(Debug)]
pub(super) enum Duty {
    Check(Check),
    Total(usize),
    /// Keeps this set of keys.
    Key(Key, usize),
    Unique {
        set: usize,
        names: Vec<usize>,
        either_way: bool,
        /// The graph whose edges these are.
        graph: Option<usize>,
        quote: Quote,
    },
    Sorted {
        last: usize,
        descending: bool,
        quote: Quote,
    },
    /// Ends an edge of this graph.
    Edge(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Total {
    Sum,
    Count,
    Min,
    Max,
    Last,
}

/// A word that stands for itself.
#[derive(Debug)]
pub(super) struct Literal {
    pub text: String,
    pub position: Position,
    /// No space comes before it.
    pub joined: bool,
    /// No space comes after it.
    pub joins: bool,
    /// The totals that count it.
    pub counts: Vec<usize>,
}

/// A `repeat`, or a list within a line.
#[derive(Debug)]
pub(super) struct Loop {
    pub body: Vec<Node>,
    pub is_list: bool,
    pub count: Count,
    /// The words that follow its last row.
    pub sentinel: Vec<String>,
    pub quote: Quote,
    pub start: Position,
    pub end: Position,
    /// The totals and sets that start again when it does.
    pub totals: Vec<usize>,
    pub sets: Vec<usize>,
    /// Checked after its last row.
    pub checks: Vec<Check>,
    pub graphs: Vec<usize>,
    /// What `checks` say of running totals, so that the generator can keep to it row by row.
    pub caps: Vec<Cap>,
}

#[derive(Debug)]
pub(super) enum Count {
    Formula(Formula),
    /// The input does not hold it. This field stands for it, and its range binds inputs only if the teacher `stated` it.
    Unwritten {
        field: usize,
        stated: bool,
    },
}

#[derive(Debug)]
pub(super) struct Cap {
    pub total: Formula,
    pub most: Formula,
    /// The total must reach it too.
    pub exact: bool,
}

/// A `one of`.
#[derive(Debug, Default)]
pub(super) struct Menu {
    pub branches: Vec<Branch>,
    /// The innermost loop around it.
    pub within: Option<usize>,
    /// Each branch starts with a word of its own.
    pub by_first_word: bool,
}

#[derive(Debug)]
pub(super) struct Branch {
    pub body: Vec<Node>,
    /// Its first line, as written.
    pub quote: Quote,
    pub guard: Option<Check>,
    /// It seems to put something into the structure that the exercise is about.
    pub writes: bool,
}

#[derive(Debug)]
pub(super) struct Graph {
    pub vertices: Formula,
    /// The fields at the two ends of an edge.
    pub ends: [usize; 2],
    pub within: usize,
    /// The rules that say so.
    pub connected: Option<Quote>,
    pub tree: Option<Quote>,
    pub acyclic: Option<Quote>,
    /// The first rule about it. With none, it only looks like a graph, and binds no input.
    pub declared: Option<Quote>,
    pub directed: bool,
    /// No edge comes twice.
    pub unique: bool,
}

impl Graph {
    /// Whether `1 2` and `2 1` are one edge.
    pub fn either_way(&self) -> bool {
        self.declared.is_some() && !self.directed
    }
}

impl Model {
    pub fn fields_of(&self, name: usize) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(move |field| field.name == name)
    }

    pub fn span(&self, formula: &Formula) -> (Number, Number) {
        formula.span(&|name| self.names[name].span)
    }

    /// Whether a formula has one result in a whole input.
    pub fn is_fixed(&self, formula: &Formula) -> bool {
        !formula.any(&|operand| match operand {
            Formula::Value(name) => self.fields_of(*name).any(|field| field.within.is_some()),
            other => !matches!(other, Formula::Constant(_)),
        })
    }

    /// The least and greatest size that the bounds allow.
    pub fn sizes(&self) -> (u64, u64) {
        let Some(name) = self.size else { return (1, 1) };
        let (least, most) = match self.fields_of(name).next().map(|field| &field.domain) {
            Some(Domain::Pattern(pattern)) => pattern.run().map_or((1, 1), |(_, [least, most])| {
                (self.span(least).0.max(1), self.span(most).1.min(MOST_VALUES))
            }),
            _ => self.names[name].span,
        };
        let fit = |size: Number| size.clamp(0, i64::MAX.into()) as u64;
        (fit(least), fit(most))
    }

    /// The name that is a loop's whole count, if the two are in one block. Only then can the count be corrected afterwards.
    pub fn counter(&self, each: &Loop) -> Option<usize> {
        let Count::Formula(Formula::Value(name)) = each.count else { return None };
        let mut beside =
            self.fields_of(name).filter(|field| field.position.blocks == each.start.blocks);
        beside.any(|field| field.position.order < each.start.order).then_some(name)
    }
}
