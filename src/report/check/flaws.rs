//! What is wrong with a puzzle's shape, in plain words and with the cells to mark.
//!
//! The flaws of tokens come from the orbits of `slide::solvability`, so each is proven without a search. They
//! describe the goal, and hold for every position that can reach it.

use std::time::Duration;

use serde::Serialize;

use crate::board::{Board, Cell};
use crate::host::Limits;
use crate::outcome::Outcome;
use crate::puzzle::{Game, Puzzle};
use crate::slide::solvability::{Freedom, Obstacle};
use crate::slide::{Position, Solvability};
use crate::tour::Problem;
use crate::words::{grouped, listed_first};

/// A message names at most so many cells or tokens.
const MOST_NAMED: usize = 6;
/// A board of many rings or rooms has a flaw for each, and only so many are told.
const MOST_GROUPS: usize = 6;
/// How long to look for a tour. The proofs that there is none nearly all take a few milliseconds.
const TOUR_TIME: Duration = Duration::from_secs(1);

/// Something about a puzzle that its author probably did not intend.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flaw {
    /// Which kind it is.
    pub kind: FlawKind,
    /// The cells to mark, in reading order.
    pub cells: Vec<Cell>,
    /// What is wrong and what would mend it, as whole sentences whose words may change.
    pub message: String,
}

/// The kinds of [`Flaw`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FlawKind {
    /// No move joins these cells to the largest part of the board.
    CutOff,
    /// No blank can reach these tokens, so they never move.
    Frozen,
    /// These tokens stand in a corridor or a dead end, and can never pass another token.
    Stuck,
    /// These tokens can only go round a ring, in the same order.
    Ring,
    /// These tokens can change places with each other, but not with the largest group of tokens.
    ShutIn,
    /// The start cannot reach the goal.
    Unsolvable,
    /// The board has no tour that keeps the puzzle's rules.
    NoTour,
}

impl Flaw {
    fn new(kind: FlawKind, mut cells: Vec<Cell>, message: String) -> Self {
        cells.sort_unstable();
        Self { kind, cells, message }
    }

    /// The flaws of the board and the goal, which take about linear time to find. The board must be small enough to
    /// store. Blocks are only checked for cells that are cut off.
    ///
    /// ```
    /// use movegraph::report::{Flaw, FlawKind};
    ///
    /// let puzzle = movegraph::Puzzle::parse("board.map = '''\no o o o\n. o o o'''")?;
    /// let flaws = Flaw::of_shape(&puzzle);
    /// assert_eq!((flaws[0].kind, puzzle.board().name(flaws[0].cells[0])), (FlawKind::Stuck, "A2".into()));
    /// # Ok::<(), movegraph::Error>(())
    /// ```
    pub fn of_shape(puzzle: &Puzzle) -> Vec<Self> {
        let (board, parts) = (puzzle.board(), puzzle.board().parts());
        let main = largest(&parts);
        let outlying = (0..parts.len()).filter(|&part| part != main).map(|part| &parts[part]);
        if !is_for_sliding(puzzle) || puzzle.has_blocks() {
            return Vec::from_iter(cut_off(board, outlying.flatten().copied().collect()));
        }
        // A goal with wildcards does not say where every token is.
        let position = if puzzle.has_wildcards() { puzzle.origin() } else { puzzle.goal() };
        let has_blank = |part: &&Vec<Cell>| part.iter().any(|&cell| position[cell].is_blank());
        let frozen = parts.iter().filter(|part| !has_blank(part)).flatten().copied().collect();
        let tokens = Tokens { puzzle, position };
        let cut_off = cut_off(board, outlying.filter(has_blank).flatten().copied().collect());
        let flaws = cut_off.into_iter().chain(tokens.frozen(frozen));
        flaws.chain(tokens.hemmed_in(&parts)).collect()
    }

