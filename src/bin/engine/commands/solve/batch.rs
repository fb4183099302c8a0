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
use std::thread;
use std::time::Duration;

use movegraph::host::{files, threads};
use movegraph::solve::{Algorithm, Solver};
use movegraph::text::{BatchLine, batch_lines};
use movegraph::{Limits, Puzzle, Result};

use super::report::SolveReport;
use crate::exit::{CommandResult, Exit};
use crate::flags::JsonFlag;
use crate::output;

/// How many lines the reader may be ahead of the printer.
const WINDOW: usize = 1024;

/// How often a worker with nothing to do looks at the cancel flag.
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
    algorithm: Algorithm,
    limits: Limits,
    json: bool,
    /// The lines that are read and not yet answered.
    open: Arc<AtomicUsize>,
}

pub(super) fn run(
    puzzle: &Puzzle,
    name: &str,
    algorithm: Algorithm,
    limits: &Limits,
    format: JsonFlag,
) -> CommandResult {
    let source: Box<dyn Read + Send> = match name {
        "-" => Box::new(io::stdin()),
        _ => Box::new(File::open(name).map_err(|error| files::unreadable(name, &error))?),
    };
    let abandoned = Arc::new(AtomicBool::new(false));
    let batch = Batch {
        puzzle,
        solver: Solver::new(puzzle),
        algorithm,
        limits: limits.clone().cancel(Arc::clone(&abandoned)),
        json: format.json || !io::stdout().is_terminal(),
        open: Arc::default(),
    };
    let ((queue, jobs), (order, replies)) = (mpsc::channel(), mpsc::sync_channel(WINDOW));
    let open = Arc::clone(&batch.open);
    // The reader may wait on its input for ever, so it is joined only once it has hung up.
    let reader = thread::spawn(move || read(source, &open, &queue, &order));
    let jobs = Mutex::new(jobs);
    let exit = thread::scope(|scope| {
        scope.spawn(|| threads::on_each(limits.start().threads(), |_| batch.work(&jobs)));
        let exit = print(replies);
        abandoned.store(true, Ordering::Relaxed);
        exit
    })?;
    if limits.start().is_cancelled() {
        return Ok(exit.max(Exit::GaveUp));
    }
    reader
        .join()
        .expect("the reader does not panic")
        .map_err(|error| files::unreadable(name, &error))?;
    Ok(exit)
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
fn print(replies: Receiver<Receiver<Printed>>) -> io::Result<Exit> {
    let mut worst = Exit::Done;
    for (text, exit) in replies.into_iter().map_while(|reply| reply.recv().ok()) {
        output::print(|out| out.write_all(&text))?;
        worst = worst.max(exit);
    }
    Ok(worst)
}

impl Batch<'_> {
    fn work(&self, jobs: &Mutex<Receiver<LineJob>>) {
        let budget = self.limits.start();
        let next = || threads::lock(jobs).recv_timeout(POLL);
        loop {
            match next() {
                // Dropping the job ends the printing there.
                Ok(_) | Err(mpsc::RecvTimeoutError::Timeout) if budget.is_cancelled() => return,
                Ok(job) => {
                    let printed =
                        self.answer(job.line, job.text).expect("writing to memory cannot fail");
                    self.open.fetch_sub(1, Ordering::Relaxed);
                    // The printer hangs up when its pipe closes.
                    let _ = job.reply.send(printed);
                }
                Err(mpsc::RecvTimeoutError::Timeout) => {}
                Err(mpsc::RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    fn answer(&self, line: usize, text: Result<String>) -> io::Result<Printed> {
        let mut out = Vec::new();
        let position = match text.and_then(|text| self.puzzle.read_position(&text)) {
            Ok(position) => position,
            Err(error) => {
                let reason = format!("line {line}: {error}");
                let status = Exit::BadInput.status("solved");
                let invalid =
                    serde_json::json!({ "line": line, "status": status, "reason": reason });
                match self.json {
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
        if !self.solver.uses_tables(self.algorithm) {
            let parts = open.min(budget.threads());
            limits =
                limits.threads(budget.threads() / parts).memory(budget.memory() / parts as u64);
        }
        let answer =
            SolveReport::search(self.puzzle, &self.solver, position, self.algorithm, &limits);
        match self.json {
            true => answer.write_json(&mut out, Some(line), false)?,
            false => writeln!(out, "line {line}: {}", answer.verdict())?,
        }
        Ok((out, answer.exit()))
    }
}
