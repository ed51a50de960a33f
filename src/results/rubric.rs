//! What a problem is worth, item by item.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Review, SecondTry};

/// How a problem is marked.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Rubric {
    /// What the problem is worth.
    pub points: f64,
    /// The items that divide those points by weight. Without items, the cases divide them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<Item>,
    /// For each second try, the share of what it recovers that the student gets, from 0 to 1. By default, none.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub forgive: BTreeMap<SecondTry, f64>,
}

impl Rubric {
    /// The points that `item` is worth.
    pub fn worth(&self, item: &Item) -> f64 {
        let weights: f64 = self.items.iter().filter(|it| !it.extra).map(|it| it.weight).sum();
        if weights > 0.0 { self.points * item.weight / weights } else { 0.0 }
    }
}

/// One line of a rubric.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Item {
    /// Unique in its problem.
    pub name: String,
    /// Its share: it is worth `points · weight / (the sum of the weights that are not extra)`.
    pub weight: f64,
    /// Whether it is extra credit, on top of the problem's points.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub extra: bool,
    /// What meets it.
    pub by: Criterion,
}

/// What meets an [`Item`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Criterion {
    /// A group of cases, in proportion to their points unless `all_or_nothing`.
    Cases {
        /// The cases' full names.
        names: Vec<String>,
        /// Whether one failure loses the whole item.
        all_or_nothing: bool,
    },
    /// Measured growth within the bound.
    Complexity,
    /// No memory errors under the sanitizers.
    Memory,
    /// No failure in a stress search.
    Stress,
    /// No forbidden imports.
    Imports,
    /// A hand-in of the form that the course asks for.
    HandIn,
    /// The teacher's reading of the code.
    Manual,
}

/// One submission's mark on one [`Item`].
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ItemResult {
    /// The item.
    pub name: String,
    /// The mark. `None` while it waits for the teacher, or if the grader failed.
    pub score: Option<f64>,
    /// What the item is worth.
    pub max_score: f64,
    /// The teacher's mark, which replaces the measured one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub manual: Option<ManualMark>,
    /// The teacher's comments, penalties and stale marks.
    #[serde(default, skip_serializing_if = "Review::is_empty")]
    pub review: Review,
}

/// A mark that the teacher gave.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ManualMark {
    /// The mark, in points.
    pub score: f64,
    /// Why; the student sees it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub reason: String,
}
