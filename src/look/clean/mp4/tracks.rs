//! What a track holds, and where its samples lie.

use std::ops::Range;

use super::boxes::Mp4Box;
use crate::look::clean::{has_at, number_at};

pub(super) fn is_sound(track: Mp4Box) -> bool {
    track.find(&[b"mdia", b"hdlr"]).is_some_and(|handler| has_at(handler.body, 8, b"soun"))
}

/// The name of its codec, such as `mp4a`.
pub(super) fn coding(track: Mp4Box<'_>) -> Option<&[u8; 4]> {
    Some(table(track, b"stsd")?.children(8).next()?.kind)
}

/// Where each chunk of samples lies. Three tables tell: of the chunks' offsets, of how many samples a
/// chunk has, and of the samples' sizes.
pub(super) fn samples(track: Mp4Box) -> Option<Vec<Range<usize>>> {
    let (offsets, width) = match table(track, b"co64") {
        Some(wide) => (wide.body, 8),
        None => (table(track, b"stco")?.body, 4),
    };
    // A row is the first chunk of a run, counted from 1, and the samples in each chunk of that run.
    let mut runs = table(track, b"stsc")?.body.get(8..)?.chunks_exact(12).peekable();
    let sizes = table(track, b"stsz")?.body;
    let common_size = number_at(sizes, 4, 4)?;
    let mut sizes = sizes.get(12..)?.chunks_exact(4);
    let (mut chunks, mut count) = (Vec::new(), 0);
    for index in 0..number_at(offsets, 4, 4)? {
        if let Some(run) = runs.next_if(|run| number_at(run, 0, 4) == Some(index + 1)) {
            count = number_at(run, 4, 4)?;
        }
        let start = number_at(offsets, 8 + index * width, width)?;
        let end = if common_size > 0 {
            start.checked_add(common_size.checked_mul(count)?)?
        } else {
            let mut own = sizes.by_ref().take(count);
            own.try_fold(start, |end, size| end.checked_add(number_at(size, 0, 4)?))?
        };
        chunks.push(start..end);
    }
    Some(chunks)
}

fn table<'a>(track: Mp4Box<'a>, kind: &[u8; 4]) -> Option<Mp4Box<'a>> {
    track.find(&[b"mdia", b"minf", b"stbl", kind])
}
