//! Puts the teacher's `main`, and the files that belong to it, beside a student's file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::corpus::ProblemSpec;
use crate::problem;
use crate::submission::{Sources, is_named_for};
use crate::text;
use crate::toolchain::{Build, Variant, Workshop};

/// What to build for the student's `own` program: itself, or the problem's driver in its language.
pub(super) fn around(
    own: &Build,
    spec: &ProblemSpec,
    workshop: &Workshop,
) -> Result<Build, String> {
    if spec.drivers.is_empty() {
        return Ok(own.clone());
    }
    // A header is in no language of its own.
    let languages =
        workshop.language_of(&own.entry).map_or(vec!["cpp", "c"], |language| vec![language]);
    let speaks = |driver: &Path, language: &str| {
        workshop.language_of(&driver.to_string_lossy()) == Some(language)
    };
    let driver = (languages.iter())
        .find_map(|language| spec.drivers.iter().find(|driver| speaks(driver, language)))
        .ok_or_else(|| format!("the problem has no driver in the language of {}", own.entry))?;

    let mut sources = Sources::clone(&own.sources);
    let mut add = |name: &Path, file: &Path| {
        let text = text::read(file)
            .map_err(|error| format!("cannot read the driver {}: {error}", file.display()))?;
        let path = Path::new(&own.entry).with_file_name(name).display().to_string();
        sources.add(path.clone(), text::clean(&text).into_owned());
        Ok::<_, String>(path)
    };
    for (name, file) in companions(driver, spec, workshop)? {
        add(&name, &file)?;
    }
    let name = format!("cotejo_{}", driver.file_name().unwrap_or_default().to_string_lossy());
    let entry = add(name.as_ref(), driver)?;
    Ok(Build { sources: Arc::new(sources), entry, variant: Variant::Plain })
}

/// The teacher's files that `driver` uses: each one's path from the driver's folder, and its place on disk.
///
/// A file beside the driver may be a part of it, or the teacher's solution to what students hand in. A guess either way
/// would give wrong marks, so only the settings decide.
fn companions(
    driver: &Path,
    spec: &ProblemSpec,
    workshop: &Workshop,
) -> Result<Vec<(PathBuf, PathBuf)>, String> {
    let shown = driver.display();
    let (mut sources, start) = problem::open_source(driver, workshop)
        .map_err(|cause| format!("cannot read the driver {shown}: {cause}"))?;
    let students = spec.entry.as_deref().map_or(spec.name.clone(), stem);
    sources.files.retain(|file, _| *file == start || !is_named_for(file.as_ref(), &students));
    // By stem, so that a header brings the source that implements it.
    let used: Vec<String> = sources.used_by(&start).iter().map(|file| stem(file)).collect();
    let files = sources.files.keys().filter(|file| **file != start && used.contains(&stem(file)));

    let folder = Path::new(&start).parent().unwrap_or("".as_ref());
    let listed: Vec<_> = spec.drivers.iter().filter_map(|file| file.canonicalize().ok()).collect();
    let place = |file: &String| {
        let name = Path::new(file).strip_prefix(folder).map_err(|_| {
            format!("the driver {shown} uses {file}, which is outside its folder; move it there")
        })?;
        let file = driver.with_file_name(name);
        if file.canonicalize().is_ok_and(|real| listed.contains(&real)) {
            return Ok((name.to_owned(), file));
        }
        Err(format!(
            "the driver {shown} uses {}; list it after the driver in `driver`, or move it elsewhere if students hand in their own",
            file.display()
        ))
    };
    files.map(place).collect()
}

fn stem(file: &str) -> String {
    Path::new(file).file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}
