//! `check`: a puzzle's board, its flaws, its clues and its levels.

mod flaws;

use std::time::Duration;

pub use flaws::{Flaw, FlawKind};
use serde::{Serialize, Serializer};

use super::clues::ClueFacts;
use super::facts::Facts;
use super::publish::own_levels;
use super::setup::{Listener, Setup, TourOptions, refuse};
use super::spelling::Streamed;
use super::status::Failure;
use crate::board::Cell;
use crate::error::Result;
use crate::host::Limits;
use crate::levels::{Campaign, CampaignLevel};
use crate::look;
use crate::outcome::Outcome;
use crate::puzzle::{Game, Grade, Puzzle};

/// How long the completion of a file's clues may take, and then their grade, unless the user says.
const CLUES_TIME: Duration = Duration::from_secs(5);
/// The same for the proofs of all a file's levels.
const LEVELS_TIME: Duration = Duration::from_secs(60);

/// All that is worth telling an author of a puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckReport {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its size, its parts, its positions and its start.
    pub facts: Facts,
    /// The number of cells of each colour, if the board is bipartite.
    pub colours: Option<[usize; 2]>,
    /// The cells without which a part would fall into several.
    pub cut_cells: Vec<Cell>,
    /// What its author probably did not intend. They are not looked for above [`Facts::MOST_COUNTED_CELLS`].
    pub flaws: Vec<Flaw>,
    /// What its given steps or waypoints allow, if it has any.
    pub clues: Option<ClueFacts>,
    /// The levels of its file.
    pub levels: Vec<LevelFacts>,
    /// Why its file may have been meant otherwise than it was read. The caller fills these in.
    pub warnings: Vec<String>,
}

/// What is proven of one of a file's `[[levels]]`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LevelFacts {
    /// Its title.
    pub title: Option<String>,
    /// The name of the puzzle that it is played on.
    pub puzzle: String,
    /// The moves of its best known solution. A tour has none.
    pub par: Option<usize>,
    /// Whether no solution is shorter than the par.
    pub proven: Option<bool>,
    /// The grade of its clues.
    pub grade: Option<Grade>,
    /// Which solutions pass it.
    pub pass: Pass,
}

/// Which solutions pass a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Pass {
    /// Every one.
    Any,
    /// Only one that meets the par.
    Shortest,
}

impl LevelFacts {
    /// The facts of each level of `campaign`.
    pub fn all(campaign: &Campaign) -> Vec<Self> {
        let facts = |level: &CampaignLevel| Self {
            title: level.title.clone(),
            puzzle: campaign.puzzles()[level.puzzle].name(),
            par: level.par.map(|par| par.moves),
            proven: level.par.map(|par| par.is_proven),
            grade: level.grade,
            pass: if level.passes_on_any || level.par.is_none() {
                Pass::Any
            } else {
                Pass::Shortest
            },
        };
        campaign.levels().iter().map(facts).collect()
    }
}

impl CheckReport {
    /// Examines the puzzle of `setup` with its assets and its levels, or else the clues that `tour` puts
    /// on its board. `limits` gives the limits of one search, from the time that it has unless the user
    /// has set another.
    pub fn ask(
        setup: &Setup,
        tour: &TourOptions,
        limits: impl Fn(Duration) -> Limits,
        listener: &mut impl Listener,
    ) -> Result<Self, Failure> {
        let puzzle = match tour.are_given() {
            true => with_clues(setup, tour, listener)?,
            false => setup.puzzle(listener)?,
        };
        look::load(puzzle.assets())?;
        let has_own_levels = puzzle.has_levels() && !tour.are_given();
        let own = has_own_levels.then(|| own_levels(&puzzle, &limits(LEVELS_TIME), listener));
        Ok(Self::new(&puzzle, own.transpose()?.as_ref(), &limits(CLUES_TIME))?)
    }

