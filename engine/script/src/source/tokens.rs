//! Splits Lua source into tokens. Lua has already accepted it, so no mistake needs finding.

use std::iter;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Name,
    Number,
    String,
    /// A keyword or punctuation.
    Symbol,
}

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind,
    /// The spaces and comments that come before it.
    pub(super) gap: &'a str,
    pub(super) text: &'a str,
}

const KEYWORDS: [&str; 22] = [
    "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto", "if", "in",
    "local", "nil", "not", "or", "repeat", "return", "then", "true", "until", "while",
];
const LONG_SYMBOLS: [&str; 10] = ["...", "..", "==", "~=", "<=", ">=", "<<", ">>", "//", "::"];

pub(super) fn split(mut source: &str) -> Vec<Token<'_>> {
    let next = || {
        let (gap, rest) = source.split_at(gap_length(source));
        let (kind, length) = measure(rest)?;
        let text;
        (text, source) = rest.split_at(length);
        Some(Token { kind, gap, text })
    };
    iter::from_fn(next).collect()
}

fn gap_length(source: &str) -> usize {
    let mut rest = source;
    loop {
        rest = rest.trim_start_matches([' ', '\t', '\n', '\r', '\x0b', '\x0c']);
        let Some(comment) = rest.strip_prefix("--") else { return source.len() - rest.len() };
        let line = || comment.find(['\n', '\r']).unwrap_or(comment.len());
        rest = &comment[long_bracket(comment).unwrap_or_else(line)..];
    }
}

/// The kind and the length of the token that the text starts with.
fn measure(text: &str) -> Option<(Kind, usize)> {
    Some(match text.as_bytes() {
        [] => return None,
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (Kind::Number, number_length(text)),
        [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => {
            let end = text.find(|each: char| !each.is_ascii_alphanumeric() && each != '_');
            let word = &text[..end.unwrap_or(text.len())];
            (if KEYWORDS.contains(&word) { Kind::Symbol } else { Kind::Name }, word.len())
        }
        [quote @ (b'"' | b'\''), inside @ ..] => {
            let mut is_escaped = false;
            let closing = inside.iter().position(|byte| {
                let closes = byte == quote && !is_escaped;
                is_escaped = *byte == b'\\' && !is_escaped;
                closes
            });
            (Kind::String, closing.map_or(text.len(), |at| at + 2))
        }
        _ => long_bracket(text).map(|length| (Kind::String, length)).unwrap_or_else(|| {
            let symbol = LONG_SYMBOLS.into_iter().find(|symbol| text.starts_with(symbol));
            (Kind::Symbol, symbol.map_or(text.ceil_char_boundary(1), str::len))
        }),
    })
}

fn number_length(text: &str) -> usize {
    let exponent = if matches!(text.as_bytes(), [b'0', b'x' | b'X', ..]) { b'p' } else { b'e' };
    let mut takes_sign = false;
    let belongs = |byte: &u8| {
        let is_sign = takes_sign && matches!(byte, b'+' | b'-');
        takes_sign = byte.to_ascii_lowercase() == exponent;
        is_sign || byte.is_ascii_alphanumeric() || *byte == b'.'
    };
    text.bytes().take_while(belongs).count()
}

/// The length of the `[==[ ... ]==]` that the text starts with.
fn long_bracket(text: &str) -> Option<usize> {
    let opened = text.strip_prefix('[')?;
    let inside = opened.trim_start_matches('=').strip_prefix('[')?;
    let close = format!("]{}]", &opened[..opened.len() - inside.len() - 1]);
    Some(inside.find(&close).map_or(text.len(), |at| at + 2 * close.len()))
}
