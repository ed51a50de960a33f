//! Java, with a JDK's `javac` and `java`.

mod archive;
mod jvm;
mod layout;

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
use crate::toolchain::workspace::Workspace;
use crate::units::Bytes;

use jvm::{JVM, QUICK};
use layout::Layout;

pub(super) struct Java;

impl Language for Java {
    fn name(&self) -> &str {
        "java"
    }

    fn extensions(&self) -> Vec<String> {
        words(&["java"])
    }

    fn find(&self, spec: &LanguageSpec) -> Result<Toolchain, Error> {
        let javac = locate(
            spec.compiler.as_deref().unwrap_or("javac"),
            "install a JDK, as in `apt install default-jdk-headless`",
        )?;
        let (home, version) = describe(&javac)?;
        // Distributions keep a JDK's settings in /etc, behind links.
        let inside = ["conf", "lib", "jre"]
            .into_iter()
            .flat_map(|folder| walkdir::WalkDir::new(home.join(folder)))
            .flatten();
        let links =
            inside.filter(|entry| entry.path_is_symlink()).map(walkdir::DirEntry::into_path);
        let tool = |name: &str| home.join("bin").join(name).display().to_string();
        let (compiler, runtime, version) =
            (tool("javac"), Some(tool("java")), format!("javac {version}"));
        let mut read: Vec<PathBuf> = links.chain([home.clone()]).collect();
        read.sort();
        Ok(Toolchain { compiler, runtime, version, flags: Vec::new(), read })
    }

    fn build(&self, workspace: &Workspace<'_>) -> Result<Result<Product, BuildFailure>, Error> {
        compile(workspace)
    }

    fn launch(&self, start: &Start<'_>) -> Launch {
        // The old generation alone is as large as the limit, so that one array can fill it.
        let optimised = start.optimised && start.host.settings.uses(Feature::QuickJit);
        let limit = start.memory.0 >> 20;
        let (young, stack) = ((limit / 8).clamp(8, 48), limit.clamp(8, 1024));
        let mut command: Vec<String> =
            start.toolchain.runtime.iter().cloned().chain(words(JVM)).collect();
        command.extend([
            format!("-Xmn{young}m"),
            format!("-Xmx{}m", limit + young),
            format!("-Xss{stack}m"),
        ]);
        // Otherwise only the thread that ran out would end, and the status could be 0.
        command.push("-XX:+ExitOnOutOfMemoryError".to_owned());
        // The JVM ignores TMPDIR, and a run works in its scratch folder.
        command.extend(words(&["-Djava.io.tmpdir=.", "-DONLINE_JUDGE=true"]));
        command.push(format!("-Xms{}m", limit.min(256) + young));
        command.extend(optimised.then(|| QUICK.to_owned()));
        command.extend(words(&["-cp", &start.folder.display().to_string(), start.main]));
        Launch {
            overhead: Bytes::mib(young + stack + 128),
            gain: optimised.then_some(Gain::ShortRuns),
            ..Launch::new(command, Profile::Runtime)
        }
    }

    fn sample(&self) -> Option<(&'static str, &'static str)> {
        Some((
            "Sample.java",
            "class Sample { public static void main(String[] a) { System.out.println(\"ok\"); } }\n",
        ))
    }

    fn symptom(&self, stderr: &str) -> Option<Symptom> {
        if stderr.contains("java.lang.OutOfMemoryError") {
            Some(Symptom::OutOfMemory)
        } else {
            stderr.contains("java.lang.StackOverflowError").then_some(Symptom::StackOverflow)
        }
    }

    fn crash_heading(&self) -> Option<&'static str> {
        Some("Exception in thread")
    }
}

/// The folder and version of the JDK that `javac` belongs to.
fn describe(javac: &str) -> Result<(PathBuf, String), Error> {
    let field = |text: &str, name: &str| {
        let value = text.lines().find_map(|line| line.trim().strip_prefix(name))?;
        Some(value.trim_matches('"').to_owned())
    };
    // Most JDKs describe themselves in a file, which is much quicker than starting one. A shim has to be asked.
    let from_file = |home: PathBuf| {
        let release = std::fs::read_to_string(home.join("release")).ok()?;
        Some((
            home,
            field(&release, "JAVA_RUNTIME_VERSION=")
                .or_else(|| field(&release, "JAVA_VERSION="))?,
        ))
    };
    if let Some(found) = access::prefix_of(javac).and_then(from_file) {
        return Ok(found);
    }
    let settings = ask("java", javac, &["-J-XshowSettings:properties", "-version"])?;
    let [home, version] = ["java.home = ", "java.runtime.version = "]
        .map(|name| field(&settings, name).unwrap_or_default());
    Ok((home.strip_suffix("/jre").unwrap_or(&home).into(), version))
}

fn compile(workspace: &Workspace<'_>) -> Result<Result<Product, BuildFailure>, Error> {
    let sources = &workspace.build.sources;
    let layout = Layout::of(sources);
    for (staged, original) in &layout.files {
        workspace.stage(staged, &sources.files[*original])?;
    }
    let mut archive = archive::prepare(workspace);
    let mut named = vec![layout.entry.clone()];
    loop {
        let step = workspace.run(
            javac(workspace, &named, archive.as_ref().map(|folder| folder.path())),
            archive.as_ref().map(|folder| folder.path()),
        )?;
        if step.succeeded {
            return Ok(Ok(Product::at(&layout.main_class)));
        }
        let more = layout.declaring_missing_types(&step.log, &named);
        let crashed = !step.log.contains("error: ") && archive.take().is_some();
        if !step.is_worth_retrying() || more.is_empty() && !crashed {
            let mut failure = step.failure();
            failure.log = layout.with_original_names(&failure.log);
            return Ok(Err(failure));
        }
        named.extend(more);
    }
}

fn javac(workspace: &Workspace<'_>, files: &[String], archive: Option<&Path>) -> Vec<String> {
    let jvm = words(JVM)
        .into_iter()
        .chain(words(&[QUICK, "-Xss16m", "-Xmx1g"]))
        .chain(archive.into_iter().flat_map(archive::flags));
    let mut command = vec![workspace.toolchain.compiler.clone()];
    command.extend(jvm.map(|flag| format!("-J{flag}")));
    command.extend_from_slice(&workspace.toolchain.flags);
    command.extend(words(&["-encoding", "UTF-8", "-proc:none", "-Xmaxerrs", "50"]));
    command.extend(words(&["-sourcepath", ".", "-cp", Workspace::OUT, "-d", Workspace::OUT]));
    command.extend_from_slice(files);
    command
}
