//! IDA* over line states.
//!
//! A pass goes depth first, but some hundreds of nodes at a time, so that their cache misses
//! overlap. Each view in turn looks up the nodes that the earlier ones have left. A node holds no
//! tokens, only each view's code, so one that looks solved to them all is checked by playing it.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use super::merging::VIEWS;
use super::table::{LineTables, TableReader, TableShape};
use super::turns::{DigitMoves, Lines, Symmetry};
use crate::board::Cell;
use crate::host::cpu::with_best_instructions;
use crate::host::{Budget, threads};
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::slide::{Position, Slide};
use crate::solve::search::{POLL_INTERVAL, PassEnd, Poll};
use crate::solve::tiers::{Damaged, Deepening, Pass};

/// The nodes that are expanded together, and the children that are gathered before going deeper.
const PARENTS: usize = 48;
const CHILDREN: usize = 256;

/// A pass gets threads if it is expected to take so many nodes.
const NODES_WORTH_THREADS: f64 = 500_000.0;
/// Every thread searches the top of the tree. At this depth they take turns at its batches.
const SHARED_DEPTH: usize = 10;

/// The search of one solvable position.
pub(super) struct LineSearch<'a> {
    tables: Arc<LineTables>,
    position: &'a Position,
    /// Its state on each line through its blank.
    roots: Vec<Node>,
}

struct View<'a> {
    reader: TableReader<'a>,
    symmetry: &'a Symmetry,
}

/// A line state on the way.
#[derive(Clone, Copy)]
struct Node {
    codes: [u64; VIEWS],
    /// By view: the fewest turns that solve it.
    estimates: [u16; VIEWS],
    line: u16,
    /// The turn that led to it, from the node at this place in the batch above.
    turn: u16,
    parent: u32,
    /// The blank's cell after that turn. Another turn there would make a run of no slides.
    entry: Cell,
}

/// What the threads of one pass share.
struct SharedPass<'a> {
    puzzle: &'a Puzzle,
    position: &'a Position,
    lines: &'a Lines,
    moves: &'a DigitMoves,
    views: [View<'a>; VIEWS],
    turns: usize,
    poll: Poll<'a>,
    /// How many batches at [`SHARED_DEPTH`] have been taken.
    tickets: AtomicUsize,
    is_over: AtomicBool,
}

/// One thread's part in a pass.
struct Worker<'a> {
    pass: &'a SharedPass<'a>,
    /// By depth: the batch on the way.
    batches: Vec<Batch>,
    /// Where the marks of the nodes being looked up are.
    indexes: Vec<usize>,
    unpolled: u64,
    /// How many batches it has met at [`SHARED_DEPTH`], and which is its next.
    batches_met: usize,
    ticket: Option<usize>,
}

#[derive(Default)]
struct Batch {
    nodes: Vec<Node>,
    expanded: usize,
}

/// Why a thread leaves a pass early: with a solution, or with none if it is told to stop.
type EarlyEnd = Option<Vec<Slide>>;

impl<'a> LineSearch<'a> {
    pub(super) fn new(tables: Arc<LineTables>, position: &'a Position) -> Result<Self, Damaged> {
        let roots = tables.shape.lines.through(blank_of(position));
        let roots = roots
            .map(|line| root(&tables, position, line))
            .collect::<Option<_>>()
            .ok_or(Damaged)?;
        Ok(Self { tables, position, roots })
    }

    /// No solution has fewer runs.
    pub(super) fn fewest_runs(&self) -> usize {
        let fewest_turns = self.roots.iter().map(Node::estimate).min().unwrap_or(0);
        if self.tables.shape.puzzle.is_solved(self.position) { 0 } else { fewest_turns + 1 }
    }
}

