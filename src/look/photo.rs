//! A picture in pixels, made fit to publish.
//!
//! A page is published, so its picture must not tell where, when or by whom it was taken. All
//! metadata but the orientation and the colour profile is left out. The pixels are never decoded,
//! so they lose nothing, and an animation still plays.

use exif::experimental::Writer;
use exif::{In, Reader, Tag};
use img_parts::jpeg::{JpegSegment, markers};
use img_parts::png::PngChunk;
use img_parts::riff::RiffChunk;
use img_parts::{Bytes, DynImage, ImageEXIF, ImageICC};

use super::asset::{address, has_signature};
use crate::error::{Error, Result};

/// A whole image without its metadata, or `None` if the image is damaged.
type Cleaner = fn(&[u8]) -> Option<Vec<u8>>;

/// The kinds of image that every browser shows, by the bytes at an offset in the file.
const KINDS: [(&str, usize, &[u8], Cleaner); 6] = [
    ("jpeg", 0, b"\xff\xd8\xff", clean_parts),
    ("png", 0, b"\x89PNG\r\n\x1a\n", clean_parts),
    ("webp", 8, b"WEBP", clean_parts),
    ("gif", 0, b"GIF8", clean_gif),
    ("avif", 4, b"ftypavif", clean_avif),
    ("avif", 4, b"ftypavis", clean_avif),
];

/// The chunks that hold pixels, colours and frames.
const PNG_CHUNKS: [&[u8; 4]; 13] = [
    b"IHDR", b"PLTE", b"IDAT", b"IEND", b"tRNS", b"gAMA", b"cHRM", b"sRGB", b"iCCP", b"cICP",
    b"acTL", b"fcTL", b"fdAT",
];
const WEBP_CHUNKS: [&[u8; 4]; 7] = [b"VP8 ", b"VP8L", b"VP8X", b"ALPH", b"ICCP", b"ANIM", b"ANMF"];

/// An image that a browser can show.
#[derive(Clone, Debug)]
pub struct Photo {
    pub(super) name: String,
    /// The image as a `data:` address.
    pub(super) address: String,
}

impl Photo {
    /// The image in the bytes of a JPEG, PNG, GIF, WebP or AVIF file, which messages call `name`.
    /// It keeps no metadata but its orientation and its colour profile.
    pub fn new(bytes: &[u8], name: &str) -> Result<Self> {
        let is_its = |&(_, offset, signature, _): &(&str, usize, &[u8], Cleaner)| {
            has_signature(bytes, offset, signature)
        };
        let Some((kind, .., clean)) = KINDS.into_iter().find(is_its) else {
            return Err(Error::new(format!("{name} is not an image that a browser can show"))
                .fix("save it as JPEG, PNG, GIF, WebP or AVIF"));
        };
        let bytes = clean(bytes).ok_or_else(|| {
            Error::new(format!("{name} is cut short or damaged")).fix("copy it or save it again")
        })?;
        Ok(Self { name: name.to_owned(), address: address(&format!("image/{kind}"), &bytes) })
    }
}

fn clean_parts(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut image = DynImage::from_bytes(Bytes::copy_from_slice(bytes)).ok()??;
    let orientation = image.exif().and_then(|exif: Bytes| orientation_alone(&exif));
    match &mut image {
        DynImage::Jpeg(jpeg) => {
            let profile = jpeg.icc_profile();
            // Adobe's segment says how the colours are coded.
            let is_metadata = |marker: u8| {
                matches!(marker, markers::APP0..=markers::APP13 | markers::APP15 | markers::COM)
            };
            jpeg.segments_mut().retain(|segment: &JpegSegment| !is_metadata(segment.marker()));
            // Phones put further images and videos, with metadata of their own, after the end.
            let scan = jpeg.segments_mut().pop().filter(JpegSegment::has_entropy)?;
            let (header, whole) = (scan.len(), scan.clone().encoder().bytes());
            let end = find(&whole[header..], &[markers::P, markers::EOI])? + header + 2;
            let (contents, entropy) = (scan.contents().clone(), whole.slice(header..end));
            jpeg.segments_mut().push(JpegSegment::new_with_entropy(
                markers::SOS,
                contents,
                entropy,
            ));
            jpeg.set_icc_profile(profile);
        }
        DynImage::Png(png) => {
            png.chunk_by_type(*b"IEND")?;
            png.chunks_mut().retain(|chunk: &PngChunk| PNG_CHUNKS.contains(&&chunk.kind()));
        }
        DynImage::WebP(webp) => {
            webp.chunks_mut().retain(|chunk: &RiffChunk| WEBP_CHUNKS.contains(&&chunk.id()));
        }
    }
    image.set_exif(orientation.map(Bytes::from));
    Some(image.encoder().bytes().into())
}

