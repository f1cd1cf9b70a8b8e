//! Everything that a stack of layers defines.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use phalanx_jobs::{Executor, Serial};

use super::block::{Block, group};
use super::layer::Layer;
use super::plan::{self, Planned};
use super::template::TemplateSource;
use super::{inherit, translation};
use crate::diagnostics::{Diagnostic, Diagnostics, Location};
use crate::dialect::{Dialect, Purpose, Repeat};
use crate::syntax;
use crate::text::{Document, Entry};

/// Definitions with their patches and inheritance applied, and their values still as text.
///
/// ```
/// use phalanx_content::{Diagnostics, Dialect, Layer, Library};
/// use phalanx_jobs::Pool;
///
/// let files = [("a.ini", "ChildObject Wagon Cart\nEnd"), ("b.ini", "Object Cart\nWheels = 4\nEnd")];
/// let (layers, mut diagnostics) = ([Layer::memory("pack", files)], Diagnostics::default());
/// let library = Library::load_on(&Pool::new(2)?, &layers, &Dialect::new(), &mut diagnostics);
/// assert_eq!(library.template("Wagon").unwrap().entries()[0].text(), "4");
/// # Ok::<(), phalanx_jobs::PoolError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Library {
    definitions: BTreeMap<String, Vec<Definition>>,
    templates: Vec<TemplateSource>,
    attachments: BTreeMap<String, Document>,
}

/// A definition other than a template: a weapon, say.
#[derive(Clone, Debug)]
pub struct Definition {
    name: String,
    location: Location,
    entries: Vec<Entry>,
}

impl Library {
    /// Loads the layers, lowest first, on the calling thread. It returns whatever could be read.
    pub fn load(layers: &[Layer], dialect: &Dialect, diagnostics: &mut Diagnostics) -> Self {
        Self::load_on(&Serial, layers, dialect, diagnostics)
    }

    /// Like [`load`](Self::load), but parses the files in parallel. The result is the same on every
    /// executor.
    pub fn load_on(
        executor: &dyn Executor,
        layers: &[Layer],
        dialect: &Dialect,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let plan = plan::plan(layers, dialect, diagnostics);
        let files: Vec<_> = plan.iter().map(|_| OnceLock::new()).collect();
        // Each file is a job of its own, since they differ so much in size.
        executor.for_each(plan.len(), |index| _ = files[index].set(read(&plan[index], dialect)));
        let files = files.into_iter().map(|file| file.into_inner().unwrap_or_default());
        let mut blocks = Vec::new();
        for (&Planned { layer, .. }, (entries, found)) in plan.iter().zip(files) {
            blocks.extend(entries.into_iter().map(|entry| Block { entry, layer }));
            diagnostics.extend(found);
        }

        let mut attachments = BTreeMap::new();
        for Planned { file, .. } in &plan {
            if matches!(file.purpose, Purpose::Attachment) {
                match file.read().and_then(Document::new) {
                    Ok(document) => drop(attachments.insert(file.key.clone(), document)),
                    Err(error) => diagnostics.push(error),
                }
            }
        }

        let mut kinds = group(&blocks, dialect, diagnostics);
        let templates = kinds.remove("Object").unwrap_or_default();
        let templates = inherit::resolve(templates, dialect, diagnostics);
        let definitions = kinds.into_iter().map(|(keyword, named)| {
            let repeat = dialect.repeat(keyword);
            let merged = named.iter().map(|(name, blocks)| match repeat {
                Some(Repeat::Replace) => Definition::new(name, &blocks[blocks.len() - 1..]),
                _ => Definition::new(name, blocks),
            });
            (keyword.to_owned(), merged.collect())
        });
        Self { definitions: definitions.collect(), templates, attachments }
    }

    /// The definitions of one kind, sorted by name. A nameless kind such as `Declare` has at most
    /// one, whose name is empty.
    pub fn definitions(&self, keyword: &str) -> &[Definition] {
        self.definitions.get(keyword).map_or(&[], Vec::as_slice)
    }

    /// Finds a definition by its kind and name.
    pub fn definition(&self, keyword: &str, name: &str) -> Option<&Definition> {
        let all = self.definitions(keyword);
        all.get(all.binary_search_by_key(&name, Definition::name).ok()?)
    }

    /// The templates, sorted by name. The [default](crate::DefaultTemplate) is among them.
    pub fn templates(&self) -> &[TemplateSource] {
        &self.templates
    }

    /// The files that are [kept as text](Dialect::attach), by their lower-case paths in the layers.
    pub fn attachments(&self) -> impl Iterator<Item = (&str, &Document)> {
        self.attachments.iter().map(|(path, document)| (path.as_str(), document))
    }

    /// Finds an attachment by its path, in any case.
    pub fn attachment(&self, path: &str) -> Option<&Document> {
        self.attachments.get(&path.replace('\\', "/").to_lowercase())
    }

    /// Finds a template by name.
    pub fn template(&self, name: &str) -> Option<&TemplateSource> {
        self.templates.get(self.templates.binary_search_by_key(&name, TemplateSource::name).ok()?)
    }
}

impl Definition {
    fn new(name: &str, blocks: &[&Block]) -> Self {
        let entries = blocks.iter().flat_map(|block| block.entries()).cloned().collect();
        Self { name: name.to_owned(), location: blocks[0].entry.location(), entries }
    }

    /// The word after its keyword.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where its first block starts, not counting blocks that were replaced.
    pub fn location(&self) -> &Location {
        &self.location
    }

    /// Its entries. Those of a patch follow those that it patches.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }
}

fn read(planned: &Planned<'_>, dialect: &Dialect) -> (Vec<Entry>, Diagnostics) {
    let file = &planned.file;
    let parsed = match file.purpose {
        Purpose::Ini => file.read().map(|source| syntax::parse(&source, dialect)),
        Purpose::Descriptors(format) => {
            file.read().and_then(|source| translation::read(source, format, dialect))
        }
        Purpose::Attachment => Ok(Default::default()),
    };
    let (entries, diagnostics) = parsed.unwrap_or_else(|error| (Vec::new(), error.into()));
    let Some(advice) = planned.unexpected else { return (entries, diagnostics) };
    let left_out = entries.first().map(|first| {
        Diagnostic::warning("this file is not read, because the game does not open it")
            .at(first.location())
            .help(advice)
    });
    (Vec::new(), left_out.map(Diagnostics::from).unwrap_or_default())
}
