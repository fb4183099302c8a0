//! MP3: frames that each tell their own length, with tags before, between or after them.

use super::{ends_the_frames, id3v2_length};

/// Kilobits a second, by the index in a frame's header, less one.
const MPEG_1_BIT_RATES: [usize; 14] =
    [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
const MPEG_2_BIT_RATES: [usize; 14] = [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];

/// MPEG-2 has half of each, and MPEG-2.5 a quarter.
const MPEG_1_SAMPLE_RATES: [usize; 3] = [44_100, 48_000, 32_000];

/// The frames alone, if there are any.
pub(super) fn clean(mut bytes: &[u8]) -> Option<Vec<u8>> {
    let mut frames = Vec::new();
    while !bytes.is_empty() {
        let length = match whole_frame(bytes) {
            Some(frame) => {
                frames.extend(frame);
                frame.len()
            }
            None => id3v2_length(bytes).unwrap_or(1),
        };
        bytes = bytes.get(length..).unwrap_or_default();
    }
    (!frames.is_empty()).then_some(frames)
}

/// The frame that `bytes` begin with. It counts only if a like frame, a tag or the end follows: the bytes
/// of a cover may look like a header, and a frame that was cut short would reach into the tag after it.
fn whole_frame(bytes: &[u8]) -> Option<&[u8]> {
    let header = Header::read(bytes)?;
    let (frame, rest) = bytes.split_at_checked(header.frame_length)?;
    let is_followed = Header::read(rest).is_some_and(|next| next.sample_rate == header.sample_rate);
    (is_followed || ends_the_frames(rest)).then_some(frame)
}

struct Header {
    sample_rate: usize,
    frame_length: usize,
}

impl Header {
    fn read(bytes: &[u8]) -> Option<Self> {
        let [0xff, format, rates, _] = *bytes.first_chunk::<4>()? else { return None };
        // Each pattern is the end of the sync word, the version, and layer III. The last bit tells of a CRC.
        let (bit_rates, samples, rate_divisor) = match format & !1 {
            0b1111_1010 => (MPEG_1_BIT_RATES, 1152, 1),
            0b1111_0010 => (MPEG_2_BIT_RATES, 576, 2),
            0b1110_0010 => (MPEG_2_BIT_RATES, 576, 4),
            _ => return None,
        };
        let bit_rate = 1000 * bit_rates.get(usize::from(rates >> 4).checked_sub(1)?)?;
        let sample_rate = MPEG_1_SAMPLE_RATES.get(usize::from((rates >> 2) & 3))? / rate_divisor;
        let padding = usize::from((rates >> 1) & 1);
        Some(Self { sample_rate, frame_length: samples / 8 * bit_rate / sample_rate + padding })
    }
}
