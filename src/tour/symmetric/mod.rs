//! Tours whose set of edges a turn or a mirror keeps.
//!
//! They are the cycles of one or two [foldings](folding) of the board, each a half or a quarter of its
//! size, which the usual search and the usual count then take.

mod folding;
mod map;

use std::sync::atomic::AtomicU64;

use folding::{Folding, Orbits};
pub(crate) use map::CellMap;
pub use map::Symmetry;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::count::numbered::{NumberedTours, along_edges, below};
use super::count::{self, Network, NetworkEdge, SweepHistory};
use super::find::general::GeneralSearch;
use super::path::{CellOrder, Tour};
use super::request::{Ends, Request, Rule};
use super::search::refute;
use super::search::strides::StrideGraph;
use crate::board::{Board, Cell};
use crate::host::Budget;
use crate::outcome::{Halt, MethodLimit, Stop, because};
use crate::random::Random;

/// What the foldings take for each cell and each edge of the board.
const BYTES_PER_CELL_OR_EDGE: u64 = 128;
/// Only about half the cycles of a rotation unfold to one tour. Each pair here is a number of
/// failed tries after which the tours are counted instead, and the most states for that count.
/// After the last pair the search gives up.
const TRIES_BEFORE_COUNTING: [(u32, u64); 2] = [(12, 1 << 23), (MOST_TRIES, 1 << 28)];
const MOST_TRIES: u32 = 64;
/// After every this many tries, the general method gets one more round.
const TRIES_PER_ROUND: u32 = 3;

pub(super) struct SymmetricTours<'a> {
    board: &'a Board,
    map: &'a CellMap,
    request: Request,
    foldings: Vec<Folding>,
}

impl<'a> SymmetricTours<'a> {
    pub(super) fn new(
        board: &'a Board,
        map: &'a CellMap,
        request: &Request,
        budget: &Budget,
    ) -> Result<Self, Halt> {
        refute::check_rectangle(board, &Ends::new(board, &request.forwards())?)?;
        budget.fit(BYTES_PER_CELL_OR_EDGE * (board.len() as u64 + board.most_edges()))?;
        let foldings = Orbits::new(board, map).foldings(request)?;
        Ok(Self { board, map, request: *request, foldings })
    }

    /// How many there are, if a tour and its reverse are one.
    pub(super) fn count(&self, budget: &Budget) -> Result<BigUint, Stop> {
        let of_folding = |(folding, network): (&Folding, Network)| {
            Ok(count::count_cycles(&folding.simple, &network, budget)?
                >> u8::from(folding.twins.is_some()))
        };
        self.networks(budget)?.map(of_folding).sum()
    }

    /// Counts them so that each has a number, unless that takes far more than `most_states`.
    pub(super) fn numbered<'b>(
        &'b self,
        most_states: Option<u64>,
        live_bytes: &'b AtomicU64,
        budget: &Budget,
    ) -> Result<NumberedFoldings<'b>, Stop> {
        let record = |(folding, network): (&'b Folding, Network)| {
            Ok((
                folding,
                SweepHistory::record(&folding.simple, &network, most_states, live_bytes, budget)?,
            ))
        };
        let histories = self.networks(budget)?.map(record).collect::<Result<_, Stop>>()?;
        Ok(NumberedFoldings { tours: self, histories })
    }

    fn networks(
        &self,
        budget: &Budget,
    ) -> Result<impl Iterator<Item = (&Folding, Network)> + use<'_>, Stop> {
        self.foldings.iter().try_for_each(|folding| count::check_size(&folding.simple, budget))?;
        Ok(self.foldings.iter().filter_map(|folding| Some((folding, folding.network()?))))
    }

    /// One of them, or the proof that there is none.
    pub(super) fn find(&self, seed: Option<u64>, budget: &Budget) -> Result<Tour, Halt> {
        let mut random = Random::new(seed.unwrap_or(0));
        let mut hopeful: Vec<&Folding> = self.foldings.iter().collect();
        for tries in 1..=MOST_TRIES {
            for folding in std::mem::take(&mut hopeful) {
                match search(folding, 1 + tries / TRIES_PER_ROUND, random.next_u64(), budget) {
                    Ok(Some(cycle)) => {
                        return self.checked(self.unfold(folding, &cycle, false), budget);
                    }
                    Ok(None) => hopeful.push(folding),
                    Err(Halt::Impossible(_)) => {}
                    Err(stopped) => return Err(stopped),
                }
            }
            if hopeful.is_empty() {
                return self.none(if self.foldings.is_empty() { NO_WAY } else { NO_CYCLE });
            }
            if let Some(&(_, states)) = TRIES_BEFORE_COUNTING.iter().find(|&&(due, _)| due == tries)
                && let Some(cells) = self.find_by_counting(states, &mut random, budget)?
            {
                return self.checked(cells, budget);
            }
        }
        Err(Stop::Method(MethodLimit::SymmetricTourTries).into())
    }

    fn find_by_counting(
        &self,
        states: u64,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Option<Vec<Cell>>, Halt> {
        let live_bytes = AtomicU64::new(0);
        match self.numbered(Some(states), &live_bytes, budget) {
            Ok(tours) if tours.bound() == BigUint::ZERO => {
                self.none("an exact count of them gives 0")
            }
            Ok(tours) => Ok(std::iter::repeat_with(|| below(&tours.bound(), random))
                .find_map(|number| tours.tour(number, false))),
            Err(Stop::Memory { .. } | Stop::Method(_)) => Ok(None),
            Err(stop) => Err(stop.into()),
        }
    }

    fn none<T>(&self, proof: &str) -> Result<T, Halt> {
        because(format!("{} keeps no such tour: {proof}", self.map.symmetry.describe()))
    }

    fn unfold(&self, folding: &Folding, cycle: &[NetworkEdge], is_reversed: bool) -> Vec<Cell> {
        along_edges(
            self.board,
            folding.unfold(cycle, self.map).into_iter(),
            &self.request,
            is_reversed,
        )
    }

    fn checked(&self, cells: Vec<Cell>, budget: &Budget) -> Result<Tour, Halt> {
        Ok(Tour::new(self.board, CellOrder::Listed(cells), budget)?)
    }
}

