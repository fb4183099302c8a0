//! Lays out a graph whose author has not placed its cells.
//!
//! A small graph is drawn by stress minimisation: each two cells should stand as far apart as there
//! are moves between them. That is done by stochastic gradient descent (Zheng, Pawar and Goodman,
//! 2018), several times, and the drawing with the least clutter is kept. A large graph is sorted
//! into the columns and rows of a grid, by its distances from four cells that lie far apart.
//!
//! Only the four operations and square roots are used, so the layout is the same on every platform.

use super::Cell;
use crate::graph::{Adjacency, distances};
use crate::random::Random;

type Place = [f64; 2];

/// Stress has a term for every pair of cells, so larger graphs are put on a grid instead.
const MOST_STRESSED_CELLS: usize = 400;
/// Measuring clutter compares every pair of edges, so a graph with more edges is drawn only once.
const MOST_COMPARED_EDGES: usize = 150;
const DRAWINGS: usize = 12;
/// Each pass over the pairs takes steps that are shorter by this factor.
const COOLING: f64 = 0.8;
const LAST_STEP: f64 = 0.02;
/// Cells that stand closer than this, in lengths of an edge, are pushed apart.
const CLEARANCE: f64 = 0.8;
const CLEARING_PASSES: usize = 40;
/// An edge that passes this near another cell seems to join it, which is worse than a crossing.
const GRAZING: f64 = 0.3;
const CROSSINGS_PER_GRAZE: usize = 3;

/// By cell: where to draw it. The nearest two are one unit apart, and none is left of 0 or above.
pub(super) fn arrange(graph: &Adjacency<Cell>) -> Vec<Place> {
    if graph.len() == 1 || graph.len() > MOST_STRESSED_CELLS {
        return on_a_grid(graph);
    }
    let cells = || (0..graph.len()).map(Cell::new);
    let later =
        |a: Cell| graph[a].iter().filter(move |&&b| a < b).map(move |b| [a.index(), b.index()]);
    let edges: Vec<[usize; 2]> = cells().flat_map(later).collect();
    let (mut pairs, mut random) = (pairs(graph), Random::new(0));
    let mut draw = || descend(graph.len(), &mut pairs, &mut random);
    let best = if edges.len() <= MOST_COMPARED_EDGES {
        (0..DRAWINGS).map(|_: usize| draw()).min_by_key(|places| clutter(places, &edges))
    } else {
        None
    };
    let places = best.unwrap_or_else(draw);
    scaled(&levelled(&places, &edges), &pairs)
}

/// Two cells, and how far apart they should stand.
struct Pair {
    cells: [usize; 2],
    distance: f64,
}

/// Every two cells. Those of different parts should stand just farther apart than any others.
fn pairs(graph: &Adjacency<Cell>) -> Vec<Pair> {
    let rows: Vec<Vec<u32>> =
        (0..graph.len()).map(|cell: usize| distances(graph, [Cell::new(cell)])).collect();
    let finite =
        rows.iter().flatten().filter(|&&distance: &&u32| (distance as usize) < graph.len());
    let apart = finite.max().map_or(1, |diameter: &u32| diameter + 1);
    let pair = |a: usize, b: usize| Pair { cells: [a, b], distance: rows[a][b].min(apart).into() };
    (0..graph.len()).flat_map(|a: usize| (0..a).map(move |b: usize| pair(a, b))).collect()
}

/// One drawing, from a random start.
fn descend(cells: usize, pairs: &mut [Pair], random: &mut Random) -> Vec<Place> {
    let mut anywhere = || f64::from(random.next_u64() as u32) / f64::from(u32::MAX);
    let mut places: Vec<Place> = (0..cells).map(|_: usize| [anywhere(), anywhere()]).collect();
    let mut step = pairs.iter().map(|pair| pair.distance * pair.distance).fold(1.0, f64::max);
    while step > LAST_STEP {
        random.shuffle(pairs);
        for &Pair { cells, distance } in &*pairs {
            adjust(&mut places, cells, distance, (step / (distance * distance)).min(1.0));
        }
        step *= COOLING;
    }
    for _ in 0..CLEARING_PASSES {
        for &Pair { cells: [a, b], .. } in &*pairs {
            if length(way(places[a], places[b])) < CLEARANCE {
                adjust(&mut places, [a, b], CLEARANCE, 1.0);
            }
        }
    }
    places
}

/// Moves two cells by a `share` of what would put them at `distance`.
fn adjust(places: &mut [Place], [a, b]: [usize; 2], distance: f64, share: f64) {
    let between = Some(way(places[a], places[b])).filter(|&between| length(between) > 1e-9);
    let between = between.unwrap_or([1e-9, 0.0]);
    let each = share * (length(between) - distance) / length(between) / 2.0;
    for axis in 0..2 {
        places[a][axis] += each * between[axis];
        places[b][axis] -= each * between[axis];
    }
}

