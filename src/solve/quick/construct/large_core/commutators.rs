//! The first repairs of a core, from which all others are made.

use super::exchanges::Exchanges;
use crate::graph::Visit;
use crate::outcome::Stop;
use crate::solve::quick::ears::Ear;
use crate::solve::quick::workspace::{LocalSlide, Workspace, reversed};

/// The commutator of two laps, and a 3-cycle that is made of laps. The core is `ear` and the open
/// cells, which are those older than it.
///
/// The commutator is a 3-cycle or two exchanges. In the second case, so is any conjugate of it, and
/// one that overlaps it in a single cell gives a product whose square is a 3-cycle. The laps
/// generate every even permutation, so there is such a conjugate.
pub(super) fn first_repairs(
    space: &mut Workspace,
    ear: &Ear,
) -> Result<[Vec<LocalSlide>; 2], Stop> {
    let [a, b] = two_laps(space, ear);
    let generators = [a.clone(), b.clone(), reversed(&a), reversed(&b)];
    let commutator = generators.concat();
    // Counting upwards lists every word in the generators, short ones first: they are the digits of
    // `word` in base four, below its leading bit.
    let mut word: u64 = 1;
    loop {
        space.check_limits()?;
        let digits = (0..word.ilog2() / 2).map(|digit: u32| (word >> (2 * digit)) as usize % 4);
        let setup: Vec<LocalSlide> =
            digits.flat_map(|digit: usize| &generators[digit]).copied().collect();
        let product = [&commutator[..], &setup, &commutator, &reversed(&setup)].concat();
        let square = product.repeat(2);
        for slides in [commutator.clone(), product, square] {
            if Exchanges::of(&slides, ear.cells.end).is_some_and(Exchanges::is_three_cycle) {
                return Ok([commutator, slides]);
            }
        }
        word += 1;
    }
}

/// The blank's laps of two cycles, which both start at the ear's exit and share their first
/// stretch. The first passes through the ear, which rules out Wilson's exception. The second stays
/// among the open cells, which must be those older than the ear.
fn two_laps(space: &mut Workspace, ear: &Ear) -> [Vec<LocalSlide>; 2] {
    let path = space.shortest_path(ear.exit, ear.entry);
    let ear_cells: Vec<usize> = ear.cells.clone().collect();
    let through_ear = [&path[..], &ear_cells, &[ear.exit]].concat();

    // The second cycle is closed by a detour, which leaves that path at the exit and rejoins it.
    let is_off_path = |cell: usize| cell < space.open && !path.contains(&cell);
    let rejoins_at =
        |cell: usize| (1..path.len()).find(|&at: &usize| space.graph[cell].contains(&path[at]));
    let first = space.graph[ear.exit].iter().copied().find(|&cell: &usize| is_off_path(cell));
    let first = first.expect("a shortest path has no chord, and its end has two neighbours");
    let rejoins = |visit: Visit<usize>| rejoins_at(visit.vertex).is_some();
    let last = space.search.find(&space.graph, &[first], is_off_path, rejoins);
    let last = last.expect("the open cells are a block").vertex;
    let shared = &path[..=rejoins_at(last).expect("the search stopped at the path")];
    let by_detour = [shared, &space.search.path_back(last), &[ear.exit]].concat();

    [through_ear, by_detour].map(|walk: Vec<usize>| {
        walk.windows(2).map(|pair: &[usize]| LocalSlide::new(pair[1], pair[0])).collect()
    })
}
