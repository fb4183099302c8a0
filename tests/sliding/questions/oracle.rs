//! Moves, distances and shortest solutions, the slow and obvious way.

use std::collections::{HashMap, HashSet};

use movegraph::{Metric, Position, Puzzle, Slide, Token};

use crate::graphs::Dice;

/// A puzzle with the `[board]` and the `[tokens]` of a file.
pub fn puzzle(board: &str, tokens: &str) -> Puzzle {
    Puzzle::parse(&format!("board = {{ {board} }}\ntokens = {{ {tokens} }}")).unwrap()
}

/// `puzzle` with a goal that names some cells of a random arrangement.
pub fn with_wildcards(puzzle: &Puzzle, dice: &mut Dice) -> Puzzle {
    let (position, odds) = (dice.position(puzzle), 2 + dice.below(3));
    let label = |&token: &Token| match dice.below(odds) {
        0 => "?".into(),
        _ if odds == 2 && dice.below(2) == 0 => "?".into(),
        _ => puzzle.label(token),
    };
    puzzle.with_goal(&Vec::from_iter(position.tokens().iter().map(label)).join(" ")).unwrap()
}

/// Small puzzles of every kind: lines, rings, holes, walls, leaps, blanks and repeated labels.
pub fn assorted() -> Vec<Puzzle> {
    let mut puzzles = Vec::new();
    for (board, goal) in [
        ("width = 3, height = 2", "1 2 3/4 5 _"),
        ("width = 4, height = 2", "1 2 3 4/5 _ 6 7"),
        ("width = 4, height = 2", "1 2 3 3/_ 2 4 _"),
        ("width = 5, height = 1", "1 2 _ 3 _"),
        ("width = 3, height = 2, wrap = 'both'", "1 2 3/4 5 _"),
        ("width = 4, height = 2, wrap = 'horizontal'", "a a b b/c c _ d"),
        ("width = 3, height = 2, moves = 'king'", "1 2 3/4 5 _"),
        ("width = 3, height = 3, moves = 'knight'", "a _ b/_ _ _/c _ c"),
        ("width = 3, height = 2, walls = [['A1', 'B1']], links = [['A1', 'C2']]", "1 2 3/4 _ 5"),
        ("grid = 'hex', radius = 1", "1 2/3 _ 4/5 6"),
        ("map = \"o o o\\no o o\\n. o .\"", "1 2 3/4 5 6/_"),
    ] {
        let whole = puzzle(board, &format!("goal = '{goal}'"));
        let wild = with_wildcards(&whole, &mut Dice(puzzles.len() as u64));
        puzzles.extend([
            whole.with_metric(Metric::Run),
            wild.with_metric(Metric::Run),
            wild,
            whole,
        ]);
    }
    puzzles
}

pub fn after(position: &Position, slides: &[Slide]) -> Position {
    let mut position = position.clone();
    slides.iter().for_each(|&slide| position.apply(slide));
    position
}

/// Every move: each slide, and in runs each longer push towards a blank.
pub fn moves(puzzle: &Puzzle, position: &Position) -> HashSet<Vec<Slide>> {
    let (board, geometry) = (puzzle.board(), puzzle.board().geometry());
    let mut moves: HashSet<_> = position.slides(board).map(|slide| vec![slide]).collect();
    for direction in geometry.directions().filter(|_| puzzle.metric() == Metric::Run) {
        for pushed in board.cells() {
            let (mut run, mut from) = (Vec::new(), pushed);
            while !position[from].is_blank()
                && let Some(to) = geometry.step(from, direction).filter(|&to| to != pushed)
            {
                run.insert(0, Slide { from, to });
                from = to;
            }
            moves.extend((position[from].is_blank() && !run.is_empty()).then_some(run));
        }
    }
    moves
}

/// Every arrangement of the puzzle's tokens.
pub fn arrangements(puzzle: &Puzzle) -> Vec<Position> {
    let mut orders = vec![Vec::new()];
    for &token in puzzle.goal().tokens() {
        let insert = |order: Vec<Token>| {
            (0..=order.len()).map(move |at| [&order[..at], &[token], &order[at..]].concat())
        };
        orders = orders.into_iter().flat_map(insert).collect();
        orders.sort();
        orders.dedup();
    }
    orders.into_iter().map(|tokens| puzzle.position(tokens).unwrap()).collect()
}

pub fn is_solved(puzzle: &Puzzle, position: &Position) -> bool {
    position.iter().all(|(cell, token)| {
        puzzle.goal_label(cell) == "?" || puzzle.goal_label(cell) == puzzle.label(token)
    })
}

/// The positions within some distance of the goal, nearest first.
pub struct Known {
    pub order: Vec<Position>,
    pub distances: HashMap<Position, usize>,
}

impl Known {
    pub fn all(puzzle: &Puzzle) -> Self {
        Self::within(puzzle, usize::MAX)
    }

    pub fn within(puzzle: &Puzzle, most: usize) -> Self {
        let mut order =
            if puzzle.has_wildcards() { arrangements(puzzle) } else { vec![puzzle.goal().clone()] };
        order.retain(|position| is_solved(puzzle, position));
        let mut distances: HashMap<_, _> = order.iter().map(|solved| (solved.clone(), 0)).collect();
        let mut done = 0;
        while let Some(position) = order.get(done).filter(|at| distances[*at] < most).cloned() {
            let mut reached = Vec::from_iter(moves(puzzle, &position));
            reached.sort();
            for next in reached.iter().map(|slides| after(&position, slides)) {
                if !distances.contains_key(&next) {
                    distances.insert(next.clone(), distances[&position] + 1);
                    order.push(next);
                }
            }
            done += 1;
        }
        Self { order, distances }
    }

    /// About so many positions, from the farthest to the nearest.
    pub fn spread(&self, count: usize) -> impl Iterator<Item = (&Position, usize)> {
        let spread = self.order.iter().rev().step_by(self.order.len().div_ceil(count));
        spread.map(|position| (position, self.distances[position]))
    }

    pub fn shortest(&self, puzzle: &Puzzle, position: &Position) -> Vec<Vec<Slide>> {
        let Some(nearer) = self.distances[position].checked_sub(1) else { return vec![vec![]] };
        let mut solutions = Vec::new();
        for first in moves(puzzle, position) {
            let next = after(position, &first);
            if self.distances.get(&next) == Some(&nearer) {
                let rests = self.shortest(puzzle, &next);
                solutions.extend(rests.into_iter().map(|rest| [first.clone(), rest].concat()));
            }
        }
        solutions.sort();
        // Round a ring, the same slides can be cut into runs in several ways.
        solutions.dedup();
        solutions
    }
}

/// Panics unless `slides` are legal and solve `start`.
pub fn assert_solves(puzzle: &Puzzle, start: &Position, slides: &[Slide]) {
    let mut position = start.clone();
    for &slide in slides {
        assert!(position.allows(puzzle.board(), slide), "{}", describe(puzzle, start));
        position.apply(slide);
    }
    assert!(is_solved(puzzle, &position), "{}", describe(puzzle, start));
}

pub fn describe(puzzle: &Puzzle, position: &Position) -> String {
    let (start, goal) = (puzzle.write_position(position), puzzle.write_goal());
    let edges = Vec::from_iter(puzzle.board().edges().map(|(a, b)| (a.index(), b.index())));
    format!("{start} to {goal} in {:?} on {edges:?}", puzzle.metric())
}
