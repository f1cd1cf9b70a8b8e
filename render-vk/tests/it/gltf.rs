use std::fs;

use glam::Vec3;
use phalanx_render_vk::frame::{Color, Instance};
use phalanx_render_vk::model::{ModelId, Models};
use serde_json::{Value, json};

use crate::gltf_file::{File, load};

fn plain_arm() -> File {
    let mut file = File::arm();
    file.json["materials"][0] = json!({});
    file
}

fn hand(models: &Models, id: ModelId, progress: f32) -> Vec3 {
    let model = &models[id];
    let clip = model.clip("bend").unwrap();
    let instance = Instance { clip, progress, ..Instance::new(id, Vec3::ZERO, Color::WHITE) };
    model.posed(model.bone("HAND").unwrap(), &instance).translation.into()
}

#[test]
fn nodes_become_bones_in_our_axes_and_clips_move_them() {
    let file = plain_arm();
    let as_windows_saves_it = format!("\u{feff}{}", file.text().replace('\n', "\r\n"));
    for (name, bytes) in [
        ("Arm.gltf", file.text().into()),
        ("Arm.GLB", file.binary()),
        ("arm.gltf", as_windows_saves_it.into()),
    ] {
        let mut models = Models::new();
        let id = load(&mut models, name, bytes).unwrap();
        assert!(hand(&models, id, 0.0).abs_diff_eq(Vec3::new(37.0, 0.0, 5.0), 1e-3));
        assert!(hand(&models, id, 0.5).abs_diff_eq(Vec3::new(32.02, 12.02, 5.0), 1e-2));
        assert!(hand(&models, id, 1.0).abs_diff_eq(Vec3::new(20.0, 17.0, 5.0), 1e-3));
        assert_eq!(models[id].duration(models[id].clip("Bend").unwrap()), 2.0);
    }
}

#[test]
fn a_buffer_may_be_a_file_beside_the_model_but_not_outside_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    let mut file = plain_arm();
    fs::write(folder.path().join("arm data.bin"), &file.bytes).unwrap();
    for (name, uri) in [("beside.gltf", "arm%20data.bin"), ("outside.gltf", "../arm%20data.bin")] {
        file.json["buffers"][0]["uri"] = uri.into();
        fs::write(folder.path().join(name), file.text()).unwrap();
    }
    let mut models = Models::new();
    models.add_folder(folder.path());
    assert!(models.named("beside").unwrap().is_some());
    let refusal = models.named("outside").unwrap_err().to_string();
    assert!(
        refusal.ends_with("outside.gltf: `../arm data.bin` is outside the model's folder"),
        "{refusal}"
    );
}

#[test]
#[cfg(unix)]
fn a_link_may_lead_to_a_models_folder_or_within_it_but_not_out() {
    use std::os::unix::fs::symlink;
    let (root, mut file) = (tempfile::tempdir().unwrap(), plain_arm());
    let [real, alias] = ["real", "alias"].map(|name| root.path().join(name));
    fs::create_dir(&real).unwrap();
    symlink(&real, &alias).unwrap();
    fs::write(root.path().join("arm.bin"), &file.bytes).unwrap();
    fs::write(real.join("arm.bin"), &file.bytes).unwrap();
    for (link, target) in [("in.bin", "arm.bin"), ("out.bin", "../arm.bin"), ("up", "..")] {
        symlink(target, real.join(link)).unwrap();
    }
    for (uri, is_inside) in [("in.bin", true), ("out.bin", false), ("up/arm.bin", false)] {
        file.json["buffers"][0]["uri"] = uri.into();
        fs::write(real.join("arm.gltf"), file.text()).unwrap();
        let mut models = Models::new();
        models.add_folder(&alias);
        let refusal = format!("`{uri}` is a link that leads out of the model's folder");
        assert_eq!(models.named("arm").err().map(|it| it.cause), (!is_inside).then_some(refusal));
    }
}

#[test]
fn a_step_holds_its_value_until_its_very_time() {
    let keys = [(0.0, [0.0; 3]), (0.41, [0.0, 7.0, 0.0]), (1.0, [0.0, 9.0, 0.0])];
    let mut models = Models::new();
    let file = File::card(json!({})).moving("STEP", keys);
    let id = load(&mut models, "card.glb", file.binary()).unwrap();
    let model = &models[id];
    let heights = [0.2, 0.405, 0.41, 0.42, 0.99, 1.0].map(|progress| {
        let clip = model.clip("Move").unwrap();
        let instance = Instance { clip, progress, ..Instance::new(id, Vec3::ZERO, Color::WHITE) };
        model.posed(model.bone("Card").unwrap(), &instance).translation.z
    });
    assert_eq!(heights, [0.0, 0.0, 7.0, 7.0, 7.0, 9.0]);
}

