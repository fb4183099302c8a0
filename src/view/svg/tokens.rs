//! Tokens, standing still or playing a solution.

use std::io::{self, Write};

use super::animation::{Keyframe, Timeline};
use super::canvas::{Canvas, Setting, rectangle};
use super::colours::token_colours;
use super::layout::Vector;
use crate::board::Cell;
use crate::look::{self, Asset, Colour, Medium};
use crate::puzzle::Puzzle;
use crate::slide::{Position, Slide, Token};

/// The side of a token's picture, and how far its middle lies above the token's.
const PICTURE_SIDE: i64 = 38;
const PICTURE_RISE: i64 = 5;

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
        let timeline = Timeline::new(puzzle, position, slides);
        let image = self.define_look(puzzle)?;
        writeln!(self.out, r#"<g class="tokens" clip-path="url(#frame)">"#)?;
        for (cell, token) in
            position.iter().filter(|&(cell, token)| !token.is_blank() && is_shown(cell))
        {
            let (at, label) = (self.layout.centre(cell), puzzle.label(token));
            let colour = colours[token.index()];
            let keyframes = self.keyframes(&timeline, cell);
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
    pub(super) fn define_look(&mut self, puzzle: &Puzzle) -> io::Result<Option<Vec<Cell>>> {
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
    pub(super) fn picture(&mut self, picture: &Asset, label: &str, ink: Colour) -> io::Result<()> {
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
        if !keyframes.iter().any(|frame| frame.is_inverted) {
            return write!(self.out, ">");
        }
        write!(self.out, r#" transform="scale({})">"#, scale(keyframes[0].is_inverted))?;
        self.animate("scale", keyframes, |frame: &Keyframe| scale(frame.is_inverted).to_owned())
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
