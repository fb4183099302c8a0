//! All that is known of a draft at once: its mistakes, its drawing and its cheap facts.

use std::collections::BTreeSet;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::blocks;
use super::document::Document;
use super::drawing::{to_svg, to_svg_with_names, without_pictures};
use super::edit::entry_order;
use super::facts::{self, Verdict};
use super::intake::named_files;
use super::questions::Question;
use super::slots::{self, Slot};
use crate::board::{Board, Cell, Point};
use crate::error::{Error, Mistake, Result};
use crate::look::{self, Colour, Folder, Role, Scheme, Theme};
use crate::puzzle::{Game, Puzzle, text};
use crate::report::Flaw;
use crate::slide::{Metric, Token};
use crate::view::svg::{Picture, token_colours};
use crate::words::grouped;

/// A larger board is only checked, since drawing it would hold up each key.
const MOST_DRAWN_CELLS: usize = 2500;
/// The same for the box around the cells, all of which can be drawn on.
const MOST_DRAWN_PLACES: u64 = 10_000;
const MOST_MISTAKES: usize = 20;

/// A text, as far as it can be understood.
pub(super) struct Reading {
    /// Less its levels or its pictures, if only those are at fault.
    pub(super) puzzle: Option<Puzzle>,
    pub(super) error: Option<Error>,
}

impl Reading {
    pub(super) fn new(text: &str, folder: &Folder) -> Self {
        let (puzzle, error) = match Puzzle::parse_in(text, folder, true) {
            Ok(puzzle) => (Some(puzzle), None),
            Err(error) => (Puzzle::parse_in(text, folder, false).ok(), Some(error)),
        };
        match puzzle.as_ref().and_then(|puzzle| look::load(puzzle.assets()).err()) {
            None => Self { puzzle, error },
            missing => {
                Self { puzzle: puzzle.as_ref().map(without_pictures), error: error.or(missing) }
            }
        }
    }

    /// The puzzle, if it is small enough to draw and to ask about.
    pub(super) fn drawn(&self) -> Option<&Puzzle> {
        let is_small = |board: &Board| {
            let extent = board
                .lattice()
                .map(|lattice| lattice.extent())
                .map_or(0, |Point { x, y, .. }| x as u64 * y as u64);
            board.len() <= MOST_DRAWN_CELLS
                && extent <= MOST_DRAWN_PLACES
                && board.check_storable().is_ok()
        };
        self.puzzle.as_ref().filter(|puzzle| is_small(puzzle.board()))
    }

