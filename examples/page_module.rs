//! The WebAssembly module of a playable page. `.ci/wasm` builds it.

#![cfg(target_family = "wasm")]

#[path = "module/text.rs"]
mod text;

use std::cell::RefCell;

use movegraph::page::bridge::{Bridge, Refused, Storage};
use text::{receive, send};

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Pops a name. Returns 1 and pushes what is stored under it, or 0 if nothing is, or -1.
    safe fn storage_get() -> i32;
    /// Pops a value and then a name. Returns 0 once the value is stored, or else -1.
    safe fn storage_set() -> i32;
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

thread_local! {
    static BRIDGE: RefCell<Bridge<LocalStorage>> =
        RefCell::new(Bridge::new(LocalStorage));
}

/// Pops a request, and pushes the reply.
#[unsafe(no_mangle)]
extern "C" fn call() {
    send(&BRIDGE.with_borrow_mut(|bridge: &mut Bridge<LocalStorage>| bridge.call(&receive())));
}
