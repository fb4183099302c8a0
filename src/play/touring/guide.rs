//! Hints for the tour: a whole tour that keeps as much of the player's path as it can.

use crate::board::{Board, Cell};
use crate::host::Limits;
use crate::outcome::Outcome;
use crate::play::Message;
use crate::puzzle::TourRules;
use crate::tour;

/// A whole tour that begins with some of a path.
#[derive(Clone, Debug)]
pub(crate) struct Continuation {
    tour: Vec<Cell>,
    /// Whether it is proven that no tour begins with more of that path.
    is_proven: bool,
}

/// Remembers the last search's answer, for as long as the player's moves leave it true.
#[derive(Debug, Default)]
pub(super) struct Guide {
    pub(super) answer: Option<Outcome<Continuation>>,
}

impl Guide {
    /// Notes that the player visited `cell` as the `step`th. Off the known tour, there may be
    /// another.
    pub(super) fn visited(&mut self, step: usize, cell: Cell) {
        self.answer.take_if(|answer| match answer {
            Outcome::Found(known) => known.tour[step - 1] != cell,
            Outcome::Impossible(_) => false,
            Outcome::GaveUp(_) => true,
        });
    }

    /// The hint for a player who has come along `path` and has not won.
    pub(super) fn hint(&self, path: &[Cell]) -> Message {
        match &self.answer {
            None => Message::Searching,
            Some(Outcome::Impossible(reason)) => Message::NoTour(reason.clone()),
            Some(Outcome::GaveUp(_)) => Message::NoHint,
            Some(Outcome::Found(Continuation { tour, is_proven })) => {
                match path.len() - common_prefix(tour, path) {
                    0 => tour.get(path.len()).map_or(Message::NoHint, |&cell| Message::Visit(cell)),
                    moves => Message::Undo { moves, is_proven: *is_proven },
                }
            }
        }
    }
}

/// The number of steps with which both begin.
fn common_prefix(tour: &[Cell], path: &[Cell]) -> usize {
    tour.iter().zip(path).take_while(|(a, b)| a == b).count()
}

/// The tour that begins with the most of `path`. If a prefix of the path has a tour then so has
/// every shorter one, so bisection finds it.
pub(crate) fn best_continuation(
    board: &Board,
    rules: &TourRules,
    path: &[Cell],
    limits: &Limits,
) -> Outcome<Continuation> {
    let budget = limits.start();
    let tour_after = |steps: usize| -> Outcome<Vec<Cell>> {
        // One hard prefix must leave time for the others.
        let limits = budget.remaining().map_or(budget.rest(), |time| budget.rest_within(time / 4));
        match tour::solve(board, rules, &path[..steps], None, &limits) {
            Ok(outcome) => outcome.map(|tour| tour.cells().collect()),
            Err(error) => Outcome::Impossible(error.to_string()),
        }
    };
    let mut is_proven = match tour_after(path.len()) {
        Outcome::Found(tour) => return Outcome::Found(Continuation { tour, is_proven: true }),
        failure => matches!(failure, Outcome::Impossible(_)),
    };
    tour_after(0).map(|mut tour| {
        let mut shortest_failure = path.len();
        while let kept = common_prefix(&tour, path)
            && kept + 1 < shortest_failure
        {
            let steps = kept.midpoint(shortest_failure);
            match tour_after(steps) {
                Outcome::Found(better) => tour = better,
                failure => {
                    shortest_failure = steps;
                    is_proven = matches!(failure, Outcome::Impossible(_));
                }
            }
        }
        Continuation { tour, is_proven }
    })
}
