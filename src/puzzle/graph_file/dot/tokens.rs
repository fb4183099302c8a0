//! The tokens of Graphviz's language.

use crate::error::{Error, Result};
use crate::words::quoted;

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];
const MARKS: [&str; 11] = ["--", "->", "{", "}", "[", "]", "=", ";", ",", ":", "+"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// A name, a number, a quoted string or a string of HTML.
    Id(String),
    /// A keyword, in lower case, or a mark.
    Symbol(&'static str),
    End,
}

/// Takes the next token from the start of `rest`.
pub(super) fn next(rest: &mut &str) -> Result<Token> {
    let text = after_comments(rest);
    let unknown = || {
        let start = text.split(['\n', '\r']).next().unwrap_or_default();
        Error::new(format!("{} is not DOT", quoted(start)))
            .fix("close each quotation and comment, and put a name with marks in double quotes")
    };
    let (token, length) = match MARKS.into_iter().find(|mark| text.starts_with(mark)) {
        Some(mark) => Some((Token::Symbol(mark), mark.len())),
        None if text.is_empty() => Some((Token::End, 0)),
        None if text.starts_with('"') => string(text),
        None if text.starts_with('<') => html(text),
        None => word(text),
    }
    .ok_or_else(unknown)?;
    *rest = &text[length..];
    Ok(token)
}

fn after_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        if text.starts_with('#') || text.starts_with("//") {
            text = text.trim_start_matches(|c| c != '\n' && c != '\r');
        } else if let Some((_, rest)) =
            text.strip_prefix("/*").and_then(|rest| rest.split_once("*/"))
        {
            text = rest;
        } else {
            return text;
        }
    }
}

/// The quoted string that `text` begins with, and its length there. A backslash before a quote, a
/// backslash or `%` is dropped, as in a drawing. One at the end of a line joins it to the next.
fn string(text: &str) -> Option<(Token, usize)> {
    let (mut id, mut chars) = (String::new(), text.char_indices().skip(1).peekable());
    loop {
        match chars.next()? {
            (at, '"') => return Some((Token::Id(id), at + 1)),
            (_, '\\') => match chars.next()?.1 {
                '\r' => _ = chars.next_if(|&(_, c)| c == '\n'),
                '\n' => {}
                c @ ('"' | '\\' | '%') => id.push(c),
                c => id.extend(['\\', c]),
            },
            (_, c) => id.push(c),
        }
    }
}

/// The HTML string that `text` begins with, and its length there. It runs to the matching `>`.
fn html(text: &str) -> Option<(Token, usize)> {
    let mut depth = 0_usize;
    let end = text.find(|c| {
        depth = depth + usize::from(c == '<') - usize::from(c == '>');
        depth == 0
    })?;
    Some((Token::Id(text[1..end].to_owned()), end + 1))
}

/// The keyword, name or number that `text` begins with, and its length there.
fn word(text: &str) -> Option<(Token, usize)> {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let rest = unsigned.trim_start_matches(|c: char| {
        c.is_ascii_alphanumeric() || matches!(c, '_' | '.') || !(c.is_ascii() || c.is_whitespace())
    });
    let word = &text[..text.len() - rest.len()];
    let keyword = KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(word));
    let token = keyword.map_or_else(|| Token::Id(word.to_owned()), Token::Symbol);
    (rest.len() < unsigned.len()).then_some((token, word.len()))
}
