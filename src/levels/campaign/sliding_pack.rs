//! The file of a campaign by distance.

use std::io::Write;

use serde::{Deserialize, Serialize, Serializer};

use super::by_distance::Claim;
use super::{Campaign, CampaignLevel, migrate};
use crate::board::{Board, spelling};
use crate::error::{Error, Result};
use crate::levels::{Difficulty, Problem};
use crate::puzzle::Puzzle;
use crate::puzzle::text::Move;
use crate::slide::Metric;
use crate::words::{json_mistake, quoted};

/// The version of the file that this release writes, and the newest that it reads.
pub(super) const FORMAT: u64 = 1;
pub(super) const REWRITE: &str = "write a pack for this puzzle with `engine levels`";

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
struct LevelsInTurn<'a>(&'a Campaign);

impl Serialize for LevelsInTurn<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Campaign { levels, difficulties, .. }, puzzle) = (self.0, &self.0.puzzles[0]);
        serializer.collect_seq(levels.iter().enumerate().map(
            |(index, level): (_, &CampaignLevel)| {
                let problem = |(at, problem): (usize, &Problem)| FileProblem {
                    difficulty: difficulties.get(index).map(|own| own[at]),
                    position: puzzle.write_position(&problem.position),
                    solution: puzzle.write_slides(&problem.solution),
                };
                let positions = level.problems().enumerate().map(problem).collect();
                FileLevel { distance: index + 1, positions }
            },
        ))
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

pub(super) fn write(campaign: &Campaign, out: &mut dyn Write) -> serde_json::Result<()> {
    let puzzle = &campaign.puzzles[0];
    let board = puzzle.board();
    let file = PackFile {
        format: FORMAT,
        puzzle: puzzle.name(),
        fingerprint: puzzle.fingerprint_text(),
        goal: puzzle.write_goal(),
        metric: puzzle.metric(),
        cells: Vec::from_iter(board.cells().map(|cell| board.written_name(cell))).join(" "),
        seed: campaign.seed,
        levels: LevelsInTurn(campaign),
    };
    serde_json::to_writer_pretty(out, &file)
}

pub(super) fn read(json: &str, puzzle: &Puzzle) -> Result<Campaign> {
    let file: PackFile = serde_json::from_str(json).map_err(malformed)?;
    let mut known = [puzzle.fingerprint_text()].into_iter().chain(puzzle.former_fingerprint());
    if !known.any(|fingerprint| fingerprint == file.fingerprint) {
        return Err(for_another(puzzle, &file.puzzle, &file.goal, file.metric));
    }
    let read = |drawn: &Puzzle| {
        let claim = |problem: &FileProblem| problem.read(puzzle, drawn);
        let claims =
            file.levels.iter().map(|level| (level.distance, level.positions.iter().map(claim)));
        Campaign::of_claims(puzzle, file.seed, claims, REWRITE)
    };
    // One graph can be drawn in several ways, such as 3x1 and 1x3, with one fingerprint.
    read(puzzle).or_else(|error| {
        let redrawn = file.drawing(puzzle.board().len()).map(|board| read(&Puzzle::new(board)));
        redrawn.and_then(Result::ok).ok_or(error)
    })
}

/// Why a pack with this `name`, `goal` and `metric` is not one for `puzzle`.
pub(super) fn for_another(puzzle: &Puzzle, name: &str, goal: &str, metric: Metric) -> Error {
    if metric != puzzle.metric() {
        let (own, other) = (metric.noun(), puzzle.metric().noun());
        return Error::new(format!("this pack counts {own}s, but the puzzle counts {other}s"))
            .fix(format!("use the metric `{}`, or {REWRITE}", metric.name()));
    }
    let (name, goal) = (quoted(name), quoted(goal));
    Error::new(format!("this pack is for another board or goal: {name}, with the goal {goal}"))
        .fix(format!("name that puzzle, or {REWRITE}"))
}

pub(super) fn malformed(error: serde_json::Error) -> Error {
    Error::new(format!("this is not a level pack: {}", json_mistake(&error))).fix(REWRITE)
}

impl PackFile {
    /// A board of this many `cells` with the names that the solutions use.
    fn drawing(&self, cells: usize) -> Option<Board> {
        let drawing = match self.cells.is_empty() {
            true => migrate::unlisted_drawing(&self.goal, cells),
            false => Board::from_edges(&Vec::from_iter(spelling::names_in(&self.cells)), &[]).ok(),
        };
        drawing.filter(|drawing| drawing.len() == cells)
    }
}

impl FileProblem {
    /// The claim about `puzzle`, whose cells the solution names as `drawn` does.
    fn read(&self, puzzle: &Puzzle, drawn: &Puzzle) -> Result<Claim> {
        // Drops the span, which is within one JSON string and not within the file.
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
