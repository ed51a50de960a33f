//! Names as people order them and mistype them.

use std::cmp::Ordering;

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
