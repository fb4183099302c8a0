//! The quick solver and the method by hand: every solution is replayed.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use crate::graphs::Dice;
use movegraph::solve::{self, Algorithm, Solution, Solver};
use movegraph::{Board, Limits, Outcome, Position, Puzzle, Stop};

fn attempt(puzzle: &Puzzle, position: &Position, limits: &Limits) -> Outcome<Solution> {
    Solver::new(puzzle).with_cache(None).solve(position, Algorithm::Quick, limits)
}

fn quick(puzzle: &Puzzle, position: &Position) -> Solution {
    let solution = attempt(puzzle, position, &Limits::default()).found().unwrap();
    crate::common::assert_solves(puzzle, position, &solution.slides);
    assert!(solution.lower_bound <= solution.slides.len());
    solution
}

fn solves_shuffles(puzzle: &Puzzle, count: usize) {
    // A drawn graph may leave every blank with no token beside it. Only then is there no shuffle.
    if puzzle.goal().slides(puzzle.board()).next().is_none() {
        return assert_eq!(quick(puzzle, puzzle.goal()).slides, []);
    }
    for position in puzzle.shuffles(1).unwrap().take(count) {
        assert_ne!(quick(puzzle, &position).slides, []);
    }
}

fn rectangle(width: usize, height: usize) -> Puzzle {
    Puzzle::new(Board::rectangle(width, height, "adjacent").unwrap())
}

#[test]
fn every_connected_graph_of_up_to_six_cells() {
    for puzzle in crate::graphs::small_puzzles() {
        let known = crate::common::distances(&puzzle);
        for position in puzzle.shuffles(1).unwrap().take(known.len().min(12)) {
            assert!(quick(&puzzle, &position).lower_bound <= known[&position]);
        }
        assert_eq!(quick(&puzzle, puzzle.goal()).slides, []);
    }
}

#[test]
fn seeded_graphs_of_every_kind() {
    let mut dice = Dice(6);
    for (cases, most) in [(1200, 14), (120, 40)] {
        for _ in 0..cases {
            let size = 7 + dice.below(most - 6);
            let blanks = [1, 1, 2, 3, 4, 1 + dice.below(size - 1)][dice.below(6)];
            solves_shuffles(&crate::graphs::puzzle(&dice.graph(size), &dice.goal(size, blanks)), 1);
        }
    }
}

#[test]
fn every_theta_with_short_arms() {
    let mut dice = Dice(7);
    for (a, b, c) in (0..4).flat_map(|a| (1..5).flat_map(move |b| (b..8).map(move |c| (a, b, c)))) {
        for blanks in [1, 1, 2] {
            let goal = dice.goal(a + b + c + 2, blanks);
            solves_shuffles(&crate::graphs::puzzle(&crate::graphs::theta([a, b, c]), &goal), 2);
        }
    }
}

#[test]
fn wilsons_exception_with_one_more_ear() {
    let mut dice = Dice(8);
    for (a, b) in (0..7).flat_map(|a| (0..a).map(move |b| (a, b))) {
        for length in 1..5 {
            let way: Vec<usize> = [a].into_iter().chain(7..7 + length).chain([b]).collect();
            let mut edges = crate::graphs::theta([1, 2, 2]);
            edges.extend(way.windows(2).map(|pair| (pair[0], pair[1])));
            solves_shuffles(&crate::graphs::puzzle(&edges, &dice.goal(7 + length, 1)), 1);
        }
    }
}

#[test]
fn boards_as_authors_draw_them() {
    let mut dice = Dice(9);
    for board in [
        "width = 2\nheight = 30",
        "width = 9\nheight = 7\nlinks = [['A1', 'C1']]",
        "width = 7\nheight = 7\nwrap = 'both'",
        "width = 6\nheight = 7\nmoves = 'knight'",
        "width = 6\nheight = 6\nmoves = 'camel'",
        "grid = 'hex'\nradius = 3",
        "map = '''\noooo..oooo\noooooooooo\noooo..oooo\n'''",
        "map = '''\nooo...ooo\nooooooooo\nooo...ooo\n.o.....o.\n.ooooooo.\n'''",
    ] {
        let puzzle = Puzzle::parse(&format!("[board]\n{board}")).unwrap();
        solves_shuffles(&puzzle, 1);
        for blanks in [1, 2, 5, 15] {
            solves_shuffles(
                &crate::graphs::with_goal(&puzzle, &dice.goal(puzzle.board().len(), blanks)),
                1,
            );
        }
    }
}

