//! A language that `cotejo.toml` defines by its commands.

use std::path::PathBuf;

use crate::corpus::LanguageSpec;
use crate::results::BuildFailure;
use crate::sandbox::Profile;
use crate::toolchain::access;
use crate::toolchain::build::Product;
use crate::toolchain::error::Error;
use crate::toolchain::find::{Toolchain, ask, locate};
use crate::toolchain::language::{Language, Launch, Start};
use crate::toolchain::workspace::{Workspace, argument};

/// What `{program}` is called among the program's files.
const PROGRAM: &str = "cotejo-program";
/// Otherwise `go` tries to leave a process behind, and says in each student's log that it cannot.
const NO_GO_TELEMETRY: &str = "GO_TELEMETRY_CHILD=2";
/// Where interpreters keep their own modules and settings.
const DATA: [&str; 4] = ["/usr/share", "/usr/local/share", "/etc/perl", "/etc/ssl/openssl.cnf"];

pub(super) struct Custom {
    name: String,
    extensions: Vec<String>,
    build: Vec<String>,
    run: Vec<String>,
}

impl Custom {
    pub fn new(name: &str, spec: &LanguageSpec) -> Self {
        let list = |list: &Option<Vec<String>>| list.clone().unwrap_or_default();
        let extensions = list(&spec.extensions);
        Self { name: name.to_owned(), extensions, build: list(&spec.build), run: list(&spec.run) }
    }
}

impl Language for Custom {
    fn name(&self) -> &str {
        &self.name
    }

    fn extensions(&self) -> Vec<String> {
        self.extensions.clone()
    }

    fn find(&self, _spec: &LanguageSpec) -> Result<Toolchain, Error> {
        let remedy = format!("install it, or correct [language.{}] in cotejo.toml", self.name);
        let tool = |command: &[String]| {
            command
                .first()
                .filter(|word| !word.contains('{'))
                .map(|word| locate(word, &remedy))
                .transpose()
        };
        let runtime = tool(&self.run)?;
        let compiler = tool(&self.build)?.or_else(|| runtime.clone()).unwrap_or_default();
        let described = ask(&self.name, &compiler, &["--version"]).unwrap_or_default();
        let version =
            described.lines().find(|line| !line.trim().is_empty()).unwrap_or(&compiler).to_owned();
        let prefixes = runtime.iter().chain([&compiler]).filter_map(|tool| access::prefix_of(tool));
        let read = prefixes
            .flat_map(|prefix| access::installation(&prefix))
            .chain(DATA.map(PathBuf::from))
            .collect();
        Ok(Toolchain { compiler, runtime, version, flags: Vec::new(), read })
    }

    fn build(&self, workspace: &Workspace<'_>) -> Result<Result<Product, BuildFailure>, Error> {
        let product = Product::at(&workspace.build.entry);
        workspace.stage_all(&workspace.output_folder())?;
        if self.build.is_empty() {
            return Ok(Ok(product));
        }
        workspace.stage_all(&workspace.source_folder())?;
        let program = format!("{}/{PROGRAM}", Workspace::OUT);
        let command = fill(
            &self.build,
            Some(&workspace.toolchain.compiler),
            &workspace.toolchain.flags,
            &argument(&workspace.build.entry),
            &program,
        );
        let step = workspace.run_with(command, None, Some(NO_GO_TELEMETRY))?;
        Ok(if step.succeeded { Ok(product) } else { Err(step.failure()) })
    }

    fn launch(&self, start: &Start<'_>) -> Launch {
        let program = start.folder.join(PROGRAM).display().to_string();
        let flags = if self.build.is_empty() { &start.toolchain.flags[..] } else { &[] };
        Launch::new(
            fill(&self.run, start.toolchain.runtime.as_ref(), flags, &start.main_file(), &program),
            Profile::Runtime,
        )
    }

    fn sample(&self) -> Option<(&'static str, &'static str)> {
        None
    }
}

/// `template` with its tool resolved, `flags` after that, and its placeholders filled.
fn fill(
    template: &[String],
    tool: Option<&String>,
    flags: &[String],
    source: &str,
    program: &str,
) -> Vec<String> {
    let fill_word = |word: &String| {
        word.split("{source}")
            .map(|part| part.replace("{program}", program))
            .collect::<Vec<_>>()
            .join(source)
    };
    let mut command: Vec<String> = template.iter().map(fill_word).collect();
    command.splice(
        ..1,
        [tool.unwrap_or(&command[0]).clone()].into_iter().chain(flags.iter().cloned()),
    );
    command
}
