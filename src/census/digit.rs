//! The digit of a rank that tells the sequence of one orbit.
//!
//! A digit's *stride* is its weight in the rank: the number of values that the less significant
//! digits can take together.

use super::arrangements::{Arrangements, Unranker};
use super::placements::Freedom;
use super::tails::TailTables;
use crate::slide::Token;

/// Numbers the sequences that one orbit can have.
#[derive(Debug)]
pub(super) enum OrbitDigit {
    /// The digit says how far the goal's sequence is rotated. `period` is its shortest repeating
    /// prefix.
    Rotation { period: Vec<Token>, stride: u64 },
    /// The digit is the rank of an arrangement, in which label `n` stands for `tokens[n]`. Only the
    /// least significant digit has `tails`.
    Arrangement { tokens: Vec<Token>, arrangements: Arrangements, tails: Option<TailTables> },
}

impl OrbitDigit {
    /// The digit for an orbit that has this sequence in the goal.
    pub(super) fn new(goal: &[Token], freedom: Freedom, stride: u64) -> Self {
        if freedom == Freedom::Rotations {
            return Self::Rotation { period: shortest_period(goal).to_vec(), stride };
        }
        let (tokens, counts) = count_distinct(goal);
        // Exchanging two equal tokens changes the parity and nothing else.
        let one_parity = freedom == Freedom::OneParity && tokens.len() == goal.len();
        let arrangements = Arrangements::for_digit(&counts, one_parity, stride);
        let tails = if stride == 1 { TailTables::new(goal.len()) } else { None };
        Self::Arrangement { tokens, arrangements, tails }
    }

    /// The ranks that this digit and the less significant ones take up: the next digit's stride.
    pub(super) fn size(&self) -> u64 {
        match self {
            Self::Rotation { period, stride } => stride.saturating_mul(period.len() as u64),
            Self::Arrangement { arrangements, .. } => arrangements.size(),
        }
    }

    /// What `sequence` adds to a rank, unless the orbit cannot have it. `odd` is the parity that
    /// the placement gives the orbit.
    pub(super) fn rank(&self, sequence: &[Token], odd: bool) -> Option<u64> {
        match self {
            Self::Rotation { period, stride } => {
                let fits = |&turn: &usize| {
                    sequence.iter().eq(period.iter().cycle().skip(turn).take(sequence.len()))
                };
                Some((0..period.len()).find(fits)? as u64 * stride)
            }
            Self::Arrangement { tokens, arrangements, .. } => {
                let label = |token: &Token| tokens.iter().position(|known| known == token);
                let labels: Vec<usize> = sequence.iter().map(label).collect::<Option<_>>()?;
                arrangements.rank(labels, odd)
            }
        }
    }

    /// The orbit's sequence at `rank`, repeated for as long as the caller takes tokens.
    pub(super) fn sequence(&self, rank: u64, odd: bool) -> impl Iterator<Item = Token> + use<> {
        let mut sequence: Vec<Token>;
        match self {
            Self::Rotation { period, stride } => {
                sequence = period.clone();
                sequence.rotate_left((rank % self.size() / stride) as usize);
            }
            Self::Arrangement { tokens, arrangements, .. } => {
                let mut unranker = Unranker::new(arrangements);
                unranker.prepare(rank, odd);
                sequence = unranker.labels(rank).map(|label: usize| tokens[label]).collect();
            }
        }
        sequence.into_iter().cycle()
    }
}

/// The shortest prefix of which `sequence` is a whole number of copies.
fn shortest_period(sequence: &[Token]) -> &[Token] {
    let is_period = |&length: &usize| {
        sequence.len().is_multiple_of(length) && sequence.starts_with(&sequence[length..])
    };
    &sequence[..(1..sequence.len()).find(is_period).unwrap_or(sequence.len())]
}

/// The distinct tokens in order of first appearance, and how often each occurs.
fn count_distinct(sequence: &[Token]) -> (Vec<Token>, Vec<usize>) {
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
