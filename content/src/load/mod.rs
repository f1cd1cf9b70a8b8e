//! Layers of files to definitions and templates.

mod block;
mod builtin;
mod hidden;
mod inherit;
mod layer;
mod library;
mod plan;
mod template;
mod template_builder;
mod translation;

pub use hidden::is_hidden;
pub use layer::Layer;
pub use library::{Definition, Library};
pub use template::{ModuleSource, TemplateSource};
