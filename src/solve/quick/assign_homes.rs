//! Chooses a home for each token where labels repeat.

use rustc_hash::FxHashMap;

use crate::outcome::Stop;
use crate::random::Random;
use crate::solve::quick::beam::crow_distances::Spans;
use crate::solve::quick::workspace::{Label, Yard};

/// With how many others a token tries to exchange homes, for each that has its label and at most.
const TRIES: (usize, usize) = (4, 1000);

/// The home of the token on each open cell. Tokens at home stay, and the others take the nearest
/// home that is still free.
pub(crate) fn assign(yard: &mut Yard) -> Vec<usize> {
    let mut places: FxHashMap<Label, Vec<usize>> = FxHashMap::default();
    for cell in (0..yard.open).filter(|&cell| yard.tokens[cell] != yard.goal[cell]) {
        places.entry(yard.goal[cell]).or_default().push(cell);
    }
    let mut taken = vec![false; yard.open];
    let home = |cell: usize| match yard.tokens[cell] {
        label if label == yard.goal[cell] => cell,
        label if places[&label].len() == 1 => places[&label][0],
        label => {
            let is_free = |c: usize| yard.goal[c] == label && yard.tokens[c] != label && !taken[c];
            let home =
                yard.search.find(&yard.graph, &[cell], |c| c < yard.open, |v| is_free(v.cell));
            let home = home.expect("the open cells hold what their goal does").cell;
            taken[home] = true;
            home
        }
    };
    (0..yard.open).map(home).collect()
}

/// Lets equal tokens exchange homes wherever that lowers the sum of their squared spans from home.
pub(crate) fn untangle(homes: &mut [usize], yard: &Yard, spans: &Spans) -> Result<(), Stop> {
    let mut cells: Vec<usize> = (0..homes.len()).collect();
    cells.sort_by_key(|&cell| yard.tokens[cell]);
    let mut random = Random::new(0);
    let cost = |cell, home| spans.between(cell, home).pow(2);
    for twins in cells.chunk_by(|&a, &b| yard.tokens[a] == yard.tokens[b]) {
        for _ in 0..(TRIES.0 * (twins.len() - 1)).min(TRIES.1) {
            yard.budget.check()?;
            for &a in twins {
                let b = twins[random.below(twins.len())];
                if cost(a, homes[b]) + cost(b, homes[a]) < cost(a, homes[a]) + cost(b, homes[b]) {
                    homes.swap(a, b);
                }
            }
        }
    }
    Ok(())
}
