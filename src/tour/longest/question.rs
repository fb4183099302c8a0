//! What the searches of all regions share.

use fixedbitset::FixedBitSet;

use crate::board::{Board, Cell};
use crate::host::Budget;
use crate::tour::request::Request;

pub(super) struct Question<'a> {
    pub board: &'a Board,
    /// The ends. If only one is fixed, it is the start.
    pub request: Request,
    pub budget: &'a Budget,
    /// The cells of the second colour, if every move changes colour.
    is_dark: Option<FixedBitSet>,
}

impl<'a> Question<'a> {
    pub(super) fn new(board: &'a Board, request: &Request, budget: &'a Budget) -> Self {
        Self { board, request: request.forwards(), budget, is_dark: board.colouring() }
    }

    pub(super) fn seed(&self) -> u64 {
        self.request.seed.unwrap_or(0)
    }

    /// Whether `cell` is dark, if every move changes colour.
    pub(super) fn colour(&self, cell: Cell) -> Option<bool> {
        Some(self.is_dark.as_ref()?[cell.index()])
    }

    /// How many of `cells` are dark, if every move changes colour.
    pub(super) fn count_dark(&self, cells: &[Cell]) -> Option<usize> {
        let is_dark = self.is_dark.as_ref()?;
        Some(cells.iter().filter(|cell| is_dark[cell.index()]).count())
    }
}
