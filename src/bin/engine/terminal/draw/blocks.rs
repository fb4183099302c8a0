//! How a board of blocks looks: each block as one shape with one label, and the places that the goal names.
//!
//! ```text
//! ╔═════════════╗ ╭─────╮
//! ║      A◆     ║ │     │    A must reach the two cells marked ◇, and B covers one of them.
//! ╚═════════════╝ │  B  │
//!         ┌╌╌╌╌╌┐ │     │
//!    ·    ╎  ◇  ╎ │  ◇  │
//!         └╌╌╌╌╌┘ ╰─────╯
//! ```

use std::collections::BTreeMap;

use movegraph::{Cell, Puzzle, Token};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier, Style};
use ratatui::symbols::line;
use unicode_width::UnicodeWidthStr;

use super::cell_box::{CellBox, Point};
use super::cell_look::{CellLook, Part, Tone};
use super::paint::nearest;
use super::shape::Shape;
use super::text::FAINT;

const EXIT: &str = "◇";
const WALL: &str = "▓";

/// The colours of blocks that have none of their own, among xterm's 256, which no terminal's theme changes.
const WHITE: Color = Color::Indexed(231);
const GREY: Color = Color::Indexed(238);
const BLUE: Color = Color::Indexed(25);
const RED: Color = Color::Indexed(124);
const LIGHT_RED: Color = Color::Indexed(203);

/// Makes the looks of one puzzle's cells into those of its blocks.
pub(crate) struct BlockLooks<'a> {
    puzzle: &'a Puzzle,
    /// The blocks that the goal names, unless it names them all.
    named: Vec<Token>,
}

impl<'a> BlockLooks<'a> {
    /// There are none unless `puzzle` has blocks.
    pub(crate) fn of(puzzle: &'a Puzzle) -> Option<Self> {
        puzzle.has_blocks().then_some(())?;
        let is_block = |token: &Token| !token.is_blank() && !puzzle.is_fixed(*token);
        let wanted = puzzle.board().cells().filter_map(|cell| puzzle.target().wanted(cell));
        let mut named = Vec::from_iter(wanted.filter(is_block));
        named.dedup();
        let mut blocks = puzzle.goal().tokens().iter().filter(|token| is_block(token));
        if named.len() > 1 && blocks.all(|token| named.contains(token)) {
            named.clear();
        }
        Some(Self { puzzle, named })
    }

    /// `look`, as that of a cell on which `token` stands.
    pub(crate) fn covered(&self, token: Token, mut look: CellLook) -> CellLook {
        let stands_out = self.named.contains(&token);
        look.part = Some(match token {
            Token::BLANK => Part::Floor,
            _ if self.puzzle.is_fixed(token) => Part::Wall,
            _ => Part::Block { token, stands_out },
        });
        look
    }

    /// The same for `cell` of a position, which also shows what must go where.
    pub(crate) fn in_play(&self, cell: Cell, token: Token, mut look: CellLook) -> CellLook {
        if self.named.contains(&token) && look.text.ends_with(' ') {
            look.text.pop();
            look.text.push('◆');
        }
        let awaited = self.puzzle.target().wanted(cell).filter(|own| self.named.contains(own));
        look.exit = awaited.filter(|&awaited| awaited != token).map(|awaited| {
            self.puzzle.look().colour(&self.puzzle.label(awaited)).map_or(LIGHT_RED, nearest)
        });
        self.covered(token, look)
    }
}

impl CellLook {
    /// What the goal has on `cell`.
    pub(crate) fn of_goal(
        puzzle: &Puzzle,
        blocks: Option<&BlockLooks>,
        cell: Cell,
        tone: Tone,
    ) -> Self {
        let wanted = puzzle.target().wanted(cell);
        let look = match wanted {
            None => Self::new("?", Tone::Empty),
            Some(Token::BLANK) => Self::new("", Tone::Empty),
            Some(token) => Self::of_token(puzzle, token, puzzle.label(token), tone),
        };
        match blocks {
            Some(blocks) => blocks.covered(wanted.unwrap_or(Token::BLANK), look),
            None => look,
        }
    }
}

/// A cell with its place on the grid and on the screen.
pub(super) struct Placed<'a> {
    pub(super) point: Point,
    pub(super) area: Rect,
    pub(super) look: &'a CellLook,
}

