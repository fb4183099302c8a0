//! The Rust half of the studio, which `examples/module` compiles to WebAssembly. The script
//! sends a call as JSON and gets a reply as JSON; `script/protocol.d.ts` declares both. A studio holds
//! its script and its module together, so none of this is promised to stay the same.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;

use super::Draft;
use super::document::{Document, syntax_of};
use super::edit::Edit;
use super::intake::Upload;
use super::mine::MineCall;
use super::overview::{Overview, Reading, Subject};
use super::questions::Question;
use crate::board::Cell;
use crate::caps;
use crate::error::{Error, Result};
use crate::host::Limits;
use crate::look::Folder;
use crate::page::bridge::{json, parse};
use crate::puzzle::Puzzle;

/// What the searches of one worker may hold.
const MEMORY: u64 = 512 << 20;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
enum Call {
    /// Takes in the files that texts may name, in base64.
    Files(BTreeMap<String, String>),
    /// Takes in the text that later calls are about.
    Text(String),
    Overview,
    /// Gives the parts of the text, for their colours.
    Syntax,
    /// Gives the cells that are one move from this one.
    Neighbours(Cell),
    Draw(Subject),
    /// Gives the text after an edit, without taking it in.
    Edit(Edit),
    Ask(Question),
    /// Gives one of the files, in base64.
    File(String),
    /// Gives the text of a new game: from a starter, or a copy of a bundled puzzle.
    Starter(String),
    Bundled(String),
    /// Gives the draft that these files open or add to, without taking it in.
    Receive(Vec<Upload>),
    /// Gives the name under which to keep a file as the asset at this path.
    NameFor(Vec<String>, Upload),
    /// A call of "Solve mine", which has no draft.
    Mine(MineCall),
}

/// One copy of the module.
pub struct Bridge {
    limits: Limits,
    draft: Draft,
    /// The draft's files, decoded.
    folder: Folder,
    reading: Reading,
}

impl Bridge {
    /// A bridge whose searches report as `limits` say.
    pub fn new(limits: Limits) -> Self {
        let folder = Draft::default().folder();
        Self {
            limits: limits.memory(MEMORY),
            reading: Reading::new("", &folder),
            folder,
            draft: Draft::default(),
        }
    }

    /// The reply to `request`: `{"Ok": …}`, or `{"Err": …}` with a message for the author.
    pub fn call(&mut self, request: &str) -> String {
        match parse(request).and_then(|call| self.answer(call)) {
            Ok(reply) => format!(r#"{{"Ok":{reply}}}"#),
            Err(error) => format!(r#"{{"Err":{}}}"#, json(&error.to_string())),
        }
    }

    fn answer(&mut self, call: Call) -> Result<String> {
        let drawn = || {
            let too_large =
                || Error::new("the board is too large for the studio").fix("use the commands");
            self.reading.drawn().ok_or_else(|| self.reading.error.clone().unwrap_or_else(too_large))
        };
        Ok(match call {
            Call::Files(files) => {
                self.draft.files = files;
                self.folder = self.draft.folder();
                json(&())
            }
            Call::Text(text) => {
                self.draft.text = Draft::of(&text).text;
                self.reading = Reading::new(&self.draft.text, &self.folder);
                json(&())
            }
            Call::Overview => json(&Overview::new(&self.draft.text, &self.folder, &self.reading)),
            Call::Syntax => json(&syntax_of(&self.draft.text)),
            Call::Neighbours(cell) => {
                let board = drawn()?.board();
                let own = board.cells().filter(|&own| own == cell);
                json(&Vec::from_iter(own.flat_map(|own| board.neighbours(own))))
            }
            Call::Draw(subject) => json(&subject.draw(drawn()?)?),
            Call::Edit(edit) => self.edit(edit)?,
            Call::Ask(question) => {
                let puzzle = match question {
                    Question::Game | Question::Trial(None) => self.reading.whole(),
                    Question::Trial(Some(_)) => self.reading.whole().or_else(|_| drawn()),
                    _ => drawn(),
                };
                json(&question.answer(&self.draft, puzzle?, &self.limits)?)
            }
            Call::File(name) => json(&BASE64_STANDARD.encode(self.folder.read(&name, caps::FILE)?)),
            Call::Starter(kind) => json(&Draft::starter(&kind, "My puzzle")?.text),
            Call::Bundled(name) => json(&Draft::bundled(&name)?.text_with_new_id()?),
            Call::Receive(uploads) => json(&self.draft.take_in(uploads)?),
            Call::Mine(call) => call.answer(&self.limits)?,
            Call::NameFor(path, upload) => {
                let path = Vec::from_iter(path.iter().map(String::as_str));
                json(&self.draft.name_for(&path, &upload)?)
            }
        })
    }

    /// An edit that would leave nothing to draw is refused, with the reason. So is one that would break a
    /// level of blocks, since such a level has blocks of its own and cannot be mended to suit.
    fn edit(&self, edit: Edit) -> Result<String> {
        let mut document = Document::parse(&self.draft.text)?;
        let must_stay_whole = self.reading.error.is_none() && !edit.sets_the_look();
        let anchor = edit.apply(&mut document, self.reading.drawn())?;
        let text = document.to_string();
        match Reading::new(&text, &self.folder) {
            Reading { puzzle: None, error: Some(error) } if self.reading.puzzle.is_some() => {
                Err(error)
            }
            Reading { puzzle: Some(new), error: Some(error) }
                if must_stay_whole
                    && self.reading.puzzle.iter().chain([&new]).any(Puzzle::has_blocks) =>
            {
                Err(Error::new(format!(
                    "a level would no longer open: {}",
                    error.mistakes()[0].cause
                ))
                .fix("change or remove such levels first"))
            }
            _ => Ok(json(&(text, anchor))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::page::bridge::tests::Declarations;
    use crate::studio::StudioData;
    use crate::studio::document::Syntax;
    use crate::studio::intake::Intake;
    use crate::studio::mine::{Arranged, EntryView, Guide};
    use crate::studio::questions::Answer;

    #[test]
    fn the_protocol_is_declared_for_the_script() {
        let requests = Declarations::default().with::<StudioData>().with::<Call>();
        let all = requests.with::<Overview>().with::<Intake>().with::<Answer>().with::<Syntax>();
        let all = all.with::<EntryView>().with::<Arranged>().with::<Guide>();
        all.assert_written_in("src/studio/script/protocol.d.ts");
    }
}
