//! Tokens, standing still or playing a solution.

use std::io;

use super::canvas::Canvas;
use super::layout::Vector;
use super::palette::{Colour, PAPER};
use crate::board::Cell;
use crate::puzzle::Puzzle;
use crate::slide::{Position, Slide};

/// An animation counts in ticks. Each slide takes a turn, and moves for the first part of it.
const TICK_SECONDS: f64 = 0.05;
const TURN_TICKS: usize = 8;
const MOVING_TICKS: usize = 6;
/// How long the start is held before the first slide, and the end before it all repeats.
const OPENING_TICKS: usize = 24;
const CLOSING_TICKS: usize = 50;

/// Where a token is at some tick.
#[derive(Clone, Copy)]
struct Keyframe {
    tick: usize,
    at: Vector,
    is_inverted: bool,
}

impl Canvas<'_> {
    /// The tokens of `position` on each cell that `is_shown`, in reading order, which then play `slides` over and over.
    pub(super) fn tokens(
        &mut self,
        puzzle: &Puzzle,
        position: &Position,
        slides: &[Slide],
        is_shown: &dyn Fn(Cell) -> bool,
    ) -> io::Result<()> {
        let ranks = ranks_in_goal(puzzle);
        let turns = turns_by_token(position, slides);
        let mut turns = turns.chunk_by(|a, b| a.0 == b.0).peekable();
        writeln!(self.out, r#"<g class="tokens" fill="{PAPER}" clip-path="url(#frame)">"#)?;
        for (cell, token) in
            position.iter().filter(|&(cell, token)| !token.is_blank() && is_shown(cell))
        {
            let (at, colour) = (
                self.layout.centre(cell),
                Colour::of_progress(ranks[token.index()], puzzle.label_count()),
            );
            let own = turns.next_if(|own| own[0].0 == cell).unwrap_or_default();
            let own = own.iter().map(|&(_, turn): &(Cell, usize)| (turn, slides[turn]));
            let keyframes = self.keyframes(cell, own, slides.len());
            write!(
                self.out,
                r##"<g class="token" transform="translate({at})"><use href="#token" fill="{colour}""##
            )?;
            self.turn_over(&keyframes)?;
            self.text(Vector::default(), &puzzle.label(token), 26, 44)?;
            self.animate("translate", &keyframes, |frame: &Keyframe| frame.at.to_string())?;
            writeln!(self.out, "</g>")?;
        }
        writeln!(self.out, "</g>")
    }

    /// Ends the element of a token's shape. A triangle turns over as it goes from cell to cell.
    fn turn_over(&mut self, keyframes: &[Keyframe]) -> io::Result<()> {
        if !keyframes.iter().any(|frame: &Keyframe| frame.is_inverted) {
            return write!(self.out, "/>");
        }
        let scale = |frame: &Keyframe| if frame.is_inverted { "1 -1" } else { "1 1" }.to_owned();
        write!(self.out, r#" transform="scale({})">"#, scale(&keyframes[0]))?;
        self.animate("scale", keyframes, scale)?;
        write!(self.out, "</use>")
    }

    /// The course of the token that starts on `cell` through its own numbered slides, out of `turns`
    /// in all.
    fn keyframes(
        &self,
        cell: Cell,
        own: impl Iterator<Item = (usize, Slide)>,
        turns: usize,
    ) -> Vec<Keyframe> {
        let on = |cell: Cell, tick: usize| Keyframe {
            tick,
            at: self.layout.centre(cell),
            is_inverted: self.layout.board.geometry().is_inverted(cell),
        };
        let (mut keyframes, mut last) = (vec![on(cell, 0)], cell);
        for (turn, Slide { from, to }) in own {
            let tick = OPENING_TICKS + turn * TURN_TICKS;
            keyframes.push(on(from, tick));
            if let Some(way) = self.layout.wrapped(from, to) {
                // Two keyframes at one time are a jump: off one side of the board and onto the
                // other.
                let ([off, onto], half) =
                    ([from, to].map(|end: Cell| on(end, tick + MOVING_TICKS / 2)), way.times(0.5));
                keyframes.extend([
                    Keyframe { at: off.at + half, ..off },
                    Keyframe { at: onto.at - half, ..onto },
                ]);
            }
            keyframes.push(on(to, tick + MOVING_TICKS));
            last = to;
        }
        keyframes.push(on(last, OPENING_TICKS + turns * TURN_TICKS + CLOSING_TICKS));
        keyframes
    }

    /// Gives the open element a transform of this `kind`, with a `value` at each of `keyframes`.
    fn animate(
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

/// By token: how many others first appear before it in the goal. Coloured by this, the goal is one
/// smooth sweep, and a token far from home stands out.
fn ranks_in_goal(puzzle: &Puzzle) -> Vec<usize> {
    let (mut ranks, mut ranked) = (vec![usize::MAX; puzzle.label_count() + 1], 0);
    for token in puzzle.goal().tokens().iter().filter(|token| !token.is_blank()) {
        if ranks[token.index()] == usize::MAX {
            ranks[token.index()] = ranked;
            ranked += 1;
        }
    }
    ranks
}

/// For each slide, the cell on which its token started and the slide's index; sorted.
fn turns_by_token(position: &Position, slides: &[Slide]) -> Vec<(Cell, usize)> {
    let mut origins: Vec<Cell> = position.iter().map(|(cell, _)| cell).collect();
    let mut turns = Vec::with_capacity(slides.len());
    for (turn, slide) in slides.iter().enumerate() {
        origins.swap(slide.from.index(), slide.to.index());
        turns.push((origins[slide.to.index()], turn));
    }
    turns.sort_unstable();
    turns
}
