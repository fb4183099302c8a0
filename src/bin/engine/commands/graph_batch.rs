//! A batch of graphs for `tour` and `count`: a graph on each line in, and an answer on each line out.

use std::io::{self, IsTerminal};

use movegraph::host::files;
use movegraph::report::{NoAnswer, Origin, Setup, Status};
use movegraph::text::{BatchLine, PuzzleSource};
use movegraph::words::counted;
use movegraph::{Error, Puzzle, Result};
use serde::Serialize;
use serde_json::{Value, json};

use crate::flags::{Argument, Inputs, MovesFlag};
use crate::process::exit::{CommandResult, Exit};
use crate::process::{output, signals, supervisor};

/// What the argument of `tour` or `count` holds.
pub(super) enum Opened {
    Puzzle(Setup),
    Graphs(Graphs),
}

/// The lines of a batch that are still to read.
pub(super) struct Graphs {
    name: String,
    lines: Box<dyn Iterator<Item = io::Result<BatchLine>>>,
}

/// What came of one graph, in the form that is to be printed.
pub(super) enum Answer {
    Json(Exit, Value),
    Sentence(Exit, String),
}

impl Answer {
    pub(super) fn new(
        status: Status,
        report: &impl Serialize,
        sentence: impl FnOnce() -> String,
    ) -> Self {
        if output::is_json() {
            Self::Json(status.into(), json!(report))
        } else {
            Self::Sentence(status.into(), sentence())
        }
    }

    fn invalid(error: &Error) -> Self {
        let report = NoAnswer::new(Status::Invalid, error.to_string());
        Self::new(report.status, &report, || error.to_string())
    }
}

/// Opens a puzzle, or a batch. A file is a batch if it has two graphs or more. A pipe is one with a
/// single graph too, so that a script gets the same kind of answer whatever comes through it.
pub(super) fn open(argument: &Argument, moves: &MovesFlag, inputs: &mut Inputs) -> Result<Opened> {
    let as_usual = |inputs: &mut Inputs| moves.setup(argument, inputs).map(Opened::Puzzle);
    if !argument.is_stdin() && !argument.is_file() {
        return as_usual(inputs);
    }
    let (name, is_a_pipe) = (argument.title(), argument.is_stdin() || !argument.path().is_file());
    let source = supervisor::waiting(|| {
        PuzzleSource::new(&name, inputs.stream(argument)?, if is_a_pipe { 1 } else { 2 })
            .map_err(|error| argument.unreadable(&error))
    })?;
    match source {
        PuzzleSource::Graphs(lines) => {
            refuse(&[("--moves", moves.moves.is_some()), ("--wrap", moves.wrap.is_some())])?;
            Ok(Opened::Graphs(Graphs { name, lines }))
        }
        // A pipe cannot be opened again.
        PuzzleSource::Other(source) if is_a_pipe => {
            let text = supervisor::waiting(|| files::read_all(source, &name))?;
            let origin = Origin::Puzzle(Puzzle::parse_any(&name, &text)?);
            Ok(Opened::Puzzle(moves.setup_of(origin, inputs)))
        }
        PuzzleSource::Other(_) => as_usual(inputs),
    }
}

/// Checks that none of `flags` is given.
pub(super) fn refuse(flags: &[(&str, bool)]) -> Result<()> {
    flags.iter().find(|(_, is_given)| *is_given).map_or(Ok(()), |(flag, _)| {
        Err(Error::new(format!("a batch of graphs takes no {flag}"))
            .fix("leave it out, or put one graph in a file of its own"))
    })
}

impl Graphs {
    /// Prints what `answer` says of each graph, as soon as it has come, and returns the worst exit.
    pub(super) fn answer_each(self, answer: impl Fn(&Puzzle) -> Result<Answer>) -> CommandResult {
        if !io::stdout().is_terminal() {
            output::choose_json();
        }
        let (mut worst, mut graphs) = (Exit::Done, 0);
        for line in self.lines {
            if signals::ask_to_stop() {
                return Ok(worst.max(Exit::GaveUp));
            }
            let BatchLine { number, text, .. } =
                line.map_err(|error| files::unreadable(&self.name, &error))?;
            let graph = text.and_then(|text| Puzzle::parse_graph6(&text));
            graphs += usize::from(graph.is_ok());
            let board = graph.as_ref().ok().map(Puzzle::board);
            let size = board.map(|board| (board.len(), board.edges().count()));
            let answer = graph.and_then(|graph| answer(&graph));
            let answer = answer.unwrap_or_else(|error| Answer::invalid(&error));
            worst = worst.max(print(number, size, answer)?);
        }
        output::note(&format!("read {}", counted(graphs, "graph")));
        Ok(worst)
    }
}

/// Prints the `answer` for a `line`, with the numbers of cells and edges if its graph was read.
fn print(line: usize, size: Option<(usize, usize)>, answer: Answer) -> io::Result<Exit> {
    match answer {
        Answer::Json(exit, mut json) => {
            json["line"] = json!(line);
            if let Some((cells, edges)) = size {
                (json["cells"], json["edges"]) = (json!(cells), json!(edges));
            }
            output::print_json(&json).map(|()| exit)
        }
        Answer::Sentence(exit, sentence) => {
            let size = size.map_or(String::new(), |(cells, edges)| {
                format!(", {} and {}", counted(cells, "cell"), counted(edges, "edge"))
            });
            output::print(|out| writeln!(out, "line {line}{size}: {sentence}")).map(|()| exit)
        }
    }
}
