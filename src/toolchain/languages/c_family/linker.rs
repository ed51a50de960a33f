//! What makes a program quicker to link or to start. A link that fails with them is repeated without.

use super::{CPP, Dialect};
use crate::toolchain::build::Variant;
use crate::toolchain::find::{locate, words};
use crate::toolchain::workspace::Workspace;
use crate::toolchain::{Feature, artifact};

/// A static program takes longer to link and less to start. The two cancel out at about this many runs.
const WORTH_LINKING_STATICALLY: usize = 40;
/// Parts of the names of what can behave differently in a static program: threads, named locales and plug-ins.
const NOT_STATIC: [&str; 7] =
    ["pthread_", "_ZNSt6thread", "thrd_", "GOMP_", "setlocale", "_ZNSt6localeC1EPKc", "dlopen"];

/// The options that suit one program.
#[derive(Default)]
pub(super) struct LinkOptions {
    /// More arguments for the linker.
    pub arguments: Vec<String>,
    /// Whether they link statically.
    pub standalone: bool,
}

impl LinkOptions {
    pub fn choose(dialect: &Dialect, workspace: &Workspace<'_>) -> Self {
        let (host, mut options) = (workspace.host, Self::default());
        let sets_linking =
            |flag: &String| flag.starts_with("-fuse-ld") || flag.starts_with("-flto");
        let is_teachers_choice = workspace.toolchain.flags.iter().any(sets_linking);
        if workspace.build.variant == Variant::Sanitized
            || is_teachers_choice
            || !cfg!(target_os = "linux")
        {
            return options;
        }
        let mut linkers =
            ["mold", "gold"].into_iter().filter(|_| host.settings.uses(Feature::FastLinker));
        if let Some(linker) = linkers.find(|linker| locate(&format!("ld.{linker}"), "").is_ok()) {
            options.arguments = words(&[&format!("-fuse-ld={linker}"), "-fno-use-linker-plugin"]);
        }
        // In a static C program, a student's own `strlen` would replace the one that `printf` calls.
        if dialect.name != CPP.name {
            return options;
        }
        // The objects say what the program uses. The sources would let a comment decide.
        let objects =
            artifact::pack(&workspace.source_folder().join(Workspace::WORK)).unwrap_or_default();
        let uses = |symbol: &str| memchr::memmem::find(&objects, symbol.as_bytes()).is_some();
        options.standalone = host.settings.uses(Feature::StaticLinking)
            && host.settings.runs >= WORTH_LINKING_STATICALLY
            && !NOT_STATIC.into_iter().any(uses);
        if options.standalone {
            options.arguments.extend(words(&["-static", "-s"]));
        }
        options
    }
}
