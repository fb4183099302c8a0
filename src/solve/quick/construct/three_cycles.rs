//! A core too large to search: a few long cycles, one blank and an even permutation.
//!
//! Every even permutation is a product of 3-cycles. One sequence of slides that makes some 3-cycle
//! is found from a commutator, and all others are its conjugates: any three tokens can be loaded
//! into the core's last ear, cycled there, and unloaded by undoing the loading, which also puts
//! everything else back.

use super::fill_ear_one_blank;
use super::router::Router;
use crate::graph::Visit;
use crate::outcome::Stop;
use crate::slide::Token;
use crate::solve::quick::ears::Ear;
use crate::solve::quick::workspace::{LocalSlide, Workspace, reversed};

/// Finishes the open cells, whose tokens all differ and whose blank is at home. The last of them
/// are `ear`, three or more.
pub(super) fn solve(space: &mut Workspace, router: &mut Router, ear: &Ear) -> Result<(), Stop> {
    let core = space.open;
    space.open = ear.cells.start;
    let laps = two_laps(space, ear);

    // Every sequence of slides below starts and ends with the blank on the ear's exit. It takes the
    // same path there in the position and in the goal, which keeps the permutation even.
    space.open = core;
    let path = space.path_from_nearest(ear.exit, Token::BLANK);
    space.walk_blank(&path);
    let to_true_goal = space.move_goal(|goal: &mut Workspace| {
        goal.walk_blank(&path);
        Ok(())
    })?;
    space.open = ear.cells.start;

    let found = find_three_cycle(space, &laps)?;
    let loading = slides_that_load(space, router, ear, found.cells)?;
    let cycle_in_ear = [reversed(&loading), found.slides, loading].concat();
    while let Some(cells) = next_three_cells(&space.tokens[..core], &space.goal[..core]) {
        let loading = slides_that_load(space, router, ear, cells)?;
        for slides in [&loading, &cycle_in_ear, &reversed(&loading)] {
            space.play(slides);
            space.check_limits()?;
        }
    }
    space.play(&to_true_goal);
    Ok(())
}

/// Three misplaced tokens whose cycling takes at least the first home, unless all are home.
fn next_three_cells(tokens: &[Token], goal: &[Token]) -> Option<[usize; 3]> {
    let home_of = |cell: usize| {
        goal.iter()
            .position(|&token: &Token| token == tokens[cell])
            .expect("every token has a home")
    };
    let mut misplaced = (0..tokens.len()).filter(|&cell: &usize| tokens[cell] != goal[cell]);
    let first = misplaced.next()?;
    let second = home_of(first);
    let mut third = home_of(second);
    if third == first {
        third = misplaced.find(|&cell: &usize| cell != second).expect("the permutation is even");
    }
    Some([first, second, third])
}

/// The slides that would put the tokens of `cells` on the ear's first three cells, and the blank
/// back on its exit. The position is left as it was.
fn slides_that_load(
    space: &mut Workspace,
    router: &mut Router,
    ear: &Ear,
    cells: [usize; 3],
) -> Result<Vec<LocalSlide>, Stop> {
    let slides_before = space.slides.len();
    let tokens = cells.map(|cell: usize| space.tokens[cell]);
    fill_ear_one_blank::load(space, router, ear, &tokens)?;
    space.empty(ear.exit, None);
    Ok(space.take_back(slides_before))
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

/// Slides that move just three tokens, each to the next of `cells`.
struct ThreeCycle {
    slides: Vec<LocalSlide>,
    cells: [usize; 3],
}

impl ThreeCycle {
    /// `slides` as a 3-cycle on a workspace of `size` cells, if they are one.
    fn new(slides: Vec<LocalSlide>, size: usize) -> Option<Self> {
        let mut origins: Vec<usize> = (0..size).collect();
        for slide in &slides {
            origins.swap(slide.from(), slide.to());
        }
        let moved: Vec<usize> = (0..size).filter(|&cell: &usize| origins[cell] != cell).collect();
        let [third, _, _] = moved[..] else { return None };
        let second = origins[third];
        Some(Self { slides, cells: [origins[second], second, third] })
    }
}

/// Finds a 3-cycle that is made of laps.
///
/// The commutator of the laps is a 3-cycle or two exchanges. In the second case, so is any
/// conjugate of it, and one that overlaps it in a single cell gives a product whose square is a
/// 3-cycle. The laps generate every even permutation, so there is such a conjugate.
fn find_three_cycle(space: &Workspace, [a, b]: &[Vec<LocalSlide>; 2]) -> Result<ThreeCycle, Stop> {
    let generators = [a.clone(), b.clone(), reversed(a), reversed(b)];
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
            if let Some(cycle) = ThreeCycle::new(slides, space.graph.len()) {
                return Ok(cycle);
            }
        }
        word += 1;
    }
}
