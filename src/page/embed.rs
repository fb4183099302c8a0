//! Puts scripts, style, data and bytes into a template, for a page and for the studio.

use std::io::{self, Write};

use serde::Serialize;

use super::bridge::json;

/// The [`bridge`](super::bridge) as WebAssembly, gzipped. `.ci/wasm --write` rebuilds it.
pub(crate) const PAGE_MODULE: &[u8] = include_bytes!("module.wasm.gz");

/// The files of a script as one text, so no two may declare the same name.
macro_rules! scripts {
    ($($name:literal)*) => { concat!($(include_str!(concat!("script/", $name, ".js"))),*) };
}
pub(crate) use scripts;

/// Writes `template`, with what `slot` writes in the place of each `{{name}}`. The template is split
/// first, so braces in what is filled in are only braces.
pub(crate) fn fill(
    out: &mut dyn Write,
    template: &str,
    mut slot: impl FnMut(&mut dyn Write, &str) -> io::Result<()>,
) -> io::Result<()> {
    let mut pieces = template.split("{{").flat_map(|rest: &str| rest.split("}}")).enumerate();
    pieces.try_for_each(|(index, piece)| {
        if index % 2 == 0 { out.write_all(piece.as_bytes()) } else { slot(out, piece) }
    })
}

/// Writes JSON with no `<` in it, so that nothing can end the element that holds it.
pub(crate) fn write_data(out: &mut dyn Write, data: &impl Serialize) -> io::Result<()> {
    write!(out, "{}", json(data).replace('<', r"\u003c"))
}

/// Writes the 91 characters of an alphabet, and then two of them for each 13 bits of `bytes` and of
/// a 1 that marks their end. That is a thirteenth shorter than base64, which a page needs to stay
/// under a megabyte. `readBytes` in `script/engine.js` is the inverse.
pub(crate) fn write_bytes(out: &mut dyn Write, bytes: &[u8]) -> io::Result<()> {
    let alphabet: Vec<u8> = (b'!'..=b'~').filter(|letter: &u8| !b"</&".contains(letter)).collect();
    let (mut text, mut bits, mut count) = (alphabet.clone(), 0_usize, 0);
    for &byte in bytes.iter().chain(&[1, 0, 0]) {
        (bits, count) = (bits | usize::from(byte) << count, count + 8);
        if count >= 13 {
            let group = bits % (1 << 13);
            text.extend([alphabet[group % alphabet.len()], alphabet[group / alphabet.len()]]);
            (bits, count) = (bits >> 13, count - 13);
        }
    }
    out.write_all(&text)
}

pub(crate) fn write_style(out: &mut dyn Write, style: &str) -> io::Result<()> {
    style
        .lines()
        .map(str::trim)
        .filter(|line: &&str| !line.is_empty())
        .try_for_each(|line: &str| writeln!(out, "{line}"))
}

/// Writes joined files as one plain script. An import is always one line, and has no more work to
/// do. Indentation and lines of comment are left out too, so no string may span lines.
pub(crate) fn write_script(out: &mut dyn Write, files: &str) -> io::Result<()> {
    let is_code = |line: &&str| {
        let rest = line.split_once("*/").map_or("", |(_, rest)| rest);
        let is_block_comment =
            (line.starts_with("/**") || line.starts_with('*')) && rest.is_empty();
        !(is_block_comment || line.starts_with("//") || line.starts_with("import "))
    };
    let mut lines = files.lines().map(str::trim).filter(is_code);
    writeln!(out, r#""use strict";"#)?;
    lines.try_for_each(|line: &str| writeln!(out, "{}", line.trim_start_matches("export ")))
}
