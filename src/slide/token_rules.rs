//! The [`Rules`] of tokens that cover one cell each, for any goal and in either metric.

use super::packing::PositionPacking;
use super::rules::Rules;
use super::{Goal, Position, Push, Pushes, Slide};
use crate::board::{Board, Cell};
use crate::graph::Adjacency;

#[derive(Clone)]
pub(crate) struct TokenRules<'a> {
    adjacency: &'a Adjacency<Cell>,
    pushes: Pushes<'a>,
    goal: &'a Goal,
    packing: PositionPacking,
    has_long_moves: bool,
    /// Whether the [movers](TokenState::movers) are the blanks.
    movers_are_blanks: bool,
}

/// A position with a list of its movers, so that finding its moves need not scan every cell.
#[derive(Clone)]
pub(crate) struct TokenState {
    pub position: Position,
    /// The cells of the blanks or of the tokens, whichever are fewer. In runs they are the blanks',
    /// since a push moves one blank and any number of tokens.
    movers: Vec<Cell>,
}

#[derive(Clone, Copy)]
pub(crate) struct TokenMove {
    pub push: Push,
    mover: u32,
}

#[derive(Default)]
pub(crate) struct MoveCursor {
    mover: u32,
    /// The next of the mover's neighbours to try.
    neighbour: u32,
    /// In runs: the last push listed, which the next may lengthen.
    last: Option<Push>,
}

impl<'a> TokenRules<'a> {
    pub(crate) fn new(board: &'a Board, pushes: Pushes<'a>, goal: &'a Goal) -> Self {
        let has_few_blanks = 2 * goal.example().blanks().count() <= board.len();
        let has_long_moves = pushes.longest() > 1;
        Self {
            adjacency: board.adjacency(),
            pushes,
            goal,
            packing: PositionPacking::new(goal.example()),
            has_long_moves,
            movers_are_blanks: has_few_blanks || has_long_moves,
        }
    }

    /// The same rules with the blanks as movers, even where the tokens are fewer.
    pub(crate) fn by_blanks(self) -> Self {
        Self { movers_are_blanks: true, ..self }
    }

    pub(crate) fn state(&self, position: Position) -> TokenState {
        TokenState { movers: self.movers(&position).collect(), position }
    }

    /// The slides of `moves`, in order.
    pub(crate) fn slides(&self, moves: Vec<TokenMove>) -> Vec<Slide> {
        moves.into_iter().flat_map(|made| self.pushes.slides(made.push)).collect()
    }

    /// Whether a move may be several slides.
    #[inline(always)]
    pub(crate) fn has_long_moves(&self) -> bool {
        self.has_long_moves
    }

    /// The length of a key.
    pub(crate) fn key_words(&self) -> usize {
        self.packing.words()
    }

    fn movers(&self, position: &Position) -> impl Iterator<Item = Cell> {
        let movers =
            position.iter().filter(|(_, token)| token.is_blank() == self.movers_are_blanks);
        movers.map(|(cell, _)| cell)
    }

    #[inline(always)]
    fn apply(&self, state: &mut TokenState, push: Push, mover: u32) {
        self.pushes.apply(push, &mut state.position);
        state.movers[mover as usize] =
            if self.movers_are_blanks { push.last.from } else { push.last.to };
    }
}

/// A run of several slides is listed straight after the run that it lengthens by one.
impl Rules for TokenRules<'_> {
    type State = TokenState;
    type Move = TokenMove;
    type Cursor = MoveCursor;

    #[inline(always)]
    fn next_move(&self, state: &TokenState, cursor: &mut MoveCursor) -> Option<TokenMove> {
        if let Some(push) = cursor.last
            && let Some(last) = self.pushes.continuation(push)
            && !state.position[last.from].is_blank()
        {
            cursor.last = Some(Push { last, ..push });
            return Some(TokenMove { push: Push { last, ..push }, mover: cursor.mover });
        }
        loop {
            let here = *state.movers.get(cursor.mover as usize)?;
            let Some(&there) = self.adjacency[here].get(cursor.neighbour as usize) else {
                *cursor = MoveCursor { mover: cursor.mover + 1, ..MoveCursor::default() };
                continue;
            };
            cursor.neighbour += 1;
            if state.position[there].is_blank() != self.movers_are_blanks {
                let slide = Slide { from: here, to: there };
                let slide = if self.movers_are_blanks { slide.reversed() } else { slide };
                let push = Push { first: slide, last: slide };
                cursor.last = (self.has_long_moves).then_some(push);
                return Some(TokenMove { push, mover: cursor.mover });
            }
        }
    }

    #[inline(always)]
    fn make(&self, state: &mut TokenState, made: TokenMove) {
        self.apply(state, made.push, made.mover);
    }

    #[inline(always)]
    fn unmake(&self, state: &mut TokenState, made: TokenMove) {
        self.apply(state, made.push.reversed(), made.mover);
    }

    #[inline]
    fn is_solved(&self, state: &TokenState) -> bool {
        self.goal.is_met_by(&state.position)
    }

    /// The first shortest solution, in the order of the movers and with each run as long as it can be,
    /// never undoes or lengthens a move. Nor has it two independent slides in the wrong order.
    #[inline(always)]
    fn is_redundant(&self, made: TokenMove, next: TokenMove) -> bool {
        if self.has_long_moves {
            return self.pushes.is_redundant(made.push, next.push);
        }
        let (first, second) = (made.push.first, next.push.first);
        let touches = |cell: Cell| cell == first.from || cell == first.to;
        second == first.reversed()
            || next.mover < made.mover && !touches(second.from) && !touches(second.to)
    }

    fn lengthens(&self, made: TokenMove, next: TokenMove) -> bool {
        self.pushes.continuation(made.push) == Some(next.push.first)
    }

    fn key(&self, state: &TokenState) -> Vec<u64> {
        self.packing.pack(&state.position)
    }

    /// No token moves twice in one push, so each is still where `state` has it.
    #[inline]
    fn make_in_key(&self, key: &mut [u64], state: &TokenState, made: TokenMove) {
        for slide in self.pushes.slides(made.push) {
            self.packing.make_slide(key, state.position[slide.from], slide);
        }
    }

    #[inline]
    fn set_to_key(&self, state: &mut TokenState, key: &[u64]) {
        self.packing.unpack(key, &mut state.position);
        state.movers.clear();
        state.movers.extend(self.movers(&state.position));
    }
}
