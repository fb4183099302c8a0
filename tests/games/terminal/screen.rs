//! `engine play` on a real pseudo-terminal, seen through a terminal emulator.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::common::Engine;

/// How long to wait for a screen before calling the test failed. No test waits this out.
const PATIENCE: Duration = Duration::from_secs(60);

pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";

fn side(length: u16) -> NonZeroU16 {
    length.try_into().unwrap()
}

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    /// The terminal's modes before the game began.
    modes: String,
}

impl Terminal {
    pub fn play(engine: &Engine, args: &[&str]) -> Self {
        Self::with_variable(engine, args, "NO_COLOR", "")
    }

    pub fn with_variable(engine: &Engine, args: &[&str], name: &str, value: &str) -> Self {
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_engine"));
        command.arg("play");
        command.args(args);
        command.env_remove("NO_COLOR");
        command.env_remove("COLORTERM");
        command.env(name, value);
        Self::run(engine, command)
    }

    /// Runs a line of shell in which `$0` is the binary.
    pub fn shell(engine: &Engine, line: &str) -> Self {
        let mut command = CommandBuilder::new("sh");
        command.args(["-c", line, env!("CARGO_BIN_EXE_engine")]);
        Self::run(engine, command)
    }

    fn run(engine: &Engine, mut command: CommandBuilder) -> Self {
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes = format!("{:?}", pty.master.get_termios());
        command.cwd(engine.path(""));
        command.env("XDG_CACHE_HOME", engine.path("cache"));
        command.env("XDG_DATA_HOME", engine.path("data"));
        command.env("TERM", "xterm");
        let child = pty.slave.spawn_command(command).unwrap();

        let (sender, output) = mpsc::channel();
        let mut reader = pty.master.try_clone_reader().unwrap();
        thread::spawn(move || {
            let (mut bytes, mut frames) = ([0; 4096], Vec::new());
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                frames.extend(&bytes[..count]);
                // Like a real terminal, show no frame until it is whole.
                let last =
                    |mark: &[u8]| frames.windows(mark.len()).rposition(|bytes| bytes == mark);
                if last(b"\x1b[?2026h") <= last(b"\x1b[?2026l") {
                    _ = sender.send(std::mem::take(&mut frames));
                }
            }
        });
        let (keyboard, parser) =
            (pty.master.take_writer().unwrap(), vt100::Parser::new(side(24), side(80), 0));
        Self { child, master: pty.master, keyboard, output, parser, modes }
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn text(&self) -> String {
        self.screen().rows(0, u16::MAX).collect::<Vec<String>>().join("\n")
    }

    /// Reads until `look` finds something on the screen.
    #[track_caller]
    pub fn until<T>(&mut self, look: impl Fn(&Self) -> Option<T>) -> T {
        let deadline = Instant::now() + PATIENCE;
        loop {
            if let Some(found) = look(self) {
                return found;
            }
            match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(bytes) => self.parser.process(&bytes),
                Err(error) => panic!("{error}, with the screen at\n{}", self.text()),
            }
        }
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        self.find(text);
        self
    }

    #[track_caller]
    pub fn lacks(&mut self, text: &str) -> &mut Self {
        self.until(|terminal| (!terminal.text().contains(text)).then_some(()));
        self
    }

    /// The column and row at which `text` first stands, once it does.
    #[track_caller]
    pub fn find(&mut self, text: &str) -> (usize, usize) {
        self.until(|terminal| {
            terminal.text().lines().enumerate().find_map(|(row, line)| {
                Some((unicode_width::UnicodeWidthStr::width(&line[..line.find(text)?]), row))
            })
        })
    }

    /// What stands between `before` and `after`, once both do.
    #[track_caller]
    pub fn between(&mut self, before: &str, after: &str) -> String {
        self.until(|terminal| {
            Some(terminal.text().split_once(before)?.1.split_once(after)?.0.into())
        })
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn click_at(&mut self, (column, row): (usize, usize)) -> &mut Self {
        let at = format!("\x1b[<0;{};{}", column + 1, row + 1);
        self.press(&format!("{at}M{at}m"))
    }

    /// Presses the button on the first of `places`, and lets it go on the last.
    pub fn drag(&mut self, places: &[(usize, usize)]) -> &mut Self {
        let event = |button: u8, (column, row): (usize, usize), end: char| {
            format!("\x1b[<{button};{};{}{end}", column + 1, row + 1)
        };
        let moves = String::from_iter(places[1..].iter().map(|&at| event(32, at, 'M')));
        self.press(
            &[event(0, places[0], 'M'), moves, event(0, places[places.len() - 1], 'm')].concat(),
        )
    }

    #[track_caller]
    pub fn click(&mut self, text: &str) -> &mut Self {
        let at = self.find(text);
        self.click_at(at)
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.parser.screen_mut().set_size(side(rows), side(cols));
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    /// Wipes the screen behind the game's back.
    pub fn spoil(&mut self) -> &mut Self {
        self.parser.process(b"\x1b[2J");
        self
    }

    pub fn signal(&mut self, signal: i32) -> &mut Self {
        // SAFETY: `kill` takes no pointer, and the child is ours until it is waited for.
        assert_eq!(unsafe { libc::kill(self.child.process_id().unwrap() as i32, signal) }, 0);
        self
    }

    /// Waits for the end, checks that the terminal is as it was found, and gives the exit code.
    #[track_caller]
    pub fn ends(&mut self) -> u32 {
        while let Ok(bytes) = self.output.recv_timeout(PATIENCE) {
            self.parser.process(&bytes);
        }
        let screen = self.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor(), "{}", self.text());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.master.get_termios()), self.modes);
        self.child.wait().unwrap().exit_code()
    }

    #[track_caller]
    pub fn quit(&mut self) {
        assert_eq!(self.press("x").ends(), 0);
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            _ = self.child.kill();
        }
    }
}
