//! The built-in problems, through their public face.

mod generate;
mod input;
mod oracle;
mod shrink;
mod solve;

use cotejo::kinds::{self, InputError, Kind, Recipe, Settings, SolveError};
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

fn kind(name: &str) -> &'static dyn Kind {
    kinds::find(name).unwrap()
}

fn settings(pairs: &[(&str, &str)]) -> Settings {
    pairs.iter().map(|(key, value)| (key.to_string(), value.to_string())).collect()
}

fn generate(kind: &dyn Kind, profile: &str, size: u64, seed: u64) -> String {
    kind.generate(&Recipe { size, seed, profile: Some(profile.to_owned()), ..Recipe::default() })
        .unwrap()
}

fn every_profile() -> impl Iterator<Item = (&'static dyn Kind, &'static str)> {
    kinds::all()
        .iter()
        .flat_map(|kind| kind.about().profiles.iter().map(|profile| (*kind, profile.name)))
}

/// The answer or the input's fault, having checked that a fault comes with no output.
fn answer_with(
    kind: &dyn Kind,
    input: &str,
    options: &[(&str, &str)],
) -> Result<String, InputError> {
    let mut out = Vec::new();
    match kind.solve(input, &settings(options), &mut out) {
        Ok(_) => Ok(String::from_utf8(out).unwrap()),
        Err(SolveError::Input(error)) if out.is_empty() => Err(error),
        Err(error) => panic!("{error}, after {} bytes of output", out.len()),
    }
}

fn answer(kind: &dyn Kind, input: &str) -> Result<String, InputError> {
    answer_with(kind, input, &[])
}

fn breaches(kind: &dyn Kind, input: &str) -> Vec<String> {
    let solved = kind.solve(input, &Settings::new(), &mut std::io::sink()).unwrap();
    solved.out_of_bounds().iter().map(ToString::to_string).collect()
}

/// Seeded numbers below a bound.
pub fn dice(seed: u64) -> impl FnMut(usize) -> usize {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    move |sides| (random.next_u64() % sides as u64) as usize
}
