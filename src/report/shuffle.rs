//! `shuffle`: solvable positions other than the goal.

use std::iter;

use serde::Serialize;

use super::status::Status;
use crate::census::Listed;
use crate::error::{Error, Result};
use crate::host::Limits;
use crate::levels::{Generator, Pick};
use crate::outcome::{Halt, Stop};
use crate::puzzle::Puzzle;
use crate::slide::{Metric, Position};
use crate::words::counted;

/// Which positions to draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShuffleQuestion {
    /// Distinct positions that are exactly this many moves from the goal. Without it they are
    /// independent and uniform.
    pub distance: Option<usize>,
    /// Which of the positions at that distance.
    pub pick: Pick,
    /// Decides the positions.
    pub seed: u64,
}

/// One position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ShuffleReport {
    /// Its distance from the goal, if one was asked for.
    pub distance: Option<usize>,
    /// The metric, unless it is single slides.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metric: Option<Metric>,
    /// The position, as one line.
    pub position: String,
    /// Always `Found`.
    pub status: Status,
}

/// Positions, or in the place of the next one, why there is none.
type Draws = Box<dyn Iterator<Item = Result<Position, Halt>>>;

impl ShuffleQuestion {
    /// Draws `count` positions. Those at a distance are all found before this returns, and uniform
    /// ones are drawn as they are taken. If there are fewer, an error follows them and says why.
    pub fn ask(
        self,
        puzzle: &Puzzle,
        count: usize,
        limits: &Limits,
    ) -> Result<impl Iterator<Item = Result<ShuffleReport, Halt>>> {
        let draws = match self.distance {
            Some(distance) => self.at_distance(puzzle, distance, count, limits),
            None if self.pick == Pick::Tricky => {
                let cause = "--pick tricky chooses among the positions at one distance";
                return Err(Error::new(cause).fix("add --distance D, or leave it out"));
            }
            None => self.uniform(puzzle, count, limits),
        };
        let draws = draws.unwrap_or_else(|halt| Box::new(iter::once(Err(halt))));
        Ok(draws.map(move |draw| {
            Ok(ShuffleReport {
                distance: self.distance,
                metric: Some(puzzle.metric()).filter(|&metric| metric != Metric::Slide),
                position: puzzle.write_position(&draw?),
                status: Status::Found,
            })
        }))
    }

    fn uniform(self, puzzle: &Puzzle, count: usize, limits: &Limits) -> Result<Draws, Halt> {
        let budget = limits.start();
        let shuffles: Box<dyn Iterator<Item = Position>> = match puzzle.has_blocks() {
            true => Box::new(Listed::of(puzzle, |_| false, &budget)?.draws(self.seed)?),
            false => Box::new(
                puzzle.shuffles(self.seed).map_err(|error| Halt::Impossible(error.to_string()))?,
            ),
        };
        let in_time = shuffles.take(count).scan(Ok::<(), Stop>(()), move |going, position| {
            going.is_ok().then(|| {
                *going = budget.check();
                going.map(|()| position).map_err(Halt::GaveUp)
            })
        });
        Ok(Box::new(in_time))
    }

    fn at_distance(
        self,
        puzzle: &Puzzle,
        distance: usize,
        count: usize,
        limits: &Limits,
    ) -> Result<Draws, Halt> {
        let generator = Generator::new(puzzle).with_pick(self.pick);
        let found = generator.level(distance, count, self.seed, limits).into_result()?.problems;
        let shortage = (found.len() < count).then(|| {
            let positions = counted(found.len(), "position");
            let moves = counted(distance, puzzle.metric().noun());
            Halt::Impossible(format!("this puzzle has only {positions} at {moves} from the goal"))
        });
        let positions = found.into_iter().take(count).map(|problem| Ok(problem.position));
        Ok(Box::new(positions.chain(shortage.map(Err))))
    }
}
