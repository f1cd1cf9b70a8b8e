//! Typed access to columns.

#![allow(unsafe_code, reason = "queries turn untyped columns into references")]

mod binding;
mod iter;
mod prepared;
mod terms;

pub use binding::{Binding, Rows};
pub use iter::QueryIter;
pub use prepared::{Lookup, Prepared};
pub(crate) use terms::check_types;
pub use terms::{Query, ReadOnly, With, Without};
