//! Finishes ears with one blank, and sees that the parity left behind can be solved.

use crate::outcome::Stop;
use crate::slide::solvability::is_odd;
use crate::solve::quick::assign_homes;
use crate::solve::quick::construct::router::Router;
use crate::solve::quick::construct::{fill_ear_one_blank, small_core, three_cycles};
use crate::solve::quick::ears::Ear;
use crate::solve::quick::workspace::{BLANK, Label, Step, Yard};

/// Moves the goal's blank onto the first `core` cells, and returns the slides that take it back.
pub(crate) fn bring_goal_blank(yard: &mut Yard, core: usize) -> Result<Vec<Step>, Stop> {
    yard.move_goal(|goal| {
        goal.fetch(&(0..core).collect::<Vec<_>>(), None, |_| true);
        Ok(())
    })
}

/// The work on a yard that is numbered in the order of growth, with the goal's blank in its core.
pub(crate) struct Peel {
    router: Router,
    /// See [`rigid_cells`].
    pub rigid: usize,
}

impl Peel {
    pub fn new(yard: &Yard) -> Self {
        Self { router: Router::new(yard, vec![false; yard.open]), rigid: rigid_cells(yard) }
    }

    /// Whether parity is already fixed, and wrong.
    pub fn is_hopeless(&self, yard: &mut Yard) -> bool {
        self.rigid == yard.open && !parity_fits(yard)
    }

    /// Finishes and closes an ear, the last of the open cells.
    pub fn finish(&mut self, yard: &mut Yard, ear: &Ear) -> Result<(), Stop> {
        if ear.cells.contains(&self.rigid) {
            finish_with_parity(yard, &mut self.router, ear)
        } else {
            finish(yard, &mut self.router, ear)
        }
    }

    /// Finishes all the open cells, the last of which are `ear`.
    pub fn finish_core(&mut self, yard: &mut Yard, ear: &Ear) -> Result<(), Stop> {
        if yard.open <= small_core::MOST_CELLS {
            small_core::solve(yard);
            return Ok(());
        }
        let twins = tell_apart(yard);
        yard.empty(yard.blank_home(), None);
        if !parity_fits(yard) {
            flip_parity(yard, twins);
        }
        three_cycles::solve(yard, &mut self.router, ear)
    }
}

fn finish(yard: &mut Yard, router: &mut Router, ear: &Ear) -> Result<(), Stop> {
    let cells = ear.cells.clone();
    if yard.tokens[cells.clone()] == yard.goal[cells.clone()] {
        yard.open = cells.start;
    } else if cells.len() == 1 {
        let label = yard.goal[cells.start];
        let at = yard.nearest(cells.start, |_, found| found == label);
        router.route(yard, at, cells.start)?;
        yard.open = cells.start;
    } else {
        load(yard, router, ear)?;
    }
    Ok(())
}

fn load(yard: &mut Yard, router: &mut Router, ear: &Ear) -> Result<(), Stop> {
    leave(yard, ear);
    yard.open = ear.cells.start;
    let train = yard.goal[ear.cells.clone()].to_vec();
    fill_ear_one_blank::load(yard, router, ear, &train)
}

/// Takes the blank out of the ear, if it is there.
fn leave(yard: &mut Yard, ear: &Ear) {
    if let Some(blank) = ear.cells.clone().find(|&cell| yard.is_blank(cell)) {
        yard.fill(blank, |cell| cell < ear.cells.start);
    }
}

/// How many of the first cells have neither an odd cycle nor two equal tokens in the goal. Once
/// work is confined to these, parity can no longer change.
fn rigid_cells(yard: &Yard) -> usize {
    let mut colours = vec![false; yard.open];
    let mut labels = rustc_hash::FxHashSet::default();
    let breaks = |&cell: &usize| {
        let older = yard.graph.below(cell, cell);
        colours[cell] = older.first().is_some_and(|&first| !colours[first]);
        !labels.insert(yard.goal[cell]) || older.iter().any(|&old| colours[old] == colours[cell])
    };
    (0..yard.open).find(breaks).unwrap_or(yard.open)
}

/// Finishes the last ear that can change parity, so that the parity left behind is right.
fn finish_with_parity(yard: &mut Yard, router: &mut Router, ear: &Ear) -> Result<(), Stop> {
    let twins = tell_apart(yard);
    let start = yard.steps.len();
    finish(yard, router, ear)?;
    // Loading changes parity in the same way from every position, so one of these tries is right.
    for flip in [false, true] {
        if !parity_fits(yard) {
            yard.take_back(start);
            yard.open = ear.cells.end;
            leave(yard, ear);
            if flip {
                flip_parity(yard, twins);
            }
            load(yard, router, ear)?;
        }
    }
    Ok(())
}

/// Gives every open token a label of its own. Returns two homes that shared one, if any did.
fn tell_apart(yard: &mut Yard) -> Option<[usize; 2]> {
    let mut cells: Vec<usize> = (0..yard.open).collect();
    cells.sort_by_key(|&cell| yard.goal[cell]);
    let twins = cells.windows(2).find(|pair| yard.goal[pair[0]] == yard.goal[pair[1]]);
    for (cell, home) in assign_homes::assign(yard).into_iter().enumerate() {
        if !yard.is_blank(cell) {
            (yard.tokens[cell], yard.goal[home]) = (home as Label + 1, home as Label + 1);
        }
    }
    twins.map(|pair| [pair[0], pair[1]])
}

/// Whether the open tokens, all different, would be an even permutation of the goal after the
/// blank took a shortest way home.
fn parity_fits(yard: &mut Yard) -> bool {
    let blank = yard.nearest(yard.blank_home(), |_, label| label == BLANK);
    let odd_way = yard.search.way_back(blank).len().is_multiple_of(2);
    is_odd(&yard.tokens[..yard.open]) ^ is_odd(&yard.goal[..yard.open]) == odd_way
}

/// Exchanges the homes of two equal tokens, or else walks the blank round an odd cycle and back.
fn flip_parity(yard: &mut Yard, twins: Option<[usize; 2]>) {
    if let Some([a, b]) = twins {
        return yard.goal.swap(a, b);
    }
    let (blank, open) = (yard.blank(), yard.open);
    let visits = yard.search.flood(&yard.graph, &[blank], |cell| cell < open).to_vec();
    let level_edge = visits.iter().find_map(|visit| {
        let level =
            |&&next: &&usize| yard.search.visit(next).is_some_and(|v| v.depth == visit.depth);
        Some((visit.cell, *yard.near(visit.cell).iter().find(level)?))
    });
    let (a, b) = level_edge.expect("without twins, only an odd cycle makes either parity solvable");
    let mut way = yard.search.way_back(a);
    way.reverse();
    way.extend(yard.search.way_back(b));
    yard.walk(&way);
}
