//! Puts the teacher's `main`, and the files that belong to it, beside a student's file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::corpus::ProblemSpec;
use crate::problem;
use crate::submission::{Sources, is_named_for, java_shape};
use crate::text;
use crate::toolchain::{Build, Tools, Variant};

/// What to build for the student's `own` program: itself, or the problem's driver in its language.
pub(super) fn around(own: &Build, spec: &ProblemSpec, tools: &Tools) -> Result<Build, String> {
    if spec.drivers.is_empty() {
        return Ok(own.clone());
    }
    // A header is in no language of its own.
    let languages =
        tools.languages.language_of(&own.entry).map_or(vec!["cpp", "c"], |language| vec![language]);
    let speaks = |driver: &Path, language: &str| {
        tools.languages.language_of(&driver.to_string_lossy()) == Some(language)
    };
    let driver = (languages.iter())
        .find_map(|language| spec.drivers.iter().find(|driver| speaks(driver, language)))
        .ok_or_else(|| format!("the problem has no driver in the language of {}", own.entry))?;

    let mut sources = Sources::clone(&own.sources);
    let beside = |name: &Path| Path::new(&own.entry).with_file_name(name).display().to_string();
    // The driver asks for the student's file by the name that was set, which theirs may only resemble.
    let extension = Path::new(&own.entry).extension().unwrap_or_default().to_string_lossy();
    let expected = beside(format!("{}.{extension}", students_name(spec)).as_ref());
    let is_respelled = extension != "py" && expected.to_lowercase() == own.entry.to_lowercase();
    if !is_respelled && !sources.files.contains_key(&expected) {
        sources.add(expected, own.sources.files[&own.entry].clone());
    }

    let package = |text: &str| java_shape(text, "").package.filter(|_| extension == "java");
    let students_package = package(&own.sources.files[&own.entry]);
    let read = |file: &Path| {
        let text = text::read(file)
            .map_err(|error| format!("cannot read the driver {}: {error}", file.display()))?;
        let text = text::clean(&text);
        Ok::<_, String>(match students_package.as_ref().filter(|_| package(&text).is_none()) {
            Some(package) => format!("package {package}; {text}"),
            None => text.into_owned(),
        })
    };
    let used = own.sources.used_by(&own.entry);
    for (name, file) in companions(driver, spec, tools)? {
        let (path, text) = (beside(&name), read(&file)?);
        if used.contains(&path)
            && !own.sources.files[&path].split_whitespace().eq(text.split_whitespace())
        {
            return Err(format!(
                "the submission uses its own {}, and the driver uses {}; give yours another name",
                name.display(),
                file.display()
            ));
        }
        sources.add(path, text);
    }
    let name = format!("cotejo_{}", driver.file_name().unwrap_or_default().to_string_lossy());
    let entry = beside(name.as_ref());
    sources.add(entry.clone(), read(driver)?);
    Ok(Build { sources: Arc::new(sources), entry, variant: Variant::Plain })
}

/// The stem of the file that students hand in.
fn students_name(spec: &ProblemSpec) -> &str {
    spec.entry.as_deref().map_or(&spec.name, stem)
}

/// The teacher's files that `driver` uses: each one's path from the driver's folder, and its place on disk.
///
/// A file beside the driver may be a part of it, or the teacher's solution to what students hand in. A guess either way
/// would give wrong marks, so only the settings decide.
fn companions(
    driver: &Path,
    spec: &ProblemSpec,
    tools: &Tools,
) -> Result<Vec<(PathBuf, PathBuf)>, String> {
    let shown = driver.display();
    let (mut sources, start) = problem::open_source(driver, tools)
        .map_err(|cause| format!("cannot read the driver {shown}: {cause}"))?;
    sources
        .files
        .retain(|file, _| *file == start || !is_named_for(file.as_ref(), students_name(spec)));
    // By stem, so that a header brings the source that implements it.
    let used = sources.used_by(&start);
    let is_used = |file: &str| used.iter().any(|used| stem(used).eq_ignore_ascii_case(stem(file)));
    let files = sources.files.keys().filter(|file| **file != start && is_used(file));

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

fn stem(file: &str) -> &str {
    Path::new(file).file_stem().and_then(|stem| stem.to_str()).unwrap_or(file)
}
