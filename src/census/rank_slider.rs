//! Makes slides on ranks, without building positions.

use std::ops::Range;

use super::arrangements::Cursor;
use super::placements::{Frame, Shift};
use super::ranking::{Frames, Orbit, Ranking};
use crate::slide::{Position, Token};

/// One thread's place in a ranking. It is fastest on rising ranks.
pub(super) struct Walker<'a> {
    ranking: &'a Ranking,
    frame: Frame,
    /// The first rank of `frame`.
    first: u64,
    /// Where frames are not stored, this finds them.
    layouts: Option<Cursor<'a>>,
    /// One for each mixed orbit.
    cursors: Vec<Option<Cursor<'a>>>,
}

/// Consecutive ranks that one slide takes to consecutive ranks.
pub(super) struct Run<'a> {
    pub ranks: Range<u64>,
    /// The least rank after the slide.
    pub target: u64,
    /// How far past `target` each rank lands, unless they stay in order.
    pub places: Option<&'a [u16]>,
}

impl<'a> Walker<'a> {
    pub fn new(ranking: &'a Ranking) -> Self {
        let layouts = match &ranking.frames {
            Frames::All(layouts) => Some(Cursor::new(layouts)),
            Frames::Surveyed(_) => None,
        };
        let cursors = ranking.orbits.iter().map(|orbit| match orbit {
            Orbit::Mixed { arrangements, .. } => Some(Cursor::new(arrangements)),
            Orbit::Ring { .. } => None,
        });
        let frame = Frame { odd: vec![false], ..Frame::default() };
        Self { ranking, frame, first: 0, layouts, cursors: cursors.collect() }
    }

    /// Turns to the frame of `rank`. Returns where it ends, and how many slides it allows.
    pub fn enter(&mut self, rank: u64) -> (u64, usize) {
        let Ranking { order, frames, frame_size, .. } = self.ranking;
        let number = rank / frame_size;
        self.first = number * frame_size;
        if let Frames::Surveyed(survey) = frames {
            self.frame.clone_from(&survey.frames[number as usize]);
        } else if let Some(cursor) = &mut self.layouts {
            let Frame { layout, shifts, .. } = &mut self.frame;
            cursor.cover(number, false);
            layout.clear();
            layout.extend(cursor.labels(number).map(|label| label as u32));
            shifts.clear();
            shifts.extend(
                order.slides(layout).map(|(from, to)| {
                    Shift::new(layout, (from, to), cursor.swap(number, from, to))
                }),
            );
        }
        (self.first + frame_size, self.frame.shifts.len())
    }

    /// Makes one of the frame's slides in as long a run around `rank` as it can.
    #[inline]
    pub fn follow(&mut self, slide: usize, rank: u64) -> Run<'a> {
        let shift = self.frame.shifts[slide];
        let run = self.within_frame(shift, rank);
        Run { target: run.target - self.first + shift.frame * self.ranking.frame_size, ..run }
    }

    /// The run as it would be if the frame stayed the same.
    #[inline]
    fn within_frame(&mut self, Shift { orbit, from, to, .. }: Shift, rank: u64) -> Run<'a> {
        let in_order = |(ranks, target)| Run { ranks, target, places: None };
        match &self.ranking.orbits[orbit] {
            _ if from == to => {
                in_order((self.first..self.first + self.ranking.frame_size, self.first))
            }
            Orbit::Ring { period, stride } => {
                let (turns, first) = (period.len() as u64, rank - rank % stride);
                let turn = rank / stride % turns;
                let next = (turn + if from < to { 1 } else { turns - 1 }) % turns;
                in_order((first..first + stride, first - turn * stride + next * stride))
            }
            Orbit::Mixed { tails, .. } => {
                let cursor = self.cursors[orbit].as_mut().expect("a mixed orbit has a cursor");
                cursor.cover(rank, self.frame.odd[orbit]);
                match tails.as_ref().and_then(|tails| tails.rotate(cursor, rank, from, to)) {
                    Some((ranks, places)) => {
                        Run { target: ranks.start, ranks, places: Some(places) }
                    }
                    None => in_order(cursor.rotate(rank, from, to)),
                }
            }
        }
    }
}

impl Ranking {
    /// The position that has this rank.
    pub fn position(&self, rank: u64) -> Position {
        let mut walker = Walker::new(self);
        walker.enter(rank);
        let Frame { layout, odd, .. } = walker.frame;
        let mut sequences: Vec<_> =
            self.orbits.iter().zip(odd).map(|(orbit, odd)| orbit.sequence(rank, odd)).collect();
        let mut tokens = vec![Token::BLANK; layout.len()];
        for (cell, mark) in self.order.cells.iter().zip(layout).filter(|&(_, mark)| mark != 0) {
            tokens[cell.index()] = sequences[mark as usize - 1].next().expect("it is endless");
        }
        Position::new(tokens)
    }
}
