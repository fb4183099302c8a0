//! The mode that plays one session.

use std::time::Instant;

use movegraph::play::{Command, Flow, Frame, Options, Save, Searcher, Session};
use movegraph::words::Phrasebook;
use movegraph::{Board, Error, Puzzle};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::draw::GameLayout;
use super::input::Input;
use super::jobs::{Jobs, SearchLimits};
use super::save_file::{self, SaveFile};
use super::screen::{self, Mode, Waker};
use super::{game, level_map};

/// A session that is open on the user's save, and not yet on the screen.
pub(crate) struct Opened {
    puzzle: Puzzle,
    session: Session,
    file: SaveFile,
}

impl Opened {
    pub(crate) fn new(puzzle: &Puzzle, mut options: Options) -> Result<Self, Error> {
        let save = options.save.insert(Save::new(puzzle, options.tour.as_ref()));
        let file = SaveFile::open(save_file::folder(), save);
        Ok(Self { puzzle: puzzle.clone(), session: Session::new(puzzle, options)?, file })
    }
}

/// What to print once the terminal is the user's again.
#[derive(Default)]
pub(crate) struct Leftovers {
    pub(crate) warnings: Vec<String>,
    /// The games that were copied, since not every terminal lets a program reach the clipboard.
    pub(crate) transcripts: Vec<String>,
}

pub(super) struct Player {
    /// The one that was opened. A level may be played on another.
    puzzle: Puzzle,
    words: Phrasebook,
    copied: Vec<String>,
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
        let Opened { puzzle, session, file } = opened;
        let others = session.composition().map_or(&[][..], |composition| composition.puzzles());
        Self {
            frame: session.frame(),
            jobs: Jobs::new(Searcher::new(&puzzle).with_puzzles(others), limits, waker),
            words: Phrasebook::default(),
            copied: Vec::new(),
            puzzle,
            session,
            file,
            layout: None,
            window: Rect::ZERO,
            began: Instant::now(),
        }
    }

    pub(super) fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Saves everything, and adds what there is to tell to `leftovers`.
    pub(super) fn close(mut self, leftovers: &mut Leftovers) {
        self.session.flush(self.began.elapsed());
        self.store();
        leftovers.warnings.extend(self.file.into_warnings());
        leftovers.transcripts.extend(self.copied);
    }

    fn store(&mut self) {
        if self.session.save().has_changed() {
            self.file.sync(self.session.save());
        }
    }

    /// What `input` means on the screen as it stands.
    fn command(&self, input: Input) -> Option<Command> {
        if let Frame::Levels(map) = &self.frame {
            return level_map::command(self.session.narrator(&self.words), map, self.window, input);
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
        let (name, narrator) = (self.puzzle.name(), self.session.narrator(&self.words));
        match &self.frame {
            Frame::Game(frame) => {
                let demands = game::demands(narrator, self.session.tour(), frame);
                self.layout.take_if(|layout: &mut GameLayout| !layout.suits(&demands));
                let layout = self.layout.get_or_insert_with(|| GameLayout::new(demands));
                layout.fit(buffer.area);
                game::draw(buffer, layout, &name, narrator, frame);
            }
            Frame::Levels(map) => level_map::draw(buffer, &name, narrator, map),
            _ => {}
        }
    }

    fn handle(&mut self, input: Input) -> Option<()> {
        let command = self.command(input)?;
        if command == Command::Copy
            && let Some(transcript) = self.session.transcript()
        {
            screen::copy(&transcript);
            self.copied.push(transcript);
            self.copied.dedup();
        }
        let flow = self.session.handle(command, self.began.elapsed());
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
