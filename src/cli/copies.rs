//! `cotejo copies`. The comments on the arguments are the text of `--help`.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::flags::{Marks, Reports, Source};
use super::{Status, guard, output};
use crate::copies::{self, Aliases, Class, Scored};
use crate::corpus::Selection;
use crate::report::copies::{self as show, Table};
use crate::report::{self, Locale};
use crate::run::{self, Context, Options};

pub(super) const EXAMPLES: &str = "\
Examples:
  cotejo copies entregas --cases tests --html evidence
  cotejo copies entregas.zip --template plantilla --past 2024.zip
  cotejo copies entregas --all --csv pairs.csv

The exit status is 0 whatever is found.";

#[derive(Args)]
pub(super) struct Arguments {
    /// A folder or zip with one entry for each submission
    class: PathBuf,
    /// Code that you gave out, which then counts for nothing. May be repeated
    #[arg(long, value_name = "PATH")]
    template: Vec<PathBuf>,
    /// An earlier class or a known solution, to compare the class with. May be repeated
    #[arg(long, value_name = "PATH")]
    past: Vec<PathBuf>,
    /// Only this problem. May be repeated
    #[arg(long, value_name = "NAME", help_heading = "Cases")]
    problem: Vec<String>,
    /// Compare whole submissions, even though there is a corpus
    #[arg(long, conflicts_with = "problem", help_heading = "Cases")]
    whole: bool,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    outputs: Outputs,
}

#[derive(Args)]
#[command(next_help_heading = "Reports (`-` is standard output)")]
struct Outputs {
    /// Give the score of every pair, and evidence for the closest, even if they do not stand out
    #[arg(long)]
    all: bool,
    /// Only the pairs with this submission; if repeated, only the pairs among those named
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,
    /// Replace the names in the files that are written
    #[arg(long)]
    anonymous: bool,
    /// A row for each pair and problem
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// The findings, with their evidence
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// The evidence page: a name that ends in .html, or a folder for copies.html
    #[arg(long, value_name = "PATH")]
    html: Option<PathBuf>,
    /// List every pair that stands out, however many there are
    #[arg(long, short)]
    verbose: bool,
}

pub(super) fn copies(arguments: Arguments, locale: Option<Locale>) -> Status {
    let Arguments { class, template, past, problem, whole, source, outputs } = arguments;
    let corpus =
        source.corpus_if_any(&Selection { problems: problem.clone(), ..Selection::default() })?;
    let mut problems = corpus.problems.clone();
    problems.retain(|spec| !whole && (problem.is_empty() || problem.contains(&spec.name)));
    if let Some(name) = problem.iter().find(|name| problems.iter().all(|spec| spec.name != **name))
    {
        return Err(format!("there is no problem `{name}`; name the corpus with --cases").into());
    }
    let page = outputs.html.as_deref().map(page_path);
    let (csv, json, html) = (outputs.csv.clone(), outputs.json.clone(), page.clone());
    let written = Reports { csv, json, html, ..Reports::default() };
    guard::keep_apart(&written, &Marks::default())?;
    for input in template.iter().chain(&past).chain([&class]) {
        guard::keep_inputs(&written, &corpus, Some(input))?;
    }
    if page.as_ref().is_some_and(|page| lies_in_a_submission(page, &class)) {
        return Err("the page holds several students' code, so it cannot go in a submission".into());
    }

    let excluded = written.paths().chain(&outputs.html).cloned().collect();
    let options = Options { outputs: excluded, ..source.options() };
    let context = Context { corpus: &corpus, options: &options, events: &|_| {} };
    let request =
        run::Request { class: &class, past: &past, templates: &template, problems: &problems };
    let (class, unopened) = run::gather(context, &request)?;
    let class = Class { closest: outputs.all, ..class };
    let locale = output::locale(locale, corpus.locale.as_deref());
    show::unopened(&unopened, &output::terminal_options(locale, false), &mut anstream::stderr())?;
    if class.works.iter().all(|work| work.past || work.programs.iter().all(Vec::is_empty)) {
        return Err(match problems.is_empty() {
            true => "no submission holds a source file that could be read",
            false => "no submission has a program for these problems; name their corpus with --cases, or use --whole",
        }
        .into());
    }
    outputs.deliver(&class, page, locale)
}

