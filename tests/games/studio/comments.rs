//! No edit loses a comment, however the file is written.

use std::collections::BTreeSet;

use movegraph::{Cell, Position, Puzzle};
use serde_json::{Value, json};

use super::scribe::Scribe;
use super::{Author, Dice};

/// Between them they have every value that an edit changes.
fn puzzles() -> [Value; 5] {
    let levels = json!([
        { "title": "One", "position": "a b c/d _ e" },
        { "title": "Two", "distance": 2 },
        { "title": "Three", "start": "A1", "closed": false, "given": "_ _ _/1 2 _" },
    ]);
    let edges = json!([["p", "q"], ["r", "q"], ["r", "s"], ["s", "p"], ["p", "r"]]);
    [
        json!({
            "name": "Walled",
            "board": {
                "width": 3, "height": 2, "links": [["A1", "C2"]],
                "walls": [["A1", "B1"], ["C2", "B2"]],
            },
            "tokens": { "goal": "a b c/d e _", "start": "a b _/d e c" },
            "tour": { "start": "A2", "end": "C1" },
            "look": { "colours": { "a": "red", "b": "blue" }, "cover": "pictures/sun.svg" },
            "levels": levels,
        }),
        json!({
            "board": { "width": 4, "height": 3, "wrap": "both", "walls": [["A1", "D1"], ["B1", "B2"]] },
            "tour": { "given": "1 _ _ _/_ _ 7 _/_ _ _ _" },
            "look": { "pictures": { "1": "pictures/sun.svg", "2": "pictures/moon.svg" } },
        }),
        json!({
            "board": { "cells": ["p", "q", "r", "s"], "edges": edges, "at": [[0, 0], [3, 0], [3, 3], [0, 3]] },
            "tokens": { "goal": "x y z _" },
            "levels": [{ "position": "x y _ z" }],
        }),
        json!({
            "board": { "edges": edges, "at": { "p": [0, 0], "q": [2, 0], "r": [2, 2], "s": [0, 2] } },
            "levels": [],
        }),
        json!({ "board": { "grid": "hex", "radius": 1, "walls": [["A2", "B2"]] } }),
    ]
}

fn random_edit(author: &mut Author, dice: &mut Dice) -> Value {
    let (cells, slots) = (author.puzzle().board().len(), author.slots().len());
    let levels = author.values()["levels"].as_array().map_or(0, Vec::len);
    let (a, level) = (dice.below(cells), dice.below(levels.max(1)));
    let b = (a + 1 + dice.below(cells - 1)) % cells;
    let settings = [
        ("name", json!("Level #1")),
        ("board.wrap", json!("horizontal")),
        ("board.moves", json!("king")),
        ("tokens.metric", json!("run")),
        ("tour.closed", json!(false)),
        ("look.theme", json!("paper")),
        ("look.accent", json!("#102030")),
        ("look.dark.accent", json!("#d0e0f0")),
        (&format!("levels.{level}.title"), json!("Anew")),
    ];
    let (path, value) = &settings[dice.below(settings.len() - usize::from(levels == 0))];
    let path = Vec::from_iter(path.split('.'));
    let own_slot = author.slots().iter().position(|slot| slot["cell"] == a).unwrap();
    let goal = author.puzzle().write_position(author.puzzle().goal());
    match dice.below(19) {
        0..3 => json!({ "set": [path, value] }),
        3 => json!({ "set": [path, null] }),
        4 if cells > 3 => json!({ "cells": [own_slot] }),
        4..7 => json!({ "cells": [dice.below(slots)] }),
        7 | 8 => json!({ "edge": [a, b] }),
        9 => json!({ "paint": [[a], (["_", "?", "red", "7"][dice.below(4)])] }),
        10 => json!({ "swap": [a, b] }),
        11 => json!({ "enter": [a, 0] }),
        12 => json!({ "shuffle": a }),
        13 => json!({ "give": [a, dice.below(cells)] }),
        14 => json!({ "addLevel": ["position", goal] }),
        15 => json!({ "moveLevel": [level, dice.below(levels + 1)] }),
        16 => json!({ "moveLevel": [level, null] }),
        17 => json!({ "forget": ["pictures/sun.svg"] }),
        _ if dice.below(2) == 0 => json!({ "only": goal }),
        _ => json!("newId"),
    }
}

fn comments(text: &str) -> Vec<&str> {
    let mut all =
        Vec::from_iter(text.split("# c").skip(1).map(|rest| rest.split(';').next().unwrap()));
    all.sort_unstable();
    all
}

