//! Where a puzzle's clues stand: in a symmetry, round the rim, or as a drawing shows.

use crate::board::Board;
use crate::error::{Error, Result};
use crate::graph;
use crate::tour::{CellMap, Symmetry};
use crate::words::{counted, quoted};

/// The search for a symmetry that rules a pattern out makes no more choices than this.
const MOST_SYMMETRY_CHOICES: usize = 1000;

/// Which cells hold the clues.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pattern {
    /// Any cells.
    #[default]
    Free,
    /// Any cells, but with each of them its image.
    Symmetric(Symmetry),
    /// Every cell on the outer edge of the board, and no other.
    Rim,
    /// By cell: whether it holds a clue.
    Drawn(Vec<bool>),
}

impl Pattern {
    /// The pattern called `name`: `rim`, or the name of a [`Symmetry`].
    pub fn named(name: &str) -> Option<Self> {
        let symmetric = Symmetry::NAMES.iter().map(|&(name, own)| (name, Self::Symmetric(own)));
        let mut all = symmetric.chain([("rim", Self::Rim)]);
        all.find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, pattern)| pattern)
    }

    /// Reads a drawing of `board`, with `x` on each cell that holds a clue and `.` or `_` on the others.
    /// A line break or `/` ends a row, and spaces mean nothing.
    ///
    /// ```
    /// use movegraph::Board;
    /// use movegraph::levels::clues::Pattern;
    ///
    /// let board = Board::rectangle(2, 2, "king")?;
    /// assert_eq!(Pattern::read(&board, "x./.x")?, Pattern::Drawn(vec![true, false, false, true]));
    /// # Ok::<(), movegraph::Error>(())
    /// ```
    pub fn read(board: &Board, drawing: &str) -> Result<Self> {
        let mistake = |cause: String| {
            Error::new(cause).fix(
                "name `half`, `quarter`, `mirror` or `rim`, or draw every cell of the board: \
                 `x` for a clue, `.` for none, and `/` between rows",
            )
        };
        let holds_clue = |mark: char| match mark {
            'x' | 'X' | 'o' | 'O' | '#' | '*' => Ok(true),
            '.' | '_' | '-' => Ok(false),
            _ => Err(mistake(format!("{} is not a pattern", quoted(drawing.trim())))),
        };
        let read_row = |row: &str| -> Result<Vec<bool>> {
            row.chars().filter(|mark| !mark.is_whitespace()).map(holds_clue).collect()
        };
        let mut rows = drawing.split(['\n', '/']).map(read_row).collect::<Result<Vec<_>>>()?;
        rows.retain(|row| !row.is_empty());
        let cells = rows.concat();
        if cells.len() != board.len() {
            let (drawn, wanted) = (counted(cells.len(), "cell"), board.len());
            return Err(mistake(format!("the pattern has {drawn}, and the board has {wanted}")));
        }
        let has_rows = rows.len() > 1 && board.geometry().grid().is_some();
        if has_rows && !rows.iter().map(Vec::len).eq(board.rows()) {
            return Err(mistake("the pattern's rows are not as long as the board's".to_owned()));
        }
        Ok(Self::Drawn(cells))
    }

    /// What the pattern means on `board`. It is an error if the board has no such symmetry or rim, or if
    /// the pattern plainly allows no puzzle.
    pub(super) fn on(&self, board: &Board) -> Result<ClueCells> {
        let holds_clue = match self {
            Self::Free => return Ok(ClueCells::Chosen(None)),
            &Self::Symmetric(symmetry) => {
                return Ok(ClueCells::Chosen(Some(CellMap::new(board, symmetry)?)));
            }
            Self::Rim => {
                Some(board.geometry().rim()).filter(|rim| rim.contains(&true)).ok_or_else(|| {
                    Error::new("this board has no rim").fix("draw the cells that hold the clues")
                })?
            }
            Self::Drawn(cells) => cells.clone(),
        };
        check_fixed(board, &holds_clue)?;
        Ok(ClueCells::Fixed(holds_clue))
    }
}

/// A [`Pattern`] on one board.
#[derive(Clone, Debug)]
pub(super) enum ClueCells {
    /// The setter chooses the cells, and keeps any symmetry.
    Chosen(Option<CellMap>),
    /// By cell: whether it holds a clue.
    Fixed(Vec<bool>),
}

fn check_fixed(board: &Board, holds_clue: &[bool]) -> Result<()> {
    let no_puzzle = |reason: &str| {
        Err(Error::new(format!("the pattern allows no puzzle with one answer: {reason}"))
            .fix("give clues to more cells"))
    };
    if holds_clue.len() != board.len() {
        return Err(Error::new("the pattern is for another board").fix("draw each cell once"));
    } else if !holds_clue.contains(&false) {
        return Err(Error::new("the pattern leaves no cell to fill in")
            .fix("give clues to fewer cells, or use a larger board"));
    } else if !holds_clue.contains(&true) {
        return no_puzzle("it has no clue, so every answer also fits backwards");
    }
    // A symmetry of the moves that leaves every clue in place turns each answer into another.
    let mut choices = 0..MOST_SYMMETRY_CHOICES;
    for images in graph::symmetries(board.adjacency(), || choices.next().is_some()) {
        let moved = || board.cells().filter(|cell| images[cell.index()] != *cell);
        if let Some(cell) = moved().next()
            && moved().all(|cell| !holds_clue[cell.index()])
        {
            let [from, to] = [cell, images[cell.index()]].map(|cell| board.written_name(cell));
            return no_puzzle(&format!(
                "a symmetry of the board takes {from} to {to} and moves no clue, so it turns each \
                 answer into another"
            ));
        }
    }
    Ok(())
}
