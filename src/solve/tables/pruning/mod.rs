//! Which slides may follow which: an automaton that cuts duplicate sequences.
//!
//! Order sequences of slides by length, then as in a dictionary. A sequence is *redundant* if an
//! earlier one has the same effect on every position where it can be played. The first shortest
//! solution contains no redundant run, for swapping that run for the earlier one would give an
//! earlier solution. So a search that never completes a redundant run loses nothing.
//!
//! With one blank, the redundant runs are learnt from the board, as Taylor and Korf (1993) did for
//! an endless grid. With several blanks, most duplicates are independent slides in another order,
//! and looking one slide back removes those.

use rustc_hash::FxHashMap;

use super::small_puzzle::{MOST_CELLS, Shape, members};
use crate::host::Budget;
use crate::outcome::Stop;

/// A run of arrows: the slides that may come next.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub struct State(u32);

impl State {
    const COUNT_BITS: u32 = 11;

    /// The most arrows that an automaton can have.
    const ARROWS: usize = 1 << (u32::BITS - Self::COUNT_BITS);

    #[inline(always)]
    pub fn first(self) -> usize {
        (self.0 >> Self::COUNT_BITS) as usize
    }

    #[inline(always)]
    pub fn count(self) -> usize {
        (self.0 & ((1 << Self::COUNT_BITS) - 1)) as usize
    }
}

/// A slide that may come next, with its place among its fellows and the state that it leads to.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Arrow {
    pub from: u8,
    pub to: u8,
    pub choice: u16,
    pub state: State,
}

// SAFETY: an arrow is integers with no padding between them.
unsafe impl bytemuck::Zeroable for Arrow {}
// SAFETY: as above.
unsafe impl bytemuck::Pod for Arrow {}

/// This many arrows can be read from the first of any state.
pub const SPARE: usize = 8;

/// For each state, by number: its slides, each with the number of the state that it leads to.
type Rows = Vec<Vec<(usize, usize, usize)>>;

/// The most arrows that a state has.
pub fn width(shape: &Shape) -> usize {
    let degrees = (0..shape.len()).map(|cell| shape.near(cell).count_ones() as usize);
    match shape.lone_blank() {
        Some(_) => degrees.max().unwrap_or(0),
        None => degrees.sum(),
    }
}

/// The state before any slide, when the first blank is on `blank`.
pub fn start(automaton: &[Arrow], blank: usize) -> State {
    automaton[blank].state
}

/// An arrow to the start for each cell, then the arrows of all states. With one blank, they are
/// learnt by extending `effort` walks.
pub fn automaton(shape: &Shape, effort: usize, budget: &Budget) -> Result<Vec<Arrow>, Stop> {
    let lone = shape.lone_blank().is_some();
    let rows =
        if lone { Walks::learn(shape, effort, budget)?.rows() } else { one_slide_back(shape) };
    let mut first = shape.len();
    let states = rows.iter().map(|row| {
        first += row.len();
        State(((first - row.len()) << State::COUNT_BITS | row.len()) as u32)
    });
    let states: Vec<State> = states.collect();
    let start = |cell| Arrow { state: states[if lone { cell } else { 0 }], ..Arrow::default() };
    let mut arrows: Vec<Arrow> = (0..shape.len()).map(start).collect();
    for (&(from, to, next), choice) in rows.iter().flat_map(|row| row.iter().zip(0..)) {
        arrows.push(Arrow { from: from as u8, to: to as u8, choice, state: states[next] });
    }
    arrows.extend([Arrow::default(); SPARE]);
    assert!(arrows.len() <= State::ARROWS, "the edges and the walks are limited");
    Ok(arrows)
}

/// State 0 is the start, and each other state is the slide just made.
fn one_slide_back(shape: &Shape) -> Rows {
    let leaving = |from| members(shape.near(from)).map(move |to| (from, to));
    let slides: Vec<(usize, usize)> = (0..shape.len()).flat_map(leaving).collect();
    let redundant = |(a, b): (usize, usize), (c, d): (usize, usize)| {
        let detour = b == c && (a == d || shape.near(a) >> d & 1 == 1);
        let independent = a != c && a != d && b != c && b != d;
        detour || independent && (c, d) < (a, b)
    };
    let row = |last: Option<&(usize, usize)>| {
        let allowed = slides
            .iter()
            .zip(1..)
            .filter(|&(&slide, _)| last.is_none_or(|&last| !redundant(last, slide)));
        allowed.map(|(&(from, to), state)| (from, to, state)).collect()
    };
    [None].into_iter().chain(slides.iter().map(Some)).map(row).collect()
}

/// A walk of the blank that holds no redundant run.
#[derive(Clone, Copy)]
struct Walk {
    /// Where the blank ends.
    cell: u8,
    length: u8,
    /// The walk without its last step, and without its first. An empty walk has neither.
    parent: u32,
    suffix: u32,
    /// Whether the walk begins a redundant run, so that the automaton must remember all of it.
    matters: bool,
    /// A hash of its effect.
    effect: u64,
}

