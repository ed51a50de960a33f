//! Puts Java files where `javac` looks for them: by package and public class, whatever their folders and names.

use std::collections::BTreeMap;
use std::path::Path;

use crate::submission::{Candidate, JavaShape, java_shape};

/// A program's Java files, as they are staged.
pub(super) struct Layout<'a> {
    /// Each staged path, with the file that it came from.
    pub files: BTreeMap<String, &'a str>,
    /// The entry's staged path.
    pub entry: String,
    /// The class to start.
    pub main_class: String,
    /// Top-level types that are not in a file of their own name, with their staged paths.
    strays: Vec<(String, String)>,
}

impl<'a> Layout<'a> {
    pub fn of(program: &'a Candidate) -> Self {
        let entry = &program.start;
        let mut files: Vec<_> = program
            .files
            .iter()
            .map(|(path, text)| (path.as_str(), java_shape(text, path)))
            .collect();
        files.sort_by_key(|(path, _)| path != entry);
        let mut layout = Self {
            files: BTreeMap::new(),
            entry: String::new(),
            main_class: String::new(),
            strays: Vec::new(),
        };
        for (path, shape) in files {
            let class = class_of(path, &shape);
            let package = package_of(&shape);
            let staged =
                format!("{}{class}.java", package.replace('.', "/").trim_start_matches('/'));
            if path == entry {
                layout.entry.clone_from(&staged);
                layout.main_class =
                    program.main_class.clone().unwrap_or_else(|| format!("{package}{class}"));
            } else if shape.types.is_empty() || layout.files.contains_key(&staged) {
                continue;
            }
            layout.strays.extend(
                shape
                    .types
                    .into_iter()
                    .filter(|name| *name != class)
                    .map(|name| (name, staged.clone())),
            );
            layout.files.insert(staged, path);
        }
        layout
    }

    /// The staged files, besides `named`, that declare a type which the compiler's `log` could not find.
    pub fn declaring_missing_types(&self, log: &str, named: &[String]) -> Vec<String> {
        let symbols = log.lines().filter_map(|line| match line.split_once("error: package ") {
            Some((_, rest)) => rest.split([' ', '.']).next(),
            None => line.trim().strip_prefix("symbol:")?.split_whitespace().nth(1),
        });
        let declaring =
            symbols.filter_map(|symbol| self.strays.iter().find(|(name, _)| name == symbol));
        let mut files: Vec<String> =
            declaring.map(|(_, file)| file.clone()).filter(|file| !named.contains(file)).collect();
        files.sort();
        files.dedup();
        files
    }

    /// `log` with each file called what the student calls it.
    pub fn with_original_names(&self, log: &str) -> String {
        let rename = |line: &str| {
            let (staged, rest) = line.split_once(':')?;
            Some(format!("{}:{rest}\n", self.files.get(staged.trim_start_matches("./"))?))
        };
        log.lines().map(|line| rename(line).unwrap_or_else(|| format!("{line}\n"))).collect()
    }
}

/// What comes before a class's name in its full name.
fn package_of(shape: &JavaShape) -> String {
    shape.package.as_ref().map(|package| format!("{package}.")).unwrap_or_default()
}

/// The class that the file must be named for.
fn class_of(path: &str, shape: &JavaShape) -> String {
    let stem = Path::new(path).file_stem().unwrap_or_default();
    let named = shape.types.iter().find(|name| name.as_str() == stem);
    shape
        .public_type
        .as_ref()
        .or(named)
        .or(shape.types.first())
        .map_or("Main", String::as_str)
        .to_owned()
}
