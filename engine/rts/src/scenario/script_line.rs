//! The text in which a waiting order is kept.
//!
//! It is state, which saves hold and hashes cover. So an order has one text however it was written:
//! every argument is there in the order of its form, with numbers and options as their types have them.

use phalanx_core::{ArgumentKind, NamedOrder};
use phalanx_ecs::state::{Shape, Value};

use super::file::Scheduled;
use super::forms::{Argument, Forms};
use super::translation::as_f32;

pub(super) fn write(scheduled: &Scheduled, forms: &Forms) -> Option<String> {
    let NamedOrder { name, fields } = &scheduled.order;
    let complete = |Argument { name, default, kind, shape, .. }: &Argument| {
        let value = fields.field(name).or(default.as_ref()).unwrap_or(&Value::None);
        (name.clone(), typed(value, shape, *kind))
    };
    let fields = match &forms.usable(&scheduled.order)?.arguments {
        Some(arguments) => Value::Record(arguments.iter().map(complete).collect()),
        None => fields.clone(),
    };
    let order = NamedOrder { name: name.clone(), fields };
    ron::to_string(&Scheduled { order, who: scheduled.who.clone(), ..*scheduled }).ok()
}

pub(super) fn read(line: &str) -> Option<Scheduled> {
    ron::from_str(line).ok()
}

fn typed(value: &Value, shape: &Shape, kind: ArgumentKind) -> Value {
    match (shape, value, as_f32(value)) {
        (_, Value::None, _) => Value::None,
        (Shape::Optional(inner), ..) => {
            Value::Variant("Some".into(), typed(value, inner, kind).into())
        }
        (_, _, Some(number)) if *shape == Shape::F32 || kind == ArgumentKind::Angle => {
            Value::F32(number)
        }
        (Shape::Array(_, item), Value::List(items), _) => {
            Value::List(items.iter().map(|each| typed(each, item, kind)).collect())
        }
        _ => value.clone(),
    }
}
