//! The tables and the search over them, against breadth-first search on whole small boards.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::build::build;
use super::cell_mask::lowest;
use super::kernel::{NodeStack, TableReading, Tables, with_node_size};
use super::passes::TableSearch;
use super::passes::bands::PassSize;
use super::plan::TierPlan;
use super::pruning::{self, PruningState};
use super::small_puzzle::{BLANK, SmallPuzzle};
use crate::host::cpu::InstructionSet;
use crate::random::Random;
use crate::solve::accelerators::Accelerators;
use crate::solve::search::PassEnd;
use crate::solve::tiers::Shortener;
use crate::solve::{Algorithm, Solver};
use crate::{Board, Cell, Limits, Position, Puzzle, Slide};

/// Every position that reaches the goal, nearest first, and the distance of each.
pub(super) fn census(puzzle: &Puzzle) -> (Vec<Position>, HashMap<Position, usize>) {
    let mut positions = Vec::from_iter(puzzle.target().solved_positions());
    let mut distances = HashMap::from_iter(positions.iter().map(|solved| (solved.clone(), 0)));
    let mut done = 0;
    while let Some(position) = positions.get(done).cloned() {
        for slide in position.slides(puzzle.board()) {
            let next = after(&position, slide);
            if !distances.contains_key(&next) {
                distances.insert(next.clone(), distances[&position] + 1);
                positions.push(next);
            }
        }
        done += 1;
    }
    (positions, distances)
}

fn after(position: &Position, slide: Slide) -> Position {
    let mut next = position.clone();
    next.apply(slide);
    next
}

pub(super) fn tables(puzzle: &Puzzle, group_size: usize) -> Arc<Tables> {
    let plan = TierPlan::new(&Arc::new(SmallPuzzle::new(puzzle).unwrap()), group_size).unwrap();
    Arc::new(build(&plan, "a test", &|| 2, &Limits::default().start()).unwrap())
}

pub(super) fn assert_solves(puzzle: &Puzzle, start: &Position, slides: &[Slide]) {
    let end = slides.iter().fold(start.clone(), |position, &slide| {
        assert!(position.allows(puzzle.board(), slide));
        after(&position, slide)
    });
    assert!(puzzle.is_solved(&end));
}

pub(super) fn rectangle(width: usize, height: usize, goal: &str) -> Puzzle {
    Puzzle::new(Board::rectangle(width, height, "adjacent").unwrap()).with_goal(goal).unwrap()
}

/// Boards with and without two colours and symmetries, then seeded graphs with any blanks and
/// labels, some of them in several parts.
fn puzzles() -> Vec<Puzzle> {
    let mut puzzles =
        ["hex7", "wilson", "guarini"].map(|name| Puzzle::bundled(name).unwrap()).to_vec();
    puzzles.push(rectangle(4, 2, "1 2 3 4 5 6 7 _"));
    puzzles.push(rectangle(3, 3, "a a b b _ c c d d"));
    puzzles.push(rectangle(3, 3, "a a a a b _ c _ d"));
    let mut random = Random::new(1);
    while puzzles.len() < 40 {
        let cells = 5 + random.below(3);
        let names: Vec<String> = (0..cells).map(|cell| format!("c{cell}")).collect();
        let mut edge = |_| (random.below(cells), random.below(cells));
        let edges: Vec<_> = (0..cells + 4).map(&mut edge).filter(|(a, b)| a != b).collect();
        let labels = [3, 50][random.below(2)];
        let mut goal: Vec<String> =
            (0..cells).map(|_| format!("t{}", random.below(labels))).collect();
        goal[..[1, 1, 2, 3][random.below(4)]].fill("_".to_owned());
        random.shuffle(&mut goal);
        let board = Board::from_edges(&names, &edges).unwrap();
        puzzles.push(Puzzle::new(board).with_goal(&goal.join(" ")).unwrap());
    }
    puzzles
}

/// Those, and every other one again with wildcards on three cells in a row.
fn puzzles_and_partial_goals() -> Vec<Puzzle> {
    let open = |(number, puzzle): (usize, Puzzle)| {
        let is_open = |cell: Cell| (cell.index() + number) % puzzle.board().len() < 3;
        let label = |cell| if is_open(cell) { "?".into() } else { puzzle.goal_label(cell) };
        puzzle.with_goal(&Vec::from_iter(puzzle.board().cells().map(label)).join(" ")).unwrap()
    };
    puzzles().into_iter().chain(puzzles().into_iter().enumerate().step_by(2).map(open)).collect()
}