/// The lines that the level at `index` is written on, with the comments directly above them.
fn lines_of_level(text: &str, index: usize) -> Option<&str> {
    let document = toml_edit::Document::parse(text).unwrap();
    let level = document.get("levels")?.get(index)?;
    let values = level.as_table_like()?.get_values();
    let end = values.iter().map(|(_, value)| value.span()).chain([level.span()]).flatten();
    let end = end.map(|span| span.end).max()?;
    let mut above = text[..level.span()?.start].split('\n').rev();
    let own_line = above.next()?.len();
    let comments = above.take_while(|line| line.trim_start().starts_with('#'));
    let start = level.span()?.start - own_line - comments.map(|line| line.len() + 1).sum::<usize>();
    Some(&text[start..text[end..].find('\n').map_or(text.len(), |rest| end + rest)])
}

/// What a file says, in a form that does not depend on how it is written.
fn meaning(author: &mut Author) -> Value {
    let (puzzle, mut values) = (author.puzzle(), author.values());
    let text = |value: &Value| value.as_str().map_or(value.to_string(), str::to_owned);
    for level in values["levels"].as_array_mut().into_iter().flatten() {
        if let Some(position) = level.get_mut("position") {
            *position =
                puzzle.write_position(&puzzle.read_position(&text(position)).unwrap()).into();
        }
        if let Some(given) = level.get_mut("given") {
            *given = puzzle.read_given(&text(given)).unwrap().into();
        }
    }
    let board = puzzle.board();
    json!({
        "cells": Vec::from_iter(board.cells().map(|cell| (board.name(cell), board.centre(cell)))),
        "edges": edges(&puzzle),
        "goal": puzzle.write_goal(),
        "start": puzzle.start().map(|start| puzzle.write_position(start)),
        "tour": (puzzle.tour().start, puzzle.tour().end, &puzzle.tour().given),
        "levels": values["levels"].as_array().cloned().unwrap_or_default(),
        "pictures": Vec::from_iter(puzzle.assets().map(|asset| asset.name())).len(),
    })
}

fn edges(puzzle: &Puzzle) -> BTreeSet<[usize; 2]> {
    puzzle.board().edges().map(|(a, b)| [a, b].map(Cell::index)).collect()
}

fn labels(puzzle: &Puzzle, position: &Position) -> Vec<String> {
    position.tokens().iter().map(|&token| puzzle.label(token).into_owned()).collect()
}

/// Whether the file of `after` is that of `before` with what `edit` asks for.
fn is_done(edit: &Value, before: &mut Author, after: &mut Author) -> bool {
    let (old, new) = (before.puzzle(), after.puzzle());
    let Some((kind, asked)) = edit.as_object().and_then(|edit| edit.iter().next()) else {
        return new.id().is_some_and(|id| id.len() == 16) && new.id() != old.id();
    };
    let number = |value: &Value| value.as_u64().unwrap() as usize;
    let start = |puzzle: &Puzzle| labels(puzzle, puzzle.start().unwrap_or(puzzle.goal()));
    let mut levels: Vec<Value> = serde_json::from_value(meaning(before)["levels"].take()).unwrap();
    match kind.as_str() {
        "set" => {
            let keys = asked[0].as_array().unwrap().iter().map(|key| key.as_str().unwrap());
            let pointer: String = keys.flat_map(|key| ["/", key]).collect();
            after.values().pointer(&pointer).unwrap_or(&Value::Null) == &asked[1]
        }
        "cells" => {
            let adds = before.slots()[number(&asked[0])]["cell"].is_null();
            new.board().len() + usize::from(!adds) == old.board().len() + usize::from(adds)
        }
        "edge" => {
            let (a, b) = (number(&asked[0]), number(&asked[1]));
            &edges(&old) ^ &edges(&new) == BTreeSet::from([[a.min(b), a.max(b)]])
        }
        // A single `?` leaves nothing open, so the engine would print the label that it stands for.
        "paint" if asked[1] == "?" && !new.has_wildcards() => {
            after.values()["tokens"]["goal"].to_string().contains('?')
        }
        "paint" => {
            let goal = new.write_goal();
            goal.split([' ', '/']).nth(number(&asked[0][0])) == asked[1].as_str()
        }
        "swap" => {
            let mut swapped = start(&old);
            swapped.swap(number(&asked[0]), number(&asked[1]));
            swapped == start(&new)
        }
        "enter" => {
            let first = before.overview()["board"]["entries"][0].clone();
            first.is_null() || start(&new)[number(&asked[0])] == first
        }
        "shuffle" => new.start().is_some_and(|start| new.unsolvable(start).is_none()),
        "give" => {
            let step = new.tour().given.as_ref().map_or(0, |given| given[number(&asked[0])]);
            step as usize == number(&asked[1])
        }
        "addLevel" => {
            levels.push(json!({ "position": asked[1] }));
            meaning(after)["levels"] == json!(levels)
        }
        "moveLevel" => {
            let level = (!levels.is_empty()).then(|| levels.remove(number(&asked[0])));
            if let Some((level, to)) = level.zip(asked[1].as_u64()) {
                levels.insert(levels.len().min(to as usize), level);
            }
            meaning(after)["levels"] == json!(levels)
        }
        "forget" => new.assets().all(|asset| asked[0] != asset.name()),
        "only" => !new.has_levels() && *asked == new.write_position(new.start().unwrap()),
        _ => panic!("{edit} is not checked"),
    }
}

