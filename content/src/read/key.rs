//! What a struct of parameters says about its keys.

/// Describes a key, for suggestions and for documentation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Key {
    /// As it is written.
    pub name: &'static str,
    /// False if it is accepted and then ignored.
    pub used: bool,
    /// Whether it only chooses what is seen and heard. An ignored key that does nothing at all counts
    /// too, so one that is neither `used` nor `art` would change play.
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
    pub fn from_table(
        used: &[Listed],
        unused: &[&'static str],
        unsimulated: &[&'static str],
    ) -> Vec<Self> {
        let mut keys = Vec::new();
        for &(name, doc, art, children) in used {
            match name {
                "" => keys.extend(children()),
                _ => keys.push(Self { name, used: true, art, doc, children: children() }),
            }
        }
        let ignored =
            |art| move |&name| Self { name, used: false, art, doc: "", children: Vec::new() };
        keys.extend(unused.iter().map(ignored(true)).chain(unsimulated.iter().map(ignored(false))));
        keys
    }
}
