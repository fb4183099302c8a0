//! Draws the map of a campaign: its levels, which are passed and open, and its medals.

use movegraph::Direction;
use movegraph::play::{Command, LevelProgress, LevelsFrame, Medal, Narrator};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::draw::text;
use super::draw::{CellBox, CellLook, Tone};
use super::input::Input;
use super::input::keys::ARROWS;

const LEAST_WINDOW: Size = Size::new(40, 16);
const MOST_COLUMNS: u16 = 12;
const KEYS: [(&str, &str); 5] =
    [(ARROWS, "choose"), ("Enter", "play"), ("f", "free_play"), ("Esc", "menu"), ("x", "quit")];
const DAILY_KEYS: [(&str, &str); 5] =
    [(ARROWS, "choose"), ("Enter", "play"), ("k", "share"), ("Esc", "menu"), ("x", "quit")];
const LEGEND: [(&str, &str); 4] =
    [("×", "is_locked"), ("★", "is_passed"), ("✓", "is_passed_with_hint"), ("◆", "medal_earned")];

/// Where the levels stand in one window. A game with chapters shows the one under the cursor. If the levels do not
/// all fit, those around the cursor do.
struct LevelGrid {
    cell_box: CellBox,
    columns: u16,
    /// Each level on show, with its box.
    boxes: Vec<(usize, Rect)>,
    /// The row under the last.
    bottom: u16,
}

impl LevelGrid {
    fn new(narrator: Narrator, map: &LevelsFrame, window: Rect) -> Self {
        let length = map.levels.len();
        let marks = if map.stars.is_empty() { 1 } else { 4 };
        let (number, most_columns) = match narrator.daily {
            Some(_) => ("Mon 31".len(), 7),
            None => (length.to_string().len(), MOST_COLUMNS),
        };
        let marks = if narrator.daily.is_some() { 2 } else { marks };
        let cell_box = CellBox::rounded((number as u16 + marks).max(4));
        let size = cell_box.size();
        let header_rows = 1 + text::flow(&keys(narrator), window.width).len() as u16;
        let footer_rows = 1 + footer(narrator, map, window.width).len() as u16;
        let height = window.height.saturating_sub(header_rows + footer_rows);

        let (start, end) = chapter_levels(map);
        let length = (end + 1).saturating_sub(start);
        let columns =
            length.clamp(1, most_columns.into()).min((window.width / size.width).max(1).into());
        let rows = usize::from(height / size.height).clamp(1, length.div_ceil(columns).max(1));
        let first = (map.cursor - start) / (columns * rows) * (columns * rows) + start;
        let (columns, rows) = (columns as u16, rows as u16);
        let left = window.width.saturating_sub(columns * size.width) / 2;
        let top = header_rows + height.saturating_sub(rows * size.height) / 2;
        let place = |index: u16| {
            let (x, y) = (index % columns * size.width, index / columns * size.height);
            Rect::from((Position::new(left + x, top + y), size)).intersection(window)
        };
        let boxes = (first..=end).zip((0..columns * rows).map(place)).collect();
        Self { cell_box, columns, boxes, bottom: top + rows * size.height }
    }
}

/// The first and the last level of the chapter under the cursor, or else of the levels that are in no chapter.
fn chapter_levels(map: &LevelsFrame) -> (usize, usize) {
    let loose = map.chapters.first().map_or(map.levels.len(), |chapter| chapter.first - 1);
    map.chapter_of(map.cursor).map_or((1, loose), |chapter| (chapter.first, chapter.last))
}

/// The title and the stars of the chapter under the cursor, if there is one.
fn chapter_heading(narrator: Narrator, map: &LevelsFrame) -> Vec<Line<'static>> {
    let Some(index) = map.chapters.iter().rposition(|chapter| chapter.first <= map.cursor) else {
        return Vec::new();
    };
    let (chapter, count) = (&map.chapters[index], map.chapters.len());
    let place = narrator.words.say("count_of", &[("count", &(index + 1)), ("total", &count)]);
    let stars = narrator.star_total(map.stars_of(chapter));
    vec![format!("{} ({place})  {stars}", chapter.title).bold().into()]
}

fn keys(narrator: Narrator) -> Vec<Line<'static>> {
    text::keys(narrator.words, if narrator.daily.is_some() { &DAILY_KEYS } else { &KEYS })
}

