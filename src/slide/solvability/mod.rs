//! Which positions reach the goal, decided, counted and sampled without searching positions.
//!
//! Within a connected part the blanks can go anywhere, so what matters is what becomes of the
//! tokens. They fall into *orbits* that never mix. For any set of blank cells, [`Solvability`]
//! lists the other cells as *seats*, orbit by orbit, so that moving the blanks carries the token
//! of each seat to the same seat. Each orbit is then rearranged by a [`Group`], independently of
//! the others. All three questions take about linear time.

mod forest;
mod group;
mod obstacle;
mod rooms;
mod wilson;

use std::ops::Range;

use num_bigint::BigUint;

use self::forest::{Forest, Part};
use self::group::{Fraction, Group, sorted};
pub(crate) use self::group::{is_odd, rotations};
pub use self::obstacle::{Cause, Obstacle};
use self::rooms::Rooms;
use crate::board::{Board, Cell};
use crate::graph::Adjacency;
use crate::random::Random;
use crate::slide::{Position, Token};

/// What slides can and cannot do on one board with one goal.
#[derive(Clone, Debug)]
pub(crate) struct Solvability {
    board: Board,
    forest: Forest,
    /// How each part of the forest is seated.
    seatings: Vec<Seating>,
    rooms: Rooms,
    groups: Vec<Group>,
    /// The goal's seats, and the tokens on them.
    homes: Vec<Cell>,
    goal: Vec<Token>,
    orbits: Vec<Orbit>,
}

/// How the tokens of a part fall into orbits, which are numbered as in `groups`.
#[derive(Clone, Debug)]
enum Seating {
    /// A path, a ring or a part without blanks: one orbit, in preorder.
    Line { orbit: usize },
    /// One blank: an orbit for each block, numbered upwards.
    Blocks { first: usize, blocks: Vec<Vec<Cell>> },
    /// Several blanks: an orbit for each room, and one for the stuck tokens.
    Rooms { stuck: usize },
}

#[derive(Clone, Debug)]
struct Orbit {
    group: usize,
    seats: Range<usize>,
}

/// A connected part with blanks, in the terms in which a solver takes it apart.
pub(crate) enum PartKind<'a> {
    /// The cells of a path, from end to end.
    Path,
    /// The cells of a ring, in order.
    Ring,
    /// One blank, whose home is the first cell. Each block is given as the cell by which the
    /// blank enters it and then the others, and comes after the block that holds that cell.
    Blocks(&'a [Vec<Cell>]),
    /// Several blanks and a junction: see [`Solvability::room`].
    Rooms,
}

impl Solvability {
    pub(crate) fn new(board: &Board, goal: &Position) -> Self {
        let forest = Forest::new(board.adjacency(), goal);
        let (mut rooms, mut groups) = (Rooms::default(), Vec::new());
        let seatings = (forest.parts.iter())
            .map(|part| Seating::new(board.adjacency(), &forest, part, &mut rooms, &mut groups))
            .collect();
        let mut this = Self {
            board: board.clone(),
            forest,
            seatings,
            rooms,
            groups,
            homes: Vec::new(),
            goal: Vec::new(),
            orbits: Vec::new(),
        };
        for orbit in this.seats(&emptiness(goal)).chunk_by(|a, b| a.0 == b.0) {
            let start = this.homes.len();
            this.homes.extend(orbit.iter().map(|&(_, cell)| cell));
            this.orbits.push(Orbit { group: orbit[0].0, seats: start..this.homes.len() });
        }
        this.goal = this.homes.iter().map(|&cell| goal[cell]).collect();
        this
    }

    /// Decides whether `position` can reach the goal.
    pub(crate) fn check(&self, position: &Position) -> Result<(), Obstacle> {
        let empty = emptiness(position);
        for part in &self.forest.parts {
            let cells = self.forest.cells(part);
            let found = cells.iter().filter(|cell| empty[cell.index()]).count();
            if found != part.blanks {
                return Err(Obstacle::Blanks { cell: cells[0], found, wanted: part.blanks });
            }
        }
        let cells: Vec<Cell> = self.seats(&empty).into_iter().map(|(_, cell)| cell).collect();
        let tokens: Vec<Token> = cells.iter().map(|&cell| position[cell]).collect();
        let seated =
            |orbit: &Orbit| (&self.goal[orbit.seats.clone()], &tokens[orbit.seats.clone()]);
        for orbit in &self.orbits {
            let (goal, tokens) = seated(orbit);
            if goal != tokens && sorted(goal) != sorted(tokens) {
                return Err(self.stranded(orbit, &cells[orbit.seats.clone()], tokens));
            }
        }
        for orbit in &self.orbits {
            let (goal, tokens) = seated(orbit);
            if !self.groups[orbit.group].allows(goal, tokens) {
                return Err(self.misordered(orbit, &cells[orbit.seats.clone()], tokens));
            }
        }
        Ok(())
    }

    /// The number of positions that reach the goal, itself included.
    pub(crate) fn count(&self) -> BigUint {
        let mut count = Fraction::default();
        for part in &self.forest.parts {
            count.arrange([part.blanks, part.span.len() - part.blanks]);
        }
        for orbit in &self.orbits {
            self.groups[orbit.group].count(&self.goal[orbit.seats.clone()], &mut count);
        }
        count.value()
    }

    /// Whether the goal has a legal slide, and so is not the only solvable position.
    pub(crate) fn can_move(&self) -> bool {
        self.forest.parts.iter().any(|part| (1..part.span.len()).contains(&part.blanks))
    }

