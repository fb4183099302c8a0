//! Solves one of the two hardest positions of the 8-puzzle.

use movegraph::solve::{Algorithm, Solver};
use movegraph::{Error, Limits, Outcome, Puzzle};

fn main() -> Result<(), Error> {
    let puzzle = Puzzle::bundled("eight")?;
    let position = puzzle.read_position("8 6 7/2 5 4/3 _ 1")?;
    match Solver::new(&puzzle).solve(&position, Algorithm::Auto, &Limits::default()) {
        Outcome::Found(solution) => {
            println!("{} moves: {}", solution.slides.len(), puzzle.write_slides(&solution.slides))
        }
        Outcome::Impossible(reason) => println!("impossible: {reason}"),
        Outcome::GaveUp(stop) => println!("gave up: {stop}"),
    }
    Ok(())
}
