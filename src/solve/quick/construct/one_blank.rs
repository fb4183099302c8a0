//! One blank: block by block, and within a block ear by ear down to a small core.

use crate::board::Cell;
use crate::outcome::Stop;
use crate::solve::quick::beam::{Effort, finish_ears};
use crate::solve::quick::construct::parity::{Peel, bring_goal_blank};
use crate::solve::quick::construct::path_or_ring;
use crate::solve::quick::ears::{Ear, Plan};
use crate::solve::quick::graph::Search;
use crate::solve::quick::workspace::{BLANK, Yard};

/// Solves one connected part of the whole board.
///
/// The blank travels between blocks along one tree, so that on its return it undoes whatever it
/// did on the way.
pub(crate) fn solve(yard: &mut Yard, blocks: &[Vec<Cell>], effort: Effort) -> Result<(), Stop> {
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
        return path_or_ring::solve(yard, true);
    }
    let plan = Plan::for_one_blank(yard, 0)?;
    // The core has two cycles, and takes in more while it stays small. It never stops at seven
    // cells, which may be Wilson's exception.
    let joins = |ear: &&Ear| ear.cells.end <= 8 || ear.cells.start == 7;
    let (core, ears) = plan.ears.split_at(1 + plan.ears[1..].iter().take_while(joins).count());
    let last = &core[core.len() - 1];
    yard.within(&plan.order, |yard| {
        let way_back = bring_goal_blank(yard, last.cells.end)?;
        let mut peel = Peel::new(yard);
        let rigid = peel.rigid;
        let settles_parity = |ear: &Ear| ear.cells.contains(&rigid);
        finish_ears(yard, ears, effort, settles_parity, |yard, ear| peel.finish(yard, ear))?;
        peel.finish_core(yard, last)?;
        yard.play(&way_back);
        Ok(())
    })
}
