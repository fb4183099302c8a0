//! The textbook searches, linear conflict, a caller's heuristic, search trees and graphs of positions.

use std::cell::Cell;
use std::collections::{HashMap, HashSet};

use movegraph::report::SolveOptions;
use movegraph::solve::{Algorithm, Guide, Heuristic, PositionGraph, Solution, Solver, Weight};
use movegraph::{MethodLimit, Metric, Outcome, Position, Puzzle, Stop};
use serde_json::json;

use super::oracle::{self, Known, after, assert_solves, describe};
use super::{cancelled_at, fifteen, limits, solver};

fn weighted(weight: f64) -> Algorithm {
    Algorithm::WeightedAStar(Weight::new(weight).unwrap())
}

fn eight(position: &str) -> (Puzzle, Position) {
    let puzzle = Puzzle::bundled("eight").unwrap();
    let position = puzzle.read_position(position).unwrap();
    (puzzle, position)
}

/// The Manhattan distance on a rectangle of this `width`.
fn manhattan(puzzle: &Puzzle, width: usize, position: &Position) -> f64 {
    let distance = |(at, token)| {
        let home = puzzle.goal().tokens().iter().position(|own| own == token).unwrap();
        usize::abs_diff(at % width, home % width) + usize::abs_diff(at / width, home / width)
    };
    let tokens = position.tokens().iter().enumerate().filter(|(_, token)| !token.is_blank());
    tokens.map(distance).sum::<usize>() as f64
}

fn children(puzzle: &Puzzle, position: &Position) -> Vec<Position> {
    let mut slides = puzzle.slides(position);
    slides.sort_by_key(|slide| (slide.to, slide.from));
    slides.into_iter().map(|slide| after(position, &[slide])).collect()
}

/// The nodes generated, the nodes expanded, and the largest frontier.
type Counts = [u64; 3];

type Estimate<'a> = &'a dyn Fn(&Position) -> f64;

fn counts(solution: &Solution) -> Counts {
    [solution.nodes, solution.expanded.unwrap(), solution.frontier.unwrap()]
}

/// Best-first search on a plain list, by the least `rank` of a depth and a position, and then the newest.
fn plain_best_first(
    puzzle: &Puzzle,
    start: &Position,
    reopens: bool,
    rank: impl Fn(f64, &Position) -> f64,
) -> Counts {
    let mut frontier = vec![(rank(0.0, start), start.clone())];
    let mut depths = HashMap::from([(start.clone(), 0.0)]);
    let [mut generated, mut expanded, mut largest] = [0, 0, 1];
    loop {
        let best =
            (0..frontier.len()).rev().min_by(|&a, &b| frontier[a].0.total_cmp(&frontier[b].0));
        let (_, position) = frontier.remove(best.unwrap());
        if puzzle.is_solved(&position) {
            return [generated, expanded, largest];
        }
        expanded += 1;
        let depth = depths[&position] + 1.0;
        for child in children(puzzle, &position) {
            generated += 1;
            if depths.get(&child).is_none_or(|&known| reopens && depth < known) {
                depths.insert(child.clone(), depth);
                frontier.retain(|(_, waiting)| *waiting != child);
                frontier.push((rank(depth, &child), child));
            }
        }
        largest = largest.max(frontier.len() as u64);
    }
}

/// One recursive pass of IDA* with one blank. It returns the next bound, unless it reaches the goal.
fn plain_pass(
    puzzle: &Puzzle,
    path: &[Position],
    bound: f64,
    estimate: Estimate,
    counts: &mut Counts,
) -> Option<f64> {
    let (last, earlier) = path.split_last().unwrap();
    let total = earlier.len() as f64 + estimate(last);
    if total > bound {
        return Some(total);
    }
    counts[2] = counts[2].max(path.len() as u64);
    if puzzle.is_solved(last) {
        return None;
    }
    counts[1] += 1;
    let mut next_bound = f64::INFINITY;
    for child in children(puzzle, last).into_iter().filter(|child| earlier.last() != Some(child)) {
        counts[0] += 1;
        let longer = [path, &[child]].concat();
        next_bound = next_bound.min(plain_pass(puzzle, &longer, bound, estimate, counts)?);
    }
    Some(next_bound)
}

