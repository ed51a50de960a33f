//! What a package sets for each case: the arguments of the program and of the validators.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::yaml::{Yaml, text_of};
use super::{Package, ValidatorArguments};
use crate::compare::{Foreign, Mode, Rule};
use crate::corpus::model::Case;
use crate::corpus::{extras, names};
use crate::results::Notice;

const FLAGS: [&str; 5] = [
    "case_sensitive",
    "space_change_sensitive",
    "float_tolerance",
    "float_absolute_tolerance",
    "float_relative_tolerance",
];

/// The default output validator's comparison under these flags.
pub(super) fn comparison(flags: &[String]) -> Result<Rule, String> {
    let mut rule = Rule { mode: Mode::Tokens, ignore_case: true, ..Rule::default() };
    let (mut absolute, mut relative) = (None, None);
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let mut tolerance = || {
            let number = flags.next().and_then(|word| word.parse::<f64>().ok());
            let number = number.filter(|number| number.is_finite() && *number >= 0.0);
            number.map(Some).ok_or(format!("`{flag}` needs a number after it, such as 1e-6"))
        };
        match flag.as_str() {
            "case_sensitive" => rule.ignore_case = false,
            "space_change_sensitive" => rule.mode = Mode::Exact,
            "float_absolute_tolerance" => absolute = tolerance()?,
            "float_relative_tolerance" => relative = tolerance()?,
            "float_tolerance" => [absolute, relative] = [tolerance()?; 2],
            other => return Err(names::unknown("validator flag", other, &FLAGS)),
        }
    }
    Ok(Rule { foreign: Some(Foreign::Kattis { absolute, relative }), ..rule })
}

/// The settings of a folder of `data`, or of one case.
#[derive(Debug, Clone, Default)]
struct Settings {
    arguments: Vec<String>,
    validators: ValidatorArguments,
    /// The default comparison, if these settings have flags for it.
    compare: Option<Rule>,
    description: Option<String>,
}

impl Settings {
    /// These settings, changed by the file at `path` if there is one.
    fn with_file(mut self, path: PathBuf, package: &Package) -> Result<Self, Notice> {
        let yaml = Yaml::read(path)?;
        if yaml.get("grading").is_some_and(|grading| grading == "custom") {
            return Err(yaml.fault("cotejo does not support scoring graders yet"));
        }
        if let Some(arguments) = yaml.words("args")? {
            self.arguments = extras::checked(arguments).map_err(|why| yaml.fault(why))?;
        }
        for key in ["output_validator_flags", "output_validator_args"] {
            let Some(value) = yaml.get(key) else { continue };
            let own = yaml.words_of(key, value.get("flags").unwrap_or(value))?;
            self.validators.output = [package.output_arguments.clone(), own].concat();
            if package.output_validator.is_none() {
                let rule = comparison(&self.validators.output).map_err(|why| yaml.fault(why))?;
                self.compare = Some(rule);
            }
        }
        for key in ["input_validator_flags", "input_validator_args"] {
            let words = |value| yaml.words_of(key, value);
            self.validators.input = match yaml.get(key) {
                None => continue,
                Some(Value::Object(map)) => match (map.get("name"), map.get("flags")) {
                    (Some(name), Some(flags)) => [(words(name)?.concat(), words(flags)?)].into(),
                    _ => (map.iter().map(|(name, flags)| Ok((name.clone(), words(flags)?))))
                        .collect::<Result<BTreeMap<_, _>, Notice>>()?,
                },
                Some(all) => [(String::new(), words(all)?)].into(),
            };
        }
        self.description = yaml.get("description").and_then(Value::as_str).map(Into::into);
        Ok(self)
    }
}

/// Gives cases what their package sets for them. Each folder's file is read once.
#[derive(Default)]
pub(in crate::corpus) struct CaseSettings {
    folders: HashMap<PathBuf, Result<Settings, Notice>>,
}

impl CaseSettings {
    /// A folder inherits each key that it does not set.
    fn of_folder(&mut self, folder: &Path, package: &Package) -> Result<Settings, Notice> {
        if let Some(known) = self.folders.get(folder) {
            return known.clone();
        }
        let above = folder.parent().filter(|_| folder != package.folder);
        let Some(above) = above else {
            let output = package.output_arguments.clone();
            let validators = ValidatorArguments { output, ..Default::default() };
            return Ok(Settings { validators, ..Settings::default() });
        };
        let settings = self.of_folder(above, package).and_then(|inherited| {
            ["testdata.yaml", "test_group.yaml"].iter().try_fold(inherited, |settings, name| {
                settings.with_file(folder.join(name), package)
            })
        });
        self.folders.insert(folder.to_owned(), settings.clone());
        settings
    }

    /// `has_file` tells whether the listing saw a file, which saves asking the system for each case.
    pub fn apply(
        &mut self,
        case: &mut Case,
        package: &Package,
        has_file: impl Fn(&Path) -> bool,
    ) -> Result<(), Notice> {
        let mut settings =
            self.of_folder(case.file.parent().unwrap_or(&package.folder), package)?;
        let beside =
            |extension| Some(case.file.with_extension(extension)).filter(|it| has_file(it));
        settings.description = None;
        if let Some(path) = beside("yaml") {
            settings = settings.with_file(path, package)?;
        }
        if let Some(path) = beside("desc") {
            settings.description = text_of(&path)?.map(|text| text.trim().to_owned());
        }
        case.description = case.description.take().or(settings.description);
        case.validator_arguments = settings.validators;
        if case.arguments.is_empty() {
            case.arguments = settings.arguments;
        }
        // A comparison that cotejo.toml sets for the problem stays.
        if case.compare == package.compare {
            case.compare = settings.compare.unwrap_or(case.compare);
        }
        Ok(())
    }
}
