//! The cases of counting tours.

use movegraph::{Board, Limits, count};

use crate::{Options, Result, report, timed};

pub fn run(options: &Options) -> Result {
    let cases = [
        (6, 8, "knight", true),
        (7, 8, "knight", true),
        (6, 6, "knight", false),
        (7, 7, "knight", false),
        (7, 8, "knight", false),
        (8, 8, "knight", true),
        (10, 10, "zebra", true),
        (14, 14, "adjacent", true),
    ];
    let long = options.long.then_some((8, 8, "knight", false));
    for (width, height, moves, closed) in cases.into_iter().chain(long) {
        let board = Board::rectangle(width, height, moves)?;
        let request = movegraph::tour::Request::default().closed(closed);
        let (count, seconds) = timed(|| count::tours(&board, &request, &Limits::default()));
        let directed = count.found().ok_or("the count gave up")?.directed;
        let kind = if closed { "closed" } else { "all" };
        report(
            &format!("{kind} tours of {width}x{height} {moves}"),
            seconds,
            &format!("{directed} directed"),
        );
    }
    Ok(())
}
