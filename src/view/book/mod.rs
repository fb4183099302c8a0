//! A book of puzzles: one HTML file in pages, ready to print or to save as PDF.
//!
//! It has a title page, the rules, the puzzles and their answers. Every page is laid out here, in millimetres, so a
//! browser breaks none, and no grid is ever cut. [`report::book`](crate::report::book) finds the answers.
//!
//! ```
//! use movegraph::view::book::{Book, Entry};
//! use movegraph::{Limits, Puzzle, levels::Campaign};
//!
//! let puzzle = Puzzle::parse("[board]\nwidth = 3\nheight = 2\n[[levels]]\ndistance = 5")?;
//! let campaign = Campaign::of(&puzzle, &Limits::default())?.found().unwrap();
//! let mut book = Book::new(&puzzle, Entry::all_of(&campaign));
//! book.title = "Five moves".to_owned();
//! assert!(book.to_html()?.contains("<h1>Five moves</h1>"));
//! # Ok::<(), movegraph::Error>(())
//! ```

mod answers;
mod entry;
mod examples;
mod kinds;
mod notation;
mod page;
mod puzzles;
mod rules;

pub use entry::{Answer, Entry};
use page::Page;
pub use page::Paper;

use super::markup::Escaped;
use crate::error::{Error, Result};
use crate::puzzle::Puzzle;
use crate::words::Phrasebook;

const STYLE: &str = include_str!("book.css");

/// Puzzles with their answers, and how to print them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Book {
    /// On the first page, and above each of the others.
    pub title: String,
    /// On the first page.
    pub author: Option<String>,
    /// Its language.
    pub words: Phrasebook,
    /// The size of its pages.
    pub paper: Paper,
    /// How many puzzles a page has. Without it, each page has up to six, for as long as their cells are large
    /// enough to write in.
    pub per_page: Option<usize>,
    /// The puzzles, in order.
    pub entries: Vec<Entry>,
}

impl Book {
    /// A book on A4, with the name, author and language of `puzzle`.
    pub fn new(puzzle: &Puzzle, entries: Vec<Entry>) -> Self {
        let (title, author) = (puzzle.name(), puzzle.author().map(str::to_owned));
        Self { title, author, words: puzzle.words(), paper: Paper::A4, per_page: None, entries }
    }

    /// The whole file. It is an error if the book has no puzzles, or if a grid is too large for its share of a page.
    pub fn to_html(&self) -> Result<String> {
        if self.entries.is_empty() {
            return Err(Error::new("the book has no puzzles")
                .fix("give one to a line, as `engine clues` and `engine shuffle` write them"));
        }
        let words = &self.words;
        let parts = [
            ("rules", words.get("how_to_play"), rules::pages(self)),
            ("puzzles", words.get("book_puzzles"), puzzles::pages(self)?),
            ("answers", words.get("book_answers"), answers::pages(self)),
        ];
        let title = Escaped(&self.title);
        let (mut contents, mut pages, mut number) = (String::new(), String::new(), 2);
        for (class, heading, part) in parts {
            let heading = Escaped(heading);
            contents +=
                &format!("<li><a href=\"#page{number}\"><b>{heading}</b><b>{number}</b></a></li>");
            for Page(body) in part {
                pages += &format!(
                    "<section class=\"page {class}\" id=\"page{number}\">\n\
                     <header><b>{title}</b><b>{heading}</b></header>\n\
                     <div class=\"body\">\n{body}</div>\n<footer>{number}</footer>\n</section>\n"
                );
                number += 1;
            }
        }
        Ok(format!("{}{}{pages}</body>\n</html>\n", self.head(), self.title_page(&contents)))
    }

    fn head(&self) -> String {
        let (title, language) = (Escaped(&self.title), Escaped(self.words.language()));
        let direction = if self.words.is_right_to_left() { "rtl" } else { "ltr" };
        format!(
            "<!doctype html>\n<html lang=\"{language}\" dir=\"{direction}\">\n<head>\n\
             <meta charset=\"utf-8\">\n<title>{title}</title>\n<style>\n{}{STYLE}</style>\n</head>\n<body>\n",
            self.paper.style()
        )
    }

    fn title_page(&self, contents: &str) -> String {
        let words = &self.words;
        let count = words.say("book_count", &[("puzzles", &self.entries.len())]);
        let author = self.author.as_ref().map(|author| words.say("by", &[("author", author)]));
        let lines = author.into_iter().chain([count]);
        format!(
            "<section class=\"page cover\">\n<h1>{}</h1>\n{}<ol>{contents}</ol>\n</section>\n",
            Escaped(&self.title),
            String::from_iter(lines.map(|line| format!("<p>{}</p>\n", Escaped(&line))))
        )
    }
}
