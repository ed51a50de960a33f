//! `problem.yaml`, in the legacy, 2023-07 and 2025-09 versions of the format.

use std::path::Path;

use super::yaml::{Yaml, text_of};
use super::{Package, Program, TimeLimit, Timing, flags, programs};
use crate::corpus::document::notice;
use crate::corpus::names;
use crate::results::{Level, Notice};
use crate::units::{self, Bytes};

const VERSIONS: [&str; 6] =
    ["legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09-draft", "2025-09"];
const KEYS: &[&str] = &[
    "problem_format_version",
    "type",
    "name",
    "uuid",
    "version",
    "author",
    "credits",
    "source",
    "source_url",
    "license",
    "rights_owner",
    "embargo_until",
    "limits",
    "validation",
    "validator_flags",
    "grading",
    "scoring",
    "keywords",
    "languages",
    "libraries",
    "allow_file_writing",
    "constants",
];
const LIMITS: &[&str] = &[
    "time_limit",
    "time_multiplier",
    "time_safety_margin",
    "time_multipliers",
    "time_resolution",
    "memory",
    "output",
    "code",
    "compilation_time",
    "compilation_memory",
    "validation_time",
    "validation_memory",
    "validation_output",
    "validation_passes",
];
const DAY_SECONDS: f64 = 86_400.0;

pub(super) fn read(folder: &Path, warnings: &mut Vec<Notice>) -> Result<Package, Notice> {
    let yaml = Yaml::read(folder.join("problem.yaml"))?;
    let version = yaml.words("problem_format_version")?.map_or("legacy".into(), |it| it.concat());
    let is_legacy = version.starts_with("legacy");
    let mut validators = programs::output_validators(folder);
    if let Some(what) = unsupported(&yaml, folder, &version, &validators)? {
        return Err(yaml.fault(format!("cotejo does not support {what} yet, so it judges nobody on this problem; choose the others with --problem")));
    }
    for (table, known) in [(None, KEYS), (Some("limits"), LIMITS)] {
        let unknown = yaml.keys(table).filter(|key| !known.contains(key));
        let warn = |key| yaml.fault(names::unknown("key", key, known));
        warnings.extend(unknown.map(|key| Notice { level: Level::Warning, ..warn(key) }));
    }

    let validation = yaml.words("validation")?.unwrap_or_default();
    match (validation.first().map(String::as_str), validators.is_empty()) {
        (Some("custom"), true) => {
            return Err(yaml.fault("says `validation: custom`, but output_validators is empty"));
        }
        (None | Some("default"), false)
            if is_legacy && folder.join("output_validators").exists() =>
        {
            return Err(yaml.fault("has an output validator, but not `validation: custom`; add that line, or remove the validator"));
        }
        (None | Some("custom" | "default"), _) => {}
        (Some(other), _) => {
            return Err(yaml.fault(names::unknown("validation", other, &["default", "custom"])));
        }
    }
    let output_arguments = yaml.words("validator_flags")?.unwrap_or_default();
    let for_comparison = if validators.is_empty() { &output_arguments[..] } else { &[] };
    let size = |key| {
        let mib = yaml.number(key, 1_048_576.0)?;
        Ok::<_, Notice>(mib.map(|mib| Bytes((mib * Bytes::mib(1).0 as f64).ceil() as u64)))
    };
    Ok(Package {
        folder: folder.to_owned(),
        time: time_limit(&yaml, folder, is_legacy)?,
        solutions: programs::solutions(folder),
        input_validators: programs::input_validators(folder),
        output_validator: validators.pop(),
        languages: yaml.words("languages")?.filter(|list| list != &["all"]),
        memory: size("limits.memory")?,
        output: size("limits.output")?,
        compare: flags::comparison(for_comparison).map_err(|why| yaml.fault(why))?,
        output_arguments,
    })
}

/// The first thing that the package needs and cotejo lacks.
fn unsupported(
    yaml: &Yaml,
    folder: &Path,
    version: &str,
    validators: &[Program],
) -> Result<Option<String>, Notice> {
    if !VERSIONS.contains(&version) {
        return Ok(Some(format!("version `{}` of the package format", version.escape_debug())));
    }
    let validation = yaml.words("validation")?.into_iter().flatten().skip(1);
    let mut types = yaml.words("type")?.into_iter().flatten().chain(validation);
    if let Some(other) = types.find(|kind| kind != "pass-fail") {
        let other = if other == "score" { "scoring" } else { &other };
        return Ok(Some(format!("{} problems", other.escape_debug())));
    }
    let has = |name| !programs::within(&folder.join(name)).is_empty();
    let has_script = |it: &Program| ["build", "run"].iter().any(|name| it.path.join(name).exists());
    let needs = [
        (has("graders"), "scoring graders (`graders`)"),
        (has("include"), "code that is added to each submission (`include`)"),
        (has("static_validator"), "static validators"),
        (validators.len() > 1, "several output validators in one package"),
        (validators.iter().any(has_script), "an output validator with a `build` or `run` script"),
        (
            !validators.is_empty() && yaml.keys(Some("constants")).next().is_some(),
            "`constants` beside an output validator",
        ),
    ];
    Ok(needs.into_iter().find(|(is_needed, _)| *is_needed).map(|(_, what)| what.to_owned()))
}

fn time_limit(yaml: &Yaml, folder: &Path, is_legacy: bool) -> Result<TimeLimit, Notice> {
    let milliseconds = |seconds: f64| ((seconds * 1000.0).round() as u64).max(1);
    if let Some(seconds) = yaml.number("limits.time_limit", DAY_SECONDS)? {
        return Ok(TimeLimit::Stated(milliseconds(seconds)));
    }
    // The legacy format has no key for it, so DOMjudge and BAPCtools keep it in a file of their own.
    for (name, key) in [(".timelimit", ""), ("domjudge-problem.ini", "timelimit")] {
        let path = folder.join(name);
        let text = text_of(&path)?.unwrap_or_default();
        let pairs = text.lines().map(|line| line.split_once('=').unwrap_or(("", line)));
        let mut values = pairs.filter(|(found, value)| found.trim() == key && !value.is_empty());
        if let Some((_, seconds)) = values.next() {
            return units::parse_time_ms(seconds.trim().trim_matches(['"', '\'']))
                .map(TimeLimit::Stated)
                .map_err(|error| notice(Level::Error, &path, error.to_string()));
        }
    }
    let factor = |old, new, default| {
        Ok::<_, Notice>(yaml.number(old, 1000.0)?.or(yaml.number(new, 1000.0)?).unwrap_or(default))
    };
    let (multiplier, margin) = if is_legacy { (5.0, 2.0) } else { (2.0, 1.5) };
    let resolution = yaml.number("limits.time_resolution", DAY_SECONDS)?;
    Ok(TimeLimit::Derived(Timing {
        multiplier: factor(
            "limits.time_multiplier",
            "limits.time_multipliers.ac_to_time_limit",
            multiplier,
        )?,
        margin: factor(
            "limits.time_safety_margin",
            "limits.time_multipliers.time_limit_to_tle",
            margin,
        )?,
        resolution_ms: milliseconds(resolution.unwrap_or(1.0)),
    }))
}
