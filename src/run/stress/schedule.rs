//! The order in which a search asks for inputs: every profile at every small size, and now and then a large one.

use crate::kinds::Recipe;
use crate::problem::{Error, Problem, Use};

/// Most faults show at these sizes. The order lets a program that starts slowly meet both tiny and roomy inputs.
const SMALL_SIZES: [u64; 16] = [6, 24, 2, 12, 3, 60, 1, 4, 16, 5, 8, 36, 7, 10, 9, 100];
/// Large inputs start here and grow tenfold, up to the statement's bound.
pub(super) const FIRST_LARGE: u64 = 1000;

/// One problem's inputs for one seed.
pub(super) struct Schedule<'a> {
    problem: &'a Problem<'a>,
    profiles: Vec<Option<String>>,
    seed: u64,
    smallest: u64,
    /// The largest size to ask for.
    pub largest: u64,
}

impl<'a> Schedule<'a> {
    pub fn new(problem: &'a Problem<'a>, seed: u64) -> Result<Self, Error> {
        let generator = problem.generator()?;
        let largest = problem.inputs.max_size().unwrap_or(FIRST_LARGE);
        let smallest = generator.min_size().min(largest);
        Ok(Self { problem, profiles: generator.profiles(), seed, smallest, largest })
    }

    /// How many small inputs meet every size and every profile at least once.
    pub fn first_round(&self) -> usize {
        SMALL_SIZES.len().max(2 * self.profiles.len())
    }

    /// The small input number `step`.
    pub fn small(&self, step: usize) -> Recipe {
        let (round, place) = (step / SMALL_SIZES.len(), step % SMALL_SIZES.len());
        let above_smallest = SMALL_SIZES[place].abs_diff(self.smallest.min(2));
        let size =
            self.smallest + above_smallest % (self.largest.saturating_sub(self.smallest) + 1);
        self.recipe(size, round + place, 2 * step)
    }

    /// The large input number `step`. Sizes rise tenfold to the largest, and start again.
    pub fn large(&self, step: usize) -> Recipe {
        let sizes = (self.largest.div_ceil(FIRST_LARGE).max(2) - 1).ilog10() as usize + 2;
        let size = FIRST_LARGE.saturating_mul(10u64.pow((step % sizes) as u32));
        self.recipe(
            size.min(self.largest).max(self.smallest),
            step / sizes + step % sizes,
            2 * step + 1,
        )
    }

    fn recipe(&self, size: u64, profile: usize, number: usize) -> Recipe {
        let seed = self.seed.wrapping_mul(1_000_000).wrapping_add(number as u64);
        let profile = self.profiles[profile % self.profiles.len()].clone();
        // A seed must survive a JSON reader that holds numbers as floats.
        Recipe { size, seed: seed & (u64::MAX >> 11), profile, ..Recipe::default() }
    }

    /// The input for `recipe`, or why the description's rules allow none.
    pub fn input(&self, recipe: &Recipe) -> Result<Result<String, String>, Error> {
        match self.problem.generator()?.generate(recipe, Use::Once) {
            Ok(input) => Ok(Ok(input)),
            Err(error) if error.is_of_a_program() => Err(error),
            Err(error) => Ok(Err(error.to_string())),
        }
    }
}
