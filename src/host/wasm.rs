//! The platform where there is no operating system. `native.rs` has the same items.

use std::fs::File;
use std::io;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::time::Duration;

#[link(wasm_import_module = "movegraph")]
unsafe extern "C" {
    /// As JavaScript's `performance.now`.
    safe fn milliseconds() -> f64;
    /// As JavaScript's `Math.random`.
    safe fn random() -> f64;
}

/// The time since some fixed moment. It never goes back.
pub(super) fn now() -> Duration {
    Duration::from_micros((milliseconds() * 1000.0) as u64)
}

pub(crate) fn cores() -> usize {
    1
}

/// The bytes that this module may use. Rust allocates nothing larger with 32-bit addresses.
pub fn memory() -> u64 {
    isize::MAX as u64
}

/// An unpredictable seed, for a user who gave none.
pub fn fresh_seed() -> u64 {
    let half = || (random() * f64::from(u32::MAX)) as u64;
    half() << 32 | half()
}

pub(super) fn cache_home() -> Option<PathBuf> {
    None
}

pub(super) fn open_to_read_and_date(path: &Path) -> io::Result<File> {
    File::open(path)
}

pub(super) fn share_read_only(_: &File) -> io::Result<()> {
    Ok(())
}

/// A large, read-only run of bytes, aligned for any integer.
pub(super) struct Pages {
    words: Vec<u128>,
    length: usize,
}

impl Deref for Pages {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.words)[..self.length]
    }
}

/// `length` zeros, as `fill` then changes them. `None` if the system refuses the memory.
pub(super) fn new_pages<E>(
    length: usize,
    fill: impl FnOnce(&mut [u8]) -> Result<(), E>,
) -> Result<Option<Pages>, E> {
    let (mut words, count) = (Vec::new(), length.div_ceil(size_of::<u128>()));
    if words.try_reserve_exact(count).is_err() {
        return Ok(None);
    }
    words.resize(count, 0);
    fill(&mut bytemuck::cast_slice_mut(&mut words)[..length])?;
    Ok(Some(Pages { words, length }))
}

/// There are no files to map.
///
/// # Safety
/// It is always safe here.
pub(super) unsafe fn map_file(_: &File) -> io::Result<Pages> {
    Err(io::ErrorKind::Unsupported.into())
}
