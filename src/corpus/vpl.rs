//! Reads the `.cases` file of Moodle's Virtual Programming Lab, which holds all of a problem's cases.

use std::ops::Range;

use super::document::{Document, Fault};
use super::extras;
use super::model::Stated;
use crate::compare::{Foreign, Mode, Rule};

/// One case of the file.
#[derive(Debug)]
pub(super) struct VplCase {
    pub title: String,
    pub input: Stated,
    pub answer: Stated,
    pub compare: Rule,
    pub arguments: Vec<String>,
    pub time_ms: Option<u64>,
    reduction: Option<(Reduction, Range<usize>)>,
}

/// What failing a case takes from the grade.
#[derive(Debug, Clone, Copy)]
enum Reduction {
    Points(f64),
    Percent(f64),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Key {
    Case,
    Input,
    Output,
    Reduction,
    Arguments,
    Time,
    ExitCode,
    InputEnd,
    OutputEnd,
    NextEnd,
    /// Wording of VPL's own report, which may span lines.
    Message,
    /// The same, on one line.
    Wording,
    /// What cotejo cannot do, by name.
    Refused(&'static str),
}

/// The key and the value of a line that is a statement. VPL reads only the letters of a key.
fn statement(line: &str) -> Option<(Key, &str)> {
    let (key, value) = line.split_once('=').filter(|_| !line.trim_start().starts_with('#'))?;
    let key: String = key.chars().filter(char::is_ascii_alphabetic).collect();
    let key = match key.to_ascii_lowercase().as_str() {
        "case" => Key::Case,
        "input" => Key::Input,
        "output" => Key::Output,
        "gradereduction" => Key::Reduction,
        "programarguments" | "programargs" => Key::Arguments,
        "timelimit" => Key::Time,
        "expectedexitcode" => Key::ExitCode,
        "inputend" => Key::InputEnd,
        "outputend" => Key::OutputEnd,
        "multilineend" => Key::NextEnd,
        "failmessage"
        | "failoutputmessage"
        | "failexitcodemessage"
        | "passmessage"
        | "timeoutmessage"
        | "finalreportmessage" => Key::Message,
        "casetitleformat" | "failmark" | "passmark" | "errormark" | "timeoutmark" => Key::Wording,
        "programtorun" => Key::Refused("`program to run`"),
        "variation" => Key::Refused("`variation`"),
        _ => return None,
    };
    Some((key, value))
}

#[derive(Debug, Clone)]
struct Statement {
    key: Key,
    value: String,
    /// Its first line, from 1, and that line's bytes.
    line: usize,
    span: Range<usize>,
}

impl Statement {
    fn fault(&self, message: impl Into<String>) -> Fault {
        Fault { span: Some(self.span.clone()), message: message.into() }
    }

    fn refusal(&self, what: &str, remedy: &str) -> Fault {
        self.fault(format!("cotejo does not support VPL's {what}; {remedy}"))
    }

    fn number(&self, text: &str) -> Result<f64, Fault> {
        let number = text.trim().replace(',', ".").parse().ok();
        number.filter(|it| (0.0..=86_400.0).contains(it)).ok_or(self.fault("expected a number"))
    }
}

fn statements(text: &str) -> Result<Vec<Statement>, Fault> {
    let starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1));
    let mut lines = text.lines().zip(starts).zip(1..).peekable();
    let (mut all, mut input_end, mut output_end, mut next_end) = (Vec::new(), "", "", "");
    while let Some(((line, start), number)) = lines.next() {
        let span = start..start + line.len();
        let Some((key, first)) = statement(line) else {
            if line.trim().is_empty() || line.trim_start().starts_with('#') {
                continue;
            }
            return Err(Fault { span: Some(span), message: "this is no statement of VPL".into() });
        };
        let mut value = first.to_owned();
        match key {
            Key::InputEnd => input_end = first.trim(),
            Key::OutputEnd => output_end = first.trim(),
            Key::NextEnd => next_end = first.trim(),
            Key::Input | Key::Output | Key::Message => {
                let end = match (std::mem::take(&mut next_end), key) {
                    ("", Key::Input) => input_end,
                    ("", Key::Output) => output_end,
                    (end, _) => end,
                };
                let mut last = first;
                let has_end = |line: &str| !end.is_empty() && line.contains(end);
                while !has_end(last)
                    && let Some(((line, _), _)) =
                        lines.next_if(|((line, _), _)| !end.is_empty() || statement(line).is_none())
                {
                    value.extend(["\n", line]);
                    last = line;
                }
                if has_end(last) {
                    value.truncate(value.find(end).unwrap_or(value.len()));
                } else if key == Key::Input {
                    value.push('\n');
                }
            }
            _ => {}
        }
        all.push(Statement { key, value, line: number, span });
    }
    Ok(all)
}

/// The cases of a file. Statements before the first `case` apply to all.
pub(super) fn read(document: &Document, most: usize) -> Result<Vec<VplCase>, Fault> {
    let all = statements(&document.text)?;
    let first = all.iter().position(|it| it.key == Key::Case).unwrap_or(all.len());
    let (defaults, cases) = all.split_at(first);
    // An input and an output without a `case` are a case of their own, as in VPL's first evaluator.
    let is_case = defaults.iter().any(|it| it.key == Key::Output);
    let lone = Some(defaults).filter(|_| is_case);
    let defaults = if is_case { &[] } else { defaults };
    let cases: Vec<_> =
        lone.into_iter().chain(cases.chunk_by(|_, next| next.key != Key::Case)).collect();
    let shared: usize = defaults.iter().map(|it| it.value.len() + 16).sum();
    if cases.is_empty() {
        return Err(Fault::whole("holds no cases"));
    } else if cases.len() > most || shared.saturating_mul(cases.len()) > 1 << 28 {
        return Err(Fault::whole("holds more cases than the limit"));
    }
    cases.into_iter().map(|own| case(defaults, own)).collect()
}

