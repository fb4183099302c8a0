//! Passes in chosen views against breadth-first search, and sampled sizes against counted ones.

use std::ops::ControlFlow::{self, Continue};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::TableSearch;
use super::bands::PassSize;
use super::path::pass_from;
use super::sampling::pass_size;
use super::views::{Choice, Chooser};
use crate::host::Budget;
use crate::solve::search::{PassEnd, Poll};
use crate::solve::tables::build::build;
use crate::solve::tables::kernel::{TableReading, Tables};
use crate::solve::tables::plan::TierPlan;
use crate::solve::tables::pruning;
use crate::solve::tables::small_puzzle::SmallPuzzle;
use crate::solve::tables::tests::{assert_solves, census, rectangle, tables};
use crate::solve::tiers::{Cut, Divisible, Pass};
use crate::{Limits, Puzzle};

fn go_on(_: u64) -> ControlFlow<()> {
    Continue(())
}

fn tables_with_pool(puzzle: &Puzzle, size: usize) -> Arc<Tables> {
    let plan = TierPlan::new(&Arc::new(SmallPuzzle::new(puzzle).unwrap()), size).unwrap();
    let plan = plan.with_pool(size).expect("a pool is affordable");
    Arc::new(build(&plan, "a test", &|| 1, &Limits::default().start()).unwrap())
}

/// The nodes that `pass` generates, given a poll. It must find no solution.
fn nodes_of(pass: impl FnOnce(&(dyn Fn(u64) -> ControlFlow<()> + Sync)) -> PassEnd) -> u64 {
    let nodes = AtomicU64::new(0);
    let end = pass(&|more| go_on(nodes.fetch_add(more, Ordering::Relaxed)));
    assert!(matches!(end, PassEnd::Refuted { .. }));
    nodes.into_inner()
}

#[test]
fn any_views_and_any_floor_succeed_at_the_distance_and_not_before() {
    let hex = Puzzle::bundled("hex7").unwrap();
    for puzzle in [rectangle(4, 2, "1 2 3 4 5 6 7 _"), rectangle(3, 2, "1 _ 2 3 4 5"), hex] {
        let (tables, (positions, distances)) = (tables_with_pool(&puzzle, 3), census(&puzzle));
        for position in positions.iter().skip(1).step_by(positions.len() / 60) {
            let start = TableReading::new(&tables, position).unwrap();
            let distance = distances[position];
            let goal = &tables.plan().puzzle().goals()[0];
            let known = [goal, start.classes()].map(|end| tables.plan().views_to(end).len());
            for counts in [[0, 4], [1, 1], [2, 2], [3, 1], [1, 3]] {
                let choice = [0, 1].map(|way| Vec::from_iter(0..known[way].min(counts[way])));
                let pass = |bound: usize, floor: usize, nodes: f64| {
                    let chooser = Chooser::new(&start, bound as u32, &go_on).continue_value();
                    let ends = chooser.unwrap().searches(&choice, floor as u32).unwrap();
                    let size = PassSize { nodes, memory: u64::MAX };
                    pass_from(&start, &ends, bound, size, &|| 1, &go_on)
                };
                let shorter = distance.saturating_sub(2).max(1);
                let is_refuted = matches!(pass(shorter, shorter, 0.0), PassEnd::Refuted { .. });
                assert!(is_refuted || shorter == distance);
                // In one piece, and in bands.
                for (floor, nodes) in [(distance - 1, 0.0), (distance, 1e7), (distance + 2, 0.0)] {
                    let PassEnd::Solved(slides) = pass(distance, floor, nodes) else {
                        panic!("{}: {choice:?}, floor {floor}", puzzle.write_position(position))
                    };
                    assert_solves(&puzzle, position, &slides);
                    assert_eq!(slides.len(), distance);
                }
            }
        }
    }
}

#[test]
fn a_pool_has_views_for_the_blank_on_every_cell() {
    for (name, size) in [("twenty-four", 6), ("hex19", 7)] {
        let puzzle = Arc::new(SmallPuzzle::new(&Puzzle::bundled(name).unwrap()).unwrap());
        let plan = TierPlan::new(&puzzle, size).unwrap();
        for blank in 0..puzzle.len() {
            let mut target = puzzle.goals()[0];
            target.swap(blank, puzzle.lone_blank().unwrap());
            let views = plan.views_to(&target);
            assert!(views.len() >= 2, "{name}, cell {blank}");
            for view in views {
                let mut classes = Vec::from_iter(view.groups.into_iter().flat_map(|it| it.classes));
                classes.sort_unstable();
                assert!(classes.into_iter().eq(0..puzzle.token_count() as u8));
            }
        }
    }
}

