//! The blocks of one puzzle, with every placement listed, and their positions as keys.

use xxhash_rust::xxh3::Xxh3;

use super::class::Class;
use super::shape::{Block, Blocks, Shape};
use crate::board::{Board, Cell};
use crate::caps;
use crate::graph::KeyPattern;
use crate::slide::{Goal, Position, Token};

const MOST_CHILD_WORDS: usize = 1 << 21;

/// One block where it lies: its class, and the number of the placement in that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Placement {
    pub class: u32,
    pub number: u32,
}

/// How a key holds a class. Neither way needs any sorting, and a move is two XORs.
#[derive(Clone, Copy, Debug)]
pub(super) enum Field {
    /// A bit for each placement, from this one on.
    Bits { first: usize },
    /// For a block that is alone in its class: its placement's number plus 1. It lies within one word.
    Number { word: usize, shift: usize, mask: u64 },
}

#[derive(Debug)]
pub(crate) struct BlockSet {
    pub board: Board,
    pub blocks: Blocks,
    /// Those that a key holds as bits come first.
    pub classes: Vec<Class>,
    /// The token that fills the cells which nothing enters, and those cells.
    pub fixed: Option<Token>,
    pub fixed_cells: Vec<Cell>,
    /// A cell that the goal wants filled, though no block could reach it on an empty board.
    pub unreachable_home: Option<Cell>,
    pub(super) fields: Vec<Field>,
    pub key_words: usize,
}

impl BlockSet {
    /// The set of these `members`, which may overlap. There is none if they have too many placements. The
    /// `fixed` token stands on the `fixed_cells`.
    pub(crate) fn new(
        board: &Board,
        blocks: Blocks,
        members: &[Block],
        (fixed, fixed_cells): (Option<Token>, Vec<Cell>),
        goal: &Goal,
    ) -> Option<Self> {
        caps::BLOCK_CELLS.admit(board.len() as u64).ok()?;
        let wanted = || board.cells().filter_map(|cell| Some((cell, goal.wanted(cell)?)));
        let (mut classes, mut listed_cells) = (Vec::<Class>::new(), 0);
        for block in members {
            // One-cell tokens keep their labels, which only the caller may merge.
            let is_named = blocks == Blocks::None || wanted().any(|(_, own)| own == block.token);
            let name = is_named.then_some(block.token);
            match classes.iter_mut().find(|class| holds(class, name, block).is_some()) {
                Some(class) => class.tokens.push(block.token),
                None => {
                    let class = Class::new(board, blocks, &fixed_cells, block, name, goal);
                    listed_cells += (class.len() * class.shape.size()) as u64;
                    caps::PLACEMENTS.admit(listed_cells).ok()?;
                    classes.push(class);
                }
            }
        }
        let is_covered = |cell: Cell| {
            let mut feasible =
                classes.iter().filter(|class| class.homes.len() <= class.tokens.len());
            feasible.any(|class| class.homes.iter().any(|&home| class.cells(home).contains(&cell)))
        };
        let mut homes = wanted().filter(|&(_, token)| !token.is_blank() && Some(token) != fixed);
        let unreachable_home = homes.find(|&(cell, _)| !is_covered(cell)).map(|(cell, _)| cell);

        // A pattern can keep a block off the cells that must be blank only if its placements are bits.
        let wants_a_blank = wanted().any(|(_, token)| token.is_blank());
        let needs_bits =
            |class: &Class| class.tokens.len() > 1 || wants_a_blank && class.homes.is_empty();
        classes.sort_by_key(|class| !needs_bits(class));
        let (fields, key_words) = lay_out(&classes, needs_bits);
        let board = board.clone();
        Some(Self {
            board,
            blocks,
            classes,
            fixed,
            fixed_cells,
            unreachable_home,
            fields,
            key_words,
        })
    }

    /// The set of the one-cell tokens of `goal`, unless the keys one move from a position could fill many megabytes.
    pub(crate) fn of_tokens(board: &Board, goal: &Goal) -> Option<Self> {
        let members = members_of(board, Blocks::None, None, goal.example())?;
        let set = Self::new(board, Blocks::None, &members, (None, Vec::new()), goal)?;
        (set.placements().count() * set.key_words <= MOST_CHILD_WORDS).then_some(set)
    }

