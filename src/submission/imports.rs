//! What a program takes from the system, and whether `allowed_imports` covers it.

use super::scan::Need;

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
}

impl Import {
    /// What `need` takes from the system, if the submission does not meet it.
    pub fn of(file: &str, need: &Need) -> Option<Self> {
        let name = need.system.clone()?;
        Some(Self { name, file: file.to_owned(), line: need.line, members: need.members.clone() })
    }

    pub fn is_covered_by(&self, allowed: &[String]) -> bool {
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
