//! Python 3. Its build only checks the entry file's syntax.

use std::io;
use std::path::{Path, PathBuf};

use crate::corpus::LanguageSpec;
use crate::results::BuildFailure;
use crate::results::judge::Symptom;
use crate::sandbox::Profile;
use crate::toolchain::build::Product;
use crate::toolchain::error::Error;
use crate::toolchain::find::{Toolchain, ask, locate, words};
use crate::toolchain::language::{Language, Launch, Start};
use crate::toolchain::workspace::Workspace;
use crate::toolchain::{access, artifact};

const DESCRIBE: &str = "\
import site, sys
print(sys.executable, sys.version.split()[0], sys.prefix, sys.base_prefix, *site.getsitepackages(), sep='\\n')
";

const CHECK_SYNTAX: &str = "\
import sys
try:
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')
except (SyntaxError, ValueError) as error:
    import traceback
    sys.exit(''.join(traceback.format_exception_only(type(error), error)).rstrip())
";

/// The folder, among a program's files, of `own_modules.py`.
const SITE: &str = "cotejo-site";

pub(super) struct Python;

impl Language for Python {
    fn name(&self) -> &str {
        "python"
    }

    fn extensions(&self) -> Vec<String> {
        words(&["py"])
    }

    fn find(&self, spec: &LanguageSpec) -> Result<Toolchain, Error> {
        let found = locate(
            spec.compiler.as_deref().unwrap_or("python3"),
            "install it, as in `apt install python3`",
        )?;
        let description = ask("python", &found, &["-I", "-c", DESCRIBE])?;
        let mut lines = description.lines();
        let compiler = lines.next().unwrap_or(&found).to_owned();
        let version = format!("Python {}", lines.next().unwrap_or_default());
        let own_files = |prefix: &Path| {
            access::installation(prefix).into_iter().chain([prefix.join("pyvenv.cfg")])
        };
        let mut read: Vec<PathBuf> =
            lines.by_ref().take(2).map(Path::new).flat_map(own_files).collect();
        // Named apart, so that installing a module counts as a change.
        read.extend(lines.map(PathBuf::from).filter(|packages| packages.is_dir()));
        Ok(Toolchain { compiler, runtime: None, version, flags: Vec::new(), read })
    }

    fn build(&self, workspace: &Workspace<'_>) -> Result<Result<Product, BuildFailure>, Error> {
        let (files, entry) = (&workspace.build.sources.files, &workspace.build.entry);
        workspace.stage(entry, &files[entry])?;
        let step = workspace.run(
            words(&[
                &workspace.toolchain.compiler,
                "-I",
                "-S",
                "-X",
                "utf8",
                "-c",
                CHECK_SYNTAX,
                entry,
            ]),
            None,
        )?;
        for (name, text) in files.iter().filter(|(name, _)| name.to_lowercase().ends_with(".py")) {
            artifact::write(&workspace.output_folder(), name, text.as_bytes())?;
        }
        offer_other_folders(workspace)?;
        Ok(if step.succeeded { Ok(Product::at(entry)) } else { Err(step.failure()) })
    }

    fn launch(&self, start: &Start<'_>) -> Launch {
        let mut command = words(&[&start.toolchain.compiler, "-B", "-s", "-X", "utf8"]);
        command.extend(start.toolchain.flags.iter().cloned().chain([start.main_file()]));
        let site = format!("PYTHONPATH={}", start.folder.join(SITE).display());
        // A fixed hash seed makes the order of a set, and so the verdict, the same on every run.
        let environment =
            words(&["PYTHONHASHSEED=0", "OPENBLAS_NUM_THREADS=1", "ONLINE_JUDGE=1", &site]);
        Launch { environment, ..Launch::new(command, Profile::Native(start.memory)) }
    }

    fn sample(&self) -> Option<(&'static str, &'static str)> {
        Some(("sample.py", "import collections\nprint('ok')\n"))
    }

    fn missing_module<'a>(&self, stderr: &'a str) -> Option<&'a str> {
        let mut lines = stderr.lines().rev();
        let quoted =
            lines.find_map(|line| line.strip_prefix("ModuleNotFoundError: No module named '"))?;
        quoted.split(['\'', '.']).next()
    }

    fn symptom(&self, stderr: &str) -> Option<Symptom> {
        match stderr.trim_end().lines().last()?.split(':').next()? {
            "MemoryError" => Some(Symptom::OutOfMemory),
            "RecursionError" => Some(Symptom::StackOverflow),
            _ => None,
        }
    }
}

/// An IDE puts the project's root on the path, and `sys.path.append("tads")` counts on the working folder. Neither
/// holds here, so `own_modules.py` adds the folders in which the program's modules were found.
fn offer_other_folders(workspace: &Workspace<'_>) -> io::Result<()> {
    let (first, last) =
        (&workspace.build.sources.first_folders, &workspace.build.sources.search_folders);
    if first.is_empty() && last.is_empty() {
        return Ok(());
    }
    // A list of strings is written alike in JSON and in Python.
    let call = format!("search({}, {})\n", serde_json::json!(first), serde_json::json!(last));
    let text = [include_str!("own_modules.py"), &call].concat();
    artifact::write(
        &workspace.output_folder(),
        &format!("{SITE}/sitecustomize.py"),
        text.as_bytes(),
    )
}
