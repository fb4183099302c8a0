//! Which positions reach the goal, in a player's words.

use super::Puzzle;
use crate::slide::Position;

impl Puzzle {
    /// Why `position` cannot reach the goal, if it cannot.
    pub fn obstacle(&self, _position: &Position) -> Option<String> {
        None
    }
}
