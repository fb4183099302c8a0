//! IDA* over line states.
//!
//! A pass goes depth first, but some hundreds of nodes at a time, so that their cache misses
//! overlap. Each view in turn looks up the nodes that the earlier ones have left. A node holds no
//! tokens, only each view's code, so one that looks solved to them all is checked by playing it.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

use super::merging::{Plan, VIEWS};
use super::table::{LineTable, TableReader};
use super::turns::{DigitMoves, Lines, Symmetry};
use crate::board::Cell;
use crate::host::cpu::with_best_instructions;
use crate::host::{Budget, threads};
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::slide::{Position, Slide};
use crate::solve::Effort;
use crate::solve::estimate::ALLOWANCE_SPENT;
use crate::solve::general::Task;

pub const DAMAGED: Stop = Stop::Method("a table of runs is damaged");

/// The nodes that are expanded together, and the children that are gathered before going deeper.
const PARENTS: usize = 48;
const CHILDREN: usize = 256;

/// A pass gets threads once the one before has taken so many nodes.
const NODES_WORTH_THREADS: u64 = 100_000;
/// Every thread searches the top of the tree. At this depth they take turns at its batches.
const SHARED_DEPTH: usize = 10;

/// The limits are checked after so many nodes.
const POLL_INTERVAL: u64 = 1 << 13;

pub struct Search<'a> {
    puzzle: &'a Puzzle,
    lines: &'a Lines,
    digit_bits: usize,
    moves: DigitMoves,
    views: [View<'a>; VIEWS],
    budget: &'a Budget,
}

struct View<'a> {
    table: &'a LineTable,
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
struct Pass<'a> {
    search: &'a Search<'a>,
    task: Task<'a>,
    turns: usize,
    nodes: AtomicU64,
    /// How many batches at [`SHARED_DEPTH`] have been taken.
    tickets: AtomicUsize,
    is_over: AtomicBool,
}

/// One thread's part in a pass.
struct Worker<'a> {
    pass: &'a Pass<'a>,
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

/// Why a thread leaves a pass early: with a solution, since another has left, or at a limit.
type EarlyEnd = Result<Option<Vec<Slide>>, Stop>;

