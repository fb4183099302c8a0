//! The rules of a tour with no given steps: visit the cells one move after another, each once.

use super::history::History;
use crate::board::{Board, Cell};
use crate::puzzle::TourRules;

/// A path in play. Once it is a tour, nothing changes it.
#[derive(Clone, Debug)]
pub(crate) struct TourGame {
    board: Board,
    rules: TourRules,
    /// By cell: the step that visited it, from 1, or 0.
    steps: Vec<usize>,
    history: History<Cell>,
}

impl TourGame {
    pub(crate) fn new(board: &Board, rules: &TourRules) -> Self {
        Self {
            board: board.clone(),
            rules: rules.clone(),
            steps: vec![0; board.len()],
            history: History::new(),
        }
    }

    pub(crate) fn rules(&self) -> &TourRules {
        &self.rules
    }

    pub(crate) fn path(&self) -> &[Cell] {
        self.history.done()
    }

    pub(crate) fn can_redo(&self) -> bool {
        self.history.ahead().is_some()
    }

    /// The step, from 1, at which the player visited `cell`.
    pub(crate) fn step(&self, cell: Cell) -> Option<usize> {
        Some(self.steps[cell.index()]).filter(|&step| step > 0)
    }

    /// The step at which the rules demand a visit to `cell`.
    pub(crate) fn fixed_step(&self, cell: Cell) -> Option<usize> {
        self.rules.fixed_step(&self.board, cell)
    }

    /// Whether the rules let `cell`, still unvisited, take `step`.
    fn admits(&self, cell: Cell, step: usize) -> bool {
        let is_reserved = step == 1 && self.rules.start.is_some()
            || step == self.board.len() && self.rules.end.is_some();
        self.step(cell).is_none() && self.fixed_step(cell).map_or(!is_reserved, |own| own == step)
    }

    /// Whether `cell` may be visited next.
    pub(crate) fn allows(&self, cell: Cell) -> bool {
        self.admits(cell, self.path().len() + 1)
            && self.path().last().is_none_or(|&last| self.board.is_edge(last, cell))
    }

    /// The cells that may be visited next, in reading order.
    pub(crate) fn choices(&self) -> Vec<Cell> {
        self.board.cells().filter(|&cell| self.allows(cell)).collect()
    }

    /// The number of choices that visiting `cell` next would leave.
    pub(crate) fn exits(&self, cell: Cell) -> usize {
        self.board.neighbours(cell).filter(|&next| self.admits(next, self.path().len() + 2)).count()
    }

    /// Whether the path visits every cell.
    pub(crate) fn is_full(&self) -> bool {
        self.path().len() == self.board.len()
    }

    /// Whether the path visits every cell and ends one move from its start.
    pub(crate) fn is_closed(&self) -> bool {
        self.is_full() && self.board.closes(self.path()[0], self.path()[self.board.len() - 1])
    }

    pub(crate) fn is_won(&self) -> bool {
        if self.rules.closed { self.is_closed() } else { self.is_full() }
    }

    /// Visits `cell`, if that is legal.
    pub(crate) fn visit(&mut self, cell: Cell) -> bool {
        let allowed = self.allows(cell);
        if allowed {
            self.history.push(cell);
            self.steps[cell.index()] = self.path().len();
        }
        allowed
    }

    /// Takes back the last visit, if there is one to take back.
    pub(crate) fn undo(&mut self) -> bool {
        let last = if self.is_won() { None } else { self.history.undo() };
        last.inspect(|cell| self.steps[cell.index()] = 0).is_some()
    }

    /// Makes again the last visit taken back, if there is one.
    pub(crate) fn redo(&mut self) -> bool {
        self.history.ahead().copied().is_some_and(|cell| self.visit(cell))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The number of ways to win from here, by trying every choice.
    fn wins(game: &TourGame) -> usize {
        let after = |cell: Cell| {
            let mut next = game.clone();
            assert!(next.visit(cell));
            assert_eq!(next.choices().len(), game.exits(cell));
            wins(&next)
        };
        game.choices().into_iter().map(after).sum::<usize>() + usize::from(game.is_won())
    }

    fn game(width: usize, height: usize, moves: &str, rules: TourRules) -> TourGame {
        TourGame::new(&Board::rectangle(width, height, moves).unwrap(), &rules)
    }

    #[test]
    fn the_ways_to_win_are_the_tours() {
        assert_eq!(wins(&game(3, 4, "knight", TourRules::default())), 16);
        // The one cycle of 2x3, from each cell and in each direction.
        let closed = TourRules { closed: true, ..TourRules::default() };
        assert_eq!(wins(&game(2, 3, "adjacent", closed)), 12);
    }

    #[test]
    fn the_ends_bind() {
        let [start, end] = [0, 8].map(|index| Some(Cell::new(index)));
        let corners = TourRules { start, end, ..TourRules::default() };
        assert_eq!(wins(&game(3, 3, "adjacent", corners)), 2);
    }

    #[test]
    fn undo_frees_the_cell_and_redo_takes_it_again() {
        let mut game = game(3, 4, "knight", TourRules::default());
        let [first, second] = [0, 5].map(Cell::new);
        assert!(game.visit(first) && game.visit(second) && !game.visit(first));
        assert!(game.undo() && game.allows(second));
        assert!(game.redo() && !game.redo());
        assert_eq!(game.step(second), Some(2));
    }
}
