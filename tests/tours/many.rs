//! Counting, listing and drawing tours, with given steps or a symmetry, and longest paths: all against
//! walking every path. Also graphs on which merging cycles stalls.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::common::Engine;
use movegraph::tour::{self, Problem, Request, Symmetry, Tour};
use movegraph::{
    Board, BoardBuilder, Cell, Grid, Limits, MethodLimit, Outcome, Puzzle, Stop, TourRules,
};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

type Path = Vec<Cell>;
type Source = fn(&Problem, &Limits, &mut dyn FnMut(Tour) -> ControlFlow<()>) -> Outcome<()>;

const LISTED: Source = |tours, limits, visit| tours.list(limits, visit);
const DRAWN: Source = |tours, limits, visit| tours.draw_uniformly(5, limits, visit);

/// The first `most` tours from `source`. There are none just where it says that is impossible.
fn take(most: usize, source: Source, tours: &Problem) -> Vec<Path> {
    let mut paths = Vec::new();
    let outcome = source(tours, &Limits::default().threads(1), &mut |tour| {
        paths.push(tour.cells().collect());
        if paths.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!(matches!(outcome, Outcome::Impossible(_)), paths.is_empty(), "{outcome:?}");
    paths
}

fn graph(cells: usize, edges: &[(usize, usize)]) -> Board {
    Board::from_edges(&Vec::from_iter((0..cells).map(|cell| format!("c{cell}"))), edges).unwrap()
}

fn random_graph(cells: usize, edges: usize, random: &mut Xoshiro256PlusPlus) -> Board {
    let mut any = || random.random_range(0..cells);
    graph(cells, &Vec::from_iter((0..edges).map(|_| (any(), any()))))
}

fn random_ends(board: &Board, random: &mut Xoshiro256PlusPlus) -> TourRules {
    let mut rules = TourRules::default();
    [rules.start, rules.end] =
        [(); 2].map(|()| board.cells().nth(random.random_range(0..3 * board.len())));
    rules.closed = random.random_bool(0.5);
    if let Some(start) = rules.start.filter(|_| rules.closed && random.random_bool(0.5)) {
        rules.end = board.neighbours(start).last();
    }
    rules
}

/// Every path of any length that has the ends of `rules`.
fn walk_every_path(board: &Board, rules: &TourRules) -> Vec<Path> {
    let (mut paths, mut found) = (Vec::from_iter(board.cells().map(|cell| vec![cell])), Vec::new());
    while let Some(path) = paths.pop() {
        let (first, last) = (path[0], path[path.len() - 1]);
        let onward = board.neighbours(last).filter(|next| !path.contains(next));
        paths.extend(onward.map(|next| [&path[..], &[next]].concat()));
        let fits = rules.start.is_none_or(|start| start == first)
            && rules.end.is_none_or(|end| end == last)
            && (!rules.closed || path.len() >= 3 && board.is_edge(first, last));
        found.extend(fits.then_some(path));
    }
    found
}

fn walk_every_tour(board: &Board, rules: &TourRules) -> BTreeSet<Path> {
    walk_every_path(board, rules).into_iter().filter(|path| path.len() == board.len()).collect()
}

/// The same for every way to write down a path, or a cycle if it is `closed`.
fn edges(path: &[Cell], closed: bool) -> BTreeSet<[Cell; 2]> {
    let next = path.iter().cycle().skip(1).take(path.len() - usize::from(!closed));
    path.iter().zip(next).map(|(&a, &b)| [a.min(b), a.max(b)]).collect()
}

/// Checks every question about `tours` against the `wanted` ones, and says whether there are any.
fn agrees(tours: &Problem, rules: &TourRules, wanted: &BTreeSet<Path>) -> bool {
    let as_cycles = rules.closed && rules.given.is_none();
    let undirected = |paths: &mut dyn Iterator<Item = &Path>| {
        BTreeSet::from_iter(paths.map(|path| edges(path, rules.closed))).len()
    };
    let distinct = |paths: &mut dyn Iterator<Item = &Path>| {
        if as_cycles { undirected(paths) } else { BTreeSet::from_iter(paths).len() }
    };
    let listed = take(usize::MAX, LISTED, tours);
    let drawn = take(1 + 14 * listed.len(), DRAWN, tours);
    let found = tours.find(None, &Limits::default());
    assert_eq!(matches!(found, Outcome::Impossible(_)), wanted.is_empty(), "{tours:?}: {found:?}");
    let found = found.found().map(|tour| tour.cells().collect());
    assert!(
        listed.iter().chain(&drawn).chain(&found).all(|path| wanted.contains(path)),
        "{tours:?}"
    );
    let counts = [distinct(&mut listed.iter()), distinct(&mut drawn.iter()), listed.len()];
    assert_eq!(counts, [distinct(&mut wanted.iter()); 3], "{tours:?}");

    let count = tours.count(&Limits::default().threads(1)).found().unwrap();
    assert_eq!(count.undirected, undirected(&mut wanted.iter()).to_string(), "{tours:?}");
    assert!(as_cycles || count.directed == wanted.len().to_string(), "{tours:?}");
    !wanted.is_empty()
}

#[test]
fn every_tour_of_any_graph_is_listed_once_and_can_be_drawn_with_or_without_given_steps() {
    let (mut random, mut tally) = (Xoshiro256PlusPlus::seed_from_u64(1), [[0; 2]; 2]);
    for _ in 0..2000 {
        let cells = random.random_range(1..9);
        let board = random_graph(cells, 5 * cells / 2, &mut random);
        let mut rules = random_ends(&board, &mut random);
        let mut wanted = walk_every_tour(&board, &rules);
        if random.random_bool(0.5) {
            let mut source = wanted.last().cloned().unwrap_or(board.cells().collect());
            source.swap(0, random.random_range(0..4 * cells).saturating_sub(3 * cells));
            let mut given = vec![0; cells];
            for step in (0..random.random_range(1..3)).map(|_| random.random_range(0..cells)) {
                given[source[step].index()] = step as u32 + 1;
            }
            wanted.retain(|path| {
                (1..).zip(path).all(|(step, cell)| [0, step].contains(&given[cell.index()]))
            });
            rules.given = Some(given);
        }
        let has_tours = agrees(&Problem::new(&board, &rules).unwrap(), &rules, &wanted);
        tally[usize::from(rules.given.is_some())][usize::from(has_tours)] += 1;
    }
    assert!(tally.as_flattened().iter().all(|&cases| cases > 200), "{tally:?}");
}

/// The image of each cell, from where it is drawn in its layer.
fn images(board: &Board, symmetry: Symmetry) -> Option<Vec<Cell>> {
    let (geometry, cells) = (board.geometry(), board.len() as f64);
    let layer = board.len() / geometry.depth();
    let flat = |cell: Cell| board.centre(board.cells().nth(cell.index() % layer).unwrap());
    let centre = [0, 1].map(|axis| board.cells().map(|cell| flat(cell)[axis]).sum::<f64>() / cells);
    let image = |cell| {
        let [x, y] = [0, 1].map(|axis| flat(cell)[axis] - centre[axis]);
        let [x, y] = match symmetry {
            Symmetry::Half => [-x, -y],
            Symmetry::Quarter => [-y, x],
            _ => [-x, y],
        };
        let is_there =
            |other| (flat(other)[0] - centre[0] - x).hypot(flat(other)[1] - centre[1] - y) < 0.01;
        board
            .cells()
            .find(|&other| is_there(other) && geometry.layer(other) == geometry.layer(cell))
    };
    board.cells().map(image).collect()
}

#[test]
fn the_symmetric_tours_are_those_whose_edges_the_symmetry_keeps() {
    let square =
        |width, height, moves| BoardBuilder::rectangle(Grid::Square, width, height).moves(moves);
    let ring = |moves| BoardBuilder::map(Grid::Square, "oooo\no..o\no..o\noooo").moves(moves);
    let boards = [
        square(1, 1, "king"),
        square(2, 1, "king"),
        square(1, 3, "king"),
        square(3, 1, "0,1/0,2"),
        square(2, 2, "king"),
        square(2, 2, "adjacent"),
        square(3, 2, "king"),
        square(3, 3, "king"),
        square(3, 3, "adjacent"),
        square(4, 2, "king"),
        square(4, 3, "adjacent"),
        square(3, 4, "knight"),
        square(4, 4, "adjacent"),
        square(4, 2, "king").wall("A1", "B1"),
        square(2, 2, "adjacent").depth(2),
        square(3, 1, "king").depth(2),
        ring("king"),
        ring("0,1/0,3"),
        BoardBuilder::map(Grid::Square, "ooo\no.o\nooo").moves("king"),
        BoardBuilder::hexagon(Grid::Hex, 1),
        BoardBuilder::hexagon(Grid::HexFlat, 1),
        BoardBuilder::rectangle(Grid::Hex, 3, 2),
        BoardBuilder::hexagon(Grid::Triangle, 1).moves("king"),
        BoardBuilder::rectangle(Grid::Triangle, 5, 2),
    ];
    let (mut random, mut with_tours) = (Xoshiro256PlusPlus::seed_from_u64(2), [0; 3]);
    for board in boards.map(|builder| builder.build().unwrap()) {
        for _ in 0..14 {
            let rules = random_ends(&board, &mut random);
            let all = walk_every_tour(&board, &rules);
            for (index, &(_, symmetry)) in Symmetry::NAMES.iter().enumerate() {
                let tours = Problem::new(&board, &rules).unwrap().with_symmetry(symmetry);
                let Some(images) = images(&board, symmetry) else {
                    assert!(tours.is_err(), "{board:?} {symmetry:?}");
                    continue;
                };
                let is_kept = |path: &&Path| {
                    let turned = Vec::from_iter(path.iter().map(|cell| images[cell.index()]));
                    edges(&turned, rules.closed) == edges(path, rules.closed)
                };
                with_tours[index] += usize::from(agrees(
                    &tours.unwrap(),
                    &rules,
                    &all.iter().filter(is_kept).cloned().collect(),
                ));
            }
        }
    }
    assert!(with_tours.iter().all(|&cases| cases > 25), "{with_tours:?}");
}

#[test]
fn symmetric_knights_tours_are_as_published() {
    let mut closed = TourRules::default();
    closed.closed = true;
    let tours = |side, symmetry| {
        Problem::new(&Board::rectangle(side, side, "knight").unwrap(), &closed)
            .unwrap()
            .with_symmetry(symmetry)
            .unwrap()
    };
    let count = |side, symmetry| {
        tours(side, symmetry).count(&Limits::default()).found().unwrap().undirected
    };
    assert_eq!(
        [count(6, Symmetry::Half), count(6, Symmetry::Quarter), count(8, Symmetry::Quarter)],
        ["78", "10", "0"]
    );
    // Knuth's 608,233 up to symmetry, of which each stands for four.
    assert_eq!(count(8, Symmetry::Half), "2432932");
    assert!(tours(30, Symmetry::Quarter).find(None, &Limits::default()).found().is_some());
    assert!(matches!(
        tours(32, Symmetry::Quarter).find(None, &Limits::default()),
        Outcome::Impossible(_)
    ));
}

#[test]
fn the_longest_path_of_any_graph_is_found_and_proven() {
    let (mut random, mut shorter) = (Xoshiro256PlusPlus::seed_from_u64(3), 0);
    for _ in 0..600 {
        let cells = random.random_range(1..12);
        let board = random_graph(cells, 3 * cells / 2 + 1, &mut random);
        let rules = random_ends(&board, &mut random);
        let paths = walk_every_path(&board, &rules);
        let most = paths.iter().map(Vec::len).max();
        let outcome = tour::longest(&board, &Request::from(&rules), &Limits::default());
        assert_eq!(
            matches!(outcome, Outcome::Impossible(_)),
            most.is_none(),
            "{board:?} {rules:?}"
        );
        if let Some(longest) = outcome.found() {
            assert!(paths.contains(&longest.path), "{board:?} {rules:?}");
            assert_eq!(
                (Some(longest.path.len()), Some(longest.upper_bound), longest.stop),
                (most, most, None)
            );
            shorter += usize::from(longest.path.len() < cells);
        }
    }
    assert!(shorter > 200, "{shorter}");
}

#[test]
fn a_large_board_with_no_tour_has_a_path_as_long_as_its_colours_allow() {
    for (side, moves, closed, most) in
        [(31, "knight", true, 960), (20, "camel", false, 200), (15, "adjacent", true, 224)]
    {
        let board = Board::rectangle(side, side, moves).unwrap();
        let longest = tour::longest(&board, &Request::default().closed(closed), &Limits::default())
            .found()
            .unwrap();
        assert_eq!((longest.path.len(), longest.upper_bound), (most, most));
    }
}

/// Checks that `path` has no cell twice and only legal moves, also back to its start if it is `closed`.
fn assert_is_path(board: &Board, path: &[Cell], closed: bool) {
    assert_eq!(BTreeSet::from_iter(path).len(), path.len());
    assert!(path.windows(2).all(|step| board.is_edge(step[0], step[1])));
    assert!(!closed || board.is_edge(path[0], path[path.len() - 1]));
}

#[test]
fn a_longest_path_far_below_the_plain_bounds_is_proven() {
    let rounded = ".oo.oo.\nooooooo\nooo.ooo\nooooooo\nooo.ooo\nooooooo\n.oo.oo.";
    for (keys, closed, most) in [
        ("width = 8\nheight = 9\nmoves = 'zebra'", false, 63),
        ("width = 11\nheight = 10\nmoves = [[3, 4]]", true, 86),
        (&format!("moves = 'knight'\nmap = '''\n{rounded}\n'''"), true, 38),
    ] {
        let puzzle = Puzzle::parse(&format!("[board]\n{keys}")).unwrap();
        let request = Request::default().closed(closed);
        let longest = tour::longest(puzzle.board(), &request, &Limits::default()).found().unwrap();
        assert_is_path(puzzle.board(), &longest.path, closed);
        assert_eq!((longest.path.len(), longest.upper_bound, longest.stop), (most, most, None));
    }
}

#[test]
fn a_search_that_is_cancelled_gives_a_cycle_and_a_true_bound() {
    let board = Board::rectangle(8, 8, "zebra").unwrap();
    let ask = |limits| tour::longest(&board, &Request::default().closed(true), &limits).found();
    let (most, mut unproven) = (ask(Limits::default()).unwrap().path.len(), 0);
    for allowed in (0..400).step_by(10) {
        let checks = AtomicUsize::new(0);
        let is_cancelled = move || checks.fetch_add(1, Ordering::Relaxed) >= allowed;
        let Some(longest) = ask(Limits::default().cancel_when(is_cancelled)) else { continue };
        assert_is_path(&board, &longest.path, true);
        assert!((longest.path.len()..=longest.upper_bound).contains(&most));
        assert_eq!(longest.stop.is_some(), longest.path.len() < longest.upper_bound);
        unproven += usize::from(longest.stop == Some(Stop::Cancelled));
    }
    assert!(unproven > 3, "{unproven}");
}

#[test]
fn local_search_alone_puts_most_of_a_grid_with_holes_on_a_cycle() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(4);
    let mut row =
        |_| String::from_iter((0..40).map(|_| if random.random_bool(0.1) { '.' } else { 'o' }));
    let map = Vec::from_iter((0..40).map(&mut row)).join("\n");
    let puzzle = Puzzle::parse(&format!("[board]\nmap = '''\n{map}\n'''")).unwrap();
    // This is too little memory for the linear program.
    let limits = Limits::default().memory(600_000);
    let request = Request::default().closed(true);
    let longest = tour::longest(puzzle.board(), &request, &limits).found().unwrap();
    assert_is_path(puzzle.board(), &longest.path, true);
    assert!(matches!(longest.stop, Some(Stop::Memory { .. })), "{:?}", longest.stop);
    assert!(longest.path.len() * 10 > longest.upper_bound * 9, "{}", longest.path.len());
}

#[test]
fn the_tours_from_a_corner_are_drawn_equally_often() {
    let (board, mut rules) = (Board::rectangle(5, 5, "knight").unwrap(), TourRules::default());
    rules.start = board.cell("A1").ok();
    let mut times: BTreeMap<Path, f64> = BTreeMap::new();
    for path in take(30 * 304, DRAWN, &Problem::new(&board, &rules).unwrap()) {
        *times.entry(path).or_default() += 1.0;
    }
    let chi_square: f64 = times.values().map(|times| (times - 30.0).powi(2) / 30.0).sum();
    assert!(times.len() == 304 && chi_square < 400.0, "{} and {chi_square}", times.len());
}

#[test]
fn a_large_board_lists_its_first_tours_but_is_not_drawn_from() {
    let tours =
        Problem::new(&Board::rectangle(40, 40, "knight").unwrap(), &TourRules::default()).unwrap();
    assert_eq!(BTreeSet::from_iter(take(5, LISTED, &tours)).len(), 5);
    let drawn = DRAWN(&tours, &Limits::default(), &mut |_| unreachable!());
    assert!(matches!(drawn, Outcome::GaveUp(Stop::Method(MethodLimit::CountWidth))), "{drawn:?}");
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
        assert_eq!(run(&format!("tour hidato {flag}")).out.lines().count(), 1);
    }
}

#[test]
fn the_command_shows_a_second_completion_and_refuses_what_it_does_not_offer() {
    let engine = Engine::new();
    let run = |call: &str| engine.run(&Vec::from_iter(call.split(' ')));
    let two = run("tour 3x3 --moves adjacent --given 1,_,_/_,_,_/_,_,9 --json").json();
    assert!(
        two["unique"] == false && two["other_path"][8] == "C1" && two["other_path"] != two["path"]
    );
    assert_eq!(
        run("count 3x3 --moves adjacent --given 1,_,_/_,5,_/_,_,9 --json").json()["directed"],
        "2"
    );
    engine.write("report", run("tour 3x3 --moves adjacent --given 1,_,_/_,_,_/_,_,9").out);
    assert_eq!(run("tour 3x3 --moves adjacent --given report --json").json()["path"], two["path"]);
    for call in [
        "tour 6x8 --symmetry quarter",
        "tour hidato --symmetry half",
        "tour hidato --longest",
        "tour --longest --all",
        "tour --longest --greedy",
        "tour hex7 --wrap both",
    ] {
        assert_eq!(run(call).code, 2, "{call}");
    }
}
