//! Plain structs that are described at run time, as another language declares them.
//!
//! A [`PlainType`] says where each member of such a struct lies. That is enough to hash it, save it
//! and keep it in a column, just like a Rust type that derives [`State`](crate::State). A [`Codec`]
//! converts it to and from any other state, going by the names of the members.
//!
//! ```
//! use phalanx_ecs::plain::{Form, PlainMember, PlainType};
//! use phalanx_ecs::state::{Shape, Symbols};
//!
//! let number = PlainType::new(Form::Number(Shape::Unsigned(2)))?;
//! let members = vec![PlainMember { name: "bites".into(), offset: 2, of: number }];
//! let meal = PlainType::new(Form::Struct { name: "Meal".into(), size: 4, members })?;
//! assert_eq!(meal.value(&[0, 0, 3, 0], &Symbols::default()).to_string(), "(bites: 3)");
//! # Ok::<(), phalanx_ecs::plain::Misfit>(())
//! ```

mod codec;
mod decode;
mod encode;
mod form;
mod plain_type;
mod value;

pub use self::codec::Codec;
pub use self::form::{Form, Misfit, PlainMember};
pub use self::plain_type::{PlainType, TypeKey, intern};
pub use self::value::Plain;

#[cfg(target_endian = "big")]
compile_error!("plain structs are read as little-endian");
