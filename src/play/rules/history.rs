//! Undo and redo.

/// The moves made, and those taken back that may be made again.
#[derive(Clone, Debug)]
pub(super) struct History<M> {
    done: Vec<M>,
    undone: Vec<M>,
}

impl<M: Clone + PartialEq> History<M> {
    pub(super) fn new() -> Self {
        Self { done: Vec::new(), undone: Vec::new() }
    }

    pub(super) fn done(&self) -> &[M] {
        &self.done
    }

    /// The move that redo would make.
    pub(super) fn ahead(&self) -> Option<&M> {
        self.undone.last()
    }

    /// Adds a move. The moves taken back stay ahead only if this is the first of them.
    pub(super) fn push(&mut self, made: M) {
        if self.undone.pop().is_some_and(|ahead| ahead != made) {
            self.undone.clear();
        }
        self.done.push(made);
    }

    /// Takes the last move out for good, and those taken back with it.
    pub(super) fn forget_last(&mut self) -> Option<M> {
        self.undone.clear();
        self.done.pop()
    }

    /// Takes the last move back.
    pub(super) fn undo(&mut self) -> Option<M> {
        let last = self.done.pop()?;
        self.undone.push(last.clone());
        Some(last)
    }
}
