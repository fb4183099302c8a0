//! A campaign's levels, and their file.

use std::io::{self, Write};

use serde::{Deserialize, Serialize, Serializer};

use super::generator::Made;
use super::{Difficulty, Generator, Level, Problem, Request};
use crate::board::{Board, Cell, spelling};
use crate::error::{Error, Result};
use crate::host::Limits;
use crate::outcome::{Outcome, Stop};
use crate::puzzle::Puzzle;
use crate::puzzle::text::Move;
use crate::slide::{Metric, Position};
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
    difficulties: Vec<Vec<Difficulty>>,
}

/// The part of a file that every version shares.
#[derive(Deserialize)]
struct PackVersion {
    format: u64,
}

#[derive(Deserialize, Serialize)]
struct PackFile<Levels = Vec<FileLevel>> {
    format: u64,
    puzzle: String,
    fingerprint: String,
    goal: String,
    #[serde(default, skip_serializing_if = "is_default")]
    metric: Metric,
    /// The names that the solutions use, in reading order. The first packs lack it.
    #[serde(default)]
    cells: String,
    seed: u64,
    levels: Levels,
}

fn is_default(metric: &Metric) -> bool {
    *metric == Metric::default()
}

/// A pack's levels, which are spelt out only one at a time.
struct LevelsInTurn<'a>(&'a Pack);

impl Serialize for LevelsInTurn<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Pack { puzzle, levels, difficulties, .. } = self.0;
        let problem = |level: &Level, (at, problem): (usize, &Problem)| FileProblem {
            difficulty: difficulties.get(level.distance - 1).map(|own: &Vec<Difficulty>| own[at]),
            position: puzzle.write_position(&problem.position),
            solution: puzzle.write_slides(&problem.solution),
        };
        serializer.collect_seq(levels.iter().map(|level: &Level| {
            FileLevel {
                distance: level.distance,
                positions: level
                    .problems
                    .iter()
                    .enumerate()
                    .map(|one: (usize, &Problem)| problem(level, one))
                    .collect(),
            }
        }))
    }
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
    /// For people and other programs. It is not read, since the position may have been replaced.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    difficulty: Option<Difficulty>,
}

impl Pack {
    /// [`Generator::pack`], with a generator that caches large tables in the usual folder.
    pub fn generate(puzzle: &Puzzle, request: &Request, limits: &Limits) -> Outcome<Self> {
        Generator::new(puzzle).pack(request, limits)
    }

    /// A pack of the caller's own levels 1, 2, 3… Each solution must reach the goal in its level's
    /// number of moves. That none is shorter is taken on trust.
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
        let claim = |Problem { position, solution }: Problem| {
            let position = puzzle.position(position.tokens().to_vec())?;
            Ok((position, solution.into_iter().map(Move::Slide).collect()))
        };
        let levels =
            levels.into_iter().map(|level| (level.distance, level.problems.into_iter().map(claim)));
        Self::checked(puzzle, 0, levels, fix)
    }

    /// The pack of `levels`, each given as its distance and its claims, or else every mistake in
    /// them, each with this `fix`.
    fn checked(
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
        Ok(Self { puzzle: puzzle.clone(), seed, levels: sound, difficulties: Vec::new() })
    }

    /// Checks that this is a pack for the board and goal of `puzzle`.
    pub(crate) fn check_for(&self, puzzle: &Puzzle) -> Result<()> {
        // Two drawings of one graph have one fingerprint, and the same numbers for their cells.
        if self.puzzle.fingerprint() == puzzle.fingerprint() {
            return Ok(());
        }
        Err(for_another(
            puzzle,
            &self.puzzle.name(),
            &self.puzzle.write_goal(),
            self.puzzle.metric(),
        ))
    }

    /// The levels in order: the first is one move from the goal.
    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// By level and position: how hard each is. There are none unless the pack was just made for
    /// a [measured](Request::measured) request.
    pub fn difficulties(&self) -> &[Vec<Difficulty>] {
        &self.difficulties
    }

    /// The text of the pack's file.
    pub fn to_json(&self) -> String {
        let mut json = Vec::new();
        self.write_json(&mut json).expect("a vector takes any bytes");
        String::from_utf8(json).expect("JSON is text")
    }

    /// Streams the pack's file.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let (puzzle, board) = (&self.puzzle, self.puzzle.board());
        let file = PackFile {
            format: FORMAT,
            puzzle: puzzle.name(),
            fingerprint: hexadecimal(puzzle.fingerprint()),
            goal: puzzle.write_goal(),
            metric: puzzle.metric(),
            cells: Vec::from_iter(board.cells().map(|cell: Cell| board.written_name(cell)))
                .join(" "),
            seed: self.seed,
            levels: LevelsInTurn(self),
        };
        serde_json::to_writer_pretty(&mut *out, &file)?;
        writeln!(out)
    }

    /// Reads a pack's file, and checks it whole: it must be for this board and goal, and each
    /// solution must reach the goal in its level's number of moves. That none is shorter is taken
    /// on trust.
    pub fn read(json: &str, puzzle: &Puzzle) -> Result<Self> {
        let PackVersion { format } = parse(json)?;
        if format > FORMAT {
            let cause =
                format!("this pack has format {format}, and this engine reads up to {FORMAT}");
            return Err(Error::new(cause).fix(format!("get a newer engine, or {REWRITE}")));
        }
        let file: PackFile = parse(json)?;
        let mut known = [puzzle.fingerprint()].into_iter().chain(puzzle.former_fingerprint());
        if !known.any(|fingerprint: u128| hexadecimal(fingerprint) == file.fingerprint) {
            return Err(for_another(puzzle, &file.puzzle, &file.goal, file.metric));
        }
        let read = |drawn: &Puzzle| {
            let claim = |problem: &FileProblem| problem.read(puzzle, drawn);
            let claims =
                file.levels.iter().map(|level| (level.distance, level.positions.iter().map(claim)));
            Self::checked(puzzle, file.seed, claims, REWRITE)
        };
        // One graph can be drawn in several ways, such as 3x1 and 1x3, with one fingerprint.
        read(puzzle).or_else(|error: Error| {
            let redrawn = file.drawing(puzzle.board().len()).map(|board| read(&Puzzle::new(board)));
            redrawn.and_then(Result::ok).ok_or(error)
        })
    }
}

