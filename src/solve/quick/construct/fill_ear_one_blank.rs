//! Fills an ear with one blank.
//!
//! Walking the blank through the ear *shifts* it: every token in it moves one cell along, one comes
//! in at one end, and one drops out at the other. So the ear is filled like a queue, the token for
//! its last cell first. Each is brought to the ear's entry and shifted in.
//!
//! Meanwhile the open cells are those older than the ear. They are a block, so a token can be
//! routed anywhere among them, and the blank is back among them after each shift.

use super::router::Router;
use crate::outcome::Stop;
use crate::slide::Token;
use crate::solve::quick::ears::Ear;
use crate::solve::quick::workspace::Workspace;

/// Which way the tokens of an ear move.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Towards {
    Entry,
    Exit,
}

/// Finishes and closes an ear, the last of the open cells.
pub(super) fn fill(space: &mut Workspace, router: &mut Router, ear: &Ear) -> Result<(), Stop> {
    if !ear.is_finished(space) {
        match ear.cells.len() {
            1 => router.bring_home(space, ear.cells.start)?,
            _ => fill_in_full(space, router, ear)?,
        }
    }
    space.open = ear.cells.start;
    Ok(())
}

/// As [`fill`], but shifts every token in, even if the ear is finished or has just one cell.
pub(super) fn fill_in_full(
    space: &mut Workspace,
    router: &mut Router,
    ear: &Ear,
) -> Result<(), Stop> {
    take_blank_out(space, ear);
    space.open = ear.cells.start;
    let tokens = space.goal[ear.cells.clone()].to_vec();
    load(space, router, ear, &tokens)
}

/// Moves the blank from an open ear to the older cells, unless it is there already.
pub(super) fn take_blank_out(space: &mut Workspace, ear: &Ear) {
    if let Some(blank) = ear.cells.clone().find(|&cell: &usize| space.is_blank(cell)) {
        space.send_blank_away(blank, |cell: usize| cell < ear.cells.start);
    }
}

/// Puts `tokens` on the first cells of an ear that is not open.
///
/// Whatever the position, each token costs one more shift towards the exit than towards the entry,
/// and all other slides are among the open cells. `parity` relies on this.
pub(super) fn load(
    space: &mut Workspace,
    router: &mut Router,
    ear: &Ear,
    tokens: &[Token],
) -> Result<(), Stop> {
    for (loaded, &token) in tokens.iter().rev().enumerate() {
        let at = if space.tokens[..space.open].contains(&token) {
            space.nearest(ear.entry, token)
        } else {
            let mut not_loaded = ear.cells.clone().skip(loaded);
            let inside = not_loaded.rfind(|&cell: &usize| space.tokens[cell] == token);
            extract(space, router, ear, inside.expect("the ear holds what the open cells lack"))?
        };
        router.route(space, at, ear.entry)?;
        shift(space, ear, Towards::Exit, Some(ear.entry));
    }
    Ok(())
}

/// Shifts the ear until the token on `at` drops out, moves that token aside, and shifts the ear
/// back. Returns where the token now stands.
fn extract(
    space: &mut Workspace,
    router: &mut Router,
    ear: &Ear,
    at: usize,
) -> Result<usize, Stop> {
    let shifts = ear.cells.end - at;
    for _ in 0..shifts {
        space.check_limits()?;
        shift(space, ear, Towards::Exit, None);
    }
    let aside = space.open_neighbours(ear.exit).iter().find(|&&cell: &&usize| cell != ear.entry);
    let aside = *aside.expect("every open cell has two open neighbours");
    router.route(space, ear.exit, aside)?;
    for _ in 0..shifts {
        space.check_limits()?;
        shift(space, ear, Towards::Entry, Some(aside));
    }
    Ok(aside)
}

/// Moves every token of the ear one cell along, by walking the blank through it the other way. On
/// its way to the ear, the blank goes round the cell that is `held`.
fn shift(space: &mut Workspace, ear: &Ear, towards: Towards, held: Option<usize>) {
    let mut path: Vec<usize> =
        [ear.entry].into_iter().chain(ear.cells.clone()).chain([ear.exit]).collect();
    if towards == Towards::Exit {
        path.reverse();
    }
    space.empty(path[0], held);
    space.walk_blank(&path);
}
