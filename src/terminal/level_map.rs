//! The scene that shows a campaign: its levels, which are passed and open, and its medals.

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;

use super::draw::text::{self, headed, key};
use super::draw::{Face, Stamp, Tone};
use super::input::{ARROWS, Command};
use super::job::Job;
use super::screen::Scene;
use super::session::{Route, Session};
use crate::levels::Problem;
use crate::play::{Estimate, Origin, campaign};
use crate::words::counted;
use crate::{Direction, Outcome};

const LEAST_WINDOW: Size = Size::new(40, 16);
/// The most levels in a row.
const ROW: u16 = 12;
const LEGEND: [(&str, &str); 4] =
    [("★", "passed"), ("✓", "passed with a hint"), ("×", "locked"), ("◆", "medal earned")];

/// What the player is waiting for.
enum Work {
    Length(Job<Outcome<usize>>),
    Level(Job<Outcome<Problem>>),
}

pub(super) struct LevelMap<'a> {
    session: &'a mut Session,
    /// The level under the cursor, from 1.
    level: usize,
    /// Whether to play it as soon as may be.
    is_chosen: bool,
    work: Option<Work>,
    note: Option<Line<'static>>,
    /// The levels as last drawn, and how many stood in a row.
    tiles: Vec<(usize, Rect)>,
    columns: usize,
}

impl<'a> LevelMap<'a> {
    pub(super) fn new(session: &'a mut Session, chosen: Option<usize>) -> Self {
        let campaign = Arc::clone(&session.campaign);
        let work = campaign.known_length().is_none().then(|| {
            Work::Length(Job::start(&session.level_limits, move |limits, send| {
                send(campaign.length(limits));
            }))
        });
        let latest = session.unfinished().find_map(|game| game.origin.level());
        let level = chosen.or(latest).unwrap_or_else(|| session.record().next_level());
        let note = session.saves.take_warning().as_deref().map(text::complaint);
        Self {
            session,
            level,
            is_chosen: chosen.is_some(),
            work,
            note,
            tiles: Vec::new(),
            columns: 1,
        }
    }

    /// The number of levels, or 0 until that is known.
    fn length(&self) -> usize {
        self.session.campaign.known_length().unwrap_or(0)
    }

    /// Resumes the level under the cursor, or starts to make it.
    fn enter(&mut self) -> Option<Route> {
        let level = self.level;
        if let Err(error) = self.session.check_open(level, self.length()) {
            self.note = Some(text::complaint(&error.to_string()));
            return None;
        }
        self.session.resume(|game| game.origin == Origin::Level(level)).or_else(|| {
            let (campaign, seed) = (Arc::clone(&self.session.campaign), self.session.next_seed());
            self.work =
                Some(Work::Level(Job::start(&self.session.level_limits, move |limits, send| {
                    send(campaign.problem(level, seed, limits));
                })));
            None
        })
    }

    /// Ends the work in hand, with its result or else a note of why there is none.
    fn finish<T>(&mut self, outcome: Outcome<T>) -> Option<T> {
        self.work = None;
        let reason = match outcome {
            Outcome::Found(result) => return Some(result),
            Outcome::Impossible(reason) => reason,
            Outcome::GaveUp(stop) => stop.to_string(),
        };
        self.note = Some(text::complaint(&format!("no level could be made: {reason}")));
        None
    }

    fn face(&self, level: usize) -> Face {
        let record = self.session.record();
        let (mark, tone) = match record.is_open(level, self.length()) {
            _ if record.has_mastered(level) => ('★', Tone::Done),
            _ if record.has_passed(level) => ('✓', Tone::Done),
            true => (' ', Tone::Plain),
            false => ('×', Tone::Empty),
        };
        Face { text: format!("{level}{mark}"), tone, has_cursor: level == self.level }
    }

