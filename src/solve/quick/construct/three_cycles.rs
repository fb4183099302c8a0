//! A core too large to search: a few long cycles, one blank and an even permutation.
//!
//! Any three tokens can be loaded into the core's last ear. One fixed sequence of slides then
//! cycles just those three, and undoing the loading puts everything else back. Such 3-cycles make
//! up every even permutation.

use crate::outcome::Stop;
use crate::solve::quick::construct::fill_ear_one_blank;
use crate::solve::quick::construct::router::Router;
use crate::solve::quick::ears::Ear;
use crate::solve::quick::workspace::{BLANK, Label, Step, Yard, reversed};

/// Finishes the open cells, whose tokens all differ. The last of them are `ear`, three or more.
pub(crate) fn solve(yard: &mut Yard, router: &mut Router, ear: &Ear) -> Result<(), Stop> {
    let size = yard.open;
    yard.open = ear.cells.start;
    let laps = laps(yard, ear);
    let base = laps[0][0].1 as usize;
    // The position and the goal have the blank on one cell, and it takes the same way from both.
    yard.open = size;
    let blank = yard.nearest(base, |_, label| label == BLANK);
    let way = yard.search.way_back(blank);
    yard.walk(&way);
    let way_back = yard.move_goal(|goal| {
        goal.walk(&way);
        Ok(())
    })?;
    yard.open = ear.cells.start;

    let (cycle, cells) = find_cycle(yard, &laps)?;
    let mut load = |yard: &mut Yard, cells: [usize; 3]| {
        let (start, train) = (yard.steps.len(), cells.map(|cell| yard.tokens[cell]));
        fill_ear_one_blank::load(yard, router, ear, &train)?;
        yard.empty(base, None);
        Ok(yard.take_back(start))
    };
    let loading = load(yard, cells)?;
    let cycle = [reversed(&loading), cycle, loading].concat();

    while let Some(first) = (0..size).find(|&cell| yard.tokens[cell] != yard.goal[cell]) {
        let home = |label: Label| yard.goal[..size].iter().position(|&home| home == label);
        let second = home(yard.tokens[first]).expect("every token has a home");
        let third = home(yard.tokens[second]).filter(|&third| third != first).or_else(|| {
            (first + 1..size).find(|&cell| cell != second && yard.tokens[cell] != yard.goal[cell])
        });
        let loading = load(yard, [first, second, third.expect("the permutation is even")])?;
        for steps in [&loading, &cycle, &reversed(&loading)] {
            yard.play(steps);
            yard.poll()?;
        }
    }
    yard.play(&way_back);
    Ok(())
}

/// The blank's laps of two cycles that share one stretch, both from the start of that stretch.
/// The first passes through the ear, which rules out Wilson's exception.
fn laps(yard: &mut Yard, ear: &Ear) -> [Vec<Step>; 2] {
    yard.nearest(ear.entry, |cell, _| cell == ear.exit);
    let path = yard.search.way_back(ear.exit);
    let off_path = |cell| cell < yard.open && !path.contains(&cell);
    let first = yard.graph[path[0]].iter().copied().find(|&cell| off_path(cell));
    let first = first.expect("a shortest path has no chord, and its end has two neighbours");
    let landing = |cell| (1..path.len()).find(|&at| yard.graph[cell].contains(&path[at]));
    let last = yard.search.find(&yard.graph, &[first], off_path, |v| landing(v.cell).is_some());
    let last = last.expect("no cell disconnects the open ones").cell;
    let shared = &path[..=landing(last).expect("the search stopped at the path")];
    let through_ear = [&path[..], &ear.cells.clone().collect::<Vec<_>>(), &path[..1]].concat();
    let detour = [shared, &yard.search.way_back(last), &path[..1]].concat();
    [through_ear, detour].map(|way| way.windows(2).map(|w| (w[1] as u32, w[0] as u32)).collect())
}

/// Slides that move only three tokens, and the cells that each goes from in turn.
///
/// The commutator of the laps is a 3-cycle or two exchanges. In the second case, so is any
/// conjugate of it, and one that overlaps it in a single cell gives a product whose square is a
/// 3-cycle. The laps generate every even permutation, so there is such a conjugate.
fn find_cycle(yard: &Yard, [a, b]: &[Vec<Step>; 2]) -> Result<(Vec<Step>, [usize; 3]), Stop> {
    let turns = [a.clone(), b.clone(), reversed(a), reversed(b)];
    let commutator = turns.concat();
    let mut best = None;
    for word in 1_usize.. {
        yard.poll()?;
        // The digits of `word` after its leading bit, in base four, pick the turns.
        let digits = (0..word.ilog2() / 2).map(|digit| word >> (2 * digit) & 3);
        let setup: Vec<Step> = digits.flat_map(|turn| turns[turn].iter().copied()).collect();
        let product = [&commutator[..], &setup, &commutator, &reversed(&setup)].concat();
        let mut candidates = [commutator.clone(), product.clone(), product.repeat(2)].into_iter();
        best = candidates.find_map(|steps| three_cycle(yard, &steps).map(|cells| (steps, cells)));
        if best.is_some() {
            break;
        }
    }
    Ok(best.expect("the search ends only with a cycle"))
}

fn three_cycle(yard: &Yard, steps: &[Step]) -> Option<[usize; 3]> {
    let mut origins: Vec<usize> = (0..yard.graph.len()).collect();
    steps.iter().for_each(|&(from, to)| origins.swap(from as usize, to as usize));
    let moved: Vec<usize> = (0..origins.len()).filter(|&cell| origins[cell] != cell).collect();
    let [last, _, _] = moved[..] else { return None };
    Some([origins[origins[last]], origins[last], last])
}
