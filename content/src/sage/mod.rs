//! Facts about Generals and Zero Hour: what their engines call things, and where they keep them.

pub(crate) mod blocks;
mod classes;
pub(crate) mod files;
mod object_keys;

pub use classes::{Interfaces, SageClass, sage_class, sage_class_names};
pub use object_keys::SAGE_OBJECT_KEYS;
