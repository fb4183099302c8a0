//! The pages of answers. Small boxes fill each row in turn, and a row that does not fit begins a new page.

use unicode_width::UnicodeWidthStr;

use super::notation::Notation;
use super::page::{Page, cell_to_fit};
use super::puzzles::{difficulty, heading};
use super::{Answer, Book, Entry};
use crate::levels::Problem;
use crate::view::markup::Escaped;
use crate::view::svg::{Figure, Picture};

/// In millimetres: an answer's cells, the gaps between boxes, a heading's height, and the least width of a box.
const CELL: f64 = 5.8;
const GAP: f64 = 5.0;
const HEADING: f64 = 6.0;
const LEAST_WIDTH: f64 = 24.0;

/// The height of a line of moves, the width of a character in it, and the gap between two moves, as `book.css`
/// sets them. The width allows for arrows that come from another font.
const LINE: f64 = 4.6;
const CHARACTER: f64 = 3.0;
const MOVE_GAP: f64 = 2.0;

/// Something to place on a page.
struct Item {
    size: [f64; 2],
    html: String,
    begins_a_row: bool,
}

pub(super) fn pages(book: &Book) -> Vec<Page> {
    let [width, height] = book.paper.body();
    let items = (1..).zip(&book.entries).flat_map(|(number, entry)| match &entry.answer {
        Answer::Tour(tour, _) => {
            let id = format!("answer{number}");
            vec![grid(book, number, entry, |cell| entry.draw_numbers(tour, true, cell, &id))]
        }
        Answer::Slides(problem, _) => solution(book, number, entry, problem),
    });
    let (mut pages, mut page) = (Vec::new(), Page::default());
    let (mut x, mut y, mut bottom) = (0.0, 0.0, 0.0_f64);
    for Item { size, html, begins_a_row } in items {
        if x > 0.0 && (begins_a_row || x + size[0] > width) {
            (x, y) = (0.0, bottom + GAP);
        }
        if y > 0.0 && y + size[1] > height {
            pages.push(std::mem::take(&mut page));
            (x, y, bottom) = (0.0, 0.0, 0.0);
        }
        page.place([x, y], size, &html);
        (x, bottom) = (x + size[0] + GAP, bottom.max(y + size[1]));
    }
    pages.push(page);
    pages
}

/// The figure that `draw` makes with some size of cell, under its number.
fn grid(book: &Book, number: usize, entry: &Entry, draw: impl Fn(f64) -> String) -> Item {
    let ([width, height], size) = (book.paper.body(), entry.size());
    let cell = cell_to_fit(size, [width, height - HEADING]).min(CELL);
    Item {
        size: [(size[0] * cell).max(LEAST_WIDTH), size[1] * cell + HEADING],
        html: heading(number, None, "") + &draw(cell),
        // The names of cells must stay beside the moves that use them.
        begins_a_row: matches!(entry.answer, Answer::Slides(..)),
    }
}

/// The moves in columns across the page, after the names of the cells if they use those. A solution that is
/// longer than a page is several items.
fn solution(book: &Book, number: usize, entry: &Entry, problem: &Problem) -> Vec<Item> {
    let (Notation { moves, names_cells }, [width, height]) =
        (Notation::of(&entry.puzzle, problem), book.paper.body());
    let names = Figure::new(&entry.puzzle, Picture::Board);
    let draw_names = |cell| names.to_svg(cell, &format!("answer{number}"));
    let mut items = Vec::from_iter(names_cells.then(|| grid(book, number, entry, draw_names)));

    let beside_names = items.first().map(|names| width - names.size[0] - GAP - 0.01);
    let width = beside_names.filter(|&rest| rest > width / 2.0).unwrap_or(width);
    let longest = moves.iter().map(|text| text.width()).max().unwrap_or(0);
    let move_width = longest as f64 * CHARACTER + MOVE_GAP;
    let columns = ((width / move_width) as usize).max(1);
    let row_height = LINE * (move_width / width).ceil();
    let rows = (((height - HEADING) / row_height) as usize).max(1);
    items.extend(moves.chunks(columns * rows).map(|moves| {
        let list =
            String::from_iter(moves.iter().map(|text| format!("<li>{}</li>", Escaped(text))));
        Item {
            size: [width, HEADING + moves.len().div_ceil(columns) as f64 * row_height],
            html: format!(
                "{}<ol style=\"grid-template-columns:repeat({columns},1fr)\">{list}</ol>",
                heading(number, entry.title.as_deref(), &difficulty(entry, &book.words))
            ),
            begins_a_row: false,
        }
    }));
    items
}
