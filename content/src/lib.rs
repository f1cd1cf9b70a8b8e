//! Reads INI content and [descriptors](descriptor) for Phalanx.
//!
//! Loading has two steps. [`Library::load`] turns [`Layer`]s of text into definitions, with patches
//! and inheritance applied and every value still untyped. A [`Reader`] then fills structs that
//! derive [`Params`](trait@Params) from them. Neither step stops at a problem: all go into
//! [`Diagnostics`], with their places. A [`Dialect`] says which definitions, blocks and classes
//! there are.
//!
//! ```
//! use phalanx_content::{Diagnostics, Dialect, Layer, Library, Params, Reader, Repeat};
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
//! let mut dialect = Dialect::new();
//! dialect.definition("Weapon", Repeat::Patch);
//! let library = Library::load(&layers, &dialect, &mut diagnostics);
//!
//! let sling = &library.definitions("Weapon")[0];
//! let sling: Weapon = Reader::new(&mut diagnostics, &mut ()).read(sling.entries(), "Weapon");
//! assert_eq!((sling.primary_damage, sling.attack_range), (6.0, 100.0));
//! assert!(diagnostics.is_empty());
//! ```

// The derives name this crate by its public name, here too.
extern crate self as phalanx_content;

// Each layer uses only those above it in this list.
pub mod limits;

mod diagnostics;

mod text;

pub mod descriptor;
mod read;

mod dialect;
pub mod ron_file;

mod syntax;

mod load;

pub use diagnostics::{
    Diagnostic, Diagnostics, Location, Problem, Severity, SuggestionLimit, is_one_typo_from,
};
pub use dialect::{
    Category, ClassInfo, DefaultTemplate, Dialect, Displacement, FileRole, FolderLayout, Header,
    Interfaces, MisplacedKey, Packaging, Protection, Repeat,
};
pub use load::{Definition, Layer, Library, ModuleSource, TemplateSource, is_hidden};
pub use phalanx_derive::{Field, Params};
pub use read::{Field, Key, OptionalField, Params, Reader};
pub use text::number::{parse_f32, parse_i64};
pub use text::{Document, Entry, StoredFile, Words};
