//! The census and the distance table, against a plain search and published figures.

use std::sync::Arc;

use crate::common::{Engine, assert_solves, distances};
use movegraph::census::{Census, Distances};
use movegraph::{Board, Limits, Outcome, Puzzle, Stop};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn rectangle(width: usize, height: usize, moves: &str) -> Puzzle {
    Puzzle::new(Board::rectangle(width, height, moves).unwrap())
}

fn graph(goal: &str, edges: &[(usize, usize)]) -> Puzzle {
    let names: Vec<_> = (0..goal.split(' ').count()).map(|cell| format!("c{cell}")).collect();
    Puzzle::new(Board::from_edges(&names, edges).unwrap()).with_goal(goal).unwrap()
}

fn census(puzzle: &Puzzle) -> Census {
    Census::new(puzzle, &Limits::default()).found().unwrap()
}

fn assert_agrees_with_search(puzzle: &Puzzle) {
    let known = distances(puzzle);
    let mut counts = vec![0; known.values().max().unwrap() + 1];
    known.values().for_each(|&distance| counts[distance] += 1);
    let census = census(puzzle);
    assert_eq!(census.counts, counts);
    assert_eq!(census.hardest.len() as u64, counts[counts.len() - 1].min(100));
    assert!(census.hardest.iter().all(|position| known[position] == counts.len() - 1));

    let table = Distances::new(puzzle, &Limits::default()).found().unwrap();
    for (position, &distance) in known.iter().step_by(known.len() / 20 + 1) {
        let solution = table.solve(position).unwrap();
        assert_eq!(solution.len(), distance);
        assert_solves(puzzle, position, &solution);
    }
}

