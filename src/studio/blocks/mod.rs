//! What an author can do to a puzzle of blocks. No edit here leaves part of a block behind: it takes the
//! whole block along, or is refused.

mod drawings;

use serde::Deserialize;

pub(super) use self::drawings::Drawings;
use super::document::Document;
use crate::board::{Board, Cell};
use crate::error::{Error, Result};
use crate::puzzle::{Mark, Puzzle};
use crate::slide::{Blocks, Shape, ShapeFault};
use crate::words::quoted;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) enum BlockEdit {
    /// Makes a new block of these cells. If a block covers the first, they are added to that one.
    Draw(Vec<Cell>),
    /// Removes every block that covers one of these cells, and opens those that are closed.
    RubOut(Vec<Cell>),
    /// Closes these cells, so that nothing enters them. If the first is closed already, it opens them.
    Close(Vec<Cell>),
    /// Moves the block on the first cell, so that this part of it lies on the second.
    Move([Cell; 2]),
    /// Has the goal want the block where `Move` would put it.
    SetGoal([Cell; 2]),
    /// Lets the block with this label end anywhere.
    ClearGoal(String),
}

impl BlockEdit {
    /// The cells that it names.
    pub(super) fn cells(&self) -> &[Cell] {
        match self {
            Self::Draw(cells) | Self::RubOut(cells) | Self::Close(cells) => cells,
            Self::Move(cells) | Self::SetGoal(cells) => cells,
            Self::ClearGoal(_) => &[],
        }
    }

    /// Changes `document`, of which `puzzle` is the meaning.
    pub(super) fn apply(self, document: &mut Document, puzzle: &Puzzle) -> Result<()> {
        if !puzzle.has_blocks() {
            return Err(Error::new("this puzzle has no blocks").fix("turn them on under “Rules”"));
        }
        let (board, mut drawings) = (puzzle.board(), Drawings::read(document, puzzle));
        if !matches!(self, Self::Move(_)) {
            drawings.loosen_goal();
        }
        let mut editor = Editor { board, start: &mut drawings.start, goal: &mut drawings.goal };
        match self {
            Self::Draw(cells) => editor.draw(&cells)?,
            Self::RubOut(cells) => editor.rub_out(&cells),
            Self::Close(cells) => editor.close(&cells)?,
            Self::Move([from, to]) => {
                let (block, cells) = editor.dragged(from, to)?;
                editor.put_in_start(&block, &cells)?
            }
            Self::SetGoal([from, to]) => {
                let (block, cells) = editor.dragged(from, to)?;
                editor.put_in_goal(&block, &cells)?
            }
            Self::ClearGoal(label) => replace(editor.goal, &Mark::Label(label), &Mark::Any),
        }
        drawings.write(document, board)
    }
}

/// Prepares the goal of a `puzzle` that has no blocks for having some. If its file says nothing of its
/// tokens, the board is emptied. Otherwise each label becomes a block.
pub(super) fn turn_on(document: &mut Document, puzzle: &Puzzle) -> Result<()> {
    let board = puzzle.board();
    board.check_for_blocks()?;
    let uses_of_tokens: [&[&str]; 6] = [
        &["tokens", "goal"],
        &["tokens", "start"],
        &["levels"],
        &["look", "colours"],
        &["look", "pictures"],
        &["look", "image"],
    ];
    let mut drawings = Drawings::read(document, puzzle);
    if !uses_of_tokens.iter().any(|path| document.has(path)) {
        drawings.start.fill(Mark::Blank);
        drawings.goal.fill(Mark::Any);
    }
    drawings.write_all(document, board)
}

/// Makes each cell of each block a token of its own. A board with no block gets the usual tokens.
pub(super) fn turn_off(document: &mut Document, puzzle: &Puzzle) -> Result<()> {
    if puzzle.label_count() == 0 {
        let keys = ["start", "goal", "blocks"];
        return keys.into_iter().try_for_each(|key| document.remove(&["tokens", key]));
    }
    // Without this key, the file would be warned that it looks like blocks.
    document.set(&["tokens", "blocks"], Blocks::None.name())?;
    Drawings::read(document, puzzle).write_all(document, puzzle.board())
}

