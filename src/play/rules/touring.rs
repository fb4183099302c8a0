//! The rules of a tour with no given steps: visit the cells one move after another, each once.
//! Waypoints add a condition: the path begins on 1, enters each number in its turn, and stops on the last.

use super::history::History;
use crate::board::{Board, Cell};
use crate::play::Refusal;
use crate::puzzle::TourRules;

/// A path in play. Once it is a tour, nothing changes it.
#[derive(Clone, Debug)]
pub(crate) struct TourGame {
    board: Board,
    rules: TourRules,
    /// By cell: the step that visited it, from 1, or 0.
    steps: Vec<usize>,
    /// How many waypoints there are, and how many of them the path has reached.
    waypoint_count: usize,
    reached: usize,
    history: History<Cell>,
}

impl TourGame {
    pub(crate) fn new(board: &Board, rules: &TourRules) -> Self {
        let numbers = rules.waypoints.iter().flatten();
        Self {
            waypoint_count: numbers.filter(|&&number| number > 0).count(),
            reached: 0,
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

    pub(crate) fn has_waypoints(&self) -> bool {
        self.waypoint_count > 0
    }

    /// The number of the waypoint on `cell`, if one is there.
    pub(crate) fn waypoint(&self, cell: Cell) -> Option<usize> {
        Some(self.rules.waypoints.as_ref()?[cell.index()] as usize).filter(|&number| number > 0)
    }

    /// The number of the waypoint that the path must reach next, unless it has reached them all.
    pub(crate) fn next_waypoint(&self) -> Option<usize> {
        (self.reached < self.waypoint_count).then_some(self.reached + 1)
    }

    /// Whether the path has come to the last waypoint, where it must end.
    pub(crate) fn is_on_last_waypoint(&self) -> bool {
        self.has_waypoints() && self.reached == self.waypoint_count
    }

    /// Whether the rules let `cell`, still unvisited, take `step`.
    fn admits(&self, cell: Cell, step: usize) -> bool {
        let is_reserved = step == 1 && self.rules.start.is_some()
            || step == self.board.len() && self.rules.end.is_some();
        self.step(cell).is_none() && self.fixed_step(cell).map_or(!is_reserved, |own| own == step)
    }

    /// Why the board, the path or the waypoints forbid a visit to `cell` next, if they do.
    pub(crate) fn refusal(&self, cell: Cell) -> Option<Refusal> {
        let (head, number) = (self.path().last().copied(), self.waypoint(cell));
        Some(match head {
            None if self.has_waypoints() && number != Some(1) => Refusal::NotFirst,
            Some(_) if self.is_on_last_waypoint() => Refusal::PastLast,
            Some(head) if !self.board.is_edge(head, cell) => Refusal::NoMove,
            _ if self.step(cell).is_some() => Refusal::Visited,
            _ if number.is_some() && number != self.next_waypoint() => {
                Refusal::OutOfTurn { next: self.reached + 1 }
            }
            _ => return None,
        })
    }

    /// Whether `cell` may be visited next. The last waypoint may be entered too soon, so that the
    /// player sees which cells are left over.
    pub(crate) fn allows(&self, cell: Cell) -> bool {
        self.refusal(cell).is_none()
            && (self.has_waypoints() || self.admits(cell, self.path().len() + 1))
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
            self.reached += usize::from(self.waypoint(cell).is_some());
        }
        allowed
    }

    /// Takes back the last visit, if there is one to take back.
    pub(crate) fn undo(&mut self) -> bool {
        let last = if self.is_won() { None } else { self.history.undo() };
        let Some(cell) = last else { return false };
        self.steps[cell.index()] = 0;
        self.reached -= usize::from(self.waypoint(cell).is_some());
        true
    }

    /// Takes back every visit after that to `cell`, if there is any.
    pub(crate) fn cut_back(&mut self, cell: Cell) -> bool {
        let later = self.step(cell).map_or(0, |step| self.path().len() - step);
        later > 0 && (0..later).all(|_| self.undo())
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
    fn waypoints_are_met_in_order() {
        let with = |numbers: [u32; 9]| {
            let rules = TourRules { waypoints: Some(numbers.into()), ..TourRules::default() };
            let mut games = vec![game(3, 3, "adjacent", rules)];
            for _ in 0..9 {
                let after = |game: TourGame| {
                    game.choices().into_iter().map(move |cell| {
                        let mut next = game.clone();
                        assert!(next.visit(cell));
                        next
                    })
                };
                games = games.into_iter().flat_map(after).collect();
            }
            games.iter().filter(|game| game.is_won()).count()
        };
        // Two tours join opposite corners, and they meet the other two corners in opposite orders.
        assert_eq!(with([1, 0, 0, 0, 0, 0, 0, 0, 2]), 2);
        assert_eq!(with([1, 0, 2, 0, 0, 0, 3, 0, 4]), 1);
        assert_eq!(with([1, 3, 2, 0, 0, 0, 0, 0, 4]), 0);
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
