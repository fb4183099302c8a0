//! The distance of every position, at two bits each.
//!
//! A move changes the distance by at most one, so the distance modulo 3 is enough to tell which
//! moves lead nearer. Following them gives a shortest solution, and with it the distance.

use super::layers::Layers;
use super::listed::Listed;
use super::ranking::Ranking;
use crate::host::{Budget, Limits};
use crate::outcome::{Outcome, Stop};
use crate::puzzle::Puzzle;
use crate::slide::{Position, Push, Slide};

/// The exact distance from the goal of every position of a small board.
///
/// ```
/// use movegraph::{Limits, Puzzle, census::Distances};
///
/// let puzzle = Puzzle::bundled("eight")?;
/// let distances = Distances::new(&puzzle, &Limits::default()).found().unwrap();
/// let mut position = puzzle.read_position("8 6 7/2 5 4/3 _ 1")?;
/// assert_eq!(distances.distance(&position), Some(31));
/// position.apply(distances.best_slide(&position).unwrap());
/// assert_eq!(distances.distance(&position), Some(30));
/// # Ok::<(), movegraph::Error>(())
/// ```
pub struct Distances {
    puzzle: Puzzle,
    table: Table,
}

enum Table {
    Ranked(Residues),
    Listed(Listed),
}

struct Residues {
    ranking: Ranking,
    /// A code of two bits for each rank: one more than the distance modulo 3, or 0 where the search
    /// never came. Each entry holds the low bits of 64 ranks, and then their high bits.
    codes: Vec<[u64; 2]>,
    counts: Vec<u64>,
}

impl Distances {
    const BITS_PER_CODE: u64 = 2;

    /// Takes a census and keeps it. That needs four bits a position, and two once it is done. For blocks it
    /// knows the positions that the start can reach, and lists them.
    pub fn new(puzzle: &Puzzle, limits: &Limits) -> Outcome<Self> {
        match puzzle.is_searched_as_blocks() {
            true => Listed::of(puzzle, |_| false, &limits.start())
                .map(|all| Self::of_listed(puzzle, all))
                .into(),
            false => Self::all(puzzle, &limits.start()).into(),
        }
    }

    pub(crate) fn of_listed(puzzle: &Puzzle, listed: Listed) -> Self {
        Self { puzzle: puzzle.clone(), table: Table::Listed(listed) }
    }

    /// The list of its positions, if it has one.
    pub(crate) fn listed(&self) -> Option<&Listed> {
        if let Table::Listed(listed) = &self.table { Some(listed) } else { None }
    }

    fn residues(&self) -> Option<&Residues> {
        if let Table::Ranked(residues) = &self.table { Some(residues) } else { None }
    }

    pub(crate) fn all(puzzle: &Puzzle, budget: &Budget) -> Result<Self, Stop> {
        let (all, stop) = Self::up_to(usize::MAX, puzzle, budget, |_: &Layers| Ok(()))?;
        stop.map_or(Ok(all), Err)
    }

    /// The distances up to `most`. Each layer is shown to `visit` on the way. If time or memory
    /// runs out after the search has begun, it returns the distances so far with that limit.
    pub(crate) fn up_to(
        most: usize,
        puzzle: &Puzzle,
        budget: &Budget,
        mut visit: impl FnMut(&Layers) -> Result<(), Stop>,
    ) -> Result<(Self, Option<Stop>), Stop> {
        let ranking = Ranking::new(puzzle, Layers::BITS_PER_RANK + Self::BITS_PER_CODE, budget)?;
        let mut layers = Layers::new(&ranking, puzzle, budget)?;
        let mut codes = vec![[0; 2]; layers.words().len()];
        loop {
            let code = layers.distance() as u64 % 3 + 1;
            for ([low, high], word) in codes.iter_mut().zip(layers.words()) {
                *low |= word * (code & 1);
                *high |= word * (code >> 1);
            }
            let is_last = layers.distance() == most;
            let goes_on = visit(&layers).and_then(|()| Ok(!is_last && layers.advance(budget)?));
            if goes_on != Ok(true) {
                let counts = layers.into_counts();
                let table = Table::Ranked(Residues { ranking, codes, counts });
                return Ok((Self { puzzle: puzzle.clone(), table }, goes_on.err()));
            }
        }
    }

    /// The number of positions at each distance, from 0 to the greatest.
    pub fn counts(&self) -> &[u64] {
        match &self.table {
            Table::Ranked(residues) => &residues.counts,
            Table::Listed(listed) => listed.counts(),
        }
    }

    /// The fewest moves that reach the goal, unless none do.
    pub fn distance(&self, position: &Position) -> Option<usize> {
        self.solve(position).map(|slides| self.puzzle.length(&slides))
    }

    /// The first slide of a shortest solution, unless the position is the goal or cannot reach it.
    pub fn best_slide(&self, position: &Position) -> Option<Slide> {
        match self.listed() {
            Some(listed) => listed.solve(position)?.first().copied(),
            None => Some(self.best_move(position)?.first),
        }
    }

    fn best_move(&self, position: &Position) -> Option<Push> {
        // Modulo 3, adding 2 takes away 1.
        let nearer = (self.residue(position)? + 2) % 3;
        let pushes = self.puzzle.pushes();
        let is_best = |&push: &Push| self.residue(&pushes.applied(push, position)) == Some(nearer);
        pushes.of(position).find(is_best)
    }

    /// A shortest solution, unless there is none.
    pub fn solve(&self, position: &Position) -> Option<Vec<Slide>> {
        if let Some(listed) = self.listed() {
            return listed.solve(position);
        }
        let (pushes, mut position) = (self.puzzle.pushes(), position.clone());
        let mut slides = Vec::new();
        while let Some(push) = self.best_move(&position) {
            pushes.apply(push, &mut position);
            slides.extend(pushes.slides(push));
        }
        self.puzzle.is_solved(&position).then_some(slides)
    }

    /// Whether `position` has a solution of exactly `distance` moves, given that it has none
    /// shorter and has one at most two moves longer.
    pub(crate) fn is_at(&self, position: &Position, distance: usize) -> bool {
        match self.listed() {
            Some(listed) => listed.is_at(position, distance),
            None => self.residue(position) == Some((distance % 3) as u8),
        }
    }

    /// The position that has one of the ranks that [`Self::up_to`] showed.
    pub(crate) fn position(&self, rank: u64) -> Position {
        self.residues().expect("it showed ranks").ranking.position(rank)
    }

    /// The distance modulo 3, if the search came to this position.
    pub(super) fn residue(&self, position: &Position) -> Option<u8> {
        let Residues { ranking, codes, .. } = self.residues()?;
        let rank = ranking.rank(position)?;
        let bit = |word: u64| (word >> (rank % 64)) as u8 & 1;
        let [low, high] = codes[(rank / 64) as usize].map(bit);
        (2 * high + low).checked_sub(1)
    }
}

impl std::fmt::Debug for Distances {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Distances").field("counts", &self.counts()).finish_non_exhaustive()
    }
}
