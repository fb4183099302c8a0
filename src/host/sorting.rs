//! One sort for many types. The standard library compiles some kilobytes for each type and key that
//! it sorts by, and a page carries them all.

/// Sorts `items` by `key`, and keeps equal ones in their order. It takes 16 bytes for each.
pub(crate) fn sort_by_number<T>(items: &mut [T], key: impl Fn(&T) -> u64) {
    let keyed = |(place, item): (u128, &T)| u128::from(key(item)) << 64 | place;
    let keys: Vec<u128> = (0..).zip(items.iter()).map(keyed).collect();
    exchange_into_order(keys, &mut |a: usize, b: usize| items.swap(a, b));
}

/// Sorts `keys`, whose low halves are their places, and makes the same permutation by `exchange`.
fn exchange_into_order(mut keys: Vec<u128>, exchange: &mut dyn FnMut(usize, usize)) {
    keys.sort_unstable();
    for start in 0..keys.len() {
        // Each place of a cycle takes its item in turn, and is then marked as its own source.
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut keys[place], place as u128) as usize;
            if source == start {
                break;
            }
            exchange(place, source);
            place = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn it_is_a_stable_sort() {
        let mut random = Random::new(1);
        for length in 0..200 {
            let mut items = Vec::from_iter((0..length).map(|place| (random.below(20), place)));
            let mut expected = items.clone();
            expected.sort();
            sort_by_number(&mut items, |&(key, _)| key as u64);
            assert_eq!(items, expected);
        }
    }
}
