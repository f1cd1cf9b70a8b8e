//! Structs that can be read from the entries of a block.

use crate::{Entry, Problem, Reader};

/// The contents of a block.
///
/// Derive it for a struct with named fields, or with none. Each field is a
/// [`Field`](trait@crate::Field) whose key is its name in `PascalCase`.
///
/// | On a field, `#[param(..)]` | Effect |
/// |---|---|
/// | `key = "OCL"` | Spells the key |
/// | `default = expr` | The value until a line gives one, instead of `Default::default()` |
/// | `via = Type` | Reads a `Type`, and stores its `.into()` |
/// | `range = 0.0..=1.0` | Replaces a number outside the range by its nearer end, with a warning. With `via`, the range is of the converted `f32` |
/// | `repeat` | On a `Vec`: each line adds an item |
/// | `block` | On an `Option` or `Vec` of `Params`: reads a nested block |
/// | `flatten` | Takes the keys of another `Params` as its own |
/// | `skip` | Is not read |
///
/// A `repeat` or `block` list starts afresh when a patch or a child gives its key. On the struct,
/// `#[params(unused = "KeyA KeyB")]` names keys to accept and ignore, and may be repeated.
///
/// ```
/// use phalanx_content::{Field, Params};
///
/// #[derive(Default, Field)]
/// enum Phase {
///     #[default]
///     Initial,
///     Final,
/// }
///
/// #[derive(Params)]
/// #[params(unused = "Sound")]
/// struct Collapse {
///     /// How many pieces are left.
///     #[param(default = 3)]
///     piece_count: u32,
///     #[param(key = "OCL", repeat)]
///     creation_lists: Vec<(Phase, String)>,
/// }
///
/// let keys: Vec<_> = Collapse::keys().iter().map(|key| key.name).collect();
/// assert_eq!(keys, ["PieceCount", "OCL", "Sound"]);
/// ```
pub trait Params: Sized {
    /// The doc comment of the struct, as one line.
    const DOC: &'static str = "";

    /// The value of an empty block.
    fn blank() -> Self;

    /// Applies an entry, or gives `None` if its key belongs to something else.
    ///
    /// Read its words through [`Reader::field`] or [`Reader::line`], which warn of any left over.
    fn set(&mut self, entry: &Entry, reader: &mut Reader<'_>) -> Option<Result<(), Problem>>;

    /// Every key that [`set`](Self::set) accepts.
    fn keys() -> Vec<Key>;
}

/// A block with no keys.
impl Params for () {
    fn blank() -> Self {}

    fn set(&mut self, _: &Entry, _: &mut Reader<'_>) -> Option<Result<(), Problem>> {
        None
    }

    fn keys() -> Vec<Key> {
        Vec::new()
    }
}

/// Describes a key, for suggestions and for documentation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Key {
    /// As it is written.
    pub name: &'static str,
    /// False if it is accepted and then ignored.
    pub used: bool,
    /// Whether it only chooses what is seen and heard.
    pub art: bool,
    /// The doc comment of its field, as one line.
    pub doc: &'static str,
    /// The keys inside, if it opens a block.
    pub children: Vec<Key>,
}

/// A key as the derive lists it: its name, its doc comment, whether it is art, and the keys inside.
/// With no name it stands for those keys.
type Listed = (&'static str, &'static str, bool, fn() -> Vec<Key>);

impl Key {
    /// Builds keys from a table, so that the derive need not emit code for each.
    #[doc(hidden)]
    pub fn from_table(used: &[Listed], unused: &[&'static str]) -> Vec<Self> {
        let mut keys = Vec::new();
        for &(name, doc, art, children) in used {
            match name {
                "" => keys.extend(children()),
                _ => keys.push(Self { name, used: true, art, doc, children: children() }),
            }
        }
        let ignored = |&name| Self { name, used: false, art: false, doc: "", children: Vec::new() };
        keys.extend(unused.iter().map(ignored));
        keys
    }
}
