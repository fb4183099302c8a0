//! Chooses a home for each token where labels repeat.

use rustc_hash::FxHashMap;

use super::yard::{BLANK, Label, Yard};

/// The home of the token on each open cell. Tokens at home stay, and the others take the nearest
/// home that is still free.
pub(super) fn assign(yard: &mut Yard) -> Vec<Option<usize>> {
    let mut places: FxHashMap<Label, Vec<usize>> = FxHashMap::default();
    for cell in (0..yard.open).filter(|&cell| yard.tokens[cell] != yard.goal[cell]) {
        places.entry(yard.goal[cell]).or_default().push(cell);
    }
    let mut taken = vec![false; yard.open];
    let home = |cell: usize| match yard.tokens[cell] {
        BLANK => None,
        label if label == yard.goal[cell] => Some(cell),
        label if places[&label].len() == 1 => Some(places[&label][0]),
        label => {
            let is_free = |c: usize| yard.goal[c] == label && yard.tokens[c] != label && !taken[c];
            let home =
                yard.search.find(&yard.graph, &[cell], |c| c < yard.open, |v| is_free(v.cell));
            home.map(|home| home.cell).inspect(|&home| taken[home] = true)
        }
    };
    (0..yard.open).map(home).collect()
}
