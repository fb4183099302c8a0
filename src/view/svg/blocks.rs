//! Blocks, each as one shape, and the cells that nothing enters.

use std::io;

use super::animation::Timeline;
use super::canvas::{Canvas, Setting};
use super::colours::token_colours;
use super::layout::Vector;
use crate::board::Cell;
use crate::look::{Colour, Role};
use crate::puzzle::Puzzle;
use crate::slide::{Position, Slide, Token};

/// How far a block lies within its cells, and how round its corners are.
const INSET: f64 = 3.0;
const ROUNDING: f64 = 11.0;

/// The joints between three courses of bricks, around the current point.
const MORTAR: &str = "m-24 -8h48m-48 16h48m-24 0v-16m-12 0v-14m24 0v14m0 16v14m-24 0v-14";

/// Whether pictures of `puzzle` show each block as one shape. They show it cell by cell if an image is cut
/// over the cells, or if layers wrap sideways, where a shape that crossed the seam would run into the next layer.
pub(crate) fn draws_whole_blocks(puzzle: &Puzzle) -> bool {
    let board = puzzle.board();
    let has_image = puzzle.look().image.is_some() && puzzle.check_for_image().is_ok();
    let has_wrapped_layers = board.wrap().horizontal && board.geometry().depth() > 1;
    puzzle.has_blocks() && !has_image && !has_wrapped_layers
}

/// The blocks of `position` in reading order, each with its anchor first.
pub(super) fn blocks_of(puzzle: &Puzzle, position: &Position) -> Vec<(Token, Vec<Cell>)> {
    let (mut blocks, mut is_taken) = (Vec::new(), vec![false; puzzle.board().len()]);
    for (cell, token) in position.iter() {
        if !token.is_blank() && !puzzle.is_fixed(token) && !is_taken[cell.index()] {
            let cells = puzzle.cells_with(position, cell);
            cells.iter().for_each(|cell| is_taken[cell.index()] = true);
            blocks.push((token, cells));
        }
    }
    blocks
}

/// The markup of each block of `position`, for a page. All lie at the origin, so that blocks which look alike
/// have the same markup.
pub(crate) fn block_pictures(puzzle: &Puzzle, position: &Position) -> Vec<String> {
    let colours = token_colours(puzzle);
    let picture = |(token, cells): (Token, Vec<Cell>)| {
        let mut markup = Vec::new();
        Canvas::new(&mut markup, puzzle, Setting::Page)
            .open_block(puzzle, token, &cells, Vector::default(), &colours)
            .expect("memory can be written, and the page has loaded every picture");
        String::from_utf8_lossy(&markup).into_owned() + "</g>"
    };
    blocks_of(puzzle, position).into_iter().map(picture).collect()
}

/// Where a block bears its label, and how many times as large as a token's that is.
#[derive(Clone, Copy)]
struct Badge {
    at: Vector,
    scale: f64,
}