impl Generator {
    /// Makes the levels that `request` asks for. That is impossible if the puzzle has no position
    /// as far out as the last.
    pub fn pack(&self, request: &Request, limits: &Limits) -> Outcome<Pack> {
        match self.attempt(request, limits) {
            Outcome::Found((_, Some(stop))) | Outcome::GaveUp(stop) => Outcome::GaveUp(stop),
            outcome => outcome.map(|(pack, _)| pack),
        }
    }

    /// As [`Self::pack`], but if it stops once there are some levels, it gives those and the reason.
    pub fn attempt(&self, request: &Request, limits: &Limits) -> Outcome<(Pack, Option<Stop>)> {
        let mut made = Made::default();
        let end = match self.campaign(request, &limits.start(), &mut made) {
            Ok(outcome) => outcome.map(|()| None),
            Err(stop) if made.levels.is_empty() => Outcome::GaveUp(stop),
            Err(stop) => Outcome::Found(Some(stop)),
        };
        let Made { levels, difficulties } = made;
        let pack = Pack { puzzle: self.puzzle.clone(), seed: request.seed, levels, difficulties };
        end.map(|stop: Option<Stop>| (pack, stop))
    }
}

/// Why a pack with this `name`, `goal` and `metric` is not one for `puzzle`.
fn for_another(puzzle: &Puzzle, name: &str, goal: &str, metric: Metric) -> Error {
    if metric != puzzle.metric() {
        let (own, other) = (metric.name(), puzzle.metric().name());
        return Error::new(format!("this pack counts {own}s, but the puzzle counts {other}s"))
            .fix(format!("use the metric `{own}`, or {REWRITE}"));
    }
    let (name, goal) = (quoted(name), quoted(goal));
    Error::new(format!("this pack is for another board or goal: {name}, with the goal {goal}"))
        .fix(format!("name that puzzle, or {REWRITE}"))
}

fn hexadecimal(fingerprint: u128) -> String {
    format!("{fingerprint:032x}")
}

fn parse<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T> {
    serde_json::from_str(json)
        .map_err(|error| Error::new(format!("this is not a level pack: {error}")).fix(REWRITE))
}

/// A position, with moves that are said to solve it.
type Claim = (Position, Vec<Move>);

impl PackFile {
    /// A board of so many `cells` with the names that the solutions use. Where the file does not
    /// list them, the rows of its goal tell those of a rectangle.
    fn drawing(&self, cells: usize) -> Option<Board> {
        let height = self.goal.split('/').count();
        let drawing = match self.cells.is_empty() {
            true => Board::rectangle(cells / height, height, "adjacent"),
            false => Board::from_edges(&Vec::from_iter(spelling::names_in(&self.cells)), &[]),
        };
        drawing.ok().filter(|drawing: &Board| drawing.len() == cells)
    }
}

impl FileProblem {
    /// The claim about `puzzle`, whose cells the solution names as `drawn` does.
    fn read(&self, puzzle: &Puzzle, drawn: &Puzzle) -> Result<Claim> {
        // The readers point into the strings, which is not where they stand in the file.
        let unplaced = |error: Error| Error::new(error.to_string());
        let position = puzzle.read_position(&self.position.replace('/', " ")).map_err(unplaced)?;
        let own = |read: Move| match read {
            Move::Token(token) => puzzle.token(&drawn.label(token)).map(Move::Token),
            _ => Some(read),
        };
        let moves = drawn.read_moves(&self.solution).map_err(unplaced)?;
        let moves = moves.into_iter().map(own).collect::<Option<Vec<Move>>>();
        Ok((position, moves.ok_or_else(|| Error::new("its solution moves an unknown token"))?))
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
            format!("has {}, not {distance}", counted(length, puzzle.metric().name()))
        }
        None => return Ok(Problem { position, solution: replay.slides }),
    };
    let position = quoted(&puzzle.write_position(&position));
    Err(Error::new(format!("the solution of {position} {fault}")))
}
