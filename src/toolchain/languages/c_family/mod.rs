//! C and C++, with gcc or a compiler that takes its flags.

mod dialect;
mod driver;
mod headers;
mod library;
mod link;
mod linker;

use std::path::{Path, PathBuf};

use crate::corpus::LanguageSpec;
use crate::results::BuildFailure;
use crate::results::judge::Symptom;
use crate::sandbox::Profile;
use crate::toolchain::access;
use crate::toolchain::build::Product;
use crate::toolchain::error::Error;
use crate::toolchain::find::{Toolchain, ask, locate, words};
use crate::toolchain::language::{Gain, Language, Launch, Start};
use crate::toolchain::settings::Feature;
use crate::toolchain::workspace::{Purpose, Workspace};

use dialect::Dialect;
pub(super) use dialect::{C, CPP};

/// The compiled entry file.
const OBJECT: &str = "main.o";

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
