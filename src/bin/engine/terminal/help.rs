//! The screen behind `?`: every key, and what the marks on the board mean.

use movegraph::play::{GameFrame, Narrator, Played};
use movegraph::words::Phrasebook;
use movegraph::{Direction, Puzzle};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget};
use unicode_width::UnicodeWidthStr;

use super::draw::text;
use super::input::keys::{self, Entry};

const MOST_COLUMNS: u16 = 72;
const GUTTER: u16 = 6;

pub(super) fn draw(buffer: &mut Buffer, narrator: Narrator, frame: &GameFrame) {
    let (window, words) = (buffer.area, narrator.words);
    let [left, right] = keys::all(narrator, frame).map(|entries| column(words, &entries));
    let [left_width, right_width] =
        [&left, &right].map(|lines| lines.iter().map(Line::width).max().unwrap_or(0) as u16);
    let (rows, width) = (left.len().max(right.len()) as u16, window.width.min(MOST_COLUMNS));
    let explanation = explanation(narrator, frame);

    let top = window.height.saturating_sub(rows + text::rows(&explanation, width) + 5) / 2;
    let area = |x: u16, y: u16, width: u16| {
        Rect::new(x, top + y, width, window.height).intersection(window)
    };
    let title = words.get("how_to_play").to_owned().bold();
    text::write(buffer, area(0, 0, window.width), vec![title.into()]);
    let gutter = window.width.saturating_sub(left_width + right_width).clamp(1, GUTTER);
    let x = window.width.saturating_sub(left_width + gutter + right_width) / 2;
    Paragraph::new(left).render(area(x, 2, left_width), buffer);
    Paragraph::new(right).render(area(x + left_width + gutter, 2, right_width), buffer);
    let closing = vec![Line::default(), words.get("any_key").to_owned().italic().into()];
    let below = area((window.width - width) / 2, rows + 3, width);
    text::write(buffer, below, [explanation, closing].concat());
}

/// One line for each entry, with the keys in line.
fn column(words: &Phrasebook, entries: &[Entry]) -> Vec<Line<'static>> {
    let widest = entries.iter().map(|(keys, _)| keys.width()).max().unwrap_or(0);
    let line = |(keys, does): &Entry| {
        text::key(format!("{}{keys} ", " ".repeat(widest - keys.width())), words.get(does))
    };
    entries.iter().map(line).collect()
}

/// The game's rule and marks, a paragraph each.
fn explanation(narrator: Narrator, frame: &GameFrame) -> Vec<Line<'static>> {
    let puzzle = narrator.puzzle;
    let mut phrases = match frame.played {
        Played::Slides { .. } if puzzle.has_blocks() => vec!["legend_blocks", "guide_minimum"],
        Played::Slides { .. } => vec!["legend_tokens", "guide_minimum"],
        Played::Path(_) => vec!["tour_task", "legend_path", "guide_exits"],
        Played::Line(_) => vec!["guide_line"],
        _ => vec!["legend_numbers", "guide_conflicts"],
    };
    if keys::arrows_steer(puzzle, frame) && has_slants(puzzle) {
        phrases.insert(0, "legend_slants");
    }
    phrases.push("legend_mouse");
    phrases.into_iter().map(|key| narrator.words.get(key).to_owned().into()).collect()
}

fn has_slants(puzzle: &Puzzle) -> bool {
    puzzle.board().geometry().directions().any(|direction| direction == Direction::NorthWest)
}
