//! The `[board]` table.

use rustc_hash::FxHashSet;

use super::document::{TomlTable, TomlValue};
use crate::board::{Board, Cell, CellSource, Grid, Lattice, Moves, Names, Region, Wrap};
use crate::caps;
use crate::error::Error;
use crate::words::{counted, quoted};

const SHAPES: &str = "give `width` and `height`, or `radius`, or `map`, or `cells` and `edges`";

type Edge = (Cell, Cell);

/// The board, as far as it can be made out: it is the author's only if no mistake was noted.
pub(super) fn compile(value: TomlValue) -> Option<Board> {
    let table = value.table()?;
    let shapes = [&["width", "height"][..], &["radius"], &["map"], &["cells", "edges"]];
    let mut given: Vec<TomlValue> =
        shapes.iter().filter_map(|keys| keys.iter().find_map(|key| table.get(key))).collect();
    given.sort_by_key(|value| value.span().start);
    let key = match given[..] {
        [key] => Some(key),
        [] => value.reject(Error::new("the board has no shape").fix(SHAPES)),
        [first, second, ..] => {
            let cause =
                format!("the board has two shapes, `{}` and `{}`", first.key(), second.key());
            second.reject(Error::new(cause).fix(SHAPES))
        }
    };
    let shape = match key {
        Some(key) if matches!(key.key(), "cells" | "edges") => {
            CellSource::Named(names(&table, key)?)
        }
        _ => CellSource::Lattice(lattice(&table, key)?),
    };

    let bare = Board::new(shape.clone(), Vec::new(), Vec::new());
    // Named cells have no lattice, so their `edges` are links, and their walls remove links.
    let mut links = edges(&table, "edges", &bare, |_| true);
    let listed: FxHashSet<Edge> = links.iter().copied().collect();
    let walls = edges(&table, "walls", &bare, |edge| {
        bare.is_edge(edge.0, edge.1) || listed.contains(&edge)
    });
    let walled: FxHashSet<Edge> = walls.iter().copied().collect();
    links.retain(|edge| !walled.contains(edge));
    links.extend(edges(&table, "links", &bare, |_| true));
    Some(Board::new(shape, walls, links))
}

