//! How a game shares out the window.
//!
//! The title and one line of keys stand above the board and the counter below it, with the goal at its side. A
//! board too tall for that takes the window's whole height, with the text at its side. Then it gives up
//! its files and ranks, and last its outlines.

use movegraph::words::Phrasebook;
use movegraph::{Board, Cell, Grid};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Clear, Widget};
use unicode_width::UnicodeWidthStr;

use super::cell_box::CellBox;
use super::cell_look::CellLook;
use super::placement::Placement;
use super::text;

/// The fewest columns in which the text is readable.
const TEXT_COLUMNS: u16 = 30;
const GUTTER: u16 = 4;
/// A title and the keys on one row span at most this many columns.
const HEADER_COLUMNS: u16 = 96;
/// No window is wider or taller than this.
const HUGE: u16 = 4000;

/// What decides the layout. None of it changes during a game, so the board holds still.
pub(crate) struct Demands {
    pub(crate) board: Board,
    /// The columns of the widest text in a cell.
    pub(crate) text: u16,
    /// The same for the goal, if there is one to show.
    pub(crate) goal_text: Option<u16>,
    /// Whether a line is drawn through the cells.
    pub(crate) has_line: bool,
    pub(crate) has_blocks: bool,
    pub(crate) title: String,
    /// The usual line of keys.
    pub(crate) keys: Vec<Line<'static>>,
    /// What the author says under the board.
    pub(crate) about: String,
}

/// What a game shows at one moment.
pub(crate) struct Shown<'a> {
    /// The line of keys, of which as many are shown as fit.
    pub(crate) keys: Vec<Line<'static>>,
    pub(crate) look: &'a dyn Fn(Cell) -> CellLook,
    pub(crate) goal_look: &'a dyn Fn(Cell) -> CellLook,
    pub(crate) counter: Vec<Line<'static>>,
    pub(crate) message: Vec<Line<'static>>,
}

struct GameAreas {
    header: Rect,
    board: Placement,
    goal: Option<Placement>,
    footer: Rect,
}

/// A game's place on the screen, worked out anew whenever the window changes size.
pub(crate) struct GameLayout {
    demands: Demands,
    window: Rect,
    /// Or else the size that the window would need.
    layout: Result<GameAreas, Option<Size>>,
}

impl GameLayout {
    pub(crate) fn new(demands: Demands) -> Self {
        Self { demands, window: Rect::ZERO, layout: Err(None) }
    }

    /// Whether it was made for the same board and as much text.
    pub(crate) fn suits(&self, demands: &Demands) -> bool {
        let Demands { board, text, goal_text, has_line, has_blocks, title, keys, about } =
            &self.demands;
        board.is_same(&demands.board)
            && (title, about) == (&demands.title, &demands.about)
            && (*has_line, *has_blocks) == (demands.has_line, demands.has_blocks)
            && (text, goal_text, keys) == (&demands.text, &demands.goal_text, &demands.keys)
    }

    /// Where the board was when last drawn, unless the window was too small.
    pub(crate) fn board(&self) -> Option<&Placement> {
        Some(&self.layout.as_ref().ok()?.board)
    }

    /// Gets ready to draw in `window`.
    pub(crate) fn fit(&mut self, window: Rect) {
        if std::mem::replace(&mut self.window, window) != window {
            let size = window.as_size();
            self.layout = self.demands.arrange(size).ok_or_else(|| self.demands.least_window(size));
        }
    }

    pub(crate) fn draw(&self, buffer: &mut Buffer, words: &Phrasebook, shown: Shown) {
        let layout = match &self.layout {
            Ok(layout) => layout,
            Err(needed) => return text::too_small(buffer, words, *needed),
        };
        self.draw_header(buffer, layout.header, &shown.keys);
        layout.board.draw(buffer, shown.look);
        if let Some(goal) = &layout.goal {
            let area = goal.area();
            let caption = Line::raw(words.get("goal")).centered();
            let place = Rect::new(area.x, area.y - 1, area.width.max(caption.width() as u16), 1);
            caption.render(place, buffer);
            goal.draw(buffer, shown.goal_look);
        }
        let counter = text::flow(&shown.counter, layout.footer.width);
        let lines = [counter, shown.message].concat();
        // A long message, as after a victory, covers the foot of the board rather than lose its end.
        let rows = text::rows(&lines, layout.footer.width)
            .clamp(layout.footer.height, layout.footer.bottom() - layout.header.bottom());
        let footer = Rect { y: layout.footer.bottom() - rows, height: rows, ..layout.footer };
        Clear.render(footer, buffer);
        text::write(buffer, footer, lines);
    }

    fn draw_header(&self, buffer: &mut Buffer, area: Rect, keys: &[Line<'static>]) {
        let title = Line::from(self.demands.title.as_str().bold());
        if area.height > 1 {
            let mut rows = area.rows();
            for (line, row) in [title, text::one_line(keys, area.width)].into_iter().zip(&mut rows)
            {
                line.centered().render(row, buffer);
            }
            return;
        }
        let width = Demands::header_columns(area.width);
        let row = Rect { x: area.x + (area.width - width) / 2, width, ..area };
        let keys = text::one_line(keys, width - title.width() as u16 - GUTTER);
        title.render(row, buffer);
        keys.right_aligned().render(row, buffer);
    }
}

impl Demands {
    fn header_columns(width: u16) -> u16 {
        width.saturating_sub(2).min(HEADER_COLUMNS)
    }

