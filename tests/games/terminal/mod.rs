//! The game, played as a person would: through a terminal, by what its screen shows.

#![cfg(unix)]

mod blocks;
mod daily;
mod keys;
mod manners;
mod reports;
mod screen;
mod waypoints;

use std::fs;
use std::path::PathBuf;

use crate::common::Engine;
use movegraph::Puzzle;
use screen::{DOWN, LEFT, RIGHT, Terminal, UP};

const ESCAPE: &str = "\x1b";

fn counter(moves: usize, left: usize) -> String {
    format!("Moves: {moves}   Fewest left: {left} ")
}

/// Makes `moves` best moves of a level with no hint: a move that raises the minimum is undone.
fn feel_the_way(game: &mut Terminal, keys: &[&str], level: usize, moves: std::ops::Range<usize>) {
    for made in moves {
        let mut tries = keys.iter().map(|key| {
            // Hiding the minimum shows that the key before has been dealt with, even a blocked one.
            game.shows(&counter(made, level - made)).press(key).press("m").lacks("Fewest left");
            let counted = game.between("Moves: ", "   Time") != made.to_string();
            game.press("m");
            let left = game.until(|game| match game.text() {
                text if text.contains("Solved in") => Some(0),
                text => text.split_once("left: ")?.1.split_once("   Time")?.0.parse().ok(),
            });
            let is_right = left < level - made;
            if counted && !is_right {
                game.shows("out of reach").press("u");
            }
            is_right
        });
        assert!(tries.any(|is_right| is_right));
    }
}

