//! A class-data archive: the classes of `javac`, parsed once for the whole class. Students' programs never use it.

use std::path::Path;
use std::sync::Arc;

use tempfile::TempDir;

use super::jvm::{JVM, QUICK};
use crate::cache::KeyBuilder;
use crate::toolchain::artifact;
use crate::toolchain::find::words;
use crate::toolchain::settings::Feature;
use crate::toolchain::workspace::Workspace;

const FILE: &str = "classes.jsa";
/// Making it takes about as long as it saves in this many builds.
const WORTH_MAKING: usize = 15;

/// Run from its source, this loads the parts of the compiler that course programs need.
const WARM_UP: &str = r#"
import java.util.*;

public class Warm<T extends Comparable<T>> {
    public static void main(String[] arguments) {
        javax.tools.ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", "-d", "../work", "Warm.java");
    }

    static void compiled(List<String> words) {
        words.sort((a, b) -> a.compareTo(b));
        for (String word : words) switch (word) { case "a": System.out.println(word + 1); default: }
    }
}
"#;

/// The archive's folder, made now if the command is long enough to gain by it. A JDK before 13 makes none.
pub(super) fn prepare(workspace: &Workspace<'_>) -> Option<Arc<TempDir>> {
    let host = workspace.host;
    host.settings.uses(Feature::Precompiling).then_some(())?;
    host.shared_files(KeyBuilder::new("class archive").key(workspace.identity).finish(), || {
        (host.programs() >= WORTH_MAKING).then_some(())?;
        let blank = workspace.blank().ok()?;
        blank.stage("Warm.java", WARM_UP).ok()?;
        let mut command: Vec<String> =
            blank.toolchain.runtime.iter().cloned().chain(words(JVM)).collect();
        command.extend(words(&[
            QUICK,
            "-Xmx1g",
            &format!("-XX:ArchiveClassesAtExit={}/{FILE}", Workspace::OUT),
            "Warm.java",
        ]));
        blank.run(command, None).ok().filter(|step| step.succeeded)?;
        artifact::pack(&blank.output_folder()).ok().filter(|packed| !packed.is_empty())
    })
}

/// The flags that use the archive in `folder`. A JVM that cannot would otherwise say so on standard output.
pub(super) fn flags(folder: &Path) -> [String; 2] {
    [format!("-XX:SharedArchiveFile={}", folder.join(FILE).display()), "-Xlog:disable".to_owned()]
}
