//! The last few cells, by breadth-first search from both ends.

use rustc_hash::FxHashMap;

use crate::solve::quick::workspace::{BLANK, Label, Yard};

/// The most open cells that are searched.
pub(crate) const MOST_CELLS: usize = 9;

/// A position at four bits a cell, and where its blank is.
type State = (u64, usize);

/// Finishes the open cells, which have one blank, in the fewest slides among them.
pub(crate) fn solve(yard: &mut Yard) {
    let ends = [&yard.tokens, &yard.goal].map(|labels| pack(&labels[..yard.open], &yard.goal));
    // Each side knows, for every position it has seen, where the blank came from.
    let mut seen = ends.map(|(cells, blank)| FxHashMap::from_iter([(cells, blank)]));
    let mut fronts = ends.map(|end| vec![end]);
    let mut side = 0;
    let meeting = loop {
        if let Some(&state) = fronts[side].iter().find(|s| seen[1 - side].contains_key(&s.0)) {
            break state;
        }
        side = usize::from(fronts[1].len() < fronts[0].len());
        assert!(!fronts[side].is_empty(), "the core is solvable");
        for state in std::mem::take(&mut fronts[side]) {
            for after in yard.near(state.1).iter().map(|&next| step(state, next)) {
                seen[side].entry(after.0).or_insert_with(|| {
                    fronts[side].push(after);
                    state.1
                });
            }
        }
    };
    let [mut way, onward] = seen.map(|seen| {
        let back =
            |&state: &State| (seen[&state.0] != state.1).then(|| step(state, seen[&state.0]));
        std::iter::successors(Some(meeting), back).map(|state| state.1).collect::<Vec<_>>()
    });
    way.reverse();
    way.extend(&onward[1..]);
    yard.walk(&way);
}

fn pack(labels: &[Label], goal: &[Label]) -> State {
    let code = |label| match goal.iter().position(|&home| home == label) {
        Some(home) if label != BLANK => home as u64 + 1,
        _ => 0,
    };
    let cells = labels.iter().rev().fold(0, |cells, &label| cells << 4 | code(label));
    (cells, labels.iter().take_while(|&&label| label != BLANK).count())
}

fn step((cells, blank): State, next: usize) -> State {
    let token = cells >> (4 * next) & 0xF;
    (cells ^ token << (4 * next) ^ token << (4 * blank), next)
}
