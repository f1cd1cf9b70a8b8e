//! The container that saves and recordings share: a signature, a version, and checked blocks.
//!
//! A block's head has a checksum of its own, so a damaged length is not taken for a missing end.
//! Each continues from the one before, so blocks cannot be lost or swapped unnoticed.

use std::io::{self, Read, Write};

use phalanx_ecs::state::{ReadError, Source};

use super::SaveError;

/// The newest version of the format. Every earlier one must stay readable.
const VERSION: u32 = 1;
/// A tag, a length, and the checksums of the payload and of the head.
const HEAD: usize = 20;
/// The most memory that is reserved for a payload before its bytes have arrived.
const TRUSTED_LENGTH: u64 = 1 << 16;

/// Names what a block holds. A reader passes over an unknown one that starts in lower case.
pub(super) type Tag = [u8; 4];

/// The last block of a whole file.
pub(super) const END: Tag = *b"END.";

/// A sort of file.
#[derive(Clone, Copy)]
pub(super) struct Format {
    pub(super) name: &'static str,
    /// The high bit and the line ending give away a transfer as text.
    pub(super) signature: [u8; 8],
}

pub(super) struct Writer<W> {
    pub(super) out: W,
    chain: u32,
}

impl<W: Write> Writer<W> {
    pub(super) fn new(format: Format, mut out: W) -> io::Result<Self> {
        let opening = [&format.signature[..], &VERSION.to_le_bytes()].concat();
        out.write_all(&opening)?;
        Ok(Self { out, chain: checksum(0, &opening) })
    }

    /// Writes one block, whose payload is these pieces.
    pub(super) fn block(&mut self, tag: Tag, pieces: &[&[u8]]) -> io::Result<()> {
        let length: u64 = pieces.iter().map(|piece| piece.len() as u64).sum();
        let sum = pieces.iter().fold(0, |sum, piece| checksum(sum, piece));
        let mut head = [&tag[..], &length.to_le_bytes(), &sum.to_le_bytes()].concat();
        self.chain = checksum(self.chain, &head);
        head.extend(self.chain.to_le_bytes());
        self.out.write_all(&head)?;
        pieces.iter().try_for_each(|piece| self.out.write_all(piece))
    }
}

pub(super) struct Reader<R> {
    input: R,
    chain: u32,
    /// How many bytes have been read.
    pub(super) offset: u64,
}

impl<R: Read> Reader<R> {
    pub(super) fn new(format: Format, input: R) -> Result<Self, SaveError> {
        let mut reader = Self { input, chain: 0, offset: 0 };
        let opening = reader.up_to(12)?;
        if !format.signature.starts_with(&opening[..opening.len().min(8)]) {
            return Err(SaveError::Foreign(format.name));
        }
        reader.chain = checksum(0, &opening);
        match opening.get(8..12).map(number).ok_or(SaveError::Truncated)? {
            0 => Err(SaveError::damaged("its version is 0")),
            version if version > VERSION.into() => {
                Err(SaveError::Newer(format!("version {version} of the format")))
            }
            _ => Ok(reader),
        }
    }

    /// The next block with one of the `known` tags, or `None` at the [`END`].
    pub(super) fn next(&mut self, known: &[Tag]) -> Result<Option<(Tag, Vec<u8>)>, SaveError> {
        loop {
            match self.block()? {
                (END, _) if self.up_to(1)?.is_empty() => return Ok(None),
                (END, _) => return Err(SaveError::damaged("there is more after its end")),
                (tag, payload) if known.contains(&tag) => return Ok(Some((tag, payload))),
                (tag, _) if tag[0].is_ascii_lowercase() => {}
                (tag, _) => return Err(SaveError::Newer(format!("a `{}`", tag.escape_ascii()))),
            }
        }
    }

    fn block(&mut self) -> Result<(Tag, Vec<u8>), SaveError> {
        let start = self.offset;
        let head: [u8; HEAD] = self.up_to(HEAD as u64)?.try_into().or(Err(SaveError::Truncated))?;
        self.chain = checksum(self.chain, &head[..16]);
        if u64::from(self.chain) != number(&head[16..]) {
            return Err(self.blame(start, &head));
        }
        let length = number(&head[4..12]);
        let payload = self.up_to(length)?;
        if (payload.len() as u64) < length {
            return Err(SaveError::Truncated);
        }
        if u64::from(checksum(0, &payload)) != number(&head[12..16]) {
            return Err(self.blame(start, &payload));
        }
        Ok(([head[0], head[1], head[2], head[3]], payload))
    }

    /// After a power cut, what had not reached the disk can read as zeros up to the file's end.
    fn blame(&mut self, start: u64, failed: &[u8]) -> SaveError {
        let (mut blank, mut more) = (failed.last() == Some(&0), false);
        while blank && let Ok(rest @ [_, ..]) = self.up_to(TRUSTED_LENGTH).as_deref() {
            (blank, more) = (rest.iter().all(|&byte| byte == 0), true);
        }
        match blank && more {
            true => SaveError::Truncated,
            false => SaveError::Damaged(format!("the block at byte {start} fails its checksum")),
        }
    }

    /// Memory grows only as the bytes arrive.
    fn up_to(&mut self, length: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(length.min(TRUSTED_LENGTH) as usize);
        self.offset += self.input.by_ref().take(length).read_to_end(&mut bytes)? as u64;
        Ok(bytes)
    }
}

fn checksum(earlier: u32, bytes: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(earlier);
    hasher.update(bytes);
    hasher.finalize()
}

fn number(little_endian: &[u8]) -> u64 {
    little_endian.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

/// Decodes a payload that holds no symbols. Later releases may append to one, so it can be longer.
pub(super) fn decode<T>(
    payload: &[u8],
    read: impl FnOnce(&mut Source<'_>) -> Result<T, ReadError>,
) -> Result<T, SaveError> {
    Ok(read(&mut Source::new(payload, &Default::default()))?)
}
