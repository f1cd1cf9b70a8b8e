//! A RON file that is read with serde, such as a scenario.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

use crate::descriptor::ron_error::{BACKSLASHES, explain};
use crate::descriptor::{Form, Node, ron_tree};
use crate::diagnostics::{Diagnostic, Location, Source};
use crate::text::{Document, decode_source, open_source};

/// The text of a RON file. It finds where a value is written, which serde does not remember.
///
/// ```
/// use phalanx_content::ron_file::{RonFile, Step};
///
/// #[derive(serde::Deserialize)]
/// struct Waves {
///     sizes: Vec<u32>,
/// }
///
/// let file = RonFile::decode("waves.ron", b"(sizes: [\n10,\n0])")?;
/// assert_eq!(file.parse::<Waves>()?.sizes, [10, 0]);
/// assert_eq!(file.locate(&[Step::Field("sizes"), Step::Item(1)]).to_string(), "waves.ron:3");
/// # Ok::<(), phalanx_content::Diagnostic>(())
/// ```
#[derive(Clone)]
pub struct RonFile {
    source: Arc<Source>,
    /// Made at the first problem, since a sound file never needs it.
    tree: OnceLock<Option<Node>>,
}

/// One step from a value to a value inside it.
#[derive(Clone, Copy, Debug)]
pub enum Step<'a> {
    /// To the field of this name.
    Field(&'a str),
    /// To the item at this position.
    Item(usize),
}

impl RonFile {
    /// Reads a file, in any encoding that INI may have.
    pub fn open(path: &Path) -> Result<Self, Diagnostic> {
        Ok(Self { source: open_source(path)?, tree: OnceLock::new() })
    }

    /// Like [`open`](Self::open), for a file's bytes. Diagnostics call it `name`.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, Diagnostic> {
        Ok(Self { source: decode_source(name.to_owned(), bytes.to_vec())?, tree: OnceLock::new() })
    }

    /// Reads its value, in which an option needs no `Some(..)`.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        options.from_str(&self.source.text).map_err(|error| explain(&error, &self.source))
    }

    /// The place of the value at the end of `steps`, or as far along them as the file goes.
    pub fn locate(&self, steps: &[Step<'_>]) -> Location {
        let read =
            || ron_tree::read_any_size(&Document::of_any_size(Arc::clone(&self.source))).ok();
        let Some(mut node) = self.tree.get_or_init(read).as_ref() else {
            return Location::whole_file(self.source.name.clone());
        };
        for &step in steps {
            let inner = match (step, &node.form) {
                (Step::Field(name), Form::Record(fields)) => {
                    fields.iter().find(|(key, _)| key == name).map(|(_, value)| value)
                }
                (Step::Item(index), Form::List(items)) => items.get(index),
                _ => None,
            };
            let Some(inner) = inner else { break };
            node = inner;
        }
        node.location.clone()
    }

    /// The path that is written at `steps`, as every system reads it.
    ///
    /// `"maps\new"` is valid RON, but has a line break in it, and so is an error.
    pub fn portable_path(&self, path: &Path, steps: &[Step<'_>]) -> Result<PathBuf, Diagnostic> {
        let path = path.to_string_lossy();
        let Some(control) = path.chars().find(|character| character.is_control()) else {
            return Ok(path.replace('\\', "/").into());
        };
        let message = format!("this path has the control character `{}`", control.escape_debug());
        Err(Diagnostic::error(message).at(self.locate(steps)).help(BACKSLASHES))
    }
}

impl fmt::Debug for RonFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.source.name)
    }
}
