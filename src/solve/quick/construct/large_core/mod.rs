//! A core too large to search: a few long cycles, one blank and an even permutation.
//!
//! The slides made so far leave some tokens on each other's homes, in cycles. A *repair* is a walk
//! of the blank that moves only three or four tokens, and `catalogue` lists them, shortest first.
//! Played last, a repair would have to fetch its tokens from all over the core, and put the others
//! back. But it may as well be inserted anywhere in the solution, since the later slides move
//! whichever tokens they find. At some moment, tokens of one cycle happen to stand where a short
//! repair splits that cycle. Each repair then adds moments for the next. Solvers of Rubik's cube
//! call these *insertions*.
//!
//! This always ends at the goal, because the catalogue has every 3-cycle. One of them splits any
//! cycle of three tokens or more into three. If all cycles are pairs, there are two at least, since
//! the permutation is even, and a 3-cycle turns two pairs into a cycle of three and a finished cell.

mod catalogue;
mod commutators;
mod exchanges;

use self::catalogue::Catalogue;
use self::exchanges::Exchanges;
use crate::outcome::Stop;
use crate::solve::quick::assign_homes::assign_homes;
use crate::solve::quick::ears::Ear;
use crate::solve::quick::workspace::{LocalSlide, Workspace, without_backtracking};

/// At about this many moments, evenly spread, each repair is tried. Four times as many take twice
/// as long on a core of 150 cells, and its solution is no shorter.
const MOST_MOMENTS: usize = 128;

/// Finishes the open cells, whose tokens all differ and are an even permutation of the goal. The
/// core is those and `ear`, which is closed and has three cells or more. The blank and its home
/// are on the ear's exit.
pub(super) fn solve(space: &mut Workspace, ear: &Ear) -> Result<(), Stop> {
    let mut homes = assign_homes(space);
    if homes.iter().enumerate().all(|(cell, &home)| cell == home) {
        return Ok(());
    }
    homes.extend(space.open..space.graph.len());
    let seeds = commutators::first_repairs(space, ear)?;
    space.open = ear.cells.end;
    let mut catalogue = Catalogue::new(space, &seeds);
    while let Some(cycles) = Cycles::of(&homes) {
        let moments = moments(space, ear.exit, &cycles);
        let (number, time, ends) = first_that_helps(space, &mut catalogue, &moments, &cycles)?;
        ends.apply(&mut homes);
        let mut slides = space.take_back(0);
        slides.splice(time..time, catalogue.slides(number));
        space.play(&without_backtracking(slides));
        space.check_limits()?;
    }
    Ok(())
}

/// The first repair that helps at some moment: its number, the slides before that moment, and what
/// it does to the position in which the slides end.
fn first_that_helps(
    space: &Workspace,
    catalogue: &mut Catalogue,
    moments: &[Vec<Moment>],
    cycles: &Cycles,
) -> Result<(usize, usize, Exchanges), Stop> {
    let mut number = 0;
    loop {
        let (junction, exchanges) = catalogue.get(number, space)?;
        let [a, b, c, d] = exchanges.cells();
        for Moment { time, ends, cycles: cycle_of } in &moments[junction] {
            if cycle_of[a] == cycle_of[b]
                && cycle_of[c] == cycle_of[d]
                && let at_end = exchanges.moved(ends)
                && cycles.are_helped_by(at_end)
            {
                return Ok((number, *time, at_end));
            }
        }
        number += 1;
    }
}

/// A moment in the solution at which the blank is on a junction of the core.
struct Moment {
    /// The slides before it.
    time: usize,
    /// By cell of the core: where its token is once all the slides are made.
    ends: Vec<usize>,
    /// By cell of the core: the name of its token's cycle.
    cycles: Vec<u32>,
}

/// By junction: some of the moments at which the blank is there. The first is the end of the
/// solution, when it is on `blank`.
fn moments(space: &Workspace, blank: usize, cycles: &Cycles) -> Vec<Vec<Moment>> {
    let is_junction = Vec::from_iter((0..space.open).map(|cell| space.is_open_junction(cell)));
    let leaves_junction = |slide: &LocalSlide| is_junction.get(slide.to()) == Some(&true);
    let spacing =
        1 + space.slides.iter().filter(|slide| leaves_junction(slide)).count() / MOST_MOMENTS;
    let moment = |time: usize, ends: &[usize]| {
        let ends = ends[..space.open].to_vec();
        Moment { time, cycles: ends.iter().map(|&end| cycles.names[end]).collect(), ends }
    };

    let mut moments = Vec::from_iter((0..space.open).map(|_| Vec::new()));
    let mut ends = Vec::from_iter(0..space.graph.len());
    moments[blank].push(moment(space.slides.len(), &ends));
    let mut passed: usize = 0;
    for (time, slide) in space.slides.iter().enumerate().rev() {
        ends.swap(slide.from(), slide.to());
        if leaves_junction(slide) {
            passed += 1;
            if passed.is_multiple_of(spacing) {
                moments[slide.to()].push(moment(time, &ends));
            }
        }
    }
    moments
}

/// The cycles in which the tokens end on each other's homes.
struct Cycles {
    /// By cell: the home of its token.
    homes: Vec<usize>,
    /// By cell: a name for its cycle. If all cycles are pairs, they share one name.
    names: Vec<u32>,
    are_pairs: bool,
}

impl Cycles {
    /// The cycles of `homes`, unless every token is at home.
    fn of(homes: &[usize]) -> Option<Self> {
        let mut misplaced = (0..homes.len()).filter(|&cell| homes[cell] != cell).peekable();
        let first = *misplaced.peek()?;
        let are_pairs = misplaced.all(|cell| homes[homes[cell]] == cell);
        let name = |cell: usize| match are_pairs && homes[cell] != cell {
            true => first as u32,
            false => least_of_cycle(homes, cell) as u32,
        };
        Some(Self { homes: homes.to_vec(), names: (0..homes.len()).map(name).collect(), are_pairs })
    }

    /// Whether `exchanges`, each between two cells of one name, bring the goal nearer.
    fn are_helped_by(&self, exchanges: Exchanges) -> bool {
        // An exchange within a cycle splits it, and one between two cycles joins them.
        let [a, b, c, d] = exchanges.cells();
        let mut homes = self.homes.clone();
        let mut splits = |x: usize, y: usize| {
            let share_cycle = least_of_cycle(&homes, x) == least_of_cycle(&homes, y);
            homes.swap(x, y);
            share_cycle
        };
        let both_split = splits(a, b) && splits(c, d);
        let has_pair = || [(a, b), (b, d), (d, a)].iter().any(|&(x, y)| self.homes[x] == y);
        both_split || (self.are_pairs && exchanges.is_three_cycle() && has_pair())
    }
}

/// The lowest cell of the cycle that `cell` is in.
fn least_of_cycle(homes: &[usize], cell: usize) -> usize {
    let (mut least, mut next) = (cell, homes[cell]);
    while next != cell {
        (least, next) = (least.min(next), homes[next]);
    }
    least
}
