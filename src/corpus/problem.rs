//! A `[problem.NAME]` table, validated; and the keys `kind` and `options`, which cases have too.

use std::path::PathBuf;
use std::sync::Arc;

use super::described;
use super::document::{Document, Fault};
use super::model::ProblemSpec;
use super::names;
use super::rubric::{self, Patterns};
use super::schema::{At, FilePath, Name, Options, ProblemTable, slashed};
use crate::kinds::{self, Settings};

/// The `kind` of a problem that only shares a built-in one's name.
const NO_KIND: &str = "none";

/// A problem, with what can be settled only once its cases are known.
#[derive(Debug)]
pub(super) struct Problem {
    pub spec: ProblemSpec,
    /// The name in its table's heading.
    pub heading: At<String>,
    /// Whether the table has a `kind`, be it "none".
    pub states_kind: bool,
    pub hidden: Option<Patterns>,
    /// The `cases` of each rubric item.
    pub groups: Vec<Option<Patterns>>,
    /// Programs that are not there. A student's copy of a corpus may rightly lack them.
    pub absent: Vec<Fault>,
}

pub(super) fn validate(
    heading: At<String>,
    table: ProblemTable,
    defaults: &ProblemSpec,
    document: &Document,
) -> Result<Problem, Fault> {
    let folder = document.folder();
    let mut spec = defaults.named(&names::composed(&heading));
    check_name(&spec.name).map_err(|why| heading.fault(why))?;
    table.apply(&mut spec.limits, &mut spec.compare);
    if let Some(name) = &table.kind {
        spec.kind = kind(name)?;
    }
    spec.options = options(spec.kind, table.options.as_ref())?;

    let mut absent = Vec::new();
    let mut program = |key: At<FilePath>| {
        let path = names::resolve(folder, &key.0);
        absent.extend(key.require_file(&path).err());
        path
    };
    spec.reference = table.reference.map(&mut program);
    spec.generator = table.generator.map(&mut program);
    spec.validator = table.validator.map(&mut program);
    spec.checker =
        table.checker.map(|checker| (program(checker.program), checker.protocol)).or(spec.checker);
    if let Some(key) = table.driver {
        spec.drivers = key
            .0
            .iter()
            .map(|path| names::resolve(folder, slashed(path).as_ref()))
            .collect::<Vec<PathBuf>>();
        absent.extend(spec.drivers.iter().filter_map(|path| key.require_file(path).err()));
    }
    if let Some(solutions) = table.solutions {
        spec.solutions = solutions.validate(folder, &mut absent)?;
    }

    if let Some(input) = &table.input {
        spec.input =
            Some(Arc::new(described::compile(input, &document.text, spec.generator.is_none())?));
    }
    if let Some(profiles) = table.profiles.as_ref().filter(|_| spec.generator.is_none()) {
        return Err(profiles
            .fault("`profiles` names those of your own `generator`, and this problem has none"));
    }
    spec.profiles = table.profiles.map(|profiles| profiles.into_inner().0).unwrap_or_default();
    if let Some(size) = table.max_size.as_ref().filter(|size| size.0 == 0) {
        return Err(size.fault("the largest size must be 1 or more"));
    }
    spec.max_size = table.max_size.map(|size| size.0);
    spec.entry = table.entry.map(|path| names::of_path(path.0));
    spec.complexity = table.complexity.map(|growth| growth.0);
    spec.limits.output = table.output.map_or(spec.limits.output, |size| size.0);
    spec.allowed_imports = table.allowed_imports.map(|list| list.0).or(spec.allowed_imports);
    spec.rubric.points = table.points.map_or(spec.rubric.points, |points| points.0);
    table.forgive.iter().for_each(|forgive| forgive.apply(&mut spec.rubric));
    let groups;
    (spec.rubric.items, groups) = rubric::validate(table.rubric.unwrap_or_default(), &spec)?;
    let hidden = table.hidden.map(Patterns::new);
    Ok(Problem { spec, heading, states_kind: table.kind.is_some(), hidden, groups, absent })
}

/// A problem's name becomes the name of files and folders.
pub(super) fn check_name(name: &str) -> Result<(), &'static str> {
    if name.is_empty()
        || name.starts_with('.')
        || name.contains(['/', '\\'])
        || name.contains(char::is_control)
    {
        return Err(
            "a problem's name must be one that a file could have, without / or a leading dot",
        );
    }
    Ok(())
}

/// The kind that a `kind` key names.
pub(super) fn kind(key: &At<Name>) -> Result<Option<&'static str>, Fault> {
    let name = key.0.to_ascii_lowercase();
    match kinds::find(&name) {
        Some(kind) => Ok(Some(kind.name())),
        None if name == NO_KIND => Ok(None),
        None => {
            let known: Vec<_> =
                kinds::all().iter().map(|kind| kind.name()).chain([NO_KIND]).collect();
            Err(key.fault(names::unknown("kind", &key.0, &known)))
        }
    }
}

/// An `options` table, checked key by key so that a fault points at its own.
pub(super) fn options(kind: Option<&str>, table: Option<&Options>) -> Result<Settings, Fault> {
    let mut all = Settings::new();
    for (key, value) in table.into_iter().flatten() {
        let Some(kind) = kind.and_then(kinds::find) else {
            return Err(value.fault("only a built-in kind has options, and this names no `kind`"));
        };
        let mut one = Settings::from([(key.clone(), value.0.clone())]);
        kind.check_options(&one).map_err(|error| value.fault(error))?;
        all.append(&mut one);
    }
    Ok(all)
}
