//! Each part of the search alone, against the slow and obvious way. Through the public calls the
//! quick parts answer first, and would hide a fault in the thorough ones.

use super::cover::splay::SplayForest;
use super::cover::trails::TrailSearch;
use super::cover::usable::UsableEdges;
use super::cover::{Cover, blossom};
use super::exact::{ExactSearch, TourVerdict};
use super::hubs::{HubGraph, WithHubs};
use super::sat::Formula;
use super::strides::{NONE, StrideGraph, VertexId};
use crate::board::Board;
use crate::host::{Budget, Limits};
use crate::puzzle::Puzzle;
use crate::random::Random;

/// Runs `check` on small random graphs, each with random sets of starts and ends.
fn on_random_routes(count: u64, mut check: impl FnMut(&WithHubs, &mut Random, &Budget)) {
    let budget = Limits::default().start();
    for seed in 0..count {
        let mut random = Random::new(seed);
        let size = 3 + random.below(7);
        let names: Vec<String> = (0..size).map(|cell| format!("v{cell}")).collect();
        let edges: Vec<_> = (0..size + random.below(2 * size))
            .map(|_| (random.below(size), random.below(size)))
            .collect();
        let board = Board::from_edges(&names, &edges).unwrap();
        let graph = StrideGraph::whole(&board, &budget).unwrap();
        let [starts, ends] =
            [(); 2].map(|()| graph.nodes().filter(|_| random.below(3) == 0).collect());
        check(&WithHubs::new(&graph, starts, ends), &mut random, &budget);
    }
}

/// Every complete cover that adds to `cover` only links from `first` on.
fn covers(
    route: &WithHubs,
    cover: &mut Cover,
    first: (VertexId, VertexId),
    found: &mut Vec<Cover>,
) {
    let Some(a) = route.nodes().find(|&node| cover.is_loose(node)) else {
        return found.push(cover.clone());
    };
    for b in route.neighbours(a).filter(|&b| (a, b) >= first) {
        if cover.is_loose(b) && !cover.is_linked(a, b) {
            cover.link(a, b);
            covers(route, cover, (a, b), found);
            cover.unlink(a, b);
        }
    }
}

fn all_covers(route: &WithHubs) -> Vec<Cover> {
    let mut found = Vec::new();
    covers(route, &mut Cover::new(route), (0, 0), &mut found);
    found
}

fn all_tours(route: &WithHubs) -> Vec<Vec<VertexId>> {
    let paths = all_covers(route).into_iter().map(|cover| cover.path(route));
    paths.filter(|path| path.len() == route.graph.len()).collect()
}

fn tour_of(verdict: TourVerdict) -> Option<Vec<VertexId>> {
    match verdict {
        TourVerdict::Tour(path) => Some(path),
        TourVerdict::NoTour => None,
        TourVerdict::Undecided => panic!("the search had no limit"),
    }
}

/// Checks that two searches in a row, the second without the first's tour, agree with `tours`.
fn assert_finds_two(
    tours: &[Vec<VertexId>],
    mut search: impl FnMut(Option<&Vec<VertexId>>) -> TourVerdict,
) {
    let first = tour_of(search(None));
    let second = first.as_ref().and_then(|first| tour_of(search(Some(first))));
    let found: Vec<&Vec<VertexId>> = first.iter().chain(&second).collect();
    assert_eq!(found.len(), tours.len().min(2));
    assert!(found.iter().all(|tour| tours.contains(tour)) && (first.is_none() || first != second));
}

#[test]
fn shared_strides_are_the_boards_moves() {
    let budget = Limits::default().start();
    let holed = format!(
        "map = '''\n{0}{1}.{1}\n{0}'''",
        format!("{}\n", "o".repeat(141)).repeat(6),
        "o".repeat(70)
    );
    for shape in [
        "width = 150\nheight = 9",
        "width = 70\nheight = 6\nwrap = 'both'",
        "grid = 'hex'\nradius = 40",
        "grid = 'hex-flat'\nwidth = 170\nheight = 9",
        &holed,
    ] {
        let puzzle = Puzzle::parse(&format!("[board]\nmoves = 'knight'\n{shape}")).unwrap();
        let board = puzzle.board();
        let most = board.cells().filter(|cell| cell.index() % 97 != 5).collect();
        for graph in [
            StrideGraph::whole(board, &budget).unwrap(),
            StrideGraph::part(board, most, &budget).unwrap(),
        ] {
            for node in graph.nodes() {
                let expected =
                    board.neighbours(graph.cell(node)).filter_map(|cell| graph.node(cell));
                assert!(graph.neighbours(node).eq(expected), "{} of {shape}", graph.name(node));
            }
        }
    }
}

