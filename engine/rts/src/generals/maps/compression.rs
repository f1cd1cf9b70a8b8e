//! The wrappers that a map may be in.

use std::borrow::Cow;

use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

use super::refpack;

/// The most bytes of a map, packed or not.
pub(super) const MOST_BYTES: usize = 128 << 20;

/// A map's plain bytes, and the name of the compression that they were in.
pub(super) fn unpack(bytes: &[u8]) -> Result<(Cow<'_, [u8]>, &'static str), String> {
    let name = match bytes {
        [b'C', b'k', b'M', b'p', ..] => return Ok((bytes.into(), "none")),
        [b'E', b'A', b'R', 0, ..] => "RefPack",
        [b'Z', b'L', b'1'..=b'9', 0, ..] => "zlib",
        [b'N', b'O', b'X', 0, ..] | [b'E', b'A', b'B' | b'H', 0, ..] => {
            let name = bytes[..3].escape_ascii();
            return Err(format!("its compression is {name}, and only RefPack and zlib are read"));
        }
        _ => return Err("it does not start as a map of Generals or Zero Hour does".into()),
    };
    let (size, packed) = bytes[4..].split_first_chunk().ok_or("it ends inside its header")?;
    let size = u32::from_le_bytes(*size) as usize;
    if size > MOST_BYTES {
        return Err(format!(
            "it unpacks to {size} bytes, and the limit is {} MiB",
            MOST_BYTES >> 20
        ));
    }
    let plain = match name {
        "zlib" => decompress_to_vec_zlib_with_limit(packed, size + 1).map_err(|it| it.to_string()),
        _ => refpack::unpack(packed, size),
    };
    let cause = match plain {
        Ok(plain) if plain.len() == size => return Ok((plain.into(), name)),
        Ok(plain) => format!("it holds {} bytes, and not the {size} that it states", plain.len()),
        Err(cause) => cause,
    };
    Err(format!("its {name} data is damaged: {cause}"))
}
