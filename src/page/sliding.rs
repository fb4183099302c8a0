//! What the page needs for the sliding game: rounds to play, the campaign's rules, and distances.

use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

use super::{PageOptions, Photo};
use crate::census;
use crate::error::{Error, Result};
use crate::host::Budget;
use crate::levels::{Pack, Request};
use crate::outcome::{Outcome, Stop};
use crate::play::campaign::{self, Medal};
use crate::puzzle::Puzzle;
use crate::slide::{Position, Slide, Token};
use crate::solve::{Algorithm, Solver};

const MOST_TABLE_BYTES: usize = 1 << 20;

/// Free play goes through this many shuffles before one comes again.
const SHUFFLES: usize = 50;

/// A puzzle's own start is worth this much search for the sake of its hints.
const START_SEARCH: Duration = Duration::from_secs(10);

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SlideData {
    labels: Vec<String>,
    goal: Vec<usize>,
    start: Option<RoundData>,
    shuffles: Vec<RoundData>,
    levels: Vec<Vec<RoundData>>,
    open_levels: usize,
    medals: Vec<MedalData>,
    table: Option<String>,
    photo: Option<String>,
}

#[derive(Debug, Default, Serialize)]
struct RoundData {
    position: Vec<usize>,
    level: Option<usize>,
    solution: Option<Vec<[usize; 2]>>,
    obstacle: Option<String>,
}

#[derive(Debug, Serialize)]
struct MedalData {
    name: &'static str,
    level: usize,
}

impl SlideData {
    pub(super) fn new(
        puzzle: &Puzzle,
        options: PageOptions,
        budget: &Budget,
    ) -> Result<Outcome<Self>> {
        let shuffles = puzzle.shuffles(options.seed.unwrap_or_default())?;
        let tokens = puzzle.board().len() - puzzle.goal().blanks().count();
        if options.photo.is_some() && puzzle.label_count() < tokens {
            let cause = "tokens with the same label can change places, so the goal need not show the image whole";
            return Err(
                Error::new(cause).fix("give each token its own label, or leave out the image")
            );
        }
        let pack = match (options.pack, options.levels) {
            (Some(_), Some(_)) => return Err(campaign::two_lengths()),
            (Some(pack), None) => pack.check_for(puzzle).map(|()| Outcome::Found(pack))?,
            (None, levels) => {
                let request = Request::default().levels(levels).seed(options.seed);
                Pack::generate(puzzle, &request, &budget.rest())
            }
        };
        Ok(match pack {
            Outcome::Found(pack) => {
                Self::of_pack(puzzle, &pack, shuffles, options.photo, budget).into()
            }
            Outcome::Impossible(reason) => Outcome::Impossible(reason),
            Outcome::GaveUp(stop) => Outcome::GaveUp(stop),
        })
    }

    /// The campaign of `pack`, and free play on the first few of `shuffles`.
    fn of_pack(
        puzzle: &Puzzle,
        pack: &Pack,
        shuffles: impl Iterator<Item = Position>,
        photo: Option<Photo>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let table = census::table(puzzle, MOST_TABLE_BYTES, budget)?;
        // The table holds every shortest solution, so none need be spelled out beside it.
        let spelled_out = table.is_none();
        let levels = pack.levels().iter().map(|level| {
            let rounds = level.problems.iter().map(|problem| RoundData {
                level: Some(level.distance),
                solution: spelled_out.then(|| pairs(&problem.solution)),
                ..RoundData::new(&problem.position)
            });
            rounds.collect()
        });
        let start = puzzle.start().filter(|&start| start != puzzle.goal()).map(|start| RoundData {
            solution: spelled_out.then(|| shortest(puzzle, start, budget)).flatten(),
            obstacle: puzzle.unsolvable(start).map(|reason| reason.summary),
            ..RoundData::new(start)
        });
        let length = pack.levels().len();
        Ok(Self {
            labels: (0..=puzzle.label_count())
                .map(|index| puzzle.label(Token::new(index)).into())
                .collect(),
            goal: numbers(puzzle.goal()),
            start,
            shuffles: shuffles.take(SHUFFLES).map(|position| RoundData::new(&position)).collect(),
            levels: levels.collect(),
            open_levels: campaign::open_levels(length),
            medals: (campaign::medals(length, |_| false).into_iter())
                .map(|Medal { name, level, .. }| MedalData { name, level })
                .collect(),
            table: table.map(|bytes| BASE64_STANDARD.encode(bytes)),
            photo: photo.map(|photo| photo.address),
        })
    }
}

impl RoundData {
    fn new(position: &Position) -> Self {
        Self { position: numbers(position), ..Self::default() }
    }
}

/// A shortest solution, if one can be proven soon.
fn shortest(puzzle: &Puzzle, start: &Position, budget: &Budget) -> Option<Vec<[usize; 2]>> {
    let limits = budget.rest_within(START_SEARCH);
    let solution = Solver::new(puzzle).solve(start, Algorithm::Auto, &limits).found()?;
    solution.optimal.then(|| pairs(&solution.slides))
}

fn numbers(position: &Position) -> Vec<usize> {
    position.tokens().iter().map(|token| token.index()).collect()
}

fn pairs(slides: &[Slide]) -> Vec<[usize; 2]> {
    slides.iter().map(|slide| [slide.from.index(), slide.to.index()]).collect()
}
