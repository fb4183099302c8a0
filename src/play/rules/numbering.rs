//! The rules of a tour with given steps, played as on paper: any number may go in any cell that
//! holds no clue, and the game is won when all are there and none conflict.

use super::history::History;
use crate::board::{Board, Cell};
use crate::graph::{BreadthFirst, Visit};
use crate::play::Conflict;
use crate::puzzle::TourRules;

/// A change to one cell's number, where 0 is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Edit {
    pub(crate) cell: Cell,
    pub(crate) before: usize,
    pub(crate) after: usize,
}

/// A partly numbered board in play. Once it is a tour, nothing changes it.
#[derive(Clone, Debug)]
pub(crate) struct NumberGame {
    board: Board,
    rules: TourRules,
    /// By cell: its number from 1, be it a clue or the player's, or 0.
    numbers: Vec<usize>,
    /// By number: the cells that hold it. No cell is listed under 0.
    holders: Vec<Vec<Cell>>,
    history: History<Edit>,
}

impl NumberGame {
    pub(crate) fn new(board: &Board, rules: &TourRules) -> Self {
        let mut game = Self {
            board: board.clone(),
            rules: rules.clone(),
            numbers: vec![0; board.len()],
            holders: vec![Vec::new(); board.len() + 1],
            history: History::new(),
        };
        for cell in board.cells() {
            game.set(cell, rules.fixed_step(board, cell).unwrap_or(0));
        }
        game
    }

    /// Whether a tour with these rules is played this way, rather than as a growing path.
    pub(crate) fn suits(rules: &TourRules) -> bool {
        rules.given.iter().flatten().any(|&step: &u32| step > 0)
    }

    pub(crate) fn rules(&self) -> &TourRules {
        &self.rules
    }

    /// The edits that lead from the clues to here.
    pub(crate) fn edits(&self) -> &[Edit] {
        self.history.done()
    }

    pub(crate) fn can_redo(&self) -> bool {
        self.history.ahead().is_some()
    }

    /// By cell: its number, or 0.
    pub(crate) fn numbers(&self) -> &[usize] {
        &self.numbers
    }

    pub(crate) fn number(&self, cell: Cell) -> Option<usize> {
        Some(self.numbers[cell.index()]).filter(|&number: &usize| number > 0)
    }

    /// The cells that hold `number`.
    pub(crate) fn holders(&self, number: usize) -> &[Cell] {
        self.holders.get(number).map_or(&[], Vec::as_slice)
    }

    /// Whether `number` belongs on the board, and is not there yet.
    pub(crate) fn lacks(&self, number: usize) -> bool {
        (1..=self.board.len()).contains(&number) && self.holders(number).is_empty()
    }

    pub(crate) fn is_clue(&self, cell: Cell) -> bool {
        self.rules.fixed_step(&self.board, cell).is_some()
    }

    /// The neighbour of `cell` that holds `number`, if one does.
    pub(crate) fn neighbour_with(&self, cell: Cell, number: usize) -> Option<Cell> {
        self.holders(number).iter().copied().find(|&other| self.board.is_edge(cell, other))
    }

    /// The numbers that cannot stay as they are, lowest first, each with the two cells at fault.
    pub(crate) fn conflicts(&self) -> Vec<(Conflict, [Cell; 2])> {
        let last = self.board.len();
        let written: Vec<usize> = (1..=last).filter(|&step: &usize| !self.lacks(step)).collect();
        let mut search = BreadthFirst::new(&self.board);
        let mut conflicts = Vec::new();
        for (index, &step) in written.iter().enumerate() {
            let holders = self.holders(step);
            if let [first, others @ ..] = holders {
                let twice = |&other: &Cell| (Conflict::Twice { step }, [*first, other]);
                conflicts.extend(others.iter().map(twice));
            }
            let (next, moves) = match written.get(index + 1) {
                Some(&next) => (next, next - step),
                None if self.rules.closed => (written[0], written[0] + last - step),
                None => break,
            };
            if let (&[from], &[to]) = (holders, self.holders(next)) {
                let ends = |visit: Visit<Cell>| visit.vertex == to || visit.depth > moves;
                let end = search.find(&self.board, &[from], |_| true, ends);
                if end.is_none_or(|visit| visit.depth > moves) {
                    conflicts.push((Conflict::TooFar { steps: [step, next] }, [from, to]));
                }
            }
        }
        conflicts
    }

