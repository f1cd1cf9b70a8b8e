//! glTF's vertices, normals and animations.

use glam::Vec3;
use phalanx_render_vk::frame::Camera;
use serde_json::json;

use super::{LEFT, RIGHT, Studio, is_blue, is_red};
use crate::gltf_file::File;

fn card(color: [f32; 4]) -> File {
    File::card(json!({ "pbrMetallicRoughness": { "baseColorFactor": color, "metallicFactor": 0 } }))
}

fn red_card() -> File {
    card([1.0, 0.0, 0.0, 1.0])
}

/// Sets all four values of one of the card's attributes.
fn set(file: &mut File, attribute: &str, values: [[f32; 3]; 4]) {
    let accessor = file.floats("VEC3", values);
    file.json["accessors"][accessor]["min"] = json!([-40, 0, -40]);
    file.json["accessors"][accessor]["max"] = json!([40, 40, 40]);
    file.primitive()["attributes"][attribute] = accessor.into();
}

#[test]
#[ignore = "needs Vulkan"]
fn a_normal_stays_upright_on_a_surface_that_its_node_flattens() {
    let mut studio = Studio::new();
    let (mut by_node, mut in_mesh) = (card([0.3; 4]), card([0.3; 4]));
    set(&mut by_node, "NORMAL", [[0.0, 1.0, 1.0]; 4]);
    by_node.json["nodes"][0]["scale"] = json!([1, 0.2, 1]);
    by_node.json["nodes"][0]["translation"] = json!([0, 4, 0]);
    set(&mut in_mesh, "NORMAL", [[0.0, 5.0, 1.0]; 4]);
    assert!(studio.show(&by_node).at(LEFT).abs_diff_eq(studio.show(&in_mesh).at(LEFT), 1.0));
}

#[test]
#[ignore = "needs Vulkan"]
fn faces_with_no_normals_are_flat() {
    let mut studio = Studio::new();
    studio.frame.sun.direction = Vec3::new(1.0, -1.0, 3.0);
    let mut roof = card([0.3; 4]);
    set(
        &mut roof,
        "POSITION",
        [[40.0, 1.0, -40.0], [-40.0, 30.0, -40.0], [40.0, 30.0, 40.0], [-40.0, 1.0, 40.0]],
    );
    roof.primitive()["attributes"].as_object_mut().unwrap().remove("NORMAL");
    let shot = studio.show(&roof);
    let [far, near, across] = [15.0, 3.0, -3.0].map(|it| shot.at([-it, it, 30.0]).x);
    assert!((far - near).abs() < 4.0 && across > near + 20.0, "{far} {near} {across}");
}

#[test]
#[ignore = "needs Vulkan"]
fn a_mirrored_node_shows_its_front_and_a_two_sided_back_is_lit_like_a_front() {
    let mut studio = Studio::new();
    let expected = studio.show(&red_card());
    let mut file = red_card();
    file.json["nodes"][0]["scale"] = json!([-1, 1, 1]);
    assert_eq!(studio.show(&file).changes(&expected), 0);
    file.json["nodes"][0]["scale"] = json!([1, -1, 1]);
    file.json["nodes"][0]["translation"] = json!([0, 10, 0]);
    assert!(!is_red(studio.show(&file).at(LEFT)));
    file.json["materials"][0]["doubleSided"] = true.into();
    assert_eq!(studio.show(&file).changes(&expected), 0);
}

#[test]
#[ignore = "needs Vulkan"]
fn an_accessor_with_no_view_is_zeros_but_for_its_sparse_values() {
    let mut studio = Studio::new();
    let mut file = card([1.0; 4]);
    let colors = file.floats("VEC3", [[0.0, 0.0, 1.0]; 2]);
    let indices = file.accessor("SCALAR", 5123, 2, &[2, 0, 3, 0]);
    file.json["accessors"][colors] = json!({ "componentType": 5126, "count": 4, "type": "VEC3" });
    file.primitive()["attributes"]["COLOR_0"] = colors.into();
    assert!(studio.show(&file).at(RIGHT).max_element() < 50.0);
    file.json["accessors"][colors]["sparse"] = json!({
        "count": 2,
        "indices": { "bufferView": indices, "componentType": 5123 },
        "values": { "bufferView": colors },
    });
    let shot = studio.show(&file);
    assert!(is_blue(shot.at(RIGHT)) && shot.at([-38.0, 0.0, 5.0]).z < 70.0);
}

#[test]
#[ignore = "needs Vulkan"]
fn a_morph_target_has_its_default_weight() {
    let mut file = red_card();
    let shifts = file.floats("VEC3", [[0.0, 0.0, 60.0]; 4]);
    file.primitive()["targets"] = json!([{ "POSITION": shifts }]);
    file.json["meshes"][0]["weights"] = json!([0.5]);
    let shot = Studio::new().show(&file);
    assert_eq!([-15.0, -5.0].map(|x| is_red(shot.at([x, 0.0, 5.0]))), [false, true]);
}

#[test]
#[ignore = "needs Vulkan"]
fn a_step_is_never_seen_half_way() {
    let mut studio = Studio::new();
    let keys = [(0.0, [0.0, 0.0, -45.0]), (0.51, [0.0, 0.0, 45.0]), (1.0, [0.0, 0.0, 45.0])];
    studio.show(&red_card().moving("STEP", keys));
    studio.frame.instances[0].clip =
        studio.models[studio.frame.instances[0].model].clip("Move").unwrap();
    for (progress, expected) in [(0.508, [true, false, false]), (0.512, [false, false, true])] {
        studio.frame.instances[0].progress = progress;
        let shot = studio.shoot();
        assert_eq!([-45.0, 0.0, 45.0].map(|x| is_red(shot.at([x, 0.0, 5.0]))), expected);
    }
}

#[test]
#[ignore = "needs Vulkan"]
fn each_primitive_keeps_its_material_near_and_far() {
    let mut studio = Studio::new();
    let mut file = red_card();
    let mut second = file.json["meshes"][0].clone();
    second["primitives"][0]["material"] = 1.into();
    let materials = json!([
        { "emissiveFactor": [1, 0, 0], "alphaMode": "MASK", "pbrMetallicRoughness": { "baseColorFactor": [0, 0, 0, 1] } },
        card([0.0, 0.0, 1.0, 1.0]).json["materials"][0],
    ]);
    file.json["meshes"].as_array_mut().unwrap().push(second);
    let nodes =
        [(0, -40), (1, 40)].map(|(mesh, z)| json!({ "mesh": mesh, "translation": [0, 0, z] }));
    let file = file
        .with(json!({ "scenes": [{ "nodes": [0, 1] }], "nodes": nodes, "materials": materials }));
    for (distance, far_models) in [(200.0, 0), (1500.0, 1)] {
        studio.frame.camera = Camera::orbit(Vec3::ZERO, distance, 1.57, 1.5);
        let shot = studio.show(&file);
        assert!(is_red(shot.at(2.0 * LEFT)) && is_blue(shot.at(2.0 * RIGHT)), "{distance}");
        assert_eq!(studio.renderer().stats().far_models, far_models);
    }
}
