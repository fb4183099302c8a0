//! Tokens, standing still or playing a solution.

use std::io::{self, Write};

use super::canvas::{Canvas, Setting, rectangle};
use super::layout::Vector;
use crate::board::Cell;
use crate::look::{self, Asset, Colour, Medium};
use crate::puzzle::Puzzle;
use crate::slide::{Position, Slide, Token};

/// An animation counts in ticks. Each slide takes a turn, and moves for the first part of it.
const TICK_SECONDS: f64 = 0.05;
const TURN_TICKS: usize = 8;
const MOVING_TICKS: usize = 6;
/// How long the start is held before the first slide, and the end before it all repeats.
const OPENING_TICKS: usize = 24;
const CLOSING_TICKS: usize = 50;

/// The side of a token's picture, and how far its middle lies above the token's.
const PICTURE_SIDE: i64 = 38;
const PICTURE_RISE: i64 = 5;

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
        let colours = token_colours(puzzle);
        let turns = turns_by_token(position, slides);
        let mut turns = turns.chunk_by(|a, b| a.0 == b.0).peekable();
        let image = self.define_look(puzzle)?;
        writeln!(self.out, r#"<g class="tokens" clip-path="url(#frame)">"#)?;
        for (cell, token) in
            position.iter().filter(|&(cell, token)| !token.is_blank() && is_shown(cell))
        {
            let (at, label) = (self.layout.centre(cell), puzzle.label(token));
            let colour = colours[token.index()];
            let own = turns.next_if(|own| own[0].0 == cell).unwrap_or_default();
            let own = own.iter().map(|&(_, turn): &(Cell, usize)| (turn, slides[turn]));
            let keyframes = self.keyframes(cell, own, slides.len());
            write!(
                self.out,
                r##"<g class="token" transform="translate({at})"><use href="#token" fill="{colour}""##
            )?;
            if puzzle.look().colour(&label).is_some() {
                // It may be the very colour of the cells.
                write!(
                    self.out,
                    r#" stroke="{}" stroke-width="1.5""#,
                    colour.mixed(colour.ink(), 0.35)
                )?;
            }
            self.turn_over(&keyframes)?;
            write!(self.out, "</use>")?;
            match (&image, puzzle.look().pictures.get(&*label)) {
                (Some(homes), _) => self.part_of_image(homes[token.index()], &label, &keyframes)?,
                (None, Some(picture)) => self.picture(picture, &label, colour.ink())?,
                (None, None) => {
                    self.text_in(Some(colour.ink()), Vector::default(), &label, 26, 44)?
                }
            }
            self.animate("translate", &keyframes, |frame: &Keyframe| frame.at.to_string())?;
            writeln!(self.out, "</g>")?;
        }
        writeln!(self.out, "</g>")
    }

    /// Defines what the tokens bear. If that is an image, returns each token's cell at the goal.
    fn define_look(&mut self, puzzle: &Puzzle) -> io::Result<Option<Vec<Cell>>> {
        if self.setting != Setting::Page {
            define_assets(
                self.out,
                &look::load(puzzle.look().token_assets()).map_err(io::Error::other)?,
            )?;
        }
        // Another goal may have brought labels that repeat.
        let Some(image) = puzzle.look().image.as_ref().filter(|_| puzzle.check_for_image().is_ok())
        else {
            return Ok(None);
        };
        writeln!(
            self.out,
            r##"<defs><clipPath id="cutter"><use href="#cell"/></clipPath><g id="photo"><use href="#{}" {}/></g></defs>"##,
            image.id().map_err(io::Error::other)?,
            rectangle(self.bounds.0, self.bounds.1)
        )?;
        let mut homes = vec![Cell::new(0); puzzle.label_count() + 1];
        for (cell, token) in puzzle.goal().iter() {
            homes[token.index()] = cell;
            if token == Token::BLANK && self.setting == Setting::Page {
                // A blank's part is held back until victory completes the picture.
                let (at, facing) = (self.layout.centre(cell), self.facing(cell));
                write!(
                    self.out,
                    r#"<g class="missing" clip-path="url(#cutter)" transform="translate({at}) scale({facing})">"#
                )?;
                self.photo_around(cell)?;
            }
        }
        Ok(Some(homes))
    }

    /// The part of the image that lies over a token's `home`, with its `label` in small.
    fn part_of_image(&mut self, home: Cell, label: &str, keyframes: &[Keyframe]) -> io::Result<()> {
        write!(self.out, r#"<g class="face" clip-path="url(#cutter)""#)?;
        self.turn_over(keyframes)?;
        self.photo_around(home)?;
        write!(
            self.out,
            r##"<g class="caption" stroke="#000000" stroke-opacity="0.6" stroke-width="2.5" paint-order="stroke">"##
        )?;
        self.text_in(Some(Colour::WHITE), Vector::new(0, -19), label, 11, 44)?;
        write!(self.out, "</g>")
    }

    /// Ends a group with the image, centred on `home`. It is turned as that cell is, and so is upright there.
    fn photo_around(&mut self, home: Cell) -> io::Result<()> {
        let (Vector { x, y }, facing) = (self.layout.centre(home), self.facing(home));
        write!(
            self.out,
            r##"<use href="#photo" x="{}" y="{}" transform="scale({facing})"/></g>"##,
            -x, -y
        )
    }

    /// A token's own picture, over its `label` in small.
    fn picture(&mut self, picture: &Asset, label: &str, ink: Colour) -> io::Result<()> {
        let corner = Vector::new(-PICTURE_SIDE / 2, -PICTURE_SIDE / 2 - PICTURE_RISE);
        let (id, place) = (
            picture.id().map_err(io::Error::other)?,
            rectangle(corner, Vector::new(PICTURE_SIDE, PICTURE_SIDE)),
        );
        write!(self.out, r##"<use class="picture" href="#{id}" {place}/>"##)?;
        self.text_in(Some(ink), Vector::new(0, 18), label, 10, 28)
    }

    fn facing(&self, cell: Cell) -> &'static str {
        scale(self.layout.board.geometry().is_inverted(cell))
    }

    /// Ends the opening tag of a token's shape. A triangle turns over as it goes from cell to cell.
    fn turn_over(&mut self, keyframes: &[Keyframe]) -> io::Result<()> {
        if !keyframes.iter().any(|frame: &Keyframe| frame.is_inverted) {
            return write!(self.out, ">");
        }
        write!(self.out, r#" transform="scale({})">"#, scale(keyframes[0].is_inverted))?;
        self.animate("scale", keyframes, |frame: &Keyframe| scale(frame.is_inverted).to_owned())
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

fn scale(is_inverted: bool) -> &'static str {
    if is_inverted { "1 -1" } else { "1 1" }
}

/// Defines each of `pictures` once, to be shown by its id at any size.
pub(crate) fn define_assets(out: &mut dyn Write, pictures: &[&Asset]) -> io::Result<()> {
    for picture in pictures {
        let (id, address) =
            (picture.id().map_err(io::Error::other)?, picture.address().map_err(io::Error::other)?);
        let fit = if picture.medium == Medium::Image { "slice" } else { "meet" };
        writeln!(
            out,
            r#"<symbol id="{id}"><image width="100%" height="100%" preserveAspectRatio="xMidYMid {fit}" href="{address}"/></symbol>"#
        )?;
    }
    Ok(())
}

/// By token: its label's colour, or else its place on the ramp.
pub(crate) fn token_colours(puzzle: &Puzzle) -> Vec<Colour> {
    let (look, ramp) = (puzzle.look(), puzzle.look().ramp());
    let colour = |(index, rank): (usize, usize)| {
        let own = look.colour(&puzzle.label(Token::new(index)));
        own.unwrap_or_else(|| {
            Colour::along(&ramp, rank.min(puzzle.label_count()), puzzle.label_count())
        })
    };
    ranks_in_goal(puzzle).into_iter().enumerate().map(colour).collect()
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
