//! The symmetries by which a count can be halved.
//!
//! An *involution* is a symmetry that is its own inverse, such as a reflection or a half turn. It
//! swaps the edges in pairs, except for those that it *fixes*, which are their own images. A *half*
//! of the network has one edge of each pair, so the other half is its image.

use rustc_hash::FxHashMap;

use super::network::{Network, NetworkEdge};
use crate::board::{Board, Cell};
use crate::graph::symmetries;
use crate::host::Budget;

/// The most involutions to choose from. A square has five and a hexagon seven.
const MOST_INVOLUTIONS: usize = 8;
/// The most choices of a search for symmetries. A square's are all found in about twenty.
const MOST_CHOICES: usize = 1000;
/// The most choices times cells, which bounds the memory of that search on a long board.
const MOST_SEARCH_WORK: usize = 1 << 21;

/// An involution of a network. It takes forced edges to forced edges, and fixes the hub.
#[derive(Clone)]
pub(super) struct Involution {
    /// By vertex: its image.
    pub vertices: Vec<usize>,
    /// By edge between cells: the index of its image.
    pub edges: Vec<usize>,
    /// How many pairs of those edges it swaps.
    pub pairs: usize,
}

impl Involution {
    /// Those that a search of the symmetries of `board` finds within this many `choices`.
    pub(super) fn find(
        board: &Board,
        network: &Network,
        choices: usize,
        budget: &Budget,
    ) -> Vec<Self> {
        // The join does not follow the parity of odd edges.
        if network.is_odd || network.edges.iter().any(|edge| edge.is_odd) {
            return Vec::new();
        }
        let mut choices = 0..choices.min(MOST_SEARCH_WORK / board.len()).min(MOST_CHOICES);
        let go_on = || choices.next().is_some() && budget.check().is_ok();
        // The first symmetry is the identity.
        let others = symmetries(board.adjacency(), go_on).skip(1);
        others.filter_map(|cells| Self::new(network, &cells)).take(MOST_INVOLUTIONS).collect()
    }

    /// The symmetry with these images of the `cells`, if it is an involution of `network` that
    /// moves at least half of the edges.
    fn new(network: &Network, cells: &[Cell]) -> Option<Self> {
        let hub = cells.len()..network.vertices;
        let vertices: Vec<usize> = cells.iter().map(|cell| cell.index()).chain(hub).collect();
        if !is_own_inverse(&vertices) {
            return None;
        }
        edge_images(&network.spokes, &vertices)?;
        let edges = edge_images(&network.edges, &vertices)?;
        let pairs = (0..edges.len()).filter(|&edge| edge < edges[edge]).count();
        (4 * pairs >= edges.len()).then_some(Self { vertices, edges, pairs })
    }

    /// Of a `sequence` of all the edges between cells: the earlier of each pair, and after those
    /// the fixed edges.
    pub(super) fn halve(&self, sequence: &[usize]) -> Vec<usize> {
        let mut is_seen = vec![false; sequence.len()];
        let (mut half, mut fixed) = (Vec::new(), Vec::new());
        for &edge in sequence {
            if self.edges[edge] == edge {
                fixed.push(edge);
            } else if !is_seen[self.edges[edge]] {
                half.push(edge);
            }
            is_seen[edge] = true;
        }
        [half, fixed].concat()
    }
}

/// By edge: the index of its image, if the images of the `vertices` pair the edges up. Repeated
/// edges would share an image, and so are refused.
fn edge_images(edges: &[NetworkEdge], vertices: &[usize]) -> Option<Vec<usize>> {
    let key = |[a, b]: [usize; 2], is_forced: bool| (a.min(b), a.max(b), is_forced);
    let indexes: FxHashMap<_, usize> =
        edges.iter().map(|edge| key(edge.vertices, edge.is_forced)).zip(0..).collect();
    let image = |edge: &NetworkEdge| {
        indexes.get(&key(edge.vertices.map(|vertex| vertices[vertex]), edge.is_forced)).copied()
    };
    edges.iter().map(image).collect::<Option<Vec<usize>>>().filter(|images| is_own_inverse(images))
}

fn is_own_inverse(images: &[usize]) -> bool {
    images.iter().enumerate().all(|(original, &image)| images[image] == original)
}
