//! The last few cells, by breadth-first search from both ends.

use crate::graph::Adjacency;
use crate::outcome::Stop;
use crate::solve::quick::steps::{BlankSteps, start_and_goal};
use crate::solve::quick::workspace::Workspace;
use crate::solve::search::BothEnds;

/// The most open cells that are searched.
pub(super) const MOST_CELLS: usize = 9;

/// Finishes the open cells, which have one blank, in the fewest slides among them.
pub(super) fn solve(space: &mut Workspace) -> Result<(), Stop> {
    let [start, goal] = start_and_goal(space);
    if start != goal {
        let graph = Adjacency::induced(&space.graph, &Vec::from_iter(0..space.open));
        let steps = BlankSteps::single(&graph, &goal);
        let mut search = BothEnds::new(&steps, start, [goal.clone()], space.budget)?;
        let positions = (1..=space.open).product();
        let way = search.solve(0, positions, f64::INFINITY)?.expect("the core is solvable");
        steps.play(&way, space);
    }
    Ok(())
}
