//! One search on many machines.
//!
//! The search itself is the usual one, and runs where it was asked for. Only its long passes of IDA* go elsewhere:
//! each is cut at a frontier into parts, and each part is asked whether it has a solution within the pass's bound.
//! The bound rises only when every part has said no, so a part that is lost can cost a proof but never spoil one.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use fixedbitset::FixedBitSet;
use serde::{Deserialize, Serialize};

use super::search::PassEnd;
use super::tiers::{Cut, Divisible, Pass, Start, Tiers, WORK_PER_SECOND};
use crate::error::{Error, Result};
use crate::host::Budget;
use crate::outcome::{MethodLimit, Outcome, Stop};
use crate::puzzle::Puzzle;
use crate::slide::{Position, Slide};

/// A pass has at least so many parts for each thread of the cluster, so that few threads wait for the last part.
const LEAST_PARTS_PER_THREAD: usize = 4;
/// It has no more than this, since a scheduler takes about a millisecond for each.
const MOST_PARTS: usize = 1 << 14;

/// Machines that search the long passes of a [`Solver`](super::Solver). Carrying the parts and the answers, and
/// trying a part again if its machine fails, are up to the implementation.
pub trait Cluster: Send + Sync {
    /// How many threads its machines have in all.
    fn threads(&self) -> usize;

    /// About how many nodes a part should have. A shorter pass than this is not cut.
    fn part_nodes(&self) -> u64 {
        Part::USUAL_NODES
    }

    /// Has some machine call [`Solver::search_part`](super::Solver::search_part) for each of `parts`, the first
    /// ones first, and gives the answers in any order.
    ///
    /// While it waits, it should give `None` a few times a second, so that the search can keep its limits. If it
    /// ends before every part has an answer, the search gives up its proof. If it is dropped, the parts that
    /// remain are no longer needed.
    fn search(&self, parts: Vec<Part>) -> Box<dyn Iterator<Item = Option<PartAnswer>> + '_>;
}

/// A part of one pass of a search. Serialised, it is a few hundred bytes, which only the same release can read.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Part {
    origin: String,
    position: Position,
    /// The number of the tier whose tables guide the pass.
    tier: usize,
    cut: Cut,
    number: usize,
}

impl Part {
    /// The nodes of a part, unless its cluster says otherwise: about a second's work for one thread.
    pub const USUAL_NODES: u64 = WORK_PER_SECOND as u64;
}

/// What came of searching a [`Part`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PartAnswer {
    /// Those of the cut and of the part.
    fingerprint: u64,
    number: usize,
    nodes: u64,
    /// A solution within the bound, if the part has one.
    solution: Option<Vec<Slide>>,
}

impl PartAnswer {
    /// How many positions the search of the part generated.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}

/// What two solvers must have in common to share a pass.
fn origin(puzzle: &Puzzle) -> String {
    format!("{} {:032x}", env!("CARGO_PKG_VERSION"), puzzle.fingerprint())
}

/// Makes a pass of `search` on `cluster`. The tables in use are those of this `tier`.
pub(super) fn pass(
    cluster: &dyn Cluster,
    search: &mut dyn Divisible,
    (start, tier): (Start, usize),
    pass: Pass,
) -> Result<PassEnd, Stop> {
    let by_size = (pass.forecast / cluster.part_nodes() as f64) as usize;
    let by_threads = cluster.threads().saturating_mul(LEAST_PARTS_PER_THREAD);
    let cut = match search.cut(pass, by_size.max(by_threads).clamp(1, MOST_PARTS)) {
        Continue(cut) => cut,
        Break(end) => return Ok(end),
    };
    let first = Part {
        origin: origin(start.puzzle),
        position: start.position.clone(),
        tier,
        cut: cut.clone(),
        number: 0,
    };
    let parts = (0..cut.parts).map(|number| Part { number, ..first.clone() }).collect();
    let mut is_refuted = FixedBitSet::with_capacity(cut.parts);
    for answer in cluster.search(parts) {
        let answer = answer.filter(|it| it.fingerprint == cut.fingerprint && it.number < cut.parts);
        let should_stop = (pass.poll)(answer.as_ref().map_or(0, PartAnswer::nodes)).is_break();
        match answer {
            Some(PartAnswer { solution: None, number, .. }) => is_refuted.insert(number),
            Some(PartAnswer { solution: Some(slides), .. })
                if slides.len() == cut.bound && is_solution(start, &slides) =>
            {
                return Ok(PassEnd::Solved(slides));
            }
            _ => {}
        }
        if is_refuted.is_full() {
            return Ok(PassEnd::Refuted { next_bound: cut.bound + 1 });
        } else if should_stop {
            return Ok(PassEnd::Interrupted);
        }
    }
    pass.budget.check().and(Err(Stop::Method(MethodLimit::LostPart)))
}

fn is_solution(Start { puzzle, position, .. }: Start, slides: &[Slide]) -> bool {
    let (mut position, cells) = (position.clone(), puzzle.board().len());
    for &slide in slides {
        if slide.from.index().max(slide.to.index()) >= cells || !puzzle.allows(&position, slide) {
            return false;
        }
        puzzle.apply(&mut position, slide);
    }
    puzzle.is_solved(&position)
}

/// Searches `part` with the `tiers` of the reduced `puzzle`.
pub(super) fn search_part(
    puzzle: &Puzzle,
    tiers: &Tiers,
    part: &Part,
    budget: &Budget,
) -> Result<Outcome<PartAnswer>> {
    let foreign = || {
        Error::new("the part is of another puzzle, or comes from another release")
            .fix("give every machine the same puzzle and the same release of movegraph")
    };
    let Part { cut, number, position, .. } = part;
    let is_valid = part.origin == origin(puzzle)
        && *number < cut.parts
        && cut.parts <= MOST_PARTS
        && puzzle.position(position.tokens().to_vec()).is_ok()
        && puzzle.unsolvable(position).is_none();
    if !is_valid {
        return Err(foreign());
    }
    let start = Start { puzzle, position, may_store_positions: false };
    let nodes = AtomicU64::new(0);
    let poll = |more: u64| {
        nodes.fetch_add(more, Relaxed);
        if budget.check().is_ok() { Continue(()) } else { Break(()) }
    };
    let (bound, memory, threads) = (cut.bound, budget.memory(), &|| budget.threads());
    let pass = Pass { bound, forecast: 0.0, memory, threads, budget, poll: &poll };
    // Tables from a damaged file are built afresh, and the part is then searched again.
    let solution = loop {
        let tables = match budget.check().and_then(|()| tiers.require(part.tier, budget)) {
            Ok(tables) => tables.ok_or_else(foreign)?,
            Err(stop) => return Ok(Outcome::GaveUp(stop)),
        };
        let end = match Arc::clone(&tables).search(start) {
            Ok(mut search) => (search.divisible())
                .and_then(|search| search.search_part(cut, *number, pass))
                .ok_or_else(foreign)?,
            Err(_) => PassEnd::TablesDamaged,
        };
        match end {
            PassEnd::Solved(slides) => break Some(slides),
            PassEnd::Refuted { .. } => break None,
            PassEnd::Interrupted => {}
            PassEnd::TablesDamaged => tiers.reject(&tables),
        }
    };
    let (fingerprint, nodes) = (cut.fingerprint, nodes.into_inner());
    Ok(Outcome::Found(PartAnswer { fingerprint, number: *number, nodes, solution }))
}
