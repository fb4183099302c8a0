//! Drawing blocks, and what the studio says of them.

use movegraph::{Blocks, Metric, Puzzle};
use serde_json::{Value, json};

use super::{Author, Dice, comments};

impl Author {
    fn tray(start: &str, goal: &str) -> Self {
        let (width, height) =
            (start.split('/').next().unwrap().split(' ').count(), start.split('/').count());
        Self::of(&format!(
            "[board]\nwidth = {width}\nheight = {height}\n[tokens]\nblocks = 'free'\nstart = '{start}'\ngoal = '{goal}'\n"
        ))
    }

    #[track_caller]
    fn block(&mut self, edit: Value) -> &mut Self {
        self.edit(json!({ "block": edit }))
    }

    fn set(&mut self, key: &str, value: Value) -> Result<&mut Self, String> {
        self.attempt(json!({ "set": [["tokens", key], value] }))
    }

    /// The start and the goal.
    fn drawings(&self) -> [String; 2] {
        let puzzle = self.puzzle();
        [puzzle.write_position(puzzle.start().unwrap()), puzzle.write_goal()]
    }

    #[track_caller]
    fn is_refused(&mut self, edit: Value, cause: &str) {
        let refusal = self.attempt(edit).err().expect("the edit was made");
        assert!(refusal.contains(cause), "{refusal}");
    }

    fn slot(&mut self, name: &str) -> usize {
        self.slots().iter().position(|slot| slot["name"] == name).unwrap()
    }

    fn questions(&mut self) -> Vec<(String, String)> {
        serde_json::from_value(self.overview()["board"]["questions"].take()).unwrap()
    }
}

#[test]
fn blocks_are_drawn_moved_and_rubbed_out_on_an_empty_board() {
    let mut author = Author::starting(json!({ "starter": "square" }));
    author.set("blocks", json!("free")).unwrap();
    assert_eq!(author.drawings()[0], "_ _ _/_ _ _/_ _ _");
    assert!(author.overview()["facts"].to_string().contains("none yet"));
    assert_eq!(author.ask("reach"), "1 can be reached from the start.");
    assert!(author.call(json!({ "draw": "start" })).is_ok());

    author
        .block(json!({ "draw": [1, 0, 1] }))
        .block(json!({ "draw": [5] }))
        .block(json!({ "close": [6] }));
    // Its left cell is dragged to the right wall, so the block stops one cell short of that.
    author.block(json!({ "setGoal": [0, 8] })).block(json!({ "move": [5, 3] }));
    assert_eq!(author.drawings(), ["A A _/B _ _/x _ _", "? ? ?/? ? ?/x A A"]);
    assert_eq!(author.overview()["board"]["namedBlocks"], json!(["A"]));

    author.block(json!({ "setGoal": [1, 5] })).block(json!({ "draw": [1, 4] }));
    assert_eq!(author.drawings(), ["A A _/B A _/x _ _", "? ? ?/? A A/x ? A"]);
    author.block(json!({ "setGoal": [3, 0] })).block(json!({ "clearGoal": "A" }));
    assert_eq!(author.drawings()[1], "B ? ?/? ? ?/x ? ?");
    author.edit(json!({ "set": [["look", "colours", "B"], "red"] }));
    author.block(json!({ "rubOut": [3] })).block(json!({ "close": [6] }));
    assert_eq!(author.drawings(), ["A A _/_ A _/_ _ _", "? ? ?/? ? ?/? ? ?"]);

    author.block(json!({ "rubOut": [4] })).set("blocks", Value::Null).unwrap();
    assert_eq!(author.puzzle().write_goal(), "1 2 3/4 5 6/7 8 _");
}

#[test]
fn a_block_on_hexagons_keeps_its_shape_in_another_row() {
    let mut author = Author::starting(json!({ "starter": "hex" }));
    author.set("blocks", json!("free")).unwrap();
    author.block(json!({ "draw": [0, 2, 3] })).block(json!({ "setGoal": [0, 3] }));
    assert_eq!(author.drawings()[0], "A _/A A _/_ _");
    assert_eq!(author.values()["tokens"]["goal"], "? ?\n? A ?\nA A\n");
    author.is_refused(json!({ "block": { "draw": [1, 6] } }), "side by side");
    assert_eq!(
        author.call(json!({ "ask": "solution" })).unwrap()["moves"].as_array().unwrap().len(),
        1
    );
}