#[test]
fn the_counts_are_those_of_plain_searches() {
    let puzzle = oracle::puzzle("width = 3, height = 2", "goal = '1 2 3/4 5 _'");
    let (known, solver) = (Known::all(&puzzle), solver(&puzzle));
    let distance = |position: &Position| manhattan(&puzzle, 3, position);
    // This one is fractional, inconsistent, and at times negative or too high.
    let rough = |position: &Position| match position.blanks().next().unwrap().index() % 3 {
        0 => 1.25 * distance(position),
        column => distance(position) - 1.5 * column as f64,
    };
    let own = |position: &Position| Some(rough(position));
    let guides: [(Guide, Estimate); 2] =
        [(Heuristic::Distance.into(), &distance), (Guide::Own(&own), &rough)];
    for (start, _) in known.spread(40) {
        let plain = |algorithm| counts(&solver.solve(start, algorithm, &limits()).found().unwrap());
        assert_eq!(plain(Algorithm::Bfs), plain_best_first(&puzzle, start, true, |g, _| g));
        assert_eq!(plain(Algorithm::Dfs), plain_best_first(&puzzle, start, false, |g, _| -g));
        for (guide, h) in guides {
            let ours = |algorithm| {
                counts(&solver.attempt_with(start, algorithm, guide, &limits()).0.found().unwrap())
            };
            for (algorithm, weight) in [(Algorithm::AStar, 1.0), (weighted(2.5), 2.5)] {
                let twin = plain_best_first(&puzzle, start, true, |g, at| g + weight * h(at));
                assert_eq!(ours(algorithm), twin, "{algorithm:?} {guide:?}");
            }
            let greedy = plain_best_first(&puzzle, start, false, |_, at| h(at));
            assert_eq!(ours(Algorithm::Greedy), greedy);
            let (mut bound, mut twin, path) = (h(start), [0; 3], [start.clone()]);
            while let Some(next_bound) = plain_pass(&puzzle, &path, bound, h, &mut twin) {
                bound = next_bound;
            }
            assert_eq!(ours(Algorithm::IdaStar), twin, "{guide:?}");
        }
    }
}

#[test]
fn searches_that_may_miss_the_shortest_solution_claim_only_what_is_true() {
    let mut longer = 0;
    for puzzle in oracle::assorted() {
        let (known, solver) = (Known::all(&puzzle), solver(&puzzle));
        for (position, distance) in known.spread(4) {
            for (algorithm, most) in [
                (Algorithm::Dfs, usize::MAX),
                (Algorithm::Greedy, usize::MAX),
                (weighted(3.0), 3 * distance),
                (weighted(1e300), usize::MAX),
                (weighted(0.5), distance),
            ] {
                let found = solver.solve(position, algorithm, &limits()).found().unwrap();
                let case = format!("{algorithm:?}: {}", describe(&puzzle, position));
                assert_solves(&puzzle, position, &found.slides);
                assert!(found.lower_bound <= distance && found.length <= most, "{case}");
                assert_eq!(found.optimal, found.lower_bound == found.length, "{case}");
                assert!(found.optimal || most != distance, "{case}");
                longer += usize::from(found.length > distance);
            }
        }
    }
    assert!(longer > 100, "{longer}");
}

/// The value of `heuristic` at `position`.
fn estimate(solver: &Solver, position: &Position, heuristic: Heuristic) -> f64 {
    let tree = solver.search_tree(position, Algorithm::Greedy, heuristic, usize::MAX, &limits());
    tree.unwrap().found().unwrap().nodes[0].estimate
}

#[test]
fn linear_conflict_never_overestimates() {
    for (board, goal) in [
        ("width = 3, height = 2", "1 2 3/4 5 _"),
        ("width = 4, height = 2", "1 2 3 4/5 _ _ _"),
        ("width = 3, height = 3", "_ 1 _/2 3 4/_ _ _"),
        ("width = 4, height = 2", "1 2 3 3/_ 4 4 _"),
        ("width = 3, height = 2", "1 2 3/? ? ?"),
        ("width = 4, height = 2, walls = [['B1', 'C1']]", "1 2 _ _/3 4 _ 5"),
        ("map = \"o o o\\no . o\\no o o\"", "1 2 3/_ _/4 _ _"),
        ("grid = 'hex', radius = 1", "1 2/3 4 5/6 _"),
        ("grid = 'hex', radius = 1", "1 2/3 4 5/_ _"),
        ("grid = 'hex-flat', width = 3, height = 2", "1 2 3 4 5 _"),
    ] {
        for metric in [Metric::Slide, Metric::Run] {
            let puzzle = oracle::puzzle(board, &format!("goal = '{goal}'")).with_metric(metric);
            Heuristic::LinearConflict.check(&puzzle).unwrap();
            let (known, solver) = (Known::all(&puzzle), solver(&puzzle));
            // A tree shows the estimates of many positions. Each one that no tree has met yet starts another.
            let mut unmet: HashSet<&Position> = known.order.iter().collect();
            for start in known.order.iter().rev() {
                if unmet.contains(start) {
                    let heuristic = Heuristic::LinearConflict;
                    let tree = solver.search_tree(
                        start,
                        Algorithm::Greedy,
                        heuristic,
                        usize::MAX,
                        &limits(),
                    );
                    for node in tree.unwrap().found().unwrap().nodes {
                        let distance = known.distances[&node.position] as f64;
                        assert!(node.estimate <= distance, "{}", describe(&puzzle, &node.position));
                        unmet.remove(&node.position);
                    }
                }
            }
            let gains = |(position, _): (&Position, usize)| {
                estimate(&solver, position, Heuristic::LinearConflict)
                    > estimate(&solver, position, Heuristic::Distance)
            };
            assert!(metric == Metric::Run || known.spread(200).any(gains), "{board} {goal}");
        }
    }
}

