//! Wildcards, runs, every shortest solution, reviews and heuristics, against enumeration.

mod at_most;
mod command;
mod oracle;
mod textbook;

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::graphs::Dice;
use movegraph::census::{Census, Distances};
use movegraph::levels::{Campaign, Generator, Request};
use movegraph::solve::{self, Algorithm, Heuristic, Solver};
use movegraph::{Limits, Metric, Obstacle, Outcome, Position, Puzzle, Slide, Stop};
use oracle::{Known, assert_solves, describe};

fn limits() -> Limits {
    Limits::default().threads(1)
}

fn solver(puzzle: &Puzzle) -> Solver {
    Solver::new(puzzle).with_cache(None)
}

fn fifteen(metric: Metric) -> Puzzle {
    Puzzle::bundled("fifteen").unwrap().with_metric(metric)
}

/// Limits that cancel the work at its check with this number.
fn cancelled_at(check: usize) -> Limits {
    let checks = AtomicUsize::new(0);
    limits().cancel_when(move || checks.fetch_add(1, Ordering::Relaxed) >= check)
}

#[test]
fn wildcard_goals_are_reached_from_just_the_positions_that_enumeration_finds() {
    let mut dice = Dice(5);
    let mut puzzles = Vec::from_iter(crate::graphs::small_puzzles().into_iter().step_by(3));
    for blanks in [1, 1, 1, 2] {
        let goal = Vec::from_iter((1..8_usize).map(|number| number.saturating_sub(blanks)));
        puzzles.push(crate::graphs::puzzle(&crate::graphs::theta([1, 2, 2]), &goal));
    }
    for blanks in (0..60).map(|turn| 1 + turn % 4) {
        puzzles.push(crate::graphs::puzzle(&dice.graph(7), &dice.goal(7, blanks)));
    }
    let mut unmet = 0;
    for puzzle in puzzles.iter().map(|whole| oracle::with_wildcards(whole, &mut dice)) {
        let known = Known::all(&puzzle);
        for position in oracle::arrangements(&puzzle) {
            let reason = puzzle.unsolvable(&position);
            let is_known = known.distances.contains_key(&position);
            assert_eq!(reason.is_none(), is_known, "{}", describe(&puzzle, &position));
            unmet += usize::from(
                reason.is_some_and(|why| matches!(why.obstacle, Obstacle::Unmet { .. })),
            );
        }
        let solver = solver(&puzzle);
        for (position, distance) in known.spread(2) {
            let solve = |algorithm| solver.solve(position, algorithm, &limits()).found().unwrap();
            assert_solves(&puzzle, position, &solve(Algorithm::Quick).slides);
            assert_eq!(solve(Algorithm::Auto).length, distance, "{}", describe(&puzzle, position));
        }
    }
    assert!(unmet > 10_000, "{unmet}");
}

#[test]
fn every_algorithm_and_heuristic_finds_the_distance_in_either_metric() {
    for puzzle in oracle::assorted() {
        let (known, solver) = (Known::all(&puzzle), solver(&puzzle));
        for (position, distance) in known.spread(2000) {
            assert!(solve::lower_bound(&puzzle, position) <= distance);
            assert_eq!(puzzle.is_solved(position), distance == 0);
        }
        for (position, distance) in known.spread(10) {
            let check = |outcome: Outcome<solve::Solution>| {
                let found = outcome.found().unwrap();
                assert_solves(&puzzle, position, &found.slides);
                let got = (found.length, found.optimal, found.metric);
                assert_eq!(
                    got,
                    (distance, true, puzzle.metric()),
                    "{}",
                    describe(&puzzle, position)
                );
            };
            for algorithm in [Algorithm::Auto, Algorithm::Bfs, Algorithm::AStar, Algorithm::IdaStar]
            {
                check(solver.solve(position, algorithm, &limits()));
            }
            for &(_, heuristic) in Heuristic::NAMES {
                check(solver.attempt_with(position, Algorithm::AStar, heuristic, &limits()).0);
                if distance < 9 {
                    check(
                        solver.attempt_with(position, Algorithm::IdaStar, heuristic, &limits()).0,
                    );
                }
            }
            let quick = solver.solve(position, Algorithm::Quick, &limits()).found().unwrap();
            assert_solves(&puzzle, position, &quick.slides);
            assert!((quick.lower_bound..=quick.length).contains(&distance));
        }
    }
}

