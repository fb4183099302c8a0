//! What the tests need of a browser.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use serde_json::Value;

/// Only a browser that has hung takes this long to answer.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// A place in the window.
pub type Point = [f64; 2];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pointer {
    Mouse,
    Finger,
}

/// Half of a tap, by the finger with this number. A mouse is finger 0.
#[derive(Clone, Copy)]
pub enum Tapping {
    Down(usize, Point),
    Up(usize),
}

/// A headless browser with a fresh profile, which takes input as a player would give it.
pub trait Driver {
    /// Goes to the tab with this number, from 0. The next number opens a new one.
    fn switch_to(&mut self, tab: usize);

    fn resize(&mut self, width: u32, height: u32);

    fn navigate(&mut self, address: &str);

    /// The value of `expression`, once it has one.
    fn evaluate(&mut self, expression: &str) -> Value;

    /// Presses on the first point, draws through the rest, and lets go.
    fn stroke(&mut self, pointer: Pointer, points: &[Point]);

    /// Presses and lets go in this order, with no pause. Several fingers may be down at once.
    fn tap_quickly(&mut self, pointer: Pointer, taps: &[Tapping]);

    /// Presses the key that types `key`, or has that name, on a QWERTY keyboard.
    fn press(&mut self, key: &str);
}

/// The first of these programs on `PATH`. If there is none, says that a test is skipped, or fails
/// where browsers are required.
pub fn find_program(names: &[&str]) -> Option<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let places = |name| std::env::split_paths(&path).map(move |folder| folder.join(name));
    let program = names.iter().flat_map(places).find(|candidate| candidate.is_file());
    if program.is_none() {
        let is_required =
            std::env::var_os("MOVEGRAPH_REQUIRE_BROWSER").is_some_and(|value| value == "1");
        assert!(!is_required, "MOVEGRAPH_REQUIRE_BROWSER is set, but {} is not on PATH", names[0]);
        // The test harness captures `eprintln!`, but not the stream itself.
        let notice = format!("SKIPPED a test: {} is not on PATH\n", names[0]);
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    program
}
