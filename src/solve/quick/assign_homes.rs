//! Chooses a home for each token where labels repeat.

use rustc_hash::FxHashMap;

use super::workspace::Workspace;
use crate::graph::Visit;
use crate::slide::Token;

/// By open cell: the home of the token or blank on it. No two get the same. Those that are at home
/// stay, and the others take the nearest home that is still free.
pub(super) fn assign_homes(space: &mut Workspace) -> Vec<usize> {
    let Workspace { graph, tokens, goal, open, search, .. } = space;
    let mut unfilled_homes: FxHashMap<Token, Vec<usize>> = FxHashMap::default();
    for cell in (0..*open).filter(|&cell: &usize| tokens[cell] != goal[cell]) {
        unfilled_homes.entry(goal[cell]).or_default().push(cell);
    }
    let mut is_taken = vec![false; *open];
    let choose_home = |cell: usize| {
        let token = tokens[cell];
        if token == goal[cell] {
            return cell;
        }
        if let [only] = unfilled_homes[&token][..] {
            return only;
        }
        let is_free = |Visit { vertex: home, .. }: Visit<usize>| {
            goal[home] == token && tokens[home] != token && !is_taken[home]
        };
        let home = search.find(graph, &[cell], |next: usize| next < *open, is_free);
        let home = home.expect("the open cells hold what their goal does").vertex;
        is_taken[home] = true;
        home
    };
    (0..*open).map(choose_home).collect()
}
