//! When each token of a picture is where, as it plays a solution.

use std::collections::BTreeMap;
use std::io;
use std::ops::Range;

use super::canvas::Canvas;
use super::layout::Vector;
use crate::board::Cell;
use crate::puzzle::Puzzle;
use crate::slide::{Metric, Position, Slide};

/// An animation counts in ticks.
const TICK_SECONDS: f64 = 0.05;
/// How long a slide takes by itself, and as one of several that a token makes without stopping.
const SLIDE_TICKS: usize = 6;
const PASSING_TICKS: usize = 4;
/// The pause whenever a token stops.
const REST_TICKS: usize = 2;
/// How long the start is held before the first slide, and the end before it all repeats.
const OPENING_TICKS: usize = 24;
const CLOSING_TICKS: usize = 50;

/// Where a token is at some tick.
#[derive(Clone, Copy)]
pub(super) struct Keyframe {
    tick: usize,
    pub(super) at: Vector,
    pub(super) is_inverted: bool,
}

/// The slides of a solution, sorted by who makes them.
pub(super) struct Timeline {
    /// By the cell on which a token, or one cell of a block, starts: its slides, each with its ticks.
    courses: BTreeMap<Cell, Vec<(Range<usize>, Slide)>>,
    ticks: usize,
}

impl Timeline {
    pub(super) fn new(puzzle: &Puzzle, start: &Position, slides: &[Slide]) -> Self {
        // A run is several tokens, which go one by one.
        let metric = if puzzle.metric() == Metric::Run { Metric::Slide } else { puzzle.metric() };
        let (mut position, mut tick) = (start.clone(), OPENING_TICKS);
        let mut origins = Vec::from_iter(puzzle.board().cells());
        let mut courses: BTreeMap<Cell, Vec<_>> = BTreeMap::new();
        for unbroken in metric.moves(puzzle.board(), slides) {
            let ticks = if unbroken.len() == 1 { SLIDE_TICKS } else { PASSING_TICKS };
            for &slide in unbroken {
                let before = puzzle.cells_with(&position, slide.from);
                puzzle.apply(&mut position, slide);
                let after = puzzle.cells_with(&position, slide.to);
                let movers = Vec::from_iter(before.iter().map(|cell| origins[cell.index()]));
                for ((origin, from), to) in movers.into_iter().zip(before).zip(after) {
                    origins[to.index()] = origin;
                    courses
                        .entry(origin)
                        .or_default()
                        .push((tick..tick + ticks, Slide { from, to }));
                }
                tick += ticks;
            }
            tick += REST_TICKS;
        }
        Self { courses, ticks: tick + CLOSING_TICKS }
    }
}

impl Canvas<'_> {
    /// The course of whatever starts on `cell`.
    pub(super) fn keyframes(&self, timeline: &Timeline, cell: Cell) -> Vec<Keyframe> {
        let on = |cell: Cell, tick: usize| Keyframe {
            tick,
            at: self.layout.centre(cell),
            is_inverted: self.layout.board.geometry().is_inverted(cell),
        };
        let (mut keyframes, mut last) = (vec![on(cell, 0)], cell);
        for &(ref ticks, Slide { from, to }) in timeline.courses.get(&cell).into_iter().flatten() {
            if keyframes.last().is_some_and(|frame| frame.tick < ticks.start) {
                keyframes.push(on(from, ticks.start));
            }
            if let Some(way) = self.layout.wrapped(from, to) {
                // Two keyframes at one time are a jump: off one side of the board and onto the
                // other.
                let [off, onto] = [from, to].map(|end| on(end, ticks.start + ticks.len() / 2));
                let half = way.times(0.5);
                keyframes.extend([
                    Keyframe { at: off.at + half, ..off },
                    Keyframe { at: onto.at - half, ..onto },
                ]);
            }
            keyframes.push(on(to, ticks.end));
            last = to;
        }
        keyframes.push(on(last, timeline.ticks));
        keyframes
    }

    /// Gives the open element a transform of this `kind`, with a `value` at each of `keyframes`.
    pub(super) fn animate(
        &mut self,
        kind: &str,
        keyframes: &[Keyframe],
        value: impl Fn(&Keyframe) -> String,
    ) -> io::Result<()> {
        // A token that never moves has only the first and the last.
        let [_, _, .., Keyframe { tick: ticks, .. }] = *keyframes else { return Ok(()) };
        let digits = ticks.ilog10() as usize + 2;
        let time = |frame: &Keyframe| format!("{:.digits$}", frame.tick as f64 / ticks as f64);
        write!(
            self.out,
            r#"<animateTransform attributeName="transform" type="{kind}" dur="{:.2}s" repeatCount="indefinite" keyTimes="{}" values="{}"/>"#,
            ticks as f64 * TICK_SECONDS,
            Vec::from_iter(keyframes.iter().map(time)).join(";"),
            Vec::from_iter(keyframes.iter().map(value)).join(";"),
        )
    }
}
