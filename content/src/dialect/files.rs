//! Which files of a layer are content.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::Dialect;
use crate::descriptor::Format;
use crate::diagnostics::{Diagnostic, Diagnostics};
use crate::text::StoredFile;

/// A kind of folder whose files are read in an order of their own, and not all by path.
///
/// Its functions get paths within the layer, in lower case and with `/` between their parts.
#[derive(Clone, Copy, Debug)]
pub struct FolderLayout {
    /// Whether a layer with these content files is laid out this way.
    pub matches: fn(&BTreeSet<&str>) -> bool,
    /// What becomes of one file of such a layer.
    pub role: fn(&str, &Dialect) -> FileRole,
    /// The advice in the warning about an [unexpected](FileRole::Unexpected) file.
    pub advice: &'static str,
}

/// What becomes of a file in a [`FolderLayout`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileRole {
    /// It is read after the files with lower numbers. Those with one number go by path.
    Read(usize),
    /// It is not opened.
    Unneeded,
    /// It is left out, with a warning if it holds definitions. A backup is one.
    Unexpected,
}

/// How a game keeps files in archives. Both functions give the files that a layer stands for, of
/// which those that are [content](Dialect::is_content) are then read.
#[derive(Clone, Copy, Debug)]
pub struct Packaging {
    /// For a layer whose path is not a folder. It gives `None` if that is nothing that it knows.
    pub open: fn(&Path) -> Option<Listing>,
    /// For a folder. It is given all files in and below that, and whether it is the lowest layer.
    pub unpack: fn(Vec<StoredFile>, bool, &mut Diagnostics) -> Vec<StoredFile>,
}

type Listing = Result<Vec<StoredFile>, Diagnostic>;

/// What a file of a layer holds.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Ini,
    Descriptors(Option<Format>),
    Attachment,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Files {
    formats: BTreeMap<&'static str, Format>,
    attachments: BTreeSet<&'static str>,
    layout: Option<FolderLayout>,
    packaging: Option<Packaging>,
}

impl Dialect {
    /// Reads the descriptor files whose names end in `.desc.` and this lower-case extension.
    pub fn format(&mut self, extension: &'static str, format: Format) -> &mut Self {
        self.files.formats.insert(extension, format);
        self
    }

    /// Keeps the text of other files with this lower-case extension, as
    /// [attachments](crate::Library::attachments).
    pub fn attach(&mut self, extension: &'static str) -> &mut Self {
        self.files.attachments.insert(extension);
        self
    }

    /// Sets the one kind of folder that is read in an order of its own.
    pub fn folder_layout(&mut self, layout: FolderLayout) -> &mut Self {
        self.files.layout = Some(layout);
        self
    }

    /// Sets how archives are read. Without it, a layer on disk is a folder of plain files.
    pub fn packaging(&mut self, packaging: Packaging) -> &mut Self {
        self.files.packaging = Some(packaging);
        self
    }

    /// Whether a file of this name in a layer is read as content.
    pub fn is_content(&self, file_name: &str) -> bool {
        self.purpose(&file_name.to_lowercase()).is_some()
    }

    /// What a file is by its lower-case name, unless it is not content.
    pub(crate) fn purpose(&self, name: &str) -> Option<Purpose> {
        let Files { formats, attachments, .. } = &self.files;
        let (stem, extension) = name.rsplit_once('.')?;
        match extension {
            "ini" => Some(Purpose::Ini),
            // A game without Lua should hear that it is missing something.
            _ if stem.ends_with(".desc")
                && (extension == "lua" || formats.contains_key(extension)) =>
            {
                Some(Purpose::Descriptors(formats.get(extension).copied()))
            }
            _ => attachments.contains(extension).then_some(Purpose::Attachment),
        }
    }

    pub(crate) fn packaged(&self) -> Option<&Packaging> {
        self.files.packaging.as_ref()
    }

    pub(crate) fn layout(&self) -> Option<&FolderLayout> {
        self.files.layout.as_ref()
    }
}
