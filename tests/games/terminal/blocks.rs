//! Sliding blocks in the terminal.

use super::counter;
use super::screen::{DOWN, LEFT, RIGHT, Terminal};
use crate::common::Engine;

/// X must go down, once 1 is out of its way.
const SMALL: [&str; 7] =
    ["4x3", "--blocks", "free", "--position", "XXBB/1.Bx/....", "--goal", "????/????/XX??"];

#[test]
fn blocks_with_no_file_are_won_by_their_labels_and_the_arrows() {
    let engine = Engine::new();
    let mut game = Terminal::with_variable(&engine, &SMALL, "NO_COLOR", "1");
    game.shows(&counter(0, 2)).shows("Tab A-Z 0-9 choose").shows("X◆").shows("▓");
    let text = game.text();
    // One B is the block's, and the other a file's.
    assert_eq!([" B ", "◇"].map(|mark| text.matches(mark).count()), [2, 2], "{text}");
    game.press(&["1", DOWN, RIGHT].concat()).shows("Moves: 1").press("u").shows("Moves: 0");
    game.press(&["y", RIGHT, "X", DOWN, DOWN].concat()).shows("Solved in 2 moves").quit();

    let mut game = Terminal::play(&engine, &["klotski", "--position", "BCDE/FGHI/.AA./.AA./J..."]);
    game.shows(&counter(0, 1)).press(&["A", RIGHT, DOWN, LEFT].concat()).shows("Solved in 1 move");
    game.shows("A✓").lacks("◇").quit();
}

#[test]
fn the_mouse_drags_a_block_round_a_corner_and_picks_one() {
    let engine = Engine::new();
    let mut game = Terminal::play(&engine, &["klotski"]);
    let [g, h, j] = [" G ", " H ", " J "].map(|label| game.find(label));
    let (left, right) = ((g.0, j.1), (h.0, j.1));
    game.drag(&[g, left, right]).shows("Moves: 1");
    assert_eq!(
        game.until(|game| game
            .text()
            .lines()
            .position(|line| line.contains(" G "))
            .filter(|&row| row != g.1)),
        j.1
    );
    game.click_at(h).shows("»H").shows("Now pick a marked cell").click_at(left).shows("Moves: 2");
    game.press("uu").shows("Moves: 0").quit();
}

#[test]
fn every_size_of_cell_draws_the_blocks_of_every_grid() {
    let engine = Engine::new();
    let tokens = |start: &str, goal: &str| {
        format!("[tokens]\nblocks = 'free'\nstart = '{start}'\ngoal = '{goal}'")
    };
    let hexagons = tokens("A A/A _ B/_ _", "? ?/? ? ?/? B");
    let seam = tokens("A _ A/B B _/_ B _", "? ? ?/? ? ?/A A ?");
    for file in [
        format!("[board]\ngrid = 'hex'\nradius = 1\n{hexagons}"),
        format!(
            "[board]\ngrid = 'hex-flat'\nradius = 1\n{}",
            tokens("A A _ _ B _ _", "? ? ? ? ? ? B")
        ),
        format!("[board]\nwidth = 3\nheight = 3\nwrap = 'both'\n{seam}"),
    ] {
        engine.write("own.toml", file);
        let mut game = Terminal::play(&engine, &["own.toml"]);
        for (columns, rows) in [(120, 40), (80, 20), (80, 15), (80, 12), (60, 11)] {
            game.shows("Moves: 0")
                .resize(20, 3)
                .shows("too small")
                .resize(columns, rows)
                .shows("◆")
                .shows("◇");
        }
        game.quit();
    }
}