impl Deepening for LineSearch<'_> {
    fn estimate(&self, _: &Budget) -> Result<usize, Stop> {
        Ok(self.fewest_runs())
    }

    fn pass(&mut self, Pass { bound, forecast, threads, poll, .. }: Pass) -> Result<PassEnd, Stop> {
        let Some(turns) = bound.checked_sub(1) else { return Ok(PassEnd::Solved(Vec::new())) };
        let TableShape { puzzle, lines, moves, .. } = &self.tables.shape;
        let views = std::array::from_fn(|view| {
            let (table, symmetry) = table_and_symmetry(&self.tables, view);
            View { reader: self.tables.reader(table), symmetry }
        });
        let (position, tickets, is_over) = (self.position, 0.into(), false.into());
        let pass =
            SharedPass { puzzle, position, lines, moves, views, turns, poll, tickets, is_over };
        let is_shared = forecast > NODES_WORTH_THREADS && turns > SHARED_DEPTH;
        let ends =
            threads::on_each(if is_shared { threads() } else { 1 }, |_| pass.work(&self.roots));
        Ok(match ends.into_iter().flatten().max_by_key(Option::is_some) {
            Some(Some(slides)) => PassEnd::Solved(slides),
            Some(None) => PassEnd::Interrupted,
            None => PassEnd::Refuted { next_bound: bound + 1 },
        })
    }
}

/// Which table a view sees, and through what.
fn table_and_symmetry(tables: &LineTables, view: usize) -> (usize, &Symmetry) {
    let TableShape { mergings, lines, .. } = &tables.shape;
    (view % mergings.len(), &lines.symmetries[view / mergings.len()])
}

/// The state of `position` on a `line` through its blank, unless a table is damaged.
fn root(tables: &LineTables, position: &Position, line: usize) -> Option<Node> {
    let TableShape { puzzle, lines, mergings, digit_bits, .. } = &tables.shape;
    let (goal, blank) = (puzzle.goal(), blank_of(position));
    let mut homes = vec![0; goal.tokens().len()];
    goal.iter().for_each(|(home, token)| homes[token.index()] = home.index());
    let (codes, estimates) = Default::default();
    let mut node = Node { codes, estimates, line: line as u16, turn: 0, parent: 0, entry: blank };
    for view in 0..VIEWS {
        let (table, symmetry) = table_and_symmetry(tables, view);
        let image = |cell: usize| symmetry.cells[cell].index();
        let mut classes = vec![0; homes.len()];
        for (cell, token) in position.iter() {
            classes[image(cell.index())] = mergings[table][image(homes[token.index()])];
        }
        let (line, blank) = (symmetry.lines[line], symmetry.cells[blank.index()]);
        node.codes[view] = lines.code(line, &classes, blank, *digit_bits);
        node.estimates[view] = tables.turns(table, (line, node.codes[view]))?;
    }
    Some(node)
}

impl SharedPass<'_> {
    /// One thread's part. It gives nothing if it comes to the end of that.
    fn work(&self, roots: &[Node]) -> Option<EarlyEnd> {
        let mut batches = Vec::from_iter((0..=self.turns).map(|_| Batch::default()));
        batches[0].nodes.extend(roots.iter().filter(|root| root.estimate() <= self.turns));
        let (indexes, ticket) = Default::default();
        let mut worker =
            Worker { pass: self, batches, indexes, unpolled: 0, batches_met: 0, ticket };
        let end = with_best_instructions(
            #[inline(always)]
            || worker.search(),
        );
        let _ = (self.poll)(worker.unpolled);
        end.break_value().inspect(|_| self.is_over.store(true, Relaxed))
    }

    /// Adds to `children` those of the `parents` that may be solved in so many more `turns`. The
    /// first parent has this `place` in its batch. Returns the nodes generated.
    #[inline(always)]
    fn expand(
        &self,
        (place, parents): (usize, &[Node]),
        turns: usize,
        children: &mut Vec<Node>,
        indexes: &mut Vec<usize>,
    ) -> usize {
        let first = children.len();
        for (parent, node) in (place as u32..).zip(parents) {
            for number in self.lines.turns_from[usize::from(node.line)].clone() {
                let turn = self.lines.turns[number];
                if turn.cell != node.entry {
                    let (line, entry) = (turn.to as u16, turn.cell);
                    children.push(Node { line, turn: number as u16, parent, entry, ..*node });
                }
            }
        }
        let generated = children.len() - first;
        for (number, View { reader, symmetry }) in self.views.iter().enumerate() {
            let fresh = &mut children[first..];
            indexes.resize(fresh.len(), 0);
            for (child, index) in fresh.iter_mut().zip(indexes.iter_mut()) {
                let code = &mut child.codes[number];
                *code = self.moves.apply(symmetry.turns[usize::from(child.turn)], *code);
                *index = reader.index(symmetry.lines[usize::from(child.line)], *code);
            }
            let mut kept = 0;
            for (at, &index) in indexes.iter().enumerate() {
                let estimate = reader.turns_after(index, fresh[at].estimates[number]);
                fresh[kept] = fresh[at];
                fresh[kept].estimates[number] = estimate;
                kept += usize::from(usize::from(estimate) <= turns);
            }
            children.truncate(first + kept);
        }
        generated
    }
}

