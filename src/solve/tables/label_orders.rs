//! The orders in which a group's labels can stand on its cells: permutations of a multiset.
//!
//! An *order* is known by its rank in dictionary order. `counts` always says how many tokens bear
//! each label.

use super::cell_mask::{CellMask, binomial, contains, members};

/// How many orders there are: a multinomial coefficient.
pub(super) fn order_count(counts: &[usize]) -> usize {
    let mut tokens = 0;
    let mut orders = 1;
    for &count in counts {
        tokens += count;
        orders *= binomial(tokens, count) as usize;
    }
    orders
}

/// The order in which labels stand, given the cells of each.
pub(super) fn order_on(cells_by_label: &[CellMask]) -> u16 {
    let label_on = |cell: usize| {
        cells_by_label.iter().take_while(|&&cells| !contains(cells, cell)).count() as u8
    };
    let labels: Vec<u8> = members(cells_by_label.iter().sum()).map(label_on).collect();
    rank(&labels)
}

/// By old place, new place and order: the order once the token in the old place is taken out and
/// put back in the new one.
pub(super) fn reorderings(counts: &[usize]) -> Vec<u16> {
    let tokens: usize = counts.iter().sum();
    let orders = order_count(counts);
    let swaps = adjacent_swaps(counts);
    let mut reorderings = Vec::with_capacity(tokens * tokens * orders);
    for old in 0..tokens {
        for new in 0..tokens {
            let start = reorderings.len();
            reorderings.extend((0..orders).map(|order: usize| order as u16));
            // The token swaps with one neighbour after another, forwards or backwards.
            for place in (old..new).chain((new..old).rev()) {
                for order in &mut reorderings[start..] {
                    *order = swaps[place][usize::from(*order)];
                }
            }
        }
    }
    reorderings
}

/// By place and order: the order once the tokens in that place and the next are swapped.
fn adjacent_swaps(counts: &[usize]) -> Vec<Vec<u16>> {
    let repeated = |(label, &count): (u8, &usize)| std::iter::repeat_n(label, count);
    let mut labels: Vec<u8> = (0..).zip(counts).flat_map(repeated).collect();
    let mut swaps = vec![Vec::new(); labels.len() - 1];
    for _ in 0..order_count(counts) {
        for (place, swapped) in swaps.iter_mut().enumerate() {
            labels.swap(place, place + 1);
            swapped.push(rank(&labels));
            labels.swap(place, place + 1);
        }
        next_permutation(&mut labels);
    }
    swaps
}

fn rank(labels: &[u8]) -> u16 {
    // From the back: `ways` counts the rearrangements of the tail, and those that begin with a
    // smaller label come first.
    let mut rank = 0;
    let mut ways = 1;
    for start in (0..labels.len()).rev() {
        let tail = &labels[start..];
        let equal = tail.iter().filter(|&&label: &&u8| label == tail[0]).count();
        let smaller = tail.iter().filter(|&&label: &&u8| label < tail[0]).count();
        rank += ways * smaller / equal;
        ways = ways * tail.len() / equal;
    }
    rank as u16
}

/// Steps to the next order, if there is one.
fn next_permutation(labels: &mut [u8]) {
    if let Some(rise) = labels.windows(2).rposition(|pair: &[u8]| pair[0] < pair[1]) {
        labels[rise + 1..].reverse();
        let larger = labels[rise + 1..].partition_point(|&label: &u8| label <= labels[rise]);
        labels.swap(rise, rise + 1 + larger);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn orders_are_ranked_in_sequence_with_and_without_repeats() {
        for (mut labels, counts) in
            [(vec![0, 1, 2, 3, 4], &[1; 5][..]), (vec![0, 1, 1, 2, 2, 2], &[1, 2, 3])]
        {
            for order in 0..order_count(counts) {
                assert_eq!(usize::from(rank(&labels)), order);
                next_permutation(&mut labels);
            }
            assert!(labels.iter().rev().is_sorted());
        }
    }
}
