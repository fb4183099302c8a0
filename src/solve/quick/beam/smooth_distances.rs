//! A distance between every two cells that resembles a straight line, judged from the graph alone.
//!
//! Counting moves makes a token that is ten cells off along a row as far from home as one that is
//! five rows and five columns off, but the second is better placed: it has two ways to get nearer.
//! Taking half the logarithm of the number of shortest paths off the count tells them apart, and on
//! a grid comes close to the straight line.

use super::objective::TokenSlide;
use crate::graph::{self, Adjacency};
use crate::host::Budget;
use crate::outcome::Stop;

/// Fewer cells than this are not worth a second thread.
const THREADS_FROM: usize = 1000;

/// Distances are whole numbers, in which a move counts for at most this much.
const LARGEST_UNIT: i64 = 32;

/// On a dense graph the paths can be so many that their logarithm outgrows the count of moves. A
/// distance is never less than this share of that count.
const LEAST_SHARE_OF_MOVES: f32 = 0.6;

pub(in crate::solve) struct SmoothDistances {
    cells: usize,
    /// The distance of a single move.
    pub unit: i64,
    /// A row for each cell.
    table: Vec<u16>,
}

impl SmoothDistances {
    /// The memory that they take.
    pub(super) fn bytes(cells: u64) -> u64 {
        cells * cells * size_of::<u16>() as u64
    }

    /// The graph may have up to 32,768 cells. Those in different parts are as far apart as can be.
    pub(in crate::solve) fn new(graph: &Adjacency<usize>, budget: &Budget) -> Result<Self, Stop> {
        let cells = graph.len();
        // No two cells of a part are farther apart than twice the farthest is from the first cell.
        let farthest = graph::distances(graph, [0]).into_iter().fold(1, u32::max).min(cells as u32);
        let unit = (i64::from(u16::MAX) / (2 * i64::from(farthest))).clamp(1, LARGEST_UNIT);

        let mut table = vec![0; cells * cells];
        let rows_per_task = if cells < THREADS_FROM { cells } else { 1 };
        let tasks = (0..).step_by(rows_per_task).zip(table.chunks_mut(rows_per_task * cells));
        let fill = |counter: &mut PathCounter, (first, rows): (usize, &mut [u16])| {
            for (source, row) in (first..).zip(rows.chunks_mut(cells)) {
                budget.check()?;
                counter.count_from(graph, source);
                counter.write_distances(unit as f32, row);
            }
            Ok(())
        };
        budget.share(tasks, || PathCounter::new(cells), fill)?;
        Ok(Self { cells, unit, table })
    }

    #[inline]
    pub(in crate::solve) fn between(&self, a: usize, b: usize) -> i64 {
        self.table[a * self.cells + b].into()
    }

    /// What a slide adds to the square of its token's distance from home.
    #[inline]
    pub(super) fn change_in_square(&self, TokenSlide { home, from, to }: TokenSlide) -> i64 {
        self.between(home, to).pow(2) - self.between(home, from).pow(2)
    }
}

/// Breadth-first search that counts the shortest paths as it goes.
///
/// It is a hot loop, and so does not use [`graph::BreadthFirst`]: counting the paths in a pass
/// after that search takes 1.9 times the instructions.
struct PathCounter {
    /// By cell: the fewest moves from the source, and how many paths have so few.
    moves: Vec<u16>,
    paths: Vec<f64>,
    queue: Vec<u16>,
}

impl PathCounter {
    const UNSEEN: u16 = u16::MAX;

    fn new(cells: usize) -> Self {
        Self { moves: vec![0; cells], paths: vec![0.0; cells], queue: vec![0; cells] }
    }

    fn count_from(&mut self, graph: &Adjacency<usize>, source: usize) {
        let (moves, paths, queue) = (&mut self.moves[..], &mut self.paths[..], &mut self.queue[..]);
        moves.fill(Self::UNSEEN);
        moves[source] = 0;
        queue[0] = source as u16;
        let (mut done, mut queued) = (0, 1);
        while done < queued {
            let cell = usize::from(queue[done]);
            let depth = moves[cell];
            let mut count = if done == 0 { 1.0 } else { 0.0 };
            for &next in &graph[cell] {
                if moves[next] < depth {
                    count += paths[next];
                } else if moves[next] == Self::UNSEEN {
                    moves[next] = depth + 1;
                    queue[queued] = next as u16;
                    queued += 1;
                }
            }
            paths[cell] = count;
            done += 1;
        }
    }

    /// Writes the distance of each cell from the last source.
    fn write_distances(&self, unit: f32, row: &mut [u16]) {
        for ((distance, &moves), &paths) in row.iter_mut().zip(&self.moves).zip(&self.paths) {
            let moves = f32::from(moves);
            let in_moves = (moves - 0.5 * ln(paths)).max(LEAST_SHARE_OF_MOVES * moves);
            *distance = (in_moves * unit) as u16;
        }
    }
}

/// A natural logarithm, good to two places, that is the same on every platform.
///
/// A float is `(1 + fraction) * 2^exponent`, and a parabola comes close to `log2(1 + fraction)`.
fn ln(number: f64) -> f32 {
    const EXPONENT_BIAS: i32 = 1023;
    let bits = number.to_bits();
    let exponent = (bits >> 52) as i32 - EXPONENT_BIAS;
    // The first 20 of the fraction's 52 bits.
    let fraction = ((bits >> 32) & 0xF_FFFF) as f32 / (1 << 20) as f32;
    let log2 = exponent as f32 + fraction * (1.346 - 0.346 * fraction);
    log2 * std::f32::consts::LN_2
}
