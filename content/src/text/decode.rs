//! Turns the bytes of a file into text with plain spaces and line ends.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use crate::diagnostics::Diagnostic;

/// Decodes a file, and keeps every line on its number.
pub(super) fn decode(bytes: Vec<u8>) -> Result<String, Diagnostic> {
    let mut text = String::from_utf8(bytes).unwrap_or_else(|error| {
        // A byte order mark overrules the guess.
        guess(error.as_bytes()).decode(error.as_bytes()).0.into_owned()
    });
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    // The zeros would pass for spaces, and every letter would be reported as a word.
    let start = &text.as_bytes()[..text.len().min(4)];
    if start.contains(&0) && start.iter().any(|&byte| byte != 0) {
        let message = "this file is UTF-16 without a byte order mark, or is not text";
        return Err(Diagnostic::error(message).help("save it as UTF-8"));
    }
    let text = if text.contains('\n') { text } else { text.replace('\r', "\n") };
    Ok(if text.is_ascii() { text } else { text.replace(is_pasted_space, " ") })
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The detector is slow, and ASCII lines tell it nothing.
    for line in bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii()) {
        detector.feed(line, false);
    }
    // A few accents are little to go by, so a Western domain tips the guess to Windows-1252.
    detector.guess(Some(b"fr"), Utf8Detection::Deny)
}

/// What looks like a space, or like nothing, in text copied from a web page.
fn is_pasted_space(character: char) -> bool {
    !character.is_ascii()
        && (character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}'))
}
