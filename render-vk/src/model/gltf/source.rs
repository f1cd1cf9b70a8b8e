//! A file's document and buffers, and checked access to their numbers.

use std::borrow::Cow;
use std::fs;
use std::path::{Component, Path};

use base64::prelude::{BASE64_STANDARD, Engine};
use gltf::accessor::DataType;
use gltf::{Accessor, Document, Glb, buffer, json};

use super::Result;

const MAX_FILE_BYTES: u64 = 256 << 20;
pub(super) const MAX_ELEMENTS: usize = 1 << 22;

pub(super) struct Source<'a> {
    pub document: Document,
    folder: &'a Path,
    buffers: Vec<Vec<u8>>,
}

impl<'a> Source<'a> {
    pub(super) fn open(path: &'a Path) -> Result<Self> {
        let bytes = read_file(path)?;
        let (text, mut blob) = split(&bytes)?;
        let text = text.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&text);
        let document = validate(json::Root::from_slice(text).map_err(|error| error.to_string())?)?;
        let folder = path.parent().unwrap_or(path);
        let buffers = document.buffers().map(|buffer| match buffer.source() {
            buffer::Source::Bin => Ok(blob.take().ok_or("the binary chunk is missing")?.into()),
            buffer::Source::Uri(uri) => fetch(folder, uri),
        });
        Ok(Self { buffers: buffers.collect::<Result<_>>()?, document, folder })
    }

    pub(super) fn fetch(&self, uri: &str) -> Result<Vec<u8>> {
        fetch(self.folder, uri)
    }

    pub(super) fn view(&self, view: &buffer::View) -> Result<&[u8]> {
        let rest = self.buffers[view.buffer().index()].get(view.offset()..);
        let bytes = rest.and_then(|rest| rest.get(..view.length()));
        bytes.ok_or_else(|| format!("buffer view {} runs past its buffer", view.index()))
    }

    /// An accessor's elements, cut to `N` numbers or filled up with ones.
    ///
    /// The `gltf` crate's own readers panic on a type or a range that they do not expect.
    pub(super) fn numbers<const N: usize>(&self, accessor: &Accessor) -> Result<Vec<[f32; N]>> {
        let fault = |what: &str| format!("accessor {} {what}", accessor.index());
        if accessor.count() > MAX_ELEMENTS {
            return Err(fault(&format!("has more than {MAX_ELEMENTS} elements")));
        }
        let view = accessor.view().filter(|_| accessor.sparse().is_none());
        let view = view.ok_or_else(|| fault("is sparse, which is not supported"))?;
        let bytes = self.view(&view)?.get(accessor.offset()..).unwrap_or_default();
        let (kind, stride) = (accessor.data_type(), view.stride().unwrap_or(accessor.size()));
        let element = |index: usize| {
            let bytes = bytes.get(index * stride..index * stride + accessor.size());
            let mut parts = bytes.ok_or_else(|| fault("runs past its view"))?.chunks(kind.size());
            let numbers: [f32; N] = std::array::from_fn(|_| {
                parts.next().map_or(1.0, |part| decode(part, kind, accessor.normalized()))
            });
            let finite = numbers.iter().all(|number| number.is_finite());
            finite.then_some(numbers).ok_or_else(|| fault("has a number that is not finite"))
        };
        (0..accessor.count()).map(element).collect()
    }
}

fn decode(bytes: &[u8], kind: DataType, normalized: bool) -> f32 {
    let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u32::from(byte));
    let (value, most) = match kind {
        DataType::I8 => (f32::from(bits as i8), 127.0),
        DataType::U8 => (bits as f32, 255.0),
        DataType::I16 => (f32::from(bits as i16), 32767.0),
        DataType::U16 => (bits as f32, 65535.0),
        DataType::U32 => (bits as f32, 1.0),
        DataType::F32 => (f32::from_bits(bits), 1.0),
    };
    if normalized { value / most } else { value }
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

/// Runs the `gltf` crate's checks, and first those whose lack would make it panic.
fn validate(root: json::Root) -> Result<Document> {
    let primitives = root.meshes.iter().flat_map(|mesh| &mesh.primitives);
    let mut attributes = primitives.flat_map(|primitive| primitive.attributes.values());
    if attributes.any(|&accessor| root.get(accessor).is_none()) {
        return Err("a mesh names an accessor that is missing".into());
    }
    let mut channels = root.animations.iter().flat_map(|animation| &animation.channels);
    if channels.any(|json::animation::Channel { target, .. }| {
        root.get(target.node).is_none() || target.path == json::validation::Checked::Invalid
    }) {
        return Err("an animation moves a node or a property that is missing".into());
    }
    if root.images.iter().any(|image| match image.buffer_view {
        Some(_) => image.mime_type.is_none(),
        None => image.uri.is_none(),
    }) {
        return Err("an image has no URI, or a buffer view but no type".into());
    }
    Document::from_json(root).map_err(|error| error.to_string())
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
    read_file(&folder.join(path)).map_err(|cause| format!("`{name}`: {cause}"))
}

fn read_file(path: &Path) -> Result<Vec<u8>> {
    let metadata = fs::metadata(path).map_err(|error| error.to_string())?;
    if !metadata.is_file() || metadata.len() > MAX_FILE_BYTES {
        return Err(format!("it is not a file of at most {} MiB", MAX_FILE_BYTES >> 20));
    }
    fs::read(path).map_err(|error| error.to_string())
}