#[test]
fn linear_conflict_counts_the_tokens_that_must_leave_and_not_the_pairs() {
    for (text, detours) in [("3 1 2/4 5 6/7 8 _", 2.0), ("3 2 1/4 5 6/8 7 _", 6.0)] {
        let (puzzle, position) = eight(text);
        let ours = estimate(&solver(&puzzle), &position, Heuristic::LinearConflict);
        assert_eq!(ours, manhattan(&puzzle, 3, &position) + detours, "{text}");
    }
    for board in ["wrap = 'both'", "moves = 'king'", "links = [['A1', 'C2']]", "depth = 2"] {
        let puzzle = oracle::puzzle(&format!("width = 3, height = 3, {board}"), "");
        assert!(Heuristic::LinearConflict.check(&puzzle).is_err(), "{board}");
    }
}

#[test]
fn no_heuristic_of_a_callers_can_mislead_the_solver() {
    let wild = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 1e300, -7.5, 0.1, 0.0, -0.0];
    for puzzle in oracle::assorted().into_iter().step_by(3) {
        let (known, solver) = (Known::all(&puzzle), solver(&puzzle));
        let (position, distance) =
            known.spread(usize::MAX).find(|&(_, distance)| distance < 7).unwrap();
        let calls = Cell::new(0);
        for stride in [0, 1, 3] {
            let erratic = |seen: &Position| {
                assert!(known.distances.contains_key(seen), "{}", describe(&puzzle, seen));
                Some(wild[calls.replace(calls.get() + stride) % wild.len()])
            };
            for algorithm in
                [Algorithm::AStar, Algorithm::Greedy, weighted(0.0), Algorithm::IdaStar]
            {
                let limits = cancelled_at(30_000).memory(1 << 22);
                let (outcome, effort) =
                    solver.attempt_with(position, algorithm, Guide::Own(&erratic), &limits);
                assert!(effort.lower_bound <= distance);
                match outcome {
                    Outcome::Found(found) => {
                        assert_solves(&puzzle, position, &found.slides);
                        assert!(!found.optimal);
                    }
                    Outcome::GaveUp(_) => assert!(stride > 0),
                    Outcome::Impossible(proof) => panic!("{proof}"),
                }
            }
        }
    }
}

#[test]
fn a_callers_heuristic_can_stop_the_search_and_cannot_outgrow_the_memory() {
    let puzzle = fifteen(Metric::Slide);
    let (solver, start) = (solver(&puzzle), puzzle.shuffles(1).unwrap().next().unwrap());
    for algorithm in [Algorithm::AStar, Algorithm::Greedy, Algorithm::IdaStar] {
        let calls = Cell::new(0);
        let tiring = |_: &Position| (calls.replace(calls.get() + 1) < 50).then_some(1.0);
        let (outcome, effort) =
            solver.attempt_with(&start, algorithm, Guide::Own(&tiring), &limits());
        assert_eq!((outcome, calls.get()), (Outcome::GaveUp(Stop::Cancelled), 51));
        assert!(effort.nodes > 30 && effort.expanded > Some(10), "{effort:?}");

        let plunging = |position: &Position| Some(if *position == start { 1e9 } else { 0.0 });
        let little = limits().memory(1 << 20);
        let (outcome, _) = solver.attempt_with(&start, algorithm, Guide::Own(&plunging), &little);
        assert!(matches!(outcome, Outcome::GaveUp(Stop::Memory { .. })), "{outcome:?}");
    }
}

