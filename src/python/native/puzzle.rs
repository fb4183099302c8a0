//! A puzzle under its flags, with the solver that keeps its tables.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};

use movegraph::host::files;
use movegraph::host::threads::lock;
use movegraph::report::{self, Listener, Origin, Setup};
use movegraph::solve::Solver;
use movegraph::studio::Archive;
use movegraph::text::{self, Letters};
use movegraph::{Blocks, Board, Error, Metric, PuzzleName, Wrap};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::{Deserialize, Serialize};

use crate::errors::Fault;
use crate::keywords::{Keywords, given_text};
use crate::position::Position;
use crate::work::Work;

/// A board or a text up to this size is read in a few milliseconds at most.
const QUICK_TO_READ: usize = 4096;

/// All that it takes to open a puzzle again, on any machine. A pickle holds it.
#[derive(Serialize, Deserialize)]
enum Recipe {
    Size([usize; 3]),
    Bundled(String),
    Text { name: String, text: String },
    File(Archive),
    Graph { names: Vec<String>, edges: Vec<(usize, usize)> },
}

impl Recipe {
    fn origin(&self) -> movegraph::Result<Origin> {
        Ok(Origin::Puzzle(match self {
            Self::Size(sides) => return Ok(Origin::Size(*sides)),
            Self::Bundled(name) => PuzzleName::Bundled(name).open()?,
            Self::Text { name, text } => movegraph::Puzzle::parse_any(name, text)?,
            Self::File(archive) => archive.open()?,
            Self::Graph { names, edges } => {
                movegraph::Puzzle::new(Board::from_edges(names, edges)?)
            }
        }))
    }
}

#[pyclass(frozen, module = "movegraph._native")]
pub(crate) struct Puzzle(pub(crate) Arc<Opened>);

pub(crate) struct Opened {
    recipe: Arc<Recipe>,
    pub(crate) setup: Setup,
    /// Under `moves` and `wrap` alone. A size has adjacent moves.
    board: movegraph::Puzzle,
    /// Under all the flags. A huge board has only tours, and a size with a goal may need a position.
    sliding: movegraph::Result<movegraph::Puzzle>,
    /// About the file and the goal. They were shown when those were read.
    pub(crate) doubts: Vec<String>,
    solver: OnceLock<Arc<Solver>>,
    /// That of the last position which brought its own goal or tokens, with its puzzle's fingerprint.
    other_solver: Mutex<Option<(u128, Arc<Solver>)>>,
}

impl Opened {
    fn new(recipe: Arc<Recipe>, setup: Setup, work: &mut Work) -> Result<Arc<Self>, Fault> {
        let (board, sliding) = (setup.board("adjacent")?, setup.puzzle(work));
        let has_flags = setup.goal.is_some() || setup.blocks.is_some() || setup.metric.is_some();
        if has_flags && !setup.needs_position() {
            sliding.clone()?;
        }
        let (solver, other_solver) = Default::default();
        let doubts = work.doubts();
        Ok(Arc::new(Self { recipe, setup, board, sliding, doubts, solver, other_solver }))
    }

    /// The puzzle on which tokens slide.
    pub(crate) fn sliding(&self) -> movegraph::Result<&movegraph::Puzzle> {
        self.sliding.as_ref().map_err(Error::clone)
    }

    /// The solver of `puzzle`, which is this one or came with a position on it.
    pub(crate) fn solver(&self, puzzle: &movegraph::Puzzle) -> Arc<Solver> {
        let new = || Arc::new(Solver::new(puzzle));
        let is_own = |own: &movegraph::Puzzle| {
            own.has_same_tokens(puzzle) && own.metric() == puzzle.metric()
        };
        if self.sliding.as_ref().is_ok_and(is_own) {
            return Arc::clone(self.solver.get_or_init(new));
        } else if puzzle.has_blocks() {
            // Blocks have no tables to keep.
            return new();
        }
        let (fingerprint, mut other) = (puzzle.fingerprint(), lock(&self.other_solver));
        other.take_if(|(own, _)| *own != fingerprint);
        Arc::clone(&other.get_or_insert_with(|| (fingerprint, new())).1)
    }

    fn is_quick_to_read(&self) -> bool {
        self.board.board().len() <= QUICK_TO_READ
    }
}

impl Puzzle {
    /// The puzzle that `open` gives, with no flags.
    fn opened(
        py: Python<'_>,
        open: impl FnOnce() -> movegraph::Result<(Origin, Recipe)> + Send + 'static,
    ) -> PyResult<Self> {
        Work::new().run(py, |work| {
            let (origin, recipe) = open()?;
            if let Origin::Puzzle(puzzle) = &origin {
                work.accept(puzzle.remarks());
            }
            Opened::new(Arc::new(recipe), Setup::new(origin), work).map(Self)
        })
    }

    fn of_recipe(py: Python<'_>, recipe: Recipe) -> PyResult<Self> {
        Self::opened(py, || Ok((recipe.origin()?, recipe)))
    }

    /// The position that `make` finds on the puzzle.
    fn position(
        &self,
        py: Python<'_>,
        is_quick: bool,
        make: impl FnOnce(&Opened, &mut Work) -> movegraph::Result<Start> + Send + 'static,
    ) -> PyResult<Position> {
        let opened = Arc::clone(&self.0);
        Work::new().run_here_if(py, is_quick && opened.is_quick_to_read(), move |work| {
            let (puzzle, position) = make(&opened, work)?;
            Ok(Position { opened, puzzle, position, doubts: work.doubts() })
        })
    }
}

