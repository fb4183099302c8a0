//! What the general searches need to know of a puzzle.

/// The moves out of a position, making one, whether a position is solved, and its key.
///
/// Every search in `solve::search` is written once on this trait, and the compiler specialises it for
/// each implementation. Every move can be undone by another, and costs 1.
///
/// A *key* is a position in a fixed number of words, for the searches that store positions. Two
/// positions have the same key exactly if no solution can tell them apart.
pub(crate) trait Rules {
    /// A position, with whatever makes its moves quick to find.
    type State: Clone;
    /// One move. It belongs to the state that it was listed for.
    type Move: Copy;
    /// How far the moves out of a state have been listed. The default is the beginning.
    type Cursor: Default;

    /// The next legal move of `state`, which must be the same at every call with one `cursor`.
    fn next_move(&self, state: &Self::State, cursor: &mut Self::Cursor) -> Option<Self::Move>;

    fn make(&self, state: &mut Self::State, made: Self::Move);

    /// Takes back the move that was made last.
    fn unmake(&self, state: &mut Self::State, made: Self::Move);

    fn is_solved(&self, state: &Self::State) -> bool;

    /// Whether a depth-first search may skip `next` straight after `made`. Every solvable position must
    /// keep a shortest solution that has no such pair.
    fn is_redundant(&self, _made: Self::Move, _next: Self::Move) -> bool {
        false
    }

    /// Whether `next` carries on where `made` ended, so that the same slides could be cut into two
    /// moves in another way.
    fn lengthens(&self, _made: Self::Move, _next: Self::Move) -> bool {
        false
    }

    fn key(&self, state: &Self::State) -> Vec<u64>;

    /// Turns the key of `state` into the key of the position that a move leads to.
    fn make_in_key(&self, key: &mut [u64], state: &Self::State, made: Self::Move);

    /// Makes `state` the position that has `key`.
    fn set_to_key(&self, state: &mut Self::State, key: &[u64]);

    /// Every legal move of `state`.
    fn moves(&self, state: &Self::State) -> impl Iterator<Item = Self::Move> {
        let mut cursor = Self::Cursor::default();
        std::iter::from_fn(move || self.next_move(state, &mut cursor))
    }

    /// The move that leads from one key to another, if there is one. `state` is overwritten.
    fn move_between(
        &self,
        state: &mut Self::State,
        from: &[u64],
        to: &[u64],
    ) -> Option<Self::Move> {
        self.set_to_key(state, from);
        self.moves(state).find(|&made| {
            let mut key = from.to_vec();
            self.make_in_key(&mut key, state, made);
            key == to
        })
    }

    /// The moves that lead from each of `keys` to the next. `state` is overwritten.
    fn moves_along(&self, state: &mut Self::State, keys: &[&[u64]]) -> Vec<Self::Move> {
        let step = |pair: &[&[u64]]| self.move_between(state, pair[0], pair[1]);
        keys.windows(2).map(step).collect::<Option<_>>().expect("each is one move from the next")
    }
}
