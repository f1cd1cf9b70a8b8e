//! Turns an order as it is written into the fields of its type.

use std::ops::RangeInclusive;

use phalanx_content::Diagnostic;
use phalanx_content::limits::{AMOUNT, COORDINATE};
use phalanx_core::{ArgumentKind, NamedOrder, ObjectId};
use phalanx_ecs::state::{Member, Shape, Symbols, Value};

use super::file::literal;
use super::forms::{Argument, Form};
use super::heading::heading;

/// An order for the simulation, which is of use only if its findings show nothing wrong.
pub(super) struct Translation {
    pub(super) order: NamedOrder,
    /// Each with the name of the argument that it concerns.
    pub(super) findings: Vec<(String, Finding)>,
    /// Whether it names a label that has no object.
    pub(super) lacks_target: bool,
}

/// Something in an order that is wrong, or that only the rest of the scenario can judge.
pub(super) enum Finding {
    Mistake(Diagnostic),
    UnknownName { name: String, domain: String },
    Label(String),
    Player(String),
    Number(f32, RangeInclusive<f32>),
    Point((f32, f32)),
    Corner((f32, f32)),
}

/// `first_object` gives the object that a label stands for.
pub(super) fn translate(
    written: &NamedOrder,
    form: &Form,
    symbols: &Symbols,
    first_object: &dyn Fn(&str) -> Option<ObjectId>,
) -> Translation {
    let (argument, findings) = (written.name.clone(), Vec::new());
    let mut this = Translator { symbols, first_object, argument, findings, lacks_target: false };
    let mut fields = match &form.arguments {
        Some(arguments) => this.record(&written.fields, arguments, true),
        None => this.value(&written.fields, &form.order.shape, ArgumentKind::ByType),
    };
    if let Value::Record(fields) = &mut fields {
        fields.extend_from_slice(&form.fixed);
    }
    let is_left_out = |name: &&str| written.fields.field(name).is_none_or(|it| *it == Value::None);
    if !form.needs_one_of.is_empty() && form.needs_one_of.iter().all(is_left_out) {
        let needed = form.needs_one_of.join("` or a `");
        this.mistake(Diagnostic::error(format!("`{}` needs a `{needed}`", written.name)));
    }
    let order = NamedOrder { name: form.order.name.to_owned(), fields };
    Translation { order, findings: this.findings, lacks_target: this.lacks_target }
}

/// Any kind of number, as an `f32`.
pub(super) fn as_f32(value: &Value) -> Option<f32> {
    match *value {
        Value::Integer(number) => Some(number as f32),
        Value::F32(number) => Some(number),
        Value::F64(number) => Some(number as f32),
        _ => None,
    }
}

/// The error for a word that is none of a few.
pub(super) fn unknown(what: &str, found: &str, expected: &[&str]) -> Diagnostic {
    let help = match expected {
        [] => "there are none to give".to_owned(),
        _ => format!("expected one of: {}", expected.join(", ")),
    };
    Diagnostic::error(format!("unknown {what} `{found}`")).suggest(found, expected).help(help)
}

struct Translator<'a> {
    symbols: &'a Symbols,
    first_object: &'a dyn Fn(&str) -> Option<ObjectId>,
    /// The name of the argument being read.
    argument: String,
    findings: Vec<(String, Finding)>,
    lacks_target: bool,
}

