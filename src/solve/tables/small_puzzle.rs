//! A puzzle of up to 64 cells, reduced to what its tables depend on.

use rustc_hash::FxHashMap;

use super::cell_mask::{
    ByCell, CellMask, MOST_CELLS, contains, count, image, lowest, members, set_of,
};
use crate::board::Cell;
use crate::graph::{self, Adjacency};
use crate::puzzle::Puzzle;
use crate::slide::{Position, Slide, Token};

/// Stands for a blank where a class is expected.
pub(super) const BLANK: u8 = MOST_CELLS as u8 - 1;

/// No position of a [`SmallPuzzle`] offers more slides than this.
pub(super) const MOST_SLIDES: usize = 127;

/// A goal with wildcards has tables only if so many positions meet it at most.
pub(crate) const MOST_GOALS: u64 = 4096;

/// A board with more edges than this would have an outsize pruning automaton.
const MOST_EDGES: usize = 512;

/// The search for symmetries ends when it has found so many, or tried so many images of cells.
/// Missing some only costs speed.
const MOST_SYMMETRIES: usize = 512;
const MOST_IMAGES_TRIED: usize = 8192;

/// The board as bit masks, and the goal in a canonical form.
///
/// The goal is turned by the symmetry that makes it least, and its labels are replaced by
/// *classes*, numbered in the order of their homes. So goals that differ only by a symmetry and by
/// their labels, such as blank first and blank last, share their tables. Where the goal has wildcards,
/// the homes are those in its example.
pub(crate) struct SmallPuzzle {
    /// By cell.
    neighbours: Vec<CellMask>,
    /// By two cells that adjoin: the number of the edge between them.
    edges: Box<[[u32; MOST_CELLS]; MOST_CELLS]>,
    edge_count: usize,
    /// By class, ascending.
    homes: Vec<CellMask>,
    blank_homes: CellMask,
    wildcards: CellMask,
    /// The class on each cell, in every solved position.
    goals: Vec<ByCell>,
    odd_cells: Option<CellMask>,
    symmetries: Vec<ByCell>,
    /// By cell: the original puzzle's cell that was turned onto it.
    original_cells: Vec<Cell>,
    class_of: FxHashMap<Token, u8>,
}

impl SmallPuzzle {
    /// Returns `None` for a board too large for tables, or a goal on which nothing can move.
    pub(crate) fn new(puzzle: &Puzzle) -> Option<Self> {
        let board = puzzle.board();
        if board.len() > MOST_CELLS {
            return None;
        }
        let adjacency = board.adjacency();
        let around = |cell: Cell| set_of(adjacency[cell].iter().copied().map(Cell::index));
        let neighbours: Vec<CellMask> = board.cells().map(around).collect();

        let mut homes_of: FxHashMap<Token, CellMask> = FxHashMap::default();
        for (cell, token) in puzzle.goal().iter() {
            *homes_of.entry(token).or_default() |= 1 << cell.index();
        }
        let blanks = homes_of.remove(&Token::BLANK)?;
        if !is_within_limits(&neighbours, count(blanks)) {
            return None;
        }

        let is_wild = |&cell: &Cell| puzzle.target().wanted(cell).is_none();
        let wildcards = set_of(board.cells().filter(is_wild).map(Cell::index));

        let symmetries = symmetries(adjacency);
        let turned_goal = |turn: &ByCell| {
            let mut homes: Vec<CellMask> =
                homes_of.values().map(|&homes| image(turn, homes)).collect();
            homes.sort_unstable();
            (image(turn, blanks), homes, image(turn, wildcards))
        };
        let turn = symmetries.iter().min_by_key(|turn| turned_goal(turn))?;
        let (blank_homes, homes, wildcards) = turned_goal(turn);

        let mut original_cells: Vec<Cell> = board.cells().collect();
        original_cells.sort_by_key(|cell| turn[cell.index()]);
        let mut class_of = FxHashMap::from_iter([(Token::BLANK, BLANK)]);
        for (&token, &cells) in &homes_of {
            class_of.insert(token, homes.binary_search(&image(turn, cells)).ok()? as u8);
        }
        let colouring = graph::colouring(adjacency).filter(|_| wildcards == 0);
        let odd_cells = colouring.map(|odd| set_of(odd.ones()));
        let mut edges = Box::new([[0; _]; _]);
        for (number, (a, b)) in (0..).zip(edge_ends(&neighbours)) {
            (edges[a][b], edges[b][a]) = (number, number);
        }
        let mut small = Self {
            edges,
            edge_count: edge_ends(&neighbours).count(),
            neighbours,
            homes,
            blank_homes,
            wildcards,
            goals: Vec::new(),
            odd_cells,
            symmetries,
            original_cells,
            class_of,
        };
        small.goals =
            puzzle.target().solved_positions().map(|solved| small.classes(&solved)).collect();
        Some(small)
    }