fn saves(engine: &Engine, extension: &str) -> Vec<PathBuf> {
    let files = fs::read_dir(engine.path("data/movegraph/saves")).unwrap();
    let paths = files.map(|file| file.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}

#[test]
fn a_campaign_is_won_quit_and_resumed_on_square_and_hex() {
    for (name, keys) in
        [("eight", &[UP, DOWN, LEFT, RIGHT][..]), ("hex", &["7", "8", "9", "1", "2", "3"])]
    {
        let engine = Engine::new();
        let mut game = Terminal::play(&engine, &[name, "--level", "4", "--seed", "1"]);
        feel_the_way(game.shows("Level 4 of 31"), keys, 4, 0..4);
        game.shows("Level 4 passed").shows("Tin medal!").press("\r");
        feel_the_way(game.shows("Level 5 of 31"), keys, 5, 0..2);
        game.quit();

        let mut game = Terminal::play(&engine, &[name]);
        game.shows("Moves: 0")
            .lacks("Level")
            .press("l")
            .shows("4★")
            .shows("◆ Tin")
            .shows("◇ Copper");
        game.shows("Level 5:").press("\r").shows("Resumed");
        feel_the_way(&mut game, keys, 5, 2..5);
        game.shows("Level 5 passed").quit();
    }
}

#[test]
fn a_hinted_level_unlocks_the_next_but_earns_no_medal() {
    let engine = Engine::new();
    let mut locked = Terminal::play(&engine, &["hex7", "--level", "11"]);
    assert_eq!(locked.shows("level 11 is locked").ends(), 2);
    for level in ["9", "10"] {
        let mut game = Terminal::play(&engine, &["hex7", "--level", level]);
        game.shows("Moves: 0").press("p++++").shows("Solved in").shows("passed");
        assert_eq!(game.text().contains("earns no medal"), level == "10");
        game.press("l").shows(&format!("{level}✓")).shows("◇ Gold").quit();
    }
    Terminal::play(&engine, &["hex7", "--level", "11"]).shows("Level 11 of 15").quit();
}

#[test]
fn a_pack_is_played_and_extra_moves_do_not_pass() {
    let engine = Engine::new();
    assert_eq!(engine.run(&["levels", "2x2", "-o", "pack.json"]).code, 0);
    let mut game = Terminal::play(&engine, &["2x2", "--pack", "pack.json"]);
    game.shows("6×").click("│ 2 ").shows("Level 2 of 6").shows(&counter(0, 2));
    // The blank stands opposite its corner, so of these four keys two move: there, and back.
    game.press(&[DOWN, RIGHT, UP, DOWN].concat()).shows(&counter(2, 2)).press("..");
    game.shows("Level 2 is not passed: it allows 2 moves, and you took 4");
    game.press("\r").shows(&counter(0, 2)).quit();
}

#[test]
fn arrows_move_tokens_and_victory_ends_the_game() {
    let engine = Engine::new();
    let mut game = Terminal::play(&engine, &["eight", "--position", "1 2 3/4 5 6/_ 7 8"]);
    game.shows(&counter(0, 2));
    let rows = ["undo", "1✓", "Moves"].map(|text| game.find(text).1);
    assert!(rows.is_sorted(), "the keys stand above the board, and the counter below");
    game.press(&[RIGHT, UP, "j9\x1bj", LEFT].concat()).shows(&counter(1, 1)).shows("7✓");
    game.press("u").shows(&counter(0, 2)).lacks("7✓").press("y").shows(&counter(1, 1));
    game.press(LEFT).shows("Solved in 2 moves");
    assert_eq!(game.find("Solved in").1, game.find("Moves: 2").1 + 1);
    game.press(&[RIGHT, "ug"].concat()).shows("This is the goal").shows("Moves: 2");
    game.press("g").shows("Solved in").press("\x1br").shows("Moves: 0").lacks("Solved in");
    assert_eq!(game.press("\x1bx").ends(), 0);
}

#[test]
fn a_click_slides_a_whole_run_of_wide_labels() {
    let engine = Engine::new();
    engine.write(
        "wide.toml",
        "[board]\nwidth = 4\nheight = 2\n[tokens]\ngoal = '一 二 三 四/春夏 秋 winter _'",
    );
    let mut game =
        Terminal::play(&engine, &["wide.toml", "--position", "一 二 三 四/_ 春夏 秋 winter"]);
    game.shows(&counter(0, 3));
    // The goal's picture has the same labels, so the board's are known by their wider tiles.
    let ((left, top), (right, _)) = (game.find("│   三"), game.find("四✓"));
    let (below, bottom) = game.find("│   秋");
    assert!(below == left && bottom > top);
    game.click_at((right, bottom)).shows("Solved in 3 moves").quit();
}

#[test]
fn every_kind_of_board_is_won_by_clicking_the_hints() {
    for name in ["hex", "hex7", "wilson", "torus"] {
        let engine = Engine::new();
        let mut game = Terminal::play(&engine, &[name, "--level", "4", "--seed", "2"]);
        for made in 0..4 {
            game.shows(&counter(made, 4 - made)).press("h");
            let label = game.between("Move ", " ");
            game.click(&format!("*{label}"));
        }
        game.shows("Solved in 4 moves").quit();
    }
}

#[test]
fn the_keyboard_alone_moves_knights_among_several_blanks() {
    let engine = Engine::new();
    let mut game = Terminal::play(&engine, &["guarini", "--position", "W _ W/_ _ B/_ _ B"]);
    game.shows(&counter(0, 1)).press("\t\t\r").shows("»W").shows("Now pick the marked cell");
    game.press("\r").shows("Moves: 1").press("u").shows(&counter(0, 1));
    game.press(&[DOWN, "\r"].concat()).shows("Solved in 1 move").quit();
}

#[test]
fn the_solution_steps_plays_and_pauses() {
    let engine = Engine::new();
    let mut game = Terminal::play(&engine, &["guarini"]);
    game.shows(&counter(0, 16)).press("..").shows(&counter(2, 14)).shows("is paused");
    game.press("--p").shows("Playing").press("p").shows("is paused").shows("(hinted)");
    game.press("++++++p").shows("Solved in 16 moves").shows("You had help").quit();
}

#[test]
fn what_is_not_proven_is_said_so_and_keys_do_not_wait() {
    let engine = Engine::new();
    let mut game = Terminal::play(&engine, &["7x7", "--seed", "1", "--time-limit", "0"]);
    game.shows("Moves: 0").press("h").shows("not proven the best").shows("–");
    game.press("\t\r").shows("Moves: 1").quit();
    Terminal::play(&engine, &["loyd"]).shows("cannot be solved:").shows("15 are swapped").quit();
}

#[test]
fn a_tour_is_stuck_rescued_resumed_and_won() {
    let engine = Engine::new();
    let args = ["3x4", "--moves", "knight", "--game", "tour"];
    let mut game = Terminal::play(&engine, &args);
    game.shows("Choose a cell").press("\r").shows("»1").shows("+2");
    // Always taking the first legal move in reading order runs into a dead end.
    game.press(&"\t\r".repeat(12)).shows("Stuck, with").press("h").shows("No tour goes on");
    let visited: usize = game.between("Visited: ", " of").parse().unwrap();
    let undo: usize = game.between("Undo ", " move").parse().unwrap();
    game.press(&"u".repeat(undo)).shows(&format!("Visited: {} of", visited - undo));
    game.shows("A full tour goes on").quit();

    let mut game = Terminal::play(&engine, &args);
    for step in visited - undo..12 {
        game.shows(&format!("Visited: {step} of"))
            .press("h")
            .shows("A full tour goes on")
            .click("*");
    }
    game.shows("All 12 cells").quit();
}

#[test]
fn a_tour_keeps_the_rules_of_the_flags() {
    let engine = Engine::new();
    let mut game = Terminal::play(&engine, &["3x2", "--game", "tour", "--start", "C1", "--closed"]);
    game.shows("must end one move from it").click("+(1)").shows("»1").press("p++++");
    game.shows("All 6 cells").shows("The tour is closed").quit();
}

#[test]
fn hidato_is_played_as_on_paper() {
    let engine = Engine::new();
    let mut game = Terminal::play(&engine, &["hidato"]);
    game.shows("Filled: 14 of 44").click("(44)").shows("to write 43").press(UP);
    game.press("12")
        .shows("12 is on the board twice")
        .shows("!(12)")
        .press("\x7f")
        .shows("Filled: 14");
    let (column, row) = game.find("(1)");
    game.click_at((column, row)).shows("to write 2");
    for rows in [2, 4] {
        game.press(&format!("\x1b[<32;{};{}M", column + 1, row + 1 - rows));
    }
    game.shows("»3").press("h").shows("Rub out the marked").press("uu").shows("Filled: 14");
    game.press("h").shows("goes in the marked cell").press("p++++").shows("All 44 cells").quit();
}

#[test]
fn the_chooser_opens_every_bundled_puzzle_in_80_by_24_with_no_colour() {
    let engine = Engine::new();
    let mut game = Terminal::with_variable(&engine, &["--time-limit", "0.01"], "NO_COLOR", "1");
    for name in Puzzle::bundled_names() {
        let puzzle = Puzzle::bundled(name).unwrap();
        game.shows(&format!("» {}", puzzle.name())).press("\r");
        if puzzle.has_title_screen() {
            game.lacks("Choose a puzzle")
                .shows(puzzle.author().unwrap_or("Enter play"))
                .press("\r");
        }
        game.shows("Time: 0:00");
        let text = game.text();
        let outline = match name {
            "hex" | "hex-knight" => "╲▁",
            "hex7" | "hex19" => "⡇",
            "trefoil" => "⠒⠒",
            "orrery" => "╮",
            _ if puzzle.has_blocks() => "◇",
            _ => "┐",
        };
        assert!(
            text.contains(outline)
                && ["Goal", "Visited", "Filled"].iter().any(|word| text.contains(word)),
            "{text}"
        );
        let mut cells = (0..24 * 80).flat_map(|index| game.screen().cell(index / 80, index % 80));
        assert!(cells.all(|cell| [cell.fgcolor(), cell.bgcolor()] == [vt100::Color::Default; 2]));
        if puzzle.has_levels() {
            game.press(ESCAPE).shows("· Levels");
        }
        game.press(ESCAPE).shows("Choose a puzzle").press(DOWN);
    }
    game.click("Hex 7").shows("Moves: 0").quit();
}

#[test]
fn the_chooser_names_its_keys_after_one_that_does_nothing() {
    let engine = Engine::new();
    let mut game = Terminal::play(&engine, &[]);
    game.shows("Choose a puzzle").lacks("Press ↑").press("%").shows("Press ↑").shows("to quit.");
    game.press(DOWN).lacks("Press ↑").quit();
}

#[test]
fn a_window_too_small_says_what_it_needs_and_takes_no_moves() {
    let engine = Engine::new();
    let mut game = Terminal::play(&engine, &["eight", "--position", "1 2 3/4 5 6/_ 7 8"]);
    game.shows("Moves: 0").resize(40, 6).shows("Window too small");
    let needed = game.between("needs ", ".");
    let (width, height) = needed.split_once('x').unwrap();
    game.resize(width.parse().unwrap(), height.parse().unwrap()).shows("Moves: 0");
    game.resize(120, 40).shows("Goal").press(LEFT).shows("Moves: 1");
    game.resize(20, 3).shows("too small").press(LEFT).quit();
    Terminal::play(&engine, &["eight"]).shows(&counter(1, 1)).quit();
}

#[test]
fn ctrl_c_and_signals_restore_the_terminal_and_save() {
    let engine = Engine::new();
    let signals = [None, Some(libc::SIGTERM), Some(libc::SIGINT), Some(libc::SIGHUP)];
    for (moves, signal) in signals.into_iter().enumerate() {
        let mut game = Terminal::play(&engine, &["guarini"]);
        game.shows(&format!("Moves: {moves}")).press(".").shows(&format!("Moves: {}", moves + 1));
        match signal {
            Some(signal) => game.signal(signal),
            None => game.press("\x03"),
        };
        assert_eq!(game.ends(), 0);
    }
}

#[test]
fn two_games_at_once_lose_nothing_under_any_file_name() {
    let engine = Engine::new();
    engine.write("mine.toml", "[board]\ngrid = 'hex'\nradius = 1");
    let mut games = [("hex7", "1"), ("mine.toml", "2")]
        .map(|(name, level)| Terminal::play(&engine, &[name, "--level", level]));
    games.iter_mut().for_each(|game| _ = game.shows("Moves: 0"));
    games.iter_mut().for_each(|game| game.press("..").shows("Solved in").quit());
    Terminal::play(&engine, &["hex7"]).shows("Moves").press("l").shows("1✓").shows("2✓").quit();
}

#[test]
fn a_damaged_save_is_set_aside_with_a_message() {
    let engine = Engine::new();
    Terminal::play(&engine, &["hex7"]).shows("Moves").quit();
    fs::write(&saves(&engine, "json")[0], "{\"format\": 1, \"rec").unwrap();
    let mut game = Terminal::play(&engine, &["hex7"]);
    game.shows("damaged save was set aside").quit();
    assert!(game.text().contains("warning: a damaged save"));
    assert_eq!(
        fs::read_to_string(&saves(&engine, "damaged-1")[0]).unwrap(),
        "{\"format\": 1, \"rec"
    );
}

#[test]
fn a_save_made_under_a_misread_label_is_resumed() {
    // Release 0.1.0 took the escape for six characters, and wrote this.
    let saved = r#"{"format":1,"key":"ada9dbe450bb9cebed9c2629209272c6","record":{"passed":[],"levels":{},"shuffle":null,"start":null},"games":[{"origin":"start","start":"_ c b \\u00e9","moves":[[0,1]],"millis":610,"hinted":false}]}"#;
    let engine = Engine::new();
    let tokens = r#"goal = '["\u00e9", "b", "c", "_"]'
start = '["_", "c", "b", "\u00e9"]'"#;
    engine.write("escape.toml", format!("[board]\nwidth = 2\nheight = 2\n[tokens]\n{tokens}"));
    fs::create_dir_all(engine.path("data/movegraph/saves")).unwrap();
    engine.write("data/movegraph/saves/ada9dbe450bb9cebed9c2629209272c6.json", saved);
    for moves in ["Moves: 1", "Moves: 2"] {
        Terminal::play(&engine, &["escape.toml"]).shows(moves).shows("é").press(UP).quit();
    }
}

#[test]
fn what_cannot_be_played_is_refused() {
    let engine = Engine::new();
    for (args, cause) in [
        (&["play"][..], "needs a terminal"),
        (&["play", "hex"], "needs a terminal"),
        (&["play", "--level", "3"], "needs a puzzle"),
        (&["play", "200x200"], "cells to play on: 40,000"),
        (&["play", "eight", "--game", "slide", "--closed"], "use --game tour"),
        (&["play", "knight", "--game", "tour", "--level", "1"], "a tour takes no"),
        (&["play", "3x2", "--given", "1 _ _/_ 2 _"], "--moves king"),
    ] {
        let ran = engine.run(args);
        assert!(ran.code == 2 && ran.err.contains(cause), "{ran:?}");
    }
    assert_eq!(
        Terminal::play(&engine, &["orrery", "--metric", "run"]).shows("[[levels]]").ends(),
        2
    );
    assert_eq!(Terminal::play(&engine, &["1x1"]).shows("nothing can move").ends(), 2);
    assert_eq!(Terminal::play(&engine, &["2x2", "--level", "7"]).shows("levels 1 to 6").ends(), 2);
}

#[test]
fn two_boards_are_played_to_the_ending_and_a_new_version_keeps_the_progress() {
    let engine = Engine::new();
    engine.write("hive.toml", crate::common::TWO_BOARDS);
    let mut game = Terminal::play(&engine, &["hive.toml"]);
    game.shows("by The Beekeepers")
        .press("\r")
        .shows("First flight")
        .shows("a neighbour of the gap");
    game.press(LEFT)
        .shows("Level 1 passed! ★★★")
        .press("\r")
        .shows("The comb")
        .shows(&counter(0, 2));
    game.press("adae").shows("Level 2 passed! ★★☆").press("\r").shows("Visited: 0 of 4");
    game.press(&"\t\r".repeat(4)).shows("Level 3 passed!").press("\r");
    game.shows("Campaign complete!")
        .shows("Honey from the meadow")
        .press("\r")
        .shows("3 of 3 passed")
        .quit();

    engine.write("hive.toml", crate::common::two_boards_revised());
    let mut game = Terminal::play(&engine, &["hive.toml"]);
    game.shows("by The Beekeepers").press("\r").shows("Level 1 of 4 · Waggle").press("l");
    game.shows("3 of 4 passed").shows("2 ★★★").shows("3 ★★").lacks("3 ★★★").shows("4 ★★★").quit();
}

#[test]
fn a_released_save_opens_in_its_own_game_and_in_no_other_on_that_board() {
    let engine = Engine::new();
    let released = format!("{}/tests/released/40d2821", env!("CARGO_MANIFEST_DIR"));
    engine.shell(&format!("mkdir -p data/movegraph && cp -r {released}/saves data/movegraph"));
    let door = fs::read_to_string(format!("{released}/puzzles/door.toml")).unwrap();
    engine.write("door.toml", &door);
    engine.write(
        "gate.toml",
        door.replace("Door", "Gate").replace("o red _/", "_ red o/").replace("= 5", "= 4"),
    );
    let mut game = Terminal::play(&engine, &["door.toml"]);
    game.shows("Door").press("\r").shows("Züge: 2").press("l").shows("★★★").quit();
    let mut game = Terminal::play(&engine, &["gate.toml"]);
    game.shows("Gate").press("\r").shows("Züge: 0").press("l").shows("2×").lacks("★★★").quit();
}

#[test]
fn a_game_has_its_own_colours_and_language() {
    let engine = Engine::new();
    let tokens = "tokens = { goal = 'red b c/d e _', start = 'red b c/_ d e' }";
    engine.write("own.toml", format!("language = 'fr'\nboard = {{ width = 3, height = 2 }}\n{tokens}\nlook.background = 'navy'"));
    for (colours, red_and_navy) in [
        ("truecolor", [vt100::Color::Rgb(255, 0, 0), vt100::Color::Rgb(0, 0, 128)]),
        ("", [vt100::Color::Idx(196), vt100::Color::Idx(18)]),
    ] {
        let _ = std::fs::remove_dir_all(engine.path("data"));
        let args = ["own.toml", "--letters", "blank"];
        let mut game = Terminal::with_variable(&engine, &args, "COLORTERM", colours);
        let (column, row) = game.shows("Coups: 0").find("red✓");
        let ground = |column: usize, row: usize| {
            game.screen().cell(row as u16, column as u16).unwrap().bgcolor()
        };
        assert_eq!([ground(column, row), ground(0, 23)], red_and_navy);
        game.press(RIGHT).shows("Coups: 1").quit();
    }
}

#[test]
fn a_game_in_runs_is_reviewed_and_its_moves_are_printed() {
    let engine = Engine::new();
    let mut game =
        Terminal::play(&engine, &["eight", "--metric", "run", "--position", "1 2 3/4 5 6/_ 7 8"]);
    game.shows(&counter(0, 1)).press(&[DOWN, UP, LEFT, LEFT].concat()).shows("Solved in 3 moves");
    game.press("i")
        .shows("Turn 1 cost 2 extra moves")
        .press(ESCAPE)
        .shows("Solved in")
        .press("k")
        .shows("copied")
        .quit();
    assert!(game.text().contains("1 2 3/4 5 6/_ 7 8\nDUL2"), "{}", game.text());
}

#[test]
fn a_won_shuffle_is_in_the_table_of_times() {
    let engine = Engine::new();
    let mut game = Terminal::play(&engine, &["2x2", "--seed", "1"]);
    game.shows("Moves: 0").press("b").shows("Only shuffles").press(ESCAPE).shows("Moves: 0");
    // The tokens of a 2x2 board can only go round, and three turns pass every position.
    game.press(&[UP, LEFT, DOWN, RIGHT].concat().repeat(4)).shows("Solved in");
    game.press("b").shows("Avg of 12").shows("★ 0:0").press(ESCAPE).shows("Solved in").quit();
}

#[test]
fn the_map_shows_one_chapter_at_a_time_and_the_total_of_stars() {
    let engine = Engine::new();
    let mut game = Terminal::play(&engine, &["orrery"]);
    game.shows("Enter play").press("\r").shows("First light").lacks("Fewest left");
    game.press(UP).shows("passed").press("l").shows("Wheels (1 of 11)  ★ 3/15").shows("★ 3/144");
    game.press(DOWN).shows("Twins (2 of 11)  ★ 0/12").shows("9×").lacks("5×").quit();
}