#[test]
fn a_tree_is_the_search_that_was_made() {
    for puzzle in oracle::assorted() {
        let (known, solver) = (Known::within(&puzzle, 4), solver(&puzzle));
        let start = known.order.last().unwrap();
        for algorithm in [Algorithm::AStar, Algorithm::Greedy, weighted(4.0), Algorithm::IdaStar] {
            let guide = Heuristic::Misplaced;
            let tree = |most| solver.search_tree(start, algorithm, guide, most, &limits()).unwrap();
            let whole = tree(usize::MAX).found().unwrap();
            assert_eq!((&whole.nodes[0].position, whole.nodes[0].parent), (start, None));
            for node in &whole.nodes[1..] {
                let parent = &whole.nodes[node.parent.unwrap()];
                assert!(oracle::moves(&puzzle, &parent.position).contains(&node.slides));
                assert_eq!(node.position, after(&parent.position, &node.slides));
                assert_eq!(node.depth, parent.depth + 1);
                assert!(parent.expanded.unwrap() < node.expanded.unwrap_or(usize::MAX));
            }
            assert!(puzzle.is_solved(&whole.nodes[whole.goal].position));
            let mut order = Vec::from_iter(whole.nodes.iter().filter_map(|node| node.expanded));
            order.sort_unstable();
            assert!(order.iter().copied().eq(0..order.len()));
            let (_, effort) = solver.attempt_with(start, algorithm, guide, &limits());
            assert!(algorithm == Algorithm::IdaStar || effort.expanded == Some(order.len() as u64));
            let most = whole.nodes.len() - 1;
            assert_eq!(tree(most), Outcome::GaveUp(Stop::Method(MethodLimit::TreeNodes { most })));
        }
    }
}

#[test]
fn a_graph_has_every_position_move_and_distance() {
    for puzzle in oracle::assorted().into_iter().filter(|puzzle| puzzle.board().len() < 8) {
        let known = Known::all(&puzzle);
        let start = known.order.last().unwrap();
        let graph = PositionGraph::new(&puzzle, start, usize::MAX, &limits()).found().unwrap();
        assert_eq!(&graph.positions[0], start);
        let mut neighbours = vec![HashSet::new(); graph.positions.len()];
        for made in &graph.moves {
            let [from, to] = [made.from, made.to].map(|index| graph.positions[index].clone());
            assert_eq!(after(&from, &made.slides), to);
            assert!(neighbours[made.from].insert(to) && neighbours[made.to].insert(from));
        }
        for (index, position) in graph.positions.iter().enumerate() {
            let moves = oracle::moves(&puzzle, position);
            assert_eq!(neighbours[index], moves.iter().map(|made| after(position, made)).collect());
            assert_eq!(graph.distances[index], Some(known.distances[position]));
        }
        let most = graph.positions.len() - 1;
        let too_large = Stop::Method(MethodLimit::GraphPositions { most });
        assert_eq!(PositionGraph::new(&puzzle, start, most, &limits()), Outcome::GaveUp(too_large));
    }
    let square = oracle::puzzle("width = 2, height = 2", "");
    let unsolvable = square.read_position("2 1/3 _").unwrap();
    let graph = PositionGraph::new(&square, &unsolvable, 12, &limits()).found().unwrap();
    assert_eq!(graph.distances, [None; 12]);
    let (large, little) = (fifteen(Metric::Slide), limits().memory(1 << 20));
    let outcome = PositionGraph::new(&large, large.goal(), usize::MAX, &little);
    assert!(matches!(outcome, Outcome::GaveUp(Stop::Memory { .. })));
}

#[test]
fn options_choose_the_search_and_report_its_counts() {
    let (puzzle, position) = eight("4 1 3/7 2 6/5 8 _");
    let (solver, none) = (solver(&puzzle), SolveOptions::default());
    let ask = |options: SolveOptions| {
        json!(options.ask(&puzzle, &solver, position.clone(), &limits()).unwrap())
    };
    let by = |name: &str| SolveOptions { algorithm: Some(name.parse().unwrap()), ..none };
    for (name, is_counted) in
        [("auto", false), ("quick", false), ("idastar", false), ("greedy", true), ("ASTAR", true)]
    {
        let answer = ask(by(name));
        assert_eq!(
            [&answer["expanded"], &answer["frontier"]].map(|count| count.is_u64()),
            [is_counted; 2]
        );
    }
    let own = |position: &Position| Some(manhattan(&puzzle, 3, position));
    let ask_own = |options: SolveOptions| {
        options.ask_with_own(&puzzle, &solver, position.clone(), &own, &limits())
    };
    let answer = json!(ask_own(none).unwrap());
    assert_eq!((&answer["heuristic"], &answer["optimal"]), (&json!("own"), &json!(false)));
    assert_eq!(answer["nodes"], ask(by("astar"))["nodes"]);
    for options in [by("dfs"), by("quick"), SolveOptions { all: true, ..none }] {
        assert!(ask_own(options).is_err(), "{options:?}");
    }
    assert!(by("quick").search_tree(&puzzle, &solver, &position, None, 100, &limits()).is_err());
    let error = "a-star".parse::<Algorithm>().unwrap_err().to_string();
    assert!(error.contains("did you mean `astar`"), "{error}");
}
