//! Blocks, and the metrics `straight` and `drag`, against enumeration.

mod oracle;
mod reading;

use std::collections::{BTreeMap, HashMap, VecDeque};

use movegraph::census::{Census, Distances};
use movegraph::levels::{Campaign, Generator, Inventor, Pick, Request};
use movegraph::solve::{Algorithm, Guide, Heuristic, PositionGraph, Solver, lower_bound};
use movegraph::text::{Letters, read_blocks, read_start};
use movegraph::words::grouped;
use movegraph::{Blocks, Board, Limits, Metric, Outcome, Position, Puzzle, Stop};
use oracle::{Layout, Tray, layout};

const METRICS: [Metric; 3] = [Metric::Slide, Metric::Straight, Metric::Drag];

const BOARDS: [&str; 8] = [
    "width = 4\nheight = 3",
    "map = '''\no o o o\no . o o\no o o o\no o o .'''\nwalls = [['C3', 'C2']]",
    "grid = 'hex'\nwidth = 4\nheight = 3",
    "grid = 'hex-flat'\nwidth = 3\nheight = 4",
    "width = 3\nheight = 2\ndepth = 2",
    "width = 4\nheight = 3\nwrap = 'horizontal'",
    "width = 3\nheight = 3\nwrap = 'both'",
    "grid = 'hex'\nwidth = 3\nheight = 4\nwrap = 'vertical'",
];

fn trays() -> impl Iterator<Item = (Tray, Metric)> {
    BOARDS.into_iter().flat_map(|board| {
        (0..6).map(|seed| (Tray::random(board, seed), METRICS[seed as usize % 3]))
    })
}

fn tray(width: usize, height: usize, start: &str, goal: &str) -> Puzzle {
    let board = Puzzle::new(Board::rectangle(width, height, "adjacent").unwrap());
    read_blocks(&board, Blocks::Free, start, goal).unwrap().value
}

fn counts(distances: impl Iterator<Item = usize> + Clone) -> Vec<u64> {
    let at = |distance| distances.clone().filter(|&own| own == distance).count() as u64;
    (0..=distances.clone().max().unwrap()).map(at).collect()
}

#[test]
fn every_algorithm_agrees_with_enumeration_on_every_kind_of_board() {
    let (limits, mut solvable, mut impossible) = (Limits::default(), 0, 0);
    for (tray, metric) in trays() {
        let (puzzle, known) = (tray.puzzle.with_metric(metric), tray.distances(metric));
        let (solver, start) = (Solver::new(&puzzle), puzzle.start().unwrap());
        let algorithms = [
            Algorithm::Auto,
            Algorithm::Bfs,
            Algorithm::AStar,
            Algorithm::Quick,
            Algorithm::IdaStar,
        ];
        let Some(&distance) = known.get(&tray.start) else {
            impossible += 1;
            let count = format!(" {} positions", grouped(tray.reach().len()));
            for algorithm in algorithms {
                let Outcome::Impossible(proof) = solver.solve(start, algorithm, &limits) else {
                    panic!("{algorithm:?}")
                };
                assert!(proof.contains(&count) || proof.contains("empty board"), "{proof}");
            }
            assert!(puzzle.unsolvable(start).is_some() && puzzle.shuffles(0).is_err());
            assert!(matches!(Census::new(&puzzle, &limits), Outcome::Impossible(_)));
            continue;
        };
        solvable += 1;
        for algorithm in
            algorithms.into_iter().filter(|&own| own != Algorithm::IdaStar || distance < 6)
        {
            let solution = solver.solve(start, algorithm, &limits).found().unwrap();
            assert_eq!((solution.length, solution.optimal), (distance, true), "{algorithm:?}");
            tray.assert_solves(start, &solution.slides);
            for text in [
                puzzle.write_briefly(start, &solution.slides, Letters::Token),
                puzzle.write_slides(&solution.slides),
            ] {
                assert_eq!(
                    puzzle.replay(start, &puzzle.read_moves(&text).unwrap()).slides,
                    solution.slides,
                    "{text}"
                );
            }
        }
        assert_eq!(
            Census::new(&puzzle, &limits).found().unwrap().counts,
            counts(known.values().copied())
        );
        assert!(lower_bound(&puzzle, start) <= distance && puzzle.unsolvable(start).is_none());
    }
    assert!(solvable >= 20 && impossible >= 5, "{solvable} and {impossible}");
}

