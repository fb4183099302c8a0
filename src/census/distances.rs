//! The distance of every position, at two bits each.
//!
//! A slide changes the distance by at most one, so the distance modulo 3 is enough to tell which
//! slides lead nearer. Following them gives a shortest solution, and with it the distance.

use super::layers::Layers;
use super::ranking::Ranking;
use crate::host::{Budget, Limits};
use crate::outcome::{Outcome, Stop};
use crate::puzzle::Puzzle;
use crate::slide::{Position, Slide};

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
    ranking: Ranking,
    /// For 64 ranks at a time, the low and the high bits of one more than the distance modulo 3.
    /// Zero means that the search never came there.
    marks: Vec<[u64; 2]>,
    counts: Vec<u64>,
}

impl Distances {
    /// Takes a census and keeps it. That needs four bits a position, and two once it is done.
    pub fn new(puzzle: &Puzzle, limits: &Limits) -> Outcome<Self> {
        Self::up_to(usize::MAX, puzzle, &limits.start(), |_| Ok(())).into()
    }

    /// The distances up to `most`. Each layer is shown to `visit` on the way.
    pub(crate) fn up_to(
        most: usize,
        puzzle: &Puzzle,
        budget: &Budget,
        mut visit: impl FnMut(&Layers) -> Result<(), Stop>,
    ) -> Result<Self, Stop> {
        let ranking = Ranking::new(puzzle, 4, budget)?;
        let mut layers = Layers::new(&ranking, puzzle.goal());
        let mut marks = vec![[0; 2]; layers.words().len()];
        loop {
            let mark = layers.distance() as u64 % 3 + 1;
            for ([low, high], word) in marks.iter_mut().zip(layers.words()) {
                *low |= word * (mark & 1);
                *high |= word * (mark >> 1);
            }
            visit(&layers)?;
            if layers.distance() == most || !layers.advance(budget)? {
                let counts = layers.into_counts();
                return Ok(Self { puzzle: puzzle.clone(), ranking, marks, counts });
            }
        }
    }

    /// The number of positions at each distance, from 0 to the greatest.
    pub fn counts(&self) -> &[u64] {
        &self.counts
    }

    /// The fewest slides that reach the goal, unless none do.
    pub fn distance(&self, position: &Position) -> Option<usize> {
        self.solve(position).map(|slides| slides.len())
    }

    /// The first slide of a shortest solution, unless the position is the goal or cannot reach it.
    pub fn best_slide(&self, position: &Position) -> Option<Slide> {
        let nearer = (self.residue(position)? + 2) % 3;
        position.slides(self.puzzle.board()).find(|&slide| {
            let mut after = position.clone();
            after.apply(slide);
            self.residue(&after) == Some(nearer)
        })
    }

    /// A shortest solution, unless there is none.
    pub fn solve(&self, position: &Position) -> Option<Vec<Slide>> {
        let (mut position, mut slides) = (position.clone(), Vec::new());
        while let Some(slide) = self.best_slide(&position) {
            position.apply(slide);
            slides.push(slide);
        }
        (position == *self.puzzle.goal()).then_some(slides)
    }

    /// The position that has one of the ranks that [`Self::up_to`] showed.
    pub(crate) fn position(&self, rank: u64) -> Position {
        self.ranking.position(rank)
    }

    /// The distance modulo 3.
    fn residue(&self, position: &Position) -> Option<u8> {
        let rank = self.ranking.rank(position)?;
        let [low, high] = self.marks[(rank / 64) as usize].map(|bits| (bits >> (rank % 64)) & 1);
        ((2 * high + low) as u8).checked_sub(1)
    }
}

impl std::fmt::Debug for Distances {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Distances").field("counts", &self.counts).finish_non_exhaustive()
    }
}

/// The distances for a script to look up, unless they would take more than `most_bytes`.
///
/// Entry `r` is the two bits from bit `2 * (r % 4)` of byte `r / 4`: the distance modulo 3, or 3
/// where the goal cannot be reached. `r` is the lexicographic rank of a position's token indexes,
/// in reading order, among all their arrangements:
///
/// ```js
/// let rank = 0, ways = 1;
/// for (let i = tokens.length - 1; i >= 0; i--) {
///   const rest = tokens.slice(i);
///   ways = (ways * rest.length) / rest.filter((token) => token === tokens[i]).length;
///   rank += (ways * rest.filter((token) => token < tokens[i]).length) / rest.length;
/// }
/// ```
pub(crate) fn table(
    puzzle: &Puzzle,
    most_bytes: usize,
    budget: &Budget,
) -> Result<Option<Vec<u8>>, Stop> {
    use super::arrangements::{Arrangements, Cursor};
    use super::size;
    use crate::slide::Token;

    let counts = puzzle.goal().tally();
    let entries = size::multinomial(counts.iter().copied());
    if entries.div_ceil(4) > most_bytes as u64 || !size::is_feasible(puzzle) {
        return Ok(None);
    }
    let distances = Distances::up_to(usize::MAX, puzzle, budget, |_| Ok(()))?;
    let arrangements = Arrangements::new(&counts, false, 1);
    let mut cursor = Cursor::new(&arrangements);
    cursor.cover(0, false);
    let mut table = vec![0; entries.div_ceil(4) as usize];
    for rank in 0..entries {
        if rank % 1024 == 0 {
            budget.check()?;
        }
        let position = Position::new(cursor.labels(rank).map(Token::new).collect());
        table[(rank / 4) as usize] |= distances.residue(&position).unwrap_or(3) << (2 * (rank % 4));
    }
    Ok(Some(table))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;

    #[test]
    fn the_table_follows_its_documented_ranking() {
        let numbered = Puzzle::new(Board::rectangle(3, 2, "adjacent").unwrap());
        for puzzle in [numbered.with_goal("b a b/_ c _").unwrap(), numbered] {
            let budget = Limits::default().start();
            assert_eq!(table(&puzzle, 10, &budget), Ok(None));
            let table = table(&puzzle, 180, &budget).unwrap().unwrap();
            let entry = |rank: usize| usize::from(table[rank / 4] >> (2 * (rank % 4)) & 3);
            let mut ranks = Vec::new();
            let visit = |layers: &Layers| {
                ranks.extend(layers.ranks());
                Ok(())
            };
            let distances = Distances::up_to(usize::MAX, &puzzle, &budget, visit).unwrap();
            for position in ranks.iter().map(|&rank| distances.position(rank)) {
                let (mut rank, mut ways) = (0, 1);
                for rest in (0..6).rev().map(|i| &position.tokens()[i..]) {
                    ways = ways * rest.len() / rest.iter().filter(|&&t| t == rest[0]).count();
                    rank += ways * rest.iter().filter(|&&t| t < rest[0]).count() / rest.len();
                }
                assert_eq!(entry(rank), distances.distance(&position).unwrap() % 3);
            }
            assert_eq!((0..4 * table.len()).filter(|&rank| entry(rank) != 3).count(), ranks.len());
        }
    }
}
