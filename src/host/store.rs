//! Read-only arrays in one span of memory, laid out as they are in a cache file.
//!
//! | bytes | hold |
//! | --- | --- |
//! | 0 to 16 | the signature |
//! | 16 to 24 | a checksum of all that follows |
//! | 24 to 256 | a title, for listings |
//! | 256 to 4096 | the start and length of each array |
//! | the rest | the arrays, each starting on a cache line |
//!
//! Numbers are in the machine's byte order. The checksum is seeded with a key that stands for what
//! the arrays should be, so it fails for a damaged file and for a sound one made for something
//! else. Anyone can compute it, though, so it does not excuse a reader from checking what it reads.

use std::fs::File;
use std::io::Read;
use std::ops::Range;

use bytemuck::Pod;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Budget;
use super::platform::{self, Pages};
use crate::outcome::Stop;

/// Change the number whenever the same key would give different bytes. A test pins them.
const SIGNATURE: &[u8; 16] = b"movegraph table6";
const CHECKSUM: Range<usize> = 16..24;
const TITLE: Range<usize> = 24..256;
const EXTENTS: Range<usize> = 256..HEADER_BYTES;
const HEADER_BYTES: usize = 4096;

const CACHE_LINE: usize = 64;

/// Also how much is copied or summed between two looks at the budget.
const HUGE_PAGE: usize = 2 << 20;

/// A file of the cache, open for reading.
pub(crate) type TableFile = File;

/// Where an array starts, and its length, in bytes.
type Extent = [u64; 2];

/// Read-only arrays, known by their numbers. There is always a whole header.
pub(crate) struct Store(Pages);

impl Store {
    /// Copies `arrays`, of which the header has room for 240.
    pub(crate) fn new(
        key: u64,
        title: &str,
        arrays: &[&[u8]],
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut extents: Vec<Extent> = Vec::new();
        let mut length = HEADER_BYTES;
        for array in arrays {
            extents.push([length as u64, array.len() as u64]);
            length += array.len().next_multiple_of(CACHE_LINE);
        }
        if length > HUGE_PAGE {
            length = length.next_multiple_of(HUGE_PAGE);
        }
        let pages = platform::new_pages(length, |bytes: &mut [u8]| {
            copy_prefix(&mut bytes[..CHECKSUM.start], SIGNATURE);
            copy_prefix(&mut bytes[TITLE], title.as_bytes());
            copy_prefix(&mut bytes[EXTENTS], bytemuck::cast_slice(&extents));
            for (array, &[start, _]) in arrays.iter().zip(&extents) {
                let pages = bytes[start as usize..].chunks_mut(HUGE_PAGE);
                for (page, contents) in pages.zip(array.chunks(HUGE_PAGE)) {
                    budget.check()?;
                    copy_prefix(page, contents);
                }
            }
            write_checksum(key, bytes, budget)
        })?;
        pages.map(Self).ok_or(Stop::Memory { needed: length as u64 })
    }

    /// Maps `file`, or returns `None` if its signature or its checksum under `key` is wrong.
    pub(crate) fn open(key: u64, file: &TableFile, budget: &Budget) -> Result<Option<Self>, Stop> {
        // SAFETY: a map is sound while nobody writes to its file. The engine writes a table file
        // once, under another name, and afterwards only renames over it or unlinks it.
        let Ok(bytes) = (unsafe { platform::map_file(file) }) else {
            let needed = file.metadata().map_or(0, |metadata| metadata.len());
            return Err(Stop::Memory { needed });
        };
        let is_intact = bytes.len() >= HEADER_BYTES
            && bytes.starts_with(SIGNATURE)
            && bytes[CHECKSUM] == checksum(key, &bytes, budget)?;
        Ok(is_intact.then_some(Self(bytes)))
    }

    /// The title in a file that has the right signature. Nothing else is checked.
    pub(crate) fn title(mut file: TableFile) -> Option<String> {
        let mut header = [0; TITLE.end];
        file.read_exact(&mut header).ok()?;
        let title = String::from_utf8_lossy(&header[TITLE]).replace(char::is_control, "");
        header.starts_with(SIGNATURE).then_some(title)
    }

    /// The contents of its file.
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// An array, if the header puts it within the store, aligned, and made of whole `T`s.
    pub(crate) fn array<T: Pod>(&self, number: usize) -> Option<&[T]> {
        let extents: &[Extent] = bytemuck::cast_slice(&self.0[EXTENTS]);
        let &[start, length] = extents.get(number)?;
        let start = usize::try_from(start).ok()?;
        let length = usize::try_from(length).ok()?;
        bytemuck::try_cast_slice(self.0.get(start..)?.get(..length)?).ok()
    }
}

/// Makes the checksum in `bytes` agree with the rest of them.
pub(crate) fn write_checksum(key: u64, bytes: &mut [u8], budget: &Budget) -> Result<(), Stop> {
    let checksum = checksum(key, bytes, budget)?;
    bytes[CHECKSUM].copy_from_slice(&checksum);
    Ok(())
}

/// The sum of the pages' hashes, so that threads can share the work. A page's seed depends on its
/// number, so swapping two pages changes the sum.
fn checksum(key: u64, bytes: &[u8], budget: &Budget) -> Result<[u8; 8], Stop> {
    let hash = |_: &mut (), (number, page): (usize, &[u8])| {
        budget.check()?;
        Ok(xxh3_64_with_seed(page, key ^ number as u64))
    };
    let hashes = budget.share(bytes[CHECKSUM.end..].chunks(HUGE_PAGE).enumerate(), || (), hash)?;
    Ok(hashes.into_iter().fold(0, u64::wrapping_add).to_ne_bytes())
}

/// Copies as much of `from` as fits to the start of `to`.
fn copy_prefix(to: &mut [u8], from: &[u8]) {
    let length = from.len().min(to.len());
    to[..length].copy_from_slice(&from[..length]);
}
