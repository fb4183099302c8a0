//! WAV: of its chunks, a player needs only the format and the samples.

use crate::look::clean::{Flaw, riff};

// The codings, by their numbers in the format.
const PCM: u16 = 1;
const MICROSOFT_ADPCM: u16 = 2;
const FLOAT: u16 = 3;
const A_LAW: u16 = 6;
const MU_LAW: u16 = 7;
const IMA_ADPCM: u16 = 0x11;
/// The true number stands later in the format.
const EXTENSIBLE: u16 = 0xfffe;

/// The length of an extensible format, which is the longest.
const LONGEST_FORMAT: usize = 40;

pub(super) fn clean(bytes: &[u8]) -> Result<Vec<u8>, Flaw> {
    let body_of = |wanted: &[u8; 4]| {
        let found = riff::chunks(&bytes[12..]).find(|&(name, _)| name == wanted);
        found.map(|(_, body)| body).ok_or(Flaw::Damaged)
    };
    let format = body_of(b"fmt ")?;
    let field = |offset: usize| {
        let pair = format.get(offset..).and_then(<[u8]>::first_chunk).ok_or(Flaw::Damaged)?;
        Ok(u16::from_le_bytes(*pair))
    };
    let coding = if field(0)? == EXTENSIBLE { field(24)? } else { field(0)? };
    let bits_per_sample = field(14)?;
    match (coding, bits_per_sample) {
        (PCM, 8 | 16 | 24 | 32) | (FLOAT, 32) | (A_LAW | MU_LAW, _) => {}
        (MICROSOFT_ADPCM | IMA_ADPCM, _) => return Err(Flaw::Unplayable("ADPCM")),
        _ => return Err(Flaw::Unplayable("sound that is not PCM of 8, 16, 24 or 32 bits")),
    }
    let format = riff::chunk(b"fmt ", &format[..format.len().min(LONGEST_FORMAT)]);
    let samples = riff::chunk(b"data", body_of(b"data")?);
    Ok(riff::chunk(b"RIFF", &[b"WAVE", &format[..], &samples].concat()))
}
