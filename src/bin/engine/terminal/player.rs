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
    layout: GameLayout,
}

impl Opened {
    pub(crate) fn new(puzzle: &Puzzle, mut options: Options) -> Result<Self, Error> {
        let tour = options.tour.clone();
        let save = options.save.insert(Save::new(puzzle, options.tour.as_ref()));
        let file = SaveFile::open(save_file::folder(), save);
        let session = Session::new(puzzle, options)?;
        let layout = GameLayout::new(game::demands(puzzle, tour.as_ref(), &session.frame()));
        Ok(Self { session, file, layout })
    }
}

pub(super) struct Player {
    session: Session,
    /// The session's frame, as of the last command or tick.
    frame: Frame,
    file: SaveFile,
    jobs: Jobs,
    layout: GameLayout,
    window: Rect,
    began: Instant,
}

impl Player {
    pub(super) fn new(opened: Opened, limits: SearchLimits, waker: Waker) -> Self {
        let Opened { session, file, layout } = opened;
        Self {
            frame: session.frame(),
            jobs: Jobs::new(session.puzzle(), limits, waker),
            session,
            file,
            layout,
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
        match (&self.frame, input) {
            (Frame::Levels(map), _) => level_map::command(map, self.window, input),
            // A move that the player cannot see is not meant.
            _ if !self.layout.is_shown() => None,
            (_, Input::Command(command)) => Some(command),
            (_, Input::Click(at)) => {
                Some(self.layout.cell_at(at).map_or(Command::HideCursor, Command::Pick))
            }
            (_, Input::Drag(at)) => self.layout.cell_at(at).map(Command::Trace),
            (_, Input::Quit) => None,
        }
    }
}

impl Mode for Player {
    /// The player wants another puzzle.
    type Choice = ();

    fn draw(&mut self, buffer: &mut Buffer) {
        self.window = buffer.area;
        self.layout.fit(buffer.area);
        match &self.frame {
            Frame::Game(frame) => game::draw(buffer, &self.layout, self.puzzle(), frame),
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
