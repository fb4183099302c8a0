//! Answers on their way to Python: one report, or a stream of them.

use std::io::{self, Write};
use std::sync::Arc;

use movegraph::host::{self, Budget};
use movegraph::report::{NoAnswer, SolveReport, TourReport};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::Serialize;
use serde_json::json;

use crate::errors::Fault;
use crate::task::{Results, Task};
use crate::work::Work;

/// Python's lists and strings take up to about so many bytes for each byte of their JSON.
const BYTES_PER_JSON_BYTE: u64 = 16;
/// A report with fewer cells times moves than this is spelt in a few milliseconds at most.
const QUICK_SIZE: usize = 1 << 14;
/// How many cells of a path go to Python at a time.
const CELLS_AT_ONCE: usize = 4096;

/// The answer to one question. Its long lists are spelt only if they are asked for.
#[pyclass(frozen, module = "movegraph._native")]
pub(crate) struct Report(Content);

#[derive(Clone)]
enum Content {
    Json(Arc<String>),
    Solve(Arc<SolveReport>),
    /// With its JSON less the paths.
    Tour(Arc<TourReport>, String),
}

impl Report {
    pub(crate) fn of(report: &impl Serialize, work: &Work) -> Result<Self, Fault> {
        Ok(Self(Content::Json(Arc::new(to_json(report, work)?))))
    }

    pub(crate) fn of_solve(report: SolveReport) -> Self {
        Self(Content::Solve(Arc::new(report)))
    }

    pub(crate) fn of_tour(mut report: TourReport) -> Self {
        report.is_quiet = true;
        let summary = json!(report).to_string();
        report.is_quiet = false;
        Self(Content::Tour(Arc::new(report), summary))
    }

    /// `answer`, or else a report of why there is none. Bad input stays a fault.
    pub(crate) fn or_status(answer: Result<Self, Fault>, work: &Work) -> Result<Self, Fault> {
        match answer {
            Err(Fault::Halt(halt)) => Self::of(&NoAnswer::of(&halt, &work.doubts()), work),
            answer => answer,
        }
    }
}

#[pymethods]
impl Report {
    /// Those fields that cost next to nothing.
    fn summary<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let fields = PyDict::new(py);
        match &self.0 {
            Content::Json(_) => {}
            // Parsing even so little JSON would take longer than all the rest of a call's Python.
            Content::Solve(report) => {
                let solution = report.solution();
                fields.set_item("status", json!(report.status()).as_str())?;
                fields.set_item("length", solution.map(|solution| solution.length))?;
                fields.set_item("optimal", solution.is_some_and(|solution| solution.optimal))?;
                fields.set_item("nodes", report.effort.nodes)?;
            }
            Content::Tour(_, json) => return py.import("json")?.call_method1("loads", (json,)),
        }
        Ok(fields.into_any())
    }

    /// The JSON of all fields, as the command prints it.
    fn json(&self, py: Python<'_>) -> PyResult<String> {
        match self.0.clone() {
            Content::Json(json) => Ok(Arc::unwrap_or_clone(json)),
            Content::Solve(report) => {
                let slides = report.solution().map_or(0, |solution| solution.slides.len());
                let size = report.puzzle.board().len().saturating_mul(slides + 1);
                let is_quick = size < QUICK_SIZE && report.all.is_none();
                Work::new().run_here_if(py, is_quick, move |work| to_json(&*report, work))
            }
            Content::Tour(report, _) => {
                let is_quick = report.length() < QUICK_SIZE;
                Work::new().run_here_if(py, is_quick, move |work| to_json(&*report, work))
            }
        }
    }

    /// The names of a tour's cells, in reports that are lists of some thousands.
    fn cells(&self, py: Python<'_>) -> PyResult<Option<Stream>> {
        let Content::Tour(report, _) = self.0.clone() else { return Ok(None) };
        let stream = Stream::start(py, Work::new(), move |work, out| {
            let mut names = report.path().map(|cell| report.puzzle.board().name(cell)).peekable();
            while names.peek().is_some() {
                out.send(Self::of(&Vec::from_iter(names.by_ref().take(CELLS_AT_ONCE)), work)?)?;
            }
            Ok(())
        });
        stream.map(Some)
    }
}

/// Reports, each as soon as it is ready. If they run out early, `Halt` says why.
#[pyclass(frozen, module = "movegraph._native")]
pub(crate) struct Stream(Task<Option<Report>>);

/// Where the work behind a [`Stream`] puts its reports.
pub(crate) struct Outlet<'a> {
    /// The first is `None`, which says that the question is sound.
    results: &'a Results<Option<Report>>,
    is_open: bool,
}

impl Outlet<'_> {
    /// Lets the call return. Until then, bad input raises from the call itself.
    pub(crate) fn open(&mut self) -> Result<(), Fault> {
        if std::mem::replace(&mut self.is_open, true) { Ok(()) } else { self.results.send(None) }
    }

    /// Hands over `report`. It is an error if nobody wants any more.
    pub(crate) fn send(&mut self, report: Report) -> Result<(), Fault> {
        self.open()?;
        self.results.send(Some(report))
    }
}

impl Stream {
    /// Starts `job`, and waits until that opens its outlet.
    pub(crate) fn start(
        py: Python<'_>,
        work: Work,
        job: impl FnOnce(&mut Work, &mut Outlet) -> Result<(), Fault> + Send + 'static,
    ) -> PyResult<Self> {
        let task =
            Task::start(work, |work, results| job(work, &mut Outlet { results, is_open: false }))?;
        task.next(py)?;
        Ok(Self(task))
    }
}

#[pymethods]
impl Stream {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Report>> {
        Ok(self.0.next(py)?.flatten())
    }
}

fn to_json(report: &impl Serialize, work: &Work) -> Result<String, Fault> {
    let most = host::memory() / BYTES_PER_JSON_BYTE;
    written(work, most, |out| Ok(serde_json::to_writer(out, report)?))
}

/// The text that `write` writes, unless that is over `most` bytes or the work is cancelled.
pub(crate) fn written(
    work: &Work,
    most: u64,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<String, Fault> {
    let mut out = Bounded { bytes: Vec::new(), most, budget: work.limits(None).start() };
    match write(&mut out) {
        Ok(()) => String::from_utf8(out.bytes).map_err(|error| Fault::Internal(error.to_string())),
        Err(_) if out.bytes.len() as u64 > most => Err(Fault::TooLarge),
        Err(error) => Err(Fault::Internal(error.to_string())),
    }
}

struct Bounded {
    bytes: Vec<u8>,
    most: u64,
    budget: Budget,
}

impl Write for Bounded {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        // Checking whenever the buffer must grow is often enough, and costs nothing.
        let must_grow = self.bytes.len() + more.len() > self.bytes.capacity();
        if self.bytes.len() as u64 > self.most || must_grow && self.budget.is_cancelled() {
            return Err(io::Error::other("the text was cut short"));
        }
        self.bytes.write(more)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
