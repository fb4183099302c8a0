//! All that is known of a draft at once: its mistakes, its drawing and its cheap facts.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::document::Document;
use super::edit::entry_order;
use super::questions::Question;
use super::slots::{self, Slot};
use crate::board::{Board, Cell, Lattice, Point};
use crate::error::{Error, Mistake, Result};
use crate::look::{self, Asset, Colour, Folder, Look, Role, Scheme};
use crate::puzzle::{Game, Puzzle, Unsolvable};
use crate::slide::Token;
use crate::view::svg::{Picture, token_colours};
use crate::view::text;
use crate::words::{counted, grouped};

/// A larger board is only checked, since drawing it would hold up each key.
const MOST_DRAWN_CELLS: usize = 2500;
/// The same for the box around the cells, all of which can be drawn on.
const MOST_DRAWN_PLACES: u64 = 10_000;
const MOST_MISTAKES: usize = 20;
/// A longer count is given by its digits.
const MOST_DIGITS: usize = 24;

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
        match puzzle.as_ref().and_then(|puzzle: &Puzzle| look::load(puzzle.assets()).err()) {
            None => Self { puzzle, error },
            missing => {
                let bare = |puzzle: Puzzle| {
                    puzzle.with_look(Look {
                        pictures: Default::default(),
                        image: None,
                        ..puzzle.look().clone()
                    })
                };
                Self { puzzle: puzzle.map(bare), error: error.or(missing) }
            }
        }
    }

    /// The puzzle, if it is small enough to draw and to ask about.
    pub(super) fn drawn(&self) -> Option<&Puzzle> {
        let is_small = |board: &Board| {
            let extent = board
                .lattice()
                .map(|lattice: &Lattice| lattice.extent())
                .map_or(0, |Point { x, y, .. }: Point| x as u64 * y as u64);
            board.len() <= MOST_DRAWN_CELLS
                && extent <= MOST_DRAWN_PLACES
                && board.check_storable().is_ok()
        };
        self.puzzle.as_ref().filter(|puzzle: &&Puzzle| is_small(puzzle.board()))
    }

    /// The puzzle, if it has no mistake at all.
    pub(super) fn whole(&self) -> Result<&Puzzle> {
        self.error.clone().map_or_else(
            || Ok(self.puzzle.as_ref().expect("a text has a meaning or a mistake")),
            Err,
        )
    }
}

/// `script/protocol.js` declares these types for the script, and says what each field holds.
#[derive(Serialize)]
pub(super) struct Overview {
    mistakes: Vec<PlacedMistake>,
    warnings: Vec<String>,
    values: Json,
    board: Option<BoardOverview>,
}

