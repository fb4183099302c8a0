//! The parity and the rotations of a sequence.

/// Whether sorting these distinct values takes an odd number of exchanges.
pub(crate) fn is_odd<T: Ord>(values: &[T]) -> bool {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_unstable_by_key(|&index: &usize| &values[index]);
    // Undo that permutation cycle by cycle: each exchange puts one index in its place.
    let mut odd = false;
    for index in 0..order.len() {
        while order[index] != index {
            let other = order[index];
            order.swap(index, other);
            odd = !odd;
        }
    }
    odd
}

/// Each amount by which `tokens`, rotated left, equal `goal`, in rising order.
///
/// These are the places at which `goal` occurs in `tokens` written twice, which the algorithm of
/// Knuth, Morris and Pratt finds in linear time.
pub(crate) fn rotations<T: Eq>(goal: &[T], tokens: &[T]) -> impl Iterator<Item = usize> {
    let size = goal.len();
    // By `end`: the length of the longest proper prefix of `goal[..=end]` that also ends it.
    let mut borders = vec![0; size];
    for end in 1..size {
        borders[end] = extend_match(goal, &borders, borders[end - 1], &goal[end]);
    }
    // Leaving out the very last token keeps a whole turn from counting again.
    let twice = tokens.iter().cycle().take((2 * size).saturating_sub(1));
    let mut matched = 0;
    twice.enumerate().filter_map(move |(end, next): (usize, &T)| {
        matched = extend_match(goal, &borders, matched, next);
        (matched == size).then(|| end + 1 - size)
    })
}

/// Given a text that ends in the first `matched` items of `pattern` and in no more of them: how
/// many it ends in once `next` is added.
fn extend_match<T: Eq>(pattern: &[T], borders: &[usize], mut matched: usize, next: &T) -> usize {
    while matched == pattern.len() || (matched > 0 && pattern[matched] != *next) {
        matched = borders[matched - 1];
    }
    matched + usize::from(pattern[matched] == *next)
}
