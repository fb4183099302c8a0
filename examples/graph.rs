//! Makes a puzzle of the Petersen graph, and grades its positions.

use std::error::Error;

use movegraph::census::Census;
use movegraph::{Board, Limits, Outcome, Puzzle};

fn main() -> Result<(), Box<dyn Error>> {
    let cells = ["a", "b", "c", "d", "e", "v", "w", "x", "y", "z"];
    let around = |i: usize| [(i, (i + 1) % 5), (i, i + 5), (i + 5, (i + 2) % 5 + 5)];
    let edges: Vec<(usize, usize)> = (0..5).flat_map(around).collect();
    let puzzle =
        Puzzle::new(Board::from_edges(&cells, &edges)?).with_goal("R R R G G G B B B _")?;

    println!("{} positions reach the goal", puzzle.reachable());
    if let Outcome::Found(census) = Census::new(&puzzle, &Limits::default()) {
        let hardest = puzzle.write_position(&census.hardest[0]);
        println!("{hardest} takes {} moves, and none takes more", census.counts.len() - 1);
    }
    Ok(())
}
