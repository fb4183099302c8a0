//! Reading files of tolerable size, and as text however they were saved.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::caps;
use crate::error::{Error, Result};

/// `source` as UTF-8, less any byte-order mark. A mark may also announce UTF-16.
pub(crate) fn decoded(source: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// The text of a file in UTF-8, or in UTF-16 with a byte-order mark.
pub fn read_file(path: &Path) -> Result<String> {
    let name = path.display().to_string();
    let file = File::open(path).map_err(|error| unreadable(&name, &error))?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    caps::FILE.admit(size).map_err(|error| error.context(&name))?;
    read_all(file, &name)
}

/// All the text of `source`, which messages call `name`.
#[doc(hidden)]
pub fn read_all(source: impl Read, name: &str) -> Result<String> {
    let mut bytes = Vec::new();
    let read = decoded(source).take(caps::FILE.most + 1).read_to_end(&mut bytes);
    let size = read.map_err(|error| unreadable(name, &error))?;
    caps::FILE.admit(size as u64).and_then(|()| text(bytes)).map_err(|error| error.context(name))
}

/// Decoded bytes as text.
pub(crate) fn text(bytes: Vec<u8>) -> Result<String> {
    String::from_utf8(bytes).ok().filter(|text| !text.contains('\0')).ok_or_else(|| {
        Error::new("this is not Unicode text")
            .fix("save it as UTF-8, or as UTF-16 with a byte-order mark")
    })
}

/// The bytes of a file. One past the limit for any input is [`io::ErrorKind::FileTooLarge`].
#[doc(hidden)]
pub fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let size = File::open(path)?.take(caps::FILE.most + 1).read_to_end(&mut bytes)?;
    let too_large = |error: Error| io::Error::new(io::ErrorKind::FileTooLarge, error);
    caps::FILE.admit(size as u64).map_err(too_large)?;
    Ok(bytes)
}

/// The mistake of naming a file that cannot be read.
#[doc(hidden)]
pub fn unreadable(name: &str, error: &io::Error) -> Error {
    Error::new(format!("cannot read {name}: {error}")).fix("give the path of a readable file")
}