    /// The number of cells.
    pub(crate) fn len(&self) -> usize {
        self.neighbours.len()
    }

    pub(crate) fn token_count(&self) -> usize {
        self.len() - count(self.blank_homes)
    }

    pub(crate) fn all_cells(&self) -> CellMask {
        CellMask::MAX >> (MOST_CELLS - self.len())
    }

    pub(crate) fn neighbours(&self, cell: usize) -> CellMask {
        self.neighbours[cell]
    }

    pub(crate) fn edge_count(&self) -> usize {
        self.edge_count
    }

    /// The number of the edge between two cells that adjoin.
    pub(crate) fn edge(&self, a: usize, b: usize) -> usize {
        self.edges[a][b] as usize
    }

    /// [`Self::edge`] of every pair. Whatever the pair, that is the number of some edge.
    pub(crate) fn edge_numbers(&self) -> &[[u32; MOST_CELLS]; MOST_CELLS] {
        &self.edges
    }

    /// By edge: the edge that `symmetry` takes it to.
    pub(crate) fn edge_images(&self, symmetry: &ByCell) -> impl Iterator<Item = usize> {
        edge_ends(&self.neighbours).map(|(a, b)| self.edge(symmetry[a].into(), symmetry[b].into()))
    }

    /// By class: its cells in the goal. The sets are in ascending order.
    pub(crate) fn homes(&self) -> &[CellMask] {
        &self.homes
    }

    pub(crate) fn blank_homes(&self) -> CellMask {
        self.blank_homes
    }

    /// The home of the blank, if there is just one.
    pub(crate) fn lone_blank(&self) -> Option<usize> {
        self.blank_homes.is_power_of_two().then(|| lowest(self.blank_homes))
    }

    /// Whether there is one blank, no two tokens are alike, and just one position is solved.
    pub(crate) fn is_a_permutation(&self) -> bool {
        self.homes.len() + 1 == self.len() && self.goals.len() == 1
    }

    /// The cells of one colour, if the board has two and the goal no wildcards. The tokens' colours then
    /// tell whether an entry is odd.
    pub(crate) fn odd_cells(&self) -> Option<CellMask> {
        self.odd_cells
    }

    /// Permutations of the cells that take edges to edges, the identity first.
    pub(crate) fn symmetries(&self) -> &[ByCell] {
        &self.symmetries
    }

    /// Splits the cells outside `occupied` into the *regions* that a lone blank can roam. Several
    /// blanks might be in any of them, so for those all the free cells are one region.
    ///
    /// This is [`graph::parts`] on bit masks, since a build asks it of millions of sets.
    pub(crate) fn regions(&self, occupied: CellMask) -> impl Iterator<Item = CellMask> {
        let mut unseen = self.all_cells() & !occupied;
        std::iter::from_fn(move || {
            if unseen == 0 {
                return None;
            }
            let mut region = 0;
            let mut frontier =
                if self.lone_blank().is_some() { 1 << lowest(unseen) } else { unseen };
            while frontier != 0 {
                region |= frontier;
                unseen &= !frontier;
                frontier = self.beside(frontier) & unseen;
            }
            Some(region)
        })
    }

