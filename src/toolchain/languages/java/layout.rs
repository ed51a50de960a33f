//! Puts Java files where `javac` looks for them: by package and public class, whatever their folders and names.

use std::collections::BTreeMap;

use crate::submission::{JavaShape, Sources, java_shape};
use crate::toolchain::bench::distance;

/// A submission's Java files, as they are staged.
pub(super) struct Layout<'a> {
    /// Each staged path, with the file that it came from. Of two with one name, the nearer to the entry wins.
    pub files: BTreeMap<String, &'a str>,
    /// The entry's staged path.
    pub entry: String,
    /// The class to start.
    pub main_class: String,
    /// Top-level types that are not in a file of their own name, with their staged paths, nearest first.
    strays: Vec<(String, String)>,
}

impl<'a> Layout<'a> {
    pub fn of(sources: &'a Sources, entry: &'a str) -> Self {
        let mut paths: Vec<&str> = sources.files.keys().map(String::as_str).collect();
        paths.retain(|path| path.to_lowercase().ends_with(".java"));
        paths.sort_by_key(|&path| (path != entry, distance(entry, path)));
        let mut layout = Self {
            files: BTreeMap::new(),
            entry: String::new(),
            main_class: String::new(),
            strays: Vec::new(),
        };
        for path in paths {
            let shape = java_shape(&sources.files[path]);
            let class = class_of(path, &shape);
            let package =
                shape.package.as_ref().map(|package| format!("{package}.")).unwrap_or_default();
            let staged =
                format!("{}{class}.java", package.replace('.', "/").trim_start_matches('/'));
            if path == entry {
                layout.entry.clone_from(&staged);
                layout.main_class =
                    format!("{package}{}", shape.main_class.as_ref().unwrap_or(&class));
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

/// The class that the file must be named for.
fn class_of(path: &str, shape: &JavaShape) -> String {
    let stem = path
        .rsplit('/')
        .next()
        .and_then(|name| name.rsplit_once('.'))
        .map_or(path, |(stem, _)| stem);
    let named = shape.types.iter().find(|name| *name == stem);
    shape
        .public_type
        .as_ref()
        .or(named)
        .or(shape.types.first())
        .map_or("Main", String::as_str)
        .to_owned()
}