    /// Why the start of `puzzle` cannot reach its goal, if it cannot.
    pub(super) fn of_start(puzzle: &Puzzle) -> Option<Self> {
        let reason = puzzle.unsolvable(puzzle.start()?)?;
        let cells = match reason.obstacle {
            Obstacle::Order { tokens } | Obstacle::Parity { swapped: Some(tokens), .. } => {
                tokens.to_vec()
            }
            Obstacle::Stranded { token, home, .. } => vec![token, home],
            Obstacle::Crowded { token: cell }
            | Obstacle::Ring { token: cell }
            | Obstacle::Wilson { token: cell }
            | Obstacle::Blanks { cell, .. }
            | Obstacle::OutOfReach { cell } => vec![cell],
            _ => Vec::new(),
        };
        let message = format!("The start cannot reach the goal: {}.", reason.summary);
        Some(Self::new(FlawKind::Unsolvable, cells, message))
    }

    /// Why a puzzle that is meant for tours has none, if a short search proves that.
    pub(super) fn of_tour(puzzle: &Puzzle, limits: &Limits) -> Option<Self> {
        let (board, rules) = (puzzle.board(), puzzle.tour());
        let problem = Problem::new(board, rules).ok()?;
        let Outcome::Impossible(proof) = problem.find(None, &limits.clone().time(TOUR_TIME)) else {
            return None;
        };
        let (cells, marked) = cells_against_a_tour(board, rules.closed).unwrap_or_default();
        Some(Self::new(FlawKind::NoTour, cells, format!("There is no tour: {proof}.{marked}")))
    }
}

/// Whether the puzzle's tokens matter, which they do not if it is only meant for tours.
pub(super) fn is_for_sliding(puzzle: &Puzzle) -> bool {
    puzzle.start().is_some() || (puzzle.game() == Game::Slide && puzzle.tour().clues().is_none())
}

/// The index of the longest list, or of the first among equals.
fn largest(lists: &[impl AsRef<[Cell]>]) -> usize {
    (0..lists.len()).rev().max_by_key(|&index| lists[index].as_ref().len()).unwrap_or(0)
}

fn cut_off(board: &Board, mut cells: Vec<Cell>) -> Option<Flaw> {
    cells.first()?;
    cells.sort_unstable();
    let names = listed_first(MOST_NAMED, cells.iter().map(|&cell| board.written_name(cell)));
    let (is, it) = if cells.len() == 1 { ("is", "it") } else { ("are", "them") };
    let message = format!(
        "{names} {is} cut off: no move joins {it} to the rest of the board. Add a cell or a link \
         between, or remove {it}."
    );
    Some(Flaw::new(FlawKind::CutOff, cells, message))
}

/// The cells that show why a connected board has no tour, with a sentence that says which they are.
fn cells_against_a_tour(board: &Board, is_closed: bool) -> Option<(Vec<Cell>, &'static str)> {
    if board.parts().len() > 1 {
        return None;
    }
    if let Some(odd) = board.colouring() {
        let (a, b): (Vec<Cell>, Vec<Cell>) = board.cells().partition(|cell| odd[cell.index()]);
        if a.len().abs_diff(b.len()) > usize::from(!is_closed) {
            let commoner = if a.len() > b.len() { a } else { b };
            return Some((commoner, " The marked cells have the commoner colour."));
        }
    }
    let dead_ends =
        Vec::from_iter(board.cells().filter(|&cell| board.neighbours(cell).count() < 2));
    if dead_ends.len() > if is_closed { 0 } else { 2 } {
        return Some((dead_ends, " Each marked cell has only one move."));
    }
    let narrows = Some(board.cut_cells()).filter(|cells| !cells.is_empty())?;
    Some((narrows, " Each marked cell is the only way between two parts of the board."))
}

/// The tokens of one position.
#[derive(Clone, Copy)]
struct Tokens<'a> {
    puzzle: &'a Puzzle,
    position: &'a Position,
}

