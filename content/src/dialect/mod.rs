//! What a game tells the loader: its definitions, blocks, classes, files and rules of inheritance.

mod blocks;
mod category;
mod classes;
mod definitions;
mod files;
mod inheritance;
mod interfaces;
mod key_set;
mod view;

pub(crate) use blocks::BlockKeys;
pub use category::Category;
pub use classes::ClassInfo;
pub use definitions::{Header, Repeat};
pub(crate) use files::Purpose;
pub use files::{FileRole, FolderLayout, Packaging};
pub use inheritance::{DefaultTemplate, Displacement, MisplacedKey, Protection};
pub use interfaces::Interfaces;

/// The vocabulary that files are read with.
///
/// It starts with what every game has, and a game or a preset adds to it. The order of the calls
/// does not matter. Where a method takes `keys`, `keywords` or `names`, spaces separate them.
///
/// ```
/// use phalanx_content::{Diagnostics, Dialect, Header, Layer, Library, Repeat};
///
/// let mut dialect = Dialect::new();
/// dialect.definition("Spell", Repeat::Replace).block("Spell", "Step").skip(Header::Name, "Song");
///
/// let text = "Spell Spark\n  Step\n    Heat = 2\n  End\nEnd\nSong March\nEnd";
/// let mut diagnostics = Diagnostics::default();
/// let layers = [Layer::memory("pack", [("a.ini", text)])];
/// let library = Library::load(&layers, &dialect, &mut diagnostics);
///
/// let step = &library.definitions("Spell")[0].entries()[0];
/// assert_eq!(step.children().unwrap()[0].key(), "Heat");
/// assert!(diagnostics.is_empty() && library.definitions("Song").is_empty());
/// ```
#[derive(Clone, Debug)]
pub struct Dialect {
    kinds: definitions::Kinds,
    blocks: blocks::Blocks,
    classes: classes::Classes,
    files: files::Files,
    inheritance: inheritance::Inheritance,
}

impl Dialect {
    /// The plain dialect. It keeps `Object`, `ChildObject` and `Declare`, reads descriptors, and
    /// passes over what belongs to the standard view.
    pub fn new() -> Self {
        const MODULES: &str = "Behavior Body Draw ClientUpdate";
        let (kinds, blocks, classes, files, inheritance) = Default::default();
        let mut dialect = Self { kinds, blocks, classes, files, inheritance };
        dialect
            .definition("Object", Repeat::Patch)
            .skip(Header::NameAndParent, "ChildObject")
            .definition("ChildObject", Repeat::Patch)
            .nameless_definition("Declare")
            .block("Object", MODULES)
            .blocks_with_words(MODULES)
            .blocks_with_words("ReplaceModule")
            .object_keys(MODULES)
            .object_keys("AddModule RemoveModule ReplaceModule")
            .wrapper("AddModule ReplaceModule");
        for (extension, format) in crate::descriptor::FORMATS {
            dialect.format(extension, format);
        }
        view::add(&mut dialect);
        dialect
    }
}

impl Default for Dialect {
    fn default() -> Self {
        Self::new()
    }
}
