//! What users stored with a release opens whole in this one. The files of `tests/released/` were
//! written by release 0.1.0, or in a folder by the commit of its name, and must never change.
//! `tests/browser` opens the page's saves.

use std::fs;

use movegraph::levels::Campaign;
use movegraph::play::{Command, Content, Frame, LevelProgress, Message, Options, Save, Session};
use movegraph::{Board, Metric, Puzzle};
use serde_json::{Value, json};

use crate::session::player::Store;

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
        let written =
            Campaign::read(&json, &puzzle(&format!("{name}.toml"))).unwrap().to_json().unwrap();
        assert!(written.lines().filter(|line| !line.starts_with(r#"  "cells""#)).eq(json.lines()));
    }
}

#[test]
fn saved_games_resume_with_their_moves_time_and_progress() {
    for (file, moves, millis) in [("eight.toml", 3, 2136), ("knight.toml", 2, 2166)] {
        let puzzle = puzzle(file);
        let mut options = Options::new(&puzzle);
        let save = options.save.insert(Save::new(&puzzle, &options));
        save.load(read(&format!("saves/{}.json", save.key())).as_bytes()).unwrap();
        options.campaign =
            Campaign::by_distance(&puzzle, 31).ok().filter(|_| options.tour.is_none());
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

#[test]
fn packs_of_clues_and_of_runs_open_whole() {
    let king = Puzzle::new(Board::rectangle(5, 5, "king").unwrap());
    let json = read("40d2821/packs/5x5-clues.json");
    assert_eq!(Campaign::read(&json, &king).unwrap().to_json().unwrap(), json);

    let (runs, json) =
        (puzzle("eight.toml").with_metric(Metric::Run), read("40d2821/packs/eight-runs.json"));
    let campaign = Campaign::read(&json, &runs).unwrap();
    let problems = campaign.levels().iter().flat_map(|level| level.problems());
    assert_eq!(problems.count(), json.matches("\"solution\"").count());
}

/// The saves of 40d2821, which are keyed by the board, whatever game was played on it.
fn saves_by_board() -> Store {
    let files =
        fs::read_dir("tests/released/40d2821/saves").unwrap().map(|file| file.unwrap().path());
    let entry = |path: std::path::PathBuf| {
        (path.file_stem().unwrap().to_string_lossy().into_owned(), fs::read(path).unwrap())
    };
    Store(files.map(entry).collect())
}

#[test]
fn a_game_takes_its_own_records_from_the_save_of_its_board() {
    let (mut store, text) = (saves_by_board(), read("40d2821/puzzles/door.toml"));
    let door = Puzzle::parse(&text).unwrap();
    for _ in 0..2 {
        store.play(&door, |player| {
            let game = player.game();
            assert_eq!((game.level, game.moves, game.time.as_millis()), (Some(2), 2, 1288));
            let map = player.send(Command::Levels).send(Command::PointAtLevel(1)).map();
            assert_eq!(map.stars, [3, 0, 0]);
            assert!(matches!(map.message, Message::Task { best: Some(_), .. }));
        });
    }
    assert!(saves_by_board().0.iter().all(|(key, bytes)| store.0[key] == *bytes));

    let other = text
        .replace("Door", "Gate")
        .replace("o red _/o o o", "_ red o/o o o")
        .replace("= 5", "= 4");
    store.play(&Puzzle::parse(&other).unwrap(), |player| {
        assert_eq!((player.game().level, player.game().moves), (Some(1), 0));
        assert_eq!(player.send(Command::Levels).map().stars, [0, 0, 0]);
    });
}

#[test]
fn a_game_in_hand_has_the_clues_that_it_was_dealt_even_beside_a_new_level() {
    let text = read("40d2821/puzzles/garden.toml");
    let more =
        "[[levels]]\ntitle = 'Buds'\ngrade = 'easy'\n[[levels]]\ntitle = 'Roots'\ngrade = 'medium'";
    for (text, stars) in [(text.clone(), &[1, 0][..]), (text + more, &[1, 0, 0, 0])] {
        saves_by_board().play(&Puzzle::parse(&text).unwrap(), |player| {
            let top_row = ["A4", "B4", "C4", "D4"].map(|name| player.view(name).content);
            assert_eq!(
                top_row,
                [Content::Empty, Content::Fixed(11), Content::Fixed(1), Content::Written(3)]
            );
            assert_eq!(player.send(Command::Levels).map().stars, stars);
        });
    }
}

#[test]
fn the_orrery_of_twenty_levels_keeps_its_stars_and_its_game_in_hand_among_the_chapters() {
    let save = read("cb867ee/orrery-save.json");
    let key = serde_json::from_str::<Value>(&save).unwrap()["key"].as_str().unwrap().to_owned();
    Store([(key, save.into_bytes())].into()).play(&Puzzle::bundled("orrery").unwrap(), |player| {
        let game = player.game();
        assert_eq!((game.level, game.moves, game.par), (game.campaign_length, 1, Some(21)));
        let stars = player.send(Command::Levels).map().stars;
        assert_eq!(stars.iter().filter(|&&stars| stars > 0).count(), 19);
    });
}
