//! C and C++, with gcc or a compiler that takes its flags.

mod headers;
mod library;
mod link;
mod linker;

use std::path::{Path, PathBuf};

use crate::corpus::LanguageSpec;
use crate::results::judge::Symptom;
use crate::results::{BuildFailure, Hint};
use crate::sandbox::Profile;
use crate::toolchain::build::{Product, Variant};
use crate::toolchain::find::{Toolchain, ask, locate, words};
use crate::toolchain::language::{Gain, Language, Launch, Start};
use crate::toolchain::workspace::{Purpose, Step, Workspace, argument};
use crate::toolchain::{Error, Feature, access, sanitizer};

/// The compiled entry file.
const OBJECT: &str = "main.o";

/// One of the two.
pub(super) struct Dialect {
    name: &'static str,
    compiler: &'static str,
    /// Its name after `-x`, which is given because `MAIN.CPP` and `main.C` say something else to the compiler.
    source_kind: &'static str,
    extensions: &'static [&'static str],
    flags: &'static [&'static str],
    /// A file name and a program that needs the language's own library.
    sample: (&'static str, &'static str),
}

pub(super) const C: Dialect = Dialect {
    name: "c",
    compiler: "gcc",
    source_kind: "c",
    extensions: &["c"],
    flags: &["-O2", "-std=gnu17"],
    sample: ("sample.c", "#include <stdio.h>\nint main(void) { return puts(\"ok\") < 0; }\n"),
};

pub(super) const CPP: Dialect = Dialect {
    name: "cpp",
    compiler: "g++",
    source_kind: "c++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    flags: &["-O2", "-std=c++17"],
    sample: (
        "sample.cpp",
        "#include <iostream>\n#include <string>\nint main() { std::cout << std::string(\"ok\"); }\n",
    ),
};

impl Language for Dialect {
    fn name(&self) -> &str {
        self.name
    }

    fn extensions(&self) -> Vec<String> {
        words(self.extensions)
    }

    fn find(&self, spec: &LanguageSpec) -> Result<Toolchain, Error> {
        let remedy = format!("install it, as in `apt install {}`", self.compiler);
        let compiler = locate(spec.compiler.as_deref().unwrap_or(self.compiler), &remedy)?;
        let version = ask(self.name, &compiler, &["--version"])?
            .lines()
            .next()
            .unwrap_or_default()
            .to_owned();
        // gcc names PREFIX/lib/gcc/TARGET/VERSION, which finds the real one behind a wrapper.
        let folders = ask(self.name, &compiler, &["-print-search-dirs"])?;
        let installed = folders
            .lines()
            .find_map(|line| Path::new(line.strip_prefix("install: ")?).canonicalize().ok());
        let prefix = installed.and_then(|folder| Some(folder.ancestors().nth(4)?.to_owned()));
        let mut read = prefix
            .map_or_else(|| access::installation_of(&compiler), |it| access::installation(&it));
        // Named apart, so that another assembler or linker counts as a change.
        let binutils = ["as", "ld"].into_iter().filter_map(|tool| locate(tool, "").ok());
        read.extend(binutils.chain(linker::fast_linker().map(|(_, path)| path)).map(PathBuf::from));
        Ok(Toolchain { compiler, runtime: None, version, flags: words(self.flags), read })
    }

    fn build(&self, workspace: &Workspace<'_>) -> Result<Result<Product, BuildFailure>, Error> {
        workspace.stage_all(&workspace.source_folder())?;
        let object = format!("{}/{OBJECT}", Workspace::WORK);
        let in_work = workspace.source_folder().join(&object);
        if let Purpose::Plain(Some(optimised)) = workspace.purpose {
            std::fs::copy(optimised.join(OBJECT), &in_work)?;
        } else {
            let compiled = self.compile_entry(workspace, &object)?;
            if !compiled.succeeded {
                return Ok(Err(self.failure(&compiled)));
            }
        }
        let linked = link::program(self, workspace, &object)?;
        if linked.as_ref().is_ok_and(|product| product.standalone) {
            // Kept so that a plain run needs only another link.
            std::fs::rename(in_work, workspace.output_folder().join(OBJECT))?;
        }
        Ok(linked.map(|product| Product { warnings: workspace.warnings(), ..product }))
    }

