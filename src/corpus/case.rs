//! The files of one case into a valid case, or into what is wrong with it.

use std::path::{Component, Path};

use super::document::{Document, Fault, notice};
use super::entries::Entry;
use super::files::{File, Sort};
use super::model::{Answer, BrokenCase, Case, Input, ProblemSpec, Stated};
use super::root::is_root_name;
use super::schema::{Arguments, At, CaseFile, FilePath, Generate, List, slashed};
use super::surroundings::Surroundings;
use super::{extras, names, problem};
use crate::kinds::{self, Recipe};
use crate::results::Level;

/// Reads the case that `entry` makes: a `case.toml` and its neighbours, or a pair.
pub(super) fn read(entry: &Entry<'_>, around: &Surroundings<'_>) -> Result<Case, BrokenCase> {
    let path = &entry.first().path;
    let reader = Reader { entry, around, folder_problem: around.problem(entry.named(), path) };
    let broken = |problem, fault| BrokenCase { name: around.name(&entry.name), problem, fault };
    if entry.descriptions.is_empty() {
        return reader.pair().map_err(|fault| {
            broken(
                Some(reader.folder_problem.to_owned()),
                notice(Level::Error, path, fault.message),
            )
        });
    }
    let document = Document::read(path).map_err(|fault| broken(reader.guess(None), fault))?;
    reader.described(&document).map_err(|fault| {
        broken(reader.guess(Some(&document)), document.notice(Level::Error, fault))
    })
}

struct Reader<'a> {
    entry: &'a Entry<'a>,
    around: &'a Surroundings<'a>,
    /// The case's problem, unless it names another.
    folder_problem: &'a str,
}

