//! The scene of the pencil-and-paper tour.

use ratatui::buffer::Buffer;
use ratatui::style::Color;
use ratatui::text::Line;

use super::draw::text::{self, figure, headed, key};
use super::draw::{Face, Needs, Page, Tone};
use super::guide::{Advice, Guide};
use super::input::{ARROWS, Command};
use super::saves::Course;
use super::screen::Scene;
use super::session::{Route, Session};
use super::table::Table;
use crate::play::{Origin, TourGame};
use crate::words::counted;
use crate::{Board, Cell};

pub(super) struct Touring<'a> {
    table: Table<'a>,
    game: TourGame,
    guide: Guide,
}

fn needs(board: &Board, game: &TourGame) -> Needs {
    let arrows = format!("{ARROWS} Tab");
    let keys = [
        (arrows.as_str(), "point"),
        ("Enter", "visit"),
        ("u", "undo"),
        ("y", "redo"),
        ("h", "hint"),
        ("p", "solve"),
        ("Esc", "menu"),
        ("r/Alt+R", "new game"),
        ("x/Alt+X", "quit"),
    ];
    // A number has a mark before it, and a fixed one has brackets too.
    let has_fixed = board.cells().any(|cell| game.fixed_step(cell).is_some());
    let text = board.len().to_string().len() as u16 + if has_fixed { 3 } else { 1 };
    let keys = keys.map(|(keys, does)| key(keys, does)).into();
    Needs { board: board.clone(), text, goal_text: None, keys }
}

fn course(game: &TourGame) -> Option<Course> {
    (!game.is_won()).then(|| Course::of_touring(game))
}

impl<'a> Touring<'a> {
    pub(super) fn new(session: &'a mut Session) -> Self {
        let (puzzle, rules) = (&session.puzzle, session.tour.clone().unwrap_or_default());
        let saved = session.unfinished().next().cloned();
        let resumed = saved.as_ref().and_then(|saved| saved.touring(puzzle, &rules));
        let game = resumed.unwrap_or_else(|| TourGame::new(puzzle.board(), &rules));
        let needs = needs(puzzle.board(), &game);
        let table = Table::new(session, needs, Origin::Start, saved);
        Self { table, game, guide: Guide::default() }
    }

    /// Makes the move that `change` makes, if it makes one.
    fn play(&mut self, change: impl FnOnce(&mut TourGame) -> bool) {
        let before = self.game.path().len();
        if !change(&mut self.game) {
            return;
        }
        let path = self.game.path();
        if let Some(&cell) = path.get(before) {
            self.guide.visited(path.len(), cell);
        }
        // A hint to go back stays up, and counts down.
        let keeps_hint = self.table.wants_hint && path.len() < before;
        self.table.moved();
        self.table.wants_hint = keeps_hint;
        self.table.cursor = self.table.cursor.and(path.last().copied());
        if self.game.is_won() {
            self.table.win(path.len());
        }
    }

    /// Plays as the player says, which takes the game back from autoplay.
    fn take_over(&mut self, change: impl FnOnce(&mut TourGame) -> bool) {
        self.table.autoplay.stop();
        self.play(change);
    }

    fn autoplay(&mut self) {
        match self.guide.advice(&self.game) {
            Advice::Nothing(_) => self.table.ask_help(Command::Hint),
            Advice::Visit(cell) if self.table.autoplay.take_turn() => {
                self.play(|game| game.visit(cell))
            }
            Advice::Undo { .. } if self.table.autoplay.take_turn() => self.play(TourGame::undo),
            _ => {}
        }
    }