#[test]
fn textbook_searches_trees_and_graphs_agree_with_enumeration() {
    let limits = Limits::default();
    for (tray, metric) in trays().step_by(2) {
        let (puzzle, known) = (tray.puzzle.with_metric(metric), tray.distances(metric));
        let (solver, start) = (Solver::new(&puzzle), puzzle.start().unwrap());
        let graph = PositionGraph::new(&puzzle, start, usize::MAX, &limits).found().unwrap();
        assert_eq!((graph.positions.len(), &graph.positions[0]), (tray.reach().len(), start));
        let mut arcs = 0;
        for (position, distance) in graph.positions.iter().zip(&graph.distances) {
            assert_eq!(distance.as_ref(), known.get(&layout(&puzzle, position)));
            arcs += tray.moves(&layout(&puzzle, position), metric).len();
        }
        assert_eq!(2 * graph.moves.len(), arcs);

        let first_blank = |at: &Position| Some(at.blanks().next()?.index() as f64 - 2.5);
        for (algorithm, guide) in [
            (Algorithm::Dfs, Heuristic::None.into()),
            (Algorithm::Greedy, Heuristic::Distance.into()),
            (Algorithm::AStar, Guide::Own(&first_blank)),
        ] {
            let (outcome, _) = solver.attempt_with(start, algorithm, guide, &limits);
            let Some(&distance) = known.get(&tray.start) else {
                assert!(matches!(outcome, Outcome::Impossible(_)), "{outcome:?}");
                continue;
            };
            let solution = outcome.found().unwrap();
            tray.assert_solves(start, &solution.slides);
            assert!(solution.lower_bound <= distance && solution.expanded.is_some());
            let tree = solver.search_tree(start, algorithm, guide, usize::MAX, &limits);
            let tree = tree.unwrap().found().unwrap();
            assert_eq!(known[&layout(&puzzle, &tree.nodes[tree.goal].position)], 0);
        }
    }
}

/// The number of shortest ways from `from` to the goal.
fn ways(tray: &Tray, metric: Metric, known: &BTreeMap<Layout, usize>, from: &Layout) -> u64 {
    let mut layer = BTreeMap::from([(from.clone(), 1)]);
    for left in (0..known[from]).rev() {
        let mut next = BTreeMap::new();
        for (layout, count) in layer {
            let nearer =
                tray.moves(&layout, metric).into_iter().filter(|after| known[after] == left);
            nearer.for_each(|after| *next.entry(after).or_insert(0) += count);
        }
        layer = next;
    }
    layer.values().sum()
}

#[test]
fn levels_shuffles_reviews_and_all_solutions_agree_with_enumeration() {
    let (limits, mut levels) = (Limits::default(), 0);
    for (tray, metric) in trays().step_by(2) {
        let (puzzle, known) = (tray.puzzle.with_metric(metric), tray.distances(metric));
        let Some(&greatest) = known.values().max().filter(|&&greatest| greatest > 0) else {
            continue;
        };
        let distance = |position: &Position| known[&layout(&puzzle, position)];
        assert!(puzzle.shuffles(1).unwrap().take(20).all(|position| distance(&position) > 0));

        let pack = Generator::new(&puzzle)
            .pack(&Request::default().pick(Pick::Tricky).measured(), &limits)
            .found()
            .unwrap();
        assert_eq!(pack.levels().len(), greatest);
        assert_eq!(
            Campaign::read(&pack.to_json().unwrap(), &puzzle).unwrap().levels(),
            pack.levels()
        );
        for (number, level) in (1..).zip(pack.levels()) {
            assert!(level.problems().all(|problem| distance(&problem.position) == number));
            levels += 1;
        }

        let problem = pack.levels()[greatest - 1].problems().next().unwrap();
        let (solver, start) = (Solver::new(&puzzle), &problem.position);
        let all = solver.all_shortest(start, &limits).0.found().unwrap();
        assert_eq!(all.count(), ways(&tray, metric, &known, &layout(&puzzle, start)).to_string());
        all.solutions().take(3).for_each(|slides| tray.assert_solves(start, &slides));

        let (mut position, mut slides, mut distances) =
            (start.clone(), Vec::new(), vec![Some(greatest)]);
        for step in 0..12 {
            let legal = puzzle.slides(&position);
            slides.push(legal[step * 5 % legal.len()]);
            puzzle.apply(&mut position, slides[step]);
            distances.push(Some(distance(&position)));
        }
        assert_eq!(solver.review(start, &slides, &limits).found().unwrap().0.remaining, distances);
    }
    assert!(levels > 50, "{levels}");
}