impl Reader<'_> {
    /// A case with all that its problem, `NAME.args` and `NAME.files` give it.
    fn inherit(&self, spec: &ProblemSpec, input: Input, answer: Answer) -> Result<Case, Fault> {
        let mut case =
            self.around.case(self.entry.named(), &self.entry.first().path, spec, input, answer);
        let extra = |sort| {
            let all: Vec<_> =
                self.entry.extras.iter().copied().filter(|it| it.sort == sort).collect();
            only(&all).map(|file| file.map(|file| file.path.as_path()))
        };
        if let Some(path) = extra(Sort::Arguments)? {
            case.arguments = extras::read_arguments(path).map_err(Fault::whole)?;
        }
        if let Some(path) = extra(Sort::WorkFolder)? {
            if !path.is_dir() {
                return Err(Fault::whole(format!("{} must be a folder", path.display())));
            }
            case.files = extras::work_files([(path, Path::new(""))]).map_err(Fault::whole)?;
        }
        Ok(case)
    }

    fn pair(&self) -> Result<Case, Fault> {
        let input = half(&self.entry.inputs)?.unwrap_or(NO_INPUT);
        let answer = half(&self.entry.answers)?.ok_or(Fault::whole("is half a pair"))?;
        let spec = self.around.config.spec(self.folder_problem);
        self.inherit(&spec, Input::Stated(input), Answer::Stated(answer))
    }

    /// The problem of a case with these keys.
    fn problem(&self, kind: Option<&str>, problem: Option<&str>) -> Option<String> {
        let folder = self.folder_problem;
        let table = self.around.config.problems.get(folder);
        let name = match (problem, kind) {
            (Some(problem), _) => problem,
            (None, Some(kind)) if table.is_none_or(|table| table.spec.kind != Some(kind)) => kind,
            _ if table.is_none() && is_root_name(folder) => return None,
            _ => folder,
        };
        Some(name.to_owned())
    }

    /// The problem of a broken case, as far as its file or its folder shows it.
    fn guess(&self, document: Option<&Document>) -> Option<String> {
        let table: toml::Table =
            document.and_then(|document| document.parse().ok()).unwrap_or_default();
        let key = |key| table.get(key).and_then(toml::Value::as_str).map(names::composed);
        let (kind, problem) = (key("kind"), key("problem"));
        let known = kind.as_deref().and_then(kinds::find).map(|kind| kind.name());
        // A mistyped key may be the very one that names the problem.
        (known.is_some() || problem.is_some() || self.around.config.knows(self.folder_problem))
            .then(|| self.problem(known, problem.as_deref()))?
    }

    fn spec(&self, file: &CaseFile) -> Result<ProblemSpec, Fault> {
        let kind = file.kind.as_ref().map(problem::kind).transpose()?.flatten();
        if let Some(key) = &file.problem {
            problem::check_name(&key.0).map_err(|why| key.fault(why))?;
        }
        let name = self.problem(kind, file.problem.as_ref().map(|key| key.0.as_str())).ok_or_else(|| {
            Fault::whole("names no problem: add `kind` or `problem`, or move the case into its problem's folder")
        })?;
        let mut spec = self.around.config.spec(&name).into_owned();
        if let Some(key) = &file.kind {
            let stated =
                self.around.config.problems.get(&name).is_some_and(|problem| problem.states_kind);
            if spec.kind != kind && (stated || spec.kind.is_some()) {
                let other = spec.kind.unwrap_or("none");
                return Err(key.fault(format!("the problem `{name}` has the kind `{other}`")));
            }
            spec.kind = kind;
        }
        spec.options.append(&mut problem::options(spec.kind, file.options.as_ref())?);
        file.apply(&mut spec.limits, &mut spec.compare);
        Ok(spec)
    }

    fn described(&self, document: &Document) -> Result<Case, Fault> {
        let file: CaseFile = document.parse()?;
        if let [one, other, ..] = self.entry.descriptions[..] {
            return Err(clash(one, other));
        }
        let spec = self.spec(&file)?;
        let has_extras =
            file.args.is_some() || file.files.is_some() || !self.entry.extras.is_empty();

        let input = match (stated(document, file.input, file.input_file, "input")?, file.generate) {
            (Some(_), Some(key)) => return Err(key.fault("the case already has an input")),
            (None, Some(key)) => Input::Generated(recipe(&key, &spec)?),
            (Some(text), None) => Input::Stated(text),
            (None, None) => Input::Stated(half(&self.entry.inputs)?.or(has_extras.then_some(NO_INPUT)).ok_or_else(|| {
                Fault::whole("has no input: add `input`, `input_file` or `generate`, or put input.txt beside it")
            })?),
        };
        let answer =
            match (stated(document, file.expected, file.expected_file, "expected")?, file.error) {
                (Some(_), Some(key)) => {
                    return Err(key.fault("a case cannot expect both an output and an error"));
                }
                (None, Some(key)) => Answer::Error(key.into_inner()),
                (Some(text), None) => Answer::Stated(text),
                (None, None) => {
                    half(&self.entry.answers)?.map_or(Answer::Reference, Answer::Stated)
                }
            };
        if !matches!(answer, Answer::Stated(_)) && spec.kind.is_none() && spec.reference.is_none() {
            return Err(Fault::whole(format!(
                "needs `expected`, `expected_file` or expected.txt, because the problem `{}` has no `kind` or `reference`",
                spec.name
            )));
        }
        let mut case = self.inherit(&spec, input, answer)?;
        if let Some(key) = &file.args {
            if !case.arguments.is_empty() {
                return Err(key.fault("the case also has a file of arguments; keep one of the two"));
            }
            case.arguments = arguments(key).map_err(|why| key.fault(why))?;
        }
        if let Some(key) = &file.files {
            if !case.files.is_empty() {
                return Err(key.fault("the case also has a folder of files; keep one of the two"));
            }
            case.files = work_files(key, document.folder()).map_err(|why| key.fault(why))?;
        }
        Ok(Case {
            description: file.description,
            points: file.points.map_or(case.points, |points| points.0),
            hidden: file.hidden.unwrap_or(case.hidden),
            reference_only: case.reference_only || file.reference_only.unwrap_or(false),
            ..case
        })
    }
}

