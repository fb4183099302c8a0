//! Changes a board's cells and edges, and carries over all that names them.

use toml_edit::Value;

use super::document::{self, Document};
use super::slots::{self, Place, Slot};
use super::tokens::Tokens;
use crate::board::{Board, Cell};
use crate::error::{Error, Result};
use crate::puzzle::Puzzle;

type Edge = (Cell, Cell);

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
        .is_some_and(|slot: &Slot| slot.cell.is_none());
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
        source.iter().for_each(|cell: &Cell| targets[cell.index()] = Some(Cell::new(index)));
    }
    let moved = |(a, b): Edge| targets[a.index()].zip(targets[b.index()]);

    if old.geometry().grid().is_some() {
        document.set(&["board", "map"], slots::map(old, &places));
        ["width", "height", "radius"]
            .into_iter()
            .for_each(|key: &str| document.remove(&["board", key]));
    } else {
        let mut unused = (1..)
            .map(|number: usize| format!("c{number}"))
            .filter(|name: &String| old.named(name).is_none());
        let names: Vec<String> = sources
            .iter()
            .filter_map(|source| source.map(|cell: Cell| old.name(cell)).or_else(|| unused.next()))
            .collect();
        write_graph(document, &names, old.edges().filter_map(moved));
        let round = |units: f64| Value::from((units * 1000.0).round() / 1000.0);
        document.set_list(
            &["board", "at"],
            places.iter().map(|place: &Place| Value::from_iter(place.map(round))).collect(),
        );
    }
    let new = bare_board(document)?;
    if new.geometry().grid().is_some() {
        write_edits(document, &new, old.walls().filter_map(moved), old.links().filter_map(moved));
    }
    let levels = document.own_levels();
    for table in levels.iter().map(|index: &String| vec!["levels", index]).chain([vec!["tour"]]) {
        move_tour(document, &table, puzzle, &new, &targets);
    }
    Tokens::read(document, puzzle).reshaped(&sources).write(document, &new);
    Ok(old.cells().find_map(|cell: Cell| Some([cell, targets[cell.index()]?])))
}

/// Takes away the move between two cells if there is one, and otherwise adds it.
pub(super) fn toggle_edge(document: &mut Document, board: &Board, [a, b]: [Cell; 2]) -> Result<()> {
    let (edge, bare) = ((a.min(b), a.max(b)), bare_board(document)?);
    let edges = || {
        board
            .edges()
            .filter(|&own: &Edge| own != edge)
            .chain((!board.is_edge(a, b)).then_some(edge))
    };
    if board.geometry().grid().is_none() {
        write_graph(
            document,
            &Vec::from_iter(board.cells().map(|cell: Cell| board.name(cell))),
            edges(),
        );
    } else {
        let walls = bare.edges().filter(|&own: &Edge| board.is_edge(own.0, own.1) == (own == edge));
        write_edits(document, &bare, walls, edges().filter(|&(a, b): &Edge| !bare.is_edge(a, b)));
    }
    Ok(())
}

/// Drops the walls of `old` that other moves or another wrap have left with no move to block.
pub(super) fn refit_walls(document: &mut Document, old: &Board) -> Result<()> {
    if old.geometry().grid().is_some() {
        write_edits(document, &bare_board(document)?, old.walls(), old.links());
    }
    Ok(())
}

/// Makes `cell` this `step` of the tour, or with 0 an unknown one.
pub(super) fn give_step(document: &mut Document, puzzle: &Puzzle, cell: Cell, step: u32) {
    let mut given = puzzle.tour().given.clone().unwrap_or_else(|| vec![0; puzzle.board().len()]);
    given.iter_mut().filter(|own: &&mut u32| **own == step).for_each(|own: &mut u32| *own = 0);
    given[cell.index()] = step;
    write_given(document, &["tour", "given"], puzzle.board(), &given);
}

/// A puzzle file for a board that has no grid.
pub(super) fn document_of_graph(board: &Board) -> Document {
    let mut document = Document::default();
    write_graph(
        &mut document,
        &Vec::from_iter(board.cells().map(|cell: Cell| board.name(cell))),
        board.edges(),
    );
    document
}

fn bare_board(document: &Document) -> Result<Board> {
    Ok(Puzzle::parse(&document.bare_board())?.board().clone())
}

fn write_graph(document: &mut Document, names: &[String], edges: impl Iterator<Item = Edge>) {
    let pair = |(a, b): Edge| Value::from_iter([&names[a.index()], &names[b.index()]]);
    document.set(&["board", "cells"], document::list(names.iter().map(Value::from).collect()));
    document.set(&["board", "edges"], document::list(edges.map(pair).collect()));
    ["walls", "links"].into_iter().for_each(|key: &str| document.remove(&["board", key]));
}

fn write_edits(
    document: &mut Document,
    bare: &Board,
    walls: impl Iterator<Item = Edge>,
    links: impl Iterator<Item = Edge>,
) {
    let pair = |(a, b): Edge| Value::from_iter([bare.name(a), bare.name(b)]);
    document.set_list(
        &["board", "walls"],
        walls.filter(|&(a, b): &Edge| bare.is_edge(a, b)).map(pair).collect(),
    );
    document.set_list(&["board", "links"], links.map(pair).collect());
}

/// Carries the ends and the given steps in `table` over to the `new` board.
fn move_tour(
    document: &mut Document,
    table: &[&str],
    old: &Puzzle,
    new: &Board,
    targets: &[Option<Cell>],
) {
    for path in ["start", "end"].map(|key: &str| [table, &[key]].concat()) {
        match document
            .text(&path)
            .and_then(|name: String| targets[old.board().named(&name)?.index()])
        {
            Some(cell) => document.set(&path, new.name(cell)),
            None => document.remove(&path),
        }
    }
    let path = [table, &["given"]].concat();
    if let Some(steps) = document.text(&path).and_then(|text: String| old.read_given(&text).ok()) {
        let mut given = vec![0; new.len()];
        for (step, target) in
            steps.into_iter().zip(targets).filter(|&(step, _)| step as usize <= new.len())
        {
            target.iter().for_each(|cell: &Cell| given[cell.index()] = step);
        }
        write_given(document, &path, new, &given);
    }
}

fn write_given(document: &mut Document, path: &[&str], board: &Board, given: &[u32]) {
    let text = |&step: &u32| if step == 0 { "_".to_owned() } else { step.to_string() };
    if given.iter().all(|&step: &u32| step == 0) {
        document.remove(path);
    } else {
        document
            .set(path, document::drawing(&board.rows(), &Vec::from_iter(given.iter().map(text))));
    }
}
