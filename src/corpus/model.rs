//! A corpus once it is validated: every default applied and every path resolved.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::archive::Archive;
use super::extras::WorkFile;
use super::files::File;
use super::kattis::{Package, Solution, ValidatorArguments};
use super::packed::{self, Member};
use crate::compare::Rule;
use crate::description::Description;
use crate::kinds::{self, Settings};
use crate::results::{Notice, ProblemInfo, Rubric};
use crate::text;
use crate::units::{Complexity, Limits};

/// The cases under a path, with the configuration that applies to them.
#[derive(Debug, Default)]
pub struct Corpus {
    /// The folder that case names are relative to.
    pub root: PathBuf,
    /// The zip that the corpus came in. The root is then a temporary folder, and nothing written there is kept.
    pub archive: Option<Archive>,
    /// If no case was found: which files were seen, and what would work.
    pub why_empty: Option<String>,
    /// The folder of snapshots, which may not exist.
    pub snapshots: PathBuf,
    /// Whether the cases are all of the root's, so that a snapshot without a case is stale.
    pub whole: bool,
    /// Whether a filter or a path inside the root may have left out some of a problem's cases.
    pub filtered: bool,
    /// Every problem that has a case or a table in `cotejo.toml`, in natural order.
    pub problems: Vec<ProblemSpec>,
    /// The names of the problems that the selection left out too.
    pub all_problems: Vec<String>,
    /// The valid cases, in natural order.
    pub cases: Vec<Case>,
    /// The cases that could not be read, in natural order.
    pub broken: Vec<BrokenCase>,
    /// Files that look like tests and are not used, unreadable folders and the like.
    pub notices: Vec<Notice>,
    /// The files that look like the inputs of tests and are in no case.
    pub lone_files: Vec<super::LoneFile>,
    /// The `[language.NAME]` tables.
    pub languages: BTreeMap<String, LanguageSpec>,
    /// The `locale` that `cotejo.toml` asks for: `en` or `es`.
    pub locale: Option<String>,
    /// The file of the teacher's own marks that `cotejo.toml` names.
    pub marks: Option<PathBuf>,
    /// The deadline, and what missing it costs.
    pub deadline: Option<crate::results::Deadline>,
    /// The `cotejo.toml` that applies, if there is one.
    pub config: Option<PathBuf>,
    /// What a problem without a table gets; it has no name.
    pub defaults: ProblemSpec,
    /// The kinds' options that the command line set.
    pub options: Settings,
}

impl Corpus {
    /// Whether `path` is a file that a case uses, or one under the root that is named as a case's, selected or not.
    pub fn has_file(&self, path: &Path) -> bool {
        let Ok(real) = path.canonicalize() else { return false };
        let inner = self.root.canonicalize().ok().and_then(|root| real.strip_prefix(root).ok());
        let used = self.cases.iter().flat_map(Case::used_files);
        let zip = self.archive.iter().map(|archive| archive.path.as_path());
        inner.is_some_and(|inner| {
            File::new(real.clone(), &inner.to_string_lossy(), None).is_of_case()
        }) || (used.chain(zip).filter(|file| file.file_name() == path.file_name()))
            .any(|file| file.canonicalize().is_ok_and(|file| file == real))
    }

    /// The problem of that name, if it is among [`Corpus::problems`].
    pub fn problem(&self, name: &str) -> Option<&ProblemSpec> {
        self.problems.iter().find(|problem| problem.name == name)
    }

    /// The problem of that name, or else the built-in kind of that name with this corpus's defaults.
    pub fn problem_or_kind(&self, name: &str) -> Option<ProblemSpec> {
        let built_in = || {
            let mut spec = self.defaults.named(name);
            let own = kinds::find(spec.kind?)?.about().options;
            spec.options = self.options.clone();
            spec.options.retain(|key, _| own.iter().any(|option| option.name == key));
            Some(spec)
        };
        self.problem(name).cloned().or_else(built_in)
    }
}

