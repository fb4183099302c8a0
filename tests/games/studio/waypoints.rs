//! Putting waypoints on a board, and what the studio says of them.

use serde_json::{Value, json};

use super::Author;

impl Author {
    /// Makes an edit of the waypoints, and gives them as they then are.
    #[track_caller]
    fn waypoint(&mut self, edit: Value) -> String {
        let puzzle = self.edit(json!({ "waypoint": edit })).puzzle();
        puzzle
            .tour()
            .waypoints
            .as_ref()
            .map_or(String::new(), |own| puzzle.write_waypoints(own, &[]))
    }
}

#[test]
fn waypoints_are_put_renumbered_and_removed_and_never_skip_a_number() {
    let mut author = Author::starting(json!({ "starter": "square" }));
    assert_eq!(author.waypoint(json!({ "begin": [0, 8] })), "1 _ _/_ _ _/_ _ 2");
    assert_eq!(author.values()["game"], "tour");
    assert_eq!(author.ask("clues"), "They have several answers.");
    assert_eq!(author.waypoint(json!({ "put": [6, 2] })), "1 _ _/_ _ _/2 _ 3");
    assert_eq!(author.waypoint(json!({ "put": [1, null] })), "1 4 _/_ _ _/2 _ 3");
    assert_eq!(author.waypoint(json!({ "move": [1, 8] })), "1 3 _/_ _ _/2 _ 4");
    assert_eq!(author.ask("clues"), "They have one answer, and are easy.");
    assert_eq!(author.waypoint(json!({ "put": [8, 1] })), "2 4 _/_ _ _/3 _ 1");
    assert_eq!(author.waypoint(json!({ "remove": 0 })), "_ 3 _/_ _ _/2 _ 1");
    assert_eq!(author.waypoint(json!({ "remove": 1 })), "_ _ _/_ _ _/2 _ 1");
    assert_eq!(author.waypoint(json!({ "remove": 8 })), "");
}

#[test]
fn waypoints_and_their_walls_follow_the_cells() {
    let mut author = Author::of(
        "game = 'tour'\n[board]\nwidth = 3\nheight = 3\n\
         [tour]\nwaypoints = '_ _ 1/_ 3 _/2 _ 4 walls B3-C3'\n\
         [[levels]]\nwaypoints = '1 2 _/_ _ _/_ _ 3 walls B2-C2'\nwalls = [['A1', 'B1']]",
    );
    let slots = author.slots();
    let is_on_left = |&index: &usize| slots[index]["name"].as_str().is_some_and(|name| name < "B");
    let left = Vec::from_iter((0..slots.len()).filter(is_on_left));
    let puzzle = author.edit(json!({ "cells": left })).puzzle();
    assert_eq!(
        puzzle.write_waypoints(puzzle.tour().waypoints.as_ref().unwrap(), &[]),
        "_ 1/2 _/_ 3"
    );
    let values = author.values();
    assert_eq!(values["board"]["walls"], json!([["A3", "B3"]]));
    assert_eq!(values["levels"][0]["walls"], json!([["A2", "B2"]]));
    assert_eq!(values["levels"][0]["waypoints"], "1 _\n_ _\n_ 2\n");
}

#[test]
fn puzzles_that_the_engine_sets_become_levels_with_walls_of_their_own() {
    let mut author = Author::of("[board]\nwidth = 5\nheight = 5\n");
    for (seed, grade) in [(1, "easy"), (2, "medium")] {
        let question = json!({ "waypoints": { "grade": grade, "walls": 3, "seed": seed } });
        let answer = author.call(json!({ "ask": question })).unwrap();
        author.waypoint(json!({ "take": answer["lines"][0] }));
        assert_eq!(author.ask("clues"), format!("They have one answer, and are {grade}."));
        assert!((1..=3).contains(&author.puzzle().board().walls().count()), "{}", author.text);
        author.waypoint(json!("keep"));
    }
    let values = author.values();
    assert_ne!(values["levels"][0]["walls"], values["levels"][1]["walls"]);
    assert_eq!(values["puzzles"], json!({ "board1": { "board": { "width": 5, "height": 5 } } }));
    assert_eq!(author.ask("levels"), "2 levels, and all can be solved.");
}

#[test]
fn clues_with_no_answer_get_advice_that_names_no_flag() {
    let board = "game = 'tour'\n[board]\nwidth = 3\nheight = 2\nmoves = 'knight'\n";
    for (given, advice) in [("1 _ _/_ 2 _", "set Moves to king"), ("1 _ 2/_ _ _", "correct the")] {
        let mut author = Author::of(&format!("{board}[tour]\ngiven = '{given}'\n"));
        for question in [json!("trialOfClues"), json!({ "trial": null }), json!("game")] {
            let refusal = author.call(json!({ "ask": question })).unwrap_err();
            assert!(refusal.contains(advice) && !refusal.contains("--"), "{refusal}");
        }
    }
}
