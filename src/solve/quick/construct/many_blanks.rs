//! Several blanks: room by room, and within a room ear by ear.

use std::collections::BTreeMap;

use crate::board::Cell;
use crate::outcome::Stop;
use crate::slide::Solvability;
use crate::solve::quick::beam::{Effort, finish_ears};
use crate::solve::quick::construct::fill_ear_many_blanks;
use crate::solve::quick::construct::router::Router;
use crate::solve::quick::ears::{Ear, Plan};
use crate::solve::quick::workspace::{BLANK, GHOST, Yard};

/// Solves one connected part of the whole board, which has a junction.
pub(crate) fn solve(
    yard: &mut Yard,
    solvability: &Solvability,
    part: &[usize],
    effort: Effort,
) -> Result<(), Stop> {
    let blanks = part.iter().filter(|&&cell| yard.is_blank(cell)).count();
    let mut rooms: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for &cell in part {
        if let Some(room) = solvability.room(Cell::new(cell)) {
            rooms.entry(room).or_default().push(cell);
        }
    }
    // After the first room the position and the goal have their blanks on the same cells, so
    // gathering them makes the same slides in both, and spoils no room that is finished.
    let mut ways_back = Vec::new();
    for hubs in rooms.values() {
        let mut cells = Vec::new();
        yard.search.find(
            &yard.graph,
            hubs,
            |_| true,
            |visit| {
                cells.extend((visit.depth < blanks).then_some(visit.cell));
                visit.depth == blanks
            },
        );
        gather(yard, part, &cells)?;
        ways_back.push(yard.move_goal(|goal| gather(goal, part, &cells))?);
        let is_bridge =
            |a: usize, b: usize| solvability.is_bridge(Cell::new(cells[a]), Cell::new(cells[b]));
        yard.within(&cells, |room| solve_room(room, &is_bridge, effort))?;
    }
    ways_back.iter().rev().for_each(|steps| yard.play(steps));
    Ok(())
}

/// Brings every blank of the part onto `cells`.
fn gather(yard: &mut Yard, part: &[usize], cells: &[usize]) -> Result<(), Stop> {
    let mut inside = vec![false; yard.graph.len()];
    cells.iter().for_each(|&cell| inside[cell] = true);
    for &cell in part {
        if yard.is_blank(cell) && !inside[cell] {
            yard.poll()?;
            yard.fill(cell, |cell| inside[cell]);
        }
    }
    Ok(())
}

/// Solves a yard on which the tokens can take any order.
fn solve_room(
    yard: &mut Yard,
    is_bridge: &dyn Fn(usize, usize) -> bool,
    effort: Effort,
) -> Result<(), Stop> {
    if yard.tokens == yard.goal {
        return Ok(());
    }
    let homes: Vec<usize> = (0..yard.open).filter(|&cell| yard.goal[cell] == BLANK).collect();
    let root = yard.search.find(&yard.graph, &homes, |_| true, |v| yard.graph[v.cell].len() > 2);
    let plan =
        Plan::for_several_blanks(yard, root.expect("a room has a junction").cell, is_bridge)?;
    let mut hangs = vec![false; plan.order.len()];
    for ear in &plan.ears {
        hangs[ear.cells.start] = is_bridge(plan.order[ear.entry], plan.order[ear.cells.start]);
    }
    yard.within(&plan.order, |yard| {
        // The blanks that the room cannot do without must be the last to get home.
        let needed = blanks_needed(yard, &hangs).min(homes.len());
        let way_back = yard.move_goal(|goal| {
            (0..needed).try_for_each(|cell| {
                goal.fetch(&[cell], None, |blank| blank >= cell).expect("there are enough blanks");
                goal.poll()
            })
        })?;
        let mut router = Router::new(yard, hangs);
        let mut ears =
            plan.ears[plan.ears.partition_point(|ear| ear.cells.end <= needed)..].to_vec();
        if let Some(ear) = ears.first_mut().filter(|ear| ear.cells.start < needed) {
            (ear.cells.start, ear.entry) = (needed, needed - 1);
        }
        finish_ears(yard, &ears, effort, |_| false, |yard, ear| finish(yard, &mut router, ear))?;
        yard.tokens.iter_mut().filter(|label| **label == GHOST).for_each(|label| *label = BLANK);
        yard.play(&way_back);
        Ok(())
    })
}

/// The fewest blanks with which the yard is one room: two more than the edges of a corridor
/// between junctions, and one more than those of a dead end.
fn blanks_needed(yard: &Yard, hangs: &[bool]) -> usize {
    let mut edges = vec![0; hangs.len()];
    let mut needed = 2;
    for cell in (0..hangs.len()).filter(|&cell| hangs[cell]) {
        let parent = yard.graph[cell][0];
        edges[cell] = 1 + if yard.graph[parent].len() == 2 { edges[parent] } else { 0 };
        needed = needed.max(edges[cell] + 1 + usize::from(yard.graph[cell].len() > 2));
    }
    needed
}

fn finish(yard: &mut Yard, router: &mut Router, ear: &Ear) -> Result<(), Stop> {
    let cells = ear.cells.clone();
    if yard.tokens[cells.clone()] == yard.goal[cells.clone()] {
        return Ok(());
    }
    if cells.len() == 1 {
        let (cell, label) = (cells.start, yard.goal[cells.start]);
        if label == BLANK {
            yard.empty(cell, None);
            return Ok(());
        }
        let at = yard.nearest(cell, |_, found| found == label);
        return router.route(yard, at, cell);
    }
    for cell in cells {
        if yard.goal[cell] == BLANK {
            let blank = yard.nearest(ear.entry, |_, label| label == BLANK);
            (yard.tokens[blank], yard.goal[cell]) = (GHOST, GHOST);
        }
    }
    fill_ear_many_blanks::load(yard, router, ear)
}
