//! The list of what the students' copy tells: each key of its `cotejo.toml` and `case.toml` files.

use std::collections::HashSet;
use std::path::Path;

use serde::Serialize;
use toml::Table;

use super::{StudentsCopy, name_in_copy};
use crate::compare::Rule;
use crate::corpus::model::{Case, Corpus, LanguageSpec, ProblemSpec};
use crate::description::Source;
use crate::kinds;
use crate::results::{Criterion, Item};
use crate::units::{Bytes, Limits};

/// A table under construction.
#[derive(Default)]
struct Keys(Table);

impl Keys {
    /// Sets `key`, unless `value` is `None`.
    fn set(&mut self, key: &str, value: Option<impl Serialize>) -> &mut Self {
        let value = value.map(|it| toml::Value::try_from(it).expect("settings are TOML values"));
        self.0.extend(value.map(|value| (key.to_owned(), value)));
        self
    }

    /// Sets the limits and the comparison that differ from those that are `inherited`.
    fn judged(&mut self, (limits, rule): (Limits, Rule), inherited: (Limits, Rule)) -> &mut Self {
        self.set("time", (limits.time_ms != inherited.0.time_ms).then(|| time(limits.time_ms)));
        self.set("memory", (limits.memory != inherited.0.memory).then(|| size(limits.memory)));
        if rule != inherited.1 {
            self.set("compare", Some(rule.mode)).set("ignore_case", Some(rule.ignore_case));
            self.set("tolerance", rule.tolerance).set("compare_like", rule.foreign);
        }
        self
    }
}

/// The whole `cotejo.toml`, given the tables of its problems.
pub(super) fn course(corpus: &Corpus, locale: Option<&str>, problems: Table) -> Table {
    let languages = corpus.languages.iter();
    let languages: Table =
        languages.map(|(name, spec)| (name.clone(), language(corpus, spec).into())).collect();
    let form = corpus.defaults.form.as_ref().map(|form| {
        let mut keys = Keys::default();
        keys.set("files", form.files.as_ref()).set("programs_at_top", Some(form.programs_at_top));
        keys.0
    });
    let mut keys = Keys::default();
    keys.set("students_copy", Some(true)).set("locale", locale).set("hand_in", form);
    keys.set("language", (!languages.is_empty()).then_some(languages));
    keys.set("problem", Some(problems));
    keys.0
}

fn language(corpus: &Corpus, spec: &LanguageSpec) -> Table {
    // A folder inside the course is not in the copy. One outside it is where a toolchain lies.
    let course = corpus.config.as_deref().and_then(|it| std::path::absolute(it).ok());
    let is_outside = |path: &&std::path::PathBuf| {
        let course = course.as_deref().and_then(Path::parent);
        path.is_absolute() && course.is_none_or(|course| !path.starts_with(course))
    };
    let read: Vec<_> = spec.read.iter().flatten().filter(is_outside).collect();
    let read: Vec<_> = read.iter().map(|path| path.to_string_lossy()).collect();
    let mut keys = Keys::default();
    keys.set("flags", spec.flags.as_ref()).set("compiler", spec.compiler.as_ref());
    keys.set("time_factor", spec.time_factor).set("extensions", spec.extensions.as_ref());
    keys.set("build", spec.build.as_ref()).set("run", spec.run.as_ref());
    keys.set("read", (!read.is_empty()).then_some(read));
    keys.0
}

/// A problem's table. `checker` and `drivers` are paths in the copy.
pub(super) fn problem(
    corpus: &Corpus,
    spec: &ProblemSpec,
    checker: Option<&String>,
    drivers: Vec<String>,
) -> Table {
    let (kind, usual) = (kind_in_copy(spec.kind, spec), Limits::default());
    let is_named_as_a_kind = kinds::find(&spec.name.to_ascii_lowercase()).is_some();
    let checker = checker.zip(spec.checker.as_ref()).map(|(program, (_, protocol))| {
        let mut keys = Keys::default();
        keys.set("program", Some(program)).set("protocol", Some(protocol));
        keys.0
    });
    // One that only validates for the teacher's generator would make the copy invalid.
    let input = spec.input.as_ref().filter(|input| input.check_generation().is_ok());
    let forgive = spec.rubric.forgive.iter();
    let forgive: Table = forgive
        .map(|(what, share)| (what.name().to_owned(), format!("{}%", percent(*share)).into()))
        .collect();
    let rubric: Vec<_> = spec.rubric.items.iter().map(|it| item(corpus, spec, it)).collect();

    let mut keys = Keys::default();
    keys.judged((spec.limits, spec.compare), (usual, Rule::default()));
    keys.set("output", (spec.limits.output != usual.output).then(|| size(spec.limits.output)));
    keys.set("kind", kind.or(is_named_as_a_kind.then_some("none")));
    keys.set("options", (kind.is_some() && !spec.options.is_empty()).then_some(&spec.options));
    keys.set("entry", spec.entry.as_ref()).set("input", input.map(|it| description(it.source())));
    keys.set("checker", checker).set("driver", (!drivers.is_empty()).then_some(drivers));
    keys.set("complexity", spec.complexity.map(|bound| bound.to_string()));
    keys.set("max_size", spec.max_size.map(|size| size.to_string()));
    keys.set("languages", spec.languages.as_ref());
    keys.set("allowed_imports", spec.allowed_imports.as_ref());
    keys.set("points", Some(spec.rubric.points));
    keys.set("forgive", (!forgive.is_empty()).then_some(forgive));
    keys.set("rubric", (!rubric.is_empty()).then_some(rubric));
    // A visible case stays so even in a folder that is named like a hidden group.
    keys.set("hidden", Some(Vec::<String>::new()));
    keys.0
}