type Start = (movegraph::Puzzle, movegraph::Position);

#[pymethods]
impl Puzzle {
    /// A size, a bundled puzzle or a file. With `is_a_path` it can only be a file.
    #[staticmethod]
    fn open(py: Python<'_>, name: PathBuf, is_a_path: bool) -> PyResult<Self> {
        Self::opened(py, move || {
            let recipe = match PuzzleName::new(&name) {
                PuzzleName::Size(sides) if !is_a_path => Recipe::Size(sides),
                PuzzleName::Bundled(name) if !is_a_path => Recipe::Bundled(name.to_owned()),
                _ => {
                    let (puzzle, archive) = Archive::load(&name)?;
                    return Ok((Origin::Puzzle(puzzle), Recipe::File(archive)));
                }
            };
            Ok((recipe.origin()?, recipe))
        })
    }

    #[staticmethod]
    fn parse(py: Python<'_>, name: String, text: String) -> PyResult<Self> {
        Self::of_recipe(py, Recipe::Text { name, text })
    }

    #[staticmethod]
    fn of_graph(py: Python<'_>, names: Vec<String>, edges: Vec<(usize, usize)>) -> PyResult<Self> {
        Self::of_recipe(py, Recipe::Graph { names, edges })
    }

    /// The puzzle whose `recipe` this is.
    #[staticmethod]
    fn restore(py: Python<'_>, recipe: &str) -> PyResult<Self> {
        let recipe = serde_json::from_str(recipe).map_err(|error| {
            PyValueError::new_err(format!("the pickle is of another release of movegraph: {error}"))
        })?;
        Self::of_recipe(py, recipe)
    }

    /// What `restore` needs to open the puzzle again, with no flags.
    fn recipe(&self) -> String {
        serde_json::to_string(&*self.0.recipe).expect("a recipe is plain data")
    }

    /// The same puzzle under these flags alone.
    fn with_flags(&self, py: Python<'_>, keywords: &Bound<'_, PyDict>) -> PyResult<Self> {
        let mut keywords = Keywords::new(keywords)?;
        let mut setup = Setup::new(self.0.setup.origin.clone());
        setup.moves = keywords.string("moves")?;
        setup.wrap = keywords.choice("wrap", Wrap::NAMES)?;
        setup.goal = keywords.text("goal")?;
        setup.blocks = keywords.choice("blocks", Blocks::NAMES)?;
        setup.metric = keywords.choice("metric", Metric::NAMES)?;
        let (recipe, doubts) = (Arc::clone(&self.0.recipe), self.0.board.remarks().warnings);
        Work::of(keywords, &doubts)?.run(py, |work| Opened::new(recipe, setup, work).map(Self))
    }

    fn name(&self) -> String {
        self.0.board.name()
    }

    fn description(&self) -> Option<&str> {
        self.0.board.description()
    }

    fn size(&self) -> usize {
        self.0.board.board().len()
    }

    /// The names of the cells, in reading order.
    fn cells(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        let board = self.0.board.board().clone();
        Work::new().run_here_if(py, self.0.is_quick_to_read(), move |_| {
            board.check_storable()?;
            Ok(board.cells().map(|cell| board.name(cell)).collect())
        })
    }

    /// The position in `text`, which may bring its own goal or blocks.
    fn read(&self, py: Python<'_>, text: String) -> PyResult<Position> {
        self.position(py, text.len() <= QUICK_TO_READ, |opened, work| {
            let (setup, text) = (&opened.setup, given_text(text));
            match setup.needs_position() {
                true => setup.start(&text, work),
                false => setup.start_on(opened.sliding()?, &text, work),
            }
        })
    }

    /// The position that the moves in `text` make of the goal.
    fn scrambled(&self, py: Python<'_>, keywords: &Bound<'_, PyDict>) -> PyResult<Position> {
        let mut keywords = Keywords::new(keywords)?;
        let moves = given_text(keywords.string("scramble")?.unwrap_or_default());
        let letters = keywords.choice("letters", Letters::NAMES)?;
        keywords.finish()?;
        self.position(py, false, move |opened, work| {
            let puzzle = opened.sliding()?;
            let moves = moves.read(work, |moves| text::read_moves(puzzle, moves))?;
            let position = report::scrambled(puzzle, moves, report::letters_on(puzzle, letters)?)?;
            Ok((puzzle.clone(), position))
        })
    }

    fn start(&self, py: Python<'_>) -> PyResult<Option<Position>> {
        let Some(start) = self.0.sliding().ok().and_then(|puzzle| puzzle.start().cloned()) else {
            return Ok(None);
        };
        self.position(py, true, |opened, _| Ok((opened.sliding()?.clone(), start))).map(Some)
    }

    fn goal(&self, py: Python<'_>) -> PyResult<Position> {
        self.position(py, true, |opened, _| {
            let puzzle = opened.sliding()?;
            Ok((puzzle.clone(), puzzle.goal().clone()))
        })
    }
}

#[pyfunction]
pub(crate) fn bundled_names() -> Vec<&'static str> {
    movegraph::Puzzle::bundled_names().collect()
}

/// The text of a file, in any encoding that the command reads.
#[pyfunction]
pub(crate) fn read_file(py: Python<'_>, path: PathBuf) -> PyResult<String> {
    Work::new().run(py, move |_| Ok(files::read_file(&path)?))
}
