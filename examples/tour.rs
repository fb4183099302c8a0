//! Finds a closed knight's tour of a hexagonal board, and asks why 4x8 has none.

use movegraph::{Board, Error, Limits, Outcome, Puzzle, tour};

fn main() -> Result<(), Error> {
    let hexagon = Puzzle::bundled("hex-knight")?.board().clone();
    let request = tour::Request::default().closed(true).seed(1);
    for board in [hexagon, Board::rectangle(4, 8, "knight")?] {
        match tour::find(&board, &request, &Limits::default()) {
            Outcome::Found(tour) => {
                let names: Vec<String> = tour.cells().map(|cell| board.name(cell)).collect();
                println!("{}", names.join(" "));
            }
            Outcome::Impossible(reason) => println!("impossible: {reason}"),
            Outcome::GaveUp(stop) => println!("gave up: {stop}"),
        }
    }
    Ok(())
}
