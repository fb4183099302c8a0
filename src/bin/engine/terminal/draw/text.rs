//! The lines above and below a board.

use movegraph::play::{Narrator, Telling, Tone};
use movegraph::words::Phrasebook;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};
use unicode_width::UnicodeWidthStr;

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

/// The help for `keys`, which do what the phrase `does` says.
pub(crate) fn keys(words: &Phrasebook, entries: &[(&str, &str)]) -> Vec<Line<'static>> {
    // German nouns keep their capitals.
    let lowered = |label: &str| {
        if words.language().starts_with("de") { label.to_owned() } else { label.to_lowercase() }
    };
    entries.iter().map(|&(keys, does)| key(keys, &lowered(words.get(does)))).collect()
}

/// A message, whose headline has the colour of its tone.
pub(crate) fn telling(Telling { tone, headline, remark, .. }: Telling) -> Line<'static> {
    let headline = match tone {
        Tone::Hint => headline.magenta().bold(),
        Tone::Warning => headline.red().bold(),
        Tone::Victory => headline.green().bold(),
        _ => headline.into(),
    };
    Line::from(vec![headline, format!(" {remark}").into()])
}

/// What a daily puzzle has to tell about the date, with the key that opens today's if that is on offer.
pub(crate) fn day_news(narrator: Narrator) -> Option<Line<'static>> {
    let mut line = Line::from(narrator.day_news()?.yellow());
    if narrator.daily?.offers_today() {
        line.push_span(GAP);
        line.extend(keys(narrator.words, &[("o", "today")]).remove(0));
    }
    Some(line)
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

/// About how many rows [`write`] takes for `lines` in `width` columns.
pub(crate) fn rows(lines: &[Line], width: u16) -> u16 {
    let rows_of = |line: &Line| {
        let (mut rows, mut used) = (1, 0);
        for word in line.to_string().split_whitespace() {
            if used > 0 && used + word.width() > width.into() {
                (rows, used) = (rows + 1, 0);
            }
            used += word.width() + 1;
        }
        rows
    };
    lines.iter().map(rows_of).sum::<usize>().try_into().unwrap_or(u16::MAX)
}

/// `entries` on one line. If that would be wider than `width`, those before the last two are left out, from the
/// last backwards.
pub(crate) fn one_line(entries: &[Line<'static>], width: u16) -> Line<'static> {
    let mut entries = entries.to_vec();
    while entries.len() > 2 && fill(&entries, width).len() > 1 {
        entries.remove(entries.len() - 3);
    }
    fill(&entries, u16::MAX).pop().unwrap_or_default()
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
pub(crate) fn window(buffer: &mut Buffer, words: &Phrasebook, least: Size) -> Option<Rect> {
    let area = buffer.area;
    if area.width < least.width || area.height < least.height {
        too_small(buffer, words, Some(least));
        return None;
    }
    Some(area)
}

/// Fills the window with the news that it is smaller than `needed`, if any size would do.
pub(super) fn too_small(buffer: &mut Buffer, words: &Phrasebook, needed: Option<Size>) {
    let area = buffer.area;
    let need = needed.map_or(words.get("no_window").to_owned(), |needed: Size| {
        words.say("needs_window", &[("size", &area.as_size()), ("needed", &needed)])
    });
    let lines = [
        vec![words.get("too_small").to_owned().bold().into(), need.into()],
        keys(words, &[("x", "quit")]),
    ]
    .concat();
    let margin = area.height.saturating_sub(6) / 2;
    write(buffer, Rect { y: margin, height: area.height - margin, ..area }, lines);
}
