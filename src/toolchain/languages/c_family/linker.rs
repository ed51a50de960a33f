//! What makes a program quicker to link, to start and to fill its memory.
//!
//! Each changes the program's layout, and so what one with a memory error does. They serve only for optimised runs.

use crate::toolchain::Feature;
use crate::toolchain::build::Variant;
use crate::toolchain::find::{locate, words};
use crate::toolchain::workspace::{Purpose, Workspace};

/// Has glibc's `malloc` take its memory in huge pages. A table of 480 MB then fills in a third of the time.
pub(super) const HUGE_PAGES: &str =
    "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=67108864";
/// What glibc reads to learn whether there are huge pages.
pub(super) const HUGE_PAGE_SETTINGS: &str = "/sys/kernel/mm/transparent_hugepage";

/// The name and path of a linker that links statically in no more time than the usual one links dynamically.
pub(super) fn fast_linker() -> Option<(&'static str, String)> {
    ["mold", "gold"]
        .into_iter()
        .find_map(|name| Some((name, locate(&format!("ld.{name}"), "").ok()?)))
}

/// The arguments for a static link, if this build may have one.
pub(super) fn static_arguments(workspace: &Workspace<'_>) -> Option<Vec<String>> {
    let sets_linking = |flag: &String| {
        ["-fuse-ld", "-flto", "-static", "-fsanitize"].iter().any(|start| flag.starts_with(start))
    };
    let is_allowed = cfg!(target_os = "linux")
        && matches!(workspace.purpose, Purpose::Optimised)
        && workspace.build.variant == Variant::Plain
        && [Feature::FastLinker, Feature::StaticLinking]
            .iter()
            .all(|&it| workspace.host.settings.uses(it))
        && !workspace.toolchain.flags.iter().any(sets_linking);
    let (linker, _) = is_allowed.then(fast_linker)??;
    let mut arguments = words(&[&format!("-fuse-ld={linker}"), "-static", "-s"]);
    arguments
        .extend((!workspace.toolchain.is_clang()).then(|| "-fno-use-linker-plugin".to_owned()));
    Some(arguments)
}
