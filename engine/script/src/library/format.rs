//! Lua's `string.format`, with the same output on every platform.

use super::floats::{self, Notation};
use super::text::{self, Builder};
use crate::fuel;
use crate::native::{Call, Failure, Outcome, Reply, Value};

/// How many instructions each `%` counts as, besides what it writes.
const DIRECTIVE_COST: usize = 8;

pub(super) fn format(call: &Call) -> Outcome {
    let pattern = text::argument(call, 1)?;
    fuel::scan(&pattern)?;
    let (mut rest, mut result, mut place) = (&*pattern, Builder::new(), 1);
    while let Some(percent) = rest.iter().position(|&byte| byte == b'%') {
        result.push(&rest[..percent])?;
        rest = &rest[percent + 1..];
        if let [b'%', after @ ..] = rest {
            result.push(b"%")?;
            rest = after;
            continue;
        }
        fuel::burn(DIRECTIVE_COST)?;
        let directive = Directive::take(&mut rest)?;
        place += 1;
        if place > call.count() {
            return Err(call.bad_argument(place, "no value"));
        }
        directive.write(call, place, &mut result)?;
    }
    result.push(rest)?;
    Ok(Reply::Text(result.finish()))
}

/// What follows a `%`.
struct Directive<'a> {
    flags: &'a [u8],
    width: usize,
    precision: Option<usize>,
    letter: u8,
}

impl<'a> Directive<'a> {
    fn take(rest: &mut &'a [u8]) -> Outcome<Self> {
        let whole = *rest;
        let flags = take_while(rest, 20, |byte| b"-+ #0".contains(byte));
        let width = take_number(rest);
        let has_point = !take_while(rest, 1, |&byte| byte == b'.').is_empty();
        let precision = has_point.then(|| take_number(rest));
        let letter = rest.split_off_first().copied().unwrap_or(0);
        let allowed: Option<&[u8]> = match letter {
            b'a' | b'A' | b'e' | b'E' | b'f' | b'F' | b'g' | b'G' => Some(b"-+ #0"),
            b'd' | b'i' => Some(b"-+ 0"),
            b'o' | b'x' | b'X' => Some(b"-#0"),
            b'u' => Some(b"-0"),
            b's' => Some(b"-"),
            b'c' if !has_point => Some(b"-"),
            b'q' if !has_point && width == 0 => Some(b""),
            b'p' => return Err(Failure::Mistake("a script cannot see addresses".to_owned())),
            _ => None,
        };
        if !allowed.is_some_and(|allowed| flags.iter().all(|flag| allowed.contains(flag))) {
            let written = whole[..whole.len() - rest.len()].escape_ascii();
            return Err(Failure::Mistake(format!("invalid conversion '%{written}' to 'format'")));
        }
        Ok(Self { flags, width, precision, letter })
    }

    fn has(&self, flag: u8) -> bool {
        self.flags.contains(&flag)
    }

    fn write(&self, call: &Call, place: usize, result: &mut Builder) -> Outcome<()> {
        match self.letter {
            b'c' => self.pad("", &[call.integer(place)? as u8], false, result),
            b's' => {
                let text = text::show(call.get(place))?;
                let shown = text.len().min(self.precision.unwrap_or(usize::MAX));
                self.pad("", &text[..shown], false, result)
            }
            b'q' => quote(call.get(place), result),
            b'd' | b'i' | b'u' | b'o' | b'x' | b'X' => self.integer(call.integer(place)?, result),
            _ => self.float(call.float(place)?, result),
        }
    }