/// The pairs of cells under `key` that are `possible`, earlier cell first.
pub(super) fn edges(
    table: &TomlTable,
    key: &str,
    board: &Board,
    possible: impl Fn(Edge) -> bool,
) -> Vec<Edge> {
    let edge = |pair: TomlValue| {
        let [a, b] = pair.pair(r#"["A1", "B1"]"#, |name| name.accept(board.cell(name.name()?)))?;
        let edge = (a.min(b), a.max(b));
        if possible(edge) { Some(edge) } else { pair.reject(board.needless_wall(a, b)) }
    };
    table.get(key).and_then(|list| list.list(r#"[["A1", "B1"]]"#, edge)).unwrap_or_default()
}

/// The lattice whose shape `key` gives. A faulty grid, move or wrap counts as the default one,
/// so that mistakes which follow are still found.
fn lattice(table: &TomlTable, key: Option<TomlValue>) -> Option<Lattice> {
    let grid = table.get("grid").map_or(Some(Grid::default()), |grid| grid.choice(&Grid::NAMES));
    let wrap = table.get("wrap").and_then(|wrap| wrap.choice(Wrap::NAMES)).unwrap_or_default();
    let moves = table.get("moves").and_then(|value| moves(value, grid.unwrap_or_default()));
    if let Some(at) = table.get("at") {
        at.reject::<()>(
            Error::new("`at` places named cells, but this board has a grid").fix("remove `at`"),
        );
    }
    let region = layers(table, key?, grid)?;
    let blamed = table.get("wrap").or(key)?;
    blamed.accept(Lattice::new(region, moves.unwrap_or_default(), wrap))
}

/// The cells of all layers: those of a list of maps, or one shape as often as `depth` says.
fn layers(table: &TomlTable, key: TomlValue, grid: Option<Grid>) -> Option<Region> {
    let depth = table.get("depth").map(|depth| (depth, depth.whole(1)));
    if key.key() != "map" || key.is_text() {
        let layer = region(table, key, grid)?;
        return match depth {
            Some((value, depth)) => value.accept(Region::stacked(&[layer], depth?)),
            None => Some(layer),
        };
    }
    let layers = key.list(r#""oo" or ["oo", "o."]"#, |map: TomlValue| region(table, map, grid))?;
    match depth {
        Some((value, Some(depth))) if depth != layers.len() as u64 => {
            let cause =
                format!("`depth` is {depth}, but `map` has {}", counted(layers.len(), "layer"));
            value.reject(Error::new(cause).fix("remove `depth`"))
        }
        _ => key.accept(Region::stacked(&layers, layers.len() as u64)),
    }
}

/// The cells of one layer.
fn region(table: &TomlTable, key: TomlValue, grid: Option<Grid>) -> Option<Region> {
    match key.key() {
        "map" => {
            key.read(|map| Region::drawn(grid.unwrap_or_default(), map)).filter(|_| grid.is_some())
        }
        "radius" => {
            let radius = key.whole(0)?;
            let region = Region::hexagon(grid?, radius);
            let in_a_file = |error: Error| match grid {
                Some(Grid::Square) => error.fix("add `grid = \"hex\"`"),
                _ => error,
            };
            key.accept(region.map_err(in_a_file))
        }
        _ => {
            let side = |name: &str| match table.get(name) {
                Some(side) => side.whole(1),
                None => key.reject(
                    Error::new(format!("the rectangle has no `{name}`"))
                        .fix(format!("add `{name} = …`")),
                ),
            };
            let (width, height) = side("width").zip(side("height"))?;
            key.accept(Region::rectangle(grid?, width, height))
        }
    }
}

fn moves(moves: TomlValue, grid: Grid) -> Option<Moves> {
    if moves.is_text() {
        return moves.accept(Moves::read(grid, moves.text()?));
    }
    let leg = |leg: TomlValue| {
        leg.whole(0).and_then(|steps| leg.accept(caps::LEAP.admit(steps).map(|()| steps as u32)))
    };
    let leaps = moves.list(r#""knight" or [[1, 2]]"#, |leap| leap.pair("[[1, 2]]", leg))?;
    moves.accept(Moves::of_leaps(leaps))
}

fn names(table: &TomlTable, key: TomlValue) -> Option<Names> {
    for stray in ["grid", "depth", "moves", "wrap"].into_iter().filter_map(|key| table.get(key)) {
        let cause =
            format!("`{}` needs a grid, but this board has `cells` and `edges`", stray.key());
        stray.reject::<()>(Error::new(cause).fix("remove it, and list every move under `edges`"));
    }
    let edges = table
        .get("edges")
        .or_else(|| key.reject(Error::new("the graph has no `edges`").fix("add `edges = […]`")));
    let mut names = Names::default();
    let cells = match table.get("cells") {
        Some(cells) => {
            cells.list(r#"["a", "b"]"#, |cell| Some(cell.accept(names.push(cell.name()?))))?;
            cells
        }
        None => {
            let mut add = |cell: TomlValue| {
                let name = cell.name()?;
                Some(names.named(name).is_none().then(|| cell.accept(names.push(name))))
            };
            edges?.list(r#"[["a", "b"]]"#, |edge| edge.list(r#"["a", "b"]"#, &mut add))?;
            edges?
        }
    };
    if names.len() == 0 {
        return cells.reject(Error::new("the board has no cells").fix("name at least one"));
    }
    if let Some(at) = table.get("at")
        && let Some(points) = points(at, &names)
    {
        at.accept(names.place(&points));
    }
    Some(names)
}

/// A point for each cell, from a list in the order of `cells` or from a table by name.
fn points(at: TomlValue, names: &Names) -> Option<Vec<[f64; 2]>> {
    let point = |point: TomlValue| point.pair("[0, 1.5]", TomlValue::coordinate);
    let points = match at.entries() {
        None => at.list("[[0, 0], [1, 0]]", point)?,
        Some(entries) => {
            let mut points = vec![None; names.len()];
            for (name, value) in entries {
                let unknown = || {
                    Error::new(format!("the board has no cell {}", quoted(name)))
                        .fix("use a name from `cells`")
                };
                points[value.accept(names.named(name).ok_or_else(unknown))?.index()] =
                    Some(point(value)?);
            }
            points.into_iter().flatten().collect()
        }
    };
    if points.len() != names.len() {
        let cause = format!(
            "`at` has {} for {}",
            counted(points.len(), "point"),
            counted(names.len(), "cell")
        );
        return at.reject(Error::new(cause).fix("give each cell one `[x, y]`"));
    }
    Some(points)
}
