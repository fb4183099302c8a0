//! The Rust half of the studio: what each edit makes of a file, and what it says of one.
//! `tests/browser` uses the whole.

#![cfg(unix)]

mod blocks;
mod canvas;
mod comments;
mod files;
mod scribe;
mod waypoints;

use std::collections::BTreeSet;

use crate::common::{Engine, GIF};
use base64::prelude::{BASE64_STANDARD, Engine as _};
use movegraph::studio::bridge::Bridge;
use movegraph::{Limits, Puzzle};
use serde_json::{Value, json};

struct Author {
    bridge: Bridge,
    text: String,
    files: Value,
}

impl Author {
    fn of(text: &str) -> Self {
        let mut author = Self {
            bridge: Bridge::new(Limits::default()),
            text: text.to_owned(),
            files: json!({}),
        };
        author.call(json!({ "text": text })).unwrap();
        author
    }

    fn starting(call: Value) -> Self {
        Self::of(Self::of("").call(call).unwrap().as_str().unwrap())
    }

    /// Drops `files` onto an empty studio.
    fn opening(files: &[(&str, &str)]) -> Self {
        let mut author = Self::of("");
        assert_eq!(author.receive(files)["isNew"], true);
        author
    }

    /// Drops files onto the studio, each given by its name and its text.
    fn receive(&mut self, files: &[(&str, &str)]) -> Value {
        let uploads = Value::from_iter(files.iter().map(|(name, text)| upload(name, text)));
        let intake = self.call(json!({ "receive": uploads })).unwrap();
        self.text = intake["draft"]["text"].as_str().unwrap().to_owned();
        self.files = intake["draft"]["files"].clone();
        self.call(json!({ "files": self.files })).unwrap();
        self.call(json!({ "text": self.text })).unwrap();
        intake
    }

    fn call(&mut self, call: Value) -> Result<Value, String> {
        serde_json::from_str(&self.bridge.call(&call.to_string())).unwrap()
    }

    fn attempt(&mut self, edit: Value) -> Result<&mut Self, String> {
        self.text = self.call(json!({ "edit": edit }))?[0].as_str().unwrap().to_owned();
        self.call(json!({ "text": self.text })).unwrap();
        Ok(self)
    }

    #[track_caller]
    fn edit(&mut self, edit: Value) -> &mut Self {
        self.attempt(edit).unwrap()
    }

    fn overview(&mut self) -> Value {
        self.call(json!("overview")).unwrap()
    }

    fn values(&mut self) -> Value {
        self.overview()["values"].take()
    }

    fn slots(&mut self) -> Vec<Value> {
        serde_json::from_value(self.overview()["board"]["slots"].take()).unwrap()
    }

    fn puzzle(&self) -> Puzzle {
        Puzzle::parse(&self.text).unwrap()
    }

    /// One `field` of each level's card, as this `question` gives it.
    fn of_each_level(&mut self, question: &str, field: &str) -> Vec<Value> {
        let answer = self.call(json!({ "ask": question })).unwrap();
        answer["levels"].as_array().unwrap().iter().map(|card| card[field].clone()).collect()
    }

    fn ask(&mut self, question: &str) -> String {
        self.call(json!({ "ask": question })).unwrap()["text"].as_str().unwrap().to_owned()
    }
}

fn upload(name: &str, text: &str) -> Value {
    json!({ "name": name, "bytes": BASE64_STANDARD.encode(text), "isAsset": name.ends_with(".svg") })
}

/// Seeded random numbers.
struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.below(last + 1)));
    }
}

fn comments(text: &str) -> BTreeSet<&str> {
    text.lines().filter_map(|line| line.get(line.find("# ")?..)).collect()
}

/// The centres of the `slots` that are `wanted`, from the first of them, to the nearest few units.
fn shape(slots: &[Value], wanted: impl Fn(usize) -> bool) -> Vec<[i64; 2]> {
    let centre =
        |index: usize| serde_json::from_value::<[i64; 2]>(slots[index]["centre"].clone()).unwrap();
    let centres: Vec<[i64; 2]> =
        (0..slots.len()).filter(|&index| wanted(index)).map(centre).collect();
    centres.iter().map(|at| [at[0] - centres[0][0], at[1] - centres[0][1]]).collect()
}

