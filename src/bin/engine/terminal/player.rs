//! The mode that plays one session.

use std::time::{Duration, Instant};

use movegraph::levels::Campaign;
use movegraph::play::{
    Command, Content, Flow, Frame, GameFrame, Message, Options, Played, Save, Searcher, Session,
};
use movegraph::words::Phrasebook;
use movegraph::{Cell, Direction, Error, Puzzle, Token};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::card::Card;
use super::draw::{GameLayout, paint};
use super::input::keys::{self, Keymap};
use super::input::pointer::Pointer;
use super::input::slants::{self, Arrow};
use super::input::{Input, no_effect};
use super::jobs::{Jobs, SearchLimits};
use super::save_file::{self, SaveFile};
use super::screen::{self, Mode, Waker};
use super::{game, help, level_map};
use crate::process::calendar;

/// A session that is open on the user's save, and not yet on the screen.
pub(crate) struct Opened {
    puzzle: Puzzle,
    session: Session,
    file: SaveFile,
}

impl Opened {
    pub(crate) fn new(puzzle: &Puzzle, mut options: Options) -> Result<Self, Error> {
        let save = options.save.insert(Save::new(puzzle, &options));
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
    /// What covers the session until the player goes on.
    card: Option<Card>,
    session: Session,
    /// The session's frame, as of the last command or tick.
    frame: Frame,
    file: SaveFile,
    jobs: Jobs,
    /// That of the last game drawn.
    layout: Option<GameLayout>,
    window: Rect,
    pointer: Pointer,
    /// Whether the list of keys covers the game.
    shows_help: bool,
    /// An arrow key that waits for a second one, among hexagons.
    first_arrow: Option<Direction>,
    /// The answer to the last key, where the frame has none. It stays until the next key.
    notice: Option<String>,
    /// When the title gave way to the board. Until then the session's clock stands still.
    began: Option<Instant>,
}

impl Player {
    pub(super) fn new(opened: Opened, limits: SearchLimits, waker: Waker) -> Self {
        let Opened { puzzle, session, file } = opened;
        let others = session.campaign().map_or(&[][..], Campaign::puzzles);
        Self {
            frame: session.frame(),
            jobs: Jobs::new(Searcher::new(&puzzle).with_puzzles(others), limits, waker),
            card: puzzle.has_title_screen().then(|| Card::title(&puzzle, &puzzle.words())),
            words: puzzle.words(),
            copied: Vec::new(),
            began: (!puzzle.has_title_screen()).then(Instant::now),
            puzzle,
            session,
            file,
            layout: None,
            window: Rect::ZERO,
            pointer: Pointer::default(),
            shows_help: false,
            first_arrow: None,
            notice: None,
        }
    }

    pub(super) fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Saves everything, and adds what there is to tell to `leftovers`.
    pub(super) fn close(mut self, leftovers: &mut Leftovers) {
        self.session.flush(self.now());
        self.store();
        leftovers.warnings.extend(self.file.into_warnings());
        leftovers.transcripts.extend(self.copied);
    }

    fn now(&self) -> Duration {
        self.began.map_or(Duration::ZERO, |began| began.elapsed())
    }

    fn keep_date(&mut self) {
        if let Ok(today) = calendar::today() {
            self.session.set_date(today);
        }
    }

    /// What [`Command::Copy`] copies: a day's line to share, or else the moves of a game.
    fn text_to_copy(&self) -> Option<String> {
        let narrator = self.session.narrator(&self.words);
        match narrator.daily {
            Some(_) => narrator.share(&self.puzzle.name()).map(|line| line + "\n"),
            None => self.session.transcript(),
        }
    }

    fn store(&mut self) {
        if self.session.save().has_changed() {
            self.file.sync(self.session.save());
        }
    }

