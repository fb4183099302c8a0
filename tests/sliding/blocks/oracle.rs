//! Blocks from first principles, on trays that are drawn at random.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use movegraph::{Blocks, Board, Cell, Direction, Metric, Position, Puzzle, Slide};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

pub type Cells = BTreeSet<Cell>;
/// Each block's cells, after its label if the goal names it.
pub type Layout = BTreeSet<(Option<char>, Cells)>;

pub struct Tray {
    pub puzzle: Puzzle,
    pub start: Layout,
    goal: Layout,
}

fn shifted(board: &Board, cells: &Cells, direction: Direction) -> Option<Cells> {
    let after: Cells =
        cells.iter().map(|&cell| board.geometry().step(cell, direction)).collect::<Option<_>>()?;
    board.walls().all(|(a, b)| !after.contains(&a) || !after.contains(&b)).then_some(after)
}

/// The directions in which `cells` may go. `open` is the board without its walls.
fn directions(open: &Board, blocks: Blocks, cells: &Cells) -> Vec<Direction> {
    let links = |direction| {
        let next = cells.iter().filter_map(|&cell| open.geometry().step(cell, direction));
        next.filter(|next| cells.contains(next)).count()
    };
    let all = Vec::from_iter(open.geometry().directions());
    let along = Vec::from_iter(
        all.iter().copied().filter(|&direction| links(direction) + 1 == cells.len()),
    );
    if blocks == Blocks::Along && !along.is_empty() { along } else { all }
}

impl Tray {
    /// A tray with some hundred positions on the board of these TOML lines. Its goal may be out of reach.
    pub fn random(board_lines: &str, seed: u64) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut below = move |bound: usize| (random.next_u64() % bound as u64) as usize;
        let board = Puzzle::parse(&format!("[board]\n{board_lines}")).unwrap().board().clone();
        let ways = Vec::from_iter(board.geometry().directions());
        loop {
            let (mut free, mut blocks) = (Vec::from_iter(board.cells()), Vec::new());
            while free.len() > 4 {
                let mut block = vec![free[below(free.len())]];
                for _ in 0..below(4) {
                    let next =
                        board.geometry().step(block[below(block.len())], ways[below(ways.len())]);
                    block.extend(next.filter(|next| free.contains(next) && !block.contains(next)));
                }
                free.retain(|cell| !block.contains(cell));
                blocks.push(Cells::from_iter(block));
            }
            let mut home = blocks[0].clone();
            for _ in 0..6 {
                home = shifted(&board, &home, ways[below(ways.len())]).unwrap_or(home);
            }
            let mark = |cell| {
                blocks
                    .iter()
                    .zip('A'..)
                    .find(|(block, _)| block.contains(&cell))
                    .map_or('_', |found| found.1)
            };
            let wanted = |cell| if home.contains(&cell) { 'A' } else { '?' };
            let [start, goal] =
                [board.cells().map(mark).collect(), String::from_iter(board.cells().map(wanted))];
            let kind = ["free", "free", "along"][below(3)];
            let text = format!(
                "[board]\n{board_lines}\n[tokens]\nblocks = '{kind}'\nstart = '{start}'\ngoal = '{goal}'"
            );
            // A wall may run through a block, or a block round the board.
            let Ok(puzzle) = Puzzle::parse(&text) else { continue };
            let start = layout(&puzzle, puzzle.start().unwrap());
            let tray = Self { puzzle, start, goal: Layout::from([(Some('A'), home)]) };
            if (20..600).contains(&tray.flood(vec![tray.start.clone()], Metric::Slide, 600).len()) {
                return tray;
            }
        }
    }

    /// The layouts one move from `layout`.
    pub fn moves(&self, layout: &Layout, metric: Metric) -> BTreeSet<Layout> {
        let (board, mut moves) = (self.puzzle.board(), BTreeSet::new());
        for block @ (label, cells) in layout {
            let mut others = layout.clone();
            others.remove(block);
            let all = directions(board, self.puzzle.blocks(), cells);
            let mut seen = BTreeSet::from([(cells.clone(), None)]);
            let mut queue = VecDeque::from([(cells.clone(), all.clone())]);
            while let Some((here, onward)) = queue.pop_front() {
                for direction in onward {
                    let is_free =
                        |after: &Cells| others.iter().all(|(_, other)| other.is_disjoint(after));
                    let Some(after) = shifted(board, &here, direction).filter(is_free) else {
                        continue;
                    };
                    let line = (metric == Metric::Straight).then_some(direction as u8);
                    if after != *cells && seen.insert((after.clone(), line)) {
                        moves.insert(
                            others.iter().cloned().chain([(*label, after.clone())]).collect(),
                        );
                        match metric {
                            Metric::Drag => queue.push_back((after, all.clone())),
                            Metric::Straight => queue.push_back((after, vec![direction])),
                            _ => {}
                        }
                    }
                }
            }
        }
        moves
    }

    fn flood(&self, sources: Vec<Layout>, metric: Metric, most: usize) -> BTreeMap<Layout, usize> {
        let mut known = BTreeMap::from_iter(sources.iter().map(|layout| (layout.clone(), 0)));
        let mut queue = VecDeque::from(sources);
        while let Some(layout) = queue.pop_front().filter(|_| known.len() < most) {
            let distance = known[&layout] + 1;
            for next in self.moves(&layout, metric) {
                known.entry(next).or_insert_with_key(|next| {
                    queue.push_back(next.clone());
                    distance
                });
            }
        }
        known
    }

    /// All that the start can reach.
    pub fn reach(&self) -> Vec<Layout> {
        self.flood(vec![self.start.clone()], Metric::Slide, usize::MAX).into_keys().collect()
    }

    /// The distance of each of those from the goal. There are none if it is out of reach.
    pub fn distances(&self, metric: Metric) -> BTreeMap<Layout, usize> {
        let solved = self.reach().into_iter().filter(|layout| self.goal.is_subset(layout));
        self.flood(solved.collect(), metric, usize::MAX)
    }

    /// Panics unless `slides` are legal and lead from `start` to the goal.
    pub fn assert_solves(&self, start: &Position, slides: &[Slide]) {
        let mut position = start.clone();
        for &slide in slides {
            let legal = self.moves(&layout(&self.puzzle, &position), Metric::Slide);
            self.puzzle.apply(&mut position, slide);
            assert!(legal.contains(&layout(&self.puzzle, &position)));
        }
        assert!(self.goal.is_subset(&layout(&self.puzzle, &position)));
    }
}

pub fn layout(puzzle: &Puzzle, position: &Position) -> Layout {
    let mut blocks = BTreeMap::<_, Cells>::new();
    for (cell, token) in position.iter().filter(|(_, token)| !token.is_blank()) {
        blocks.entry(puzzle.label(token)).or_default().insert(cell);
    }
    blocks.into_iter().map(|(label, cells)| ((label == "A").then_some('A'), cells)).collect()
}
