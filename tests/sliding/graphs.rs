//! Boards and goals for the tests of solvability and of the quick solver.

#![allow(dead_code, reason = "each test file uses some of this")]

use std::collections::BTreeSet;

use movegraph::{Board, Position, Puzzle};

pub type Edges = Vec<(usize, usize)>;

/// SplitMix64.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let z = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let z = (z ^ z >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((z ^ z >> 31) % bound as u64) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.below(last + 1)));
    }

    /// A graph with corridors, rings and cut cells in random measure, now and then in pieces.
    pub fn graph(&mut self, size: usize) -> Edges {
        let reach = [1, 2, 3, size][self.below(4)];
        let (span, stretch) = ([3, 6, size][self.below(3)], 1 + self.below(3));
        let mut edges = Edges::new();
        for cell in 1..size {
            let back = if self.below(stretch) == 0 { self.below(reach.min(cell)) } else { 0 };
            edges.extend((self.below(8 * size) > 0).then_some((cell, cell - 1 - back)));
        }
        for _ in 0..[0, 1, 2, 3, size / 4, size][self.below(6)] {
            let cell = self.below(size);
            edges.push((cell, (cell + 1 + self.below(span)) % size));
        }
        let mut names: Vec<usize> = (0..size).collect();
        self.shuffle(&mut names);
        edges.into_iter().filter(|(a, b)| a != b).map(|(a, b)| (names[a], names[b])).collect()
    }

    /// A goal, with 0 for a blank, whose labels repeat not at all, once or often.
    pub fn goal(&mut self, size: usize, blanks: usize) -> Vec<usize> {
        let tokens = size - blanks;
        let labels = [tokens, tokens, tokens.saturating_sub(1), 2, 4][self.below(5)].max(1);
        let mut goal: Vec<usize> = (0..tokens).map(|token| 1 + token % labels).collect();
        goal.resize(size, 0);
        self.shuffle(&mut goal);
        goal
    }

    /// Any arrangement of the puzzle's tokens.
    pub fn position(&mut self, puzzle: &Puzzle) -> Position {
        let mut labels: Vec<_> = puzzle.goal().tokens().iter().map(|&t| puzzle.label(t)).collect();
        self.shuffle(&mut labels);
        puzzle.read_position(&labels.join(" ")).unwrap()
    }
}

pub fn puzzle(edges: &[(usize, usize)], goal: &[usize]) -> Puzzle {
    let names: Vec<String> = (0..goal.len()).map(|cell| format!("v{cell}")).collect();
    with_goal(&Puzzle::new(Board::from_edges(&names, edges).unwrap()), goal)
}

pub fn with_goal(puzzle: &Puzzle, goal: &[usize]) -> Puzzle {
    let labels: Vec<String> = goal.iter().map(usize::to_string).collect();
    puzzle.with_goal(&labels.join(" ")).unwrap()
}

/// Two junctions joined by arms with so many cells each.
pub fn theta(arms: [usize; 3]) -> Edges {
    let (mut edges, mut next) = (Edges::new(), 2);
    for arm in arms {
        let way: Vec<usize> = [0].into_iter().chain(next..next + arm).chain([1]).collect();
        edges.extend(way.windows(2).map(|pair| (pair[0], pair[1])));
        next += arm;
    }
    edges
}

/// Every connected graph of this many cells, once each up to renumbering.
pub fn connected_graphs(size: usize) -> BTreeSet<Edges> {
    if size == 1 {
        return BTreeSet::from([Edges::new()]);
    }
    let mut orders = vec![Vec::new()];
    for cell in 0..size {
        let insert = |order: Vec<usize>| {
            (0..=cell).map(move |at| [&order[..at], &[cell], &order[at..]].concat())
        };
        orders = orders.into_iter().flat_map(insert).collect();
    }
    // Every connected graph has a cell that it stays connected without.
    let mut graphs = BTreeSet::new();
    for smaller in connected_graphs(size - 1) {
        for set in 1..1 << (size - 1) {
            let added = (0..size - 1).filter(|old| set >> old & 1 == 1).map(|old| (old, size - 1));
            let edges: Edges = smaller.iter().copied().chain(added).collect();
            let bit = |a: usize, b: usize| 1_u64 << (a.min(b) * size + a.max(b));
            let code = |order: &Vec<usize>| {
                edges.iter().map(|&(a, b)| bit(order[a], order[b])).sum::<u64>()
            };
            let least = orders.iter().map(code).min().unwrap();
            let bits = (0..size * size).filter(|bit| least >> bit & 1 == 1);
            graphs.insert(bits.map(|bit| (bit / size, bit % size)).collect());
        }
    }
    graphs
}

/// Every connected graph of two to six cells with every number of blanks, numbered and not.
pub fn small_puzzles() -> Vec<Puzzle> {
    let (mut dice, mut puzzles) = (Dice(1), Vec::new());
    for (size, known) in (2..).zip([1, 2, 6, 21, 112]) {
        let graphs = connected_graphs(size);
        assert_eq!(graphs.len(), known);
        for edges in &graphs {
            for blanks in 1..size {
                let mut numbered: Vec<usize> =
                    (1..=size).map(|n| n.saturating_sub(blanks)).collect();
                dice.shuffle(&mut numbered);
                puzzles.extend([puzzle(edges, &numbered), puzzle(edges, &dice.goal(size, blanks))]);
            }
        }
    }
    puzzles
}
