//! What a binding for another language is built on.
//!
//! Such a game cannot declare Rust types. It describes [plain structs](PlainType) instead, and
//! registers them as messages, orders, events, effects, parts and world modules. They are hashed,
//! saved and inspected just like a Rust type with the same fields.
//!
//! It reaches Rust's types by their names. A value comes in as a [`Given`], and goes out as a
//! [`Reflected`]. So a new order, event or [question](crate::Registry::question) needs no new
//! function in any binding.
//!
//! ```
//! use phalanx_core::hosted::Given;
//! use phalanx_core::prelude::*;
//! use phalanx_ecs::state::Value;
//!
//! let mut sim = Simulation::new(Registry::new().load(&[]), Settings::default())?;
//! let at = Value::Record(vec![("at".into(), Value::List(vec![Value::F32(5.0); 2]))]);
//! let mut answers = Vec::new();
//! sim.ask(Given::Named("Land", &at), &mut |answer, symbols| answers.push(answer.value(symbols)))?;
//! assert_eq!(answers[0].field("height"), Some(&Value::F32(0.0)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod catalog;
mod class;
mod declaring;
mod parts;
mod questions;
mod rows;
mod sending;
mod standard_questions;

pub use phalanx_ecs::plain::{Form, Misfit, Plain, PlainMember, PlainType, intern};

pub use self::catalog::{TypeInfo, TypeRole};
pub use self::class::{Hosted, Letter};
pub use self::declaring::{PlainEffect, PlainPart};
pub use self::rows::{OwnColumn, OwnRows};
pub(crate) use self::standard_questions::register;
pub use crate::base::{ByNameError, Given, Reflected};
pub use crate::object::Schedule;
