//! Campaigns in which level N is N moves from the goal.

use super::{Campaign, CampaignLevel, Kind, Par, Task};
use crate::caps;
use crate::error::{Error, Result};
use crate::host::Limits;
use crate::levels::sliding::Made;
use crate::levels::{Generator, Level, Problem, Request};
use crate::outcome::{Outcome, Stop};
use crate::puzzle::Puzzle;
use crate::puzzle::text::Move;
use crate::slide::Position;
use crate::words::{counted, quoted};

/// A position, with moves that are said to solve it.
pub(super) type Claim = (Position, Vec<Move>);

impl Generator {
    /// Makes the levels that `request` asks for. That is impossible if the puzzle has no position
    /// as far out as the last.
    ///
    /// ```
    /// use movegraph::levels::{Campaign, Generator, Request};
    /// use movegraph::{Limits, Puzzle};
    ///
    /// let puzzle = Puzzle::bundled("hex7")?;
    /// let pack = Generator::new(&puzzle).pack(&Request::default(), &Limits::default()).found().unwrap();
    /// assert_eq!(pack.levels().len(), 15);
    /// assert_eq!(Campaign::read(&pack.to_json()?, &puzzle)?.levels(), pack.levels());
    /// # Ok::<(), movegraph::Error>(())
    /// ```
    pub fn pack(&self, request: &Request, limits: &Limits) -> Outcome<Campaign> {
        match self.attempt(request, limits) {
            Outcome::Found((_, Some(stop))) | Outcome::GaveUp(stop) => Outcome::GaveUp(stop),
            outcome => outcome.map(|(campaign, _)| campaign),
        }
    }

    /// As [`Self::pack`], but if it stops once there are some levels, it gives those and the reason.
    pub fn attempt(&self, request: &Request, limits: &Limits) -> Outcome<(Campaign, Option<Stop>)> {
        let mut made = Made::default();
        let end = match self.make_levels(request, &limits.start(), &mut made) {
            Ok(outcome) => outcome.map(|()| None),
            Err(stop) if made.levels.is_empty() => Outcome::GaveUp(stop),
            Err(stop) => Outcome::Found(Some(stop)),
        };
        let Made { levels, difficulties } = made;
        let campaign = Campaign::of_sound_levels(&self.puzzle, levels, request.seed);
        end.map(|stop| (Campaign { difficulties, ..campaign }, stop))
    }
}

impl Campaign {
    /// Levels 1 to `last`, which hold no positions: a session searches for one whenever a level is
    /// entered. [`Generator::last_level`] tells how many a puzzle has.
    pub fn by_distance(puzzle: &Puzzle, last: usize) -> Result<Self> {
        if last == 0 {
            return Err(Error::new("the campaign has no levels").fix("ask for 1 or more"));
        }
        caps::PLAYED_LEVELS.admit(last as u64)?;
        let levels = (1..=last).map(|distance| Level::new(distance, Vec::new()));
        Ok(Self::of_sound_levels(puzzle, levels.collect(), 0))
    }

    /// The caller's own levels 1, 2, 3… Each solution must reach the goal in its level's number of
    /// moves. That none is shorter is taken on trust.
    ///
    /// ```
    /// use movegraph::levels::{Campaign, Level, Problem};
    ///
    /// let puzzle = movegraph::Puzzle::bundled("eight")?;
    /// let position = puzzle.read_position("1 2 3/4 5 6/7 _ 8")?;
    /// let solution = puzzle.replay(&position, &puzzle.read_moves("L")?).slides;
    /// let problems = vec![Problem::new(position, solution)];
    /// assert!(Campaign::of_levels(&puzzle, vec![Level::new(1, problems.clone())]).is_ok());
    /// assert!(Campaign::of_levels(&puzzle, vec![Level::new(2, problems)]).is_err());
    /// # Ok::<(), movegraph::Error>(())
    /// ```
    pub fn of_levels(puzzle: &Puzzle, levels: Vec<Level>) -> Result<Self> {
        let fix = "give levels 1, 2, 3… in order, each with positions that its solutions solve";
        let claim = |Problem { position, solution }| {
            let position = puzzle.position(position.tokens().to_vec())?;
            Ok((position, solution.into_iter().map(Move::Slide).collect()))
        };
        let levels =
            levels.into_iter().map(|level| (level.distance, level.problems.into_iter().map(claim)));
        Self::of_claims(puzzle, 0, levels, fix)
    }

    /// The campaign of `levels`, each given as its distance and its claims, or else every mistake in
    /// them, each with this `fix`.
    pub(super) fn of_claims(
        puzzle: &Puzzle,
        seed: u64,
        levels: impl ExactSizeIterator<Item = (usize, impl Iterator<Item = Result<Claim>>)>,
        fix: &str,
    ) -> Result<Self> {
        if levels.len() == 0 {
            return Err(Error::new("this pack has no levels").fix(fix));
        }
        let (mut sound, mut mistakes) = (Vec::new(), Vec::new());
        for (number, (distance, claims)) in (1..).zip(levels) {
            match checked_level(puzzle, number, distance, claims) {
                Ok(level) => sound.push(level),
                Err(mistake) => mistakes.push(mistake.context(format!("level {number}")).fix(fix)),
            }
        }
        Error::gather(mistakes)?;
        Ok(Self::of_sound_levels(puzzle, sound, seed))
    }

    fn of_sound_levels(puzzle: &Puzzle, levels: Vec<Level>, seed: u64) -> Self {
        let level = |Level { distance, problems }| CampaignLevel {
            par: Some(Par::proven(distance)),
            tasks: problems.into_iter().map(Task::Slide).collect(),
            ..CampaignLevel::default()
        };
        let levels = levels.into_iter().map(level).collect();
        Self::new(Kind::ByDistance, vec![puzzle.clone()], levels, seed)
    }
}

/// Level `number`, if that is its `distance` and every one of its `claims` holds.
fn checked_level(
    puzzle: &Puzzle,
    number: usize,
    distance: usize,
    claims: impl Iterator<Item = Result<Claim>>,
) -> Result<Level> {
    if distance != number {
        return Err(Error::new(format!("its distance is {distance}, not {number}")));
    }
    let problems = claims.map(|claim| checked_problem(puzzle, distance, claim?));
    let problems = problems.collect::<Result<Vec<Problem>>>()?;
    if problems.is_empty() {
        return Err(Error::new("it has no positions"));
    }
    Ok(Level { distance, problems })
}

/// The problem, if its moves reach the goal in exactly `distance` moves.
fn checked_problem(puzzle: &Puzzle, distance: usize, (position, moves): Claim) -> Result<Problem> {
    let replay = puzzle.replay(&position, &moves);
    let length = puzzle.length(&replay.slides);
    let fault = match replay.illegal {
        Some(illegal) => format!("has an illegal move: {}", illegal.explain(puzzle)),
        None if !puzzle.is_solved(&replay.position) => "does not reach the goal".to_owned(),
        None if puzzle.is_solved(&position) => "starts at the goal".to_owned(),
        None if length != distance => {
            format!("has {}, not {distance}", counted(length, puzzle.metric().noun()))
        }
        None => return Ok(Problem { position, solution: replay.slides }),
    };
    let position = quoted(&puzzle.write_position(&position));
    Err(Error::new(format!("the solution of {position} {fault}")))
}
