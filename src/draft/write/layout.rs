//! Writes the layout.

use super::Writer;
use super::words::literal;
use crate::draft::facts::{Key, Rule};
use crate::draft::structure::{Count, List, Place, Repeat, Shape, Step, Words, loops_around};

impl Writer<'_> {
    pub(super) fn layout(&self) -> String {
        let structure = self.table.structure;
        let mut layout = String::new();
        for (at, step) in structure.steps.iter().enumerate() {
            let mut line =
                |depth: usize, text: &str| layout += &format!("{}{text}\n", "  ".repeat(depth));
            let depth = loops_around(&structure.steps, at).len();
            match (step, &structure.shapes[at]) {
                // A description's list takes no line when it is empty, so it needs no block.
                (Step::Open(Repeat::Times(Count::OneIfAny(_))) | Step::Close, _) => {}
                (Step::Open(repeat), _) => {
                    line(depth, &format!("repeat {}", self.repeat(at, *repeat)));
                }
                (_, Some(Shape::Plain(words))) => {
                    line(depth, &self.words(at, None, *words).join(" "))
                }
                (_, Some(Shape::Keywords(branches))) => {
                    line(depth, "one of");
                    for (branch, (_, words)) in branches.iter().enumerate() {
                        let mut words = self.words(at, Some(branch), *words);
                        words.insert(0, self.keyword(at, branch));
                        words.extend(self.guard(at, branch));
                        line(depth + 1, &words.join(" "));
                    }
                }
                _ => line(depth, &self.name_at(Place { row: at, word: 0 }, None)),
            }
        }
        layout
    }

    fn repeat(&self, block: usize, repeat: Repeat) -> String {
        let end = match repeat {
            Repeat::Times(count) => return self.count(count, None),
            Repeat::Until(end) => end.split(' ').map(sentinel).collect::<Vec<_>>().join(" "),
            Repeat::ToTheEnd => "end".into(),
        };
        let passes = self.table.structure.reading.passes(block).into_iter();
        let (least, most) =
            passes.fold((1, 1), |(least, most), passes| (passes.min(least), passes.max(most)));
        format!("{least}..{most} until {end}")
    }

    fn count(&self, count: Count, branch: Option<usize>) -> String {
        match count {
            Count::Fixed(count) => count.to_string(),
            Count::Linear { of, times, plus } => {
                super::linear(&self.name_at(of, branch), times, plus)
            }
            Count::OneIfAny(of) => format!("min(1, {})", self.name_at(of, branch)),
            Count::Product(a, b) => {
                format!("{}*{}", self.name_at(a, branch), self.name_at(b, branch))
            }
        }
    }

    fn name_at(&self, place: Place, branch: Option<usize>) -> String {
        self.table.find(place, branch).map(|column| self.names[column].clone()).unwrap_or_default()
    }

    fn words(&self, row: usize, branch: Option<usize>, words: Words) -> Vec<String> {
        let columns = self.table.columns.iter().enumerate();
        let columns =
            columns.filter(|(_, column)| (column.place.row, column.branch) == (row, branch));
        let word = |(index, column): (usize, &crate::draft::columns::Column)| {
            let name = &self.names[index];
            match (words.list.filter(|_| column.is_list), self.facts.about[index].key) {
                (Some(List::Counted(count)), _) => format!("{name}[{}]", self.count(count, branch)),
                (Some(List::Until(end)), _) => {
                    format!("{name}[{} until {}]", self.lengths(index), sentinel(end))
                }
                (Some(List::ToTheEnd), _) => format!("{name}[{} until end]", self.lengths(index)),
                (None, Some(Key::New)) => format!("new({name})"),
                (None, Some(Key::Add)) => format!("add({name})"),
                (None, Some(Key::Old)) => format!("old({name})"),
                (None, Some(Key::Drop)) => format!("drop({name})"),
                (None, None) => self.constant(index).unwrap_or_else(|| name.clone()),
            }
        };
        columns.map(word).collect()
    }

    /// The range of lengths of a list that has no count.
    fn lengths(&self, index: usize) -> String {
        let (column, about) = (&self.table.columns[index], &self.facts.about[index]);
        let lists = self.table.runs(column);
        let row = self.table.structure.reading.spans[column.place.row].iter().cloned().flatten();
        let keyword = column
            .branch
            .and(column.lines.first())
            .map(|&at| self.table.lines[at as usize].first());
        let lines =
            row.filter(|&at| keyword.is_none_or(|keyword| self.table.lines[at].first() == keyword));
        let shortest =
            lists.iter().map(|list| list.len()).min().filter(|_| lines.count() == lists.len());
        // A route needs two stops, so a shortest list of two may be the rule.
        let least = shortest.map_or(0, |shortest| if shortest > 2 { 1 } else { shortest });
        let most = lists.iter().map(|list| list.len()).max().unwrap_or(0);
        match about.ceiling.filter(|_| self.facts.rules.contains(&Rule::Unique(vec![index]))) {
            Some(ceiling) => {
                let room = ceiling.plus + 1 - about.least.unwrap_or(column.least);
                format!("{least}..min({most}, {})", super::linear(&self.names[ceiling.of], 1, room))
            }
            None => format!("{least}..{most}"),
        }
    }

    pub(super) fn keyword(&self, row: usize, branch: usize) -> String {
        match &self.table.structure.shapes[row] {
            Some(Shape::Keywords(branches)) => literal(branches[branch].0, |_| false),
            _ => String::new(),
        }
    }

    fn guard(&self, row: usize, branch: usize) -> Option<String> {
        let rule =
            self.facts.not_empty.iter().find(|it| it.row == row && it.guarded.contains(&branch))?;
        let sum = |branches: &[usize]| {
            let counts: Vec<_> =
                branches.iter().map(|&it| format!("count({})", self.keyword(row, it))).collect();
            if counts.is_empty() { "0".into() } else { counts.join(" + ") }
        };
        Some(format!("if {} < {}", sum(&rule.removing), sum(&rule.adding)))
    }
}

fn sentinel(word: &str) -> String {
    if word.parse::<i64>().is_ok() { word.into() } else { literal(word, |_| true) }
}
