//! Looks at a class's entries before any is graded.

use std::io::Write;
use std::path::Path;

use anstyle::AnsiColor;

use crate::report::{self, Locale};
use crate::submission;

/// Refuses an unknown download whose marks would be wrong, and warns of one whose marks may be.
pub(super) fn announce(class: &Path, locale: Locale) -> Result<(), String> {
    let Some(unknown) = submission::unknown_download(class) else { return Ok(()) };
    let text = report::unknown_download(&unknown, locale);
    if unknown.spoils_marks() {
        return Err(text);
    }
    let yellow = AnsiColor::Yellow.on_default().bold();
    let lines: Vec<String> = text.lines().map(report::plain).collect();
    let _ = writeln!(anstream::stderr(), "{yellow}!{yellow:#} {}", lines.join("\n  "));
    Ok(())
}
