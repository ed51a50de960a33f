use std::collections::{BTreeMap, BTreeSet};

use super::{described, numbers, sample, samples, table};

#[test]
fn whatever_is_generated_is_valid_and_has_its_size() {
    for (name, description) in samples() {
        let least = *description.size_range().start();
        for profile in description.profiles() {
            for (size, seed) in (least..least + 6)
                .chain([30, 70])
                .flat_map(|size| (0..4).map(move |seed| (size, seed)))
            {
                let what = format!("{name} {} {size} {seed}", profile.name);
                let input = description
                    .generate(&profile.name, size, seed)
                    .unwrap_or_else(|mistake| panic!("{what}: {mistake}"));
                assert_eq!(description.validate(&input), Ok(()), "{what}\n{input}");
                let size = if description.size_name().is_some() { size } else { 1 };
                assert_eq!(description.size_of(&input), Some(size), "{what}\n{input}");
            }
        }
    }
}

/// Teachers store seeds. If this fails, released cases would change: undo the change, or make it a new profile.
#[test]
fn the_bytes_of_every_profile_are_pinned() {
    let hashes = samples().into_iter().map(|(name, description)| {
        let mut hasher = blake3::Hasher::new();
        for profile in description.profiles() {
            for (size, seed) in [(2, 0), (7, 1), (7, u64::MAX), (32, 2), (33, 3), (150, 4)] {
                hasher.update(description.generate(&profile.name, size, seed).unwrap().as_bytes());
            }
        }
        format!("{name} {}\n", &hasher.finalize().to_hex()[..16])
    });
    let hashes: String = hashes.collect();
    assert!(hashes == include_str!("../../../tests/descriptions/hashes.txt"), "\n{hashes}");
}

#[test]
fn the_order_of_values_in_the_file_does_not_change_the_bytes() {
    let [one, other] = ["N = 1..99; a = 1..99; b = 1..9", "b = 1..9; a = 1..99; N = 1..99"]
        .map(|values| described("N\nrepeat N\n  a b", values, &[]));
    assert_eq!(one.generate("mixed", 20, 5), other.generate("mixed", 20, 5));
}

#[test]
fn inputs_for_scale_grow_in_step_with_the_size() {
    for (name, description) in samples()
        .iter()
        .filter(|(name, _)| !["maze", "matrix", "sum", "upward"].contains(&name.as_str()))
    {
        for profile in description.profiles().iter().filter(|profile| profile.for_scale) {
            let [small, large] = [200, 1600].map(|size| {
                description
                    .generate(&profile.name, size, 1)
                    .unwrap()
                    .split_whitespace()
                    .collect::<String>()
                    .len()
            });
            assert!(
                (4 * small..16 * small).contains(&large),
                "{name} {}: {small} and {large} bytes",
                profile.name
            );
        }
    }
}

#[test]
fn keys_are_used_again_and_ascending_ones_differ() {
    let library = sample("library");
    let keys = |input: &str, word: &str| -> Vec<u64> {
        table(input)
            .iter()
            .filter(|row| row[0] == word)
            .map(|row| row[1].parse().unwrap())
            .collect()
    };
    let input = library.generate("random", 1000, 1).unwrap();
    let (added, sought) = (keys(&input, "ADD"), keys(&input, "FIND"));
    let hits = sought.iter().filter(|key| added.contains(key)).count();
    assert!(sought.len() / 2 < hits && hits < sought.len(), "{hits} of {}", sought.len());
    assert!(BTreeSet::from_iter(&added).len() < added.len());

    let added = keys(&library.generate("ascending", 1000, 1).unwrap(), "ADD");
    assert!(added.len() >= 500 && added.is_sorted_by(|a, b| a < b));
    let input = library.generate("mostly-count", 1000, 1).unwrap();
    assert!(keys(&input, "ADD").len() >= 500 && input.matches("COUNT").count() > 400);
}

#[test]
fn values_tie_and_reach_their_ends() {
    let prices = |profile| -> BTreeSet<i64> {
        numbers(&sample("cheapest").generate(profile, 200, 1).unwrap())[1..=200]
            .iter()
            .map(|row| row[1])
            .collect()
    };
    assert!(prices("random").len() > 150 && prices("ties").len() <= 4);
    assert!(prices("extremes").is_superset(&[1, 1000].into()));
    assert!(prices("largest").iter().all(|price| *price > 900));
    assert_eq!(sample("cheapest").generate("smallest", 1, 1).unwrap(), "1\n1 1\n1\n");
}

#[test]
fn graphs_take_their_shapes() {
    let degrees = |profile| {
        let mut degrees = BTreeMap::new();
        for row in &numbers(&sample("streets").generate(profile, 50, 1).unwrap())[2..] {
            row[..2].iter().for_each(|label| *degrees.entry(*label).or_insert(0) += 1);
        }
        (*degrees.values().max().unwrap(), degrees.values().sum::<i32>() / 2)
    };
    assert_eq!(
        [degrees("path"), degrees("star"), degrees("dense")],
        [(2, 49), (49, 49), (49, 49 * 25)]
    );
    assert_eq!(degrees("random").1, 150);
}

#[test]
fn a_description_has_only_the_profiles_that_can_matter() {
    let names = |name| {
        sample(name)
            .profiles()
            .iter()
            .filter(|each| each.for_scale)
            .map(|each| each.name.clone())
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(names("cheapest"), "random ties ascending descending");
    assert_eq!(names("parents"), "random ties largest ascending descending");
    assert_eq!(names("roads"), "random ties ascending descending path star");
    assert_eq!(
        names("library"),
        "random ties ascending descending writes-first mostly-add mostly-find mostly-count"
    );
}

#[test]
fn what_cannot_be_generated_is_refused_with_its_rule() {
    let crowded = described("N\na[N]", "N = 5..10^6; a = 1..3", &["unique(a)"]);
    assert!(crowded.check_generation().unwrap_err().message.contains("meets `unique(a)`"));
    let late = described("N\na[N]\nK", "N = 1..100; a = 1..1000; K = 5..distinct(a)", &[]);
    assert_eq!(late.size_range(), 5..=100);
    assert!(late.generate("random", 101, 1).unwrap_err().message.contains("from 1 to 100"));
    assert!(late.generate("tyes", 9, 1).unwrap_err().message.ends_with("did you mean `ties`?"));
    let square = described("N\nrepeat N\n  a[N]", "N = 1..10^6; a = 0..1", &[]);
    assert!(square.generate("random", 100_000, 1).unwrap_err().message.contains("limit"));
}