/// What a student writes one program for.
#[derive(Debug, Clone, Default)]
pub struct ProblemSpec {
    /// Its name.
    pub name: String,
    /// The built-in kind that solves and generates it.
    pub kind: Option<&'static str>,
    /// That kind's options.
    pub options: Settings,
    /// The name of the students' file, if not the problem's.
    pub entry: Option<String>,
    /// The limits for generated inputs; each case carries its own.
    pub limits: Limits,
    /// The comparison for generated inputs; each case carries its own.
    pub compare: Rule,
    /// The teacher's solution.
    pub reference: Option<PathBuf>,
    /// The teacher's program that prints an input, given `SIZE SEED`.
    pub generator: Option<PathBuf>,
    /// The profiles of that program. With any, it is given `SIZE SEED PROFILE`, and the first is the default.
    pub profiles: Vec<String>,
    /// The description of its input.
    pub input: Option<Arc<Description>>,
    /// The teacher's program that reads an input and exits with 0 or 42 if it is valid.
    pub validator: Option<PathBuf>,
    /// The teacher's program that judges an output.
    pub checker: Option<(PathBuf, Protocol)>,
    /// The teacher's `main`, built against the student's files: one for each language.
    pub drivers: Vec<PathBuf>,
    /// The programs that `cotejo.toml` lists with the verdict that each must get.
    pub solutions: Vec<Solution>,
    /// The bound on its time, if `cotejo.toml` states one.
    pub complexity: Option<Complexity>,
    /// The largest size that the statement allows, if `cotejo.toml` states one.
    pub max_size: Option<u64>,
    /// The system headers and modules that students may use; `None` allows all.
    pub allowed_imports: Option<Vec<String>>,
    /// The languages that students may use; `None` allows all.
    pub languages: Option<Vec<String>>,
    /// The form that the course asks of a hand-in, which is the same for all its problems.
    pub form: Option<super::Form>,
    /// The Kattis package that it comes from.
    pub package: Option<Arc<Package>>,
    /// How it is marked.
    pub rubric: Rubric,
}

impl ProblemSpec {
    /// The problem as results list it, with no cases yet.
    pub(crate) fn info(&self) -> ProblemInfo {
        ProblemInfo {
            name: self.name.clone(),
            rubric: self.rubric.clone(),
            disputes: Vec::new(),
            cases: Vec::new(),
        }
    }

    /// Checks a recipe against whatever makes the problem's inputs, without generating anything.
    ///
    /// # Errors
    /// Why it cannot be followed, as a sentence.
    pub fn check_recipe(&self, recipe: &kinds::Recipe) -> Result<(), String> {
        let unknown = recipe.profile.as_ref().filter(|profile| !self.profiles.contains(profile));
        match (&self.generator, &self.input, self.kind.and_then(kinds::find)) {
            (None, None, Some(kind)) => kind.check_recipe(recipe).map_err(|error| error.to_string()),
            (None, None, None) => Err(format!("the problem `{}` has no `kind`, `input` or `generator`", self.name)),
            (Some(_), ..) if self.profiles.is_empty() && (unknown.is_some() || !recipe.settings.is_empty()) => {
                Err("the problem's own generator takes only `size` and `seed`, unless it has `profiles`".to_owned())
            }
            _ if !recipe.settings.is_empty() => Err("this problem's generator takes only `size`, `seed` and `profile`".to_owned()),
            (Some(_), ..) => {
                let known: Vec<_> = self.profiles.iter().map(String::as_str).collect();
                unknown.map_or(Ok(()), |profile| Err(super::names::unknown("profile", profile, &known)))
            }
            (None, Some(input), _) => input.check_request(recipe.profile.as_deref(), recipe.size).map_err(|mistake| mistake.message),
        }
    }

    /// The files of the teacher's own programs.
    pub fn programs(&self) -> impl Iterator<Item = &PathBuf> {
        let checker = self.checker.as_ref().map(|(path, _)| path);
        let named = [&self.reference, &self.generator, &self.validator];
        let solutions = self.solutions.iter().map(|solution| &solution.program.path);
        named.into_iter().flatten().chain(checker).chain(&self.drivers).chain(solutions)
    }

    /// These defaults, for a problem of that name. One named after a kind has that kind, unless it is a package.
    pub(super) fn named(&self, name: &str) -> Self {
        let kind = kinds::find(&name.to_ascii_lowercase()).map(|kind| kind.name());
        let kind = kind.filter(|_| self.package.is_none());
        Self { name: name.to_owned(), kind, ..self.clone() }
    }
}

/// How a checker is called and what its exit status means.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Protocol {
    /// `checker INPUT ANSWER FEEDBACK_DIR/ < output`: 42 accepts and 43 rejects.
    Kattis,
    /// `checker INPUT OUTPUT ANSWER`: 0 accepts, and 1, 2, 4 and 8 reject.
    Testlib,
}