#[test]
fn a_run_is_one_push() {
    for puzzle in oracle::assorted().into_iter().filter(|each| each.metric() == Metric::Run) {
        for (position, _) in Known::within(&puzzle, 3).spread(20) {
            let moves = oracle::moves(&puzzle, position);
            for run in &moves {
                for next in oracle::after(position, run).slides(puzzle.board()) {
                    let longer = [&run[..], &[next]].concat();
                    assert_eq!(puzzle.length(&longer), if moves.contains(&longer) { 1 } else { 2 });
                }
            }
        }
    }
}

#[test]
fn a_census_counts_what_enumeration_does() {
    for puzzle in oracle::assorted() {
        let known = Known::all(&puzzle);
        let layers = known.order.chunk_by(|a, b| known.distances[a] == known.distances[b]);
        let counts = Vec::from_iter(layers.map(|layer| layer.len() as u64));
        assert_eq!(Census::new(&puzzle, &limits()).found().unwrap().counts, counts);
        let distances = Distances::new(&puzzle, &limits()).found().unwrap();
        for (position, distance) in known.spread(30) {
            assert_eq!(distances.distance(position), Some(distance));
        }
    }
}

#[test]
fn fewest_runs_agree_with_a_census_where_the_tables_are_far_from_exact() {
    let puzzle = oracle::puzzle("width = 5, height = 2", "metric = 'run'");
    let distances = Distances::new(&puzzle, &limits()).found().unwrap();
    assert_eq!(distances.counts().len() - 1, 36);
    let solver = solver(&puzzle);
    for (threads, position) in (1..=3).cycle().zip(puzzle.shuffles(1).unwrap().take(60)) {
        let found = solver.solve(&position, Algorithm::IdaStar, &limits().threads(threads));
        assert_eq!(found.found().map(|found| found.length), distances.distance(&position));
    }
}

#[test]
fn threads_that_share_a_pass_in_runs_generate_each_node_once() {
    let puzzle = fifteen(Metric::Run);
    let position = puzzle.shuffles(4).unwrap().next().unwrap();
    // Only the smallest tables fit.
    let solve = |threads| {
        let limits = limits().memory(3 << 20).threads(threads);
        solver(&puzzle).solve(&position, Algorithm::IdaStar, &limits).found().unwrap()
    };
    let (alone, shared) = (solve(1), solve(3));
    assert_solves(&puzzle, &position, &shared.slides);
    assert_eq!(shared.length, alone.length);
    assert!(alone.nodes > 1_000_000 && shared.nodes < 2 * alone.nodes, "{alone:?} {shared:?}");
}

#[test]
fn beyond_proof_there_is_a_solution_and_a_bound() {
    let row = "1 2 3 4 5 6 7".to_owned() + &" ?".repeat(42);
    for tokens in ["metric = 'run'".to_owned(), format!("goal = '{row}'")] {
        let puzzle = oracle::puzzle("width = 7, height = 7", &tokens);
        let position = puzzle.shuffles(1).unwrap().next().unwrap();
        let found = solver(&puzzle).solve(&position, Algorithm::Auto, &cancelled_at(3000));
        let found = found.found().unwrap();
        assert_solves(&puzzle, &position, &found.slides);
        assert!(!found.optimal && (20..found.length).contains(&found.lower_bound));
    }
}

