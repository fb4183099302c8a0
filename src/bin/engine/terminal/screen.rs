//! The terminal itself: taking it over, giving it back, and the loop that runs a mode on it.

use std::io::{self, Stdout, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{iter, panic, thread};

use base64::prelude::{BASE64_STANDARD, Engine};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
    Event, KeyCode, KeyModifiers,
};
use ratatui::crossterm::style::Print;
use ratatui::crossterm::terminal::{Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute, queue, terminal};
use ratatui::layout::Rect;
use ratatui::style::Color;
use signal_hook::consts::TERM_SIGNALS;

use super::input::Input;
use super::input::keys::Keymap;
use crate::process::{emergency, output, window};

/// How long the loop waits for a key before it lets the mode tick: while the mode is moving, and
/// otherwise.
const MOVING_TICK: Duration = Duration::from_millis(20);
const IDLE_TICK: Duration = Duration::from_millis(200);

/// What a terminal that reports no size, as over a serial line, is taken to have.
const USUAL_WINDOW: Rect = Rect::new(0, 0, 80, 24);

/// Whether the terminal is ours. Whoever lowers this gives the terminal back, and ends the game.
static TAKEN: AtomicBool = AtomicBool::new(false);

/// What fills the screen: the chooser, or a session.
pub(super) trait Mode {
    /// Where the player may go from here.
    type Choice;

    fn draw(&mut self, buffer: &mut Buffer);

    fn handle(&mut self, input: Input) -> Option<Self::Choice>;

    /// Collects answers and looks at the clock.
    fn tick(&mut self) {}

    /// Whether something is about to happen without a key or a [`Waker`].
    fn is_moving(&self) -> bool {
        false
    }

    /// The puzzle's own keys, where any are in force.
    fn keymap(&self) -> Option<Keymap> {
        None
    }
}

/// What ends the loop's wait.
enum Interruption {
    Event(Event),
    HangUp,
    Wake,
}

/// Lets another thread make the mode tick at once.
#[derive(Clone)]
pub(super) struct Waker(Sender<Interruption>);

impl Waker {
    pub(super) fn wake(&self) {
        // With the screen gone, there is nobody to wake.
        let _ = self.0.send(Interruption::Wake);
    }
}

/// The whole terminal, until this is dropped or any thread panics.
pub(super) struct Screen {
    backend: CrosstermBackend<io::BufWriter<Stdout>>,
    shown: Buffer,
    interruptions: Receiver<Interruption>,
    waker: Waker,
    signalled: Arc<AtomicBool>,
    /// Raised by Ctrl-Z and by its signal.
    wants_suspending: Arc<AtomicBool>,
}

impl Screen {
    pub(super) fn open() -> io::Result<Self> {
        let signalled = Arc::new(AtomicBool::new(false));
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::clone(&signalled))?;
        for &signal in TERM_SIGNALS {
            signal_hook::flag::register(signal, Arc::clone(&signalled))?;
        }
        let wants_suspending = Arc::new(AtomicBool::new(false));
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGTSTP, Arc::clone(&wants_suspending))?;
        emergency::restore_terminal_with(give_back_at_once);
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));

        let (sender, interruptions) = mpsc::channel();
        let screen = Self {
            backend: CrosstermBackend::new(io::BufWriter::new(io::stdout())),
            shown: Buffer::empty(Rect::ZERO),
            interruptions,
            waker: Waker(sender.clone()),
            signalled,
            wants_suspending,
        };
        take_over()?;
        // Reading has a thread of its own because it never returns from a terminal that hangs up.
        let read = move || {
            let events = iter::from_fn(|| event::read().ok()).map(Interruption::Event);
            events.chain([Interruption::HangUp]).try_for_each(|next| sender.send(next))
        };
        if thread::Builder::new().spawn(read).is_err() {
            emergency::give_up(
                "the system refused a thread to read the keys; allow more processes",
            );
        }
        Ok(screen)
    }

    pub(super) fn waker(&self) -> Waker {
        self.waker.clone()
    }

    /// Runs `mode` until it exits, or with `None` until the player or a signal ends the game.
    pub(super) fn run<M: Mode>(&mut self, mode: &mut M) -> io::Result<Option<M::Choice>> {
        loop {
            mode.tick();
            if self.signalled.load(Ordering::Relaxed) || !TAKEN.load(Ordering::SeqCst) {
                return Ok(None);
            }
            if self.wants_suspending.swap(false, Ordering::Relaxed) {
                suspend()?;
                self.shown = Buffer::empty(Rect::ZERO);
            }
            self.show(mode)?;
            let wait = if mode.is_moving() { MOVING_TICK } else { IDLE_TICK };
            let Ok(first) = self.interruptions.recv_timeout(wait) else { continue };
            for interruption in iter::once(first).chain(self.interruptions.try_iter()) {
                let event = match interruption {
                    Interruption::Event(event) => event,
                    Interruption::HangUp => return Ok(None),
                    Interruption::Wake => continue,
                };
                let is_control = |letter: char| {
                    event.as_key_press_event().is_some_and(|key| {
                        (key.modifiers, key.code) == (KeyModifiers::CONTROL, KeyCode::Char(letter))
                    })
                };
                // A window may be back at its old size, but not with its old contents.
                if event.is_resize() || is_control('l') {
                    self.shown = Buffer::empty(Rect::ZERO);
                }
                self.wants_suspending.fetch_or(is_control('z'), Ordering::Relaxed);
                let Some(input) = Input::of(&event, mode.keymap().as_ref()) else { continue };
                if input == Input::Quit {
                    return Ok(None);
                }
                if let Some(exit) = mode.handle(input) {
                    return Ok(Some(exit));
                }
            }
        }
    }

    /// Sends the terminal what has changed, if anything has.
    fn show(&mut self, mode: &mut impl Mode) -> io::Result<()> {
        let window = self.backend.size().ok().map(Rect::from).filter(|window| !window.is_empty());
        let mut buffer = Buffer::empty(window.unwrap_or(USUAL_WINDOW));
        mode.draw(&mut buffer);
        if !window::has_colour() {
            buffer
                .content
                .iter_mut()
                .for_each(|cell| _ = cell.set_fg(Color::Reset).set_bg(Color::Reset));
        }
        // A panic elsewhere must not give the terminal back in the middle of a frame.
        let _stdout = io::stdout().lock();
        if buffer == self.shown || !TAKEN.load(Ordering::SeqCst) {
            return Ok(());
        }
        queue!(self.backend, terminal::BeginSynchronizedUpdate)?;
        if buffer.area != self.shown.area {
            queue!(self.backend, Clear(ClearType::All))?;
            self.shown = Buffer::empty(buffer.area);
        }
        self.backend.draw(self.shown.diff(&buffer).into_iter())?;
        self.shown = buffer;
        execute!(self.backend, terminal::EndSynchronizedUpdate)
    }

    /// Gives the terminal back. A panic on another thread, already reported, goes on from here.
    pub(super) fn close(self) {
        if !TAKEN.load(Ordering::SeqCst) {
            panic::resume_unwind(Box::new("a search panicked"));
        }
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

/// Asks the terminal to put `text` on the clipboard (OSC 52), which it may not do.
pub(super) fn copy(text: &str) {
    let _ =
        execute!(io::stdout(), Print(format!("\x1b]52;c;{}\x07", BASE64_STANDARD.encode(text))));
}

/// Pasted text comes as one event, which no mode takes for keys.
fn take_over() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    TAKEN.store(true, Ordering::SeqCst);
    execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture, cursor::Hide)?;
    // Old Windows consoles lack it.
    execute!(io::stdout(), EnableBracketedPaste).or(Ok(()))
}

