//! Fills an ear with one blank.
//!
//! Walking the blank through the ear *shifts* it: every token in it moves one cell along, one comes
//! in at one end, and one drops out at the other. So the ear is filled like a queue, the token for
//! its last cell first. Each is brought to the ear's entry and shifted in. Either end may serve as
//! the entry, so the ear is known by its *track*: the entry, its own cells and the exit.
//!
//! Meanwhile the open cells are those older than the ear. They are a block, so a token can be
//! routed anywhere among them, and the blank is back among them after each shift.

use super::router::Router;
use crate::outcome::Stop;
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
    let backwards = ear.track().into_iter().rev().collect();
    router.shortest_attempt(space, &[ear.track(), backwards], load)
}

/// Moves the blank from an open ear to the older cells, unless it is there already.
pub(super) fn take_blank_out(space: &mut Workspace, ear: &Ear) {
    if let Some(blank) = ear.cells.clone().find(|&cell: &usize| space.is_blank(cell)) {
        space.send_blank_away(blank, |cell: usize| cell < ear.cells.start);
    }
}

/// Puts the goal's tokens in an ear that is not open.
///
/// Whatever the position, each token costs one more shift towards the exit than towards the entry,
/// and all other slides are among the open cells. `parity` relies on this.
fn load(space: &mut Workspace, router: &mut Router, track: &[usize]) -> Result<(), Stop> {
    let &[entry, ref cells @ .., exit] = track else { unreachable!("a track has two ends") };
    for &home in cells.iter().rev() {
        let token = space.goal[home];
        let at = if space.tokens[..space.open].contains(&token) {
            space.nearest(entry, token)
        } else {
            let depth = cells.iter().rev().position(|&cell| space.tokens[cell] == token);
            extract(space, router, track, depth.expect("the ear holds what the open cells lack"))?
        };
        router.route(space, at, entry)?;
        router.fetch_blank(space, &[exit], entry);
        shift(space, track, Towards::Exit, Some(entry));
    }
    Ok(())
}

/// Shifts the ear until the token that is `depth` cells from its last drops out, moves that token
/// aside, and shifts the ear back. Returns where the token now stands.
fn extract(
    space: &mut Workspace,
    router: &mut Router,
    track: &[usize],
    depth: usize,
) -> Result<usize, Stop> {
    for _ in 0..=depth {
        space.check_limits()?;
        shift(space, track, Towards::Exit, None);
    }
    let (entry, exit) = (track[0], track[track.len() - 1]);
    let aside = space.open_neighbours(exit).iter().find(|&&cell: &&usize| cell != entry);
    let aside = *aside.expect("every open cell has two open neighbours");
    router.route(space, exit, aside)?;
    for _ in 0..=depth {
        space.check_limits()?;
        shift(space, track, Towards::Entry, Some(aside));
    }
    Ok(aside)
}

/// Moves every token of the ear one cell along, by walking the blank through it the other way. On
/// its way to the ear, the blank goes round the cell that is `held`.
fn shift(space: &mut Workspace, track: &[usize], towards: Towards, held: Option<usize>) {
    let mut path = track.to_vec();
    if towards == Towards::Exit {
        path.reverse();
    }
    space.empty(path[0], held);
    space.walk_blank(&path);
}
