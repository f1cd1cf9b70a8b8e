//! Registries, and the content that they load.

use std::mem::MaybeUninit;
use std::sync::Arc;

use phalanx_content::{Dialect, Layer};
use phalanx_core::Content;
use phalanx_rts::scenario::Scenario;

use crate::arguments::{array, put};
use crate::boundary::{Failure, Outcome, PhxStatus, guard};
use crate::buffer::PhxBuffer;
use crate::extensible::{extensible, read_all};
use crate::handles::{Handle, handle};
use crate::registry::PhxRegistry;
use crate::text::PhxText;

/// Compiled templates and definitions. Any number of simulations and threads can share them.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PhxContent {
    id: u64,
}

handle!(PhxContent => ContentData);

#[cfg_attr(
    not(feature = "renderer"),
    expect(dead_code, reason = "a renderer reads the files again")
)]
pub(crate) struct ContentData {
    pub(crate) compiled: Arc<Content>,
    pub(crate) dialect: Dialect,
    pub(crate) layers: Vec<Layer>,
}

/// A file in memory.
#[repr(C)]
pub struct PhxFile {
    /// Its path within the layer, such as `units.ini`.
    pub name: PhxText,
    /// Its contents.
    pub bytes: *const u8,
    /// How many bytes there are.
    pub length: usize,
}

/// One layer of content: a folder, or files in memory. With neither, it is the built-in pack.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PhxLayer {
    /// Its sizeof.
    pub size: u32,
    /// The folder to read.
    pub folder: PhxText,
    /// The files.
    pub files: *const PhxFile,
    /// How many there are.
    pub file_count: usize,
}

extensible!(PhxLayer: folder, files, file_count);

/// Loads layers, lowest first. If they have errors, the message has each with its file and line.
///
/// # Safety
/// `layers` has `count` items, and they and `content` are valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_content_load(
    registry: PhxRegistry,
    layers: *const PhxLayer,
    count: usize,
    content: Option<&mut MaybeUninit<PhxContent>>,
) -> PhxStatus {
    guard(|| {
        // SAFETY: by the contract.
        let layers = unsafe { read_all(layers, count) }?;
        // SAFETY: the contract covers the pointers in each layer.
        let layers = layers.into_iter().map(|layer| unsafe { layer.to_layer() });
        put(content, || load(registry, layers.collect::<Outcome<Vec<_>>>()?))
    })
}

/// Loads the layers that a scenario file names.
///
/// # Safety
/// `path` and `content` are valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_content_load_for_scenario(
    registry: PhxRegistry,
    path: PhxText,
    content: Option<&mut MaybeUninit<PhxContent>>,
) -> PhxStatus {
    guard(|| {
        // SAFETY: by the contract.
        let layers = Scenario::open(unsafe { path.required("path") }?)?.layers();
        put(content, || load(registry, layers))
    })
}

/// The warnings from loading, as text.
///
/// # Safety
/// `text` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_content_warnings(
    content: PhxContent,
    text: Option<&mut MaybeUninit<PhxBuffer>>,
) -> PhxStatus {
    guard(|| put(text, || Ok(PhxBuffer::of(content.get()?.compiled.diagnostics().render(false)))))
}

/// A hash of its logic, which peers must agree on. Art is not part of it.
///
/// # Safety
/// `fingerprint` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_content_fingerprint(
    content: PhxContent,
    fingerprint: Option<&mut MaybeUninit<u64>>,
) -> PhxStatus {
    guard(|| put(fingerprint, || Ok(content.get()?.compiled.edition().fingerprint())))
}

/// Frees content, once the simulations that use it are gone too.
#[unsafe(no_mangle)]
pub extern "C" fn phx_content_destroy(content: PhxContent) -> PhxStatus {
    guard(|| content.destroy())
}

fn load(registry: PhxRegistry, layers: Vec<Layer>) -> Outcome<PhxContent> {
    let registry = registry.with(|data| data.finished())?;
    let content = registry.load(&layers);
    match content.diagnostics().errors() {
        0 => Ok(PhxContent::create(ContentData {
            compiled: content,
            dialect: registry.dialect().clone(),
            layers,
        })),
        _ => Err(content.diagnostics().clone().into()),
    }
}

impl PhxLayer {
    /// # Safety
    /// Its pointers are valid, and so are those of its files.
    unsafe fn to_layer(self) -> Outcome<Layer> {
        // SAFETY: by the contract.
        let (folder, files) =
            unsafe { (self.folder.optional()?, array(self.files, self.file_count)?) };
        let files = files.iter().map(|file| {
            // SAFETY: as above.
            let (name, bytes) =
                unsafe { (file.name.required("file's name")?, array(file.bytes, file.length)?) };
            Ok((name.to_owned(), bytes.to_vec()))
        });
        match (folder, files.collect::<Outcome<Vec<_>>>()?) {
            (None, files) if files.is_empty() => Ok(Layer::builtin()),
            (None, files) => Ok(Layer::memory("memory", files)),
            (Some(folder), files) if files.is_empty() => Ok(Layer::folder(folder)),
            _ => Err(Failure::argument("a layer has both a folder and files")),
        }
    }
}
