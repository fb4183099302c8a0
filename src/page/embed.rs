//! Puts scripts, data, the WebAssembly module and its licences into a template, for a page and for the studio.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

use super::bridge::json;
use crate::view::markup::Escaped;

/// The bridges of the page and the studio as WebAssembly, gzipped. `.ci/wasm --write` rebuilds it.
const MODULE: &[u8] = include_bytes!("module.wasm.gz");

/// Whose code the module holds, and on what terms. `.ci/licences --write` rewrites the list of crates.
const LICENCES: &str =
    concat!(include_str!("licences/crates.txt"), include_str!("licences/texts.txt"));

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
    let mut pieces = template.split("{{").flat_map(|rest| rest.split("}}")).enumerate();
    pieces.try_for_each(|(index, piece)| {
        if index % 2 == 0 { out.write_all(piece.as_bytes()) } else { slot(out, piece) }
    })
}

/// Writes JSON with no `<` in it, so that nothing can end the element that holds it.
pub(crate) fn write_data(out: &mut dyn Write, data: &impl Serialize) -> io::Result<()> {
    write!(out, "{}", json(data).replace('<', r"\u003c"))
}

/// Writes the module in base64, for `compileModule` in `script/module.js`.
pub(crate) fn write_module(out: &mut dyn Write) -> io::Result<()> {
    out.write_all(BASE64_STANDARD.encode(MODULE).as_bytes())
}

/// Writes the notices that must go with every copy of the module, as paragraphs of HTML.
pub(crate) fn write_licences(out: &mut dyn Write) -> io::Result<()> {
    LICENCES.split("\n\n").try_for_each(|paragraph| {
        writeln!(out, "<p>{}</p>", Escaped(&paragraph.trim().replace('\n', " ")))
    })
}

/// Writes joined files as one plain script, which runs in a page opened from a disk and in its workers.
/// The files then share one scope, so their `import` statements and `export` keywords are left out.
pub(crate) fn write_script(out: &mut dyn Write, files: &str) -> io::Result<()> {
    writeln!(out, r#""use strict";"#)?;
    let mut is_in_import = false;
    for line in files.lines() {
        if is_in_import || line.starts_with("import ") {
            is_in_import = !line.ends_with(';');
        } else {
            writeln!(out, "{}", line.strip_prefix("export ").unwrap_or(line))?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_joined_script_loses_only_its_imports_and_exports() {
        let files = "import { a } from './a.js';\nimport {\n  b,\n} from './b.js';\n\
                     export const c = a\n  * b;\n";
        let mut script = Vec::new();
        write_script(&mut script, files).unwrap();
        assert_eq!(String::from_utf8(script).unwrap(), "\"use strict\";\nconst c = a\n  * b;\n");
    }
}
