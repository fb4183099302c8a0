//! Packs the studio's module: `packer PAGE_MODULE STUDIO_MODULE > PACKED`.
//!
//! The studio must carry the page's module too, to write games, and the two have most of their code in
//! common. So its own is compressed by LZMA2 with the page's as the dictionary, which halves it.
//! `lib.rs` is the inverse.

use std::io::{self, Write};
use std::{env, fs};

use lzma_rust2::{Lzma2Options, Lzma2Writer};

fn main() -> io::Result<()> {
    let read = |index: usize| fs::read(env::args_os().nth(index).unwrap_or_default());
    let mut options = Lzma2Options::with_preset(6);
    let lzma = &mut options.lzma_options;
    // Code is not aligned, so a byte's position tells nothing.
    (lzma.preset_dict, lzma.pb, lzma.lc, lzma.nice_len) = (Some(read(1)?), 0, 4, 273);
    let mut writer = Lzma2Writer::new(io::stdout(), options);
    writer.write_all(&read(2)?)?;
    writer.finish()?.flush()
}
