//! Fixed edges, and a file's other rules for its tours, are obeyed or refused, and never dropped.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use movegraph::tour::{Problem, Symmetry, Tour};
use movegraph::{Board, Cell, Limits, TourRules};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::common::Engine;

/// Every path through all cells that begins with `path`.
fn paths_from(board: &Board, path: Vec<Cell>) -> Vec<Vec<Cell>> {
    if path.len() == board.len() {
        return vec![path];
    }
    let may_follow = |cell: &Cell| {
        !path.contains(cell) && path.last().is_none_or(|&last| board.is_edge(last, *cell))
    };
    board
        .cells()
        .filter(may_follow)
        .flat_map(|cell| paths_from(board, [&path[..], &[cell]].concat()))
        .collect()
}

fn edges_of(path: &[Cell], closed: bool) -> BTreeSet<(Cell, Cell)> {
    let closing = closed.then(|| [path[0], path[path.len() - 1]]);
    let pairs = path.windows(2).map(|pair| [pair[0], pair[1]]).chain(closing);
    pairs.map(|[a, b]| (a.min(b), a.max(b))).collect()
}

fn keeps(board: &Board, rules: &TourRules, path: &[Cell]) -> bool {
    let (first, last) = (path[0], path[path.len() - 1]);
    rules.start.is_none_or(|start| start == first)
        && rules.end.is_none_or(|end| end == last)
        && (!rules.closed || (path.len() > 2 && board.is_edge(first, last)))
        && rules.fixed_edges.iter().all(|edge| edges_of(path, rules.closed).contains(edge))
}

/// Checks that every question about a `problem` with given steps has the `right` tours in view.
fn assert_completions(problem: &Problem, right: &BTreeSet<Vec<Cell>>) {
    let (limits, mut listed) = (Limits::default().threads(1), Vec::new());
    problem.list(&limits, |tour| {
        listed.push(Vec::from_iter(tour.cells()));
        ControlFlow::Continue(())
    });
    listed.sort();
    assert!(listed.iter().eq(right), "{problem:?}");
    let count = problem.count(&limits).found().unwrap();
    assert_eq!(count.directed, right.len().to_string(), "{problem:?}");

    let completion = problem.complete(None, &limits).unwrap().found();
    let unique = completion.as_ref().map(|completion| completion.unique);
    assert_eq!(unique, (!right.is_empty()).then_some(Ok(right.len() == 1)), "{problem:?}");
    let found = problem.find(None, &limits).found();
    assert_eq!(found.is_some(), !right.is_empty(), "{problem:?}");
    for tour in found.into_iter().chain(completion.map(|completion| completion.tour)) {
        assert!(right.contains(&Vec::from_iter(tour.cells())), "{problem:?}");
    }
}

#[test]
fn a_method_refuses_what_it_cannot_obey() {
    let (board, limits) = (Board::rectangle(4, 4, "king").unwrap(), Limits::default());
    let mut rules = TourRules::default();
    let plain = Problem::new(&board, &rules).unwrap();
    assert!(plain.longest(None, &limits).is_ok() && plain.walk(None, &limits).is_ok());

    let corner = [board.cell("A1").unwrap()];
    rules.fixed_edges.extend(board.edges().next());
    let symmetric = plain.clone().with_symmetry(Symmetry::Half).unwrap();
    assert!(symmetric.complete(None, &limits).is_err());
    assert!(symmetric.clone().with_prefix(&corner).is_err());
    for (problem, condition) in [
        (plain.with_prefix(&corner).unwrap(), "given steps"),
        (Problem::new(&board, &rules).unwrap(), "fixed edges"),
        (symmetric, "a symmetry"),
    ] {
        let errors = [
            problem.longest(None, &limits).unwrap_err(),
            problem.walk(None, &limits).unwrap_err(),
            problem.with_symmetry(Symmetry::Mirror).unwrap_err(),
        ];
        assert!(errors.iter().all(|error| error.to_string().contains(condition)), "{errors:?}");
    }
}

