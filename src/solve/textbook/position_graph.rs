//! The graph of all the positions that one position can reach.

use super::legible::Legible;
use crate::graph::{self, Adjacency};
use crate::host::{Budget, Limits};
use crate::outcome::{Halt, MethodLimit, Outcome, Stop, because};
use crate::puzzle::Puzzle;
use crate::slide::solvability::Obstacle;
use crate::slide::{Position, Slide};
use crate::solve::search::BreadthFirstTree;

/// What a move takes: in a list that may be half empty, as a few slides, and as two arcs of a graph.
const BYTES_A_MOVE: usize = 2 * size_of::<GraphMove>() + size_of::<[Slide; 4]>() + 32;
/// What a position takes beside its tokens: its places in the lists of positions, arcs and distances.
const BYTES_A_POSITION: usize = 128;

/// Every position that a start can reach, and the moves between them, in the puzzle's metric.
///
/// Positions that differ only in the labels of blocks that the goal cannot tell apart are one.
///
/// ```
/// use movegraph::solve::PositionGraph;
/// use movegraph::{Board, Limits, Puzzle};
///
/// let puzzle = Puzzle::new(Board::rectangle(3, 2, "adjacent")?);
/// let outcome = PositionGraph::new(&puzzle, puzzle.goal(), 1000, &Limits::default());
/// let graph = outcome.found().expect("it is small enough");
/// assert_eq!((graph.positions.len(), graph.moves.len()), (360, 420));
/// assert_eq!(graph.distances.iter().max(), Some(&Some(21)));
/// # Ok::<(), movegraph::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PositionGraph {
    /// The positions, in breadth-first order. The first is the start.
    pub positions: Vec<Position>,
    /// By position: the fewest moves to the goal. All are `None` if the start is unsolvable.
    pub distances: Vec<Option<usize>>,
    /// One move for each pair of positions that a move joins. Every move can be taken back.
    pub moves: Vec<GraphMove>,
}

/// An edge of a [`PositionGraph`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GraphMove {
    /// The index of the position before it.
    pub from: usize,
    /// The index of the position after it, which is the greater.
    pub to: usize,
    /// Its slides.
    pub slides: Vec<Slide>,
}

impl PositionGraph {
    /// The graph of `start`, which need not be solvable. It gives up beyond `most_positions`.
    pub fn new(
        puzzle: &Puzzle,
        start: &Position,
        most_positions: usize,
        limits: &Limits,
    ) -> Outcome<Self> {
        let budget = &limits.start();
        Explorer { puzzle, start, most_positions, budget }.graph().into()
    }
}

struct Explorer<'a> {
    puzzle: &'a Puzzle,
    start: &'a Position,
    most_positions: usize,
    budget: &'a Budget,
}

impl Explorer<'_> {
    fn graph(&self) -> Result<PositionGraph, Halt> {
        let Self { puzzle, start, .. } = *self;
        puzzle.fit(self.budget)?;
        let other_tokens = || because(puzzle.summarise(start, Obstacle::OtherTokens));
        if puzzle.is_searched_as_blocks() {
            let rules = puzzle.block_rules().ok_or(Stop::Method(MethodLimit::Placements))?;
            let Some(state) = rules.state(start) else { return other_tokens() };
            Ok(self.graph_on(&rules, state)?)
        } else if start.tally() == puzzle.goal().tally() {
            let rules = puzzle.rules();
            Ok(self.graph_on(&rules, rules.state(start.clone()))?)
        } else {
            other_tokens()
        }
    }

    fn graph_on<R: Legible>(&self, rules: &R, start: R::State) -> Result<PositionGraph, Stop> {
        let tree = self.whole_tree(rules, start)?;
        let count = tree.layer().end;
        let bytes_each = BYTES_A_POSITION + size_of_val(self.start.tokens());
        let held = tree.bytes() + u64::from(count) * bytes_each as u64;
        let (mut positions, mut moves) = (vec![self.start.clone()], Vec::<GraphMove>::new());
        let mut solved = Vec::new();
        for number in 0..count {
            self.budget.check()?;
            self.budget.fit(held + moves.len() as u64 * BYTES_A_MOVE as u64)?;
            let (from, state, first_move) = (number as usize, tree.state(number), moves.len());
            solved.extend(rules.is_solved(&state).then_some(number));
            for made in rules.moves(&state) {
                let mut key = rules.key(&state);
                rules.make_in_key(&mut key, &state, made);
                let to = tree.number(&key).expect("the tree has every position") as usize;
                if to <= from || moves[first_move..].iter().any(|earlier| earlier.to == to) {
                    continue;
                }
                let slides = rules.slides_of(&state, &[made]);
                // The tree met the positions in this same order. Making the move keeps the labels of blocks.
                if to == positions.len() {
                    let mut after = positions[from].clone();
                    slides.iter().for_each(|&slide| self.puzzle.apply(&mut after, slide));
                    positions.push(after);
                }
                moves.push(GraphMove { from, to, slides });
            }
        }
        Ok(PositionGraph {
            distances: distances(positions.len(), &moves, solved),
            positions,
            moves,
        })
    }

    fn whole_tree<'a, R: Legible>(
        &self,
        rules: &'a R,
        start: R::State,
    ) -> Result<BreadthFirstTree<'a, R>, Stop> {
        let most = self.most_positions;
        let mut tree = BreadthFirstTree::new(rules, [start], self.budget)?;
        while !tree.layer().is_empty() {
            self.budget.report("listing positions", tree.layer().end.into(), 0);
            let one_too_many = |number: u32, _: &[u64]| (number as usize >= most).then_some(());
            if most == 0 || tree.grow(0, self.budget, one_too_many)?.is_some() {
                return Err(Stop::Method(MethodLimit::GraphPositions { most }));
            }
        }
        Ok(tree)
    }
}

/// For each of `count` positions, the fewest `moves` to one of the `solved`.
fn distances(count: usize, moves: &[GraphMove], solved: Vec<u32>) -> Vec<Option<usize>> {
    if solved.is_empty() {
        return vec![None; count];
    }
    let mut neighbours = vec![Vec::new(); count];
    for &GraphMove { from, to, .. } in moves {
        neighbours[from].push(to as u32);
        neighbours[to].push(from as u32);
    }
    let distances = graph::distances(&Adjacency::<u32>::new(neighbours), solved);
    distances.into_iter().map(|distance| Some(distance as usize)).collect()
}
