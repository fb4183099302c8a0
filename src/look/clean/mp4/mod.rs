//! M4A and AVIF, which are both ISO base media files: trees of boxes.
//!
//! Such a file finds its samples and pixels by their offsets, so nothing may move. The clean copy starts
//! as zeros. The boxes that are needed are copied to their old places, and every other box becomes an
//! empty `free` box of its old length. Of the media data, only the bytes that a kept track or item
//! names are copied.

mod boxes;
mod items;
mod tracks;

use std::ops::Range;

use boxes::Mp4Box;

use super::Flaw;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    M4a,
    Avif,
}

/// The boxes that are copied whole, by the box that holds them.
const WHOLE: [(&[u8; 4], &[&[u8; 4]]); 9] = [
    (b"moov", &[b"mvex"]),
    (b"trak", &[b"edts"]),
    (b"minf", &[b"smhd", b"vmhd"]),
    (b"stbl", &[b"stsd", b"stts", b"ctts", b"stss", b"stsc", b"stsz", b"stco", b"co64"]),
    (b"stbl", &[b"sgpd", b"sbgp"]),
    (b"moof", &[b"mfhd"]),
    (b"traf", &[b"tfhd", b"tfdt", b"trun", b"sgpd", b"sbgp"]),
    (b"meta", &[b"pitm", b"iloc", b"iref", b"grpl"]),
    (b"iprp", &[b"ipma"]),
];

/// The properties of a picture that say how to decode, colour, crop and turn it.
const PROPERTIES: [&[u8; 4]; 14] = [
    b"av1C", b"a1op", b"a1lx", b"lsel", b"ispe", b"pixi", b"pasp", b"auxC", b"colr", b"clli",
    b"mdcv", b"clap", b"irot", b"imir",
];

/// Whether one of the brands that the file claims is AVIF's.
pub(super) fn is_avif(bytes: &[u8]) -> bool {
    let first = boxes::of_file(bytes).next().filter(|first| first.kind == b"ftyp");
    first.is_some_and(|first| first.body.chunks(4).any(|brand| matches!(brand, b"avif" | b"avis")))
}

pub(super) fn clean(bytes: &[u8], format: Format) -> Result<Vec<u8>, Flaw> {
    let mut copy =
        CleanCopy { format, bytes: vec![0; bytes.len()], media: Vec::new(), has_lost_track: false };
    let (mut end, mut is_fragmented) = (0, false);
    for part in boxes::of_file(bytes) {
        match part.kind {
            b"ftyp" | b"sidx" => copy.keep(part),
            b"moov" => copy.descend(part, 0)?,
            b"meta" if format == Format::Avif => {
                copy.media.extend(items::pixels(part).ok_or(Flaw::Damaged)?);
                copy.descend(part, 4)?;
            }
            b"moof" if copy.has_lost_track => {
                return Err(Flaw::CannotClean("fragments of a video or of another track"));
            }
            b"moof" => {
                is_fragmented = true;
                copy.descend(part, 0)?;
            }
            // The data of a fragment is all samples.
            b"mdat" if is_fragmented => copy.media.push(part.whole()),
            b"mdat" => copy.keep_start(part, 0),
            _ => {
                copy.blank(part);
                continue;
            }
        }
        end = part.whole().end;
    }
    copy.bytes.truncate(end);
    copy.with_media(bytes).ok_or(Flaw::Damaged)
}

struct CleanCopy {
    format: Format,
    bytes: Vec<u8>,
    /// Where the samples and pixels lie. These are copied last.
    media: Vec<Range<usize>>,
    has_lost_track: bool,
}

impl CleanCopy {
    fn keep(&mut self, part: Mp4Box) {
        self.keep_start(part, part.body.len());
    }

    /// Copies a box's header, and so many bytes of its body.
    fn keep_start(&mut self, part: Mp4Box, length: usize) {
        let kept = [part.header, &part.body[..length.min(part.body.len())]].concat();
        self.bytes[part.offset..][..kept.len()].copy_from_slice(&kept);
    }

