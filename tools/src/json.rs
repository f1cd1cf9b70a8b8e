//! State, and differences in it, as JSON.

use phalanx_core::save;
use phalanx_ecs::state::Value;
use serde::{Serialize, Serializer};

/// Serializes any state by the names of its fields.
pub(crate) struct Json<'a>(pub(crate) &'a Value);

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::None => serializer.serialize_none(),
            Value::Bool(value) => value.serialize(serializer),
            Value::Integer(value) => value.serialize(serializer),
            Value::F32(value) => value.serialize(serializer),
            Value::F64(value) => value.serialize(serializer),
            Value::Text(text) => text.serialize(serializer),
            Value::Entity(id) => id.to_bits().serialize(serializer),
            Value::List(items) => serializer.collect_seq(items.iter().map(Json)),
            Value::Record(fields) => {
                serializer.collect_map(fields.iter().map(|(name, value)| (name, Json(value))))
            }
            other => serializer.collect_str(other),
        }
    }
}

/// A field that differs between two states.
#[derive(Serialize)]
pub(crate) struct Difference {
    id: Option<u64>,
    template: Option<String>,
    tag: Option<String>,
    class: Option<String>,
    field: String,
    left: serde_json::Value,
    right: serde_json::Value,
    #[serde(skip)]
    pub(crate) text: String,
}

impl From<&save::Difference> for Difference {
    fn from(found: &save::Difference) -> Self {
        let json = |value| serde_json::to_value(Json(value)).unwrap_or_default();
        Self {
            id: found.object.map(|id| id.to_bits()),
            template: found.template.clone(),
            tag: found.tag.clone(),
            class: found.class.clone(),
            field: found.field.clone(),
            left: json(&found.left),
            right: json(&found.right),
            text: found.to_string(),
        }
    }
}
