//! The pages of rules: one section for each kind of puzzle in the book, with a worked example.

use super::kinds::Rule;
use super::page::Page;
use super::{Book, examples};
use crate::view::markup::Escaped;

const SECTIONS_ON_A_PAGE: usize = 3;

pub(super) fn pages(book: &Book) -> Vec<Page> {
    // Each rule, with the numbers of its puzzles.
    let mut kinds: Vec<(Rule, Vec<usize>)> = Vec::new();
    for (number, rule) in (1..).zip(book.entries.iter().map(Rule::of)) {
        match kinds.iter_mut().find(|(own, _)| *own == rule) {
            Some((_, numbers)) => numbers.push(number),
            None => kinds.push((rule, vec![number])),
        }
    }
    let [width, height] = book.paper.body();
    let height = height / SECTIONS_ON_A_PAGE as f64;
    let page = |kinds: &[(Rule, Vec<usize>)]| {
        let mut page = Page::default();
        for (index, (rule, numbers)) in kinds.iter().enumerate() {
            page.place(
                [0.0, index as f64 * height],
                [width, height],
                &section(book, rule, numbers),
            );
        }
        page
    };
    kinds.chunks(SECTIONS_ON_A_PAGE).map(page).collect()
}

fn section(book: &Book, rule: &Rule, numbers: &[usize]) -> String {
    let (words, entries) =
        (&book.words, Vec::from_iter(numbers.iter().map(|number| &book.entries[number - 1])));
    let sentences = Vec::from_iter(rule.sentences(&entries).into_iter().map(|key| words.get(key)));
    format!(
        "<h2><b>{}</b><span>{}</span></h2>\n<p>{}</p>\n<div class=\"figures\">{}</div>",
        Escaped(rule.name(words)),
        Escaped(&words.say("book_numbers", &[("numbers", &ranges(numbers))])),
        Escaped(&sentences.join(" ")),
        examples::figures(rule, &entries[0].puzzle, words, &format!("rule{}", numbers[0]))
    )
}

/// Rising `numbers` as `1–4, 7`.
fn ranges(numbers: &[usize]) -> String {
    let range = |run: &[usize]| match run {
        [first, .., last] => format!("{first}–{last}"),
        _ => run[0].to_string(),
    };
    Vec::from_iter(numbers.chunk_by(|a, b| a + 1 == *b).map(range)).join(", ")
}
