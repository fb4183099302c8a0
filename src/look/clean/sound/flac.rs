//! FLAC: blocks of metadata, of which a decoder needs only the first, and then frames.

use super::ends_the_frames;
use crate::look::clean::number_at;

/// The flag in a block's first byte that says that the frames come next.
pub(super) const LAST_BLOCK: u8 = 0x80;

/// The length of the first block's body, which has the rate, the channels and the length of the sound.
const STREAM_INFO: u8 = 34;

/// At most this much may follow the last sound frame, where it is no known tag: a frame that was cut
/// short, say. More than that is music after a damaged frame, which must not vanish in silence.
const MOST_LEFT_OVER: usize = 1 << 16;

pub(super) fn clean(bytes: &[u8]) -> Option<Vec<u8>> {
    let stream_info = bytes.get(8..)?.get(..STREAM_INFO.into())?;
    let mut rest = &bytes[4..];
    loop {
        let block = rest.split_off(..4 + number_at(rest, 1, 3)?)?;
        if block[0] & LAST_BLOCK != 0 {
            let header = [LAST_BLOCK, 0, 0, STREAM_INFO];
            return Some([b"fLaC", &header[..], stream_info, frames(rest)?].concat());
        }
    }
}

/// The frames that `bytes` begin with. A frame does not tell its length, but it ends in its own CRC, so
/// the CRC of all the bytes so far is zero at the end of each.
fn frames(bytes: &[u8]) -> Option<&[u8]> {
    let (mut crc, mut end) = (0, 0);
    for (index, &byte) in bytes.iter().enumerate() {
        crc = crc_16(crc, byte);
        let (before, rest) = bytes.split_at(index + 1);
        if crc == 0 && ends_the_frames(rest) {
            return Some(before);
        } else if crc == 0 && matches!(rest, [0xff, 0xf8 | 0xf9, ..]) {
            end = before.len();
        }
    }
    (bytes.len() - end <= MOST_LEFT_OVER).then(|| &bytes[..end])
}

/// Adds a byte to a CRC with the polynomial x^16 + x^15 + x^2 + 1.
fn crc_16(crc: u16, byte: u8) -> u16 {
    let shift = |crc: u16, _| (crc << 1) ^ if crc >> 15 == 1 { 0x8005 } else { 0 };
    (0..8).fold(crc ^ (u16::from(byte) << 8), shift)
}
