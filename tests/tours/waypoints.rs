//! Tours through waypoints, against plain backtracking.

use std::ops::ControlFlow;

use movegraph::levels::Campaign;
use movegraph::levels::clues::{Grade, grade_waypoints, set_waypoints};
use movegraph::tour::{self, Hint, Problem, Reason, Request};
use movegraph::{
    Board, BoardBuilder, Cell, ClueKind, Grid, Limits, Outcome, Puzzle, TourRules, text,
};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::common::Engine;

/// Every tour that meets the `numbers` in order, sorted.
fn backtrack(board: &Board, numbers: &[u32]) -> Vec<Vec<Cell>> {
    let last = *numbers.iter().max().unwrap();
    let first = board.cells().find(|cell| numbers[cell.index()] == 1).unwrap();
    let (mut tours, mut lines) = (Vec::new(), vec![(vec![first], 1)]);
    while let Some((line, reached)) = lines.pop() {
        if reached == last {
            tours.extend(Some(line).filter(|line| line.len() == board.len()));
            continue;
        }
        for next in board.neighbours(line[line.len() - 1]).filter(|next| !line.contains(next)) {
            let number = numbers[next.index()];
            if number == 0 || number == reached + 1 {
                lines.push(([&line[..], &[next]].concat(), reached.max(number)));
            }
        }
    }
    tours.sort();
    tours
}

fn problem_of(board: &Board, numbers: &[u32]) -> Problem {
    let rules = TourRules::default().with_clues(ClueKind::Waypoints, numbers.to_vec());
    Problem::new(board, &rules).unwrap()
}

/// Some numbered boards of each kind. Their numbers come from a tour, but now and then two are swapped.
fn numbered_boards() -> Vec<(Board, Vec<u32>)> {
    let names = Vec::from_iter((0..10).map(|cell: usize| format!("v{cell}")));
    let edges = (0..10).flat_map(|cell| [(cell, (cell + 1) % 10), (cell, (cell * 3 + 2) % 10)]);
    let boards = [
        Board::rectangle(4, 4, "adjacent"),
        Board::rectangle(3, 3, "king"),
        Board::rectangle(3, 4, "knight"),
        BoardBuilder::rectangle(Grid::Hex, 4, 3).build(),
        BoardBuilder::rectangle(Grid::Square, 5, 4).wall("B2", "C2").wall("D3", "D4").build(),
        Board::from_edges(&names, &Vec::from_iter(edges)),
    ];
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut below = |bound: usize| (random.next_u64() % bound as u64) as usize;
    let mut cases = Vec::new();
    for board in boards.map(Result::unwrap) {
        for seed in 0..12 {
            let found = tour::find(&board, &Request::default().seed(seed), &Limits::default());
            let mut cells: Vec<Cell> = found.found().unwrap().cells().collect();
            while cells.len() > 2 + seed as usize % 6 {
                cells.remove(1 + below(cells.len() - 2));
            }
            if seed > 6 {
                let other = below(cells.len());
                cells.swap(1, other);
            }
            let mut numbers = vec![0; board.len()];
            (1..).zip(cells).for_each(|(number, cell)| numbers[cell.index()] = number);
            cases.push((board.clone(), numbers));
        }
    }
    cases
}

#[test]
fn every_question_agrees_with_backtracking() {
    let (limits, mut seen) = (Limits::default(), [0; 3]);
    for (board, numbers) in numbered_boards() {
        let (tours, problem) = (backtrack(&board, &numbers), problem_of(&board, &numbers));
        seen[tours.len().min(2)] += 1;
        let count = problem.count(&limits).found().unwrap();
        assert_eq!(count.directed, tours.len().to_string(), "{numbers:?}");
        let mut listed: Vec<Vec<Cell>> = Vec::new();
        problem.list(&limits, |tour| {
            listed.push(tour.cells().collect());
            ControlFlow::Continue(())
        });
        listed.sort();
        assert_eq!(listed, tours, "{numbers:?}");
        let mut drawn = None;
        problem.draw_uniformly(1, &limits, |tour| {
            drawn = Some(Vec::from_iter(tour.cells()));
            ControlFlow::Break(())
        });
        assert!(drawn.map_or(tours.is_empty(), |drawn| tours.contains(&drawn)), "{numbers:?}");
        match problem.complete(None, &limits).unwrap() {
            Outcome::Found(found) => {
                assert!(tours.contains(&found.tour.cells().collect()), "{numbers:?}");
                assert_eq!(found.unique, Ok(tours.len() == 1), "{numbers:?}");
            }
            other => assert!(matches!(other, Outcome::Impossible(_)) && tours.is_empty()),
        }
        let grade = grade_waypoints(&board, &numbers, &limits).unwrap().found().unwrap();
        assert!(grade.is_none() || tours.len() == 1, "{numbers:?}");
    }
    assert!(seen.iter().all(|&cases| cases > 0), "{seen:?}");
}

#[test]
fn a_hint_goes_on_along_a_tour_or_says_where_the_line_left_them_all() {
    let limits = Limits::default();
    for (board, numbers) in numbered_boards().into_iter().step_by(5) {
        let (tours, problem) = (backtrack(&board, &numbers), problem_of(&board, &numbers));
        let hint = |line: &[Cell]| problem.hint(line, &limits).unwrap().found();
        let is_good = |line: &[Cell]| tours.iter().any(|tour| tour.starts_with(line));
        let mut line = Vec::new();
        while let Some(Hint::Start(to) | Hint::Next { to, .. }) = hint(&line) {
            line.push(to);
            assert!(is_good(&line), "{numbers:?}");
            let lines = board.neighbours(to).map(|next| [&line[..], &[next]].concat());
            for wrong in lines.filter(|longer| !is_good(longer)) {
                assert_eq!(hint(&wrong), Some(Hint::Wrong { keep: line.len() }), "{numbers:?}");
            }
        }
        assert_eq!(hint(&line), tours.first().map(|_| Hint::Done), "{numbers:?}");
    }
}

