//! What a game tells the loader: the definitions to keep, its own blocks and its own classes.

use std::collections::{BTreeMap, BTreeSet};

use crate::descriptor::{self, Format};
use crate::sage::blocks::{self, Header};
use crate::{Interfaces, SageClass, sage_class};

/// What a second definition of a name does to the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeat {
    /// Its entries follow the earlier ones, and so override them key by key.
    Patch,
    /// The earlier one is dropped.
    Replace,
}

/// A kind of definition.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Kind {
    pub(crate) header: Header,
    /// `None` if such definitions are skipped.
    pub(crate) repeat: Option<Repeat>,
}

/// What a file of a layer holds.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Ini,
    Descriptors(Option<Format>),
    Attachment,
}

/// The vocabulary that files are read with.
#[derive(Clone, Debug)]
pub struct Dialect {
    kinds: BTreeMap<String, Kind>,
    blocks: BTreeMap<String, BTreeSet<String>>,
    classes: BTreeMap<String, Interfaces>,
    formats: BTreeMap<&'static str, Format>,
    attachments: BTreeSet<&'static str>,
}

impl Dialect {
    /// Keeps templates, `Weapon`, `Armor`, `Locomotor`, `Upgrade`, `ObjectCreationList`, `GameData`
    /// and `Declare`, and skips every other block of the original games.
    pub fn sage() -> Self {
        let ours = [(Header::NameAndParent, "ChildObject"), (Header::Nameless, "Declare")];
        let kinds = blocks::DEFINITIONS.iter().chain(&ours).flat_map(|&(header, keywords)| {
            let skipped = Kind { header, repeat: None };
            keywords.split_whitespace().map(move |keyword| (keyword.to_owned(), skipped))
        });
        let mut dialect = Self {
            kinds: kinds.collect(),
            blocks: BTreeMap::new(),
            classes: BTreeMap::new(),
            formats: descriptor::FORMATS.into(),
            attachments: BTreeSet::new(),
        };
        for class in ["Light", "Linger", "ParticleEmitter", "SmokeEmitter", "SquashAndStretch"] {
            dialect.class(class, Interfaces::CLIENT_UPDATE);
        }
        dialect
            .definition("Object", Repeat::Patch)
            .definition("ObjectReskin", Repeat::Patch)
            .definition("ChildObject", Repeat::Patch)
            .definition("Weapon", Repeat::Patch)
            .definition("Armor", Repeat::Replace)
            .definition("Locomotor", Repeat::Patch)
            .definition("Upgrade", Repeat::Patch)
            .definition("ObjectCreationList", Repeat::Replace)
            .definition("GameData", Repeat::Patch)
            .definition("Declare", Repeat::Patch);
        dialect
    }

    /// Keeps another kind of definition: a game's own, written `Keyword Name`, or one of SAGE's.
    pub fn definition(&mut self, keyword: &str, repeat: Repeat) -> &mut Self {
        let header = self.kind(keyword).map_or(Header::Name, |kind| kind.header);
        self.kinds.insert(keyword.to_owned(), Kind { header, repeat: Some(repeat) });
        self
    }

    /// Makes `key` open a block inside `owner`: a module class, a definition's keyword or the key
    /// of another block.
    pub fn block(&mut self, owner: &str, key: &str) -> &mut Self {
        self.blocks.entry(owner.to_owned()).or_default().insert(key.to_owned());
        self
    }

    /// Gives a game's own class the flags by which it displaces default modules. A SAGE class
    /// always keeps its original flags.
    pub fn class(&mut self, name: &str, interfaces: Interfaces) -> &mut Self {
        self.classes.insert(name.to_owned(), interfaces);
        self
    }

    /// Reads the descriptor files whose names end in `.desc.` and this lower-case extension.
    pub fn format(&mut self, extension: &'static str, format: Format) -> &mut Self {
        self.formats.insert(extension, format);
        self
    }

    /// Keeps the text of other files with this lower-case extension, as
    /// [attachments](crate::Library::attachments).
    pub fn attach(&mut self, extension: &'static str) -> &mut Self {
        self.attachments.insert(extension);
        self
    }

    /// Whether a module class is SAGE's, the view's, or one that was added.
    pub fn knows_class(&self, name: &str) -> bool {
        self.find_class(name).is_some()
    }

    /// Whether a file of this name in a layer is read as content.
    pub fn is_content(&self, file_name: &str) -> bool {
        self.purpose(&file_name.to_lowercase()).is_some()
    }

    /// What a file is by its lower-case name, unless it is not content.
    pub(crate) fn purpose(&self, name: &str) -> Option<Purpose> {
        let (stem, extension) = name.rsplit_once('.')?;
        match extension {
            "ini" => Some(Purpose::Ini),
            // A game without Lua should hear that it is missing something.
            _ if stem.ends_with(".desc")
                && (extension == "lua" || self.formats.contains_key(extension)) =>
            {
                Some(Purpose::Descriptors(self.formats.get(extension).copied()))
            }
            _ => self.attachments.contains(extension).then_some(Purpose::Attachment),
        }
    }

    pub(crate) fn kind(&self, keyword: &str) -> Option<Kind> {
        self.kinds.get(keyword).copied()
    }

    pub(crate) fn repeat(&self, keyword: &str) -> Option<Repeat> {
        self.kind(keyword)?.repeat
    }

    pub(crate) fn keywords(&self) -> impl Iterator<Item = &str> {
        self.kinds.keys().map(String::as_str)
    }

    pub(crate) fn own_blocks(&self, owner: &str) -> Option<&BTreeSet<String>> {
        self.blocks.get(if blocks::is_template(owner) { "Object" } else { owner })
    }

    pub(crate) fn find_class(&self, name: &str) -> Option<SageClass> {
        sage_class(name).or_else(|| Some(SageClass::new(name, *self.classes.get(name)?)))
    }
}

impl Default for Dialect {
    fn default() -> Self {
        Self::sage()
    }
}
