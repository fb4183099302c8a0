//! A board compiled to flat arrays, for hot loops.

use std::ops::Index;

use super::Cell;

/// Every cell's neighbours, in ascending order: `adjacency[cell]`.
#[derive(Clone, Debug)]
pub(crate) struct Adjacency {
    starts: Vec<u32>,
    neighbours: Vec<Cell>,
}

impl Adjacency {
    /// The distance to a cell in another part of the board.
    pub(crate) const UNREACHABLE: u32 = u32::MAX;

    /// From one list of neighbours for each cell.
    pub(crate) fn new(lists: impl IntoIterator<Item = impl IntoIterator<Item = Cell>>) -> Self {
        let (mut starts, mut neighbours) = (vec![0], Vec::new());
        for list in lists {
            let start = neighbours.len();
            neighbours.extend(list);
            neighbours[start..].sort_unstable();
            starts.push(neighbours.len() as u32);
        }
        Self { starts, neighbours }
    }

    /// The number of cells.
    pub(crate) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// By cell: the fewest moves from `source`, or [`Self::UNREACHABLE`].
    pub(crate) fn distances_from(&self, source: Cell) -> Vec<u32> {
        self.distances_from_any([source])
    }

    /// By cell: the fewest moves from the nearest of `sources`, or [`Self::UNREACHABLE`].
    pub(crate) fn distances_from_any(&self, sources: impl IntoIterator<Item = Cell>) -> Vec<u32> {
        let mut distances = vec![Self::UNREACHABLE; self.len()];
        let mut queue: Vec<Cell> = Vec::with_capacity(self.len());
        queue.extend(sources);
        queue.iter().for_each(|source| distances[source.index()] = 0);
        let mut next = 0;
        while let Some(&cell) = queue.get(next) {
            next += 1;
            for &neighbour in &self[cell] {
                if distances[neighbour.index()] == Self::UNREACHABLE {
                    distances[neighbour.index()] = distances[cell.index()] + 1;
                    queue.push(neighbour);
                }
            }
        }
        distances
    }
}

impl Index<Cell> for Adjacency {
    type Output = [Cell];

    #[inline]
    fn index(&self, cell: Cell) -> &[Cell] {
        &self.neighbours[self.starts[cell.index()] as usize..self.starts[cell.index() + 1] as usize]
    }
}
