//! Bytes to text, whichever editor saved them.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// Decodes a file. Never fails, and keeps every line on its number.
pub(crate) fn decode(mut bytes: Vec<u8>) -> String {
    let (encoding, mark) = Encoding::for_bom(&bytes).unwrap_or_else(|| (sniff(&bytes), 0));
    bytes.drain(..mark);
    let text = if encoding == UTF_8 {
        String::from_utf8(bytes).unwrap_or_else(|error| utf8_or_latin1(error.as_bytes()))
    } else {
        encoding.decode_without_bom_handling(&bytes).0.into_owned()
    };
    let ends_lines_with_cr = !text.contains('\n');
    let text = if ends_lines_with_cr { text.replace('\r', "\n") } else { text };
    if text.is_ascii() { text } else { text.replace(is_pasted_space, " ") }
}

/// Recognizes unmarked UTF-16 by the zero half of its ASCII characters.
fn sniff(bytes: &[u8]) -> &'static Encoding {
    let sample = &bytes[..bytes.len().min(4096)];
    let units = sample.as_chunks::<2>().0;
    let little = units.iter().filter(|unit| matches!(unit, [1..=255, 0])).count();
    let big = units.iter().filter(|unit| matches!(unit, [0, 1..=255])).count();
    match little.max(big) > units.len() / 16 {
        true if little > big => UTF_16LE,
        true => UTF_16BE,
        false => UTF_8,
    }
}

/// A file edited by several hands may hold both, so the choice is made byte by byte.
fn utf8_or_latin1(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().copied().map(char::from));
    }
    text
}

/// What looks like a space, or like nothing, in text copied from a web page.
fn is_pasted_space(character: char) -> bool {
    !character.is_ascii()
        && (character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}'))
}
