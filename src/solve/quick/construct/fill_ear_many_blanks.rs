//! Fills an ear with several blanks, even an ear whose two ends touch the same cell.
//!
//! The ear and a shortest way between its ends make a ring, which keeps the order of its tokens
//! as it turns. Each token is routed to the ear's first cell, which by itself is a dead end short
//! enough for the blanks, after the ring has carried the earlier ones on by one.

use crate::outcome::Stop;
use crate::solve::quick::construct::router::Router;
use crate::solve::quick::ears::Ear;
use crate::solve::quick::workspace::Yard;

/// Finishes an ear, the last of the open cells, whose goal has no blank.
pub(crate) fn load(yard: &mut Yard, router: &mut Router, ear: &Ear) -> Result<(), Stop> {
    let (first, end) = (ear.cells.start, ear.cells.end);
    for cell in ear.cells.clone().rev() {
        if yard.is_blank(cell) {
            yard.fill(cell, |other| other < cell);
        }
    }
    yard.open = first;
    let ring = Ring::new(yard, ear);
    for (loaded, home) in (first..end).rev().enumerate() {
        let label = yard.goal[home];
        yard.open = first;
        ring.clear_siding(yard);
        let is_outside = yard.tokens[..first].contains(&label);
        let inside = (loaded..ring.ear).find(|&seat| yard.tokens[first + seat] == label);
        match inside.filter(|_| loaded == 0 || !is_outside) {
            Some(seat) if loaded == 0 => ring.settle(yard, seat, 0)?,
            Some(seat) => {
                let last_loaded = ring.park(yard, seat)?;
                ring.settle(yard, last_loaded, 1)?;
            }
            None if loaded > 0 => ring.settle(yard, 0, 1)?,
            None => {}
        }
        yard.open = first + 1;
        let at = yard.nearest(first, |_, found| found == label);
        router.route(yard, at, first)?;
    }
    Ok(())
}

/// A ring whose *seats* are counted from the ear's first cell.
struct Ring {
    cells: Vec<usize>,
    /// How many seats the ear has.
    ear: usize,
    /// A seat outside the ear, and a neighbour of it that is off the ring.
    switch: usize,
    siding: usize,
}

impl Ring {
    fn new(yard: &mut Yard, ear: &Ear) -> Self {
        yard.nearest(ear.entry, |cell, _| cell == ear.exit);
        let mut cells: Vec<usize> = ear.cells.clone().collect();
        cells.extend(yard.search.way_back(ear.exit));
        let siding = (ear.cells.len()..cells.len()).find_map(|seat| {
            let siding = yard.near(cells[seat]).iter().find(|cell| !cells.contains(cell))?;
            Some((seat, *siding))
        });
        let (switch, siding) =
            siding.expect("the older cells are more than a path between the ends");
        Self { cells, ear: ear.cells.len(), switch, siding }
    }

    fn clear_siding(&self, yard: &mut Yard) {
        let switch = self.cells[self.switch];
        yard.empty(switch, None);
        yard.fetch(&[self.siding], None, |cell| cell != switch).expect("there are two blanks");
    }

    /// The cells from `seat` round the ring, one way or the other.
    fn round(&self, seat: usize, forward: bool) -> impl Iterator<Item = usize> {
        let size = self.cells.len();
        (0..size).map(move |by| self.cells[(seat + if forward { by } else { size - by }) % size])
    }

    /// Moves the token on `seat` to the next, pushing those in its way. Returns how many moved.
    fn push(&self, yard: &mut Yard, seat: usize, forward: bool) -> Result<usize, Stop> {
        let moved = self.round(seat, forward).take_while(|&cell| !yard.is_blank(cell)).count();
        let mut way: Vec<usize> = self.round(seat, forward).take(moved + 1).collect();
        way.reverse();
        yard.walk(&way);
        yard.poll().map(|()| moved)
    }

    /// Turns the token on `seat` into the siding, and returns the new seat of that on seat 0.
    fn park(&self, yard: &mut Yard, seat: usize) -> Result<usize, Stop> {
        let mut followed = 0;
        for seat in seat..self.switch {
            let moved = self.push(yard, seat, true)?;
            followed += usize::from(seat + moved > self.cells.len() + followed);
        }
        yard.slide(self.cells[self.switch], self.siding);
        Ok(followed)
    }

    /// Brings the token on `seat` to `target`, and fills the rest of the ear with those after it.
    fn settle(&self, yard: &mut Yard, seat: usize, target: usize) -> Result<(), Stop> {
        for seat in seat..target {
            self.push(yard, seat, true)?;
        }
        for seat in (target + 1..=seat).rev() {
            self.push(yard, seat, false)?;
        }
        for seat in target + 1..self.ear {
            let gap = self.round(seat, true).take_while(|&cell| yard.is_blank(cell)).count();
            yard.walk(&self.round(seat, true).take(gap + 1).collect::<Vec<_>>());
        }
        Ok(())
    }
}
