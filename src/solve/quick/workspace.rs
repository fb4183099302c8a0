//! A piece of the board that is being solved, with the slides made so far.
//!
//! A workspace numbers its cells afresh from 0, in whatever order suits the work. Only the first
//! few are *open*: searches see no others. So a method *closes* the cells that it has finished by
//! lowering one number, provided that it finishes the last cells first.

use super::round_trips;
use crate::board::Cell;
use crate::graph::{Adjacency, BreadthFirst, Visit};
use crate::host::Budget;
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::slide::{Position, Slide, Token};

/// Stands in for a spare blank, so that it can be put in place like a token. Its slides are dropped
/// when they are copied to the enclosing workspace, where it is a blank again.
pub(super) const DUMMY: Token = Token::new(u32::MAX as usize);

/// How many slides are copied between two checks of the limits.
const SLIDES_PER_CHECK: usize = 1 << 20;

/// A slide between two cells of a workspace. There can be many millions, so it is kept small.
#[derive(Clone, Copy)]
pub(super) struct LocalSlide {
    from: u32,
    to: u32,
}

impl LocalSlide {
    pub(super) fn new(from: usize, to: usize) -> Self {
        Self { from: from as u32, to: to as u32 }
    }

    pub(super) fn from(self) -> usize {
        self.from as usize
    }

    pub(super) fn to(self) -> usize {
        self.to as usize
    }

    pub(super) fn undoes(self, other: Self) -> bool {
        (self.from, self.to) == (other.to, other.from)
    }
}

/// The slides that undo `slides`.
pub(super) fn reversed(slides: &[LocalSlide]) -> Vec<LocalSlide> {
    slides.iter().rev().map(|slide| LocalSlide::new(slide.to(), slide.from())).collect()
}

/// `slides`, less those that are undone at once, and those that undo them.
pub(super) fn without_backtracking(slides: Vec<LocalSlide>) -> Vec<LocalSlide> {
    let mut kept = Vec::with_capacity(slides.len());
    for slide in slides {
        if kept.pop_if(|last| slide.undoes(*last)).is_none() {
            kept.push(slide);
        }
    }
    kept
}

/// A piece of the board with its tokens and its goal.
pub(super) struct Workspace<'a> {
    pub graph: Adjacency<usize>,
    /// By cell: what stands there now, and what must stand there in the end.
    pub tokens: Vec<Token>,
    pub goal: Vec<Token>,
    /// The cells below this number are open. The others are finished, or held still for now.
    pub open: usize,
    pub slides: Vec<LocalSlide>,
    /// A search that any method may use. Most methods of the workspace overwrite its last result.
    pub search: BreadthFirst<usize>,
    pub budget: &'a Budget,
}

/// Workspaces within workspaces.
impl<'a> Workspace<'a> {
    fn new(
        graph: Adjacency<usize>,
        tokens: Vec<Token>,
        goal: Vec<Token>,
        budget: &'a Budget,
    ) -> Self {
        let search = BreadthFirst::new(&graph);
        Self { open: graph.len(), graph, tokens, goal, slides: Vec::new(), search, budget }
    }

    /// The outermost workspace, whose cells have the board's own numbers.
    pub(super) fn whole_board(puzzle: &Puzzle, start: &Position, budget: &'a Budget) -> Self {
        let graph = Adjacency::of(puzzle.board().adjacency());
        Self::new(graph, start.tokens().to_vec(), puzzle.goal().tokens().to_vec(), budget)
    }

    /// Takes the slides made so far out of the outermost workspace, less their round trips.
    pub(super) fn take_solution(&mut self) -> Result<Vec<Slide>, Stop> {
        let mut slides = std::mem::take(&mut self.slides);
        round_trips::remove(&mut slides, self.graph.len(), self.budget)?;
        let on_board =
            |slide: LocalSlide| Slide { from: Cell::new(slide.from()), to: Cell::new(slide.to()) };
        slides.shrink_to_fit();
        Ok(slides.into_iter().map(on_board).collect())
    }

    /// Does `work` on a workspace made of `cells`, and then makes the same slides here.
    pub(super) fn within(
        &mut self,
        cells: &[usize],
        work: impl FnOnce(&mut Self) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let mut inner = self.restricted_to(cells);
        work(&mut inner)?;
        self.copy_slides(cells, &inner.slides)
    }

    /// A workspace made of `cells`, numbered in that order.
    pub(super) fn restricted_to(&self, cells: &[usize]) -> Self {
        let pick = |tokens: &[Token]| cells.iter().map(|&cell: &usize| tokens[cell]).collect();
        let graph = Adjacency::induced(&self.graph, cells);
        Self::new(graph, pick(&self.tokens), pick(&self.goal), self.budget)
    }

    /// Makes the slides of a workspace made of `cells`, other than those of a [`DUMMY`].
    pub(super) fn copy_slides(
        &mut self,
        cells: &[usize],
        slides: &[LocalSlide],
    ) -> Result<(), Stop> {
        for batch in slides.chunks(SLIDES_PER_CHECK) {
            self.check_limits()?;
            for slide in batch {
                let (from, to) = (cells[slide.from()], cells[slide.to()]);
                if !self.is_blank(from) {
                    self.slide(from, to);
                }
            }
        }
        Ok(())
    }