#[test]
fn a_few_wildcards_cost_few_more_nodes_than_the_whole_goal() {
    let whole = fifteen(Metric::Slide);
    let solve_all = |puzzle: &Puzzle| {
        let solver = solver(puzzle);
        let solve = |position| solver.solve(&position, Algorithm::Auto, &limits()).found().unwrap();
        Vec::from_iter(whole.shuffles(2).unwrap().take(5).map(solve))
    };
    let [exact, open] =
        [&whole, &whole.with_goal("1 2 3 4/5 6 7 8/9 10 11 12/13 ? ? ?").unwrap()].map(solve_all);
    for (exact, open) in exact.iter().zip(&open) {
        assert!(open.optimal && open.length <= exact.length, "{exact:?} {open:?}");
    }
    let [exact, open] = [exact, open].map(|all| all.iter().map(|one| one.nodes).sum::<u64>());
    assert!(open < 8 * exact, "{open} against {exact}");
}

#[test]
fn asking_for_runs_gives_fewer_than_the_answer_in_slides_has() {
    let slides = Puzzle::bundled("twenty-four").unwrap();
    let (runs, position) =
        (slides.with_metric(Metric::Run), slides.shuffles(1).unwrap().next().unwrap());
    let solve = |puzzle, limits| solver(puzzle).solve(&position, Algorithm::Auto, &limits).found();
    // The limit on memory keeps the tables of slides small.
    let in_slides = solve(&slides, cancelled_at(6000).memory(40 << 20)).unwrap();
    let in_runs = solve(&runs, cancelled_at(20_000).memory(1 << 30)).unwrap();
    assert_solves(&runs, &position, &in_runs.slides);
    assert!(in_runs.length < runs.length(&in_slides.slides), "{} runs", in_runs.length);
}

#[test]
fn the_first_row_and_the_fringe_are_proven_in_little_memory_too() {
    let start = "9 15 _ 3/1 10 13 14/5 6 2 7/12 8 11 4";
    for (goal, length) in
        [("1 2 3 4/? ? ? ?/? ? ? ?/? ? ? ?", 24), ("1 2 3 4/5 ? ? ?/9 ? ? ?/13 ? ? ?", 35)]
    {
        let puzzle = fifteen(Metric::Slide).with_goal(goal).unwrap();
        let position = puzzle.read_position(start).unwrap();
        for limits in [limits(), limits().memory(1 << 20)] {
            let found = solver(&puzzle).solve(&position, Algorithm::Auto, &limits).found().unwrap();
            assert_eq!((found.length, found.optimal), (length, true));
        }
    }
}

/// Puzzles with the positions near their goals. The last two are too large for a census.
fn questioned() -> Vec<(Puzzle, Known)> {
    let small = oracle::assorted().into_iter().map(|puzzle| (puzzle, 10));
    let all = small.chain([(fifteen(Metric::Slide), 13), (fifteen(Metric::Run), 8)]);
    all.map(|(puzzle, most)| (puzzle.clone(), Known::within(&puzzle, most))).collect()
}

#[test]
fn every_shortest_solution_is_counted_and_listed_once() {
    let mut several = 0;
    for (puzzle, known) in questioned() {
        let solver = solver(&puzzle);
        for (position, _) in known.spread(if puzzle.board().len() > 9 { 200 } else { 8 }) {
            let all = solver.all_shortest(position, &limits()).0.found().unwrap();
            let mut listed = Vec::from_iter(all.solutions());
            listed.sort();
            assert_eq!(
                listed,
                known.shortest(&puzzle, position),
                "{}",
                describe(&puzzle, position)
            );
            assert_eq!(all.count(), listed.len().to_string());
            several += usize::from(listed.len() > 1 && puzzle.board().len() > 9);
        }
    }
    assert!(several > 5, "{several}");
}

