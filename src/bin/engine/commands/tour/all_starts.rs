//! `engine tour --all-starts`.

use movegraph::words::{counted, grouped};
use movegraph::{Cell, Limits, Puzzle, tour};
use serde_json::json;

use super::report::{TOO_LARGE, title, write_numbers};
use super::{Args, Question};
use crate::exit::{CommandResult, Exit, Failure};
use crate::{output, supervisor};

/// Asks the question from every cell. Where there is no tour, the number is the bare rule's.
pub(super) fn run(
    args: &Args,
    puzzle: &Puzzle,
    question: &Question,
    limits: &Limits,
) -> CommandResult {
    let (board, budget) = (question.board, limits.start());
    let (mut steps, mut exits) = (Vec::new(), Vec::new());
    for start in board.cells() {
        budget.check()?;
        budget.report("trying each start", start.index() as u64, board.len() as u64);
        let (request, limits) = (question.request.start(start), budget.rest().progress(|_| ()));
        let answer = question.answer(&request, &limits);
        answer.stop.map_or(Ok(()), |stop| Err(Failure::GaveUp(stop)))?;
        let reached = if answer.exit == Exit::Impossible {
            tour::walk(board, &request, &limits)?.len()
        } else {
            answer.steps(board)
        };
        steps.push(reached as u32);
        exits.push(answer.exit);
    }
    supervisor::has_result();
    let found = exits.iter().filter(|&&exit| exit == Exit::Done).count();
    let exit = if found > 0 { Exit::Done } else { exits[0] };
    let verdict = if args.greedy { "the bare rule makes a tour" } else { "there is a tour" };
    let summary = format!("{verdict} from {} of {}", grouped(found), counted(board.len(), "start"));
    if args.json.json {
        let row = |cell: Cell| {
            let (length, status) = (steps[cell.index()], exits[cell.index()].status("found"));
            json!({ "start": board.name(cell), "length": length, "status": status })
        };
        let starts: Vec<_> = board.cells().map(row).collect();
        let (status, reason) = (exit.status("found"), (found == 0).then_some(summary));
        let all =
            json!({ "status": status, "board": title(puzzle), "reason": reason, "starts": starts });
        output::print_json(&all)?;
        return Ok(exit);
    }
    output::print(|out| {
        if !args.quiet && args.full.shows(board.len()) {
            write_numbers(out, board, |cell| steps[cell.index()])?;
            if found < board.len() {
                let cells = board.len();
                writeln!(
                    out,
                    "Below {cells}, a number is how far the bare rule's walk gets from there."
                )?;
            }
        } else if !args.quiet {
            writeln!(out, "{TOO_LARGE}")?;
        }
        writeln!(out, "{}: {summary}", title(puzzle))
    })?;
    Ok(exit)
}
