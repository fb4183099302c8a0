//! What a repair does to a position.

use crate::solve::quick::workspace::LocalSlide;

/// The tokens of the first two cells change places, and then those of the last two. If the middle
/// cells are the same, that is a 3-cycle. Equal effects are written alike.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Exchanges([u32; 4]);

impl Exchanges {
    fn new(cells: [usize; 4]) -> Self {
        let [a, b, c, d] = cells.map(|cell| cell as u32);
        Self(if b == c {
            [a, b, b, d].min([b, d, d, a]).min([d, a, a, b])
        } else {
            let [a, b, c, d] = [a.min(b), a.max(b), c.min(d), c.max(d)];
            [a, b, c, d].min([c, d, a, b])
        })
    }

    /// The effect of `slides` among this many `cells`, if it is a 3-cycle or two exchanges.
    pub(super) fn of(slides: &[LocalSlide], cells: usize) -> Option<Self> {
        let origins = origins(slides, cells);
        let moved = Vec::from_iter((0..cells).filter(|&cell| origins[cell] != cell));
        let (a, b) = (*moved.first()?, origins[moved[0]]);
        let c = match moved[..] {
            [_, _, _] => b,
            [_, second, third, _] if origins[b] == a => {
                if second == b {
                    third
                } else {
                    second
                }
            }
            _ => return None,
        };
        Some(Self::new([a, b, c, origins[c]]))
    }

    pub(super) fn cells(self) -> [usize; 4] {
        self.0.map(|cell| cell as usize)
    }

    pub(super) fn is_three_cycle(self) -> bool {
        self.0[1] == self.0[2]
    }

    /// The same exchanges of the same tokens, once each has gone from its cell to `places[cell]`.
    pub(super) fn moved(self, places: &[usize]) -> Self {
        Self::new(self.cells().map(|cell| places[cell]))
    }

    /// Makes the exchanges in a list by cell.
    pub(super) fn apply(self, list: &mut [usize]) {
        let [a, b, c, d] = self.cells();
        list.swap(a, b);
        list.swap(c, d);
    }
}

/// For each of this many `cells`: where the token stood that `slides` bring there.
pub(super) fn origins(slides: &[LocalSlide], cells: usize) -> Vec<usize> {
    let mut origins = Vec::from_iter(0..cells);
    for slide in slides {
        origins.swap(slide.from(), slide.to());
    }
    origins
}
