//! Unpacks RefPack, the compression of nearly all maps.

/// Unpacks a stream that should come to `size` bytes. Memory grows with what it really gives.
pub(super) fn unpack(mut input: &[u8], size: usize) -> Result<Vec<u8>, String> {
    let mut take = |count: usize| input.split_off(..count).ok_or("it is cut short");
    let &[flags, 0xfb] = take(2)? else { return Err("it has no RefPack header".into()) };
    let width = if flags & 0x80 == 0 { 3 } else { 4 };
    take(if flags & 0x01 == 0 { 0 } else { width })?;
    let stated = take(width)?.iter().fold(0, |size, &byte| size << 8 | usize::from(byte));
    if stated != size {
        return Err(format!("its two headers give sizes of {size} and {stated} bytes"));
    }

    let mut output = Vec::new();
    loop {
        let a = usize::from(take(1)?[0]);
        let mut next = || take(1).map(|byte| usize::from(byte[0]));
        let (plain, length, back) = match a {
            0x00..=0x7f => (a & 3, (a >> 2 & 7) + 3, ((a & 0x60) << 3 | next()?) + 1),
            0x80..=0xbf => {
                let (b, c) = (next()?, next()?);
                (b >> 6, (a & 0x3f) + 4, ((b & 0x3f) << 8 | c) + 1)
            }
            0xc0..=0xdf => {
                let (b, c, d) = (next()?, next()?, next()?);
                (a & 3, ((a & 0x0c) << 6 | d) + 5, ((a & 0x10) << 12 | b << 8 | c) + 1)
            }
            0xe0..=0xfb => (4 * ((a & 0x1f) + 1), 0, 0),
            _ => (a & 3, 0, 0),
        };
        if output.len() + plain + length > size {
            return Err(format!("it holds more than the {size} bytes that it states"));
        }
        output.extend_from_slice(take(plain)?);
        let start = output.len().checked_sub(back).ok_or("it repeats bytes before its start")?;
        // The range may run into what is being written, so each pass copies what is there by then.
        let end = output.len() + length;
        while output.len() < end {
            let count = (end - output.len()).min(output.len() - start);
            output.extend_from_within(start..start + count);
        }
        if a >= 0xfc {
            return Ok(output);
        }
    }
}
