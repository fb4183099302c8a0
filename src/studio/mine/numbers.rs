//! Numbered tiles with one gap, as in the 15-puzzle.

use serde::{Deserialize, Serialize};

use super::form::{Form, Size, Sketch, Tool, sketch_tiles, tile_puzzle};
use crate::board::Cell;
use crate::error::Result;
use crate::puzzle::Puzzle;
use crate::words::counted;

const GAP: u32 = 0;

/// How the numbers run when the puzzle is solved.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum Order {
    Rows,
    /// Each tile has the number of its cell, so the gap's number is missing.
    Cells,
    Spiral,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Numbers {
    size: Size,
    order: Order,
    /// By cell.
    goal: Vec<u32>,
    /// By cell, where it has been entered.
    start: Vec<Option<u32>>,
}

impl Numbers {
    pub(super) fn new(size: Size) -> Self {
        let cells = size[0] * size[1];
        let goal = (1..cells as u32).chain([GAP]).collect();
        Self { size, order: Order::Rows, goal, start: vec![None; cells] }
    }

    /// The first cell without a number, from this one on and then from the top.
    pub(super) fn next_empty(&self, from: Cell) -> Option<Cell> {
        let mut cells = (from.index()..self.start.len()).chain(0..from.index());
        cells.find(|&cell| self.start[cell].is_none()).map(Cell::new)
    }

    /// Lays out the goal, with the gap on its `home` or else after the last number. An entered number that the
    /// goal no longer has is rubbed out.
    fn lay_out_goal(&mut self, home: Option<Cell>) -> Result<()> {
        let mut cells = Vec::from_iter(self.board()?.cells());
        if self.order == Order::Spiral {
            let snail = Puzzle::new(self.board()?).with_goal("snail")?;
            cells.sort_by_key(|&cell| (snail.goal()[cell].is_blank(), snail.goal()[cell]));
        }
        let home = home.unwrap_or(cells[cells.len() - 1]);
        cells.retain(|&cell| cell != home || self.order == Order::Cells);
        (1..).zip(cells).for_each(|(number, cell)| self.goal[cell.index()] = number);
        self.goal[home.index()] = GAP;
        for entered in &mut self.start {
            entered.take_if(|number| !self.goal.contains(number));
        }
        Ok(())
    }
}

impl Form for Numbers {
    fn size(&self) -> Size {
        self.size
    }

    fn tools(&self) -> &'static [Tool] {
        &[Tool::Tiles, Tool::Finished]
    }

    fn advice(&self, tool: Tool) -> &'static str {
        match (tool, self.missing()) {
            (Tool::Tiles, None) => {
                "Does this match your puzzle? To correct a cell, tap it and then its number."
            }
            _ => tool.words().1,
        }
    }

    fn variants(&self) -> (&'static [&'static str], usize) {
        let names =
            &["Goal: in rows", "Goal: in rows, skipping the gap’s number", "Goal: a spiral"];
        (names, self.order as usize)
    }

    fn choose_variant(&mut self, index: usize) -> Result<()> {
        let (old, new) = (self.order, [Order::Rows, Order::Cells, Order::Spiral][index]);
        self.order = new;
        let home = self.goal.iter().position(|&number| number == GAP).map(Cell::new);
        self.lay_out_goal(home.filter(|_| (old == Order::Spiral) == (new == Order::Spiral)))
    }

    fn apply(&mut self, _: Tool, cells: &[Cell]) -> Result<()> {
        self.lay_out_goal(cells.last().copied())
    }

    fn keys(&self) -> Vec<(u32, bool)> {
        let mut numbers = self.goal.clone();
        numbers.sort_by_key(|&number| (number == GAP, number));
        numbers.into_iter().map(|number| (number, self.start.contains(&Some(number)))).collect()
    }

    /// A number that stands elsewhere changes places with this cell's. The last one left writes itself.
    fn write(&mut self, cell: Cell, number: Option<u32>) -> Option<Cell> {
        if number.is_none() {
            // On an empty cell, this takes back the number before it, as Backspace does in a text.
            let last =
                (0..=cell.index()).rfind(|&own| self.start[own].is_some()).unwrap_or(cell.index());
            self.start[last] = None;
            return Some(Cell::new(last));
        }
        match self.start.iter().position(|&own| own == number) {
            Some(other) => self.start.swap(other, cell.index()),
            None => self.start[cell.index()] = number,
        }
        let unused = Vec::from_iter(self.keys().into_iter().filter(|&(_, is_used)| !is_used));
        if let ([(last, _)], Some(empty)) = (&unused[..], self.next_empty(cell)) {
            self.start[empty.index()] = Some(*last);
        }
        self.next_empty(cell)
    }

    fn sketch(&self, tool: Tool) -> Result<Sketch> {
        let gap = match tool {
            Tool::Finished => self.goal.iter().position(|&number| number == GAP),
            _ => self.start.iter().position(|&number| number == Some(GAP)),
        };
        sketch_tiles(&self.puzzle()?, tool == Tool::Finished, gap.map(Cell::new))
    }

    fn missing(&self) -> Option<String> {
        let empty = self.start.iter().filter(|number| number.is_none()).count();
        (empty > 0).then(|| format!("{} to go", counted(empty, "cell")))
    }

    fn puzzle(&self) -> Result<Puzzle> {
        let start = Vec::from_iter(self.start.iter().map(|number| number.unwrap_or(GAP)));
        tile_puzzle(self.size, &self.goal, &start)
    }

    fn doubt(&self) -> &'static str {
        "Check for two swapped numbers, such as 6 and 9, and look at “When solved”. If all is right, \
         lift two tiles out and swap them."
    }
}
