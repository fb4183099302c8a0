//! Unpacks the studio's module in a browser. `src/studio/script/modules.js` is the other end.

use std::io::Read;
use std::sync::Mutex;

use lzma_rust2::Lzma2Reader;

/// That of the preset with which `main.rs` packs.
const DICTIONARY_SIZE: u32 = 8 << 20;

/// First the dictionary and the packed bytes, and then the module.
static BUFFER: Mutex<Vec<u8>> = Mutex::new(Vec::new());

/// Makes the buffer so long, and returns its address.
#[unsafe(no_mangle)]
extern "C" fn resize(length: usize) -> *mut u8 {
    let mut buffer = BUFFER.lock().expect("there is one thread");
    buffer.resize(length, 0);
    buffer.as_mut_ptr()
}

/// Unpacks the buffer, whose dictionary has this length, and returns its new length.
#[unsafe(no_mangle)]
extern "C" fn unpack(dictionary_length: usize) -> usize {
    let mut buffer = BUFFER.lock().expect("there is one thread");
    let input = std::mem::take(&mut *buffer);
    let (dictionary, packed) = input.split_at(dictionary_length);
    let mut reader = Lzma2Reader::new(packed, DICTIONARY_SIZE, Some(dictionary));
    reader.read_to_end(&mut buffer).unwrap_or(0)
}
