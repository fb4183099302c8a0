//! The bytes of a cache file, and files that have a right checksum but wrong contents.
//!
//! In a build with debug assertions, an unchecked index that is out of bounds aborts the tests.

use std::fs::{self, File};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::Tables;
use crate::host::store::write_checksum;
use crate::random::Random;
use crate::solve::proof::Proof;
use crate::solve::tables::tests::{assert_solves, census, rectangle, tables};
use crate::solve::{Algorithm, Cache, Effort, Solver};
use crate::{Limits, Puzzle};

/// Where the header lists the start and length of each array.
const EXTENTS: usize = 256;

/// One blank on two colours and on three, several blanks, and a wide board.
fn puzzles() -> [Puzzle; 4] {
    [
        rectangle(4, 2, "1 2 3 4 5 6 7 _"),
        Puzzle::bundled("hex7").unwrap(),
        rectangle(3, 3, "a a a a b _ c _ d"),
        rectangle(9, 3, &format!("a b c{}", " _".repeat(24))),
    ]
}

/// A cache with one file, that of a puzzle's smallest tier.
struct Forger {
    puzzle: Puzzle,
    tables: Arc<Tables>,
    folder: tempfile::TempDir,
}

impl Forger {
    fn new(puzzle: Puzzle) -> Self {
        Self { tables: tables(&puzzle, 3), puzzle, folder: tempfile::tempdir().unwrap() }
    }

    fn path(&self) -> PathBuf {
        let fingerprint = self.tables.plan().puzzle().fingerprint();
        self.folder.path().join(format!("{fingerprint:016x}-3.table"))
    }

    /// The bytes of each array: the automaton, the tables, and three for each index. The padding
    /// is left out.
    fn arrays(&self) -> Vec<Range<usize>> {
        let extents: &[[u64; 2]] = bytemuck::cast_slice(&self.tables.bytes()[EXTENTS..4096]);
        let used = extents.iter().take_while(|&&[start, _]| start > 0);
        let mut arrays =
            Vec::from_iter(used.map(|&[start, length]| start as usize..(start + length) as usize));
        arrays.pop();
        arrays
    }

    /// Writes the file with a change and a right checksum. Returns whether it is then accepted.
    fn forge(&self, change: impl FnOnce(&mut [u8])) -> bool {
        let (plan, budget) = (self.tables.plan(), Limits::default().start());
        let mut bytes = self.tables.bytes().to_vec();
        change(&mut bytes);
        write_checksum(Tables::key(plan), &mut bytes, &budget).unwrap();
        fs::write(self.path(), bytes).unwrap();
        Tables::open(plan, &File::open(self.path()).unwrap(), &budget).unwrap().is_some()
    }

    /// A solver that has tried to load the file.
    fn solver(&self) -> Solver {
        let solver = Solver::new(&self.puzzle).with_cache(Some(Cache::new(self.folder.path())));
        // There is memory to load the file, but not to build anything.
        let limits = Limits::default().memory(self.tables.bytes().len() as u64);
        solver.build_tables(&limits).unwrap().found().unwrap();
        solver
    }
}

/// If this fails, change the signature in `host/store.rs`, and only then these numbers. They are
/// those of a little-endian machine.
#[test]
fn the_bytes_of_cache_files_are_pinned() {
    let files = puzzles().map(|puzzle| tables(&puzzle, 3));
    assert!(files.iter().all(|tables| tables.bytes().starts_with(b"movegraph table6")));
    let hashes = files.map(|tables| format!("{:016x}", xxhash_rust::xxh3::xxh3_64(tables.bytes())));
    assert_eq!(
        hashes,
        ["6d183e82dc996c92", "62e06e59cd8ffde5", "8ee2ccac890b0422", "f96e20dd1bc388a4"]
    );
}

#[test]
fn a_wrong_extent_is_refused() {
    for forger in puzzles().map(Forger::new) {
        assert!(forger.forge(|_| {}));
        let file = forger.tables.bytes().len() as u64;
        for (number, array) in forger.arrays().into_iter().enumerate() {
            let (start, length) = (array.start as u64, array.len() as u64);
            for extent in [
                [start, 0],
                [start, length - 1],
                [start, length.saturating_sub(8)],
                [start, u64::MAX],
                [file - length + 8, length],
                [u64::MAX - 7, length],
            ] {
                let at = EXTENTS + 16 * number;
                let write = |bytes: &mut [u8]| {
                    bytes[at..at + 16].copy_from_slice(bytemuck::bytes_of(&extent))
                };
                assert!(!forger.forge(write), "array {number} at {extent:?}");
            }
        }
    }
}

