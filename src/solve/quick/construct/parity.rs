//! Makes sure that a board with one blank is never left with an odd permutation, which it could not
//! solve.
//!
//! Parity can be changed in two ways: by walking the blank round an odd cycle, or by letting two
//! equal tokens exchange homes. As ears are closed, the open cells may lose both. The ear that
//! takes away the last must therefore be filled so as to leave the right parity behind.

use rustc_hash::FxHashSet;

use super::fill_ear_one_blank;
use super::router::Router;
use crate::graph::Visit;
use crate::outcome::Stop;
use crate::slide::Token;
use crate::slide::solvability::is_odd;
use crate::solve::quick::assign_homes::assign_homes;
use crate::solve::quick::ears::Ear;
use crate::solve::quick::workspace::Workspace;

/// The first cell, in the order of growth, that lets parity change: it completes an odd cycle, or
/// repeats a token of the goal. If no open cell does, this is their number.
pub(super) fn first_free_cell(space: &Workspace) -> usize {
    let mut colours = vec![false; space.open];
    let mut seen = FxHashSet::default();
    for cell in 0..space.open {
        let older = space.graph.below(cell, cell);
        colours[cell] = older.first().is_some_and(|&first: &usize| !colours[first]);
        let completes_odd_cycle = older.iter().any(|&old: &usize| colours[old] == colours[cell]);
        if completes_odd_cycle || !seen.insert(space.goal[cell]) {
            return cell;
        }
    }
    space.open
}

/// Fills and closes the ear that holds [`first_free_cell`], and leaves the right parity behind.
pub(super) fn fill_ear_and_set_right(
    space: &mut Workspace,
    router: &mut Router,
    ear: &Ear,
) -> Result<(), Stop> {
    let equal_homes = make_tokens_distinct(space);
    let slides_before = space.slides.len();
    fill_ear_one_blank::fill(space, router, ear)?;
    // That may have taken a short cut. Filling the ear in full changes parity in the same way from
    // every position, so it is right either as things stood or after a flip.
    for flip_first in [false, true] {
        if is_right(space) {
            break;
        }
        space.take_back(slides_before);
        space.open = ear.cells.end;
        fill_ear_one_blank::take_blank_out(space, ear);
        if flip_first {
            flip(space, equal_homes);
        }
        fill_ear_one_blank::fill_in_full(space, router, ear)?;
    }
    Ok(())
}

/// Names every open token after a home of its own, so that the position has a parity. Returns two
/// homes that were for equal tokens, if there were any.
pub(super) fn make_tokens_distinct(space: &mut Workspace) -> Option<[usize; 2]> {
    let mut homes: Vec<usize> = (0..space.open).collect();
    homes.sort_by_key(|&home: &usize| space.goal[home].index());
    let equal = homes.windows(2).find(|pair: &&[usize]| space.goal[pair[0]] == space.goal[pair[1]]);
    for (cell, home) in assign_homes(space).into_iter().enumerate() {
        if !space.is_blank(cell) {
            let token = Token::new(home + 1);
            space.tokens[cell] = token;
            space.goal[home] = token;
        }
    }
    equal.map(|pair: &[usize]| [pair[0], pair[1]])
}

/// Whether the open tokens, all different, would be an even permutation of the goal after the
/// blank took a shortest path home. Each slide on that path is one exchange.
pub(super) fn is_right(space: &mut Workspace) -> bool {
    let slides_home = space.path_from_nearest(space.blank_home(), Token::BLANK).len() - 1;
    let is_odd_now = is_odd(&space.tokens[..space.open]) != is_odd(&space.goal[..space.open]);
    is_odd_now == (slides_home % 2 == 1)
}

/// Exchanges the homes of two equal tokens, or else walks the blank round an odd cycle and back.
pub(super) fn flip(space: &mut Workspace, equal_homes: Option<[usize; 2]>) {
    match equal_homes {
        Some([a, b]) => space.goal.swap(a, b),
        None => {
            let walk = odd_closed_walk(space, space.blank());
            space.walk_blank(&walk);
        }
    }
}

/// A shortest walk of odd length from `start` back to it. It goes out to an edge whose ends are
/// equally far from `start`, crosses that, and returns.
fn odd_closed_walk(space: &mut Workspace, start: usize) -> Vec<usize> {
    let open = space.open;
    let visits = space.search.flood(&space.graph, &[start], |cell: usize| cell < open).to_vec();
    let depth = |cell: usize| space.search.visit(cell).map(|visit: Visit<usize>| visit.depth);
    let edge = visits.iter().find_map(|visit: &Visit<usize>| {
        let mut neighbours = space.open_neighbours(visit.vertex).iter().copied();
        let other = neighbours.find(|&next: &usize| depth(next) == Some(visit.depth))?;
        Some((visit.vertex, other))
    });
    let (a, b) = edge.expect("where all tokens differ, only an odd cycle lets parity change");
    [space.search.path_to(a), space.search.path_back(b)].concat()
}
