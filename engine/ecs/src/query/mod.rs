//! Typed access to columns.

#![allow(unsafe_code, reason = "queries turn untyped columns into references")]

mod binding;
mod chunk;
mod iter;
mod prefetch;
mod terms;

pub use binding::{Binding, Rows};
pub use chunk::{ChunkMut, Chunks};
pub use iter::QueryIter;
pub(crate) use terms::check_types;
pub use terms::{Query, ReadOnly, With, Without};
