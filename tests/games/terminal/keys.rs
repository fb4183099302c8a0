//! A newcomer's first keys: the one line of them, the list behind `?`, and why a key did nothing.

use super::screen::{DOWN, LEFT, RIGHT, Terminal, UP};
use crate::common::Engine;

/// The blank is in the middle, so tokens can come from all six sides.
const COMPASS: [&str; 3] = ["hex", "--position", "NE/NW N/W _ E/SW SE/S"];

#[test]
fn one_line_of_keys_stands_over_a_board_that_fills_the_window() {
    let engine = Engine::new();
    let mut game = Terminal::play(&engine, &COMPASS);
    assert_eq!(["Compass", "slide", "? help", "x quit"].map(|text| game.find(text).1), [0; 4]);
    assert_eq!(game.find("A         B         C").1, 20);
    game.lacks("redo").press("?").shows("y  Redo").shows("7↖ 8↑ 9↗").lacks("Moves");
    game.press(UP).shows("Moves: 0").press("l").shows("· Levels").press("?");
    game.shows("all at the top").quit();
}

#[test]
fn four_arrows_steer_among_hexagons_and_no_label_is_a_direction() {
    let engine = Engine::new();
    let mut game = Terminal::play(&engine, &COMPASS);
    game.shows("Moves: 0").press("w").shows("That key does nothing here").shows("Moves: 0");
    game.press(LEFT).shows("Press ↑ for ↖, or ↓ for ↙").press(UP).shows("Moves: 1");
    // The blank is now on the lower right, where nothing lies below it.
    game.press(UP).shows("Nothing can slide ↑").press("3").shows("Moves: 2");
    // With the blank at the bottom, Right can only mean one thing.
    game.press(UP).shows("Moves: 3").press(RIGHT).shows("Moves: 4").quit();
}

#[test]
fn keys_that_do_nothing_say_why_and_a_label_moves_its_token() {
    let engine = Engine::new();
    let mut game = Terminal::play(&engine, &["eight", "--position", "1 2 3/4 5 6/_ 7 8"]);
    game.shows("Moves: 0").press("u").shows("no move to undo").press("y").shows("no move to redo");
    game.press(RIGHT).shows("Nothing can slide →").press("i").shows("once you have solved");
    game.press("2").shows("2 has no empty cell").press("\r").shows("Moves: 1").press("u");
    game.shows("Moves: 0").press("8").shows("Solved in 2").press(DOWN).shows("This game is over");
    game.quit();
}

#[test]
fn a_knight_has_a_chessboard_and_the_first_enter_picks() {
    let engine = Engine::new();
    let mut game = Terminal::play(&engine, &["knight"]);
    let (a, files) = game.find("A    B    C");
    let ground = |game: &Terminal, column: usize| {
        game.screen().cell(files as u16 - 2, column as u16).unwrap().bgcolor()
    };
    assert_eq!([ground(&game, a), ground(&game, a + 5)], [137, 223].map(vt100::Color::Idx));
    game.press("\r").shows("Visited: 1 of").press("\r").shows("been there already");
    game.press(UP).shows("The board ends there").press(&[DOWN, "\r"].concat());
    game.shows("No move leads there").quit();
}
