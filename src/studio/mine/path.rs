//! A board that one path must fill: a Hidato or a Numbrix, whose numbers are steps, or one with waypoints.

use serde::{Deserialize, Serialize};

use super::form::{Form, Size, Sketch, Tool, draw};
use crate::board::{Board, BoardBuilder, Cell, Grid};
use crate::error::{Error, Result};
use crate::puzzle::{ClueKind, Puzzle, TourRules};
use crate::studio::slots;
use crate::view::svg::Picture;

/// The grid and the moves of each variant.
const LAYOUTS: [(Grid, &str); 3] =
    [(Grid::Square, "king"), (Grid::Square, "adjacent"), (Grid::Hex, "adjacent")];

/// Its cells are those of the whole rectangle, holes and all.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Path {
    size: Size,
    has_waypoints: bool,
    /// An index of `LAYOUTS`.
    layout: usize,
    /// By cell, or 0.
    numbers: Vec<u32>,
    holes: Vec<Cell>,
    walls: Vec<(Cell, Cell)>,
}

impl Path {
    pub(super) fn new(size: Size, kind: ClueKind) -> Self {
        let (has_waypoints, numbers) = (kind == ClueKind::Waypoints, vec![0; size[0] * size[1]]);
        Self {
            size,
            has_waypoints,
            layout: usize::from(has_waypoints),
            numbers,
            holes: Vec::new(),
            walls: Vec::new(),
        }
    }

    pub(super) fn kind(&self) -> ClueKind {
        if self.has_waypoints { ClueKind::Waypoints } else { ClueKind::Given }
    }

    /// Rubs out a cell's number. Later waypoints fall by one.
    fn rub_out(&mut self, cell: Cell) {
        let old = std::mem::take(&mut self.numbers[cell.index()]);
        if self.has_waypoints && old > 0 {
            self.numbers.iter_mut().filter(|own| **own > old).for_each(|own| *own -= 1);
        }
    }

    fn toggle_waypoint(&mut self, cell: Cell) {
        if self.numbers[cell.index()] > 0 {
            return self.rub_out(cell);
        }
        self.holes.retain(|&hole| hole != cell);
        self.numbers[cell.index()] = self.numbers.iter().max().map_or(1, |last| last + 1);
    }

    /// Makes holes of `cells`. If the first is one already, it fills them all in.
    fn toggle_holes(&mut self, cells: &[Cell]) {
        let cuts = !self.holes.contains(&cells[0]);
        for &cell in cells {
            self.holes.retain(|&hole| hole != cell);
            if cuts {
                self.holes.push(cell);
                self.rub_out(cell);
            }
        }
    }

    fn toggle_wall(&mut self, a: Cell, b: Cell) -> Result<()> {
        let wall = (a.min(b), a.max(b));
        if self.walls.contains(&wall) {
            self.walls.retain(|&own| own != wall);
        } else if self.board()?.is_edge(a, b) {
            self.walls.push(wall);
        } else if a != b {
            return Err(
                Error::new("those cells do not touch").fix("choose two that are side by side")
            );
        }
        Ok(())
    }
}

impl Form for Path {
    fn size(&self) -> Size {
        self.size
    }

    fn board(&self) -> Result<Board> {
        let ((grid, moves), [width, height]) = (LAYOUTS[self.layout], self.size);
        BoardBuilder::rectangle(grid, width, height).moves(moves).build()
    }

    fn tools(&self) -> &'static [Tool] {
        match self.has_waypoints {
            true => &[Tool::Waypoints, Tool::Walls, Tool::Holes],
            false => &[Tool::Clues, Tool::Holes, Tool::Walls],
        }
    }

    fn variants(&self) -> (&'static [&'static str], usize) {
        match self.has_waypoints {
            true => (&["With diagonals", "No diagonals", "Hexagons"], self.layout),
            false => (&["Hidato: diagonals", "Numbrix: no diagonals", "Hexagons"], self.layout),
        }
    }

    fn choose_variant(&mut self, index: usize) -> Result<()> {
        self.layout = index;
        let board = self.board()?;
        self.walls.retain(|&(a, b)| board.is_edge(a, b));
        Ok(())
    }

    fn apply(&mut self, tool: Tool, cells: &[Cell]) -> Result<()> {
        match (tool, cells) {
            (Tool::Walls, &[a, b]) => self.toggle_wall(a, b)?,
            (Tool::Holes, _) => self.toggle_holes(cells),
            _ => self.toggle_waypoint(cells[0]),
        }
        Ok(())
    }

    fn keys(&self) -> Vec<(u32, bool)> {
        let last = (self.numbers.len() - self.holes.len()) as u32;
        (1..=last).map(|number| (number, self.numbers.contains(&number))).collect()
    }

    /// A number that stands elsewhere moves here.
    fn write(&mut self, cell: Cell, number: Option<u32>) -> Option<Cell> {
        self.numbers.iter_mut().filter(|own| Some(**own) == number).for_each(|own| *own = 0);
        self.numbers[cell.index()] = number.unwrap_or(0);
        self.holes.retain(|&hole| hole != cell || number.is_none());
        Some(cell)
    }

    fn sketch(&self, _: Tool) -> Result<Sketch> {
        let picture = match self.has_waypoints {
            true => Picture::Waypoints(&self.numbers, None),
            false => Picture::Given(&self.numbers),
        };
        let picture = draw(picture, &Puzzle::new(self.board()?.with_walls(&self.walls)), "entry")?;
        Ok(Sketch { picture, gap: None, holes: self.holes.clone() })
    }

    fn missing(&self) -> Option<String> {
        let count = self.numbers.iter().filter(|&&number| number > 0).count();
        (count < 2).then(|| "Enter all the numbers of your puzzle".to_owned())
    }

    fn puzzle(&self) -> Result<Puzzle> {
        let (whole, (grid, moves)) = (self.board()?, LAYOUTS[self.layout]);
        let kept = Vec::from_iter(whole.cells().filter(|cell| !self.holes.contains(cell)));
        let places = Vec::from_iter(kept.iter().map(|&cell| slots::place(&whole, cell)));
        let board = BoardBuilder::map(grid, &slots::map(&whole, &places)).moves(moves).build()?;
        let renumbered = |cell: Cell| kept.binary_search(&cell).ok().map(Cell::new);
        let walls = Vec::from_iter(
            self.walls.iter().filter_map(|&(a, b)| renumbered(a).zip(renumbered(b))),
        );
        let numbers = kept.iter().map(|cell| self.numbers[cell.index()]).collect();
        let rules = TourRules::default().with_clues(self.kind(), numbers);
        Ok(Puzzle::new(board.with_walls(&walls)).with_tour(rules))
    }

    fn doubt(&self) -> &'static str {
        "Check each number, the holes and the walls, and whether your puzzle allows diagonal steps."
    }
}