    fn sign(&self, is_negative: bool) -> &'static str {
        match (is_negative, self.has(b'+'), self.has(b' ')) {
            (true, ..) => "-",
            (_, true, _) => "+",
            (.., true) => " ",
            _ => "",
        }
    }

    fn integer(&self, number: i64, result: &mut Builder) -> Outcome<()> {
        let marked = |mark| if self.has(b'#') && number != 0 { mark } else { "" };
        let (prefix, digits) = match self.letter {
            b'u' => ("", number.cast_unsigned().to_string()),
            b'o' => ("", format!("{number:o}")),
            b'x' => (marked("0x"), format!("{number:x}")),
            b'X' => (marked("0X"), format!("{number:X}")),
            _ => (self.sign(number < 0), number.unsigned_abs().to_string()),
        };
        let digits = digits.trim_start_matches('0');
        let octal_mark = usize::from(self.letter == b'o' && self.has(b'#'));
        let least = self.precision.unwrap_or(1).max(digits.len() + octal_mark);
        let digits = "0".repeat(least - digits.len()) + digits;
        self.pad(prefix, digits.as_bytes(), self.precision.is_none(), result)
    }

    fn float(&self, number: f64, result: &mut Builder) -> Outcome<()> {
        let precision = self.precision.unwrap_or(6);
        let (notation, mark) = match self.letter.to_ascii_lowercase() {
            b'a' => (Notation::Hexadecimal(self.precision), "0x"),
            b'e' => (Notation::Exponent(precision), ""),
            b'f' => (Notation::Fixed(precision), ""),
            _ => (Notation::General(precision), ""),
        };
        let mark = if number.is_finite() { mark } else { "" };
        let mut prefix = [self.sign(floats::is_negative(number)), mark].concat();
        let mut digits = floats::digits(number, notation, self.has(b'#'));
        // Digits beyond those that a float holds take long division.
        fuel::burn(text::FLOAT_COST + 4 * digits.len().max(precision).saturating_sub(17))?;
        if self.letter.is_ascii_uppercase() {
            prefix.make_ascii_uppercase();
            digits.make_ascii_uppercase();
        }
        self.pad(&prefix, digits.as_bytes(), number.is_finite(), result)
    }

    fn pad(&self, prefix: &str, body: &[u8], takes_zeros: bool, to: &mut Builder) -> Outcome<()> {
        let (prefix, gap) =
            (prefix.as_bytes(), self.width.saturating_sub(prefix.len() + body.len()));
        let (spaces, zeros) = (&[b' '; 99][..gap], &[b'0'; 99][..gap]);
        let pieces = if self.has(b'-') {
            [prefix, body, spaces]
        } else if self.has(b'0') && takes_zeros {
            [prefix, zeros, body]
        } else {
            [spaces, prefix, body]
        };
        pieces.into_iter().try_for_each(|piece| to.push(piece))
    }
}

fn take_while<'a>(rest: &mut &'a [u8], most: usize, accept: impl Fn(&u8) -> bool) -> &'a [u8] {
    let taken;
    (taken, *rest) = rest.split_at(rest.iter().take(most).take_while(|byte| accept(byte)).count());
    taken
}

/// A width or a precision, which has at most two digits.
fn take_number(rest: &mut &[u8]) -> usize {
    let digits = take_while(rest, 2, u8::is_ascii_digit);
    digits.iter().fold(0, |number, digit| 10 * number + usize::from(digit - b'0'))
}

/// `%q`: a number as Lua would read it back, and anything else as a quoted string.
fn quote(value: Value<'_>, result: &mut Builder) -> Outcome<()> {
    match value {
        Value::Integer(i64::MIN) => result.push(b"0x8000000000000000"),
        Value::Integer(_) => result.push(&text::show(value)?),
        Value::Float(f64::INFINITY) => result.push(b"1e9999"),
        Value::Float(f64::NEG_INFINITY) => result.push(b"-1e9999"),
        Value::Float(number) if !number.is_nan() => {
            Directive { flags: b"", width: 0, precision: None, letter: b'a' }.float(number, result)
        }
        _ => {
            let text = text::show(value)?;
            fuel::burn(text.len())?;
            result.push(b"\"")?;
            for (at, &byte) in text.iter().enumerate() {
                match byte {
                    b'"' | b'\\' | b'\n' => result.push(&[b'\\', byte])?,
                    _ if byte.is_ascii_control() => {
                        let before_digit = text.get(at + 1).is_some_and(u8::is_ascii_digit);
                        let width = if before_digit { 3 } else { 1 };
                        result.push(format!("\\{byte:0width$}").as_bytes())?;
                    }
                    _ => result.push(&[byte])?,
                }
            }
            result.push(b"\"")
        }
    }
}
