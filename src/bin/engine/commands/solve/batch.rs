//! A batch: lines in, answers out in the same order, each as soon as it is ready.
//!
//! One thread reads. For each line it queues a job for the workers, and the receiving end of that
//! job's own channel for the printer. The printer's queue is bounded, so a batch of any length
//! takes constant memory.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use movegraph::host::{Budget, files, threads};
use movegraph::solve::Solver;
use movegraph::text::{BatchLine, Letters, Reading, batch_lines, read_start};
use movegraph::{Error, Limits, Position, Puzzle, Result};

use super::Args;
use super::question::Question;
use super::report::SolveReport;
use crate::exit::{CommandResult, Exit};
use crate::input::{self, Argument};
use crate::{output, remarks};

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
    question: Question,
    letters: Letters,
    limits: Limits,
    /// The lines that are read and not yet answered.
    open: Arc<AtomicUsize>,
}

/// Where the lines come from. It is shared, so that it outlasts a thread that could not start.
type Lines = Arc<Mutex<Box<dyn Read + Send>>>;

pub(super) fn run(puzzle: &Puzzle, file: &Argument, args: &Args, limits: &Limits) -> CommandResult {
    let unreadable = |error: io::Error| files::unreadable(&file.path().to_string_lossy(), &error);
    let source: Box<dyn Read + Send> = match file.is_stdin() {
        true => Box::new(input::claim_stdin()?),
        false => Box::new(File::open(file.path()).map_err(unreadable)?),
    };
    if !io::stdout().is_terminal() {
        output::choose_json();
    }
    if !output::is_json() && args.letters.letters.is_some() {
        let cause = "a batch on a terminal prints no moves for --letters";
        return Err(Error::new(cause).fix("add --json").into());
    }
    if !output::is_json() && matches!(args.question.question()?, Question::AllShortest(_)) {
        let cause = "a batch on a terminal lists no solutions for --all";
        return Err(Error::new(cause).fix("add --json").into());
    }
    remarks::no_effect("a batch's sentences", &[("--full", args.full.full && !output::is_json())]);
    let abandoned = Arc::new(AtomicBool::new(false));
    let batch = Batch {
        puzzle,
        solver: Solver::new(puzzle),
        question: args.question.question()?,
        letters: args.letters.on(puzzle)?,
        limits: limits.clone().cancel(Arc::clone(&abandoned)),
        open: Arc::default(),
    };
    let (source, is_cancelled) = (Arc::new(Mutex::new(source)), || limits.start().is_cancelled());
    let (exit, read) = match batch.on_threads(&source, &abandoned) {
        // The reader may wait on its input for ever, so it is joined only once it has hung up.
        Some((printed, reader)) => match printed? {
            exit if is_cancelled() => (exit, Ok(())),
            exit => (exit, reader.join().expect("the reader does not panic")),
        },
        None => batch.on_this_thread(&source)?,
    };
    read.map_err(unreadable)?;
    Ok(if is_cancelled() { exit.max(Exit::GaveUp) } else { exit })
}

/// Queues every line that holds more than a comment.
fn read(
    source: impl Read,
    open: &AtomicUsize,
    queue: &Sender<LineJob>,
    order: &SyncSender<Receiver<Printed>>,
) -> io::Result<()> {
    for line in batch_lines(source) {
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
    for (text, exit) in begun.map_while(|reply: Receiver<Printed>| reply.recv().ok()) {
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
    /// Prints the answers, and returns how that ended and the reader. `None`, with nothing read, if
    /// the system refuses the threads.
    fn on_threads(
        &self,
        source: &Lines,
        abandoned: &AtomicBool,
    ) -> Option<(io::Result<Exit>, JoinHandle<io::Result<()>>)> {
        let ((queue, jobs), (order, replies)) = (mpsc::channel(), mpsc::sync_channel(WINDOW));
        let (source, open, jobs) = (Arc::clone(source), Arc::clone(&self.open), Mutex::new(jobs));
        let reader = move || read(&mut *threads::lock(&source), &open, &queue, &order);
        let workers = || threads::on_each(self.limits.start().threads(), |_| self.work(&jobs));
        thread::scope(|scope| {
            thread::Builder::new().spawn_scoped(scope, workers).ok()?;
            let reader = thread::Builder::new().spawn(reader).ok()?;
            let printed = print(replies, &self.limits.start());
            abandoned.store(true, Ordering::Relaxed);
            Some((printed, reader))
        })
    }

    /// Answers one line after another. Returns the exit, and how the reading ended.
    fn on_this_thread(&self, source: &Lines) -> io::Result<(Exit, io::Result<()>)> {
        let (mut worst, budget) = (Exit::Done, self.limits.start());
        self.open.store(1, Ordering::Relaxed);
        for line in batch_lines(&mut *threads::lock(source)).take_while(|_| !budget.is_cancelled())
        {
            let (text, exit) = match line {
                Ok(line) => self.answer(line.number, line.text)?,
                Err(error) => return Ok((worst, Err(error))),
            };
            output::print(|out| out.write_all(&text))?;
            worst = worst.max(exit);
        }
        Ok((worst, Ok(())))
    }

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

    /// The position on a line. All lines share the puzzle's tables, and so its goal.
    fn position(&self, text: &str) -> Result<Reading<Position>> {
        let reading = read_start(self.puzzle, text)?;
        if reading.value.0.fingerprint() != self.puzzle.fingerprint() {
            return Err(Error::new("it has another goal than the batch").fix("give that as --goal"));
        }
        Ok(reading.map(|(_, position)| position))
    }

    fn answer(&self, line: usize, text: Result<String>) -> io::Result<Printed> {
        let mut out = Vec::new();
        let reading = match text.and_then(|text: String| self.position(&text)) {
            Ok(reading) => reading,
            Err(error) => {
                let reason = format!("line {line}: {error}");
                let status = Exit::BadInput.status("solved");
                let invalid =
                    serde_json::json!({ "line": line, "status": status, "reason": reason });
                match output::is_json() {
                    true => output::write_json(&mut out, &invalid)?,
                    false => writeln!(out, "{reason}")?,
                }
                return Ok((out, Exit::BadInput));
            }
        };
        let (open, budget) = (self.open.load(Ordering::Relaxed), self.limits.start());
        self.solver.expect(open);
        // The solver shares out its threads and tables itself. Other searches each get a part.
        let mut limits = self.limits.clone();
        if !matches!(self.question, Question::Solution(algorithm) if self.solver.uses_tables(algorithm))
        {
            let parts = open.min(budget.threads());
            limits =
                limits.threads(budget.threads() / parts).memory(budget.memory() / parts as u64);
        }
        let mut answer =
            SolveReport::search(self.puzzle, &self.solver, reading.value, self.question, &limits);
        (answer.letters, answer.notes) = (self.letters, reading.notes);
        match output::is_json() {
            true => answer.write_json(&mut out, Some(line), false)?,
            false => {
                let notes = answer.notes.iter().map(|note: &String| format!(" ({note})"));
                writeln!(out, "line {line}: {}{}", answer.verdict(), String::from_iter(notes))?
            }
        }
        Ok((out, answer.exit()))
    }
}
