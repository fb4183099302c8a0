//! Learns which walks of a lone blank are redundant, as Taylor and Korf (1993) did for an endless
//! grid.
//!
//! Walks from every cell are listed breadth first, in a trie. One that has the same effect as an
//! earlier one is redundant, and so is any that contains it. The trie then becomes an Aho-Corasick
//! automaton that refuses the last step of each redundant walk.

use rustc_hash::FxHashMap;

use super::{DraftTransition, PruningState, most_choices};
use crate::host::Budget;
use crate::outcome::Stop;
use crate::solve::tables::cell_mask::{MOST_CELLS, count, members};
use crate::solve::tables::small_puzzle::SmallPuzzle;

/// Stands for no walk where the number of one is expected.
const NO_WALK: u32 = u32::MAX;

/// No walk is longer than this, even on a board so thin that there are few.
const LONGEST: usize = 64;

/// The transitions of each state, after extending `effort` walks. The first states are those to
/// start in, by the blank's cell.
pub(super) fn learn(
    puzzle: &SmallPuzzle,
    effort: usize,
    budget: &Budget,
) -> Result<Vec<Vec<DraftTransition>>, Stop> {
    let mut trie = WalkTrie::new(puzzle);
    // Walks of up to one step are always extended, so that no slide is ever undone at once.
    let short_walks = (0..puzzle.len()).map(|cell: usize| 1 + count(puzzle.neighbours(cell))).sum();
    for walk in 0..effort.max(short_walks) {
        if !trie.can_extend(walk) {
            break;
        }
        budget.check_at(walk)?;
        trie.extend(walk as u32);
    }
    Ok(trie.into_states())
}

/// A walk of the blank that contains no redundant one.
#[derive(Clone, Copy)]
struct BlankWalk {
    /// Where the blank ends.
    end: u8,
    length: u8,
    /// The walk without its last step, and without its first. An empty walk has neither.
    parent: u32,
    suffix: u32,
    /// Whether the automaton must remember all of this walk, because a redundant one begins so.
    is_state: bool,
    /// A Zobrist hash of how it rearranges the board.
    effect: u64,
}

struct WalkTrie<'a> {
    puzzle: &'a SmallPuzzle,
    most_choices: usize,
    /// Shortest first, and then in dictionary order. So the empty ones come first, by cell.
    walks: Vec<BlankWalk>,
    /// By extended walk and choice of step: the longer walk, or [`NO_WALK`] if it is redundant.
    children: Vec<u32>,
    first_with_effect: FxHashMap<u64, u32>,
    state_count: usize,
}

impl<'a> WalkTrie<'a> {
    fn new(puzzle: &'a SmallPuzzle) -> Self {
        let empty = |cell: usize| BlankWalk {
            end: cell as u8,
            length: 0,
            parent: NO_WALK,
            suffix: NO_WALK,
            is_state: true,
            // The cell that is off every board stands for the walk's start.
            effect: zobrist_key(cell, MOST_CELLS),
        };
        let walks: Vec<BlankWalk> = (0..puzzle.len()).map(empty).collect();
        Self {
            puzzle,
            most_choices: most_choices(puzzle),
            first_with_effect: walks.iter().map(|walk| walk.effect).zip(0..).collect(),
            state_count: walks.len(),
            children: Vec::new(),
            walks,
        }
    }

    fn can_extend(&self, number: usize) -> bool {
        // Extending a walk can make a state of each of its prefixes.
        let most_states = self.state_count + LONGEST;
        let is_short = |walk: &BlankWalk| usize::from(walk.length) < LONGEST;
        most_states * self.most_choices + MOST_CELLS < PruningState::MOST_TRANSITIONS
            && self.walks.get(number).is_some_and(is_short)
    }

    /// Adds the children of a walk. All earlier walks must have theirs.
    fn extend(&mut self, number: u32) {
        let walk = self.walks[number as usize];
        let blank = usize::from(walk.end);
        let first_child = self.children.len();
        self.children.resize(first_child + self.most_choices, NO_WALK);
        for (choice, cell) in members(self.puzzle.neighbours(blank)).enumerate() {
            let suffix = match walk.suffix {
                NO_WALK => cell as u32,
                suffix => self.children[suffix as usize * self.most_choices + choice],
            };
            if suffix == NO_WALK {
                // The child ends in a shorter redundant walk.
                continue;
            }
            let token = self.origin(walk, cell);
            let child = BlankWalk {
                end: cell as u8,
                length: walk.length + 1,
                parent: number,
                suffix,
                is_state: false,
                effect: walk.effect ^ zobrist_key(token, cell) ^ zobrist_key(token, blank),
            };
            let child_number = self.walks.len() as u32;
            let first = *self.first_with_effect.entry(child.effect).or_insert(child_number);
            if first != child_number && self.have_same_effect(self.walks[first as usize], child) {
                self.make_states_of_prefixes(number);
            } else {
                self.children[first_child + choice] = child_number;
                self.walks.push(child);
            }
        }
    }

    /// Where the token or blank that `walk` leaves on `cell` began.
    fn origin(&self, mut walk: BlankWalk, mut cell: usize) -> usize {
        while let Some(&parent) = self.walks.get(walk.parent as usize) {
            if cell == usize::from(parent.end) {
                cell = usize::from(walk.end);
            } else if cell == usize::from(walk.end) {
                cell = usize::from(parent.end);
            }
            walk = parent;
        }
        cell
    }

    /// Compares two walks whole, since equal hashes prove nothing.
    fn have_same_effect(&self, a: BlankWalk, b: BlankWalk) -> bool {
        let agree_on = |cell: usize| self.origin(a, cell) == self.origin(b, cell);
        a.end == b.end && (0..self.puzzle.len()).all(agree_on)
    }

    fn make_states_of_prefixes(&mut self, mut number: u32) {
        while !self.walks[number as usize].is_state {
            self.walks[number as usize].is_state = true;
            self.state_count += 1;
            number = self.walks[number as usize].parent;
        }
    }

    /// After any walk, the automaton is in the state of its longest suffix that is one.
    fn into_states(self) -> Vec<Vec<DraftTransition>> {
        drop(self.first_with_effect);
        let mut state_after = Vec::with_capacity(self.walks.len());
        let mut state_walks = Vec::new();
        for (number, walk) in self.walks.iter().enumerate() {
            if walk.is_state {
                state_after.push(state_walks.len());
                state_walks.push(number);
            } else {
                state_after.push(state_after[walk.suffix as usize]);
            }
        }
        let transitions = |number: usize| {
            let blank = usize::from(self.walks[number].end);
            let children = &self.children[number * self.most_choices..];
            let mut transitions = Vec::new();
            for (cell, &child) in members(self.puzzle.neighbours(blank)).zip(children) {
                if child != NO_WALK {
                    let next = state_after[child as usize];
                    transitions.push(DraftTransition { from: cell, to: blank, next });
                }
            }
            transitions
        };
        state_walks.into_iter().map(transitions).collect()
    }
}

/// A fixed, well mixed number for a token on a cell. A token is known by the cell where it began.
fn zobrist_key(token: usize, cell: usize) -> u64 {
    xxhash_rust::xxh3::xxh3_64(&[token as u8, cell as u8])
}
