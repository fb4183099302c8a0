//! JPEG: segments that each begin with a marker, and coded pixels after the header of each scan.
//! A progressive picture has many scans, and metadata may stand between any two.

use img_parts::jpeg::markers::{
    APP1, APP2, APP14, DNL, DQT, DRI, EOI, P, RST0, RST7, SOF0, SOF15, SOI, SOS,
};

use super::orientation_alone;
use crate::look::clean::number_at;

const EXIF: &[u8] = b"Exif\0\0";

/// The length of Adobe's segment, which says how the colours are coded.
const ADOBE_LENGTH: usize = 12;

/// The picture up to its end marker. Phones put further pictures and videos after that.
pub(super) fn clean(bytes: &[u8]) -> Option<Vec<u8>> {
    let (mut cleaned, mut rest, mut has_scan) = (vec![P, SOI], &bytes[2..], false);
    loop {
        rest = &rest[next_marker(rest)?..];
        let marker = rest[1];
        if marker == EOI {
            cleaned.extend([P, EOI]);
            return has_scan.then_some(cleaned);
        }
        let (segment, after) = rest.split_at_checked(2 + number_at(rest, 2, 2)?)?;
        let body = segment.get(4..)?;
        rest = after;
        match marker {
            SOS => {
                cleaned.extend(segment);
                cleaned.extend(rest.split_off(..next_marker(rest)?)?);
                has_scan = true;
            }
            // The markers of frames have those of the coding tables among them.
            SOF0..=SOF15 | DQT | DNL | DRI => cleaned.extend(segment),
            APP2 if body.starts_with(b"ICC_PROFILE\0") => cleaned.extend(segment),
            APP14 if body.starts_with(b"Adobe") => {
                cleaned.extend(new_segment(APP14, body.get(..ADOBE_LENGTH)?));
            }
            APP1 => {
                if let Some(orientation) = body.strip_prefix(EXIF).and_then(orientation_alone) {
                    cleaned.extend(new_segment(APP1, &[EXIF, &orientation].concat()));
                }
            }
            _ => {}
        }
    }
}

/// Where the next segment begins. Among pixels, `FF 00` is a plain byte, `FF FF` is padding, and a
/// restart marker belongs to its scan.
fn next_marker(bytes: &[u8]) -> Option<usize> {
    bytes.windows(2).position(|pair| pair[0] == P && !matches!(pair[1], 0 | P | RST0..=RST7))
}

fn new_segment(marker: u8, body: &[u8]) -> Vec<u8> {
    [&[P, marker], &(body.len() as u16 + 2).to_be_bytes(), body].concat()
}
