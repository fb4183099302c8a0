//! Hints for the tour: a whole tour that keeps as much of the player's path as it can.

use super::job::Job;
use crate::play::TourGame;
use crate::puzzle::TourRules;
use crate::tour::{self, Request};
use crate::{Board, Cell, Limits, Outcome};

/// What the player should do next.
pub(super) enum Advice<'a> {
    Wait,
    Visit(Cell),
    /// Take back some moves. That none fewer will do may be `proven`.
    Undo {
        moves: usize,
        proven: bool,
    },
    /// Why the board has no tour, if that is known.
    Nothing(Option<&'a str>),
}

/// A tour, and whether it is proven that none keeps more of the path asked about.
type Answer = Outcome<(Vec<Cell>, bool)>;

#[derive(Default)]
pub(super) struct Guide {
    answer: Option<Answer>,
    search: Option<Job<Answer>>,
}

impl Guide {
    /// Notes that the player visited `cell` as the `step`th. Off the tour, there may be another.
    pub(super) fn visited(&mut self, step: usize, cell: Cell) {
        self.search = None;
        self.answer.take_if(|answer| match answer {
            Outcome::Found((tour, _)) => tour[step - 1] != cell,
            Outcome::Impossible(_) => false,
            Outcome::GaveUp(_) => true,
        });
    }

    /// Takes in the answer for `game`, or starts the search for one.
    pub(super) fn consult(&mut self, board: &Board, game: &TourGame, limits: &Limits) {
        if self.answer.is_some() {
            return;
        }
        let start = || {
            let (board, rules, path) = (board.clone(), game.rules().clone(), game.path().to_vec());
            Job::start(limits, move |limits, send| send(rescue(&board, &rules, &path, limits)))
        };
        self.answer = self.search.get_or_insert_with(start).answer();
    }

    pub(super) fn advice(&self, game: &TourGame) -> Advice<'_> {
        match &self.answer {
            None => Advice::Wait,
            Some(Outcome::Impossible(reason)) => Advice::Nothing(Some(reason)),
            Some(Outcome::GaveUp(_)) => Advice::Nothing(None),
            Some(Outcome::Found((tour, proven))) => {
                let kept = shared(tour, game.path());
                match game.path().len() - kept {
                    0 => tour.get(kept).map_or(Advice::Wait, |&cell| Advice::Visit(cell)),
                    moves => Advice::Undo { moves, proven: *proven },
                }
            }
        }
    }
}

/// The number of steps with which both begin.
fn shared(tour: &[Cell], path: &[Cell]) -> usize {
    tour.iter().zip(path).take_while(|(a, b)| a == b).count()
}

/// The tour that begins with the most of `path`. If a beginning has a tour then so has every
/// shorter one, so bisection finds it.
fn rescue(board: &Board, rules: &TourRules, path: &[Cell], limits: &Limits) -> Answer {
    let budget = limits.start();
    let attempt = |steps: usize| {
        // One hard beginning must leave time for the others.
        let limits = budget.remaining().map_or(budget.rest(), |time| budget.rest().time(time / 4));
        extend(board, rules, &path[..steps], &limits)
    };
    let mut proven = match attempt(path.len()) {
        Outcome::Found(tour) => return Outcome::Found((tour, true)),
        outcome => matches!(outcome, Outcome::Impossible(_)),
    };
    attempt(0).map(|mut best| {
        let mut failed = path.len();
        while let kept = shared(&best, path)
            && kept + 1 < failed
        {
            let steps = kept.midpoint(failed);
            match attempt(steps) {
                Outcome::Found(tour) => best = tour,
                outcome => (failed, proven) = (steps, matches!(outcome, Outcome::Impossible(_))),
            }
        }
        (best, proven)
    })
}

/// A tour that begins with `path` and keeps `rules`.
fn extend(board: &Board, rules: &TourRules, path: &[Cell], limits: &Limits) -> Outcome<Vec<Cell>> {
    let request = Request::from(rules);
    let Some(mut given) = rules.given.clone() else {
        return tour::extend(board, path, &request, limits).map(|tour| tour.cells().collect());
    };
    for (step, cell) in (1..).zip(path) {
        given[cell.index()] = step;
    }
    match tour::complete(board, &given, &request, limits) {
        Ok(outcome) => outcome.map(|completion| completion.tour.cells().collect()),
        Err(error) => Outcome::Impossible(error.to_string()),
    }
}
