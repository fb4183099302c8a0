//! `engine tour --all` and `--uniform`: a line for each tour.

use std::io;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use movegraph::report::TourListing;
use movegraph::tour::{Problem, Tour};
use movegraph::{Board, Limits, Outcome};

use crate::process::exit::{CommandResult, Exit};
use crate::process::{output, progress};

/// Output is buffered, but a search that stalls should have shown what it found. So the first so many
/// lines are flushed at once, and so is any line that took `SLOW` to find.
const PROMPT_LINES: u64 = 1000;
const SLOW: Duration = Duration::from_millis(1);

pub(super) fn print(
    board: &Board,
    problem: &Problem,
    listing: TourListing,
    is_json: bool,
    limits: &Limits,
) -> CommandResult {
    let format = LineFormat::new(board, is_json);
    let mut outcome = Outcome::Found(());
    output::print(|out| {
        let mut written: io::Result<()> = Ok(());
        let (mut line, mut lines, mut last) = (String::new(), 0, Instant::now());
        outcome = listing.each(problem, limits, |tour| {
            format.fill(&mut line, &tour);
            lines += 1;
            // In one piece, so that giving up never leaves half a tour.
            written = out.write_all(line.as_bytes());
            let before = std::mem::replace(&mut last, Instant::now());
            if written.is_ok() && (lines <= PROMPT_LINES || last - before >= SLOW) {
                progress::clear();
                written = out.flush();
            }
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        written
    })?;
    outcome.into_result()?;
    Ok(Exit::Done)
}

/// Millions of lines may be written, so each cell's name is spelt only once.
struct LineFormat {
    names: Vec<String>,
    is_json: bool,
}

impl LineFormat {
    fn new(board: &Board, is_json: bool) -> Self {
        let spell = |cell| match is_json {
            true => serde_json::Value::from(board.name(cell)).to_string(),
            false => board.written_name(cell),
        };
        Self { names: board.cells().map(spell).collect(), is_json }
    }

    fn fill(&self, line: &mut String, tour: &Tour) {
        let (start, separator, end) = match (self.is_json, tour.is_closed()) {
            (false, _) => ("", ' ', "\n"),
            (true, true) => (r#"{"status":"found","closed":true,"path":["#, ',', "]}\n"),
            (true, false) => (r#"{"status":"found","closed":false,"path":["#, ',', "]}\n"),
        };
        start.clone_into(line);
        for cell in tour.cells() {
            line.push_str(&self.names[cell.index()]);
            line.push(separator);
        }
        line.pop();
        line.push_str(end);
    }
}
