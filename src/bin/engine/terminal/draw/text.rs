//! The lines above and below a board.

use std::time::Duration;

use movegraph::Puzzle;
use movegraph::play::Score;
use movegraph::words::counted;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};

pub(crate) const FAINT: Style = Style::new().fg(Color::DarkGray);
const GAP: &str = "  ";

/// One entry of the key help.
pub(crate) fn key(keys: impl Into<String>, does: &str) -> Line<'static> {
    Line::from(vec![keys.into().cyan().bold(), format!(" {does}").into()])
}

/// One entry of the counter line.
pub(crate) fn figure(name: &str, value: impl ToString) -> Line<'static> {
    Line::from(vec![format!("{name}: ").into(), value.to_string().bold(), " ".into()])
}

/// What the author says of a puzzle, and what its picture cannot show.
pub(crate) fn about(puzzle: &Puzzle) -> Line<'static> {
    let board = puzzle.board();
    let fallback = if board.wrap().any() {
        "The board wraps around."
    } else if board.geometry().grid().is_some() && board.links().next().is_some() {
        "Some distant cells are linked."
    } else {
        ""
    };
    puzzle.description().unwrap_or(fallback).to_owned().italic().into()
}

/// A message that opens with a word to catch the eye.
pub(crate) fn headed(head: &str, colour: Color, rest: &str) -> Line<'static> {
    Line::from(vec![head.to_owned().fg(colour).bold(), format!(" {rest}").into()])
}

/// A clause that says what went wrong, as a message.
pub(crate) fn complaint(clause: &str) -> Line<'static> {
    headed("Note:", Color::Red, clause)
}

/// "4:07", or "1:04:07".
pub(crate) fn time(time: Duration) -> String {
    let seconds = time.as_secs();
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// "24 moves and 0:31".
pub(crate) fn score(score: Score) -> String {
    format!("{} and {}", counted(score.moves, "move"), time(score.time()))
}

/// `entries` side by side, in as few lines of `width` columns as split none, of about equal length.
pub(crate) fn flow(entries: &[Line<'static>], width: u16) -> Vec<Line<'static>> {
    let count = fill(entries, width).len();
    let widths: Vec<u16> = (0..width).collect();
    fill(entries, widths.partition_point(|&width| fill(entries, width).len() > count) as u16)
}

fn fill(entries: &[Line<'static>], width: u16) -> Vec<Line<'static>> {
    let mut lines: Vec<Line> = Vec::new();
    for entry in entries {
        match lines.last_mut() {
            Some(line) if line.width() + GAP.len() + entry.width() <= width.into() => {
                line.spans.push(Span::raw(GAP));
                line.spans.extend(entry.spans.iter().cloned());
            }
            _ => lines.push(entry.clone()),
        }
    }
    lines
}

/// Writes `lines` down the middle of `area`, breaking the long ones.
pub(crate) fn write(buffer: &mut Buffer, area: Rect, lines: Vec<Line>) {
    Paragraph::new(lines).centered().wrap(Wrap { trim: true }).render(area, buffer);
}

/// Writes a title and the key help at the top of `area`, and returns the rest of it.
pub(crate) fn header(buffer: &mut Buffer, area: Rect, title: &str, keys: &[Line<'static>]) -> Rect {
    let mut lines = vec![title.bold().into()];
    lines.extend(flow(keys, area.width));
    let rows = area.height.min(lines.len() as u16);
    Paragraph::new(lines).centered().render(area, buffer);
    Rect { y: area.y + rows, height: area.height - rows, ..area }
}

/// The whole window, unless it is smaller than `least`, and then it says so.
pub(crate) fn window(buffer: &mut Buffer, least: Size) -> Option<Rect> {
    let area = buffer.area;
    if area.width < least.width || area.height < least.height {
        too_small(buffer, Some(least));
        return None;
    }
    Some(area)
}

/// Fills the window with the news that it is smaller than `needed`, if any size would do.
pub(super) fn too_small(buffer: &mut Buffer, needed: Option<Size>) {
    let area = buffer.area;
    let need = needed.map_or("No window could hold this board.".to_owned(), |size| {
        format!("It is {}x{} and needs {}x{}.", area.width, area.height, size.width, size.height)
    });
    let lines = vec!["Window too small".bold().into(), need.into(), key("x", "quits")];
    let margin = area.height.saturating_sub(6) / 2;
    write(buffer, Rect { y: margin, height: area.height - margin, ..area }, lines);
}
