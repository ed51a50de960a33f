//! Values that refer to earlier ones: the keys of operations, and names from an earlier list.

use foldhash::HashSet;

use super::limits::is_under;
use super::series::expected_repeats;
use super::{Facts, Key, NotEmpty, Role, Rule, Term, all_differ, distinct};
use crate::draft::columns::{Column, Kind, Table};
use crate::draft::structure::{Shape, loops_around};

/// How keywords start, in English and Spanish. Only where the inputs cannot tell are these asked.
const ADDING: [&str; 10] =
    ["add", "ins", "push", "put", "enq", "agreg", "alta", "encol", "apil", "+"];
const REMOVING: [&str; 15] = [
    "pop", "deq", "extra", "rem", "del", "undo", "poll", "serve", "sac", "desen", "desap", "elim",
    "atend", "borr", "-",
];
const PEEKING: [&str; 9] =
    ["top", "peek", "front", "back", "min", "max", "first", "prim", "frente"];

/// The lines of one row that has keywords.
struct Operations<'t> {
    table: &'t Table<'t>,
    row: usize,
    keywords: Vec<&'t str>,
    /// For each keyword, the column of the first value after it.
    keys: Vec<Option<usize>>,
    /// For each run through the block: each line's keyword, and its first value or 0.
    runs: Vec<Vec<(usize, i64)>>,
}

pub(super) fn operations(table: &Table, facts: &mut Facts) {
    for (row, shape) in table.structure.shapes.iter().enumerate() {
        let Some(Shape::Keywords(branches)) = shape else { continue };
        let Some(operations) = Operations::of(table, row, branches.iter().map(|it| it.0).collect())
        else {
            continue;
        };
        if let Some(adder) = operations.adder() {
            operations.keys(facts, adder);
            operations.not_empty(facts, adder);
        }
        operations.tallies(facts);
    }
}

impl<'t> Operations<'t> {
    fn of(table: &'t Table<'t>, row: usize, keywords: Vec<&'t str>) -> Option<Self> {
        let block = *loops_around(&table.structure.steps, row).last()?;
        let first = |branch| {
            let is_first =
                |it: &Column| (it.place.row, it.place.word, it.branch) == (row, 1, Some(branch));
            table.columns.iter().position(|it| is_first(it) && !it.is_list)
        };
        let keys: Vec<_> = (0..keywords.len()).map(first).collect();
        let mut lines = table.structure.reading.spans[row].iter().cloned().flatten().peekable();
        let mut taken = vec![0; keywords.len()];
        let mut runs = Vec::new();
        for span in table.spans(Some(block)) {
            let mut run = Vec::new();
            while let Some(at) = lines.next_if(|&at| at < span.end) {
                let keyword = table.lines[at].first();
                let branch = keywords.iter().position(|known| *known == keyword)?;
                run.push((
                    branch,
                    keys[branch].map_or(0, |key| table.columns[key].values[taken[branch]]),
                ));
                taken[branch] += 1;
            }
            runs.push(run);
        }
        Some(Self { table, row, keywords, keys, runs })
    }

    fn is_named(&self, branch: usize, starts: &[&str]) -> bool {
        let keyword = self.keywords[branch].to_lowercase();
        starts.iter().any(|start| keyword.starts_with(start))
    }

    /// The operation that puts things in: the one named so, or else the one that is most often first to use a key.
    fn adder(&self) -> Option<usize> {
        let mut firsts = vec![0; self.keywords.len()];
        for run in &self.runs {
            let mut seen = HashSet::default();
            run.iter()
                .take(2000)
                .for_each(|&(branch, key)| firsts[branch] += usize::from(seen.insert(key)));
        }
        let with_keys =
            (0..self.keywords.len()).rev().filter(|&branch| self.keys[branch].is_some());
        with_keys.max_by_key(|&branch| (self.is_named(branch, &ADDING), firsts[branch]))
    }

    /// For each keyword, how many of its keys were present and how many absent, if those in `dropping` remove theirs.
    fn replay(&self, adder: usize, dropping: &[usize]) -> Vec<(usize, usize)> {
        let mut found = vec![(0, 0); self.keywords.len()];
        for run in &self.runs {
            let mut present = HashSet::default();
            for &(branch, key) in run {
                let was_there = match branch {
                    _ if branch == adder => !present.insert(key),
                    _ if dropping.contains(&branch) => present.remove(&key),
                    _ => present.contains(&key),
                };
                *if was_there { &mut found[branch].0 } else { &mut found[branch].1 } += 1;
            }
        }
        found
    }

