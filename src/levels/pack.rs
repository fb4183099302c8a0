//! A campaign's levels, and their file.

use serde::{Deserialize, Serialize};

use super::{Generator, Level, Problem, Request};
use crate::error::{Error, Result};
use crate::host::Limits;
use crate::outcome::Outcome;
use crate::puzzle::Puzzle;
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
struct Version {
    format: u64,
}

#[derive(Deserialize, Serialize)]
struct File {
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
    /// Makes the levels that `request` asks for. That is impossible if the puzzle has no position
    /// as far out as the last.
    pub fn generate(puzzle: &Puzzle, request: &Request, limits: &Limits) -> Outcome<Self> {
        let levels = Generator::new(puzzle).campaign(request, &limits.start());
        levels.map(|levels| Self { puzzle: puzzle.clone(), seed: request.seed, levels })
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
        let file = File {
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
        let Version { format } = parse(json)?;
        if format > FORMAT {
            let cause =
                format!("this pack has format {format}, and this engine reads up to {FORMAT}");
            return Err(Error::new(cause).fix(format!("get a newer engine, or {REWRITE}")));
        }
        let file: File = parse(json)?;
        if file.fingerprint != fingerprint(puzzle) {
            let (name, goal) = (quoted(&file.puzzle), quoted(&file.goal));
            let cause =
                format!("this pack is for another board or goal: {name}, with the goal {goal}");
            return Err(Error::new(cause).fix(format!("name that puzzle, or {REWRITE}")));
        }
        if file.levels.is_empty() {
            return Err(Error::new("this pack has no levels").fix(REWRITE));
        }
        let (mut levels, mut mistakes) = (Vec::new(), Vec::new());
        for (number, level) in (1..).zip(&file.levels) {
            match level.check(number, puzzle) {
                Ok(level) => levels.push(level),
                Err(mistake) => {
                    mistakes.push(mistake.context(format!("level {number}")).fix(REWRITE))
                }
            }
        }
        Error::gather(mistakes)?;
        Ok(Self { puzzle: puzzle.clone(), seed: file.seed, levels })
    }
}

fn fingerprint(puzzle: &Puzzle) -> String {
    format!("{:032x}", puzzle.fingerprint())
}

fn parse<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T> {
    serde_json::from_str(json)
        .map_err(|error| Error::new(format!("this is not a level pack: {error}")).fix(REWRITE))
}

impl FileLevel {
    fn check(&self, distance: usize, puzzle: &Puzzle) -> Result<Level> {
        if self.distance != distance {
            return Err(Error::new(format!("its distance is {}, not {distance}", self.distance)));
        }
        if self.positions.is_empty() {
            return Err(Error::new("it has no positions"));
        }
        let problems = self.positions.iter().map(|problem| problem.check(distance, puzzle));
        Ok(Level { distance, problems: problems.collect::<Result<_>>()? })
    }
}

impl FileProblem {
    fn check(&self, distance: usize, puzzle: &Puzzle) -> Result<Problem> {
        // The readers point into the strings, which is not where they stand in the file.
        let unplaced = |error: Error| Error::new(error.to_string());
        let position = puzzle.read_position(&self.position).map_err(unplaced)?;
        let replay =
            puzzle.replay(&position, &puzzle.read_moves(&self.solution).map_err(unplaced)?);
        let fault = match replay.illegal {
            Some(illegal) => format!("has an illegal move: {illegal}"),
            None if replay.position != *puzzle.goal() => "does not reach the goal".to_owned(),
            None if position == *puzzle.goal() => "starts at the goal".to_owned(),
            None if replay.slides.len() != distance => {
                format!("has {}, not {distance}", counted(replay.slides.len(), "slide"))
            }
            None => return Ok(Problem { position, solution: replay.slides }),
        };
        Err(Error::new(format!("the solution of {} {fault}", quoted(&self.position))))
    }
}
