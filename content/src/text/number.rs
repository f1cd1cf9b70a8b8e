//! Finds the number at the start of a word.

use crate::diagnostics::Problem;

/// Reads a real number from the start of a word. The result is always finite.
///
/// It says nothing about the rest of the word, so a field should call
/// [`Reader::number`](crate::Reader::number).
pub fn parse_f32(word: &str) -> Result<f32, Problem> {
    match split(word).0.parse::<f32>() {
        Ok(number) if number.is_finite() => Ok(number),
        Ok(_) => Err(too_large(word)),
        Err(_) => Err(expected("a number", word)),
    }
}

/// Reads a whole number from the start of a word, so `7.9` is 7.
///
/// It says nothing about the rest of the word, so a field should call
/// [`Reader::whole_number`](crate::Reader::whole_number).
pub fn parse_i64(word: &str) -> Result<i64, Problem> {
    let first = sign(word.as_bytes(), 0);
    match digits(word.as_bytes(), first) {
        end if end == first => Err(expected("a whole number", word)),
        end => word[..end].parse().map_err(|_| too_large(word)),
    }
}

/// The whole part of a real number.
pub(crate) fn truncate(word: &str) -> Result<i64, Problem> {
    match split(word).0.parse::<f64>() {
        Ok(number) if number.abs() < i64::MAX as f64 => Ok(number as i64),
        Ok(_) => Err(too_large(word)),
        Err(_) => Err(expected("a whole number", word)),
    }
}

/// The real number at the start of a word, and the text after it.
pub(crate) fn split(word: &str) -> (&str, &str) {
    let bytes = word.as_bytes();
    let mut end = digits(bytes, sign(bytes, 0));
    if bytes.get(end) == Some(&b'.') {
        end = digits(bytes, end + 1);
    }
    if matches!(bytes.get(end), Some(b'e' | b'E')) {
        let exponent = sign(bytes, end + 1);
        if digits(bytes, exponent) > exponent {
            end = digits(bytes, exponent);
        }
    }
    word.split_at(end)
}

/// Where the optional sign at `start` ends.
fn sign(bytes: &[u8], start: usize) -> usize {
    start + usize::from(matches!(bytes.get(start), Some(b'+' | b'-')))
}

/// Where the digits at `start` end.
fn digits(bytes: &[u8], start: usize) -> usize {
    start + bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count()
}

fn expected(what: &str, word: &str) -> Problem {
    match word {
        "" => Problem::error(format!("expected {what}, but the line ends")),
        _ => Problem::error(format!("expected {what}, found `{word}`")).about(word),
    }
}

fn too_large(word: &str) -> Problem {
    Problem::error(format!("the number `{word}` is too large")).about(word)
}
