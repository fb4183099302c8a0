//! Several blanks: room by room, and within a room ear by ear.
//!
//! A *room* is a piece of the board whose tokens can take any order: see [`Solvability::room`].
//! All the blanks are gathered in one room after another, in the position and in the goal alike.
//! Once every room is solved, the goal's gatherings are undone.
//!
//! On long rings a few blanks are of no more use than one, for which there are better methods. So
//! where there is effort to spend, such a room goes to `one_blank`.

use std::collections::BTreeMap;

use super::router::Router;
use super::{fill_ear_many_blanks, one_blank, small_core, spare_blanks};
use crate::board::Cell;
use crate::graph::{self, Visit};
use crate::outcome::Stop;
use crate::slide::{Solvability, Token};
use crate::solve::quick::beam::{BeamEffort, finish_ears};
use crate::solve::quick::ear_growth::IsBridge;
use crate::solve::quick::ears::{Ear, EarDecomposition, LONG_EAR};
use crate::solve::quick::workspace::{DUMMY, LocalSlide, Workspace};

/// Solves one connected part of the whole board, which has a junction.
pub(super) fn solve(
    board: &mut Workspace,
    solvability: &Solvability,
    part: &[usize],
    effort: BeamEffort,
) -> Result<(), Stop> {
    let blanks = part.iter().filter(|&&cell: &&usize| board.is_blank(cell)).count();
    let mut crossings_by_room: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for &cell in part {
        if let Some(room) = solvability.room(Cell::new(cell)) {
            crossings_by_room.entry(room).or_default().push(cell);
        }
    }
    // After the first room the position and the goal have their blanks on the same cells, so
    // gathering them makes the same slides in both, and spoils no room that is finished.
    let mut to_earlier_goals = Vec::new();
    for crossings in crossings_by_room.values() {
        let cells = cells_nearer_than(board, crossings, blanks);
        gather_blanks(board, part, &cells)?;
        to_earlier_goals
            .push(board.move_goal(|goal: &mut Workspace| gather_blanks(goal, part, &cells))?);
        let is_bridge =
            |a: usize, b: usize| solvability.is_bridge(Cell::new(cells[a]), Cell::new(cells[b]));
        board.within(&cells, |room: &mut Workspace| solve_room(room, &is_bridge, effort))?;
    }
    for slides in to_earlier_goals.iter().rev() {
        board.play(slides);
    }
    Ok(())
}

/// The cells that lie fewer than `moves` from `sources`, nearest first.
fn cells_nearer_than(board: &mut Workspace, sources: &[usize], moves: usize) -> Vec<usize> {
    let mut cells = Vec::new();
    let collect_until_too_far = |visit: Visit<usize>| {
        let is_too_far = visit.depth >= moves;
        if !is_too_far {
            cells.push(visit.vertex);
        }
        is_too_far
    };
    board.search.find(&board.graph, sources, |_| true, collect_until_too_far);
    cells
}

/// Brings every blank of the part onto `cells`.
fn gather_blanks(board: &mut Workspace, part: &[usize], cells: &[usize]) -> Result<(), Stop> {
    let mut is_inside = vec![false; board.graph.len()];
    cells.iter().for_each(|&cell: &usize| is_inside[cell] = true);
    for &cell in part {
        if board.is_blank(cell) && !is_inside[cell] {
            board.check_limits()?;
            board.send_blank_away(cell, |cell: usize| is_inside[cell]);
        }
    }
    Ok(())
}

