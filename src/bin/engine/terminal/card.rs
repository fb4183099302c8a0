//! The screens of words alone: a game's title, its ending with the credits, and a player's times.

use movegraph::Puzzle;
use movegraph::play::{Narrator, Table, Telling, Times};
use movegraph::words::Phrasebook;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::draw::text;

const MOST_COLUMNS: u16 = 60;

pub(super) struct Card {
    lines: Vec<Line<'static>>,
    keys: Vec<Line<'static>>,
}

impl Card {
    pub(super) fn title(puzzle: &Puzzle, words: &Phrasebook) -> Self {
        let about = puzzle.description().map(|about| about.to_owned().italic().into());
        let lines = [
            Some(puzzle.name().cyan().bold().into()),
            byline(puzzle, words),
            Some(Line::default()),
            about,
        ];
        Self::new(lines.into_iter().flatten().collect(), words, "play")
    }

    pub(super) fn ending(puzzle: &Puzzle, words: &Phrasebook, award: Telling) -> Self {
        let mut lines = vec![
            award.headline.green().bold().into(),
            award.remark.into(),
            Line::default(),
            puzzle.name().bold().into(),
        ];
        lines.extend(byline(puzzle, words));
        lines.extend(puzzle.credits().iter().map(|line| line.clone().italic().into()));
        Self::new(lines, words, "continue")
    }

    /// The averages, and as many of the latest games as fit a window of this `height`.
    pub(super) fn times(narrator: Narrator, times: Option<Times>, height: u16) -> Self {
        let words = narrator.words;
        let mut lines = vec![words.get("times").to_owned().cyan().bold().into(), Line::default()];
        match times {
            Some(times) => {
                lines.extend(table(narrator.time_summary(&times)));
                lines.push(Line::default());
                lines.extend(table(narrator.time_list(&times)));
                lines.truncate(height.saturating_sub(2).into());
            }
            None => lines.push(words.get("guide_times").to_owned().into()),
        }
        Self::new(lines, words, "back")
    }

    fn new(lines: Vec<Line<'static>>, words: &Phrasebook, onward: &str) -> Self {
        Self { lines, keys: text::keys(words, &[("Enter", onward), ("x", "quit")]) }
    }

    pub(super) fn draw(&self, buffer: &mut Buffer) {
        let (window, width) = (buffer.area, buffer.area.width.clamp(1, MOST_COLUMNS));
        let rows: usize =
            self.lines.iter().map(|line| line.width().div_ceil(width.into()).max(1)).sum();
        let top = (usize::from(window.height).saturating_sub(rows + 2) / 2) as u16;
        let (x, last) = (window.width.saturating_sub(width) / 2, window.height.saturating_sub(1));
        text::write(
            buffer,
            Rect::new(x, top, width, last - top).intersection(window),
            self.lines.clone(),
        );
        text::write(
            buffer,
            Rect::new(x, last, width, 1).intersection(window),
            text::flow(&self.keys, width),
        );
    }
}

/// Lines of one width, with each column aligned to the right.
fn table(Table { headings, rows, .. }: Table) -> Vec<Line<'static>> {
    let rows = [vec![headings], rows].concat();
    let padded = |(column, text): (usize, &String)| {
        let width = rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
        // A line is centred without its ordinary spaces, so these are no-break ones.
        "\u{a0}".repeat(width - text.width()) + text
    };
    let line = |row: &Vec<String>| Vec::from_iter(row.iter().enumerate().map(padded)).join("  ");
    let heading = Line::from(line(&rows[0]).bold());
    [heading].into_iter().chain(rows[1..].iter().map(|row| line(row).into())).collect()
}

fn byline(puzzle: &Puzzle, words: &Phrasebook) -> Option<Line<'static>> {
    Some(words.say("by", &[("author", &puzzle.author()?)]).into())
}
