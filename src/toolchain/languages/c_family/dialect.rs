//! What differs between C and C++, and how one source file is compiled.

use std::path::Path;

use super::driver::driver;
use super::headers;
use crate::results::{BuildFailure, Hint};
use crate::toolchain::error::Error;
use crate::toolchain::find::words;
use crate::toolchain::workspace::{Step, Workspace, argument};

/// One of the two.
pub(in crate::toolchain::languages) struct Dialect {
    pub name: &'static str,
    pub compiler: &'static str,
    /// Its name after `-x`, which is given because `MAIN.CPP` and `main.C` say something else to the compiler.
    pub source_kind: &'static str,
    pub extensions: &'static [&'static str],
    pub flags: &'static [&'static str],
    /// A file name and a program that needs the language's own library.
    pub sample: (&'static str, &'static str),
}

pub(in crate::toolchain::languages) const C: Dialect = Dialect {
    name: "c",
    compiler: "gcc",
    source_kind: "c",
    extensions: &["c"],
    flags: &["-O2", "-std=gnu17"],
    sample: ("sample.c", "#include <stdio.h>\nint main(void) { return puts(\"ok\") < 0; }\n"),
};

pub(in crate::toolchain::languages) const CPP: Dialect = Dialect {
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

impl Dialect {
    /// A failed compilation, with the headers that it lacks.
    pub(super) fn failure(&self, step: &Step) -> BuildFailure {
        let mut failure = step.failure();
        failure.hints.extend(
            headers::missing(&step.log, self.name == CPP.name).into_iter().map(Hint::MissingHeader),
        );
        failure
    }

    /// Compiles the entry file. A precompiled header changes no byte of the object.
    pub(super) fn compile_entry(
        &self,
        workspace: &Workspace<'_>,
        object: &str,
    ) -> Result<Step, Error> {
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

    /// Compiles `source` to `object`, with the precompiled header in the folder `header`.
    pub(super) fn compile(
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