fn footer(narrator: Narrator, map: &LevelsFrame, width: u16) -> Vec<Line<'static>> {
    if narrator.daily.is_some() {
        let late =
            (!map.late.is_empty()).then(|| text::keys(narrator.words, &[("✓", "share_late")]));
        let rest = [text::day_news(narrator), Some(text::telling(narrator.map(map)))];
        return late.into_iter().flatten().chain(rest.into_iter().flatten()).collect();
    }
    let medal = |&medal: &Medal| {
        let name = format!("{} {}", narrator.medal_name(medal), medal.level);
        match medal.is_earned {
            true => format!("◆ {name:<11}").yellow().bold().into(),
            false => format!("◇ {name:<11}").into(),
        }
    };
    let medals: Vec<Line> = map.medals.iter().chain(&map.earlier_medals).map(medal).collect();
    let legend =
        text::keys(narrator.words, if map.stars.is_empty() { &LEGEND } else { &LEGEND[..1] });
    let marks = [text::flow(&legend, width), text::flow(&medals, width)].concat();
    [chapter_heading(narrator, map), marks, vec![text::telling(narrator.map(map))]].concat()
}

fn look(narrator: Narrator, map: &LevelsFrame, level: usize) -> CellLook {
    let (mark, tone) = match map.levels[level - 1] {
        LevelProgress::Passed => ('★', Tone::Done),
        LevelProgress::PassedWithHint => ('✓', Tone::Done),
        LevelProgress::Locked => ('×', Tone::Empty),
        _ => (' ', Tone::Plain),
    };
    let text = match map.stars.get(level - 1) {
        Some(&stars) if let Some(date) = narrator.date_of(level) => {
            let solved = if map.late.contains(&level) { "✓" } else { "★" };
            let mark = if stars > 0 { solved } else { "" };
            format!("{} {}{mark}", narrator.weekday(date.weekday()), date.parts().2)
        }
        Some(&stars @ 1..) => format!("{level} {}", "★".repeat(stars.into())),
        _ => format!("{level}{mark}"),
    };
    CellLook { has_cursor: level == map.cursor, ..CellLook::new(text, tone) }
}

/// Draws `map`. A `notice` answers the last key, in the place of the last line.
pub(super) fn draw(
    buffer: &mut Buffer,
    name: &str,
    narrator: Narrator,
    map: &LevelsFrame,
    notice: Option<&str>,
) {
    let Some(window) = text::window(buffer, narrator.words, LEAST_WINDOW) else { return };
    let title = match narrator.daily {
        Some(_) => narrator.words.get("days").to_owned(),
        None if map.stars.is_empty() => narrator.words.get("levels").to_owned(),
        None => format!("{} · {}", narrator.words.get("levels"), narrator.star_total(&map.stars)),
    };
    text::header(buffer, window, &format!("{name} · {title}"), &keys(narrator));
    let grid = LevelGrid::new(narrator, map, window);
    for &(level, area) in &grid.boxes {
        let look = look(narrator, map, level);
        grid.cell_box.draw_outline(buffer, area, &look);
        grid.cell_box.draw_text(buffer, area, &look);
    }
    let below = Rect { y: grid.bottom, ..window }.intersection(window);
    let mut lines = footer(narrator, map, window.width);
    if let Some((last, notice)) = lines.last_mut().zip(notice) {
        *last = notice.to_owned().yellow().bold().into();
    }
    text::write(buffer, below, lines);
}

/// What `input` asks for. Only the screen knows which level lies above another, or under a click.
pub(super) fn command(
    narrator: Narrator,
    map: &LevelsFrame,
    window: Rect,
    input: Input,
) -> Option<Command> {
    let grid = LevelGrid::new(narrator, map, window);
    let row = usize::from(grid.columns);
    let (start, end) = chapter_levels(map);
    match input {
        // Up and down lead out of a chapter to the nearest level of the next.
        Input::Command(Command::Go(Direction::North)) if map.cursor < start + row => {
            Some(Command::PointAtLevel(start - 1))
        }
        Input::Command(Command::Go(Direction::South)) if map.cursor + row > end => {
            Some(Command::PointAtLevel(end + 1))
        }
        Input::Command(Command::Go(Direction::North)) => {
            Some(Command::PointAtLevel(map.cursor - row))
        }
        Input::Command(Command::Go(Direction::South)) => {
            Some(Command::PointAtLevel(map.cursor + row))
        }
        Input::Command(command) => Some(command),
        Input::Click(at) => {
            let (level, _) = grid.boxes.iter().find(|(_, area)| area.contains(at))?;
            Some(Command::PlayLevel(*level))
        }
        _ => None,
    }
}