    /// Examines `puzzle`, whose file's own levels are `campaign`. The `limits` are for the search of
    /// its clues. It is an error if the board is too large to store.
    pub fn new(puzzle: &Puzzle, campaign: Option<&Campaign>, limits: &Limits) -> Result<Self> {
        let board = puzzle.board();
        board.check_storable()?;
        let has_clues = puzzle.tour().clues().is_some();
        let (facts, mut flaws) = (Facts::of(puzzle), Vec::new());
        if board.len() <= Facts::MOST_COUNTED_CELLS {
            flaws = Flaw::of_shape(puzzle);
            if matches!(facts.start, Some(Outcome::Impossible(_))) {
                flaws.extend(Flaw::of_start(puzzle));
            }
            if puzzle.game() == Game::Tour && !has_clues {
                flaws.extend(Flaw::of_tour(puzzle, limits));
            }
        }
        Ok(Self {
            puzzle: puzzle.clone(),
            facts,
            flaws,
            colours: board.colour_counts(),
            cut_cells: board.cut_cells(),
            clues: has_clues.then(|| ClueFacts::of(puzzle, limits)).transpose()?,
            levels: campaign.map(LevelFacts::all).unwrap_or_default(),
            warnings: Vec::new(),
        })
    }

    /// Whether the puzzle's tokens matter, which they do not if it is only meant for tours.
    pub fn is_for_sliding(&self) -> bool {
        flaws::is_for_sliding(&self.puzzle)
    }

    /// Why the puzzle's start cannot reach its goal, if it cannot.
    pub fn warning(&self) -> Option<String> {
        let Some(Outcome::Impossible(obstacle)) = &self.facts.start else { return None };
        Some(format!("the start cannot reach the goal: {obstacle}"))
    }
}

/// The board of `setup` under `tour`, which must leave it with clues.
fn with_clues(setup: &Setup, tour: &TourOptions, listener: &mut impl Listener) -> Result<Puzzle> {
    let puzzle = setup.board(if tour.waypoints.is_some() { "adjacent" } else { "king" })?;
    puzzle.board().check_storable()?;
    let puzzle = tour.apply(&puzzle, listener)?;
    if puzzle.tour().clues().is_none() {
        refuse("a check with no clues", &tour.end_flags())?;
    }
    Ok(puzzle)
}

#[derive(Serialize)]
struct FlawJson<'a> {
    kind: FlawKind,
    cells: Vec<String>,
    message: &'a str,
}

#[derive(Serialize)]
struct CheckJson<'a, Cells, Coordinates, Edges> {
    name: String,
    cells: Cells,
    coordinates: Coordinates,
    edges: Edges,
    parts: &'a [usize],
    colours: Option<[usize; 2]>,
    cut_cells: Vec<String>,
    flaws: Vec<FlawJson<'a>>,
    reachable: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clues: Option<&'a ClueFacts>,
    warning: Option<String>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    warnings: &'a [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    levels: &'a [LevelFacts],
}

impl Serialize for CheckReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let board = self.puzzle.board();
        let names = |cells: &[Cell]| cells.iter().map(|&cell| board.name(cell)).collect();
        let flaws = self.flaws.iter().map(|Flaw { kind, cells, message }| FlawJson {
            kind: *kind,
            cells: names(cells),
            message,
        });
        let centre = |cell: Cell| board.centre(cell).map(|along| (along * 1e4).round() / 1e4);
        CheckJson {
            name: self.puzzle.name(),
            cells: Streamed(|| board.cells().map(|cell| board.name(cell))),
            coordinates: Streamed(|| board.cells().map(centre)),
            edges: Streamed(|| board.edges().map(|(a, b)| [board.name(a), board.name(b)])),
            parts: &self.facts.parts,
            colours: self.colours,
            cut_cells: names(&self.cut_cells),
            flaws: flaws.collect(),
            reachable: self.facts.reachable.as_deref(),
            clues: self.clues.as_ref(),
            warning: self.warning(),
            warnings: &self.warnings,
            levels: &self.levels,
        }
        .serialize(serializer)
    }
}
