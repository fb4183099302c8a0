//! `engine tour --all` and `--uniform`: a line for each tour.

use std::io::{self, Write};
use std::ops::ControlFlow;

use movegraph::tour::{self, Request, Tour};
use movegraph::{Board, Outcome};

use super::Args;
use crate::exit::{CommandResult, Exit, need};
use crate::{output, progress};

pub(super) fn run(args: &Args, board: &Board, request: Request) -> CommandResult {
    board.check_storable()?;
    let (limits, format) = (args.limits.rest(None), LineFormat::new(board, args.json.json));
    let mut left = args.count.unwrap_or(if args.all { u64::MAX } else { 1 });
    let mut outcome = Outcome::Found(());
    output::print(|out: &mut dyn Write| {
        let mut written: io::Result<()> = Ok(());
        let mut line = String::new();
        let write = |tour: Tour| {
            if line.is_empty() {
                progress::clear();
            }
            format.fill(&mut line, &tour);
            // In one piece, so that giving up never leaves half a tour.
            written = out.write_all(line.as_bytes());
            left -= 1;
            if written.is_ok() && left > 0 {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        outcome = if args.all {
            tour::list(board, &request, &limits, write)
        } else {
            tour::draw_uniformly(board, &request.seed(args.seed.or_fresh()), &limits, write)
        };
        written
    })?;
    need(outcome).map(|()| Exit::Done)
}

/// Millions of lines may be written, so each cell's name is spelt only once.
struct LineFormat {
    names: Vec<String>,
    is_json: bool,
}

impl LineFormat {
    fn new(board: &Board, is_json: bool) -> Self {
        let spell =
            |name: String| if is_json { serde_json::Value::from(name).to_string() } else { name };
        Self { names: board.cells().map(|cell| spell(board.name(cell))).collect(), is_json }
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
