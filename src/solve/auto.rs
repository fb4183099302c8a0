//! The default algorithm: the best answer that the limits allow.
//!
//! It first gives the [`Proof`] a brief try, since most positions are easy. Failing that, it takes the
//! construction's solution and closes in from both sides: the proof raises the lower bound, and ever wider
//! beam searches shorten the solution. It ends when the two meet, at a limit, or once a proof is plainly
//! out of reach and the beams have stopped gaining.
//!
//! IDA* meets a position any number of times, which is fatal where labels repeat or the board is
//! thin. So a census takes over as soon as it looks cheaper, and a search from both ends is tried
//! once the proof looks like running out of time.
//!
//! Every cost here is in [work](WORK_PER_SECOND), and every length in the puzzle's metric.

use std::time::Duration;

use super::accelerators::Accelerators;
use super::construction::Construction;
use super::estimate::lower_bound_before_solving;
use super::proof::Proof;
use super::quick;
use super::search::BothEnds;
use super::shorten::DistanceBeam;
use super::solution::{Effort, SOLVABLE, Solution, Wish};
use super::tiers::{Shortener, WORK_PER_SECOND};
use super::timeline::Patience;
use crate::census;
use crate::host::{Budget, Limits};
use crate::outcome::{Halt, Stop};
use crate::slide::{Position, Slide};

/// The work that the first try may take.
const FIRST_TRY_WORK: u64 = 4_000_000;
/// Among many blanks a node takes far longer, and a plan often meets the bound at once.
const FIRST_TRY_WORK_AMONG_BLANKS: u64 = 20_000;

/// Among many blanks, a pass meets every subset of the tokens that are free to move. With more than so
/// many away from home, it never ends.
const MOST_FREE_TOKENS: usize = 40;

/// A proof is not tried at all if it would have to store more distances from home than this.
const MOST_DISTANCES: u64 = 1 << 24;

/// What the construction may take if time ran out before it began.
const GRACE: Duration = Duration::from_millis(400);

/// A proof is plainly out of reach if it looks this many times longer than the time left, which
/// leaves room for better tables and for luck. With no time limit, an hour stands in for it.
const HOPELESS: f64 = 1000.0;
const HOUR: Duration = Duration::from_secs(3600);

/// What a census spends on a position, and a search from both ends.
const CENSUS_NODES: f64 = 2.0;
const BOTH_ENDS_NODES: f64 = 30.0;
/// The most positions that a search from both ends may hold.
const MOST_POSITIONS: f64 = 3e7;

/// A pass is broken off, and the plan made afresh, at this many times its forecast.
const MOST_OVERRUN: f64 = 50.0;

const NARROWEST_BEAM: usize = 1 << 8;
const WIDEST_BEAM: usize = 1 << 20;
/// A narrow beam often does what a wide one would, so each is at most this many times the last.
const WIDENING: usize = 4;

/// With no proof in sight, tables may take this long to build.
const POLISH_SECONDS: f64 = 2.0;
/// Beams then widen until so many in a row have gained nothing. A beam of less work than this is a
/// matter of luck, and does not count.
const MOST_MISSES: usize = 2;
const TELLING_BEAM_WORK: f64 = WORK_PER_SECOND / 4.0;
/// The share of the time left that the next beam is planned to take at most.
const BEAM_TIME_SHARE: f64 = 0.8;

