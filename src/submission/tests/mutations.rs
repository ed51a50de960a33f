//! Seeded random names, sources and damaged archives. `COTEJO_FUZZ_ROUNDS` makes the search longer.

use super::*;
use crate::submission::{java_shape, opening_includes, paths as inner};

fn rounds() -> u64 {
    std::env::var("COTEJO_FUZZ_ROUNDS").map_or(2_000, |rounds| rounds.parse().unwrap())
}

fn random(seed: u64) -> [u8; 64] {
    let mut bytes = [0; 64];
    blake3::Hasher::new().update(&seed.to_le_bytes()).finalize_xof().fill(&mut bytes);
    bytes
}

/// Up to `most` of the `|`-separated pieces.
fn jumble(seed: u64, most: usize, pieces: &str) -> String {
    let pieces: Vec<&str> = pieces.split('|').collect();
    let bytes = random(seed);
    bytes[1..]
        .iter()
        .take(1 + usize::from(bytes[0]) % most)
        .map(|byte| pieces[usize::from(*byte) % pieces.len()])
        .collect()
}

const CODE: &str = "\n|\n| |\\|\\\n|\"|'|\"\"\"|'''|/*|*/|//|#|ñ|\u{a0}|\0|(|)|{|}|<|>|;|,|.|::|*|1|a|B|R\"|r#\"|\
    \n#include |\n#include \"LIST.h\"|\n#include <a\\b>|\n#if 0|\n#else|\n#endif|int main(){}|import |from | as |java.util.|\
    package |class |record |static void main(|String[]|std::|mod |self|# coding:";

#[test]
fn any_text_is_scanned_and_keeps_its_lines() {
    for seed in 0..rounds() {
        let text = jumble(seed, 40, CODE);
        let lines = text.split('\n').count();
        let names = ["a.cpp", "A.java", "a.py", "a.rs", "list.h"];
        for file in names {
            let program = program(sources(&names.map(|file| (file, &*text))), file);
            assert_eq!(program.files[file].split('\n').count(), lines, "{text:?}");
            let imports = program.forbidden(&[]);
            assert!(imports.iter().all(|it| (1..=lines).contains(&it.line.unwrap())), "{text:?}");
        }
        assert!(java_shape(&text, "").types.iter().all(|name| text.contains(name)), "{text:?}");
        assert!(
            opening_includes(&text).iter().all(|name| text.contains(&format!("<{name}>"))),
            "{text:?}"
        );
    }
}

#[test]
fn commented_text_counts_for_nothing() {
    for seed in 0..rounds() {
        let text = jumble(seed, 40, CODE).replace('\\', "");
        for (file, mark) in [("a.cpp", "// "), ("A.java", "// "), ("a.rs", "// "), ("a.py", "# ")] {
            let commented: String = text.lines().flat_map(|line| [mark, line, "\n"]).collect();

            assert!(
                !starts(file, &commented)
                    && Candidate::of_text(file, &commented).forbidden(&[]).is_empty(),
                "{commented:?}"
            );
        }
    }
}

#[test]
fn any_names_give_unique_submissions_with_safe_paths() {
    let pieces = "a|Ñ|n\u{303}|İ|_|_1|_22_|_LATE|_assignsubmission_|_attempt_2026-03-01-10-15-00_|1-2 - |Mar 1, 2026 915 PM| - |Version 1/|file|/|/|\\|..|.|-1| |.cpp|.cpp|.zip|C:|\0";
    let desk = Desk::new();
    for seed in 0..rounds() / 8 {
        let names: std::collections::BTreeSet<_> =
            (0..6).map(|part| jumble(seed * 6 + part, 9, pieces) + ".c").collect();
        desk.write(
            "class.zip",
            zip(&names.iter().map(|name| (name.as_str(), MAIN)).collect::<Vec<_>>()),
        );
        let class = desk.class("class.zip").unwrap_or_default();
        assert!(
            class.iter().all(|it| !it.name.is_empty() && it.id.as_deref() != Some("")),
            "{names:?}"
        );
        assert!(class.windows(2).all(|pair| pair[0].name != pair[1].name), "{names:?}");
        for sources in class.iter().filter_map(|submission| submission.open(&desk.opener()).ok()) {
            let is_safe = |path: &String| {
                !inner::escapes(path) && *path == inner::skip(path, 0) && !path.contains('\0')
            };
            assert!(sources.files.keys().all(is_safe), "{names:?}");
        }
    }
}

#[test]
fn a_damaged_zip_never_gives_another_text() {
    let good = zip(&[("t/main.cpp", MAIN), ("t/other.cpp", MAIN)]);
    let desk = Desk::new();
    for seed in 0..rounds() / 8 {
        let [at, bit, ..] = random(seed);
        let mut damaged = good.clone();
        damaged[usize::from(at) * good.len() / 256] ^= 1 << (bit % 8);
        desk.write("a.zip", damaged);
        if let Ok(sources) = desk.open("a.zip") {
            assert!(sources.files.values().all(|text| text == MAIN), "seed {seed}");
        }
    }
}
