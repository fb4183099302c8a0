//! The tables and the search over them, against breadth-first search on whole small boards.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::plan::Plan;
use super::small_puzzle::{BLANK, Shape};
use super::{Tables, pruning};
use crate::random::Random;
use crate::solve::ida::pass::Pass;
use crate::solve::ida::with_tables;
use crate::solve::tables::kernel::lookup::Lookups;
use crate::solve::{Solver, table_beam};
use crate::{Board, Limits, Position, Puzzle, Slide};

/// Every position that reaches the goal, nearest first, and the distance of each.
fn census(puzzle: &Puzzle) -> (Vec<Position>, HashMap<Position, usize>) {
    let mut positions = vec![puzzle.goal().clone()];
    let mut distances = HashMap::from([(puzzle.goal().clone(), 0)]);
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

fn tables(puzzle: &Puzzle, size: usize) -> Tables {
    let shape = Arc::new(Shape::new(puzzle).unwrap());
    let plan = Arc::new(Plan::new(&shape, size).unwrap());
    Tables::build(&shape, &plan, "", &|| 2, &Limits::default().start()).unwrap()
}

fn rectangle(width: usize, height: usize, goal: &str) -> Puzzle {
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

#[test]
fn no_position_is_overestimated_and_one_whole_group_is_exact() {
    for puzzle in puzzles() {
        let (positions, distances) = census(&puzzle);
        for size in [2, 4, 8] {
            let tables = tables(&puzzle, size);
            let lookups = Lookups::new(&tables);
            let exact = tables.plan.groups.len() == 1 && tables.shape.lone_blank().is_some();
            for position in &positions {
                let estimate = lookups.read(tables.shape.read(position)).estimate();
                let shown = puzzle.write_position(position);
                assert!(estimate <= distances[position], "{shown}");
                assert!(!exact || estimate == distances[position], "{shown}");
                assert_eq!(estimate == 0, position == puzzle.goal(), "{shown}");
            }
        }
    }
}

#[test]
fn a_pass_succeeds_at_the_distance_and_not_before() {
    let budget = Limits::default().start();
    for puzzle in puzzles() {
        let (positions, distances) = census(&puzzle);
        let tables = tables(&puzzle, 3);
        let lookups = Lookups::new(&tables);
        for position in positions.iter().step_by(positions.len().div_ceil(40)) {
            let (start, distance) =
                (lookups.read(tables.shape.read(position)), distances[position]);
            let pass = |bound| {
                with_tables::pass(&lookups, &start, bound, &|| 2, &|_| ControlFlow::Continue(()))
            };
            assert!((start.estimate()..distance).all(|bound| matches!(pass(bound), Pass::Refuted)));
            let Pass::Solved(slides) = pass(distance) else { panic!("no solution") };
            // A beam as wide as the board is breadth-first search.
            let beamed = table_beam::search(
                &lookups,
                &start,
                (distance + 3, positions.len()),
                &budget,
                &mut 0,
            );
            for slides in [slides].into_iter().chain(beamed.unwrap()) {
                let end = slides.iter().fold(position.clone(), |position, &slide| {
                    assert!(position.allows(puzzle.board(), slide));
                    after(&position, slide)
                });
                assert_eq!(&end, puzzle.goal());
                assert!(slides.len() >= distance);
            }
        }
    }
}

#[test]
fn the_automaton_leaves_a_shortest_way_to_every_position() {
    for puzzle in puzzles() {
        let (positions, _) = census(&puzzle);
        let shape = Shape::new(&puzzle).unwrap();
        let budget = Limits::default().start();
        let automaton = pruning::automaton(&shape, 3000, &budget).unwrap();
        let goal = shape.read(puzzle.goal());
        let mut depths = HashMap::from([(goal, 0)]);
        let mut level =
            vec![(goal, pruning::start(&automaton, shape.blanks.trailing_zeros() as usize))];
        for depth in 1.. {
            let mut next = Vec::new();
            for (classes, state) in level {
                for arrow in &automaton[state.first()..][..state.count()] {
                    let (from, to) = (usize::from(arrow.from), usize::from(arrow.to));
                    let mut moved = classes;
                    moved.swap(from, to);
                    let legal = classes[from] != BLANK && classes[to] == BLANK;
                    if legal && *depths.entry(moved).or_insert(depth) == depth {
                        next.push((moved, arrow.state));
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
        let distances = census(&puzzle).1;
        assert!(
            positions.iter().all(|position| depths[&shape.read(position)] == distances[position])
        );
    }
}

#[test]
fn goals_that_differ_by_a_symmetry_and_by_labels_have_one_shape() {
    let fingerprint = |goal| Shape::new(&rectangle(3, 2, goal)).unwrap().fingerprint();
    assert_eq!(fingerprint("1 2 3 4 5 _"), fingerprint("_ a b c d e"));
    assert_ne!(fingerprint("1 2 3 4 5 _"), fingerprint("1 _ 2 3 4 5"));
    assert_ne!(fingerprint("1 2 3 4 5 _"), fingerprint("1 1 3 4 5 _"));
}

#[test]
fn the_canonical_solution_takes_the_first_good_slide_each_time() {
    let budget = Limits::default().start();
    for puzzle in puzzles() {
        let (positions, distances) = census(&puzzle);
        let solver = Solver::new(&puzzle).with_cache(None);
        let mut position = positions.last().unwrap().clone();
        if let Some(fewer) = distances[&position].checked_sub(1) {
            assert_eq!(solver.within(&position, fewer, &budget), Ok(None));
        }
        for slide in solver.canonical(&position, &budget).unwrap() {
            let closer =
                |&slide: &Slide| distances[&after(&position, slide)] < distances[&position];
            assert_eq!(position.slides(puzzle.board()).filter(closer).min(), Some(slide));
            position.apply(slide);
        }
        assert_eq!(&position, puzzle.goal());
    }
}
