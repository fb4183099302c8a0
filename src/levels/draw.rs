//! The random choices behind a level.

use rustc_hash::FxHashMap;

use crate::random::Random;

/// Each level has a stream of its own, so it is the same whether it is made alone or in a pack.
pub(super) fn stream(seed: u64, distance: usize) -> Random {
    Random::new(Random::new(seed).next_u64().wrapping_add(distance as u64))
}

/// A uniform choice of `count` of the `len` items, or all of them, in a uniform order.
pub(super) fn choose<T>(
    items: impl Iterator<Item = T>,
    len: usize,
    count: usize,
    random: &mut Random,
) -> Vec<T> {
    // The first steps of a Fisher-Yates shuffle, which stores only the entries that it moves.
    let mut moved = FxHashMap::default();
    let mut draw = |turn: usize| {
        let (pick, first) = (turn + random.below(len - turn), moved.get(&turn).copied());
        moved.insert(pick, first.unwrap_or(turn)).unwrap_or(pick)
    };
    let mut wanted: Vec<_> = (0..count.min(len)).map(|turn| (draw(turn), turn)).collect();
    wanted.sort_unstable();

    let (mut items, mut passed) = (items, 0);
    let mut fetch = |(index, turn): (usize, usize)| {
        let skipped = index - std::mem::replace(&mut passed, index + 1);
        Some((turn, items.nth(skipped)?))
    };
    let mut chosen: Vec<_> = wanted.into_iter().filter_map(&mut fetch).collect();
    chosen.sort_unstable_by_key(|&(turn, _)| turn);
    chosen.into_iter().map(|(_, item)| item).collect()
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
