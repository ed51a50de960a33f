//! A whole program, ready to be built with no choice left to make.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::index::{File, Index};
use super::program::Program;
use crate::results::{Finding, FindingKind, Note};
use crate::submission::scan::{self, Include, Sought};
use crate::submission::{imports, paths};

/// The most includes of one program that get a note. The others are rewritten without one.
const MAX_NOTES: usize = 1_000;

/// One program that the student may have meant.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Candidate {
    /// The entry's path, and then what tells it from other candidates with that entry: `Main.java + v2/List.java`.
    pub label: String,
    /// The student's file that it stands for.
    pub entry: String,
    /// The file that is handed to the compiler: the entry, or the teacher's driver.
    pub start: String,
    /// The text of each file that it is built from, with every include spelled as it must be here.
    pub files: BTreeMap<String, String>,
    /// The C and C++ sources among them that are compiled apart.
    pub linked: Vec<String>,
    /// The full name of the Java class to start.
    pub main_class: Option<String>,
    /// The folders that Python searches before its library, besides that of `start`.
    pub first_folders: Vec<String>,
    /// The folders that it searches after its library.
    pub search_folders: Vec<String>,
    /// What was adapted.
    pub notes: Vec<Note>,
    /// What the student's files take from the system.
    pub(super) imports: Vec<imports::Import>,
}

impl Candidate {
    /// A program that is one file and needs nothing looked up.
    pub fn of_text(name: &str, text: &str) -> Self {
        let file = File::new(name.to_owned(), text.to_owned());
        Index::default().candidates_from(&file).next().unwrap_or_default()
    }

    /// The first use, in each of the student's files, of each header or module that `allowed` does not cover.
    pub fn forbidden(&self, allowed: &[String]) -> Vec<Finding> {
        let mut seen = BTreeSet::new();
        let forbidden = self.imports.iter().filter(|import| !import.is_covered_by(allowed));
        let finding = |import: &imports::Import| Finding {
            kind: FindingKind::ForbiddenImport,
            what: import.name.clone(),
            name: import.unincluded.map(|(name, _)| name.to_owned()),
            file: Some(import.file.clone()),
            line: Some(import.line),
            case: None,
        };
        forbidden.filter(|import| seen.insert((&import.file, &import.name))).map(finding).collect()
    }

    /// Whether the two differ in nothing but where their files lie, as a folder and its zip do.
    fn is_copy_of(&self, other: &Self) -> bool {
        fn content(it: &Candidate) -> (String, Option<&String>, BTreeSet<&String>) {
            (paths::extension(&it.entry), it.files.get(&it.start), it.files.values().collect())
        }
        self.main_class == other.main_class && content(self) == content(other)
    }
}

/// The first `most` of `candidates` that are no exact copy of an earlier one.
pub fn distinct(candidates: impl Iterator<Item = Candidate>, most: usize) -> Vec<Candidate> {
    let mut kept: Vec<Candidate> = Vec::new();
    for candidate in candidates {
        if !kept.iter().any(|earlier| earlier.is_copy_of(&candidate)) {
            kept.push(candidate);
        }
        if kept.len() == most {
            break;
        }
    }
    kept
}

impl Index {
    /// The likeliest program that starts at the one file that the user named, such as a teacher's checker.
    pub fn lone_program(&self) -> Option<Candidate> {
        self.candidates_from(self.file(self.sources.lone.as_ref()?)?).next()
    }

