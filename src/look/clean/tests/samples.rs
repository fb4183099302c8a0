//! Tiny files of each format, with `SECRET` wherever metadata can stand and `MEDIA!` for pixels or samples.

use img_parts::png::PngChunk;
use ogg::{PacketWriteEndInfo, PacketWriter};

use crate::look::clean::riff::chunk;

pub(super) const SECRET: &[u8] = b"SECRET";
pub(super) const MEDIA: &[u8] = b"MEDIA!";

/// Exif data that says "turned a quarter", and holds the secret as the camera's make.
const EXIF: &[u8] = b"MM\0*\0\0\0\x08\0\x02\x01\x0f\0\x02\0\0\0\x07\0\0\0\x26\
    \x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0SECRET\0\0";
const ID3V2: &[u8] = b"ID3\x03\0\0\0\0\0\x11TPE1\0\0\0\x07\0\0\0SECRET";
const END_TAGS: &[u8] = b"APETAGEX\xff\xfb\x10\0SECRETTAGSECRET";

/// It has two scans.
pub(super) fn jpeg() -> Vec<u8> {
    let segment = |marker: u8, body: &[u8]| {
        [&[0xff, marker], &(body.len() as u16 + 2).to_be_bytes(), body].concat()
    };
    let parts = [
        b"\xff\xd8".into(),
        segment(0xe1, &[b"Exif\0\0", EXIF].concat()),
        segment(0xe1, SECRET),
        segment(0xee, b"Adobe\0d\0\0\0\0\x01SECRET"),
        segment(0xda, b"scan"),
        b"first\xff\0\xff\xd0".into(),
        segment(0xfe, b"\xff\xd9SECRET"),
        segment(0xda, b"scan"),
        b"MEDIA!\xff\xd9".into(),
    ];
    parts.concat()
}

