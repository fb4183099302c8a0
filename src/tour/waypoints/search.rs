//! Backtracking over edges, pruned by the local rules.
//!
//! An edge is either taken or ruled out, so the two cases of a choice share no tour and miss none.

use std::ops::ControlFlow::{self, Break, Continue};

use super::decisions::{Decisions, EdgeState, Reason, Stranded};
use crate::board::Cell;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::random::Random;

/// The first run may fail so often before the search starts again. Each later run may fail half as
/// often again as the one before it.
const FIRST_RUN_FAILURES: u64 = 100;

/// A callback that is shown the decisions of each tour in turn, and says when to stop.
pub(super) type Finder<'v> = dyn FnMut(&Decisions) -> Result<ControlFlow<()>, Stop> + 'v;

/// A choice whose second case is still to be tried.
struct Choice {
    arc: usize,
    is_taken: bool,
    decided_before: usize,
}

pub(super) struct Search<'a> {
    decisions: Decisions<'a>,
    /// By cell: how often it was involved in a failure. Branching where failures arise is the
    /// dom/wdeg heuristic.
    failures: Vec<f32>,
    random: Random,
}

impl<'a> Search<'a> {
    /// A search among the tours that keep `decisions`, about which the rules have no more to say.
    pub(super) fn new(decisions: Decisions<'a>, seed: u64) -> Self {
        Self { failures: vec![1.0; decisions.graph.len()], decisions, random: Random::new(seed) }
    }

    /// Adds different tours to `found`, until it has as many as are `wanted` or there are no more.
    pub(super) fn find(
        &mut self,
        wanted: usize,
        budget: &Budget,
        found: &mut Vec<Vec<Cell>>,
    ) -> Result<(), Stop> {
        let mut keep = |decisions: &Decisions| {
            let line = decisions.line();
            if !found.contains(&line) {
                found.push(line);
            }
            Ok(if found.len() < wanted { Continue(()) } else { Break(()) })
        };
        // Suppositions between the runs finish any graded puzzle, however large.
        let mut most_failures = FIRST_RUN_FAILURES;
        while !self.run(most_failures, budget, &mut keep)?
            && self.decisions.suppose_everywhere(budget)?
        {
            most_failures += most_failures / 2;
        }
        Ok(())
    }

    /// Shows `visit` every tour once, until it breaks.
    pub(super) fn each(&mut self, budget: &Budget, visit: &mut Finder) -> Result<(), Stop> {
        self.run(u64::MAX, budget, visit).map(drop)
    }

    /// Searches from the root. Returns false if it failed too often to finish, and is then back there.
    fn run(
        &mut self,
        most_failures: u64,
        budget: &Budget,
        visit: &mut Finder,
    ) -> Result<bool, Stop> {
        let (mut choices, mut failures) = (Vec::<Choice>::new(), 0);
        let mut last_decision = Ok(());
        loop {
            budget.check()?;
            match last_decision {
                Err(Stranded(cell)) => {
                    self.failures[cell.index()] += 1.0;
                    failures += 1;
                }
                Ok(()) if self.decisions.is_complete() => {
                    if visit(&self.decisions)?.is_break() {
                        return Ok(true);
                    }
                }
                Ok(()) => {
                    let choice = self.choose();
                    last_decision =
                        self.decisions.decide(choice.arc, choice.is_taken, Reason::Search);
                    choices.push(choice);
                    continue;
                }
            }
            if failures > most_failures
                && let Some(first) = choices.first()
            {
                self.decisions.undo_to(first.decided_before);
                return Ok(false);
            }
            let Some(choice) = choices.pop() else { return Ok(true) };
            self.decisions.undo_to(choice.decided_before);
            last_decision = self.decisions.decide(choice.arc, !choice.is_taken, Reason::Search);
        }
    }

    /// An open edge at the cell with the highest ratio of failures to open choices (dom/wdeg).
    fn choose(&mut self) -> Choice {
        let decisions = &self.decisions;
        let urgency = |cell: Cell| self.failures[cell.index()] / decisions.open(cell) as f32;
        let loose = decisions.cells().filter(|&cell| decisions.needed(cell) > 0);
        let cell = loose.max_by(|&a, &b| urgency(a).total_cmp(&urgency(b)));
        let cell = cell.expect("an incomplete tour has a loose end");
        let skipped = self.random.below(decisions.open(cell) as usize);
        let arc = decisions.arcs(cell, EdgeState::Open).nth(skipped).expect("so many are open");
        Choice { arc, is_taken: true, decided_before: decisions.decided() }
    }
}
