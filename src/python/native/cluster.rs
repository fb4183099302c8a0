//! The two ends of a search on many machines. `movegraph.dask` carries the parts and their answers, as JSON.

use std::sync::Arc;

use movegraph::Error;
use movegraph::solve::{Cluster, Part, PartAnswer, Solver};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyIterator};
use serde_json::json;

use crate::keywords::Keywords;
use crate::position::Position;
use crate::report::Report;
use crate::solve::options;
use crate::work::Work;

/// A Python object with the methods `threads` and `search` of a [`Cluster`]. They are called on the thread of
/// the search, and must keep any exception to themselves.
struct Workers {
    object: Py<PyAny>,
    part_nodes: u64,
}

impl Cluster for Workers {
    fn threads(&self) -> usize {
        let ask = |py: Python<'_>| self.object.call_method0(py, "threads")?.extract(py);
        Python::try_attach(ask).and_then(Result::ok).unwrap_or(1)
    }

    fn part_nodes(&self) -> u64 {
        self.part_nodes
    }

    fn search(&self, parts: Vec<Part>) -> Box<dyn Iterator<Item = Option<PartAnswer>> + '_> {
        let parts = Vec::from_iter(parts.iter().map(|part| json!(part).to_string()));
        let start = |py: Python<'_>| {
            self.object.bind(py).call_method1("search", (parts,))?.try_iter().map(Bound::unbind)
        };
        Box::new(Answers(Python::try_attach(start).and_then(Result::ok)))
    }
}

/// A Python generator of answers.
struct Answers(Option<Py<PyIterator>>);

impl Iterator for Answers {
    type Item = Option<PartAnswer>;

    fn next(&mut self) -> Option<Option<PartAnswer>> {
        let generator = self.0.as_ref()?;
        let next = |py: Python<'_>| generator.bind(py).clone().next()?.ok()?.extract().ok();
        let answer: Option<String> = Python::try_attach(next)??;
        Some(answer.and_then(|answer| serde_json::from_str(&answer).ok()))
    }
}

impl Drop for Answers {
    /// Lets go of the generator now, so that it cancels the parts that remain.
    fn drop(&mut self) {
        Python::try_attach(|_| self.0 = None);
    }
}

/// Solves `start`, with its long passes searched by `workers`.
#[pyfunction]
pub(crate) fn solve_on_cluster(
    py: Python<'_>,
    start: Py<Position>,
    workers: Py<PyAny>,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<Report> {
    let mut keywords = Keywords::new(keywords)?;
    let options = options(&mut keywords)?;
    let part_nodes = keywords.number("part_nodes", 1..=usize::MAX)?;
    let part_nodes = part_nodes.map_or(Part::USUAL_NODES, |nodes| nodes as u64);
    Work::of(keywords, &start.get().all_doubts())?.run(py, move |work| {
        let Position { puzzle, position, .. } = start.get();
        let solver =
            Solver::new(puzzle).with_cluster(Arc::new(Workers { object: workers, part_nodes }));
        let mut report = options.ask(puzzle, &solver, position.clone(), &work.limits(None))?;
        report.warnings = start.get().all_doubts();
        Ok(Report::of_solve(report))
    })
}

/// Searches one `part` of the search from `start`, on one thread.
#[pyfunction]
pub(crate) fn search_part(py: Python<'_>, start: Py<Position>, part: String) -> PyResult<String> {
    Work::new().run(py, move |work| {
        let part: Part = serde_json::from_str(&part).map_err(|error| {
            Error::new(format!("the part comes from another release: {error}"))
                .fix("install the same release of movegraph on every machine")
        })?;
        let Position { opened, puzzle, .. } = start.get();
        let outcome = opened.solver(puzzle).search_part(&part, &work.limits(None).threads(1))?;
        Ok(json!(outcome.into_result()?).to_string())
    })
}
