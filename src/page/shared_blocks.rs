//! Lets the days of a daily page share one picture of the board, though each has its own blocks.
//!
//! The page holds each different block once. The script puts a day's blocks on a copy of the page's own board.

use rustc_hash::FxHashMap;

use crate::puzzle::Puzzle;
use crate::view::svg::block_pictures;

#[derive(Debug, Default)]
pub(super) struct SharedBlocks {
    /// The markup of each different block.
    pub(super) pictures: Vec<String>,
    /// For each board after the page's own, the indexes of its blocks. It is empty if nothing is shared.
    by_board: Vec<Vec<usize>>,
}

impl SharedBlocks {
    /// Those of `days`, whose boards and goals are the page's own.
    pub(super) fn new<'a>(days: impl Iterator<Item = &'a Puzzle>) -> Self {
        let (mut pictures, mut indexes) = (Vec::new(), FxHashMap::default());
        let mut index_of = |picture: String| {
            *indexes.entry(picture).or_insert_with_key(|new: &String| {
                pictures.push(new.clone());
                pictures.len() - 1
            })
        };
        let blocks = |day: &Puzzle| {
            let start = day.start().unwrap_or(day.goal());
            block_pictures(day, start).into_iter().map(&mut index_of).collect()
        };
        let by_board = days.map(blocks).collect();
        Self { pictures, by_board }
    }

    /// The blocks of the page's board with this `index`, unless that has a picture of its own.
    pub(super) fn of_board(&self, index: usize) -> Option<&[usize]> {
        self.by_board.get(index.checked_sub(1)?).map(Vec::as_slice)
    }
}
