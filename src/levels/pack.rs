//! A campaign's levels, and their file.

use serde::{Deserialize, Serialize};

use super::{Generator, Level, Problem, Request};
use crate::error::{Error, Result};
use crate::host::Limits;
use crate::outcome::Outcome;
use crate::puzzle::Puzzle;
use crate::puzzle::text::Move;
use crate::slide::{Position, Slide};
use crate::words::{counted, quoted};

/// The version of the file that this release writes, and the newest that it reads.
const FORMAT: u64 = 1;
const REWRITE: &str = "write a pack for this puzzle with `engine levels`";

/// Levels 1, 2, 3… of one puzzle. None is missing or empty, and every solution has been replayed.
///
/// ```
/// use movegraph::levels::{Pack, Request};
/// use movegraph::{Limits, Puzzle};
///
/// let puzzle = Puzzle::bundled("hex7")?;
/// let pack = Pack::generate(&puzzle, &Request::default(), &Limits::default()).found().unwrap();
/// assert_eq!(pack.levels().len(), 15);
/// assert_eq!(Pack::read(&pack.to_json(), &puzzle)?.levels(), pack.levels());
/// # Ok::<(), movegraph::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pack {
    puzzle: Puzzle,
    seed: u64,
    levels: Vec<Level>,
}

/// The part of a file that every version shares.
#[derive(Deserialize)]
struct PackVersion {
    format: u64,
}

#[derive(Deserialize, Serialize)]
struct PackFile {
    format: u64,
    puzzle: String,
    fingerprint: String,
    goal: String,
    seed: u64,
    levels: Vec<FileLevel>,
}

#[derive(Deserialize, Serialize)]
struct FileLevel {
    distance: usize,
    positions: Vec<FileProblem>,
}

#[derive(Deserialize, Serialize)]
struct FileProblem {
    position: String,
    solution: String,
}

impl Pack {
    /// [`Generator::pack`], with a generator that caches large tables in the usual folder.
    pub fn generate(puzzle: &Puzzle, request: &Request, limits: &Limits) -> Outcome<Self> {
        Generator::new(puzzle).pack(request, limits)
    }

    /// A pack of the caller's own levels 1, 2, 3… Each solution must reach the goal in its level's
    /// number of slides. That none is shorter is taken on trust.
    ///
    /// ```
    /// use movegraph::levels::{Level, Pack, Problem};
    ///
    /// let puzzle = movegraph::Puzzle::bundled("eight")?;
    /// let position = puzzle.read_position("1 2 3/4 5 6/7 _ 8")?;
    /// let solution = puzzle.replay(&position, &puzzle.read_moves("L")?).slides;
    /// let problems = vec![Problem::new(position, solution)];
    /// assert!(Pack::new(&puzzle, vec![Level::new(1, problems.clone())]).is_ok());
    /// assert!(Pack::new(&puzzle, vec![Level::new(2, problems)]).is_err());
    /// # Ok::<(), movegraph::Error>(())
    /// ```
    pub fn new(puzzle: &Puzzle, levels: Vec<Level>) -> Result<Self> {
        let fix = "give levels 1, 2, 3… in order, each with positions that its solutions solve";
        Self::checked(puzzle, 0, levels.into_iter().map(Ok), fix)
    }

    /// The pack of `levels`, or else every mistake in them, each with this `fix`.
    fn checked(
        puzzle: &Puzzle,
        seed: u64,
        levels: impl ExactSizeIterator<Item = Result<Level>>,
        fix: &str,
    ) -> Result<Self> {
        if levels.len() == 0 {
            return Err(Error::new("this pack has no levels").fix(fix));
        }
        let (mut sound, mut mistakes) = (Vec::new(), Vec::new());
        for (number, level) in (1..).zip(levels) {
            match level.and_then(|level| level.check(number, puzzle).map(|()| level)) {
                Ok(level) => sound.push(level),
                Err(mistake) => mistakes.push(mistake.context(format!("level {number}")).fix(fix)),
            }
        }
        Error::gather(mistakes)?;
        Ok(Self { puzzle: puzzle.clone(), seed, levels: sound })
    }

    /// Checks that this is a pack for the board and goal of `puzzle`.
    pub(crate) fn check_for(&self, puzzle: &Puzzle) -> Result<()> {
        // Two drawings of one graph have one fingerprint, and the same numbers for their cells.
        if self.puzzle.fingerprint() == puzzle.fingerprint() {
            return Ok(());
        }
        Err(for_another(&self.puzzle.name(), &self.puzzle.write_position(self.puzzle.goal())))
    }

