//! A batch: lines in, answers out in the same order, each as soon as it is ready.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::sync::mpsc;

use movegraph::report::{Batch, NoAnswer, SolveOptions, SolveQuestion, SolveReport};
use movegraph::solve::Solver;
use movegraph::text::batch_lines_for;
use movegraph::{Error, Result};

use super::{Args, text};
use crate::flags::{Argument, Inputs, refuse};
use crate::process::exit::{CommandResult, Exit};
use crate::process::{emergency, output};

pub(super) fn run(
    args: &Args,
    options: SolveOptions,
    file: &Argument,
    inputs: &mut Inputs,
) -> CommandResult {
    let limits = args.limits.enforce_for_each(options.default_time());
    let puzzle = args.flags.open_sliding(&args.puzzle, inputs)?;
    let question = options.question_on(&puzzle)?;
    let source = inputs.stream(file)?;
    if !io::stdout().is_terminal() {
        output::choose_json();
    }
    if !output::is_json() {
        check_for_sentences(args, question)?;
    }
    let solver = Solver::new(&puzzle);
    let mut batch = Batch::new(&puzzle, &solver, question);
    batch.letters = options.letters.unwrap_or_default();
    batch.doubts = inputs.doubts().to_vec();

    let (fail, failure) = mpsc::channel();
    let lines = batch_lines_for(&puzzle, source).map_while(move |line| {
        line.map(|line| (line.number, line.text)).map_err(|error| fail.send(error)).ok()
    });
    let (mut worst, mut printed) = (Exit::Done, Ok(()));
    let print = |(text, exit): (Vec<u8>, Exit)| {
        printed = output::print(|out| out.write_all(&text));
        worst = worst.max(exit);
        if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let prepare = |answer| written(answer).expect("writing to memory cannot fail");
    if batch.solve(lines, &limits, prepare, print).is_err() {
        emergency::give_up("the system refused a thread for the batch; allow more processes");
    }
    printed?;
    if limits.start().is_cancelled() {
        return Ok(worst.max(Exit::GaveUp));
    }
    failure.try_recv().map_or(Ok(worst), |error| Err(file.unreadable(&error).into()))
}

/// Checks that no flag asks for more than the one sentence that a terminal gets for each line.
fn check_for_sentences(args: &Args, question: SolveQuestion) -> Result<()> {
    let cause = if args.letters.letters.is_some() {
        "--letters has no effect, since a batch on a terminal prints no moves"
    } else if matches!(question, SolveQuestion::AllShortest(_)) {
        "--all has no effect, since a batch on a terminal lists no solutions"
    } else {
        return refuse("a batch's sentences", &[("--full", args.full.full)]);
    };
    Err(Error::new(cause).fix("add --json"))
}

/// A finished line of output, and how it counts towards the exit code.
fn written(answer: Result<SolveReport, NoAnswer>) -> io::Result<(Vec<u8>, Exit)> {
    let mut out = Vec::new();
    match &answer {
        Ok(report) if output::is_json() => output::write_json(&mut out, report)?,
        Err(mistake) if output::is_json() => output::write_json(&mut out, mistake)?,
        Ok(report) => {
            let notes = String::from_iter(report.notes.iter().map(|note| format!(" ({note})")));
            let line = report.line.unwrap_or_default();
            writeln!(out, "line {line}: {}{notes}", text::verdict(report))?;
        }
        Err(mistake) => writeln!(out, "{}", mistake.reason)?,
    }
    Ok((out, answer.map_or(Exit::BadInput, |report| report.status().into())))
}