/// Solves a workspace that is one room.
fn solve_room(room: &mut Workspace, is_bridge: IsBridge, effort: BeamEffort) -> Result<(), Stop> {
    if room.tokens == room.goal {
        return Ok(());
    }
    let blank_homes: Vec<usize> =
        (0..room.open).filter(|&cell: &usize| room.goal[cell].is_blank()).collect();
    if effort.multiple > 0 && suits_one_blank(room, blank_homes.len()) {
        let order = cells_nearer_than(room, &blank_homes[..1], usize::MAX);
        return room.within(&order, |block: &mut Workspace| {
            spare_blanks::make_dummies(block);
            one_blank::solve_block(block, effort)
        });
    }
    let is_junction = |visit: Visit<usize>| room.graph[visit.vertex].len() > 2;
    let root = room.search.find(&room.graph, &blank_homes, |_| true, is_junction);
    let root = root.expect("a room has a junction").vertex;
    let EarDecomposition { order, ears } =
        EarDecomposition::for_many_blanks(room, root, is_bridge)?;
    let mut hangs_by_bridge = vec![false; order.len()];
    for ear in &ears {
        hangs_by_bridge[ear.cells.start] = is_bridge(order[ear.entry], order[ear.cells.start]);
    }
    room.within(&order, |space: &mut Workspace| {
        // The blanks that the room cannot do without must be the last to get home, so the goal gets
        // them on its first cells. Those are then finished when all the others are.
        let needed = blanks_needed(space, &hangs_by_bridge).min(blank_homes.len());
        let to_true_goal = empty_first_cells_of_goal(space, needed)?;
        let mut router = Router::new(space, hangs_by_bridge, effort);
        let finish = |space: &mut Workspace, ear: &Ear| finish_ear(space, &mut router, ear);
        finish_ears(space, &ears_from(&ears, needed), effort, |_| false, finish)?;
        for token in space.tokens.iter_mut().filter(|token| **token == DUMMY) {
            *token = Token::BLANK;
        }
        space.play(&to_true_goal);
        Ok(())
    })
}

/// Whether a room is a block whose ears have on average [`LONG_EAR`] cells for each of its `blanks`.
/// On grids of streets, that is about where both methods take as many slides. It must also be too
/// large to be Wilson's exception, which one blank cannot solve.
fn suits_one_blank(room: &Workspace, blanks: usize) -> bool {
    let ears = room.graph.arc_count() / 2 + 1 - room.open;
    room.open > small_core::MOST_CELLS
        && room.open >= LONG_EAR * blanks * ears
        && graph::cut_vertices(&room.graph).is_empty()
}

/// The fewest blanks with which the workspace is one room: two more than the edges of a corridor
/// between junctions, and one more than those of a dead end.
fn blanks_needed(space: &Workspace, hangs_by_bridge: &[bool]) -> usize {
    // By cell: the edges of its corridor so far.
    let mut edges = vec![0; hangs_by_bridge.len()];
    let mut needed = 2;
    for cell in (0..hangs_by_bridge.len()).filter(|&cell: &usize| hangs_by_bridge[cell]) {
        // Its one older neighbour has the lowest number.
        let parent = space.graph[cell][0];
        let continues_corridor = space.graph[parent].len() == 2;
        edges[cell] = if continues_corridor { edges[parent] + 1 } else { 1 };
        let is_junction = space.graph[cell].len() > 2;
        needed = needed.max(edges[cell] + if is_junction { 2 } else { 1 });
    }
    needed
}

/// Moves blanks of the goal onto its first `count` cells. Returns the slides that lead on from
/// there to the true goal.
fn empty_first_cells_of_goal(space: &mut Workspace, count: usize) -> Result<Vec<LocalSlide>, Stop> {
    space.move_goal(|goal: &mut Workspace| {
        for cell in 0..count {
            let emptied = goal.fetch_blank(&[cell], None, |blank: usize| blank >= cell);
            emptied.expect("there are enough blanks");
            goal.check_limits()?;
        }
        Ok(())
    })
}

/// The ears from the cell `first` on. One that holds earlier cells too is cut short.
fn ears_from(ears: &[Ear], first: usize) -> Vec<Ear> {
    let mut ears = ears[ears.partition_point(|ear| ear.cells.end <= first)..].to_vec();
    if let Some(ear) = ears.first_mut()
        && ear.cells.start < first
    {
        ear.cells.start = first;
        ear.entry = first - 1;
    }
    ears
}

/// Finishes an ear, the last of the open cells.
fn finish_ear(space: &mut Workspace, router: &mut Router, ear: &Ear) -> Result<(), Stop> {
    if ear.is_finished(space) {
        return Ok(());
    }
    if ear.cells.len() == 1 {
        let cell = ear.cells.start;
        if space.goal[cell].is_blank() {
            space.empty(cell, None);
            return Ok(());
        }
        return router.bring_home(space, cell);
    }
    // Only tokens keep their order as an ear is filled, so its blanks go in as dummies.
    for cell in ear.cells.clone() {
        if space.goal[cell].is_blank() {
            let blank = space.nearest(ear.entry, Token::BLANK);
            space.tokens[blank] = DUMMY;
            space.goal[cell] = DUMMY;
        }
    }
    fill_ear_many_blanks::fill(space, router, ear)
}
