//! A perfect ranking of the positions that can reach the goal.
//!
//! A rank is a number in mixed radix: the frame, then one digit for each orbit (see `frames`).
//! Since orbits permute independently, no rank is wasted. The one exception is Wilson's graph of
//! seven cells, whose 120 permutations are ranked among all 720.

use super::arrangements::{Arrangements, Cursor};
use super::placements::{Freedom, Order, Survey, blanks};
use super::size;
use super::tails::Tails;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::slide::{Position, Token};

/// Numbers the positions of one puzzle.
#[derive(Debug)]
pub(super) struct Ranking {
    pub order: Order,
    pub frames: Frames,
    pub orbits: Vec<Orbit>,
    /// The ranks in each frame.
    pub frame_size: u64,
}

#[derive(Debug)]
pub(super) enum Frames {
    /// Every position is reachable, so frames need no survey and no storage: they are the
    /// arrangements of so many zeros and so many ones.
    All(Arrangements),
    Surveyed(Survey),
}

#[derive(Debug)]
pub(super) enum Orbit {
    /// The digit says how far the sequence has turned. `period` is its shortest repeating part.
    Ring { period: Vec<Token>, stride: u64 },
    /// The digit is the rank of an arrangement, in which label `n` stands for `tokens[n]`.
    Mixed { tokens: Vec<Token>, arrangements: Arrangements, tails: Option<Tails> },
}

impl Orbit {
    fn new(mut goal: Vec<Token>, freedom: Freedom, stride: u64) -> Self {
        if freedom == Freedom::Rotations {
            let repeats = |&n: &usize| goal.len().is_multiple_of(n) && goal.starts_with(&goal[n..]);
            goal.truncate((1..goal.len()).find(repeats).unwrap_or(goal.len()));
            return Self::Ring { period: goal, stride };
        }
        let (tokens, counts) = tally(&goal);
        // Exchanging two equal tokens changes the parity and nothing else.
        let one_parity = freedom == Freedom::OneParity && tokens.len() == goal.len();
        let tails = if stride == 1 { Tails::new(goal.len()) } else { None };
        Self::Mixed { tokens, arrangements: Arrangements::new(&counts, one_parity, stride), tails }
    }

    /// The ranks that this digit and the less significant ones take up.
    pub fn size(&self) -> u64 {
        match self {
            Self::Ring { period, stride } => stride.saturating_mul(period.len() as u64),
            Self::Mixed { arrangements, .. } => arrangements.size(),
        }
    }

    fn rank(&self, sequence: &[Token], odd: bool) -> Option<u64> {
        match self {
            Self::Ring { period, stride } => {
                let fits = |&turn: &usize| {
                    sequence.iter().zip(period.iter().cycle().skip(turn)).all(|(a, b)| a == b)
                };
                (0..period.len()).find(fits).map(|turn| turn as u64 * stride)
            }
            Self::Mixed { tokens, arrangements, .. } => {
                let label = |token| tokens.iter().position(|known| known == token);
                arrangements.rank(sequence.iter().map(label).collect::<Option<Vec<_>>>()?, odd)
            }
        }
    }

    /// The tokens in order, repeated for as long as the caller takes them.
    pub fn sequence(&self, rank: u64, odd: bool) -> impl Iterator<Item = Token> + use<> {
        let (tokens, turn) = match self {
            Self::Ring { period, stride } => {
                (period.clone(), (rank % self.size() / stride) as usize)
            }
            Self::Mixed { tokens, arrangements, .. } => {
                let mut cursor = Cursor::new(arrangements);
                cursor.cover(rank, odd);
                (cursor.labels(rank).map(|label| tokens[label]).collect(), 0)
            }
        };
        tokens.into_iter().cycle().skip(turn)
    }
}

/// The distinct tokens in order of first appearance, and how often each occurs.
fn tally(sequence: &[Token]) -> (Vec<Token>, Vec<usize>) {
    let (mut tokens, mut counts) = (Vec::new(), Vec::new());
    for token in sequence {
        match tokens.iter().position(|known| known == token) {
            Some(label) => counts[label] += 1,
            None => {
                tokens.push(*token);
                counts.push(1);
            }
        }
    }
    (tokens, counts)
}

impl Ranking {
    /// Ranks a puzzle's positions, unless so many `bits` for each would not fit.
    pub fn new(puzzle: &Puzzle, bits: u64, budget: &Budget) -> Result<Self, Stop> {
        let positions = size::positions(puzzle)?;
        budget.fit(positions.div_ceil(8) * bits)?;
        let order = Order::new(puzzle.board());
        let goal: Vec<Token> = order.cells.iter().map(|&cell| puzzle.goal()[cell]).collect();
        let taken: Vec<bool> = goal.iter().map(|&token| token != Token::BLANK).collect();
        let (frames, layout, freedoms);
        if positions == size::multinomial(puzzle.goal().tally()) {
            layout = taken.into_iter().map(u32::from).collect::<Vec<_>>();
            let blanks = blanks(&layout).count();
            frames = Frames::All(Arrangements::new(&[blanks, goal.len() - blanks], false, 1));
            freedoms = vec![Freedom::Any];
        } else {
            let survey = Survey::new(&order, &taken, budget)?;
            (layout, freedoms) = (survey.frames[0].layout.clone(), survey.orbits.clone());
            frames = Frames::Surveyed(survey);
        }
        let (mut orbits, mut frame_size) = (Vec::new(), 1);
        for (sequence, &freedom) in split(&goal, &layout, freedoms.len()).into_iter().zip(&freedoms)
        {
            let orbit = Orbit::new(sequence, freedom, frame_size);
            frame_size = orbit.size();
            orbits.push(orbit);
        }
        let ranking = Self { order, frames, orbits, frame_size };
        budget.fit(ranking.size().div_ceil(8) * bits)?;
        Ok(ranking)
    }

    /// One more than the highest rank.
    pub fn size(&self) -> u64 {
        self.frame_size.saturating_mul(match &self.frames {
            Frames::All(layouts) => layouts.size(),
            Frames::Surveyed(survey) => survey.frames.len() as u64,
        })
    }

    /// The rank of a position; `None` proves that it cannot reach the goal.
    pub fn rank(&self, position: &Position) -> Option<u64> {
        if position.tokens().len() != self.order.cells.len() {
            return None;
        }
        let tokens: Vec<Token> = self.order.cells.iter().map(|&cell| position[cell]).collect();
        let taken: Vec<u32> = tokens.iter().map(|&token| (token != Token::BLANK).into()).collect();
        let (number, layout, odd) = match &self.frames {
            Frames::All(layouts) => {
                let labels = taken.iter().map(|&mark| mark as usize);
                (layouts.rank(labels, false)?, &taken, &[false][..])
            }
            Frames::Surveyed(survey) => {
                let number = *survey.numbers.get(&blanks(&taken).collect::<Vec<_>>())?;
                (number as u64, &survey.frames[number].layout, &survey.frames[number].odd[..])
            }
        };
        let sequences = split(&tokens, layout, self.orbits.len());
        let digit = |orbit: usize| self.orbits[orbit].rank(&sequences[orbit], odd[orbit]);
        Some(number * self.frame_size + (0..sequences.len()).map(digit).sum::<Option<u64>>()?)
    }
}

/// The sequence of each orbit.
fn split(tokens: &[Token], layout: &[u32], orbits: usize) -> Vec<Vec<Token>> {
    let mut sequences = vec![Vec::new(); orbits];
    for (&token, &mark) in tokens.iter().zip(layout).filter(|&(_, &mark)| mark != 0) {
        sequences[mark as usize - 1].push(token);
    }
    sequences
}