impl Tokens<'_> {
    /// The tokens on `cells` as the subject of a sentence: "Token 1 on A3", "Tokens 1 on A3, 2 on B3".
    fn subject(self, cells: &[Cell]) -> String {
        let mut cells = cells.to_vec();
        cells.sort_unstable();
        let token = |&cell: &Cell| {
            let label = self.puzzle.label(self.position[cell]);
            format!("{label} on {}", self.puzzle.board().written_name(cell))
        };
        let noun = if cells.len() == 1 { "Token" } else { "Tokens" };
        format!("{noun} {}", listed_first(MOST_NAMED, cells.iter().map(token)))
    }

    fn frozen(self, cells: Vec<Cell>) -> Option<Flaw> {
        cells.first()?;
        let them = if cells.len() == 1 { "it" } else { "them" };
        let message = if cells.len() == self.puzzle.board().len() {
            "Nothing can move, since the goal has no blank. Write `_` for one of its tokens.".into()
        } else {
            format!(
                "{} can never move: no move joins {them} to a blank. Add a cell or a link between.",
                self.subject(&cells)
            )
        };
        Some(Flaw::new(FlawKind::Frozen, cells, message))
    }

    /// The tokens that can move, and yet cannot take the place of every other token of their part.
    fn hemmed_in(self, parts: &[Vec<Cell>]) -> Vec<Flaw> {
        let board = self.puzzle.board();
        let mut part_of = vec![0; board.len()];
        for (part, cells) in parts.iter().enumerate() {
            cells.iter().for_each(|cell| part_of[cell.index()] = part);
        }
        let solvability = Solvability::new(board, self.position);
        let mut orbits_of_parts = vec![Vec::new(); parts.len()];
        for (freedom, cells) in solvability.orbits() {
            orbits_of_parts[part_of[cells[0].index()]].push((freedom, cells));
        }

        let (mut stuck, mut flaws) = (Vec::new(), Vec::new());
        for (orbits, part) in orbits_of_parts.iter().zip(parts) {
            let tokens: usize = orbits.iter().map(|(_, cells)| cells.len()).sum();
            // A lone token has nothing to pass, and a full part is frozen.
            if tokens < 2 || tokens == part.len() {
                continue;
            }
            let (in_order, others): (Vec<_>, Vec<_>) =
                orbits.iter().copied().partition(|&(freedom, _)| freedom == Freedom::InOrder);
            stuck.extend(in_order.into_iter().flat_map(|(_, cells)| cells));
            let main = largest(&Vec::from_iter(others.iter().map(|&(_, cells)| cells)));
            for (index, &(freedom, cells)) in others.iter().enumerate() {
                if freedom == Freedom::Circling {
                    flaws.push(self.ring(cells));
                } else if index != main {
                    flaws.push(self.shut_in(cells, tokens - cells.len()));
                }
            }
        }
        flaws.truncate(MOST_GROUPS);
        self.stuck(stuck).into_iter().chain(flaws).collect()
    }

    fn stuck(self, cells: Vec<Cell>) -> Option<Flaw> {
        cells.first()?;
        let (is, it) = if cells.len() == 1 { ("is", "it") } else { ("are", "they") };
        let message = format!(
            "{} {is} stuck in a corridor or a dead end: {it} can shift along it, but never pass \
             another token. Make the way two cells wide, or add blanks.",
            self.subject(&cells)
        );
        Some(Flaw::new(FlawKind::Stuck, cells, message))
    }

    fn ring(self, cells: &[Cell]) -> Flaw {
        let message = format!(
            "{} can only go round a ring, and never change their order. Give the ring a second \
             loop, by more cells or by a link across it.",
            self.subject(cells)
        );
        Flaw::new(FlawKind::Ring, cells.to_vec(), message)
    }

    fn shut_in(self, cells: &[Cell], others: usize) -> Flaw {
        let message = format!(
            "{} are shut in: they can change places with each other, but never with the other {}. \
             Open a second way in, or add blanks.",
            self.subject(cells),
            grouped(others)
        );
        Flaw::new(FlawKind::ShutIn, cells.to_vec(), message)
    }
}