#[test]
fn no_position_is_overestimated_and_one_whole_group_is_exact() {
    for puzzle in puzzles_and_partial_goals() {
        let (positions, distances) = census(&puzzle);
        for size in [2, 4, 8] {
            let tables = tables(&puzzle, size);
            let plan = tables.plan();
            let exact =
                plan.usual_views()[0].groups.len() == 1 && plan.puzzle().lone_blank().is_some();
            for position in &positions {
                let estimate = TableReading::new(&tables, position).unwrap().estimate();
                let shown = puzzle.write_position(position);
                assert!(estimate <= distances[position], "{shown}");
                assert!(!exact || estimate == distances[position], "{shown}");
                assert_eq!(estimate == 0, puzzle.is_solved(position), "{shown}");
            }
        }
    }
}

/// Checks passes and beams from about `samples` positions, spread evenly over the distances.
fn assert_searches_agree_with_census(puzzle: &Puzzle, samples: usize) {
    let budget = Limits::default().start();
    let (positions, distances) = census(puzzle);
    let tables = tables(puzzle, 3);
    for position in positions.iter().step_by(positions.len().div_ceil(samples)) {
        let (start, distance) =
            (TableReading::new(&tables, position).unwrap(), distances[position]);
        assert!(start.estimate() <= distance);
        // In one piece; in bands and in chosen views; and in bands with little memory.
        for (nodes, memory) in [(0.0, 0), (1e7, u64::MAX), (1e7, 10_000)] {
            let (size, poll) = (PassSize { nodes, memory }, |_| ControlFlow::Continue(()));
            let pass = |bound| TableSearch::new(start.clone()).try_bound(bound, size, &|| 2, &poll);
            assert!((1..distance).all(|bound| matches!(pass(bound), PassEnd::Refuted { .. })));
            let PassEnd::Solved(slides) = pass(distance) else { panic!("no solution") };
            assert_solves(puzzle, position, &slides);
        }

        // A beam that can hold every position is breadth-first search.
        let beam = |most| start.shorten(most, positions.len(), &budget, &mut 0).unwrap();
        let slides = beam(distance + 3).expect("the beam loses nothing");
        assert_solves(puzzle, position, &slides);
        assert_eq!(slides.len(), distance);
        assert!(distance == 0 || beam(distance - 1).is_none());
    }
}

#[test]
fn a_pass_or_a_beam_succeeds_at_the_distance_and_not_before() {
    for puzzle in puzzles_and_partial_goals() {
        assert_searches_agree_with_census(&puzzle, 40);
    }
}

#[test]
fn boards_of_up_to_64_cells_are_indexed_rightly() {
    for (width, height) in [(9, 3), (8, 5), (9, 6), (8, 8)] {
        let rest = |filler: &str| filler.repeat(width * height - 2);
        // A sparse set, and a dense one.
        for goal in [format!("a b{}", rest(" _")), format!("a _{}", rest(" x"))] {
            let puzzle = rectangle(width, height, &goal);
            let (positions, distances) = census(&puzzle);
            let tables = tables(&puzzle, 3);
            for position in positions.iter().step_by(7) {
                let estimate = TableReading::new(&tables, position).unwrap().estimate();
                assert!(estimate <= distances[position]);
                assert_eq!(estimate == 0, puzzle.is_solved(position));
            }
        }
        assert_searches_agree_with_census(
            &rectangle(width, height, &format!("a b{}", rest(" _"))),
            9,
        );
    }
}

#[test]
fn every_instruction_set_searches_the_same_nodes() {
    fn search<const GROUPS: usize>(
        start: &TableReading,
        bound: u32,
        instructions: InstructionSet,
    ) -> (u64, Option<Vec<Slide>>) {
        let progress = NodeStack::<GROUPS>::new(start, bound).search(300_000, instructions);
        let slides =
            progress.first_slides.map(|all| all.iter().map(|&one| start.slide(one)).collect());
        (progress.generated, slides)
    }

    let large = ["fifteen", "hex19", "twenty-four"].map(|name| Puzzle::bundled(name).unwrap());
    let (mut nodes, mut solved) = (0, 0);
    for puzzle in puzzles().into_iter().chain(large) {
        let tables = tables(&puzzle, 3);
        for position in puzzle.shuffles(1).into_iter().flatten().take(2) {
            let start = TableReading::new(&tables, &position).unwrap();
            for bound in [0, 4, 16].map(|slack| start.estimate() as u32 + slack) {
                let run = |set| with_node_size!(start.group_count(), search(&start, bound, set));
                let results = Vec::from_iter(InstructionSet::available().map(run));
                assert!(results.iter().all(|result| *result == results[0]), "{results:?}");
                nodes += results[0].0;
                solved += usize::from(results[0].1.is_some());
            }
        }
    }
    assert!(nodes > 1_000_000 && solved > 20, "{nodes} and {solved}");
}

