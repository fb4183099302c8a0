//! The scene of the sliding game: what it shows.

use ratatui::buffer::Buffer;
use ratatui::style::Color;
use ratatui::text::Line;
use rustc_hash::FxHashSet;

use super::Sliding;
use crate::play::{Origin, campaign};
use crate::terminal::adviser::Adviser;
use crate::terminal::draw::text::{self, figure, headed, key};
use crate::terminal::draw::{Face, Needs, Page, Tone};
use crate::terminal::input::{ARROWS, steering_help};
use crate::words::counted;
use crate::{Cell, Direction, Puzzle, Slide};

pub(super) fn needs(puzzle: &Puzzle, origin: Origin) -> Needs {
    let board = puzzle.board();
    let mut keys = match steering_help(board) {
        Some(steering) => vec![steering, key("Tab Enter", "pick")],
        None => vec![key(format!("{ARROWS} Tab"), "point"), key("Enter", "slide")],
    };
    let others = [
        ("u", "undo"),
        ("y", "redo"),
        ("t", "retry"),
        ("h", "hint"),
        ("p", "solve"),
        ("m", "minimum"),
        ("g", "goal"),
        ("l", "levels"),
        ("Esc", if origin.level().is_some() { "back" } else { "menu" }),
        ("r/Alt+R", "shuffle"),
        ("x/Alt+X", "quit"),
    ];
    keys.extend(others.map(|(keys, does)| key(keys, does)));
    let widest = Face::widest(board.cells().map(|cell| Face::of_goal(puzzle, cell, Tone::Quiet)));
    // A label needs room for one mark, though it may have one on each side.
    Needs { board: board.clone(), text: widest + 1, goal_text: Some(widest), keys }
}

