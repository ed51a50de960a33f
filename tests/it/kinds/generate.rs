//! Generated inputs: within the statements, as asked for, and the same for ever.

use std::collections::HashSet;

use cotejo::kinds::{self, Recipe, Settings};

use super::oracle::{number, rows};
use super::{answer, breaches, every_profile, generate, kind, settings};

/// Checks that a student could expect this input from the statement.
pub fn assert_fair(name: &str, input: &str) {
    assert_eq!(breaches(kind(name), input), [""; 0], "{input}");
    let mut seen = HashSet::new();
    for row in rows(input, if name == "events" { 1 } else { 2 }) {
        let fair = match row[0] {
            "I" => row.len() == 5 && number(row[2]) >= 0 && seen.insert((row[1], "")),
            "E" | "C" | "mouse" => true,
            "keyboard" => (32..127).contains(&number(row[3])),
            _ => row[0] != row[1] && seen.insert((row[0].min(row[1]), row[0].max(row[1]))),
        };
        assert!(fair, "{row:?} in\n{input}");
    }
}

fn with_setting(
    name: &str,
    profile: &str,
    size: u64,
    key: &str,
    value: u64,
) -> Result<String, String> {
    let settings = settings(&[(key, &value.to_string())]);
    let recipe = Recipe { size, seed: value, profile: Some(profile.to_owned()), settings };
    kind(name).generate(&recipe).map_err(|error| error.to_string())
}

#[test]
fn every_profile_keeps_to_the_statement() {
    for (kind, profile) in every_profile() {
        for (seed, size) in (1..=9).cycle().take(90).chain([33, 200]).enumerate() {
            assert_fair(kind.name(), &generate(kind, profile, size, seed as u64));
        }
    }
}

#[test]
fn settings_give_the_counts_that_they_ask_for() {
    for (kind, profile) in every_profile() {
        let (key, line, values) = match kind.name() {
            "orders" => ("operations", 1, 1..=40),
            "events" => ("levels", 0, 1..=12),
            _ => ("streets", 1, 6..=21),
        };
        for value in values {
            let input = with_setting(kind.name(), profile, 7, key, value).unwrap();
            assert_eq!(input.lines().nth(line), Some(value.to_string().as_str()));
            assert_fair(kind.name(), &input);
        }
    }
}

#[test]
fn the_largest_orders_reach_the_bounds_and_leave_half_pending() {
    let input = generate(kind("orders"), "random", 100_000, 1);
    assert!(input.starts_with("100000\n200000\n"));
    assert_eq!(breaches(kind("orders"), &input), [""; 0]);
    assert!((49_000..=51_000).contains(&answer(kind("orders"), &input).unwrap().lines().count()));
}

#[test]
fn profiles_do_what_they_say() {
    for seed in 0..20 {
        assert_eq!(
            answer(kind("orders"), &generate(kind("orders"), "deliver-all", seed + 1, seed))
                .unwrap(),
            ""
        );
        assert!(generate(kind("orders"), "sparse-ids", 3, seed).contains("I 100000 "));
        assert!(generate(kind("streets"), "sparse-labels", 3, seed).contains("1000000 "));
        let half =
            answer(kind("streets"), &generate(kind("streets"), "exact-half", 2 * seed + 3, seed))
                .unwrap();
        assert_eq!(
            kind("streets").variants(&half, &Settings::new())[0].meaning,
            kinds::Meaning::AlsoRight
        );
    }
    assert!(generate(kind("streets"), "complete", 20, 1).starts_with("20\n190\n"));
}

#[test]
fn a_wrong_recipe_is_refused_with_its_remedy() {
    let refusal =
        |profile, size, key, value| with_setting("streets", profile, size, key, value).unwrap_err();
    assert_eq!(refusal("pth", 5, "streets", 4), "unknown profile `pth`; did you mean `path`?");
    assert_eq!(
        refusal("path", 5, "street", 4),
        "unknown generator setting `street`; did you mean `streets`?"
    );
    assert_eq!(
        refusal("path", 5, "streets", 11),
        "`streets` must be a whole number from 4 to 10, not `11`"
    );
    for size in [0, 10_000_001, u64::MAX] {
        assert!(
            refusal("path", size, "streets", 4)
                .starts_with("`size` must be a whole number from 1 to 10000000")
        );
    }
}

/// Users keep recipes, not inputs, so a change here changes their cases.
#[test]
fn streams_are_pinned() {
    let hashes = kinds::all().iter().map(|kind| {
        let inputs: String = kind
            .about()
            .profiles
            .iter()
            .map(|profile| generate(*kind, profile.name, 50, 1))
            .collect();
        format!("{kind:?} {:.16}", blake3::hash(inputs.as_bytes()).to_hex())
    });
    assert_eq!(
        hashes.collect::<Vec<_>>(),
        ["events a9a97cc825076a69", "orders d50277e19d93070b", "streets cff79f64351ed300"]
    );
}

#[test]
fn the_manual_lists_every_profile_option_and_setting() {
    let manual = include_str!("../../../docs/problems.md");
    for about in kinds::all().iter().map(|kind| kind.about()) {
        for profile in about.profiles {
            assert!(
                manual.contains(&format!("| `{}` | {} |", profile.name, profile.aim)),
                "{}",
                profile.name
            );
        }
        for setting in about.options.iter().chain(about.settings) {
            assert!(manual.contains(&format!("`{}", setting.name)), "{}", setting.name);
        }
    }
}
