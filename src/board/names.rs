//! The cells of a board that has no grid: their names, and where to draw them.

use std::f64::consts::{PI, TAU};

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::Cell;
use crate::caps;
use crate::error::{Error, Result};
use crate::words::{printable, quoted};

/// Whether a cell may be called `name`.
fn check_name(name: &str) -> Result<()> {
    caps::NAME.admit(name.chars().count() as u64)?;
    let cause = match name.chars().find(|&c| c.is_control() || c == '\u{feff}') {
        Some(c) => format!("the cell name {} holds {c:?}", quoted(name)),
        None if name.is_empty() => "a cell name is empty".to_owned(),
        None if name.trim() != name => format!("{} begins or ends with a space", quoted(name)),
        None => return Ok(()),
    };
    Err(Error::new(cause).fix("write a name with no control characters, and no space around it"))
}

/// One spelling for all that differ only in letter case or Unicode form.
fn folded(name: &str) -> String {
    printable(&name.to_lowercase().nfc().collect::<String>())
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    names: Vec<String>,
    by_name: FxHashMap<String, Cell>,
    /// By [`folded`] name: the cell, unless several have it.
    by_folded: FxHashMap<String, Option<Cell>>,
    /// Where the author draws each cell.
    centres: Option<Vec<[f64; 2]>>,
}

impl Names {
    /// Cells at `centres` that cannot be looked up by name, so their names need no Unicode folding.
    pub(super) fn unindexed(names: Vec<String>, centres: Vec<[f64; 2]>) -> Self {
        Self { names, centres: Some(centres), ..Self::default() }
    }

    /// Adds a cell. A faulty name is added too, so that the edges that use it raise no further
    /// errors.
    pub(crate) fn push(&mut self, name: &str) -> Result<()> {
        let cell = Cell::new(self.len());
        self.names.push(printable(name));
        self.by_folded.entry(folded(name)).and_modify(|only| *only = None).or_insert(Some(cell));
        if self.by_name.insert(printable(name), cell).is_some() {
            let cause = format!("two cells are called {}", quoted(name));
            return Err(Error::new(cause).fix("give each its own name"));
        }
        check_name(name)
    }

    /// Draws the cells at `points`, scaled so that the nearest two are one unit apart.
    pub(crate) fn place(&mut self, points: &[[f64; 2]]) -> Result<()> {
        /// No cell is drawn further than this from the corner, however close two others are.
        const FARTHEST: f64 = 1e6;
        let unit = self.least_distance(points)?;
        let least =
            |axis: usize| points.iter().map(|point| point[axis]).fold(f64::INFINITY, f64::min);
        let corner = [least(0), least(1)];
        let scaled = |point: &[f64; 2]| {
            [0, 1].map(|axis| ((point[axis] - corner[axis]) / unit).min(FARTHEST))
        };
        self.centres = Some(points.iter().map(scaled).collect());
        Ok(())
    }

    /// The distance between the nearest two of the cells' `points`, which must not be zero.
    fn least_distance(&self, points: &[[f64; 2]]) -> Result<f64> {
        /// Each point is compared with this many of the next in `x`, which keeps the time linear.
        const WINDOW: usize = 256;
        let mut order: Vec<usize> = (0..points.len()).collect();
        order.sort_by(|&a, &b| points[a].partial_cmp(&points[b]).expect("coordinates are finite"));
        let mut least = f64::INFINITY;
        for (rank, &a) in order.iter().enumerate() {
            for &b in order[rank + 1..].iter().take(WINDOW) {
                let ([ax, ay], [bx, by]) = (points[a], points[b]);
                if points[a] == points[b] {
                    let (a, b) = (quoted(&self.names[a]), quoted(&self.names[b]));
                    let cause = format!("{a} and {b} are at the same place");
                    return Err(Error::new(cause).fix("move one of them"));
                }
                least = least.min((ax - bx).hypot(ay - by));
            }
        }
        Ok(least)
    }

    pub(crate) fn len(&self) -> usize {
        self.names.len()
    }

    pub(super) fn all(&self) -> &[String] {
        &self.names
    }

    /// The cell with this very name, or else the only one that has it in another letter case or
    /// Unicode form.
    pub(crate) fn named(&self, name: &str) -> Option<Cell> {
        self.by_name.get(name).copied().or_else(|| *self.by_folded.get(&folded(name))?)
    }

    pub(super) fn are_placed(&self) -> bool {
        self.centres.is_some()
    }

    /// Where the author draws `cell`, or else its place in a circle.
    pub(super) fn centre(&self, cell: Cell) -> [f64; 2] {
        if let Some(centres) = &self.centres {
            return centres[cell.index()];
        }
        let count = self.len().max(2) as f64;
        let (radius, angle) = (0.5 / (PI / count).sin(), TAU * cell.index() as f64 / count);
        [radius * (1.0 + angle.sin()), radius * (1.0 - angle.cos())]
    }
}
