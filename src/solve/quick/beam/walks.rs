//! The walks of a beam, and the one position that follows each of them in turn.
//!
//! The walks share most of their length. Going from one to the next takes back and makes only the
//! few slides in which they differ, so a step of the beam costs the same on any size of board.

use std::ops::Range;

/// As many entries as a `u16` can index, so that no index needs checking.
type Table = Box<[u16; 1 << 16]>;

/// A position in which each token is known by its home. The blank's entries are stale.
pub(crate) struct Tokens {
    on: Table,
    at: Table,
}

impl Tokens {
    pub fn new() -> Self {
        let table = || vec![0; 1 << 16].try_into().expect("the sizes agree");
        Self { on: table(), at: table() }
    }

    /// Starts afresh from the home of each cell's token.
    pub fn set(&mut self, homes: &[usize]) {
        for (cell, &home) in homes.iter().enumerate() {
            (self.on[cell], self.at[home]) = (home as u16, cell as u16);
        }
    }

    /// The token on a cell.
    #[inline]
    pub fn on(&self, cell: u16) -> usize {
        self.on[usize::from(cell)].into()
    }

    /// The cell of a token.
    #[inline]
    pub fn at(&self, token: usize) -> usize {
        self.at[usize::from(token as u16)].into()
    }

    #[inline]
    fn slide(&mut self, from: u16, to: u16) {
        let token = self.on[usize::from(from)];
        (self.on[usize::from(to)], self.at[usize::from(token)]) = (token, to);
    }
}

/// Walks of one length in depth-first order, each stored as what it adds to the one before.
#[derive(Default)]
struct Level {
    /// For each walk, how many cells it shares with the one before.
    shared: Vec<u32>,
    /// The other cells of each.
    cells: Vec<u16>,
}

pub(crate) struct Walks {
    old: Level,
    new: Level,
    /// How many of the old walks have been read, and how many of their cells.
    read: (usize, usize),
    /// The old walk last read, with room for one more cell.
    path: Vec<u16>,
    /// The walk that the tokens have taken, and how many cells it is sure to share with `path`.
    trail: Vec<u16>,
    shared: usize,
    /// The walk to return, and how many cells it is sure to share with `trail`.
    kept: Vec<u16>,
    settled: usize,
}

impl Walks {
    /// The one walk that has yet to leave `start`.
    pub fn new(start: u16) -> Self {
        let (old, new) = (Level::default(), Level { shared: vec![1], cells: Vec::new() });
        let [path, trail, kept] = [(); 3].map(|()| vec![start]);
        Self { old, new, read: (0, 0), path, trail, shared: 1, kept, settled: 1 }
    }

    /// The walks that part from `walk` no more than `steps` before their end.
    pub fn kin(&self, walk: usize, steps: usize) -> Range<usize> {
        let is_close = |&&shared: &&u32| shared as usize + steps >= self.path.len();
        let before = self.new.shared[1..=walk].iter().rev().take_while(is_close).count();
        walk - before..walk + 1 + self.new.shared[walk + 1..].iter().take_while(is_close).count()
    }

    /// Begins the walks of the next length.
    pub fn lengthen(&mut self) {
        std::mem::swap(&mut self.old, &mut self.new);
        self.new.shared.clear();
        self.new.cells.clear();
        self.read = (0, 0);
        let common = self.old.shared[1..].iter().min();
        self.shared = common.map_or(self.path.len(), |&shared| shared as usize);
        self.path.push(0);
    }

    /// Adds the old walk `parent` with `cell` after it, and has `tokens` follow. Parents must come
    /// in order. Returns the cell before.
    #[inline(always)]
    pub fn add(&mut self, parent: usize, cell: u16, tokens: &mut Tokens) -> u16 {
        let last = self.path.len() - 1;
        while self.read.0 <= parent {
            let shared = self.old.shared[self.read.0] as usize;
            let cells = &self.old.cells[self.read.1..][..last - shared];
            self.path[shared..last].copy_from_slice(cells);
            if self.read.0 > 0 {
                self.shared = self.shared.min(shared);
            }
            self.read = (self.read.0 + 1, self.read.1 + cells.len());
        }
        self.path[last] = cell;
        let shared = std::mem::replace(&mut self.shared, last);
        self.trail[shared - 1..].windows(2).rev().for_each(|pair| tokens.slide(pair[0], pair[1]));
        self.trail.resize(last + 1, 0);
        self.new.shared.push(shared as u32);
        for (pair, trail) in self.path[shared - 1..].windows(2).zip(&mut self.trail[shared..]) {
            tokens.slide(pair[1], pair[0]);
            *trail = pair[1];
            self.new.cells.push(pair[1]);
        }
        self.settled = self.settled.min(shared);
        self.path[last - 1]
    }

    /// Keeps the walk just added.
    pub fn keep(&mut self) {
        self.kept.truncate(self.settled);
        self.kept.extend(&self.trail[self.settled..]);
        self.settled = self.trail.len();
    }

    /// The walk last kept.
    pub fn kept(self) -> Vec<usize> {
        self.kept.into_iter().map(usize::from).collect()
    }
}
