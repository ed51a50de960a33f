//! Names as zips store them, and as people order them and mistype them.

use std::cmp::Ordering;

use oem_cp::code_table::DECODING_TABLE_CP850;
use unicode_normalization::UnicodeNormalization;

/// A name from a zip, or from unpacking one, in NFC. What is not UTF-8 is in code page 850, as
/// Spanish Windows writes it. English Windows's 437 has the same codes for its accented letters.
pub(crate) fn decode_name(name: &[u8]) -> String {
    match str::from_utf8(name) {
        Ok(text) => text.nfc().collect(),
        Err(_) => oem_cp::decode_string_complete_table(name, &DECODING_TABLE_CP850),
    }
}

/// `case2` before `case10`. The tie-break makes it total: natural order alone takes `a b` and `ab` for equal.
pub(crate) fn natural_order(left: &str, right: &str) -> Ordering {
    natord::compare(left, right).then_with(|| left.cmp(right))
}

/// The known name that `name` is most likely a slip for, if any is much like it.
pub(crate) fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name: String = name.chars().take(100).flat_map(char::to_lowercase).collect();
    let scored =
        known.into_iter().map(|other| (strsim::jaro_winkler(&name, &other.to_lowercase()), other));
    scored
        .filter(|(score, _)| *score > 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, other)| other)
}
