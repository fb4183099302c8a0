//! The walks of a beam, and the one position that follows each of them in turn.
//!
//! A *walk* is the list of cells that the blank has stood on. Those in a beam have one length and
//! share most of it, like the paths to the leaves of a tree. They are kept in depth-first order and
//! front-coded: each is stored as what it adds to a prefix of the one before. The position goes
//! from one to the next by taking back and making only the few slides in which they differ. So no
//! walk needs a position of its own, and a step costs the same on any size of board.

use std::ops::Range;

use super::token_map::TokenMap;

/// Walks of one length, front-coded.
#[derive(Default)]
struct FrontCoded {
    /// By walk: how many cells it shares with the one before. For the first walk, that is the last
    /// one of the length before.
    shared: Vec<u32>,
    /// The other cells of each, end to end.
    suffixes: Vec<u16>,
}

/// Reads the walks of one length while it writes those of the next.
pub(super) struct BeamWalks {
    parents: FrontCoded,
    children: FrontCoded,
    /// How many of the parents have been read, and how many cells of their suffixes.
    parents_read: usize,
    cells_read: usize,
    /// The parent last read, and one more cell for its child.
    current: Vec<u16>,
    /// The walk that the position has followed, and how many cells it surely shares with `current`.
    followed: Vec<u16>,
    followed_shares: usize,
    /// The walk to return, and how many cells it surely shares with `followed`.
    kept: Vec<u16>,
    kept_shares: usize,
}

impl BeamWalks {
    /// The one walk that has yet to leave `start`.
    pub(super) fn new(start: u16) -> Self {
        Self {
            parents: FrontCoded::default(),
            children: FrontCoded { shared: vec![1], suffixes: Vec::new() },
            parents_read: 0,
            cells_read: 0,
            current: vec![start],
            followed: vec![start],
            followed_shares: 1,
            kept: vec![start],
            kept_shares: 1,
        }
    }

    /// Those of the newest walks that differ from number `walk` in no more than their last `cells`.
    pub(super) fn close_to(&self, walk: usize, cells: usize) -> Range<usize> {
        let is_close = |&&shared: &&u32| shared as usize + cells >= self.current.len();
        let before = self.children.shared[1..=walk].iter().rev().take_while(is_close).count();
        let after = self.children.shared[walk + 1..].iter().take_while(is_close).count();
        walk - before..walk + 1 + after
    }

    /// Makes parents of the newest walks, and begins those of the next length.
    pub(super) fn lengthen(&mut self) {
        std::mem::swap(&mut self.parents, &mut self.children);
        self.children.shared.clear();
        self.children.suffixes.clear();
        self.parents_read = 0;
        self.cells_read = 0;
        // The position stands at the last parent, which shares with the first what all of them do.
        self.followed_shares = match self.parents.shared[1..].iter().min() {
            Some(&shared_by_all) => shared_by_all as usize,
            None => self.current.len(),
        };
        self.current.push(0);
    }

    /// Adds the walk that goes on from `parent` to `cell`, and has `tokens` follow it. Parents must
    /// come in order. Returns the parent's last cell.
    #[inline(always)]
    pub(super) fn add(&mut self, parent: usize, cell: u16, tokens: &mut TokenMap) -> u16 {
        let last = self.current.len() - 1;
        self.read_up_to(parent);
        self.current[last] = cell;
        // Until another parent is read, the next walk can differ from this one only in its end.
        let shared = std::mem::replace(&mut self.followed_shares, last);
        self.kept_shares = self.kept_shares.min(shared);

        for pair in self.followed[shared - 1..].windows(2).rev() {
            tokens.slide(pair[0], pair[1]);
        }
        self.followed.resize(last + 1, 0);
        self.children.shared.push(shared as u32);
        let new_pairs = self.current[shared - 1..].windows(2);
        for (pair, followed) in new_pairs.zip(&mut self.followed[shared..]) {
            tokens.slide(pair[1], pair[0]);
            *followed = pair[1];
            self.children.suffixes.push(pair[1]);
        }
        self.current[last - 1]
    }

    /// Decodes parents into `current`, until it holds number `parent`.
    #[inline(always)]
    fn read_up_to(&mut self, parent: usize) {
        let length = self.current.len() - 1;
        while self.parents_read <= parent {
            let shared = self.parents.shared[self.parents_read] as usize;
            let suffix = &self.parents.suffixes[self.cells_read..][..length - shared];
            self.current[shared..length].copy_from_slice(suffix);
            // `lengthen` has allowed for the first.
            if self.parents_read > 0 {
                self.followed_shares = self.followed_shares.min(shared);
            }
            self.parents_read += 1;
            self.cells_read += suffix.len();
        }
    }

    /// Keeps the walk just added, in place of the one kept before.
    pub(super) fn keep(&mut self) {
        self.kept.truncate(self.kept_shares);
        self.kept.extend(&self.followed[self.kept_shares..]);
        self.kept_shares = self.followed.len();
    }

    pub(super) fn into_kept(self) -> Vec<usize> {
        self.kept.into_iter().map(usize::from).collect()
    }
}