#[test]
fn an_index_that_leads_out_of_bounds_is_refused_and_its_file_removed() {
    for forger in puzzles().map(Forger::new) {
        let arrays = forger.arrays();
        let [automaton, .., first_segments, steps, reorderings] = &arrays[..] else { panic!() };
        let transition = automaton.start + 8 * forger.puzzle.board().len();
        for (what, at) in [
            ("a start's state", automaton.start + 7),
            ("a slide's first cell", transition),
            ("a slide's second cell", transition + 1),
            ("a slide's place in its state", transition + 2),
            ("the length of a state", transition + 4),
            ("the start of a state", transition + 7),
            ("a set's first segment", first_segments.start + 3),
            ("the number of segments", first_segments.end - 4),
            ("the segment of the first step", steps.start + 3),
            ("the segment of the last step", steps.end - 1),
            ("an order", reorderings.end - 1),
        ] {
            assert!(!forger.forge(|bytes| bytes[at] ^= 0x84), "{what}");
            assert!(
                forger.solver().accelerators.tiers.tables().is_none() && !forger.path().exists(),
                "{what}"
            );
        }
    }
}

#[test]
fn a_step_with_a_reordering_that_there_is_not_is_refused() {
    for forger in puzzles().map(Forger::new) {
        let [.., steps, _] = &forger.arrays()[..] else { panic!() };
        assert!(!forger.forge(|bytes| bytes[steps.start] |= 0x3f));
    }
}

#[test]
fn a_slide_that_its_state_cannot_make_is_refused() {
    let forger = Forger::new(rectangle(4, 2, "1 2 3 4 5 6 7 _"));
    let start = forger.arrays()[0].start;
    let first = start + 8 * 8;
    assert!(
        !forger.forge(|bytes| bytes.copy_within(start..start + 8, start + 8)),
        "another's start"
    );
    assert!(!forger.forge(|bytes| bytes.swap(first, first + 1)), "a slide of the blank");
    let repeat = |bytes: &mut [u8]| {
        bytes.copy_within(first..first + 8, first + 8);
        bytes[first + 10] = 1;
    };
    assert!(!forger.forge(repeat), "one slide twice");
}

#[test]
fn entries_that_lead_nowhere_are_dropped_with_their_file() {
    for forger in puzzles().map(Forger::new) {
        let (positions, distances) = census(&forger.puzzle);
        let farthest = positions.last().unwrap();
        for filler in [0x00, 0xff, 0x1b] {
            assert!(forger.forge(|bytes| bytes[forger.arrays()[1].clone()].fill(filler)));
            let solver = forger.solver();
            assert!(solver.accelerators.tiers.tables().is_some());
            // As if the damaged tables had already proven too much.
            let budget = Limits::default().start();
            let proof = Proof::depth_first(&solver.accelerators, farthest, &budget);
            let mut effort = Effort::new(0, distances[farthest] + 4);
            let slides = proof.finish(usize::MAX, &mut effort).unwrap().unwrap();
            assert_solves(&forger.puzzle, farthest, &slides);
            assert_eq!(slides.len(), distances[farthest]);
            assert!(!forger.path().exists());
        }
    }
}

#[test]
fn no_forgery_gives_a_panic_or_slides_that_miss_the_goal() {
    let mut random = Random::new(1);
    let (mut accepted, mut caught_later) = (0, 0);
    for forger in puzzles().map(Forger::new) {
        let (positions, _) = census(&forger.puzzle);
        let mut arrays = forger.arrays();
        arrays.push(EXTENTS..EXTENTS + 16 * arrays.len());
        for _ in 0..300 {
            let array = &arrays[random.below(arrays.len())];
            let flip_bits = |bytes: &mut [u8]| {
                for _ in 0..[1, 1, 4, 30][random.below(4)] {
                    bytes[array.start + random.below(array.len())] ^= 1 << random.below(8);
                }
            };
            if !forger.forge(flip_bits) {
                continue;
            }
            let solver = forger.solver();
            for _ in 0..4 {
                // A forged automaton may cut every solution, so the work must be bounded.
                let checks = AtomicUsize::new(0);
                let is_long = move || checks.fetch_add(1, Ordering::Relaxed) > 300;
                let limits = Limits::default().threads(1).cancel_when(is_long);
                let position = &positions[random.below(positions.len())];
                if let Some(solution) = solver.solve(position, Algorithm::Auto, &limits).found() {
                    assert_solves(&forger.puzzle, position, &solution.slides);
                }
            }
            accepted += 1;
            caught_later += usize::from(!forger.path().exists());
        }
    }
    assert!(accepted > 200 && caught_later > 20, "{accepted} and {caught_later}");
}
