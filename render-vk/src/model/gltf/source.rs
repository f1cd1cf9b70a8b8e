//! A file's document, and the bytes that it refers to.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use gltf::json::Value;
use gltf::{Document, Glb, buffer};

use super::{Result, document};

/// The most in one file, and in all of a model's buffers.
const MAX_FILE_BYTES: u64 = 256 << 20;

pub(super) struct Source {
    pub document: Document,
    /// The materials as they are written, with the extensions that `document` leaves out.
    pub materials: Value,
    /// How many elements of accessors have been read.
    pub elements_read: Cell<usize>,
    /// The model's folder, with no links in its path.
    folder: PathBuf,
    buffers: Vec<Vec<u8>>,
    warnings: RefCell<BTreeSet<String>>,
}

impl Source {
    pub(super) fn open(path: &Path) -> Result<Self> {
        let bytes = read_file(path)?;
        let (text, mut blob) = split(&bytes)?;
        let mut warnings = BTreeSet::new();
        let (document, materials) = document::parse(&text, &mut warnings)?;
        let folder = path.with_file_name(".").canonicalize().map_err(|error| error.to_string())?;
        let mut total = 0;
        let buffers = document.buffers().map(|buffer| {
            let bytes = match buffer.source() {
                buffer::Source::Bin => blob.take().ok_or("the binary chunk is missing")?.into(),
                buffer::Source::Uri(uri) => fetch(&folder, uri)?,
            };
            total += bytes.len() as u64;
            if total > MAX_FILE_BYTES {
                return Err(format!("the buffers have more than {} MiB", MAX_FILE_BYTES >> 20));
            }
            Ok(bytes)
        });
        let buffers = buffers.collect::<Result<_>>()?;
        let (elements_read, warnings) = (Cell::new(0), warnings.into());
        Ok(Self { document, materials, elements_read, folder, buffers, warnings })
    }

    /// Notes something in the file that is not drawn as it should be. Repeats are dropped.
    pub(super) fn warn(&self, warning: impl Into<String>) {
        self.warnings.borrow_mut().insert(warning.into());
    }

    pub(super) fn into_warnings(self) -> Vec<String> {
        self.warnings.into_inner().into_iter().collect()
    }

    pub(super) fn fetch(&self, uri: &str) -> Result<Vec<u8>> {
        fetch(&self.folder, uri)
    }

    pub(super) fn view(&self, view: &buffer::View) -> Result<&[u8]> {
        let rest = self.buffers[view.buffer().index()].get(view.offset()..);
        let bytes = rest.and_then(|rest| rest.get(..view.length()));
        bytes.ok_or_else(|| format!("buffer view {} runs past its buffer", view.index()))
    }
}

type Chunks<'a> = (Cow<'a, [u8]>, Option<Cow<'a, [u8]>>);

/// The JSON, and a `.glb` file's binary chunk.
fn split(bytes: &[u8]) -> Result<Chunks<'_>> {
    let Some(header) = bytes.strip_prefix(b"glTF") else { return Ok((bytes.into(), None)) };
    if header.get(4..8) != Some(&(bytes.len() as u32).to_le_bytes()) {
        return Err("the file is not as long as its header says".into());
    }
    let glb = Glb::from_slice(bytes).map_err(|error| error.to_string())?;
    Ok((glb.json, glb.bin))
}

/// The bytes in a `data:` URI, or in a file in or below the model's folder.
fn fetch(folder: &Path, uri: &str) -> Result<Vec<u8>> {
    if let Some(data) = uri.strip_prefix("data:") {
        let (_, text) = data.split_once(";base64,").ok_or("a data URI is not base64")?;
        return BASE64_STANDARD.decode(text).map_err(|error| format!("a data URI: {error}"));
    }
    let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
    let path = Path::new(&*name);
    if !path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
        return Err(format!("`{name}` is outside the model's folder"));
    }
    let path = folder.join(path).canonicalize().map_err(|cause| format!("`{name}`: {cause}"))?;
    if !path.starts_with(folder) {
        return Err(format!("`{name}` is a link that leads out of the model's folder"));
    }
    read_file(&path).map_err(|cause| format!("`{name}`: {cause}"))
}

fn read_file(path: &Path) -> Result<Vec<u8>> {
    let metadata = fs::metadata(path).map_err(|error| error.to_string())?;
    if !metadata.is_file() || metadata.len() > MAX_FILE_BYTES {
        return Err(format!("it is not a file of at most {} MiB", MAX_FILE_BYTES >> 20));
    }
    fs::read(path).map_err(|error| error.to_string())
}
