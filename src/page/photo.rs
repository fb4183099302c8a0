//! The picture that `--image` cuts over the tokens.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

use crate::caps;
use crate::error::{Error, Result};
use crate::host::files;
use crate::puzzle::Puzzle;

/// The kinds of image that every browser shows, by the bytes at an offset in the file.
const SIGNATURES: [(&str, usize, &[u8]); 5] = [
    ("jpeg", 0, b"\xff\xd8\xff"),
    ("png", 0, b"\x89PNG\r\n\x1a\n"),
    ("gif", 0, b"GIF8"),
    ("webp", 8, b"WEBP"),
    ("avif", 4, b"ftypavif"),
];

/// An image as a `data:` address.
#[derive(Serialize)]
pub(crate) struct Photo(String);

impl Photo {
    /// Reads an image to cut over the tokens of `puzzle`.
    pub(crate) fn read(path: &Path, puzzle: &Puzzle) -> Result<Self> {
        let tokens = puzzle.board().len() - puzzle.goal().blanks().count();
        if puzzle.label_count() < tokens {
            let cause = "tokens with the same label can change places, so the goal need not show the image whole";
            return Err(
                Error::new(cause).fix("give each token its own label, or leave out --image")
            );
        }
        let name = path.display().to_string();
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(caps::FILE.most + 1).read_to_end(&mut bytes))
            .map_err(|error| files::unreadable(&name, &error))?;
        caps::FILE.admit(bytes.len() as u64).map_err(|error| error.context(&name))?;
        let (kind, ..) = SIGNATURES
            .into_iter()
            .find(|&(_, offset, signature)| {
                bytes.get(offset..).is_some_and(|rest| rest.starts_with(signature))
            })
            .ok_or_else(|| {
                Error::new(format!("{name} is not an image that a browser can show"))
                    .fix("save it as JPEG, PNG, GIF, WebP or AVIF")
            })?;
        Ok(Self(format!("data:image/{kind};base64,{}", BASE64_STANDARD.encode(bytes))))
    }
}
