//! Which slides may follow which: a finite automaton that cuts duplicate sequences.
//!
//! Order sequences of slides by length, then as in a dictionary. A sequence is *redundant* if an
//! earlier one has the same effect on every position where it can be played. The first shortest
//! solution contains no redundant sequence, for swapping that for the earlier one would give an
//! earlier solution. So a search that never completes a redundant sequence loses nothing.
//!
//! With one blank, the redundant sequences are [learnt](blank_walks) from the board. With several
//! blanks, most duplicates are independent slides in another order, and looking one slide back
//! removes those.
//!
//! The automaton is one array of [`SlideTransition`]s. First comes one for each cell, which only
//! names the state to start in when the first blank is on that cell. Then come the transitions of
//! each state in turn.

mod blank_walks;

use std::mem::offset_of;
use std::ops::Range;

use super::cell_mask::{contains, count, members};
use super::small_puzzle::SmallPuzzle;
use crate::host::Budget;
use crate::outcome::Stop;

/// A state, as where its transitions start and how many they are.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(transparent)]
pub(crate) struct PruningState(u32);

impl PruningState {
    const COUNT_BITS: u32 = 11;

    /// The longest that an automaton can be.
    const MOST_TRANSITIONS: usize = 1 << (u32::BITS - Self::COUNT_BITS);

    fn new(first: usize, count: usize) -> Self {
        Self((first << Self::COUNT_BITS | count) as u32)
    }

    /// The state before any slide, when the first blank is on `blank`.
    pub(crate) fn start(automaton: &[SlideTransition], blank: usize) -> Self {
        automaton[blank].next
    }

    #[inline(always)]
    pub(crate) fn first(self) -> usize {
        (self.0 >> Self::COUNT_BITS) as usize
    }

    #[inline(always)]
    pub(crate) fn count(self) -> usize {
        (self.0 & ((1 << Self::COUNT_BITS) - 1)) as usize
    }

    #[inline(always)]
    pub(crate) fn transitions(self) -> Range<usize> {
        self.first()..self.first() + self.count()
    }
}

/// A slide that may come next, and the state that it leads to.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct SlideTransition {
    pub from: u8,
    pub to: u8,
    /// Its place among the transitions of its state.
    pub choice: u16,
    pub next: PruningState,
}

/// The numbers that decide how an automaton's bytes are read.
pub(super) const AUTOMATON_FORMAT: [usize; 6] = [
    size_of::<SlideTransition>(),
    offset_of!(SlideTransition, from),
    offset_of!(SlideTransition, to),
    offset_of!(SlideTransition, choice),
    offset_of!(SlideTransition, next),
    PruningState::COUNT_BITS as usize,
];

/// A transition whose next state is known by its number. Each state has a list of them.
struct DraftTransition {
    from: usize,
    to: usize,
    next: usize,
}

/// The most transitions that a state has.
pub(super) fn most_choices(puzzle: &SmallPuzzle) -> usize {
    let degrees = (0..puzzle.len()).map(|cell: usize| count(puzzle.neighbours(cell)));
    match puzzle.lone_blank() {
        Some(_) => degrees.max().unwrap_or(0),
        None => degrees.sum(),
    }
}

/// Makes the automaton. With one blank, it is learnt by extending `effort` walks.
pub(super) fn automaton(
    puzzle: &SmallPuzzle,
    effort: usize,
    budget: &Budget,
) -> Result<Vec<SlideTransition>, Stop> {
    let has_lone_blank = puzzle.lone_blank().is_some();
    let drafts = if has_lone_blank {
        blank_walks::learn(puzzle, effort, budget)?
    } else {
        one_slide_back(puzzle)
    };

    let mut states = Vec::with_capacity(drafts.len());
    let mut first = puzzle.len();
    for transitions in &drafts {
        states.push(PruningState::new(first, transitions.len()));
        first += transitions.len();
    }
    assert!(first < PruningState::MOST_TRANSITIONS, "the edges and the walks are limited");

    let mut automaton = vec![SlideTransition::default(); puzzle.len()];
    for (cell, start) in automaton.iter_mut().enumerate() {
        start.next = states[if has_lone_blank { cell } else { 0 }];
    }
    for transitions in &drafts {
        for (choice, &DraftTransition { from, to, next }) in (0..).zip(transitions) {
            automaton.push(SlideTransition {
                from: from as u8,
                to: to as u8,
                choice,
                next: states[next],
            });
        }
    }
    Ok(automaton)
}

/// Whether a search can safely follow `automaton`, wherever that came from. If so, then in every
/// state that a start or a transition leads to:
///
/// - the transitions lie within the array, and know their places;
/// - they are different slides along edges of the board;
/// - with one blank, they all fill the cell where that blank then is.
pub(super) fn is_well_formed(puzzle: &SmallPuzzle, automaton: &[SlideTransition]) -> bool {
    let cells = puzzle.len();
    if automaton.len() < cells {
        return false;
    }
    let has_lone_blank = puzzle.lone_blank().is_some();

    let is_edge = |SlideTransition { from, to, .. }: SlideTransition| {
        let (from, to) = (usize::from(from), usize::from(to));
        from < cells && to < cells && contains(puzzle.neighbours(from), to)
    };
    let continues_state = |before: SlideTransition, this: SlideTransition| {
        before.choice.checked_add(1) == Some(this.choice)
            && (before.from, before.to) < (this.from, this.to)
            && (!has_lone_blank || before.to == this.to)
    };
    // Each transition is checked against the one before it, so the last vouches for its whole
    // state.
    let is_state = |state: PruningState, blank: u8| match automaton.get(state.transitions()) {
        Some([.., last]) if state.first() >= cells => {
            usize::from(last.choice) + 1 == state.count() && (!has_lone_blank || last.to == blank)
        }
        transitions => transitions.is_some_and(<[SlideTransition]>::is_empty),
    };
    let is_transition = |index: usize| {
        let this = automaton[index];
        is_edge(this)
            && (this.choice == 0 || continues_state(automaton[index - 1], this))
            && is_state(this.next, this.from)
    };
    let is_start = |cell: usize| is_state(PruningState::start(automaton, cell), cell as u8);
    (0..cells).all(is_start) && (cells..automaton.len()).all(is_transition)
}

/// The states for several blanks. State 0 is the start, and each other is the slide just made.
fn one_slide_back(puzzle: &SmallPuzzle) -> Vec<Vec<DraftTransition>> {
    type FromTo = (usize, usize);
    let leaving = |from: usize| members(puzzle.neighbours(from)).map(move |to: usize| (from, to));
    let slides: Vec<FromTo> = (0..puzzle.len()).flat_map(leaving).collect();

    let is_redundant = |(last_from, last_to): FromTo, (from, to): FromTo| {
        // The same token goes back, or on to where one slide would have taken it.
        let is_detour =
            from == last_to && (to == last_from || contains(puzzle.neighbours(last_from), to));
        let is_independent =
            [from, to].iter().all(|cell: &usize| ![last_from, last_to].contains(cell));
        is_detour || is_independent && (from, to) < (last_from, last_to)
    };
    let state_after = |last: Option<FromTo>| {
        let mut transitions = Vec::new();
        for (next, &(from, to)) in (1..).zip(&slides) {
            if last.is_none_or(|last| !is_redundant(last, (from, to))) {
                transitions.push(DraftTransition { from, to, next });
            }
        }
        transitions
    };
    std::iter::once(None).chain(slides.iter().copied().map(Some)).map(state_after).collect()
}
