//! The WebAssembly module of the studio. `.ci/wasm` builds it.

#![cfg(target_family = "wasm")]

#[path = "module/text.rs"]
mod text;

use std::cell::RefCell;

use movegraph::studio::bridge::Bridge;
use movegraph::{Limits, Progress};
use text::{receive, send};

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Pops the name of a task, of which so much is `done`. A `total` of 0 is unknown.
    safe fn progress(done: f64, total: f64);
}

fn report(Progress { task, done, total, .. }: Progress) {
    send(task);
    progress(done as f64, total as f64);
}

thread_local! {
    static BRIDGE: RefCell<Bridge> = RefCell::new(Bridge::new(Limits::default().progress(report)));
}

/// Pops a request, and pushes the reply.
#[unsafe(no_mangle)]
extern "C" fn call() {
    send(&BRIDGE.with_borrow_mut(|bridge: &mut Bridge| bridge.call(&receive())));
}