/// The first so many such walks, the empty ones first, in the order of the module's text.
struct Walks<'a> {
    shape: &'a Shape,
    width: usize,
    walks: Vec<Walk>,
    /// By walk and step, as far as they were extended: the longer walk, or `CUT`.
    longer: Vec<u32>,
    /// How many walks matter.
    states: usize,
}

const CUT: u32 = u32::MAX;

/// No walk is longer than this, even on a board so thin that there are few.
const LONGEST: usize = 64;

impl<'a> Walks<'a> {
    fn learn(shape: &'a Shape, effort: usize, budget: &Budget) -> Result<Self, Stop> {
        let empty = |cell| Walk {
            cell: cell as u8,
            length: 0,
            parent: CUT,
            suffix: CUT,
            matters: true,
            effect: scramble(cell, 64),
        };
        let mut this = Self {
            shape,
            width: width(shape),
            walks: (0..shape.len()).map(empty).collect(),
            longer: Vec::new(),
            states: shape.len(),
        };
        let mut effects: FxHashMap<u64, u32> =
            (this.walks.iter().map(|walk| walk.effect).zip(0..)).collect();
        // Walks of one step are always extended, so that no slide is ever undone at once.
        let short = (0..shape.len()).map(|cell| 1 + shape.near(cell).count_ones() as usize).sum();
        for walk in 0..effort.max(short) {
            // A walk can make as many states matter as it has steps.
            let room = (this.states + LONGEST) * this.width + 2 * MOST_CELLS <= State::ARROWS;
            if !room || this.walks.get(walk).is_none_or(|walk| usize::from(walk.length) == LONGEST)
            {
                break;
            } else if walk % 4096 == 0 {
                budget.check()?;
            }
            this.extend(walk as u32, &mut effects);
        }
        Ok(this)
    }

    fn extend(&mut self, index: u32, effects: &mut FxHashMap<u64, u32>) {
        let walk = self.walks[index as usize];
        let (blank, row) = (usize::from(walk.cell), self.longer.len());
        self.longer.resize(row + self.width, CUT);
        for (step, cell) in members(self.shape.near(blank)).enumerate() {
            let suffix = match walk.suffix {
                CUT => cell as u32,
                suffix => self.longer[suffix as usize * self.width + step],
            };
            if suffix == CUT {
                continue;
            }
            let token = self.origin(walk, cell);
            let next = Walk {
                cell: cell as u8,
                length: walk.length + 1,
                parent: index,
                suffix,
                matters: false,
                effect: walk.effect ^ scramble(token, cell) ^ scramble(token, blank),
            };
            let number = self.walks.len() as u32;
            let first = *effects.entry(next.effect).or_insert(number);
            if first != number && self.same_effect(self.walks[first as usize], next) {
                self.remember(index);
            } else {
                self.longer[row + step] = number;
                self.walks.push(next);
            }
        }
    }

    /// Where the thing that `walk` leaves on `cell` began.
    fn origin(&self, mut walk: Walk, mut cell: usize) -> usize {
        while let Some(&before) = self.walks.get(walk.parent as usize) {
            if cell == usize::from(before.cell) {
                cell = usize::from(walk.cell);
            } else if cell == usize::from(walk.cell) {
                cell = usize::from(before.cell);
            }
            walk = before;
        }
        cell
    }

    fn same_effect(&self, a: Walk, b: Walk) -> bool {
        let agree = |cell| self.origin(a, cell) == self.origin(b, cell);
        a.cell == b.cell && (0..self.shape.len()).all(agree)
    }

    fn remember(&mut self, mut index: u32) {
        while !self.walks[index as usize].matters {
            self.walks[index as usize].matters = true;
            self.states += 1;
            index = self.walks[index as usize].parent;
        }
    }

    /// A state is the longest end of the blank's walk that matters, as in Aho and Corasick's
    /// automaton for finding many words at once.
    fn rows(&self) -> Rows {
        let (mut state_of, mut states) = (Vec::with_capacity(self.walks.len()), Vec::new());
        for (index, walk) in self.walks.iter().enumerate() {
            if walk.matters {
                state_of.push(states.len());
                states.push(index);
            } else {
                state_of.push(state_of[walk.suffix as usize]);
            }
        }
        let row = |index: usize| {
            let blank = usize::from(self.walks[index].cell);
            let steps = members(self.shape.near(blank)).zip(&self.longer[index * self.width..]);
            steps
                .filter_map(|(cell, &walk)| Some((cell, blank, *state_of.get(walk as usize)?)))
                .collect()
        };
        states.into_iter().map(row).collect()
    }
}

/// A fixed, well mixed number for a token on a cell.
fn scramble(token: usize, cell: usize) -> u64 {
    xxhash_rust::xxh3::xxh3_64(&[token as u8, cell as u8])
}
