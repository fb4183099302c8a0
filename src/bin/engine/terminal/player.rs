//! The mode that plays one session.

use std::time::Instant;

use movegraph::play::{Command, Flow, Frame, Options, Save, Session};
use movegraph::{Board, Error, Puzzle};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::draw::GameLayout;
use super::input::Input;
use super::jobs::{Jobs, SearchLimits};
use super::save_file::{self, SaveFile};
use super::screen::{Mode, Waker};
use super::{game, level_map};

/// A session that is open on the user's save, and not yet on the screen.
pub(crate) struct Opened {
    session: Session,
    file: SaveFile,
}

impl Opened {
    pub(crate) fn new(puzzle: &Puzzle, mut options: Options) -> Result<Self, Error> {
        let save = options.save.insert(Save::new(puzzle, options.tour.as_ref()));
        let file = SaveFile::open(save_file::folder(), save);
        Ok(Self { session: Session::new(puzzle, options)?, file })
    }
}

pub(super) struct Player {
    session: Session,
    /// The session's frame, as of the last command or tick.
    frame: Frame,
    file: SaveFile,
    jobs: Jobs,
    /// That of the last game drawn.
    layout: Option<GameLayout>,
    window: Rect,
    began: Instant,
}

impl Player {
    pub(super) fn new(opened: Opened, limits: SearchLimits, waker: Waker) -> Self {
        let Opened { session, file } = opened;
        Self {
            frame: session.frame(),
            jobs: Jobs::new(session.puzzle(), limits, waker),
            session,
            file,
            layout: None,
            window: Rect::ZERO,
            began: Instant::now(),
        }
    }

    pub(super) fn puzzle(&self) -> &Puzzle {
        self.session.puzzle()
    }

    /// Saves everything, and returns what the player should know about the save.
    pub(super) fn close(mut self) -> Vec<String> {
        self.session.flush(self.began.elapsed());
        self.store();
        self.file.into_warnings()
    }

    fn store(&mut self) {
        if self.session.save().has_changed() {
            self.file.sync(self.session.save());
        }
    }

    /// What `input` means on the screen as it stands.
    fn command(&self, input: Input) -> Option<Command> {
        if let Frame::Levels(map) = &self.frame {
            return level_map::command(map, self.window, input);
        }
        let cell_at = |at| self.layout.as_ref()?.cell_at(at);
        match input {
            // A move that the player cannot see is not meant.
            _ if self.layout.as_ref().is_some_and(|layout: &GameLayout| !layout.is_shown()) => None,
            Input::Command(command) => Some(command),
            Input::Click(at) => Some(cell_at(at).map_or(Command::HideCursor, Command::Pick)),
            Input::Drag(at) => cell_at(at).map(Command::Trace),
            Input::Quit => None,
        }
    }
}

impl Mode for Player {
    /// The player wants another puzzle.
    type Choice = ();

    fn draw(&mut self, buffer: &mut Buffer) {
        self.window = buffer.area;
        match &self.frame {
            Frame::Game(frame) => {
                let demands = game::demands(self.session.puzzle(), self.session.tour(), frame);
                self.layout.take_if(|layout: &mut GameLayout| !layout.suits(&demands));
                let layout = self.layout.get_or_insert_with(|| GameLayout::new(demands));
                layout.fit(buffer.area);
                game::draw(buffer, layout, self.session.puzzle(), frame);
            }
            Frame::Levels(map) => level_map::draw(buffer, self.puzzle(), map),
            _ => {}
        }
    }

    fn handle(&mut self, input: Input) -> Option<()> {
        let flow = self.session.handle(self.command(input)?, self.began.elapsed());
        self.frame = self.session.frame();
        (flow == Flow::Leave).then_some(())
    }

    fn tick(&mut self) {
        self.jobs.deliver(&mut self.session);
        self.session.tick(self.began.elapsed());
        self.jobs.run(self.session.searches());
        self.store();
        if let Some(warning) = self.file.take_warning() {
            self.session.complain(warning);
        }
        self.frame = self.session.frame();
    }

    fn is_moving(&self) -> bool {
        self.session.is_moving()
    }

    fn sliding(&self) -> Option<&Board> {
        self.session.sliding()
    }
}
