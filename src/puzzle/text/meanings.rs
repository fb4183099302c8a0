//! What the fields of a text mean: a position, a goal that defines labels, or steps of a tour.

use std::cmp::Ordering;

use super::fitting::{self, Meaning};
use crate::board::{Board, Cell, check_word};
use crate::error::{Error, Result};
use crate::slide::{Labels, Position, Token, means_blank};
use crate::words::{counted, listed, quoted};

type Blame<'a> = &'a dyn Fn(Error, &str) -> Error;

/// Reads an arrangement of the tokens of `goal`.
pub(crate) fn position(
    board: &Board,
    labels: &Labels,
    goal: &Position,
    text: &str,
) -> Result<Position> {
    fitting::read(board, text, &AsPosition { labels, goal })
}

/// Reads a goal, and with it the labels.
pub(crate) fn goal(board: &Board, text: &str) -> Result<(Labels, Position)> {
    fitting::read(board, text, &AsGoal)
}

/// Reads a partly numbered board: by cell, its step from 1, or 0 where that is unknown.
pub(crate) fn given(board: &Board, text: &str) -> Result<Vec<u32>> {
    fitting::read(board, text, &AsSteps(board))
}

struct AsPosition<'a> {
    labels: &'a Labels,
    goal: &'a Position,
}

impl AsPosition<'_> {
    fn token(&self, field: &str) -> Option<Token> {
        self.labels.token(field, self.goal.tokens().len())
    }

    fn unknown(&self, field: &str) -> Error {
        let error = Error::new(format!("no token is labelled {}", quoted(field)));
        match self.labels {
            Labels::Numbers(count) => {
                error.fix(format!("use the numbers 1 to {count}, and `_` for a blank"))
            }
            Labels::Words { words, .. } => error.suggest(field, words.iter().map(String::as_str)),
        }
    }
}

/// Checks that `position`, whose tokens all have `labels`, has as many of each as `goal` does.
pub(crate) fn check_counts(labels: &Labels, goal: &Position, position: &Position) -> Result<()> {
    let wanted = goal.tally();
    let mut found = position.tally();
    found.resize(wanted.len(), 0);
    if found == wanted {
        return Ok(());
    }
    let describe = |index: usize| {
        let label = quoted(&labels.label(Token::new(index)));
        match (found[index], wanted[index]) {
            (0, 1) => format!("{label} is missing"),
            (found, wanted) => {
                format!("{label} stands {} instead of {wanted}", counted(found, "time"))
            }
        }
    };
    let those = |order: Ordering| {
        listed(
            (0..found.len())
                .filter(|&index| found[index].cmp(&wanted[index]) == order)
                .map(describe),
        )
    };
    let (extra, lacking) = (those(Ordering::Greater), those(Ordering::Less));
    Err(Error::new(format!("{extra}, and {lacking}"))
        .fix("use each label as often as the goal does"))
}

impl Meaning for AsPosition<'_> {
    type Meant = Position;
    const NOUN: &'static str = "label";

    fn knows(&self, field: &str) -> bool {
        self.token(field).is_some()
    }

    fn interpret(&self, fields: &[&str], blame: Blame) -> Result<Position> {
        let token =
            |&field: &&str| self.token(field).ok_or_else(|| blame(self.unknown(field), field));
        let position = Position::new(fields.iter().map(token).collect::<Result<_>>()?);
        check_counts(self.labels, self.goal, &position)?;
        Ok(position)
    }
}

struct AsGoal;

impl Meaning for AsGoal {
    type Meant = (Labels, Position);
    const NOUN: &'static str = "label";

    fn knows(&self, _: &str) -> bool {
        true
    }

    fn interpret(&self, fields: &[&str], blame: Blame) -> Result<Self::Meant> {
        let is_all = |field: &str, mark: char| field.chars().all(|c| c == mark);
        let is_blank = |field: &str| is_all(field, '_') || is_all(field, '0');
        let words = || fields.iter().copied().filter(|field| !is_blank(field));
        let faults = words().filter_map(|word| Some(blame(check_word(word, "label").err()?, word)));
        Error::gather(faults.take(10).collect())?;
        let labels = Labels::new(words());
        let token = |&field: &&str| {
            labels.token(field, fields.len()).filter(|_| !is_blank(field)).unwrap_or(Token::BLANK)
        };
        let goal = Position::new(fields.iter().map(token).collect());
        Ok((labels, goal))
    }
}

struct AsSteps<'a>(&'a Board);

impl AsSteps<'_> {
    fn step(&self, field: &str) -> Option<u32> {
        let number = || field.parse::<u32>().ok().filter(|&step| step as usize <= self.0.len());
        number().or_else(|| (means_blank(field) || field == "?").then_some(0))
    }
}

impl Meaning for AsSteps<'_> {
    type Meant = Vec<u32>;
    const NOUN: &'static str = "step";

    fn knows(&self, field: &str) -> bool {
        self.step(field).is_some()
    }

    fn interpret(&self, fields: &[&str], blame: Blame) -> Result<Vec<u32>> {
        let mut taken: Vec<Option<Cell>> = vec![None; fields.len() + 1];
        let step = |(cell, &field): (Cell, &&str)| {
            let error = match self.step(field) {
                None => Error::new(format!("{} is not a step of this tour", quoted(field))).fix(
                    format!("use the numbers 1 to {}, and `_` for an unknown step", fields.len()),
                ),
                Some(step) => match taken[step as usize].replace(cell).filter(|_| step > 0) {
                    None => return Ok(step),
                    Some(other) => Error::new(format!(
                        "step {step} stands on both {} and {}",
                        self.0.name(other),
                        self.0.name(cell)
                    ))
                    .fix("give each step once"),
                },
            };
            Err(blame(error, field))
        };
        self.0.cells().zip(fields).map(step).collect()
    }
}
