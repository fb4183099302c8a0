//! The screens of words alone: a game's title, and its ending with the credits.

use movegraph::Puzzle;
use movegraph::play::Telling;
use movegraph::words::Phrasebook;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::draw::text;

const MOST_COLUMNS: u16 = 60;

pub(super) struct Card {
    lines: Vec<Line<'static>>,
    keys: Vec<Line<'static>>,
}

impl Card {
    pub(super) fn title(puzzle: &Puzzle, words: &Phrasebook) -> Self {
        let about = puzzle.description().map(|about: &str| about.to_owned().italic().into());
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
        lines.extend(puzzle.credits().iter().map(|line: &String| line.clone().italic().into()));
        Self::new(lines, words, "continue")
    }

    fn new(lines: Vec<Line<'static>>, words: &Phrasebook, onward: &str) -> Self {
        Self { lines, keys: text::keys(words, &[("Enter", onward), ("x", "quit")]) }
    }

    pub(super) fn draw(&self, buffer: &mut Buffer) {
        let (window, width) = (buffer.area, buffer.area.width.clamp(1, MOST_COLUMNS));
        let rows: usize =
            self.lines.iter().map(|line: &Line| line.width().div_ceil(width.into()).max(1)).sum();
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

fn byline(puzzle: &Puzzle, words: &Phrasebook) -> Option<Line<'static>> {
    Some(words.say("by", &[("author", &puzzle.author()?)]).into())
}
