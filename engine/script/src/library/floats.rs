//! Floats as text, as C's `printf` defines it.
//!
//! C libraries differ in how they round ties, in the digits of an exponent, and in what they call a
//! NaN, whose sign also differs between CPUs. Rust's formatting is exact everywhere.

/// A notation, with its precision.
#[derive(Clone, Copy)]
pub(super) enum Notation {
    Fixed(usize),
    Exponent(usize),
    General(usize),
    Hexadecimal(Option<usize>),
}

/// What `tostring` gives: 14 digits, which never look like an integer.
pub(super) fn plain(number: f64) -> String {
    let text = digits(number, Notation::General(14), false);
    let point = if text.bytes().all(|byte| byte.is_ascii_digit()) { ".0" } else { "" };
    [if is_negative(number) { "-" } else { "" }, &text, point].concat()
}

/// A NaN has no sign here.
pub(super) fn is_negative(number: f64) -> bool {
    number.is_sign_negative() && !number.is_nan()
}

/// The number without its sign or a `0x`. `keeps_point` is the flag `#`.
pub(super) fn digits(number: f64, notation: Notation, keeps_point: bool) -> String {
    if !number.is_finite() {
        return if number.is_nan() { "nan" } else { "inf" }.to_owned();
    }
    let size = number.abs();
    let power_of_ten = |exponent: i32| format!("e{exponent:+03}");
    let (mut mantissa, exponent) = match notation {
        Notation::Fixed(places) => (format!("{size:.places$}"), String::new()),
        Notation::Exponent(places) => {
            let (mantissa, exponent) = scientific(size, places);
            (mantissa, power_of_ten(exponent))
        }
        Notation::General(significant) => {
            let places = significant.saturating_sub(1);
            let (mantissa, exponent) = scientific(size, places);
            let (mantissa, exponent) = if (-4..=places as i32).contains(&exponent) {
                (shift_point(&mantissa, exponent), String::new())
            } else {
                (mantissa, power_of_ten(exponent))
            };
            (if keeps_point { mantissa } else { trim_zeros(mantissa) }, exponent)
        }
        Notation::Hexadecimal(places) => hexadecimal(size, places),
    };
    if keeps_point && !mantissa.contains('.') {
        mantissa.push('.');
    }
    mantissa + &exponent
}

fn scientific(size: f64, places: usize) -> (String, i32) {
    let mut text = format!("{size:.places$e}");
    let end = text.find('e').unwrap_or(text.len());
    let exponent = text.get(end + 1..).and_then(|digits| digits.parse().ok()).unwrap_or(0);
    text.truncate(end);
    (text, exponent)
}

/// Writes `d.ddd` times a power of ten in full. The power is less than the number of digits.
fn shift_point(mantissa: &str, exponent: i32) -> String {
    let mut digits = mantissa.replace('.', "");
    match usize::try_from(exponent) {
        Ok(exponent) if exponent + 1 < digits.len() => digits.insert(exponent + 1, '.'),
        Ok(_) => {}
        Err(_) => digits.insert_str(0, &"0.000"[..=exponent.unsigned_abs() as usize]),
    }
    digits
}

fn trim_zeros(mut mantissa: String) -> String {
    if mantissa.contains('.') {
        mantissa.truncate(mantissa.trim_end_matches('0').trim_end_matches('.').len());
    }
    mantissa
}

fn hexadecimal(size: f64, places: Option<usize>) -> (String, String) {
    const FRACTION_BITS: usize = 52;
    const PLACES: usize = FRACTION_BITS / 4;
    let fraction = |bits: u64| bits & ((1 << FRACTION_BITS) - 1);
    let biased = (size.to_bits() >> FRACTION_BITS) as i32;
    let exponent = if size == 0.0 { 0 } else { biased.max(1) - 1023 };
    let mut bits = u64::from(biased > 0) << FRACTION_BITS | fraction(size.to_bits());

    let shown = places.unwrap_or(PLACES);
    if shown < PLACES {
        // Ties go to the even digit.
        let unit = 1 << (4 * (PLACES - shown));
        bits = (bits + unit / 2 - 1 + bits / unit % 2) / unit * unit;
    }
    let all = format!("{:013x}", fraction(bits));
    let point = if shown > 0 { "." } else { "" };
    let mantissa = format!("{}{point}{all:0<shown$.shown$}", bits >> FRACTION_BITS);
    (if places.is_some() { mantissa } else { trim_zeros(mantissa) }, format!("p{exponent:+}"))
}
