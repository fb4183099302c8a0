//! `census`: how many positions lie at each distance from the goal.

use serde::{Serialize, Serializer};
use serde_json::json;

use super::status::{Status, reason};
use crate::host::Limits;
use crate::levels::{Shares, Survey};
use crate::outcome::Outcome;
use crate::puzzle::Puzzle;

/// The census of a puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CensusReport {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The counts, the hardest positions, and the shares that are tricky.
    pub outcome: Outcome<Survey>,
}

impl CensusReport {
    /// Takes the census.
    pub fn new(puzzle: &Puzzle, limits: &Limits) -> Self {
        Self { puzzle: puzzle.clone(), outcome: Survey::new(puzzle, limits) }
    }

    /// `Counted` or `GaveUp`.
    pub fn status(&self) -> Status {
        Status::of(&self.outcome, Status::Counted)
    }
}

impl Serialize for CensusReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (puzzle, status) = (&self.puzzle, self.status());
        let Outcome::Found(survey) = &self.outcome else {
            let reason = reason(&self.outcome, &[]);
            return json!({ "status": status, "puzzle": puzzle.name(), "reason": reason })
                .serialize(serializer);
        };
        let census = &survey.census;
        let shares = |&Shares { detour, tricky, is_exact, .. }: &Shares| json!({ "detour": detour, "tricky": tricky, "exact": is_exact });
        let hardest = census.hardest.iter().map(|position| puzzle.write_position(position));
        json!({
            "status": status,
            "puzzle": puzzle.name(),
            "metric": puzzle.metric().name(),
            "counts": census.counts,
            "positions": census.counts.iter().sum::<u64>(),
            "greatest": census.counts.len() - 1,
            "mean": census.mean(),
            "hardest": Vec::from_iter(hardest),
            "shares": survey.total().as_ref().map(shares),
            "shares_by_distance": Vec::from_iter(survey.shares.iter().map(shares)),
        })
        .serialize(serializer)
    }
}
