//! A small puzzle reduced to what its tables depend on: bit masks, classes and symmetries.

use rustc_hash::FxHashMap;

use crate::board::Cell;
use crate::puzzle::Puzzle;
use crate::slide::{Position, Slide, Token};

/// A set of cells, a bit for each.
pub type Cells = u64;

/// Something for each cell: the class of its token, or its image under a symmetry.
pub type ByCell = [u8; MOST_CELLS];

/// The largest board that has tables.
pub const MOST_CELLS: usize = Cells::BITS as usize;

/// Stands for a blank where a class is expected.
pub const BLANK: u8 = MOST_CELLS as u8 - 1;

/// No position of a puzzle that has tables offers more slides than this.
pub const MOST_SLIDES: usize = 127;

/// Boards with more edges than this would have an outsize automaton.
const MOST_EDGES: u32 = 512;

/// The search for symmetries tries at most this many images. Missing some only costs speed.
const SYMMETRY_STEPS: usize = 50_000;

/// The cells of a set, ascending.
#[inline(always)]
pub fn members(mut cells: Cells) -> impl Iterator<Item = usize> {
    (0..cells.count_ones()).map(move |_| {
        let cell = cells.trailing_zeros() as usize;
        cells &= cells - 1;
        cell
    })
}

/// Where `symmetry` takes `cells`.
pub fn image(symmetry: &ByCell, cells: Cells) -> Cells {
    members(cells).fold(0, |set, cell| set | 1 << symmetry[cell])
}

/// The board, with the goal turned into a standard pose. Goals that differ by a symmetry and by
/// their labels, such as blank first and blank last, have one shape and so share their tables.
pub struct Shape {
    near: Vec<Cells>,
    /// The homes of each *class*: the tokens that bear one label.
    pub classes: Vec<Cells>,
    /// The goal's blanks.
    pub blanks: Cells,
    /// The cells of one colour, if the board has two.
    pub colour: Option<Cells>,
    /// Ways to map the board onto itself, the identity first.
    pub symmetries: Vec<ByCell>,
    /// The puzzle's cell for each of the shape's.
    cells: Vec<Cell>,
    class_of: FxHashMap<Token, u8>,
}

impl Shape {
    /// Returns `None` for a board too large for tables, or a goal on which nothing can move.
    pub fn new(puzzle: &Puzzle) -> Option<Self> {
        let board = puzzle.board();
        if board.len() > MOST_CELLS {
            return None;
        }
        let around = |cell| board.neighbours(cell).fold(0, |set, near| set | 1 << near.index());
        let near: Vec<Cells> = board.cells().map(around).collect();
        let edges = near.iter().map(|near| near.count_ones()).sum::<u32>() / 2;
        let mut homes: FxHashMap<Token, Cells> = FxHashMap::default();
        for cell in board.cells() {
            *homes.entry(puzzle.goal()[cell]).or_default() |= 1 << cell.index();
        }
        let blanks = homes.remove(&Token::BLANK)?;
        // Each slide uses an edge of its own, and has a blank at one end and a token at the other.
        let fewer = blanks.count_ones().min(near.len() as u32 - blanks.count_ones());
        let slides = edges.min(fewer * near.iter().map(|near| near.count_ones()).max()?) as usize;
        if edges > MOST_EDGES || !(1..=MOST_SLIDES).contains(&slides) {
            return None;
        }

        let rings: Vec<_> = (0..near.len()).map(|cell| rings(&near, cell)).collect();
        let symmetries = symmetries(&near, &rings);
        let pose = |turn: &ByCell| {
            let mut classes: Vec<_> = homes.values().map(|&homes| image(turn, homes)).collect();
            classes.sort_unstable();
            (image(turn, blanks), classes)
        };
        let turn = symmetries.iter().min_by_key(|turn| pose(turn))?;
        let (blanks, classes) = pose(turn);
        let mut cells: Vec<Cell> = board.cells().collect();
        cells.sort_by_key(|cell| turn[cell.index()]);
        let class = |homes| classes.partition_point(|&class| class < image(turn, homes)) as u8;
        let mut class_of: FxHashMap<_, _> =
            (homes.iter().map(|(&token, &homes)| (token, class(homes)))).collect();
        class_of.insert(Token::BLANK, BLANK);
        let colour = colour(&near, &rings);
        Some(Self { near, classes, blanks, colour, symmetries, cells, class_of })
    }

    pub fn len(&self) -> usize {
        self.near.len()
    }

    pub fn near(&self, cell: usize) -> Cells {
        self.near[cell]
    }

