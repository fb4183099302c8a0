//! The questions that can be asked of all the tours that keep some rules.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicU64;

use super::completions::{Completions, Keep};
use super::count::drawing::CountedTours;
use super::count::{self, Count};
use super::given::{Pins, pins_of};
use super::numbered::{NumberedTours, Sequence};
use super::request::Ends;
use super::symmetric::{CellMap, SymmetricTours, Symmetry};
use super::{Halt, Request, Tour, fixed_edges, listing, outcome, solve};
use crate::board::{Board, Cell};
use crate::error::{Error, Result};
use crate::host::{Budget, Limits};
use crate::outcome::Outcome;
use crate::puzzle::TourRules;

/// The tours of a board that keep some rules, and perhaps a symmetry: to find, count, list or draw.
///
/// ```
/// use std::ops::ControlFlow;
/// use movegraph::tour::{Symmetry, TourSet};
/// use movegraph::{Board, Limits, TourRules};
///
/// let (board, mut rules) = (Board::rectangle(6, 6, "knight")?, TourRules::default());
/// rules.closed = true;
/// let tours = TourSet::new(&board, &rules)?.with_symmetry(Symmetry::Quarter)?;
/// assert_eq!(tours.count(&Limits::default()).found().unwrap().undirected, "10");
///
/// let mut listed = Vec::new();
/// tours.list(&Limits::default(), |tour| {
///     listed.push(tour);
///     ControlFlow::Continue(())
/// });
/// assert_eq!(listed.len(), 10);
/// # Ok::<(), movegraph::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TourSet {
    board: Board,
    rules: TourRules,
    condition: Condition,
}

type Visitor<'a> = dyn FnMut(Tour) -> ControlFlow<()> + 'a;

/// What the tours keep besides their ends.
#[derive(Clone, Debug)]
enum Condition {
    None,
    Given(Pins),
    Symmetric(CellMap),
    /// The tours of another board, which stand for those that use the fixed edges.
    FixedEdges(Box<TourSet>),
}

impl TourSet {
    /// The tours that keep `rules`. It is an error if those are for another board, or have both
    /// fixed edges and a part of the steps.
    pub fn new(board: &Board, rules: &TourRules) -> Result<Self> {
        let mut rules = rules.clone();
        let fixed = std::mem::take(&mut rules.fixed_edges);
        rules.check(board)?;
        if let Some(others) = fixed_edges::reduce(board, &rules, &fixed)? {
            let condition = Condition::FixedEdges(Box::new(others));
            return Ok(Self { board: board.clone(), rules, condition });
        }
        let given = rules
            .given
            .as_ref()
            .filter(|given: &&Vec<u32>| given.iter().any(|&step: &u32| step > 0));
        let pins = given.map(|given: &Vec<u32>| pins_of(board, given)).transpose()?;
        Ok(Self {
            board: board.clone(),
            rules,
            condition: pins.map_or(Condition::None, Condition::Given),
        })
    }

    /// Those whose set of edges `symmetry` keeps. It is an error if it does not keep the board's
    /// cells, or if the tours have given steps, fixed edges or a symmetry already.
    pub fn with_symmetry(self, symmetry: Symmetry) -> Result<Self> {
        if !matches!(self.condition, Condition::None) {
            return Err(Error::new(
                "a symmetry cannot be combined with given steps, fixed edges or another symmetry",
            )
            .fix("ask for just one of them"));
        }
        self.board.check_storable()?;
        let map = CellMap::new(&self.board, symmetry)?;
        Ok(if map.is_identity() {
            self
        } else {
            Self { condition: Condition::Symmetric(map), ..self }
        })
    }

    /// One of the tours. Another `seed` may give another.
    pub fn find(&self, seed: Option<u64>, limits: &Limits) -> Outcome<Tour> {
        let budget = &limits.start();
        match &self.condition {
            Condition::Symmetric(map) => outcome(
                self.symmetric(map, budget)
                    .and_then(|tours: SymmetricTours| tours.find(seed, budget)),
            ),
            Condition::FixedEdges(others) => {
                let found = fixed_edges::reworded(others.find(seed, limits));
                found.map(|tour| fixed_edges::restore(&self.board, &tour))
            }
            _ => solve(&self.board, &self.rules, &[], seed, limits).expect("the rules are checked"),
        }
    }

