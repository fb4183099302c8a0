//! A cell keeps its name, and whatever the engine writes of it reads back.

use movegraph::text::Move;
use movegraph::{Board, Cell, Puzzle, Slide, view};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::read;
use crate::common::Engine;

/// Names full of the marks of every notation. None is only digits, since a list of those is as well a
/// numbered board.
fn names() -> impl Strategy<Value = Vec<String>> {
    let name = "[abAé%~1 ,;/|+#:?()\\[\\]{}\"'\\\\>→.=-]{1,6}";
    let is_fit = |name: &String| name.trim() == name && name.contains(|c| !"1+. ".contains(c));
    let fit = name.prop_filter("fit for a cell", is_fit);
    prop::collection::btree_set(fit, 3..6).prop_map(Vec::from_iter).prop_shuffle()
}

fn path_through(names: &[String]) -> Puzzle {
    let edges = Vec::from_iter((1..names.len()).map(|cell| (cell - 1, cell)));
    Puzzle::new(Board::from_edges(names, &edges).unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn tours_and_slides_read_back_as_text_and_as_json(names in names()) {
        let puzzle = path_through(&names);
        let board = puzzle.board();
        let written = Vec::from_iter(board.cells().map(|cell| board.written_name(cell)));
        let steps = Vec::from_iter(1..=names.len() as u32);
        for tour in [written.join(" "), written.join("\n"), serde_json::json!({ "path": names }).to_string()] {
            prop_assert_eq!(puzzle.read_given(&tour).map_err(|error| error.to_string()), Ok(steps.clone()), "{}", tour);
        }
        let slides = Vec::from_iter(board.edges().map(|(to, from): (Cell, Cell)| Slide { from, to }));
        let moves = Vec::from_iter(slides.iter().copied().map(Move::Slide));
        let pairs = Vec::from_iter(slides.iter().map(|slide| [board.name(slide.from), board.name(slide.to)]));
        let text = puzzle.write_slides(&slides);
        for solution in [format!("Moves: {text}\nLength: 3"), text, serde_json::json!(pairs).to_string()] {
            prop_assert_eq!(puzzle.read_moves(&solution).map_err(|error| error.to_string()), Ok(moves.clone()), "{}", solution);
        }
    }

    #[test]
    fn our_own_dot_reads_back(names in names()) {
        let (puzzle, mut dot) = (path_through(&names), Vec::new());
        view::dot::write(&mut dot, &puzzle).unwrap();
        let dot = String::from_utf8(dot).unwrap();
        prop_assert!(!dot.contains(" \"%") || names.iter().any(|name| name.contains("\"%")), "Graphviz would rename a cell: {}", dot);
        let copy = read("dot", &dot).unwrap();
        prop_assert_eq!(copy.fingerprint(), puzzle.fingerprint());
        prop_assert_eq!(Vec::from_iter(copy.board().cells().map(|cell| copy.board().name(cell))), names);
    }
}

#[test]
fn the_commands_read_the_names_that_they_write() {
    let engine = Engine::new();
    engine.write("north.csv", "Source,Target\nJon Snow,Arya\nArya,O'Neil #2\nO'Neil #2,Jon Snow\n");
    let tour = engine.run(&["tour", "north.csv", "--start", "\"Jon Snow\"", "--end", "O'Neil #2"]);
    assert!(tour.out.contains("\n\"Jon Snow\" Arya \"O'Neil #2\"\n"), "{tour:?}");
    assert_eq!(tour.err, "note: read 3 cells and 3 edges from a list of edges\n");
    let checked = engine.run(&["tour", "north.csv", "--given", &tour.out, "--json"]);
    assert_eq!(checked.json()["path"], serde_json::json!(["Jon Snow", "Arya", "O'Neil #2"]));
    assert!(!checked.err.contains('~'), "{checked:?}");

    let slide = "\"Jon Snow\"-\"Arya\" \"O'Neil #2\"-\"Jon Snow\" Arya-\"O'Neil #2\"";
    let verified = engine.run(&["verify", "north.csv", "1 _ 2", slide, "--json"]);
    assert_eq!(verified.json()["reached"], "2 _ 1");
    let packed = "engine levels north.csv -o pack.json && engine export north.csv --pack pack.json -o game.html";
    assert_eq!(engine.shell(packed).code, 0);
}

#[test]
fn names_that_differ_in_letter_case_are_told_apart() {
    let puzzle = read("dot", "graph { ab -- AB -- \"(0, 1)\" }").unwrap();
    let index = |name| puzzle.board().cell(name).ok().map(Cell::index);
    assert_eq!(
        ["ab", "AB", "Ab", "0_1", "(0, 1)"].map(index),
        [Some(0), Some(1), None, Some(2), Some(2)]
    );
}