    /// The rows of the header and of the footer, when they are `width` columns wide.
    fn text_rows(&self, width: u16) -> [u16; 2] {
        /// The footer has room for three lines of this many columns, and for up to two more of the author's.
        const LINE: u16 = 70;
        let both = self.title.width() + text::one_line(&self.keys, HUGE).width();
        let shares_a_row = both + usize::from(GUTTER) <= Self::header_columns(width).into();
        let more = text::rows(&[Line::raw(&self.about)], width.max(LINE)).clamp(1, 3) - 1;
        [if shares_a_row { 1 } else { 2 }, (3 * LINE).div_ceil(width.min(LINE)) + more]
    }

    /// The best layout that fits `window`.
    fn arrange(&self, window: Size) -> Option<GameAreas> {
        if window.width < TEXT_COLUMNS {
            return None;
        }
        let mut cell_boxes = CellBox::all(&self.board, self.text);
        if self.has_line && self.board.geometry().grid() == Some(Grid::Square) {
            cell_boxes = cell_boxes.into_iter().map(CellBox::ruled).collect();
        } else if CellBox::suits_a_chessboard(&self.board) && !self.has_blocks {
            cell_boxes = CellBox::chessboard(self.text);
        }
        let (outlined, bare) = cell_boxes.split_at(cell_boxes.len() - 1);
        // Labels alone leave no room for the walls that a line must go round.
        let needs_outlines = self.has_line && self.board.walls().next().is_some();
        let bare = if needs_outlines { &bare[..0] } else { bare };
        // The goal takes the smallest outline, or none, or else is left to its key.
        let goal_boxes = self.goal_text.map_or(Vec::new(), |text| CellBox::all(&self.board, text));
        let small = &goal_boxes[goal_boxes.len().saturating_sub(2)..];
        let choices = [(outlined, true), (outlined, false), (bare, true), (bare, false)];
        choices.into_iter().find_map(|(cell_boxes, has_names)| {
            let fits = cell_boxes.iter().map(|&cell_box| {
                let fit = if has_names { Placement::fit_with_names } else { Placement::fit };
                move |room: Size| fit(&self.board, cell_box, room)
            });
            let mut goals = small.iter().copied().map(Some).chain([None]);
            goals
                .find_map(|goal| fits.clone().find_map(|fit| self.stack(window, fit, goal)))
                .or_else(|| fits.clone().find_map(|fit| self.side_by_side(window, fit)))
        })
    }

    /// The keys above the board, the counter below it, and any `goal` at its side. The board is
    /// what `fit` makes of the room that is left.
    fn stack(
        &self,
        window: Size,
        fit: impl Fn(Size) -> Option<Placement>,
        goal: Option<CellBox>,
    ) -> Option<GameAreas> {
        let Size { width, height } = window;
        let [header, footer] = self.text_rows(width);
        let rows = height.checked_sub(header + footer)?;
        let goal = match goal {
            Some(cell_box) => Some(Placement::fit(
                &self.board,
                cell_box,
                Size::new(width / 5 * 2, rows.checked_sub(1)?),
            )?),
            None => None,
        };
        let aside = goal.as_ref().map_or(0, |goal| goal.area().width.max(4) + GUTTER);
        let board = fit(Size::new(width - aside, rows))?;

        let size = board.area().as_size();
        let tallest = size.height.max(goal.as_ref().map_or(0, |goal| goal.area().height + 1));
        // The board keeps to the middle unless the goal needs the room.
        let spare = width - size.width;
        let left = if spare / 2 >= aside { spare / 2 } else { (spare - aside) / 2 };
        let top = header + (rows - tallest) / 2;
        let below = top + tallest + u16::from(rows > tallest);
        Some(GameAreas {
            header: Rect::new(0, 0, width, header),
            board: board.at(left, top + (tallest - size.height) / 2),
            goal: goal.map(|goal| {
                let y = top + (tallest - goal.area().height).div_ceil(2);
                goal.at(left + size.width + GUTTER, y)
            }),
            footer: Rect::new(0, below, width, height - below),
        })
    }

    /// The board on the left, and all the text on the right.
    fn side_by_side(
        &self,
        window: Size,
        fit: impl Fn(Size) -> Option<Placement>,
    ) -> Option<GameAreas> {
        let Size { width, height } = window;
        let room = Size::new(width.checked_sub(TEXT_COLUMNS + 2)?, height);
        let board = fit(room)?;
        let size = board.area().as_size();
        let left = (room.width - size.width).div_ceil(4);
        let x = left + size.width + 2;
        let [header, footer] = self.text_rows(width - x);
        let margin = height.checked_sub(header + footer)? / 3;
        let below = header + 2 * margin;
        Some(GameAreas {
            header: Rect::new(x, margin, width - x, header),
            board: board.at(left, (height - size.height) / 2),
            goal: None,
            footer: Rect::new(x, below, width - x, height - below),
        })
    }

    /// A window that would do, and is as little larger than `window` as may be.
    fn least_window(&self, window: Size) -> Option<Size> {
        let least = |from: u16, fits: &dyn Fn(u16) -> bool| {
            let sizes: Vec<u16> = (from..HUGE).collect();
            sizes.get(sizes.partition_point(|&size| !fits(size))).copied()
        };
        let fits = |width: u16, height: u16| self.arrange(Size::new(width, height)).is_some();
        let width = least(window.width, &|width| fits(width, HUGE))?;
        Some(Size::new(width, least(window.height, &|height| fits(width, height))?))
    }
}
