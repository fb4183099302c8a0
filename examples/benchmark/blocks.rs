//! Sliding blocks: proofs, censuses and invention.

use movegraph::census::Census;
use movegraph::levels::Inventor;
use movegraph::solve::{Algorithm, Solver};
use movegraph::text::{read_blocks, read_start};
use movegraph::{Blocks, Board, Limits, Puzzle};

use crate::{Options, Result, report, timed};

/// Trays of 6x5 with two or three blanks, and a square block that must cross them.
const TRAYS: [&str; 3] = [
    "AABBCC/AABDEC/.FFGEH/.IJGKH/.IJLKM",
    "AABBCD/AAEFCG/.HHIJG/.KLMJN/PKLOON",
    "AABCCD/AAEEFD/.GHIJJ/.GHKLM/PNNOLM",
];
const GOAL: &str = "??????/??????/??????/????AA/????AA";

pub fn run(_: &Options) -> Result {
    let (limits, klotski) = (Limits::default(), Puzzle::bundled("klotski")?);
    let board = Puzzle::new(Board::rectangle(6, 5, "adjacent")?);
    solve("Klotski", &klotski)?;
    for (number, start) in (1..).zip(TRAYS) {
        solve(
            &format!("tray {number} of 6x5"),
            &read_blocks(&board, Blocks::Free, start, GOAL)?.value,
        )?;
    }
    let (census, seconds) = timed(|| Census::of_all_starts(&klotski, &limits));
    let positions: u64 = census.into_result()?.counts.iter().sum();
    report("every start of Klotski's blocks", seconds, &format!("{positions} positions"));

    let traffic = Puzzle::bundled("traffic")?;
    let (inventor, mut times, mut jams) = (Inventor::new(&traffic)?, Vec::new(), Vec::new());
    for seed in 0..15 {
        let (new, seconds) = timed(|| inventor.invent(Some(30), seed, &limits));
        let new = new.into_result()?;
        jams.push(new.puzzle.write_position(&new.position));
        times.push(seconds);
    }
    times.sort_by(f64::total_cmp);
    report(
        "inventing a traffic jam of 30 moves, median",
        times[times.len() / 2],
        &format!("slowest {:.2} s", times[times.len() - 1]),
    );
    let read_and_solve = |jam: &String| -> Result<usize> {
        let (level, start) = read_start(&traffic, jam)?.value;
        Ok(Solver::new(&level).solve(&start, Algorithm::Auto, &limits).into_result()?.length)
    };
    let (moves, seconds) =
        timed(|| jams.iter().cycle().take(1000).map(read_and_solve).sum::<Result<usize>>());
    report("reading and solving 1,000 of those", seconds, &format!("{} moves", moves?));
    Ok(())
}

fn solve(case: &str, puzzle: &Puzzle) -> Result {
    let start = puzzle.start().ok_or("it has a start")?;
    let (solution, seconds) =
        timed(|| Solver::new(puzzle).solve(start, Algorithm::Auto, &Limits::default()));
    let solution = solution.into_result()?;
    report(case, seconds, &format!("{} drags, {} nodes", solution.length, solution.nodes));
    Ok(())
}