    fn medals(&self) -> Vec<Line<'static>> {
        let line = |medal: campaign::Medal| {
            let name = format!("{} {}", medal.name, medal.level);
            match self.session.record().has_earned(medal) {
                true => format!("◆ {name:<11}").yellow().bold().into(),
                false => format!("◇ {name:<11}").into(),
            }
        };
        campaign::medals(self.length()).into_iter().map(line).collect()
    }

    fn message(&self) -> Line<'static> {
        let level = self.level;
        match (&self.work, &self.note) {
            (Some(Work::Length(_)), _) => "Measuring the campaign…".into(),
            (Some(Work::Level(_)), _) => format!("Making level {level}… Esc gives up.").into(),
            (None, Some(note)) => note.clone(),
            (None, None) => {
                let best = self.session.record().best(Origin::Level(level));
                let best = best.map(|best| format!(" Your best: {}.", text::score(best)));
                let task = format!("reach the goal in {}.", counted(level, "move"));
                headed(&format!("Level {level}:"), Color::Cyan, &(task + &best.unwrap_or_default()))
            }
        }
    }

    /// Draws the page of levels that holds the cursor, and returns the row below it.
    fn draw_levels(&mut self, buffer: &mut Buffer, area: Rect) -> u16 {
        let length = self.length();
        let stamp = Stamp::tile((length.to_string().len() as u16 + 1).max(4));
        let size = stamp.size();
        let columns = ROW.min(area.width / size.width).min(length.max(1) as u16);
        let rows =
            (area.height / size.height).clamp(1, length.div_ceil(columns.into()).max(1) as u16);
        let page = usize::from(columns * rows);
        let left = (area.width - columns * size.width) / 2;
        let top = area.y + area.height.saturating_sub(rows * size.height) / 2;
        let place = |index: u16| {
            let (x, y) = (index % columns * size.width, index / columns * size.height);
            Rect::from((Position::new(left + x, top + y), size)).intersection(buffer.area)
        };
        let first = (self.level - 1) / page * page + 1;
        self.tiles = (first..=length).zip((0..columns * rows).map(place)).collect();
        self.columns = columns.into();
        for &(level, tile) in &self.tiles {
            let face = self.face(level);
            stamp.draw_outline(buffer, tile, &face);
            stamp.draw_text(buffer, tile, &face);
        }
        top + rows * size.height
    }
}

impl Scene for LevelMap<'_> {
    type Exit = Route;

    fn draw(&mut self, buffer: &mut Buffer) {
        let Some(window) = text::window(buffer, LEAST_WINDOW) else { return };
        let title = format!("{} · Campaign", self.session.puzzle.name());

        let keys = [
            (ARROWS, "choose"),
            ("Enter", "play"),
            ("f", "free play"),
            ("Esc", "menu"),
            ("x", "quit"),
        ];
        let body = text::header(buffer, window, &title, &keys.map(|(keys, does)| key(keys, does)));
        let mut footer = text::flow(&LEGEND.map(|(mark, means)| key(mark, means)), window.width);
        footer.extend(text::flow(&self.medals(), window.width));
        footer.push(self.message());
        let height = body.height.saturating_sub(footer.len() as u16 + 1);
        let below = self.draw_levels(buffer, Rect { height, ..body });
        text::write(buffer, Rect { y: below, ..window }.intersection(window), footer);
    }

    fn handle(&mut self, command: Command) -> Option<Route> {
        let step = match command {
            Command::Back if matches!(self.work, Some(Work::Level(_))) => 0,
            Command::Back => return Some(Route::Chooser),
            Command::FreePlay => {
                let complain =
                    |error: &crate::Error| self.note = Some(text::complaint(&error.to_string()));
                return self.session.free_play().inspect_err(complain).ok();
            }
            _ if self.work.is_some() || self.length() == 0 => return None,
            Command::Confirm => return self.enter(),
            Command::Click(at) => {
                self.level = self.tiles.iter().find(|(_, tile)| tile.contains(at))?.0;
                return self.enter();
            }
            Command::Go(Direction::North) => -(self.columns as isize),
            Command::Go(Direction::South) => self.columns as isize,
            Command::Go(Direction::West) | Command::PreviousChoice => -1,
            Command::Go(Direction::East) | Command::NextChoice => 1,
            _ => return None,
        };
        self.level = self.level.saturating_add_signed(step).clamp(1, self.length());
        (self.work, self.note) = (None, None);
        None
    }

    fn tick(&mut self) -> Option<Route> {
        match &mut self.work {
            Some(Work::Length(job)) => {
                let outcome = job.answer()?;
                self.finish(outcome);
            }
            Some(Work::Level(job)) => {
                let outcome = job.answer()?;
                let Problem { position, solution, .. } = self.finish(outcome)?;
                let known = Estimate::new(self.level, Some(solution));
                return Some(self.session.deal(position, Origin::Level(self.level), Some(known)));
            }
            None => {}
        }
        if self.length() == 0 {
            return None;
        }
        let route = if std::mem::take(&mut self.is_chosen) { self.enter() } else { None };
        self.level = self.level.clamp(1, self.length());
        route
    }

    fn is_busy(&self) -> bool {
        self.work.is_some()
    }
}
