//! Pictures. Of their metadata, only the orientation and the colour profile are kept.

mod css;
mod jpeg;
mod svg;
mod svg_names;

use exif::experimental::Writer;
use exif::{In, Reader, Tag};
use img_parts::png::Png;
use img_parts::riff::RiffContent;
use img_parts::webp::WebP;
use img_parts::{Bytes, ImageEXIF};

use super::mp4::{self, Format};
use super::{Cleaned, Flaw, has_at, riff};

/// The chunks that hold pixels, colours and frames.
const PNG_CHUNKS: [&[u8; 4]; 13] = [
    b"IHDR", b"PLTE", b"IDAT", b"IEND", b"tRNS", b"gAMA", b"cHRM", b"sRGB", b"iCCP", b"cICP",
    b"acTL", b"fcTL", b"fdAT",
];
const WEBP_CHUNKS: [&[u8; 4]; 7] = [b"VP8 ", b"VP8L", b"VP8X", b"ALPH", b"ICCP", b"ANIM", b"ANMF"];

/// Cleans a picture of any kind that every browser shows.
pub(in crate::look) fn picture(bytes: &[u8]) -> Result<Cleaned, Flaw> {
    picture_at(bytes, 0)
}

/// Cleans a picture that is embedded `depth` levels deep in SVG drawings.
fn picture_at(bytes: &[u8], depth: usize) -> Result<Cleaned, Flaw> {
    let (media_type, cleaned) = if bytes.starts_with(b"\xff\xd8\xff") {
        ("image/jpeg", jpeg::clean(bytes))
    } else if bytes.starts_with(b"\x89PNG\r\n\x1a\n") {
        ("image/png", clean_png(bytes))
    } else if has_at(bytes, 8, b"WEBP") {
        ("image/webp", clean_webp(bytes))
    } else if bytes.starts_with(b"GIF8") {
        ("image/gif", clean_gif(bytes))
    } else if mp4::is_avif(bytes) {
        ("image/avif", Some(mp4::clean(bytes, Format::Avif)?))
    } else {
        ("image/svg+xml", Some(svg::clean(bytes, depth)?.into_bytes()))
    };
    Ok(Cleaned { media_type, bytes: cleaned.ok_or(Flaw::Damaged)? })
}

fn clean_png(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut png = Png::from_bytes(Bytes::copy_from_slice(bytes)).ok()?;
    png.chunk_by_type(*b"IEND")?;
    let orientation = png.exif().and_then(|exif| orientation_alone(&exif));
    png.chunks_mut().retain(|chunk| PNG_CHUNKS.contains(&&chunk.kind()));
    png.set_exif(orientation.map(Bytes::from));
    Some(png.encoder().bytes().into())
}

fn clean_webp(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut webp = WebP::from_bytes(Bytes::copy_from_slice(bytes)).ok()?;
    let orientation = webp.exif().and_then(|exif| orientation_alone(&exif));
    webp.chunks_mut().retain(|chunk| WEBP_CHUNKS.contains(&&chunk.id()));
    // A frame of an animation has its place and time in 16 bytes, and then chunks of its own.
    for frame in webp.chunks_mut().iter_mut().filter(|chunk| &chunk.id() == b"ANMF") {
        let (place, parts) = frame.content().data()?.split_at_checked(16)?;
        let parts = riff::chunks(parts).filter(|(name, _)| WEBP_CHUNKS.contains(name));
        let parts = parts.flat_map(|(name, body)| riff::chunk(name, body));
        *frame.content_mut() = RiffContent::Data(place.iter().copied().chain(parts).collect());
    }
    webp.set_exif(orientation.map(Bytes::from));
    Some(webp.encoder().bytes().into())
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

/// Exif data that holds only the orientation that `exif` does.
fn orientation_alone(exif: &[u8]) -> Option<Vec<u8>> {
    let read = Reader::new().continue_on_error(true).read_raw(exif.to_vec());
    let exif = read.or_else(|error| error.distill_partial_result(drop)).ok()?;
    let turn = exif.get_field(Tag::Orientation, In::PRIMARY)?.value.get_uint(0)?;
    let value = exif::Value::Short(vec![turn.try_into().ok()?]);
    let field = exif::Field { tag: Tag::Orientation, ifd_num: In::PRIMARY, value };
    let (mut writer, mut bytes) = (Writer::new(), std::io::Cursor::new(Vec::new()));
    writer.push_field(&field);
    writer.write(&mut bytes, false).ok()?;
    Some(bytes.into_inner())
}
