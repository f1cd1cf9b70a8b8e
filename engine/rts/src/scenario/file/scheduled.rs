//! What a scenario tells its objects to do.

use phalanx_core::NamedOrder;
use phalanx_ecs::state::Value;
use ron::value::RawValue;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::literal;

/// An order, with its time and its recipients.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scheduled {
    /// The tick on which it is given, counted from 0.
    #[serde(default)]
    pub tick: u32,
    /// The label of the objects that get it. An order for the world, such as `Terraform`, has none.
    #[serde(default)]
    pub who: String,
    /// Whether it waits its turn, instead of replacing the current order.
    #[serde(default)]
    pub queued: bool,
    /// Any registered order, or one of its [forms](phalanx_core::OrderForm). Objects are given by
    /// their labels.
    #[serde(serialize_with = "write_order", deserialize_with = "read_order")]
    pub order: NamedOrder,
}

/// Serde cannot read a name that it does not expect, so the order is taken as text.
fn read_order<'de, D: Deserializer<'de>>(parser: D) -> Result<NamedOrder, D::Error> {
    match literal::parse(Box::<RawValue>::deserialize(parser)?.get_ron()) {
        Ok(Value::Variant(name, fields)) => Ok(NamedOrder { name, fields: *fields }),
        Ok(_) => {
            Err(de::Error::custom("expected an order, such as `Stop` or `Move(to: (10, 20))`"))
        }
        Err(error) => Err(de::Error::custom(error)),
    }
}

fn write_order<S: Serializer>(order: &NamedOrder, writer: S) -> Result<S::Ok, S::Error> {
    let text = literal::print(&Value::Variant(order.name.clone(), order.fields.clone().into()));
    RawValue::from_ron(&text).map_err(ser::Error::custom)?.serialize(writer)
}