/// The solution that is wished for, of a solvable position of the reduced puzzle.
pub(super) fn solve(
    accelerators: &Accelerators,
    position: &Position,
    construction: &Construction,
    wish: Wish,
    budget: &Budget,
    effort: &mut Effort,
) -> Result<Solution, Halt> {
    let puzzle = &accelerators.puzzle;
    let proven = |slides: Vec<Slide>, effort: &mut Effort| {
        effort.lower_bound = puzzle.length(&slides);
        wish.answer(puzzle, Some(slides), *effort, Ok(()))
    };
    if accelerators.is_construction_shortest() {
        return proven(quick::solve(puzzle, position, budget)?, effort);
    } else if let Some(slides) = accelerators.census().and_then(|census| census.solve(position)) {
        return proven(slides, effort);
    }
    let mut proof = Proof::new(accelerators, position, budget);
    // A proof stores a board of distances for each token that is not at home. They take at most half of
    // the memory, so that the construction still has room.
    let affordable = budget.memory() / 2 / size_of::<u32>() as u64;
    let tokens = position.iter().filter(|(_, token)| !token.is_blank());
    let misplaced = tokens.filter(|&(cell, token)| !puzzle.is_home(cell, token)).count();
    let can_search =
        misplaced as u64 * puzzle.board().len() as u64 <= affordable.min(MOST_DISTANCES);
    let favours_replanning = accelerators.favours_replanning();
    let first_work = if favours_replanning { FIRST_TRY_WORK_AMONG_BLANKS } else { FIRST_TRY_WORK };
    if can_search && let Some(slides) = first_try(&mut proof, wish.most(), first_work) {
        *effort = proof.effort();
        return proven(slides, effort);
    }

    // The bound comes first, so that an interrupt finds nothing left to do but print.
    proof.raise_lower_bound(lower_bound_before_solving(puzzle, position, budget));
    *effort = proof.effort();
    if wish.is_settled(effort.lower_bound, None) {
        return wish.answer(puzzle, None, *effort, Ok(()));
    }
    let rest = budget.beside(accelerators.distances().bytes());
    let began = budget.elapsed();
    let best = match construction.solve(proof.lower_bound(), &rest) {
        Err(stop) if can_search => {
            construction.solve(proof.lower_bound(), &grace(&rest)).or(Err(stop))?
        }
        result => result?,
    };
    let mut bounds = Bounds {
        accelerators,
        position,
        wish,
        construction,
        construction_time: budget.elapsed() - began,
        proof,
        length: puzzle.length(&best),
        best,
        own_beam: (!accelerators.has_good_distance_sum())
            .then(|| DistanceBeam::new(construction, &rest))
            .flatten(),
        has_too_many_free_tokens: favours_replanning && misplaced > MOST_FREE_TOKENS,
        last_width: 0,
        last_beam_time: Duration::ZERO,
        census_price: census::feasible_work(puzzle).map(|work| CENSUS_NODES * work as f64),
        budget,
    };
    if favours_replanning {
        bounds.replan();
    }
    let end = if can_search {
        bounds.close_gap()
    } else {
        bounds.improve();
        budget.check()
    };
    *effort = bounds.proof.effort();
    wish.answer(puzzle, Some(bounds.best), *effort, end.map_err(Halt::from))
}

/// A shortest solution, if it has at most `most` moves and comes within so much `work` and the limits.
fn first_try(proof: &mut Proof, most: usize, work: u64) -> Option<Vec<Slide>> {
    while proof.lower_bound() <= most && proof.work() as f64 + proof.forecast() < work as f64 {
        if let Some(slides) = proof.advance(most, work).ok()? {
            return Some(slides);
        }
    }
    None
}

/// A moment beyond the end of `budget`, which nothing cancels.
fn grace(budget: &Budget) -> Budget {
    Limits::default().time(GRACE).memory(budget.memory()).threads(budget.threads()).start()
}

/// The length of a shortest solution lies between the proof's lower bound and the best solution's.
struct Bounds<'a> {
    accelerators: &'a Accelerators,
    position: &'a Position,
    wish: Wish,
    construction: &'a Construction<'a>,
    construction_time: Duration,
    proof: Proof<'a>,
    best: Vec<Slide>,
    /// Of the best solution.
    length: usize,
    /// Where the construction's beams know neither the metric nor the goal: the beam to run while the
    /// tables steer none.
    own_beam: Option<DistanceBeam<'a>>,
    has_too_many_free_tokens: bool,
    /// Of the last beam.
    last_width: usize,
    last_beam_time: Duration,
    /// While there is a census to try.
    census_price: Option<f64>,
    budget: &'a Budget,
}

