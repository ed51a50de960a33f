//! A `[language.NAME]` table, validated.

use std::path::Path;

use super::model::LanguageSpec;

/// `spec` with its paths starting from `folder` and its extensions in one spelling, or what is wrong with it.
pub(super) fn validate(mut spec: LanguageSpec, folder: &Path) -> Result<LanguageSpec, String> {
    for path in spec.read.iter_mut().flatten() {
        *path = folder.join(&path);
    }
    for extension in spec.extensions.iter_mut().flatten() {
        *extension = extension.trim_start_matches(['*', '.']).to_lowercase();
    }
    if spec.time_factor.is_some_and(|factor| !(0.1..=100.0).contains(&factor)) {
        return Err("`time_factor` must be a number from 0.1 to 100".to_owned());
    }
    let compiler = spec.compiler.clone().map(|compiler| vec![compiler]);
    let commands = [("build", &spec.build), ("run", &spec.run)];
    for (key, words) in
        [("extensions", &spec.extensions), ("compiler", &compiler)].iter().chain(&commands)
    {
        if words
            .as_ref()
            .is_some_and(|words| words.first().is_none_or(|word| word.trim().is_empty()))
        {
            return Err(format!("`{key}` is empty"));
        }
    }

    match (&spec.extensions, &spec.build, &spec.run) {
        // Whether its name is a built-in language's is for the toolchains to say.
        (None, None, None) => return Ok(spec),
        (Some(_), _, Some(_)) => {}
        _ => {
            return Err("a new language needs `extensions` and `run`; one that is built in takes only `flags`, `compiler` and `time_factor`".to_owned());
        }
    }

    if spec.compiler.is_some() {
        return Err(
            "`compiler` is for a built-in language; here the commands name the tools".to_owned()
        );
    }
    for (key, words) in commands.iter().filter_map(|(key, words)| Some((key, words.as_ref()?))) {
        if matches!(&words[..], [only] if only.contains(" {")) {
            return Err(format!(
                "write `{key}` with one word in each string, as in [\"ruby\", \"{{source}}\"]"
            ));
        }
    }
    let runs = |placeholder| spec.run.iter().flatten().any(|word| word.contains(placeholder));
    if runs("{program}") && spec.build.is_none() {
        Err("`{program}` needs a `build` that makes it".to_owned())
    } else if !runs("{program}") && !runs("{source}") {
        Err("`run` must name `{source}` or `{program}`".to_owned())
    } else {
        Ok(spec)
    }
}
