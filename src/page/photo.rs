//! The picture that is cut over the tokens.

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::error::{Error, Result};

/// The kinds of image that every browser shows, by the bytes at an offset in the file.
const SIGNATURES: [(&str, usize, &[u8]); 5] = [
    ("jpeg", 0, b"\xff\xd8\xff"),
    ("png", 0, b"\x89PNG\r\n\x1a\n"),
    ("gif", 0, b"GIF8"),
    ("webp", 8, b"WEBP"),
    ("avif", 4, b"ftypavif"),
];

/// An image that a browser can show.
#[derive(Clone, Debug)]
pub struct Photo {
    /// The image as a `data:` address.
    pub(super) address: String,
}

impl Photo {
    /// The image in the bytes of a JPEG, PNG, GIF, WebP or AVIF file, which messages call `name`.
    pub fn new(bytes: &[u8], name: &str) -> Result<Self> {
        let is_its = |&(_, offset, signature): &(&str, usize, &[u8])| {
            bytes.get(offset..).is_some_and(|rest| rest.starts_with(signature))
        };
        let Some((kind, ..)) = SIGNATURES.into_iter().find(is_its) else {
            return Err(Error::new(format!("{name} is not an image that a browser can show"))
                .fix("save it as JPEG, PNG, GIF, WebP or AVIF"));
        };
        Ok(Self { address: format!("data:image/{kind};base64,{}", BASE64_STANDARD.encode(bytes)) })
    }
}