    /// The ending with its credits, if the last missing level of an author's game has just been passed.
    fn ending(&self) -> Option<Card> {
        let Frame::Game(frame) = &self.frame else { return None };
        let Message::Victory(victory) = &frame.message else { return None };
        victory.level.filter(|result| result.ends_campaign && self.puzzle.has_title_screen())?;
        Some(Card::ending(
            &self.puzzle,
            &self.words,
            self.session.narrator(&self.words).award(victory)?,
        ))
    }

    /// What `input` means on the screen as it stands.
    fn command(&mut self, input: Input) -> Option<Command> {
        let first_arrow = self.first_arrow.take();
        let frame = match &self.frame {
            Frame::Levels(_) if matches!(input, Input::Help | Input::Unknown) => {
                self.notice = Some(self.words.get("keys_above").to_owned());
                return None;
            }
            Frame::Levels(map) => {
                return level_map::command(
                    self.session.narrator(&self.words),
                    map,
                    self.window,
                    input,
                );
            }
            Frame::Game(frame) => frame,
            _ => return None,
        };
        // The layout may be that of the last level, until this one has been drawn.
        let layout = self.layout.as_ref();
        let board = layout.and_then(GameLayout::board);
        let own = |cell: Option<Cell>| cell.filter(|cell| cell.index() < frame.cells.len());
        match input {
            // A move that the player cannot see is not meant.
            _ if layout.is_some() && board.is_none() => None,
            Input::Command(Command::Back) if first_arrow.is_some() => None,
            Input::Command(Command::Go(arrow))
                if keys::arrows_steer(self.session.puzzle(), frame)
                    && !no_effect::is_at_rest(frame) =>
            {
                match slants::resolve(&self.session, first_arrow, arrow) {
                    Arrow::Goes(direction) => Some(Command::Go(direction)),
                    Arrow::Waits => {
                        self.first_arrow = Some(arrow);
                        self.notice = ask_for_second_arrow(&self.words, arrow);
                        None
                    }
                }
            }
            Input::Command(command) => Some(command),
            Input::Help => {
                self.shows_help = true;
                None
            }
            Input::Times => {
                let narrator = self.session.narrator(&self.words);
                self.card = Some(Card::times(narrator, self.session.times(), self.window.height));
                None
            }
            Input::Unknown => {
                self.notice = Some(self.words.get("no_key").to_owned());
                None
            }
            Input::Select(token) => select(self.session.puzzle(), frame, token),
            Input::Click(at) => {
                Some(self.pointer.press(own(board.and_then(|board| board.cell_at(at))), frame))
            }
            Input::Drag(at) if self.pointer.has_token => {
                Some(self.pointer.drag(board?.cell_near(at)?))
            }
            Input::Drag(at) => board?.cell_at(at).map(Command::Trace),
            Input::Release => self.pointer.release(),
            Input::Quit => None,
        }
    }

    /// Has the session do `command`, and says why if that changes nothing.
    fn obey(&mut self, command: Command) -> Flow {
        let flow = self.session.handle(command, self.now());
        let before = std::mem::replace(&mut self.frame, self.session.frame());
        let (Frame::Game(before), Frame::Game(after)) = (&before, &self.frame) else { return flow };
        let has_only_shown_cursor = command == Command::Confirm
            && (before.cursor, before.moves) == (None, after.moves)
            && after.cursor.is_some()
            && !no_effect::is_at_rest(before);
        if has_only_shown_cursor {
            // Enter always picks, even if it had to put the cursor somewhere first.
            return self.obey(command);
        } else if no_effect::looks_the_same(before, after) {
            self.notice = no_effect::reason(self.session.narrator(&self.words), after, command);
        }
        flow
    }

