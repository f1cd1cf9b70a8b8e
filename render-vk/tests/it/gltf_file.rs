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
        let mut file =
            Self { json: json!({ "accessors": [], "bufferViews": [] }), bytes: Vec::new() };
        let rungs = [0.0, 18.0, 22.0, 40.0];
        let corners = || rungs.into_iter().flat_map(|z| [(5.0, z), (-5.0, z)]);
        let positions = file.floats("VEC3", corners().map(|(x, z)| [x, 5.0, z]));
        file.json["accessors"][positions]["min"] = json!([-5, 5, 0]);
        file.json["accessors"][positions]["max"] = json!([5, 5, 40]);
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
            "asset": { "version": "2.0" },
            "scenes": [{ "nodes": [0, 3] }],
            "nodes": [
                { "name": "Shoulder", "children": [1] },
                { "name": "Elbow", "translation": [0, 0, 20], "children": [2] },
                { "name": "Hand", "translation": [0, 5, 17] },
                { "mesh": 0, "skin": 0 },
            ],
            "meshes": [{ "primitives": [{ "attributes": attributes, "mode": 5, "material": 0 }] }],
            "skins": [{ "joints": [0, 1], "inverseBindMatrices": binds }],
            "materials": [{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }],
            "textures": [{ "source": 0 }],
            "images": [{ "uri": picture([255, 0, 0], [0, 0, 255]) }],
            "animations": [{
                "name": "Bend",
                "samplers": [{ "input": times, "output": turns }],
                "channels": [{ "sampler": 0, "target": { "node": 1, "path": "rotation" } }],
            }],
        });
        file.json.as_object_mut().unwrap().extend(rest.as_object().unwrap().clone());
        file.json["buffers"] = json!([{ "byteLength": file.bytes.len() }]);
        file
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

    fn floats<const N: usize>(
        &mut self,
        shape: &str,
        items: impl IntoIterator<Item = [f32; N]>,
    ) -> usize {
        let bytes: Vec<u8> = items.into_iter().flatten().flat_map(f32::to_le_bytes).collect();
        self.accessor(shape, 5126, bytes.len() / (4 * N), &bytes)
    }

    fn accessor(&mut self, shape: &str, component: u32, count: usize, bytes: &[u8]) -> usize {
        let views = self.json["bufferViews"].as_array_mut().unwrap();
        let index = views.len();
        views.push(
            json!({ "buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len() }),
        );
        self.bytes.extend(bytes);
        let accessor = json!({ "bufferView": index, "componentType": component, "count": count, "type": shape });
        self.json["accessors"].as_array_mut().unwrap().push(accessor);
        index
    }
}

/// The URI of a PNG with a left and a right half.
pub(crate) fn picture(left: [u8; 3], right: [u8; 3]) -> String {
    let image =
        image::RgbImage::from_fn(16, 16, |x, _| image::Rgb(if x < 8 { left } else { right }));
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
