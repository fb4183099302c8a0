//! What the page needs for the sliding game: rounds to play, the campaign's rules, and distances.

use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

use super::Photo;
use crate::census;
use crate::host::Budget;
use crate::levels::Pack;
use crate::outcome::Stop;
use crate::play::campaign::{self, Medal};
use crate::puzzle::Puzzle;
use crate::slide::{Position, Slide, Token};
use crate::solve::{Algorithm, Solver};

const MOST_TABLE_BYTES: usize = 1 << 20;

/// Free play goes through this many shuffles before one comes again.
const SHUFFLES: usize = 50;

/// A puzzle's own start is worth this much search for the sake of its hints.
const START_SEARCH: Duration = Duration::from_secs(10);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SlideData {
    labels: Vec<String>,
    goal: Vec<usize>,
    start: Option<Round>,
    shuffles: Vec<Round>,
    levels: Vec<Vec<Round>>,
    open_levels: usize,
    medals: Vec<MedalData>,
    table: Option<String>,
    photo: Option<Photo>,
}

#[derive(Default, Serialize)]
struct Round {
    position: Vec<usize>,
    level: Option<usize>,
    solution: Option<Vec<[usize; 2]>>,
    obstacle: Option<String>,
}

#[derive(Serialize)]
struct MedalData {
    name: &'static str,
    level: usize,
}

impl SlideData {
    /// The campaign of `pack`, and free play on the first few of `shuffles`.
    pub(crate) fn new(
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
            let rounds = level.problems.iter().map(|problem| Round {
                level: Some(level.distance),
                solution: spelled_out.then(|| pairs(&problem.solution)),
                ..Round::new(&problem.position)
            });
            rounds.collect()
        });
        let start = puzzle.start().filter(|&start| start != puzzle.goal()).map(|start| Round {
            solution: spelled_out.then(|| shortest(puzzle, start, budget)).flatten(),
            obstacle: puzzle.obstacle(start).map(first_clause),
            ..Round::new(start)
        });
        let length = pack.levels().len();
        Ok(Self {
            labels: (0..=puzzle.label_count())
                .map(|index| puzzle.label(Token::new(index)).into())
                .collect(),
            goal: numbers(puzzle.goal()),
            start,
            shuffles: shuffles.take(SHUFFLES).map(|position| Round::new(&position)).collect(),
            levels: levels.collect(),
            open_levels: campaign::open_levels(length),
            medals: (campaign::medals(length).into_iter())
                .map(|Medal { name, level }| MedalData { name, level })
                .collect(),
            table: table.map(|bytes| BASE64_STANDARD.encode(bytes)),
            photo,
        })
    }
}

impl Round {
    fn new(position: &Position) -> Self {
        Self { position: numbers(position), ..Self::default() }
    }
}

/// A shortest solution, if one can be proven soon.
fn shortest(puzzle: &Puzzle, start: &Position, budget: &Budget) -> Option<Vec<[usize; 2]>> {
    let time = budget.remaining().map_or(START_SEARCH, |time| time.min(START_SEARCH));
    let solution =
        Solver::new(puzzle).solve(start, Algorithm::Auto, &budget.rest().time(time)).found()?;
    solution.optimal.then(|| pairs(&solution.slides))
}

/// A reason without the working that follows it, for which a phone has no room.
fn first_clause(mut reason: String) -> String {
    reason.truncate(reason.find([':', ';']).unwrap_or(reason.len()));
    reason
}

fn numbers(position: &Position) -> Vec<usize> {
    position.tokens().iter().map(|token| token.index()).collect()
}

fn pairs(slides: &[Slide]) -> Vec<[usize; 2]> {
    slides.iter().map(|slide| [slide.from.index(), slide.to.index()]).collect()
}
