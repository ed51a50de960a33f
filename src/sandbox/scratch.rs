//! The grader's private temporary folder, which the next run removes if this one is killed.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

const PREFIX: &str = "cotejo-run-";

/// A folder that lives as long as this value. A lock on it tells other runs that it is in use.
pub struct Scratch {
    path: PathBuf,
    _lock: File,
}

impl Scratch {
    /// Makes the folder, after removing those of runs that no longer exist.
    pub fn new() -> io::Result<Self> {
        let temporary = std::env::temp_dir();
        Self::within(&temporary).map_err(|error| {
            let place = temporary.display();
            io::Error::new(
                error.kind(),
                format!("cannot make a scratch folder in {place}: {error}; set TMPDIR"),
            )
        })
    }

    fn within(parent: &Path) -> io::Result<Self> {
        let parent = parent.canonicalize()?;
        sweep(&parent);
        loop {
            let private = Permissions::from_mode(0o700);
            let path = tempfile::Builder::new()
                .prefix(PREFIX)
                .permissions(private)
                .tempdir_in(&parent)?
                .keep();
            // Another run's sweep may take the folder before it is locked.
            match File::open(&path).and_then(|lock| lock.lock().map(|()| lock)) {
                Ok(lock) if path.exists() => return Ok(Self { path, _lock: lock }),
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether its file system lets nothing on it be executed.
    pub(super) fn forbids_programs(&self) -> bool {
        #[cfg(target_os = "linux")]
        return rustix::fs::statvfs(&self.path)
            .is_ok_and(|disk| disk.f_flag.contains(rustix::fs::StatVfsMountFlags::NOEXEC));
        #[cfg(not(target_os = "linux"))]
        false
    }

    /// Whether its disk has too little room left for a compiler.
    pub fn is_full(&self) -> bool {
        rustix::fs::statvfs(&self.path).is_ok_and(|disk| disk.f_bavail * disk.f_frsize < 16 << 20)
    }

    /// Writes a file that this user may also execute.
    pub fn write_executable(path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut options = File::options();
        options.write(true).create(true).truncate(true).mode(0o700).open(path)?.write_all(bytes)
    }

    /// A new empty folder inside it, removed when dropped.
    pub fn folder(&self) -> io::Result<TempDir> {
        tempfile::Builder::new().prefix("d").tempdir_in(&self.path)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        remove(&self.path);
    }
}

fn sweep(parent: &Path) {
    let user = rustix::process::geteuid().as_raw();
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let ours = entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())
            && entry.metadata().is_ok_and(|found| found.is_dir() && found.uid() == user);
        if ours
            && let Ok(lock) = File::open(entry.path())
            && lock.try_lock().is_ok()
        {
            remove(&entry.path());
        }
    }
}

/// Removes a tree that a program made.
pub(super) fn remove(path: &Path) {
    let _ = empty(path).and_then(|()| fs::remove_dir(path));
}

/// Empties `root`, even of folders without permissions.
///
/// A tree can be deeper than a path, the stack or the table of open files can hold. So nothing descends: each folder's
/// own folders are moved up to `root`, and wait their turn there.
pub(super) fn empty(root: &Path) -> io::Result<()> {
    let mut names = (0u64..).map(|number| root.join(format!("lifted-{number}")));
    let mut folders = remove_files(root)?;
    while let Some(folder) = folders.pop() {
        for inner in remove_files(&folder)? {
            let lifted =
                names.find(|name| !name.exists()).expect("there are more numbers than files");
            fs::rename(inner, &lifted)?;
            folders.push(lifted);
        }
        fs::remove_dir(folder)?;
    }
    Ok(())
}

/// Removes what is in `folder`, except its folders, which it unlocks and returns.
fn remove_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut folders = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            // A confined launcher may not, and then fails only on a folder that is really locked.
            let _ = fs::set_permissions(entry.path(), Permissions::from_mode(0o700));
            folders.push(entry.path());
        } else {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(folders)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dead_runs_folder_goes_and_a_live_ones_stays() {
        let parent = tempfile::tempdir().unwrap();
        let dead = parent.path().join(format!("{PREFIX}dead"));
        fs::create_dir_all(dead.join("inner")).unwrap();
        let first = Scratch::within(parent.path()).unwrap();
        let second = Scratch::within(parent.path()).unwrap();
        assert!(!dead.exists() && first.path().exists());
        drop((first, second));
        assert_eq!(fs::read_dir(parent.path()).unwrap().count(), 0);
    }
}
