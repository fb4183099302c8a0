//! Passes text between a module's memory and a stack in the script. `src/page/script/engine.js` is
//! the other end.

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Pushes a copy of some UTF-8 text onto the script's stack.
    fn push(text: *const u8, length: usize);
    /// The length in bytes of the text on top of that stack.
    safe fn top_length() -> usize;
    /// Pops that text, and copies it to `into`.
    fn pop(into: *mut u8);
}

pub fn send(text: &str) {
    // SAFETY: the script reads `length` bytes at the address, and no more.
    unsafe { push(text.as_ptr(), text.len()) }
}

pub fn receive() -> String {
    let mut bytes = vec![0; top_length()];
    // SAFETY: the script writes as many bytes as it has just said.
    unsafe { pop(bytes.as_mut_ptr()) };
    String::from_utf8(bytes).expect("the script encodes text as UTF-8")
}