#[test]
fn any_edit_keeps_every_comment_and_does_what_it_does_to_a_plain_file() {
    let (mut dice, mut kinds) = (Dice(22), BTreeSet::new());
    for puzzle in puzzles().iter().cycle().take(50) {
        let written = Scribe::write(puzzle, &mut dice);
        let mut author = Author::opening(&[("puzzle.toml", &written)]);
        let mut plain = Author::opening(&[("puzzle.toml", &toml::to_string(puzzle).unwrap())]);
        assert_eq!(comments(&author.text), comments(&written));
        assert_eq!(author.overview()["mistakes"], json!([]), "{written}");
        for _ in 0..12 {
            let (edit, mut before) =
                (random_edit(&mut author, &mut dice), Author::of(&author.text));
            let refusal = author.attempt(edit.clone()).err();
            let story = format!("{edit} {refusal:?} of\n{}\nmade\n{}", before.text, author.text);
            assert_eq!(refusal.is_some(), plain.attempt(edit.clone()).is_err(), "{story}");
            if refusal.is_some() {
                continue;
            }
            assert!(is_done(&edit, &mut before, &mut author), "{story}");
            assert_eq!(meaning(&mut author), meaning(&mut plain), "{story}");

            let is_removed = |&index: &usize| {
                edit["moveLevel"] == json!([index, null]) || edit["only"].is_string()
            };
            let removed =
                (0..20).filter(is_removed).filter_map(|at| lines_of_level(&before.text, at));
            let may_go = Vec::from_iter(removed.flat_map(comments));
            let [wanted, kept] = [&before.text, &author.text].map(|text| {
                Vec::from_iter(comments(text).into_iter().filter(|each| !may_go.contains(each)))
            });
            assert_eq!(kept, wanted, "{story}");
            kinds.insert(edit.as_object().map(|edit| edit.keys().cloned().collect::<String>()));
        }
    }
    assert_eq!(kinds.len(), 13, "{kinds:?}");
}

#[test]
fn keeping_a_level_and_removing_it_gives_the_file_as_it_was() {
    let mut dice = Dice(7);
    for puzzle in puzzles().iter().cycle().take(150) {
        let mut author = Author::opening(&[("puzzle.toml", &Scribe::write(puzzle, &mut dice))]);
        let (original, last) =
            (author.text.clone(), puzzle["levels"].as_array().map_or(0, Vec::len));
        let position = author.puzzle().write_position(author.puzzle().goal());
        assert_ne!(author.edit(json!({ "addLevel": ["position", position] })).text, original);
        assert_eq!(author.edit(json!({ "moveLevel": [last, null] })).text, original);
    }
}

#[test]
fn a_comment_stays_beside_the_wall_or_the_row_that_it_tells_of() {
    let mut author = Author::of(
        "[board]
map = '''\noo\noo'''
walls = [
  ['A1', 'B1'], # the floor
  ['A2', 'B2'], # the roof
]
[tokens]
goal = [
  [1, 2], # upstairs
  [3, 0],
]
start = '''
1 2 # at home
_ 3
'''
",
    );
    // This slot lies left of the top row, so every cell gets another name.
    author.edit(json!({ "cells": [4] })).edit(json!({ "edge": [3, 4] }));
    assert_eq!(
        author.edit(json!({ "edge": [0, 1] })).text.split_once("walls").unwrap().1,
        r#" = [
  # the floor
  ["B2", "C2"], # the roof
  ["A2", "B2"],
]
[tokens]
goal = [
  ["4", "1", "2"], # upstairs
  ["3", "_"],
]
start = """
4 1 2 # at home
_ 3
"""
"#
    );
}

#[test]
fn a_level_takes_its_own_comments_along_and_leaves_a_heading() {
    let levels = |lines: &str| format!("board = {{ width = 3, height = 2 }}\nlevels = [\n{lines}]");
    let mut author = Author::of(&levels(
        "  # Easy\n\n  # first\n  { distance = 1 }, # one\n  { distance = 2 } # two\n",
    ));
    assert_eq!(
        author.edit(json!({ "moveLevel": [0, 1] })).text,
        levels("  # Easy\n\n  { distance = 2 }, # two\n  # first\n  { distance = 1 } # one\n")
    );
    assert_eq!(
        author.edit(json!({ "moveLevel": [1, null] })).text,
        levels("  # Easy\n\n  { distance = 2 } # two\n")
    );
}
