//! Scores for a spreadsheet or a program.

use std::collections::HashMap;
use std::io::{self, Write};

use serde::{Serialize, Serializer};

use crate::copies::{Copies, Match, Scored};
use crate::report::csv::{text, writer};
use crate::report::locale::Locale;
use crate::results::FORMAT;

/// The scores of many pairs, highest first.
pub struct Table {
    /// The names that the indices in `scores` stand for.
    pub names: Vec<String>,
    /// The same for problems.
    pub problems: Vec<String>,
    /// One for each pair and problem.
    pub scores: Vec<Scored>,
}

#[derive(Serialize)]
pub(super) struct Row<'a> {
    pub problem: &'a str,
    pub a: &'a str,
    pub b: &'a str,
    pub score: f64,
}

impl Table {
    pub(super) fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.scores.iter().map(|scored| Row {
            problem: &self.problems[scored.problem as usize],
            a: &self.names[scored.a as usize],
            b: &self.names[scored.b as usize],
            score: crate::copies::rounded(scored.score),
        })
    }
}

impl Serialize for Table {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}

/// Writes the findings, and the scores of `all` pairs if they are given.
pub fn json(copies: &Copies, all: Option<&Table>, out: &mut dyn Write) -> io::Result<()> {
    #[derive(Serialize)]
    struct Stored<'a> {
        format: u32,
        #[serde(flatten)]
        copies: &'a Copies,
        #[serde(skip_serializing_if = "Option::is_none")]
        scores: Option<&'a Table>,
    }
    let mut out = io::BufWriter::new(out);
    serde_json::to_writer_pretty(&mut out, &Stored { format: FORMAT, copies, scores: all })?;
    writeln!(out)?;
    out.flush()
}

/// Writes a row for each pair and problem of `all`, or else for those that stand out.
pub fn csv(copies: &Copies, all: Option<&Table>, l: Locale, out: &mut dyn Write) -> io::Result<()> {
    let standing = copies.standing().flat_map(|pair| {
        pair.standing()
            .map(|it| (Row { problem: &it.problem, a: &pair.a, b: &pair.b, score: it.score }, it))
    });
    let mut table = writer(l, out)?;
    // Programs read these names, so they are the same in every language.
    table.write_record(["problem", "a", "b", "score", "stands_out", "share_a", "share_b"])?;
    // There may be millions of rows, so each name and number is formatted once.
    let numbers: Vec<String> =
        (0..=10_000).map(|it| l.decimal(format!("{:.4}", f64::from(it) / 1e4))).collect();
    let number = |value: f64| numbers[((value * 1e4).round() as usize).min(10_000)].as_str();
    let mut write = |names: [&str; 3], score: f64, found: Option<&Match>| {
        let rest =
            found.map_or(["0", "", ""], |it| ["1", number(it.shares[0]), number(it.shares[1])]);
        table.write_record(names.into_iter().chain([number(score)]).chain(rest))
    };
    if let Some(all) = all {
        let standing: HashMap<_, _, foldhash::fast::RandomState> =
            standing.map(|(row, found)| ([row.problem, row.a, row.b], found)).collect();
        let [problems, names] = [&all.problems, &all.names]
            .map(|list| list.iter().map(|it| text(it)).collect::<Vec<_>>());
        for (row, at) in all.rows().zip(&all.scores) {
            let cells =
                [&problems[at.problem as usize], &names[at.a as usize], &names[at.b as usize]];
            write(
                cells.map(String::as_str),
                row.score,
                standing.get(&[row.problem, row.a, row.b]).copied(),
            )?;
        }
    } else {
        for (row, found) in standing {
            write([&text(row.problem), &text(row.a), &text(row.b)], row.score, Some(found))?;
        }
    }
    table.flush()
}
