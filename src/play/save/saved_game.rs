//! An unfinished game as a save holds it.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::Origin;
use crate::board::{Board, Cell};
use crate::levels::campaign::Task;
use crate::levels::{CampaignLevel, Par};
use crate::play::rules::{Edit, NumberGame, Run, SlideGame, TourGame};
use crate::puzzle::{Puzzle, TourRules};
use crate::slide::{Position, Slide};

/// An unfinished game. Cells go by their numbers in reading order, which outlast a renaming.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedGame {
    pub(crate) origin: Origin,
    /// What it was dealt, if its origin is [`Origin::Task`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) task: Option<DealtTask>,
    #[serde(flatten)]
    pub(crate) played: SavedMoves,
    pub(crate) millis: u64,
    pub(crate) hinted: bool,
    /// Whether Restart or New has replaced it, so that only Undo brings it back.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) wiped: bool,
}

/// What a level asked when a game of it was dealt. With the game's start, this is the whole puzzle,
/// so the game outlasts a change to its level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct DealtTask {
    /// The fingerprint of its board and goal.
    puzzle: String,
    /// The moves that solve it, unless it is a tour.
    pub(crate) par: Option<Par>,
    pub(crate) tour: Option<TourRules>,
}

impl DealtTask {
    pub(crate) fn new(puzzle: &Puzzle, par: Option<Par>, tour: Option<TourRules>) -> Self {
        Self { puzzle: puzzle.fingerprint_text(), par, tour }
    }

    /// Whether it can be played as `level`, which is on `puzzle`.
    pub(crate) fn suits(&self, puzzle: &Puzzle, level: &CampaignLevel) -> bool {
        self.puzzle == puzzle.fingerprint_text() && self.tour.is_some() == level.par.is_none()
    }
}

/// Names where a game starts from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct StartHash(String);

impl StartHash {
    pub(crate) fn of_position(puzzle: &Puzzle, start: &Position) -> Self {
        Self::of(&SavedMoves::one_row(puzzle, start))
    }

    /// That of the tour under these `rules`, or only of those that begin on the `first` cell.
    pub(crate) fn of_tour(puzzle: &Puzzle, rules: &TourRules, first: Option<Cell>) -> Self {
        let first = first.map_or(String::new(), |cell| cell.index().to_string());
        Self::of(&format!("{} {} {first}", puzzle.fingerprint_text(), rules.spelling()))
    }

    fn of(text: &str) -> Self {
        Self(format!("{:016x}", xxh3_64(text.as_bytes())))
    }
}

/// How a game came to where it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedMoves {
    /// The labels in reading order; none for a tour.
    pub(super) start: String,
    /// For each run, the blank and then the cells of the tokens that moved; for a drag, its cells from last to first. For a tour, one cell.
    /// Among given steps, a cell and its new number, or 0; a cell alone is that step of a path.
    pub(super) moves: Vec<Vec<u32>>,
}

impl SavedMoves {
    pub(crate) fn of_sliding(puzzle: &Puzzle, game: &SlideGame) -> Self {
        let cells = |run: &Run| {
            let run = in_stored_order(puzzle, run.clone());
            let cells = [run[0].to].into_iter().chain(run.iter().map(|slide| slide.from));
            cells.map(|cell| cell.index() as u32).collect()
        };
        Self {
            start: Self::one_row(puzzle, game.start()),
            moves: game.runs().iter().map(cells).collect(),
        }
    }

    pub(crate) fn of_touring(game: &TourGame) -> Self {
        let moves = game.path().iter().map(|cell| vec![cell.index() as u32]).collect();
        Self { start: String::new(), moves }
    }

    pub(crate) fn of_numbering(game: &NumberGame) -> Self {
        let pair = |edit: &Edit| vec![edit.cell.index() as u32, edit.after as u32];
        Self { start: String::new(), moves: game.edits().iter().map(pair).collect() }
    }

    /// One graph can be drawn with different rows, so a saved position has none.
    pub(super) fn one_row(puzzle: &Puzzle, position: &Position) -> String {
        puzzle.write_position(position).replace('/', " ")
    }

