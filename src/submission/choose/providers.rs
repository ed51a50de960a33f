//! Finds the files that could meet one need: a header, a class, a module or a definition. The rule chooses among them.

use std::collections::BTreeSet;

use super::index::{File, Index};
use super::program::Program;
use super::rule::{self, Claim, Fit};
use crate::submission::paths;
use crate::submission::scan::{self, Include, Need, Sought};

/// The most files that are weighed for one need, the nearest first.
const MAX_RIVALS: usize = 64;

/// One way to meet a need.
#[derive(Default)]
pub struct Provider<'a> {
    /// What it adds to the program. With nothing, the language's library meets the need.
    pub files: Vec<&'a File>,
    /// The folder of Python's search path that has them.
    pub folder: Option<String>,
    /// The files that it stands in place of.
    pub replaces: Vec<&'a File>,
}

type Rivals<'a> = Vec<(Fit, Provider<'a>)>;

fn one(fit: Fit, file: &File) -> (Fit, Provider<'_>) {
    (fit, Provider { files: vec![file], ..Provider::default() })
}

impl Index {
    /// The ways in which `program` may meet a need of its file `user`, the likeliest first.
    pub(super) fn providers<'a>(
        &'a self,
        program: &Program<'a>,
        user: &'a File,
        need: &Need,
    ) -> Vec<Provider<'a>> {
        let mut rivals = match &need.sought {
            Sought::Path => {
                let files = need.files.iter().filter_map(|path| self.file(path)).collect();
                vec![(Fit::Named, Provider { files, ..Provider::default() })]
            }
            Sought::Header(include) => self.headers(user, need, include),
            Sought::Class => self.classes(program, need),
            Sought::Module(modules) => self.modules(program, user, need, modules),
            Sought::Definition(symbol) => self.definitions(program, user, symbol),
        };
        let entry = &program.entry.path;
        let path =
            |provider: &Provider<'a>| provider.files.first().map_or(entry, |file| &file.path);
        rivals.sort_by_key(|(fit, provider)| {
            (*fit, provider.files.is_empty(), paths::distance(entry, path(provider)))
        });
        rivals.truncate(MAX_RIVALS);

        let nearness = |provider: &Provider<'a>| {
            paths::shared(paths::folder(entry), paths::folder(path(provider)))
                + usize::from(paths::folder(entry) == paths::folder(path(provider)))
        };
        let nearest = rivals.iter().map(|(_, provider)| nearness(provider)).max();
        let claim = |(fit, provider): (Fit, Provider<'a>)| {
            let is_foreign = fit != Fit::Named
                && Some(nearness(&provider)) < nearest
                && self.lies_with_another_program(entry, path(&provider));
            // What the student's own tools take is no backup, whatever it is called.
            let standing = match fit {
                Fit::Named => rule::Standing::default(),
                _ => self.standing(path(&provider), |_| false),
            };
            let fit = if is_foreign { Fit::Foreign } else { fit };
            (Claim { fit, standing, is_template: false }, provider)
        };
        rule::unbeaten(rivals.into_iter().map(claim).collect())
    }

    /// The file beside `user`; or else any of that name, since an IDE or a makefile may search any folder.
    fn headers<'a>(&'a self, user: &File, need: &Need, include: &Include) -> Rivals<'a> {
        let beside = need.files.first();
        if let Some(file) = beside.and_then(|path| self.file(path)) {
            return vec![one(Fit::Named, file)];
        }
        let written = paths::fold(&include.name);
        let parts: Vec<&str> = paths::parts(&written).filter(|part| *part != "..").collect();
        let fit = |file: &File| {
            let path = paths::fold(&file.path);
            if beside.is_some_and(|beside| paths::fold(beside) == path) {
                Some(Fit::Named)
            } else if scan::is_system_header(&include.name) {
                None
            } else if paths::parts(&path).collect::<Vec<_>>().ends_with(&parts) {
                Some(Fit::Possible)
            } else {
                // An upload form may have dropped the student's folders.
                include.quoted.then_some(Fit::Foreign)
            }
        };
        // A `String.h` that includes "string.h" means the system's.
        let alike = self
            .by_file_name
            .get(parts.last().unwrap_or(&""))
            .filter(|file| file.path != user.path);
        alike.filter_map(|file| Some(one(fit(file)?, file))).collect()
    }

    /// The file that `javac` would find; or else any that declares the class, and the library if it has one too.
    fn classes<'a>(&'a self, program: &Program<'a>, need: &Need) -> Rivals<'a> {
        let mut declaring = Vec::new();
        for class in need.symbols.iter().filter(|class| !class.ends_with('*')) {
            let name = format!("{}.java", class.replace('.', "/"));
            let beside_entry = paths::child(paths::folder(&program.entry.path), &name);
            let is_in_place =
                |file: &&File| need.files.contains(&file.path) || file.path == beside_entry;
            let in_place: Rivals = self
                .by_class
                .get(class)
                .filter(is_in_place)
                .map(|it| one(Fit::Named, it))
                .collect();
            if !in_place.is_empty() {
                return in_place;
            }
            declaring.extend(self.by_class.get(class));
        }
        let mut rivals: Rivals = declaring.iter().map(|file| one(Fit::Possible, file)).collect();
        if need.system.is_some() && !declaring.is_empty() {
            if declaring.iter().any(|file| program.left_out.contains(&*file.path)) {
                return Vec::new();
            }
            rivals.push((Fit::Possible, Provider { replaces: declaring, ..Provider::default() }));
        }
        rivals
    }

    /// The module in each folder that may be on the search path, which an IDE starts at the project's root.
    fn modules<'a>(
        &'a self,
        program: &Program<'a>,
        user: &File,
        need: &Need,
        modules: &[String],
    ) -> Rivals<'a> {
        let inside = |fit: Fit, folder: &str| {
            let bases = modules.iter().map(|module| paths::child(folder, module));
            let names = bases.flat_map(|base| [paths::child(&base, "__init__.py"), base + ".py"]);
            let files: Vec<&File> = names.filter_map(|path| self.file(&path)).collect();
            let folder = Some(folder.to_owned());
            (!files.is_empty()).then(|| (fit, Provider { files, folder, ..Provider::default() }))
        };
        if let Some(known) =
            program.module_folders.get(&*modules[0]).and_then(|it| inside(Fit::Named, it))
        {
            return vec![known];
        }
        let home = paths::folder(&program.entry.path);
        let changes = || program.path_changers.iter().map(|file| (file, &file.facts.search_path));
        let mut first = BTreeSet::new();
        for (file, change) in changes() {
            let in_time = change
                .first
                .iter()
                .filter(|(_, line)| file.path != user.path || *line <= need.line);
            first.extend(in_time.map(|(folder, _)| &**folder));
        }
        let is_overridden = changes().any(|(_, change)| change.is_overridden);
        let mut folders: BTreeSet<&str> = [&program.entry.path, &user.path]
            .into_iter()
            .flat_map(|file| paths::upwards(file, ""))
            .collect();
        folders.extend(changes().flat_map(|(_, change)| &change.added).map(String::as_str));
        folders.extend(&first);
        let fit = |folder| match first.contains(folder) || folder == home && !is_overridden {
            true => Fit::Named,
            false => Fit::Possible,
        };
        let rivals: Rivals =
            folders.into_iter().filter_map(|folder| inside(fit(folder), folder)).collect();
        if !rivals.is_empty() || program.path_changers.is_empty() {
            return rivals;
        }
        // The folder that was added is worked out as the program runs, so it may be any.
        let names = modules
            .iter()
            .flat_map(|module| [format!("{module}.py"), format!("{module}/__init__.py")]);
        let holding = names.flat_map(|name| {
            let alike = self.by_file_name.get(&paths::fold(paths::file_name(&name)));
            alike.filter_map(move |file| file.path.strip_suffix(&name)?.strip_suffix('/'))
        });
        BTreeSet::from_iter(holding)
            .into_iter()
            .filter_map(|folder| inside(Fit::Possible, folder))
            .collect()
    }

    /// The sources that define a `symbol` which `user` declares.
    fn definitions<'a>(&'a self, program: &Program<'a>, user: &File, symbol: &str) -> Rivals<'a> {
        // A header says more about who implements a function than a source that only calls it.
        let declares =
            |file: &&File| !file.can_be_linked() && file.facts.symbols.declared.contains(symbol);
        if user.can_be_linked() && program.files.values().any(declares) {
            return Vec::new();
        }
        let own_name = &user.name.keys[0];
        let is_namesake = |file: &File| file.name.keys.contains(own_name) && !user.can_be_linked();
        let is_c = |file: &File| paths::extension(&file.path) == "c";
        let is_offered = |file: &&File| {
            file.can_be_linked()
                && (is_c(file) || !is_c(program.entry))
                && !program.has(file)
                && !program.replaced.contains(&*file.path)
        };
        let has_namesake =
            self.by_name.get(own_name).any(|file| file.can_be_linked() && program.has(file));
        let is_defined = program.defined.contains(symbol);
        let serves = |file: &&File| match is_namesake(file) {
            // What is defined already may be another overload. A `main` may be behind an `#ifdef`.
            true => !(is_defined && has_namesake),
            // A source that declares the same class has a class of its own.
            false => {
                !(is_defined
                    || file.facts.starts
                    || symbol.contains("::") && file.facts.symbols.declared.contains(symbol))
            }
        };
        let mut sources: Vec<&File> =
            self.by_symbol.get(symbol).filter(is_offered).filter(serves).take(MAX_RIVALS).collect();
        // `list.cpp` is meant for `list.h` even if it is too broken to show what it defines.
        let is_hollow = |file: &&File| {
            is_namesake(file)
                && !file.facts.starts
                && file.facts.symbols.exported.is_disjoint(&user.facts.symbols.declared)
        };
        if !is_defined && !has_namesake {
            sources.extend(
                self.by_name.get(own_name).filter(is_offered).filter(is_hollow).take(MAX_RIVALS),
            );
        }
        sources.sort_by_key(|file| !is_namesake(file));

        // It implements its own header, unless that is used here too and says nothing of the symbol.
        let has_another_header = |file: &File| {
            let mut headers =
                self.by_name.get(&file.name.keys[0]).filter(|it| !it.can_be_linked()).peekable();
            headers.peek().is_some()
                && headers.all(|header| {
                    !program.has(header) || header.facts.symbols.declared.contains(symbol)
                })
        };
        let rival = |file: &&'a File| {
            let is_version = |other: &&File| {
                other.name.keys.contains(&file.name.keys[0])
                    || is_namesake(file) && is_namesake(other)
            };
            let replaces = sources.iter().copied().filter(is_version).collect();
            let fit = if is_namesake(sources[0]) && !is_namesake(file) && has_another_header(file) {
                Fit::Foreign
            } else {
                Fit::Possible
            };
            (fit, Provider { files: vec![file], folder: None, replaces })
        };
        sources.iter().map(rival).collect()
    }
}
