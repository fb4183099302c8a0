//! Every optimal solver against breadth-first search, and `auto` at its limits.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::common::{Engine, assert_solves, distances};
use movegraph::solve::{Algorithm, Solution, Solver};
use movegraph::{Board, Limits, Outcome, Position, Puzzle, Stop};

const OPTIMAL: [Algorithm; 4] =
    [Algorithm::Bfs, Algorithm::AStar, Algorithm::IdaStar, Algorithm::Auto];

/// The first of Korf's 100 instances, which takes 57 slides.
const KORF: &str = "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3";

fn rectangle(width: usize, height: usize, moves: &str) -> Puzzle {
    Puzzle::new(Board::rectangle(width, height, moves).unwrap())
}

fn korf() -> (Puzzle, Position) {
    let puzzle = rectangle(4, 4, "adjacent").with_goal("blank-first").unwrap();
    let position = puzzle.read_position(KORF).unwrap();
    (puzzle, position)
}

fn solver(puzzle: &Puzzle) -> Solver {
    Solver::new(puzzle).with_cache(None)
}

fn solved(puzzle: &Puzzle, position: &Position, algorithm: Algorithm, limits: &Limits) -> Solution {
    let solution = solver(puzzle).solve(position, algorithm, limits).found().unwrap();
    assert_solves(puzzle, position, &solution.slides);
    assert!(solution.lower_bound <= solution.slides.len());
    solution
}

/// The goal after a walk that never turns straight back.
fn scrambled(puzzle: &Puzzle, slides: usize) -> Position {
    let (mut position, mut back) = (puzzle.goal().clone(), None);
    for step in 0..slides {
        let choices: Vec<_> =
            position.slides(puzzle.board()).filter(|&slide| Some(slide) != back).collect();
        let slide = choices[(step * step * 7 + step / 3) % choices.len()];
        position.apply(slide);
        back = Some(slide.reversed());
    }
    position
}

/// Compares about `samples` positions, spread evenly from the farthest to the goal.
fn agrees_with_search(puzzle: &Puzzle, samples: usize, algorithms: &[Algorithm]) {
    let mut known: Vec<_> =
        distances(puzzle).into_iter().map(|(position, far)| (far, position)).collect();
    known.sort_unstable();
    let (solver, limits) = (solver(puzzle), Limits::default());
    for (distance, position) in
        known.iter().rev().step_by(known.len().div_ceil(samples)).chain(&known[..1])
    {
        for &algorithm in algorithms {
            let solution = solver.solve(position, algorithm, &limits).found().unwrap();
            assert_solves(puzzle, position, &solution.slides);
            let claim = (solution.slides.len(), solution.lower_bound, solution.optimal);
            assert_eq!(
                claim,
                (*distance, *distance, true),
                "{algorithm:?}: {}",
                puzzle.write_position(position)
            );
        }
    }
}

#[test]
fn all_agree_on_every_position_of_tiny_boards() {
    agrees_with_search(&rectangle(3, 2, "adjacent"), usize::MAX, &OPTIMAL);
    agrees_with_search(&Puzzle::bundled("wilson").unwrap(), usize::MAX, &OPTIMAL);
    agrees_with_search(&Puzzle::bundled("guarini").unwrap(), usize::MAX, &OPTIMAL);
    agrees_with_search(&Puzzle::bundled("hex7").unwrap(), usize::MAX, &OPTIMAL[1..]);
}

#[test]
fn all_agree_with_several_blanks_and_repeated_labels() {
    for (width, height, moves, goal) in [
        (3, 3, "adjacent", "1 1 2 3 _ 4 5 _ 2"),
        (3, 4, "knight", "1 1 1 _ _ _ _ _ _ 2 2 2"),
        (4, 2, "king", "1 2 3 _ 4 5 _ _"),
        (9, 1, "adjacent", "1 2 _ 2 _ _ 3 _ _"),
    ] {
        agrees_with_search(&rectangle(width, height, moves).with_goal(goal).unwrap(), 15, &OPTIMAL);
    }
}

#[test]
fn deepening_agrees_on_boards_that_need_tables() {
    for name in ["eight", "hex"] {
        agrees_with_search(&Puzzle::bundled(name).unwrap(), 300, &OPTIMAL[2..]);
    }
}

