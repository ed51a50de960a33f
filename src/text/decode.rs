//! Turns the bytes of any user's file into text.

use std::borrow::Cow;

use encoding_rs::WINDOWS_1252;

use super::pipeline::try_pipeline;

/// Decodes UTF-8, UTF-16 with a byte-order mark, or else Windows-1252. The mark is dropped.
///
/// No other legacy encoding is guessed at: a short Spanish answer such as `áéíóú` passes for Hebrew.
///
/// O(n). UTF-8 is borrowed, not copied.
///
/// ```
/// assert_eq!(cotejo::text::decode(b"\xE1\xE9\xED\xF3\xFA"), "áéíóú");
/// assert_eq!(cotejo::text::decode(b"\xFF\xFEa\0\xF1\0o\0"), "año");
/// ```
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match ascii(bytes).or_else(|| std::str::from_utf8(bytes).ok()) {
        Some(text) => Cow::Borrowed(text.strip_prefix('\u{FEFF}').unwrap_or(text)),
        None => WINDOWS_1252.decode(bytes).0,
    }
}

/// The bytes as text if they are all ASCII, which a large input nearly always is and which threads can check in pieces.
#[allow(unsafe_code)]
fn ascii(bytes: &[u8]) -> Option<&str> {
    let check = |piece: &[u8], is_ascii: &mut bool| *is_ascii = piece.is_ascii();
    try_pipeline(bytes.chunks(1 << 19), check, |is_ascii| is_ascii.then_some(()).ok_or(())).ok()?;
    // SAFETY: every piece is ASCII, and ASCII is UTF-8.
    Some(unsafe { std::str::from_utf8_unchecked(bytes) })
}

/// Decodes as [`decode`] does, and turns CRLF and lone CR into LF. O(n).
///
/// ```
/// assert_eq!(cotejo::text::clean(b"\xEF\xBB\xBF1\r\n2\r3\n"), "1\n2\n3\n");
/// ```
pub fn clean(bytes: &[u8]) -> Cow<'_, str> {
    let text = decode(bytes);
    if memchr::memchr(b'\r', text.as_bytes()).is_none() {
        return text;
    }
    let mut cleaned = String::with_capacity(text.len());
    let mut done = 0;
    for at in memchr::memchr_iter(b'\r', text.as_bytes()) {
        cleaned.push_str(&text[done..at]);
        done = at + 1;
        if !text[done..].starts_with('\n') {
            cleaned.push('\n');
        }
    }
    cleaned.push_str(&text[done..]);
    Cow::Owned(cleaned)
}
