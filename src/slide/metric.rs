//! What counts as one move: a slide, a run, or several slides of one token.
//!
//! A *run* is one push: one or more slides in one direction, each into the cell that the last one
//! left. A push moves no token twice, which matters only where a line of cells closes into a ring.
//! A slide that has no direction, as a knight's or one on a bare graph, is a run by itself.

use serde::{Deserialize, Serialize};

use super::Slide;
use crate::board::{Board, Cell};
use crate::words;

/// How the length of a solution is counted.
///
/// ```
/// use movegraph::{Metric, Puzzle};
///
/// let puzzle = Puzzle::bundled("eight")?;
/// let slides = puzzle.replay(puzzle.goal(), &puzzle.read_moves("R2D")?).slides;
/// assert_eq!(Metric::Slide.length(puzzle.board(), &slides), 3);
/// assert_eq!(Metric::Run.length(puzzle.board(), &slides), 2);
/// # Ok::<(), movegraph::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Metric {
    /// Each slide is a move.
    #[default]
    Slide,
    /// Each run is a move: all the slides of one push along a line.
    Run,
    /// A move takes one token any distance in a straight line.
    Straight,
    /// A move takes one token along any path.
    Drag,
}

impl Metric {
    /// Each metric, with what files and the command call it.
    pub const NAMES: &[(&str, Self)] = &[
        ("slide", Self::Slide),
        ("run", Self::Run),
        ("straight", Self::Straight),
        ("drag", Self::Drag),
    ];

    /// What files and the command call it.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    /// What one of its moves is called.
    pub fn noun(self) -> &'static str {
        if self == Self::Straight { "straight move" } else { self.name() }
    }

    /// So many moves in words, which name any metric but the usual one: `31 moves`, `1 run`.
    pub fn counted(self, moves: usize) -> String {
        words::counted(moves, if self == Self::Slide { "move" } else { self.noun() })
    }

    /// Whether `next` belongs to the same move as the slides of `begun`, which are one move.
    pub fn extends(self, board: &Board, begun: &[Slide], next: Slide) -> bool {
        let Some((first, &last)) = begun.first().zip(begun.last()) else { return false };
        match self {
            Self::Slide => false,
            Self::Run => {
                next.to == last.from
                    && next.from != first.to
                    && behind(board, last) == Some(next.from)
            }
            Self::Straight => {
                next.from == last.to && board.straight_on(last.from, last.to) == Some(next.to)
            }
            Self::Drag => next.from == last.to,
        }
    }

    /// `slides` cut into as few moves as they can be.
    pub fn moves<'a>(
        self,
        board: &'a Board,
        mut slides: &'a [Slide],
    ) -> impl Iterator<Item = &'a [Slide]> {
        std::iter::from_fn(move || {
            let begins_another = |&at: &usize| !self.extends(board, &slides[..at], slides[at]);
            let end = (1..slides.len()).find(begins_another).unwrap_or(slides.len());
            slides.split_off(..end).filter(|made| !made.is_empty())
        })
    }

    /// How many moves `slides` make.
    pub fn length(self, board: &Board, slides: &[Slide]) -> usize {
        match self {
            Self::Slide => slides.len(),
            _ => self.moves(board, slides).count(),
        }
    }
}

/// The cell whose token would follow `slide` in the same direction.
pub(super) fn behind(board: &Board, slide: Slide) -> Option<Cell> {
    let geometry = board.geometry();
    let direction = geometry.direction(slide.from, slide.to)?;
    // Round a board that is two cells wide, the cell behind is the one ahead.
    geometry.step(slide.from, direction.opposite()).filter(|&cell| cell != slide.to)
}