#[test]
fn slides_round_a_ring_are_one_solution_however_they_are_cut_into_runs() {
    let torus = Puzzle::bundled("torus").unwrap().with_metric(Metric::Run);
    let position = torus.replay(torus.goal(), &torus.read_moves("R4").unwrap()).position;
    let all = solver(&torus).all_shortest(&position, &limits()).0.found().unwrap();
    assert_eq!((all.count(), all.solutions().count(), all.first().length), ("1", 1, 2));
}

#[test]
fn shortest_solutions_are_counted_beyond_64_bits() {
    // Three tokens cross a corridor each, in any of 48! / (16!)^3 orders.
    let corridor = |start: bool, label| match start {
        true => format!("{label}{}", " _".repeat(16)),
        false => format!("{}{label}", "_ ".repeat(16)),
    };
    let [start, goal] = [true, false].map(|at| ["a", "b", "c"].map(|l| corridor(at, l)).join(" "));
    let edges = Vec::from_iter((1..51).filter(|cell| cell % 17 > 0).map(|cell| (cell - 1, cell)));
    let puzzle = crate::graphs::puzzle(&edges, &[0; 51]).with_goal(&goal).unwrap();
    let all = solver(&puzzle).all_shortest(&puzzle.read_position(&start).unwrap(), &limits());
    assert_eq!(all.0.found().unwrap().count(), "1355345464406015082330");
}

/// A position, and some slides from it that stay among the `known` ones.
fn wander(puzzle: &Puzzle, known: &Known, dice: &mut Dice) -> (Position, Vec<Slide>) {
    let start = known.order[dice.below(known.order.len())].clone();
    let (mut position, mut slides) = (start.clone(), Vec::new());
    for _ in 0..25 {
        let is_known =
            |slide: &Slide| known.distances.contains_key(&oracle::after(&position, &[*slide]));
        let legal = Vec::from_iter(position.slides(puzzle.board()).filter(is_known));
        slides.push(legal[dice.below(legal.len())]);
        position.apply(slides[slides.len() - 1]);
    }
    (start, slides)
}

#[test]
fn a_review_gives_each_distance_and_a_better_move_for_each_loss() {
    let mut dice = Dice(3);
    for (puzzle, known) in questioned() {
        let (start, slides) = wander(&puzzle, &known, &mut dice);
        let (review, stop) = solver(&puzzle).review(&start, &slides, &limits()).found().unwrap();
        let at = |made: usize| oracle::after(&start, &slides[..made]);
        let distance = |made: usize| known.distances[&at(made)];
        assert_eq!(review.remaining, Vec::from_iter((0..=25).map(|made| Some(distance(made)))));
        assert_eq!(stop, None);
        let wasted: usize = review.losses.iter().map(|loss| loss.wasted).sum();
        assert_eq!(wasted + distance(0), puzzle.length(&slides) + distance(25));
        for loss in review.losses.iter().filter(|loss| distance(loss.slides.start) > 0) {
            let before = at(loss.slides.start);
            assert!(loss.wasted > 0 && oracle::moves(&puzzle, &before).contains(&loss.better));
            let better = known.distances[&oracle::after(&before, &loss.better)];
            assert_eq!(better + 1, known.distances[&before]);
        }
    }
}

#[test]
fn a_review_that_is_cut_short_keeps_the_end() {
    let puzzle = fifteen(Metric::Slide);
    let start = puzzle.shuffles(1).unwrap().next().unwrap();
    let slides = solver(&puzzle).solve(&start, Algorithm::Quick, &limits()).found().unwrap().slides;
    let (review, stop) =
        solver(&puzzle).review(&start, &slides, &cancelled_at(40)).found().unwrap();
    assert_eq!(stop, Some(Stop::Cancelled));
    assert!(
        review.remaining.starts_with(&[None]) && review.remaining.ends_with(&[Some(1), Some(0)])
    );
}

