//! Reads JSON, with the comments and trailing commas that people put in files they edit.

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};

use super::tree::{Allowance, Form, Node};
use crate::diagnostics::Diagnostic;
use crate::text::Document;

const SYNTAX: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_unary_plus_numbers: true,
    allow_bare_decimal_point_numbers: true,
    allow_extended_string_escapes: true,
    // With this, `[1 200]` would be two numbers.
    allow_missing_commas: false,
    allow_loose_object_property_names: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_non_finite_numbers: false,
};

pub(super) fn read(document: &Document) -> Result<Node, Diagnostic> {
    let parsed = parse_to_ast(document.text(), &CollectOptions::default(), &SYNTAX);
    let root = parsed.map_err(|error| {
        let mut message = error.kind().to_string();
        message.get_mut(..1).map(str::make_ascii_lowercase);
        let diagnostic = match error.kind() {
            ParseErrorKind::NestingDepthExceeded => Allowance::default().spend(0, usize::MAX).err(),
            _ => None,
        };
        let place = document.locate(error.range().start..error.range().end);
        diagnostic.unwrap_or_else(|| Diagnostic::error(message)).at(place)
    })?;
    let empty = || Diagnostic::error("the file has no value").at(document.line(1));
    node(root.value.ok_or_else(empty)?, document, &mut Allowance::default(), 0)
}

fn node(
    value: Value<'_>,
    document: &Document,
    allowance: &mut Allowance,
    depth: usize,
) -> Result<Node, Diagnostic> {
    let location = document.locate(value.start()..value.end());
    allowance.spend(0, depth).map_err(|error| error.at(location.clone()))?;
    let mut inner = |value| node(value, document, allowance, depth + 1);
    let form = match value {
        Value::StringLit(string) => Form::Text(string.value.into_owned()),
        Value::NumberLit(number) => Form::Text(number.value.to_owned()),
        Value::BooleanLit(truth) => Form::Text(if truth.value { "Yes" } else { "No" }.to_owned()),
        Value::NullKeyword(_) => Form::Text("None".to_owned()),
        Value::Array(array) => {
            Form::List(array.elements.into_iter().map(inner).collect::<Result<_, _>>()?)
        }
        Value::Object(object) => {
            let fields = object.properties.into_iter().map(|field| {
                let location = document.locate(field.name.start()..field.value.end());
                Ok((field.name.into_string(), Node { location, ..inner(field.value)? }))
            });
            Form::Record(fields.collect::<Result<_, Diagnostic>>()?)
        }
    };
    Ok(Node { location, form })
}