pub(super) fn draw(buffer: &mut Buffer, cell_box: CellBox, cells: &[Placed]) {
    let boxes = |cells: &[&Placed]| cells.iter().map(|cell| (cell.point, cell.area)).collect();
    let (mut blocks, mut walls) = (BTreeMap::<Token, Vec<&Placed>>::new(), Vec::new());
    for cell in cells {
        match cell.look.part {
            Some(Part::Block { token, .. }) => blocks.entry(token).or_default().push(cell),
            Some(Part::Wall) => walls.push(cell),
            _ => draw_floor(buffer, cell_box, cell),
        }
    }
    if cell_box.is_bare() {
        // With no outlines, only its label on every cell shows a block's shape.
        for cell in blocks.values().flatten() {
            buffer.set_style(cell.area, fill(cell.look, false));
            draw_label(buffer, cell.area, cell.look, cell.look.has_cursor);
        }
        walls.iter().for_each(|cell| draw_wall(buffer, cell.area.positions()));
    } else {
        if cell_box.shares_sides() {
            let board = Shape::new(cell_box, boxes(&Vec::from_iter(cells)));
            board.draw_outline(buffer, line::NORMAL, FAINT);
        }
        let wall = Shape::new(cell_box, boxes(&walls));
        wall.draw_outline(buffer, line::NORMAL, FAINT);
        draw_wall(buffer, wall.inside.into_iter());

        // Where outlines are shared, the block that matters most is drawn last.
        let is_selected = |block: &[&Placed]| block.iter().any(|cell| cell.look.has_cursor);
        let mut blocks = Vec::from_iter(blocks.into_values());
        blocks.sort_by_key(|block| {
            (is_selected(block), block[0].look.tone, stands_out(block[0].look))
        });
        for block in &blocks {
            for shape in Shape::pieces(cell_box, boxes(block)) {
                draw_block(buffer, cell_box, &shape, block[0].look, is_selected(block));
            }
        }
    }
    cells.iter().for_each(|cell| draw_exit(buffer, cell_box, cell));
}

fn stands_out(look: &CellLook) -> bool {
    matches!(look.part, Some(Part::Block { stands_out: true, .. }))
}

fn draw_floor(buffer: &mut Buffer, cell_box: CellBox, &Placed { area, look, .. }: &Placed) {
    // An empty box would pass for a block, so only a marked cell has an outline, and only a dashed one.
    let marking = (look.tone != Tone::Empty || look.has_cursor).then(|| look.tone.colour());
    if let Some(colour) = marking.or(look.exit).filter(|_| !cell_box.shares_sides()) {
        cell_box.draw_outline(buffer, area, &CellLook { tone: Tone::Empty, ..look.clone() });
        buffer.set_style(area, Style::new().fg(colour));
    }
    let text = if look.text.is_empty() { "·" } else { &look.text };
    cell_box.draw_text(buffer, area, &CellLook { text: text.to_owned(), ..look.clone() });
}

fn draw_wall(buffer: &mut Buffer, inside: impl Iterator<Item = Position>) {
    inside.for_each(|at| _ = buffer[at].set_symbol(WALL).set_style(FAINT));
}

fn draw_block(
    buffer: &mut Buffer,
    cell_box: CellBox,
    shape: &Shape,
    look: &CellLook,
    is_selected: bool,
) {
    let is_in_hand = is_selected || look.is_held;
    let lines = match cell_box.shares_sides() {
        _ if is_in_hand => line::THICK,
        true => line::NORMAL,
        false if stands_out(look) => line::DOUBLE,
        false => line::ROUNDED,
    };
    let colour = match look.tone {
        Tone::Special => look.tone.colour(),
        _ if is_selected => Tone::Open.colour(),
        Tone::Plain | Tone::Quiet if stands_out(look) => look.colour.map_or(LIGHT_RED, nearest),
        tone => tone.colour(),
    };
    shape.draw_outline(buffer, lines, Style::new().fg(colour));
    let style = fill(look, is_in_hand || look.tone == Tone::Special);
    shape.inside.iter().for_each(|&at| _ = buffer[at].set_style(style));
    draw_label(buffer, shape.label_area(look.text.width() as u16), look, is_selected);
}

/// The colours within a block's outline.
fn fill(look: &CellLook, is_lit: bool) -> Style {
    match look.colour {
        Some(colour) => Style::new().fg(nearest(colour.ink())).bg(nearest(colour)),
        None if stands_out(look) => Style::new().fg(WHITE).bg(RED),
        None => Style::new().fg(WHITE).bg(if is_lit { BLUE } else { GREY }),
    }
}

fn draw_label(buffer: &mut Buffer, area: Rect, look: &CellLook, is_selected: bool) {
    let style = if is_selected { Style::new().bold().reversed() } else { Style::new().bold() };
    buffer.set_stringn(area.x, area.y, &look.text, area.width.into(), style);
}

/// Marks a cell that a named block must reach: in its middle, or beside any text that stands there.
fn draw_exit(buffer: &mut Buffer, cell_box: CellBox, &Placed { area, look, .. }: &Placed) {
    let Some(colour) = look.exit else { return };
    let slot = cell_box.text_area(area);
    let is_free = |x: u16| [" ", "·"].contains(&buffer[(x, slot.y)].symbol());
    let (middle, last) = (slot.x + slot.width / 2, slot.right() - 1);
    let has_room = (middle - 1..=middle).all(is_free);
    let mark = &mut buffer[(if has_room { middle } else { last }, slot.y)];
    mark.set_symbol(EXIT).set_style(Style::new().bold());
    // On any other colour, only the ink of the text is sure to show.
    if [Color::Reset, GREY].contains(&mark.bg) && !mark.modifier.contains(Modifier::REVERSED) {
        mark.set_fg(colour);
    }
}
