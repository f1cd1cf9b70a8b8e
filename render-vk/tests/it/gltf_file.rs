//! Writes small glTF files.

use std::f32::consts::FRAC_1_SQRT_2;
use std::fs;
use std::io::Cursor;

use base64::prelude::{BASE64_STANDARD, Engine};
use phalanx_render_vk::model::{ModelError, ModelId, Models};
use serde_json::{Value, json};

#[derive(Clone)]
pub(crate) struct File {
    pub json: Value,
    pub bytes: Vec<u8>,
}

impl File {
    /// A flat, skinned strip 10 wide, which runs 40 forward at a height of 5. The clip `Bend` turns
    /// its far half to the left. Its texture is red on the near half and blue on the far one.
    pub(crate) fn arm() -> Self {
        let mut file = Self::empty();
        let rungs = [0.0, 18.0, 22.0, 40.0];
        let corners = || rungs.into_iter().flat_map(|z| [(5.0, z), (-5.0, z)]);
        let positions = file.positions(corners().map(|(x, z)| [x, 5.0, z]));
        let uvs = file.floats("VEC2", corners().map(|(_, z)| [0.1 + z / 50.0, 0.5]));
        let far_share = |z: f32| ((z - 14.0) / 12.0).clamp(0.0, 1.0);
        let weights = corners().map(|(_, z)| [1.0 - far_share(z), far_share(z), 0.0, 0.0]);
        let weights = file.floats("VEC4", weights);
        let joints = file.accessor("VEC4", 5121, 8, &[0, 1, 0, 0].repeat(8));
        let shifted = |z| glam::Mat4::from_translation(glam::Vec3::Z * z).to_cols_array();
        let binds = file.floats("MAT4", [shifted(0.0), shifted(-20.0)]);
        let times = file.floats("SCALAR", [[0.0], [2.0]]);
        let turns =
            file.floats("VEC4", [[0.0, 0.0, 0.0, 1.0], [0.0, FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2]]);

        let attributes = json!({ "POSITION": positions, "TEXCOORD_0": uvs, "JOINTS_0": joints, "WEIGHTS_0": weights });
        let rest = json!({
            "scenes": [{ "nodes": [0, 3] }],
            "nodes": [
                { "name": "Shoulder", "children": [1] },
                { "name": "Elbow", "translation": [0, 0, 20], "children": [2] },
                { "name": "Hand", "translation": [0, 5, 17] },
                { "mesh": 0, "skin": 0 },
            ],
            "meshes": [{ "primitives": [{ "attributes": attributes, "mode": 5, "material": 0 }] }],
            "skins": [{ "joints": [0, 1], "inverseBindMatrices": binds }],
            "materials": [{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 }, "metallicFactor": 0 } }],
            "textures": [{ "source": 0 }],
            "images": [{ "uri": picture([255, 0, 0], [0, 0, 255]) }],
            "animations": [{
                "name": "Bend",
                "samplers": [{ "input": times, "output": turns }],
                "channels": [{ "sampler": 0, "target": { "node": 1, "path": "rotation" } }],
            }],
        });
        file.with(rest)
    }

    /// A level square of 80 by 80 at a height of 5, with a material. Seen from above with +y at the
    /// top, its texture is upright.
    pub(crate) fn card(material: Value) -> Self {
        let mut file = Self::empty();
        let uvs = [[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]];
        let positions = file.positions(uvs.map(|[u, v]| [40.0 - 80.0 * v, 5.0, 80.0 * u - 40.0]));
        let (normals, uvs) = (file.floats("VEC3", [[0.0, 1.0, 0.0]; 4]), file.floats("VEC2", uvs));
        let attributes = json!({ "POSITION": positions, "NORMAL": normals, "TEXCOORD_0": uvs });
        file.with(json!({
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "name": "Card", "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": attributes, "mode": 5, "material": 0 }] }],
            "materials": [material],
        }))
    }

    /// Gives it one texture, with a sampler.
    pub(crate) fn textured(self, uri: String, sampler: Value) -> Self {
        let textures = json!([{ "source": 0, "sampler": 0 }]);
        self.with(
            json!({ "images": [{ "uri": uri }], "samplers": [sampler], "textures": textures }),
        )
    }

    /// Sets some of the top-level keys.
    pub(crate) fn with(mut self, keys: Value) -> Self {
        self.json.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
        self
    }

    pub(crate) fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    /// Gives the first node a clip, `Move`, that translates it at some times.
    pub(crate) fn moving<const N: usize>(mut self, how: &str, keys: [(f32, [f32; 3]); N]) -> Self {
        let times = self.floats("SCALAR", keys.map(|key| [key.0]));
        let places = self.floats("VEC3", keys.map(|key| key.1));
        self.with(json!({ "animations": [{
            "name": "Move",
            "samplers": [{ "input": times, "output": places, "interpolation": how }],
            "channels": [{ "sampler": 0, "target": { "node": 0, "path": "translation" } }],
        }] }))
    }

    fn empty() -> Self {
        let json = json!({ "asset": { "version": "2.0" }, "accessors": [], "bufferViews": [] });
        Self { json, bytes: Vec::new() }
    }

    fn positions(&mut self, points: impl IntoIterator<Item = [f32; 3]>) -> usize {
        let index = self.floats("VEC3", points);
        self.json["accessors"][index]["min"] = json!([-40, 5, -40]);
        self.json["accessors"][index]["max"] = json!([40, 5, 40]);
        index
    }

    pub(crate) fn text(&self) -> String {
        let mut json = self.json.clone();
        let uri =
            format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(&self.bytes));
        if let Some(buffer) = json.pointer_mut("/buffers/0").and_then(Value::as_object_mut) {
            buffer.entry("uri").or_insert(uri.into());
        }
        serde_json::to_string_pretty(&json).unwrap()
    }

    pub(crate) fn binary(&self) -> Vec<u8> {
        let mut text = self.json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let header = [*b"glTF", word(2), word(28 + text.len() + self.bytes.len())].concat();
        [
            &header[..],
            &word(text.len()),
            b"JSON",
            &text,
            &word(self.bytes.len()),
            b"BIN\0",
            &self.bytes,
        ]
        .concat()
    }

    pub(crate) fn floats<const N: usize>(
        &mut self,
        shape: &str,
        items: impl IntoIterator<Item = [f32; N]>,
    ) -> usize {
        let bytes: Vec<u8> = items.into_iter().flatten().flat_map(f32::to_le_bytes).collect();
        self.accessor(shape, 5126, bytes.len() / (4 * N), &bytes)
    }

    pub(crate) fn accessor(
        &mut self,
        shape: &str,
        component: u32,
        count: usize,
        bytes: &[u8],
    ) -> usize {
        let views = self.json["bufferViews"].as_array_mut().unwrap();
        let index = views.len();
        views.push(
            json!({ "buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len() }),
        );
        self.bytes.extend(bytes);
        self.json["buffers"] = json!([{ "byteLength": self.bytes.len() }]);
        let accessor = json!({ "bufferView": index, "componentType": component, "count": count, "type": shape });
        self.json["accessors"].as_array_mut().unwrap().push(accessor);
        index
    }
}

/// The URI of a PNG with a left and a right half.
pub(crate) fn picture(left: [u8; 3], right: [u8; 3]) -> String {
    png([16, 16], |x, _| {
        let [red, green, blue] = if x < 8 { left } else { right };
        [red, green, blue, 255]
    })
}

/// The URI of a PNG.
pub(crate) fn png([width, height]: [u32; 2], pixel: impl Fn(u32, u32) -> [u8; 4]) -> String {
    let image = image::RgbaImage::from_fn(width, height, |x, y| image::Rgba(pixel(x, y)));
    let mut png = Cursor::new(Vec::new());
    image.write_to(&mut png, image::ImageFormat::Png).unwrap();
    format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png.into_inner()))
}

/// Saves a file in a folder of its own, and loads it.
pub(crate) fn load(
    models: &mut Models,
    name: &str,
    bytes: impl AsRef<[u8]>,
) -> Result<ModelId, ModelError> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    models.add_folder(folder.path());
    Ok(models.named(name.split('.').next().unwrap())?.unwrap())
}