fn case(defaults: &[Statement], own: &[Statement]) -> Result<VplCase, Fault> {
    let all = || defaults.iter().chain(own);
    let last = |key| all().rfind(|it| it.key == key);
    for statement in all().filter(|it| !it.value.trim().is_empty()) {
        let what = match statement.key {
            Key::Refused(what) => what,
            Key::ExitCode if statement.value.trim() != "0" => "`expected exit code`",
            _ => continue,
        };
        return Err(statement.refusal(what, "remove it, or write this case in another way"));
    }
    let mut outputs = own.iter().filter(|it| it.key == Key::Output);
    let output = outputs.next().ok_or_else(|| own[0].fault("this case has no `output`"))?;
    if let Some(second) = outputs.next() {
        let remedy = "keep one, or give the problem a `checker`";
        return Err(second.refusal("several outputs for one case", remedy));
    }
    let (answer, compare) = comparison(&output.value).ok_or_else(|| {
        output.refusal("regular expressions", "write the text, or give the problem a `checker`")
    })?;
    let reduction = |it: &Statement| {
        let reduction = match it.value.trim().strip_suffix('%') {
            Some(percent) => Reduction::Percent(it.number(percent)?),
            None => Reduction::Points(it.number(&it.value)?),
        };
        Ok((reduction, it.span.clone()))
    };
    let time = |it: &Statement| Ok(((it.number(&it.value)? * 1000.0) as u64).max(1));
    let arguments = |it: &Statement| extras::split(&it.value).map_err(|why| it.fault(why));
    let input = last(Key::Input);
    Ok(VplCase {
        title: last(Key::Case).map_or("", |it| it.value.trim()).to_owned(),
        input: Stated::Inline {
            text: input.map(|it| it.value.clone()).unwrap_or_default(),
            line: input.unwrap_or(output).line,
        },
        answer: Stated::Inline { text: answer, line: output.line },
        compare,
        arguments: last(Key::Arguments).map(arguments).transpose()?.unwrap_or_default(),
        time_ms: last(Key::Time).map(time).transpose()?,
        reduction: last(Key::Reduction).map(reduction).transpose()?,
    })
}

/// The answer, and the comparison that VPL chooses by its form. `None` for a regular expression.
fn comparison(output: &str) -> Option<(String, Rule)> {
    let output = output.trim();
    let (at_end, rest) = output.strip_prefix('*').map_or((false, output), |rest| (true, rest));
    let rule = |mode, foreign| Rule { mode, foreign: Some(foreign), ..Rule::default() };
    let is_number = |word: &str| {
        word.starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first))
            && word.parse::<f64>().is_ok_and(f64::is_finite)
    };
    if let Some(text) = rest.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some((text.to_owned(), rule(Mode::Exact, Foreign::VplText { at_end })))
    } else if output.len() > 2 && output.strip_prefix('/').is_some_and(|rest| rest.contains('/')) {
        None
    } else if rest.split_whitespace().all(is_number) {
        Some((format!("{}\n", rest.trim()), rule(Mode::Tokens, Foreign::VplNumbers { at_end })))
    } else {
        let words = Rule { ignore_case: true, ..rule(Mode::Tokens, Foreign::VplWords) };
        Some((format!("{output}\n"), words))
    }
}

/// How the cases share a problem's points.
#[derive(Debug, PartialEq)]
pub(super) enum Sharing {
    /// By these weights, whose mean is 1.
    Weights(Vec<f64>),
    /// One failure loses them all.
    AllOrNothing,
}

/// VPL takes each failed case's reduction from the full grade. Only two forms of that are a way of sharing points.
pub(super) fn sharing(cases: &[VplCase], points: f64) -> Result<Sharing, Fault> {
    let count = cases.len() as f64;
    let share = |case: &VplCase| match case.reduction {
        None => 1.0 / count,
        Some((Reduction::Percent(percent), _)) => percent / 100.0,
        Some((Reduction::Points(lost), _)) => lost / points,
    };
    let shares: Vec<f64> = cases.iter().map(share).collect();
    let total: f64 = shares.iter().sum();
    // Three cases of 33% are meant as thirds.
    if (total - 1.0).abs() <= 0.0101 {
        return Ok(Sharing::Weights(shares.iter().map(|share| share / total * count).collect()));
    }
    let is_all = |case: &VplCase| matches!(case.reduction, Some((Reduction::Percent(100.0..), _)));
    if cases.iter().all(is_all) {
        return Ok(Sharing::AllOrNothing);
    }
    Err(Fault {
        span: cases.iter().find_map(|case| case.reduction.clone()).map(|(_, span)| span),
        message: format!(
            "cotejo supports VPL's `grade reduction` only where the reductions add up to the whole grade, or each is 100%. These add up to {:.0}% of the problem's {points} points. Set `points` in cotejo.toml to VPL's maximum grade, or give the problem a rubric",
            total * 100.0
        ),
    })
}