/// What a case sets for itself, apart from its texts and files.
pub(super) fn case(case: &Case, spec: &ProblemSpec) -> Table {
    let kind = kind_in_copy(case.kind, spec);
    let has_options = kind.is_some() && case.options != spec.options;
    let mut keys = Keys::default();
    keys.judged((case.limits, case.compare), (spec.limits, spec.compare));
    keys.set("kind", kind.filter(|_| case.kind != spec.kind));
    keys.set("options", has_options.then_some(&case.options));
    keys.set("description", case.description.as_ref());
    keys.set("args", (!case.arguments.is_empty()).then_some(&case.arguments));
    keys.set("points", (case.points != 1.0).then_some(case.points));
    keys.0
}

/// Where the teacher's reference replaced a kind's solver, the kind may not give the answers that the copy states.
fn kind_in_copy(kind: Option<&'static str>, spec: &ProblemSpec) -> Option<&'static str> {
    kind.filter(|_| spec.reference.is_none())
}

fn description(source: &Source) -> Table {
    let values: Table =
        (source.values.iter()).map(|(name, text)| (name.clone(), text.as_str().into())).collect();
    let mut keys = Keys::default();
    keys.set("layout", Some(&source.layout)).set("values", Some(values));
    keys.set("rules", (!source.rules.is_empty()).then_some(&source.rules));
    keys.set("size", source.size.as_ref());
    keys.0
}

/// An item that the copy cannot measure is the teacher's to mark, so a student sees it as pending.
fn item(corpus: &Corpus, spec: &ProblemSpec, item: &Item) -> Table {
    let mut keys = Keys::default();
    keys.set("name", Some(&item.name)).set("weight", Some(item.weight));
    keys.set("extra", item.extra.then_some(true));
    let can_search = kind_in_copy(spec.kind, spec).is_some() && spec.generator.is_none();
    let by = match &item.by {
        Criterion::Cases { names, all_or_nothing } => {
            let names: HashSet<&str> = names.iter().map(String::as_str).collect();
            let visible = corpus.cases.iter().filter(|it| it.problem == spec.name);
            let (own, others): (Vec<_>, Vec<_>) = visible
                .filter(|case| StudentsCopy::takes(case))
                .partition(|case| names.contains(&*case.name));
            if own.is_empty() {
                "manual"
            } else {
                let own: Vec<_> = own.into_iter().map(name_in_copy).collect();
                keys.set("cases", (!others.is_empty()).then_some(own));
                keys.set("all_or_nothing", all_or_nothing.then_some(true));
                "cases"
            }
        }
        Criterion::Complexity if can_search => "complexity",
        Criterion::Stress if can_search => "stress",
        Criterion::Complexity | Criterion::Stress | Criterion::Manual => "manual",
        Criterion::Memory => "memory",
        Criterion::Imports => "imports",
        Criterion::HandIn => "hand-in",
    };
    keys.set("by", Some(by));
    keys.0
}

/// A share of 1 in hundredths, without the noise of binary fractions.
fn percent(share: f64) -> f64 {
    (share * 1e8).round() / 1e6
}

fn time(ms: u64) -> String {
    if ms.is_multiple_of(1000) { format!("{}s", ms / 1000) } else { format!("{ms}ms") }
}

/// Exact, which a size's usual spelling is not.
fn size(Bytes(bytes): Bytes) -> String {
    let mut units = [("GiB", 30), ("MiB", 20), ("KiB", 10)].into_iter();
    let (unit, shift) =
        units.find(|(_, shift)| bytes.trailing_zeros() >= *shift).unwrap_or(("B", 0));
    format!("{}{unit}", bytes >> shift)
}