    pub(crate) fn class(&self, placement: Placement) -> &Class {
        &self.classes[placement.class as usize]
    }

    /// The cells of `placement`, with the anchor first.
    #[inline]
    pub(crate) fn cells(&self, placement: Placement) -> &[Cell] {
        self.class(placement).cells(placement.number)
    }

    /// Every placement, in order.
    pub(crate) fn placements(&self) -> impl Iterator<Item = Placement> {
        let of_class = |(class, own): (u32, &Class)| {
            (0..own.len() as u32).map(move |number| Placement { class, number })
        };
        (0..).zip(&self.classes).flat_map(of_class)
    }

    /// The placements that the goal wants filled.
    pub(crate) fn homes(&self) -> impl Iterator<Item = Placement> {
        self.placements().filter(|at| self.class(*at).homes.binary_search(&at.number).is_ok())
    }

    /// The blocks of `position`, unless the cells of some label are no block.
    pub(crate) fn members(&self, position: &Position) -> Option<Vec<Block>> {
        members_of(&self.board, self.blocks, self.fixed, position)
    }

    /// Where `block` lies, if it is one of these.
    pub(crate) fn placement_of(&self, block: &Block) -> Option<Placement> {
        let name = Some(block.token).filter(|&token| self.is_named(token));
        let mut classes = (0..).zip(&self.classes);
        classes.find_map(|(class, own)| Some(Placement { class, number: holds(own, name, block)? }))
    }

    /// Whether the goal tells `token` from other blocks of its shape.
    pub(crate) fn is_named(&self, token: Token) -> bool {
        self.classes.iter().any(|class| class.name == Some(token))
    }

    /// Where the blocks of `position` lie, in order, unless they are other blocks than these.
    pub(crate) fn read(&self, position: &Position) -> Option<Vec<Placement>> {
        let members = self.members(position)?;
        let mut placements: Vec<Placement> =
            members.iter().map(|block| self.placement_of(block)).collect::<Option<_>>()?;
        placements.sort_unstable();
        let classes =
            (0..).zip(&self.classes).flat_map(|(class, own)| own.tokens.iter().map(move |_| class));
        let fixed_cells = position.iter().filter(|&(_, token)| Some(token) == self.fixed);
        let is_ours = placements.iter().map(|at| at.class).eq(classes)
            && fixed_cells.map(|(cell, _)| cell).eq(self.fixed_cells.iter().copied());
        is_ours.then_some(placements)
    }

    /// The position that has `key`. The blocks of a class take its labels in reading order.
    pub(crate) fn position(&self, key: &[u64]) -> Position {
        let mut tokens = vec![Token::BLANK; self.board.len()];
        let labels = self.classes.iter().flat_map(|class| &class.tokens);
        for (placement, &token) in self.unpack(key).zip(labels) {
            self.cells(placement).iter().for_each(|cell| tokens[cell.index()] = token);
        }
        self.fixed_cells
            .iter()
            .for_each(|cell| tokens[cell.index()] = self.fixed.unwrap_or_default());
        Position::new(tokens)
    }

    pub(crate) fn key(&self, placements: impl IntoIterator<Item = Placement>) -> Vec<u64> {
        let mut key = vec![0; self.key_words];
        placements.into_iter().for_each(|placement| self.toggle(&mut key, placement));
        key
    }

    /// Puts a block into `key`, or takes it out.
    #[inline]
    pub(super) fn toggle(&self, key: &mut [u64], Placement { class, number }: Placement) {
        match self.fields[class as usize] {
            Field::Bits { first } => {
                let bit = first + number as usize;
                key[bit / 64] ^= 1 << (bit % 64);
            }
            Field::Number { word, shift, .. } => key[word] ^= u64::from(number + 1) << shift,
        }
    }

