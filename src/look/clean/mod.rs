//! Makes pictures and sounds fit to publish.
//!
//! A published file must not tell where, when or by whom it was made. Each format's reader copies the
//! parts that a browser needs, so a tag that we have never heard of is left out too. Pixels and samples
//! are never decoded: they lose nothing, and an animation still plays.

mod mp4;
mod picture;
mod riff;
mod sound;

use base64::prelude::{BASE64_STANDARD, Engine};
pub(super) use picture::picture;
pub(super) use sound::sound;

use crate::error::Error;

/// A file without its metadata.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Cleaned {
    media_type: &'static str,
    bytes: Vec<u8>,
}

impl Cleaned {
    /// The file as a `data:` address.
    pub(super) fn address(&self) -> String {
        format!("data:{};base64,{}", self.media_type, BASE64_STANDARD.encode(&self.bytes))
    }
}

/// Why a file cannot be published.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Flaw {
    NotAPicture,
    NotASound,
    Damaged,
    /// A sound in a known container, but in this coding.
    Unplayable(&'static str),
    /// A drawing, with what the XML parser says of it.
    NotXml(String),
    NoNamespace,
    /// It holds this, in which metadata could hide.
    CannotClean(&'static str),
}

impl Flaw {
    /// The message about the file called `name`.
    pub(super) fn in_file(self, name: &str) -> Error {
        const AS_SOUND: &str = "save it as MP3, Ogg, FLAC, M4A with AAC, or WAV with PCM";
        let (cause, fix) = match self {
            Self::NotAPicture => (
                "is not an image that a browser can show".to_owned(),
                "save it as SVG, JPEG, PNG, GIF, WebP or AVIF",
            ),
            Self::NotASound => ("is not a sound that a browser can play".to_owned(), AS_SOUND),
            Self::Damaged => ("is cut short or damaged".to_owned(), "copy it or save it again"),
            Self::Unplayable(coding) => {
                (format!("holds {coding}, which most browsers play as silence"), AS_SOUND)
            }
            Self::NotXml(mistake) => (
                format!("is not well-formed XML, so browsers would not show it: {mistake}"),
                "mend that, or save it again",
            ),
            Self::NoNamespace => (
                "has no namespace, so browsers would not show it".to_owned(),
                "add xmlns=\"http://www.w3.org/2000/svg\" to its `<svg>`",
            ),
            Self::CannotClean(part) => (
                format!("holds {part}, so its metadata cannot be left out"),
                "save a copy without that, or in another format",
            ),
        };
        Error::new(format!("{name} {cause}")).fix(fix)
    }
}

fn has_at(bytes: &[u8], offset: usize, signature: &[u8]) -> bool {
    bytes.get(offset..).is_some_and(|rest| rest.starts_with(signature))
}

/// The big-endian number in `width` bytes at `offset`.
fn number_at(bytes: &[u8], offset: usize, width: usize) -> Option<usize> {
    let digits = bytes.get(offset..)?.get(..width)?;
    digits.iter().try_fold(0_usize, |high, &low| Some(high.checked_mul(256)? | usize::from(low)))
}

#[cfg(test)]
mod tests;