impl Canvas<'_> {
    /// The blocks of `position`, which then play `slides` over and over.
    pub(super) fn blocks(
        &mut self,
        puzzle: &Puzzle,
        position: &Position,
        slides: &[Slide],
    ) -> io::Result<()> {
        let (colours, timeline) = (token_colours(puzzle), Timeline::new(puzzle, position, slides));
        let layout = self.layout;
        if self.setting != Setting::Print {
            self.define_look(puzzle)?;
        }
        self.fixed_cells(puzzle, position)?;
        writeln!(self.out, r#"<g class="tokens" clip-path="url(#frame)">"#)?;
        for (token, cells) in blocks_of(puzzle, position) {
            self.open_block(puzzle, token, &cells, layout.centre(cells[0]), &colours)?;
            let keyframes = self.keyframes(&timeline, cells[0]);
            self.animate("translate", &keyframes, |frame| frame.at.to_string())?;
            writeln!(self.out, "</g>")?;
        }
        writeln!(self.out, "</g>")
    }

    /// Begins the group of the block on `cells`, which is drawn with its anchor `at` a point.
    fn open_block(
        &mut self,
        puzzle: &Puzzle,
        token: Token,
        cells: &[Cell],
        at: Vector,
        colours: &[Colour],
    ) -> io::Result<()> {
        let (layout, geometry) = (self.layout, self.layout.board.geometry());
        let [x, y] = layout.board.centre(cells[0]);
        let centres = geometry.unwrapped_centres(cells).into_iter();
        let centres = Vec::from_iter(centres.map(|centre| [centre[0] - x, centre[1] - y]));
        let (outline, badges) =
            (layout.union(&centres, INSET, ROUNDING), self.badges(cells, &centres));
        let colour = match self.setting {
            Setting::Print if is_named(puzzle, token) => self.ink,
            Setting::Print => self.palette[Role::Cell2],
            _ => colours[token.index()],
        };
        write!(self.out, r#"<g class="token block" transform="translate({at})""#)?;
        if self.setting == Setting::Page {
            write!(self.out, r#" data-token="{}" data-middle="{}""#, token.index(), badges[0].at)?;
        }
        write!(self.out, ">")?;
        // What leaves by one side of a wrapped board is seen to enter by the other.
        for shift in geometry.repeats().into_iter().map(|shift| layout.at(shift)) {
            self.body(&outline, shift, colour)?;
            for &badge in &badges {
                self.badge(puzzle, token, Badge { at: badge.at + shift, ..badge }, colour.ink())?;
            }
        }
        Ok(())
    }

    fn body(&mut self, outline: &str, shift: Vector, colour: Colour) -> io::Result<()> {
        let edge = match self.setting {
            Setting::Print => self.ink,
            // An author's colour may be the very colour of the cells, or of the dark board.
            _ if colour.contrast(Colour::BLACK) < 2.0 => colour.mixed(Colour::WHITE, 0.35),
            _ => colour.mixed(Colour::BLACK, 0.2),
        };
        write!(
            self.out,
            r#"<path class="body" d="{outline}" fill="{colour}" stroke="{edge}" stroke-width="1.5""#
        )?;
        if shift != Vector::default() {
            write!(self.out, r#" transform="translate({shift})""#)?;
        }
        write!(self.out, "/>")
    }

    /// A token's label, with its picture if it has one.
    fn badge(
        &mut self,
        puzzle: &Puzzle,
        token: Token,
        badge: Badge,
        ink: Colour,
    ) -> io::Result<()> {
        let (Badge { at, scale }, label) = (badge, puzzle.label(token));
        match puzzle.look().pictures.get(&*label).filter(|_| self.setting != Setting::Print) {
            Some(picture) => {
                write!(self.out, r#"<g transform="translate({at}) scale({scale})">"#)?;
                self.picture(picture, &label, ink)?;
                write!(self.out, "</g>")
            }
            None => {
                let [size, room] = [24.0, 44.0].map(|length| (length * scale) as usize);
                self.text_in(Some(ink), at, &label, size, room)
            }
        }
    }

    /// One badge for each layer in which a block lies, as near to its middle there as is safely inside it.
    fn badges(&self, cells: &[Cell], centres: &[[f64; 2]]) -> Vec<Badge> {
        let board = self.layout.board;
        let mut placed = Vec::from_iter(cells.iter().zip(centres));
        placed.sort_by_key(|&(&cell, _)| board.geometry().layer(cell));
        let badge = |part: &[(&Cell, &[f64; 2])]| {
            let centres = Vec::from_iter(part.iter().map(|&(_, &centre)| centre));
            let middle = mean(&centres);
            let away = |&[x, y]: &[f64; 2]| {
                Vector::scaled([x - middle[0], y - middle[1]], 1000.0).length() / 1000.0
            };
            let least = centres.iter().map(away).fold(f64::INFINITY, f64::min);
            let nearest = Vec::from_iter(
                centres.iter().copied().filter(|centre| away(centre) < least + 0.01),
            );
            // Cells that are as near as this all share a side or a corner, where a label has room. A seam may
            // run there, though.
            let is_large = nearest.len() == 4 && least < 0.75;
            match is_large || least < 0.6 {
                true if !board.wrap().any() => Badge {
                    at: self.layout.at(mean(&nearest)),
                    scale: if is_large { 1.75 } else { 1.0 },
                },
                _ => Badge { at: self.layout.at(nearest[0]), scale: 1.0 },
            }
        };
        placed.chunk_by(|a, b| self.layout.share_a_layer(*a.0, *b.0)).map(badge).collect()
    }

    /// The cells that nothing enters, as a brick wall.
    fn fixed_cells(&mut self, puzzle: &Puzzle, position: &Position) -> io::Result<()> {
        let layout = self.layout;
        let cells =
            Vec::from_iter(layout.board.cells().filter(|&cell| puzzle.is_fixed(position[cell])));
        let Some(token) = cells.first().map(|&cell| position[cell]) else { return Ok(()) };
        let centres = Vec::from_iter(cells.iter().map(|&cell| layout.board.centre(cell)));
        let (look, label) = (puzzle.look(), puzzle.label(token));
        let is_print = self.setting == Setting::Print;
        let (class, fill, lines) = match look.colour(&label) {
            _ if is_print => ("masonry", self.palette[Role::Board], self.ink),
            Some(own) => ("masonry painted", own, own.mixed(own.ink(), 0.35)),
            None => ("masonry", self.edge, self.palette[Role::Cell3]),
        };
        let outline = layout.union(&centres, 2.0, 4.0);
        write!(
            self.out,
            r#"<g class="{class}" fill="{fill}" stroke="{lines}" stroke-width="2"><path d="{outline}"/>"#
        )?;
        if look.pictures.contains_key(&*label) && !is_print {
            for at in cells.iter().map(|&cell| layout.centre(cell)) {
                write!(self.out, r#"<g stroke="none">"#)?;
                self.badge(puzzle, token, Badge { at, scale: 1.0 }, fill.ink())?;
                write!(self.out, "</g>")?;
            }
        } else {
            let strokes = cells.iter().map(|&cell| format!("M{}{MORTAR}", layout.centre(cell)));
            self.paths(r#"fill="none""#, strokes)?;
        }
        writeln!(self.out, "</g>")
    }
}

fn is_named(puzzle: &Puzzle, token: Token) -> bool {
    puzzle.board().cells().any(|cell| puzzle.target().wanted(cell) == Some(token))
}

fn mean(places: &[[f64; 2]]) -> [f64; 2] {
    [0, 1].map(|axis| places.iter().map(|place| place[axis]).sum::<f64>() / places.len() as f64)
}
