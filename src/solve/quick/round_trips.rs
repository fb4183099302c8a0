//! Removes the slides of a token that returns to a cell which nothing else used meanwhile.
//!
//! Had it stayed, the cells it went through would have been blank, which hinders no other slide.

use crate::host::Budget;
use crate::outcome::Stop;
use crate::solve::quick::workspace::Step;

/// So many slides are looked at together, which bounds the memory.
const WINDOW: usize = 1 << 21;

const NONE: u32 = u32::MAX;

/// What is known of one slide of the window. Tokens are named by their first slide in it.
#[derive(Clone, Copy)]
struct Link {
    token: u32,
    /// The token's slide before this one.
    earlier: u32,
    /// The slide that left the same cell before this one.
    vacated: u32,
    kept: bool,
}

pub(crate) fn tidy(steps: &mut Vec<Step>, cells: usize, budget: &Budget) -> Result<(), Stop> {
    let mut length = 0;
    for start in (0..steps.len()).step_by(WINDOW) {
        budget.check()?;
        let links = link(&steps[start..steps.len().min(start + WINDOW)], cells);
        for (index, _) in (start..).zip(links).filter(|(_, link)| link.kept) {
            steps[length] = steps[index];
            length += 1;
        }
    }
    steps.truncate(length);
    Ok(())
}

fn link(steps: &[Step], cells: usize) -> Vec<Link> {
    let mut links: Vec<Link> = Vec::with_capacity(steps.len());
    // For each cell, the slide that brought its token and the last that took one away.
    let (mut arrival, mut departure) = (vec![NONE; cells], vec![NONE; cells]);
    for (index, &(from, to)) in (0..).zip(steps) {
        let (from, to) = (from as usize, to as usize);
        let earlier = arrival[from];
        let token = links.get(earlier as usize).map_or(index, |link| link.token);
        links.push(Link { token, earlier, vacated: departure[from], kept: true });
        (departure[from], arrival[to]) = (index, index);
        while let Some(link) = links.get(departure[to] as usize).filter(|link| !link.kept) {
            departure[to] = link.vacated;
        }
        if links.get(departure[to] as usize).is_some_and(|link| link.token == token) {
            while arrival[to] != NONE && arrival[to] >= departure[to] {
                let link = &mut links[arrival[to] as usize];
                (link.kept, arrival[to]) = (false, link.earlier);
            }
        }
    }
    links
}
