//! A campaign of partly numbered boards, and its file.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::{Clues, Grade, NO_PUZZLE, Setter};
use crate::board::Cell;
use crate::caps;
use crate::error::{Error, Result};
use crate::host::Limits;
use crate::outcome::{Outcome, Stop};
use crate::puzzle::{Game, Puzzle};
use crate::tour::Tour;
use crate::words::quoted;

/// The version of the file that this release writes, and the newest that it reads.
const FORMAT: u64 = 1;
const REWRITE: &str = "write a pack for this puzzle with `engine levels --game tour`";

/// Levels 1, 2, 3… of one board, each with some puzzles. None is empty, and every answer has been
/// replayed.
///
/// ```
/// use movegraph::levels::clues::{CluePack, Grade};
/// use movegraph::{Board, Limits, Puzzle};
///
/// let puzzle = Puzzle::new(Board::rectangle(5, 5, "king")?);
/// let (pack, _) = CluePack::generate(&puzzle, 3, 1, 0, &Limits::default())?.found().unwrap();
/// assert_eq!(pack.levels()[2][0].grade, Grade::Hard);
/// let mut json = Vec::new();
/// pack.write_json(&mut json)?;
/// assert_eq!(CluePack::read(&String::from_utf8(json)?, &puzzle)?.levels().len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct CluePack {
    puzzle: Puzzle,
    seed: u64,
    levels: Vec<Vec<Clues>>,
}

/// What tells one kind of pack from another. Those of the sliding game name no `game`.
#[derive(Deserialize)]
struct PackKind {
    format: u64,
    game: Option<String>,
}

#[derive(Deserialize, Serialize)]
struct PackFile {
    format: u64,
    game: String,
    puzzle: String,
    fingerprint: String,
    seed: u64,
    levels: Vec<Vec<FileClues>>,
}

/// Both boards are in reading order, and so outlast a renaming of the cells.
#[derive(Deserialize, Serialize)]
struct FileClues {
    grade: Grade,
    given: String,
    answer: String,
}

impl CluePack {
    /// The levels of a campaign, unless its maker says otherwise.
    pub const DEFAULT_LEVELS: usize = 12;

    /// Makes so many `levels` of `count` puzzles each, whose tours have the ends of the puzzle's.
    /// They rise through the grades in equal shares, and within a grade have ever fewer clues. A board
    /// with too few puzzles of some grade has a shorter campaign. If a limit strikes once there are
    /// some levels, it gives those and the limit.
    pub fn generate(
        puzzle: &Puzzle,
        levels: usize,
        count: usize,
        seed: u64,
        limits: &Limits,
    ) -> Result<Outcome<(Self, Option<Stop>)>> {
        caps::LEVELS.admit((levels as u64).saturating_mul(count as u64))?;
        let (mut setter, budget) =
            (Setter::new(puzzle.board(), puzzle.tour(), seed)?, limits.start());
        let (mut pack, mut stop) =
            (Self { puzzle: puzzle.clone(), seed, levels: Vec::new() }, None);
        let (count, grades) = (count.max(1), Grade::all().count());
        for (rank, grade) in Grade::all().enumerate() {
            let share = (levels.max(1) + grades - 1 - rank) / grades;
            let mut made: Vec<Clues> = Vec::new();
            while made.len() < share * count && stop.is_none() {
                match setter.set(grade, &budget.rest()) {
                    Outcome::Found(clues) => made.push(clues),
                    Outcome::Impossible(reason) => return Ok(Outcome::Impossible(reason)),
                    Outcome::GaveUp(NO_PUZZLE) => break,
                    Outcome::GaveUp(limit) => stop = Some(limit),
                }
            }
            made.sort_by_cached_key(|clues: &Clues| {
                clues.given.iter().filter(|&&step: &&u32| step == 0).count()
            });
            pack.levels.extend(made.chunks(count).map(<[Clues]>::to_vec));
        }
        Ok(if pack.levels.is_empty() {
            Outcome::GaveUp(stop.unwrap_or(NO_PUZZLE))
        } else {
            Outcome::Found((pack, stop))
        })
    }