fn give_back(out: &mut impl Write) {
    if TAKEN.swap(false, Ordering::SeqCst) {
        // A terminal that has gone away needs no restoring.
        let _ = execute!(
            out,
            terminal::EndSynchronizedUpdate,
            DisableMouseCapture,
            LeaveAlternateScreen,
            cursor::Show,
            DisableBracketedPaste
        );
        let _ = terminal::disable_raw_mode();
    }
}

fn restore() {
    give_back(&mut io::stdout().lock());
}

/// Gives the terminal back, if it is ours, without waiting for a frame to end.
fn give_back_at_once() {
    let _ = output::unlocked(&io::stdout()).map(|mut out| give_back(&mut out));
}

/// Gives the terminal to the shell, and returns when the shell gives it back.
fn suspend() -> io::Result<()> {
    restore();
    #[cfg(unix)]
    signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
    take_over()
}

#[cfg(all(test, unix))]
mod tests {
    use std::env;
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    /// Tells the test that it is the copy which runs on a pseudo-terminal, and where to panic.
    const VICTIM: &str = "MOVEGRAPH_TEST_PANIC";

    /// It panics, unless another thread has been started to.
    struct Doomed(Option<thread::JoinHandle<()>>);

    impl Mode for Doomed {
        type Choice = ();

        fn draw(&mut self, _: &mut Buffer) {
            assert!(self.0.is_some(), "doomed");
        }

        fn handle(&mut self, _: Input) -> Option<()> {
            None
        }
    }

    #[test]
    fn a_panic_on_any_thread_restores_the_terminal() {
        if let Ok(place) = env::var(VICTIM) {
            let mut screen = Screen::open().unwrap();
            let job = || thread::spawn(|| panic!("doomed"));
            screen.run(&mut Doomed((place == "job").then(job))).unwrap();
            return screen.close();
        }
        for place in ["mode", "job"] {
            let pty = native_pty_system().openpty(PtySize::default()).unwrap();
            let before = pty.master.get_termios();
            let mut command = CommandBuilder::new(env::current_exe().unwrap());
            command.args(["a_panic_on_any_thread_restores_the_terminal", "--nocapture"]);
            command.env(VICTIM, place);
            let mut child = pty.slave.spawn_command(command).unwrap();
            drop(pty.slave);
            let mut output = String::new();
            pty.master.try_clone_reader().unwrap().read_to_string(&mut output).unwrap();
            assert!(!child.wait().unwrap().success());
            assert_eq!(pty.master.get_termios(), before);

            let side = 200.try_into().unwrap();
            let mut parser = vt100::Parser::new(side, side, 0);
            parser.process(output.as_bytes());
            let screen = parser.screen();
            assert!(output.contains("\x1b[?1049h") && !screen.alternate_screen());
            assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
            assert!(!screen.hide_cursor() && screen.contents().contains("doomed"));
        }
    }
}