    /// The puzzle, if it has no mistake at all.
    pub(super) fn whole(&self) -> Result<&Puzzle> {
        self.error.clone().map_or_else(
            || Ok(self.puzzle.as_ref().expect("a text has a meaning or a mistake")),
            Err,
        )
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct Overview {
    mistakes: Vec<PlacedMistake>,
    warnings: Vec<String>,
    /// The file as JSON, or null if it is not TOML.
    #[cfg_attr(test, ts(type = "unknown"))]
    values: Json,
    /// The paths of the files that the text needs.
    files: BTreeSet<String>,
    /// Those of them that levels are played on.
    level_files: BTreeSet<String>,
    /// None if the text is no puzzle.
    name: Option<String>,
    /// Each with its heading.
    facts: Vec<(&'static str, String)>,
    /// What a quick check says of the start, if there is one.
    verdict: Option<Verdict>,
    /// Where the text of each level begins.
    level_offsets: Vec<usize>,
    /// None if there is nothing to draw.
    board: Option<BoardOverview>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PlacedMistake {
    cause: String,
    fix: Option<String>,
    span: Option<[usize; 2]>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct BoardOverview {
    /// It changes with the board and the goal.
    key: String,
    is_tour: bool,
    has_blocks: bool,
    /// Whether it has no grid, so that its cells have names and places of their own.
    is_graph: bool,
    start: Option<String>,
    /// The labels of the blocks that the goal names.
    named_blocks: Vec<String>,
    /// The metric that holds if the file names none.
    usual_metric: &'static str,
    slots: Vec<Slot>,
    /// By cell, its given step or 0. It is empty if no step is given.
    given: Vec<u32>,
    /// The same for the numbers of the waypoints.
    waypoints: Vec<u32>,
    /// The names of the grid's moves. A graph has none.
    moves: Vec<&'static str>,
    /// Each with its colour.
    labels: Vec<(String, String)>,
    /// The labels in the order in which a start is entered, if one can be.
    entries: Vec<String>,
    /// Each role with its colour, and with its colour in dark mode.
    palette: Vec<(&'static str, String, String)>,
    /// What is wrong with the shape, each with the cells to mark.
    flaws: Vec<(String, Vec<Cell>)>,
    /// The facts to ask for, each with a key that changes whenever its answer may.
    #[cfg_attr(
        test,
        ts(type = "Array<['solution' | 'reach' | 'clues' | 'census' | 'tour' | 'tours', string]>")
    )]
    questions: Vec<(Question, String)>,
}

impl Overview {
    pub(super) fn new(text: &str, folder: &Folder, reading: &Reading) -> Self {
        let (document, puzzle) = (Document::parse(text), reading.puzzle.as_ref());
        let values = document.as_ref().map_or(Json::Null, |document| document.value(&[]));
        let document = document.unwrap_or_default();
        // A script counts in UTF-16.
        let offset = |byte: usize| text.get(..byte).unwrap_or(text).encode_utf16().count();
        let placed = |Mistake { cause, fix, span }: &Mistake| PlacedMistake {
            cause: cause.clone(),
            fix: fix.clone(),
            span: span.clone().map(|span| [span.start, span.end].map(offset)),
        };
        let mut warnings = puzzle.map(|puzzle| puzzle.remarks().warnings).unwrap_or_default();
        if puzzle.is_some() && reading.drawn().is_none() {
            warnings.push(format!(
                "the studio draws boards of up to {} cells that lie close together; the commands take larger ones",
                grouped(MOST_DRAWN_CELLS)
            ));
        }
        let flaws = reading.drawn().map(Flaw::of_shape).unwrap_or_default();
        let facts_of = |puzzle| facts::of(puzzle, reading.drawn().is_some(), &flaws);
        let (facts, verdict) = puzzle.map(facts_of).unwrap_or_default();
        Self {
            mistakes: reading
                .error
                .iter()
                .flat_map(Error::mistakes)
                .take(MOST_MISTAKES)
                .map(placed)
                .collect(),
            warnings,
            values,
            files: named_files(&document, folder),
            level_files: document.level_files(),
            name: puzzle.map(Puzzle::name),
            facts,
            verdict,
            level_offsets: level_offsets(&document, text),
            board: reading.drawn().map(|puzzle| BoardOverview::new(puzzle, flaws)),
        }
    }
}

/// In UTF-16, counted in one pass over `text`.
fn level_offsets(document: &Document, text: &str) -> Vec<usize> {
    let (mut bytes, mut offset) = (0, 0);
    let advance = |level: Range<usize>| {
        offset += text.get(bytes..level.start).map_or(0, |part| part.encode_utf16().count());
        bytes = level.start;
        offset
    };
    document.level_spans().into_iter().map(advance).collect()
}

impl BoardOverview {
    fn new(puzzle: &Puzzle, flaws: Vec<Flaw>) -> Self {
        let board = puzzle.board();
        // A picture for print is of white paper, whatever the screen.
        let night =
            if puzzle.look().theme() == Theme::Print { Scheme::Light } else { Scheme::Dark };
        let [light, dark] = [Scheme::Light, night].map(|own| puzzle.look().palette(own));
        let label = |token: Token| puzzle.label(token).into_owned();
        let coloured =
            |(index, colour): (usize, Colour)| (label(Token::new(index)), colour.to_string());
        Self {
            key: format!("{:x}", puzzle.fingerprint()),
            is_tour: puzzle.game() == Game::Tour,
            has_blocks: puzzle.has_blocks(),
            is_graph: board.geometry().grid().is_none(),
            start: puzzle.start().map(|start| puzzle.write_position(start)),
            named_blocks: blocks::named(puzzle),
            usual_metric: if puzzle.has_blocks() { Metric::Drag } else { Metric::default() }.name(),
            slots: slots::of(board),
            given: puzzle.tour().given.clone().unwrap_or_default(),
            waypoints: puzzle.tour().waypoints.clone().unwrap_or_default(),
            moves: board.geometry().grid().into_iter().flat_map(|grid| grid.move_names()).collect(),
            labels: token_colours(puzzle).into_iter().enumerate().skip(1).map(coloured).collect(),
            entries: entry_order(puzzle).map(label).collect(),
            palette: Role::NAMES
                .iter()
                .map(|&(name, role)| (name, light[role].to_string(), dark[role].to_string()))
                .collect(),
            flaws: flaws.into_iter().map(|flaw| (flaw.message, flaw.cells)).collect(),
            questions: Question::all_about(puzzle),
        }
    }
}

/// What a drawing shows.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) enum Subject {
    /// What `engine render` draws.
    Usual,
    Board,
    Goal,
    Start,
    Clues,
    Waypoints,
    Position(String),
    Path(Vec<Cell>),
}

impl Subject {
    pub(super) fn draw(self, puzzle: &Puzzle) -> Result<String> {
        // A position with other blocks is drawn on the puzzle that has those.
        let (puzzle, position) = match &self {
            Self::Position(position) => {
                let (own, position) = text::read_start(puzzle, position)?.value;
                (own, Some(position))
            }
            _ => (puzzle.clone(), None),
        };
        let given = puzzle.tour().given.as_deref();
        let picture = match (&self, position.as_ref().or(puzzle.start())) {
            (Self::Board, _) => Picture::Board,
            (Self::Usual, _) if puzzle.game() == Game::Tour => Picture::of_clues(&puzzle),
            (Self::Clues, _) => Picture::Given(given.unwrap_or_default()),
            (Self::Waypoints, _) => {
                Picture::Waypoints(puzzle.tour().waypoints.as_deref().unwrap_or_default(), None)
            }
            (Self::Path(cells), _) => Picture::Path(cells),
            (Self::Goal, _) | (Self::Usual, None) => Picture::Goal,
            (_, position) => Picture::Position(position.unwrap_or(puzzle.goal()), &[]),
        };
        match self {
            Self::Usual => to_svg(picture, &puzzle),
            _ => to_svg_with_names(picture, &puzzle),
        }
    }
}