#[test]
fn any_edits_of_any_puzzle_keep_it_whole_with_its_comments_and_draw_what_was_asked() {
    let kinds =
        ["square", "hex", "hex-flat", "triangle", "graph"].map(|kind| json!({ "starter": kind }));
    let (mut dice, mut made) = (Dice(1), 0);
    let mut below = |bound: usize| dice.below(bound);
    for call in Puzzle::bundled_names().map(|name| json!({ "bundled": name })).chain(kinds) {
        let mut author = Author::starting(call.clone());
        if author.overview()["board"]["hasBlocks"] == true {
            continue; // `blocks` has the same test for those.
        }
        let original = author.text.clone();
        for _ in 0..25 {
            let (slots, is_grid) = (author.slots(), !author.text.contains("\nedges"));
            let is_cell = |slots: &[Value], index: usize| !slots[index]["cell"].is_null();
            let cells = (0..slots.len()).filter(|&index| is_cell(&slots, index)).count();
            let (slot, a, b, label) =
                (below(slots.len()), below(cells), below(cells), ["_", "?", "red", "7"][below(4)]);
            let edit = match below(8) {
                0..3 => json!({ "cells": [slot] }),
                3 if a != b => json!({ "edge": [a, b] }),
                4 => json!({ "paint": [[a, b], label] }),
                5 => json!({ "swap": [a, b] }),
                6 => json!({ "give": [a, b + 1] }),
                _ => json!({ "addLevel": ["distance", 1] }),
            };
            let before = author.text.clone();
            if let Err(refusal) = author.attempt(edit.clone()) {
                let is_fair = ["wrap", "layers", "same label", "needs a cell", "with given steps"]
                    .iter()
                    .any(|cause| refusal.contains(cause));
                assert!(is_fair, "{edit}: {refusal}\n{before}");
                continue;
            }
            assert_eq!(
                author.overview()["mistakes"],
                json!([]),
                "{edit}\n{before}\n{}",
                author.text
            );
            assert!(
                comments(&author.text).is_superset(&comments(&original)),
                "{edit}\n{}",
                author.text
            );
            if edit["cells"].is_array() && is_grid {
                let (wanted, now) = (
                    shape(&slots, |index| is_cell(&slots, index) != (index == slot)),
                    author.slots(),
                );
                let drawn = shape(&now, |index| is_cell(&now, index));
                let is_near = |(a, b): (&[i64; 2], &[i64; 2])| {
                    (a[0] - b[0]).abs().max((a[1] - b[1]).abs()) <= 2
                };
                assert!(
                    wanted.len() == drawn.len() && wanted.iter().zip(&drawn).all(is_near),
                    "{edit}\n{before}\n{}",
                    author.text
                );
            }
            made += 1;
        }
    }
    assert!(made > 450, "{made}");
}

#[test]
fn a_new_cell_renames_the_others_wherever_they_are_named() {
    let mut author = Author::of(
        "[board]\n# Two by two.\nwidth = 2 # narrow\nheight = 2\nwalls = [['A1', 'B1']]\n[tokens]\ngoal = 'a b/c _'\nstart = 'a _/c b'\n\
         [tour]\nstart = 'A1'\n[[levels]]\nposition = '_ a/c b'\n",
    );
    // The margin makes the slots four by four, so this one lies left of the top row.
    author.edit(json!({ "cells": [4] }));
    let puzzle = author.puzzle();
    let board = puzzle.board();
    assert!(board.walls().eq([(board.cell("B1").unwrap(), board.cell("C1").unwrap())]));
    assert_eq!(puzzle.tour().start, board.cell("B1").ok());
    assert_eq!(
        [puzzle.write_goal(), puzzle.write_position(puzzle.start().unwrap())],
        ["1 a b/c _", "1 a _/c b"]
    );
    assert!(
        ["# Two by two.", "# narrow", "1 _ a\nc b"].iter().all(|text| author.text.contains(text)),
        "{}",
        author.text
    );

    let slot = author.slots().iter().position(|slot| slot["name"] == "C2").unwrap();
    let puzzle = author.edit(json!({ "cells": [slot] })).puzzle();
    assert_eq!(
        [puzzle.write_goal(), puzzle.write_position(puzzle.start().unwrap())],
        ["1 a/c _"; 2]
    );
}

#[test]
fn a_new_table_comes_after_the_comments_that_end_the_file() {
    let mut author = Author::of("[board]\nwidth = 2\nheight = 1\n# wrap = 'both'\n");
    author
        .edit(json!({ "addLevel": ["distance", 1] }))
        .edit(json!({ "set": [["look", "colours", "1"], "red"] }));
    assert!(
        author.text.ends_with(
            "1\n# wrap = 'both'\n\n[[levels]]\ndistance = 1\n\n[look]\ncolours = { 1 = \"red\" }\n"
        ),
        "{}",
        author.text
    );
}