#[test]
fn a_set_puzzle_has_one_answer_and_its_hints_need_no_search() {
    let (square, limits) =
        (Puzzle::new(Board::rectangle(5, 5, "adjacent").unwrap()), Limits::default());
    for (grade, walls) in [(Grade::Easy, 3), (Grade::Medium, 2), (Grade::Hard, 0)] {
        let (puzzle, answer) =
            set_waypoints(&square, grade, walls, 1, &limits).unwrap().found().unwrap();
        let (board, numbers) = (puzzle.board(), puzzle.tour().waypoints.as_ref().unwrap());
        let answer = Vec::from_iter(answer.cells());
        assert_eq!(backtrack(board, numbers), std::slice::from_ref(&answer));
        assert_eq!(board.walls().count(), walls);
        assert!(numbers.iter().all(|&number| number <= 12));
        assert_eq!(grade_waypoints(board, numbers, &limits).unwrap().found(), Some(Some(grade)));
        for drawn in 1..answer.len() {
            let hint = problem_of(board, numbers).hint(&answer[..drawn], &limits).unwrap().found();
            let Some(Hint::Next { reason, .. }) = hint else { panic!("{hint:?}") };
            assert_ne!(reason, Reason::Search);
            assert!(grade > Grade::Easy || matches!(reason, Reason::OnlyWays(_)));
        }

        let line = square.write_waypoints(numbers, &Vec::from_iter(board.walls()));
        let file = format!("board = {{ width = 5, height = 5 }}\ntour.waypoints = '{line}'");
        for read in
            [text::read_waypoints(&square, &line).unwrap().value, Puzzle::parse(&file).unwrap()]
        {
            assert_eq!((read.fingerprint(), read.tour()), (puzzle.fingerprint(), puzzle.tour()));
        }
    }
}

#[test]
fn bad_waypoints_get_a_clear_error() {
    let engine = Engine::new();
    engine.write(
        "both.toml",
        "board = { width = 2, height = 2 }\ntour = { given = '1 _/_ _', waypoints = '1 _/2 _' }",
    );
    for (call, words) in [
        ("tour 2x2 --waypoints '1 _/3 _'", "skip 2"),
        ("tour 2x2 --waypoints '1 2/2 _'", "waypoint 2 stands on both"),
        ("tour 2x2 --waypoints '1 _/_ _'", "at least two"),
        ("tour 2x2 --waypoints '1 _/2 _ walls A1-B2'", "no move joins"),
        ("tour 2x2 --waypoints '1 _/2 _ walls A1'", "is not a wall"),
        ("count 2x2 --waypoints '1 _/2 _' --symmetry half", "cannot be combined with waypoints"),
        ("tour 2x2 --waypoints '1 _/2 _' --greedy", "cannot follow waypoints"),
        ("tour both.toml", "cannot be combined with given steps"),
        ("clues 5x5 --walls 2", "--kind waypoints"),
    ] {
        let ran = engine.shell(&format!("engine {call}"));
        assert!(ran.code == 2 && ran.err.contains(words), "{call}: {ran:?}");
    }
}

#[test]
fn what_the_command_sets_reads_back_as_a_line_and_as_json() {
    let engine = Engine::new();
    for format in ["", "--json"] {
        let set = format!("engine clues 5x5 --kind waypoints --walls 4 --seed 3 {format}");
        let check = engine.shell(&format!("{set} | engine check 5x5 --waypoints - --json")).json();
        assert_eq!(check["clues"]["grade"], "medium", "{check}");
        assert_eq!(check["edges"].as_array().unwrap().len(), 36);
    }
}

#[test]
fn a_pack_of_waypoints_reads_back_unless_its_answer_is_wrong() {
    let square = Puzzle::new(Board::rectangle(5, 5, "adjacent").unwrap());
    let made =
        Campaign::of_kind_by_grade(&square, ClueKind::Waypoints, 2, 1, 0, &Limits::default());
    let json = made.unwrap().found().unwrap().0.to_json().unwrap();
    let read = Campaign::read(&json, &square).unwrap();
    assert!(read.clues().iter().map(|clues| clues.kind).eq([ClueKind::Waypoints; 2]));
    assert_eq!(read.to_json().unwrap(), json);
    let mut pack: serde_json::Value = serde_json::from_str(&json).unwrap();
    pack["levels"][0][0]["answer"] = pack["levels"][1][0]["answer"].clone();
    assert!(Campaign::read(&pack.to_string(), &square).is_err());
}

#[test]
fn the_thread_campaign_rises_and_each_level_has_its_grade_on_its_own_board() {
    let limits = Limits::default();
    let campaign =
        Campaign::of(&Puzzle::bundled("thread").unwrap(), &limits).unwrap().found().unwrap();
    let graded = campaign.levels().iter().filter(|level| level.grade.is_some());
    assert!(graded.clone().is_sorted_by_key(|level| level.grade));
    assert_eq!(campaign.clues().len(), 14);
    for (level, clues) in graded.zip(campaign.clues()) {
        let board = campaign.puzzles()[level.puzzle].board();
        assert_eq!(
            grade_waypoints(board, &clues.given, &limits).unwrap().found(),
            Some(level.grade)
        );
    }
}
