//! The goals that need not be written out.

use crate::board::{Board, Cell, Point};
use crate::slide::{Position, Token};

/// The goals that have names.
pub(crate) const NAMED_GOALS: [&str; 2] = ["blank-first", "snail"];

/// 1, 2, 3… in reading order, with one blank: on the centre of a hex board that has one, else last.
pub(super) fn numbered(board: &Board) -> Position {
    let mut tokens: Vec<Token> = (1..board.len()).map(Token::new).collect();
    tokens.insert(hex_centre(board).map_or(tokens.len(), Cell::index), Token::BLANK);
    Position::new(tokens)
}

fn hex_centre(board: &Board) -> Option<Cell> {
    let lattice = board.lattice().filter(|lattice| lattice.grid().is_staggered())?;
    let Point { x, y, .. } = lattice.extent();
    lattice.cell_at(Point::new(x / 2, y / 2)).filter(|_| x % 2 == 1 && y % 2 == 1)
}

/// The tokens of `goal` in the order of their labels, laid out as the goal called `name`.
pub(super) fn named(board: &Board, goal: &Position, name: &str) -> Option<Position> {
    let mut tokens = goal.tokens().to_vec();
    tokens.sort_unstable();
    match name {
        "blank-first" => Some(Position::new(tokens)),
        "snail" => {
            tokens.rotate_left(goal.blanks().count());
            let mut placed = tokens.clone();
            for (index, token) in spiral(board.size()?).zip(tokens) {
                placed[index] = token;
            }
            Some(Position::new(placed))
        }
        _ => None,
    }
}

/// The cells of a rectangle, clockwise from the top left and inwards.
fn spiral((width, height): (usize, usize)) -> impl Iterator<Item = usize> {
    (0..width.min(height).div_ceil(2)).flat_map(move |ring| {
        let (right, bottom) = (width - 1 - ring, height - 1 - ring);
        let out = (ring..=right)
            .map(move |x| (x, ring))
            .chain((ring + 1..=bottom).map(move |y| (right, y)));
        let back = (ring..right)
            .rev()
            .map(move |x| (x, bottom))
            .chain((ring + 1..bottom).rev().map(move |y| (ring, y)));
        // A ring that is one row or column has no way back.
        out.chain(back.filter(move |_| ring < right && ring < bottom))
            .map(move |(x, y)| y * width + x)
    })
}