#[test]
fn rings_and_paths_take_the_fewest_slides() {
    let mut dice = Dice(10);
    for (cells, closed) in (3..9).flat_map(|cells| [(cells, false), (cells, true)]) {
        let edges: Vec<_> =
            (usize::from(!closed)..cells).map(|c| (c, (c + cells - 1) % cells)).collect();
        for blanks in 1..cells {
            let puzzle = crate::graphs::puzzle(&edges, &dice.goal(cells, blanks));
            for (position, distance) in crate::common::distances(&puzzle) {
                assert_eq!(quick(&puzzle, &position).slides.len(), distance);
            }
        }
    }
}

#[test]
fn solutions_are_short() {
    let puzzle = rectangle(8, 8);
    let solution = quick(&puzzle, &puzzle.shuffles(1).unwrap().next().unwrap());
    assert!(solution.slides.len() < 2 * solution.lower_bound, "{}", solution.slides.len());
}

/// Any legal solution passes the other tests, however poor. These lengths show a change of method.
#[test]
fn seeded_positions_keep_their_lengths() {
    let repeats = "a a a a a/b b b b b/c c _ c c/d d d d d/e _ e _ e";
    for (puzzle, length) in [
        (rectangle(8, 8), 575),
        (rectangle(2, 20), 522),
        (rectangle(5, 5).with_goal(repeats).unwrap(), 68),
        (Puzzle::new(Board::rectangle(6, 6, "knight").unwrap()), 110),
        (Puzzle::bundled("hex19").unwrap(), 52),
        (Puzzle::bundled("courtyard").unwrap(), 214),
    ] {
        let position = puzzle.shuffles(1).unwrap().next().unwrap();
        assert_eq!(quick(&puzzle, &position).slides.len(), length, "{}", puzzle.name());
    }
}

/// Streets one cell wide, round a grid of square blocks, with the blanks last in the goal.
fn streets(columns: usize, rows: usize, block: usize, blanks: usize) -> Puzzle {
    let step = block + 1;
    let cell = |x: usize, y: usize| {
        if x.is_multiple_of(step) || y.is_multiple_of(step) { 'o' } else { '.' }
    };
    let row = |y: usize| String::from_iter((0..=columns * step).map(|x| cell(x, y)));
    let map = Vec::from_iter((0..=rows * step).map(row)).join("\n");
    let puzzle = Puzzle::parse(&format!("[board]\nmap = '''\n{map}'''")).unwrap();
    let mut goal = Vec::from_iter(1..=puzzle.board().len() - blanks);
    goal.resize(puzzle.board().len(), 0);
    crate::graphs::with_goal(&puzzle, &goal)
}

/// The first two boards show the detours, with one blank and with several. The last is all core, so
/// it shows the insertions, with a dummy for its second blank.
#[test]
fn seeded_streets_keep_their_lengths() {
    let lengths = [streets(3, 3, 1, 1), streets(3, 3, 2, 4), streets(2, 1, 3, 2)]
        .map(|puzzle| quick(&puzzle, &puzzle.shuffles(1).unwrap().next().unwrap()).slides.len());
    assert_eq!(lengths, [1199, 2736, 1820]);
}

#[test]
fn a_short_walk_on_a_large_board_is_undone_shortly() {
    let puzzle = rectangle(30, 30);
    let (mut position, mut dice) = (puzzle.goal().clone(), Dice(12));
    for _ in 0..200 {
        let slides: Vec<_> = position.slides(puzzle.board()).collect();
        position.apply(slides[dice.below(slides.len())]);
    }
    assert!(quick(&puzzle, &position).slides.len() <= 200);
}

#[test]
fn limits_are_not_mistaken_for_proof() {
    let puzzle = rectangle(30, 30);
    let position = puzzle.shuffles(1).unwrap().next().unwrap();
    let cancelled = Limits::default().cancel(Arc::new(AtomicBool::new(true)));
    assert_eq!(attempt(&puzzle, &position, &cancelled), Outcome::GaveUp(Stop::Cancelled));
    let cramped = attempt(&puzzle, &position, &Limits::default().memory(50_000));
    assert!(matches!(cramped, Outcome::GaveUp(Stop::Memory { .. })));
}

