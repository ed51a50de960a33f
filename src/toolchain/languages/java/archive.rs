//! A class-data archive: the JDK's compiler, `Scanner` and formatting classes, parsed once for the whole class.

use std::path::Path;
use std::sync::Arc;

use tempfile::TempDir;

use super::{JVM, QUICK};
use crate::cache::{Key, KeyBuilder};
use crate::toolchain::find::words;
use crate::toolchain::language::Start;
use crate::toolchain::workspace::Workspace;
use crate::toolchain::{Feature, artifact};

const FILE: &str = "classes.jsa";
/// Making it takes about as long as it saves in this many starts of a JVM.
const WORTH_MAKING: usize = 25;

/// Run from its source, this loads both the compiler and what course programs use to read and print.
const WARM_UP: &str = r#"
import java.io.*;
import java.util.*;

public class Warm<T extends Comparable<T>> {
    public static void main(String[] arguments) throws IOException {
        javax.tools.ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", "-d", "../work", "Warm.java");
        Scanner in = new Scanner(new ByteArrayInputStream("1 -2 3.5 word true\nline\n".getBytes()));
        List<Object> read = new ArrayList<>(Arrays.asList(in.nextInt(), in.nextLong(), in.nextDouble(), in.next()));
        for (String word : (in.nextBoolean() + in.nextLine() + " a b").split("\\s+")) read.add(word);
        BufferedReader lines = new BufferedReader(new InputStreamReader(System.in));
        PriorityQueue<String> queue = new PriorityQueue<>((a, b) -> a.compareTo(b));
        queue.add(new StringTokenizer("a " + lines.readLine()).nextToken());
        Map<String, Integer> sorted = new TreeMap<>();
        switch (queue.poll()) { case "a": sorted.put("a", new LinkedList<>(read).size()); default: }
        Arrays.sort(new String[] {"b", "a"});
        try (PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)))) {
            out.printf("%d %.2f %s%n", 1, 2.0, sorted);
        }
    }
}
"#;

fn key(toolchain: Key) -> Key {
    KeyBuilder::new("class archive").key(toolchain).finish()
}

/// The archive's folder, made now if the command is long enough to gain by it. A JDK before 13 makes none.
pub(super) fn prepare(workspace: &Workspace<'_>) -> Option<Arc<TempDir>> {
    let (host, settings) = (workspace.host, &workspace.host.settings);
    host.settings.uses(Feature::Precompiling).then_some(())?;
    host.shared_files(key(workspace.identity), || {
        (host.programs() * (settings.runs + 4) >= WORTH_MAKING).then_some(())?;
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

/// The archive's folder, if there is one.
pub(super) fn ready(start: &Start<'_>) -> Option<Arc<TempDir>> {
    start
        .host
        .settings
        .uses(Feature::Precompiling)
        .then(|| start.host.shared.ready(key(start.identity)))?
}

/// The flags that use the archive in `folder`. A JVM that cannot would otherwise say so on standard output.
pub(super) fn flags(folder: &Path) -> [String; 2] {
    [format!("-XX:SharedArchiveFile={}", folder.join(FILE).display()), "-Xlog:disable".to_owned()]
}
