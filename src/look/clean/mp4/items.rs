//! The items of an AVIF file. Some are pictures, and the others are metadata such as Exif and XMP.

use std::collections::BTreeSet;
use std::ops::Range;

use super::boxes::Mp4Box;
use crate::look::clean::number_at;

/// The types of coded pixels, and of pictures that are put together from others.
const PICTURES: [&[u8]; 6] = [b"av01", b"grid", b"iovl", b"iden", b"tmap", b"sato"];

/// An entry in the list of items.
struct Entry {
    id: usize,
    is_picture: bool,
    /// Where its type stands in its body. Its name follows that.
    type_offset: usize,
}

impl Entry {
    fn read(entry: Mp4Box) -> Option<Self> {
        let id_width = if *entry.body.first()? < 3 { 2 } else { 4 };
        let type_offset = 6 + id_width;
        let is_picture = PICTURES.contains(&entry.body.get(type_offset..type_offset + 4)?);
        Some(Self { id: number_at(entry.body, 4, id_width)?, is_picture, type_offset })
    }
}

/// The length of the fields before the entries in the list of items.
pub(super) fn list_fields(list: Mp4Box) -> usize {
    if list.body.first() == Some(&0) { 6 } else { 8 }
}

/// How many bytes of an entry to keep. Every item loses its name. Metadata also loses its type, so that
/// decoders pass over it.
pub(super) fn kept_of_entry(entry: Mp4Box) -> usize {
    Entry::read(entry).map_or(0, |entry| entry.type_offset + if entry.is_picture { 4 } else { 0 })
}

/// Where the data of the pictures in `meta` lies, by its `iloc` box (ISO/IEC 14496-12, 8.11.3).
pub(super) fn pixels(meta: Mp4Box) -> Option<Vec<Range<usize>>> {
    let child = |kind: &[u8; 4]| meta.children(4).find(|child| child.kind == kind);
    // An animation need not have any items.
    let Some(list) = child(b"iinf") else { return Some(Vec::new()) };
    let entries = list.children(list_fields(list)).filter_map(Entry::read);
    let pictures: BTreeSet<usize> =
        entries.filter(|entry| entry.is_picture).map(|entry| entry.id).collect();
    let inline_data = child(b"idat");

    let mut rest = child(b"iloc")?.body;
    let mut read = |width: usize| number_at(rest.split_off(..width)?, 0, width);
    let (version, _flags, widths) = (read(1)?, read(3)?, read(2)?);
    let [offset_width, length_width, base_width, index_width] =
        [12, 8, 4, 0].map(|shift| (widths >> shift) & 15);
    let id_width = if version < 2 { 2 } else { 4 };
    let (method_width, index_width) = if version == 0 { (0, 0) } else { (2, index_width) };
    let mut extents = Vec::new();
    for _ in 0..read(id_width)? {
        let (id, method, _reference) = (read(id_width)?, read(method_width)?, read(2)?);
        let origin = if method == 1 { inline_data?.content().start } else { 0 };
        let base = origin.checked_add(read(base_width)?)?;
        for _ in 0..read(2)? {
            let (_index, offset) = (read(index_width)?, read(offset_width)?);
            // A length of 0 would mean the whole file, with its metadata.
            let length = read(length_width).filter(|&length| length > 0)?;
            let start = base.checked_add(offset)?;
            if pictures.contains(&id) {
                extents.push(start..start.checked_add(length)?);
            }
        }
    }
    Some(extents)
}