#[test]
fn with_or_without_two_colours_the_parity_that_is_assumed_is_that_of_the_distance() {
    let mut odd_without_colours = 0;
    for puzzle in puzzles_and_partial_goals() {
        let ((positions, distances), accelerators) =
            (census(&puzzle), Accelerators::new(&puzzle, None));
        let has_colours = puzzle.board().colouring().is_some();
        for position in &positions {
            let Some(parity) = accelerators.parity(&accelerators.reduce(position)) else {
                continue;
            };
            assert_eq!(parity, distances[position] % 2);
            odd_without_colours += parity * usize::from(!has_colours);
        }
    }
    assert!(odd_without_colours > 2000, "{odd_without_colours}");
}

#[test]
fn the_automaton_leaves_a_shortest_way_to_every_position() {
    for puzzle in puzzles() {
        let (positions, distances) = census(&puzzle);
        let small = SmallPuzzle::new(&puzzle).unwrap();
        let budget = Limits::default().start();
        let automaton = pruning::automaton(&small, 3000, &budget).unwrap();
        let goal = small.classes(puzzle.goal());
        let mut depths = HashMap::from([(goal, 0)]);
        let mut level = vec![(goal, PruningState::start(&automaton, lowest(small.blank_homes())))];
        for depth in 1.. {
            let mut next = Vec::new();
            for (classes, state) in level {
                for slide in &automaton[state.transitions()] {
                    let (from, to) = (usize::from(slide.from), usize::from(slide.to));
                    let mut moved = classes;
                    moved.swap(from, to);
                    let legal = classes[from] != BLANK && classes[to] == BLANK;
                    if legal && *depths.entry(moved).or_insert(depth) == depth {
                        next.push((moved, slide.next));
                    }
                }
            }
            next.sort_unstable();
            next.dedup();
            level = next;
            if level.is_empty() {
                break;
            }
        }
        assert!(
            positions
                .iter()
                .all(|position| depths[&small.classes(position)] == distances[position])
        );
    }
}

#[test]
fn goals_that_differ_by_a_symmetry_and_by_labels_share_their_tables() {
    let fingerprint = |goal| SmallPuzzle::new(&rectangle(3, 2, goal)).unwrap().fingerprint();
    assert_eq!(fingerprint("1 2 3 4 5 _"), fingerprint("_ a b c d e"));
    assert_ne!(fingerprint("1 2 3 4 5 _"), fingerprint("1 _ 2 3 4 5"));
    assert_ne!(fingerprint("1 2 3 4 5 _"), fingerprint("1 1 3 4 5 _"));
}

#[test]
fn the_first_shortest_solution_takes_the_first_good_slide_each_time() {
    let budget = Limits::default().start();
    for puzzle in puzzles() {
        let (positions, distances) = census(&puzzle);
        let solver = Solver::new(&puzzle).with_cache(None);
        let mut position = positions.last().unwrap().clone();
        if let Some(fewer) = distances[&position].checked_sub(1) {
            assert_eq!(solver.solve_within(&position, fewer, &budget), Ok(None));
        }
        for slide in solver.first_shortest_solution(&position, &budget).unwrap() {
            let closer =
                |&slide: &Slide| distances[&after(&position, slide)] < distances[&position];
            assert_eq!(position.slides(puzzle.board()).filter(closer).min(), Some(slide));
            position.apply(slide);
        }
        assert!(puzzle.is_solved(&position));
    }
}

#[test]
fn a_panic_at_any_check_leaves_the_solver_as_good_as_new() {
    let puzzle = Puzzle::bundled("hex").unwrap();
    let position = puzzle.read_position("N NE NW E _ W SE SW S").unwrap();
    let limits = Limits::default().threads(1);
    for fatal_check in 0.. {
        let solver = Solver::new(&puzzle).with_cache(None);
        let checks = AtomicUsize::new(0);
        let panicking = limits.clone().cancel_when(move || {
            assert_ne!(checks.fetch_add(1, Ordering::Relaxed), fatal_check, "as the test intends");
            false
        });
        let solve = |limits| solver.solve(&position, Algorithm::IdaStar, limits).found().unwrap();
        if catch_unwind(AssertUnwindSafe(|| solve(&panicking))).is_ok() {
            assert!(solver.accelerators.tiers.tables().is_some(), "the search never upgraded");
            break;
        }
        if fatal_check % 16 == 0 {
            assert_eq!(solve(&limits).slides.len(), 31);
        }
        let _two_searches =
            [solver.accelerators.tiers.begin_search(), solver.accelerators.tiers.begin_search()];
        assert_eq!(
            solver.accelerators.tiers.thread_share(&Limits::default().threads(6).start()),
            3
        );
    }
}
