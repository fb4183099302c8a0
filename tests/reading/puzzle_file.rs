//! Puzzle files: the bundled ones, their mistakes, their encodings and their schema.

use std::collections::BTreeSet;

use crate::common::Engine;
use movegraph::Puzzle;
use serde_json::Value;

const SQUARE: &str = "[board]\nwidth = 2\nheight = 2\n";

fn report(text: &str) -> String {
    Puzzle::parse(text).expect_err(text).report()
}

#[test]
fn every_file_in_puzzles_is_bundled_and_can_be_used() {
    let files = std::fs::read_dir("puzzles").unwrap();
    let stems: BTreeSet<_> = files
        .map(|file| file.unwrap().path())
        .filter(|path| path.is_file())
        .map(|path| path.file_stem().unwrap().to_str().unwrap().to_owned())
        .collect();
    assert_eq!(stems, Puzzle::bundled_names().map(str::to_owned).collect());

    let engine = Engine::new();
    for entry in engine.run(&["list", "--json"]).json().as_array().unwrap() {
        let name = entry["puzzle"].as_str().unwrap();
        assert!(entry["description"].is_string(), "{name}");
        if entry["game"] == "tour" {
            assert_eq!(engine.run(&["tour", name, "--json"]).json()["status"], "found", "{name}");
            continue;
        }
        let shuffle = engine.run(&["shuffle", name, "--seed", "1"]).out;
        let answer =
            engine.run(&["solve", name, &shuffle, "--algorithm", "quick", "--json"]).json();
        let moves = answer["moves"].to_string().replace("\",\"", "-");
        assert_eq!(engine.run(&["verify", name, &shuffle, &moves]).code, 0, "{name}");
    }
}

#[test]
fn the_magic_goal_is_magic_and_reachable() {
    let puzzle = Puzzle::bundled("magic").unwrap();
    let value = |i: usize| puzzle.label(puzzle.goal().tokens()[i]).parse().unwrap_or(16);
    let lines = (0..4).flat_map(|i| [(4 * i, 1), (i, 4)]).chain([(0, 5), (3, 3)]);
    for (first, step) in lines {
        assert_eq!((0..4).map(|i| value(first + i * step)).sum::<u32>(), 34);
    }
    assert_eq!(puzzle.obstacle(puzzle.start().unwrap()), None);
}

#[test]
fn a_mistake_has_a_place_a_caret_a_cause_and_a_fix() {
    let expected = "\
error: unknown key `movse`
 --> puzzle:4:1
  |
4 | movse = 'knight'
  | ^^^^^
  |
  = help: did you mean `moves`?";
    assert_eq!(report(&format!("{SQUARE}movse = 'knight'")), expected);
}

#[test]
fn all_mistakes_are_reported_at_once_in_order() {
    let text = format!(
        "game = 'tuor'\n{SQUARE}moves = 'knigth'\nlinks = [['A1', 'C9']]\n[tokens]\ngoal = '1 2 _'\n[tour]\nend = 'Z1'"
    );
    let report = report(&text);
    let places: Vec<_> =
        report.lines().filter_map(|line| line.trim().strip_prefix("--> puzzle:")).collect();
    assert_eq!(places, ["1:8", "5:9", "6:17", "8:8", "10:7"], "{report}");
}

