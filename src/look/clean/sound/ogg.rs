//! Ogg: streams of packets. In a stream of Vorbis, Opus or FLAC, the second packet holds the comments.
//! It must be there, so it becomes an empty one. Other streams, such as a cover as video, are left out.

use std::collections::BTreeMap;
use std::io::Cursor;

use ogg::{Packet, PacketReader, PacketWriteEndInfo, PacketWriter};

use super::flac::LAST_BLOCK;
use crate::look::clean::Flaw;

/// The length of the encoder's name, and the number of comments.
const NO_COMMENTS: &[u8] = &[0; 8];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Codec {
    Vorbis,
    Opus,
    Flac,
}

impl Codec {
    fn of(first_packet: &[u8]) -> Option<Self> {
        let signatures: [(&[u8], Self); 3] =
            [(b"\x01vorbis", Self::Vorbis), (b"OpusHead", Self::Opus), (b"\x7fFLAC", Self::Flac)];
        let found = signatures.into_iter().find(|(start, _)| first_packet.starts_with(start));
        found.map(|(_, codec)| codec)
    }

    fn empty_comments(self) -> Vec<u8> {
        match self {
            Self::Vorbis => [b"\x03vorbis", NO_COMMENTS, b"\x01"].concat(),
            Self::Opus => [b"OpusTags", NO_COMMENTS].concat(),
            Self::Flac => [&[LAST_BLOCK | 4, 0, 0, 8], NO_COMMENTS].concat(),
        }
    }
}

pub(super) fn clean(bytes: &[u8]) -> Result<Vec<u8>, Flaw> {
    let mut reader = PacketReader::new(Cursor::new(bytes));
    let mut writer = PacketWriter::new(Vec::new());
    // By serial number: each stream of sound that has begun and not ended, and its packets so far.
    let mut streams: BTreeMap<u32, (Codec, usize)> = BTreeMap::new();
    loop {
        let mut packet = match reader.read_packet() {
            Ok(Some(packet)) => packet,
            Err(_) if !streams.is_empty() || writer.inner().is_empty() => {
                return Err(Flaw::Damaged);
            }
            // A recording may stop with no mark of its end, but not before its first sound.
            Ok(None) if streams.values().any(|&(_, count)| count <= 2) => {
                return Err(Flaw::Damaged);
            }
            // Whatever follows the last stream is no part of the sound.
            Ok(None) | Err(_) => break,
        };
        let (serial, granule) = (packet.stream_serial(), packet.absgp_page());
        if packet.first_in_stream() {
            streams.extend(Codec::of(&packet.data).map(|codec| (serial, (codec, 0))));
        }
        let Some((codec, count)) = streams.get_mut(&serial) else { continue };
        *count += 1;
        let mut end = end_of(&packet);
        match (*codec, *count) {
            // FLAC's first packet counts the blocks of metadata, which then have a packet each.
            (Codec::Flac, 1) => {
                packet.data.get_mut(7..9).ok_or(Flaw::Damaged)?.copy_from_slice(&[0, 1]);
            }
            (_, 2) => (packet.data, end) = (codec.empty_comments(), PacketWriteEndInfo::EndPage),
            (Codec::Flac, _) if packet.data.first().is_some_and(|&first| first != 0xff) => continue,
            _ => {}
        }
        if packet.last_in_stream() {
            streams.remove(&serial);
        }
        writer.write_packet(packet.data, serial, end, granule).map_err(|_| Flaw::Damaged)?;
    }
    let unplayable = Flaw::Unplayable("sound that is not Vorbis, Opus or FLAC");
    Some(writer.into_inner()).filter(|cleaned| !cleaned.is_empty()).ok_or(unplayable)
}

/// Pages end where they did, since each tells the time at its end.
fn end_of(packet: &Packet) -> PacketWriteEndInfo {
    if packet.last_in_stream() {
        PacketWriteEndInfo::EndStream
    } else if packet.last_in_page() {
        PacketWriteEndInfo::EndPage
    } else {
        PacketWriteEndInfo::NormalPacket
    }
}