pub(super) fn png() -> Vec<u8> {
    let chunks: [(&[u8; 4], &'static [u8]); 5] =
        [(b"IHDR", &[1; 13]), (b"eXIf", EXIF), (b"iTXt", SECRET), (b"IDAT", MEDIA), (b"IEND", b"")];
    let chunks = chunks.map(|(kind, data)| PngChunk::new(*kind, data.into()).encoder().bytes());
    [b"\x89PNG\r\n\x1a\n", &chunks.concat()[..]].concat()
}

pub(super) fn webp() -> Vec<u8> {
    let frame = [vec![0; 16], chunk(b"VP8 ", MEDIA), chunk(b"note", SECRET)].concat();
    let chunks = [
        chunk(b"VP8X", &[0; 10]),
        chunk(b"ANMF", &frame),
        chunk(b"EXIF", EXIF),
        chunk(b"XMP ", SECRET),
    ];
    chunk(b"RIFF", &[b"WEBP", &chunks.concat()[..]].concat())
}

pub(super) fn gif() -> Vec<u8> {
    b"GIF89a\x01\0\x01\0\x80\0\0MEDIA!!\xfe\x06SECRET\0,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;"
        .into()
}

fn boxed(kind: &[u8; 4], parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [&(body.len() as u32 + 8).to_be_bytes(), kind, &body[..]].concat()
}

fn numbers(numbers: &[usize]) -> Vec<u8> {
    numbers.iter().flat_map(|&number| (number as u32).to_be_bytes()).collect()
}

/// Item 1 is the picture. Item 2 is Exif data, with so many bytes of padding.
pub(super) fn avif(padding: usize) -> Vec<u8> {
    let start = boxed(b"ftyp", &[b"mif1\0\0\0\0avif"]);
    let exif = [EXIF, &vec![b' '; padding], SECRET].concat();
    let offset = start.len() + 8;
    let places = [
        &b"\0\0\0\0\x44\0\0\x02\0\x01\0\0\0\x01"[..],
        &numbers(&[offset, MEDIA.len()]),
        b"\0\x02\0\0\0\x01",
        &numbers(&[offset + MEDIA.len(), exif.len()]),
    ];
    let entries = [b"\x02\0\0\0\0\x01\0\0av01SECRET\0", b"\x02\0\0\0\0\x02\0\0ExifSECRET\0"];
    let entries = entries.map(|entry| boxed(b"infe", &[entry])).concat();
    let properties = boxed(b"ipco", &[&boxed(b"udes", &[SECRET]), &boxed(b"irot", &[b"\x01"])]);
    let meta = [
        vec![0; 4],
        boxed(b"iloc", &places),
        boxed(b"iinf", &[b"\0\0\0\0\0\x02", &entries]),
        boxed(b"iprp", &[&properties]),
    ];
    [start, boxed(b"mdat", &[MEDIA, &exif]), boxed(b"meta", &[&meta.concat()])].concat()
}

/// A track with one sample of six bytes at `offset`, or with none.
fn track(handler: &[u8; 4], coding: &[u8; 4], offset: Option<usize>) -> Vec<u8> {
    let tables = [
        boxed(b"stsd", &[&numbers(&[0, 1]), &boxed(coding, &[])]),
        boxed(b"stsc", &[&numbers(&[0, 1, 1, 1, 1])]),
        boxed(b"stsz", &[&numbers(&[0, 0, 1, 6])]),
        boxed(b"stco", &[&numbers(&offset.map_or(vec![0, 0], |offset| vec![0, 1, offset]))]),
    ];
    let media = [
        boxed(b"mdhd", &[b"\0\0\0\0SECRET\0\0"]),
        boxed(b"hdlr", &[&[0; 8], handler, &[0; 12], SECRET]),
        boxed(b"minf", &[&boxed(b"stbl", &[&tables.concat()])]),
    ];
    boxed(b"trak", &[&boxed(b"mdia", &[&media.concat()]), &boxed(b"udta", &[SECRET])])
}

/// Its second track holds the title of a chapter.
pub(super) fn m4a(brand: &[u8; 4], coding: &[u8; 4]) -> Vec<u8> {
    let tracks = [track(b"soun", coding, Some(24)), track(b"text", b"text", Some(30))].concat();
    let parts = [
        boxed(b"ftyp", &[brand, &[0; 4]]),
        boxed(b"mdat", &[MEDIA, SECRET]),
        boxed(b"uuid", &[SECRET]),
        boxed(b"moov", &[&tracks, &boxed(b"udta", &[SECRET])]),
    ];
    parts.concat()
}

/// It has a track for each of `handlers`.
pub(super) fn fragmented_m4a(handlers: &[&[u8; 4]]) -> Vec<u8> {
    let tracks: Vec<u8> = handlers.iter().flat_map(|kind| track(kind, b"mp4a", None)).collect();
    let parts = [
        boxed(b"ftyp", &[b"iso5\0\0\0\0"]),
        boxed(b"moov", &[&tracks]),
        boxed(b"moof", &[&boxed(b"traf", &[&boxed(b"udta", &[SECRET])])]),
        boxed(b"mdat", &[MEDIA]),
    ];
    parts.concat()
}

/// One frame of 32 kbit/s at 44.1 kHz.
pub(super) fn mp3_frame() -> Vec<u8> {
    [b"\xff\xfb\x10\0", MEDIA, &[0; 94]].concat()
}

/// Two files, joined with their tags.
pub(super) fn mp3() -> Vec<u8> {
    [ID3V2, &[0; 5], &mp3_frame(), &mp3_frame(), END_TAGS].concat().repeat(2)
}

/// A frame that ends in its CRC.
pub(super) const FLAC_FRAME: &[u8] = b"\xff\xf8MEDIA!\x11\x19";

pub(super) fn flac(after_the_frames: &[u8]) -> Vec<u8> {
    let blocks = [b"\0\0\0\x22", &[1; 34][..], b"\x04\0\0\x06SECRET\x86\0\0\x06SECRET"].concat();
    [ID3V2, b"fLaC", &blocks, FLAC_FRAME, FLAC_FRAME, after_the_frames].concat()
}

/// A stream of these packets and then one of sound, beside a stream of video.
pub(super) fn ogg(headers: &[&[u8]]) -> Vec<u8> {
    let mut writer = PacketWriter::new(Vec::new());
    writer.write_packet(&b"\x80theoraSECRET"[..], 1, PacketWriteEndInfo::EndStream, 0).unwrap();
    for &header in headers {
        writer.write_packet(header, 2, PacketWriteEndInfo::EndPage, 0).unwrap();
    }
    writer.write_packet(FLAC_FRAME, 2, PacketWriteEndInfo::EndStream, 9).unwrap();
    writer.into_inner()
}

pub(super) fn wav(coding: u8, bits: u8) -> Vec<u8> {
    let format = [coding, 0, 1, 0, 0x40, 0x1f, 0, 0, 0x40, 0x1f, 0, 0, 1, 0, bits, 0];
    let chunks = [
        chunk(b"bext", b"SECRET."),
        chunk(b"fmt ", &format),
        chunk(b"data", MEDIA),
        chunk(b"LIST", SECRET),
    ];
    chunk(b"RIFF", &[b"WAVE", &chunks.concat()[..]].concat())
}