#[test]
fn what_is_ignored_is_named_and_nothing_else() {
    let warnings = |file: &File| {
        let mut models = Models::new();
        let id = load(&mut models, "card.gltf", file.text()).unwrap();
        models[id].warnings().join("; ")
    };
    let card = || File::card(json!({}));
    let required = |name| json!({ "extensionsUsed": [name], "extensionsRequired": [name] });
    let primitive = |key: &str, value| {
        let mut file = card();
        file.primitive()[key] = value;
        file
    };
    let pointer = json!({ "animations": [{
        "samplers": [{ "input": 0, "output": 0 }],
        "channels": [{ "sampler": 0, "target": { "path": "pointer" } }],
    }] });
    let camera = json!({ "type": "perspective", "perspective": { "yfov": 1, "znear": 1 } });
    let imageless = File::card(json!({ "emissiveTexture": { "index": 0 } }));
    for (file, expected) in [
        (File::arm(), ""),
        (card().with(required("KHR_texture_transform")), ""),
        (card().with(json!({ "scenes": [{ "nodes": [0] }, {}] })), ""),
        (card().with(json!({ "scenes": [{}] })), "meshes outside scene 0 are not drawn"),
        (
            card().with(required("KHR_lights_punctual")),
            "the extension KHR_lights_punctual is ignored",
        ),
        (card().with(pointer), "animations of anything but nodes are ignored"),
        (card().with(json!({ "cameras": [camera] })), "cameras are ignored"),
        (imageless.with(json!({ "textures": [{}] })), "texture 0 has no PNG or JPEG image"),
        (primitive("mode", json!(1)), "points and lines are not drawn"),
        (primitive("attributes", json!({})), "primitives with no positions are ignored"),
        (
            primitive("targets", json!([{ "POSITION": 0 }])),
            "morph targets keep their default weights, and are not animated",
        ),
    ] {
        assert_eq!(warnings(&file), expected);
    }
    let compressed = card().with(required("KHR_draco_mesh_compression"));
    let refusal = load(&mut Models::new(), "card.gltf", compressed.text()).unwrap_err();
    assert!(refusal.cause.contains("needs the extension KHR_draco_mesh_compression"), "{refusal}");
}

#[test]
fn a_file_takes_the_place_of_a_built_in_model() {
    let mut models = Models::new();
    let built_in = models.named("Jet").unwrap().unwrap();
    let from_file = load(&mut models, "jet.glb", plain_arm().binary()).unwrap();
    assert!(models[built_in].bone("Elbow").is_none() && models[from_file].bone("Elbow").is_some());
}

#[test]
fn a_fault_is_named() {
    for (place, value, cause) in [
        ("/accessors/0/count", json!(9), "accessor 0 runs past its view"),
        ("/accessors/1/count", json!(7), "accessor 1 does not have one element for each vertex"),
        ("/accessors/0/count", json!(1_u64 << 40), "accessor 0 has more than"),
        ("/nodes/1/children/0", json!(0), "is its own ancestor"),
        ("/skins/0/joints", json!([0]), "a joint is not in its skin"),
        ("/nodes/0/name", json!(4), "expected a string at line"),
        ("/scenes", json!([]), "has no scene"),
        ("/images/0/uri", json!("data:image/png;base64,AAAA"), "image 0"),
    ] {
        let mut file = File::arm();
        *file.json.pointer_mut(place).unwrap() = value;
        let error = load(&mut Models::new(), "bad.gltf", file.text()).unwrap_err();
        assert!(error.path.ends_with("bad.gltf") && error.cause.contains(cause), "{error}");
    }
}

#[test]
fn any_one_wrong_value_or_a_cut_loads_or_is_refused() {
    fn places(value: &Value, path: &str) -> Vec<String> {
        let children: Vec<_> = match value {
            Value::Object(map) => map.iter().map(|(key, child)| (key.clone(), child)).collect(),
            Value::Array(list) => {
                list.iter().zip(0..).map(|(child, n)| (format!("{n}"), child)).collect()
            }
            _ => Vec::new(),
        };
        let below =
            children.into_iter().flat_map(|(key, child)| places(child, &format!("{path}/{key}")));
        below.chain([path.to_owned()]).collect()
    }
    let (mut sound, mut outcomes) = (File::arm(), [0; 2]);
    let moved = json!({ "KHR_texture_transform": { "scale": [2, 2], "texCoord": 0 } });
    sound.json["materials"][0]["normalTexture"] = json!({ "index": 0, "extensions": moved });
    sound.json["samplers"] = json!([{ "magFilter": 9728, "minFilter": 9728, "wrapS": 33071 }]);
    sound.json["textures"][0]["sampler"] = 0.into();
    sound.json["meshes"][0]["weights"] = json!([0.5]);
    sound.primitive()["targets"] = json!([{ "POSITION": 0 }]);
    sound.json["accessors"][1]["sparse"] = json!({
        "count": 1,
        "indices": { "bufferView": 3, "byteOffset": 1, "componentType": 5121 },
        "values": { "bufferView": 1, "byteOffset": 8 },
    });
    load(&mut Models::new(), "sound.gltf", sound.text()).unwrap();
    let mut count = |name, bytes: &[u8]| {
        outcomes[usize::from(load(&mut Models::new(), name, bytes).is_ok())] += 1
    };
    for place in places(&sound.json, "") {
        for value in [
            json!(0),
            json!(3),
            json!(u32::MAX),
            json!(1e38),
            json!("VEC2"),
            json!([]),
            json!(null),
        ] {
            let mut file = sound.clone();
            *file.json.pointer_mut(&place).unwrap() = value;
            count("model.gltf", file.text().as_bytes());
        }
    }
    let binary = sound.binary();
    (0..binary.len()).step_by(13).for_each(|length| count("model.glb", &binary[..length]));
    assert!(outcomes.iter().all(|&count| count > 100), "{outcomes:?}");
}
