//! The mode that offers the bundled puzzles.

use movegraph::play::Command;
use movegraph::words::Phrasebook;
use movegraph::{Cell, Direction, Game, Puzzle, Token};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::draw::text::{self, key};
use super::draw::{BlockLooks, CellBox, CellLook, Placement, Tone};
use super::input::Input;
use super::screen::Mode;

const LEAST_WINDOW: Size = Size::new(30, 10);
const LIST_COLUMNS: u16 = 29;
const DESCRIPTION_ROWS: u16 = 3;
/// What stands in the place of the description after a key that does nothing.
const KEYS_THAT_WORK: &str = "Press ↑ or ↓ to choose a puzzle, Enter to play it, or x to quit.";

pub(super) struct Chooser {
    puzzles: Vec<Puzzle>,
    chosen: usize,
    /// Where the list was last drawn, and the puzzle on its top row.
    list: Rect,
    first: usize,
    /// Whether the last key did nothing.
    was_key_unused: bool,
}

impl Chooser {
    /// The cursor starts on the puzzle played `last`, which joins the list if it came from a file.
    pub(super) fn new(last: Option<&Puzzle>) -> Self {
        let mut puzzles: Vec<Puzzle> = Puzzle::bundled_names().flat_map(Puzzle::bundled).collect();
        let chosen = last.map_or(0, |last| {
            let is_same = |puzzle: &Puzzle| {
                puzzle.name() == last.name() && puzzle.fingerprint() == last.fingerprint()
            };
            puzzles.iter().position(is_same).unwrap_or_else(|| {
                puzzles.insert(0, last.clone());
                0
            })
        });
        Self { puzzles, chosen, list: Rect::ZERO, first: 0, was_key_unused: false }
    }

    fn draw_list(&mut self, buffer: &mut Buffer, area: Rect) {
        let rows = area.height.min(self.puzzles.len() as u16);
        self.list = Rect { y: area.y + (area.height - rows) / 2, height: rows, ..area };
        self.first = (self.chosen + 1).saturating_sub(rows.into());
        let entries = self.puzzles.iter().enumerate().skip(self.first);
        for ((index, puzzle), row) in entries.zip(self.list.rows()) {
            let line = match index == self.chosen {
                true => Line::from(format!(" » {}", puzzle.name())).cyan().bold().reversed(),
                false => Line::from(format!("   {}", puzzle.name())),
            };
            line.render(row, buffer);
        }
    }
}

/// Draws the goal of a sliding puzzle, the start of blocks, or the empty board of a tour, as large as fits `area`.
fn draw_preview(buffer: &mut Buffer, area: Rect, puzzle: &Puzzle) {
    let (board, blocks) = (puzzle.board(), BlockLooks::of(puzzle));
    let look = |cell: Cell| match (puzzle.game(), blocks.as_ref().zip(puzzle.start())) {
        (Game::Tour, _) => {
            let step = puzzle.tour().fixed_step(board, cell);
            CellLook::new(step.map_or(String::new(), |step| step.to_string()), Tone::Plain)
        }
        (_, Some((blocks, start))) => {
            let look = match start[cell] {
                Token::BLANK => CellLook::new("", Tone::Empty),
                token => CellLook::of_token(
                    puzzle,
                    token,
                    format!(" {} ", puzzle.label(token)),
                    Tone::Plain,
                ),
            };
            blocks.in_play(cell, start[cell], look)
        }
        _ => CellLook::of_goal(puzzle, blocks.as_ref(), cell, Tone::Plain),
    };
    let cell_boxes = CellBox::all(board, CellLook::widest(board.cells().map(look)));
    if let Some(placement) =
        cell_boxes.into_iter().find_map(|cell_box| Placement::fit(board, cell_box, area.as_size()))
    {
        let size = placement.area().as_size();
        let (x, y) = ((area.width - size.width) / 2, (area.height - size.height) / 2);
        placement.at(area.x + x, area.y + y).draw(buffer, look);
    }
}

impl Mode for Chooser {
    type Choice = Puzzle;

    fn draw(&mut self, buffer: &mut Buffer) {
        let Some(window) = text::window(buffer, &Phrasebook::default(), LEAST_WINDOW) else {
            return;
        };
        // The list has a column to itself, so that the tallest board has the window's whole height.
        let margin = window.width.saturating_sub(100) / 2;
        let side = Rect { x: margin + 1, width: LIST_COLUMNS, ..window };
        let keys = [("↑↓", "choose"), ("Enter", "play"), ("x", "quit")]
            .map(|(keys, does)| key(keys, does));
        let body = text::header(buffer, side, "Choose a puzzle", &keys);
        let height = body.height - DESCRIPTION_ROWS - 1;
        self.draw_list(buffer, Rect { height, ..body });

        let puzzle = &self.puzzles[self.chosen];

        let below = Rect { y: self.list.bottom() + 1, ..side }.intersection(window);
        let remark = match self.was_key_unused {
            true => KEYS_THAT_WORK.bold(),
            false => puzzle.description().unwrap_or_default().italic(),
        };
        text::write(buffer, below, vec![remark.into()]);
        let x = side.right() + 1;
        let width = window.width.saturating_sub(x + margin);
        draw_preview(buffer, Rect { x, width, ..window }, puzzle);
    }

    fn handle(&mut self, input: Input) -> Option<Puzzle> {
        let count = self.puzzles.len();
        self.was_key_unused = false;
        match input {
            Input::Command(Command::Go(Direction::North) | Command::Previous) => {
                self.chosen = (self.chosen + count - 1) % count;
            }
            Input::Command(Command::Go(Direction::South) | Command::Next) => {
                self.chosen = (self.chosen + 1) % count;
            }
            Input::Command(Command::Confirm) => return Some(self.puzzles[self.chosen].clone()),
            Input::Click(at) if self.list.contains(at) => {
                return self.puzzles.get(self.first + usize::from(at.y - self.list.y)).cloned();
            }
            Input::Click(_) | Input::Drag(_) | Input::Release => {}
            _ => self.was_key_unused = true,
        }
        None
    }
}