    fn blank(&mut self, part: Mp4Box) {
        self.keep_start(part, 0);
        self.bytes[part.offset + 4..][..4].copy_from_slice(b"free");
    }

    /// Cleans the boxes in `parent`, which follow so many bytes of its own fields. The pairs of a parent
    /// and a child that are matched here form no cycle, so the recursion is shallow.
    fn descend(&mut self, parent: Mp4Box, fields: usize) -> Result<(), Flaw> {
        self.keep_start(parent, fields);
        if parent.kind == b"moov" && self.format == Format::M4a {
            parent.children(0).find(|&track| tracks::is_sound(track)).ok_or(Flaw::NotASound)?;
        }
        for part in parent.children(fields) {
            match (parent.kind, part.kind) {
                (b"moov", b"trak") => self.track(part)?,
                (b"trak", b"mdia")
                | (b"mdia", b"minf")
                | (b"minf", b"dinf" | b"stbl")
                | (b"moof", b"traf")
                | (b"meta", b"iprp" | b"dinf")
                | (b"iprp", b"ipco") => self.descend(part, 0)?,
                (b"dinf", b"dref") => self.descend(part, 8)?,
                (b"meta", b"iinf") => self.descend(part, items::list_fields(part))?,
                (b"moov", b"mvhd") | (b"trak", b"tkhd") | (b"mdia", b"mdhd") => self.undated(part),
                // These end in a name or a path.
                (b"mdia" | b"meta", b"hdlr") => self.keep_start(part, 12),
                (b"dref", _) => self.keep_start(part, 4),
                (b"iinf", b"infe") => self.keep_start(part, items::kept_of_entry(part)),
                (b"meta", b"idat") => self.keep_start(part, 0),
                // This joins an animation to its transparency. In a sound, it points at chapters.
                (b"trak", b"tref") if self.format == Format::Avif => self.keep(part),
                (b"ipco", kind) if PROPERTIES.contains(&kind) => self.keep(part),
                (outer, kind)
                    if WHOLE.iter().any(|(own, kinds)| *own == outer && kinds.contains(&kind)) =>
                {
                    self.keep(part);
                }
                _ => self.blank(part),
            }
        }
        Ok(())
    }

    fn track(&mut self, track: Mp4Box) -> Result<(), Flaw> {
        let is_wanted = match self.format {
            Format::M4a => tracks::is_sound(track),
            Format::Avif => tracks::coding(track) == Some(b"av01"),
        };
        if !is_wanted {
            self.has_lost_track = true;
            self.blank(track);
            return Ok(());
        }
        match tracks::coding(track).ok_or(Flaw::Damaged)? {
            b"mp4a" | b"Opus" | b"fLaC" | b"av01" => {}
            b"alac" => return Err(Flaw::Unplayable("Apple Lossless (ALAC)")),
            _ => return Err(Flaw::Unplayable("sound that is not AAC, Opus or FLAC")),
        }
        self.media.extend(tracks::samples(track).ok_or(Flaw::Damaged)?);
        self.descend(track, 0)
    }

    /// Copies a header without the times at which it was made and changed, which follow its version.
    fn undated(&mut self, part: Mp4Box) {
        self.keep(part);
        let times = if part.body.first() == Some(&1) { 16 } else { 8 };
        self.bytes[part.content()].iter_mut().skip(4).take(times).for_each(|byte| *byte = 0);
    }

    /// The finished copy, unless the file has no media, or names some that it lacks.
    fn with_media(mut self, source: &[u8]) -> Option<Vec<u8>> {
        // Ranges may overlap. In this order, no byte is copied twice.
        self.media.sort_unstable_by_key(|range| range.start);
        let mut copied = 0;
        for range in self.media {
            let fresh = range.start.max(copied)..range.end.max(copied);
            copied = fresh.end;
            self.bytes.get_mut(fresh.clone())?.copy_from_slice(&source[fresh]);
        }
        (copied > 0).then_some(self.bytes)
    }
}
