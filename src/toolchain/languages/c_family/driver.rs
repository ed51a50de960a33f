//! The start of every command that compiles or links C and C++.

use crate::toolchain::build::Variant;
use crate::toolchain::find::words;
use crate::toolchain::sanitizer;
use crate::toolchain::workspace::Workspace;

/// The compiler and the flags that every step gets.
pub(super) fn driver(workspace: &Workspace<'_>) -> Vec<String> {
    let mut command = vec![workspace.toolchain.compiler.clone()];
    let flags = &workspace.toolchain.flags;
    // Contest habits such as `freopen("input.txt", …)` stand under `#ifndef ONLINE_JUDGE`.
    command.push("-DONLINE_JUDGE".to_owned());
    // These warnings can explain a failure. With `-Werror` they would cause one.
    if !flags.iter().any(|flag| flag == "-Werror") {
        command.extend(words(&["-Wreturn-type", "-Wuninitialized", "-Wformat"]));
    }
    command.extend_from_slice(flags);
    if let Variant::WithFlags(more) = &workspace.build.variant {
        command.extend_from_slice(more);
    }
    if workspace.toolchain.is_clang() {
        // Every step gets every flag, which `-Werror` would make an error.
        command.push("-Qunused-arguments".to_owned());
    }
    if workspace.build.variant == Variant::Sanitized {
        command.extend(words(&sanitizer::FLAGS));
        command.push(format!("-ffile-prefix-map={}=.", workspace.source_folder().display()));
    }
    command
}
