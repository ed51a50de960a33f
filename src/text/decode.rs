//! Turns the bytes of any user's file into text.

use std::borrow::Cow;

use encoding_rs::WINDOWS_1252;

use crate::tuning::as_ascii;

/// Decodes UTF-8, or UTF-16 with a byte-order mark. The mark is dropped. O(n), and UTF-8 is not copied.
///
/// Each byte that is not UTF-8 is read as Windows-1252. That covers a file saved in Windows-1252, and also a UTF-8 file
/// with a line pasted from one. No encoding is guessed: a short Spanish answer such as `áéíóú` would pass for Hebrew.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    if let [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] = bytes {
        // `decode` follows the mark, whichever byte order it gives.
        return encoding_rs::UTF_16LE.decode(bytes).0;
    }
    let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
    if let Some(text) = as_ascii(bytes).or_else(|| str::from_utf8(bytes).ok()) {
        return Cow::Borrowed(text);
    }
    let parts = bytes.utf8_chunks().flat_map(|chunk| {
        [chunk.valid().into(), WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0]
    });
    Cow::Owned(parts.collect())
}

/// Decodes as [`decode`] does, and turns CRLF and lone CR into LF. O(n).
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stray_byte_leaves_the_rest_as_it_is() {
        assert_eq!(decode(b"// c\xF3digo\na\xC3\xB1o"), "// código\naño");
        assert_eq!(decode(b"\xEF\xBB\xBFa\xC3\xB1o \x93\xF1\x94"), "año “ñ”");
        assert_eq!(decode(b"\xE1\xE9\xED\xF3\xFA \xBFS\xED?\xE1"), "áéíóú ¿Sí?á");
    }

    #[test]
    fn every_line_end_becomes_lf() {
        assert_eq!(clean(b"\xEF\xBB\xBF1\r\n2\r3\n"), "1\n2\n3\n");
    }
}
