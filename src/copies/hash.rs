//! Hashes that are the same on every machine and in every release, so that scores are too.

/// FNV-1a. It is `const`, so that a token's hash can be a pattern.
pub(super) const fn text(text: &str) -> u32 {
    let (bytes, mut hash, mut at) = (text.as_bytes(), 0x811C_9DC5_u32, 0);
    while at < bytes.len() {
        hash = (hash ^ bytes[at] as u32).wrapping_mul(0x0100_0193);
        at += 1;
    }
    hash
}

/// The hash of a sequence with one more value.
pub(super) fn then(hash: u64, value: u32) -> u64 {
    (hash.rotate_left(23) ^ u64::from(value)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// The hash of a sequence.
pub(super) fn all(values: impl IntoIterator<Item = u32>) -> u64 {
    values.into_iter().fold(1, then)
}
