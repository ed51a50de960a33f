//! The folders that toolchains may read in the sandbox.

use std::fs;
use std::path::{Path, PathBuf};

/// Programs, libraries and headers. Not all of `/usr`, `/etc` or `/opt`, where people keep their own files.
#[rustfmt::skip]
const SYSTEM: &[&str] = &[
    "/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/libexec", "/usr/include",
    "/usr/local/bin", "/usr/local/lib", "/usr/local/lib64", "/usr/local/libexec", "/usr/local/include",
    "/usr/share/zoneinfo", "/etc/ld.so.cache", "/etc/localtime", "/sys/devices/system/cpu", "/dev/zero", "/dev/random",
    "/nix/store",
];

/// The parts of an installation, such as `~/.pyenv/versions/3.12.1`, that hold its own files.
pub(super) fn installation(prefix: &Path) -> Vec<PathBuf> {
    // Go keeps its compiler under `pkg`, and its library as sources, in a folder that holds nothing else.
    if prefix.join("pkg/tool").is_dir() {
        return vec![prefix.to_owned()];
    }
    let entries = fs::read_dir(prefix).into_iter().flatten().flatten();
    let own = entries.filter(|entry| {
        let name = entry.file_name().to_string_lossy().into_owned();
        matches!(name.as_str(), "bin" | "lib" | "lib64" | "libexec" | "include")
            || name.ends_with("-linux-gnu")
    });
    own.map(|entry| entry.path()).collect()
}

/// The installation that holds the program `tool` in its `bin`, links resolved.
pub(super) fn prefix_of(tool: &str) -> Option<PathBuf> {
    let real = fs::canonicalize(tool).ok()?;
    Some(real.parent().filter(|folder| folder.ends_with("bin"))?.parent()?.to_owned())
}

/// The own files of the installation that holds the program `tool`.
pub(super) fn installation_of(tool: &str) -> Vec<PathBuf> {
    prefix_of(tool).map(|prefix| installation(&prefix)).unwrap_or_default()
}

/// The system's folders and `wanted`, without `hidden`, which must have no links in it.
///
/// Landlock cannot take a folder back out of a grant. So a folder that holds a hidden path is replaced by its other
/// entries.
pub(super) fn readable(wanted: &[PathBuf], hidden: &[PathBuf]) -> Vec<PathBuf> {
    let all = SYSTEM.iter().map(Path::new).chain(wanted.iter().map(PathBuf::as_path));
    let mut pending: Vec<PathBuf> = all.filter_map(|path| path.canonicalize().ok()).collect();
    pending.sort();
    pending.dedup_by(|inner, outer| inner.starts_with(outer));
    let mut granted = Vec::new();
    while let Some(path) = pending.pop() {
        if !hidden.iter().any(|secret| secret.starts_with(&path)) {
            granted.push(path);
        } else if !hidden.contains(&path) {
            let entries = fs::read_dir(&path).into_iter().flatten().flatten();
            // A link would grant its target, wherever that is.
            let real =
                entries.filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_symlink()));
            pending.extend(real.map(|entry| entry.path()));
        }
    }
    granted.sort();
    granted
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_gos_installation_shares_its_sources() {
        let folder = tempfile::tempdir().unwrap();
        let [usr, go] = ["usr", "go"].map(|name| folder.path().join(name));
        for path in [usr.join("bin"), usr.join("src"), go.join("pkg/tool"), go.join("src")] {
            fs::create_dir_all(path).unwrap();
        }
        assert_eq!(installation(&usr), [usr.join("bin")]);
        assert_eq!(installation(&go), [go]);
    }

    #[test]
    fn a_corpus_inside_a_toolchain_is_left_out() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        for path in ["jdk/lib", "jdk/course/cases", "jdk/course/notes"] {
            fs::create_dir_all(root.join(path)).unwrap();
        }
        std::os::unix::fs::symlink(root.join("jdk/course/cases"), root.join("jdk/shortcut"))
            .unwrap();
        let mut granted = readable(&[root.join("jdk")], &[root.join("jdk/course/cases")]);
        granted.retain(|path| path.starts_with(&root));
        assert_eq!(granted, [root.join("jdk/course/notes"), root.join("jdk/lib")]);
    }
}