#[test]
fn every_method_agrees_with_brute_force() {
    let (mut random, limits, mut with_tours) =
        (Xoshiro256PlusPlus::seed_from_u64(1), Limits::default(), 0);
    for seed in 0..300 {
        let size = random.random_range(2..7);
        let pairs = (0..size).flat_map(|b| (0..b).map(move |a| (a, b)));
        let edges = Vec::from_iter(pairs.filter(|&(_, b)| b == 1 || random.random_bool(0.75)));
        let board =
            Board::from_edges(&Vec::from_iter((0..size).map(|cell| format!("c{cell}"))), &edges)
                .unwrap();
        let (cells, edges) = (Vec::from_iter(board.cells()), Vec::from_iter(board.edges()));
        let mut rules = TourRules::default();
        [rules.start, rules.end] =
            [(); 2].map(|()| random.random_bool(0.35).then(|| cells[random.random_range(0..size)]));
        rules.closed = random.random_bool(0.5);
        rules.fixed_edges = (0..random.random_range(1..4))
            .map(|_| edges[random.random_range(0..edges.len())])
            .collect();

        let paths = paths_from(&board, Vec::new());
        let right =
            BTreeSet::from_iter(paths.iter().filter(|path| keeps(&board, &rules, path)).cloned());
        let undirected =
            BTreeSet::from_iter(right.iter().map(|path| edges_of(path, rules.closed))).len();
        let has_both_ends = rules.start.and(rules.end).is_some();
        let directed = if rules.closed && !has_both_ends { 2 * undirected } else { right.len() };
        with_tours += usize::from(undirected > 0);

        let (tours, case) = (Problem::new(&board, &rules).unwrap(), format!("{edges:?} {rules:?}"));
        let count = tours.count(&limits).found().unwrap();
        assert_eq!(
            [count.directed, count.undirected],
            [directed, undirected].map(|count| count.to_string()),
            "{case}"
        );
        let mut shown = Vec::new();
        tours.list(&limits, |tour| {
            shown.push(tour);
            ControlFlow::Continue(())
        });
        let path = |tour: &Tour| Vec::from_iter(tour.cells());
        let wanted = if rules.closed { undirected } else { directed };
        assert_eq!(
            [shown.len(), BTreeSet::from_iter(shown.iter().map(path)).len()],
            [wanted; 2],
            "{case}"
        );
        shown.extend(tours.find(Some(seed), &limits).found());
        tours.draw_uniformly(seed, &limits, |tour| {
            shown.push(tour);
            ControlFlow::Break(())
        });
        assert_eq!(shown.len(), wanted + 2 * usize::from(wanted > 0), "{case}");
        assert!(shown.iter().all(|tour| right.contains(&path(tour))), "{case}");

        for path in paths.iter().take(4) {
            let step = |cell| path.iter().position(|&own| own == cell).unwrap() as u32 + 1;
            rules.given = Some(board.cells().map(step).collect());
            let found = Problem::new(&board, &rules).unwrap().find(None, &limits).found();
            assert_eq!(found.is_some(), right.contains(path), "{case} {path:?}");

            // One step of that path as a given, and up to two as a prefix.
            let (at, prefix) = (seed as usize % size, &path[..seed as usize % 3]);
            let only_one = |cell| if cell == path[at] { step(cell) } else { 0 };
            rules.given = Some(board.cells().map(only_one).collect());
            let problem = Problem::new(&board, &rules).unwrap().with_prefix(prefix).unwrap();
            let fits = |own: &&Vec<Cell>| own[at] == path[at] && own.starts_with(prefix);
            assert_completions(&problem, &right.iter().filter(fits).cloned().collect());
        }
    }
    assert!(with_tours > 80, "{with_tours}");
}

#[test]
fn the_commands_obey_fixed_edges_or_refuse() {
    let engine = Engine::new();
    engine.write("kite.hcp", "DIMENSION : 4\nEDGE_DATA_SECTION\n1 2 2 3 3 4 4 1 1 3 2 4\n-1\nFIXED_EDGES :\n1 3\n-1\nEOF\n");
    engine.write("right.tour", "TYPE : TOUR\nDIMENSION : 4\nTOUR_SECTION\n3\n2\n4\n1\n-1\nEOF\n");
    engine.write("wrong.tour", "TOUR_SECTION\n1 2 3 4 -1\n");
    let run = |line: &str| engine.run(&Vec::from_iter(line.split(' ')));
    assert_eq!(run("count kite.hcp --closed --json").json()["undirected"], "2");
    assert_eq!(run("tour kite.hcp --closed --all").out.lines().count(), 2);
    assert_eq!(
        run("tour kite.hcp --closed --given right.tour --json").json()["path"],
        serde_json::json!(["3", "2", "4", "1"])
    );
    assert_eq!(run("count kite.hcp --given 1,_,_,_ --json").json()["directed"], "2");
    assert_eq!(run("tour kite.hcp --given 1,3,_,_ --json").json()["unique"], true);
    for line in ["tour kite.hcp --closed --given wrong.tour", "tour kite.hcp --start 1 --end 3"] {
        assert_eq!(run(line).code, 1, "{line}");
    }
    for line in [
        "tour kite.hcp --longest",
        "tour kite.hcp --greedy",
        "tour kite.hcp --all-starts",
        "tour kite.hcp --rule pohl",
        "count kite.hcp --symmetry half",
        "render kite.hcp --tour --longest",
        "clues kite.hcp",
        "levels kite.hcp --game tour",
        "export kite.hcp --game tour",
        "studio kite.hcp -o studio.html",
    ] {
        let ran = run(line);
        assert!(
            ran.code == 2 && ran.err.split("error").nth(1).unwrap().contains("fixed edges"),
            "{line}: {ran:?}"
        );
    }
}

#[test]
fn a_files_given_steps_are_counted_and_never_dropped_in_silence() {
    let engine = Engine::new();
    assert_eq!(engine.run(&["count", "hidato", "--json"]).json()["directed"], "1");
    engine.write("row.toml", "board = { width = 3, height = 2 }\ntour = { given = '1 _ _/_ _ _' }");
    let clues = engine.run(&["clues", "row.toml", "--grade", "easy"]);
    assert!(clues.err.contains("take the place of the steps"), "{clues:?}");
}
