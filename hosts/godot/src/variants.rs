//! State as Godot's variants, and back.

use godot::prelude::*;
use phalanx::ecs::state::Value;

/// An array or a dictionary may contain itself.
const MAX_DEPTH: usize = 32;

/// Two floats become a `Vector2` and three a `Vector3`, both in the map's coordinates.
pub(crate) fn of(value: &Value) -> Variant {
    match value {
        Value::Bool(value) => value.to_variant(),
        Value::Integer(value) => (*value as i64).to_variant(),
        Value::F32(value) => value.to_variant(),
        Value::F64(value) => value.to_variant(),
        Value::Text(text) => text.to_variant(),
        Value::Entity(id) => id.to_bits().cast_signed().to_variant(),
        Value::List(items) => match items[..] {
            [Value::F32(x), Value::F32(y)] => Vector2::new(x, y).to_variant(),
            [Value::F32(x), Value::F32(y), Value::F32(z)] => Vector3::new(x, y, z).to_variant(),
            _ => VarArray::from_iter(items.iter().map(of)).to_variant(),
        },
        Value::Record(fields) => {
            dictionary(fields.iter().map(|(name, it)| (name, it))).to_variant()
        }
        Value::Variant(name, contents) if **contents == Value::Record(Vec::new()) => {
            name.to_variant()
        }
        Value::Variant(name, contents) => dictionary([(name, &**contents)]).to_variant(),
        _ => Variant::nil(),
    }
}

fn dictionary<'a>(fields: impl IntoIterator<Item = (&'a String, &'a Value)>) -> VarDictionary {
    let mut dictionary = VarDictionary::new();
    fields.into_iter().for_each(|(name, value)| dictionary.set(&name.to_variant(), &of(value)));
    dictionary
}

pub(crate) fn to_value(variant: &Variant) -> Result<Value, String> {
    within(MAX_DEPTH, variant)
}

fn within(depth: usize, variant: &Variant) -> Result<Value, String> {
    let depth = depth.checked_sub(1).ok_or("a value is nested too deeply")?;
    let floats = |all: &[f32]| Value::List(all.iter().copied().map(Value::F32).collect());
    Ok(match variant.get_type() {
        VariantType::NIL => Value::None,
        VariantType::BOOL => Value::Bool(variant.to()),
        VariantType::INT => Value::Integer(variant.to::<i64>().into()),
        VariantType::FLOAT => Value::F64(variant.to()),
        VariantType::STRING | VariantType::STRING_NAME => Value::Text(variant.stringify().into()),
        VariantType::VECTOR2 => floats(&variant.to::<Vector2>().to_array()),
        VariantType::VECTOR3 => floats(&variant.to::<Vector3>().to_array()),
        VariantType::PACKED_INT64_ARRAY => Value::List(
            variant
                .to::<PackedInt64Array>()
                .as_slice()
                .iter()
                .map(|&it| Value::Integer(it.into()))
                .collect(),
        ),
        VariantType::ARRAY => Value::List(
            variant
                .to::<AnyArray>()
                .iter_shared()
                .map(|it| within(depth, &it))
                .collect::<Result<_, _>>()?,
        ),
        VariantType::DICTIONARY => {
            let field =
                |(name, it): (Variant, Variant)| Ok((name.stringify().into(), within(depth, &it)?));
            Value::Record(
                variant
                    .to::<AnyDictionary>()
                    .iter_shared()
                    .map(field)
                    .collect::<Result<_, String>>()?,
            )
        }
        other => return Err(format!("a field cannot be a {other:?}")),
    })
}
