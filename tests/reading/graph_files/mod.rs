//! Graphs from other programs are read as what they hold, or refused with the cause.

mod formats;
mod names;
mod tables;

use movegraph::{Puzzle, Result};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn read(extension: &str, text: &str) -> Result<Puzzle> {
    Puzzle::parse_any(&format!("graph.{extension}"), text)
}

/// The edges as `a-b`, and the cells that have none, in the order of the alphabet.
fn graph(extension: &str, text: &str) -> String {
    let puzzle = read(extension, text).unwrap_or_else(|error| panic!("{text}: {error}"));
    let board = puzzle.board();
    let edge = |(a, b)| {
        let mut ends = [a, b].map(|cell| board.written_name(cell));
        ends.sort();
        ends.join("-")
    };
    let lone = board.cells().filter(|&cell| board.neighbours(cell).next().is_none());
    let mut words =
        Vec::from_iter(board.edges().map(edge).chain(lone.map(|cell| board.name(cell))));
    words.sort();
    words.join(" ")
}

/// Checks that each file is refused for its cause.
fn assert_refused(files: &[(&str, &str, &str)]) {
    for (extension, text, cause) in files {
        let error = read(extension, text).err().unwrap_or_else(|| panic!("{text} is read"));
        assert!(error.to_string().contains(cause), "{text}: {error}");
    }
}

/// The path 1, 2, 3, 4 with a further edge from 2 to 4.
const PAW: &str = "1-2 2-3 2-4 3-4";

fn paws() -> Vec<(&'static str, &'static str)> {
    [formats::PAWS, tables::PAWS].concat()
}

#[test]
fn every_format_gives_the_same_board_however_it_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    for (extension, text) in paws() {
        let from_windows = format!("\u{feff}\n{}", text.replace('\n', " \r\n"));
        for text in [text, &text.replace('\n', "\r"), &from_windows] {
            assert_eq!(graph(extension, text), PAW, "{text}");
        }
        let path = folder.path().join("graph").with_extension(extension);
        let utf16 = Vec::from_iter(from_windows.encode_utf16().flat_map(u16::to_le_bytes));
        std::fs::write(&path, utf16).unwrap();
        let notes = Puzzle::load(path).unwrap().remarks().notes;
        assert!(notes.last().unwrap().starts_with("read 4 cells and 4 edges from"), "{notes:?}");
    }
}

#[test]
fn a_puzzle_file_may_have_any_name() {
    for extension in ["json", "csv", "txt", "dot"] {
        assert_eq!(read(extension, "[board]\nwidth = 2\nheight = 2").unwrap().board().len(), 4);
    }
    assert_refused(&[("txt", "name = 'a'\n[board\n", "not TOML")]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 6000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_file_is_a_board_or_an_error_with_a_fix(
        (extension, text) in prop::sample::select([&paws()[..], &[("g6", "KBhOGQAOp@OH"), ("s6", ":Fa@x^")]].concat()),
        place in any::<prop::sample::Index>(),
        removed in 0..4usize,
        added in "[-0-9 ,;:?@~\n\"é(){}<>#\\[\\]]{0,2}",
    ) {
        let (mut text, start) = (text.to_owned(), place.index(text.len()));
        text.replace_range(start..text.len().min(start + removed), &added);
        match read(extension, &text) {
            Ok(puzzle) => prop_assert!(puzzle.board().edges().all(|(a, b)| a < b && b.index() < puzzle.board().len())),
            Err(error) => prop_assert!(error.report().contains("help:"), "{}", error.report()),
        }
    }
}
