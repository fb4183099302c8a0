//! Changes a board's cells and edges, and carries over all that names them.

use std::collections::BTreeSet;

use serde_json::{Value as Json, json};

use super::blocks::Drawings;
use super::document::{Document, text_of};
use super::drawing::{redraw_numbers, redraw_waypoints};
use super::slots::{self, Place, Slot};
use super::tokens::Tokens;
use crate::board::{Board, Cell};
use crate::error::{Error, Result};
use crate::puzzle::text::numbers_and_walls;
use crate::puzzle::text::source::Source;
use crate::puzzle::{Game, Puzzle, cells_by_waypoint};
use crate::view::svg::PictureLayout;
use crate::words::quoted;

/// Two cells of a graph that are nearer than this would overlap. The nearest two are 1 apart.
const LEAST_GAP: f64 = 0.6;

/// With its earlier cell first.
type Edge = (Cell, Cell);

/// How the cells of a board go over into those of the next.
struct Renaming<'a> {
    old: &'a Board,
    /// By old cell: the new one, unless it is removed.
    targets: Vec<Option<Cell>>,
    /// By new cell.
    names: Vec<String>,
}

/// Adds a cell on each of the `chosen` slots if the first has none, and otherwise removes theirs.
/// Returns a cell that stays, before and after.
pub(super) fn toggle_cells(
    document: &mut Document,
    puzzle: &Puzzle,
    chosen: &[usize],
) -> Result<Option<[Cell; 2]>> {
    let (old, slots) = (puzzle.board(), slots::of(puzzle.board()));
    if old.geometry().depth() > 1 {
        return Err(Error::new("the cells of layers cannot be drawn here")
            .fix("change `[board]` in the file"));
    }
    let adds = chosen
        .first()
        .and_then(|&first: &usize| slots.get(first))
        .is_some_and(|slot| slot.cell.is_none());
    let stays = |(index, slot): &(usize, &Slot)| {
        if chosen.contains(index) { adds } else { slot.cell.is_some() }
    };
    let (places, sources): (Vec<Place>, Vec<Option<Cell>>) =
        slots.iter().enumerate().filter(stays).map(|(_, slot)| (slot.place, slot.cell)).unzip();
    if places.is_empty() {
        return Err(
            Error::new("a board needs a cell").fix("draw another before you remove the last")
        );
    }
    let mut targets = vec![None; old.len()];
    for (index, source) in sources.iter().enumerate() {
        source.iter().for_each(|cell| targets[cell.index()] = Some(Cell::new(index)));
    }

    let is_grid = old.geometry().grid().is_some();
    let names = if is_grid {
        document.set(&["board", "map"], slots::map(old, &places))?;
        for key in ["width", "height", "radius"] {
            document.remove(&["board", key])?;
        }
        names_of(&bare_board(document)?)
    } else {
        let mut unused = (1..)
            .map(|number: usize| format!("c{number}"))
            .filter(|name| old.named(name).is_none());
        let name =
            |source: &Option<Cell>| source.map(|cell| old.name(cell)).or_else(|| unused.next());
        sources.iter().filter_map(name).collect()
    };
    let renaming = Renaming { old, targets, names };
    let moved = |(a, b): Edge| renaming.target(a).zip(renaming.target(b));
    if !is_grid {
        renaming.write_graph(document, old.edges().filter_map(moved))?;
        renaming.write_places(document, &places)?;
    }
    let new = bare_board(document)?;
    if is_grid {
        let (walls, links) = (old.walls().filter_map(moved), old.links().filter_map(moved));
        renaming.write_walls_and_links(document, &new, walls, links)?;
    }
    renaming.write_tours(document, puzzle, &new)?;
    if puzzle.has_blocks() {
        Drawings::read(document, puzzle).reshaped(old, &sources)?.write_all(document, &new)?;
    } else {
        Tokens::read(document, puzzle).reshaped(&sources).write(document, &new)?;
    }
    Ok(old.cells().find_map(|cell| Some([cell, renaming.target(cell)?])))
}

