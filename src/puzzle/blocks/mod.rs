//! A puzzle's tokens as things that move, whether they cover one cell or several.
//!
//! `drawing` makes a puzzle of blocks from its start and its goal, and `reach` lists the positions that
//! such a start can reach.

mod drawing;
mod reach;

use std::sync::Arc;

pub(crate) use drawing::{Mark, Pairing, marks_of};

use super::Puzzle;
use crate::board::Cell;
use crate::graph::BreadthFirst;
use crate::slide::{Block, BlockRules, BlockSet, Blocks, Metric, Position, Shape, Slide, Token};

impl Puzzle {
    /// Whether all the cells of one label move as a block, and which ways.
    pub fn blocks(&self) -> Blocks {
        self.block_set().map_or(Blocks::None, |set| set.blocks)
    }

    /// Whether all the cells of one label move as a block.
    pub fn has_blocks(&self) -> bool {
        self.block_set().is_some()
    }

    pub(crate) fn block_set(&self) -> Option<&Arc<BlockSet>> {
        self.tokens.blocks.as_ref()
    }

    /// Whether the searches must use the rules of blocks. That is so for blocks, and wherever one
    /// move may take one token several cells. With a single blank, a token can slide only one cell,
    /// or back again.
    #[doc(hidden)]
    pub fn is_searched_as_blocks(&self) -> bool {
        let has_long_moves = matches!(self.metric, Metric::Straight | Metric::Drag);
        self.has_blocks() || has_long_moves && self.goal().blanks().nth(1).is_some()
    }

    /// The rules of blocks for this puzzle. They are `None` if it is not searched as blocks, or if
    /// its one-cell tokens have too many placements.
    pub(crate) fn block_rules(&self) -> Option<BlockRules> {
        self.is_searched_as_blocks().then_some(())?;
        let of_tokens = || BlockSet::of_tokens(&self.board, self.target()).map(Arc::new);
        let set =
            self.block_set().or_else(|| self.tokens.placements.get_or_init(of_tokens).as_ref());
        Some(BlockRules::new(Arc::clone(set?), self.metric))
    }

    /// Whether `token` is the `x` that fills the cells which no block may enter.
    pub fn is_fixed(&self, token: Token) -> bool {
        self.block_set().is_some_and(|set| set.fixed == Some(token))
    }

    /// The goal as it is drawn: [`Self::goal`], but of blocks only those that it names.
    pub(crate) fn shown_goal(&self) -> Position {
        let shown = |cell| self.target().wanted(cell).unwrap_or(Token::BLANK);
        if self.has_blocks() {
            Position::new(self.board.cells().map(shown).collect())
        } else {
            self.goal().clone()
        }
    }

    /// The block that covers `cell`, if the puzzle has blocks and one does.
    fn block_on(&self, position: &Position, cell: Cell) -> Option<Block> {
        let token = position[cell];
        if !self.has_blocks() || token.is_blank() || self.is_fixed(token) {
            return None;
        }
        let cells = self.board.cells().filter(|&other| position[other] == token);
        let (shape, anchor) = Shape::of(&self.board, &Vec::from_iter(cells)).ok()?;
        Some(Block { token, shape, anchor })
    }

    /// The cells that move with `cell`: those of its block, or else just that one. The first is the one
    /// by which a [`Slide`] names them all.
    ///
    /// ```
    /// let puzzle = movegraph::Puzzle::bundled("klotski")?;
    /// let (board, start) = (puzzle.board(), puzzle.start().unwrap());
    /// let cells = puzzle.cells_with(start, board.cell("C4")?);
    /// assert!(cells.iter().map(|&cell| board.name(cell)).eq(["B5", "C5", "B4", "C4"]));
    /// # Ok::<(), movegraph::Error>(())
    /// ```
    pub fn cells_with(&self, position: &Position, cell: Cell) -> Vec<Cell> {
        let block = self.block_on(position, cell);
        block.and_then(|block| block.shape.cells(&self.board, block.anchor)).unwrap_or(vec![cell])
    }

    /// Every legal slide of `position`.
    pub fn slides(&self, position: &Position) -> Vec<Slide> {
        let Some(set) = self.block_set() else { return position.slides(&self.board).collect() };
        let rules = BlockRules::new(Arc::clone(set), Metric::Slide);
        let Some(state) = rules.state(position) else { return Vec::new() };
        state.placements.iter().flat_map(|&block| rules.routes(&state, block)).flatten().collect()
    }

    /// Whether `slide` is legal in `position`.
    pub fn allows(&self, position: &Position, slide: Slide) -> bool {
        match self.has_blocks() {
            true => self.slides(position).contains(&slide),
            false => position.allows(&self.board, slide),
        }
    }

    /// Makes `slide`, which [`Self::allows`] should have passed. Unlike [`Position::apply`], this moves a whole block.
    pub fn apply(&self, position: &mut Position, slide: Slide) {
        let Some(Block { token, shape, anchor }) = self.block_on(position, slide.from) else {
            return position.apply(slide);
        };
        for (anchor, token) in [(anchor, Token::BLANK), (slide.to, token)] {
            shape
                .cells(&self.board, anchor)
                .into_iter()
                .flatten()
                .for_each(|cell| position.put(cell, token));
        }
    }

    /// For each place to which the token on `cell` can be dragged, the slides of a shortest way there. The
    /// nearest come first. No other token moves.
    pub fn routes(&self, position: &Position, cell: Cell) -> Vec<Vec<Slide>> {
        let mut routes = match self.block_set() {
            None if position[cell].is_blank() => Vec::new(),
            None => self.routes_of_one_cell(position, cell),
            Some(set) => {
                let rules = BlockRules::new(Arc::clone(set), Metric::Drag);
                let placement =
                    self.block_on(position, cell).and_then(|block| set.placement_of(&block));
                let known = rules.state(position).zip(placement);
                known.map_or(Vec::new(), |(state, placement)| rules.routes(&state, placement))
            }
        };
        routes.sort_by_key(Vec::len);
        routes
    }

    fn routes_of_one_cell(&self, position: &Position, cell: Cell) -> Vec<Vec<Slide>> {
        let graph = self.board.adjacency();
        let mut search = BreadthFirst::new(graph);
        let visits = search.flood(graph, &[cell], |next| position[next].is_blank()).to_vec();
        let slides = |path: Vec<Cell>| {
            path.windows(2).map(|pair| Slide { from: pair[0], to: pair[1] }).collect()
        };
        visits[1..].iter().map(|visit| slides(search.path_to(visit.vertex))).collect()
    }

    /// The position after each move of `position`, in the puzzle's metric.
    pub(crate) fn positions_after(&self, position: &Position) -> Vec<Position> {
        let Some(rules) = self.block_rules() else {
            let pushes = self.pushes();
            return pushes.of(position).map(|push| pushes.applied(push, position)).collect();
        };
        let (mut keys, set) = (Vec::new(), &rules.set);
        set.read(position)
            .into_iter()
            .for_each(|own| rules.plain_graph(None).expand(&set.key(own), &mut keys));
        keys.chunks(set.key_words).map(|key| set.position(key)).collect()
    }
}
