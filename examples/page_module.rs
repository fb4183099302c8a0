//! The WebAssembly module of a playable page: the library's bridge, with text passed in and out of
//! its memory. `.ci/wasm` builds it, and `src/page/script/engine.js` is the other end.

#![cfg(target_family = "wasm")]

use std::cell::RefCell;

use movegraph::page::bridge::{Bridge, Refused, Storage};

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Pushes a copy of some UTF-8 text onto the script's stack.
    fn push(text: *const u8, length: usize);
    /// The length in bytes of the text on top of that stack.
    safe fn top_length() -> usize;
    /// Pops that text, and copies it to `into`.
    fn pop(into: *mut u8);
    /// Pops a name. Returns 1 and pushes what is stored under it, or 0 if nothing is, or -1.
    safe fn storage_get() -> i32;
    /// Pops a value and then a name. Returns 0 once the value is stored, or else -1.
    safe fn storage_set() -> i32;
}

fn send(text: &str) {
    // SAFETY: the script reads `length` bytes at the address, and no more.
    unsafe { push(text.as_ptr(), text.len()) }
}

fn receive() -> String {
    let mut bytes = vec![0; top_length()];
    // SAFETY: the script writes as many bytes as it has just said.
    unsafe { pop(bytes.as_mut_ptr()) };
    String::from_utf8(bytes).expect("the script encodes text as UTF-8")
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