    /// Shows the cursor on a tour's empty board, so that the player sees what Enter would pick.
    fn point_at_a_start(&mut self) {
        if let Frame::Game(frame) = &self.frame
            && matches!(&frame.played, Played::Path(path) if path.is_empty())
            && frame.cursor.is_none()
        {
            self.session.handle(Command::Next, self.now());
            self.frame = self.session.frame();
        }
    }
}

/// What typing the label of `token` asks for. A block is chosen. Any other token moves, unless several
/// with its label could, and then the cursor goes to the next of those.
fn select(puzzle: &Puzzle, frame: &GameFrame, token: Token) -> Option<Command> {
    let view = |cell: Cell| frame.cells[cell.index()];
    let has_token = |cell: &Cell| matches!(view(*cell).content, Content::Token { token: own, .. } if own == token);
    let cells = Vec::from_iter(puzzle.board().cells().filter(has_token));
    let movable = Vec::from_iter(cells.iter().copied().filter(|&cell| view(cell).can_drag));
    Some(match movable[..] {
        _ if puzzle.has_blocks() => Command::PointAt(*cells.first()?),
        [] => Command::Pick(*cells.first()?),
        [only] if !puzzle.is_searched_as_blocks() => Command::Pick(only),
        [first, ..] => {
            let next = movable.iter().copied().find(|&cell| Some(cell) > frame.cursor);
            Command::PointAt(next.unwrap_or(first))
        }
    })
}

fn ask_for_second_arrow(words: &Phrasebook, first: Direction) -> Option<String> {
    let [(key, way), (other_key, other_way)] =
        slants::seconds(first)?.map(|(second, slant)| (second.arrow(), slant.arrow()));
    Some(words.say(
        "which_slant",
        &[("key", &key), ("way", &way), ("other_key", &other_key), ("other_way", &other_way)],
    ))
}

impl Mode for Player {
    /// The player wants another puzzle.
    type Choice = ();

    fn draw(&mut self, buffer: &mut Buffer) {
        self.window = buffer.area;
        let (name, narrator) = (self.puzzle.name(), self.session.narrator(&self.words));
        match (&self.card, &self.frame) {
            (Some(card), _) => card.draw(buffer),
            (None, Frame::Game(frame)) if self.shows_help => help::draw(buffer, narrator, frame),
            (None, Frame::Game(frame)) => {
                let demands = game::demands(&name, narrator, self.session.tour(), frame);
                self.layout.take_if(|layout| !layout.suits(&demands));
                let layout = self.layout.get_or_insert_with(|| GameLayout::new(demands));
                layout.fit(buffer.area);
                game::draw(buffer, layout, narrator, frame, self.notice.as_deref());
            }
            (None, Frame::Levels(map)) => {
                level_map::draw(buffer, &name, narrator, map, self.notice.as_deref())
            }
            _ => {}
        }
        paint::repaint(buffer, self.puzzle.look());
    }

    fn handle(&mut self, input: Input) -> Option<()> {
        if self.card.is_some() {
            if matches!(input, Input::Click(_) | Input::Command(Command::Confirm | Command::Back)) {
                self.card = None;
                self.began.get_or_insert_with(Instant::now);
            }
            return None;
        }
        // The end of a click must not wipe what its beginning brought up.
        if !matches!(input, Input::Release | Input::Drag(_)) {
            self.notice = None;
            if std::mem::take(&mut self.shows_help) {
                return None;
            }
        }
        let command = self.command(input)?;
        self.card = self.ending().filter(|_| command == Command::Confirm);
        if command == Command::Copy
            && let Some(transcript) = self.text_to_copy()
        {
            screen::copy(&transcript);
            self.copied.push(transcript);
            self.copied.dedup();
        }
        self.keep_date();
        let flow = self.obey(command);
        self.point_at_a_start();
        (flow == Flow::Leave).then_some(())
    }

    fn tick(&mut self) {
        self.keep_date();
        self.jobs.deliver(&mut self.session);
        self.session.tick(self.now());
        self.jobs.run(self.session.searches());
        self.store();
        if let Some(warning) = self.file.take_warning() {
            self.session.complain(warning);
        }
        self.frame = self.session.frame();
        self.point_at_a_start();
    }

    fn is_moving(&self) -> bool {
        self.session.is_moving()
    }

    fn keymap(&self) -> Option<Keymap> {
        let Frame::Game(frame) = &self.frame else { return None };
        self.session.sliding().map(|_| keys::keymap(self.session.narrator(&self.words), frame))
    }
}
