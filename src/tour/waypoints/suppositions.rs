//! Suppositions, and the grades that count them.
//!
//! To suppose is to take an open edge, or rule it out, and to follow the local rules. If they strand a
//! cell, the opposite must hold. A supposition never holds another within it.

use super::decisions::{Decisions, Reason, Stranded};
use crate::board::Cell;
use crate::graph::Adjacency;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::puzzle::Grade;

/// A medium puzzle takes at most this many suppositions. Even so, only one try in 25 is hard on
/// 5x5.
const FEW: usize = 2;

/// What a supposition proves about an edge.
#[derive(Clone, Copy)]
pub(super) struct Conclusion {
    arc: usize,
    is_taken: bool,
    stranded: Cell,
    /// How many edges were decided on the way to the stranded cell.
    pub(super) length: usize,
}

impl Decisions<'_> {
    /// What supposing the open edge of `arc` one way or the other proves, if anything.
    fn suppose(&mut self, arc: usize) -> Option<Conclusion> {
        let before = self.decided();
        [true, false].into_iter().find_map(|supposed| {
            let outcome = self.decide(arc, supposed, Reason::Search);
            let length = self.decided() - before;
            self.undo_to(before);
            let Stranded(stranded) = outcome.err()?;
            Some(Conclusion { arc, is_taken: !supposed, stranded, length })
        })
    }

    /// Everything that one supposition proves.
    pub(super) fn conclusions(&mut self, budget: &Budget) -> Result<Vec<Conclusion>, Stop> {
        let mut conclusions = Vec::new();
        for arc in 0..self.graph.arc_count() {
            budget.check_at(arc)?;
            if self.is_open_forwards(arc) {
                conclusions.extend(self.suppose(arc));
            }
        }
        Ok(conclusions)
    }

    /// Makes the decision that a supposition has proved, and follows the local rules.
    pub(super) fn conclude(&mut self, conclusion: Conclusion) -> Result<(), Stranded> {
        let Conclusion { arc, is_taken, stranded, .. } = conclusion;
        self.decide(arc, is_taken, Reason::Supposition(stranded))
    }

    /// Whether a few suppositions complete the tour. Each is the one that decides the most edges.
    fn yields_to_a_few(&mut self, budget: &Budget) -> Result<bool, Stop> {
        for _ in 0..FEW {
            let before = self.decided();
            let best = self.conclusions(budget)?.into_iter().max_by_key(|&conclusion| {
                let gain = self.conclude(conclusion).map(|()| self.decided());
                self.undo_to(before);
                gain.unwrap_or(usize::MAX)
            });
            if best.is_none_or(|best| self.conclude(best).is_err()) {
                break;
            }
        }
        Ok(self.is_complete())
    }

    /// Makes every decision that suppositions prove, and tells whether a tour is still possible. Their
    /// order makes no difference, since what one proves stays provable when more is decided.
    pub(super) fn suppose_everywhere(&mut self, budget: &Budget) -> Result<bool, Stop> {
        let (arcs, mut last_gain) = (self.graph.arc_count(), 0);
        for turn in 0.. {
            budget.check_at(turn)?;
            if self.is_complete() || turn > last_gain + arcs {
                break;
            }
            if self.is_open_forwards(turn % arcs)
                && let Some(conclusion) = self.suppose(turn % arcs)
            {
                if self.conclude(conclusion).is_err() {
                    return Ok(false);
                }
                last_gain = turn;
            }
        }
        Ok(true)
    }
}

/// Grades sets of waypoints on one board. Each set has two or more.
pub(crate) struct WaypointGrader<'a>(Decisions<'a>);

impl<'a> WaypointGrader<'a> {
    /// A grader for a `graph` of two or more cells.
    pub(crate) fn new(graph: &'a Adjacency<Cell>) -> Self {
        Self(Decisions::new(graph, &[Cell::new(0), Cell::new(1)]))
    }

    /// Whether the deductions of `grade` find a tour through `waypoints`, which is then the only one.
    pub(crate) fn settles(
        &mut self,
        waypoints: &[Cell],
        grade: Grade,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let decisions = &mut self.0;
        decisions.restart(waypoints);
        match (decisions.propagate(), grade) {
            (Err(_), _) => Ok(false),
            (Ok(()), Grade::Easy) => Ok(decisions.is_complete()),
            (Ok(()), Grade::Medium) => decisions.yields_to_a_few(budget),
            (Ok(()), Grade::Hard) => {
                Ok(decisions.suppose_everywhere(budget)? && decisions.is_complete())
            }
        }
    }

    /// The least grade whose deductions find a tour through `waypoints`, if any do.
    pub(crate) fn least_grade(
        &mut self,
        waypoints: &[Cell],
        budget: &Budget,
    ) -> Result<Option<Grade>, Stop> {
        for &(_, grade) in Grade::NAMES {
            if self.settles(waypoints, grade, budget)? {
                return Ok(Some(grade));
            }
        }
        Ok(None)
    }
}
