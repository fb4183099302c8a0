//! `census`: how many positions lie at each distance from the goal.

use serde::{Serialize, Serializer};
use serde_json::json;

use super::status::{Status, reason};
use crate::census::Census;
use crate::error::{Error, Result};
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

    /// Takes the census of every solvable arrangement of the puzzle's blocks. It is an error if it has none.
    pub fn of_all_starts(puzzle: &Puzzle, limits: &Limits) -> Result<Self> {
        if !puzzle.has_blocks() {
            return Err(Error::new(
                "--all-starts is for blocks; any other census has every solvable position",
            )
            .fix("leave it out"));
        }
        let outcome = Census::of_all_starts(puzzle, limits).map(Survey::of_counts_alone);
        Ok(Self { puzzle: puzzle.clone(), outcome })
    }

    /// `Counted` or `GaveUp`; or `Impossible`, for blocks that cannot reach their goal.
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
