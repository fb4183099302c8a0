//! Removes *round trips*: the slides of a token that leaves a cell and returns to it, while no
//! other token uses that cell.
//!
//! Had it stayed, the cells that it went through would have been blank, which hinders no other
//! slide. So what is left is still legal, and ends in the same position.

use super::workspace::LocalSlide;
use crate::host::Budget;
use crate::outcome::Stop;

/// This many slides are looked at together, which bounds the memory.
const WINDOW: usize = 1 << 21;

/// In place of the number of a slide, where there is none.
const NONE: u32 = u32::MAX;

/// Removes the round trips from slides on a board of this many `cells`.
pub(super) fn remove(
    slides: &mut Vec<LocalSlide>,
    cells: usize,
    budget: &Budget,
) -> Result<(), Stop> {
    let mut kept = 0;
    // `Workspace::check_limits` has left a third of the memory free.
    let affordable = budget.memory() / 3 / size_of::<LoggedSlide>() as u64;
    let most = affordable.clamp(1, WINDOW as u64) as usize;
    for start in (0..slides.len()).step_by(most) {
        budget.check()?;
        let window = &slides[start..slides.len().min(start + most)];
        let mut log = SlideLog::new(cells, window.len());
        window.iter().for_each(|&slide| log.add(slide));
        for (index, entry) in (start..).zip(log.entries) {
            if entry.is_kept {
                slides[kept] = slides[index];
                kept += 1;
            }
        }
    }
    slides.truncate(kept);
    Ok(())
}

/// The slides of a window so far, numbered from 0, and linked both by token and by cell.
struct SlideLog {
    entries: Vec<LoggedSlide>,
    /// By cell: the slide that brought its token.
    arrivals: Vec<u32>,
    /// By cell: the last slide that took a token away, which may since have been removed.
    departures: Vec<u32>,
}

#[derive(Clone, Copy)]
struct LoggedSlide {
    /// The token that slides, known by its first slide in the window.
    token: u32,
    /// That token's slide before this one.
    previous_of_token: u32,
    /// The slide that left the same cell before this one.
    previous_departure: u32,
    is_kept: bool,
}

impl SlideLog {
    fn new(cells: usize, slides: usize) -> Self {
        let entries = Vec::with_capacity(slides);
        Self { entries, arrivals: vec![NONE; cells], departures: vec![NONE; cells] }
    }

    fn get(&self, number: u32) -> Option<&LoggedSlide> {
        self.entries.get(number as usize)
    }

    /// Logs a slide, and removes the round trip that it ends, if it ends one.
    fn add(&mut self, slide: LocalSlide) {
        let (from, to) = (slide.from(), slide.to());
        let number = self.entries.len() as u32;
        let previous_of_token = self.arrivals[from];
        let token = self.get(previous_of_token).map_or(number, |entry| entry.token);
        let previous_departure = self.departures[from];
        self.entries.push(LoggedSlide {
            token,
            previous_of_token,
            previous_departure,
            is_kept: true,
        });
        self.departures[from] = number;
        self.arrivals[to] = number;

        let departure = self.last_kept_departure(to);
        if self.get(departure).is_some_and(|entry| entry.token == token) {
            while self.arrivals[to] != NONE && self.arrivals[to] >= departure {
                let entry = &mut self.entries[self.arrivals[to] as usize];
                entry.is_kept = false;
                self.arrivals[to] = entry.previous_of_token;
            }
        }
    }

    fn last_kept_departure(&mut self, cell: usize) -> u32 {
        while let Some(entry) = self.get(self.departures[cell])
            && !entry.is_kept
        {
            self.departures[cell] = entry.previous_departure;
        }
        self.departures[cell]
    }
}
