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

use super::shape::{Shape, members};
use crate::limits::{Stop, Watch};

/// A slide that may come next, with the state that it leads to.
#[derive(Clone, Copy, PartialEq)]
pub struct Arrow(pub u32);

impl Arrow {
    /// Pads a row. It moves a cell onto itself, which no position allows.
    const NONE: Self = Self(0);

    /// The most states that an arrow can name.
    pub const STATES: usize = 1 << 20;

    fn new(from: usize, to: usize, state: usize) -> Self {
        Self((state << 12 | to << 6 | from) as u32)
    }

    #[inline(always)]
    pub fn from(self) -> usize {
        self.0 as usize & 63
    }

    #[inline(always)]
    pub fn to(self) -> usize {
        self.0 as usize >> 6 & 63
    }

    #[inline(always)]
    pub fn state(self) -> usize {
        self.0 as usize >> 12
    }
}

/// How many arrows each state has.
pub fn width(shape: &Shape) -> usize {
    let degrees = (0..shape.len()).map(|cell| shape.near(cell).count_ones() as usize);
    match shape.lone_blank() {
        Some(_) => degrees.max().unwrap_or(0),
        None => degrees.sum(),
    }
}

/// The state before any slide, when the first blank is on `blank`.
pub fn start(shape: &Shape, blank: usize) -> usize {
    shape.lone_blank().map_or(0, |_| blank)
}

/// A row of [`width`] arrows for each state, learnt from about `effort` sequences.
pub fn automaton(shape: &Shape, effort: usize, watch: &Watch) -> Result<Vec<u32>, Stop> {
    let arrows = match shape.lone_blank() {
        Some(_) => Walks::learn(shape, effort, watch)?.arrows(),
        None => one_slide_back(shape),
    };
    Ok(arrows.into_iter().map(|arrow| arrow.0).collect())
}

/// State 0 is the start, and each other state is the slide just made.
fn one_slide_back(shape: &Shape) -> Vec<Arrow> {
    let leaving = |from| members(shape.near(from)).map(move |to| (from, to));
    let slides: Vec<(usize, usize)> = (0..shape.len()).flat_map(leaving).collect();
    let redundant = |(a, b): (usize, usize), (c, d): (usize, usize)| {
        let detour = b == c && (a == d || shape.near(a) >> d & 1 == 1);
        let independent = a != c && a != d && b != c && b != d;
        detour || independent && (c, d) < (a, b)
    };
    let mut arrows = Vec::new();
    for last in [None].into_iter().chain(slides.iter().map(Some)) {
        arrows.extend(slides.iter().zip(1..).map(|(&slide, state)| match last {
            Some(&last) if redundant(last, slide) => Arrow::NONE,
            _ => Arrow::new(slide.0, slide.1, state),
        }));
    }
    arrows
}

/// A walk of the blank that holds no redundant run.
#[derive(Clone, Copy)]
struct Walk {
    /// Where the blank ends.
    cell: u8,
    /// The walk without its last step, and without its first. An empty walk has neither.
    parent: u32,
    suffix: u32,
    /// Whether the walk begins a redundant run, so that the automaton must remember all of it.
    matters: bool,
    /// A hash of its effect.
    effect: u64,
}

/// All such walks up to some length, the empty ones first, in the order of the module's text.
struct Walks<'a> {
    shape: &'a Shape,
    width: usize,
    walks: Vec<Walk>,
    /// By walk and step, as far as they were extended: the longer walk, or `CUT`.
    longer: Vec<u32>,
}

const CUT: u32 = u32::MAX;

impl<'a> Walks<'a> {
    fn learn(shape: &'a Shape, effort: usize, watch: &Watch) -> Result<Self, Stop> {
        let empty = |cell| Walk {
            cell: cell as u8,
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
        };
        let mut effects: FxHashMap<u64, u32> =
            (this.walks.iter().map(|walk| walk.effect).zip(0..)).collect();
        // Walks of one step are always extended, so that no slide is ever undone at once.
        let (mut done, mut length) = (0, 0);
        while done < this.walks.len() && length < 64 {
            if length > 1 && this.walks.len() > effort.min(Arrow::STATES) {
                break;
            }
            for walk in std::mem::replace(&mut done, this.walks.len())..done {
                if walk % 4096 == 0 {
                    watch.check()?;
                }
                this.extend(walk as u32, &mut effects);
            }
            length += 1;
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
            index = self.walks[index as usize].parent;
        }
    }

    /// A state is the longest end of the blank's walk that matters, as in Aho and Corasick's
    /// automaton for finding many words at once.
    fn arrows(&self) -> Vec<Arrow> {
        let (mut state_of, mut states) = (Vec::with_capacity(self.walks.len()), Vec::new());
        for (index, walk) in self.walks.iter().enumerate() {
            if walk.matters {
                state_of.push(states.len());
                states.push(index);
            } else {
                state_of.push(state_of[walk.suffix as usize]);
            }
        }
        let mut arrows = vec![Arrow::NONE; states.len() * self.width];
        for (row, index) in arrows.chunks_mut(self.width).zip(states) {
            let blank = usize::from(self.walks[index].cell);
            for (step, cell) in members(self.shape.near(blank)).enumerate() {
                if let Some(&state) = state_of.get(self.longer[index * self.width + step] as usize)
                {
                    row[step] = Arrow::new(cell, blank, state);
                }
            }
        }
        arrows
    }
}

/// A fixed, well mixed number for a token on a cell.
fn scramble(token: usize, cell: usize) -> u64 {
    xxhash_rust::xxh3::xxh3_64(&[token as u8, cell as u8])
}
