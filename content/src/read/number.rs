//! Numbers in INI: the longest valid prefix of a word counts. Text after the prefix that could
//! stand for another number draws a warning.

use super::reader::Reader;
use crate::diagnostics::Problem;
use crate::text::Entry;
use crate::text::number::{parse_f32, parse_i64, split, truncate};

/// What a key counts, as far as it matters to the advice in a warning.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Quantity {
    Real,
    Whole,
    Seconds,
    Milliseconds,
}

/// Each of these reads the number at the start of a word, and warns if the rest is ambiguous.
impl Reader<'_> {
    /// Reads a real number, which is always finite.
    pub fn number(&mut self, word: &str) -> Result<f32, Problem> {
        self.real(word, Quantity::Real)
    }

    /// Reads a whole number. A fraction is dropped, so `7.9` is 7.
    pub fn whole_number(&mut self, word: &str) -> Result<i64, Problem> {
        self.whole(word, Quantity::Whole)
    }

    /// Reads a duration in seconds.
    pub fn seconds(&mut self, word: &str) -> Result<f32, Problem> {
        self.real(word, Quantity::Seconds)
    }

    /// Reads a duration in whole milliseconds.
    pub fn milliseconds(&mut self, word: &str) -> Result<i64, Problem> {
        self.whole(word, Quantity::Milliseconds)
    }

    fn real(&mut self, word: &str, quantity: Quantity) -> Result<f32, Problem> {
        // SAGE takes a `%` for a space, so it may come first.
        let word = word.strip_prefix('%').unwrap_or(word);
        let number = match split(word).0.parse::<f32>() {
            Ok(huge) if huge.is_infinite() => self.largest(word, f32::MAX.copysign(huge)),
            _ => parse_f32(word)?,
        };
        if !is_harmless(split(word).1) {
            self.report(ambiguous(word, &number.to_string(), quantity));
        }
        Ok(number)
    }

    fn largest<T>(&mut self, word: &str, largest: T) -> T {
        let message = format!("`{word}` is too large, so the largest number is used");
        self.report(Problem::warning(message).about(word));
        largest
    }

    fn whole(&mut self, word: &str, quantity: Quantity) -> Result<i64, Problem> {
        let (written, suffix) = split(word);
        let has_exponent = written.contains(['e', 'E']);
        // The formats of descriptors have exponents in every number, and INI only in real ones.
        let uses_exponent = has_exponent && self.entry().is_some_and(Entry::is_from_descriptor);
        let number = match written.parse::<f64>() {
            Ok(huge) if huge.abs() >= i64::MAX as f64 && has_exponent == uses_exponent => {
                self.largest(word, huge as i64)
            }
            _ if uses_exponent => truncate(word)?,
            _ => parse_i64(word)?,
        };
        if !is_harmless(suffix) || has_exponent != uses_exponent || has_thousands_point(written) {
            self.report(ambiguous(word, &number.to_string(), quantity));
        }
        Ok(number)
    }
}

/// Whether the text after a number cannot stand for another number. Some of these are slips that
/// real content has: `40v.0`, `18.5.0` and `Y:15:`.
fn is_harmless(suffix: &str) -> bool {
    suffix.is_empty() || {
        let suffix = suffix.split("//").next().unwrap_or_default();
        matches!(suffix.strip_suffix(".0").unwrap_or(suffix), "" | "f" | "F" | "%" | "v" | ":")
    }
}

/// Where a whole number is wanted, `1.200` is likelier to be 1200 than 1.
fn has_thousands_point(number: &str) -> bool {
    number.contains('.') && without_grouping(number).is_some()
}

/// `1200` for `1,200` or `1.200`, if the word has groups of three digits.
fn without_grouping(word: &str) -> Option<String> {
    let mark = word.chars().find(|mark| ",._'’".contains(*mark))?;
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let end = word.find(|next| matches!(next, '.' | ',') && next != mark).unwrap_or(word.len());
    let (grouped, fraction) = word.split_at(end);
    let mut groups = grouped.trim_start_matches(['+', '-']).split(mark);
    let first = groups.next()?;
    let is_grouped = (1..=3).contains(&first.len())
        && is_digits(first)
        && !first.starts_with('0')
        && groups.all(|group| group.len() == 3 && is_digits(group))
        && is_digits(fraction.get(1..).unwrap_or_default());
    is_grouped.then(|| grouped.replace(mark, "") + &fraction.replace(',', "."))
}

#[cold]
fn ambiguous(word: &str, read: &str, quantity: Quantity) -> Problem {
    let unit = match quantity {
        Quantity::Seconds => " s",
        Quantity::Milliseconds => " ms",
        Quantity::Real | Quantity::Whole => "",
    };
    let advice = match (spellings(word, quantity).as_slice(), quantity) {
        ([], Quantity::Real) => "a plain number, with nothing after it".to_owned(),
        ([], Quantity::Whole) => "a whole number, with nothing after it".to_owned(),
        ([], Quantity::Seconds) => "a plain number of seconds".to_owned(),
        ([], Quantity::Milliseconds) => "a whole number of milliseconds".to_owned(),
        (spellings, _) => format!("`{}`", spellings.join("` or `")),
    };
    Problem::ambiguous(format!("`{word}` is read as {read}{unit}; write {advice}")).about(word)
}

/// The plain ways to write what the word may have been meant to say.
fn spellings(word: &str, quantity: Quantity) -> Vec<String> {
    let (written, suffix) = split(word);
    let unit_ms = match suffix.to_ascii_lowercase().as_str() {
        "ms" => Some(1.0),
        "s" | "sec" | "secs" | "seconds" => Some(1e3),
        "min" => Some(6e4),
        _ => None,
    };
    let factor = match quantity {
        _ if suffix.is_empty() => Some(1.0),
        Quantity::Seconds => unit_ms.map(|ms| ms / 1e3),
        Quantity::Milliseconds => unit_ms,
        Quantity::Real | Quantity::Whole => None,
    };
    let converted = written.parse::<f64>().ok().zip(factor).map(|(number, by)| number * by);
    let with_point = word.replacen(',', ".", 1).parse::<f64>().ok();
    let takes_fractions = matches!(quantity, Quantity::Real | Quantity::Seconds);
    let number = converted.or(with_point).map(|number| (number * 1e6).round() / 1e6);
    let number = number.filter(|it| it.is_finite() && (takes_fractions || it.fract() == 0.0));
    without_grouping(word).into_iter().chain(number.map(|it| it.to_string())).collect()
}
