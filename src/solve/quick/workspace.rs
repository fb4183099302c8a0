//! A position being worked on, with the slides made so far.

use crate::host::Budget;
use crate::outcome::Stop;
use crate::solve::quick::graph::{Graph, Search};

/// What stands on a cell. Equal labels are interchangeable.
pub(crate) type Label = u32;

pub(crate) const BLANK: Label = 0;

/// A spare blank that is handled as a token, so that it can be put in place like one. Its slides
/// are dropped when the yard is merged back.
pub(crate) const GHOST: Label = Label::MAX;

/// A slide, from a cell and to a cell.
pub(crate) type Step = (u32, u32);

/// A piece of the board with its tokens and its goal.
pub(crate) struct Yard<'a> {
    pub graph: Graph,
    pub tokens: Vec<Label>,
    pub goal: Vec<Label>,
    /// Work is confined to this many cells, the first ones. The others are finished or held still.
    pub open: usize,
    pub steps: Vec<Step>,
    pub search: Search,
    pub budget: &'a Budget,
}

impl<'a> Yard<'a> {
    pub fn new(graph: Graph, tokens: Vec<Label>, goal: Vec<Label>, budget: &'a Budget) -> Self {
        let (open, search) = (graph.len(), Search::new(&graph));
        Self { graph, tokens, goal, open, steps: Vec::new(), search, budget }
    }

    /// Does `work` on a yard made of `cells`, numbered in that order, and repeats its slides here.
    pub fn within(
        &mut self,
        cells: &[usize],
        work: impl FnOnce(&mut Self) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let mut inner = self.among(cells);
        work(&mut inner)?;
        self.repeat(cells, &inner.steps)
    }

    /// A yard made of `cells`, numbered in that order.
    pub fn among(&self, cells: &[usize]) -> Self {
        let pick = |labels: &[Label]| cells.iter().map(|&cell| labels[cell]).collect();
        Self::new(self.graph.among(cells), pick(&self.tokens), pick(&self.goal), self.budget)
    }

    /// Makes the slides of a yard made of `cells`, other than those of its ghosts.
    pub fn repeat(&mut self, cells: &[usize], steps: &[Step]) -> Result<(), Stop> {
        for steps in steps.chunks(1 << 20) {
            self.poll()?;
            for &(from, to) in steps {
                if !self.is_blank(cells[from as usize]) {
                    self.slide(cells[from as usize], cells[to as usize]);
                }
            }
        }
        Ok(())
    }

    /// Stops the work if a limit has struck.
    pub fn poll(&self) -> Result<(), Stop> {
        // The list of slides doubles as it grows, and is copied once to the yard around it.
        self.budget.fit(3 * size_of_val(&self.steps[..]) as u64)?;
        self.budget.check()
    }

    pub fn is_blank(&self, cell: usize) -> bool {
        self.tokens[cell] == BLANK
    }

    /// The first blank.
    pub fn blank(&self) -> usize {
        self.tokens.iter().position(|&label| label == BLANK).expect("a yard has a blank")
    }

    /// The goal's first blank.
    pub fn blank_home(&self) -> usize {
        self.goal.iter().position(|&label| label == BLANK).expect("a goal has a blank")
    }

    /// The open neighbours of a cell.
    pub fn near(&self, cell: usize) -> &[usize] {
        self.graph.below(cell, self.open)
    }

    pub fn slide(&mut self, from: usize, to: usize) {
        debug_assert!(!self.is_blank(from) && self.is_blank(to) && self.graph[from].contains(&to));
        self.tokens.swap(from, to);
        self.steps.push((from as u32, to as u32));
    }

    pub fn play(&mut self, steps: &[Step]) {
        steps.iter().for_each(|&(from, to)| self.slide(from as usize, to as usize));
    }

    /// Takes back every slide after the first `kept`, and returns them.
    pub fn take_back(&mut self, kept: usize) -> Vec<Step> {
        let steps = self.steps.split_off(kept);
        steps.iter().rev().for_each(|&(from, to)| self.tokens.swap(from as usize, to as usize));
        steps
    }

    /// Moves the goal by `work`, and returns the slides that lead from the new goal to the old.
    pub fn move_goal(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<(), Stop>,
    ) -> Result<Vec<Step>, Stop> {
        let kept = self.steps.len();
        std::mem::swap(&mut self.tokens, &mut self.goal);
        work(self)?;
        std::mem::swap(&mut self.tokens, &mut self.goal);
        Ok(reversed(&self.steps.split_off(kept)))
    }

    /// Moves the blank on the first cell of `way` to the last. Cells on the way that were blank
    /// end blank, and the others end full.
    pub fn walk(&mut self, way: &[usize]) {
        let mut hole = 0;
        for token in 1..way.len() {
            if !self.is_blank(way[token]) {
                (hole..token).rev().for_each(|to| self.slide(way[to + 1], way[to]));
                hole = token;
            }
        }
    }

    /// Empties one of `cells` with the nearest blank that is `spare`, leaving the token on `held`
    /// where it is. Returns that cell, or nothing if no such blank can get there.
    pub fn fetch(
        &mut self,
        cells: &[usize],
        held: Option<usize>,
        spare: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let enter = |cell| cell < self.open && Some(cell) != held;
        let is_spare = |cell: usize| self.tokens[cell] == BLANK && spare(cell);
        let blank = self.search.find(&self.graph, cells, enter, |visit| is_spare(visit.cell))?;
        self.walk(&self.search.way_back(blank.cell));
        Some(blank.source)
    }

    /// Empties a cell that some blank is known to reach without passing `held`.
    pub fn empty(&mut self, cell: usize, held: Option<usize>) {
        self.fetch(&[cell], held, |_| true).expect("a blank can reach the cell");
    }

    /// Fills a blank cell, and empties the nearest full one that is `spare` instead.
    pub fn fill(&mut self, cell: usize, spare: impl Fn(usize) -> bool) {
        let token = self.nearest(cell, |cell, label| label != BLANK && spare(cell));
        let mut way = self.search.way_back(token);
        way.reverse();
        self.walk(&way);
    }

    /// The open cell nearest to `cell` whose number and label are `wanted`. There must be one.
    pub fn nearest(&mut self, cell: usize, wanted: impl Fn(usize, Label) -> bool) -> usize {
        let found = self.search.find(
            &self.graph,
            &[cell],
            |cell| cell < self.open,
            |visit| wanted(visit.cell, self.tokens[visit.cell]),
        );
        found.expect("the open cells hold what their goal does").cell
    }
}

/// The slides that undo `steps`.
pub(crate) fn reversed(steps: &[Step]) -> Vec<Step> {
    steps.iter().rev().map(|&(from, to)| (to, from)).collect()
}