#[test]
fn a_cover_is_completed_whenever_one_exists() {
    on_random_routes(3000, |route, random, budget| {
        let covers = all_covers(route);
        let mut cover = Cover::new(route);
        let completed =
            TrailSearch::new(route.len()).complete(route, &mut cover, random, budget).unwrap();
        assert_eq!(completed.is_ok(), !covers.is_empty());

        let mut by_blossoms = Cover::new(route);
        while let Some(loose) = route.nodes().find(|&node| by_blossoms.is_loose(node))
            && let Some(trail) = blossom::trail(route, &by_blossoms, loose, budget).unwrap()
        {
            by_blossoms.switch(&trail);
        }
        let is_known = |ours: &Cover| {
            covers.iter().any(|known| {
                route.nodes().all(|a| known.links(a).iter().all(|&b| ours.is_linked(a, b)))
            })
        };
        assert_eq!([is_known(&cover), is_known(&by_blossoms)], [!covers.is_empty(); 2]);

        if completed.is_ok() {
            let usable = UsableEdges::new(route, &cover, budget).unwrap();
            assert!(covers.iter().all(|other| {
                route.nodes().all(|a| other.links(a).iter().all(|&b| usable.allows(a, b)))
            }));
        }
    });
}

#[test]
fn strands_count_cycles_as_a_fresh_count_does() {
    let (budget, mut random, nodes) = (Limits::default().start(), Random::new(1), 40);
    let board = Board::rectangle(nodes - 2, 1, "adjacent").unwrap();
    let graph = StrideGraph::whole(&board, &budget).unwrap();
    let route = WithHubs::new(&graph, Vec::new(), Vec::new());
    let mut cover = Cover::new(&route);
    cover.lay(&[route.tail()].into_iter().chain(0..route.tail()).collect::<Vec<VertexId>>());
    let mut strands = SplayForest::new(&cover, nodes, &budget).unwrap();
    for _ in 0..5000 {
        let [a, c] = [(); 2].map(|()| random.below(nodes) as VertexId);
        let [b, d] = [a, c].map(|node| cover.links(node)[random.below(2)]);
        if a != c && b != d && !cover.is_linked(a, c) && !cover.is_linked(b, d) {
            cover.switch(&[a, c, d, b, a]);
            strands.switch(&[a, c, d, b, a]);
            let cycles = cover.cycles(&budget).unwrap();
            assert_eq!(strands.cycles(), cycles.lengths.len());
            assert_eq!(strands.are_joined(a, b), cycles.of[a as usize] == cycles.of[b as usize]);
        }
    }
}

#[test]
fn the_exact_search_and_the_formula_each_agree_with_enumeration() {
    on_random_routes(3000, |route, random, budget| {
        let (mut tours, cells) = (all_tours(route), route.graph.len());
        let search = |mut exact: ExactSearch, tours: &[Vec<VertexId>]| {
            assert_finds_two(tours, |known| {
                exact.exclude(known.cloned().unwrap_or_default());
                exact.run(u64::MAX, &mut Random::new(0), budget).unwrap()
            });
        };
        search(ExactSearch::new(route), &tours);

        let mut pins = tours.first().cloned().unwrap_or_else(|| route.graph.nodes().collect());
        pins.swap(random.below(cells), random.below(cells));
        pins.iter_mut().filter(|_| random.below(4) > 0).for_each(|pin| *pin = NONE);
        tours.retain(|tour| tour.iter().zip(&pins).all(|(node, pin)| [NONE, *node].contains(pin)));
        search(ExactSearch::new(route).numbered(&pins, false), &tours);

        let Some(options) = ExactSearch::new(route).numbered(&pins, false).candidates(usize::MAX)
        else {
            return assert!(tours.is_empty());
        };
        let mut formula = Formula::new(route.graph, options, budget).unwrap();
        assert_finds_two(&tours, |known| {
            known.into_iter().for_each(|tour| formula.exclude(tour));
            formula.run(1 << 40, budget).unwrap()
        });
    });
}

#[test]
fn clause_learning_counts_the_tours_from_a_corner_of_5x5() {
    let (budget, board) = (Limits::default().start(), Board::rectangle(5, 5, "knight").unwrap());
    let graph = StrideGraph::whole(&board, &budget).unwrap();
    let later = (1..25).flat_map(|step| (1..25).map(move |node| (step, node)));
    let mut formula = Formula::new(&graph, later.chain([(0, 0)]).collect(), &budget).unwrap();
    let tours = std::iter::from_fn(|| {
        tour_of(formula.run(1 << 40, &budget).unwrap()).inspect(|tour| formula.exclude(tour))
    });
    assert_eq!(tours.count(), 304);
}
