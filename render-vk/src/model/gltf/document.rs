//! Parses and checks a file's JSON.
//!
//! The `gltf` crate demands some things that the specification leaves optional, and panics on some
//! faults. So the JSON is first put into the form that the crate expects.

use std::collections::BTreeSet;

use gltf::Document;
use gltf::json::validation::{Checked, Error, Validate};
use gltf::json::{self, Value, deserialize};

use super::Result;

const SUPPORTED: [&str; 4] = [
    "KHR_materials_emissive_strength",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];

/// The starts of the names of extensions that a model keeps its shape without, even if its file
/// says that they are required.
const DISPENSABLE: [&str; 5] =
    ["KHR_animation_pointer", "KHR_lights_", "EXT_lights_", "KHR_materials_", "KHR_xmp"];

/// The document, and its list of materials as it is written.
pub(super) fn parse(text: &[u8], warnings: &mut BTreeSet<String>) -> Result<(Document, Value)> {
    let text = text.strip_prefix(b"\xef\xbb\xbf").unwrap_or(text);
    let mut file: Value = deserialize::from_slice(text).map_err(|error| error.to_string())?;
    check_extensions(&mut file, warnings)?;
    fill_in(&mut file, warnings);
    let materials = file["materials"].clone();
    let root: json::Root = deserialize::from_value(file).map_err(|error| locate(&error, text))?;
    validate(&root)?;
    Ok((Document::from_json_without_validation(root), materials))
}

/// A fault with its line and column, which only a second reading of the text can give.
fn locate(fault: &json::Error, text: &[u8]) -> String {
    let (fault, located) = (fault.to_string(), json::Root::from_slice(text).err());
    located.map(|it| it.to_string()).filter(|it| it.starts_with(&fault)).unwrap_or(fault)
}

fn list<'a>(owner: &'a mut Value, key: &str) -> Option<&'a mut Vec<Value>> {
    owner.get_mut(key)?.as_array_mut()
}

fn check_extensions(file: &mut Value, warnings: &mut BTreeSet<String>) -> Result<()> {
    for (key, is_required) in [("extensionsRequired", true), ("extensionsUsed", false)] {
        let names = list(file, key).map(std::mem::take).unwrap_or_default();
        for name in names.iter().filter_map(Value::as_str).filter(|it| !SUPPORTED.contains(it)) {
            if is_required && !DISPENSABLE.iter().any(|start| name.starts_with(start)) {
                return Err(format!("it needs the extension {name}, which is not supported"));
            }
            warnings.insert(format!("the extension {name} is ignored"));
        }
    }
    Ok(())
}

/// Adds or removes what the crate cannot do without.
fn fill_in(file: &mut Value, warnings: &mut BTreeSet<String>) {
    for scene in list(file, "scenes").into_iter().flatten().filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(Value::Array(Vec::new()));
    }
    let mut keep = |owners: &str, key: &str, needed: &str, warning: &str| {
        for items in list(file, owners).into_iter().flatten().filter_map(|it| list(it, key)) {
            let before = items.len();
            items.retain(|item| item.pointer(needed).is_some());
            warnings.extend((items.len() < before).then(|| warning.to_owned()));
        }
    };
    keep("animations", "channels", "/target/node", "animations of anything but nodes are ignored");
    keep(
        "meshes",
        "primitives",
        "/attributes/POSITION",
        "primitives with no positions are ignored",
    );
}

/// Runs the `gltf` crate's checks, and first those whose lack would make it panic.
fn validate(root: &json::Root) -> Result<()> {
    if root.asset.version.split('.').next() != Some("2") {
        return Err(format!("it is glTF {}, not 2.0", root.asset.version));
    }
    let primitives = root.meshes.iter().flat_map(|mesh| &mesh.primitives);
    let mut attributes = primitives.flat_map(|primitive| primitive.attributes.values());
    if attributes.any(|&accessor| root.get(accessor).is_none()) {
        return Err("a mesh names an accessor that is missing".into());
    }
    let mut channels = root.animations.iter().flat_map(|animation| &animation.channels);
    if channels.any(|json::animation::Channel { target, .. }| {
        root.get(target.node).is_none() || target.path == Checked::Invalid
    }) {
        return Err("an animation moves a node or a property that is missing".into());
    }
    if root.images.iter().any(|image| match image.buffer_view {
        Some(_) => image.mime_type.is_none(),
        None => image.uri.is_none(),
    }) {
        return Err("an image has no URI, or a buffer view but no type".into());
    }
    let mut faults = Vec::new();
    root.validate(root, json::Path::new, &mut |path, error| {
        let path = path();
        let is = |list, key| path.as_str().starts_with(list) && path.as_str().ends_with(key);
        let is_optional = is("accessors", "].bufferView") || is("textures", "].source");
        if !(is_optional && error == Error::Missing) {
            faults.push((path, error));
        }
    });
    if faults.is_empty() { Ok(()) } else { Err(gltf::Error::Validation(faults).to_string()) }
}
