//! Fills an ear with one blank. Its tokens enter one behind another, like a train.
//!
//! The open cells are those older than the ear, no one of which disconnects them, and the blank
//! is among them between turns.

use crate::outcome::Stop;
use crate::solve::quick::construct::router::Router;
use crate::solve::quick::ears::Ear;
use crate::solve::quick::workspace::{Label, Yard};

/// Puts `train` on the first cells of the ear. Whatever the position, the ear turns forward once
/// more than back for each token, and all other slides are among the open cells.
pub(crate) fn load(
    yard: &mut Yard,
    router: &mut Router,
    ear: &Ear,
    train: &[Label],
) -> Result<(), Stop> {
    for (loaded, &label) in train.iter().rev().enumerate() {
        let at = if yard.tokens[..yard.open].contains(&label) {
            yard.nearest(ear.entry, |_, found| found == label)
        } else {
            let at = ear.cells.clone().skip(loaded).rfind(|&cell| yard.tokens[cell] == label);
            unload(yard, router, ear, at.expect("the ear holds what the open cells lack"))?
        };
        router.route(yard, at, ear.entry)?;
        turn(yard, ear, true, Some(ear.entry));
    }
    Ok(())
}

/// Turns the ear until the token on `at` comes out, parks it, and turns the ear back.
fn unload(yard: &mut Yard, router: &mut Router, ear: &Ear, at: usize) -> Result<usize, Stop> {
    for _ in at..ear.cells.end {
        yard.poll()?;
        turn(yard, ear, true, None);
    }
    let siding = yard.near(ear.exit).iter().copied().find(|&cell| cell != ear.entry);
    let siding = siding.expect("every open cell has two open neighbours");
    router.route(yard, ear.exit, siding)?;
    for _ in at..ear.cells.end {
        yard.poll()?;
        turn(yard, ear, false, Some(siding));
    }
    Ok(siding)
}

/// Moves every token of the ear one cell along, by walking the blank through it the other way.
fn turn(yard: &mut Yard, ear: &Ear, forward: bool, held: Option<usize>) {
    let mut way: Vec<usize> = [ear.entry].into_iter().chain(ear.cells.clone()).collect();
    way.push(ear.exit);
    if forward {
        way.reverse();
    }
    yard.empty(way[0], held);
    yard.walk(&way);
}
