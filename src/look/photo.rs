//! A picture that comes as bytes, and not by a name in a puzzle file.

use super::clean;
use crate::error::Result;

/// An image that a browser can show.
#[derive(Clone, Debug)]
pub struct Photo {
    pub(super) name: String,
    /// The image as a `data:` address.
    pub(super) address: String,
}

impl Photo {
    /// The image in the bytes of an SVG, JPEG, PNG, GIF, WebP or AVIF file, which messages call `name`.
    /// It keeps no metadata but its orientation and its colour profile.
    pub fn new(bytes: &[u8], name: &str) -> Result<Self> {
        let picture = clean::picture(bytes).map_err(|flaw| flaw.in_file(name))?;
        Ok(Self { name: name.to_owned(), address: picture.address() })
    }
}