fn page_path(html: &Path) -> PathBuf {
    let is_file = html == "-" || html.extension().is_some_and(|it| it == "html" || it == "htm");
    if is_file { html.to_owned() } else { html.join(show::PAGE) }
}

/// Whether `page` is new, and in a folder that the class already has.
fn lies_in_a_submission(page: &Path, class: &Path) -> bool {
    let folder = page.parent().and_then(|folder| folder.canonicalize().ok());
    let is_inside =
        |(folder, class): (PathBuf, PathBuf)| folder != class && folder.starts_with(class);
    !page.exists() && folder.zip(class.canonicalize().ok()).is_some_and(is_inside)
}

impl Outputs {
    /// Compares the class, and keeps what was asked for.
    fn compare(&self, class: &Class) -> Result<(copies::Copies, Table), String> {
        let names: Vec<String> = class.works.iter().map(|work| work.name.clone()).collect();
        if let Some(name) = self.only.iter().find(|name| !names.contains(name)) {
            return Err(format!("--only: the class has no submission named `{name}`"));
        }
        let is_named: Vec<usize> = names.iter().map(|it| self.only.contains(it).into()).collect();
        let is_wanted = |it: &Scored| {
            self.all && is_named[it.a as usize] + is_named[it.b as usize] >= self.only.len().min(2)
        };
        let mut scores = Vec::new();
        let mut found = copies::compare(class, |it| scores.extend(Some(it).filter(is_wanted)));
        if !self.only.is_empty() {
            found.keep_only(&self.only);
        }
        // The bits of a positive number sort as it does.
        scores.sort_unstable_by_key(|it| (!it.score.to_bits(), it.a, it.b, it.problem));
        Ok((found, Table { names, problems: class.problems.clone(), scores }))
    }

    fn deliver(&self, class: &Class, page: Option<PathBuf>, locale: Locale) -> Status {
        let (found, mut table) = self.compare(class)?;
        let files = [&self.csv, &self.json, &page];
        let is_taken = files.into_iter().flatten().any(|it| it == "-" || it == "/dev/stdout");
        let mut screen = BufWriter::new(output::screen(is_taken));
        let options = output::terminal_options(locale, self.verbose);
        if self.all && files.iter().all(|file| file.is_none()) {
            show::all_pairs(&table, &options, &mut screen)?;
        }

        let aliases = self.anonymous.then(|| Aliases::new(table.names.iter().map(String::as_str)));
        let unnamed = aliases.as_ref().map(|aliases| {
            table.names.iter_mut().for_each(|name| *name = aliases.of(name).to_owned());
            aliases.apply(&found)
        });
        let (filed, all) = (unnamed.as_ref().unwrap_or(&found), self.all.then_some(&table));
        let save = |path: &Option<PathBuf>, write: &dyn Fn(&mut dyn Write) -> io::Result<()>| {
            let Some(path) = path else { return Ok(()) };
            match report::save(path, write) {
                Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                    Err(format!("cannot write {}: {error}", path.display()))
                }
                _ => Ok(()),
            }
        };
        let saved = [
            save(&self.csv, &|out| show::csv(filed, all, locale, out)),
            save(&self.json, &|out| show::json(filed, all, out)),
            save(&page, &|out| show::page(filed, locale, out)),
        ];

        show::terminal(&found, &options, &mut screen)?;
        if let Some(aliases) = &aliases {
            show::key(&found, aliases, &options, &mut screen)?;
        }
        if let Some(page) = page.filter(|page| page.is_file() && saved[2].is_ok()) {
            writeln!(screen, "  → {}", report::plain(&page.display().to_string()))?;
        }
        screen.flush()?;
        saved.into_iter().collect::<Result<(), _>>()?;
        Ok(0)
    }
}
