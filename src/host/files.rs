//! Files as text, however they were saved.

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

/// The text of a file of tolerable size.
pub(crate) fn read_file(path: &Path) -> Result<String> {
    let name = path.display().to_string();
    let file = File::open(path).map_err(|error| unreadable(&name, &error))?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    caps::FILE.admit(size).map_err(|error| error.context(&name))?;
    read_all(file, &name)
}

/// All the text of `source`, which messages call `name`.
pub(crate) fn read_all(source: impl Read, name: &str) -> Result<String> {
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

pub(crate) fn unreadable(name: &str, error: &io::Error) -> Error {
    Error::new(format!("cannot read {name}: {error}")).fix("give the path of a readable file")
}
