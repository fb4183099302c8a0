//! A turn or a mirror, as the image of each cell.

use rustc_hash::FxHashMap;

use crate::board::{Board, Cell};
use crate::error::{Error, Result};

/// Places are compared in steps of this many to a cell's width.
const RESOLUTION: f64 = 16.0;
/// This keeps the places that grids have away from where rounding could go either way.
const ROUNDING_OFFSET: f64 = 0.37;

/// What a tour's drawing is to be unchanged by. On a board with layers, it acts on each alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// A half turn about the board's centre.
    #[default]
    Half,
    /// A quarter turn about it.
    Quarter,
    /// The mirror that exchanges left and right.
    Mirror,
}

impl Symmetry {
    /// Every symmetry, with its name.
    pub const NAMES: &[(&str, Self)] =
        &[("half", Self::Half), ("quarter", Self::Quarter), ("mirror", Self::Mirror)];

    /// What it is called: `half`, `quarter` or `mirror`.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    /// In plain words, such as "a half turn".
    pub fn describe(self) -> &'static str {
        ["a half turn", "a quarter turn", "the left-right mirror"][self as usize]
    }

    /// The image of a place that is counted from the centre.
    fn apply(self, [x, y]: [f64; 2]) -> [f64; 2] {
        match self {
            Self::Half => [-x, -y],
            Self::Quarter => [-y, x],
            Self::Mirror => [-x, y],
        }
    }
}

/// A permutation of a board's cells. It moves each cell not at all, or round [`Self::order`] cells.
#[derive(Clone, Debug)]
pub(crate) struct CellMap {
    pub symmetry: Symmetry,
    images: Vec<Cell>,
}

impl CellMap {
    pub(crate) fn new(board: &Board, symmetry: Symmetry) -> Result<Self> {
        if !board.has_places() {
            return Err(Error::new(format!(
                "this graph has no drawing of its own for {} to act on",
                symmetry.describe()
            ))
            .fix("place its cells with `at`, in a puzzle file"));
        }
        let sum =
            |axis: usize| board.cells().map(|cell| board.place_in_space(cell)[axis]).sum::<f64>();
        let centre = [0, 1].map(|axis| sum(axis) / board.len() as f64);
        let key = |cell: Cell, change: &dyn Fn([f64; 2]) -> [f64; 2]| {
            let [x, y, layer] = board.place_in_space(cell);
            let [x, y] = change([x - centre[0], y - centre[1]]);
            [x, y, layer].map(|along| (along * RESOLUTION + ROUNDING_OFFSET).floor() as i64)
        };
        let by_place: FxHashMap<[i64; 3], Cell> =
            board.cells().map(|cell| (key(cell, &|place: [f64; 2]| place), cell)).collect();
        let lacks_image = |cell: Cell| {
            let cause = format!(
                "{} takes {} to no cell of the board",
                symmetry.describe(),
                board.written_name(cell)
            );
            Error::new(cause).fix("ask for a symmetry that the board's shape has")
        };
        let image = |cell: Cell| {
            let place = key(cell, &|place: [f64; 2]| symmetry.apply(place));
            by_place.get(&place).copied().ok_or_else(|| lacks_image(cell))
        };
        let map = Self { symmetry, images: board.cells().map(image).collect::<Result<_>>()? };
        // Places that match only by rounding need not make a true turn.
        let is_irregular = |&cell: &Cell| {
            let returns = map.images_of(map.image(cell)).position(|image| image == cell);
            returns != Some(0) && returns != Some(map.order() - 1)
        };
        let irregular = board.cells().find(is_irregular);
        irregular.map_or(Ok(map), |cell: Cell| Err(lacks_image(cell)))
    }

    /// How often it must be applied to bring every cell back.
    pub(crate) fn order(&self) -> usize {
        if self.symmetry == Symmetry::Quarter { 4 } else { 2 }
    }

    pub(crate) fn image(&self, cell: Cell) -> Cell {
        self.images[cell.index()]
    }

    /// `cell`, its image, the image of that, and so on: [`Self::order`] of them.
    pub(crate) fn images_of(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(cell), |&cell: &Cell| Some(self.image(cell))).take(self.order())
    }

    pub(crate) fn is_identity(&self) -> bool {
        self.images.iter().enumerate().all(|(index, image)| image.index() == index)
    }
}