#[test]
fn a_sample_comes_close_to_the_size_of_a_pass() {
    let puzzle = Puzzle::bundled("twenty-four").unwrap();
    let tables = tables(&puzzle, 3);
    for position in puzzle.shuffles(1).unwrap().take(3) {
        let start = TableReading::new(&tables, &position).unwrap();
        let bound = start.estimate() as u32 + 6;
        let size = |width| pass_size(&start, bound, width, &go_on).continue_value().unwrap();
        let (whole, sampled) = (size(usize::MAX), size(100));
        assert!(sampled != whole && (0.6..1.6).contains(&(sampled / whole)), "{sampled} {whole}");

        // Each node that a pass expands generates a few.
        let (ends, size) = ([start.clone()], PassSize::default());
        let nodes = nodes_of(|poll| pass_from(&start, &ends, bound as usize, size, &|| 1, poll));
        let most = pruning::most_choices(tables.plan().puzzle()) as f64;
        assert!((whole..most * whole).contains(&(nodes as f64)), "{nodes} {whole}");
    }
}

#[test]
fn chosen_views_make_passes_smaller() {
    let puzzle = Puzzle::bundled("twenty-four").unwrap();
    let tables = tables_with_pool(&puzzle, 3);
    let (mut usual, mut chosen) = (0, 0);
    for position in puzzle.shuffles(1).unwrap().take(3) {
        let start = TableReading::new(&tables, &position).unwrap();
        let (bound, size) = (start.estimate() + 6, PassSize::default());
        let chooser = Chooser::new(&start, bound as u32, &go_on).continue_value().unwrap();
        let ends = chooser.climb(Choice::default(), 16, 1).continue_value().unwrap().searches;
        usual +=
            nodes_of(|poll| TableSearch::new(start.clone()).try_bound(bound, size, &|| 1, poll));
        chosen += nodes_of(|poll| pass_from(&start, &ends, bound, size, &|| 1, poll));
    }
    assert!(chosen < usual, "{chosen} and {usual}");
}

#[test]
fn choosing_views_ends_when_the_poll_says_so() {
    let puzzle = Puzzle::bundled("twenty-four").unwrap();
    let position = puzzle.shuffles(1).unwrap().next().unwrap();
    let start = TableReading::new(&tables(&puzzle, 3), &position).unwrap();
    let polls = AtomicU64::new(0);
    let stop = |_| {
        polls.fetch_add(1, Ordering::Relaxed);
        ControlFlow::Break(())
    };
    let size = PassSize { nodes: 1e12, memory: u64::MAX };
    let end = TableSearch::new(start.clone()).try_bound(start.estimate() + 30, size, &|| 1, &stop);
    assert!(matches!(end, PassEnd::Interrupted) && polls.into_inner() == 1);
}

#[test]
fn the_parts_of_a_pass_in_chosen_views_add_up_to_the_whole() {
    fn pass<'a>(bound: usize, budget: &'a Budget, poll: Poll<'a>) -> Pass<'a> {
        // The forecast is long enough for the pass to choose its views.
        Pass { bound, forecast: 4e6, memory: u64::MAX, threads: &|| 1, budget, poll }
    }
    let (puzzle, budget) = (Puzzle::bundled("twenty-four").unwrap(), Limits::default().start());
    let position = puzzle.shuffles(1).unwrap().next().unwrap();
    let start = TableReading::new(&tables_with_pool(&puzzle, 3), &position).unwrap();
    let (bound, mut search) = (start.estimate() + 10, TableSearch::new(start));
    let cut = search.cut(pass(bound, &budget, &go_on), 5).continue_value().unwrap();
    assert!(cut.views.is_some());

    let nodes = |parts, number| {
        let cut = Cut { parts, ..cut.clone() };
        nodes_of(|poll| search.search_part(&cut, number, pass(bound, &budget, poll)).unwrap())
    };
    // Each part makes the frontier again, but does not count those nodes.
    assert_eq!(nodes(1 << 20, 0), 0);
    let parts = Vec::from_iter((0..5).map(|number| nodes(5, number)));
    assert!(!parts.contains(&0), "{parts:?}");
    assert_eq!(parts.iter().sum::<u64>(), nodes(1, 0));
}
