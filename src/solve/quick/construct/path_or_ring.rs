//! Paths and rings, on which tokens never pass each other. These solutions are shortest.

use crate::outcome::Stop;
use crate::slide::solvability::rotations;
use crate::solve::quick::workspace::{BLANK, Label, Yard};

/// Solves a yard whose cells are numbered along a path, or round a ring.
pub(crate) fn solve(yard: &mut Yard, is_ring: bool) -> Result<(), Stop> {
    let size = yard.graph.len() as isize;
    let (mut places, tokens) = occupied(&yard.tokens);
    let (homes, goal) = occupied(&yard.goal);
    let count = places.len() as isize;

    // Unroll the ring into an endless line. Keeping their order, the tokens take consecutive
    // homes on it, so all that is left to choose is the home of the first.
    let home =
        |index: isize| homes[index.rem_euclid(count) as usize] + index.div_euclid(count) * size;
    let mut best = (usize::MAX, 0);
    for turn in rotations(&goal, &tokens).filter(|_| is_ring) {
        yard.poll()?;
        for first in [-count, 0, count].map(|lap| lap - turn as isize) {
            let slides = (first..).zip(&places).map(|(index, &at)| home(index).abs_diff(at)).sum();
            best = best.min((slides, first));
        }
    }

    // A token that is held up waits for the one in its way, which is bound the same way.
    let cell = |place: isize| place.rem_euclid(size) as usize;
    let mut waking: Vec<usize> = (0..places.len()).collect();
    while let Some(token) = waking.pop() {
        let (start, target) = (places[token], home(best.1 + token as isize));
        let way = (target - start).signum();
        while places[token] != target && yard.is_blank(cell(places[token] + way)) {
            yard.slide(cell(places[token]), cell(places[token] + way));
            places[token] += way;
        }
        if places[token] != start {
            waking.push((token as isize - way).rem_euclid(count) as usize);
            yard.poll()?;
        }
    }
    Ok(())
}

fn occupied(labels: &[Label]) -> (Vec<isize>, Vec<Label>) {
    (0..).zip(labels.iter().copied()).filter(|&(_, label)| label != BLANK).unzip()
}
