//! Names this build of cotejo by a hash of its sources, so that its cache never serves another build's verdicts.
//!
//! Hashing the binary at each start would take longer than a whole regrade.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{fs, io};

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    for input in ["src", "Cargo.toml", "Cargo.lock"].map(Path::new) {
        if input.exists() {
            println!("cargo::rerun-if-changed={}", input.display());
            add(input, &mut hasher)?;
        }
    }
    println!("cargo::rustc-env=COTEJO_BUILD={:016x}", hasher.finish());
    Ok(())
}

fn add(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if path.is_file() {
        (path, fs::read(path)?).hash(hasher);
    } else if path.is_dir() {
        let entries = fs::read_dir(path)?.map(|entry| Ok(entry?.path()));
        let mut entries = entries.collect::<io::Result<Vec<_>>>()?;
        entries.sort();
        entries.iter().try_for_each(|entry| add(entry, hasher))?;
    }
    Ok(())
}
