//! The repairs of a core, shortest first, listed only as far as they are asked for.
//!
//! Each is a *conjugate* of a seed: the blank walks from a junction to where the seed begins, the
//! seed is played, and the blank walks back. That puts back all but the tokens that the seed moved.
//! Dijkstra's algorithm makes the walk longer by a corridor at a time, and keeps the shortest for
//! each junction and effect. Walks can make every even permutation of the core, so they can bring
//! any three tokens to a seed that is a 3-cycle.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::exchanges::{Exchanges, origins};
use crate::outcome::Stop;
use crate::solve::quick::workspace::{LocalSlide, Workspace, reversed, without_backtracking};

/// Once there are so many repairs, only 3-cycles are added. Pairs of exchanges have shorter seeds,
/// but they are so many more that a long walk seldom finds a helpful one.
const MOST_OF_BOTH_KINDS: usize = 20_000;

/// Roughly what a repair takes in the list, the queue and the set, which may be half empty.
const BYTES_PER_REPAIR: u64 = 160;

pub(super) struct Catalogue {
    seeds: Vec<Vec<LocalSlide>>,
    corridors: Vec<Corridor>,
    repairs: Vec<Repair>,
    queue: BinaryHeap<Reverse<Repair>>,
    /// The junctions and effects of `repairs`.
    seen: FxHashSet<(u32, Exchanges)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Repair {
    length: usize,
    /// Where the blank starts and ends.
    junction: u32,
    exchanges: Exchanges,
    recipe: Recipe,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Recipe {
    Seed(u32),
    /// Through a corridor, an earlier repair, and back.
    Conjugate {
        corridor: u32,
        repair: u32,
    },
}

/// The blank's walk from one junction to the next.
struct Corridor {
    start: usize,
    end: usize,
    slides: Vec<LocalSlide>,
    /// By cell: where the token stood that the walk brings there.
    origins: Vec<usize>,
}

impl Corridor {
    /// The corridor among the open cells that leaves `junction` by its neighbour `first`.
    fn new(space: &Workspace, junction: usize, first: usize) -> Self {
        let (mut behind, mut here) = (junction, first);
        let mut slides = vec![LocalSlide::new(here, behind)];
        while let &[a, b] = space.open_neighbours(here) {
            (behind, here) = (here, if a == behind { b } else { a });
            slides.push(LocalSlide::new(here, behind));
        }
        Self { start: junction, end: here, origins: origins(&slides, space.open), slides }
    }
}

impl Catalogue {
    /// The catalogue of the open cells that begins with these `repairs`, of which one is a 3-cycle.
    pub(super) fn new(space: &Workspace, repairs: &[Vec<LocalSlide>]) -> Self {
        let junctions = (0..space.open).filter(|&cell| space.is_open_junction(cell));
        let corridors_from = |junction: usize| {
            let neighbours = space.open_neighbours(junction).iter();
            neighbours.map(move |&first| Corridor::new(space, junction, first))
        };
        let seeds = Vec::from_iter(repairs.iter().flat_map(|slides| variants(space, slides)));
        let as_repair = |(number, slides): (u32, &Vec<LocalSlide>)| Repair {
            length: slides.len(),
            junction: slides[0].to() as u32,
            exchanges: Exchanges::of(slides, space.open).expect("a repair's variants are repairs"),
            recipe: Recipe::Seed(number),
        };
        Self {
            queue: (0..).zip(&seeds).map(as_repair).map(Reverse).collect(),
            seeds,
            corridors: junctions.flat_map(corridors_from).collect(),
            repairs: Vec::new(),
            seen: FxHashSet::default(),
        }
    }

    /// The junction and the effect of the repair with this `number`, which must exist.
    pub(super) fn get(
        &mut self,
        number: usize,
        space: &Workspace,
    ) -> Result<(usize, Exchanges), Stop> {
        space.budget.check_at(number)?;
        while self.repairs.len() <= number {
            space.budget.fit(BYTES_PER_REPAIR * self.repairs.len() as u64)?;
            let Reverse(repair) = self.queue.pop().expect("some 3-cycle helps");
            let is_wanted = repair.exchanges.is_three_cycle() || number < MOST_OF_BOTH_KINDS;
            if is_wanted && self.seen.insert((repair.junction, repair.exchanges)) {
                self.add(repair);
            }
        }
        let Repair { junction, exchanges, .. } = self.repairs[number];
        Ok((junction as usize, exchanges))
    }

    /// Lists `repair`, and queues its conjugates by one corridor.
    fn add(&mut self, repair: Repair) {
        let number = self.repairs.len() as u32;
        self.repairs.push(repair);
        for (index, corridor) in (0..).zip(&self.corridors) {
            if corridor.end == repair.junction as usize {
                self.queue.push(Reverse(Repair {
                    length: repair.length + 2 * corridor.slides.len(),
                    junction: corridor.start as u32,
                    exchanges: repair.exchanges.moved(&corridor.origins),
                    recipe: Recipe::Conjugate { corridor: index, repair: number },
                }));
            }
        }
    }

    /// The slides of a repair that has been listed.
    pub(super) fn slides(&self, mut number: usize) -> Vec<LocalSlide> {
        let mut walk = Vec::new();
        loop {
            match self.repairs[number].recipe {
                Recipe::Seed(seed) => {
                    return [&walk[..], &self.seeds[seed as usize], &reversed(&walk)].concat();
                }
                Recipe::Conjugate { corridor, repair } => {
                    walk.extend(&self.corridors[corridor as usize].slides);
                    number = repair as usize;
                }
            }
        }
    }
}

/// The loop in a repair's walk, started at each junction that it passes, in both directions. These
/// are its shortest conjugates, and those of its inverse.
fn variants(space: &Workspace, slides: &[LocalSlide]) -> Vec<Vec<LocalSlide>> {
    let slides = without_backtracking(slides.to_vec());
    let mut in_loop = &slides[..];
    while let [first, between @ .., last] = in_loop
        && last.undoes(*first)
    {
        in_loop = between;
    }
    let starts = (0..in_loop.len()).filter(|&start| space.is_open_junction(in_loop[start].to()));
    let from_each = starts.map(|start| [&in_loop[start..], &in_loop[..start]].concat());
    from_each.flat_map(|slides| [reversed(&slides), slides]).collect()
}
