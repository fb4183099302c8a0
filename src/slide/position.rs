//! Positions and slides.

use std::ops::Index;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::board::{Board, Cell};

/// What stands on a cell: a blank, or a token known by its label. Tokens with the same label are
/// equal, and interchangeable.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Token(u32);

impl Token {
    /// No token at all.
    pub const BLANK: Self = Self(0);

    /// The token with the puzzle's `index`th label, counting from 1. The blank has index 0.
    #[inline]
    pub(crate) const fn new(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// Whether this is [`Token::BLANK`].
    #[inline]
    pub const fn is_blank(self) -> bool {
        self.0 == 0
    }
}

/// One token's move along an edge into a blank. That of a block is the move of its first cell in
/// reading order, and the other cells go along.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Slide {
    /// Where the token stands.
    pub from: Cell,
    /// The blank that it fills.
    pub to: Cell,
}

impl Slide {
    /// The slide that undoes this one.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self { from: self.to, to: self.from }
    }
}

/// A token or a blank on every cell: `position[cell]`.
///
/// A position belongs to the [`Puzzle`](crate::Puzzle) that made it, and holds the same tokens as
/// that puzzle's goal.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Position(Vec<Token>);

impl Position {
    pub(crate) fn new(tokens: Vec<Token>) -> Self {
        Self(tokens)
    }

    /// What stands on each cell, in reading order.
    pub fn tokens(&self) -> &[Token] {
        &self.0
    }

    pub(super) fn tokens_mut(&mut self) -> &mut [Token] {
        &mut self.0
    }

    pub(crate) fn put(&mut self, cell: Cell, token: Token) {
        self.0[cell.index()] = token;
    }

    /// Each cell with what stands on it, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, Token)> + '_ {
        self.0.iter().enumerate().map(|(index, &token)| (Cell::new(index), token))
    }

    /// The blank cells, in reading order.
    pub fn blanks(&self) -> impl Iterator<Item = Cell> + '_ {
        self.iter().filter(|(_, token)| token.is_blank()).map(|(cell, _)| cell)
    }

    /// By [`Token::index`]: how often each token stands, up to the last that does.
    pub(crate) fn tally(&self) -> Vec<usize> {
        let mut counts = vec![0; self.0.iter().max().map_or(0, |last| last.index() + 1)];
        self.0.iter().for_each(|token| counts[token.index()] += 1);
        counts
    }

    /// The position with each token replaced by its class, which `class_of` lists by index.
    pub(crate) fn merged(&self, class_of: &[Token]) -> Self {
        Self(self.0.iter().map(|token| class_of[token.index()]).collect())
    }

    /// Every legal slide of a one-cell token. For blocks, use
    /// [`Puzzle::slides`](crate::Puzzle::slides), and likewise the puzzle's `allows` and `apply`.
    pub fn slides<'a>(&'a self, board: &'a Board) -> impl Iterator<Item = Slide> + 'a {
        let into = |to: Cell| board.neighbours(to).map(move |from| Slide { from, to });
        self.blanks().flat_map(into).filter(|slide| !self[slide.from].is_blank())
    }

    /// Whether `slide` is legal.
    pub fn allows(&self, board: &Board, slide: Slide) -> bool {
        !self[slide.from].is_blank()
            && self[slide.to].is_blank()
            && board.is_edge(slide.from, slide.to)
    }

    /// Makes `slide`, which [`Position::allows`] should have passed.
    #[inline]
    pub fn apply(&mut self, slide: Slide) {
        self.0.swap(slide.from.index(), slide.to.index());
    }

    /// The bits of the position's Zobrist hash that a legal `slide` would flip.
    #[inline]
    pub(crate) fn hash_change(&self, slide: Slide) -> u64 {
        let token = (self[slide.from].index() as u64) << 32;
        let hash_on = |cell: Cell| xxh3_64(&(token | cell.index() as u64).to_le_bytes());
        hash_on(slide.from) ^ hash_on(slide.to)
    }
}

impl Index<Cell> for Position {
    type Output = Token;

    #[inline]
    fn index(&self, cell: Cell) -> &Token {
        &self.0[cell.index()]
    }
}
