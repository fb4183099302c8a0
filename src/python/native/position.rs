//! A position, and the cheap calls on it.

use std::sync::Arc;

use movegraph::text::Move;
use movegraph::{Error, Slide, Token};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::errors::value_error;
use crate::puzzle::Opened;

/// A position always travels with the puzzle that it was read on, so no call can mix up two puzzles.
#[pyclass(frozen, module = "movegraph._native")]
pub(crate) struct Position {
    pub(crate) opened: Arc<Opened>,
    /// That of `opened`, or one with the goal or the blocks that came with the position.
    pub(crate) puzzle: movegraph::Puzzle,
    pub(crate) position: movegraph::Position,
    /// About its text. They were shown when that was read.
    pub(crate) doubts: Vec<String>,
}

impl Position {
    /// The doubts about the puzzle and the position.
    pub(crate) fn all_doubts(&self) -> Vec<String> {
        [&self.opened.doubts[..], &self.doubts].concat()
    }

    /// The position after the slide between the cells with these names.
    fn moved(&self, from: &str, to: &str) -> movegraph::Result<movegraph::Position> {
        let (puzzle, board) = (&self.puzzle, self.puzzle.board());
        let slide = Slide { from: board.cell(from)?, to: board.cell(to)? };
        if puzzle.allows(&self.position, slide) {
            let mut position = self.position.clone();
            puzzle.apply(&mut position, slide);
            return Ok(position);
        }
        let replay = puzzle.replay(&self.position, &[Move::Slide(slide)]);
        let Some(illegal) = replay.illegal else { return Ok(replay.position) };
        Err(Error::new(format!("the move is illegal: {}", illegal.explain(puzzle)))
            .fix("`Puzzle.moves` lists the legal ones"))
    }
}

/// The label of `token` in Python: an `int` if it is a plain number, 0 for a blank, and otherwise text.
fn label<'py>(
    py: Python<'py>,
    puzzle: &movegraph::Puzzle,
    token: Token,
) -> PyResult<Bound<'py, PyAny>> {
    if token.is_blank() {
        return 0.into_bound_py_any(py);
    }
    let label = puzzle.label(token);
    // `07` and `7` are two labels.
    match label.parse::<u64>() {
        Ok(number) if !label.starts_with(['0', '+']) => number.into_bound_py_any(py),
        _ => label.into_bound_py_any(py),
    }
}

/// The labels of `position`, in reading order.
pub(crate) fn labels<'py>(
    py: Python<'py>,
    puzzle: &movegraph::Puzzle,
    position: &movegraph::Position,
) -> PyResult<Bound<'py, PyTuple>> {
    let labels = position.tokens().iter().map(|&token| label(py, puzzle, token));
    PyTuple::new(py, labels.collect::<PyResult<Vec<_>>>()?)
}

#[pymethods]
impl Position {
    fn text(&self) -> String {
        self.puzzle.write_position(&self.position)
    }

    /// The goal that came with it, unless that is the puzzle's own.
    fn own_goal(&self) -> Option<String> {
        let usual = self.opened.sliding().ok().filter(|_| self.opened.setup.goal.is_none())?;
        let goal = (!usual.has_same_tokens(&self.puzzle)).then(|| self.puzzle.write_goal())?;
        (goal != usual.write_goal()).then_some(goal)
    }

    fn labels<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        labels(py, &self.puzzle, &self.position)
    }

    /// Every legal slide, as the names of its two cells.
    fn moves(&self) -> Vec<(String, String)> {
        let board = self.puzzle.board();
        let slides = self.puzzle.slides(&self.position).into_iter();
        slides.map(|slide| (board.name(slide.from), board.name(slide.to))).collect()
    }

    /// The position after a slide.
    fn after(&self, py: Python<'_>, source: &str, target: &str) -> PyResult<Self> {
        let position = self.moved(source, target).map_err(|error| value_error(py, &error))?;
        let (opened, puzzle) = (Arc::clone(&self.opened), self.puzzle.clone());
        Ok(Self { opened, puzzle, position, doubts: Vec::new() })
    }

    fn is_solved(&self) -> bool {
        self.puzzle.is_solved(&self.position)
    }
}