/// The input of a case that gives a program only arguments or files.
const NO_INPUT: Stated = Stated::Inline { text: String::new(), line: 1 };

/// The one file among `files`, if it can be read.
fn only<'a>(files: &[&'a File]) -> Result<Option<&'a File>, Fault> {
    match files {
        [one, other, ..] => Err(clash(one, other)),
        [File { path, trouble: Some(why), .. }] => {
            Err(Fault::whole(format!("cannot use {}: {why}", path.display())))
        }
        _ => Ok(files.first().copied()),
    }
}

/// An input or an answer. Several files will do if they hold the same text.
fn half(files: &[&File]) -> Result<Option<Stated>, Fault> {
    let stated = |file: &File| match &file.member {
        Some(member) => Stated::Member((**member).clone()),
        None => Stated::File(file.path.clone()),
    };
    if let [first, others @ ..] = files
        && !others.is_empty()
        && let Ok(text) = stated(first).read()
        && others.iter().all(|other| stated(other).read().is_ok_and(|other| other == text))
    {
        return Ok(Some(stated(first)));
    }
    Ok(only(files)?.map(stated))
}

fn arguments(key: &Arguments) -> Result<Vec<String>, String> {
    match key {
        Arguments::Line(line) => extras::split(&line.to_string()),
        Arguments::List(items) => extras::checked(items.iter().map(ToString::to_string).collect()),
    }
}

/// A path inside the case's folder stays as it is typed. Of one that leads out of it, only the last name stays.
fn work_files(key: &List, folder: &Path) -> Result<Vec<extras::WorkFile>, String> {
    let typed: Vec<_> = key.0.iter().map(|path| slashed(path)).collect();
    let mut sources = Vec::new();
    for typed in typed.iter().map(Path::new) {
        let typed = typed.strip_prefix(".").unwrap_or(typed);
        let last = typed.file_name().ok_or("each of `files` must name a file or a folder")?;
        let is_inside = typed.components().all(|part| matches!(part, Component::Normal(_)));
        sources
            .push((names::resolve(folder, typed), if is_inside { typed } else { last.as_ref() }));
    }
    extras::work_files(sources.iter().map(|(path, name)| (path.as_path(), *name)))
}

fn clash(one: &File, other: &File) -> Fault {
    let (one, other) = (one.path.display(), other.path.display());
    Fault::whole(format!("{one} and {other} both stand for this case; remove or rename one"))
}

/// The text under `key`, or the file under `key_file`.
fn stated(
    document: &Document,
    text: Option<At<String>>,
    file: Option<At<FilePath>>,
    key: &str,
) -> Result<Option<Stated>, Fault> {
    match (text, file) {
        (Some(_), Some(file)) => Err(file.fault(format!("give `{key}` or `{key}_file`, not both"))),
        (Some(text), None) => {
            // TOML drops a line break that follows the opening quotes.
            let opens = ["\"\"\"\n", "'''\n"]
                .iter()
                .any(|quotes| document.text[text.start()..].starts_with(quotes));
            let line = document.line_of(text.start()) + usize::from(opens);
            Ok(Some(Stated::Inline { text: text.into_inner(), line }))
        }
        (None, Some(file)) => {
            let path = names::resolve(document.folder(), &file.0);
            file.require_file(&path).map(|()| Some(Stated::File(path)))
        }
        (None, None) => Ok(None),
    }
}

fn recipe(key: &At<Generate>, spec: &ProblemSpec) -> Result<Recipe, Fault> {
    let recipe = Recipe {
        size: key.size.0,
        seed: key.seed.as_ref().map_or(0, |seed| seed.0),
        profile: key.profile.clone(),
        settings: key
            .settings
            .iter()
            .map(|(name, value)| (name.clone(), value.0.clone()))
            .collect(),
    };
    spec.check_recipe(&recipe).map(|()| recipe).map_err(|why| key.fault(why))
}
