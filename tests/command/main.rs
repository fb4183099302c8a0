//! The command as a whole, its manual, and the shape of the source.

#![cfg(feature = "cli")]

mod books;
#[path = "../common/mod.rs"]
mod common;
mod docs;
mod flags;
mod limits;
mod output;
mod pictures;
mod pipes;
mod report;
mod structure;
