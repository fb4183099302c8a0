//! What users stored with a release opens whole in this one. The files of `tests/released/` were
//! written by release 0.1.0, and must never change. `tests/browser` opens the page's saves.

use std::fs;

use movegraph::Puzzle;
use movegraph::levels::Pack;
use movegraph::play::{Command, Frame, LevelProgress, Message, Options, Save, Session};
use serde_json::{Value, json};

fn read(path: &str) -> String {
    fs::read_to_string(format!("tests/released/{path}")).unwrap()
}

fn puzzle(file: &str) -> Puzzle {
    Puzzle::load(format!("tests/released/puzzles/{file}")).unwrap()
}

#[test]
fn puzzle_files_are_the_same_boards() {
    let facts: serde_json::Map<String, Value> =
        serde_json::from_str(&read("puzzles.json")).unwrap();
    assert_eq!(facts.len(), fs::read_dir("tests/released/puzzles").unwrap().count());
    for (file, before) in facts {
        let puzzle = puzzle(&file);
        let board = puzzle.board();
        let cells: Vec<String> = board.cells().map(|cell| board.name(cell)).collect();
        let (edges, reachable) = (board.edges().count(), puzzle.reachable());
        assert_eq!(
            json!({ "cells": cells.join(" "), "edges": edges, "reachable": reachable }),
            before
        );
    }
}

#[test]
fn packs_open_and_are_written_back_whole() {
    for name in ["hex", "guarini"] {
        let json = read(&format!("packs/{name}.json"));
        let written = Pack::read(&json, &puzzle(&format!("{name}.toml"))).unwrap().to_json();
        assert!(written.lines().filter(|line| !line.starts_with(r#"  "cells""#)).eq(json.lines()));
    }
}

#[test]
fn saved_games_resume_with_their_moves_time_and_progress() {
    for (file, moves, millis) in [("eight.toml", 3, 2136), ("knight.toml", 2, 2166)] {
        let puzzle = puzzle(file);
        let mut options = Options::new(&puzzle);
        let save = options.save.insert(Save::new(&puzzle, options.tour.as_ref()));
        save.load(read(&format!("saves/{}.json", save.key())).as_bytes()).unwrap();
        options.levels = Some(31);
        let mut session = Session::new(&puzzle, options).unwrap();
        let Frame::Game(game) = session.frame() else { panic!("no game is open") };
        assert_eq!((game.played.count(), game.time.as_millis()), (moves, millis));
        assert_eq!(game.message, Message::Resumed);

        if file == "eight.toml" {
            session.handle(Command::Levels, Default::default());
            let Frame::Levels(map) = session.frame() else { panic!("the map is not open") };
            assert_eq!(map.levels[..2], [LevelProgress::Passed, LevelProgress::Open]);
        }
    }
}
