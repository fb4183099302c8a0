//! The bytes of a tier of tables, laid out alike in memory and on disk.
//!
//! A header of one page holds a signature, a checksum, a title and the extent of each array. The
//! checksum covers everything after itself and is seeded with a key that stands for the board, the
//! goal and the plan, so it fails for a damaged file and for a sound one made for something else.

use std::fs::File;
use std::io::Read;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use bytemuck::Pod;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::platform::{self, Pages};
use crate::host::Budget;
use crate::host::threads::together;
use crate::outcome::Stop;

/// Change the number whenever the same plan would give different bytes.
const SIGNATURE: &[u8; 16] = b"movegraph table4";
const CHECKSUM: std::ops::Range<usize> = 16..24;
const TITLE: std::ops::Range<usize> = 24..256;
const HEADER: usize = 4096;

/// Threads sum this much at a time. It is also the size of a huge page.
const PIECE: usize = 2 << 20;

/// Read-only arrays.
pub struct Store(Pages);

impl Store {
    /// Puts `arrays` end to end.
    pub fn new(key: u64, title: &str, arrays: &[&[u8]], budget: &Budget) -> Result<Self, Stop> {
        let padded = |array: &&[u8]| array.len().next_multiple_of(64);
        let length = HEADER + arrays.iter().map(padded).sum::<usize>();
        // Whole huge pages, where the tables are large enough to want them.
        let length = if length > PIECE { length.next_multiple_of(PIECE) } else { length };
        let pages = platform::new_pages(length, |bytes| {
            bytes[..SIGNATURE.len()].copy_from_slice(SIGNATURE);
            bytes[TITLE].iter_mut().zip(title.bytes()).for_each(|(byte, letter)| *byte = letter);
            let mut start = HEADER;
            for (index, array) in arrays.iter().enumerate() {
                let extents: &mut [[u64; 2]] =
                    bytemuck::cast_slice_mut(&mut bytes[TITLE.end..HEADER]);
                extents[index] = [start as u64, array.len() as u64];
                for (to, from) in bytes[start..].chunks_mut(PIECE).zip(array.chunks(PIECE)) {
                    budget.check()?;
                    to[..from.len()].copy_from_slice(from);
                }
                start += padded(array);
            }
            let checksum = checksum(key, bytes, budget)?;
            bytes[CHECKSUM].copy_from_slice(&checksum);
            Ok(())
        })?;
        pages.map(Self).ok_or(Stop::Memory { needed: length as u64 })
    }

    /// Maps `file`, or returns `None` if it is not exactly what was made under `key`.
    pub fn open(key: u64, file: &File, budget: &Budget) -> Result<Option<Self>, Stop> {
        // SAFETY: a map is sound while nobody writes to its file. The engine writes a table file
        // once, under another name, and afterwards only renames over it or unlinks it.
        let bytes = unsafe { platform::map_file(file) }
            .map_err(|_| Stop::Memory { needed: file.metadata().map_or(0, |facts| facts.len()) })?;
        let sound = bytes.len() >= HEADER
            && bytes.starts_with(SIGNATURE)
            && bytes[CHECKSUM] == checksum(key, &bytes, budget)?;
        Ok(sound.then_some(Self(bytes)))
    }

    /// The title of a table file, which is not checked further.
    pub fn title(mut file: File) -> Option<String> {
        let mut header = [0; TITLE.end];
        file.read_exact(&mut header).ok()?;
        let title = String::from_utf8_lossy(&header[TITLE]).replace(char::is_control, "");
        header.starts_with(SIGNATURE).then_some(title)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub fn array<T: Pod>(&self, index: usize) -> &[T] {
        let extents: &[[u64; 2]] = bytemuck::cast_slice(&self.0[TITLE.end..HEADER]);
        let [start, length] = extents[index];
        bytemuck::cast_slice(&self.0[start as usize..][..length as usize])
    }
}

fn checksum(key: u64, bytes: &[u8], budget: &Budget) -> Result<[u8; 8], Stop> {
    let pieces: Vec<&[u8]> = bytes[CHECKSUM.end..].chunks(PIECE).collect();
    let (next, sum) = (AtomicUsize::new(0), AtomicU64::new(0));
    together(budget.threads().min(pieces.len()), || {
        loop {
            let index = next.fetch_add(1, Relaxed);
            let Some(piece) = pieces.get(index) else {
                return Ok(());
            };
            budget.check()?;
            sum.fetch_add(xxh3_64_with_seed(piece, key ^ index as u64), Relaxed);
        }
    })?;
    Ok(sum.into_inner().to_ne_bytes())
}
