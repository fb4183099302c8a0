//! Positions as *keys*: words, with as few bits for a cell as its token needs.

use super::{Position, Slide, Token};
use crate::board::Cell;

#[derive(Clone, Copy)]
pub(super) struct PositionPacking {
    cells: usize,
    cell_bits: usize,
    cells_per_word: usize,
}

impl PositionPacking {
    /// The packing of positions that have the tokens of `example`.
    pub(super) fn new(example: &Position) -> Self {
        let tokens = example.tokens();
        let greatest = tokens.iter().copied().map(Token::index).fold(1, usize::max);
        let cell_bits = greatest.ilog2() as usize + 1;
        Self { cells: tokens.len(), cell_bits, cells_per_word: 64 / cell_bits }
    }

    /// The length of a key.
    pub(super) fn words(&self) -> usize {
        self.cells.div_ceil(self.cells_per_word)
    }

    pub(super) fn pack(&self, position: &Position) -> Vec<u64> {
        let mut key = vec![0; self.words()];
        for (cell, token) in position.iter() {
            self.toggle(&mut key, token, cell);
        }
        key
    }

    /// Makes `position` the one that has `key`.
    #[inline]
    pub(super) fn unpack(&self, key: &[u64], position: &mut Position) {
        let mask = (1 << self.cell_bits) - 1;
        for (tokens, word) in position.tokens_mut().chunks_mut(self.cells_per_word).zip(key) {
            for (place, token) in tokens.iter_mut().enumerate() {
                *token = Token::new((word >> (place * self.cell_bits) & mask) as usize);
            }
        }
    }

    /// Makes a slide of `token`.
    #[inline]
    pub(super) fn make_slide(&self, key: &mut [u64], token: Token, slide: Slide) {
        self.toggle(key, token, slide.from);
        self.toggle(key, token, slide.to);
    }

    /// Puts `token` on a blank cell, or takes it off. A blank is 0.
    #[inline]
    fn toggle(&self, key: &mut [u64], token: Token, cell: Cell) {
        let word = cell.index() / self.cells_per_word;
        let place = cell.index() % self.cells_per_word;
        key[word] ^= (token.index() as u64) << (place * self.cell_bits);
    }
}
