//! What a save file holds. `docs/playing.md` describes it for users.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::play::{Origin, Record, Run, SlideGame, TourGame};
use crate::puzzle::TourRules;
use crate::{Cell, Position, Puzzle, Slide};

const FORMAT: u64 = 1;
/// Past this many unfinished games of one puzzle, the oldest is forgotten.
const MOST_GAMES: usize = 100;

/// What a save file is about: a puzzle's sliding game, or its tour under some rules.
#[derive(Clone)]
pub(crate) struct Subject {
    pub(crate) puzzle: Puzzle,
    pub(crate) tour: Option<TourRules>,
}

impl Subject {
    /// Names the board, the goal and a tour's rules, whatever file they came from.
    pub(super) fn key(&self) -> String {
        let board = format!("{:032x}", self.puzzle.fingerprint());
        let Some(TourRules { start, end, closed, given }) = &self.tour else { return board };
        let ends = [start, end].map(|cell| cell.map(Cell::index));
        let rules = serde_json::json!([ends, closed, given]).to_string();
        format!("{board}-tour-{:016x}", xxh3_64(rules.as_bytes()))
    }

    fn can_resume(&self, game: &SavedGame) -> bool {
        match &self.tour {
            Some(rules) => game.touring(&self.puzzle, rules).is_some(),
            None => game.sliding(&self.puzzle).is_some(),
        }
    }
}

/// An unfinished game. Cells go by their numbers in reading order, which outlast a renaming.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedGame {
    pub(crate) origin: Origin,
    #[serde(flatten)]
    pub(crate) course: Course,
    pub(crate) millis: u64,
    pub(crate) hinted: bool,
}

/// How a game came to where it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Course {
    /// The labels in reading order; none for a tour.
    start: String,
    /// For each run, the blank and then the cells of the tokens that moved; for a tour, one cell.
    moves: Vec<Vec<u32>>,
}

impl Course {
    pub(crate) fn of_sliding(puzzle: &Puzzle, game: &SlideGame) -> Self {
        let cells = |run: &Run| {
            let cells = [run[0].to].into_iter().chain(run.iter().map(|slide| slide.from));
            cells.map(|cell| cell.index() as u32).collect()
        };
        Self {
            start: one_row(puzzle, game.start()),
            moves: game.runs().iter().map(cells).collect(),
        }
    }

    pub(crate) fn of_touring(game: &TourGame) -> Self {
        let moves = game.path().iter().map(|cell| vec![cell.index() as u32]).collect();
        Self { start: String::new(), moves }
    }
}

/// One graph can be drawn with different rows, so a saved position has none.
fn one_row(puzzle: &Puzzle, position: &Position) -> String {
    puzzle.write_position(position).replace('/', " ")
}

fn cell(puzzle: &Puzzle, number: u32) -> Option<Cell> {
    puzzle.board().cells().nth(number as usize)
}

impl SavedGame {
    pub(crate) fn has_moves(&self) -> bool {
        !self.course.moves.is_empty()
    }

    pub(crate) fn starts_from(&self, puzzle: &Puzzle, position: &Position) -> bool {
        self.course.start == one_row(puzzle, position)
    }

    /// The sliding game, if every move is legal and it is not over.
    pub(crate) fn sliding(&self, puzzle: &Puzzle) -> Option<SlideGame> {
        let mut game = SlideGame::new(puzzle, puzzle.read_position(&self.course.start).ok()?);
        for cells in &self.course.moves {
            let slide = |pair: &[u32]| {
                Some(Slide { to: cell(puzzle, pair[0])?, from: cell(puzzle, pair[1])? })
            };
            let run: Run = cells.windows(2).map(slide).collect::<Option<Run>>()?;
            if run.is_empty() || game.play(&run) != run {
                return None;
            }
        }
        Some(game).filter(|game| !game.is_won())
    }

    /// The tour, if every move is legal and it is not over.
    pub(crate) fn touring(&self, puzzle: &Puzzle, rules: &TourRules) -> Option<TourGame> {
        let mut game = TourGame::new(puzzle.board(), rules);
        let is_legal = self.course.moves.iter().all(|cells| {
            matches!(**cells, [number] if cell(puzzle, number).is_some_and(|cell| game.visit(cell)))
        });
        Some(game).filter(|game| is_legal && !game.is_won())
    }
}

/// Why a file is no use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    Damaged,
    /// A later release wrote it.
    Newer,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Save {
    format: u64,
    key: String,
    pub(crate) record: Record,
    /// From the one played longest ago to the latest.
    games: Vec<SavedGame>,
}

impl Save {
    pub(super) fn new(key: String) -> Self {
        Self { format: FORMAT, key, record: Record::default(), games: Vec::new() }
    }

    /// Reads a file, and checks the whole of it.
    pub(super) fn read(bytes: &[u8], subject: &Subject) -> Result<Self, Fault> {
        #[derive(Deserialize)]
        struct Version {
            format: u64,
        }
        if serde_json::from_slice(bytes).is_ok_and(|version: Version| version.format > FORMAT) {
            return Err(Fault::Newer);
        }
        let is_sound = |save: &Self| {
            (save.format, &save.key) == (FORMAT, &subject.key())
                && save.games.iter().all(|game| subject.can_resume(game))
        };
        serde_json::from_slice(bytes).ok().filter(is_sound).ok_or(Fault::Damaged)
    }

    /// The unfinished games, the latest first.
    pub(crate) fn games(&self) -> impl Iterator<Item = &SavedGame> {
        self.games.iter().rev()
    }

    /// Puts `new` in the place of `old`. If another window has played on from `old`, it is no
    /// longer here, and both continuations are kept.
    pub(crate) fn replace(&mut self, old: Option<&SavedGame>, new: Option<SavedGame>) {
        self.games.retain(|game| Some(game) != old);
        if let Some(new) = new {
            let is_untouched = |game: &SavedGame| !game.has_moves() && !game.hinted;
            self.games.retain(|game| game.origin != new.origin || !is_untouched(game));
            self.games.push(new);
        }
        self.games.drain(..self.games.len().saturating_sub(MOST_GAMES));
    }
}