    /// Stops the work if time or memory has run out, or if it was cancelled.
    pub(super) fn check_limits(&self) -> Result<(), Stop> {
        // The list of slides doubles as it grows, and is copied once to the enclosing workspace.
        self.budget.fit(3 * size_of_val(&self.slides[..]) as u64)?;
        self.budget.check()
    }
}

/// Looking at the position.
impl Workspace<'_> {
    pub(super) fn is_blank(&self, cell: usize) -> bool {
        self.tokens[cell].is_blank()
    }

    /// The first blank.
    pub(super) fn blank(&self) -> usize {
        self.tokens.iter().copied().position(Token::is_blank).expect("a workspace has a blank")
    }

    /// The goal's first blank.
    pub(super) fn blank_home(&self) -> usize {
        self.goal.iter().copied().position(Token::is_blank).expect("a goal has a blank")
    }

    pub(super) fn open_neighbours(&self, cell: usize) -> &[usize] {
        self.graph.below(cell, self.open)
    }

    /// Whether `cell` has three open neighbours or more.
    pub(super) fn is_open_junction(&self, cell: usize) -> bool {
        self.open_neighbours(cell).len() > 2
    }

    /// The open cell nearest to `cell` that holds `token`. There must be one.
    pub(super) fn nearest(&mut self, cell: usize, token: Token) -> usize {
        self.nearest_such(cell, |_, found: Token| found == token)
    }

    /// A shortest open path to `cell` from the nearest `token`. There must be one.
    pub(super) fn path_from_nearest(&mut self, cell: usize, token: Token) -> Vec<usize> {
        let start = self.nearest(cell, token);
        self.search.path_back(start)
    }

    /// A shortest path between two open cells, both included.
    pub(super) fn shortest_path(&mut self, from: usize, to: usize) -> Vec<usize> {
        self.nearest_such(to, |cell: usize, _| cell == from);
        self.search.path_back(from)
    }

    fn nearest_such(&mut self, cell: usize, is_wanted: impl Fn(usize, Token) -> bool) -> usize {
        let found = self.search.find(
            &self.graph,
            &[cell],
            |cell: usize| cell < self.open,
            |visit: Visit<usize>| is_wanted(visit.vertex, self.tokens[visit.vertex]),
        );
        found.expect("the open cells hold what their goal does").vertex
    }
}

/// Making slides.
impl Workspace<'_> {
    pub(super) fn slide(&mut self, from: usize, to: usize) {
        debug_assert!(!self.is_blank(from) && self.is_blank(to) && self.graph[from].contains(&to));
        self.tokens.swap(from, to);
        self.slides.push(LocalSlide::new(from, to));
    }

    pub(super) fn play(&mut self, slides: &[LocalSlide]) {
        for slide in slides {
            self.slide(slide.from(), slide.to());
        }
    }

    /// Takes back every slide after the first `kept`, and returns them.
    pub(super) fn take_back(&mut self, kept: usize) -> Vec<LocalSlide> {
        let slides = self.slides.split_off(kept);
        for slide in slides.iter().rev() {
            self.tokens.swap(slide.from(), slide.to());
        }
        slides
    }

    /// Trades the goal for a handier one, by doing `work` on the goal instead of the position.
    /// Returns the slides that lead from the new goal to the old, for the caller to play last.
    pub(super) fn move_goal(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<(), Stop>,
    ) -> Result<Vec<LocalSlide>, Stop> {
        let kept = self.slides.len();
        std::mem::swap(&mut self.tokens, &mut self.goal);
        work(self)?;
        std::mem::swap(&mut self.tokens, &mut self.goal);
        Ok(reversed(&self.slides.split_off(kept)))
    }

    /// Moves the blank on the first cell of `path` to the last. Cells on the way that were blank
    /// end blank, and the others end full.
    pub(super) fn walk_blank(&mut self, path: &[usize]) {
        let mut blank = 0;
        for token in 1..path.len() {
            if !self.is_blank(path[token]) {
                (blank..token).rev().for_each(|to: usize| self.slide(path[to + 1], path[to]));
                blank = token;
            }
        }
    }

    /// Empties one of `cells` with the nearest blank whose cell `is_spare`, leaving the token on
    /// `held` where it is. Returns the cell emptied, or nothing if no such blank can get there.
    pub(super) fn fetch_blank(
        &mut self,
        cells: &[usize],
        held: Option<usize>,
        is_spare: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let blank = self.search.find(
            &self.graph,
            cells,
            |cell: usize| cell < self.open && Some(cell) != held,
            |visit: Visit<usize>| self.tokens[visit.vertex].is_blank() && is_spare(visit.vertex),
        )?;
        self.walk_blank(&self.search.path_back(blank.vertex));
        Some(blank.source)
    }

    /// Empties a cell that some blank is known to reach without passing `held`.
    pub(super) fn empty(&mut self, cell: usize, held: Option<usize>) {
        self.fetch_blank(&[cell], held, |_| true).expect("a blank can reach the cell");
    }

    /// Sends the blank on `cell` away, to the nearest full cell that `may_take` it.
    pub(super) fn send_blank_away(&mut self, cell: usize, may_take: impl Fn(usize) -> bool) {
        let end =
            self.nearest_such(cell, |end: usize, token: Token| !token.is_blank() && may_take(end));
        self.walk_blank(&self.search.path_to(end));
    }
}
