//! The chunks of WAV and WebP files. Each is a name, a little-endian length, and a body that is padded
//! to an even length.

/// The name and body of each chunk in `bytes`. The last body may be shorter than its length says,
/// since a program that writes to a pipe cannot know that length.
pub(super) fn chunks(mut bytes: &[u8]) -> impl Iterator<Item = (&[u8; 4], &[u8])> {
    std::iter::from_fn(move || {
        let (name, rest) = bytes.split_first_chunk()?;
        let (length, rest) = rest.split_first_chunk()?;
        let body = &rest[..rest.len().min(u32::from_le_bytes(*length) as usize)];
        bytes = rest.get(body.len().next_multiple_of(2)..).unwrap_or_default();
        Some((name, body))
    })
}

pub(super) fn chunk(name: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [name, &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat()
}
