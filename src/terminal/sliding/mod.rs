//! The scene of the sliding game: what each command does.

mod page;

use ratatui::buffer::Buffer;

use super::adviser::Adviser;
use super::draw::text;
use super::input::Command;
use super::saves::Course;
use super::screen::Scene;
use super::session::{Deal, Route, Session};
use super::table::Table;
use crate::play::{Run, SlideGame};
use crate::{Board, Cell, Direction, Slide};

pub(super) struct Sliding<'a> {
    table: Table<'a>,
    game: SlideGame,
    /// Or else why the goal cannot be reached.
    adviser: Result<Adviser, String>,
    /// The runs of a token that was picked and could fill several blanks.
    held: Vec<Run>,
    shows_goal: bool,
}

impl<'a> Sliding<'a> {
    pub(super) fn new(session: &'a mut Session, deal: Deal) -> Self {
        let Deal { game, origin, known, saved } = deal;
        let obstacle = session.puzzle.obstacle(game.start());
        let adviser = obstacle.map_or_else(|| Ok(Adviser::new(&game, known)), Err);
        let needs = page::needs(&session.puzzle, origin);
        let table = Table::new(session, needs, origin, saved);
        Self { table, game, adviser, held: Vec::new(), shows_goal: false }
    }

    /// Makes the slides that `change` makes.
    fn play(&mut self, change: impl FnOnce(&mut SlideGame) -> Run) {
        let slides = change(&mut self.game);
        let Some(last) = slides.last() else { return };
        self.held.clear();
        self.table.moved();
        self.table.cursor = self.table.cursor.and(Some(last.to));
        if let Ok(adviser) = &mut self.adviser {
            adviser.follow(&slides);
        }
        if self.game.is_won() {
            self.table.win(self.game.moves());
        }
    }

    /// Plays as the player says, which takes the game back from autoplay.
    fn take_over(&mut self, change: impl FnOnce(&mut SlideGame) -> Run) {
        self.table.autoplay.stop();
        self.play(change);
    }

    /// Sends a token `direction`. Among several blanks, the cursor says which token.
    fn steer(&mut self, direction: Direction) {
        if self.game.position().blanks().count() == 1 {
            self.table.cursor = None;
        }
        let cursor = self.held_cell().or(self.table.cursor);
        let is_meant = |slide: &Slide| cursor.is_none_or(|cell| cell == slide.from);
        if let Some(slide) = self.game.slides_direction(direction).into_iter().find(is_meant) {
            self.take_over(|game| game.play(&[slide]));
        }
    }

    fn held_cell(&self) -> Option<Cell> {
        Some(self.held.first()?.last()?.from)
    }

    /// The cells that Tab goes round.
    fn choices(&self) -> Vec<Cell> {
        let mut cells: Vec<Cell> = self.held.iter().map(|run| run[0].to).collect();
        if cells.is_empty() {
            cells.extend(self.game.slides().map(|slide| slide.from));
        }
        cells.sort_unstable();
        cells
    }

    fn pick(&mut self, cell: Cell) {
        let dropped = self.held.drain(..).find(|run| run[0].to == cell);
        let runs = dropped.map_or_else(|| self.game.runs_from(cell), |run| vec![run]);
        match runs.as_slice() {
            [] => {}
            [run] => self.take_over(|game| game.play(run)),
            [first, ..] => {
                self.table.autoplay.stop();
                self.table.cursor = self.table.cursor.and(Some(first[0].to));
                self.held = runs;
            }
        }
    }

    fn retry(&mut self) {
        self.game = SlideGame::new(&self.table.session.puzzle, self.game.start().clone());
        self.held.clear();
        self.table.restart();
        if let Ok(adviser) = &mut self.adviser {
            adviser.restart(&self.game);
        }
    }

    /// Another game of the same kind, in the place of this one.
    fn reshuffle(&mut self) -> Option<Route> {
        let level = self.table.origin.level().map(|level| Ok(Route::Level(level)));
        match level.unwrap_or_else(|| self.table.session.shuffle()) {
            Ok(route) => {
                self.table.abandon();
                Some(route)
            }
            Err(error) => {
                self.table.note = Some(text::complaint(&error.to_string()));
                None
            }
        }
    }

