//! The game does what terminal programs do, and leaves the terminal as it found it.

use super::screen::{LEFT, Terminal};
use crate::common::Engine;

const GAME: &str = "\"$0\" play 3x3 --position '1 2 3/4 5 6/_ 7 8'";

fn play(engine: &Engine, before: &str) -> Terminal {
    Terminal::shell(engine, &format!("{before}; exec {GAME}"))
}

#[test]
fn a_paste_is_no_keys_and_control_keys_undo_and_redraw() {
    let engine = Engine::new();
    let mut game = play(&engine, "true");
    assert!(game.shows("Moves: 0").screen().bracketed_paste());
    game.press("\x1b[200~text\x1b[201~").press(LEFT).shows("Moves: 1");
    game.press("\x08").shows("Moves: 0");
    game.spoil().press("\x0c").shows("Moves: 0").shows("slide").quit();
    assert!(!game.screen().bracketed_paste());
}

#[test]
fn ctrl_z_gives_the_terminal_to_the_shell_and_takes_it_back() {
    let engine = Engine::new();
    let mut game = Terminal::shell(&engine, &format!("set -m; {GAME}; echo paused; read line; fg"));
    game.shows("Moves: 0").press(LEFT).shows("Moves: 1").press("\x1a").shows("paused");
    assert!(!game.screen().alternate_screen() && !game.screen().hide_cursor());
    game.press("\n").shows("Moves: 1").quit();
}

#[test]
fn a_window_with_no_size_is_the_usual_one_and_a_dumb_terminal_is_refused() {
    let engine = Engine::new();
    play(&engine, "stty rows 0 cols 0").shows("Moves: 0").quit();
    assert_eq!(play(&engine, "export TERM=dumb").shows("TERM is `dumb`").ends(), 2);
}

#[test]
fn play_goes_on_when_the_save_is_locked_or_cannot_grow() {
    let engine = Engine::new();
    play(&engine, "ulimit -f 0").shows("Moves: 0").press(LEFT).shows("not being saved").quit();
    assert_eq!(engine.shell("ls -A data/movegraph/saves").out, "lock\n");
    let lock = std::fs::File::open(engine.path("data/movegraph/saves/lock")).unwrap();
    lock.lock().unwrap();
    play(&engine, "true").shows("another process holds").press(LEFT).shows("Moves: 1").quit();
}

#[test]
fn a_refused_thread_restores_the_terminal() {
    let engine = Engine::new();
    let mut game = play(&engine, "export RUST_MIN_STACK=1000000000000000");
    assert_eq!(game.shows("gave up: the system refused a thread").ends(), 3);
}