const NO_WAY: &str = "the symmetry would have to shift every cell along the tour, which the cells' colours or the tour's ends rule out";
const NO_CYCLE: &str =
    "even with each cell and its symmetric partners merged into one, no path visits them all";

/// A cycle of `folding` that unfolds to a tour, if this many `rounds` of the general method find
/// one.
fn search(
    folding: &Folding,
    rounds: u32,
    seed: u64,
    budget: &Budget,
) -> Result<Option<Vec<NetworkEdge>>, Halt> {
    if folding.simple.len() < 3 {
        // Two edges between two vertices are a cycle here, but not to the search.
        return Ok(None);
    }
    let graph = StrideGraph::whole(&folding.simple, budget)?;
    let mut search =
        GeneralSearch::new(&graph, &Ends::ANY_CLOSED, Rule::default(), Some(seed), budget)?;
    let Some(cells) = search.search(rounds)? else { return Ok(None) };

    let key = |[a, b]: [usize; 2], is_odd: bool| (a.min(b), a.max(b), is_odd);
    let edges = FxHashMap::from_iter(
        folding.edges.iter().map(|&edge| (key(edge.vertices, edge.is_odd), edge)),
    );
    let edge = |vertices: [usize; 2], is_odd: bool| edges.get(&key(vertices, is_odd)).copied();
    let steps = cells.iter().zip(cells.iter().cycle().skip(1)).map(|(a, b)| [a.index(), b.index()]);
    let mut cycle = Vec::from_iter(steps.filter_map(|step| edge(step, false).or(edge(step, true))));
    if cycle.iter().fold(folding.is_odd, |is_wrong, edge| is_wrong != edge.is_odd) {
        // An odd edge in the place of an even one mends the parity.
        let other =
            |(index, own): (usize, &NetworkEdge)| Some((index, edge(own.vertices, !own.is_odd)?));
        let Some((index, other)) = cycle.iter().enumerate().find_map(other) else {
            return Ok(None);
        };
        cycle[index] = other;
    }
    Ok(Some(cycle))
}

/// The cycles of each folding, numbered one after another.
pub(super) struct NumberedFoldings<'a> {
    tours: &'a SymmetricTours<'a>,
    histories: Vec<(&'a Folding, SweepHistory<'a>)>,
}

impl NumberedTours for NumberedFoldings<'_> {
    fn bound(&self) -> BigUint {
        self.histories.iter().map(|(_, history)| history.count()).sum()
    }

    fn tour(&self, mut number: BigUint, is_reversed: bool) -> Option<Vec<Cell>> {
        for (folding, history) in &self.histories {
            if number < history.count() {
                let cycle = history.cycle(number);
                return (!folding.is_second_twin(&cycle))
                    .then(|| self.tours.unfold(folding, &cycle, is_reversed));
            }
            number -= history.count();
        }
        None
    }
}
