//! The profiles, and the plan that one makes of a seed.
//!
//! Cases are stored as a profile, a size and a seed. So what a released profile generates must never change: add a new one.

use super::random::{Fraction, Random};
use crate::description::error::{Mistake, Part, Place, suggestion};
use crate::description::formula::Formula;
use crate::description::model::{Menu, Model, Node};

/// A way to generate inputs.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Profile {
    /// Its name, such as `ascending`.
    pub name: String,
    /// What its inputs have.
    pub about: String,
    /// Whether it can be a program's worst case, with inputs that grow in step with the size.
    pub for_scale: bool,
    /// With none, each value has its own.
    style: Option<Style>,
    mix: Mix,
    shape: Shape,
}

/// How the values of one name are drawn from their range.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Uniform,
    /// Near zero, in a range about as wide as the size.
    Small,
    /// Every count of digits is as likely.
    Spread,
    /// One of so many values, from anywhere in the range.
    Few(usize),
    /// One of so many neighbours, near zero.
    Close(usize),
    Least,
    Largest,
    Extreme,
    Ascending,
    Descending,
    Colliding,
}

/// How operations are chosen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Mix {
    Even,
    /// By weights that the seed chooses, some of them zero.
    Uneven,
    /// Half are writes, and then come any.
    AfterWrites,
    /// Half are writes, and then comes each other operation in turn.
    InTurn,
    /// Half are writes, and then comes mostly this branch of this menu.
    Mostly(usize, usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Any,
    Path,
    Star,
    Dense,
}

/// How far the counts other than the size go.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Counts {
    Least,
    Any,
    Most,
}

pub(in crate::description) fn profiles(model: &Model) -> Vec<Profile> {
    use {Mix::*, Shape::*, Style::*};
    let profile = |name: &str, about: &str, for_scale, style, mix, shape| Profile {
        name: name.into(),
        about: about.into(),
        for_scale,
        style,
        mix,
        shape,
    };
    // With `parent = "1..row"`, the largest values make a path.
    let by_row = model.fields.iter().any(|field| {
        field.range().is_some_and(|[least, most]| least != most)
            && field.depends_on(&|operand| matches!(operand, Formula::Row(_)))
    });
    let mut all = vec![
        profile(
            "random",
            "Values from their whole ranges, and keys used again",
            true,
            Some(Uniform),
            Even,
            Any,
        ),
        profile(
            "mixed",
            "Another style for each value, and another mix of operations for each seed",
            false,
            None,
            Uneven,
            Any,
        ),
        profile("smallest", "The least counts and values", false, Some(Least), Uneven, Any),
        profile("small", "Numbers near zero, and short words", false, Some(Small), Even, Any),
        profile("ties", "Few different values", true, Some(Few(3)), Even, Any),
        profile("extremes", "Values at both ends of their ranges", false, Some(Extreme), Even, Any),
        profile("largest", "Values at the top of their ranges", by_row, Some(Largest), Even, Any),
        profile(
            "ascending",
            "Different values, from the least",
            true,
            Some(Ascending),
            AfterWrites,
            Any,
        ),
        profile(
            "descending",
            "Different values, from the greatest",
            true,
            Some(Descending),
            AfterWrites,
            Any,
        ),
        profile("colliding", "Numbers with the same remainder", false, Some(Colliding), Even, Any),
    ];
    if model.menus.iter().any(|menu| menu.branches.len() > 1) {
        all.push(profile(
            "writes-first",
            "Each operation in turn, starting with those that add",
            true,
            Some(Uniform),
            InTurn,
            Any,
        ));
    }
    for (index, menu) in model.menus.iter().enumerate().filter(|(_, menu)| menu.branches.len() > 1)
    {
        for (at, branch) in menu.branches.iter().enumerate() {
            let word = match branch.body[0] {
                Node::Literal(literal) => model.literals[literal].text.to_lowercase(),
                _ => String::new(),
            };
            let plain = !word.is_empty()
                && word.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-');
            let names = plain
                .then_some(word)
                .into_iter()
                .chain((at + 1..).map(|number| number.to_string()));
            let name = names
                .map(|word| format!("mostly-{word}"))
                .find(|name| all.iter().all(|known| known.name != *name));
            let about = format!("Writes, and then mostly `{}`", branch.quote.text);
            all.push(profile(
                &name.expect("numbers do not run out"),
                &about,
                true,
                Some(Uniform),
                Mostly(index, at),
                Any,
            ));
        }
    }
    if !model.graphs.is_empty() {
        all.push(profile(
            "path",
            "A graph that is one long chain",
            true,
            Some(Uniform),
            Even,
            Path,
        ));
        all.push(profile(
            "star",
            "A graph whose edges meet at one vertex",
            true,
            Some(Uniform),
            Even,
            Star,
        ));
        all.push(profile(
            "dense",
            "As many edges as are allowed, up to a million",
            false,
            Some(Uniform),
            Even,
            Dense,
        ));
    }
    all
}

