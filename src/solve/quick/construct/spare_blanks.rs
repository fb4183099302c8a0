//! Lets the methods for one blank solve a block that has several, by making dummies of the others.
//!
//! The slides of a dummy cost nothing. And either of two blanks may be the dummy, which settles
//! parity.

use super::parity;
use crate::solve::quick::workspace::{DUMMY, Workspace};

/// Makes a dummy of every blank but one, and of every blank in the goal but the first. The position
/// must be solvable, and stays so. Each cell but the first must have a neighbour with a lower number.
pub(super) fn make_dummies(space: &mut Workspace) {
    for tokens in [&mut space.tokens, &mut space.goal] {
        tokens.iter_mut().filter(|token| token.is_blank()).skip(1).for_each(|spare| *spare = DUMMY);
    }
    while parity::first_free_cell(space) == space.open && !parity::is_right(space) {
        try_other_blank(space);
    }
}

/// Works towards the other parity, where making a dummy of one of two blanks gave the wrong one.
///
/// Either blank may be the dummy. Changing over flips parity if they are an even number of moves
/// apart, as they are either now or after one slide.
fn try_other_blank(space: &mut Workspace) {
    let blank = space.blank();
    let path = space.path_from_nearest(blank, DUMMY);
    let (dummy, moves) = (path[0], path.len() - 1);
    if moves.is_multiple_of(2) {
        space.tokens.swap(blank, dummy);
    } else {
        let token = space.open_neighbours(blank).iter().find(|&&cell: &&usize| cell != dummy);
        space.slide(*token.expect("every cell has two neighbours"), blank);
    }
}