#[test]
fn an_edit_that_would_cut_or_cover_a_block_is_refused_with_its_reason() {
    let mut author = Author::tray("A A _ _/B _ _ x", "? ? A A/? ? ? ?");
    author.edit(json!({ "addLevel": ["position", "A A _ _/_ C C _"] }));
    let [start, goal, level] =
        ["A2", "D2", "B1"].map(|name| json!({ "cells": [author.slot(name)] }));
    for (edit, cause) in [
        (json!({ "block": { "draw": [5, 4] } }), "`B` is in the way on A1"),
        (json!({ "block": { "draw": [6, 7] } }), "D1 is closed"),
        (json!({ "block": { "draw": [1, 2] } }), "no longer fit"),
        (json!({ "block": { "draw": [2, 3, 6, 5] } }), "no cell would be left empty"),
        (json!({ "block": { "draw": [8] } }), "that cell"),
        (json!({ "block": { "move": [0, 4] } }), "`B` is in the way"),
        (json!({ "block": { "move": [5, 6] } }), "no block on B1"),
        (json!({ "block": { "close": [2] } }), "`A` must end on C2"),
        (json!({ "block": { "setGoal": [4, 3] } }), "`A` must end on D2"),
        (json!({ "block": { "setGoal": [4, 5] } }), "a level would no longer open"),
        (json!({ "swap": [0, 2] }), "cell by cell"),
        (json!({ "paint": [[0], "_"] }), "cell by cell"),
        (json!({ "edge": [0, 1] }), "runs through the block `A`"),
        (json!({ "edge": [5, 6] }), "runs through the block `C`"),
        (json!({ "edge": [0, 6] }), "no links"),
        (json!({ "set": [["tokens", "metric"], "run"] }), "no runs"),
        (json!({ "set": [["tokens", "blocks"], null] }), "a level would no longer open"),
        (start, "`A` covers A2 in the start"),
        (goal, "`A` covers D2 in the goal"),
        (level, "`C` covers B1 in level 1"),
    ] {
        author.is_refused(edit, cause);
    }
    Author::starting(json!({ "starter": "triangle" }))
        .is_refused(json!({ "set": [["tokens", "blocks"], "free"] }), "squares or hexagons");
}

#[test]
fn a_new_cell_is_empty_in_the_start_and_in_every_level() {
    let mut author = Author::tray("A A _/B _ _", "? A A/? ? ?");
    author.edit(json!({ "addLevel": ["position", "A A _/C C _"] }));
    let left_of_the_top_row = author.slot("A2") - 1;
    author.edit(json!({ "cells": [left_of_the_top_row] }));
    assert_eq!(author.drawings(), ["_ A A _/B _ _", "? ? A A/? ? ?"]);
    assert_eq!(author.values()["levels"][0]["position"], "_ A A _\nC C _\n");
}

#[test]
fn blocks_are_turned_on_and_off_and_counted_in_any_metric() {
    let mut author =
        Author::of("[board]\nwidth = 3\nheight = 2\n[tokens]\ngoal = '_ A A/_ _ B' # the end\n");
    let puzzle = author.set("blocks", json!("along")).unwrap().puzzle();
    assert_eq!((puzzle.blocks(), puzzle.metric()), (Blocks::Along, Metric::Drag));
    author.block(json!({ "draw": [0, 3] }));
    assert_eq!(author.drawings(), ["C A A/C _ B", "? A A/? ? B"]);
    assert_eq!(
        author.set("metric", json!("straight")).unwrap().puzzle().metric(),
        Metric::Straight
    );

    assert!(!author.set("blocks", Value::Null).unwrap().puzzle().has_blocks());
    assert_eq!(author.drawings(), ["C A A/C _ B", "? A A/? ? B"]);
    assert!(author.overview()["warnings"] == json!([]) && author.text.contains("# the end"));
    author
        .edit(json!({ "swap": [0, 5] }))
        .is_refused(json!({ "set": [["tokens", "blocks"], "free"] }), "do not touch");
}

#[test]
fn a_drawing_keeps_its_comments_but_a_hash_that_is_a_cell_stays_one() {
    let mut author = Author::tray("A A _/B _ _", "? A A/? ? ?");
    author.set("start", json!("A A . # the top row\nB . #\n")).unwrap();
    author.block(json!({ "move": [3, 4] }));
    assert_eq!(author.values()["tokens"]["start"], "A A _ # the top row\n_ B x\n");
    assert_eq!(author.values()["tokens"]["goal"], "? A A/? ? ?");
}

