//! Reads SAGE INI content, [descriptors](descriptor) and scenarios for Phalanx.
//!
//! Loading has two steps. [`Library::load`] turns [`Layer`]s of text into definitions, with patches
//! and inheritance applied and every value still untyped. A [`Reader`] then fills structs that
//! derive [`Params`](trait@Params) from them. Neither step stops at a problem: all go into
//! [`Diagnostics`], with their places.
//!
//! ```
//! use phalanx_content::{Diagnostics, Dialect, Layer, Library, Params, Reader};
//!
//! #[derive(Params)]
//! struct Weapon {
//!     primary_damage: f32,
//!     #[param(default = 100.0)]
//!     attack_range: f32,
//! }
//!
//! let layers = [
//!     Layer::memory("game", [("arms.ini", "Weapon Sling\n  PrimaryDamage = 4\nEnd")]),
//!     Layer::memory("mod", [("buff.ini", "Weapon Sling\n  PrimaryDamage = 6\nEnd")]),
//! ];
//! let mut diagnostics = Diagnostics::default();
//! let library = Library::load(&layers, &Dialect::sage(), &mut diagnostics);
//!
//! let sling = &library.definitions("Weapon")[0];
//! let sling: Weapon = Reader::new(&mut diagnostics, &mut ()).read(sling.entries(), "Weapon");
//! assert_eq!((sling.primary_damage, sling.attack_range), (6.0, 100.0));
//! assert!(diagnostics.is_empty());
//! ```

// The derives name this crate by its public name, here too.
extern crate self as phalanx_content;

mod builtin;
pub mod descriptor;
mod diagnostic;
mod dialect;
mod document;
mod entry;
mod field;
mod hidden;
mod inherit;
mod layer;
mod layout;
mod leftover;
mod library;
pub mod limits;
mod number;
mod parallel;
mod params;
mod paths;
mod reader;
mod render;
mod ron_error;
mod sage;
pub mod scenario;
mod source;
mod suggest;
mod syntax;
mod template;
mod text;
mod words;

pub use diagnostic::{Diagnostic, Diagnostics, Problem, Severity};
pub use dialect::{Dialect, Repeat};
pub use document::Document;
pub use entry::Entry;
pub use field::{Field, OptionalField};
pub use hidden::is_hidden;
pub use layer::Layer;
pub use library::{Definition, Library};
pub use number::{parse_f32, parse_i64};
pub use params::{Key, Params};
pub use phalanx_derive::{Field, Params};
pub use reader::Reader;
pub use sage::{Interfaces, SAGE_OBJECT_KEYS, SageClass, sage_class, sage_class_names};
pub use source::Location;
pub use suggest::is_one_typo_from;
pub use template::{Category, ModuleSource, TemplateSource};
pub use words::Words;
