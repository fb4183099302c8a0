//! What to tell a player who has drawn the beginning of a tour through waypoints.

use serde::{Deserialize, Serialize};

use super::decisions::{Decisions, Deduction, EdgeState, Reason};
use crate::board::Cell;
use crate::error::{Error, Result};
use crate::host::{Budget, Limits};
use crate::outcome::{Halt, Outcome, Stop};
use crate::tour::problem::Problem;

/// What comes next for a line that is partly drawn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hint {
    /// The line is empty, and begins on this cell.
    Start(Cell),
    /// The line goes on by one move.
    Next {
        /// The cell to go to.
        to: Cell,
        /// Why: [`Reason::OnlyWays`] of the line's last cell or of `to`, or else
        /// [`Reason::Supposition`] or [`Reason::Search`].
        reason: Reason,
        /// Under `OnlyWays`, why that cell's other ways are ruled out, in the order in which they
        /// were. Each edge begins on that cell. Ways into the line itself are left out.
        ruled_out: Vec<Deduction>,
    },
    /// No tour begins with the line.
    Wrong {
        /// How many of its first cells some tour does begin with.
        keep: usize,
    },
    /// The line is a whole tour.
    Done,
}

impl Problem {
    /// The next move of a `line` through the waypoints with its reason, or that the line has gone
    /// wrong. The line takes the place of any prefix. The outcome is impossible if there is no tour
    /// at all. It is an error if the problem has no waypoints, or if a cell is not on the board.
    ///
    /// ```
    /// use movegraph::tour::{Hint, Problem, Reason};
    /// use movegraph::{Board, Limits, TourRules};
    ///
    /// let (board, mut rules) = (Board::rectangle(3, 3, "adjacent")?, TourRules::default());
    /// rules.waypoints = Some(vec![1, 3, 0, 0, 0, 0, 2, 0, 4]);
    /// let (problem, corner) = (Problem::new(&board, &rules)?, board.cell("A3")?);
    /// let hint = problem.hint(&[corner], &Limits::default())?.found().unwrap();
    /// let Hint::Next { to, reason, ruled_out } = hint else { panic!() };
    /// assert_eq!((to, reason), (board.cell("A2")?, Reason::OnlyWays(corner)));
    /// assert_eq!(ruled_out[0].reason, Reason::OutOfOrder(1, 3));
    /// # Ok::<(), movegraph::Error>(())
    /// ```
    pub fn hint(&self, line: &[Cell], limits: &Limits) -> Result<Outcome<Hint>> {
        if self.waypoints.is_empty() {
            return Err(Error::new("the tour has no waypoints for a hint to reason about")
                .fix("give its rules some `waypoints`"));
        }
        Ok(self.clone().with_prefix(line)?.hint_after_prefix(&limits.start()).into())
    }

    fn hint_after_prefix(&self, budget: &Budget) -> Result<Hint, Halt> {
        let tour = match self.find(None, &budget.rest()) {
            Outcome::Impossible(_) if !self.prefix.is_empty() => {
                return Ok(Hint::Wrong { keep: self.longest_good_prefix(budget)? });
            }
            outcome => outcome.into_result()?,
        };
        Ok(match (self.prefix.last(), tour.cells().nth(self.prefix.len())) {
            (_, None) => Hint::Done,
            (None, Some(first)) => Hint::Start(first),
            (Some(&head), Some(to)) => self.explain(head, to, budget)?,
        })
    }

    /// How many cells of the prefix, which begins no tour, do begin one. This is a binary search.
    fn longest_good_prefix(&self, budget: &Budget) -> Result<usize, Halt> {
        let find = |length: usize| {
            Self { prefix: self.prefix[..length].to_vec(), ..self.clone() }
                .find(None, &budget.rest())
        };
        find(0).into_result()?;
        let (mut good, mut bad) = (0, self.prefix.len());
        while good + 1 < bad {
            let middle = good.midpoint(bad);
            match find(middle) {
                Outcome::Found(_) => good = middle,
                Outcome::Impossible(_) => bad = middle,
                Outcome::GaveUp(stop) => return Err(stop.into()),
            }
        }
        Ok(good)
    }

    /// The simplest reason for the move from the `head` of the prefix `to` the next cell of a tour.
    fn explain(&self, head: Cell, to: Cell, budget: &Budget) -> Result<Hint, Halt> {
        let mut decisions = super::first_decisions(self, budget)?;
        decisions.look_first_at(to);
        decisions.look_first_at(head);
        let arc = decisions.graph.arc(head, to).expect("a tour makes only moves");
        deduce_until_decided(&mut decisions, arc, budget)?;

        let is_the_move = |found: &Deduction| found.edge == [head, to] || found.edge == [to, head];
        let reason = decisions.deductions().find(is_the_move);
        let reason = reason.map_or(Reason::Search, |found| found.reason);
        let Reason::OnlyWays(cell) = reason else {
            return Ok(Hint::Next { to, reason, ruled_out: Vec::new() });
        };
        let from_cell = |found: Deduction| {
            let side = found.edge.iter().position(|&own| own == cell)?;
            let other = found.edge[1 - side];
            let is_of_interest = !found.is_taken && !self.prefix.contains(&other);
            is_of_interest.then_some(Deduction { edge: [cell, other], ..found })
        };
        let ruled_out = decisions.deductions().filter_map(from_cell).collect();
        Ok(Hint::Next { to, reason, ruled_out })
    }
}

/// Follows the local rules, and then the shortest suppositions, until they decide `arc` or run out.
/// Some tour keeps the `decisions`.
fn deduce_until_decided(
    decisions: &mut Decisions,
    arc: usize,
    budget: &Budget,
) -> Result<(), Stop> {
    let mut deduced = decisions.propagate();
    while deduced.is_ok() && decisions.state(arc) == EdgeState::Open {
        budget.check()?;
        let shortest = decisions.conclusions(budget)?.into_iter().min_by_key(|found| found.length);
        let Some(shortest) = shortest else { break };
        deduced = decisions.conclude(shortest);
    }
    Ok(())
}
