//! Sounds. They keep no tag, cover or chapter.

mod flac;
mod mp3;
mod ogg;
mod wav;

use super::mp4::{self, Format};
use super::{Cleaned, Flaw, has_at};

/// How the tags begin that programs put after the last frame: ID3v1, ID3v2, APE and Lyrics3.
const TAGS: [&[u8]; 4] = [b"TAG", b"ID3", b"APETAGEX", b"LYRICSBEGIN"];

/// Cleans a sound of any kind that browsers play.
pub(in crate::look) fn sound(file: &[u8]) -> Result<Cleaned, Flaw> {
    // Taggers put ID3v2 before any kind of sound.
    let mut bytes = file;
    while let Some(length) = id3v2_length(bytes) {
        bytes = bytes.get(length..).ok_or(Flaw::Damaged)?;
    }
    let (media_type, bytes) = if bytes.starts_with(b"OggS") {
        ("audio/ogg", ogg::clean(bytes)?)
    } else if bytes.starts_with(b"fLaC") {
        ("audio/flac", flac::clean(bytes).ok_or(Flaw::Damaged)?)
    } else if has_at(bytes, 8, b"WAVE") {
        ("audio/wav", wav::clean(bytes)?)
    } else if has_at(bytes, 4, b"ftyp") {
        ("audio/mp4", mp4::clean(bytes, Format::M4a)?)
    } else if file.starts_with(b"ID3") || file.starts_with(b"\xff") {
        ("audio/mpeg", mp3::clean(bytes).ok_or(Flaw::NotASound)?)
    } else {
        return Err(Flaw::NotASound);
    };
    Ok(Cleaned { media_type, bytes })
}

/// The length of the ID3v2 tag that `bytes` begin with, if they do.
fn id3v2_length(bytes: &[u8]) -> Option<usize> {
    const HEADER: usize = 10;
    const HAS_FOOTER: u8 = 0x10;
    let [b'I', b'D', b'3', 2..=4, _, flags, digits @ ..] = *bytes.first_chunk::<HEADER>()? else {
        return None;
    };
    let body = digits.iter().fold(0, |high, &low| (high << 7) | usize::from(low & 0x7f));
    Some(HEADER + body + if flags & HAS_FOOTER == 0 { 0 } else { HEADER })
}

/// Whether `rest`, which follows a frame, is a tag or the end of the file.
fn ends_the_frames(rest: &[u8]) -> bool {
    rest.is_empty() || TAGS.iter().any(|tag| rest.starts_with(tag))
}
