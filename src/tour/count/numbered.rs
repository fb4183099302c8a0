//! Tours that a count has given numbers, so that they can be listed, or drawn uniformly.

use num_bigint::BigUint;

use crate::board::{Board, Cell};
use crate::host::Budget;
use crate::outcome::{Halt, because};
use crate::random::Random;
use crate::tour::path::{CellOrder, Tour, Visitor};
use crate::tour::request::Request;

pub(in crate::tour) const NO_TOURS: &str = "an exact count of the tours gives 0";

/// A one-to-one map from some of the numbers below a bound to all the tours of some kind.
pub(in crate::tour) trait NumberedTours {
    fn bound(&self) -> BigUint;

    /// The cells of the tour with this `number`, if one has it. Where a tour and its reverse share
    /// a number, `is_reversed` chooses.
    fn tour(&self, number: BigUint, is_reversed: bool) -> Option<Vec<Cell>>;
}

/// The order in which tours are taken.
#[derive(Clone, Copy)]
pub(in crate::tour) enum Sequence {
    /// Each once and, if `both_ways`, its reverse after it.
    All { both_ways: bool },
    /// Independent and uniform, without end.
    Uniform { seed: u64 },
}

impl Sequence {
    /// Shows `visit` the tours in this order, until it breaks.
    pub(crate) fn show(
        self,
        board: &Board,
        tours: &dyn NumberedTours,
        budget: &Budget,
        visit: &mut Visitor,
    ) -> Result<(), Halt> {
        let bound = tours.bound();
        if bound == BigUint::ZERO {
            return because(NO_TOURS);
        }
        let choices: Box<dyn Iterator<Item = (BigUint, bool)>> = match self {
            Self::All { both_ways } => {
                let next = |number: &BigUint| Some(number + 1_u8).filter(|next| *next < bound);
                let ways = move |number: BigUint| {
                    [(number.clone(), false), (number, true)]
                        .into_iter()
                        .take(1 + usize::from(both_ways))
                };
                Box::new(std::iter::successors(Some(BigUint::ZERO), next).flat_map(ways))
            }
            Self::Uniform { seed } => {
                let (mut random, bound) = (Random::new(seed), &bound);
                Box::new(std::iter::repeat_with(move || {
                    (below(bound, &mut random), random.below(2) == 1)
                }))
            }
        };
        for (number, is_reversed) in choices {
            budget.check()?;
            if let Some(cells) = tours.tour(number, is_reversed)
                && visit(Tour::new(board, CellOrder::Listed(cells), budget)?).is_break()
            {
                break;
            }
        }
        Ok(())
    }
}

/// A uniform number below `bound`, by rejection.
pub(in crate::tour) fn below(bound: &BigUint, random: &mut Random) -> BigUint {
    let words = bound.bits().div_ceil(32);
    loop {
        let bits = BigUint::new((0..words).map(|_| random.next_u64() as u32).collect());
        let number = bits >> (32 * words - bound.bits());
        if number < *bound {
            return number;
        }
    }
}

/// The cells of the path or the cycle with these `edges`, from and to where `request` wants them.
/// Where that leaves the direction open, `is_reversed` chooses.
pub(in crate::tour) fn along_edges(
    board: &Board,
    edges: impl Iterator<Item = [usize; 2]>,
    request: &Request,
    is_reversed: bool,
) -> Vec<Cell> {
    // Both ends of a path are bonded to one more vertex, which makes it a cycle.
    let (mut bonds, beyond) = (vec![Vec::new(); board.len() + 1], board.len());
    for [a, b] in edges.filter(|edge| !edge.contains(&beyond)) {
        bonds[a].push(b);
        bonds[b].push(a);
    }
    for cell in 0..board.len() {
        while bonds[cell].len() < 2 {
            bonds[cell].push(beyond);
            bonds[beyond].push(cell);
        }
    }
    let Request { start, end, .. } = request.forwards();
    let way = usize::from(is_reversed);
    let mut here = start.map(Cell::index).or(bonds[beyond].get(way).copied()).unwrap_or(0);
    let mut behind =
        if bonds[beyond].is_empty() { end.map_or(bonds[here][way], Cell::index) } else { beyond };
    let mut path = Vec::with_capacity(board.len());
    for _ in 0..board.len() {
        path.push(Cell::new(here));
        (behind, here) = (here, bonds[here][0] ^ bonds[here][1] ^ behind);
    }
    if request.is_backwards() {
        path.reverse();
    }
    path
}
