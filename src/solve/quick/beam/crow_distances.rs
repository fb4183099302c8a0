//! How far apart every two cells are, as the crow flies, judged from the graph alone.
//!
//! Counting moves makes a token that is ten steps off along a row as far from home as one that is
//! five rows and five columns off, but the second is better placed: it has two ways to get nearer.
//! Taking half the logarithm of the number of shortest ways off the count tells them apart, and on
//! a grid comes close to the straight line.

use std::sync::Mutex;

use crate::host::Budget;
use crate::outcome::Stop;
use crate::solve::quick::beam::blank_search::Move;
use crate::solve::quick::graph::{Graph, Search};

/// Fewer cells than this are not worth a thread.
const THREADS_FROM: usize = 1000;

pub(crate) struct Spans {
    cells: usize,
    /// The span of a single move.
    pub unit: i64,
    table: Vec<u16>,
}

impl Spans {
    pub fn bytes(cells: usize) -> u64 {
        (cells as u64).pow(2) * size_of::<u16>() as u64
    }

    /// The graph must be connected, with two to 32,768 cells.
    pub fn new(graph: &Graph, budget: &Budget) -> Result<Self, Stop> {
        let cells = graph.len();
        let radius = Search::new(graph).flood(graph, &[0], |_| true)[cells - 1].depth;
        let unit = (i64::from(u16::MAX) / (2 * radius as i64)).min(32);
        let mut table = vec![0; cells * cells];
        let rows = Mutex::new(table.chunks_mut(cells).enumerate());
        let fill = |_| {
            let mut survey = Survey::new(cells);
            while let Some((source, row)) = rows.lock().map_or(None, |mut rows| rows.next()) {
                budget.check()?;
                survey.fill(graph, source, unit as f32, row);
            }
            Ok(())
        };
        let done = crate::host::threads::on_each(
            if cells < THREADS_FROM { 1 } else { budget.threads() },
            fill,
        );
        done.into_iter().collect::<Result<(), Stop>>()?;
        Ok(Self { cells, unit, table })
    }

    #[inline]
    pub fn between(&self, a: usize, b: usize) -> i64 {
        self.table[a * self.cells + b].into()
    }

    /// What a slide adds to the square of its token's span from home.
    #[inline]
    pub fn change(&self, slide: Move) -> i64 {
        self.between(slide.token, slide.to).pow(2) - self.between(slide.token, slide.from).pow(2)
    }
}

/// Breadth-first search that counts shortest ways.
struct Survey {
    depths: Vec<u16>,
    ways: Vec<f64>,
    queue: Vec<u16>,
}

impl Survey {
    fn new(cells: usize) -> Self {
        Self { depths: vec![0; cells], ways: vec![0.0; cells], queue: vec![0; cells + 1] }
    }

    fn fill(&mut self, graph: &Graph, source: usize, unit: f32, row: &mut [u16]) {
        let (depths, ways, queue) = (&mut self.depths[..], &mut self.ways[..], &mut self.queue[..]);
        depths.fill(u16::MAX);
        (depths[source], queue[0]) = (0, source as u16);
        let mut queued = 1;
        for done in 0..row.len() {
            let cell = usize::from(queue[done]);
            let (depth, mut count) = (depths[cell], f64::from(done == 0));
            for &next in &graph[cell] {
                if depths[next] < depth {
                    count += ways[next];
                } else if depths[next] == u16::MAX {
                    (depths[next], queue[queued]) = (depth + 1, next as u16);
                    queued += 1;
                }
            }
            ways[cell] = count;
        }
        for ((span, &depth), &count) in row.iter_mut().zip(&*depths).zip(&*ways) {
            // On a dense graph the ways can be so many that the logarithm outgrows the count.
            let depth = f32::from(depth);
            *span = ((depth - 0.5 * ln(count)).max(0.6 * depth) * unit) as u16;
        }
    }
}

/// A logarithm good to two places that is the same on every platform.
fn ln(number: f64) -> f32 {
    let bits = number.to_bits();
    let fraction = (bits >> 32 & 0xF_FFFF) as f32 / (1 << 20) as f32;
    let log2 = ((bits >> 52) as i32 - 1023) as f32 + fraction * (1.346 - 0.346 * fraction);
    log2 * std::f32::consts::LN_2
}
