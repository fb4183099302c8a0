//! The Rust half of the studio, which `examples/module` compiles to WebAssembly. The script
//! sends a call as JSON and gets a reply as JSON; `script/protocol.js` declares both. A studio holds
//! its script and its module together, so none of this is promised to stay the same.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;

use super::Draft;
use super::document::Document;
use super::edit::Edit;
use super::overview::{Overview, Reading, Subject};
use super::questions::Question;
use crate::caps;
use crate::error::{Error, Result};
use crate::host::Limits;
use crate::look::Folder;
use crate::page::bridge::{json, parse};

/// What the searches of one worker may hold.
const MEMORY: u64 = 512 << 20;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Call {
    /// Takes in the files that texts may name, in base64.
    Files(BTreeMap<String, String>),
    /// Takes in the text that later calls are about.
    Text(String),
    Overview,
    Draw(Subject),
    /// Gives the text after an edit, without taking it in.
    Edit(Edit),
    Ask(Question),
    /// Gives one of the files, in base64.
    File(String),
    /// These three give a text: of a new puzzle, a bundled one, or a file with this name and text.
    Starter(String),
    Bundled(String),
    Open(String, String),
}

/// One copy of the module.
pub struct Bridge {
    limits: Limits,
    folder: Folder,
    text: String,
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
            text: String::new(),
        }
    }

    /// The reply to `request`: `{"Ok": …}`, or `{"Err": …}` with a message for the author.
    pub fn call(&mut self, request: &str) -> String {
        match parse(request).and_then(|call: Call| self.answer(call)) {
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
                self.folder = Draft { files, ..Draft::default() }.folder();
                json(&())
            }
            Call::Text(text) => {
                (self.reading, self.text) = (Reading::new(&text, &self.folder), text);
                json(&())
            }
            Call::Overview => json(&Overview::new(&self.text, &self.reading)),
            Call::Draw(subject) => json(&subject.draw(drawn()?)?),
            Call::Edit(edit) => self.edit(edit)?,
            Call::Ask(question @ (Question::Levels | Question::Game | Question::Trial(_))) => {
                json(&question.answer(self.reading.whole()?, &self.limits)?)
            }
            Call::Ask(question) => json(&question.answer(drawn()?, &self.limits)?),
            Call::File(name) => json(&BASE64_STANDARD.encode(self.folder.read(&name, caps::FILE)?)),
            Call::Starter(kind) => json(&Draft::starter(&kind, "My puzzle")?.text),
            Call::Bundled(name) => json(&Draft::bundled(&name)?.text),
            Call::Open(name, text) => json(&Draft::read(&name, &text)?.text),
        })
    }

    /// An edit that would leave nothing to draw is refused, with the reason.
    fn edit(&self, edit: Edit) -> Result<String> {
        let mut document = Document::parse(&self.text)?;
        let anchor = edit.apply(&mut document, self.reading.drawn())?;
        let text = document.to_string();
        match Reading::new(&text, &self.folder) {
            Reading { puzzle: None, error: Some(error) } if self.reading.puzzle.is_some() => {
                Err(error)
            }
            _ => Ok(json(&(text, anchor))),
        }
    }
}