#[test]
fn the_worker_solves_and_counts_blocks_again_whenever_the_start_changes() {
    let mut author = Author::tray("A A _/B _ _", "? ? ?/A A ?");
    assert_eq!(
        author.overview()["facts"].as_array().unwrap().len(),
        1,
        "nothing is listed at once"
    );
    let solution = author.call(json!({ "ask": "solution" })).unwrap();
    assert_eq!(solution["text"], "2 moves, proven shortest.");
    assert_eq!(
        (&solution["moves"][1], solution["lines"].as_array().unwrap().len()),
        (&json!("A down 1"), 3)
    );
    assert_eq!(author.ask("reach"), "16 can be reached from the start.");

    let before = author.questions();
    assert!(before.iter().map(|(question, _)| question).eq(["solution", "reach", "census"]));
    let after = author.block(json!({ "move": [3, 4] })).questions();
    assert!(before.iter().zip(&after).all(|(old, new)| old != new));

    let mut stuck = Author::tray("A B _", "? ? A");
    assert!(stuck.ask("solution").starts_with("None: "));
    assert_eq!(stuck.ask("reach"), "3 can be reached from the start.");
    let facts = Author::tray("A x _", "? ? A").overview()["facts"].to_string();
    assert!(facts.contains("cannot be solved"), "{facts}");
}

#[test]
fn the_hardest_start_and_an_invention_become_the_start_or_a_level() {
    let mut author = Author::starting(json!({ "starter": "blocks" }));
    let invention = json!({ "invention": { "distance": 5, "seed": 1 } });
    let positions = json!({ "positions": { "distance": 2, "isTricky": true, "seed": 1 } });
    for (level, question) in [positions, json!("hardest"), invention].into_iter().enumerate() {
        let answer = author.call(json!({ "ask": question })).unwrap();
        let position = &answer["positions"][0][0];
        let moves = answer["text"].as_str().unwrap().rsplit(' ').nth(1).unwrap_or("2");
        assert!(author.call(json!({ "draw": { "position": position } })).is_ok());
        author
            .edit(json!({ "addLevel": ["position", position] }))
            .edit(json!({ "start": position }));
        assert_eq!(author.drawings()[0], *position);
        assert_eq!(author.ask("solution"), format!("{moves} moves, proven shortest."));
        assert_eq!(author.of_each_level("levels", "summary")[level], format!("par {moves}"));
    }
    let first = author.values()["levels"][0]["position"].take();
    assert!(!author.edit(json!({ "only": first })).text.contains("[[levels]]"));
    assert!(author.call(json!({ "ask": { "trial": null } })).unwrap()["page"].is_array());
}

#[test]
fn any_edits_of_any_blocks_leave_a_file_that_opens_with_its_comments() {
    let bundled =
        Puzzle::bundled_names().filter(|name| Puzzle::bundled(name).unwrap().has_blocks());
    let mut dice = Dice(1);
    for call in
        bundled.map(|name| json!({ "bundled": name })).chain([json!({ "starter": "blocks" })])
    {
        let mut author = Author::starting(call.clone());
        let (original, mut made) = (author.text.clone(), 0);
        for _ in 0..60 {
            let (slots, cells) = (author.slots().len(), author.puzzle().board().len());
            let (a, b) = (dice.below(cells), dice.below(cells));
            let edit = match dice.below(9) {
                0 => json!({ "cells": [dice.below(slots)] }),
                1 if a != b => json!({ "edge": [a, b] }),
                2 | 3 => json!({ "block": { "draw": [a, a + 1] } }),
                4 => json!({ "block": { "close": [a] } }),
                5 => json!({ "block": { "move": [a, b] } }),
                6 => json!({ "block": { "setGoal": [a, b] } }),
                _ => json!({ "block": { "rubOut": [a] } }),
            };
            if author.attempt(edit.clone()).is_ok() {
                assert_eq!(author.overview()["mistakes"], json!([]), "{edit}\n{}", author.text);
                assert!(
                    comments(&author.text).is_superset(&comments(&original)),
                    "{}",
                    author.text
                );
                assert!(author.call(json!({ "draw": "start" })).is_ok());
                made += 1;
            }
        }
        assert!(made > 10, "{call}: {made}");
    }
}
