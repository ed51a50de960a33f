//! What a file's name says about it: an archive, or litter that nobody meant to hand in.

use super::paths;

/// Longer endings come first, so that `a.tar.gz` loses both of its extensions.
const ARCHIVES: [&str; 10] =
    [".zip", ".rar", ".7z", ".tar.gz", ".tar.bz2", ".tar.xz", ".tar.zst", ".tgz", ".txz", ".tar"];

/// `name` without its archive extension, if it has one.
pub fn archive_stem(name: &str) -> Option<&str> {
    ARCHIVES.iter().find_map(|ending| {
        let (stem, end) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
        end.eq_ignore_ascii_case(ending).then_some(stem)
    })
}

pub fn is_archive(name: &str) -> bool {
    archive_stem(name).is_some()
}

pub fn without_extension(name: &str) -> &str {
    archive_stem(name).unwrap_or_else(|| paths::stem(name))
}

/// Whether a system, an editor or a build tool made `name`, inside the folder called `parent`.
///
/// Plain `bin`, `build` and `out` stay: students do keep sources there, and only sources are read.
pub fn is_litter(parent: &str, name: &str) -> bool {
    let (parent, name) = (parent.to_ascii_lowercase(), name.to_ascii_lowercase());
    name.starts_with('.')
        || name.starts_with("cmake-build-")
        || matches!(
            (parent.as_str(), name.as_str()),
            (_, "__macosx" | "thumbs.db" | "desktop.ini" | "__pycache__" | "cmakefiles")
                | (_, "nbproject" | "node_modules" | "site-packages" | "venv")
                | ("target", "debug" | "release" | "generated-sources")
                | ("env", "bin" | "scripts" | "lib" | "lib64" | "include")
        )
}

/// Whether any part of `path` is litter.
pub fn is_in_litter(path: &str) -> bool {
    let parents = std::iter::once("").chain(paths::parts(path));
    parents.zip(paths::parts(path)).any(|(parent, name)| is_litter(parent, name))
}

/// Whether a file at the top of a class is the teacher's own. A PDF may be all that a student sent.
pub fn is_paperwork(name: &str) -> bool {
    let stem = paths::fold(paths::stem(name));
    name.starts_with("~$")
        || matches!(stem.as_str(), "readme" | "leeme" | "léeme" | "license" | "makefile")
        || "csv tsv xls xlsx ods md toml json xml yml yaml log sh bat"
            .split(' ')
            .any(|extension| extension == paths::extension(name))
}