    /// Whether the first and the last number stand one move apart.
    pub(crate) fn is_closed(&self) -> bool {
        let ends = (self.holders(1), self.holders(self.board.len()));
        matches!(ends, (&[first], &[last]) if self.board.closes(first, last))
    }

    pub(crate) fn is_won(&self) -> bool {
        !self.numbers.contains(&0)
            && self.conflicts().is_empty()
            && (self.is_closed() || !self.rules.closed)
    }

    /// Writes `number` in `cell`, or with 0 rubs it out, if that is legal and changes anything.
    pub(crate) fn write(&mut self, cell: Cell, number: usize) -> Option<Edit> {
        let edit = Edit { cell, before: self.numbers[cell.index()], after: number };
        if number > self.board.len() || number == edit.before || self.is_clue(cell) || self.is_won()
        {
            return None;
        }
        self.set(cell, number);
        self.history.push(edit);
        Some(edit)
    }

    /// As [`Self::write`], but in the place of the last edit if that was to the same cell.
    pub(crate) fn amend(&mut self, cell: Cell, number: usize) -> Option<Edit> {
        let is_same_cell = self.edits().last().is_some_and(|edit| edit.cell == cell);
        let undone = if is_same_cell { self.undo() } else { None };
        self.write(cell, number).or(undone)
    }

    /// Takes back the last edit, and returns it.
    pub(crate) fn undo(&mut self) -> Option<Edit> {
        let edit = if self.is_won() { None } else { self.history.undo() }?;
        self.set(edit.cell, edit.before);
        Some(edit)
    }

    /// Makes again the last edit taken back, and returns it.
    pub(crate) fn redo(&mut self) -> Option<Edit> {
        let &Edit { cell, after, .. } = self.history.ahead()?;
        self.write(cell, after)
    }

    fn set(&mut self, cell: Cell, number: usize) {
        let before = std::mem::replace(&mut self.numbers[cell.index()], number);
        self.holders[before].retain(|&holder| holder != cell);
        if number > 0 {
            self.holders[number].push(cell);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(width: usize, given: &[u32], closed: bool) -> NumberGame {
        let board = Board::rectangle(width, given.len() / width, "adjacent").unwrap();
        let rules = TourRules { given: Some(given.to_vec()), closed, ..TourRules::default() };
        NumberGame::new(&board, &rules)
    }

    /// The number of ways to win, by trying every number in every empty cell.
    fn wins(game: &mut NumberGame) -> usize {
        let Some(cell) = game.board.cells().find(|&cell| game.number(cell).is_none()) else {
            return usize::from(game.is_won());
        };
        let after = |number| {
            let mut next = game.clone();
            next.write(cell, number).unwrap();
            // No conflict is ever shown on the way to a tour.
            if next.conflicts().is_empty() { wins(&mut next) } else { 0 }
        };
        (1..=game.board.len()).map(after).sum()
    }

    #[test]
    fn the_ways_to_win_are_the_completions() {
        assert_eq!(wins(&mut game(3, &[1, 0, 0, 0, 0, 0, 0, 0, 0], false)), 8);
        assert_eq!(wins(&mut game(3, &[0, 0, 0, 0, 5, 0, 0, 0, 0], false)), 8);
        assert_eq!(wins(&mut game(3, &[1, 0, 0, 0, 0, 0], false)), 3);
        assert_eq!(wins(&mut game(3, &[0, 3, 0, 0, 0, 0], true)), 2);
    }

    #[test]
    fn a_conflict_names_its_numbers_and_cells() {
        let mut game = game(3, &[1, 0, 0, 0, 0, 0, 0, 0, 0], false);
        let [clue, beside, far] = [0, 1, 8].map(Cell::new);
        assert_eq!((game.write(clue, 2), game.write(far, 10)), (None, None));
        game.write(far, 4);
        assert_eq!(game.conflicts(), [(Conflict::TooFar { steps: [1, 4] }, [clue, far])]);
        game.write(far, 5);
        assert_eq!(game.conflicts(), []);
        game.write(beside, 5);
        assert_eq!(game.conflicts(), [(Conflict::Twice { step: 5 }, [far, beside])]);
        game.undo();
        game.undo();
        assert_eq!((game.number(far), game.number(beside)), (Some(4), None));
    }
}
