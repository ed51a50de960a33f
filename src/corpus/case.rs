//! The files of one case into a valid case, or into what is wrong with it.

use std::path::Path;
use std::sync::Arc;

use super::config::Config;
use super::document::{Document, Fault, notice};
use super::model::{Answer, BrokenCase, Case, Input, ProblemSpec, Stated};
use super::pairs::{Part, Role};
use super::root::{Place, is_root_name};
use super::schema::{At, CaseFile, FilePath, Generate};
use super::{names, problem};
use crate::kinds::{self, Recipe};
use crate::results::Level;

/// Reads the case that `parts` make: a `case.toml` and its neighbours, or a whole pair.
pub(super) fn read(parts: &[Part], place: &Place, config: &Config) -> Result<Case, BrokenCase> {
    let first = &parts[0];
    let name = if first.case.is_empty() { &place.name } else { &first.case };
    let reader = Reader { name: name.as_str().into(), parts, place, config };
    let broken = |problem, fault| BrokenCase { name: reader.name.clone(), problem, fault };
    if first.role != Role::Description {
        let problem = reader.folder_problem();
        return reader.pair(problem).map_err(|fault| {
            broken(Some(problem.to_owned()), notice(Level::Error, &first.path, fault.message))
        });
    }
    let document =
        Document::read(&first.path).map_err(|fault| broken(reader.guess(None), fault))?;
    reader.described(&document).map_err(|fault| {
        broken(reader.guess(Some(&document)), document.notice(Level::Error, fault))
    })
}

/// The problem of a case that names none: its top folder's, or else the root's.
pub(super) fn folder_problem<'a>(part: &'a Part, place: &'a Place, config: &Config) -> &'a str {
    match part.case.split_once('/') {
        Some((top, _)) => top,
        None if part.of_folder && config.knows(&part.case) => &part.case,
        None => &place.name,
    }
}

struct Reader<'a> {
    name: Arc<str>,
    parts: &'a [Part],
    place: &'a Place,
    config: &'a Config,
}

impl Reader<'_> {
    fn folder_problem(&self) -> &str {
        folder_problem(&self.parts[0], self.place, self.config)
    }

    /// A case with all that its problem gives it.
    fn inherit(&self, spec: &ProblemSpec, input: Input, answer: Answer) -> Case {
        let hidden =
            self.config.problems.get(&spec.name).and_then(|problem| problem.hidden.as_ref());
        Case {
            name: self.name.clone(),
            file: self.parts[0].path.clone(),
            problem: spec.name.clone(),
            kind: spec.kind,
            options: spec.options.clone(),
            description: None,
            reference_only: matches!(answer, Answer::Error(_)),
            input,
            answer,
            points: 1.0,
            hidden: hidden.is_some_and(|patterns| patterns.matches(&self.name)),
            limits: spec.limits,
            compare: spec.compare,
        }
    }

    /// The case's one file in that role.
    fn file(&self, role: Role) -> Result<Option<Stated>, Fault> {
        // Beside a case.toml, output.txt is somebody's saved run.
        let described = self.parts[0].role == Role::Description;
        let is_run = |path: &Path| {
            path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("output.txt"))
        };
        let mut found = self
            .parts
            .iter()
            .filter(|part| part.role == role && !(described && is_run(&part.path)));
        match (found.next(), found.next()) {
            (Some(one), Some(other)) => Err(clash(one, other)),
            (Some(Part { path, trouble: Some(why), .. }), None) => {
                Err(Fault::whole(format!("cannot use {}: {why}", path.display())))
            }
            (part, _) => Ok(part.map(|part| Stated::File(part.path.clone()))),
        }
    }

    fn pair(&self, problem: &str) -> Result<Case, Fault> {
        let (Some(input), Some(answer)) = (self.file(Role::Input)?, self.file(Role::Answer)?)
        else {
            return Err(Fault::whole("is half a pair"));
        };
        Ok(self.inherit(&self.config.spec(problem), Input::Stated(input), Answer::Stated(answer)))
    }

    /// The problem of a case with these keys.
    fn problem(&self, kind: Option<&str>, problem: Option<&str>) -> Option<String> {
        let folder = self.folder_problem();
        let table = self.config.problems.get(folder);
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
        (known.is_some() || problem.is_some() || self.config.knows(self.folder_problem()))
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
        let mut spec = self.config.spec(&name).into_owned();
        if let Some(key) = &file.kind {
            let stated = self.config.problems.get(&name).is_some_and(|problem| problem.states_kind);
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
        if let Some(other) =
            self.parts[1..].iter().find(|part| !part.of_folder || part.role == Role::Description)
        {
            return Err(clash(&self.parts[0], other));
        }
        let spec = self.spec(&file)?;

        let input = match (stated(document, file.input, file.input_file, "input")?, file.generate) {
            (Some(_), Some(key)) => return Err(key.fault("the case already has an input")),
            (None, Some(key)) => Input::Generated(recipe(&key, &spec)?),
            (Some(text), None) => Input::Stated(text),
            (None, None) => Input::Stated(self.file(Role::Input)?.ok_or_else(|| {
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
                (None, None) => self.file(Role::Answer)?.map_or(Answer::Reference, Answer::Stated),
            };
        if !matches!(answer, Answer::Stated(_)) && spec.kind.is_none() && spec.reference.is_none() {
            return Err(Fault::whole(format!(
                "needs `expected`, `expected_file` or expected.txt, because the problem `{}` has no `kind` or `reference`",
                spec.name
            )));
        }
        let case = self.inherit(&spec, input, answer);
        Ok(Case {
            description: file.description,
            points: file.points.map_or(case.points, |points| points.0),
            hidden: file.hidden.unwrap_or(case.hidden),
            reference_only: case.reference_only || file.reference_only.unwrap_or(false),
            ..case
        })
    }
}

fn clash(one: &Part, other: &Part) -> Fault {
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
    match (&spec.generator, spec.kind.and_then(kinds::find)) {
        (Some(_), _) if recipe.profile.is_some() || !recipe.settings.is_empty() => {
            Err(key.fault("the problem's own generator takes only `size` and `seed`"))
        }
        (Some(_), _) => Ok(recipe),
        (None, Some(kind)) => {
            kind.check_recipe(&recipe).map(|()| recipe).map_err(|error| key.fault(error))
        }
        (None, None) => {
            Err(key.fault(format!("the problem `{}` has no `kind` or `generator`", spec.name)))
        }
    }
}
