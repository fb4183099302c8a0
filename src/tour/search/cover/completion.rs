//! Gives every vertex of a cover its two bonds, by switching trails between loose vertices.
//!
//! Three methods follow one another, each more thorough than the last, on the vertices still loose:
//!
//! 1. a short search around each, since most have a partner nearby;
//! 2. Pothen and Fan's passes, which serve all of them in one pass over the graph;
//! 3. a full search from each, and [Edmonds's](blossom) where odd cycles mislead that.

use super::blossom;
use super::bonds::Cover;
use super::trails::{TrailQuery, TrailSearch, first_repeat};
use crate::host::Budget;
use crate::outcome::Stop;
use crate::random::Random;
use crate::tour::search::hubs::HubGraph;
use crate::tour::search::strides::VertexId;

/// The most vertices that a short search visits.
const NEARBY: usize = 64;
/// So few loose vertices are not worth a pass over the graph.
const FEW_LOOSE: usize = 4;
/// How many full searches may come back with a repeated edge, before Edmonds's takes over.
const TRIES_BEFORE_BLOSSOMS: usize = 4;

/// No complete cover exists, for lack of a bond at this vertex.
pub(in crate::tour) struct NoCover(pub VertexId);

/// Completes `cover`, or proves that the graph has no complete cover. Fixed bonds are kept.
pub(in crate::tour) fn complete(
    graph: &impl HubGraph,
    cover: &mut Cover,
    trails: &mut TrailSearch,
    random: &mut Random,
    budget: &Budget,
) -> Result<Result<(), NoCover>, Stop> {
    let mut loose: Vec<VertexId> =
        graph.vertices().filter(|&vertex| cover.is_loose(vertex)).collect();
    for &from in &loose {
        if cover.is_loose(from) {
            let query = TrailQuery { most_visits: NEARBY, ..TrailQuery::augmenting(from) };
            let walk = trails.breadth_first(graph, cover, &query, random, budget)?;
            switch_if_trail(cover, walk);
        }
    }
    pothen_fan_passes(graph, cover, trails, &mut loose, budget)?;
    for &from in loose.iter().rev() {
        while cover.is_loose(from) {
            if let Err(no_cover) = add_bond(graph, cover, trails, from, random, budget)? {
                return Ok(Err(no_cover));
            }
        }
    }
    Ok(Ok(()))
}

fn switch_if_trail(cover: &mut Cover, walk: Option<Vec<VertexId>>) {
    if let Some(trail) = walk.filter(|walk| first_repeat(walk).is_none()) {
        cover.switch(&trail);
    }
}

/// Makes passes for as long as they shorten the list of `loose` vertices.
///
/// A pass is a depth-first search from each, none of which enters the ground of another. Partners
/// that lie far apart so cost one pass for all, not one each. Passes try the neighbours in
/// alternate directions, so that one does not repeat the failures of the last.
fn pothen_fan_passes(
    graph: &impl HubGraph,
    cover: &mut Cover,
    trails: &mut TrailSearch,
    loose: &mut Vec<VertexId>,
    budget: &Budget,
) -> Result<(), Stop> {
    for pass in 0_usize.. {
        let before = loose.len();
        loose.retain(|&vertex| cover.is_loose(vertex));
        if loose.len() <= FEW_LOOSE || (pass > 0 && loose.len() == before) {
            break;
        }
        trails.forget_visits();
        for &from in loose.iter() {
            if cover.is_loose(from) {
                let walk =
                    trails.depth_first(graph, cover, from, pass.is_multiple_of(2), budget)?;
                switch_if_trail(cover, walk);
            }
        }
    }
    Ok(())
}

/// Finds one more bond for `loose`, and leaves no other vertex with fewer.
fn add_bond(
    graph: &impl HubGraph,
    cover: &mut Cover,
    trails: &mut TrailSearch,
    mut loose: VertexId,
    random: &mut Random,
    budget: &Budget,
) -> Result<Result<(), NoCover>, Stop> {
    for _ in 0..TRIES_BEFORE_BLOSSOMS {
        let query = TrailQuery::augmenting(loose);
        let Some(walk) = trails.breadth_first(graph, cover, &query, random, budget)? else {
            return Ok(Err(NoCover(loose)));
        };
        let Some(repeat) = first_repeat(&walk) else {
            cover.switch(&walk);
            return Ok(Ok(()));
        };
        // The walk went round an odd cycle and came back the same way. Switching an even number of
        // its edges makes another vertex the loose one, and the search from there may fare better.
        let edges = 2 * random.below(repeat / 2 + 1);
        cover.switch(&walk[..=edges]);
        loose = walk[edges];
    }
    let trail = blossom::augmenting_trail(graph, cover, loose, budget)?;
    Ok(trail.map(|trail| cover.switch(&trail)).ok_or(NoCover(loose)))
}
