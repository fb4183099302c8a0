//! The search behind the hint of a partly numbered board: a step that follows from the numbers.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::board::{Board, Cell};
use crate::host::Budget;
use crate::outcome::{Halt, MethodLimit, Stop};
use crate::play::Reason;
use crate::puzzle::TourRules;
use crate::tour::{self, DeadEnd, NeighbourMasks, Places};

/// A search that takes longer than this to force a step finds none that a player could.
const TRIAL_TIME: Duration = Duration::from_secs(2);

/// What to do next on a partly numbered board.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Deduction {
    /// A whole tour that keeps the clues and, if any does, the player's numbers.
    pub(crate) tour: Vec<Cell>,
    pub(crate) cell: Cell,
    pub(crate) step: usize,
    /// Why `step` goes in `cell`. With no reason, it stands there and is to be rubbed out.
    pub(crate) reason: Option<Reason>,
}

/// A board with the numbers that stand on it: its clues, and the player's.
pub(super) struct NumberedBoard<'a> {
    pub(super) board: &'a Board,
    pub(super) rules: &'a TourRules,
    /// By cell: its number, or 0.
    pub(super) numbers: &'a [usize],
    pub(super) seed: Option<u64>,
    pub(super) budget: &'a Budget,
}

impl NumberedBoard<'_> {
    /// A number that has to go, if no tour keeps them all, and otherwise the plainest step.
    pub(super) fn deduce(&self) -> Result<Deduction, Halt> {
        match self.completion(None) {
            Ok(tour) => {
                let (step, reason) = self.plainest_step(&tour)?;
                Ok(Deduction { cell: tour[step - 1], step, reason: Some(reason), tour })
            }
            Err(Halt::Impossible(reason)) => {
                let tour = self.solve(self.rules)?;
                let differs = |(step, &cell): (usize, &Cell)| {
                    let number = self.numbers[cell.index()];
                    (number > 0 && number != step).then_some((number, cell))
                };
                let stray = (1..).zip(&tour).filter_map(differs).min();
                let (step, cell) = stray.ok_or(Halt::Impossible(reason))?;
                Ok(Deduction { tour, cell, step, reason: None })
            }
            Err(gave_up) => Err(gave_up),
        }
    }

    /// A missing step of `tour`, which keeps all the numbers, with the simplest reason there is.
    fn plainest_step(&self, tour: &[Cell]) -> Result<(usize, Reason), Halt> {
        let is_known = |step: usize| {
            (1..=tour.len()).contains(&step) && self.numbers[tour[step - 1].index()] > 0
        };
        let masks = NeighbourMasks::new(self.board, self.budget)?;
        let pin = |(step, &cell): (usize, &Cell)| is_known(step).then_some(cell);
        let mut places =
            Places::new(&masks, &Vec::from_iter((1..).zip(tour).map(pin)), self.budget);
        // The numbers have a completion, so only a limit can end the deductions.
        if let Err(DeadEnd::Stopped(stop)) = places.keep_within_reach(false) {
            return Err(stop.into());
        }
        let mut missing: Vec<usize> =
            (1..=tour.len()).filter(|&step: &usize| !is_known(step)).collect();
        let is_next = |step: usize| is_known(step - 1) || is_known(step + 1);
        missing.sort_by_cached_key(|&step: &usize| (!is_next(step), places.count(step - 1)));

        if let Some(&step) = missing.iter().find(|&step: &&usize| places.count(step - 1) == 1) {
            return Ok((step, Reason::OnlyCell));
        }
        let only_numbers = places.only_numbers().unwrap_or_default();
        let is_only_number = |step: &&usize| {
            only_numbers.iter().any(|&(only, _): &(usize, Cell)| only + 1 == **step)
        };
        if let Some(&step) = missing.iter().find(is_only_number) {
            return Ok((step, Reason::OnlyNumber));
        }
        let trial = NumberedBoard { budget: &self.budget.rest_within(TRIAL_TIME).start(), ..*self };
        for &step in missing.iter().take_while(|&&step: &&usize| is_next(step)) {
            let mut others = places.of(step - 1);
            let fails = |cell: Cell| {
                cell == tour[step - 1]
                    || matches!(trial.completion(Some((cell, step))), Err(Halt::Impossible(_)))
            };
            if others.all(fails) {
                return Ok((step, Reason::OthersFail));
            }
        }
        Ok((*missing.first().ok_or(Stop::Method(MethodLimit::FullBoard))?, Reason::Choice))
    }

    /// A tour that keeps the numbers, and perhaps one more.
    fn completion(&self, extra: Option<(Cell, usize)>) -> Result<Vec<Cell>, Halt> {
        let mut given: Vec<u32> =
            self.numbers.iter().map(|&number: &usize| number as u32).collect();
        if let Some((cell, step)) = extra {
            given[cell.index()] = step as u32;
        }
        self.solve(&TourRules { given: Some(given), ..self.rules.clone() })
    }

    fn solve(&self, rules: &TourRules) -> Result<Vec<Cell>, Halt> {
        match tour::solve(self.board, rules, &[], self.seed, &self.budget.rest()) {
            Ok(outcome) => Ok(outcome.into_result()?.cells().collect()),
            Err(error) => Err(Halt::Impossible(error.to_string())),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::host::Limits;
    use crate::random::Random;

    /// Every tour that goes on from `path`, by backtracking.
    fn tours(board: &Board, path: &mut Vec<Cell>, found: &mut Vec<Vec<Cell>>) {
        if path.len() == board.len() {
            found.push(path.clone());
        }
        for cell in board.cells() {
            if !path.contains(&cell) && path.last().is_none_or(|&last| board.is_edge(last, cell)) {
                path.push(cell);
                tours(board, path, found);
                path.pop();
            }
        }
    }

    #[test]
    fn a_deduced_step_is_in_every_completion_and_a_choice_is_not() {
        let (board, mut all) = (Board::rectangle(3, 3, "king").unwrap(), Vec::new());
        tours(&board, &mut Vec::new(), &mut all);
        let (mut random, mut reasons) = (Random::new(4), BTreeSet::new());
        for _ in 0..400 {
            let (source, mut numbers) = (&all[random.below(all.len())], vec![0; 9]);
            for step in (0..=random.below(4)).map(|_| random.below(9)) {
                numbers[source[step].index()] = step + 1;
            }
            let given = numbers.iter().map(|&number| number as u32).collect();
            let rules = TourRules { given: Some(given), ..TourRules::default() };
            let (cell, step) = (random.below(9), 1 + random.below(9));
            if numbers[cell] == 0 && !numbers.contains(&step) {
                numbers[cell] = step;
            }
            let keeps = |tour: &&Vec<Cell>| {
                (1..).zip(*tour).all(|(step, cell)| [0, step].contains(&numbers[cell.index()]))
            };
            let completions: Vec<_> = all.iter().filter(keeps).collect();
            let budget = &Limits::default().start();
            let numbered = NumberedBoard {
                board: &board,
                rules: &rules,
                numbers: &numbers,
                seed: None,
                budget,
            };
            let hint = numbered.deduce().unwrap();
            let agreeing =
                completions.iter().filter(|tour| tour[hint.step - 1] == hint.cell).count();
            match hint.reason {
                None => assert_eq!((completions.len(), hint.cell.index()), (0, cell)),
                Some(Reason::Choice) => assert!(0 < agreeing && agreeing < completions.len()),
                Some(_) => assert!(0 < agreeing && agreeing == completions.len()),
            }
            reasons.insert(format!("{:?}", hint.reason));
        }
        assert_eq!(reasons.len(), 5, "{reasons:?}");
    }
}
