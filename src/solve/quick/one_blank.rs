//! One blank: block by block, and within a block ear by ear down to a small core.

use super::ears::{Ear, Plan};
use super::graph::Search;
use super::route::Router;
use super::yard::{BLANK, Label, Yard};
use super::{Effort, exact, flow, homes, line, three_cycles, train};
use crate::board::Cell;
use crate::limits::Stop;
use crate::slide::solvability::is_odd;

/// Solves one connected part of the whole board.
///
/// The blank travels between blocks along one tree, so that on its return it undoes whatever it
/// did on the way.
pub(super) fn solve(yard: &mut Yard, blocks: &[Vec<Cell>], effort: Effort) -> Result<(), Stop> {
    let home = blocks[0][0].index();
    let mut tree = Search::new(&yard.graph);
    let blank = tree.flood(&yard.graph, &[home], |_| true).iter().find(|v| yard.is_blank(v.cell));
    let mut blank = blank.expect("the part has a blank").cell;
    for (number, block) in blocks.iter().enumerate() {
        let cells: Vec<usize> = block.iter().map(|cell| cell.index()).collect();
        let top = cells[0];
        if number == 0 && cells.len() > 2 {
            // The first block may as well start with the blank wherever it comes in.
            let way = tree.way_back(blank);
            let outside = way.iter().take_while(|cell| !cells.contains(cell)).count();
            yard.walk(&way[..=outside]);
        } else if number == 0 || cells[1..].iter().any(|&c| yard.tokens[c] != yard.goal[c]) {
            yard.walk(&tree_way(&tree, blank, top));
        } else {
            continue;
        }
        blank = top;
        yard.within(&cells, |block| {
            block.goal[0] = BLANK;
            solve_block(block, effort)
        })?;
    }
    yard.walk(&tree.way_back(blank));
    Ok(())
}

fn tree_way(tree: &Search, from: usize, to: usize) -> Vec<usize> {
    let (mut up, mut down) = (tree.way_back(from), tree.way_back(to));
    let shared = up.iter().rev().zip(down.iter().rev()).take_while(|(a, b)| a == b).count();
    up.truncate(up.len() - shared + 1);
    down.truncate(down.len() - shared);
    up.extend(down.iter().rev());
    up
}

/// Solves a yard that no cell disconnects, whose first cell is the blank's home.
fn solve_block(yard: &mut Yard, effort: Effort) -> Result<(), Stop> {
    if yard.tokens == yard.goal {
        return Ok(());
    }
    if (0..yard.open).all(|cell| yard.graph[cell].len() == 2) {
        return line::solve(yard, true);
    }
    let plan = Plan::for_one_blank(yard, 0)?;
    // The core has two cycles, and takes in more while it stays small. It never stops at seven
    // cells, which may be Wilson's exception.
    let joins = |ear: &&Ear| ear.cells.end <= 8 || ear.cells.start == 7;
    let (core, ears) = plan.ears.split_at(1 + plan.ears[1..].iter().take_while(joins).count());
    let last = &core[core.len() - 1];
    yard.within(&plan.order, |yard| {
        let way_back = yard.move_goal(|goal| {
            goal.fetch(&(0..last.cells.end).collect::<Vec<_>>(), None, |_| true);
            Ok(())
        })?;
        let mut router = Router::new(yard, vec![false; yard.open]);
        let rigid = rigid_cells(yard);
        flow::approach(yard, effort)?;
        for ear in ears.iter().rev() {
            if ear.cells.contains(&rigid) {
                finish_with_parity(yard, &mut router, ear)?;
            } else {
                finish(yard, &mut router, ear)?;
            }
        }
        if yard.open <= exact::MOST_CELLS {
            exact::solve(yard);
        } else {
            let twins = tell_apart(yard);
            yard.empty(yard.goal.iter().position(|&label| label == BLANK).unwrap_or(0), None);
            if !parity_fits(yard) {
                flip_parity(yard, twins);
            }
            three_cycles::solve(yard, &mut router, last)?;
        }
        yard.play(&way_back);
        Ok(())
    })
}

/// Finishes an ear, the last of the open cells.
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
    train::load(yard, router, ear, &train)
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
    for (cell, home) in homes::assign(yard).into_iter().enumerate() {
        if let Some(home) = home {
            (yard.tokens[cell], yard.goal[home]) = (home as Label + 1, home as Label + 1);
        }
    }
    twins.map(|pair| [pair[0], pair[1]])
}

/// Whether the open tokens, all different, would be an even permutation of the goal after the
/// blank took a shortest way home.
fn parity_fits(yard: &mut Yard) -> bool {
    let home = yard.goal.iter().position(|&label| label == BLANK).expect("the goal has a blank");
    let blank = yard.nearest(home, |_, label| label == BLANK);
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