#[test]
fn bundled_and_repeated_label_boards_agree_with_a_plain_search() {
    for name in ["hex7", "wilson", "guarini"] {
        assert_agrees_with_search(&Puzzle::bundled(name).unwrap());
    }
    for (puzzle, goal) in [
        (rectangle(4, 2, "adjacent"), "1 2 3 4/5 6 7 _"),
        (rectangle(3, 3, "adjacent"), "a a b/b c c/d e _"),
        (rectangle(4, 3, "adjacent"), "a a a a/b b b b/b a _ _"),
        (rectangle(3, 4, "knight"), "w w w/_ _ _/_ _ _/b b b"),
        (rectangle(4, 4, "camel"), "a _ b c/_ d a b/c d a b/c d a b"),
        (rectangle(2, 2, "adjacent"), "1 2/3 4"),
        (rectangle(1, 1, "adjacent"), "_"),
    ] {
        assert_agrees_with_search(&puzzle.with_goal(goal).unwrap());
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_graph_agrees_with_a_plain_search(
        (labels, edges) in (2..9usize).prop_flat_map(|cells| (
            prop::collection::vec(0..12usize, cells - 1),
            prop::collection::vec((0..cells, 0..cells), cells..2 * cells),
        ))
    ) {
        let words = labels.iter().map(|label| if *label < 2 { "_".into() } else { format!("t{label}") });
        let goal = words.chain(["_".into()]).collect::<Vec<String>>().join(" ");
        let edges: Vec<_> = edges.into_iter().filter(|(a, b)| a != b).collect();
        assert_agrees_with_search(&graph(&goal, &edges));
    }
}

#[test]
fn no_rank_is_wasted_where_tokens_cannot_mix() {
    // A ring of 20 cells, a corridor and a 3x2 room have 28! arrangements, but few positions.
    let mut edges: Vec<_> = (0..27).map(|cell| (cell, cell + 1)).collect();
    edges.extend([(0, 19), (22, 27), (23, 26)]);
    let goal = (1..28).fold("_".to_owned(), |goal, token| format!("{goal} {token}"));
    let (puzzle, positions) = (graph(&goal, &edges), 28 * 19 * 60);
    let frugal = Limits::default().memory(positions / 4 + 24_000);
    let counts = Census::new(&puzzle, &frugal).found().unwrap().counts;
    assert_eq!(counts.iter().sum::<u64>(), positions);
    assert_agrees_with_search(&puzzle);
}

#[test]
fn published_figures_come_out_on_any_number_of_threads() {
    let eight = census(&Puzzle::bundled("eight").unwrap());
    assert_eq!(format!("{:.2}", eight.mean()), "21.97");

    let compass = Puzzle::bundled("hex").unwrap();
    assert_eq!(census(&compass).hardest, [compass.read_position("N NE NW E _ W SE SW S").unwrap()]);

    let ten = rectangle(5, 2, "adjacent");
    let [one, five] =
        [1, 5].map(|n| Census::new(&ten, &Limits::default().threads(n)).found().unwrap());
    assert_eq!(one, five);
    assert_eq!((one.counts.iter().sum::<u64>(), one.counts.len() - 1), (1_814_400, 55));
}

#[test]
fn an_unsolvable_position_has_no_distance() {
    let puzzle = Puzzle::bundled("eight").unwrap();
    let table = Distances::new(&puzzle, &Limits::default()).found().unwrap();
    let swapped = puzzle.read_position("2 1 3/4 5 6/7 8 _").unwrap();
    assert_eq!((table.distance(&swapped), table.best_slide(&swapped)), (None, None));
    assert_eq!((table.distance(puzzle.goal()), table.best_slide(puzzle.goal())), (Some(0), None));
}

#[test]
fn limits_are_kept() {
    let twelve = rectangle(4, 3, "adjacent");
    let cramped = Census::new(&twelve, &Limits::default().memory(1 << 20));
    assert_eq!(cramped, Outcome::GaveUp(Stop::Memory { needed: 239_500_800 / 4 }));
    let cancelled = Census::new(&twelve, &Limits::default().cancel(Arc::new(true.into())));
    assert_eq!(cancelled, Outcome::GaveUp(Stop::Cancelled));
}

#[test]
fn the_memory_limit_counts_all_that_is_held() {
    let cramped = Limits::default().memory(60_000);
    let kept = Distances::new(&Puzzle::bundled("eight").unwrap(), &cramped);
    assert!(matches!(kept, Outcome::GaveUp(Stop::Memory { needed: 90_720 })), "{kept:?}");

    // The ranks of this path take 3 KB, but each of its 12,870 placements of the blanks is stored.
    let path = rectangle(16, 1, "adjacent").with_goal("1 2 3 4 5 6 7 8 _ _ _ _ _ _ _ _").unwrap();
    assert!(matches!(Census::new(&path, &cramped), Outcome::GaveUp(Stop::Memory { .. })));

    // Wilson's exception, with six ranks for each position, shares a cell with a clique of six.
    let mut edges = vec![(0, 1), (1, 2), (2, 3), (3, 4), (4, 5), (5, 0), (0, 6), (3, 6)];
    edges.extend((6..12).flat_map(|a| (6..a).map(move |b| (a, b))));
    let wilson = Census::new(&graph("_ 1 2 3 4 5 6 7 8 9 10 11", &edges), &cramped);
    assert_eq!(wilson, Outcome::GaveUp(Stop::Memory { needed: 12 * 720 * 120 / 4 }));
}

#[test]
fn the_command_charts_a_board_or_says_what_it_would_need() {
    let engine = Engine::new();
    assert_eq!(
        engine.run(&["census", "2x2", "--json"]).json()["counts"],
        serde_json::json!([1, 2, 2, 2, 2, 2, 1])
    );
    let chart = engine.run(&["census", "eight"]).out;
    assert!(
        ["21.97", "24,047", "%  ███", "8 6 7/2 5 4/3 _ 1"].iter().all(|part| chart.contains(part)),
        "{chart}"
    );

    let refused = engine.run(&["census", "4x4"]);
    assert!(refused.code == 3 && refused.err.contains("2.4 TB"), "{refused:?}");
    for size in ["5x5", "200x200"] {
        let refused = engine.run(&["census", size, "--json"]);
        assert_eq!((refused.code, &refused.json()["status"]), (3, &"gave-up".into()));
    }
}