#[test]
fn levels_lie_at_their_distance_and_packs_keep_their_goal_and_metric() {
    let door = fifteen(Metric::Slide).with_goal(&("? ".repeat(15) + "1")).unwrap();
    let most = door.with_goal("1 2 3 4/5 6 7 8/9 10 11 12/? ? ? ?").unwrap();
    let large = [fifteen(Metric::Run), door.with_metric(Metric::Run), door, most];
    for puzzle in oracle::assorted().into_iter().chain(large) {
        let last =
            (puzzle.board().len() > 9).then_some(if puzzle.has_wildcards() { 9 } else { 13 });
        let make = |threads| {
            let generator = Generator::new(&puzzle).with_cache(None);
            generator.pack(&Request::default().levels(last), &limits().threads(threads)).found()
        };
        let Some(pack) = make(1) else {
            assert!(puzzle.shuffles(0).is_err());
            continue;
        };
        assert_eq!(make(2).unwrap().levels(), pack.levels());
        let solver = solver(&puzzle);
        for level in &crate::common::sliding_levels(&pack) {
            let found = solver.solve(&level.problems[0].position, Algorithm::AStar, &limits());
            assert_eq!(found.found().unwrap().length, level.distance);
        }
        assert_eq!(
            Campaign::read(&pack.to_json().unwrap(), &puzzle).unwrap().levels(),
            pack.levels()
        );
        let other = if puzzle.metric() == Metric::Run { Metric::Slide } else { Metric::Run };
        let refusal =
            Campaign::read(&pack.to_json().unwrap(), &puzzle.with_metric(other)).unwrap_err();
        assert!(refusal.to_string().contains("this pack counts"));
    }
}

#[test]
fn shuffles_for_wildcards_are_all_the_solvable_positions_that_are_not_solved() {
    let puzzle = oracle::puzzle("width = 2, height = 2", "goal = '1 2/? ?'");
    let known = Known::all(&puzzle);
    let unsolved = known.order.iter().filter(|position| known.distances[*position] > 0).cloned();
    let drawn: HashSet<Position> = puzzle.shuffles(1).unwrap().take(500).collect();
    assert_eq!(drawn, unsolved.collect());
    assert!(puzzle.with_goal("? ?/? ?").unwrap().shuffles(1).is_err());

    // On a path next to no arrangement is solvable.
    let path = oracle::puzzle("width = 12, height = 1", "goal = '1 2 3 4 5 6 7 8 ? ? ? ?'");
    assert!(path.shuffles(1).unwrap().take(9).all(|drawn| path.unsolvable(&drawn).is_none()));
}

#[test]
fn each_goal_and_metric_has_a_fingerprint_of_its_own() {
    let all = oracle::assorted();
    assert_eq!(HashSet::<u128>::from_iter(all.iter().map(Puzzle::fingerprint)).len(), all.len());
    let with = |start: &str| {
        let tokens = format!("goal = 'r ?/? ?', start = '{start}'");
        oracle::puzzle("width = 2, height = 2", &tokens).fingerprint()
    };
    assert_eq!(with("a b/r _"), with("_ r/b a"));
    assert_ne!(with("a b/r _"), with("a a/r _"));
}

#[test]
fn each_stage_of_a_lesson_is_as_short_as_it_can_be() {
    for metric in [Metric::Slide, Metric::Run] {
        let puzzle = Puzzle::bundled("eight").unwrap().with_metric(metric);
        let row = puzzle.with_goal("1 2 3/? ? ?/? ? ?").unwrap();
        let distances = Distances::new(&row, &limits()).found().unwrap();
        for position in puzzle.shuffles(2).unwrap().take(10) {
            let stages = solve::teach(&puzzle, &position, &limits()).unwrap().found().unwrap();
            assert_eq!(Some(puzzle.length(&stages[0].slides)), distances.distance(&position));
            assert!(stages.iter().all(|stage| stage.optimal));
            let whole = solve::Solution::of_stages(&puzzle, &position, &stages);
            assert_solves(&puzzle, &position, &whole.slides);
        }
        assert!(solve::teach(&row, puzzle.goal(), &limits()).is_err());
    }
}