impl Bounds<'_> {
    /// Whether the bounds are still too far apart to settle the wish.
    fn have_gap(&self) -> bool {
        !self.wish.is_settled(self.proof.lower_bound(), Some(self.length))
    }

    /// The most moves that a better solution can have, and still be of use.
    fn most(&self) -> usize {
        (self.length - 1).min(self.wish.most())
    }

    /// Takes turns at beams and passes until the bounds meet or a proof is out of reach.
    fn close_gap(&mut self) -> Result<(), Stop> {
        let mut has_tried_others = false;
        while self.have_gap() {
            // A beam that is not twice as wide as the last is not worth running.
            let width = self.affordable_width();
            while width >= 2 * self.last_width && self.have_gap() {
                self.run_beam(width.min(WIDENING * self.last_width).max(NARROWEST_BEAM))?;
            }
            self.try_census()?;
            if self.work_to_proof() > self.work_left() / 4.0 && !has_tried_others {
                has_tried_others = true;
                self.improve();
                self.try_both_ends()?;
            }
            if self.is_proof_hopeless() {
                self.polish()?;
            }
            if !self.have_gap() || self.is_proof_hopeless() {
                break;
            }
            let allowance = FIRST_TRY_WORK.max((MOST_OVERRUN * self.proof.forecast()) as u64);
            if let Some(slides) = self.proof.advance(self.most(), allowance)? {
                self.take_proven(slides);
            }
        }
        Ok(())
    }

    /// Takes `slides` if they make fewer moves than the best solution, and says whether they do.
    fn offer(&mut self, slides: Vec<Slide>) -> bool {
        let length = self.accelerators.puzzle.length(&slides);
        let is_shorter = length < self.length;
        if is_shorter {
            (self.best, self.length) = (slides, length);
        }
        is_shorter
    }

    fn take_proven(&mut self, shortest: Vec<Slide>) {
        self.offer(shortest);
        self.proof.raise_lower_bound(self.length);
    }

    fn beam(&self) -> Option<&dyn Shortener> {
        self.proof.beam().or_else(|| Some(self.own_beam.as_ref()?))
    }

    /// Gives the beam search 2% of the next pass's work. If that pass may be the last that there
    /// is time for, it gets 5% of all that is left.
    fn affordable_width(&self) -> usize {
        let (next_pass, left) = (self.proof.forecast(), self.work_left());
        let work = if next_pass < left / 4.0 { next_pass / 50.0 } else { left / 20.0 };
        ((work / self.work_per_width()) as usize).clamp(NARROWEST_BEAM, WIDEST_BEAM)
    }

    fn work_per_width(&self) -> f64 {
        self.beam().map_or(f64::INFINITY, |beam| beam.work_per_position() * self.length as f64)
    }

    /// The true length is taken to lie halfway between the bounds. A proof need not go beyond the wish.
    fn likely_length(&self) -> usize {
        self.proof.lower_bound().midpoint(self.length).min(self.wish.most())
    }

    fn work_to_proof(&self) -> f64 {
        if !self.have_gap() {
            0.0
        } else if self.has_too_many_free_tokens {
            f64::INFINITY
        } else {
            self.proof.forecast_to(self.likely_length())
        }
    }

    fn is_proof_hopeless(&self) -> bool {
        self.work_to_proof() > HOPELESS * self.work_left()
    }

    /// Takes a census, if that is cheaper than going on and there is time for it. A* grows ever more
    /// slowly, so its forecast is trusted for one pass only.
    fn try_census(&mut self) -> Result<(), Stop> {
        let ahead = if self.proof.stores_positions() {
            self.proof.forecast()
        } else {
            self.work_to_proof()
        };
        let worth = (self.proof.work() as f64 + ahead).min(self.work_left());
        if self.have_gap() && self.census_price.take_if(|price| *price < worth).is_some() {
            match self.accelerators.take_census(&self.proof.side_budget()) {
                Ok(census) => self.take_proven(census.solve(self.position).expect(SOLVABLE)),
                Err(Stop::Memory { .. }) => {}
                Err(stop) => return Err(stop),
            }
        }
        Ok(())
    }

    /// Gives a search from both ends up to half of the time left.
    fn try_both_ends(&mut self) -> Result<(), Stop> {
        let puzzle = &self.accelerators.puzzle;
        let suits = quick::position_beam::suits(puzzle) && puzzle.target().can_be_listed();
        if !self.have_gap() || !suits {
            return Ok(());
        }
        let (rules, budget) = (puzzle.rules(), self.proof.side_budget());
        let per_thread = self.work_left() / budget.threads() as f64;
        let positions = MOST_POSITIONS.min(per_thread / 2.0 / BOTH_ENDS_NODES);
        let solved = puzzle.target().solved_positions().map(|solved| rules.state(solved));
        let mut search =
            match BothEnds::new(&rules, rules.state(self.position.clone()), solved, &budget) {
                Err(Stop::Memory { .. }) => return Ok(()),
                search => search?,
            };
        let found = search.solve(self.likely_length(), self.most(), positions);
        self.proof.add_nodes(search.nodes());
        self.proof.raise_lower_bound(search.lower_bound());
        match found {
            Ok(Some(moves)) => self.take_proven(rules.slides(moves)),
            Ok(None) | Err(Stop::Memory { .. }) => {}
            Err(stop) => return Err(stop),
        }
        Ok(())
    }

    /// Widens the construction's beams, unless there is a better one, and replans what has not been.
    fn improve(&mut self) {
        let puzzle = &self.accelerators.puzzle;
        let mut is_replanned = self.accelerators.favours_replanning();
        if self.have_gap() && (self.beam().is_none() || quick::position_beam::suits(puzzle)) {
            let (best, budget) = (self.best.clone(), self.construction_budget());
            if self.offer(self.construction.improve(best, self.construction_time, &budget)) {
                is_replanned = false;
            }
        }
        if !is_replanned {
            self.replan();
        }
    }

    /// Replans the tokens' routes for as long as that pays.
    fn replan(&mut self) {
        if self.have_gap() {
            let (bound, budget) = (self.proof.lower_bound(), self.construction_budget());
            self.offer(self.construction.replan(
                self.best.clone(),
                bound,
                Patience::THOROUGH,
                &budget,
            ));
        }
    }

    fn construction_budget(&self) -> Budget {
        self.proof.side_budget().beside(self.accelerators.distances().bytes())
    }

    /// The work that there is time for.
    fn work_left(&self) -> f64 {
        let seconds = self.budget.remaining().unwrap_or(HOUR).as_secs_f64();
        let cluster = self.accelerators.cluster.as_ref().map_or(0, |cluster| cluster.threads());
        seconds * WORK_PER_SECOND * self.budget.threads().max(cluster) as f64
    }

    /// Spends up to a tenth of the time left on any tables that steer the beam, and then widens it for as long
    /// as that pays and there is time.
    fn polish(&mut self) -> Result<(), Stop> {
        if self.own_beam.is_none() || self.proof.beam().is_some() {
            let work = (POLISH_SECONDS * WORK_PER_SECOND).min(self.work_left() / 10.0);
            self.proof.upgrade_tables(work)?;
        }
        let mut misses = 0;
        while misses < MOST_MISSES
            && self.have_gap()
            && let Some(width) = self.wider_beam()
        {
            if self.run_beam(width)? {
                misses = 0;
            } else if width as f64 * self.work_per_width() >= TELLING_BEAM_WORK {
                misses += 1;
            }
        }
        Ok(())
    }

    /// The width of the next beam, if there is time for one that is wider than the last.
    fn wider_beam(&self) -> Option<usize> {
        let seconds = BEAM_TIME_SHARE * self.budget.remaining().unwrap_or(HOUR).as_secs_f64();
        let growth = (seconds / self.last_beam_time.as_secs_f64()).min(WIDENING as f64);
        let width = ((growth * self.last_width as f64) as usize).clamp(NARROWEST_BEAM, WIDEST_BEAM);
        (self.beam().is_some() && width > self.last_width).then_some(width)
    }

    /// Returns whether it found a shorter solution. Without a beam or the memory, it finds none.
    fn run_beam(&mut self, width: usize) -> Result<bool, Stop> {
        self.last_width = width;
        let Some(beam) = self.beam() else { return Ok(false) };
        let task =
            format!("shortening {} {}s", self.length, self.accelerators.puzzle.metric().noun());
        self.budget.report(&task, self.proof.effort().nodes, 0);
        let (began, mut nodes) = (self.budget.elapsed(), 0);
        let found = beam.shorten(self.length - 1, width, &self.proof.side_budget(), &mut nodes);
        self.last_beam_time = self.budget.elapsed() - began;
        self.proof.add_nodes(nodes);
        match found {
            Ok(found) => Ok(found.is_some_and(|slides| self.offer(slides))),
            Err(Stop::Memory { .. }) => Ok(false),
            Err(stop) => Err(stop),
        }
    }
}