impl Translator<'_> {
    fn record(&mut self, written: &Value, arguments: &[Argument], is_top: bool) -> Value {
        let names: Vec<_> = arguments.iter().map(|argument| argument.name.as_str()).collect();
        let Value::Record(given) = written else {
            return self.misfit(
                written,
                &format!("written with the names of its fields: {}", names.join(", ")),
            );
        };
        let enter = |this: &mut Self, name: &String| {
            if is_top {
                this.argument.clone_from(name);
            }
        };
        // Stopping at the first keeps a misspelt field from being reported as missing too.
        for (index, (name, _)) in given.iter().enumerate() {
            let mistake = if !names.contains(&name.as_str()) {
                unknown("field", name, &names)
            } else if given[..index].iter().any(|(earlier, _)| earlier == name) {
                Diagnostic::error(format!("the field `{name}` is given twice"))
            } else {
                continue;
            };
            enter(self, name);
            return self.mistake(mistake);
        }
        let mut fields = Vec::new();
        for Argument { name, field, variant, default, kind, words, shape } in arguments {
            let value = match written.field(name).or(default.as_ref()) {
                None if matches!(shape, Shape::Optional(_)) => Value::None,
                value => {
                    enter(self, name);
                    match value {
                        Some(Value::Variant(word, _) | Value::Text(word)) if !words.is_empty() => {
                            self.word(word, words)
                        }
                        Some(value) => self.value(value, shape, *kind),
                        None => self.mistake(Diagnostic::error(format!("missing field `{name}`"))),
                    }
                }
            };
            let value = match *variant {
                Some(variant) => Value::Variant(variant.to_owned(), value.into()),
                None => value,
            };
            if field.is_empty() {
                return value;
            }
            fields.push((field.clone(), value));
        }
        Value::Record(fields)
    }

    fn value(&mut self, written: &Value, shape: &Shape, kind: ArgumentKind) -> Value {
        match (shape, written) {
            (Shape::Optional(_), Value::None) => Value::None,
            (Shape::Optional(inner), _) => self.value(written, inner, kind),
            (_, Value::None) if kind == ArgumentKind::Angle => {
                Value::List(vec![Value::F32(0.0); 2])
            }
            _ if kind == ArgumentKind::Angle => match self.number(written, kind) {
                Value::F32(degrees) => {
                    Value::List(heading(degrees).to_array().map(Value::F32).into())
                }
                misfit => misfit,
            },
            (Shape::F32, _) | (Shape::F64, Value::F32(_) | Value::F64(_) | Value::Integer(_)) => {
                let narrowed = self.number(written, kind);
                if *shape == Shape::F32 { narrowed } else { written.clone() }
            }
            (Shape::Entity, Value::Text(label)) => {
                self.note(Finding::Label(label.clone()));
                let object = (self.first_object)(label);
                self.lacks_target |= object.is_none();
                object.map_or(Value::None, Value::Entity)
            }
            (Shape::Text, Value::Text(name)) if kind == ArgumentKind::Player => {
                self.note(Finding::Player(name.clone()));
                written.clone()
            }
            (Shape::Symbol(domain), Value::Text(name)) => self.name(name, domain, kind),
            (Shape::Symbols(domain), Value::List(names)) => {
                self.list(names, &Shape::Symbol(domain.clone()), kind)
            }
            (Shape::Array(2, item), _)
                if **item == Shape::F32
                    && matches!(kind, ArgumentKind::ByType | ArgumentKind::Corner) =>
            {
                self.point(written, kind)
            }
            (Shape::Array(count, item), Value::List(items)) if items.len() == *count as usize => {
                self.list(items, item, kind)
            }
            (Shape::List(item), Value::List(items)) => self.list(items, item, kind),
            (Shape::Choice(variants), Value::Variant(name, contents)) => {
                self.variant(name, contents, variants, kind)
            }
            // RON lets a struct have its name before it.
            (Shape::Record(_), Value::Variant(_, contents)) => self.value(contents, shape, kind),
            (Shape::Record(members), _) => match (Argument::of_fields(shape), written) {
                (Some(arguments), _) => self.record(written, &arguments, false),
                (None, Value::List(items)) if items.len() == members.len() => {
                    let field = |(member, item): (&Member, _)| {
                        (member.name.clone(), self.value(item, &member.shape, kind))
                    };
                    Value::Record(members.iter().zip(items).map(field).collect())
                }
                _ => self.misfit(written, &describe(shape)),
            },
            (Shape::Bool | Shape::Text | Shape::Signed(_) | Shape::Unsigned(_), _)
                if written.to_shape(shape, self.symbols).is_ok() =>
            {
                written.clone()
            }
            _ => self.misfit(written, &describe(shape)),
        }
    }

    /// The number that a word stands for.
    fn word(&mut self, word: &str, words: &[&str]) -> Value {
        match words.iter().position(|each| each.eq_ignore_ascii_case(word)) {
            Some(number) => Value::Integer(number as _),
            None => self.mistake(unknown(&self.argument, word, words)),
        }
    }

    fn list(&mut self, items: &[Value], shape: &Shape, kind: ArgumentKind) -> Value {
        Value::List(items.iter().map(|item| self.value(item, shape, kind)).collect())
    }

    fn variant(
        &mut self,
        name: &str,
        contents: &Value,
        variants: &[Member],
        kind: ArgumentKind,
    ) -> Value {
        let Some(variant) = variants.iter().find(|variant| variant.name == name) else {
            let names: Vec<_> = variants.iter().map(|variant| variant.name.as_str()).collect();
            return self.mistake(unknown(&self.argument, name, &names));
        };
        Value::Variant(name.to_owned(), self.value(contents, &variant.shape, kind).into())
    }

    fn number(&mut self, written: &Value, kind: ArgumentKind) -> Value {
        let Some(number) = as_f32(written) else { return self.misfit(written, "a number") };
        let range = match kind {
            ArgumentKind::Amount => 0.0..=AMOUNT,
            ArgumentKind::Angle | ArgumentKind::Distance => -COORDINATE..=COORDINATE,
            _ => -AMOUNT..=AMOUNT,
        };
        self.note(Finding::Number(number, range));
        Value::F32(number)
    }

    fn point(&mut self, written: &Value, kind: ArgumentKind) -> Value {
        let point = match written {
            Value::List(items) if items.len() == 2 => as_f32(&items[0]).zip(as_f32(&items[1])),
            _ => None,
        };
        let Some(point) = point else { return self.misfit(written, "a point, such as `(10, 20)`") };
        self.note(if kind == ArgumentKind::Corner {
            Finding::Corner(point)
        } else {
            Finding::Point(point)
        });
        Value::List(vec![Value::F32(point.0), Value::F32(point.1)])
    }

    fn name(&mut self, name: &str, domain: &str, kind: ArgumentKind) -> Value {
        let exact = self.symbols.find_in(domain, name).map(|_| name);
        let found = exact.or_else(|| {
            let mut names =
                (kind == ArgumentKind::Keyword).then(|| self.symbols.names_in(domain))?;
            names.find(|each| each.eq_ignore_ascii_case(name))
        });
        if found.is_none() {
            self.note(Finding::UnknownName { name: name.to_owned(), domain: domain.to_owned() });
        }
        Value::Text(found.unwrap_or(name).to_owned())
    }

    fn misfit(&mut self, written: &Value, expected: &str) -> Value {
        let message =
            format!("`{}` must be {expected}, but is `{}`", self.argument, literal::print(written));
        self.mistake(Diagnostic::error(message))
    }

    fn mistake(&mut self, diagnostic: Diagnostic) -> Value {
        self.note(Finding::Mistake(diagnostic));
        Value::None
    }

    fn note(&mut self, finding: Finding) {
        self.findings.push((self.argument.clone(), finding));
    }
}

/// How a value of some type is written.
fn describe(shape: &Shape) -> String {
    match *shape {
        Shape::Bool => "`true` or `false`".to_owned(),
        Shape::Unsigned(bytes) => {
            format!("a whole number from 0 to {}", (1_u128 << (8 * bytes)) - 1)
        }
        Shape::Signed(bytes) => {
            let half = 1_u128 << (8 * bytes - 1);
            format!("a whole number from -{half} to {}", half - 1)
        }
        Shape::F32 | Shape::F64 => "a number".to_owned(),
        Shape::Text => "text in quotes".to_owned(),
        Shape::Entity => "a label in quotes".to_owned(),
        Shape::Symbol(_) => "a name in quotes".to_owned(),
        Shape::Array(count, _) => format!("{count} values in brackets"),
        Shape::Record(ref members) => format!("{} values in brackets", members.len()),
        Shape::Choice(ref variants) => {
            format!("one of {}", Vec::from_iter(variants.iter().map(|it| &*it.name)).join(", "))
        }
        _ => "a list".to_owned(),
    }
}
