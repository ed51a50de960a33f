//! What makes a program quicker to link, to start or to read its input. A link that fails with them is repeated without.

use std::sync::Arc;

use tempfile::TempDir;

use super::{CPP, Dialect, driver};
use crate::cache::KeyBuilder;
use crate::toolchain::bench::Bench;
use crate::toolchain::language::{Variant, locate, words};
use crate::toolchain::{Lever, artifact};

/// A static program takes longer to link and less to start. The two cancel out at about this many runs.
const WORTH_LINKING_STATICALLY: usize = 40;
/// Parts of the names of what can behave differently in a static program: threads, named locales and plug-ins.
const NOT_STATIC: [&str; 7] =
    ["pthread_", "_ZNSt6thread", "thrd_", "GOMP_", "setlocale", "_ZNSt6localeC1EPKc", "dlopen"];
const QUICK_INPUT: &str = "quick_input.o";
/// libstdc++'s names for `>>` into a `string` and into an `int`, which `quick_input.cpp` wraps.
const WRAPPED: [(&str, &str); 2] = [
    (
        "WORD",
        "_ZStrsIcSt11char_traitsIcESaIcEERSt13basic_istreamIT_T0_ES7_RNSt7__cxx1112basic_stringIS4_S5_T1_EE",
    ),
    ("INT", "_ZNSirsERi"),
];

/// The levers that suit one program.
#[derive(Default)]
pub(super) struct Levers {
    /// More arguments for the linker.
    pub arguments: Vec<String>,
    /// The folder of an object that they name.
    pub shared: Option<Arc<TempDir>>,
    /// Whether they link statically.
    pub standalone: bool,
}

impl Levers {
    pub fn choose(dialect: &Dialect, bench: &Bench<'_>) -> Self {
        let (workshop, mut levers) = (bench.workshop, Self::default());
        let sets_linking =
            |flag: &String| flag.starts_with("-fuse-ld") || flag.starts_with("-flto");
        let is_teachers_choice = bench.toolchain.flags.iter().any(sets_linking);
        if bench.build.variant == Variant::Sanitized
            || is_teachers_choice
            || !cfg!(target_os = "linux")
        {
            return levers;
        }
        let mut linkers = ["mold", "gold"].into_iter().filter(|_| workshop.uses(Lever::FastLinker));
        if let Some(linker) = linkers.find(|linker| locate(&format!("ld.{linker}"), "").is_ok()) {
            levers.arguments = words(&[&format!("-fuse-ld={linker}"), "-fno-use-linker-plugin"]);
        }
        // In a static C program, a student's own `strlen` would replace the one that `printf` calls.
        if dialect.name != CPP.name {
            return levers;
        }
        // The objects say what the program uses. The sources would let a comment decide.
        let objects = artifact::pack(&bench.source_folder().join(Bench::WORK)).unwrap_or_default();
        let uses = |symbol: &str| memchr::memmem::find(&objects, symbol.as_bytes()).is_some();
        if workshop.uses(Lever::QuickInput)
            && uses("_ZSt3cin")
            && let Some(folder) = quick_input(bench)
        {
            levers.arguments.push(folder.path().join(QUICK_INPUT).display().to_string());
            levers.arguments.extend(WRAPPED.map(|(_, symbol)| format!("-Wl,--wrap={symbol}")));
            levers.shared = Some(folder);
        }
        levers.standalone = workshop.uses(Lever::StaticLinking)
            && workshop.plan.runs >= WORTH_LINKING_STATICALLY
            && !NOT_STATIC.into_iter().any(uses);
        if levers.standalone {
            levers.arguments.extend(words(&["-static", "-s"]));
        }
        levers
    }
}

/// The folder of `quick_input.cpp`'s object, which only builds with libstdc++ and glibc. Every build waits for it, so
/// that no student's program is faster than another's.
fn quick_input(bench: &Bench<'_>) -> Option<Arc<TempDir>> {
    let key = KeyBuilder::new("quick input").key(bench.identity).finish();
    bench.workshop.shared_waiting(key, || {
        let blank = bench.blank().ok()?;
        blank.stage("quick_input.cpp", include_str!("quick_input.cpp")).ok()?;
        let mut command = driver(&blank);
        let object = format!("{}/{QUICK_INPUT}", Bench::OUT);
        command.extend(words(&[
            "-O2",
            "-w",
            "-fno-access-control",
            "-c",
            "quick_input.cpp",
            "-o",
            &object,
        ]));
        command.extend(WRAPPED.map(|(name, symbol)| format!("-D{name}=\"{symbol}\"")));
        blank.run(command, None).ok().filter(|step| step.succeeded)?;
        artifact::pack(&blank.output_folder()).ok()
    })
}