    /// The region outside `occupied` in which `blank` lies.
    pub(crate) fn region(&self, occupied: CellMask, blank: usize) -> CellMask {
        self.regions(occupied).find(|&region| contains(region, blank)).unwrap_or(0)
    }

    /// The class on each cell, for a position of the original puzzle.
    pub(crate) fn classes(&self, position: &Position) -> ByCell {
        let mut classes = [BLANK; MOST_CELLS];
        for (class, &cell) in classes.iter_mut().zip(&self.original_cells) {
            *class = self.class_of[&position[cell]];
        }
        classes
    }

    /// The class on each cell, in every solved position.
    pub(crate) fn goals(&self) -> &[ByCell] {
        &self.goals
    }

    /// By class, and for [`BLANK`]: the images under `symmetry` of the cells that it has in a position.
    pub(crate) fn cells_by_class(
        &self,
        classes: &ByCell,
        symmetry: &ByCell,
    ) -> [CellMask; MOST_CELLS] {
        let mut cells = [0; MOST_CELLS];
        for (&class, image) in classes[..self.len()].iter().zip(symmetry) {
            cells[usize::from(class)] |= 1 << image;
        }
        cells
    }

    /// The original puzzle's slide for one between these cells.
    pub(crate) fn original_slide(&self, from: u8, to: u8) -> Slide {
        let original = |cell: u8| self.original_cells[usize::from(cell)];
        Slide { from: original(from), to: original(to) }
    }

    /// Equal for puzzles that share their tables.
    pub(crate) fn fingerprint(&self) -> u64 {
        let head = [self.len() as u64, self.blank_homes];
        let mut words = [&head[..], &self.neighbours, &self.homes].concat();
        words.extend(Some(self.wildcards).filter(|&cells| cells != 0));
        xxhash_rust::xxh3::xxh3_64(bytemuck::cast_slice(&words))
    }

    /// The neighbours of any of `cells`.
    fn beside(&self, cells: CellMask) -> CellMask {
        members(cells).fold(0, |set: CellMask, cell: usize| set | self.neighbours[cell])
    }
}

/// The two cells of each edge, by its number.
fn edge_ends(neighbours: &[CellMask]) -> impl Iterator<Item = (usize, usize)> {
    let to_earlier = |a: usize| members(neighbours[a] & ((1 << a) - 1)).map(move |b: usize| (a, b));
    (0..neighbours.len()).flat_map(to_earlier)
}

/// Whether something can move, within [`MOST_EDGES`] and [`MOST_SLIDES`].
fn is_within_limits(neighbours: &[CellMask], blanks: usize) -> bool {
    let degrees = || neighbours.iter().copied().map(count);
    let edges = degrees().sum::<usize>() / 2;
    let tokens = neighbours.len() - blanks;
    // Each slide uses an edge of its own, and has a blank at one end and a token at the other.
    let most_slides = edges.min(blanks.min(tokens) * degrees().max().unwrap_or(0));
    edges <= MOST_EDGES && (1..=MOST_SLIDES).contains(&most_slides)
}

fn symmetries(adjacency: &Adjacency<Cell>) -> Vec<ByCell> {
    let mut tried = 0;
    let go_on = || {
        tried += 1;
        tried <= MOST_IMAGES_TRIED
    };
    let as_bytes = |images: Vec<Cell>| {
        let mut symmetry = [0; MOST_CELLS];
        for (byte, image) in symmetry.iter_mut().zip(images) {
            *byte = image.index() as u8;
        }
        symmetry
    };
    graph::symmetries(adjacency, go_on).take(MOST_SYMMETRIES).map(as_bytes).collect()
}
