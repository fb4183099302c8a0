//! A batch: lines in, answers out in the same order, each as soon as it is ready.
//!
//! One thread reads. For each line it queues a job for the workers, and the receiving end of that
//! job's own channel for the printer. The printer's queue is bounded, so a batch of any length
//! takes constant memory.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use movegraph::host::{Budget, threads};
use movegraph::report::{NoAnswer, SolveQuestion, Status};
use movegraph::solve::Solver;
use movegraph::text::{BatchLine, Letters, Reading, batch_lines_for, read_start};
use movegraph::{Error, Limits, Position, Puzzle, Result};

use super::{Args, text};
use crate::flags::{Argument, Inputs, refuse};
use crate::process::exit::{CommandResult, Exit};
use crate::process::{emergency, output};

/// How many lines the reader may be ahead of the printer.
const WINDOW: usize = 1024;

/// How often a thread with nothing to do looks at the cancel flag.
const POLL: Duration = Duration::from_millis(50);

/// A finished line of output, and how it counts towards the exit code.
type Printed = (Vec<u8>, Exit);

struct LineJob {
    line: usize,
    text: Result<String>,
    reply: SyncSender<Printed>,
}

struct Batch<'a> {
    puzzle: &'a Puzzle,
    solver: Solver,
    question: SolveQuestion,
    letters: Letters,
    /// The doubts about the puzzle.
    doubts: &'a [String],
    limits: Limits,
    /// The lines that are read and not yet answered.
    open: Arc<AtomicUsize>,
}

pub(super) fn run(
    args: &Args,
    question: SolveQuestion,
    file: &Argument,
    inputs: &mut Inputs,
) -> CommandResult {
    let limits = args.limits.enforce_for_each(question.default_time());
    let puzzle = args.flags.open_sliding(&args.puzzle, inputs)?;
    let source = inputs.stream(file)?;
    if !io::stdout().is_terminal() {
        output::choose_json();
    }
    if !output::is_json() {
        check_for_sentences(args, question)?;
    }
    let abandoned = Arc::new(AtomicBool::new(false));
    let batch = Batch {
        puzzle: &puzzle,
        solver: Solver::new(&puzzle),
        question,
        letters: args.letters.on(&puzzle)?,
        doubts: inputs.doubts(),
        limits: limits.clone().cancel(Arc::clone(&abandoned)),
        open: Arc::default(),
    };

    let ((queue, jobs), (order, replies)) = (mpsc::channel(), mpsc::sync_channel(WINDOW));
    let (open, jobs) = (Arc::clone(&batch.open), Mutex::new(jobs));
    let own = puzzle.clone();
    let read_all = move || read(batch_lines_for(&own, source), &open, &queue, &order);
    let reader = started(thread::Builder::new().spawn(read_all));
    let exit = thread::scope(|scope| {
        let workers = || threads::on_each(limits.start().threads(), |_| batch.work(&jobs));
        started(thread::Builder::new().spawn_scoped(scope, workers));
        let printed = print(replies, &limits.start());
        abandoned.store(true, Ordering::Relaxed);
        printed
    })?;
    if limits.start().is_cancelled() {
        // The reader may wait on its input for ever, so it is left behind.
        return Ok(exit.max(Exit::GaveUp));
    }
    reader.join().expect("the reader does not panic").map_err(|error| file.unreadable(&error))?;
    Ok(exit)
}

/// Checks that no flag asks for more than the one sentence that a terminal gets for each line.
fn check_for_sentences(args: &Args, question: SolveQuestion) -> Result<()> {
    let cause = if args.letters.letters.is_some() {
        "a batch on a terminal prints no moves for --letters"
    } else if matches!(question, SolveQuestion::AllShortest(_)) {
        "a batch on a terminal lists no solutions for --all"
    } else {
        return refuse("a batch's sentences", &[("--full", args.full.full)]);
    };
    Err(Error::new(cause).fix("add --json"))
}

fn started<T>(thread: io::Result<T>) -> T {
    thread.unwrap_or_else(|_| {
        emergency::give_up("the system refused a thread for the batch; allow more processes")
    })
}