#[test]
fn mistakes_are_named() {
    let graph = "[board]\ncells = ['a', 'b']\nedges = [['a', 'b']]\n";
    for (text, words) in [
        (String::new(), "no `[board]`"),
        ("[board]".into(), "no shape"),
        ("board = 3".into(), "a table"),
        ("[board\n".into(), "not TOML"),
        ("[board]\rwidth\u{a0}= 2".into(), "not a plain space|puzzle:2:"),
        (format!("format = 99\nnovelty = 1\n{SQUARE}"), "format 99|newer engine"),
        (format!("{SQUARE}radius = 2"), "two shapes"),
        (format!("{SQUARE}goal = '1 2 3 _'"), "under `[tokens]`"),
        (format!("{SQUARE}moves = [1, 2]"), "a pair|[[1, 2]]"),
        (format!("{SQUARE}moves = [[1, 5000]]"), "5,000|1,000"),
        (format!("{SQUARE}walls = [['A1', 'B2']]"), "no move joins"),
        (format!("{SQUARE}at = []"), "has a grid"),
        (format!("{SQUARE}[tokens]\ngoal = '1 2 _'"), "3 labels|4 cells"),
        (format!("{SQUARE}[tokens]\ngoal = '1 2 a? _'"), "puzzle:5:13"),
        (format!("{SQUARE}[tokens]\ngoal = \"1 2 \\u001b _\""), "control characters"),
        (format!("{SQUARE}[tokens]\ngoal = '1 2 {} _'", "x".repeat(65)), "65|64"),
        (format!("{SQUARE}[tokens]\nstart = '1 1 3 _'"), "`2` is missing"),
        (format!("{SQUARE}[tour]\ngiven = '1 1 _ _'"), "step 1|A2 and B2"),
        (format!("{SQUARE}[tour]\ngiven = '5 _ _ _'"), "`5`|1 to 4"),
        ("[board]\nwidth = 0\nheight = 3".into(), "`width`|`0`"),
        ("[board]\nwidth = 3".into(), "no `height`"),
        ("[board]\nwidth = '3'\nheight = 3".into(), "whole number"),
        ("[board]\nwidth = 4000000000\nheight = 4000000000".into(), "too many cells"),
        ("[board]\ngrid = 'hex'\nradius = 9223372036854775807".into(), "too many cells"),
        ("[board]\nradius = 2".into(), "grid = \"hex\""),
        ("[board]\ngrid = 'hex'\nradius = 1\nmoves = 'zebra'".into(), "zebra|knight"),
        (
            "[board]\ngrid = 'hex'\nwidth = 4\nheight = 3\nwrap = 'both'".into(),
            "even number of rows",
        ),
        ("[board]\nmap = '''\no o\no x'''".into(), "`x`|puzzle:4:3"),
        ("[board]\nmap = '...'".into(), "no cells"),
        (
            "[board]\ngrid = 'hex'\nmap = '''\n o o\no oo\n o o'''".into(),
            "off the hex grid|puzzle:5:4",
        ),
        ("[board]\ncells = ['a', 'a']\nedges = []".into(), "two cells"),
        ("[board]\ncells = []\nedges = []".into(), "no cells"),
        ("[board]\ncells = ['a']".into(), "no `edges`"),
        (format!("{graph}moves = 'king'"), "needs a grid"),
        (format!("{graph}at = [[0, 0]]"), "1 point|2 cells"),
        (format!("{graph}at = [[0, 0], [-0.0, 0]]"), "same place"),
        (format!("{graph}at = [[0, 0], [nan, 0]]"), "a number"),
    ] {
        let report = report(&text);
        assert!(
            words.split('|').chain(["help: "]).all(|word| report.contains(word)),
            "{words}:\n{report}"
        );
        assert!(!report.contains('\x1b'));
    }
}

#[test]
fn files_saved_on_windows_load_like_clean_ones() {
    let clean = "name = '羅針'\n[board]\ngrid = 'hex'\nmap = '''\no o\n o\n'''\n[tokens]\ngoal = '''\n東 Ж\n_\n'''\n";
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n").replace("hex", "HEX"));
    let engine = Engine::new();
    let check = |bytes: Vec<u8>| {
        engine.write("p.toml", bytes);
        engine.run(&["check", "p.toml"])
    };
    let expected = check(clean.into()).out;
    assert!(expected.contains("Goal\n東   Ж\n   _\n"), "wide labels line up:\n{expected}");
    assert_eq!(check(windows.clone().into()).out, expected);
    assert_eq!(check(windows.encode_utf16().flat_map(u16::to_le_bytes).collect()).out, expected);
    assert_eq!(check(windows.encode_utf16().flat_map(u16::to_be_bytes).collect()).out, expected);
    assert!(check(b"name = '\xe9'".into()).err.contains("save it as UTF-8"));
}

/// The words in backticks of what the parser suggests for a hopeless word.
fn offered(text: &str) -> BTreeSet<String> {
    let error = Puzzle::parse(text).unwrap_err().to_string();
    let (_, choices) = error.lines().find_map(|line| line.split_once("use one of")).unwrap();
    choices.split('`').skip(1).step_by(2).map(str::to_owned).collect()
}