    /// The home of the blank, if there is just one.
    pub fn lone_blank(&self) -> Option<usize> {
        self.blanks.is_power_of_two().then(|| self.blanks.trailing_zeros() as usize)
    }

    /// Splits the cells outside `set` into the regions that a lone blank can roam. Several
    /// blanks might be in any of them, so for those all the free cells are one region.
    pub fn regions(&self, set: Cells) -> impl Iterator<Item = Cells> {
        let mut free = !set & Cells::MAX >> (MOST_CELLS - self.len());
        std::iter::from_fn(move || {
            let mut rim = self.lone_blank().map_or(free, |_| free & free.wrapping_neg());
            let before = free;
            while rim != 0 {
                free &= !rim;
                rim = beside(&self.near, rim) & free;
            }
            (before != 0).then_some(before ^ free)
        })
    }

    /// The region outside `set` in which `blank` lies.
    pub fn region(&self, set: Cells, blank: usize) -> Cells {
        self.regions(set).find(|region| region >> blank & 1 == 1).unwrap_or(0)
    }

    /// The class on each cell.
    pub fn read(&self, position: &Position) -> ByCell {
        let mut classes = [BLANK; MOST_CELLS];
        for (class, &cell) in classes.iter_mut().zip(&self.cells) {
            *class = self.class_of[&position[cell]];
        }
        classes
    }

    /// The class on each cell in the goal.
    pub fn goal(&self) -> ByCell {
        let class = |cell| self.classes.iter().position(|homes| homes >> cell & 1 == 1);
        std::array::from_fn(|cell| class(cell).map_or(BLANK, |class| class as u8))
    }

    /// The puzzle's slide for one of the shape's.
    pub fn slide(&self, from: u8, to: u8) -> Slide {
        Slide { from: self.cells[usize::from(from)], to: self.cells[usize::from(to)] }
    }

    /// Equal for equal shapes.
    pub fn fingerprint(&self) -> u64 {
        let words = [&[self.len() as u64, self.blanks], &self.near[..], &self.classes].concat();
        xxhash_rust::xxh3::xxh3_64(bytemuck::cast_slice(&words))
    }
}

fn beside(near: &[Cells], cells: Cells) -> Cells {
    members(cells).fold(0, |set, cell| set | near[cell])
}

/// By distance: the cells that far from `cell`.
fn rings(near: &[Cells], cell: usize) -> Vec<Cells> {
    let mut inside = 0;
    let next = |&ring: &Cells| {
        inside |= ring;
        Some(beside(near, ring) & !inside).filter(|&ring| ring != 0)
    };
    std::iter::successors(Some(1 << cell), next).collect()
}

fn colour(near: &[Cells], rings: &[Vec<Cells>]) -> Option<Cells> {
    let (mut even, mut all) = (0, 0);
    for rings in rings {
        if all & rings[0] == 0 {
            even |= rings.iter().step_by(2).sum::<Cells>();
            all |= rings.iter().sum::<Cells>();
        }
    }
    let odd = all & !even;
    (beside(near, even) & even == 0 && beside(near, odd) & odd == 0).then_some(even)
}

/// Gives each cell in turn an image, such that all distances to the earlier cells are kept.
fn symmetries(near: &[Cells], rings: &[Vec<Cells>]) -> Vec<ByCell> {
    let cells = near.len();
    let sizes = |cell: usize| rings[cell].iter().map(|ring| ring.count_ones());
    let alike = |a| (0..cells).filter(|&b| sizes(a).eq(sizes(b))).map(|b| 1 << b).sum();
    let alike: Vec<Cells> = (0..cells).map(alike).collect();
    let images = |map: &ByCell, cell: usize| {
        (0..cell).fold(alike[cell], |images, earlier| {
            let around_image = &rings[usize::from(map[earlier])];
            images
                & match rings[earlier].iter().position(|ring| ring >> cell & 1 == 1) {
                    Some(distance) => around_image[distance],
                    None => !around_image.iter().sum::<Cells>(),
                }
        })
    };
    let identity: ByCell = std::array::from_fn(|cell| cell as u8);
    let (mut found, mut map, mut untried) = (vec![identity], identity, vec![alike[0]]);
    for _ in 0..SYMMETRY_STEPS {
        let Some(cell) = untried.len().checked_sub(1) else { break };
        let Some(image) = members(untried[cell]).next() else {
            untried.pop();
            continue;
        };
        untried[cell] ^= 1 << image;
        map[cell] = image as u8;
        if cell + 1 < cells {
            untried.push(images(&map, cell + 1));
        } else if map != identity && found.len() < 512 {
            found.push(map);
        }
    }
    found
}