/// The crossings of edges, and the edges that graze a cell.
fn clutter(places: &[Place], edges: &[[usize; 2]]) -> usize {
    let side = |[a, b]: [usize; 2], cell: usize| {
        cross(way(places[a], places[b]), way(places[a], places[cell]))
    };
    let parts = |edge: [usize; 2], [c, d]: [usize; 2]| side(edge, c) * side(edge, d) < -1e-9;
    let grazes = |[a, b]: [usize; 2], cell: usize| {
        dot(way(places[cell], places[a]), way(places[cell], places[b])) < 0.0
            && side([a, b], cell).abs() < GRAZING * length(way(places[a], places[b]))
    };
    let of_edge = |(index, &edge): (usize, &[usize; 2])| {
        let crossed = edges[..index]
            .iter()
            .filter(|&&other: &&[usize; 2]| parts(edge, other) && parts(other, edge));
        let grazed = (0..places.len()).filter(|&cell: &usize| grazes(edge, cell));
        crossed.count() + CROSSINGS_PER_GRAZE * grazed.count()
    };
    edges.iter().enumerate().map(of_edge).sum()
}

/// Rotates the drawing so that one edge is horizontal, choosing the edge that gives the least
/// height.
fn levelled(places: &[Place], edges: &[[usize; 2]]) -> Vec<Place> {
    let turn =
        |along: Place| places.iter().map(move |&place| [dot(along, place), cross(along, place)]);
    let height = |along: Place| span(turn(along).map(|[_, y]| y)).1 / length(along);
    let alongs = edges
        .iter()
        .take(MOST_STRESSED_CELLS)
        .map(|&[a, b]: &[usize; 2]| way(places[a], places[b]));
    let best = alongs.min_by(|&a, &b| height(a).total_cmp(&height(b)));
    turn(best.unwrap_or([1.0, 0.0])).collect()
}

/// The drawing in the units of a board, mirrored so that the first cell lies to the top left.
fn scaled(places: &[Place], pairs: &[Pair]) -> Vec<Place> {
    let apart = |&Pair { cells: [a, b], .. }: &Pair| length(way(places[a], places[b]));
    let unit = pairs.iter().map(apart).fold(f64::INFINITY, f64::min);
    let spans = [0, 1].map(|axis: usize| span(places.iter().map(|place| place[axis])));
    let coordinate = |place: &Place, axis: usize| {
        let (least, size) = spans[axis];
        let is_mirrored = places[0][axis] - least > size / 2.0;
        (if is_mirrored { size - (place[axis] - least) } else { place[axis] - least }) / unit
    };
    places.iter().map(|place| [coordinate(place, 0), coordinate(place, 1)]).collect()
}

/// A square of columns and rows. Each of its diagonals runs between two cells that lie far apart.
fn on_a_grid(graph: &Adjacency<Cell>) -> Vec<Place> {
    let from_greatest = |score: &dyn Fn(usize) -> u32| {
        distances(graph, (0..graph.len()).max_by_key(|&cell: &usize| score(cell)).map(Cell::new))
    };
    let from_both_ends = |from_any: Vec<u32>| {
        let from_one = from_greatest(&|cell: usize| from_any[cell]);
        [from_greatest(&|cell: usize| from_one[cell]), from_one]
    };
    let first = from_both_ends(distances(graph, [Cell::new(0)]));
    let second = from_both_ends(from_greatest(&|cell: usize| first[0][cell].min(first[1][cell])));
    // A cell is sorted as one number: its place along the axis, and then its own.
    let key = |axis: usize, cell: u32| {
        let [a, b] = [&first, &second]
            .map(|[from, to]: &[Vec<u32>; 2]| from[cell as usize].wrapping_sub(to[cell as usize]));
        let place = [a.wrapping_add(b), a.wrapping_sub(b)][axis];
        u64::from(place ^ 1 << 31) << 32 | u64::from(cell)
    };
    let mut keys: Vec<u64> = (0..graph.len() as u32).map(|cell: u32| key(0, cell)).collect();
    keys.sort_unstable();
    let mut places = vec![[0.0; 2]; graph.len()];
    for (x, column) in keys.chunks_mut(graph.len().isqrt()).enumerate() {
        column.iter_mut().for_each(|own: &mut u64| *own = key(1, *own as u32));
        column.sort_unstable();
        for (y, &own) in column.iter().enumerate() {
            places[own as u32 as usize] = [x as f64, y as f64];
        }
    }
    places
}

/// The least of `values`, and how far the greatest lies from it.
fn span(values: impl Iterator<Item = f64> + Clone) -> (f64, f64) {
    let least = values.clone().fold(f64::INFINITY, f64::min);
    (least, values.fold(f64::NEG_INFINITY, f64::max) - least)
}

fn way(from: Place, to: Place) -> Place {
    [to[0] - from[0], to[1] - from[1]]
}

fn dot(a: Place, b: Place) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

fn cross(a: Place, b: Place) -> f64 {
    a[0] * b[1] - a[1] * b[0]
}

fn length(way: Place) -> f64 {
    dot(way, way).sqrt()
}
