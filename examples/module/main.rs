//! The WebAssembly module of a playable page and of the studio. `.ci/wasm` builds it.

#![cfg(target_family = "wasm")]

mod text;

use std::cell::RefCell;

use movegraph::page::bridge::{Refused, Storage};
use movegraph::{Limits, Progress, page, studio};
use text::{receive, send};

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Pops a name. Returns 1 and pushes what is stored under it, or 0 if nothing is, or -1.
    safe fn storage_get() -> i32;
    /// Pops a value and then a name. Returns 0 once the value is stored, or else -1.
    safe fn storage_set() -> i32;
    /// Pops the name of a task, of which so much is `done`. A `total` of 0 is unknown.
    safe fn progress(done: f64, total: f64);
}

struct LocalStorage;

impl Storage for LocalStorage {
    fn get(&self, name: &str) -> Result<Option<String>, Refused> {
        send(name);
        match storage_get() {
            1 => Ok(Some(receive())),
            0 => Ok(None),
            _ => Err(Refused),
        }
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), Refused> {
        send(name);
        send(value);
        if storage_set() == 0 { Ok(()) } else { Err(Refused) }
    }
}

fn report(Progress { task, done, total, .. }: Progress) {
    send(task);
    progress(done as f64, total as f64);
}

thread_local! {
    static PAGE: RefCell<page::bridge::Bridge<LocalStorage>> =
        RefCell::new(page::bridge::Bridge::new(LocalStorage));
    static STUDIO: RefCell<studio::bridge::Bridge> =
        RefCell::new(studio::bridge::Bridge::new(Limits::default().progress(report)));
}

/// Pops a request of a page's script, and pushes the reply.
#[unsafe(no_mangle)]
extern "C" fn page() {
    send(&PAGE.with_borrow_mut(|bridge| bridge.call(&receive())));
}

/// Pops a request of the studio's script, and pushes the reply.
#[unsafe(no_mangle)]
extern "C" fn studio() {
    send(&STUDIO.with_borrow_mut(|bridge| bridge.call(&receive())));
}
