//! Seeded property tests: no text makes a reader panic, and what is printed reads back.

use std::collections::HashSet;

use movegraph::{Board, Puzzle};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

/// Pieces that mean something to some reader.
const PIECES: &[&str] = &[
    " ",
    "\n",
    "\r\n",
    "\t",
    ",",
    ";",
    "/",
    "|",
    "+--",
    "#",
    ":",
    "[",
    "]",
    "(",
    ")",
    "\"",
    "'",
    "\"\"\"",
    "=",
    "_",
    "0",
    "1",
    "2",
    "3",
    "-1",
    "99999999999999999999",
    "1e308",
    "x",
    "o",
    ".",
    "2x2",
    "é",
    "東",
    "\u{feff}",
    "\u{1b}",
    "A1",
    "a",
    "grid = 'hex'\n",
    "wrap = 'both'\n",
    "moves = [[3, 0]]\n",
    "radius",
    "[tokens]\n",
    "[tour]\n",
    "given",
    "start",
    "true",
    "{",
    "}",
];

fn scraps(most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(select(PIECES), 0..most).prop_map(|pieces| pieces.concat())
}

/// A bundled file with a few stretches replaced.
fn damaged_file() -> impl Strategy<Value = String> {
    let names: Vec<_> = Puzzle::bundled_names().collect();
    let edits = prop::collection::vec((any::<Index>(), 0..6_usize, scraps(3)), 1..4);
    (select(names), edits).prop_map(|(name, edits)| {
        let file = std::fs::read_to_string(format!("puzzles/{name}.toml")).unwrap();
        let mut text: Vec<char> = file[file.find("[board]").unwrap()..].chars().collect();
        for (at, length, scrap) in edits {
            let at = at.index(text.len() + 1);
            text.splice(at..(at + length).min(text.len()), scrap.chars());
        }
        text.into_iter().collect()
    })
}

proptest! {
    #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_puzzle_file_loads_or_is_explained(text in prop_oneof![damaged_file(), scraps(30)]) {
        match Puzzle::parse(&text) {
            Ok(puzzle) if puzzle.board().len() < 1000 => {
                // The example of a goal may tear blocks apart.
                let position = puzzle.start().filter(|_| puzzle.has_blocks()).unwrap_or(puzzle.goal());
                prop_assert_eq!(&puzzle.read_position(&puzzle.write_position(position)).unwrap(), position);
            }
            Ok(_) => {}
            Err(error) => prop_assert!(error.report().contains("help: ") && !error.report().contains('\x1b')),
        }
    }

    #[test]
    fn a_position_or_goal_reads_back_or_is_explained(text in scraps(14), width in 1..3_usize) {
        let puzzle = Puzzle::new(Board::rectangle(width, 2, "adjacent").unwrap());
        let as_goal = puzzle.with_goal(&text).map(|other| (other.goal().clone(), other));
        for read in [puzzle.read_position(&text).map(|position| (position, puzzle.clone())), as_goal] {
            match read {
                Ok((position, puzzle)) => prop_assert_eq!(puzzle.read_position(&puzzle.write_position(&position)).unwrap(), position),
                Err(error) => prop_assert!(error.report().contains("help: ")),
            }
        }
    }

    #[test]
    fn a_graph_has_the_edges_given_or_is_refused(
        names in prop::collection::vec(prop_oneof![9 => "[a-z]{3}", 1 => scraps(2)], 0..7),
        edges in prop::collection::vec((0..6_usize, 0..6_usize), 0..8),
    ) {
        let is_plain = |name: &String| name.len() == 3 && name.bytes().all(|byte| byte.is_ascii_lowercase());
        let is_sound = !names.is_empty()
            && names.iter().collect::<HashSet<_>>().len() == names.len()
            && edges.iter().all(|&(a, b)| a.max(b) < names.len());
        let board = match Board::from_edges(&names, &edges) {
            Ok(board) => board,
            Err(error) => {
                prop_assert!(!is_sound || !names.iter().all(is_plain), "{}", error.report());
                prop_assert!(error.report().contains("help: ") && !error.report().contains('\x1b'));
                return Ok(());
            }
        };
        prop_assert!(is_sound);
        prop_assert_eq!(board.len(), names.len());
        let mut given: Vec<_> = edges.iter().filter(|(a, b)| a != b).map(|&(a, b)| (a.min(b), a.max(b))).collect();
        given.sort_unstable();
        given.dedup();
        prop_assert_eq!(board.edges().map(|(a, b)| (a.index(), b.index())).collect::<Vec<_>>(), given);
    }
}