    fn launch(&self, start: &Start<'_>) -> Launch {
        let mut launch = Launch::new(vec![start.main_file()], Profile::Native(start.memory));
        let huge_pages = start.optimised
            && cfg!(target_os = "linux")
            && start.host.settings.uses(Feature::HugePages);
        if huge_pages {
            launch.environment.push(linker::HUGE_PAGES.to_owned());
            launch.read.push(linker::HUGE_PAGE_SETTINGS.into());
        }
        Launch { gain: (huge_pages || start.standalone).then_some(Gain::Overhead), ..launch }
    }

    fn sample(&self) -> Option<(&'static str, &'static str)> {
        Some(self.sample)
    }

    fn symptom(&self, stderr: &str) -> Option<Symptom> {
        stderr.contains("instance of 'std::bad_alloc'").then_some(Symptom::OutOfMemory)
    }

    fn has_sanitizers(&self) -> bool {
        true
    }
}

impl Dialect {
    fn failure(&self, step: &Step) -> BuildFailure {
        let mut failure = step.failure();
        failure.hints.extend(
            headers::missing(&step.log, self.name == CPP.name).into_iter().map(Hint::MissingHeader),
        );
        failure
    }

    /// Compiles the entry file. A precompiled header changes no byte of the object.
    fn compile_entry(&self, workspace: &Workspace<'_>, object: &str) -> Result<Step, Error> {
        let entry = &workspace.build.entry;
        if let Some(header) =
            (self.name == CPP.name).then(|| headers::precompiled(workspace)).flatten()
        {
            let step = self.compile(workspace, entry, object, Some(header.path()))?;
            if !step.is_worth_retrying() {
                return Ok(step);
            }
        }
        // Errors always come from a plain build, so that they are the same whatever was precompiled.
        self.compile(workspace, entry, object, None)
    }

    fn compile(
        &self,
        workspace: &Workspace<'_>,
        source: &str,
        object: &str,
        header: Option<&Path>,
    ) -> Result<Step, Error> {
        let mut command = driver(workspace);
        if let Some(folder) = header {
            command.extend([
                "-include".to_owned(),
                folder.join(headers::PRECOMPILED).display().to_string(),
            ]);
        }
        // The student's own folders come after the system's, so that their `string.h` hides nothing.
        let beside =
            Path::new(".").join(&workspace.build.entry).with_file_name("").display().to_string();
        command.extend(words(&["-idirafter", &beside, "-idirafter", ".", "-c", "-o", object]));
        let most_errors =
            if workspace.toolchain.is_clang() { "-ferror-limit=50" } else { "-fmax-errors=50" };
        command.extend(words(&[most_errors, "-x", self.source_kind, &argument(source)]));
        workspace.run(command, header)
    }
}

/// The compiler and the flags that every step gets.
fn driver(workspace: &Workspace<'_>) -> Vec<String> {
    let mut command = vec![workspace.toolchain.compiler.clone()];
    let flags = &workspace.toolchain.flags;
    // Contest habits such as `freopen("input.txt", …)` stand under `#ifndef ONLINE_JUDGE`.
    command.push("-DONLINE_JUDGE".to_owned());
    // These warnings can explain a failure. With `-Werror` they would cause one.
    if !flags.iter().any(|flag| flag == "-Werror") {
        command.extend(words(&["-Wreturn-type", "-Wuninitialized", "-Wformat"]));
    }
    command.extend_from_slice(flags);
    if let Variant::WithFlags(more) = &workspace.build.variant {
        command.extend_from_slice(more);
    }
    if workspace.toolchain.is_clang() {
        // Every step gets every flag, which `-Werror` would make an error.
        command.push("-Qunused-arguments".to_owned());
    }
    if workspace.build.variant == Variant::Sanitized {
        command.extend(words(&sanitizer::FLAGS));
        command.push(format!("-ffile-prefix-map={}=.", workspace.source_folder().display()));
    }
    command
}
