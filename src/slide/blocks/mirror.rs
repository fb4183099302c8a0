//! A symmetry that halves an exhaustive search.
//!
//! It takes each placement to a placement, and each move to a move, and is its own inverse. If it also leaves
//! the goal as it is, then a position and its image are equally far from the goal. If it leaves the start as it is,
//! they are equally far from the start. Either way, a search needs only one of the two.

use std::sync::Arc;

use super::class::Class;
use super::set::{BlockSet, Field, Placement};
use crate::board::{Board, Cell};
use crate::graph::{self, KeyPattern};
use crate::slide::Metric;

/// The search for the board's symmetries makes at most this many choices. A box of squares takes
/// about 100.
const MOST_CHOICES: usize = 500;

#[derive(Clone, Debug)]
pub(crate) struct Mirror {
    set: Arc<BlockSet>,
    /// By class and placement.
    images: Vec<Vec<Placement>>,
}

impl Mirror {
    /// A symmetry of the moves of `set` in `metric` that keeps its goal, or the position that has the key `start`.
    pub(crate) fn find(set: &Arc<BlockSet>, metric: Metric, start: &[u64]) -> Option<Self> {
        let (goal, mut choices) = (set.goal(), 0..MOST_CHOICES);
        let is_involution =
            |map: &Vec<Cell>| set.board.cells().all(|cell| map[map[cell.index()].index()] == cell);
        let maps = graph::symmetries(set.board.adjacency(), || choices.next().is_some());
        let mut mirrors =
            maps.skip(1).filter(is_involution).filter_map(|map| Self::of(set, metric, &map));
        mirrors.find(|mirror| Some(mirror.goal()) == goal || mirror.reflected(start) == start)
    }

    /// The mirror that takes each cell to its image in `map`, if that respects the blocks.
    fn of(set: &Arc<BlockSet>, metric: Metric, map: &[Cell]) -> Option<Self> {
        let mut images: Vec<Vec<Placement>> = vec![Vec::new(); set.classes.len()];
        for own in 0..set.classes.len() {
            if !images[own].is_empty() {
                continue;
            }
            let is_bits = |class: usize| matches!(set.fields[class], Field::Bits { .. });
            let mut partners = (own..set.classes.len())
                .filter(|&other| images[other].is_empty() && is_bits(other) == is_bits(own));
            let (other, numbers) = partners.find_map(|other| {
                Some((
                    other,
                    image_in(&set.board, metric, &set.classes[own], &set.classes[other], map)?,
                ))
            })?;
            let placement = |class: usize, number: u32| Placement { class: class as u32, number };
            images[other] = vec![placement(own, 0); numbers.len()];
            (0..)
                .zip(&numbers)
                .for_each(|(at, &image)| images[other][image as usize] = placement(own, at));
            images[own] = numbers.into_iter().map(|number| placement(other, number)).collect();
        }
        Some(Self { set: Arc::clone(set), images })
    }

    pub(super) fn image(&self, placement: Placement) -> Placement {
        self.images[placement.class as usize][placement.number as usize]
    }

    /// The key of the image of the position that has `key`.
    pub(crate) fn reflected(&self, key: &[u64]) -> Vec<u64> {
        self.set.key(self.set.unpack(key).map(|placement| self.image(placement)))
    }

    /// The one of `key` and its image that stands for both: the lesser as a number, with the last word highest.
    pub(crate) fn folded(&self, key: &[u64]) -> Vec<u64> {
        let image = self.reflected(key);
        if key.iter().rev().lt(image.iter().rev()) { key.to_vec() } else { image }
    }

    /// The pattern of the keys whose images are solved.
    pub(crate) fn goal(&self) -> KeyPattern {
        self.set.goal_through(|placement| self.image(placement))
    }
}

/// By placement of `own`: the number of its image in `other`, if `map` takes the one class to the other.
fn image_in(
    board: &Board,
    metric: Metric,
    own: &Class,
    other: &Class,
    map: &[Cell],
) -> Option<Vec<u32>> {
    let facts = |class: &Class| {
        [
            class.tokens.len(),
            class.homes.len(),
            class.shape.size(),
            class.len(),
            class.slides.arc_count(),
        ]
    };
    if facts(own) != facts(other) {
        return None;
    }
    let image = |number: u32| {
        let cells = Vec::from_iter(own.cells(number).iter().map(|cell| map[cell.index()]));
        let mut candidates = cells.iter().filter_map(|&anchor| other.placement(anchor));
        candidates.find(|&image| other.cells(image).iter().all(|cell| cells.contains(cell)))
    };
    let numbers: Vec<u32> = (0..own.len() as u32).map(image).collect::<Option<_>>()?;
    let image = |number: u32| numbers[number as usize];
    let keeps_slide = |from: u32, to: u32| {
        other.slides.arc(image(from), image(to)).is_some()
            && (metric != Metric::Straight
                || own.straight_on(board, from, to).map(image)
                    == other.straight_on(board, image(from), image(to)))
    };
    let keeps_all =
        (0..own.len() as u32).all(|from| own.slides[from].iter().all(|&to| keeps_slide(from, to)));
    keeps_all.then_some(numbers)
}