/// Moves a `cell` of a graph `by` so much of its picture. Only that cell's point in `at` changes, unless the
/// file has no `at` yet. Then every cell gets the point at which the engine has drawn it.
pub(super) fn move_cell(
    document: &mut Document,
    board: &Board,
    cell: Cell,
    by: [f64; 2],
) -> Result<()> {
    if board.geometry().grid().is_some() {
        return Err(
            Error::new("the cells of a grid have fixed places").fix("add and remove cells instead")
        );
    }
    let (renaming, picture_unit) =
        (Renaming::none(board), PictureLayout::new(board).at([100.0, 0.0]).x as f64 / 100.0);
    let places = Vec::from_iter(board.cells().map(|own| board.centre(own)));
    let distance = |[ax, ay]: Place, [bx, by]: Place| (ax - bx).hypot(ay - by);
    let (from, shift) = (places[cell.index()], by.map(|length| length / picture_unit));
    let to = [from[0] + shift[0], from[1] + shift[1]];
    let mut others = board.cells().filter(|&own| own != cell).peekable();
    let other = others.peek().copied();
    if let Some(near) = others.find(|own| distance(places[own.index()], to) < LEAST_GAP) {
        return Err(Error::new(format!("{} is in the way", quoted(&board.name(near))))
            .fix("leave some room between the two cells"));
    }
    if !document.has(&["board", "at"]) {
        renaming.write_places(document, &places)?;
    }

    // The file's points may have any scale, which the distance to another cell tells.
    let at = document.value(&["board", "at"]);
    let entry = |own: Cell| {
        let is_own = |name: &&String| board.named(name) == Some(own);
        let name = at.as_object().and_then(|by_name| by_name.keys().find(is_own));
        let point = name.map_or_else(|| &at[own.index()], |name| &at[name]);
        let key = name.cloned().unwrap_or_else(|| own.index().to_string());
        (key, [0, 1].map(|axis| point[axis].as_f64().unwrap_or_default()))
    };
    let (key, point) = entry(cell);
    let scale = other
        .map_or(1.0, |own| distance(point, entry(own).1) / distance(from, places[own.index()]));
    // Rounding to a quarter of the least gap or less keeps the numbers short, and helps to line cells up.
    let steps = 10_f64.powf((4.0 / scale).log10().ceil().max(0.0));
    let moved = [0, 1].map(|axis| coordinate(point[axis] + scale * shift[axis], steps));
    document.set(&["board", "at", &key], Vec::from(moved))
}

/// `value` rounded to one of so many `steps` in a unit. A whole number is written as one.
fn coordinate(value: f64, steps: f64) -> Json {
    match (value * steps).round() / steps {
        whole if whole.fract() == 0.0 => json!(whole as i64),
        rounded => json!(rounded),
    }
}

/// Takes away the move between two cells if there is one, and otherwise adds it.
pub(super) fn toggle_edge(document: &mut Document, board: &Board, [a, b]: [Cell; 2]) -> Result<()> {
    let (edge, bare) = ((a.min(b), a.max(b)), bare_board(document)?);
    let edges =
        || board.edges().filter(|&own| own != edge).chain((!board.is_edge(a, b)).then_some(edge));
    let renaming = Renaming::none(board);
    if board.geometry().grid().is_none() {
        return renaming.write_graph(document, edges());
    }
    let walls = bare.edges().filter(|&own| board.is_edge(own.0, own.1) == (own == edge));
    let links = edges().filter(|&(a, b)| !bare.is_edge(a, b));
    renaming.write_walls_and_links(document, &bare, walls, links)
}

/// Drops the walls of `old` that other moves or another wrap have left with no move to block.
pub(super) fn refit_walls(document: &mut Document, old: &Board) -> Result<()> {
    if old.geometry().grid().is_none() {
        return Ok(());
    }
    let bare = bare_board(document)?;
    Renaming::none(old).write_walls_and_links(document, &bare, old.walls(), old.links())
}

/// Gives the file the walls of `board`, which has the file's cells.
pub(super) fn write_walls(document: &mut Document, board: &Board) -> Result<()> {
    if board.geometry().grid().is_none() {
        return Renaming::none(board).write_graph(document, board.edges());
    }
    refit_walls(document, board)
}