/// Exif data that holds only the orientation that `exif` does.
fn orientation_alone(exif: &[u8]) -> Option<Vec<u8>> {
    let read = Reader::new().continue_on_error(true).read_raw(exif.to_vec());
    let exif = read.or_else(|error: exif::Error| error.distill_partial_result(drop)).ok()?;
    let (mut writer, mut bytes) = (Writer::new(), std::io::Cursor::new(Vec::new()));
    writer.push_field(exif.get_field(Tag::Orientation, In::PRIMARY)?);
    writer.write(&mut bytes, false).ok()?;
    Some(bytes.into_inner())
}

/// Copies the frames, still compressed, and nothing else.
fn clean_gif(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    let mut decoder = options.read_info(bytes).ok()?;
    let palette = decoder.global_palette().unwrap_or_default();
    let mut encoder =
        gif::Encoder::new(Vec::new(), decoder.width(), decoder.height(), palette).ok()?;
    encoder.set_repeat(decoder.repeat()).ok()?;
    while let Some(frame) = decoder.read_next_frame().ok()? {
        encoder.write_lzw_pre_encoded_frame(frame).ok()?;
    }
    encoder.into_inner().ok()
}

/// Blanks the Exif and XMP data where they stand, since all else is found by its offset. The
/// orientation is a property of its own.
fn clean_avif(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut rest = bytes;
    while !rest.is_empty() {
        // Each box begins with its length: 0 for all the rest, and 1 where a longer field follows.
        let length = match u32::from_be_bytes(*rest.first_chunk()?) {
            0 => rest.len() as u64,
            1 => u64::from_be_bytes(*rest.get(8..)?.first_chunk()?),
            length => length.into(),
        };
        rest = rest.get(usize::try_from(length).ok().filter(|&length| length >= 8)?..)?;
    }
    let mut clean = bytes.to_vec();
    let read =
        Reader::new().continue_on_error(true).read_from_container(&mut std::io::Cursor::new(bytes));
    if let Ok(exif) = read.or_else(|error: exif::Error| error.distill_partial_result(drop)) {
        /// Its first bytes mark it as Exif, and readers look for them.
        const HEADER: usize = 8;
        blank(&mut clean, exif.buf(), &[], HEADER);
    }
    blank(&mut clean, b"<rdf:RDF", b"</rdf:RDF>", 0);
    Some(clean)
}

/// Wipes every stretch of `bytes` from `start` to `end`, but for the first `kept` bytes of each.
fn blank(mut bytes: &mut [u8], start: &[u8], end: &[u8], kept: usize) {
    while let Some(from) = find(bytes, start) {
        let after = from + start.len();
        let to = find(&bytes[after..], end).map_or(after, |gap: usize| after + gap + end.len());
        bytes[to.min(from + kept)..to].fill(if end.is_empty() { 0 } else { b' ' });
        bytes = &mut bytes[to..];
    }
}

fn find(bytes: &[u8], wanted: &[u8]) -> Option<usize> {
    bytes.windows(wanted.len().max(1)).position(|window: &[u8]| window == wanted)
}

#[cfg(test)]
mod tests {
    use base64::prelude::{BASE64_STANDARD, Engine};

    use super::*;

    const SECRET: &[u8] = b"SECRET";
    /// Exif data that says "turned a quarter", and holds [`SECRET`] as the camera's make.
    const EXIF: &[u8] = b"MM\0*\0\0\0\x08\0\x02\x01\x0f\0\x02\0\0\0\x07\0\0\0\x26\
        \x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0SECRET\0\0";
    const XMP: &[u8] = b"<x:xmpmeta><rdf:RDF>SECRET</rdf:RDF></x:xmpmeta>";

