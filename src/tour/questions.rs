//! The questions that a [`Problem`] answers, and which method answers each.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicU64;

use super::count::drawing::CountedTours;
use super::count::numbered::Sequence;
use super::count::{self, Count};
use super::find::prefix::find_after;
use super::find::walk::walk;
use super::given::completions::{Completions, Keep};
use super::longest::{Longest, longest};
use super::path::{CellOrder, Tour, Visitor};
use super::problem::Problem;
use super::request::Ends;
use super::symmetric::SymmetricTours;
use super::{fixed_edges, given, listing, waypoints};
use crate::board::Cell;
use crate::error::Result;
use crate::host::{Budget, Limits};
use crate::outcome::{Halt, Outcome, Stop};

/// How a search ended, and how far it got.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Attempt {
    /// The tour, or why there is none.
    pub outcome: Outcome<Tour>,
    /// If the search gave up, the longest path that it found. This starts where the tour was to
    /// start, or, if only the end was asked for, ends there. It may be empty.
    pub longest: Vec<Cell>,
}

/// A tour that agrees with a partly numbered board.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Completion {
    /// The tour.
    pub tour: Tour,
    /// Whether no other tour agrees with the board, or the limit that left that unknown.
    pub unique: Result<bool, Stop>,
    /// Another that agrees, if it is not unique.
    pub other: Option<Tour>,
}

impl Problem {
    /// One of the tours, or the proof that there is none. Another `seed` may give another.
    pub fn find(&self, seed: Option<u64>, limits: &Limits) -> Outcome<Tour> {
        self.attempt(seed, limits).outcome
    }

    /// As [`Self::find`], but keeps the longest path if a limit is reached.
    pub fn attempt(&self, seed: Option<u64>, limits: &Limits) -> Attempt {
        let mut longest = Vec::new();
        let outcome = self.find_one(seed, &limits.start(), &mut longest).into();
        Attempt { outcome, longest }
    }

    /// One of the tours, and whether it is the only one. It is an error if there is a symmetry.
    pub fn complete(&self, seed: Option<u64>, limits: &Limits) -> Result<Outcome<Completion>> {
        self.check_no_symmetry("completing a numbered board")?;
        Ok(self.find_two(seed, &limits.start()).into())
    }

    /// How many tours there are, as [`count::tours`] counts them. With given steps, `directed` is
    /// the number of completions.
    pub fn count(&self, limits: &Limits) -> Outcome<Count> {
        match self.count_all(limits) {
            Err(Halt::Impossible(_)) => Outcome::Found(Count::new(0_u8.into(), false)),
            count => count.into(),
        }
    }

    /// Shows `visit` every tour, until it breaks. Unless steps are given, closed tours count as
    /// cycles, so each comes once, in one direction. Under given steps or a symmetry this takes a
    /// count, with all its steps kept in memory.
    pub fn list(
        &self,
        limits: &Limits,
        mut visit: impl FnMut(Tour) -> ControlFlow<()>,
    ) -> Outcome<()> {
        // A count gives one number to a symmetric path and its reverse.
        let both_ways = self.symmetry.is_some()
            && !self.request.closed
            && self.request.is_met_both_ways(&self.board);
        self.show(Sequence::All { both_ways }, &limits.start(), &mut visit).into()
    }

    /// Shows `visit` one tour after another until it breaks. Each is drawn on its own, and all are
    /// equally likely. That takes a count, with all its steps kept in memory.
    pub fn draw_uniformly(
        &self,
        seed: u64,
        limits: &Limits,
        mut visit: impl FnMut(Tour) -> ControlFlow<()>,
    ) -> Outcome<()> {
        self.show(Sequence::Uniform { seed }, &limits.start(), &mut visit).into()
    }

    /// A [longest](crate::tour::longest()) path or cycle. It is an error if the problem has more
    /// than ends.
    pub fn longest(&self, seed: Option<u64>, limits: &Limits) -> Result<Outcome<Longest>> {
        self.check_only_ends("a longest path")?;
        Ok(longest(&self.board, &self.request.seed(seed), limits))
    }

    /// The bare rule's [walk](crate::tour::walk()) from the start, wherever it ends. It is an error
    /// if the problem has more than ends.
    pub fn walk(&self, seed: Option<u64>, limits: &Limits) -> Result<Outcome<Vec<Cell>>> {
        self.check_only_ends("a walk by the rule alone")?;
        Ok(walk(&self.board, &self.request.seed(seed), limits).into())
    }