/// The labels of the blocks that the goal names, in reading order.
pub(super) fn named(puzzle: &Puzzle) -> Vec<String> {
    let mut labels = Vec::new();
    for mark in puzzle.goal_marks().into_iter().filter(|_| puzzle.has_blocks()) {
        match mark {
            Mark::Label(label) if !labels.contains(&label) => labels.push(label),
            _ => {}
        }
    }
    labels
}

/// Whether `puzzle` has blocks, and a goal that every position meets.
pub(super) fn lacks_goal(puzzle: &Puzzle) -> bool {
    let asks_nothing = |mark: &Mark| matches!(mark, Mark::Any | Mark::Fixed);
    let is_empty =
        || !puzzle.marks(puzzle.origin()).iter().any(|mark| matches!(mark, Mark::Label(_)));
    puzzle.has_blocks() && (is_empty() || puzzle.goal_marks().iter().all(asks_nothing))
}

/// The start and the goal, while they are changed.
struct Editor<'a> {
    board: &'a Board,
    start: &'a mut [Mark],
    goal: &'a mut [Mark],
}

impl Editor<'_> {
    fn draw(&mut self, stroke: &[Cell]) -> Result<()> {
        let Some(&first) = stroke.first() else { return Ok(()) };
        let block = match &self.start[first.index()] {
            own @ Mark::Label(_) => own.clone(),
            _ => self.unused_label(),
        };
        let old = self.cells_of(self.start, &block);
        let mut cells = [&old, stroke].concat();
        cells.sort_unstable();
        cells.dedup();
        let (shape, anchor) = self.shape_of(&cells)?;
        self.put_in_start(&block, &cells)?;

        // The block's goal grows in the same way.
        let home = self.cells_of(self.goal, &block);
        if home.is_empty() {
            return Ok(());
        }
        let (old_anchor, home_anchor) = (self.shape_of(&old)?.1, self.shape_of(&home)?.1);
        let index = self.index_in(&shape, anchor, old_anchor);
        let grown = self.placements(&shape).find(|cells| cells[index] == home_anchor);
        let grown = grown.ok_or_else(|| {
            Error::new(format!("{} would no longer fit where it must end", describe(&block)))
                .fix("change its goal first")
        })?;
        self.put_in_goal(&block, &grown)
    }

    fn rub_out(&mut self, cells: &[Cell]) {
        for cell in cells {
            let mark = std::mem::replace(&mut self.start[cell.index()], Mark::Blank);
            if let Mark::Label(_) = mark {
                replace(self.start, &mark, &Mark::Blank);
                replace(self.goal, &mark, &Mark::Any);
            }
        }
    }

    fn close(&mut self, cells: &[Cell]) -> Result<()> {
        let opens = cells.first().is_some_and(|cell| self.start[cell.index()] == Mark::Fixed);
        for &cell in cells {
            if !opens {
                self.check_start(cell, &Mark::Fixed)?;
                self.check_goal(cell, &Mark::Fixed)?;
                (self.start[cell.index()], self.goal[cell.index()]) = (Mark::Fixed, Mark::Any);
            } else if self.start[cell.index()] == Mark::Fixed {
                self.start[cell.index()] = Mark::Blank;
            }
        }
        Ok(())
    }

    /// The block on `from`, and its cells once that part of it is dragged to `to`. If it would then reach
    /// over the edge of the board, it takes the nearest place in which it covers `to`.
    fn dragged(&self, from: Cell, to: Cell) -> Result<(Mark, Vec<Cell>)> {
        let block @ Mark::Label(_) = &self.start[from.index()] else {
            return Err(Error::new(format!("there is no block on {}", self.board.name(from)))
                .fix("begin on a block"));
        };
        let (shape, anchor) = self.shape_of(&self.cells_of(self.start, block))?;
        let (index, [x, y]) = (self.index_in(&shape, anchor, from), self.board.centre(to));
        let distance = |cells: &[Cell]| {
            let [own_x, own_y] = self.board.centre(cells[index]);
            (own_x - x).hypot(own_y - y)
        };
        let covering = self.placements(&shape).filter(|cells| cells.contains(&to));
        let nearest = covering.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let cells = nearest.ok_or_else(|| {
            Error::new(format!("{} does not fit on {}", describe(block), self.board.name(to)))
                .fix("choose another cell")
        })?;
        Ok((block.clone(), cells))
    }

    /// Has `block` cover just these `cells` in the start.
    fn put_in_start(&mut self, block: &Mark, cells: &[Cell]) -> Result<()> {
        cells.iter().try_for_each(|&cell| self.check_start(cell, block))?;
        replace(self.start, block, &Mark::Blank);
        cells.iter().for_each(|cell| self.start[cell.index()] = block.clone());
        Ok(())
    }

    /// The same in the goal.
    fn put_in_goal(&mut self, block: &Mark, cells: &[Cell]) -> Result<()> {
        for &cell in cells {
            if self.start[cell.index()] == Mark::Fixed {
                return Err(self.closed(cell));
            }
            self.check_goal(cell, block)?;
        }
        replace(self.goal, block, &Mark::Any);
        cells.iter().for_each(|cell| self.goal[cell.index()] = block.clone());
        Ok(())
    }

    /// Checks that the start has nothing on `cell`, unless that is `mark` itself.
    fn check_start(&self, cell: Cell, mark: &Mark) -> Result<()> {
        match &self.start[cell.index()] {
            own if own == mark || *own == Mark::Blank => Ok(()),
            Mark::Fixed => Err(self.closed(cell)),
            other => {
                let cause =
                    format!("{} is in the way on {}", describe(other), self.board.name(cell));
                Err(Error::new(cause).fix("move it or rub it out first"))
            }
        }
    }

    /// Checks that the goal wants no block on `cell`, unless that is `mark` itself.
    fn check_goal(&self, cell: Cell, mark: &Mark) -> Result<()> {
        match &self.goal[cell.index()] {
            other @ Mark::Label(_) if other != mark => {
                let cause = format!("{} must end on {}", describe(other), self.board.name(cell));
                Err(Error::new(cause).fix("change its goal first"))
            }
            _ => Ok(()),
        }
    }

    fn closed(&self, cell: Cell) -> Error {
        Error::new(format!("{} is closed", self.board.name(cell))).fix("rub its `x` out first")
    }

    fn cells_of(&self, drawing: &[Mark], block: &Mark) -> Vec<Cell> {
        self.board.cells().filter(|cell| drawing[cell.index()] == *block).collect()
    }

    /// The shape and the anchor of some `cells`, which are ascending.
    fn shape_of(&self, cells: &[Cell]) -> Result<(Shape, Cell)> {
        let both = |a, b| format!("{} and {}", self.board.name(a), self.board.name(b));
        Shape::of(self.board, cells).map_err(|fault| match fault {
            ShapeFault::Apart(a, b) => Error::new(format!("{} would not be joined", both(a, b)))
                .fix("draw a block over cells that lie side by side"),
            ShapeFault::Walled(a, b) => {
                Error::new(format!("there is a wall between {}", both(a, b)))
                    .fix("draw the block on one side of it")
            }
            ShapeFault::Ring => Error::new("a block cannot reach all the way round the board")
                .fix("make it shorter"),
        })
    }

    /// The cells of `shape` in each place where it fits on the empty board.
    fn placements(&self, shape: &Shape) -> impl Iterator<Item = Vec<Cell>> {
        self.board.cells().filter_map(|anchor| shape.cells(self.board, anchor))
    }

    /// Which of the cells of the block at `anchor` is `cell`.
    fn index_in(&self, shape: &Shape, anchor: Cell, cell: Cell) -> usize {
        let cells = shape.cells(self.board, anchor).unwrap_or_default();
        cells.iter().position(|&own| own == cell).expect("the block covers the cell")
    }

    /// The first free letter, or else number. `O` and `X` look too like a blank and a closed cell.
    fn unused_label(&self) -> Mark {
        let letters = ('A'..='Z').filter(|letter| !"OX".contains(*letter)).map(String::from);
        let mut labels = letters.chain((1..).map(|number: usize| number.to_string()));
        let is_used = |label: &str| {
            self.start
                .iter()
                .any(|mark| matches!(mark, Mark::Label(own) if own.eq_ignore_ascii_case(label)))
        };
        Mark::Label(labels.find(|label| !is_used(label)).expect("numbers never end"))
    }
}

fn replace(drawing: &mut [Mark], old: &Mark, new: &Mark) {
    drawing.iter_mut().filter(|mark| *mark == old).for_each(|mark| *mark = new.clone());
}

fn describe(block: &Mark) -> String {
    format!("the block {}", quoted(block.text()))
}
