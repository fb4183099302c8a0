//! The one position that a beam search keeps.

/// An entry for every `u16`, so that no index needs checking.
type U16Map = Box<[u16; 1 << 16]>;

/// A position that can be read both ways, in which each token is known by its home. The blank's
/// entries are not kept up to date.
pub(super) struct TokenMap {
    home_by_cell: U16Map,
    cell_by_home: U16Map,
}

impl TokenMap {
    pub(super) fn new() -> Self {
        let zeros = || vec![0; 1 << 16].try_into().expect("the sizes agree");
        Self { home_by_cell: zeros(), cell_by_home: zeros() }
    }

    /// Starts afresh from the home of each cell's token.
    pub(super) fn set(&mut self, homes: &[usize]) {
        for (cell, &home) in homes.iter().enumerate() {
            self.home_by_cell[cell] = home as u16;
            self.cell_by_home[home] = cell as u16;
        }
    }

    /// The home of the token that stands on `cell`.
    #[inline]
    pub(super) fn home(&self, cell: u16) -> usize {
        self.home_by_cell[usize::from(cell)].into()
    }

    /// The cell on which the token for `home` stands.
    #[inline]
    pub(super) fn cell(&self, home: usize) -> usize {
        self.cell_by_home[usize::from(home as u16)].into()
    }

    #[inline]
    pub(super) fn slide(&mut self, from: u16, to: u16) {
        let home = self.home_by_cell[usize::from(from)];
        self.home_by_cell[usize::from(to)] = home;
        self.cell_by_home[usize::from(home)] = to;
    }
}