    fn find_one(
        &self,
        seed: Option<u64>,
        budget: &Budget,
        longest: &mut Vec<Cell>,
    ) -> Result<Tour, Halt> {
        let (board, request) = (&self.board, &self.request.seed(seed));
        if let Some(map) = &self.symmetry {
            SymmetricTours::new(board, map, request, budget)?.find(seed, budget)
        } else if self.has_order() {
            let mut found = Vec::new();
            waypoints::find(self, seed, 1, budget, &mut found)?;
            Ok(found.remove(0))
        } else if self.given.is_none() && self.fixed_edges.is_empty() {
            find_after(board, &self.prefix, request, budget, longest)
        } else if self.has_steps() {
            let mut found = Vec::new();
            given::find(self, seed, 1, budget, &mut found)?;
            Ok(found.remove(0))
        } else {
            let tour = fixed_edges::subdivide(self)?.find_one(seed, budget, &mut Vec::new());
            Ok(fixed_edges::restore(board, &tour.map_err(fixed_edges::reword)?))
        }
    }

    fn find_two(&self, seed: Option<u64>, budget: &Budget) -> Result<Completion, Halt> {
        if !self.has_steps() && self.request.start.or(self.request.end).is_none() {
            // With no step fixed, a tour's reverse is another.
            let tour = self.find_one(seed, budget, &mut Vec::new())?;
            let reverse = CellOrder::Listed(tour.cells().rev().collect());
            let other = (self.board.len() > 1).then(|| Tour::new(&self.board, reverse, budget));
            return Ok(Completion { tour, unique: Ok(other.is_none()), other: other.transpose()? });
        }
        let mut found = Vec::new();
        let find = if self.has_order() { waypoints::find } else { given::find };
        let unique = match find(self, seed, 2, budget, &mut found) {
            Ok(()) => Ok(found.len() == 1),
            Err(Halt::GaveUp(stop)) if !found.is_empty() => Err(stop),
            Err(halt) => return Err(halt),
        };
        Ok(Completion { tour: found.remove(0), unique, other: found.pop() })
    }

    fn count_all(&self, limits: &Limits) -> Result<Count, Halt> {
        let (board, request, budget) = (&self.board, &self.request, &limits.start());
        if let Some(map) = &self.symmetry {
            let undirected = SymmetricTours::new(board, map, request, budget)?.count(budget)?;
            Ok(Count::new(undirected, request.is_met_both_ways(board)))
        } else if self.has_order() {
            waypoints::count(self, budget)
        } else if self.has_steps() {
            let (pins, last) = (self.pins()?, board.len() - 1);
            if (1..last).any(|step| pins[step].is_some()) {
                return given::count(self, pins, budget);
            }
            // Only the ends are given. The sweep can count such tours, and reaches much farther.
            let request = request.start(pins[0]).end(pins[last]);
            Self { request, given: None, prefix: Vec::new(), ..self.clone() }.count_all(limits)
        } else if !self.fixed_edges.is_empty() {
            let count = fixed_edges::subdivide(self)?.count_all(limits)?;
            // The other board's open tours have both ends fixed, so it counts each reverse apart.
            let has_reverses = !request.closed && request.is_met_both_ways(board);
            Ok(if has_reverses { count.with_reverses_as_one() } else { count })
        } else {
            count::tours(board, request, limits).into_result()
        }
    }

    /// Shows `visit` the tours in the order of `sequence`, until it breaks.
    fn show(&self, sequence: Sequence, budget: &Budget, visit: &mut Visitor) -> Result<(), Halt> {
        let (board, request, live_bytes) = (&self.board, &self.request, AtomicU64::new(0));
        if let Some(map) = &self.symmetry {
            let symmetric = SymmetricTours::new(board, map, request, budget)?;
            let tours = symmetric.numbered(None, &live_bytes, budget)?;
            sequence.show(board, &tours, budget, visit)
        } else if self.has_order() {
            waypoints::show(self, sequence, budget, visit)
        } else if self.has_steps() {
            let tours = Completions::count(self, self.pins()?, Keep::AllLayers, budget)?;
            sequence.show(board, &tours, budget, visit)
        } else if !self.fixed_edges.is_empty() {
            let restoring = &mut |tour: Tour| visit(fixed_edges::restore(board, &tour));
            let shown = fixed_edges::subdivide(self)?.show(sequence, budget, restoring);
            shown.map_err(fixed_edges::reword)
        } else if let Sequence::All { .. } = sequence {
            // Backtracking needs no count, so it lists the first tours of any board.
            listing::list(board, request, budget, visit)
        } else {
            Ends::new(board, request)?;
            let tours = CountedTours::new(board, request, None, &live_bytes, budget)?;
            sequence.show(board, &tours, budget, visit)
        }
    }
}