impl Node {
    fn estimate(&self) -> usize {
        self.estimates.into_iter().fold(0, u16::max).into()
    }
}

impl Worker<'_> {
    #[inline(always)]
    fn search(&mut self) -> ControlFlow<EarlyEnd> {
        let (pass, turns) = (self.pass, self.pass.turns);
        let mut depth = 0;
        loop {
            if depth == turns {
                self.try_leaves()?;
            }
            if depth == turns || self.batches[depth].is_done() {
                let Some(above) = depth.checked_sub(1) else { return Continue(()) };
                depth = above;
                continue;
            }
            let [above, below] =
                self.batches.get_disjoint_mut([depth, depth + 1]).expect("there are so many");
            below.nodes.clear();
            below.expanded = 0;
            // Small batches at the shared depth spread the work evenly.
            let wanted = if depth + 1 == SHARED_DEPTH { 1 } else { CHILDREN };
            while below.nodes.len() < wanted && !above.is_done() {
                let end = above.nodes.len().min(above.expanded + PARENTS);
                let parents = (above.expanded, &above.nodes[above.expanded..end]);
                let left = turns - depth - 1;
                self.unpolled +=
                    pass.expand(parents, left, &mut below.nodes, &mut self.indexes) as u64;
                above.expanded = end;
            }
            if self.unpolled > POLL_INTERVAL {
                self.poll()?;
            }
            if depth + 1 != SHARED_DEPTH || self.takes_next_batch() {
                depth += 1;
            }
        }
    }

    /// Whether the batch just made at [`SHARED_DEPTH`] falls to this thread. All meet the same
    /// batches in the same order, and each takes the first that none has taken.
    fn takes_next_batch(&mut self) -> bool {
        let ticket = *self.ticket.get_or_insert_with(|| self.pass.tickets.fetch_add(1, Relaxed));
        self.batches_met += 1;
        self.ticket.take_if(|_| ticket + 1 == self.batches_met).is_some()
    }

    fn poll(&mut self) -> ControlFlow<EarlyEnd> {
        let is_told_to_stop = (self.pass.poll)(std::mem::take(&mut self.unpolled)).is_break();
        if is_told_to_stop || self.pass.is_over.load(Relaxed) { Break(None) } else { Continue(()) }
    }

    /// Plays the way to each node of the deepest batch, and stops at one that is solved.
    fn try_leaves(&self) -> ControlFlow<EarlyEnd> {
        let SharedPass { puzzle, lines, position, turns, .. } = self.pass;
        let home = blank_of(puzzle.goal());
        let is_on_a_home_line = |node: &&Node| lines.cells[usize::from(node.line)].contains(&home);
        for mut node in self.batches[*turns].nodes.iter().filter(is_on_a_home_line) {
            let (mut runs, mut exit) = (Vec::new(), home);
            for depth in (0..=*turns).rev() {
                runs.push(lines.run(node.line.into(), node.entry, exit));
                exit = node.entry;
                node = &self.batches[depth.saturating_sub(1)].nodes[node.parent as usize];
            }
            let slides: Vec<Slide> = runs.into_iter().rev().flatten().collect();
            let mut position = Position::clone(position);
            slides.iter().for_each(|&slide| position.apply(slide));
            if puzzle.is_solved(&position) {
                return Break(Some(slides));
            }
        }
        Continue(())
    }
}

impl Batch {
    fn is_done(&self) -> bool {
        self.expanded == self.nodes.len()
    }
}

fn blank_of(position: &Position) -> Cell {
    position.blanks().next().expect("there is one blank")
}
