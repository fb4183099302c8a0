//! Games: the session, the terminal, saves, the exported page and the studio.

#![cfg(feature = "cli")]

mod authored;
#[path = "../common/mod.rs"]
mod common;
mod page;
mod released;
mod session;
mod studio;
mod terminal;