    pub(crate) fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The levels in order, each with its puzzles.
    pub fn levels(&self) -> &[Vec<Clues>] {
        &self.levels
    }

    /// Whether `json` says that it is a pack of this kind, rather than one of the sliding game.
    pub fn is_one(json: &str) -> bool {
        serde_json::from_str(json)
            .is_ok_and(|kind: PackKind| kind.game.as_deref() == Some(Game::Tour.name()))
    }

    /// Streams the pack's file.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let puzzle = &self.puzzle;
        let spell = |Clues { given, tour, grade }: &Clues| FileClues {
            grade: *grade,
            given: puzzle.write_given(given),
            answer: puzzle.write_given(&tour.steps()),
        };
        let file = PackFile {
            format: FORMAT,
            game: Game::Tour.name().to_owned(),
            puzzle: puzzle.name(),
            fingerprint: format!("{:032x}", puzzle.fingerprint()),
            seed: self.seed,
            levels: self
                .levels
                .iter()
                .map(|level: &Vec<Clues>| level.iter().map(spell).collect())
                .collect(),
        };
        serde_json::to_writer_pretty(&mut *out, &file)?;
        writeln!(out)
    }

    /// Reads a pack's file, and checks it whole: it must be for this board, and each answer must be a
    /// tour that keeps its clues. The grades, and that no other tour fits, are taken on trust.
    pub fn read(json: &str, puzzle: &Puzzle) -> Result<Self> {
        let malformed = |error: serde_json::Error| {
            Error::new(format!("this is not a pack of tours: {error}")).fix(REWRITE)
        };
        let PackKind { format, .. } = serde_json::from_str(json).map_err(malformed)?;
        if format > FORMAT {
            let cause =
                format!("this pack has format {format}, and this engine reads up to {FORMAT}");
            return Err(Error::new(cause).fix(format!("get a newer engine, or {REWRITE}")));
        }
        let file: PackFile = serde_json::from_str(json).map_err(malformed)?;
        if file.fingerprint != format!("{:032x}", puzzle.fingerprint()) {
            return Err(Error::new(format!(
                "this pack is for another board or other moves: {}",
                quoted(&file.puzzle)
            ))
            .fix(format!("name that puzzle with its --moves, or {REWRITE}")));
        }
        if file.levels.is_empty() || file.levels.iter().any(Vec::is_empty) {
            return Err(Error::new("this pack has no levels, or an empty one").fix(REWRITE));
        }
        let level = |(number, level): (usize, &Vec<FileClues>)| {
            let read: Result<Vec<Clues>> =
                level.iter().map(|clues: &FileClues| clues.read(puzzle)).collect();
            // The readers point into the strings, which is not where they stand in the file.
            read.map_err(|error: Error| Error::new(format!("level {number}: {error}")).fix(REWRITE))
        };
        let levels = (1..).zip(&file.levels).map(level).collect::<Result<_>>()?;
        Ok(Self { puzzle: puzzle.clone(), seed: file.seed, levels })
    }
}

impl FileClues {
    fn read(&self, puzzle: &Puzzle) -> Result<Clues> {
        let read = |text: &str| puzzle.read_given(&text.replace('/', " "));
        let (given, answer) = (read(&self.given)?, read(&self.answer)?);
        let keeps = |cell: Cell| [0, answer[cell.index()]].contains(&given[cell.index()]);
        let is_a_puzzle = given.contains(&0) && given.iter().any(|&step: &u32| step > 0);
        let tour = Tour::of_steps(puzzle.board(), &answer)
            .filter(|_| is_a_puzzle && puzzle.board().cells().all(keeps));
        let tour = tour.ok_or_else(|| {
            Error::new(format!("its answer does not complete {}", quoted(&self.given)))
        })?;
        Ok(Clues { given, tour, grade: self.grade })
    }
}
