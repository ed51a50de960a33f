//! Rust, with `rustc` alone: no Cargo and no crates.

use std::path::Path;

use crate::corpus::LanguageSpec;
use crate::results::BuildFailure;
use crate::results::judge::Symptom;
use crate::sandbox::Profile;
use crate::toolchain::access;
use crate::toolchain::build::Product;
use crate::toolchain::error::Error;
use crate::toolchain::find::{Toolchain, ask, locate, words};
use crate::toolchain::language::{Language, Launch, Start};
use crate::toolchain::workspace::{Workspace, argument};

pub(super) struct Rust;

impl Language for Rust {
    fn name(&self) -> &str {
        "rust"
    }

    fn extensions(&self) -> Vec<String> {
        words(&["rs"])
    }

    fn find(&self, spec: &LanguageSpec) -> Result<Toolchain, Error> {
        let found = locate(spec.compiler.as_deref().unwrap_or("rustc"), "install it with rustup")?;
        let sysroot = ask("rust", &found, &["--print", "sysroot"])?;
        let sysroot = Path::new(sysroot.lines().next().unwrap_or_default());
        let compiler = sysroot.join("bin/rustc").display().to_string();
        let version = ask("rust", &compiler, &["--version"])?.trim().to_owned();
        let linker = access::prefix_of(&locate("cc", "rustc links with it: install gcc")?);
        let read = linker
            .iter()
            .map(AsRef::as_ref)
            .chain([sysroot])
            .flat_map(access::installation)
            .collect();
        Ok(Toolchain {
            compiler,
            runtime: None,
            version,
            flags: words(&["-O", "--edition=2021"]),
            read,
        })
    }

    fn build(&self, workspace: &Workspace<'_>) -> Result<Result<Product, BuildFailure>, Error> {
        workspace.stage_all(&workspace.source_folder())?;
        let mut command = vec![workspace.toolchain.compiler.clone()];
        command.extend_from_slice(&workspace.toolchain.flags);
        command.extend(words(&[
            "--crate-name=program",
            "-Cstrip=symbols",
            "--out-dir",
            Workspace::OUT,
        ]));
        command.push(argument(&workspace.build.entry));
        let step = workspace.run(command, None)?;
        Ok(if step.succeeded { Ok(Product::at("program")) } else { Err(step.failure()) })
    }

    fn launch(&self, start: &Start<'_>) -> Launch {
        Launch::new(vec![start.main_file()], Profile::Native(start.memory))
    }

    fn sample(&self) -> Option<(&'static str, &'static str)> {
        Some(("sample.rs", "fn main() {\n    println!(\"ok\");\n}\n"))
    }

    fn symptom(&self, stderr: &str) -> Option<Symptom> {
        if stderr.lines().any(|line| line.starts_with("memory allocation of ")) {
            Some(Symptom::OutOfMemory)
        } else {
            stderr.contains("has overflowed its stack").then_some(Symptom::StackOverflow)
        }
    }
}
