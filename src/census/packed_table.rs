//! Every distance of a small board, in a form that a few lines of script can read.

use super::arrangements::{Arrangements, Unranker};
use super::{Distances, size};
use crate::host::Budget;
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::slide::{Position, Token};

const ENTRIES_PER_BYTE: u64 = 4;

/// The entry of a position that cannot reach the goal.
const UNSOLVABLE: u8 = 3;

/// The distances for a script to look up, unless they would take more than `most_bytes`, or more
/// than seconds to find.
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
    if !size::is_feasible(puzzle) {
        return Ok(None);
    }
    let counts = puzzle.goal().tally();
    let entries = size::arrangements(counts.iter().copied());
    let bytes = entries.div_ceil(ENTRIES_PER_BYTE);
    if bytes > most_bytes as u64 {
        return Ok(None);
    }
    let distances = Distances::all(puzzle, budget)?;
    let arrangements = Arrangements::new(&counts);
    let mut unranker = Unranker::new(&arrangements);
    unranker.prepare(0, false);
    let mut table = vec![0; bytes as usize];
    for rank in 0..entries {
        budget.check_at(rank as usize)?;
        let position = Position::new(unranker.labels(rank).map(Token::new).collect());
        let entry = distances.residue(&position).unwrap_or(UNSOLVABLE);
        table[(rank / ENTRIES_PER_BYTE) as usize] |= entry << (2 * (rank % ENTRIES_PER_BYTE));
    }
    Ok(Some(table))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::census::layers::Layers;
    use crate::host::Limits;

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