#[test]
fn the_classics_take_their_published_numbers_of_moves() {
    let (klotski, limits) = (Puzzle::bundled("klotski").unwrap(), Limits::default());
    let century = read_start(&klotski, "BAAC/DAAE/DF.E/GF.H/IIJJ").unwrap().value.0;
    for (puzzle, lengths) in [(&klotski, [116, 90, 81]), (&century, [131, 111, 99])] {
        let length = |metric| {
            let solver = Solver::new(&puzzle.with_metric(metric));
            solver.solve(puzzle.start().unwrap(), Algorithm::Auto, &limits).found().unwrap().length
        };
        assert_eq!(METRICS.map(length), lengths);
    }
    let facts = |census: Outcome<Census>| {
        let counts = census.found().unwrap().counts;
        (counts.iter().sum::<u64>(), counts.len() - 1)
    };
    assert_eq!(facts(Census::new(&klotski, &limits)), (25_955, 93));
    assert_eq!(facts(Census::of_all_starts(&klotski, &limits)), (53_954, 93));
    assert_eq!(facts(Census::of_all_starts(&century, &limits)).1, 138);
}

#[test]
fn a_goal_may_want_blanks_or_place_every_block() {
    let limits = Limits::default();
    let length = |puzzle: Puzzle| {
        let solution =
            Solver::new(&puzzle).solve(puzzle.start().unwrap(), Algorithm::Auto, &limits);
        solution.found().map(|solution| solution.length)
    };
    assert_eq!(length(tray(3, 2, "AAB/C..", "?AA/???")), Some(2));
    assert_eq!(length(tray(3, 2, "AAB/C..", "_AA/_??")), Some(3));
    assert_eq!(length(tray(3, 2, "AAB/C..", "_AA/_BC")), None);
    assert_eq!(length(tray(3, 3, "867/254/3.1", "123/456/78.")), Some(31));
    assert_eq!(length(tray(3, 3, "123/456/87.", "123/456/78.")), None);
}

#[test]
fn beyond_its_memory_auto_still_finds_a_solution_and_a_true_bound() {
    let puzzle =
        tray(6, 5, "AABCDD/AAEFGG/..HIJJ/..KLM./...LM.", "??????/??????/??????/????AA/????AA");
    let (solver, start) = (Solver::new(&puzzle), puzzle.start().unwrap());
    let little = Limits::default().memory(2 << 20);
    assert!(matches!(
        solver.solve(start, Algorithm::Bfs, &little),
        Outcome::GaveUp(Stop::Memory { .. })
    ));
    let found = solver.solve(start, Algorithm::Auto, &little).found().unwrap();
    assert!(
        !found.optimal && (3..7).contains(&found.lower_bound) && found.length >= 7,
        "{found:?}"
    );
    let moves = puzzle.read_moves(&puzzle.write_slides(&found.slides)).unwrap();
    assert!(puzzle.is_solved(&puzzle.replay(start, &moves).position));
}

#[test]
fn on_an_open_board_a_star_proves_what_breadth_first_search_cannot() {
    let rows = [
        "AA..........",
        "AA....B.....",
        "......B..C..",
        "..DD.....C..",
        "....E...FF..",
        "..G.........",
        "......HH....",
    ];
    let goal = format!("{}{1}{1}", "?".repeat(60), "??????????AA");
    let puzzle = tray(12, 7, &rows.join("/"), &goal).with_metric(Metric::Slide);
    let limits = Limits::default().memory(64 << 20);
    let found = Solver::new(&puzzle)
        .solve(puzzle.start().unwrap(), Algorithm::Auto, &limits)
        .found()
        .unwrap();
    assert!(found.optimal && found.length == 15 + 1, "{found:?}");
}

