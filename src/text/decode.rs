//! Turns the bytes of any user's file into text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use super::pipeline::try_pipeline;

/// The detector is slow, so it sees only this many bytes on each side of the first that is not UTF-8.
const SAMPLE: usize = 4096;

/// Decodes UTF-8, UTF-16 with a byte-order mark, or a legacy encoding such as Windows-1252. The mark is dropped.
///
/// O(n). UTF-8 is borrowed, not copied.
///
/// ```
/// assert_eq!(cotejo::text::decode(b"a\xF1o"), "año");
/// assert_eq!(cotejo::text::decode(b"\xFF\xFEa\0\xF1\0o\0"), "año");
/// ```
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    if let Some((encoding, mark)) = Encoding::for_bom(bytes) {
        return encoding.decode_without_bom_handling(&bytes[mark..]).0;
    }
    if let Some(text) = ascii(bytes) {
        return Cow::Borrowed(text);
    }
    match std::str::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text),
        Err(error) => {
            let at = error.valid_up_to();
            let end = bytes.len().min(at + SAMPLE);
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&bytes[at.saturating_sub(SAMPLE)..end], end == bytes.len());
            detector.guess(Some(b"es"), Utf8Detection::Deny).decode_without_bom_handling(bytes).0
        }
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