    /// The runs of a sliding game, if they are on the board of `puzzle`.
    fn runs(&self, puzzle: &Puzzle) -> Option<Vec<Run>> {
        let board = puzzle.board();
        let slide =
            |pair: &[u32]| Some(Slide { to: cell(board, pair[0])?, from: cell(board, pair[1])? });
        let run = |cells: &Vec<u32>| {
            Some(in_stored_order(puzzle, cells.windows(2).map(slide).collect::<Option<Run>>()?))
        };
        self.moves.iter().map(run).collect()
    }

    /// The moves in the metric of `puzzle`; or in a tour, the visits or the numbers written.
    pub(crate) fn count(&self, puzzle: &Puzzle) -> usize {
        if self.start.is_empty() {
            return self.moves.len();
        }
        self.runs(puzzle).map_or(0, |runs| puzzle.length(&runs.concat()))
    }

    pub(crate) fn has_same_start(&self, other: &Self) -> bool {
        self.start == other.start
    }
}

/// `run` in the order in which each slide ends where the one before it began; or the same turned back.
fn in_stored_order(puzzle: &Puzzle, mut run: Run) -> Run {
    if puzzle.is_searched_as_blocks() {
        run.reverse();
    }
    run
}

fn cell(board: &Board, number: u32) -> Option<Cell> {
    board.cells().nth(number as usize)
}

impl SavedGame {
    pub(crate) fn has_moves(&self) -> bool {
        !self.played.moves.is_empty()
    }

    /// Whether it has been more than looked at.
    pub(crate) fn is_begun(&self) -> bool {
        self.has_moves() || self.hinted
    }

    /// Whether it is a game of `task`, which is on `puzzle`.
    pub(crate) fn is_of(&self, puzzle: &Puzzle, task: &Task) -> bool {
        match task {
            Task::Slide(problem) => self.starts_from(puzzle, &problem.position),
            Task::Tour { rules, .. } => {
                self.task.as_ref().is_some_and(|dealt| dealt.tour.as_ref() == Some(rules))
            }
        }
    }

    pub(crate) fn starts_from(&self, puzzle: &Puzzle, position: &Position) -> bool {
        self.played.start == SavedMoves::one_row(puzzle, position)
    }

    /// The sliding game, if every move is legal and it is not over.
    pub(crate) fn sliding(&self, puzzle: &Puzzle) -> Option<SlideGame> {
        let tokens = self.played.start.split(' ').map(|label| puzzle.exact_token(label));
        let mut game =
            SlideGame::new(puzzle, puzzle.position(tokens.collect::<Option<_>>()?).ok()?);
        for run in self.played.runs(puzzle)? {
            if run.is_empty() || game.play(&run) != run {
                return None;
            }
        }
        Some(game).filter(|game| !game.is_won())
    }

    /// Whether it is an unfinished tour under these `rules`, be it played as a path or with numbers.
    pub(crate) fn fits_tour(&self, board: &Board, rules: &TourRules) -> bool {
        match NumberGame::suits(rules) {
            true => self.numbering(board, rules).is_some(),
            false => self.touring(board, rules).is_some(),
        }
    }

    /// The partly numbered board, if every edit is legal and it is not over.
    pub(crate) fn numbering(&self, board: &Board, rules: &TourRules) -> Option<NumberGame> {
        rules.check(board).ok()?;
        let mut game = NumberGame::new(board, rules);
        for (step, entry) in (1..).zip(&self.played.moves) {
            match **entry {
                [index, number] => game.write(cell(board, index)?, number as usize)?,
                [index] if game.number(cell(board, index)?) == Some(step) => continue,
                [index] => game.write(cell(board, index)?, step)?,
                _ => return None,
            };
        }
        Some(game).filter(|game| !game.is_won())
    }

    /// The tour, if every move is legal and it is not over.
    pub(crate) fn touring(&self, board: &Board, rules: &TourRules) -> Option<TourGame> {
        rules.check(board).ok()?;
        let mut game = TourGame::new(board, rules);
        let is_legal = self.played.moves.iter().all(|cells| {
            matches!(**cells, [number] if cell(board, number).is_some_and(|cell| game.visit(cell)))
        });
        Some(game).filter(|game| is_legal && !game.is_won())
    }
}
