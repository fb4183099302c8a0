//! The pages of puzzles. Each is divided into equal boxes, and a grid is scaled to fit its box.

use super::kinds::{Rule, has_one_exit};
use super::page::{Page, cell_to_fit};
use super::{Answer, Book, Entry};
use crate::error::{Error, Result};
use crate::puzzle::Grade;
use crate::view::markup::Escaped;
use crate::view::svg::{Figure, Picture};
use crate::words::{Phrasebook, quoted};

/// In millimetres: the least cell in which a number can be written, the least in which that is easy, and the
/// largest that is drawn.
const LEAST_CELL: f64 = 5.0;
const COMFORTABLE_CELL: f64 = 8.5;
const LARGEST_CELL: f64 = 18.0;

/// How many puzzles a page may have unless the user says, the best first.
const USUAL_COUNTS: [usize; 4] = [6, 4, 2, 1];

/// The gap between two boxes, the height of a heading, and the least width in which it can be read.
const GAP: f64 = 8.0;
const HEADING: f64 = 7.0;
const LEAST_WIDTH: f64 = 36.0;

/// A goal is drawn beside its puzzle, at this scale.
const GOAL_SCALE: f64 = 0.45;

/// A page that is divided into boxes.
#[derive(Clone, Copy)]
struct Division {
    columns: usize,
    box_size: [f64; 2],
}

impl Division {
    /// The division into `count` boxes or more that gives the largest of `entries` the largest cells.
    fn best(book: &Book, count: usize, entries: &[Entry]) -> Self {
        let [width, height] = book.paper.body();
        let share = |length: f64, parts: usize| (length + GAP) / parts as f64 - GAP;
        let with_columns = |columns: usize| Self {
            columns,
            box_size: [share(width, columns), share(height, count.div_ceil(columns))],
        };
        let divisions =
            (2..=count).map(with_columns).take_while(|own| own.box_size[0] >= LEAST_WIDTH);
        divisions.fold(with_columns(1), |best, other| {
            if other.least_cell(entries) > best.least_cell(entries) { other } else { best }
        })
    }

    fn cell(self, entry: &Entry) -> f64 {
        let room = [self.box_size[0], self.box_size[1] - HEADING];
        cell_to_fit(size_with_goal(entry), room).min(LARGEST_CELL)
    }

    fn least_cell(self, entries: &[Entry]) -> f64 {
        entries.iter().map(|entry| self.cell(entry)).fold(LARGEST_CELL, f64::min)
    }
}

pub(super) fn pages(book: &Book) -> Result<Vec<Page>> {
    let first_kind = Rule::of(&book.entries[0]).name(&book.words);
    let names_kinds =
        book.entries.iter().any(|entry| Rule::of(entry).name(&book.words) != first_kind);
    let (mut pages, mut done) = (Vec::new(), 0);
    while done < book.entries.len() {
        let rest = &book.entries[done..];
        let divide = |count: usize| {
            let entries = &rest[..count.min(rest.len())];
            (entries, Division::best(book, count, entries))
        };
        let is_comfortable = |&count: &usize| {
            let (entries, division) = divide(count);
            division.least_cell(entries) >= COMFORTABLE_CELL
        };
        let count = book.per_page.or_else(|| USUAL_COUNTS.into_iter().find(is_comfortable));
        let (entries, division) = divide(count.unwrap_or(1).max(1));
        let mut page = Page::default();
        for (index, entry) in entries.iter().enumerate() {
            let (number, cell) = (done + index + 1, division.cell(entry));
            if cell < LEAST_CELL {
                return Err(too_large(book, number));
            }
            let [width, height] = division.box_size;
            let (column, row) = (index % division.columns, index / division.columns);
            let corner = [column as f64 * (width + GAP), row as f64 * (height + GAP)];
            let kind = names_kinds.then(|| Rule::of(entry).name(&book.words));
            let heading =
                heading(number, entry.title.as_deref().or(kind), &difficulty(entry, &book.words));
            // The heading is as wide as the grid beneath it.
            let own_width = (size_with_goal(entry)[0] * cell).max(LEAST_WIDTH);
            let html = heading + &figures(entry, number, cell, &book.words);
            page.place(
                [corner[0] + (width - own_width) / 2.0, corner[1]],
                [own_width, height],
                &html,
            );
        }
        pages.push(page);
        done += entries.len();
    }
    Ok(pages)
}

/// The error for puzzle `number`, which says how many a page can have.
fn too_large(book: &Book, number: usize) -> Error {
    let (paper, count) = (book.paper.title(), book.per_page.unwrap_or(1));
    let name = quoted(&book.entries[number - 1].puzzle.name());
    let cause = format!(
        "{paper} is too small for puzzle {number} ({name}) at {count} a page: its cells would be \
         under {LEAST_CELL} mm wide"
    );
    let fits = |&count: &usize| {
        let fits = |page| Division::best(book, count, page).least_cell(page) >= LEAST_CELL;
        book.entries.chunks(count).all(fits)
    };
    Error::new(cause).fix(match (1..count).take_while(fits).last() {
        Some(most) => format!("ask for at most {most} with --per-page"),
        None => "leave out the largest grids, or draw them alone as SVG".to_owned(),
    })
}

/// The line above a puzzle or an answer.
pub(super) fn heading(number: usize, title: Option<&str>, remark: &str) -> String {
    let (title, remark) = (Escaped(title.unwrap_or_default()), Escaped(remark));
    format!("<h3><b>{number}</b><span>{title}</span><i>{remark}</i></h3>\n")
}

/// Its grade or its par.
pub(super) fn difficulty(entry: &Entry, words: &Phrasebook) -> String {
    match entry.answer {
        Answer::Tour(_, None) => String::new(),
        Answer::Tour(_, Some(Grade::Easy)) => words.get("book_easy").to_owned(),
        Answer::Tour(_, Some(Grade::Medium)) => words.get("book_medium").to_owned(),
        Answer::Tour(_, Some(Grade::Hard)) => words.get("book_hard").to_owned(),
        Answer::Slides(_, par) if par.is_proven => words.say("book_par", &[("moves", &par.moves)]),
        Answer::Slides(_, par) => words.say("book_par_unproven", &[("moves", &par.moves)]),
    }
}

fn figures(entry: &Entry, number: usize, cell: f64, words: &Phrasebook) -> String {
    let mut html = entry.draw_puzzle(cell, &format!("puzzle{number}"));
    if shows_goal(entry) {
        let goal = Figure::new(&entry.puzzle, Picture::Goal);
        html += &captioned(
            &goal.to_svg(cell * GOAL_SCALE, &format!("goal{number}")),
            words.get("goal"),
        );
    }
    format!("<div class=\"figures\">{html}</div>")
}

/// An `svg` with a line of text beneath it.
pub(super) fn captioned(svg: &str, caption: &str) -> String {
    format!("<figure>{svg}<figcaption>{}</figcaption></figure>", Escaped(caption))
}

/// The size in cells of the puzzle and any goal beside it.
fn size_with_goal(entry: &Entry) -> [f64; 2] {
    let [width, height] = entry.size();
    [if shows_goal(entry) { width * (1.0 + GOAL_SCALE) } else { width }, height]
}

fn shows_goal(entry: &Entry) -> bool {
    matches!(entry.answer, Answer::Slides(..)) && !has_one_exit(&entry.puzzle)
}
