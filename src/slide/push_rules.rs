//! The [`Rules`] of a bare position, for the searches whose results depend on the order of moves.
//!
//! [`TokenRules`](super::TokenRules) has the same moves, and lists them in whichever order is
//! quickest. These list them as [`Pushes::of`] does, which fixes what a seed deals near the goal and
//! the order of a position's shortest solutions.

use super::packing::PositionPacking;
use super::rules::Rules;
use super::{Goal, Position, Push, Pushes};

#[derive(Clone, Copy)]
pub(crate) struct PushRules<'a> {
    pushes: Pushes<'a>,
    goal: &'a Goal,
    packing: PositionPacking,
}

impl<'a> PushRules<'a> {
    pub(crate) fn new(pushes: Pushes<'a>, goal: &'a Goal) -> Self {
        Self { pushes, goal, packing: PositionPacking::new(goal.example()) }
    }
}

impl Rules for PushRules<'_> {
    type State = Position;
    type Move = Push;
    type Cursor = usize;

    fn next_move(&self, position: &Position, listed: &mut usize) -> Option<Push> {
        self.moves(position).nth(*listed).inspect(|_| *listed += 1)
    }

    fn moves(&self, position: &Position) -> impl Iterator<Item = Push> {
        Vec::from_iter(self.pushes.of(position)).into_iter()
    }

    fn make(&self, position: &mut Position, push: Push) {
        self.pushes.apply(push, position);
    }

    fn unmake(&self, position: &mut Position, push: Push) {
        self.pushes.apply(push.reversed(), position);
    }

    fn is_solved(&self, position: &Position) -> bool {
        self.goal.is_met_by(position)
    }

    fn lengthens(&self, made: Push, next: Push) -> bool {
        self.pushes.continuation(made) == Some(next.first)
    }

    fn key(&self, position: &Position) -> Vec<u64> {
        self.packing.pack(position)
    }

    fn make_in_key(&self, key: &mut [u64], position: &Position, push: Push) {
        for slide in self.pushes.slides(push) {
            self.packing.make_slide(key, position[slide.from], slide);
        }
    }

    fn set_to_key(&self, position: &mut Position, key: &[u64]) {
        self.packing.unpack(key, position);
    }
}
