//! A line among waypoints in the terminal.

use super::screen::{DOWN, LEFT, RIGHT, Terminal, UP};
use crate::common::Engine;

#[test]
fn the_arrows_draw_the_line_and_rub_it_out_with_no_colour() {
    let engine = Engine::new();
    let args = ["3x3", "--waypoints", "1 3 _/_ _ _/2 _ 4 walls B2-C2"];
    let mut game = Terminal::with_variable(&engine, &args, "NO_COLOR", "1");
    game.shows("Draw one line from 1").shows("(4)").shows("█").lacks("┃");
    game.press(RIGHT).shows("must reach 2 first").press("h").shows("→ would join 1 to 3");
    game.press(&[DOWN, RIGHT].concat()).shows("┗━").shows("━●").shows("Visited: 3 of 9");
    game.press(RIGHT).shows("A wall is in the way").press(LEFT).shows("Visited: 2 of 9").lacks("┗");
    game.press(&[DOWN, RIGHT, UP, UP, RIGHT, DOWN, DOWN].concat()).shows("All 9 cells");
    game.shows("(3)━").shows("━┓").quit();
}
