//! C and C++, with gcc or a compiler that takes its flags.

mod headers;
mod library;
mod link;
mod linker;

use std::path::Path;

use crate::corpus::LanguageSpec;
use crate::results::judge::Symptom;
use crate::results::{BuildFailure, Hint};
use crate::sandbox::Profile;
use crate::toolchain::build::{Product, Variant};
use crate::toolchain::find::{Toolchain, ask, locate, words};
use crate::toolchain::language::{Language, Launch, Start};
use crate::toolchain::workspace::{Step, Workspace, argument};
use crate::toolchain::{Error, access, sanitizer};

/// One of the two.
pub(super) struct Dialect {
    name: &'static str,
    compiler: &'static str,
    /// Its name after `-x`, which is given because `MAIN.CPP` and `main.C` say something else to the compiler.
    source_kind: &'static str,
    extensions: &'static [&'static str],
    flags: &'static [&'static str],
    sample: &'static str,
}

pub(super) const C: Dialect = Dialect {
    name: "c",
    compiler: "gcc",
    source_kind: "c",
    extensions: &["c"],
    flags: &["-O2", "-std=gnu17"],
    sample: "sample.c",
};

pub(super) const CPP: Dialect = Dialect {
    name: "cpp",
    compiler: "g++",
    source_kind: "c++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    flags: &["-O2", "-std=c++17"],
    sample: "sample.cpp",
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
        let read = prefix
            .or_else(|| access::prefix_of(&compiler))
            .map(|prefix| access::installation(&prefix));
        Ok(Toolchain {
            compiler,
            runtime: None,
            version,
            flags: words(self.flags),
            read: read.unwrap_or_default(),
        })
    }

    fn build(&self, workspace: &Workspace<'_>) -> Result<Result<Product, BuildFailure>, Error> {
        workspace.stage_all(&workspace.source_folder())?;
        let (entry, object) =
            (workspace.build.entry.as_str(), format!("{}/main.o", Workspace::WORK));
        let mut compiled = None;
        if let Some(header) =
            (self.name == CPP.name).then(|| headers::precompiled(workspace)).flatten()
        {
            compiled = Some(self.compile(workspace, entry, &object, Some(header.path()))?);
        }
        // Errors always come from a plain build, so that they are the same whatever was precompiled.
        let compiled = match compiled {
            Some(step) if !step.is_worth_retrying() => step,
            _ => self.compile(workspace, entry, &object, None)?,
        };
        if compiled.succeeded {
            let linked = link::program(self, workspace, &object)?;
            Ok(linked.map(|product| Product { warnings: workspace.warnings(), ..product }))
        } else {
            Ok(Err(self.failure(&compiled)))
        }
    }

    fn launch(&self, start: &Start<'_>) -> Launch {
        Launch::new(vec![start.main_file()], Profile::Native(start.memory))
    }

    fn sample(&self) -> Option<(&'static str, &'static str)> {
        Some((self.sample, "#include <stdio.h>\nint main(void) { return puts(\"ok\") < 0; }\n"))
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
        command.extend(words(&[
            "-idirafter",
            &beside,
            "-idirafter",
            ".",
            "-fmax-errors=50",
            "-c",
            "-o",
            object,
        ]));
        command.extend(words(&["-x", self.source_kind, &argument(source)]));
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
    if workspace.build.variant == Variant::Sanitized {
        command.extend(words(&sanitizer::FLAGS));
        command.push(format!("-ffile-prefix-map={}=.", workspace.source_folder().display()));
    }
    command
}