#[derive(Serialize)]
struct PlacedMistake {
    cause: String,
    fix: Option<String>,
    span: Option<[usize; 2]>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct BoardOverview {
    name: String,
    key: String,
    is_tour: bool,
    slots: Vec<Slot>,
    given: Vec<u32>,
    moves: Vec<&'static str>,
    labels: Vec<(String, String)>,
    entries: Vec<String>,
    palette: Vec<(&'static str, String)>,
    files: Vec<String>,
    facts: Vec<(&'static str, String)>,
    questions: Vec<(Question, String)>,
}

impl Overview {
    pub(super) fn new(text: &str, reading: &Reading) -> Self {
        // A script counts in UTF-16.
        let offset = |byte: usize| text.get(..byte).unwrap_or(text).encode_utf16().count();
        let placed = |Mistake { cause, fix, span }: &Mistake| PlacedMistake {
            cause: cause.clone(),
            fix: fix.clone(),
            span: span.clone().map(|span| [span.start, span.end].map(offset)),
        };
        let mut warnings = reading
            .puzzle
            .as_ref()
            .map(|puzzle: &Puzzle| puzzle.remarks().warnings)
            .unwrap_or_default();
        if reading.puzzle.is_some() && reading.drawn().is_none() {
            warnings.push(format!(
                "the studio draws boards of up to {} cells that lie close together; the commands take larger ones",
                grouped(MOST_DRAWN_CELLS)
            ));
        }
        Self {
            mistakes: reading
                .error
                .iter()
                .flat_map(Error::mistakes)
                .take(MOST_MISTAKES)
                .map(placed)
                .collect(),
            warnings,
            values: Document::parse(text)
                .map_or(Json::Null, |document: Document| document.values()),
            board: reading.drawn().map(|puzzle: &Puzzle| BoardOverview::new(puzzle, text)),
        }
    }
}

impl BoardOverview {
    fn new(puzzle: &Puzzle, text: &str) -> Self {
        let (board, palette) = (puzzle.board(), puzzle.look().palette(Scheme::Light));
        let label = |token: Token| puzzle.label(token).into_owned();
        let coloured =
            |(index, colour): (usize, Colour)| (label(Token::new(index)), colour.to_string());
        let mut files: Vec<String> = puzzle
            .assets()
            .map(Asset::name)
            .map(str::to_owned)
            .chain(puzzle.plan().files.clone())
            .collect();
        files.sort_unstable();
        files.dedup();
        Self {
            name: puzzle.name(),
            key: format!("{:x}", puzzle.fingerprint()),
            is_tour: puzzle.game() == Game::Tour,
            slots: slots::of(board),
            given: puzzle.tour().given.clone().unwrap_or_default(),
            moves: board.geometry().grid().into_iter().flat_map(|grid| grid.move_names()).collect(),
            labels: token_colours(puzzle).into_iter().enumerate().skip(1).map(coloured).collect(),
            entries: entry_order(puzzle).map(label).collect(),
            palette: Role::NAMES
                .iter()
                .map(|&(name, role)| (name, palette[role].to_string()))
                .collect(),
            files,
            facts: facts(puzzle),
            questions: Question::all_about(puzzle, text),
        }
    }
}

fn facts(puzzle: &Puzzle) -> Vec<(&'static str, String)> {
    let (board, title) = (puzzle.board(), text::title(puzzle));
    let parts = match board.parts().len() {
        1 => String::new(),
        parts => format!(", in {parts} parts that no move joins"),
    };
    let kind = title.rsplit(": ").next().unwrap_or_default();
    let mut facts =
        vec![("Board", format!("{kind}; {}{parts}", counted(board.edges().count(), "edge")))];
    if (puzzle.game() == Game::Slide || puzzle.start().is_some()) && !puzzle.has_wildcards() {
        let reachable = puzzle.reachable();
        let count = if reachable.len() > MOST_DIGITS {
            format!("A number of {} digits", grouped(reachable.len()))
        } else {
            grouped(reachable)
        };
        facts.push(("Positions", count + " can reach the goal."));
    }
    facts.extend(puzzle.start().map(|start| {
        let why = |reason: Unsolvable| format!("It cannot be solved: {reason}.");
        ("Start", puzzle.unsolvable(start).map_or("It can be solved.".to_owned(), why))
    }));
    facts
}

/// What a drawing shows. `script/protocol.js` declares the same type for the script.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Subject {
    /// What `engine render` draws.
    Usual,
    Board,
    Goal,
    Start,
    Clues,
    Position(String),
    Path(Vec<Cell>),
}

impl Subject {
    pub(super) fn draw(self, puzzle: &Puzzle) -> Result<String> {
        let (given, mut svg) = (puzzle.tour().given.as_deref(), Vec::new());
        let position =
            if let Self::Position(text) = &self { Some(puzzle.read_position(text)?) } else { None };
        let picture = match (&self, position.as_ref().or(puzzle.start())) {
            (Self::Board, _) => Picture::Board,
            (Self::Usual, _) if puzzle.game() == Game::Tour => {
                given.map_or(Picture::Board, Picture::Given)
            }
            (Self::Clues, _) => Picture::Given(given.unwrap_or_default()),
            (Self::Path(cells), _) => Picture::Path(cells),
            (Self::Goal, _) | (Self::Usual, None) => Picture::Goal,
            (_, position) => Picture::Position(position.unwrap_or(puzzle.goal()), &[]),
        };
        picture.write(&mut svg, puzzle).map_err(|error| Error::new(error.to_string()))?;
        Ok(String::from_utf8_lossy(&svg).into_owned())
    }
}