/// Queues every line that holds more than a comment.
fn read(
    lines: impl Iterator<Item = io::Result<BatchLine>>,
    open: &AtomicUsize,
    queue: &Sender<LineJob>,
    order: &SyncSender<Receiver<Printed>>,
) -> io::Result<()> {
    for line in lines {
        let BatchLine { number: line, text, .. } = line?;
        let (reply, answer) = mpsc::sync_channel(1);
        open.fetch_add(1, Ordering::Relaxed);
        if queue.send(LineJob { line, text, reply }).is_err() || order.send(answer).is_err() {
            break;
        }
    }
    Ok(())
}

/// Prints the answers in order, up to the first that will never come.
fn print(replies: Receiver<Receiver<Printed>>, budget: &Budget) -> io::Result<Exit> {
    let mut worst = Exit::Done;
    let begun = std::iter::from_fn(|| next(&replies, budget));
    for (text, exit) in begun.map_while(|reply| reply.recv().ok()) {
        output::print(|out| out.write_all(&text))?;
        worst = worst.max(exit);
    }
    Ok(worst)
}

/// The next message, unless its sender has hung up, or the batch is cancelled while none is there.
fn next<T>(messages: &Receiver<T>, budget: &Budget) -> Option<T> {
    loop {
        match messages.recv_timeout(POLL) {
            Err(mpsc::RecvTimeoutError::Timeout) if !budget.is_cancelled() => {}
            message => return message.ok(),
        }
    }
}

impl Batch<'_> {
    fn work(&self, jobs: &Mutex<Receiver<LineJob>>) {
        let budget = self.limits.start();
        let next_job = || next(&threads::lock(jobs), &budget);
        while let Some(LineJob { line, text, reply }) = next_job() {
            // Dropping a job ends the printing there.
            if !budget.is_cancelled() {
                let printed = self.answer(line, text).expect("writing to memory cannot fail");
                self.open.fetch_sub(1, Ordering::Relaxed);
                // The printer hangs up when its pipe closes.
                let _ = reply.send(printed);
            }
        }
    }

    /// The position on a line, and its puzzle. Tokens share the batch's tables, and so its goal. Blocks have no
    /// tables, so each line may have its own.
    fn start(&self, text: &str) -> Result<Reading<(Puzzle, Position)>> {
        let reading = read_start(self.puzzle, text)?;
        if self.puzzle.has_blocks() {
            return Ok(reading);
        } else if reading.value.0.fingerprint() != self.puzzle.fingerprint() {
            return Err(Error::new("it has another goal than the batch").fix("give that as --goal"));
        }
        Ok(reading.map(|(_, position)| (self.puzzle.clone(), position)))
    }

    fn answer(&self, line: usize, text: Result<String>) -> io::Result<Printed> {
        let mut out = Vec::new();
        let reading = match text.and_then(|text| self.start(&text)) {
            Ok(reading) => reading,
            Err(error) => {
                let mut report = NoAnswer::new(Status::Invalid, format!("line {line}: {error}"));
                report.line = Some(line);
                match output::is_json() {
                    true => output::write_json(&mut out, &report)?,
                    false => writeln!(out, "{}", report.reason)?,
                }
                return Ok((out, Exit::BadInput));
            }
        };
        let (open, budget) = (self.open.load(Ordering::Relaxed), self.limits.start());
        self.solver.expect(open);
        // The solver shares out its threads and tables itself. Other searches each get a part.
        let mut limits = self.limits.clone();
        if !matches!(self.question, SolveQuestion::Solution(algorithm) if self.solver.uses_tables(algorithm))
        {
            let parts = open.min(budget.threads());
            limits =
                limits.threads(budget.threads() / parts).memory(budget.memory() / parts as u64);
        }
        let (puzzle, position) = reading.value;
        let own_solver = puzzle.has_blocks().then(|| Solver::new(&puzzle));
        let mut report = self.question.ask(
            &puzzle,
            own_solver.as_ref().unwrap_or(&self.solver),
            position,
            &limits,
        );
        report.letters = self.letters;
        report.line = Some(line);
        report.notes = reading.notes;
        report.warnings = self.doubts.to_vec();
        if output::is_json() {
            output::write_json(&mut out, &report)?;
        } else {
            let notes = String::from_iter(report.notes.iter().map(|note| format!(" ({note})")));
            writeln!(out, "line {line}: {}{notes}", text::verdict(&report))?;
        }
        Ok((out, report.status().into()))
    }
}
