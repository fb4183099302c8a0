//! Proofs that there is no tour, each of which a sentence can tell.

pub(super) mod cuts;
pub(super) mod rectangles;

use cuts::Pocket;
use petgraph::unionfind::UnionFind;

use crate::board::{Board, Cell};
use crate::host::Budget;
use crate::outcome::Stop;
use crate::tour::cover::Cover;
use crate::tour::cover::usable::UsableEdges;
use crate::tour::hubs::{HubGraph, WithHubs};
use crate::tour::strides::{StrideGraph, VertexId};
use crate::tour::{Ends, Halt};
use crate::words::{counted, grouped, listed};

pub(crate) fn because<T>(reason: impl Into<String>) -> Result<T, Halt> {
    Err(Halt::Impossible(reason.into()))
}

/// What a breadth-first search learns about a graph.
pub(crate) struct Survey {
    /// The first node of each connected piece.
    pieces: Vec<VertexId>,
    /// By node: 0 or 1, by the parity of its distance from the first of its piece.
    pub colour: Vec<u8>,
    /// Every edge joins different colours.
    pub alternates: bool,
}

impl Survey {
    /// Surveys the graph without the `removed` nodes.
    pub fn new(graph: &StrideGraph, removed: &[VertexId], budget: &Budget) -> Result<Self, Stop> {
        const UNSEEN: u8 = 2;
        const REMOVED: u8 = 3;
        let (mut pieces, mut colour, mut alternates) =
            (Vec::new(), vec![UNSEEN; graph.len()], true);
        removed.iter().for_each(|&node| colour[node as usize] = REMOVED);
        let mut queue = std::collections::VecDeque::new();
        for first in graph.nodes() {
            if colour[first as usize] == UNSEEN {
                colour[first as usize] = 0;
                pieces.push(first);
                queue.push_back(first);
            }
            while let Some(node) = queue.pop_front() {
                budget.check_at(node as usize)?;
                let ours = colour[node as usize];
                for near in graph.neighbours(node) {
                    alternates &= colour[near as usize] != ours;
                    if colour[near as usize] == UNSEEN {
                        colour[near as usize] = 1 - ours;
                        queue.push_back(near);
                    }
                }
            }
        }
        Ok(Self { pieces, colour, alternates })
    }
}

/// Works out where a tour may start and end, if the graph is connected and its colours allow any.
pub(crate) fn route<'a>(
    graph: &'a StrideGraph,
    ends: &Ends,
    budget: &Budget,
) -> Result<WithHubs<'a>, Halt> {
    let Survey { pieces, colour, alternates } = Survey::new(graph, &[], budget)?;
    if let [a, b, ..] = pieces[..] {
        let (parts, a, b) = (grouped(pieces.len()), graph.name(a), graph.name(b));
        return because(format!(
            "the board is disconnected: it has {parts} parts, and no moves lead from {a} to {b}"
        ));
    }
    let node = |cell: Cell| graph.node(cell).expect("the ends are on the graph");
    let start = ends.start.map(node).or_else(|| ends.closed.then(|| graph.tightest(graph.nodes())));
    let mut starts: Vec<VertexId> =
        start.map_or_else(|| graph.nodes().collect(), |start| vec![start]);
    let mut lasts: Vec<VertexId> = match (&ends.end, start) {
        (Some(cells), _) => cells.iter().copied().map(node).collect(),
        (None, Some(start)) if ends.closed => graph.neighbours(start).collect(),
        (None, _) => graph.nodes().collect(),
    };
    if alternates {
        let dark = colour.iter().filter(|&&colour| colour == 1).count();
        let colour_of = |node: VertexId| usize::from(colour[node as usize]);
        let forced =
            colours(graph.board, [graph.len() - dark, dark], |cell| colour_of(node(cell)), ends)?;
        // With nothing to tell a tour from its reverse, either colour will do for the start.
        let [first, last] = forced.unwrap_or_else(|| {
            let first = colour_of(graph.tightest(starts.iter().copied()));
            [first, 1 - first]
        });
        starts.retain(|&node| colour_of(node) == first);
        lasts.retain(|&node| colour_of(node) == last);
    }
    Ok(WithHubs::new(graph, starts, lasts))
}

/// On a board whose every move changes colour, and which has `counts` cells of the two, the
/// colours of the tour's first and last cells if they are forced.
pub(crate) fn colours(
    board: &Board,
    counts: [usize; 2],
    colour: impl Fn(Cell) -> usize,
    ends: &Ends,
) -> Result<Option<[usize; 2]>, Halt> {
    let common = usize::from(counts[1] > counts[0]);
    let (more, fewer) = (counts[common], counts[1 - common]);
    let tally =
        format!("{} of one colour and {} of the other", counted(more, "cell"), grouped(fewer));
    if more > fewer + 1 || (more > fewer && ends.closed) {
        let kind = if more == fewer + 1 { "closed tour" } else { "tour" };
        return because(format!(
            "the colours do not balance: a {kind} alternates between them, but the board has {tally}"
        ));
    }
    let [first, last] = match ends.start {
        _ if more > fewer => [common, common],
        Some(start) => [colour(start), 1 - colour(start)],
        None => return Ok(None),
    };
    let wrong_end =
        ends.end.as_ref().filter(|cells| cells.iter().all(|&cell| colour(cell) != last));
    let wrong =
        ends.start.filter(|&start| colour(start) != first).or(wrong_end.map(|cells| cells[0]));
    match wrong.map(|cell| board.name(cell)) {
        None => Ok(Some([first, last])),
        Some(name) if more > fewer => because(format!(
            "{name} is on the wrong colour: every move changes colour and the board has {tally}, \
             so a tour starts and ends on the first"
        )),
        Some(name) => because(format!(
            "{name} is on the wrong colour: every move changes colour and the number of cells is even, \
             so a tour starts and ends on different colours"
        )),
    }
}

