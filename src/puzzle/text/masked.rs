//! Lets the readers of moves and tours take a quoted name, such as `"Jon Snow"`, for one word.
//!
//! They cut text at spaces, dashes, commas and `#`, any of which a name may hold. So they read a
//! copy in which each quoted name is overwritten by a word of the same length, and look up a word
//! at the same place in the original.

use std::borrow::Cow;

use super::sheet::span;
use crate::board::{Board, spelling};
use crate::caps;

const FILLER: &str = "~";

/// A text, and its copy with the quoted names overwritten.
pub(super) struct Masked<'a> {
    original: &'a str,
    copy: Cow<'a, str>,
}

impl<'a> Masked<'a> {
    /// For text in which nothing is masked.
    pub(super) const NOTHING: Self = Self { original: "", copy: Cow::Borrowed("") };

    /// Masks each quotation that names a cell of `board`, if the name needs its quotes or is one
    /// side of a slide. Other quotes keep their usual meaning, as around a field of CSV.
    pub(super) fn new(board: &Board, original: &'a str) -> Self {
        let (mut copy, mut next) = (Cow::from(original), 0);
        for (start, _) in original.match_indices('"') {
            let Some(word) = (start >= next).then(|| quotation(&original[start..])).flatten()
            else {
                continue;
            };
            let (name, end) = (spelling::unquoted(word), start + word.len());
            let is_in_a_slide =
                original[..start].ends_with('-') || original[end..].starts_with('-');
            if (spelling::needs_quotes(&name) || is_in_a_slide)
                && name.trim() == name
                && board.named(&name).is_some()
            {
                copy.to_mut().replace_range(start..end, &FILLER.repeat(word.len()));
                next = end;
            }
        }
        Self { original, copy }
    }

    pub(super) fn hides_names(&self) -> bool {
        matches!(self.copy, Cow::Owned(_))
    }

    /// The text to read.
    pub(super) fn text(&self) -> &str {
        &self.copy
    }

    /// What stands in the original at the place that `part` has in `whole`. That is [`Self::text`],
    /// or a copy of it with the same places.
    pub(super) fn original<'s>(&'s self, whole: &str, part: &'s str) -> &'s str {
        let place = span(whole, part).filter(|_| part.contains(FILLER));
        place.and_then(|place| self.original.get(place)).unwrap_or(part)
    }
}

/// `text`, which begins with a quote, up to the quote that closes it, if a name can be so long.
fn quotation(text: &str) -> Option<&str> {
    let mut rest = text.char_indices().skip(1).take(2 * caps::NAME.most as usize + 2).peekable();
    while let Some((at, c)) = rest.next() {
        if c == '"' && rest.next_if(|&(_, next)| next == '"').is_none() {
            return Some(&text[..=at]);
        }
    }
    None
}