/// Limits that raise the flag when a task is reported whose name begins with `task`.
fn listening_for(task: &'static str) -> (Limits, Arc<AtomicBool>) {
    let flag = Arc::new(AtomicBool::new(false));
    let raised = Arc::clone(&flag);
    let limits = Limits::default().progress(move |progress| {
        raised.fetch_or(progress.task.starts_with(task), Ordering::Relaxed);
    });
    (limits, flag)
}

#[test]
fn boards_of_every_width_agree_with_a_star() {
    // Above 64 cells there are no tables.
    for (width, height, slides) in [(6, 5, 44), (8, 5, 40), (8, 8, 40), (9, 9, 30), (100, 100, 20)]
    {
        let puzzle = rectangle(width, height, "adjacent");
        let solver = solver(&puzzle);
        let (limits, has_built) = listening_for("building");
        solver.build_tables(&limits.memory(64 << 20)).unwrap().found().unwrap();
        assert_eq!(has_built.load(Ordering::Relaxed), width * height <= 64);

        for position in [slides / 2, slides].map(|slides| scrambled(&puzzle, slides)) {
            let shortest = solved(&puzzle, &position, Algorithm::AStar, &Limits::default());
            for algorithm in [Algorithm::IdaStar, Algorithm::Auto] {
                let solution =
                    solver.solve(&position, algorithm, &Limits::default()).found().unwrap();
                assert_solves(&puzzle, &position, &solution.slides);
                assert_eq!(
                    (solution.slides.len(), solution.optimal),
                    (shortest.slides.len(), true)
                );
            }
        }
    }
}

#[test]
fn thin_boards_are_solved_optimally() {
    let names: Vec<String> = (0..70).map(|cell| format!("c{cell}")).collect();
    let path = |cells: usize| (1..cells).map(|cell| (cell - 1, cell));
    let goal = |cells: usize, tokens: &str| {
        format!("{tokens}{}", " _".repeat(cells - tokens.split(' ').count()))
    };

    let ring: Vec<_> = path(30).chain([(29, 0)]).collect();
    let ring = Puzzle::new(Board::from_edges(&names[..30], &ring).unwrap());
    agrees_with_search(&ring, 10, &OPTIMAL);
    // Tokens can pass each other only at one siding, far from their homes.
    for (cells, tokens) in [(16, "1 2 3 4"), (70, "1 2")] {
        let siding: Vec<_> = path(cells - 1).chain([(cells - 5, cells - 1)]).collect();
        let puzzle = Puzzle::new(Board::from_edges(&names[..cells], &siding).unwrap());
        agrees_with_search(
            &puzzle.with_goal(&goal(cells, tokens)).unwrap(),
            10,
            &[Algorithm::Auto],
        );
    }
}

/// A change in these numbers means that the search has changed.
#[test]
fn node_counts_on_one_thread_are_pinned() {
    let limits = Limits::default().threads(1).memory(1 << 30);
    let work = |puzzle: &Puzzle, position: &str, algorithm| {
        let solution = solved(puzzle, &puzzle.read_position(position).unwrap(), algorithm, &limits);
        (solution.slides.len(), solution.nodes)
    };
    let [eight, hex] = ["eight", "hex"].map(|name| Puzzle::bundled(name).unwrap());
    let counts = [
        work(&eight, "8 6 7/2 5 4/3 _ 1", Algorithm::Bfs),
        work(&eight, "8 6 7/2 5 4/3 _ 1", Algorithm::AStar),
        work(&eight, "8 6 7/2 5 4/3 _ 1", Algorithm::IdaStar),
        work(&hex, "N NE NW E _ W SE SW S", Algorithm::IdaStar),
        work(&korf().0, KORF, Algorithm::IdaStar),
    ];
    assert_eq!(counts, [(31, 483_836), (31, 17_509), (31, 5773), (31, 33_939), (57, 546_380)]);
}

#[test]
fn threads_agree_within_a_search_and_across_searches() {
    let (puzzle, position) = korf();
    let (solver, limits) = (solver(&puzzle), Limits::default().threads(6));
    std::thread::scope(|scope| {
        for algorithm in [Algorithm::IdaStar, Algorithm::Auto] {
            let (solver, position, limits, puzzle) = (&solver, &position, &limits, &puzzle);
            scope.spawn(move || {
                let solution = solver.solve(position, algorithm, limits).found().unwrap();
                assert_solves(puzzle, position, &solution.slides);
                assert_eq!((solution.slides.len(), solution.optimal), (57, true));
            });
        }
    });
}