    /// How many there are, as [`count::tours`] counts them. With given steps, `directed` is the
    /// number of completions.
    pub fn count(&self, limits: &Limits) -> Outcome<Count> {
        let (board, request, budget) = (&self.board, self.request(), &limits.start());
        let count = match &self.condition {
            Condition::None => return count::tours(board, &request, limits),
            Condition::FixedEdges(others) => {
                // The other board's open tours have both ends fixed, so each reverse is another.
                let has_reverses = !request.closed && request.is_met_both_ways(board);
                return others.count(limits).map(|count| match has_reverses {
                    true => count.with_reverses_as_one(),
                    false => count,
                });
            }
            Condition::Given(pins) => pins
                .clone()
                .with_ends(board, &request)
                .and_then(|pins| self.count_completions(pins, limits)),
            Condition::Symmetric(map) => {
                self.symmetric(map, budget).and_then(|tours: SymmetricTours| {
                    Ok(Count::new(tours.count(budget)?, request.is_met_both_ways(board)))
                })
            }
        };
        match count {
            Err(Halt::Impossible(_)) => Outcome::Found(Count::new(0_u8.into(), false)),
            count => outcome(count),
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
        let (request, budget) = (self.request(), &limits.start());
        outcome(match &self.condition {
            Condition::FixedEdges(others) => {
                return self.restoring(&mut visit, |visit| others.list(limits, visit));
            }
            Condition::None => listing::list(&self.board, &request, budget, &mut visit),
            Condition::Given(_) => {
                self.show(Sequence::All { both_ways: false }, budget, &mut visit)
            }
            Condition::Symmetric(_) => {
                let both_ways = !request.closed && request.is_met_both_ways(&self.board);
                self.show(Sequence::All { both_ways }, budget, &mut visit)
            }
        })
    }

    /// Shows `visit` one tour after another until it breaks. Each is drawn on its own, and all are
    /// equally likely. That takes a count, with all its steps kept in memory.
    pub fn draw_uniformly(
        &self,
        seed: u64,
        limits: &Limits,
        mut visit: impl FnMut(Tour) -> ControlFlow<()>,
    ) -> Outcome<()> {
        if let Condition::FixedEdges(others) = &self.condition {
            return self.restoring(&mut visit, |visit| others.draw_uniformly(seed, limits, visit));
        }
        outcome(self.show(Sequence::Uniform { seed }, &limits.start(), &mut visit))
    }

    /// Lets `search` show tours of the board that stands in for fixed edges, and shows `visit` each
    /// as a tour of this one.
    fn restoring(
        &self,
        visit: &mut Visitor,
        search: impl FnOnce(&mut Visitor) -> Outcome<()>,
    ) -> Outcome<()> {
        fixed_edges::reworded(search(&mut |tour| visit(fixed_edges::restore(&self.board, &tour))))
    }

    fn request(&self) -> Request {
        Request::from(&self.rules)
    }

    fn symmetric<'a>(
        &'a self,
        map: &'a CellMap,
        budget: &Budget,
    ) -> Result<SymmetricTours<'a>, Halt> {
        SymmetricTours::new(&self.board, map, &self.request(), budget)
    }

    fn show(&self, sequence: Sequence, budget: &Budget, visit: &mut Visitor) -> Result<(), Halt> {
        let (board, request, live_bytes) = (&self.board, self.request(), AtomicU64::new(0));
        Ends::new(board, &request)?;
        let mut show = |tours: &dyn NumberedTours| sequence.show(board, tours, budget, visit);
        match &self.condition {
            Condition::None => {
                show(&CountedTours::new(board, &request, None, &live_bytes, budget)?)
            }
            Condition::FixedEdges(_) => unreachable!("the other board's tours are shown instead"),
            Condition::Given(pins) => {
                let pins = pins.clone().with_ends(board, &request)?;
                show(&Completions::count(board, pins, request.closed, Keep::AllLayers, budget)?)
            }
            Condition::Symmetric(map) => {
                show(&self.symmetric(map, budget)?.numbered(None, &live_bytes, budget)?)
            }
        }
    }

    fn count_completions(&self, pins: Vec<Option<Cell>>, limits: &Limits) -> Result<Count, Halt> {
        let (board, closed, last) = (&self.board, self.rules.closed, pins.len() - 1);
        let request = self.request().start(pins[0]).end(pins[last]);
        Ends::new(board, &request)?;
        let steps = Vec::from_iter((0..=last).filter(|&step: &usize| pins[step].is_some()));
        if steps.iter().all(|step: &usize| [0, last].contains(step)) {
            // The sweep reaches much farther, and needs to know no steps but the ends.
            return match count::tours(board, &request, limits) {
                Outcome::Found(count) => Ok(count),
                Outcome::Impossible(reason) => Err(Halt::Impossible(reason)),
                Outcome::GaveUp(stop) => Err(stop.into()),
            };
        }
        // The reverse of a completion is another if it leaves every pin where it is.
        let is_kept = |&step: &usize| {
            if closed { 2 * (step - steps[0]) % pins.len() == 0 } else { 2 * step == last }
        };
        let both_ways = steps.iter().all(is_kept);
        let completions =
            Completions::count(board, pins, closed, Keep::LastLayer, &limits.start())?;
        Ok(Count::new(completions.bound() >> u8::from(both_ways), both_ways))
    }
}