    /// The levels in order: the first is one slide from the goal.
    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// The text of the pack's file.
    pub fn to_json(&self) -> String {
        let puzzle = &self.puzzle;
        let problem = |problem: &Problem| FileProblem {
            position: puzzle.write_position(&problem.position),
            solution: puzzle.write_slides(&problem.solution),
        };
        let level = |level: &Level| FileLevel {
            distance: level.distance,
            positions: level.problems.iter().map(problem).collect(),
        };
        let file = PackFile {
            format: FORMAT,
            puzzle: puzzle.name(),
            fingerprint: fingerprint(puzzle),
            goal: puzzle.write_position(puzzle.goal()),
            seed: self.seed,
            levels: self.levels.iter().map(level).collect(),
        };
        serde_json::to_string_pretty(&file).expect("strings and numbers are always JSON") + "\n"
    }

    /// Reads a pack's file, and checks it whole: it must be for this board and goal, and each
    /// solution must reach the goal in its level's number of slides. That none is shorter is taken
    /// on trust.
    pub fn read(json: &str, puzzle: &Puzzle) -> Result<Self> {
        let PackVersion { format } = parse(json)?;
        if format > FORMAT {
            let cause =
                format!("this pack has format {format}, and this engine reads up to {FORMAT}");
            return Err(Error::new(cause).fix(format!("get a newer engine, or {REWRITE}")));
        }
        let file: PackFile = parse(json)?;
        if file.fingerprint != fingerprint(puzzle) {
            return Err(for_another(&file.puzzle, &file.goal));
        }
        Self::checked(
            puzzle,
            file.seed,
            file.levels.iter().map(|level| level.read(puzzle)),
            REWRITE,
        )
    }
}

impl Generator {
    /// Makes the levels that `request` asks for. That is impossible if the puzzle has no position
    /// as far out as the last.
    pub fn pack(&self, request: &Request, limits: &Limits) -> Outcome<Pack> {
        let levels = self.campaign(request, &limits.start());
        levels.map(|levels| Pack { puzzle: self.puzzle.clone(), seed: request.seed, levels })
    }
}

fn for_another(name: &str, goal: &str) -> Error {
    let (name, goal) = (quoted(name), quoted(goal));
    Error::new(format!("this pack is for another board or goal: {name}, with the goal {goal}"))
        .fix(format!("name that puzzle, or {REWRITE}"))
}

fn fingerprint(puzzle: &Puzzle) -> String {
    format!("{:032x}", puzzle.fingerprint())
}

fn parse<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T> {
    serde_json::from_str(json)
        .map_err(|error| Error::new(format!("this is not a level pack: {error}")).fix(REWRITE))
}

impl FileLevel {
    fn read(&self, puzzle: &Puzzle) -> Result<Level> {
        let problems = self.positions.iter().map(|problem| problem.read(puzzle));
        Ok(Level::new(self.distance, problems.collect::<Result<_>>()?))
    }
}

impl FileProblem {
    fn read(&self, puzzle: &Puzzle) -> Result<Problem> {
        // The readers point into the strings, which is not where they stand in the file.
        let unplaced = |error: Error| Error::new(error.to_string());
        let position = puzzle.read_position(&self.position).map_err(unplaced)?;
        let moves = puzzle.read_moves(&self.solution).map_err(unplaced)?;
        let solution = solution(puzzle, &position, &moves)?;
        Ok(Problem::new(position, solution))
    }
}

impl Level {
    /// Checks that this can be level `number` of `puzzle`.
    fn check(&self, number: usize, puzzle: &Puzzle) -> Result<()> {
        if self.distance != number {
            return Err(Error::new(format!("its distance is {}, not {number}", self.distance)));
        }
        if self.problems.is_empty() {
            return Err(Error::new("it has no positions"));
        }
        for Problem { position, solution: slides } in &self.problems {
            puzzle.position(position.tokens().to_vec())?;
            let moves: Vec<Move> = slides.iter().copied().map(Move::Slide).collect();
            if solution(puzzle, position, &moves)?.len() != number {
                let fault = format!("has {}, not {number}", counted(slides.len(), "slide"));
                return Err(faulty(puzzle, position, &fault));
            }
        }
        Ok(())
    }
}

/// The slides that `moves` make, if they solve `position`.
fn solution(puzzle: &Puzzle, position: &Position, moves: &[Move]) -> Result<Vec<Slide>> {
    let replay = puzzle.replay(position, moves);
    let fault = match replay.illegal {
        Some(illegal) => format!("has an illegal move: {}", illegal.explain(puzzle)),
        None if replay.position != *puzzle.goal() => "does not reach the goal".to_owned(),
        None if position == puzzle.goal() => "starts at the goal".to_owned(),
        None => return Ok(replay.slides),
    };
    Err(faulty(puzzle, position, &fault))
}

fn faulty(puzzle: &Puzzle, position: &Position, fault: &str) -> Error {
    Error::new(format!("the solution of {} {fault}", quoted(&puzzle.write_position(position))))
}