/// Changes a built-in language, or adds one.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LanguageSpec {
    /// Replaces the compiler's default flags.
    pub flags: Option<Vec<String>>,
    /// Replaces a built-in language's compiler or interpreter, as in `clang++`.
    pub compiler: Option<String>,
    /// The extensions of a new language's source files, without the dot.
    pub extensions: Option<Vec<String>>,
    /// The command that builds a new language's program. `{source}` is the entry file and `{program}` the file to make.
    pub build: Option<Vec<String>>,
    /// The command that runs a new language's program, with the same placeholders.
    pub run: Option<Vec<String>>,
    /// More folders that the toolchain must read inside the sandbox.
    pub read: Option<Vec<PathBuf>>,
    /// Multiplies every time limit for programs in this language; 1 by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_factor: Option<f64>,
}

/// One valid case.
#[derive(Debug, Clone)]
pub struct Case {
    /// Its path from the root, with `/` between folders.
    pub name: Arc<str>,
    /// Its `case.toml`, the input of its pair, or its VPL file.
    pub file: PathBuf,
    /// The name of its problem.
    pub problem: String,
    /// The built-in kind that solves it.
    pub kind: Option<&'static str>,
    /// That kind's options.
    pub options: Settings,
    /// What it is about.
    pub description: Option<String>,
    /// Its input.
    pub input: Input,
    /// What must come out.
    pub answer: Answer,
    /// The program's command-line arguments.
    pub arguments: Vec<String>,
    /// The files that the program finds in its working folder.
    pub files: Vec<WorkFile>,
    /// What its Kattis package passes to the validators.
    pub validator_arguments: ValidatorArguments,
    /// Its weight among its problem's cases.
    pub points: f64,
    /// Whether students may see only its verdict.
    pub hidden: bool,
    /// Whether only `check` runs it. True of every case that expects an error.
    pub reference_only: bool,
    /// What a run may use.
    pub limits: Limits,
    /// How outputs are compared.
    pub compare: Rule,
}

impl Case {
    /// Its input and answer if they are files, and the files for its working folder.
    pub fn used_files(&self) -> impl Iterator<Item = &Path> {
        let input =
            if let Input::Stated(Stated::File(path)) = &self.input { Some(path) } else { None };
        let answer =
            if let Answer::Stated(Stated::File(path)) = &self.answer { Some(path) } else { None };
        let given = self.files.iter().map(|file| &file.path);
        input.into_iter().chain(answer).chain(given).map(PathBuf::as_path)
    }
}

/// Text that a case states.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Stated {
    /// A string in `case.toml`.
    Inline {
        /// The text.
        text: String,
        /// The line of `case.toml` on which it starts, from 1.
        line: usize,
    },
    /// A regular file, not yet read. One named `.gz` is compressed.
    File(PathBuf),
    /// The same, in the corpus's zip.
    Member(Member),
}

impl Stated {
    /// The text, decoded and with LF line ends.
    ///
    /// # Errors
    /// Those of [`text::read`].
    pub fn read(&self) -> io::Result<String> {
        match self {
            Self::Inline { text, .. } => Ok(text::clean(text.as_bytes()).into_owned()),
            Self::File(path) => packed::read(path).map(clean_owned),
            Self::Member(member) => member.read().map(clean_owned),
        }
    }
}

/// Cleans a file's bytes, and keeps their buffer if they need no change.
pub(super) fn clean_owned(bytes: Vec<u8>) -> String {
    let mark = match text::clean(&bytes) {
        Cow::Owned(text) => return text,
        Cow::Borrowed(text) => bytes.len() - text.len(),
    };
    match String::from_utf8(bytes) {
        Ok(mut text) => {
            text.drain(..mark);
            text
        }
        Err(error) => text::clean(error.as_bytes()).into_owned(),
    }
}

/// Where a case's input comes from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Input {
    /// The case states it.
    Stated(Stated),
    /// The problem's generator makes it.
    Generated(kinds::Recipe),
}

/// What a case expects.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Answer {
    /// This output.
    Stated(Stated),
    /// Whatever the reference prints, pinned by the snapshot.
    Reference,
    /// That the reference rejects the input with a message holding this text.
    Error(String),
}

/// A case whose files are wrong.
#[derive(Debug, Clone)]
pub struct BrokenCase {
    /// Its path from the root.
    pub name: Arc<str>,
    /// Its problem, if that much could be read.
    pub problem: Option<String>,
    /// What is wrong, and where.
    pub fault: Notice,
}