    fn keys(&self, facts: &mut Facts, adder: usize) {
        let Some(leader) = self.keys[adder] else { return };
        let (columns, added) = (&self.table.columns, &self.table.columns[leader]);
        let mut found = self.replay(adder, &[]);
        let is_user = |&(branch, key): &(usize, usize)| {
            let (column, (present, absent)) = (&columns[key], found[branch]);
            let overlaps =
                column.least <= added.most && added.least <= column.most && added.is_numeric();
            let is_free =
                facts.about[key].ceiling.is_none() && facts.about[leader].ceiling.is_none();
            let is_similar =
                overlaps && (0.25..4.0).contains(&(column.most as f64 / added.most as f64));
            branch != adder
                && column.kind == added.kind
                && !facts.about[key].role.is_count()
                && (absent == 0 || (is_free && (present * 4 > absent || is_similar)))
        };
        let with_keys =
            self.keys.iter().enumerate().filter_map(|(branch, key)| Some((branch, (*key)?)));
        let users: Vec<_> = with_keys.filter(is_user).collect();
        if users.is_empty() || facts.about[leader].role.is_count() {
            return;
        }
        let mut strict: Vec<_> =
            users.iter().map(|it| it.0).filter(|&branch| found[branch].1 == 0).collect();
        strict.sort_by_key(|&branch| !self.is_named(branch, &REMOVING));
        let mut dropping = Vec::new();
        for &branch in &strict {
            if !self.is_named(branch, &REMOVING) && (!dropping.is_empty() || found[branch].0 < 4) {
                continue;
            }
            dropping.push(branch);
            let with_it = self.replay(adder, &dropping);
            if strict.iter().all(|&other| with_it[other].1 == 0) {
                found = with_it;
            } else {
                dropping.pop();
            }
        }
        // Tests that never ask for an absent key follow a statement that promises sound operations.
        let runs = self.table.runs(added);
        let is_promised =
            strict.len() == users.len() || expected_repeats(self.table, added, &runs) >= 4.0;
        let is_new = found[adder].0 == 0 && is_promised;
        facts.about[leader].role = Role::Id;
        facts.about[leader].key =
            if is_new { Some(Key::New) } else { (!strict.is_empty()).then_some(Key::Add) };
        if is_new && !dropping.is_empty() && runs.iter().all(|run| all_differ(*run)) {
            facts.rules.push(Rule::Unique(vec![leader]));
        }
        for (branch, key) in users {
            let mark = if dropping.contains(&branch) { Key::Drop } else { Key::Old };
            let about = &mut facts.about[key];
            (about.role, about.like, about.key) =
                (Role::Id, Some(leader), strict.contains(&branch).then_some(mark));
            let ceiling = &mut facts.about[leader].ceiling;
            *ceiling = ceiling.filter(|&ceiling| is_under(self.table, &columns[key], ceiling));
        }
    }

    /// Finds the operations with no key that never meet an empty structure, such as `POP` and `TOP`.
    fn not_empty(&self, facts: &mut Facts, adder: usize) {
        let branches = 0..self.keywords.len();
        let adds = |&branch: &usize| {
            branch == adder || (self.keys[branch].is_some() && self.is_named(branch, &ADDING))
        };
        let drops = |&branch: &usize| {
            self.keys[branch].is_some_and(|key| facts.about[key].key == Some(Key::Drop))
        };
        let adding: Vec<_> = branches.clone().filter(adds).collect();
        let mut removing: Vec<_> = branches.clone().filter(drops).collect();
        // How often each keyword came when nothing was there.
        let when_empty = |removing: &[usize]| {
            let mut times = vec![0; self.keywords.len()];
            for run in &self.runs {
                let mut size = 0i64;
                for (branch, _) in run {
                    times[*branch] += usize::from(size <= 0);
                    size +=
                        i64::from(adding.contains(branch)) - i64::from(removing.contains(branch));
                }
            }
            times
        };
        let mut bare: Vec<_> = branches.filter(|&branch| self.keys[branch].is_none()).collect();
        bare.sort_by_key(|&branch| !self.is_named(branch, &REMOVING));
        let mut guarded = Vec::new();
        for &branch in &bare {
            let before: usize = when_empty(&removing).iter().sum();
            removing.push(branch);
            let times = when_empty(&removing);
            let empties_it = times.iter().sum::<usize>() >= before + 12;
            let is_believed =
                self.is_named(branch, &REMOVING) || (guarded.is_empty() && empties_it);
            if is_believed && removing.iter().all(|&each| times[each] == 0) {
                guarded.push(branch);
            } else {
                removing.pop();
            }
        }
        let times = when_empty(&removing);
        let was_often_empty = times.iter().sum::<usize>() >= self.runs.len() + 30;
        bare.retain(|&branch| times[branch] == 0 && !guarded.contains(&branch));
        guarded.extend(
            bare.into_iter().filter(|&branch| was_often_empty || self.is_named(branch, &PEEKING)),
        );
        if !guarded.is_empty() {
            facts.not_empty.push(NotEmpty { row: self.row, adding, removing, guarded });
        }
    }

