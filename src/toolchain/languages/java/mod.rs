//! Java, with a JDK's `javac` and `java`.

mod archive;
mod layout;

use std::path::{Path, PathBuf};

use crate::corpus::LanguageSpec;
use crate::results::BuildFailure;
use crate::results::judge::Symptom;
use crate::sandbox::Profile;
use crate::toolchain::build::Product;
use crate::toolchain::find::{Toolchain, ask, locate, words};
use crate::toolchain::language::{Gain, Language, Launch, Start};
use crate::toolchain::workspace::Workspace;
use crate::toolchain::{Error, Feature, access};
use crate::units::Bytes;

use layout::Layout;

/// For every JVM: the same behaviour on any machine and in any locale, and nothing of its own on standard output.
const JVM: &[&str] = &[
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-XX:+DisableAttachMechanism",
    "-XX:+DisplayVMOutputToStderr",
    "-XX:-UseContainerSupport",
    "-XX:ActiveProcessorCount=2",
    "-Xshare:auto",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
];

/// The quick compiler alone: the optimising one costs more than it saves in a run of a second or two.
const QUICK: &str = "-XX:TieredStopAtLevel=1";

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
        // A JDK describes itself in a file, which is much quicker than starting it. A shim has to be asked.
        let home = match access::prefix_of(&javac).filter(|home| home.join("release").is_file()) {
            Some(home) => home,
            None => {
                let settings = ask("java", &javac, &["-J-XshowSettings:properties", "-version"])?;
                let home = settings
                    .lines()
                    .find_map(|line| line.trim().strip_prefix("java.home = "))
                    .unwrap_or_default();
                PathBuf::from(home.strip_suffix("/jre").unwrap_or(home))
            }
        };
        let release = std::fs::read_to_string(home.join("release")).unwrap_or_default();
        let field = |name| {
            release
                .lines()
                .find_map(|line| line.strip_prefix(name))
                .map(|value| value.trim_matches('"'))
        };
        let version = field("JAVA_RUNTIME_VERSION=")
            .or(field("JAVA_VERSION="))
            .unwrap_or("of unknown version");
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
