//! How hard a tour's clues are.

use serde::{Deserialize, Serialize};

/// A set of deductions. Each grade has those of the one before it, and more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Grade {
    /// Some number has only one cell within reach of the numbers before and after it. For
    /// waypoints, local rules decide every edge.
    Easy,
    /// Some cell can be reached by only one number, given that it needs a way in and another out.
    /// For waypoints, one or two edges must be supposed.
    #[default]
    Medium,
    /// Some number has two cells, and on one of them the simpler deductions lead to a dead end.
    /// For waypoints, more edges must be supposed.
    Hard,
}

impl Grade {
    /// Every grade from the easiest, with its name.
    pub const NAMES: &[(&str, Self)] =
        &[("easy", Self::Easy), ("medium", Self::Medium), ("hard", Self::Hard)];

    /// What it is called: `easy`, `medium` or `hard`.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }
}
