//! The moves on a grid, as an author gives them: by a name, or as leaps.

use super::geometry::{ADJACENT, Grid, Leap, Point, in_every_plane, space_diagonals};
use crate::caps;
use crate::error::{Error, Result};
use crate::words::quoted;

const KING: &str = "king";

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct Moves {
    /// In ascending order, each with its shorter leg first.
    leaps: Vec<Leap>,
    /// Among layers, a king has more moves than its leaps give.
    is_king: bool,
}

impl Default for Moves {
    fn default() -> Self {
        Self { leaps: vec![ADJACENT], is_king: false }
    }
}

impl Moves {
    pub(crate) fn of_leaps(mut leaps: Vec<Leap>) -> Result<Self> {
        caps::LEAPS.admit(leaps.len() as u64)?;
        leaps.iter().flatten().try_for_each(|&steps: &u32| caps::LEAP.admit(steps.into()))?;
        leaps.iter_mut().for_each(|leap| leap.sort_unstable());
        leaps.sort_unstable();
        leaps.dedup();
        Ok(Self { leaps, is_king: false })
    }

    /// The moves of `grid` that `text` names, or its leaps, such as `1,2` or `1,2/0,3`.
    pub(crate) fn read(grid: Grid, text: &str) -> Result<Self> {
        if text.contains(|c: char| c.is_ascii_digit()) {
            let malformed = || {
                Error::new(format!("{} is not a list of leaps", quoted(text)))
                    .fix("write a leap as two whole numbers, such as `1,2`, and `/` between leaps")
            };
            let leap = |leap: &str| {
                let (a, b) = leap.split_once(',')?;
                Some([a.trim().parse().ok()?, b.trim().parse().ok()?])
            };
            return Self::of_leaps(
                text.split('/').map(leap).collect::<Option<_>>().ok_or_else(malformed)?,
            );
        }
        let known = grid.tessellation().named_moves();
        match known.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim())) {
            Some(&(name, leaps)) => Ok(Self { leaps: leaps.to_vec(), is_king: name == KING }),
            None => {
                let cause = format!("a {} grid has no moves called {}", grid.name(), quoted(text));
                Err(Error::new(cause).suggest(text, known.iter().map(|(name, _)| *name)))
            }
        }
    }

    pub(super) fn leaps(&self) -> &[Leap] {
        &self.leaps
    }

    /// What they are called, if they have a name.
    pub(super) fn name(&self, grid: Grid, has_layers: bool) -> Option<&'static str> {
        let named = grid.tessellation().named_moves();
        let &(name, _) = named.iter().find(|(_, leaps)| *leaps == self.leaps)?;
        (name != KING || self.is_king || !has_layers).then_some(name)
    }

    /// Every offset from a cell that is not inverted, some of them twice.
    pub(super) fn offsets(&self, grid: Grid, has_layers: bool) -> Vec<Point> {
        let of_leap =
            |leap: &Leap| grid.tessellation().offsets(leap.map(|steps: u32| steps as i32));
        let flat = self.leaps.iter().flat_map(of_leap);
        if !has_layers {
            return flat.collect();
        }
        let diagonals = space_diagonals().into_iter().filter(|_| self.is_king);
        flat.flat_map(in_every_plane).chain(diagonals).collect()
    }
}
