//! The random choices behind a level.

use rustc_hash::FxHashMap;

use crate::random::Random;

/// Each level has random numbers of its own, so it is the same whether it is made alone or in a
/// pack.
pub(super) fn level_random(seed: u64, distance: usize) -> Random {
    Random::new(Random::new(seed).next_u64().wrapping_add(distance as u64))
}

/// A uniform choice of `count` of the `len` items, or all of them, in a uniform order. It passes
/// over the items once, and keeps only the chosen.
pub(super) fn choose<T>(
    mut items: impl Iterator<Item = T>,
    len: usize,
    count: usize,
    random: &mut Random,
) -> Vec<T> {
    let mut wanted: Vec<(usize, usize)> =
        draw_indexes(len, count, random).into_iter().zip(0..).collect();
    wanted.sort_by_key(|&(index, _)| index);
    let mut by_turn: Vec<Option<T>> = std::iter::repeat_with(|| None).take(wanted.len()).collect();
    let mut passed = 0;
    for (index, turn) in wanted {
        by_turn[turn] = items.nth(index - passed);
        passed = index + 1;
    }
    by_turn.into_iter().flatten().collect()
}

/// The first `count` steps of a Fisher-Yates shuffle of `0..len`.
fn draw_indexes(len: usize, count: usize, random: &mut Random) -> Vec<usize> {
    // Only the entries that have been moved are stored. Any other is its own index.
    let mut moved: FxHashMap<usize, usize> = FxHashMap::default();
    let draw = |turn: usize| {
        let pick = turn + random.below(len - turn);
        let displaced = moved.get(&turn).copied().unwrap_or(turn);
        moved.insert(pick, displaced).unwrap_or(pick)
    };
    (0..count.min(len)).map(draw).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_ordered_choice_is_about_as_likely() {
        let (mut seen, mut random) = (FxHashMap::default(), Random::new(1));
        for _ in 0..6000 {
            *seen.entry(choose(0..4, 4, 2, &mut random)).or_insert(0) += 1;
        }
        assert_eq!(seen.len(), 12);
        assert!(
            seen.iter().all(|(pair, n)| pair[0] != pair[1] && (420..580).contains(n)),
            "{seen:?}"
        );
        assert_eq!(choose(0..3, 3, 9, &mut random).len(), 3);
    }
}
