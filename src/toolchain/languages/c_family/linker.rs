//! Runs the linker, statically where it may.
//!
//! Static linking makes a program quicker to start, and huge pages make it quicker to fill its memory.
//! Each changes the program's layout, and so what one with a memory error does. They serve only for optimised runs.

use super::driver::driver;
use crate::toolchain::build::Variant;
use crate::toolchain::error::Error;
use crate::toolchain::find::{locate, words};
use crate::toolchain::settings::Feature;
use crate::toolchain::workspace::{Purpose, Step, Workspace};

/// The name of the linked program.
pub(super) const PROGRAM: &str = "program";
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

/// Links statically if it may, or else plainly, so that an error is always a plain link's. Also says which it did.
pub(super) fn link_quickly(
    workspace: &Workspace<'_>,
    inputs: &[&str],
) -> Result<(Step, bool), Error> {
    if let Some(arguments) = static_arguments(workspace) {
        let step = link(workspace, inputs, &arguments)?;
        if step.succeeded {
            return Ok((step, true));
        }
    }
    Ok((link(workspace, inputs, &[])?, false))
}

fn link(workspace: &Workspace<'_>, inputs: &[&str], arguments: &[String]) -> Result<Step, Error> {
    // Inputs first: the teacher's flags may name libraries.
    let mut command = driver(workspace);
    command.splice(1..1, words(inputs));
    command.extend_from_slice(arguments);
    command.extend(words(&["-lm", "-pthread", "-o", &format!("{}/{PROGRAM}", Workspace::OUT)]));
    // The linker writes the same bytes with huge pages, in three quarters of the time.
    let huge_pages = workspace.host.settings.uses(Feature::HugePages).then_some(HUGE_PAGES);
    workspace.run_with(command, Some(HUGE_PAGE_SETTINGS.as_ref()), huge_pages)
}

/// The arguments for a static link, if this build may have one.
fn static_arguments(workspace: &Workspace<'_>) -> Option<Vec<String>> {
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
