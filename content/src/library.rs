//! Everything that a stack of layers defines.

use std::collections::BTreeMap;

use crate::dialect::Purpose;
use crate::layout::{self, Planned};
use crate::parallel::map_in_parallel;
use crate::sage::blocks::{self, Header};
use crate::{Diagnostic, Diagnostics, Dialect, Entry, Layer, Location, Repeat, TemplateSource};
use crate::{Document, descriptor, inherit, leftover, syntax};

/// Definitions with their patches and inheritance applied, and their values still as text.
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

/// One of the top-level blocks that define a name.
pub(crate) struct Block {
    pub(crate) entry: Entry,
    pub(crate) layer: usize,
}

/// The blocks of one kind, by name and then in reading order. No list is empty.
pub(crate) type Named<'a> = BTreeMap<&'a str, Vec<&'a Block>>;

impl Library {
    /// Loads the layers, lowest first, and returns whatever could be read.
    ///
    /// Files are parsed in parallel: on the rayon pool that this is called from, or else on threads
    /// that end before it returns. The result does not depend on how many there are.
    pub fn load(layers: &[Layer], dialect: &Dialect, diagnostics: &mut Diagnostics) -> Self {
        let plan = layout::plan(layers, dialect, diagnostics);
        let files = map_in_parallel(&plan, |file| read(file, dialect));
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

    /// The definitions of one kind, sorted by name. A nameless kind such as `GameData` has at most
    /// one, whose name is empty.
    pub fn definitions(&self, keyword: &str) -> &[Definition] {
        self.definitions.get(keyword).map_or(&[], Vec::as_slice)
    }

    /// Finds a definition by its kind and name.
    pub fn definition(&self, keyword: &str, name: &str) -> Option<&Definition> {
        let all = self.definitions(keyword);
        all.get(all.binary_search_by_key(&name, Definition::name).ok()?)
    }

    /// The templates, sorted by name. `DefaultThingTemplate` is among them if it is defined.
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

impl Block {
    pub(crate) fn entries(&self) -> &[Entry] {
        self.entry.children().unwrap_or_default()
    }
}

fn read(planned: &Planned<'_>, dialect: &Dialect) -> (Vec<Entry>, Diagnostics) {
    let file = &planned.file;
    let parsed = match file.purpose {
        Purpose::Ini => file.read().map(|source| syntax::parse(&source, dialect)),
        Purpose::Descriptors(format) => {
            file.read().and_then(|source| descriptor::read(source, format, dialect))
        }
        Purpose::Attachment => Ok(Default::default()),
    };
    let (entries, diagnostics) = parsed.unwrap_or_else(|error| (Vec::new(), error.into()));
    if !planned.is_stray {
        return (entries, diagnostics);
    }
    let left_out = entries.first().map(|first| {
        Diagnostic::warning("this file is not read, because the game does not open it")
            .at(first.location())
            .help("in a folder laid out like the game's, put new files under `Object/`")
    });
    (Vec::new(), left_out.map(Diagnostics::from).unwrap_or_default())
}

/// Sorts blocks by kind and name, and warns of a name that one layer defines twice.
fn group<'a>(
    all: &'a [Block],
    dialect: &Dialect,
    diagnostics: &mut Diagnostics,
) -> BTreeMap<&'a str, Named<'a>> {
    let mut kinds = BTreeMap::<_, Named<'_>>::new();
    for block in all {
        let keyword = Some(block.entry.key()).filter(|key| !blocks::is_template(key));
        let keyword = keyword.unwrap_or("Object");
        let name = match dialect.kind(keyword).map(|kind| kind.header) {
            Some(Header::Name) => block.entry.words().next().unwrap_or_default(),
            _ => "",
        };
        diagnostics.extend(check_header(&block.entry, dialect));
        let blocks = kinds.entry(keyword).or_default().entry(name).or_default();
        if let Some(earlier) = blocks.last()
            && earlier.layer == block.layer
            && !name.is_empty()
        {
            let effect = match dialect.repeat(keyword) {
                Some(Repeat::Replace) => "replaces",
                _ => "patches",
            };
            let warning = Diagnostic::warning(format!("{keyword} `{name}` is defined twice"))
                .at(block.entry.location())
                .help(format!("this {effect} the definition at {}", earlier.entry.location()));
            diagnostics.push(warning);
        }
        blocks.push(block);
    }
    kinds
}

/// Warns of extra words, as in a name with a space in it.
fn check_header(header: &Entry, dialect: &Dialect) -> Option<Diagnostic> {
    let count = match dialect.kind(header.key())?.header {
        Header::Nameless => 0,
        Header::Name => 1,
        Header::NameAndParent => 2,
        Header::Values => return None,
    };
    Some(leftover::check_after(header, count)?.at(header.location()))
}