    /// Whether all the tokens lie in one orbit.
    pub(crate) fn is_one_orbit(&self) -> bool {
        self.orbits.len() == 1
    }

    /// A uniform draw from the positions that reach the goal, itself included.
    pub(crate) fn sample(&self, random: &mut Random) -> Position {
        let mut empty = vec![false; self.forest.order.len()];
        for part in &self.forest.parts {
            // Floyd's algorithm draws a uniform subset.
            let cells = self.forest.cells(part);
            for last in cells.len() - part.blanks..cells.len() {
                let drawn = cells[random.below(last + 1)];
                let blank = if empty[drawn.index()] { cells[last] } else { drawn };
                empty[blank.index()] = true;
            }
        }
        let mut seated = self.goal.clone();
        for orbit in &self.orbits {
            self.groups[orbit.group].scramble(&mut seated[orbit.seats.clone()], random);
        }
        let mut tokens = vec![Token::BLANK; empty.len()];
        for ((_, cell), token) in self.seats(&empty).into_iter().zip(seated) {
            tokens[cell.index()] = token;
        }
        Position::new(tokens)
    }

    /// The cells of each part on which something can move, and how it is laid out.
    pub(crate) fn movable_parts(&self) -> impl Iterator<Item = (&[Cell], PartKind<'_>)> {
        let parts = self.forest.parts.iter().zip(&self.seatings);
        parts.filter(|(part, _)| (1..part.span.len()).contains(&part.blanks)).map(
            |(part, seating)| {
                let kind = match seating {
                    Seating::Line { orbit } => match self.groups[*orbit] {
                        Group::Rotations => PartKind::Ring,
                        _ => PartKind::Path,
                    },
                    Seating::Blocks { blocks, .. } => PartKind::Blocks(blocks),
                    Seating::Rooms { .. } => PartKind::Rooms,
                };
                (self.forest.cells(part), kind)
            },
        )
    }

    /// On a part laid out in rooms, the room of a cell at which tokens can pass each other.
    /// With `k` blanks, a room's tokens stay within `k - 1` moves of these cells, and are all the
    /// tokens there whenever all the blanks are.
    pub(crate) fn room(&self, cell: Cell) -> Option<usize> {
        self.rooms.of(cell)
    }

    /// Whether the edge between two neighbours lies on no cycle.
    pub(crate) fn is_bridge(&self, a: Cell, b: Cell) -> bool {
        self.forest.is_bridge(a, b)
    }

    /// The cells that are not `empty`, each with its orbit, in the order of the seats.
    fn seats(&self, empty: &[bool]) -> Vec<(usize, Cell)> {
        let mut seats = Vec::with_capacity(empty.len());
        let mut scratch = vec![0; empty.len()];
        for (part, seating) in self.forest.parts.iter().zip(&self.seatings) {
            let cells = self.forest.cells(part);
            match seating {
                Seating::Line { orbit } => {
                    let tokens = cells.iter().filter(|cell| !empty[cell.index()]);
                    seats.extend(tokens.map(|&cell| (*orbit, cell)));
                }
                Seating::Blocks { first, blocks } => {
                    // Walking the blank up to the root gives each cell on its way the token of
                    // the cell above.
                    let mut blank = cells.iter().copied().find(|cell| empty[cell.index()]);
                    while let Some(cell) = blank.filter(|&cell| cell != cells[0]) {
                        scratch[cell.index()] = 1;
                        blank = Some(self.forest.parent(cell));
                    }
                    for (orbit, block) in (*first..).zip(blocks) {
                        seats.extend(block[1..].iter().map(|&cell| match scratch[cell.index()] {
                            0 => (orbit, cell),
                            _ => (orbit, self.forest.parent(cell)),
                        }));
                    }
                }
                Seating::Rooms { stuck } => {
                    let seat =
                        |room: Option<usize>, cell| seats.push((room.unwrap_or(*stuck), cell));
                    self.rooms.sort(&self.forest, cells, empty, &mut scratch, seat);
                }
            }
        }
        seats.sort_by_key(|&(orbit, _)| orbit);
        seats
    }
}

impl Seating {
    /// Analyses one part, adding the group of each of its orbits to `groups`.
    fn new(
        adjacency: &Adjacency<Cell>,
        forest: &Forest,
        part: &Part,
        rooms: &mut Rooms,
        groups: &mut Vec<Group>,
    ) -> Self {
        let cells = forest.cells(part);
        let first = groups.len();
        let moves = || cells.iter().map(|&cell| adjacency[cell].len());
        let has_junction = moves().any(|moves| moves > 2);
        if part.blanks > 0 && moves().all(|moves| moves == 2) {
            groups.push(Group::Rotations);
            Self::Line { orbit: first }
        } else if part.blanks == 1 && has_junction {
            let blocks = wilson::blocks(forest, cells);
            groups.extend(blocks.iter().map(|block| wilson::group(adjacency, forest, block)));
            Self::Blocks { first, blocks }
        } else if part.blanks > 1 && has_junction {
            groups.push(Group::Fixed);
            rooms.add(adjacency, forest, cells, part.blanks, || {
                groups.push(Group::All);
                groups.len() - 1
            });
            Self::Rooms { stuck: first }
        } else {
            groups.push(Group::Fixed);
            Self::Line { orbit: first }
        }
    }
}

fn emptiness(position: &Position) -> Vec<bool> {
    position.tokens().iter().map(|token| token.is_blank()).collect()
}