pub(in crate::description) fn find<'a>(
    profiles: &'a [Profile],
    name: &str,
) -> Result<&'a Profile, Mistake> {
    profiles.iter().find(|profile| profile.name == name).ok_or_else(|| {
        let names: Vec<_> = profiles.iter().map(|profile| profile.name.as_str()).collect();
        let near = suggestion(name, names.clone());
        Place::start(Part::Request)
            .mistake(format!("there is no profile `{name}` among {}{near}", names.join(", ")))
    })
}

/// What a seed settles for a whole input. It does not depend on the size, so that `scale` compares like with like.
pub(super) struct Plan {
    /// For each name.
    pub habits: Vec<Habit>,
    pub counts: Counts,
    pub mix: Mix,
    /// For each menu, its branches and then its writes alone, each as many times as its weight.
    pub lots: Vec<[Vec<usize>; 2]>,
    pub shape: Shape,
    /// Whether a graph's vertices and edges come in order.
    pub in_order: bool,
    /// Whether a graph is drawn whole. If not, its ends are drawn like other values, which suits some rules better.
    pub plans_edges: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Habit {
    pub style: Style,
    /// The style of a value that is in no row, such as a limit or a count of groups, in a small input.
    pub lone: Style,
    /// Where its favourite values are in their range.
    pub favourites: [Fraction; 4],
}

#[rustfmt::skip]
const ANY_STYLE: [Style; 16] = {
    use Style::*;
    [Uniform, Uniform, Uniform, Small, Small, Small, Spread, Few(1), Few(2), Close(2), Close(3), Extreme, Largest, Ascending, Descending, Colliding]
};

impl Plan {
    /// `loosened` mixes the styles, for when the profile's own have not met the rules.
    pub fn new(model: &Model, profile: &Profile, random: &mut Random, loosened: bool) -> Self {
        use Style::*;
        let style = profile.style.filter(|_| !loosened);
        // A third of mixed inputs give all values one style, which suits coordinates and the like.
        let shared = random.chance(1, 3).then(|| random.choose(&ANY_STYLE));
        let mut habit = || {
            let style = match style {
                Some(Few(_)) => {
                    random.choose(&[Few(1), Few(2), Few(3), Few(4), Close(2), Close(3)])
                }
                Some(style) => style,
                None => shared.unwrap_or_else(|| random.choose(&ANY_STYLE)),
            };
            let lone = match style {
                Least => Least,
                Extreme | Largest => random.choose(&[style, style, Small]),
                _ => random.choose(&[Small, Small, Spread, Uniform]),
            };
            Habit { style, lone, favourites: [(); 4].map(|()| random.fraction()) }
        };
        // In the layout's order, since that of `values` means nothing.
        let mut habits = vec![None; model.names.len()];
        for field in &model.fields {
            habits[field.name].get_or_insert_with(&mut habit);
        }
        let habits =
            habits.into_iter().map(|habit| habit.expect("every name is in the layout")).collect();
        let mix = match style {
            None => random.choose(&[Mix::Even, Mix::Uneven, Mix::Uneven, Mix::AfterWrites]),
            Some(_) => profile.mix,
        };
        let mut weight = |writes, branches: usize| match (mix, writes) {
            (Mix::Uneven, true) => random.choose(&[2, 8, 16]),
            (Mix::Uneven, false) => random.choose(&[0, 1, 4, 8]),
            (_, true) => (branches - 1).max(1),
            (_, false) => 1,
        };
        let lots = model.menus.iter().map(|Menu { branches, .. }| {
            let copies =
                |at: usize| std::iter::repeat_n(at, weight(branches[at].writes, branches.len()));
            let all: Vec<usize> = (0..branches.len()).flat_map(copies).collect();
            let writes = all.iter().copied().filter(|at| branches[*at].writes).collect();
            [all, writes]
        });
        let lots = lots.collect();
        let shape = match style {
            None if !loosened => {
                random.choose(&[Shape::Any, Shape::Any, Shape::Any, Shape::Path, Shape::Star])
            }
            _ => profile.shape,
        };
        let counts = match (style, shape) {
            (Some(Least), _) => Counts::Least,
            (Some(Largest), _) | (_, Shape::Dense) => Counts::Most,
            _ => Counts::Any,
        };
        let in_order = match style {
            None => random.chance(1, 2),
            Some(style) => {
                matches!(style, Ascending | Descending | Least)
                    || matches!(shape, Shape::Path | Shape::Star)
            }
        };
        let plans_edges = !loosened || random.chance(1, 2);
        Self { habits, counts, mix, lots, shape, in_order, plans_edges }
    }
}