#[test]
fn a_limit_during_the_beams_leaves_the_first_solution() {
    let puzzle = rectangle(6, 6);
    let position = puzzle.shuffles(1).unwrap().next().unwrap();
    let cancelled_at = |last_check: usize| {
        let checks = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&checks);
        let cancel = move || counter.fetch_add(1, Relaxed) + 1 >= last_check;
        let outcome = attempt(&puzzle, &position, &Limits::default().cancel_when(cancel));
        (outcome.found().unwrap().slides, checks.load(Relaxed))
    };
    let (unhurried, checks) = cancelled_at(usize::MAX);
    let (hurried, _) = cancelled_at(checks);
    crate::common::assert_solves(&puzzle, &position, &hurried);
    assert!(hurried.len() > unhurried.len());
}

fn lesson(puzzle: &Puzzle, position: &Position) -> Vec<solve::Stage> {
    let stages = solve::teach(puzzle, position, &Limits::default()).unwrap().found().unwrap();
    let slides: Vec<_> = stages.iter().flat_map(|stage| stage.slides.clone()).collect();
    crate::common::assert_solves(puzzle, position, &slides);
    stages
}

#[test]
fn a_lesson_finishes_rows_then_columns() {
    let puzzle = rectangle(4, 4);
    let mut position = puzzle.shuffles(1).unwrap().next().unwrap();
    let expected: [(&str, &[usize]); 5] = [
        ("Row 1: place 1 to 4", &[0, 1, 2, 3]),
        ("Row 2: place 5 to 8", &[4, 5, 6, 7]),
        ("Last two rows, column 1: place 9 and 13 together", &[8, 12]),
        ("Last two rows, column 2: place 10 and 14 together", &[9, 13]),
        ("Last 2x2: turn it into place", &[10, 11, 14, 15]),
    ];
    let (stages, mut finished) = (lesson(&puzzle, &position), Vec::new());
    assert_eq!(stages.len(), expected.len());
    for (stage, (name, cells)) in stages.iter().zip(expected) {
        assert_eq!(stage.name, name);
        assert!(stage.slides.iter().all(|slide| !finished.contains(&slide.from.index())));
        stage.slides.iter().for_each(|&slide| position.apply(slide));
        assert!(cells.iter().all(|&cell| position.tokens()[cell] == puzzle.goal().tokens()[cell]));
        finished.extend(cells);
    }
}

#[test]
fn a_lesson_on_a_large_board_takes_the_tokens_home_one_at_a_time() {
    let puzzle = rectangle(12, 12);
    let stages = lesson(&puzzle, &puzzle.shuffles(1).unwrap().next().unwrap());
    assert_eq!(stages[0].name, "Row 1: place 1 to 10, one at a time");
    assert_eq!(stages[1].name, "Row 1: place 11 and 12 together");
    assert!(!stages[0].optimal);
}

#[test]
fn a_lesson_names_the_tokens_that_it_places_before_the_blank_walks_home() {
    let puzzle = rectangle(3, 3).with_goal("_ 1 2/3 4 5/6 7 8").unwrap();
    let stages = lesson(&puzzle, &puzzle.read_position("1 _ 2/3 4 5/6 7 8").unwrap());
    assert_eq!(
        stages.iter().map(|stage| stage.name.as_str()).collect::<Vec<_>>(),
        [
            "Row 1: place 3, 1 and 2",
            "Last two rows, column 1: place 4 and 6 together",
            "Last 2x2: turn it into place",
            "Walk the blank home",
        ]
    );
}

#[test]
fn lessons_take_any_rectangle_and_goal() {
    let mut dice = Dice(11);
    for (width, height) in (1..7).flat_map(|width| (2..6).map(move |height| (width, height))) {
        for blanks in [1, 1, 1, 2, 2, 3].into_iter().filter(|&blanks| blanks < width * height) {
            let puzzle = crate::graphs::with_goal(
                &rectangle(width, height),
                &dice.goal(width * height, blanks),
            );
            let positions = if width * height <= 12 { 4 } else { 1 };
            for position in puzzle.shuffles(1).unwrap().take(positions) {
                lesson(&puzzle, &position);
            }
        }
    }
}

#[test]
fn a_lesson_refuses_other_boards_and_unsolvable_positions() {
    let (hex, loyd) = (Puzzle::bundled("hex").unwrap(), Puzzle::bundled("loyd").unwrap());
    assert!(solve::teach(&hex, hex.goal(), &Limits::default()).is_err());
    let outcome = solve::teach(&loyd, loyd.start().unwrap(), &Limits::default()).unwrap();
    assert!(matches!(outcome, Outcome::Impossible(_)));
}