    fn jpeg() -> Vec<u8> {
        let segment = |marker: u8, contents: &[u8]| {
            [&[0xff, marker], &(contents.len() as u16 + 2).to_be_bytes(), contents].concat()
        };
        let exif = segment(0xe1, &[b"Exif\0\0", EXIF].concat());
        let segments = [exif, segment(0xe1, XMP), segment(0xfe, SECRET), segment(0xda, b"scan")];
        [b"\xff\xd8", &segments.concat()[..], b"PIXELS\xff\xd9"].concat()
    }

    fn png() -> Vec<u8> {
        let chunks: [(&[u8; 4], &'static [u8]); 5] = [
            (b"IHDR", &[1; 13]),
            (b"eXIf", EXIF),
            (b"iTXt", XMP),
            (b"IDAT", b"PIXELS"),
            (b"IEND", b""),
        ];
        let chunks = chunks.map(|(kind, data)| PngChunk::new(*kind, data.into()).encoder().bytes());
        [b"\x89PNG\r\n\x1a\n", &chunks.concat()[..]].concat()
    }

    fn webp() -> Vec<u8> {
        let chunk =
            |id: &[u8], data: &[u8]| [id, &(data.len() as u32).to_le_bytes(), data].concat();
        let chunks = [
            chunk(b"VP8X", &[0; 10]),
            chunk(b"VP8 ", b"PIXELS"),
            chunk(b"EXIF", EXIF),
            chunk(b"XMP ", XMP),
        ];
        chunk(b"RIFF", &[b"WEBP", &chunks.concat()[..]].concat())
    }

    fn gif() -> Vec<u8> {
        b"GIF89a\x01\0\x01\0\x80\0\0PIXELS!\xfe\x06SECRET\0,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;"
            .into()
    }

    /// An animation, whose Exif data is item 1.
    fn avif() -> Vec<u8> {
        let boxed = |kind: &[u8], data: &[u8]| {
            [&(data.len() as u32 + 8).to_be_bytes(), kind, data].concat()
        };
        let start = boxed(b"ftyp", b"avis\0\0\0\0mif1");
        let data = boxed(b"mdat", &[b"\0\0\0\0", EXIF, XMP, b"PIXELS"].concat());
        let extent = [start.len() as u32 + 8, EXIF.len() as u32 + 4].map(u32::to_be_bytes).concat();
        let places =
            boxed(b"iloc", &[b"\0\0\0\0\x44\0\0\x01\0\x01\0\0\0\x01", &extent[..]].concat());
        let item = boxed(b"infe", b"\x02\0\0\0\0\x01\0\0Exif\0");
        let items = boxed(b"iinf", &[b"\0\0\0\0\0\x01", &item[..]].concat());
        [start, data, boxed(b"meta", &[vec![0; 4], places, items].concat())].concat()
    }

    #[test]
    fn a_photo_keeps_its_pixels_and_its_orientation_and_tells_nothing_else() {
        let with_a_trailer = [&jpeg()[..], SECRET].concat();
        let kinds = [
            ("jpeg", with_a_trailer),
            ("png", png()),
            ("webp", webp()),
            ("gif", gif()),
            ("avif", avif()),
        ];
        for (kind, bytes) in kinds {
            let address = Photo::new(&bytes, kind).unwrap().address;
            let encoded = address.strip_prefix(&format!("data:image/{kind};base64,")).unwrap();
            let clean = BASE64_STANDARD.decode(encoded).unwrap();
            assert!(find(&clean, b"PIXELS").is_some() && find(&clean, SECRET).is_none(), "{kind}");
            let is_turned = find(&clean, b"\x01\x12\0\x03\0\0\0\x01\0\x06").is_some();
            assert_eq!(is_turned, !matches!(kind, "gif" | "avif"), "{kind}");
        }
    }

    #[test]
    fn a_photo_that_is_cut_short_is_refused() {
        for bytes in [jpeg(), png(), webp(), gif(), avif()] {
            for lost in [3, 12] {
                let error = Photo::new(&bytes[..bytes.len() - lost], "it").unwrap_err();
                assert!(error.to_string().contains("cut short"), "{bytes:?}");
            }
        }
    }
}
