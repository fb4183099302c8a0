//! Which positions reach the goal.

use super::Position;
use crate::board::Board;

#[derive(Debug)]
pub(crate) struct Solvability;

impl Solvability {
    pub(crate) fn new(_: &Board, _: &Position) -> Self {
        Self
    }
}