    /// Every program that starts at `entry`, the likeliest first.
    pub(super) fn candidates_from<'a>(
        &'a self,
        entry: &'a File,
    ) -> impl Iterator<Item = Candidate> {
        let java = &entry.facts.java;
        self.programs(entry).flat_map(move |program| {
            let candidate = self.candidate(&program);
            let classes = java.main_class.iter().chain(&java.other_mains);
            let started_at = |class: &String| Candidate {
                label: match java.other_mains.is_empty() {
                    true => candidate.label.clone(),
                    false => format!("{} ({class})", candidate.label),
                },
                main_class: Some(java.full_name(class)),
                ..candidate.clone()
            };
            let each: Vec<Candidate> = classes.map(started_at).collect();
            if each.is_empty() { vec![candidate] } else { each }
        })
    }

    fn candidate(&self, program: &Program) -> Candidate {
        let entry = &program.entry.path;
        let mut notes = Vec::new();
        let mut files = BTreeMap::new();
        for file in program.files.values() {
            files.insert(file.path.clone(), with_real_includes(program, file, &mut notes));
        }
        notes.truncate(MAX_NOTES);
        for file in self.carried(program) {
            files.entry(file.path.clone()).or_insert_with(|| file.text.clone());
        }
        let linked: Vec<String> = program.linked.iter().map(|file| file.path.clone()).collect();
        let left_out: Vec<String> =
            program.left_out.iter().map(|path| (*path).to_owned()).collect();
        notes.extend(
            (!linked.is_empty())
                .then(|| Note::Linked(BTreeSet::from_iter(linked.clone()).into_iter().collect())),
        );
        notes.extend((!left_out.is_empty()).then_some(Note::LeftOut(left_out)));

        let changes = || program.path_changers.iter().map(|file| &file.facts.search_path);
        let mut folders: BTreeSet<String> = program.module_folders.values().cloned().collect();
        if program.files.values().any(|file| file.facts.has_unseen_needs) {
            folders.extend(changes().flat_map(|change| change.added.clone()));
            folders.extend(paths::upwards(entry, "").map(str::to_owned));
        }
        folders.remove(paths::folder(entry));
        let is_first = |folder: &String| {
            changes().any(|change| change.first.iter().any(|(it, _)| it == folder))
        };
        let (first_folders, search_folders) = folders.into_iter().partition(is_first);
        Candidate {
            label: std::iter::once(&**entry)
                .chain(program.doubtful.iter().copied())
                .collect::<Vec<_>>()
                .join(" + "),
            entry: entry.clone(),
            start: entry.clone(),
            files,
            linked,
            main_class: None,
            first_folders,
            search_folders,
            notes,
            imports: imports_of(program),
        }
    }

    /// The files that must be there although no need names them. Their imports are not held against the program.
    fn carried<'a>(&'a self, program: &Program<'a>) -> Vec<&'a File> {
        let language = |file: &File| std::ptr::from_ref(scan::language_or_c(&file.path));
        // Nothing is known of what a file uses in a language that the teacher added.
        let is_unknown = scan::language(&program.entry.path).is_none();
        if is_unknown || program.files.values().any(|file| file.facts.has_unseen_needs) {
            let all = self.files.values().map(Arc::as_ref);
            return all
                .filter(|file| is_unknown || language(file) == language(program.entry))
                .collect();
        }
        // `import tads.*;` needs the package to exist, even if no class of it is used.
        let needs = program.files.values().flat_map(|file| &file.facts.needs);
        let packages = needs.flat_map(|need| &need.symbols).filter(|name| name.ends_with('*'));
        let unused =
            packages.filter(|package| !self.by_class.get(package).any(|file| program.has(file)));
        unused.filter_map(|package| self.by_class.get(package).next()).collect()
    }
}

fn imports_of(program: &Program) -> Vec<imports::Import> {
    let mut imports = Vec::new();
    for (path, file) in &program.files {
        let is_own = |at| program.met.get(&(*path, at)).is_some_and(|found| found.path != *path);
        let needs = file.facts.needs.iter().enumerate().filter(|(at, _)| !is_own(*at));
        imports.extend(needs.filter_map(|(_, need)| imports::Import::of(path, need)));
    }
    let files: Vec<_> = program.files.iter().map(|(path, file)| (*path, &file.facts)).collect();
    imports.extend(imports::Import::unincluded(&files, &imports));
    imports.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
    imports
}

/// The text of `file`, with each include naming the file that was chosen for it. Lines keep their numbers.
fn with_real_includes(program: &Program, file: &File, notes: &mut Vec<Note>) -> String {
    let (mut text, mut copied) = (String::new(), 0);
    let folder = paths::folder(&file.path);
    for (at, need) in file.facts.needs.iter().enumerate() {
        let Sought::Header(include) = &need.sought else { continue };
        let (spelling, found, delimiters) = match program.met.get(&(&*file.path, at)) {
            Some(found) if works_here(include, folder, &found.path) => continue,
            Some(found) => (paths::relative(folder, &found.path), found.path.clone(), ['"', '"']),
            None => match include.system_spelling() {
                Some(name) if name != include.name => (name.clone(), name, ['<', '>']),
                _ => continue,
            },
        };
        let written = include.span.start - 1..include.span.end + 1;
        // A name that is continued on a second line is left alone, to keep the line numbers.
        if file.text[written.clone()].contains('\n') || spelling.contains(['"', '\n']) {
            continue;
        }
        text += &file.text[copied..written.start];
        text += &format!("{}{spelling}{}", delimiters[0], delimiters[1]);
        copied = written.end;
        notes.push(Note::Include {
            file: file.path.clone(),
            line: include.line,
            written: include.name.clone(),
            found: if found == include.name { format!("\"{spelling}\"") } else { found },
        });
    }
    text + &file.text[copied..]
}

fn works_here(include: &Include, folder: &str, found: &str) -> bool {
    // `other/../list.h` needs a folder `other`, which the program's copy may lack.
    let climbs_back =
        paths::parts(&include.name).skip_while(|part| *part == "..").any(|part| part == "..");
    include.quoted
        && !include.name.contains('\\')
        && !climbs_back
        && paths::resolve(folder, &include.name).is_some_and(|path| path == found)
}
