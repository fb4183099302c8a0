//! Boards with many blanks, whose tokens are planned one at a time.

use crate::graphs::{self, Dice};
use movegraph::solve::{Algorithm, Solution, Solver};
use movegraph::{Limits, Position, Puzzle};

/// A solution, which has been replayed.
fn solve(puzzle: &Puzzle, start: &Position, algorithm: Algorithm, limits: &Limits) -> Solution {
    let solver = Solver::new(puzzle).with_cache(None);
    let solution = solver.solve(start, algorithm, limits).found().unwrap();
    let mut position = start.clone();
    for &slide in &solution.slides {
        assert!(position.allows(puzzle.board(), slide), "{}", puzzle.write_position(start));
        position.apply(slide);
    }
    assert!(puzzle.is_solved(&position), "{}", puzzle.write_position(start));
    solution
}

fn quick(puzzle: &Puzzle, start: &Position) -> Solution {
    solve(puzzle, start, Algorithm::Quick, &Limits::default())
}

/// A puzzle on a random graph, with wildcards on some cells if `has_wildcards`, and a solvable position.
fn random_case(
    dice: &mut Dice,
    [cells, tokens]: [usize; 2],
    has_wildcards: bool,
) -> (Puzzle, Position) {
    let goal = dice.goal(cells, cells - tokens);
    let mut puzzle = graphs::puzzle(&dice.graph(cells), &goal);
    let mut position = puzzle.goal().clone();
    for _ in 0..10 * cells {
        let slides = Vec::from_iter(position.slides(puzzle.board()));
        slides.get(dice.below(slides.len().max(1))).inspect(|&&slide| position.apply(slide));
    }
    let text = puzzle.write_position(&position);
    if has_wildcards {
        let label = |&token| if dice.below(2) == 0 { "?".into() } else { puzzle.label(token) };
        let pattern = Vec::from_iter(puzzle.goal().tokens().iter().map(label)).join(" ");
        puzzle = puzzle.with_goal(&pattern).unwrap();
    }
    let position = puzzle.read_position(&text).unwrap();
    (puzzle, position)
}

#[test]
fn small_boards_are_solved_nearly_as_shortly_as_by_breadth_first_search() {
    let (mut dice, mut lengths, mut distances) = (Dice(21), 0, 0);
    for case in 0..60 {
        let (puzzle, start) = random_case(&mut dice, [10, 2 + case % 3], case % 2 == 0);
        let distance = solve(&puzzle, &start, Algorithm::Bfs, &Limits::default()).length;
        let solution = quick(&puzzle, &start);
        assert!((solution.lower_bound..=solution.length).contains(&distance));
        (lengths, distances) = (lengths + solution.length, distances + distance);
    }
    assert!(100 * lengths <= 102 * distances, "{lengths} against {distances}");
}

#[test]
fn solutions_are_legal_on_any_graph_and_to_any_goal() {
    let mut dice = Dice(22);
    for case in 0..8 {
        // On a crowded tree, it can take long just to decide whether a goal with wildcards can be met.
        let (has_wildcards, most_tokens) = [(true, 80), (false, 220)][case % 2];
        let size = [260, 5 + dice.below(most_tokens)];
        let (puzzle, start) = random_case(&mut dice, size, has_wildcards);
        let solution = quick(&puzzle, &start);
        assert!(solution.lower_bound <= solution.length);
    }
}

/// Twelve rooms of 5x5, with so many `tokens` of so many `labels`, and a uniform position.
fn rooms(tokens: usize, labels: usize) -> (Puzzle, Position) {
    let is_cell = |x: usize, y: usize| (x % 6 < 5 || y % 6 == 1) && (y % 6 < 5 || x % 6 == 3);
    let row = |y| String::from_iter((0..23).map(|x| if is_cell(x, y) { 'o' } else { '.' }));
    let map = Vec::from_iter((0..17).map(row)).join("\n");
    let board = Puzzle::parse(&format!("[board]\nmap = '''\n{map}'''")).unwrap();
    let mut goal = Vec::from_iter((0..tokens).map(|token| 1 + token % labels));
    goal.resize(board.board().len(), 0);
    Dice(23).shuffle(&mut goal);
    let puzzle = graphs::with_goal(&board, &goal);
    let position = puzzle.shuffles(1).unwrap().next().unwrap();
    (puzzle, position)
}

#[test]
fn a_plan_that_meets_the_bound_is_proven_with_distinct_labels_or_one() {
    for (tokens, labels) in [(15, 15), (100, 1)] {
        let (puzzle, start) = rooms(tokens, labels);
        assert!(solve(&puzzle, &start, Algorithm::Auto, &Limits::default()).optimal);
    }
}

#[test]
fn a_busy_board_comes_near_the_bound_and_repeats_its_answer() {
    let (puzzle, start) = rooms(80, 80);
    let solution = quick(&puzzle, &start);
    assert!(100 * solution.length <= 103 * solution.lower_bound, "{}", solution.length);
    assert_eq!(quick(&puzzle, &start), solution);
}

#[test]
fn an_unnamed_token_moves_only_if_it_is_in_the_way() {
    let file = "[board]\nmap = '''\nooooo\n..o..\nooooo'''\n[tokens]\n\
        start = '1 _ 2 _ _/_/3 _ _ _ 4'\ngoal = '? ? ? ? 1/?/? ? ? ? _'";
    let puzzle = Puzzle::parse(file).unwrap();
    let solution = quick(&puzzle, puzzle.start().unwrap());
    // Token 1 makes four slides, 2 steps aside, and 4 leaves the cell that must be blank.
    assert_eq!((solution.length, solution.lower_bound), (6, 5));
}

#[test]
fn little_memory_still_gives_an_answer() {
    let (puzzle, start) = rooms(40, 40);
    for kilobytes in [120, 200, 400] {
        let limits = Limits::default().memory(kilobytes << 10);
        let solution = solve(&puzzle, &start, Algorithm::Quick, &limits);
        assert!(solution.lower_bound <= solution.length);
    }
}