impl Sliding<'_> {
    fn puzzle(&self) -> &Puzzle {
        &self.table.session.puzzle
    }

    pub(super) fn draw_page(&self, buffer: &mut Buffer) {
        let unsteered = self.game.slides().filter(|&slide| self.direction(slide).is_none());
        let movable: FxHashSet<Cell> = unsteered.map(|slide| slide.from).collect();
        let face = |cell: Cell| self.face(cell, movable.contains(&cell));
        let goal_face = |cell: Cell| Face::of_goal(self.puzzle(), cell, Tone::Quiet);
        let page = Page {
            title: self.title(),
            face: if self.shows_goal { &goal_face } else { &face },
            goal_face: Some(&goal_face),
            counter: self.counter(),
            message: self.message(),
        };
        self.table.view.draw(buffer, page);
    }

    /// The direction key that makes `slide`, if one does.
    fn direction(&self, slide: Slide) -> Option<Direction> {
        self.table.board().geometry().direction(slide.from, slide.to)
    }

    fn hint(&self) -> Option<Slide> {
        self.adviser.as_ref().ok().filter(|_| self.table.wants_hint)?.present().next()
    }

    /// A token that is `movable` with no direction key is marked, as its moves may not be obvious.
    fn face(&self, cell: Cell, movable: bool) -> Face {
        let (token, hint) = (self.game.position()[cell], self.hint());
        let is_home = token == self.puzzle().goal()[cell];
        let (text, tone) = if token.is_blank() {
            let is_hinted =
                hint.is_some_and(|hint| hint.to == cell && self.direction(hint).is_none());
            match self.held.iter().any(|run| run[0].to == cell) {
                _ if is_hinted => ("*".to_owned(), Tone::Special),
                true => ("?".to_owned(), Tone::Open),
                false => (String::new(), Tone::Empty),
            }
        } else {
            let (mark, tone) = match self.held_cell() {
                Some(held) if held == cell => ('»', Tone::Special),
                _ if hint.is_some_and(|hint| hint.from == cell) => ('*', Tone::Special),
                None if movable => ('›', Tone::Open),
                _ => (' ', if is_home { Tone::Done } else { Tone::Plain }),
            };
            let tick = if is_home { '✓' } else { ' ' };
            (format!("{mark}{}{tick}", self.puzzle().label(token)), tone)
        };
        Face { text, tone, has_cursor: self.table.cursor == Some(cell) }
    }

    fn title(&self) -> String {
        let puzzle = self.puzzle();
        let Some(level) = self.table.origin.level() else { return puzzle.name() };
        let length = self.table.session.campaign.known_length().unwrap_or(level);
        format!("{} · Level {level} of {length}", puzzle.name())
    }

    fn counter(&self) -> Vec<Line<'static>> {
        let mut counter = vec![figure("Moves", self.game.moves())];
        if self.table.session.shows_minimum && !self.game.is_won() {
            let left = self.adviser.as_ref().map_or("no solution".to_owned(), moves_left);
            counter.push(figure("Minimum left", left));
        }
        self.table.counter(counter)
    }

    fn message(&self) -> Vec<Line<'static>> {
        if self.shows_goal {
            return vec![headed("This is the goal.", Color::Cyan, "g returns to the game.")];
        }
        if self.game.is_won() {
            return self.summary();
        }
        let held = self.held_cell().map(|_| "Pick the blank to fill: each is marked ?".into());
        vec![held.or_else(|| self.table.message()).unwrap_or_else(|| self.advice())]
    }

    fn advice(&self) -> Line<'static> {
        let adviser = match &self.adviser {
            Ok(adviser) => adviser,
            Err(reason) => {
                // The reason's first clause is the gist. `engine solve` gives the whole argument.
                let gist = reason.split([':', ';']).next().unwrap_or(reason);
                return headed("No solution:", Color::Red, &format!("{gist}."));
            }
        };
        if self.table.wants_hint {
            return headed("Hint:", Color::Magenta, &self.hint_in_words(adviser));
        }
        let Some(level) = self.table.origin.level() else { return text::about(self.puzzle()) };
        // This tells as much as the minimum does, so it hides with it.
        if self.table.session.shows_minimum && self.game.moves() + adviser.present().least() > level
        {
            return headed("Off the shortest way.", Color::Yellow, "u undoes, t starts again.");
        }
        format!("Reach the goal in {}.", counted(level, "move")).into()
    }

    fn hint_in_words(&self, adviser: &Adviser) -> String {
        let Some(slide) = self.hint() else {
            let words = if adviser.is_searching() {
                "searching…"
            } else {
                "no solution was found in time."
            };
            return words.to_owned();
        };
        let way = self.direction(slide).map_or("to the cell marked *".to_owned(), |direction| {
            let letter =
                self.table.board().geometry().key(direction).map(|key| format!(" ({key})"));
            direction.name().to_owned() + &letter.unwrap_or_default()
        });
        let label = self.puzzle().label(self.game.position()[slide.from]);
        let doubt = if adviser.present().is_exact() { "" } else { " It is not proven the best." };
        format!("slide {label} {way}.{doubt}")
    }

    fn summary(&self) -> Vec<Line<'static>> {
        let (moves, level) = (self.game.moves(), self.table.origin.level());
        let start = self.adviser.as_ref().map(Adviser::start).ok();
        let least = start.map_or(0, |start| start.least());
        let most = level.or(start.and_then(|start| start.most())).unwrap_or(moves).min(moves);
        let optimum = match least == most {
            true if moves == least => "That is the minimum.".to_owned(),
            true => format!("The minimum is {least}."),
            false => format!("The minimum is between {least} and {most}."),
        };
        let outlook = level.map_or_else(|| self.free_outlook(), |level| self.level_outlook(level));
        vec![self.table.victory(&counted(moves, "move"), &optimum), outlook]
    }

    fn free_outlook(&self) -> Line<'static> {
        format!("{} Enter shuffles.", self.table.standing(text::score)).into()
    }

    fn level_outlook(&self, level: usize) -> Line<'static> {
        if !self.table.verdict.passed {
            return format!("Only the minimum passes level {level}. Enter tries again.").into();
        }
        let next = match self.is_last(level) {
            true => "It is the last! Enter shows your medals.".to_owned(),
            false => format!("Enter plays level {}.", level + 1),
        };
        let medals = campaign::medals(self.table.session.campaign.known_length().unwrap_or(0));
        match medals.into_iter().find(|medal| medal.level == level) {
            Some(_) if self.table.was_hinted => {
                format!("Level {level} passed, but a hinted level earns no medal. {next}").into()
            }
            Some(medal) => {
                let head = format!("◆ {} medal!", medal.name);
                headed(&head, Color::Yellow, &format!("Level {level} passed. {next}"))
            }
            None => format!("Level {level} passed. {next}").into(),
        }
    }
}

/// The minimum, or as much of it as is known.
fn moves_left(adviser: &Adviser) -> String {
    let estimate = adviser.present();
    let caveat = if adviser.is_searching() { "searching" } else { "bounds only" };
    match (estimate.least(), estimate.most()) {
        (least, _) if estimate.is_exact() => least.to_string(),
        (least, Some(most)) => format!("{least} to {most} ({caveat})"),
        (least, None) => format!("{} or more ({caveat})", least.max(1)),
    }
}