    /// The placements in `key`, in order.
    pub(super) fn unpack(&self, key: &[u64]) -> impl Iterator<Item = Placement> {
        (0..).zip(&self.fields).flat_map(move |(class, &field)| {
            let candidates = match field {
                Field::Bits { .. } => 0..self.classes[class as usize].len(),
                Field::Number { word, shift, mask } => {
                    let number = (key[word] >> shift & mask) as usize;
                    number - 1..number
                }
            };
            let is_there = move |number: &usize| match field {
                Field::Bits { first } => {
                    key[(first + number) / 64] >> ((first + number) % 64) & 1 == 1
                }
                Field::Number { .. } => true,
            };
            candidates
                .filter(is_there)
                .map(move |number| Placement { class, number: number as u32 })
        })
    }

    /// The pattern of the solved keys, unless a home is out of reach.
    pub(crate) fn goal(&self) -> Option<KeyPattern> {
        self.unreachable_home.is_none().then(|| self.goal_through(|placement| placement))
    }

    /// The pattern of the keys that are solved once each placement is replaced by its `image`.
    pub(super) fn goal_through(&self, image: impl Fn(Placement) -> Placement) -> KeyPattern {
        let mut mask = vec![0; self.key_words];
        for placement in self.placements() {
            let (class, target) = (self.class(placement), image(placement));
            let is_home = class.homes.contains(&placement.number);
            match self.fields[target.class as usize] {
                Field::Bits { .. } if is_home || class.in_the_way[placement.number as usize] => {
                    self.toggle(&mut mask, target)
                }
                Field::Number { word, shift, mask: own } if is_home => mask[word] |= own << shift,
                _ => {}
            }
        }
        KeyPattern { mask, value: self.key(self.homes().map(image)) }
    }

    /// Adds to `hash` all that the searches know of these blocks.
    pub(crate) fn hash(&self, hash: &mut Xxh3) {
        hash.update(self.blocks.name().as_bytes());
        let mut classes = Vec::from_iter(self.classes.iter().map(|class| {
            let cells = (0..class.len() as u32).flat_map(|number| class.cells(number));
            let facts = [class.tokens.len(), class.homes.len(), class.shape.size(), class.len()];
            Vec::from_iter(facts.into_iter().chain(cells.map(|cell| cell.index())))
        }));
        classes.sort_unstable();
        classes.concat().into_iter().for_each(|fact| hash.update(&(fact as u32).to_le_bytes()));
    }
}

/// The placement of `block` in `class`, if it belongs there under this `name`.
fn holds(class: &Class, name: Option<Token>, block: &Block) -> Option<u32> {
    (class.name == name && class.shape == block.shape).then(|| class.placement(block.anchor))?
}

/// The blocks of `position` other than the `fixed` one, by their labels.
fn members_of(
    board: &Board,
    blocks: Blocks,
    fixed: Option<Token>,
    position: &Position,
) -> Option<Vec<Block>> {
    let moving = position.iter().filter(|&(_, token)| !token.is_blank() && Some(token) != fixed);
    let mut covered = Vec::from_iter(moving);
    covered.sort_by_key(|&(_, token)| token);
    let block = |covered: &[(Cell, Token)]| {
        let (shape, anchor) = match *covered {
            [(cell, _)] => (Shape::one_cell(), cell),
            _ => Shape::of(board, &Vec::from_iter(covered.iter().map(|&(cell, _)| cell))).ok()?,
        };
        Some(Block { token: covered[0].1, shape, anchor })
    };
    covered.chunk_by(|a, b| blocks != Blocks::None && a.1 == b.1).map(block).collect()
}

/// The field of each class, and the words of a key.
fn lay_out(classes: &[Class], needs_bits: impl Fn(&Class) -> bool) -> (Vec<Field>, usize) {
    let mut used = 0;
    let field = |class: &Class| {
        if needs_bits(class) {
            used += class.len();
            return Field::Bits { first: used - class.len() };
        }
        let width = class.len().ilog2() as usize + 1;
        let first = if used % 64 + width > 64 { used.next_multiple_of(64) } else { used };
        used = first + width;
        Field::Number { word: first / 64, shift: first % 64, mask: (1 << width) - 1 }
    };
    let fields = classes.iter().map(field).collect();
    (fields, used.div_ceil(64).max(1))
}
