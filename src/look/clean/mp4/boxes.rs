//! Walks the boxes of a file. Each is a length, a kind of four letters, and a body.

use std::ops::Range;

use crate::look::clean::number_at;

#[derive(Clone, Copy)]
pub(super) struct Mp4Box<'a> {
    /// Where its header begins in the file.
    pub(super) offset: usize,
    pub(super) kind: &'a [u8; 4],
    pub(super) header: &'a [u8],
    pub(super) body: &'a [u8],
}

impl<'a> Mp4Box<'a> {
    /// Where it lies in the file.
    pub(super) fn whole(self) -> Range<usize> {
        self.offset..self.content().end
    }

    /// Where its body lies in the file.
    pub(super) fn content(self) -> Range<usize> {
        let start = self.offset + self.header.len();
        start..start + self.body.len()
    }

    /// The boxes in its body, which follow so many bytes of its own fields.
    pub(super) fn children(self, fields: usize) -> impl Iterator<Item = Mp4Box<'a>> {
        boxes(self.body.get(fields..).unwrap_or_default(), self.content().start + fields)
    }

    /// The box at the end of a path through boxes that have no fields of their own.
    pub(super) fn find(self, path: &[&[u8; 4]]) -> Option<Self> {
        path.iter()
            .try_fold(self, |outer, &kind| outer.children(0).find(|inner| inner.kind == kind))
    }
}

pub(super) fn of_file(bytes: &[u8]) -> impl Iterator<Item = Mp4Box<'_>> {
    boxes(bytes, 0)
}

/// The boxes in `bytes`, which begin at `offset` in the file, up to the first that does not fit.
fn boxes(mut bytes: &[u8], mut offset: usize) -> impl Iterator<Item = Mp4Box<'_>> {
    std::iter::from_fn(move || {
        // A length of 0 means all the rest, and 1 means that a longer field follows the kind.
        let (header_length, length) = match number_at(bytes, 0, 4)? {
            0 => (8, bytes.len()),
            1 => (16, number_at(bytes, 8, 8)?),
            length => (8, length),
        };
        let (whole, rest) = bytes.split_at_checked(length)?;
        let (header, body) = whole.split_at_checked(header_length)?;
        let found = Mp4Box { offset, kind: header[4..].first_chunk()?, header, body };
        (bytes, offset) = (rest, offset + length);
        Some(found)
    })
}