/// The cells in order and the walls of the waypoints that are `written` in the file, if they can be read.
pub(super) fn read_waypoints(board: &Board, written: &Json) -> Option<(Vec<Cell>, Vec<Edge>)> {
    let (numbers, walls) = numbers_and_walls(board, Source::Text(&text_of(written))).ok()?.value;
    Some((cells_by_waypoint(board, &numbers).ok()?, walls))
}

/// Makes `cell` this `step` of the tour, or with 0 an unknown one. A first clue makes the game a tour,
/// unless the game is its levels.
pub(super) fn give_step(
    document: &mut Document,
    puzzle: &Puzzle,
    cell: Cell,
    step: u32,
) -> Result<()> {
    let mut given = puzzle.tour().given.clone().unwrap_or_else(|| vec![0; puzzle.board().len()]);
    given.iter_mut().filter(|own: &&mut u32| **own == step).for_each(|own: &mut u32| *own = 0);
    given[cell.index()] = step;
    let is_first = step > 0 && puzzle.tour().given.is_none();
    if is_first && puzzle.game() != Game::Tour && !document.has(&["levels"]) {
        document.set(&["game"], Game::Tour.name())?;
    }
    let path = ["tour", "given"];
    match redraw_numbers(&document.value(&path), puzzle.board(), &given) {
        Some(drawing) => document.set(&path, drawing),
        None => document.remove(&path),
    }
}

/// A puzzle file for a board that has no grid.
pub(super) fn document_of_graph(board: &Board) -> Result<Document> {
    let mut document = Document::default();
    Renaming::none(board).write_graph(&mut document, board.edges())?;
    Ok(document)
}

impl<'a> Renaming<'a> {
    /// Every cell stays as it is.
    fn none(board: &'a Board) -> Self {
        Self { old: board, targets: board.cells().map(Some).collect(), names: names_of(board) }
    }

    fn target(&self, cell: Cell) -> Option<Cell> {
        self.targets[cell.index()]
    }

    /// The new cell for one that the file names, and what the file is to call it. A name that is
    /// still right keeps its spelling.
    fn follow(&self, written: &Json) -> Option<(Cell, Json)> {
        let old = self.old.cell(&text_of(written)).ok()?;
        let new = self.target(old)?;
        let name = self.names[new.index()].as_str();
        Some((new, if name == self.old.name(old) { written.clone() } else { name.into() }))
    }

    fn write_graph(
        &self,
        document: &mut Document,
        edges: impl Iterator<Item = Edge>,
    ) -> Result<()> {
        let path = ["board", "cells"];
        let revised =
            Vec::from_iter(document.items(&path).iter().map(|name| Some(self.follow(name)?.1)));
        let kept = revised.iter().flatten().count();
        let added = self.names[kept..].iter().map(|name| json!(name)).collect();
        document.revise_list(&path, revised, added)?;
        self.write_pairs(document, "edges", edges.collect())?;
        ["walls", "links"].into_iter().try_for_each(|key| document.remove(&["board", key]))
    }

    /// Writes where each new cell of a graph is drawn, by name if the file does so.
    fn write_places(&self, document: &mut Document, places: &[Place]) -> Result<()> {
        let point = |cell: usize| json!(places[cell].map(|units| coordinate(units, 1000.0)));
        let (path, kept) = (["board", "at"], self.targets.iter().flatten().count());
        match document.value(&path) {
            Json::Object(by_name) => {
                let mut points = Vec::new();
                for name in by_name.keys() {
                    match self.follow(&json!(name)) {
                        Some((cell, _)) => points.push((name, cell.index())),
                        None => document.remove(&["board", "at", name])?,
                    }
                }
                points.extend((kept..places.len()).map(|cell| (&self.names[cell], cell)));
                let entries =
                    points.iter().map(|&(name, cell)| (vec!["board", "at", name], point(cell)));
                document.set_all(entries.collect())
            }
            Json::Null => document.set(&path, Vec::from_iter((0..places.len()).map(point))),
            _ => {
                let revised = self.targets.iter().map(|cell| cell.map(|cell| point(cell.index())));
                document.revise_list(
                    &path,
                    revised.collect(),
                    (kept..places.len()).map(point).collect(),
                )
            }
        }
    }