#[test]
fn a_panic_in_one_thread_of_a_search_reaches_the_caller() {
    let puzzle = Puzzle::bundled("twenty-four").unwrap();
    let (solver, hard) = (solver(&puzzle), puzzle.shuffles(1).unwrap().next().unwrap());
    // Only one thread panics. By the time of this report, a pass has all its threads.
    let has_panicked = AtomicBool::new(false);
    let limits = Limits::default().threads(4).memory(8 << 20).progress(move |progress| {
        let is_fatal =
            progress.task.starts_with("trying") && !has_panicked.swap(true, Ordering::Relaxed);
        assert!(!is_fatal, "as the test intends");
    });
    let solve = || solver.solve(&hard, Algorithm::IdaStar, &limits);
    assert!(catch_unwind(AssertUnwindSafe(solve)).is_err());

    let easy = scrambled(&puzzle, 30);
    let solution = solver.solve(&easy, Algorithm::IdaStar, &limits).found().unwrap();
    assert_solves(&puzzle, &easy, &solution.slides);
}

#[test]
fn searches_give_up_at_their_limits() {
    let (puzzle, position) = korf();
    let outcome = |algorithm, limits: Limits| solver(&puzzle).solve(&position, algorithm, &limits);
    for algorithm in [Algorithm::Bfs, Algorithm::AStar] {
        let stopped = outcome(algorithm, Limits::default().memory(1 << 20));
        assert!(matches!(stopped, Outcome::GaveUp(Stop::Memory { .. })), "{stopped:?}");
    }
    for algorithm in [Algorithm::Bfs, Algorithm::AStar, Algorithm::IdaStar] {
        assert_eq!(
            outcome(algorithm, Limits::default().time(Duration::ZERO)),
            Outcome::GaveUp(Stop::Time)
        );
    }
}

#[test]
fn auto_returns_its_best_when_cancelled() {
    let puzzle = Puzzle::bundled("twenty-four").unwrap();
    let position = puzzle.shuffles(1).unwrap().next().unwrap();
    let (limits, is_shortening) = listening_for("shortening");
    let solution = solved(&puzzle, &position, Algorithm::Auto, &limits.cancel(is_shortening));
    assert!(!solution.optimal && solution.lower_bound > 50, "{solution:?}");
}

#[test]
fn auto_leaves_a_hopeless_proof_even_with_no_time_limit() {
    let puzzle = rectangle(9, 9, "adjacent");
    let position = puzzle.shuffles(1).unwrap().next().unwrap();
    let [quick, auto] = [Algorithm::Quick, Algorithm::Auto]
        .map(|algorithm| solved(&puzzle, &position, algorithm, &Limits::default()));
    assert!(!auto.optimal && auto.slides.len() <= quick.slides.len());
    assert!(auto.lower_bound >= quick.lower_bound);
}

#[test]
fn a_batch_answers_every_line_in_order() {
    let engine = Engine::new();
    engine.write("batch.txt", "1 2 _ 3\n# a comment\n1 2 2 _\n2 1 3 _\n3 1 2 _\n");
    let ran = engine.run(&["solve", "2x2", "--batch", "batch.txt", "--json"]);
    let answers: Vec<serde_json::Value> =
        ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let summary: Vec<_> = answers
        .iter()
        .map(|a| (a["line"].as_u64().unwrap(), a["status"].as_str().unwrap()))
        .collect();
    assert_eq!(summary, [(1, "solved"), (3, "invalid"), (4, "impossible"), (5, "solved")]);
    assert_eq!((ran.code, answers[3]["length"].as_u64()), (2, Some(4)));
}

#[test]
fn the_command_shows_steps_and_tells_giving_up_from_impossible() {
    let engine = Engine::new();
    let steps = engine.run(&["solve", "2x2", "3 1/2 _", "--steps", "--json"]).json();
    assert_eq!(steps["steps"][3], "1 2/3 _");
    let hungry = engine.run(&[
        "solve",
        "4x4",
        "--goal",
        "blank-first",
        KORF,
        "--algorithm",
        "bfs",
        "--memory",
        "1M",
    ]);
    assert!(hungry.code == 3 && hungry.out.contains("--memory"), "{hungry:?}");
    assert_eq!(engine.run(&["solve", "loyd"]).code, 1);
    let stages = engine.run(&["solve", "3x3", "8 6 7/2 5 4/3 _ 1", "--teach", "--json"]).json();
    assert_eq!(
        stages["stages"].as_array().unwrap().last().unwrap()["position"],
        "1 2 3/4 5 6/7 8 _"
    );
}
