//! Makes users' text safe and plain to see: no control characters, and nothing invisible.

use std::borrow::Cow;
use std::fmt::Write;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Whether `c` would act on a terminal, reorder text, break XML, or pass for a space or for nothing.
fn is_invisible(c: char) -> bool {
    c.is_control()
        || (c.is_whitespace() && c != ' ')
        || matches!(c, '\u{AD}' | '\u{61C}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}')
        || matches!(c, '\u{2060}'..='\u{206F}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}')
}

/// `text` on one line, with each invisible character spelled out.
pub(super) fn visible(text: &str) -> Cow<'_, str> {
    if !text.contains(is_invisible) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::with_capacity(text.len() + 8);
    for c in text.chars() {
        // Writing to a string cannot fail.
        let _ = match c {
            '\t' => shown.write_str("→"),
            '\r' => shown.write_str("\\r"),
            '\n' => shown.write_str("\\n"),
            c if c.is_ascii_control() => write!(shown, "\\x{:02X}", c as u32),
            c if is_invisible(c) => write!(shown, "<U+{:04X}>", c as u32),
            c => shown.write_char(c),
        };
    }
    Cow::Owned(shown)
}

/// `text` in at most `width` columns, with `…` for what was cut.
pub(super) fn clip(text: &str, width: usize) -> Cow<'_, str> {
    if text.width() <= width {
        return Cow::Borrowed(text);
    }
    let mut used = 1;
    let kept = text.chars().take_while(|c| {
        used += c.width().unwrap_or(1);
        used <= width
    });
    Cow::Owned(kept.chain(['…']).collect())
}

/// `word` as one argument of a POSIX shell.
pub(super) fn shell_word(word: &str) -> Cow<'_, str> {
    let plain = |c: char| c.is_alphanumeric() || "/._-+,:@".contains(c);
    if !word.is_empty() && word.chars().all(plain) {
        Cow::Borrowed(word)
    } else {
        Cow::Owned(format!("'{}'", word.replace('\'', r"'\''")))
    }
}

/// `path` as one argument that no program takes for a flag.
pub(super) fn shell_path(path: &str) -> String {
    let prefix = if path.starts_with('-') { "./" } else { "" };
    shell_word(&format!("{prefix}{path}")).into_owned()
}

/// `text` as [`visible`] text in XML or HTML, also inside an attribute.
pub(super) fn markup(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in visible(text).chars() {
        match c {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            c => escaped.push(c),
        }
    }
    escaped
}

/// As [`markup`], keeping the line breaks.
pub(super) fn markup_lines(text: &str) -> String {
    text.lines().map(markup).collect::<Vec<_>>().join("\n")
}
