//! What a puzzle asks for: the goal to meet, and the metric in which moves are counted.

use super::Puzzle;
use crate::board::{Board, Cell};
use crate::error::{Error, Result};
use crate::slide::{
    Goal, Labels, Metric, Position, PushRules, Pushes, RunTable, Slide, Token, TokenRules,
};

impl Puzzle {
    /// The goal with its wildcards, if it has any. [`Self::goal`] is its example.
    pub fn target(&self) -> &Goal {
        self.tokens.goal.get_or_init(|| Goal::exactly(super::goals::numbered(&self.board)))
    }

    /// Whether the goal leaves any cell open, so that several positions are solved.
    pub fn has_wildcards(&self) -> bool {
        // The default goal has no wildcards, so this avoids building it for a huge board.
        self.tokens.goal.get().is_some_and(Goal::has_wildcards)
    }

    /// Whether `position` meets the goal.
    pub fn is_solved(&self, position: &Position) -> bool {
        self.target().is_met_by(position)
    }

    /// Whether `token` may stay on `cell`: the goal wants it there, or else the cell is a wildcard
    /// and the goal has such a token to spare.
    pub fn is_home(&self, cell: Cell, token: Token) -> bool {
        self.target().admits(cell, token)
    }

    /// The goal on one line, as [`Self::with_goal`] reads it, with `?` for a wildcard.
    pub fn write_goal(&self) -> String {
        self.write_cells(&|cell: Cell| self.goal_label(cell))
    }

    /// The label that the goal wants on `cell`, or `?`.
    pub fn goal_label(&self, cell: Cell) -> std::borrow::Cow<'_, str> {
        self.target().wanted(cell).map_or(super::WILDCARD.into(), |token| self.label(token))
    }

    /// How its moves are counted.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// The same puzzle, with its moves counted in `metric`. Blocks have no runs, so for them that means slides.
    ///
    /// ```
    /// use movegraph::{Metric, Puzzle};
    ///
    /// let puzzle = Puzzle::bundled("eight")?.with_metric(Metric::Run);
    /// let slides = puzzle.replay(puzzle.goal(), &puzzle.read_moves("R2D2")?).slides;
    /// assert_eq!((slides.len(), puzzle.length(&slides)), (4, 2));
    /// # Ok::<(), movegraph::Error>(())
    /// ```
    #[must_use]
    pub fn with_metric(&self, metric: Metric) -> Self {
        Self {
            metric: self.check_metric(metric).map_or(Metric::Slide, |()| metric),
            ..self.clone()
        }
    }

    /// Checks that its moves can be counted in `metric`.
    pub fn check_metric(&self, metric: Metric) -> Result<()> {
        if metric == Metric::Run && self.has_blocks() {
            return Err(Error::new("blocks do not push one another, so they have no runs")
                .fix("count them by `drag`, `straight` or `slide`"));
        }
        Ok(())
    }

    /// How many moves `slides` make in the puzzle's metric.
    pub fn length(&self, slides: &[Slide]) -> usize {
        self.metric.length(&self.board, slides)
    }

    /// Whether a move may be several slides.
    pub(crate) fn has_long_moves(&self) -> bool {
        self.metric == Metric::Run && self.board.geometry().directions().next().is_some()
    }

    pub(crate) fn pushes(&self) -> Pushes<'_> {
        let runs = || self.tokens.runs.get_or_init(|| RunTable::new(&self.board));
        Pushes::new(&self.board, self.has_long_moves().then(runs))
    }

    /// Its rules, for the general searches.
    pub(crate) fn rules(&self) -> TokenRules<'_> {
        TokenRules::new(&self.board, self.pushes(), self.target())
    }

    /// The same rules, with the moves in an order that never changes.
    pub(crate) fn push_rules(&self) -> PushRules<'_> {
        PushRules::new(self.pushes(), self.target())
    }

    /// The same board and metric with another `goal`, whose tokens are known by number.
    pub(crate) fn with_numbered_goal(&self, goal: Goal) -> Self {
        self.relabelled(Labels::Numbers(goal.example().tally().len() - 1), goal)
    }

    /// The same metric on another `board`.
    pub(crate) fn on_board(&self, board: Board, goal: Goal) -> Self {
        Self::new(board).with_metric(self.metric).with_numbered_goal(goal)
    }
}
