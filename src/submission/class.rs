//! Lists submissions and gives each a name of its own. Opens none of them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::item::{Item, name_of, unreadable};
use super::listing::{Origin, Part};
use super::{Error, Opener, Submission, names, paths};
use crate::sites::{self, Download, Entry, Kind, Student, Unknown};

/// Every submission in a folder or a zip, in natural order.
pub fn class(path: &Path, opener: &Opener) -> Result<Vec<Submission>, Error> {
    let root = path.canonicalize().map_err(unreadable(path))?;
    let Download { students, others } = download(path, &root, opener)?;
    let students = students.into_iter().map(from_site);
    let submissions: Vec<_> = students.chain(others.into_iter().map(from_entry)).collect();
    if submissions.is_empty() {
        return Err(Error::Empty(path.to_owned()));
    }
    Ok(distinguish(submissions, name_of))
}

/// Why the entries of this class may be a course site's whose rules cotejo lacks. Only names are read.
pub fn unknown_download(path: &Path) -> Option<Unknown> {
    let opener = Opener { extensions: &[], unpack: &|_, _| Ok(()), scratch: path, exclude: &[] };
    let root = path.canonicalize().ok()?;
    let Download { students, others } = download(path, &root, &opener).ok()?;
    match others.as_slice() {
        [only] if students.is_empty() => sites::unknown(&only.children()).filter(Unknown::is_dated),
        entries => sites::unknown(entries),
    }
}

fn download<'a>(
    path: &Path,
    root: &'a Path,
    opener: &'a Opener<'a>,
) -> Result<Download<Item<'a>>, Error> {
    let mut download = sites::read(&Item::class(path, root, opener)?)
        .map_err(|cause| Error::Download { path: path.to_owned(), cause })?;
    let is_work = |item: &Item| item.kind() != Kind::Other || !names::is_paperwork(&item.name);
    download.others.retain(is_work);
    // People zip a class's folder, and not what it holds.
    if let ([], [only]) = (&*download.students, &*download.others)
        && only.is_folder
        && only.path.parent() == Some(path)
        && only.is_zipped()
    {
        download.others = only.children().into_iter().filter(is_work).collect();
    }
    Ok(download)
}

/// `item`'s parts, where `item` itself is called `name`.
fn parts_under(name: &str, item: Item) -> Vec<(String, Part)> {
    item.parts.into_iter().map(|(below, part)| (paths::child(name, &below), part)).collect()
}

fn from_site(student: Student<Item>) -> Submission {
    let Student { name, id, late, handed_in, place, files, numbers_copies, left_behind } = student;
    let parts = files.into_iter().flat_map(|(name, item)| parts_under(&name, item)).collect();
    let origin = match numbers_copies {
        true => Origin::Uploads { parts, problems: Arc::default() },
        false => Origin::Parts(parts),
    };
    let earlier =
        left_behind.iter().flat_map(|(name, item)| parts_under(name, item.clone())).collect();
    let left_behind = left_behind.into_iter().map(|(name, _)| name).collect();
    Submission { name, id, late, handed_in, left_behind, earlier, path: place.path, origin }
}

fn from_entry(item: Item) -> Submission {
    let (name, is_folder, path) = (item.name.clone(), item.is_folder, item.path.clone());
    let parts = parts_under(if is_folder { "" } else { &name }, item);
    submission(&name, is_folder, path, Origin::Parts(parts))
}

/// One submission for each file, folder or archive that the user named, in natural order.
pub fn named(paths: &[PathBuf]) -> Result<Vec<Submission>, Error> {
    let real = paths.iter().map(|path| path.canonicalize().map_err(unreadable(path)));
    let real: Arc<[PathBuf]> = real.collect::<Result<_, _>>()?;
    let mut seen = BTreeSet::new();
    let mut submissions = Vec::new();
    for (path, canonical) in paths.iter().zip(real.iter()).filter(|(_, real)| seen.insert(*real)) {
        let name = name_of(if path.file_name().is_some() { path } else { canonical });
        let is_folder = canonical.is_dir();
        let origin = if canonical.is_file() && !names::is_archive(&name) {
            Origin::Lone(real.clone())
        } else {
            let inner = if is_folder { String::new() } else { name.clone() };
            Origin::Parts(vec![(inner, Part::Disk(path.clone()))])
        };
        let mut submission = submission(&name, is_folder, path.clone(), origin);
        if let Some(label) = sites::moodle::label(&name) {
            (submission.name, submission.id) = (label.student.into(), label.id.map(Into::into));
        }
        submissions.push(submission);
    }
    Ok(distinguish(submissions, |path| paths::nfc(&path.to_string_lossy())))
}

/// One that is named for its file or folder.
fn submission(entry: &str, is_folder: bool, path: PathBuf, origin: Origin) -> Submission {
    let plain = if is_folder { entry } else { names::without_extension(entry) };
    let name = if plain.is_empty() { entry } else { plain }.to_owned();
    Submission {
        name,
        id: None,
        late: false,
        handed_in: None,
        left_behind: Vec::new(),
        earlier: Vec::new(),
        path,
        origin,
    }
}

/// Makes the names unique and sorts by them. Namesakes are told apart by something of their own,
/// their id or else `full_name`, so that a newcomer never swaps two students' names.
fn distinguish(
    mut submissions: Vec<Submission>,
    full_name: impl Fn(&Path) -> String,
) -> Vec<Submission> {
    let mut uses: BTreeMap<String, usize> = BTreeMap::new();
    for submission in &submissions {
        *uses.entry(submission.name.clone()).or_default() += 1;
    }
    let mut taken = BTreeSet::new();
    for submission in &mut submissions {
        let name = match &submission.id {
            _ if uses[&submission.name] == 1 => submission.name.clone(),
            Some(id) => format!("{} ({id})", submission.name),
            None => full_name(&submission.path),
        };
        submission.name.clone_from(&name);
        let mut copy = 1;
        while !taken.insert(submission.name.clone()) {
            copy += 1;
            submission.name = format!("{name} ({copy})");
        }
    }
    submissions.sort_by(|a, b| crate::text::natural_order(&a.name, &b.name));
    submissions
}