    /// Finds the numbers that say how many lines have one keyword.
    fn tallies(&self, facts: &mut Facts) {
        let table = self.table;
        let Some(column) = table.columns.iter().find(|column| column.place.row == self.row) else {
            return;
        };
        let (spans, counter) =
            (table.spans(column.blocks.last().copied()), table.counter_of(column));
        for total in
            table.numbers_before(column).into_iter().filter(|&total| Some(total) != counter)
        {
            let totals =
                || spans.iter().map(|span| table.columns[total].at(span.start.saturating_sub(1)));
            let tallies = |branch| {
                self.runs
                    .iter()
                    .map(move |run| run.iter().filter(|it| it.0 == branch).count() as i64)
            };
            let branch = (0..self.keywords.len()).find(|&branch| tallies(branch).eq(totals()));
            let Some(branch) = branch.filter(|_| table.columns[total].most > 2) else { continue };
            facts.rules.push(Rule::Tally { row: self.row, branch, total });
            facts.about[total].role = Role::Count;
            let Some(counter) = counter else { continue };
            facts.about[counter].at_least.push(Term::plus(total, 0));
            let ratios = self
                .runs
                .iter()
                .zip(totals())
                .map(|(run, total)| run.len().checked_div(total as usize));
            if let Some(times) =
                ratios.collect::<Option<Vec<_>>>().and_then(|ratios| ratios.into_iter().max())
            {
                facts.about[counter].at_most.push(Term::Linear {
                    column: total,
                    times: times as i64 + 1,
                    plus: 0,
                });
            }
        }
    }
}

/// Finds the columns whose values come from an earlier list, always or often.
pub(super) fn references(table: &Table, facts: &mut Facts) {
    for (index, column) in table.columns.iter().enumerate() {
        let is_free = |about: &super::About| {
            about.ceiling.is_none() && about.like.is_none() && about.among.is_none()
        };
        let about = &facts.about[index];
        if !is_free(about)
            || about.role != Role::Plain
            || !matches!(column.kind, Kind::Whole | Kind::Word)
        {
            continue;
        }
        let sources = table.columns[..index].iter().enumerate().filter(|&(source, earlier)| {
            let is_key = (facts.about[source].role == Role::Id
                && column.place.row == earlier.place.row)
                || (column.place == earlier.place && column.kind == Kind::Word);
            let is_list = earlier.place.row < column.place.row && earlier.branch.is_none() && {
                earlier.is_list || !column.blocks.starts_with(&earlier.blocks)
            };
            earlier.kind == column.kind && is_free(&facts.about[source]) && (is_list || is_key)
        });
        let shares = sources
            .take(8)
            .filter_map(|(source, earlier)| Some((source, share(table, column, earlier)?)));
        match shares.max_by(|a, b| a.1.total_cmp(&b.1).then(b.0.cmp(&a.0))) {
            Some((source, 1.0)) => facts.about[index].among = Some(source),
            Some((source, 0.2..)) => facts.about[index].like = Some(source),
            _ => {}
        }
    }
}

/// The share of the values of `column` that `earlier` had before them. `None` if they could hardly have missed.
fn share(table: &Table, column: &Column, earlier: &Column) -> Option<f64> {
    let shared = column.blocks.iter().zip(&earlier.blocks).take_while(|(a, b)| a == b).count();
    let is_same_row = column.place.row == earlier.place.row;
    // Inside a block that both are in, each pass has its own list.
    let pass_starts = (shared > 0 && !is_same_row).then(|| {
        table.structure.reading.spans[column.blocks[shared - 1] + 1].iter().map(|span| span.start)
    });
    let mut starts: Vec<_> = pass_starts.into_iter().flatten().collect();
    starts.extend(table.inputs.iter().map(|input| input.start));
    starts.push(usize::MAX);
    starts.sort_unstable();
    let range = match earlier.kind {
        Kind::Word => distinct(&earlier.values).len() as f64,
        _ => earlier.most as f64 - earlier.least as f64 + 1.0,
    };
    let (mut hits, mut expected_misses, mut is_a_set) = (0, 0.0, true);
    for span in starts.windows(2).map(|pair| pair[0]..pair[1]) {
        let (mut known, mut sources) = (HashSet::default(), earlier.within(&span).peekable());
        for at in column.within(&span) {
            while let Some(source) =
                sources.next_if(|&source| earlier.lines[source] < column.lines[at])
            {
                is_a_set &= known.insert(earlier.values[source]);
            }
            hits += usize::from(known.contains(&column.values[at]));
            expected_misses += 1.0 - known.len() as f64 / range;
        }
    }
    // Chance alone would have missed far more often.
    let (values, misses) = (column.values.len() as f64, (column.values.len() - hits) as f64);
    let is_telling = expected_misses >= (values * 0.3).max(2.0)
        && (hits == column.values.len() || values - misses >= 3.0 * (values - expected_misses));
    (is_telling || (is_a_set && earlier.kind == Kind::Word))
        .then(|| hits as f64 / column.values.len() as f64)
}
