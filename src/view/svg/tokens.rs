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

impl Canvas<'_> {
    /// The tokens of `position`, in reading order, which then play `slides` over and over.
    pub(super) fn tokens(
        &mut self,
        puzzle: &Puzzle,
        position: &Position,
        slides: &[Slide],
    ) -> io::Result<()> {
        let ranks = ranks_in_goal(puzzle);
        let turns = turns_by_token(position, slides);
        let mut turns = turns.chunk_by(|a, b| a.0 == b.0).peekable();
        writeln!(self.out, r#"<g class="tokens" fill="{PAPER}" clip-path="url(#frame)">"#)?;
        for (cell, token) in position.iter().filter(|(_, token)| !token.is_blank()) {
            let (at, colour) = (
                self.layout.centre(cell),
                Colour::of_progress(ranks[token.index()], puzzle.label_count()),
            );
            write!(
                self.out,
                r##"<g class="token" transform="translate({at})"><use href="#token" fill="{colour}"/>"##
            )?;
            self.text(Vector::default(), &puzzle.label(token), 26, 44)?;
            if let Some(own) = turns.next_if(|own| own[0].0 == cell) {
                self.animate(
                    cell,
                    own.iter().map(|&(_, turn)| (turn, slides[turn])),
                    slides.len(),
                )?;
            }
            writeln!(self.out, "</g>")?;
        }
        writeln!(self.out, "</g>")
    }

    /// Moves the token that starts on `cell` through its own numbered slides, out of `turns` in
    /// all.
    fn animate(
        &mut self,
        cell: Cell,
        own: impl Iterator<Item = (usize, Slide)>,
        turns: usize,
    ) -> io::Result<()> {
        let mut rest = self.layout.centre(cell);
        let mut keyframes = vec![(0, rest)];
        for (turn, Slide { from, to }) in own {
            let (tick, next) = (OPENING_TICKS + turn * TURN_TICKS, self.layout.centre(to));
            keyframes.push((tick, rest));
            if let Some(way) = self.layout.wrapped(from, to) {
                // Two keyframes at one time are a jump: off one side of the board and onto the
                // other.
                let (midway, half) = (tick + MOVING_TICKS / 2, way.times(0.5));
                keyframes.extend([(midway, rest + half), (midway, next - half)]);
            }
            keyframes.push((tick + MOVING_TICKS, next));
            rest = next;
        }
        let ticks = OPENING_TICKS + turns * TURN_TICKS + CLOSING_TICKS;
        keyframes.push((ticks, rest));

        let digits = ticks.ilog10() as usize + 2;
        let times: Vec<String> = keyframes
            .iter()
            .map(|&(tick, _)| format!("{:.digits$}", tick as f64 / ticks as f64))
            .collect();
        let places: Vec<String> = keyframes.iter().map(|(_, at)| at.to_string()).collect();
        write!(
            self.out,
            r#"<animateTransform attributeName="transform" type="translate" dur="{:.2}s" repeatCount="indefinite" keyTimes="{}" values="{}"/>"#,
            ticks as f64 * TICK_SECONDS,
            times.join(";"),
            places.join(";"),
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