impl<'a> Search<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        lines: &'a Lines,
        plan: &Plan,
        tables: &'a [LineTable],
        budget: &'a Budget,
    ) -> Self {
        let views = std::array::from_fn(|view: usize| {
            let table = &tables[view % tables.len()];
            View { table, reader: table.reader(), symmetry: &lines.symmetries[view / tables.len()] }
        });
        let (digit_bits, moves) = (plan.digit_bits, lines.digit_moves(plan.digit_bits));
        Self { puzzle, lines, digit_bits, moves, views, budget }
    }

    /// A shortest solution of a position that is not solved, unless it is longer than the `task`
    /// wants. It goes on from the bound that `effort` has proven, and adds to that.
    pub fn solve(&self, task: Task, effort: &mut Effort) -> Result<Option<Vec<Slide>>, Stop> {
        let roots = self.lines.through(blank_of(task.position));
        let roots = roots.map(|line: usize| self.root(task.position, line));
        let roots: Vec<Node> = roots.collect::<Option<_>>().ok_or(DAMAGED)?;
        let fewest_turns = roots.iter().map(Node::estimate).min().unwrap_or(0);
        effort.lower_bound = effort.lower_bound.max(fewest_turns + 1);
        let mut last_pass = 0;
        while effort.lower_bound <= task.most {
            self.budget.check()?;
            let pass = Pass {
                search: self,
                task,
                turns: effort.lower_bound - 1,
                nodes: effort.nodes.into(),
                tickets: 0.into(),
                is_over: false.into(),
            };
            let is_shared = last_pass > NODES_WORTH_THREADS && pass.turns > SHARED_DEPTH;
            let threads = if is_shared { self.budget.threads() } else { 1 };
            let ends = threads::on_each(threads, |_: usize| pass.work(&roots));
            last_pass = pass.nodes.into_inner() - effort.nodes;
            effort.nodes += last_pass;
            let (found, stops): (Vec<EarlyEnd>, _) = ends.into_iter().partition(Result::is_ok);
            if let Some(slides) = found.into_iter().flatten().flatten().next() {
                return Ok(Some(slides));
            }
            stops.into_iter().try_for_each(|stop: EarlyEnd| stop.map(drop))?;
            effort.lower_bound += 1;
        }
        Ok(None)
    }

    /// The state of `position` on a `line` through its blank, unless a table is damaged.
    fn root(&self, position: &Position, line: usize) -> Option<Node> {
        let (goal, blank) = (self.puzzle.goal(), blank_of(position));
        let mut homes = vec![0; goal.tokens().len()];
        goal.iter().for_each(|(home, token)| homes[token.index()] = home.index());
        let (codes, estimates) = Default::default();
        let mut node =
            Node { codes, estimates, line: line as u16, turn: 0, parent: 0, entry: blank };
        for (number, View { table, symmetry, .. }) in self.views.iter().enumerate() {
            let image = |cell: usize| symmetry.cells[cell].index();
            let mut classes = vec![0; homes.len()];
            for (cell, token) in position.iter() {
                classes[image(cell.index())] = table.classes[image(homes[token.index()])];
            }
            let (line, blank) = (symmetry.lines[line], symmetry.cells[blank.index()]);
            let code = self.lines.code(line, &classes, blank, self.digit_bits);
            node.codes[number] = code;
            node.estimates[number] = table.turns(self.lines, &self.moves, (line, code))?;
        }
        Some(node)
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
        for (number, View { reader, symmetry, .. }) in self.views.iter().enumerate() {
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

impl Pass<'_> {
    fn work(&self, roots: &[Node]) -> EarlyEnd {
        let mut batches = Vec::from_iter((0..=self.turns).map(|_| Batch::default()));
        batches[0].nodes.extend(roots.iter().filter(|root: &&Node| root.estimate() <= self.turns));
        let (indexes, ticket) = Default::default();
        let mut worker =
            Worker { pass: self, batches, indexes, unpolled: 0, batches_met: 0, ticket };
        let end = with_best_instructions(
            #[inline(always)]
            || worker.search(),
        );
        self.nodes.fetch_add(worker.unpolled, Relaxed);
        end.break_value().inspect(|_| self.is_over.store(true, Relaxed)).unwrap_or(Ok(None))
    }
}

impl Worker<'_> {
    #[inline(always)]
    fn search(&mut self) -> ControlFlow<EarlyEnd> {
        let (search, turns) = (self.pass.search, self.pass.turns);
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
                    search.expand(parents, left, &mut below.nodes, &mut self.indexes) as u64;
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
        let Pass { search, task, turns, nodes, is_over, .. } = self.pass;
        let total = nodes.fetch_add(self.unpolled, Relaxed) + self.unpolled;
        if total >> 20 != (total - std::mem::take(&mut self.unpolled)) >> 20 {
            search.budget.report(&format!("trying {} runs", turns + 1), total, 0);
        }
        match search.budget.check() {
            Err(stop) => Break(Err(stop)),
            Ok(()) if is_over.load(Relaxed) => Break(Ok(None)),
            Ok(()) if total >= task.allowance => Break(Err(ALLOWANCE_SPENT)),
            Ok(()) => Continue(()),
        }
    }

    /// Plays the way to each node of the deepest batch, and stops at one that is solved.
    fn try_leaves(&self) -> ControlFlow<EarlyEnd> {
        let Pass { search: Search { puzzle, lines, .. }, task, turns, .. } = self.pass;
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
            let mut position = task.position.clone();
            slides.iter().for_each(|&slide: &Slide| position.apply(slide));
            if puzzle.is_solved(&position) {
                return Break(Ok(Some(slides)));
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
