//! The line of a waypoint puzzle, which runs from the middle of one cell to the middle of the next.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::symbols::line::THICK;
use rustc_hash::FxHashMap;

use super::braille;

/// What a slanted line is made of, and what stands where one begins or ends.
const BEAD: &str = "•";

/// How one move of the line is drawn.
#[derive(Clone, Copy)]
pub(super) enum Span {
    /// Between cells that touch: a thick line, or beads if it slants.
    Step,
    /// Across the seam of a board that wraps: a stub that leads off the board at each end.
    Seam,
    /// Over other cells: a thin line.
    Leap,
}

/// The sides on which the line leaves a character: left, right, up and down.
type Arms = [bool; 4];

/// Draws `moves`, each of which joins the middles of two cells.
pub(super) fn draw(buffer: &mut Buffer, moves: &[(Position, Position, Span)], style: Style) {
    let mut arms = FxHashMap::<Position, Arms>::default();
    for &(from, to, span) in moves {
        let is_slanted = from.x != to.x && from.y != to.y;
        match span {
            Span::Leap => braille::line(buffer, braille::dot(from), braille::dot(to), style),
            Span::Step if is_slanted => {
                arms.extend(beads(from, to).map(|at| (at, Arms::default())))
            }
            Span::Step => join(&mut arms, from, to),
            Span::Seam if is_slanted => {}
            Span::Seam => {
                join(&mut arms, from, away(from, to));
                join(&mut arms, to, away(to, from));
            }
        }
        for end in [from, to] {
            arms.entry(end).or_default();
        }
    }
    for (at, arms) in arms {
        if let Some(character) = buffer.cell_mut(at) {
            character.set_symbol(symbol(arms)).set_style(style);
        }
    }
}

/// Adds the arms of a level or upright line.
fn join(arms: &mut FxHashMap<Position, Arms>, a: Position, b: Position) {
    let [first, last] = [a.min(b), a.max(b)];
    for at in Rect::new(first.x, first.y, last.x - first.x + 1, last.y - first.y + 1).positions() {
        let added = [at.x > first.x, at.x < last.x, at.y > first.y, at.y < last.y];
        let own = arms.entry(at).or_default();
        *own = std::array::from_fn(|side| own[side] || added[side]);
    }
}

/// The end of a stub that leads from `at` away from `other`. A character is twice as tall as it is wide.
fn away(at: Position, other: Position) -> Position {
    let along = |own: u16, other: u16, length: i16| {
        own.saturating_add_signed(length * own.cmp(&other) as i16)
    };
    Position::new(along(at.x, other.x, 2), along(at.y, other.y, 1))
}

/// The characters strictly between the ends of a slanted line.
fn beads(from: Position, to: Position) -> impl Iterator<Item = Position> {
    let steps = from.y.abs_diff(to.y).max(from.x.abs_diff(to.x) / 2);
    (1..steps).map(move |step| {
        let along = |from: u16, to: u16| {
            let share = f64::from(step) / f64::from(steps);
            (f64::from(from) + (f64::from(to) - f64::from(from)) * share).round() as u16
        };
        Position::new(along(from.x, to.x), along(from.y, to.y))
    })
}

fn symbol(arms: Arms) -> &'static str {
    match arms {
        [true, true, false, false] => THICK.horizontal,
        [false, false, true, true] => THICK.vertical,
        [false, true, false, true] => THICK.top_left,
        [true, false, false, true] => THICK.top_right,
        [false, true, true, false] => THICK.bottom_left,
        [true, false, true, false] => THICK.bottom_right,
        _ => BEAD,
    }
}