#[test]
fn the_schema_lists_what_the_parser_takes() {
    let schema = Engine::new().run(&["schema"]).json();
    let keys = |table: &Value| {
        table["properties"].as_object().unwrap().keys().cloned().collect::<BTreeSet<_>>()
    };
    let values = |key: &Value| {
        // Beside the names stands a pattern that takes them in any letter case.
        let pattern = key["anyOf"][1]["pattern"].as_str().unwrap();
        let any_case =
            |c: char| if c == '-' { c.into() } else { format!("[{}{c}]", c.to_uppercase()) };
        for name in key["anyOf"][0]["enum"].as_array().unwrap() {
            assert!(
                pattern.contains(&String::from_iter(name.as_str().unwrap().chars().map(any_case)))
            );
        }
        key["anyOf"][0]["enum"]
            .as_array()
            .unwrap()
            .iter()
            .map(|v| v.as_str().unwrap().to_owned())
            .collect::<BTreeSet<_>>()
    };
    let top = &schema["properties"];
    let board = &top["board"]["properties"];

    assert_eq!(keys(&schema), offered(&format!("qqq = 1\n{SQUARE}")));
    assert_eq!(keys(&top["board"]), offered(&format!("{SQUARE}qqq = 1")));
    for table in ["tokens", "tour"] {
        assert_eq!(keys(&top[table]), offered(&format!("{SQUARE}[{table}]\nqqq = 1")));
    }
    let (look, level) = (&top["look"], &top["levels"]["items"]);
    for (table, heading) in [
        (&look["properties"]["dark"], "[look.dark]"),
        (level, "[[levels]]"),
        (&top["puzzles"]["additionalProperties"], "[puzzles.a]"),
    ] {
        assert_eq!(keys(table), offered(&format!("{SQUARE}{heading}\nqqq = 1")));
    }
    // The parser lists only the first 16 of these, and counts the rest.
    let unknown = |key: &str| report(&format!("{SQUARE}[look]\n{key} = 1"));
    assert!(keys(look).iter().all(|key| !unknown(key).contains("unknown key")));
    assert!(unknown("qqq").contains(&format!("and {} more", keys(look).len() - 16)));
    assert_eq!(
        values(&look["properties"]["theme"]),
        offered(&format!("{SQUARE}[look]\ntheme = 'qqq'"))
    );
    assert_eq!(values(&top["game"]), offered(&format!("game = 'qqq'\n{SQUARE}")));
    for (key, choices) in
        [("grid", &board["grid"]), ("wrap", &board["wrap"]), ("moves", &board["moves"]["anyOf"][0])]
    {
        assert_eq!(values(choices), offered(&format!("{SQUARE}{key} = 'qqq'")));
    }
    let newest = top["format"]["enum"].as_array().unwrap().len();
    assert!(Puzzle::parse(&format!("format = {newest}\n{SQUARE}")).is_ok());
    assert!(Puzzle::parse(&format!("format = {}\n{SQUARE}", newest + 1)).is_err());
}

#[test]
fn a_starter_loads_with_any_comment_switched_on_and_is_never_overwritten() {
    let engine = Engine::new();
    for grid in ["square", "hex", "hex-flat", "graph"] {
        assert_eq!(engine.run(&["new", grid, "--grid", grid]).code, 0);
        let text = engine.read(&format!("{grid}.toml"));
        let is_setting =
            |line: &&str| line.starts_with("# [") || line.split(' ').nth(2) == Some("=");
        let switched_on: Vec<_> = text
            .lines()
            .map(|line| {
                Some(line).filter(is_setting).map_or(line, |line| line.trim_start_matches("# "))
            })
            .collect();
        let switched_on = switched_on.join("\n").replace("walls =", "# walls =");
        for text in [&text, &switched_on, &text.replace("# walls =", "walls =")] {
            assert_eq!(Puzzle::parse(text).map_err(|error| error.report()).unwrap().name(), grid);
        }
    }
    engine.write("mine.toml", "precious");
    assert_eq!(engine.run(&["new", "mine.toml"]).code, 2);
    assert_eq!(engine.read("mine.toml"), "precious");
}

#[test]
fn spans_point_into_the_text_as_given_whatever_its_line_ends() {
    let clean = "name = 'é'\n\n[board]\nwidth = 3\nheight = 0\nmoevs = 'king'\n";
    let report = Puzzle::parse(clean).unwrap_err().report();
    for (mark, end) in [("", "\n"), ("\u{feff}", "\r\n"), ("", "\r")] {
        let text = format!("{mark}{}", clean.replace('\n', end));
        let error = Puzzle::parse(&text).unwrap_err();
        let spans = error.mistakes().iter().map(|mistake| &text[mistake.span.clone().unwrap()]);
        assert!(spans.eq(["0", "moevs"]), "{text:?}");
        assert_eq!(error.report(), report);
    }
}
