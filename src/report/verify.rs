//! `verify`: whether some moves solve a position, and which of them lost ground.

use serde::{Serialize, Serializer};
use serde_json::json;

use super::spelling::slide_names;
use super::status::{Status, advice, qualified, reason};
use crate::error::{Error, Result};
use crate::host::Limits;
use crate::outcome::Outcome;
use crate::puzzle::Puzzle;
use crate::puzzle::text::{Illegal, Letters, Move, Replay};
use crate::slide::{Metric, Position};
use crate::solve::{Loss, Review, Solver};
use crate::words::{counted, grouped};

/// What came of replaying some moves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct VerifyReport {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The position before the moves.
    pub position: Position,
    /// The legal slides, and where they lead.
    pub replay: Replay,
    /// Why the moves are no solution, if they are none.
    pub reason: Option<String>,
    /// The review of the legal slides, once [`Self::add_review`] has made it.
    pub review: Option<ReviewReport>,
}

/// A review, as far as it came.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewReport {
    /// The distance before each slide and after the last, where it is proven.
    pub remaining: Vec<Option<usize>>,
    /// The moves that came no nearer to the goal.
    pub losses: Vec<Loss>,
    /// Why some distances are unknown.
    pub unproven: Option<String>,
    /// Why there are no distances at all: the proof that the position has no solution.
    pub impossible: Option<String>,
}

impl VerifyReport {
    /// Replays `moves`, whose letters name the direction of `letters`. If they fail, the reason is
    /// [`qualified`] by `doubts`. It is an error if a move could mean several slides.
    pub fn new(
        puzzle: &Puzzle,
        position: Position,
        moves: Vec<Move>,
        letters: Letters,
        doubts: &[String],
    ) -> Result<Self> {
        let moves = in_token_directions(moves, letters);
        let replay = puzzle.replay(&position, &moves);
        if let Some(unclear @ Illegal::Ambiguous(_)) = replay.illegal {
            let (number, why) = (grouped(replay.slides.len() + 1), unclear.explain(puzzle));
            return Err(Error::new(format!("at move {number}, {why}")).fix("write it as FROM-TO"));
        }
        let reason = fault(puzzle, &replay).map(|wrong| {
            match fault(puzzle, &puzzle.replay(&position, &mirrored(moves))) {
                Some(_) => qualified(&wrong, doubts),
                None => format!("{wrong}; {}", other_convention(letters)),
            }
        });
        Ok(Self { puzzle: puzzle.clone(), position, replay, reason, review: None })
    }

    /// Reviews the legal slides. If there is no solution, its proof is [`qualified`] by `doubts`.
    pub fn add_review(&mut self, doubts: &[String], limits: &Limits) {
        let slides = &self.replay.slides;
        let outcome = Solver::new(&self.puzzle).review(&self.position, slides, limits);
        let (unproven, impossible) = match outcome {
            Outcome::Impossible(_) => (None, reason(&outcome, doubts)),
            _ => (reason(&outcome, doubts), None),
        };
        self.review = Some(match outcome.found() {
            Some((Review { remaining, losses, .. }, stop)) => {
                ReviewReport { remaining, losses, unproven: stop.map(advice), impossible: None }
            }
            None => ReviewReport {
                remaining: vec![None; slides.len() + 1],
                losses: vec![],
                unproven,
                impossible,
            },
        });
    }

    /// `Solved` or `Wrong`.
    pub fn status(&self) -> Status {
        if self.reason.is_none() { Status::Solved } else { Status::Wrong }
    }

    /// How many straight runs the legal slides make. For blocks, these are straight moves.
    pub fn runs(&self) -> usize {
        let metric = if self.puzzle.has_blocks() { Metric::Straight } else { Metric::Run };
        metric.length(self.puzzle.board(), &self.replay.slides)
    }
}

impl Serialize for VerifyReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (puzzle, board, slides) = (&self.puzzle, self.puzzle.board(), &self.replay.slides);
        let mut fields = json!({
            "status": self.status(),
            "position": puzzle.write_position(&self.position),
            "metric": puzzle.metric().name(),
            "length": puzzle.length(slides),
            "slides": slides.len(),
            "runs": self.runs(),
            "reached": puzzle.write_position(&self.replay.position),
            "reason": self.reason,
        });
        let loss = |loss: &Loss| {
            json!({
                "move": loss.number,
                "slide": loss.slides.start + 1,
                "wasted": loss.wasted,
                "played": Vec::from_iter(slide_names(board, &slides[loss.slides.clone()])),
                "better": Vec::from_iter(slide_names(board, &loss.better)),
            })
        };
        if let Some(review) = &self.review {
            fields["remaining"] = json!(review.remaining);
            fields["losses"] = review.losses.iter().map(loss).collect();
            fields["unproven"] = json!(review.unproven.as_ref().or(review.impossible.as_ref()));
            fields["impossible"] = json!(review.impossible);
        }
        fields.serialize(serializer)
    }
}

/// Plays `moves` from `start`, as for a scramble. They need not reach the goal, but it is an error
/// if one is illegal. Their letters name the direction of `letters`.
pub fn play(
    puzzle: &Puzzle,
    start: &Position,
    moves: Vec<Move>,
    letters: Letters,
) -> Result<Replay> {
    let moves = in_token_directions(moves, letters);
    let replay = puzzle.replay(start, &moves);
    let Some(illegal) = replay.illegal else { return Ok(replay) };
    let (number, why) = (grouped(replay.slides.len() + 1), illegal.explain(puzzle));
    let fix = match puzzle.replay(start, &mirrored(moves)).illegal {
        None => other_convention(letters),
        Some(_) => "`engine verify` shows the board at that point",
    };
    Err(Error::new(format!("slide {number} is illegal: {why}")).fix(fix))
}

/// The position that a scramble of `moves` makes of the goal.
pub fn scrambled(puzzle: &Puzzle, moves: Vec<Move>, letters: Letters) -> Result<Position> {
    if puzzle.has_blocks() && puzzle.has_wildcards() {
        let cause = "--scramble begins at the goal, and this goal does not show every block";
        return Err(Error::new(cause).fix("give the position itself"));
    }
    Ok(play(puzzle, puzzle.goal(), moves, letters)?.position)
}

/// Why the moves of `replay` are no solution, if they are none.
fn fault(puzzle: &Puzzle, replay: &Replay) -> Option<String> {
    let number = replay.slides.len() + 1;
    match &replay.illegal {
        Some(illegal) => {
            // A block's move may be several slides.
            let noun = if puzzle.has_blocks() { "slide" } else { "move" };
            Some(format!("{noun} {} is illegal ({})", grouped(number), illegal.explain(puzzle)))
        }
        None if puzzle.is_solved(&replay.position) => None,
        None => Some(format!(
            "every move is legal, but the goal is not reached after {}",
            counted(puzzle.length(&replay.slides), puzzle.metric().noun())
        )),
    }
}

fn in_token_directions(moves: Vec<Move>, letters: Letters) -> Vec<Move> {
    if letters == Letters::Blank { mirrored(moves) } else { moves }
}

fn mirrored(moves: Vec<Move>) -> Vec<Move> {
    moves.into_iter().map(Move::mirrored).collect()
}

/// What to say of letters that fail as they were read, but work with each direction reversed.
fn other_convention(letters: Letters) -> &'static str {
    if letters == Letters::Blank {
        "the letters would work if they named the token's direction: leave out --letters"
    } else {
        "the letters would work if they named the blank's direction: add --letters blank"
    }
}
