//! What a program takes from the system, and whether `allowed_imports` covers it.

use std::collections::HashSet;

use super::paths;
use super::scan::{Facts, Need, Origin};

/// A use of a system header or module.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Import {
    /// Such as `vector`, `java.util.ArrayList`, `heapq` or `std::collections::HashMap`.
    pub name: String,
    /// The file that uses it.
    pub file: String,
    /// Its line there, from 1.
    pub line: usize,
    /// The full names of what is taken from it, if that is known.
    members: Option<Vec<String>>,
    /// The library's name that the file uses, if the program includes no header for it.
    pub unincluded: Option<(&'static str, Origin)>,
}

impl Import {
    /// What `need` takes from the system, if the submission does not meet it.
    pub fn of(file: &str, need: &Need) -> Option<Self> {
        let name = need.system.clone()?;
        let (line, members) = (need.line, need.members.clone());
        Some(Self { name, file: file.to_owned(), line, members, unincluded: None })
    }

    /// The library's names that a C or C++ program uses, although it has `included` no header that provides them.
    pub fn unincluded(program: &[(&str, &Facts)], included: &[Self]) -> Vec<Self> {
        let all = || program.iter().map(|(_, facts)| facts);
        let opens_std = all().any(|facts| facts.names.opens_std);
        // A file that was not read may declare any name.
        let is_whole = !all().any(|facts| facts.has_unseen_needs);
        let own: HashSet<&str> = all().flat_map(|facts| &facts.names.own).copied().collect();
        let headers: HashSet<&str> = included.iter().map(|import| import.name.as_str()).collect();
        let is_c = program.iter().any(|(file, _)| paths::extension(file) == "c");
        let mut imports = Vec::new();
        for (file, facts) in program {
            for (&(name, has_std), &line) in &facts.names.used {
                let Some((name, origin)) = Origin::of(name) else { continue };
                let is_librarys =
                    has_std || is_whole && !own.contains(name) && (opens_std || !origin.is_in_std);
                if is_librarys && !headers.iter().any(|header| origin.is_in(header)) {
                    let (file, unincluded) = ((*file).to_owned(), Some((name, origin)));
                    let name = origin.header(is_c);
                    imports.push(Self { name, file, line, members: None, unincluded });
                }
            }
        }
        imports
    }

    pub fn is_covered_by(&self, allowed: &[String]) -> bool {
        if let Some((_, origin)) = self.unincluded {
            return allowed.iter().any(|header| origin.is_in(bare(header)));
        }
        let covers = |name: &str| allowed.iter().any(|module| is_under(name, bare(module)));
        match &self.members {
            _ if covers(&self.name) => true,
            Some(members) => members.iter().all(|member| covers(member)),
            // A wildcard whose uses are not known has the benefit of the doubt.
            None => {
                self.name.ends_with('*')
                    && allowed.iter().any(|member| is_under(bare(member), bare(&self.name)))
            }
        }
    }
}

/// A header or module without the brackets, quotes or final wildcard that it may be written with.
fn bare(name: &str) -> &str {
    name.trim_matches(['<', '>', '"', ' ']).trim_end_matches(['*', '.', ':', ';'])
}

/// Whether `name` is `module` or lies under it. The dot of `string.h` does not put it under `string`.
fn is_under(name: &str, module: &str) -> bool {
    name.strip_prefix(module).is_some_and(|rest| {
        rest.is_empty() || (rest.starts_with(['.', ':', '/']) && !matches!(rest, ".h" | ".hpp"))
    })
}