/// Dead ends and cut cells: each pocket needs one of the tour's ends.
pub(crate) fn pockets(route: &WithHubs, ends: &Ends, budget: &Budget) -> Result<(), Halt> {
    let graph = route.graph;
    let mut pockets = cuts::pockets(graph.len(), |node| graph.neighbours(node), budget)?;
    pockets.sort_by_key(|pocket| pocket.nodes.len());
    let describe = |pocket: &Pocket| match pocket.nodes[..] {
        [cell] => format!("the dead end {}", graph.name(cell)),
        _ => format!(
            "the {} behind the cut cell {}",
            counted(pocket.nodes.len(), "cell"),
            graph.name(pocket.mouth)
        ),
    };
    let fits = |from: &Pocket, to: &Pocket| {
        from.nodes.iter().any(|&node| route.may_start(node))
            && to.nodes.iter().any(|&node| route.may_end(node))
    };
    match &pockets[..] {
        [first, ..] if ends.closed => {
            because(format!("a closed tour cannot both enter and leave {}", describe(first)))
        }
        [a, b] if !fits(a, b) && !fits(b, a) => because(format!(
            "a tour needs one end in {} and the other in {}, which {} rule out",
            describe(a),
            describe(b),
            if ends.start.is_some() { "the ends asked for" } else { "their colours" },
        )),
        [a, b, c, ..] => because(format!(
            "a tour has two ends, but needs one in each of {}, {} and {}",
            describe(a),
            describe(b),
            describe(c),
        )),
        _ => Ok(()),
    }
}

/// The proof that comes of finding no second link for `node`.
pub(crate) fn starved(route: &WithHubs, ends: &Ends, node: VertexId) -> Halt {
    let cover = if ends.closed {
        "no cover by cycles exists"
    } else {
        "no cover by one such path and some cycles exists"
    };
    let place = if route.is_hub(node) {
        String::new()
    } else {
        format!(", such as {},", route.graph.name(node))
    };
    Halt::Impossible(format!(
        "{cover}: some cells{place} share too few neighbours for each to be entered and left"
    ))
}

pub(crate) fn exhausted() -> Halt {
    Halt::Impossible("an exhaustive search found that every attempt fails".into())
}

/// A tour is a cover, so the edges that covers can use must hold the board together.
pub(crate) fn split(
    route: &WithHubs,
    ends: &Ends,
    cover: &Cover,
    budget: &Budget,
) -> Result<(), Halt> {
    let (graph, usable) = (route.graph, UsableEdges::new(route, cover, budget)?);
    let mut joined = UnionFind::<VertexId>::new(route.len());
    for a in route.nodes() {
        budget.check_at(a as usize)?;
        for b in route.neighbours(a).filter(|&b| usable.allows(a, b)) {
            joined.union(a, b);
        }
    }
    let side = joined.into_labeling();
    let Some(far) = graph.nodes().find(|&node| side[node as usize] != side[0]) else {
        return Ok(());
    };
    // The cells on one bank of the gap are often a set whose removal shows the same more plainly.
    for ours in [side[0], side[far as usize]] {
        let is_ours = |node: VertexId| side[node as usize] == ours;
        let bank =
            graph.nodes().filter(|&node| is_ours(node) && !graph.neighbours(node).all(is_ours));
        too_many_pieces(graph, ends, &bank.collect::<Vec<VertexId>>(), budget)?;
    }
    let (a, b) = (graph.name(0), graph.name(far));
    because(format!(
        "every cover by cycles falls apart: the moves that covers can use do not lead from {a} to {b}"
    ))
}

/// Removing k cells cuts a closed tour into at most k pieces, and an open one into k + 1, less
/// one for each of its ends among them. The board, which has more edges, cannot fall into more.
fn too_many_pieces(
    graph: &StrideGraph,
    ends: &Ends,
    removed: &[VertexId],
    budget: &Budget,
) -> Result<(), Halt> {
    let is_removed =
        |&cell: &Cell| graph.node(cell).is_some_and(|node| removed.binary_search(&node).is_ok());
    let starts = ends.start.as_ref().is_some_and(is_removed);
    let finishes = ends.end.as_ref().is_some_and(|cells| cells.iter().all(is_removed));
    let (most, kind) = match usize::from(starts) + usize::from(finishes) {
        _ if ends.closed => (removed.len(), "a closed tour"),
        0 => (removed.len() + 1, "a tour"),
        1 => (removed.len(), "a tour with an end among them"),
        _ => (removed.len() - 1, "a tour with both ends among them"),
    };
    let pieces = Survey::new(graph, removed, budget)?.pieces.len();
    if pieces <= most {
        return Ok(());
    }
    because(format!(
        "removing {} ({}) leaves {} pieces, but would cut {kind} into at most {}",
        counted(removed.len(), "cell"),
        listed(removed.iter().map(|&node| graph.name(node))),
        grouped(pieces),
        grouped(most),
    ))
}
