//! Puts the teacher's `main`, and the files that belong to it, beside a student's file.

use std::path::{Path, PathBuf};

use super::candidate::distinct;
use super::index::{File, Index};
use super::{Candidate, Choice, MAX_CANDIDATES, Wanted, naming};
use crate::submission::{Opener, java_shape, named, paths, scan};

/// Why no driver can be put beside a student's file.
#[derive(Debug, thiserror::Error)]
pub enum Misfit {
    #[error("the problem has no driver in the language of {0}")]
    NoDriver(String),
    #[error("the submission uses its own {0}, and so does the driver; give yours another name")]
    Clash(String),
}

/// Reads the files that a problem's `driver` lists: each one's name beside the student's file, and its text.
/// `students_name` is the stem of the file that students hand in.
///
/// A file beside a driver may be a part of it, or the teacher's solution to what students hand in. A guess either way
/// would give wrong marks, so it is an error for a driver to use a file that is not listed.
pub fn read_drivers(
    listed: &[PathBuf],
    students_name: &str,
    opener: &Opener,
) -> Result<Vec<(String, String)>, String> {
    let real: Vec<PathBuf> = listed.iter().filter_map(|file| file.canonicalize().ok()).collect();
    let mut files: Vec<(String, String)> = Vec::new();
    let mut read = Vec::new();
    for driver in listed {
        if driver.canonicalize().is_ok_and(|path| read.contains(&path)) {
            continue;
        }
        let shown = driver.display();
        let program = read_without(driver, Some(students_name), opener)
            .map_err(|cause| format!("cannot read the driver {shown}: {cause}"))?;
        let folder = Path::new(paths::folder(&program.start));
        let others = program.files.keys().filter(|path| **path != program.start);
        for path in std::iter::once(&program.start).chain(others) {
            let name = Path::new(path).strip_prefix(folder).map_err(|_| {
                format!(
                    "the driver {shown} uses {path}, which is outside its folder; move it there"
                )
            })?;
            let file = driver.with_file_name(name);
            let Some(found) = file.canonicalize().ok().filter(|found| real.contains(found)) else {
                return Err(format!(
                    "the driver {shown} uses {}; list it after the driver in `driver`, or move it elsewhere if students hand in their own",
                    file.display()
                ));
            };
            read.push(found);
            files.push((name.display().to_string(), program.files[path].clone()));
        }
    }
    Ok(files)
}

/// One of the teacher's sources, such as a checker, with the files that it reaches on disk; or the one program in a folder.
pub fn read_program(path: &Path, opener: &Opener) -> Result<Candidate, String> {
    if !path.is_dir() {
        return read_without(path, None, opener);
    }
    let listed = named(&[path.to_owned()]).map_err(|error| error.to_string())?;
    let sources = listed[0].open(opener).map_err(|trouble| trouble.to_string())?;
    let wanted = Wanted {
        problem: "main",
        entry: None,
        all_problems: &[],
        alone: true,
        extensions: opener.extensions,
        barred: &[],
        drivers: &[],
        named: None,
    };
    match Index::new(sources).choose(&wanted) {
        Choice::Candidates(mut all) if all.len() == 1 => Ok(all.remove(0)),
        Choice::Candidates(all) => {
            let labels: Vec<_> = all.iter().map(|it| it.label.as_str()).collect();
            Err(format!("it holds several programs: {}", labels.join("; ")))
        }
        _ => Err("it holds no program in a language that is set up".to_owned()),
    }
}

/// As [`read_program`], but without the files whose stem is `left_out`.
fn read_without(path: &Path, left_out: Option<&str>, opener: &Opener) -> Result<Candidate, String> {
    let listed = named(&[path.to_owned()]).map_err(|error| error.to_string())?;
    let mut sources = listed[0].open(opener).map_err(|trouble| trouble.to_string())?;
    let (start, left_out) = (sources.lone.clone(), left_out.map(naming::key));
    sources.files.retain(|file, _| {
        Some(file) == start.as_ref() || Some(naming::key(paths::stem(file))) != left_out
    });
    Index::new(sources).lone_program().ok_or_else(|| "it must be a source file".to_owned())
}