/// By position: its distance, where a move takes one token any distance, in a line or else by any path.
fn distances_of_tokens(puzzle: &Puzzle, in_line: bool) -> HashMap<Position, usize> {
    let (board, mut known) = (puzzle.board(), HashMap::from([(puzzle.goal().clone(), 0)]));
    let mut queue = VecDeque::from([puzzle.goal().clone()]);
    while let Some(position) = queue.pop_front() {
        let (distance, mut ends) =
            (known[&position] + 1, Vec::from_iter(position.slides(board).map(|slide| vec![slide])));
        while let Some(way) = ends.pop() {
            let (mut after, last) = (position.clone(), way[way.len() - 1]);
            way.iter().for_each(|&slide| after.apply(slide));
            let direction = |from, to| board.geometry().direction(from, to);
            let onward = after.slides(board).filter(|next| {
                let is_straight = direction(last.from, last.to)
                    .is_some_and(|own| direction(next.from, next.to) == Some(own));
                next.from == last.to
                    && way.iter().all(|earlier| earlier.from != next.to)
                    && (is_straight || !in_line)
            });
            ends.extend(onward.map(|next| [&way[..], &[next]].concat()));
            known.entry(after).or_insert_with_key(|after| {
                queue.push_back(after.clone());
                distance
            });
        }
    }
    known
}

#[test]
fn tokens_of_one_cell_go_straight_or_are_dragged_on_any_graph() {
    let limits = Limits::default();
    let goals = [
        ("eight", "a a b/_ c _/_ b _"),
        ("eight", "a a b/b c c/a b _"),
        ("hex7", "1 2/_ _ _/3 3"),
        ("wilson", "1 2 _ 3 _ 4 _"),
    ];
    let puzzles = goals.map(|(name, goal)| Puzzle::bundled(name).unwrap().with_goal(goal).unwrap());
    for puzzle in puzzles.into_iter().chain(Puzzle::bundled("guarini")) {
        for metric in [Metric::Straight, Metric::Drag] {
            let (puzzle, known) = (
                puzzle.with_metric(metric),
                distances_of_tokens(&puzzle, metric == Metric::Straight),
            );
            let (solver, table) = (
                Solver::new(&puzzle).with_cache(None),
                Distances::new(&puzzle, &limits).found().unwrap(),
            );
            assert_eq!(table.counts(), counts(known.values().copied()));
            for position in puzzle.shuffles(3).unwrap().take(5) {
                let solution = solver.solve(&position, Algorithm::Auto, &limits).found().unwrap();
                assert_eq!((solution.length, solution.optimal), (known[&position], true));
                crate::common::assert_solves(&puzzle, &position, &solution.slides);
            }
        }
    }
}

#[test]
fn an_invented_start_has_its_distance_and_reads_back_as_a_level() {
    let limits = Limits::default();
    for (name, distance) in [("traffic", 14), ("klotski", 20), ("honeycomb", 8)] {
        let puzzle = Puzzle::bundled(name).unwrap();
        let invent = |seed| {
            Inventor::new(&puzzle).unwrap().invent(Some(distance), seed, &limits).found().unwrap()
        };
        let [text, again, other] =
            [1, 1, 2].map(invent).map(|new| new.puzzle.write_position(&new.position));
        assert!(text == again && text != other);
        let (level, start) = read_start(&puzzle, &text).unwrap().value;
        assert_eq!(
            Solver::new(&level).solve(&start, Algorithm::Auto, &limits).found().unwrap().length,
            distance
        );
    }
    assert!(Inventor::new(&Puzzle::bundled("eight").unwrap()).is_err());
    assert!(Inventor::new(&tray(3, 1, "AA.", ".AA")).is_err());
}

#[test]
fn the_traffic_campaign_rises_from_easy_to_fiendish() {
    let campaign = Campaign::of(&Puzzle::bundled("traffic").unwrap(), &Limits::default())
        .unwrap()
        .found()
        .unwrap();
    let pars = Vec::from_iter(
        campaign.levels().iter().map(|level| level.par.filter(|par| par.is_proven).unwrap().moves),
    );
    assert!(pars.len() == 40 && pars.is_sorted() && pars[0] < 5 && pars[39] > 40, "{pars:?}");
}
