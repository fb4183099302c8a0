//! The times of a player's shuffles, and the averages that speed solvers take of them.

use std::collections::BTreeSet;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Score;

/// The numbers of games that speed solvers average over. A save lists as many games as the last.
const AVERAGED: [usize; 4] = [5, 12, 50, 100];

/// In milliseconds, for each of those numbers that the player has reached.
type BestAverages = [Option<u64>; AVERAGED.len()];

/// A shuffle that was won with no help: its serial number from 0, its milliseconds, and its moves.
/// Saves before format 4 lack the moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Solve(u64, u64, #[serde(default)] Option<usize>);

/// The times of a player's last few shuffles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct RecentGames {
    /// How many.
    pub games: usize,
    /// The least.
    #[cfg_attr(test, ts(type = "{ secs: number, nanos: number }"))]
    pub best: Duration,
    /// Their trimmed mean, which leaves out the best and the worst twentieth of them, rounded up.
    #[cfg_attr(test, ts(type = "{ secs: number, nanos: number }"))]
    pub average: Duration,
    /// The least that this average has ever been.
    #[cfg_attr(test, ts(type = "{ secs: number, nanos: number }"))]
    pub best_average: Duration,
}

/// A shuffle that was won with no help.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TimedGame {
    /// Which of the player's such games it was, from 1.
    pub number: u64,
    /// How long it took.
    pub time: Duration,
    /// Its moves, if the save has them.
    pub moves: Option<usize>,
    /// The averages of the 5 and of the 12 games that end with it, where the save has so many.
    pub averages: [Option<Duration>; 2],
}

/// The latest solves, and the best averages of all time.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "StoredSolves")]
pub(crate) struct Solves {
    games: BTreeSet<Solve>,
    best_averages: BestAverages,
}

/// Saves before format 4 have only the list.
#[derive(Deserialize)]
#[serde(untagged)]
enum StoredSolves {
    List(BTreeSet<Solve>),
    Whole { games: BTreeSet<Solve>, best_averages: BestAverages },
}

impl From<StoredSolves> for Solves {
    fn from(stored: StoredSolves) -> Self {
        match stored {
            StoredSolves::List(games) => Self { games, ..Self::default() },
            StoredSolves::Whole { games, best_averages } => Self { games, best_averages },
        }
    }
}

impl Solves {
    pub(super) fn add(&mut self, Score { moves, millis }: Score) {
        let serial = self.games.last().map_or(0, |Solve(serial, ..)| serial.saturating_add(1));
        self.games.insert(Solve(serial, millis, Some(moves)));
        for (index, figures) in self.averages().into_iter().enumerate() {
            self.best_averages[index] = Some(figures.best_average.as_millis() as u64);
        }
        self.forget_oldest();
    }

    /// Adds all that `other` has.
    pub(super) fn absorb(&mut self, other: &Self) {
        self.games.extend(&other.games);
        self.forget_oldest();
        for (ours, theirs) in self.best_averages.iter_mut().zip(other.best_averages) {
            *ours = ours.iter().copied().chain(theirs).min();
        }
    }

    fn forget_oldest(&mut self) {
        while self.games.len() > AVERAGED[AVERAGED.len() - 1] {
            self.games.pop_first();
        }
    }

    fn millis(&self) -> Vec<u64> {
        self.games.iter().map(|&Solve(_, millis, _)| millis).collect()
    }

    /// The figures for each number of games that the player has reached.
    pub(crate) fn averages(&self) -> Vec<RecentGames> {
        let millis = self.millis();
        let of_last = |(games, stored): (usize, Option<u64>)| {
            let last = millis.windows(games).next_back()?;
            let stored = stored.map(Duration::from_millis);
            Some(RecentGames {
                games,
                best: Duration::from_millis(*last.iter().min()?),
                average: trimmed_mean(last),
                best_average: millis.windows(games).map(trimmed_mean).chain(stored).min()?,
            })
        };
        AVERAGED.into_iter().zip(self.best_averages).filter_map(of_last).collect()
    }

    /// The games, the latest first.
    pub(crate) fn games(&self) -> Vec<TimedGame> {
        let all = self.millis();
        let game = |(index, &Solve(serial, millis, moves)): (usize, &Solve)| TimedGame {
            number: serial.saturating_add(1),
            time: Duration::from_millis(millis),
            moves,
            averages: [AVERAGED[0], AVERAGED[1]]
                .map(|games| all[..=index].windows(games).next_back().map(trimmed_mean)),
        };
        self.games.iter().enumerate().rev().map(game).collect()
    }
}

/// The mean of three or more times, less the best and the worst twentieth of them, rounded up.
fn trimmed_mean(millis: &[u64]) -> Duration {
    let mut sorted = millis.to_vec();
    sorted.sort_unstable();
    let trimmed = sorted.len().div_ceil(20);
    let kept = &sorted[trimmed..sorted.len() - trimmed];
    let sum: u128 = kept.iter().map(|&millis| u128::from(millis)).sum();
    Duration::from_millis((sum / kept.len() as u128) as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_best_average_outlasts_its_games_and_a_merge() {
        let mut solves = Solves::default();
        let slower = (0..200).map(|game| 10_000 + game);
        for millis in [900, 1, 2000, 700, 800].into_iter().chain(slower) {
            solves.add(Score { moves: 40, millis });
        }
        let mut merged = Solves::default();
        merged.absorb(&solves);
        assert_eq!((merged.games().len(), merged.games()[0].number), (100, 205));
        let figures =
            |own: &RecentGames| [own.average, own.best_average].map(|time| time.as_millis());
        assert_eq!(figures(&merged.averages()[0]), [10_197, 800]);
        // The first hundred lose their five quick games and the five slowest.
        assert_eq!(figures(&merged.averages()[3]), [10_149, 10_044]);
    }
}
