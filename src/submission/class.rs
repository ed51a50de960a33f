//! Lists submissions and gives each a name of its own. Opens none of them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::archive::Zip;
use super::listing::{Origin, Part};
use super::{Error, Opener, Submission, names, paths, platform};
use crate::results::Trouble;

/// A file or folder at the top of a class.
struct Item {
    name: String,
    path: PathBuf,
    is_folder: bool,
    /// What it holds, each with its path below it.
    parts: Vec<(String, Part)>,
}

/// Every submission in a folder or a zip, in natural order.
pub fn class(path: &Path, opener: &Opener) -> Result<Vec<Submission>, Error> {
    let metadata = fs::metadata(path).map_err(unreadable(path))?;
    let items = if metadata.is_dir() {
        folder_items(path, opener).map_err(unreadable(path))?
    } else if metadata.is_file() && paths::extension(&name_of(path)) == "zip" {
        let file = File::open(path).map_err(unreadable(path))?;
        zip_items(path, file, opener)
            .map_err(|trouble| Error::Archive { path: path.to_owned(), trouble })?
    } else {
        return Err(Error::NotAClass(path.to_owned()));
    };
    let submissions = group(items, opener);
    if submissions.is_empty() {
        return Err(Error::Empty(path.to_owned()));
    }
    Ok(distinguish(submissions, name_of))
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
            Origin::Parts { parts: vec![(inner, Part::Disk(path.clone()))], canvas: false }
        };
        let label = platform::moodle(&name);
        submissions.push(submission(&name, is_folder, label.as_ref(), path.clone(), origin));
    }
    Ok(distinguish(submissions, |path| paths::nfc(&path.to_string_lossy())))
}

fn unreadable(path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| Error::Unreadable { path: path.to_owned(), cause }
}

fn name_of(path: &Path) -> String {
    paths::nfc(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())
}

fn folder_items(folder: &Path, opener: &Opener) -> io::Result<Vec<Item>> {
    let root = folder.canonicalize()?;
    let mut items = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = name_of(&path);
        // A link at this level is the teacher's own doing, so it is followed.
        let excluded = path.canonicalize().is_ok_and(|real| opener.excludes(&root, &real));
        if !excluded && !names::is_litter("", &name) && !is_report(&path) {
            let parts = vec![(String::new(), Part::Disk(path.clone()))];
            items.push(Item { name, is_folder: path.is_dir(), path, parts });
        }
    }
    items.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(items)
}

/// Whether an earlier `--html` wrote this folder.
pub fn is_report(folder: &Path) -> bool {
    let (index, mut head) = (folder.join("index.html"), Vec::new());
    folder.join("students").is_dir()
        && index.is_file()
        && File::open(index).and_then(|file| file.take(4096).read_to_end(&mut head)).is_ok()
        && String::from_utf8_lossy(&head).contains(" · cotejo</title>")
}

fn zip_items(path: &Path, file: File, opener: &Opener) -> Result<Vec<Item>, Trouble> {
    let zip = Zip::new(file)?;
    let members = (0..zip.len()).map(|index| zip.member(index)).collect::<Result<Vec<_>, _>>()?;
    let at_depth = |depth: usize| {
        let mut items = BTreeMap::new();
        for (index, member) in members.iter().enumerate() {
            // An entry that escapes is listed with its owner, whom `open` then flags.
            let parts: Vec<&str> =
                paths::parts(&member.name).filter(|part| *part != "..").collect();
            let Some((top, below)) = parts.split_at_checked(depth + 1) else { continue };
            if top.iter().any(|name| names::is_litter("", name)) {
                continue;
            }
            let is_folder = member.is_folder || !below.is_empty();
            let item = items.entry((top.join("/"), is_folder)).or_insert_with(|| Item {
                name: top[depth].to_owned(),
                path: path.join(top.join("/")),
                is_folder,
                parts: Vec::new(),
            });
            item.parts.push((below.join("/"), Part::Member(zip.clone(), index)));
        }
        items.into_values().filter(|item| !is_stray(item, opener)).collect::<Vec<_>>()
    };
    let items = at_depth(0);
    let is_wrapper = |item: &Item| item.is_folder && platform::moodle(&item.name).is_none();
    Ok(if matches!(items.as_slice(), [only] if is_wrapper(only)) { at_depth(1) } else { items })
}

fn is_stray(item: &Item, opener: &Opener) -> bool {
    let name = &item.name;
    let is_students = platform::moodle(name).or_else(|| platform::canvas(name)).is_some();
    !item.is_folder && !is_students && !opener.is_source(name) && names::is_paperwork(name)
}

/// Joins the items that Moodle or Canvas gave one id.
fn group(mut items: Vec<Item>, opener: &Opener) -> Vec<Submission> {
    items.retain(|item| !is_stray(item, opener));
    let files = items.iter().filter(|item| !item.is_folder).map(|item| item.name.as_str());
    let from_canvas = platform::is_canvas_download(files);
    let mut submissions: Vec<Submission> = Vec::new();
    let mut owners = BTreeMap::new();
    for Item { name, path, is_folder, parts } in items {
        let label = platform::moodle(&name)
            .or_else(|| platform::canvas(&name).filter(|_| from_canvas && !is_folder));
        let canvas = label.as_ref().is_some_and(|label| label.attachment.is_some());
        let at = label.as_ref().map_or(submissions.len(), |label| {
            *owners
                .entry((label.student.to_owned(), label.id.to_owned()))
                .or_insert(submissions.len())
        });
        if at == submissions.len() {
            let origin = Origin::Parts { parts: Vec::new(), canvas };
            submissions.push(submission(&name, is_folder, label.as_ref(), path, origin));
        }
        submissions[at].late |= label.as_ref().is_some_and(|label| label.late);
        let inner = label.map_or(if is_folder { "" } else { &name }, |label| label.file);
        if let Origin::Parts { parts: all, .. } = &mut submissions[at].origin {
            all.extend(parts.into_iter().map(|(below, part)| (paths::child(inner, &below), part)));
        }
    }
    submissions
}

fn submission(
    entry: &str,
    is_folder: bool,
    label: Option<&platform::Label>,
    path: PathBuf,
    origin: Origin,
) -> Submission {
    let plain = if is_folder { entry } else { names::without_extension(entry) };
    let name = label.map_or(if plain.is_empty() { entry } else { plain }, |label| label.student);
    let id = label.map(|label| label.id.to_owned());
    Submission { name: name.to_owned(), id, late: false, path, origin }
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
