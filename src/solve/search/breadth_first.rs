//! Breadth-first search that keeps every position, a layer at a time.

use std::ops::Range;

use super::visited::VisitedPositions;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::slide::Rules;

/// The positions within some moves of the nearest of some roots, numbered in the order of meeting.
pub(crate) struct BreadthFirstTree<'a, R: Rules> {
    rules: &'a R,
    visited: VisitedPositions,
    /// The numbers of the deepest positions.
    layer: Range<u32>,
    depth: u32,
    /// Room for the position at hand.
    state: R::State,
    nodes: u64,
}

impl<'a, R: Rules> BreadthFirstTree<'a, R> {
    /// There must be at least one root.
    pub(crate) fn new(
        rules: &'a R,
        roots: impl IntoIterator<Item = R::State>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut roots = roots.into_iter().peekable();
        let state = roots.peek().expect("a tree has a root").clone();
        let mut visited = VisitedPositions::new(rules.key(&state).len());
        for root in roots {
            visited.make_room(0, budget)?;
            visited.reach(&rules.key(&root), 0, 0);
        }
        Ok(Self { rules, layer: 0..visited.len(), visited, depth: 0, state, nodes: 0 })
    }

    /// The numbers of the deepest positions. There are none once every position has been met.
    pub(crate) fn layer(&self) -> Range<u32> {
        self.layer.clone()
    }

    pub(crate) fn depth(&self) -> usize {
        self.depth as usize
    }

    /// The positions generated, with repeats.
    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.visited.bytes()
    }

    /// The number of the position with this key, if it has been met.
    #[inline]
    pub(crate) fn number(&self, key: &[u64]) -> Option<u32> {
        self.visited.number(key)
    }

    /// The position with this number.
    pub(crate) fn state(&self, number: u32) -> R::State {
        let mut state = self.state.clone();
        self.rules.set_to_key(&mut state, self.visited.key(number));
        state
    }

    /// The keys on the way from a root to a position.
    pub(crate) fn keys_to(&self, number: u32) -> Vec<&[u64]> {
        self.visited.keys_to(number)
    }

    /// The moves that lead from each of `keys` to the next.
    pub(crate) fn moves_along(&self, keys: &[&[u64]]) -> Vec<R::Move> {
        self.rules.moves_along(&mut self.state.clone(), keys)
    }

    /// The moves from a position back to its root.
    pub(crate) fn way_back(&self, number: u32) -> Vec<R::Move> {
        let mut keys = self.keys_to(number);
        keys.reverse();
        self.moves_along(&keys)
    }

    /// Adds a layer, and shows `visit` the number and key of each position in it. If that returns
    /// something, the layer is left unfinished, and the tree must not grow again. `other_bytes` are
    /// held elsewhere.
    pub(crate) fn grow<T>(
        &mut self,
        other_bytes: u64,
        budget: &Budget,
        mut visit: impl FnMut(u32, &[u64]) -> Option<T>,
    ) -> Result<Option<T>, Stop> {
        let mut key = self.visited.key(0).to_vec();
        for parent in self.layer() {
            budget.check_at(parent as usize)?;
            self.rules.set_to_key(&mut self.state, self.visited.key(parent));
            for made in self.rules.moves(&self.state) {
                if self.visited.is_full() {
                    self.visited.make_room(other_bytes, budget)?;
                }
                self.nodes += 1;
                key.copy_from_slice(self.visited.key(parent));
                self.rules.make_in_key(&mut key, &self.state, made);
                let child = self.visited.reach(&key, parent, self.depth + 1);
                if let Some(found) = child.and_then(|child| visit(child, &key)) {
                    return Ok(Some(found));
                }
            }
        }
        self.layer = self.layer.end..self.visited.len();
        self.depth += 1;
        Ok(None)
    }
}
