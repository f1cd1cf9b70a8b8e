//! Tables of type-erased columns.
//!
//! Invariant: every column of a table has room for the table's capacity, and holds one
//! initialized value of its type for each of the table's entities.
//!
//! That must hold whenever the user's code can panic. So a value is cloned before its row has an
//! entity, and is dropped only after the row has lost it.

#![allow(unsafe_code, reason = "columns are untyped memory")]

mod any_box;
mod bundle;
mod column;
mod entities;
mod layout;
mod table;

pub use any_box::AnyBox;
pub use bundle::{Bundle, Columns};
pub use column::Component;
pub(crate) use column::{Scratch, TypeInfo};
pub use entities::{Entities, Location};
pub use layout::{Column, ColumnInfo, Layout};
pub use table::{CHUNK_ROWS, Table, TableId};
