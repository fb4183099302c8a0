//! Fills an ear with several blanks, even an ear whose two ends touch the same cell.
//!
//! The ear and a shortest path between its ends make a ring, which keeps the order of its tokens as
//! they are pushed round it. The ear is filled like a queue, the token for its last cell first. For
//! each token, those already loaded are pushed on by one cell. Then the token is routed to the
//! ear's first cell, which by itself is a dead end short enough for the blanks.
//!
//! A token that is wanted but lies deeper in the ear is first pushed round the ring and off it.

use super::router::Router;
use crate::outcome::Stop;
use crate::solve::quick::ears::Ear;
use crate::solve::quick::workspace::Workspace;

/// Finishes an ear, the last of the open cells, whose goal has no blank.
pub(super) fn fill(space: &mut Workspace, router: &mut Router, ear: &Ear) -> Result<(), Stop> {
    let first = ear.cells.start;
    for cell in ear.cells.clone().rev() {
        if space.is_blank(cell) {
            space.send_blank_away(cell, |other: usize| other < cell);
        }
    }
    space.open = first;
    let ring = EarRing::new(space, ear);
    router
        .shortest_attempt(space, &[ear.track()], |space, router, _| load(space, router, ear, &ring))
}

/// Puts the goal's tokens in an ear that is full and not open.
fn load(space: &mut Workspace, router: &mut Router, ear: &Ear, ring: &EarRing) -> Result<(), Stop> {
    let first = ear.cells.start;
    for (loaded, home) in ear.cells.clone().rev().enumerate() {
        let token = space.goal[home];
        ring.clear_way_off(space);
        let is_among_older = space.tokens[..first].contains(&token);
        let place_in_ear =
            (loaded..ear.cells.len()).find(|&place: &usize| space.tokens[first + place] == token);
        match (loaded, place_in_ear) {
            (0, None) => {}
            (0, Some(place)) => ring.move_queue(space, place, 0)?,
            (_, Some(place)) if !is_among_older => {
                let last_loaded = ring.take_off(space, place)?;
                ring.move_queue(space, last_loaded, 1)?;
            }
            _ => ring.move_queue(space, 0, 1)?,
        }
        space.open = first + 1;
        let at = space.nearest(first, token);
        router.route(space, at, first)?;
        space.open = first;
    }
    Ok(())
}

/// The ring through an ear. Its *places* count from the ear's first cell, and on through the ear.
struct EarRing {
    /// By place.
    cells: Vec<usize>,
    /// How many of the places are the ear's.
    ear_length: usize,
    /// A place outside the ear at which a token can leave the ring, and the cell to which it goes.
    junction: usize,
    off_ring: usize,
}

#[derive(Clone, Copy)]
enum RingDirection {
    Forward,
    Backward,
}

impl EarRing {
    /// The open cells must be those older than the ear.
    fn new(space: &mut Workspace, ear: &Ear) -> Self {
        let mut cells: Vec<usize> = ear.cells.clone().collect();
        cells.extend(space.shortest_path(ear.exit, ear.entry));
        let ear_length = ear.cells.len();
        let way_off = (ear_length..cells.len()).find_map(|place: usize| {
            let mut neighbours = space.open_neighbours(cells[place]).iter().copied();
            Some((place, neighbours.find(|cell: &usize| !cells.contains(cell))?))
        });
        let (junction, off_ring) =
            way_off.expect("the older cells are more than a path between the ends");
        Self { cells, ear_length, junction, off_ring }
    }

    /// Empties the junction and the cell off the ring. The ring then has a blank to turn with.
    fn clear_way_off(&self, space: &mut Workspace) {
        let junction = self.cells[self.junction];
        space.empty(junction, None);
        let emptied = space.fetch_blank(&[self.off_ring], None, |cell: usize| cell != junction);
        emptied.expect("there are two blanks");
    }

    /// The cells of one lap that starts at `place`.
    fn lap(&self, place: usize, direction: RingDirection) -> impl Iterator<Item = usize> {
        let size = self.cells.len();
        (0..size).map(move |steps: usize| match direction {
            RingDirection::Forward => self.cells[(place + steps) % size],
            RingDirection::Backward => self.cells[(place + size - steps) % size],
        })
    }

    /// Moves the token on `place` one place on, pushing those in its way. Returns how many moved.
    fn push(
        &self,
        space: &mut Workspace,
        place: usize,
        direction: RingDirection,
    ) -> Result<usize, Stop> {
        let moved =
            self.lap(place, direction).take_while(|&cell: &usize| !space.is_blank(cell)).count();
        let mut path: Vec<usize> = self.lap(place, direction).take(moved + 1).collect();
        path.reverse();
        space.walk_blank(&path);
        space.check_limits()?;
        Ok(moved)
    }

    /// Pushes the token on `start` round to the junction, and off the ring. Returns the place to
    /// which that has pushed the token on place 0, the last one loaded.
    fn take_off(&self, space: &mut Workspace, start: usize) -> Result<usize, Stop> {
        let mut last_loaded = 0;
        for place in start..self.junction {
            let moved = self.push(space, place, RingDirection::Forward)?;
            // The tokens that were pushed may reach all the way round into the ear again.
            if place + moved > self.cells.len() + last_loaded {
                last_loaded += 1;
            }
        }
        space.slide(self.cells[self.junction], self.off_ring);
        Ok(last_loaded)
    }

    /// Brings the token on `start` to `target`, and closes up the tokens after it until the rest of
    /// the ear is full.
    fn move_queue(&self, space: &mut Workspace, start: usize, target: usize) -> Result<(), Stop> {
        for place in start..target {
            self.push(space, place, RingDirection::Forward)?;
        }
        for place in (target + 1..=start).rev() {
            self.push(space, place, RingDirection::Backward)?;
        }
        for place in target + 1..self.ear_length {
            let onward = || self.lap(place, RingDirection::Forward);
            let gap = onward().take_while(|&cell: &usize| space.is_blank(cell)).count();
            space.walk_blank(&onward().take(gap + 1).collect::<Vec<usize>>());
        }
        Ok(())
    }
}
