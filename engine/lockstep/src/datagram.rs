//! A message of ggrs on the wire. ggrs trusts what it is given, so it gets only what is checked.

use ggrs::Message;

/// No datagram is longer, and neither are the turns in one.
pub(crate) const LONGEST: usize = 1 << 16;

/// The variant's number in a message that carries turns, and where it is.
const TURNS: ([u8; 4], usize) = (2_u32.to_le_bytes(), 2);
/// Where such a message counts its players.
const PLAYERS: usize = 6;
/// Where its turns start, if that count is 2.
const PACKED_TURNS: usize = 41;
/// A variant that we never send, and that ggrs asserts it does not get.
const CHECKSUM_REPORT: [u8; 4] = 6_u32.to_le_bytes();

pub(crate) fn seal(message: &Message) -> Option<Vec<u8>> {
    let mut bytes = bincode::serialize(message).ok()?;
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    Some(bytes)
}

pub(crate) fn open(datagram: &[u8]) -> Option<Message> {
    let (bytes, sum) = datagram.split_last_chunk()?;
    let variant = bytes.get(TURNS.1..PLAYERS)?;
    if crc32fast::hash(bytes).to_le_bytes() != *sum || variant == CHECKSUM_REPORT {
        return None;
    }
    let message = bincode::deserialize(bytes).ok()?;
    let is_all_of_it = bincode::serialized_size(&message).ok()? == bytes.len() as u64;
    let is_modest = variant != TURNS.0
        || (bytes[PLAYERS..].starts_with(&2_u64.to_le_bytes())
            && unpacked_length(bytes.get(PACKED_TURNS..)?)? <= LONGEST as u64);
    (is_all_of_it && is_modest).then_some(message)
}

/// ggrs allocates this much unasked. Each run starts with a number whose lowest bit tells a
/// repeated byte from bytes that follow.
fn unpacked_length(mut runs: &[u8]) -> Option<u64> {
    let mut length = 0;
    while !runs.is_empty() {
        let digits = 1 + runs.iter().take(4).position(|&byte| byte < 0x80)?;
        let digits = runs.split_off(..digits)?.iter().rev();
        let head = digits.fold(0, |head, &digit| head << 7 | u64::from(digit & 0x7f));
        length += match head & 1 {
            1 => head >> 2,
            _ => runs.split_off(..(head >> 1) as usize)?.len() as u64,
        };
    }
    Some(length)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn carrying(runs: &[u8]) -> Vec<u8> {
        let head = (7_u16, 2_u32, vec![(false, 0_i32); 2], false, 0_i32, 0_i32);
        let message = bincode::deserialize(&bincode::serialize(&(head, runs)).unwrap()).unwrap();
        seal(&message).unwrap()
    }

    #[test]
    fn only_whole_and_modest_messages_open() {
        let sound = carrying(&[2 << 1, 9, 9, 5 << 2 | 1]);
        assert!(open(&sound).is_some());
        for at in 0..sound.len() {
            let mut flipped = sound.clone();
            flipped[at] ^= 4;
            assert!(open(&flipped).is_none() && open(&sound[..at]).is_none());
        }
        for runs in [&[0xff, 0xff, 0xff, 0x7f][..], &[0xff; 12], &[9 << 1, 0], &[0x81]] {
            assert!(open(&carrying(runs)).is_none(), "{runs:?}");
        }
    }
}
