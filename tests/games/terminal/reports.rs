//! What `tour`, `solve` and `check` print on a terminal, and on a terminal alone.

use serde_json::json;

use super::screen::Terminal;
use crate::common::Engine;

/// Token 1 is in a dead end, and the two on the right are out of every blank's reach.
const FLAWED: &str =
    "[board]\nmap = '''\no o o o . o\n. o o o . o\n'''\n[tokens]\ngoal = '1 2 3 4 5/6 7 _ 8'";

fn printed(engine: &Engine, call: &str) -> String {
    let mut terminal = Terminal::shell(engine, &format!("\"$0\" {call}"));
    terminal.ends();
    terminal.text()
}

#[test]
fn boards_have_files_and_ranks_on_a_terminal_and_none_in_a_pipe() {
    let engine = Engine::new();
    let tour = printed(&engine, "tour --start B3");
    assert!(tour.contains("\n3   4   1  42 ") && tour.contains("\n    A   B   C "), "{tour}");
    assert!(engine.run(&["tour", "--start", "B3"]).out.contains("\n04 01 42 61 44 47 24 39\n"));
    let hexagons = printed(&engine, "solve hex7 '1 2/_ 3 4/5 6'");
    assert!(hexagons.contains("3    1   2\n2  _   3   4\n1    5   6\n   A A B B C"), "{hexagons}");
}

#[test]
fn a_tour_of_a_graph_names_its_cells_on_a_terminal_and_in_a_picture() {
    let engine = Engine::new();
    engine.write("walk.edges", "home shop\nshop park");
    let tour = printed(&engine, "tour walk.edges --start park");
    assert!(["park:1", "shop:2", "home:3"].iter().all(|cell| tour.contains(cell)), "{tour}");
    assert!(!engine.run(&["tour", "walk.edges", "--start", "park"]).out.contains("park:"));
    engine.write("long.edges", format!("{} b\nb c\nc d", "a".repeat(200)));
    assert!(!printed(&engine, "tour long.edges").contains("b:"), "the names would not fit");
    assert!(engine.run(&["render", "walk.edges", "--tour"]).out.contains(">shop</text>"));
}

#[test]
fn a_line_of_moves_breaks_between_moves() {
    let text = printed(&Engine::new(), "solve '8 6 7/2 5 4/3 _ 1'");
    let moves = text.split_once("Moves:").unwrap().1.split_once("Letters:").unwrap().0;
    assert_eq!(Vec::from_iter(moves.split_whitespace().map(str::len)), [5; 31], "{text}");
}

#[test]
fn a_report_whose_tokens_take_two_lines_reads_back_from_the_screen() {
    let engine = Engine::new();
    let text = printed(&engine, "solve '10 6 9 4/14 5 13 2/_ 1 15 12/3 11 7 8' --algorithm quick");
    let tokens = text.split_once("Tokens:").unwrap().1.split_once("Length:").unwrap().0;
    assert!(tokens.lines().count() > 1, "{text}");
    engine.write("copied", text);
    let report = engine.run(&["solve", "4x4", "copied", "--algorithm", "quick"]);
    assert!(report.out.contains(" _  1 15 12\n"), "{report:?}");
}

#[test]
fn check_marks_each_flaw_and_says_what_it_is() {
    let engine = Engine::new();
    engine.write("mine.toml", FLAWED);
    let text = printed(&engine, "check mine.toml");
    for part in
        ["2  * · · ·   !", "! Tokens 5 on F2, 8 on F1 can never move", "* Token 1 on A2 is stuck"]
    {
        assert!(text.contains(part), "{text}");
    }
    let piped = engine.run(&["check", "mine.toml"]);
    assert!(piped.err.contains("can never move") && !piped.out.contains("never"), "{piped:?}");
    assert!(printed(&engine, "check eight").contains("No flaws found."));
}

#[test]
fn each_kind_of_flaw_names_its_cells() {
    let engine = Engine::new();
    for (file, flaws) in [
        (FLAWED, json!([["frozen", ["F2", "F1"]], ["stuck", ["A2"]]])),
        ("board = { width = 2, height = 2 }", json!([["ring", ["A2", "B2", "A1"]]])),
        ("board.map = '''\nooo..\noooo.\n...o.\n'''\ntokens.goal = '1 2 3/4 5 _ _/_'", json!([])),
        (
            "board.map = '''\nooo...\nooo...\n..oooo\n..oooo'''",
            json!([["stuck", ["C3"]], ["shut-in", ["A4", "B4", "C4", "A3", "B3"]]]),
        ),
        (
            "board = { width = 3, height = 2 }\ntokens.start = '2 1 3/4 5 _'",
            json!([["unsolvable", ["A2", "B2"]]]),
        ),
        ("game = 'tour'\nboard.map = '''\nooo\n.o.'''", json!([["no-tour", ["A2", "C2", "B1"]]])),
        ("game = 'tour'\nboard.map = 'oo.o'", json!([["cut-off", ["D1"]], ["no-tour", []]])),
    ] {
        engine.write("mine.toml", file);
        let report = engine.run(&["check", "mine.toml", "--json"]).json();
        let found = report["flaws"].as_array().unwrap().iter();
        assert_eq!(
            json!(Vec::from_iter(found.map(|flaw| [&flaw["kind"], &flaw["cells"]]))),
            flaws,
            "{file}"
        );
    }
    let square = engine.run(&["check", "2x2", "--json"]).json();
    assert_eq!(square["coordinates"], json!([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]]));
    let waypoints = engine.run(&["check", "2x2", "--waypoints", "1 _/2 _"]).out;
    assert!(waypoints.contains("answers to the clues") && !waypoints.contains("positions"));
}

#[test]
fn every_starter_fits_80_columns_and_has_no_flaw() {
    let engine = Engine::new();
    for grid in ["square", "hex", "hex-flat", "triangle", "layers", "graph", "blocks"] {
        let file = format!("{grid}.toml");
        assert!(engine.run(&["new", &file, "--grid", grid]).out.contains("engine play"));
        assert!(engine.read(&file).lines().all(|line| line.chars().count() <= 80), "{grid}");
        assert_eq!(engine.run(&["check", &file, "--json"]).json()["flaws"], json!([]), "{grid}");
    }
}
