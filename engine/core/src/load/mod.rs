//! Turns a registry and layers of text into content.

mod check;
mod compile;

pub(crate) use self::compile::register;