    fn hint(&self) -> Option<Advice<'_>> {
        self.table.wants_hint.then(|| self.guide.advice(&self.game))
    }

    fn face(&self, cell: Cell, hinted: Option<Cell>) -> Face {
        let game = &self.game;
        let fixed = game.fixed_step(cell).map(|step| format!("({step})"));
        // Any cell may be the start, and marking them all would tell nothing.
        let is_open = game.allows(cell) && (fixed.is_some() || !game.path().is_empty());
        let (text, tone) = match game.step(cell) {
            Some(step) if step == game.path().len() => (format!("»{step}"), Tone::Special),
            Some(step) => (step.to_string(), Tone::Done),
            None if is_open || hinted == Some(cell) => {
                let number = fixed.unwrap_or_else(|| game.exits(cell).to_string());
                match hinted == Some(cell) {
                    true => (format!("*{number}"), Tone::Special),
                    false => (format!("+{number}"), Tone::Open),
                }
            }
            None => fixed.map_or((String::new(), Tone::Empty), |fixed| (fixed, Tone::Plain)),
        };
        Face { text, tone, has_cursor: self.table.cursor == Some(cell) }
    }

    fn message(&self) -> Vec<Line<'static>> {
        if self.game.is_won() {
            let cells = counted(self.game.path().len(), "cell");
            let remark =
                if self.game.is_closed() { "The tour is closed." } else { "The tour is open." };
            let standing = self.table.standing(|best| text::time(best.time()));
            let outlook = format!("{standing} Enter starts another.");
            return vec![self.table.victory(&cells, remark), outlook.into()];
        }
        let message = self.table.message().or_else(|| {
            self.hint().map(|advice| headed("Hint:", Color::Magenta, &in_words(advice)))
        });
        let about = self.game.path().is_empty().then(|| text::about(&self.table.session.puzzle));
        [message.unwrap_or_else(|| self.situation())].into_iter().chain(about).collect()
    }

    fn situation(&self) -> Line<'static> {
        let (game, board) = (&self.game, self.table.board());
        let stuck = |why: &str| {
            headed("Stuck!", Color::Red, &format!("{why} u undoes; h says how far back to go."))
        };
        let closing = if game.rules().closed { " The tour must end one move from it." } else { "" };
        match game.path().last() {
            None => format!("Choose a start.{closing}").into(),
            Some(_) if game.is_full() => stuck("The path does not end one move from its start."),
            Some(&last) if game.choices().is_empty() => stuck(&format!(
                "No legal move leads on from {}, with {} to go.",
                board.name(last),
                counted(board.len() - game.path().len(), "cell"),
            )),
            Some(_) if board.cells().any(|cell| game.fixed_step(cell).is_some()) => {
                "+3 is a legal move with 3 exits; (7) must be step 7.".into()
            }
            Some(_) => "+3 is a legal move with 3 exits.".into(),
        }
    }
}

fn in_words(advice: Advice) -> String {
    match advice {
        Advice::Wait => "searching…".to_owned(),
        Advice::Visit(_) => "the cell marked * leads to a full tour.".to_owned(),
        Advice::Undo { moves, proven } => {
            let finding = if proven { "no tour goes on" } else { "no tour was found" };
            format!("{finding} from here. Undo {} to find one.", counted(moves, "move"))
        }
        Advice::Nothing(Some(reason)) => format!("there is no tour: {reason}."),
        Advice::Nothing(None) => "no tour was found in time.".to_owned(),
    }
}

impl Scene for Touring<'_> {
    type Exit = Route;

    fn draw(&mut self, buffer: &mut Buffer) {
        self.table.view.fit(buffer.area);
        let puzzle = &self.table.session.puzzle;
        let hinted = if let Some(Advice::Visit(cell)) = self.hint() { Some(cell) } else { None };
        let visited = format!("{} of {}", self.game.path().len(), puzzle.board().len());
        let page = Page {
            title: puzzle.name(),
            face: &|cell| self.face(cell, hinted),
            goal_face: None,
            counter: self.table.counter([figure("Visited", visited)]),
            message: self.message(),
        };
        self.table.view.draw(buffer, page);
    }

    fn handle(&mut self, command: Command) -> Option<Route> {
        use Command::*;
        match command {
            _ if !self.table.view.is_shown() => {}
            Back if self.table.autoplay.is_on() => self.table.autoplay.stop(),
            Back => return Some(Route::Chooser),
            Shuffle | Confirm if command == Shuffle || self.game.is_won() => {
                self.game = TourGame::new(self.table.board(), self.game.rules());
                self.guide = Guide::default();
                self.table.restart();
                self.table.was_hinted = false;
            }
            _ if self.game.is_won() => {}
            Undo => self.take_over(TourGame::undo),
            Redo => self.take_over(TourGame::redo),
            Hint | Autoplay | Step | Faster | Slower => self.table.ask_help(command),
            _ => {
                if let Some(cell) = self.table.point(command, &self.game.choices()) {
                    self.take_over(|game| game.visit(cell));
                }
            }
        }
        None
    }

    fn tick(&mut self) -> Option<Route> {
        if self.table.wants_hint || self.table.autoplay.is_running() {
            self.guide.consult(self.table.board(), &self.game, &self.table.session.limits);
        }
        if self.table.autoplay.is_running() {
            self.autoplay();
        }
        self.table.autosave(|_| course(&self.game));
        None
    }

    fn is_busy(&self) -> bool {
        self.table.autoplay.is_running() || matches!(self.hint(), Some(Advice::Wait))
    }

    fn close(&mut self) {
        self.table.save(course(&self.game));
    }
}