#[test]
fn an_edit_of_a_cell_that_is_not_there_is_refused() {
    let mut author = Author::of("[board]\nwidth = 2\nheight = 1\n");
    for edit in [
        json!({ "edge": [0, 2] }),
        json!({ "swap": [2, 0] }),
        json!({ "paint": [[2], "a"] }),
        json!({ "enter": [2, 0] }),
        json!({ "give": [2, 1] }),
    ] {
        assert!(author.attempt(edit).is_err_and(|error| error.contains("that cell")));
    }
}

#[test]
fn an_edge_is_walled_linked_and_given_back() {
    let mut author = Author::starting(json!({ "bundled": "eight" }));
    let original = author.text.clone();
    author.edit(json!({ "edge": [1, 0] })).edit(json!({ "edge": [0, 8] }));
    assert!(
        author.text.contains("walls = [[\"A3\", \"B3\"]]\nlinks = [[\"A3\", \"C1\"]]"),
        "{}",
        author.text
    );
    assert_eq!(
        author.edit(json!({ "edge": [0, 1] })).edit(json!({ "edge": [8, 0] })).text,
        original
    );
    author.edit(json!({ "edge": [0, 1] })).edit(json!({ "set": [["board", "moves"], "knight"] }));
    assert_eq!(author.puzzle().board().edges().count(), 8);
}

#[test]
fn levels_move_with_their_comments_and_a_start_is_entered_in_order() {
    let mut author = Author::of(
        "[board]\nwidth = 3\nheight = 2\n\n# Far.\n[[levels]]\ndistance = 9\n\n[look]\ntheme = 'paper'\n",
    );
    author
        .edit(json!({ "addLevel": ["distance", 2] }))
        .edit(json!({ "addLevel": ["distance", 5] }))
        .edit(json!({ "moveLevel": [0, 1] }));
    author
        .edit(json!({ "set": [["levels", "0", "title"], "Near"] }))
        .edit(json!({ "moveLevel": [2, null] }));
    assert_eq!(author.of_each_level("levels", "summary"), ["par 2", "par 9"]);
    assert!(
        author.text.contains("title = \"Near\"\n\n# Far.\n[[levels]]\ndistance = 9"),
        "{}",
        author.text
    );

    for (turn, cell) in [5, 0, 3, 4, 1].into_iter().enumerate() {
        author.edit(json!({ "enter": [cell, turn] }));
    }
    assert_eq!(author.puzzle().write_position(author.puzzle().start().unwrap()), "2 5 _/3 4 1");
}

#[test]
fn what_it_says_of_a_puzzle_is_so() {
    let mut eight =
        Author::of("board = { width = 3, height = 3 }\ntokens.start = '8 6 7/2 5 4/3 _ 1'");
    assert_eq!(
        [eight.ask("solution"), eight.ask("tours")],
        ["31 moves, proven shortest.", "40, or 20 if a tour and its reverse are one."]
    );
    assert!(
        eight.ask("census").starts_with(
            "The farthest positions are 31 moves from the goal, and the mean is 22.0."
        )
    );
    let facts = eight.edit(json!({ "swap": [0, 1] })).overview()["facts"].to_string();
    assert!(facts.contains("181,440") && facts.contains("cannot be solved"), "{facts}");
    assert!(
        eight.edit(json!({ "set": [["tour", "closed"], true] })).ask("tour").starts_with("None: ")
    );

    let mut hidato = Author::starting(json!({ "bundled": "hidato" }));
    assert!(hidato.ask("clues").starts_with("They have one answer"));
    (0..20).for_each(|cell| _ = hidato.edit(json!({ "give": [cell, 0] })));
    assert_eq!(hidato.ask("clues"), "They have several answers.");
}

#[test]
fn a_start_is_not_called_solvable_when_the_check_against_wildcards_gives_up() {
    // On a path no token passes another, and 1 and 2 are swapped. To see that, the check would try
    // every way to share 10 blanks among 20 wildcards.
    let goal = Vec::from_iter((1..=20).map(|token| format!("{token} ?"))).join(" ");
    let start = goal.replacen("1 ? 2", "2 ? 1", 1).replacen('?', "_", 10).replace('?', "x");
    let verdict = |start: &str| {
        let board = "board = { width = 40, height = 1 }";
        let mut author =
            Author::of(&format!("{board}\ntokens = {{ goal = '{goal}', start = '{start}' }}"));
        let mut facts = author.overview()["facts"].take();
        assert!(facts[1][1].as_str().unwrap().contains("stuck in a corridor"), "{facts}");
        facts[2][1].take()
    };
    assert_eq!(verdict(&start), "A quick check cannot tell whether it has a solution.");
    assert_eq!(verdict(&start.replacen("2 _ 1", "1 _ 2", 1)), "It can be solved.");
}

