//! Listing and drawing tours, against walking every one, and graphs on which merging cycles stalls.

mod common;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use common::Engine;
use movegraph::tour::{self, Request, Tour};
use movegraph::{Board, Cell, Limits, Outcome, Stop};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

type Path = Vec<Cell>;
type Source = fn(&Board, &Request, &Limits, &mut dyn FnMut(Tour) -> ControlFlow<()>) -> Outcome<()>;

const LISTED: Source = |board, request, limits, visit| tour::list(board, request, limits, visit);
const DRAWN: Source =
    |board, request, limits, visit| tour::draw_uniformly(board, request, limits, visit);

/// The first `most` tours from `source`. There are none just where it says that is impossible.
fn take(most: usize, source: Source, board: &Board, request: Request) -> Vec<Path> {
    let mut paths = Vec::new();
    let outcome = source(board, &request, &Limits::default().threads(1), &mut |tour| {
        paths.push(tour.cells().collect());
        if paths.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!(matches!(outcome, Outcome::Impossible(_)), paths.is_empty(), "{outcome:?}");
    paths
}

fn graph(cells: usize, edges: &[(usize, usize)]) -> Board {
    Board::from_edges(&Vec::from_iter((0..cells).map(|cell| format!("c{cell}"))), edges).unwrap()
}

fn walk_every_tour(board: &Board) -> Vec<Path> {
    let (mut paths, mut tours) = (Vec::from_iter(board.cells().map(|cell| vec![cell])), Vec::new());
    while let Some(path) = paths.pop() {
        let onward = board.neighbours(path[path.len() - 1]).filter(|next| !path.contains(next));
        paths.extend(onward.map(|next| [&path[..], &[next]].concat()));
        tours.extend((path.len() == board.len()).then_some(path));
    }
    tours
}

/// The same for every way to write down a cycle.
fn cycle(path: &Path) -> BTreeSet<[Cell; 2]> {
    let next = path.iter().cycle().skip(1);
    path.iter().zip(next).map(|(&a, &b)| [a.min(b), a.max(b)]).collect()
}

#[test]
fn every_tour_of_any_graph_is_listed_once_and_can_be_drawn() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let (mut with_tours, mut without) = (0, 0);
    for _ in 0..1500 {
        let cells = random.random_range(1..9);
        let mut any = || random.random_range(0..cells);
        let edges =
            Vec::from_iter((0..5 * cells / 2).map(|_| (any(), any())).filter(|(a, b)| a != b));
        let board = graph(cells, &edges);
        let [start, end] = [(); 2].map(|()| board.cells().nth(random.random_range(0..2 * cells)));
        let closed = random.random_bool(0.4);
        let request = Request::default().start(start).end(end).closed(closed);

        let mut wanted = BTreeSet::from_iter(walk_every_tour(&board));
        wanted.retain(|path| {
            let (first, last) = (path[0], path[cells - 1]);
            start.is_none_or(|start| start == first)
                && end.is_none_or(|end| end == last)
                && (!closed || board.closes(first, last))
        });
        let listed = take(usize::MAX, LISTED, &board, request);
        let drawn = take(1 + 12 * listed.len(), DRAWN, &board, request);
        assert!(
            listed.iter().chain(&drawn).all(|path| wanted.contains(path)),
            "{edges:?} {request:?}"
        );
        let distinct = |paths: &mut dyn Iterator<Item = &Path>| match closed {
            true => BTreeSet::from_iter(paths.map(cycle)).len(),
            false => BTreeSet::from_iter(paths).len(),
        };
        let counts = [distinct(&mut listed.iter()), distinct(&mut drawn.iter()), listed.len()];
        assert_eq!(counts, [distinct(&mut wanted.iter()); 3], "{edges:?} {request:?}");
        *(if wanted.is_empty() { &mut without } else { &mut with_tours }) += 1;
    }
    assert!(with_tours > 300 && without > 300, "{with_tours} and {without}");
}

#[test]
fn the_tours_from_a_corner_are_drawn_equally_often() {
    let board = Board::rectangle(5, 5, "knight").unwrap();
    let request = Request::default().start(board.cell("A1").unwrap()).seed(5);
    let mut times: BTreeMap<Path, f64> = BTreeMap::new();
    for path in take(30 * 304, DRAWN, &board, request) {
        *times.entry(path).or_default() += 1.0;
    }
    let chi_square: f64 = times.values().map(|times| (times - 30.0).powi(2) / 30.0).sum();
    assert!(times.len() == 304 && chi_square < 400.0, "{} and {chi_square}", times.len());
}

#[test]
fn a_large_board_lists_its_first_tours_but_is_not_drawn_from() {
    let board = Board::rectangle(40, 40, "knight").unwrap();
    assert_eq!(BTreeSet::from_iter(take(5, LISTED, &board, Request::default())).len(), 5);
    let drawn = DRAWN(&board, &Request::default(), &Limits::default(), &mut |_| unreachable!());
    assert!(matches!(drawn, Outcome::GaveUp(Stop::Method(_))), "{drawn:?}");
}

/// The generalised Petersen graph GP(n, 2) has no cycle through every vertex where n is 5 modulo 6,
/// and only three where n is 3 modulo 6 (Alspach, 1983; Schwenk, 1989).
#[test]
fn a_narrow_graph_with_few_cycles_or_none_is_decided() {
    for (n, has_cycle) in [(201, true), (203, false)] {
        let spokes_and_rims = |i| [(i, n + i), (i, (i + 1) % n), (n + i, n + (i + 2) % n)];
        let board = graph(2 * n, &Vec::from_iter((0..n).flat_map(spokes_and_rims)));
        let outcome = tour::find(&board, &Request::default().closed(true), &Limits::default());
        assert_eq!(outcome.found().map(|tour| tour.is_closed()), has_cycle.then_some(true));
    }
}

#[test]
fn the_command_prints_a_line_for_each_tour() {
    let engine = Engine::new();
    let run = |call: &str| engine.run(&Vec::from_iter(call.split(' ')));
    let all = run("tour 5x5 --start A1 --all");
    assert_eq!((all.code, BTreeSet::from_iter(all.out.lines()).len()), (0, 304));
    let line = all.out.lines().last().unwrap();
    assert_eq!(engine.run(&["tour", "5x5", "--given", line]).code, 0, "a line reads back");

    let drawn = run("tour 6x6 --closed --uniform --count 3 --seed 1 --json");
    for line in drawn.out.lines() {
        let tour: serde_json::Value = serde_json::from_str(line).unwrap();
        assert!(
            tour["status"] == "found" && tour["closed"] == true && tour["path"][35].is_string()
        );
    }
    assert_eq!(drawn.out.lines().count(), 3);
    assert_eq!(
        drawn.out,
        run("tour 6x6 --closed --uniform --count 3 --seed 1 --json --threads 1").out
    );
    for flag in ["--all", "--uniform"] {
        let none = run(&format!("tour 4x4 {flag} --json"));
        assert_eq!((none.code, &none.json()["status"]), (1, &"impossible".into()));
        assert_eq!(run(&format!("tour hidato {flag}")).code, 2);
    }
}
