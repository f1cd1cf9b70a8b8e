//! Prepares a script's text, keeping every line on its number.

/// Each run is given its own globals, which shadow the only upvalue that a chunk has.
const PROLOGUE: &str = "local _ENV, _POW = ...; ";

/// Lua's `^` calls the platform's `pow`, whose last bit varies. It is right-associative, so
/// `a ^ _POW ^ b` has the same precedence, and goes through two metamethods to libm instead.
const POWER: &str = "^_POW^";

pub(crate) fn prepare(mut text: &str) -> String {
    let mut prepared = PROLOGUE.to_owned();
    while !text.is_empty() {
        let (token, rest) = text.split_at(token_length(text));
        prepared += if token == "^" { POWER } else { token };
        text = rest;
    }
    prepared
}

/// The length of the comment, string or single character that the text starts with.
fn token_length(text: &str) -> usize {
    let line = || text.find(['\n', '\r']).unwrap_or(text.len());
    match text.as_bytes() {
        [b'-', b'-', ..] => long_bracket(&text[2..]).map_or_else(line, |length| 2 + length),
        [b'[', ..] => long_bracket(text).unwrap_or(1),
        [quote @ (b'"' | b'\''), inside @ ..] => {
            let mut is_escaped = false;
            let closing = inside.iter().position(|byte| {
                let closes = byte == quote && !is_escaped;
                is_escaped = *byte == b'\\' && !is_escaped;
                closes
            });
            closing.map_or(text.len(), |at| at + 2)
        }
        _ => text.ceil_char_boundary(1),
    }
}

/// The length of the `[==[ ... ]==]` that the text starts with.
fn long_bracket(text: &str) -> Option<usize> {
    let opened = text.strip_prefix('[')?;
    let inside = opened.trim_start_matches('=').strip_prefix('[')?;
    let close = format!("]{}]", &opened[..opened.len() - inside.len() - 1]);
    Some(inside.find(&close).map_or(text.len(), |at| at + 2 * close.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_operator_is_replaced() {
        let inert = "'^\\'^' \"é^\" [==[^]]^]==] --[[\n^]] t[1] -- ^'\n";
        assert_eq!(prepare(&format!("{inert}a^b")), format!("{PROLOGUE}{inert}a{POWER}b"));
    }
}