#[test]
fn a_board_too_large_to_draw_still_has_its_name_and_its_facts() {
    for (side, fact) in [(60, "7,080 edges"), (10_000, "10000x10000")] {
        let text = format!("name = 'Vast'\nboard = {{ width = {side}, height = {side} }}");
        let overview = Author::of(&text).overview();
        assert_eq!((&overview["name"], &overview["board"]), (&json!("Vast"), &Value::Null));
        assert!(overview["facts"].to_string().contains(fact), "{overview}");
    }
}

#[test]
fn a_mistake_is_placed_as_a_script_counts_and_stops_the_drawing_but_not_the_forms() {
    let mut author = Author::of("name = '🐝é'\n[board]\nwidth = 0\nheight = 2");
    let overview = author.overview();
    assert_eq!(
        (&overview["mistakes"][0]["span"], &overview["board"]),
        (&json!([29, 30]), &Value::Null)
    );
    assert!(author.attempt(json!({ "cells": [0] })).is_err());
    assert_eq!(author.edit(json!({ "set": [["board", "width"], 2] })).overview()["name"], "🐝é");
    assert!(author.attempt(json!({ "paint": [[0], "a b"] })).is_err());
    assert!(
        author
            .attempt(json!({ "set": [["look", "music"], "../secret"] }))
            .is_err_and(|refusal| refusal.contains("outside"))
    );
}

#[test]
fn it_makes_the_game_and_the_picture_that_the_commands_make() {
    let engine = Engine::new();
    engine.shell("mkdir more");
    engine.write("more/head.gif", GIF);
    engine.write(
        "more/comb.toml",
        "board = { grid = 'hex', radius = 1 }\nlook.pictures.1 = 'head.gif'",
    );
    engine.write(
        "hive.toml",
        crate::common::TWO_BOARDS.replace("hex7", "more/comb.toml")
            + "[look]\npictures.2 = 'more/head.gif'",
    );
    engine.write("ring.edgelist", "a b\nb c\nc d\nd a\na c");
    for name in ["hive.toml", "orrery", "hex", "hidato", "ring.edgelist"] {
        let studio = engine.run(&["studio", name, "-o", "-"]).out;
        let part = |id: &str| {
            studio.split_once(&format!("id=\"{id}\">")).unwrap().1.split_once("</").unwrap().0
        };
        let draft = serde_json::from_str::<Value>(part("data")).unwrap()["draft"].take();
        let mut author = Author::of("");
        ["files", "text"]
            .into_iter()
            .for_each(|key| _ = author.call(json!({ key: draft[key] })).unwrap());
        let halves: Vec<String> =
            serde_json::from_value(author.call(json!({ "ask": "game" })).unwrap()["page"].take())
                .unwrap();
        assert!(halves.join(part("module")) == engine.run(&["export", name]).out, "{name}");
        assert_eq!(
            author.call(json!({ "draw": "usual" })).unwrap(),
            engine.run(&["render", name]).out,
            "{name}"
        );
    }
}

#[test]
fn a_file_with_a_mistake_still_brings_its_pictures_and_boards_but_nothing_else() {
    let engine = Engine::new();
    engine.write("head.gif", GIF);
    engine.write("comb.toml", "board = { grid = 'hex', radius = 1 }");
    engine.write("secret.txt", "a password");
    let look = "theme = 'papr'\ncover = 'head.gif'\nmusic = 'secret.txt'";
    engine.write(
        "hive.toml",
        format!(
            "levels = [{{ puzzle = 'comb.toml' }}, {{ puzzle = 'secret.txt' }}]\n[look]\n{look}"
        ),
    );
    let draft = json!(movegraph::studio::Draft::load(&engine.path("hive.toml")).unwrap());
    assert!(draft["files"].as_object().unwrap().keys().eq(["comb.toml", "head.gif"]));

    let level = "levels = [{ puzzle = 'secret.txt', distance = 1 }]";
    engine.write("prying.toml", format!("board = {{ width = 2, height = 2 }}\n{level}"));
    let export = engine.run(&["export", "prying.toml"]);
    assert!(export.code == 2 && export.err.contains(".edgelist"), "{}", export.err);
}
