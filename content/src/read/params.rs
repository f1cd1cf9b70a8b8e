//! Structs that can be read from the entries of a block.

use super::key::Key;
use super::reader::Reader;
use crate::diagnostics::Problem;
use crate::text::Entry;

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
/// `#[params(unused = "KeyA KeyB")]` names keys to accept and ignore, since they do not change
/// play. `unsimulated` is for those that would, which `check` lists. Both may be repeated.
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

impl Reader<'_> {
    /// Applies the entries in order to a blank `P`. A key that `P` does not know is a warning,
    /// which names `owner`.
    pub fn read<P: Params>(&mut self, entries: &[Entry], owner: &str) -> P {
        self.read_with(entries, Some((owner, P::keys)))
    }

    /// Like [`read`](Self::read), but passes over unknown keys, for structs that share a block.
    pub fn read_known<P: Params>(&mut self, entries: &[Entry]) -> P {
        self.read_with(entries, None)
    }

    /// Reads the inside of an entry that must be a block.
    pub fn block<P: Params>(&mut self, entry: &Entry) -> Result<P, Problem> {
        let key = entry.key();
        match entry.children() {
            Some(children) => Ok(self.read(children, key)),
            None => Err(Problem::error(format!("expected `{key}` to open a block here"))),
        }
    }

    fn read_with<P: Params>(&mut self, entries: &[Entry], owner: Option<Owner<'_>>) -> P {
        let mut params = P::blank();
        self.apply(entries, &mut params, owner);
        params
    }

    /// It is not generic, since a game has hundreds of types of parameters.
    fn apply(&mut self, entries: &[Entry], params: &mut dyn Settable, owner: Option<Owner<'_>>) {
        self.each_entry(entries, |entry, reader| {
            let unknown = || {
                let ((owner, keys), key) = (owner?, entry.key());
                let problem = Problem::warning(format!("unknown key `{key}` in {owner}"));
                Some(problem.suggest(key, keys().iter().map(|known| known.name)))
            };
            params.take(entry, reader).map_or_else(unknown, Result::err)
        });
    }
}

/// The name and the keys of a block whose unknown keys draw warnings.
type Owner<'a> = (&'a str, fn() -> Vec<Key>);

/// [`Params::set`] without the type.
trait Settable {
    fn take(&mut self, entry: &Entry, reader: &mut Reader<'_>) -> Option<Result<(), Problem>>;
}

impl<P: Params> Settable for P {
    fn take(&mut self, entry: &Entry, reader: &mut Reader<'_>) -> Option<Result<(), Problem>> {
        self.set(entry, reader)
    }
}