    /// Where a winner goes next.
    fn onward(&mut self) -> Option<Route> {
        match self.table.origin.level() {
            None => return self.reshuffle(),
            Some(_) if !self.table.verdict.passed => self.retry(),
            Some(level) if self.is_last(level) => return Some(Route::Levels),
            Some(level) => return Some(Route::Level(level + 1)),
        }
        None
    }

    fn is_last(&self, level: usize) -> bool {
        self.table.session.campaign.known_length() == Some(level)
    }

    /// Puts down whatever is in hand, or with nothing in hand leaves the scene.
    fn back(&mut self) -> Option<Route> {
        let is_bound_to_one = self.table.cursor.is_some() && self.is_steered();
        if self.held.is_empty() && !self.table.autoplay.is_on() && !is_bound_to_one {
            return Some(self.table.origin.level().map_or(Route::Chooser, |_| Route::Levels));
        }
        self.table.cursor = self.table.cursor.and(self.held_cell());
        self.table.autoplay.stop();
        self.held.clear();
        None
    }

    fn is_steered(&self) -> bool {
        !self.table.board().geometry().directions().collect::<Vec<Direction>>().is_empty()
    }

    fn autoplay(&mut self) {
        let Ok(adviser) = &self.adviser else { return self.table.autoplay.stop() };
        let is_ready = self.table.autoplay.has_begun() || adviser.is_settled();
        match adviser.present().next() {
            Some(slide) if is_ready && self.table.autoplay.take_turn() => {
                self.play(|game| game.play(&[slide]));
            }
            None if !adviser.is_searching() => self.table.ask_help(Command::Hint),
            _ => {}
        }
    }
}

/// What there is to save of `game`.
fn course(session: &Session, game: &SlideGame) -> Option<Course> {
    (!game.is_won()).then(|| Course::of_sliding(&session.puzzle, game))
}

impl Scene for Sliding<'_> {
    type Exit = Route;

    fn draw(&mut self, buffer: &mut Buffer) {
        self.table.view.fit(buffer.area);
        self.draw_page(buffer);
    }

    fn handle(&mut self, command: Command) -> Option<Route> {
        use Command::*;
        // A move that the player cannot see is not meant.
        if !self.table.view.is_shown() {
            return None;
        }
        if std::mem::take(&mut self.shows_goal) {
            return None;
        }
        match command {
            Back => return self.back(),
            Levels => return Some(Route::Levels),
            Shuffle => return self.reshuffle(),
            Retry => self.retry(),
            Goal => self.shows_goal = true,
            Minimum => self.table.session.shows_minimum ^= true,
            Confirm if self.game.is_won() => return self.onward(),
            _ if self.game.is_won() => {}
            Undo => self.take_over(SlideGame::undo),
            Redo => self.take_over(SlideGame::redo),
            Hint | Autoplay | Step | Faster | Slower => self.table.ask_help(command),
            Go(direction) if self.is_steered() => self.steer(direction),
            _ => {
                if let Some(cell) = self.table.point(command, &self.choices()) {
                    self.pick(cell);
                }
            }
        }
        None
    }

    fn tick(&mut self) -> Option<Route> {
        if let Ok(adviser) = &mut self.adviser {
            let Table { session, autoplay, wants_hint, .. } = &self.table;
            let is_wanted = session.shows_minimum || *wants_hint || autoplay.is_on();
            adviser.tick(session, &self.game, is_wanted && !autoplay.is_racing());
        }
        if self.table.autoplay.is_running() {
            self.autoplay();
        }
        self.table.autosave(|session| course(session, &self.game));
        None
    }

    fn is_busy(&self) -> bool {
        self.table.autoplay.is_running() || self.adviser.as_ref().is_ok_and(Adviser::is_searching)
    }

    fn steered(&self) -> Option<&Board> {
        Some(self.table.board())
    }

    fn close(&mut self) {
        self.table.save(course(self.table.session, &self.game));
    }
}