    /// Leaves out any wall that blocks no move of the `bare` board.
    fn write_walls_and_links(
        &self,
        document: &mut Document,
        bare: &Board,
        walls: impl Iterator<Item = Edge>,
        links: impl Iterator<Item = Edge>,
    ) -> Result<()> {
        let walls = BTreeSet::from_iter(walls.filter(|&(a, b)| bare.is_edge(a, b)));
        for (key, edges) in [("walls", walls), ("links", links.collect())] {
            if edges.is_empty() {
                document.remove(&["board", key])?;
            } else {
                self.write_pairs(document, key, edges)?;
            }
        }
        Ok(())
    }

    /// Makes the list at `key` of `[board]` hold `edges`. One that it has already keeps its place.
    fn write_pairs(&self, document: &mut Document, key: &str, edges: BTreeSet<Edge>) -> Result<()> {
        let (path, mut unlisted) = (["board", key], edges.clone());
        let revise = |pair: &Json| {
            let ((a, a_name), (b, b_name)) = (self.follow(&pair[0])?, self.follow(&pair[1])?);
            let edge = (a.min(b), a.max(b));
            unlisted.remove(&edge);
            edges.contains(&edge).then(|| json!([a_name, b_name]))
        };
        let revised = document.items(&path).iter().map(revise).collect();
        let pair = |(a, b): Edge| json!([self.names[a.index()], self.names[b.index()]]);
        document.revise_list(&path, revised, unlisted.into_iter().map(pair).collect())
    }

    /// Carries the ends, the given steps and the waypoints of `[tour]` and of the levels over to the `new` board.
    fn write_tours(&self, document: &mut Document, old: &Puzzle, new: &Board) -> Result<()> {
        let (levels, mut values) = (document.own_levels(), Vec::new());
        levels.iter().try_for_each(|index| self.write_level_walls(document, index))?;
        for table in levels.iter().map(|index| vec!["levels", index]).chain([vec!["tour"]]) {
            for key in ["start", "end", "given", "waypoints"] {
                let path = [&table[..], &[key]].concat();
                let written = document.value(&path);
                let value = match key {
                    _ if written.is_null() => continue,
                    "given" => match old.read_given(&text_of(&written)) {
                        Ok(steps) => redraw_numbers(&written, new, &self.carry_steps(&steps)),
                        Err(_) => continue,
                    },
                    "waypoints" => {
                        let Some((order, _)) = read_waypoints(self.old, &written) else { continue };
                        let kept = order.into_iter().filter_map(|cell| self.target(cell));
                        redraw_waypoints(&written, new, &Vec::from_iter(kept))
                    }
                    _ => self.follow(&written).map(|(_, name)| name),
                };
                match value {
                    Some(value) => values.push((path, value)),
                    None => document.remove(&path)?,
                }
            }
        }
        document.set_all(values)
    }

    /// Carries over the `walls` of the level at `index`, and adds those that are written after its waypoints.
    fn write_level_walls(&self, document: &mut Document, index: &str) -> Result<()> {
        let path = ["levels", index, "walls"];
        let carry = |pair: &Json| Some(json!([self.follow(&pair[0])?.1, self.follow(&pair[1])?.1]));
        let revised = Vec::from_iter(document.items(&path).iter().map(carry));
        let others = read_waypoints(self.old, &document.value(&["levels", index, "waypoints"]));
        let others = others.into_iter().flat_map(|(_, walls)| walls);
        let added = others.filter_map(|(a, b)| carry(&json!([self.old.name(a), self.old.name(b)])));
        let added = Vec::from_iter(added);
        if revised.is_empty() && added.is_empty() {
            return Ok(());
        }
        document.revise_list(&path, revised, added)
    }

    /// Drops a step that is higher than the new number of cells.
    fn carry_steps(&self, steps: &[u32]) -> Vec<u32> {
        let mut carried = vec![0; self.names.len()];
        for (&step, target) in steps.iter().zip(&self.targets) {
            if let Some(cell) = target.filter(|_| step as usize <= self.names.len()) {
                carried[cell.index()] = step;
            }
        }
        carried
    }
}

fn bare_board(document: &Document) -> Result<Board> {
    Ok(Puzzle::parse(&document.bare_board())?.board().clone())
}

fn names_of(board: &Board) -> Vec<String> {
    board.cells().map(|cell| board.name(cell)).collect()
}