impl Index {
    /// The programs for the student's `entry`: its own, or the driver's if the problem has one. `rivals` are the
    /// other files that may be the entry.
    pub(super) fn candidates(
        &self,
        entry: &File,
        rivals: &[&str],
        wanted: &Wanted,
    ) -> Result<Vec<Candidate>, Misfit> {
        if wanted.drivers.is_empty() {
            return Ok(distinct(self.candidates_from(entry), MAX_CANDIDATES + 1));
        }
        let (index, start, teachers) = self.with_driver(entry, rivals, wanted)?;
        let for_entry = |mut candidate: Candidate| {
            candidate.label.replace_range(..start.len(), &entry.path);
            candidate.entry.clone_from(&entry.path);
            candidate.imports.retain(|import| !teachers.contains(&import.file));
            candidate
        };
        Ok(distinct(index.candidates_from(&index.files[&start]).map(for_entry), MAX_CANDIDATES + 1))
    }

    /// The submission with the driver beside `entry`; the driver's path; and the paths of all the teacher's files.
    fn with_driver(
        &self,
        entry: &File,
        rivals: &[&str],
        wanted: &Wanted,
    ) -> Result<(Self, String, Vec<String>), Misfit> {
        let extension = paths::extension(&entry.path);
        let (driver, text) =
            driver_for(&entry.path, wanted).ok_or_else(|| Misfit::NoDriver(entry.path.clone()))?;
        let beside = |name: &str| paths::child(paths::folder(&entry.path), name);
        let own = self.likeliest(entry);
        let mut files = self.files.clone();
        files.retain(|path, file| own.has(file) || !rivals.contains(&&**path));

        // The driver asks for the student's file by the name that was set, which theirs may only resemble.
        let expected =
            beside(&format!("{}.{extension}", wanted.entry.map_or(wanted.problem, paths::stem)));
        let is_respelled = extension != "py" && paths::fold(&expected) == paths::fold(&entry.path);
        if !is_respelled && !own.files.contains_key(&*expected) {
            files.insert(expected.clone(), File::new(expected, entry.text.clone()));
        }
        let in_package = |text: &String| match &entry.facts.java.package {
            Some(package) if java_shape(text, "").package.is_none() => {
                format!("package {package}; {text}")
            }
            _ => text.clone(),
        };
        let start = beside(&format!("cotejo_{driver}"));
        let mut teachers = vec![start.clone()];
        files.insert(start.clone(), File::new(start.clone(), in_package(text)));
        for (name, text) in
            wanted.drivers.iter().filter(|(name, _)| name != driver && is_akin(name, driver))
        {
            let (path, text) = (beside(name), in_package(text));
            if own
                .files
                .get(&*path)
                .is_some_and(|own| !own.text.split_whitespace().eq(text.split_whitespace()))
            {
                return Err(Misfit::Clash(name.clone()));
            }
            teachers.push(path.clone());
            files.insert(path.clone(), File::new(path, text));
        }
        Ok((Self::of_files(files, self.sources.clone()), start, teachers))
    }
}

/// Whether two files could be part of one program.
fn is_akin(a: &str, b: &str) -> bool {
    std::ptr::eq(scan::language_or_c(a), scan::language_or_c(b))
}

/// The first driver in the language of `entry`. A header takes a C++ driver, or else a C one.
fn driver_for<'a>(entry: &str, wanted: &Wanted<'a>) -> Option<&'a (String, String)> {
    let starts = |name: &str| wanted.extensions.contains(&paths::extension(name));
    let is_c = |name: &str| paths::extension(name) == "c";
    let speaks = |name: &str| match (scan::language(entry), scan::language(name)) {
        (Some(_), Some(_)) => is_akin(name, entry) && (!starts(entry) || is_c(name) == is_c(entry)),
        _ => paths::extension(name) == paths::extension(entry),
    };
    let drivers = wanted.drivers.iter().filter(|(name, _)| starts(name) && speaks(name));
    drivers.min_by_key(|(name, _)| is_c(name))
}
