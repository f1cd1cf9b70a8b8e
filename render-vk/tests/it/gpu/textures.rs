//! How glTF's textures are stored, placed and sampled.

use glam::Vec3;
use serde_json::{Value, json};

use super::{LEFT, RED, RIGHT, Shot, Studio, is_blue, is_red};
use crate::gltf_file::{File, load, picture, png};

const NEAREST: u32 = 9728;

/// An unlit card, whose texture has a `KHR_texture_transform`.
fn card(uri: String, sampler: Value, transform: Value) -> File {
    let texture = json!({ "index": 0, "extensions": { "KHR_texture_transform": transform } });
    let material = json!({
        "pbrMetallicRoughness": { "baseColorTexture": texture },
        "extensions": { "KHR_materials_unlit": {} },
    });
    File::card(material).textured(uri, sampler)
}

fn red_and_blue() -> String {
    picture([255, 0, 0], [0, 0, 255])
}

/// A letter for the colour at each of some points on the card.
fn letters<const N: usize>(shot: &Shot, points: [[f32; 2]; N]) -> String {
    let letter = |color| match (is_red(color), is_blue(color)) {
        (true, _) => 'r',
        (_, true) => 'b',
        _ => '?',
    };
    points.map(|[x, y]| letter(shot.at([x, y, 5.0]))).iter().collect()
}

#[test]
#[ignore = "needs Vulkan"]
fn a_sampler_repeats_mirrors_or_clamps_along_each_axis() {
    let mut studio = Studio::new();
    let places = [-30.0, -10.0, 10.0, 30.0];
    for (mode, expected) in [(10497, "rbrb"), (33648, "rbbr"), (33071, "rbbb")] {
        let twice = || json!({ "scale": [2, 2] });
        let shot = studio.show(&card(red_and_blue(), json!({ "wrapS": mode }), twice()));
        assert_eq!(letters(&shot, places.map(|x| [x, 0.0])), expected);
        let rows = png([1, 16], |_, y| if y < 8 { [255, 0, 0, 255] } else { [0, 0, 255, 255] });
        let shot = studio.show(&card(rows, json!({ "wrapT": mode }), twice()));
        assert_eq!(letters(&shot, places.map(|y| [0.0, -y])), expected);
    }
}

#[test]
#[ignore = "needs Vulkan"]
fn a_nearest_sampler_keeps_texels_sharp() {
    let mut studio = Studio::new();
    for (sampler, expected) in [(json!({ "magFilter": NEAREST }), "rb"), (json!({}), "??")] {
        let two = png([2, 1], |x, _| if x == 0 { [255, 0, 0, 255] } else { [0, 0, 255, 255] });
        let shot = studio.show(&card(two, sampler, json!({})));
        assert_eq!(letters(&shot, [[-2.0, 0.0], [2.0, 0.0]]), expected);
    }
}

#[test]
#[ignore = "needs Vulkan"]
fn a_transform_shifts_and_turns_a_texture_and_picks_its_coordinates() {
    let mut studio = Studio::new();
    let quarters = [[-20.0, 20.0], [20.0, 20.0], [-20.0, -20.0], [20.0, -20.0]];
    for (transform, expected) in [
        (json!({}), "rbrb"),
        (json!({ "offset": [0.5, 0] }), "brbr"),
        (json!({ "rotation": std::f32::consts::FRAC_PI_2 }), "rrbb"),
        (json!({ "texCoord": 1 }), "bbbb"),
    ] {
        let mut file = card(red_and_blue(), json!({}), transform);
        file.primitive()["attributes"]["TEXCOORD_1"] = file.floats("VEC2", [[0.75, 0.0]; 4]).into();
        assert_eq!(letters(&studio.show(&file), quarters), expected);
    }
}

#[test]
#[ignore = "needs Vulkan"]
fn two_textures_of_a_material_may_have_different_coordinates() {
    let material = json!({
        "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 }, "baseColorFactor": [0, 0, 0, 1] },
        "emissiveFactor": [1, 1, 1],
        "emissiveTexture": { "index": 0, "texCoord": 1 },
    });
    let mut file = File::card(material).textured(red_and_blue(), json!({}));
    file.primitive()["attributes"]["TEXCOORD_1"] = file.floats("VEC2", [[0.75, 0.0]; 4]).into();
    assert!(is_blue(Studio::new().show(&file).at(LEFT)));
}

#[test]
#[ignore = "needs Vulkan"]
fn mipmaps_average_light() {
    let mut studio = Studio::new();
    let mut middle =
        |uri| studio.show(&card(uri, json!({}), json!({ "scale": [40, 40] }))).at(LEFT);
    let checks =
        middle(png([64, 48], |x, y| if (x + y) % 2 == 0 { [255; 4] } else { [0, 0, 0, 255] }));
    // Half of white's light is 188 in sRGB.
    assert!(checks.abs_diff_eq(middle(picture([188; 3], [188; 3])), 2.0), "{checks}");
}

#[test]
#[ignore = "needs Vulkan"]
fn a_large_texture_keeps_every_texel() {
    let stripes =
        png([8192, 3], |x, _| if x % 2 == 0 { [255, 0, 0, 255] } else { [0, 0, 255, 255] });
    let last_two = json!({ "scale": [2.0 / 8192.0, 0.1], "offset": [8190.0 / 8192.0, 0] });
    let shot = Studio::new().show(&card(stripes, json!({}), last_two));
    assert!(is_red(shot.at(LEFT)) && is_blue(shot.at(RIGHT)));
}

#[test]
#[ignore = "needs Vulkan"]
fn the_600th_texture_is_drawn_and_only_materials_in_the_frame_cost_draws() {
    let mut studio = Studio::new();
    let blue = card(picture([0, 0, 255], [0, 0, 255]), json!({}), json!({}));
    studio.show(&blue);
    let (first, calls) = (studio.frame.instances[0], studio.renderer().stats().draw_calls);
    for _ in 0..598 {
        load(&mut studio.models, "more.glb", blue.binary()).unwrap();
    }
    assert!(is_red(studio.show(&card(red_and_blue(), json!({}), json!({}))).at(LEFT)));
    studio.place("shown", [0.0, 100.0], RED);
    studio.shoot();
    assert_eq!(studio.renderer().stats().draw_calls, calls);
    studio.frame.instances = vec![first];
    assert!(is_blue(studio.shoot().at(Vec3::Z * 5.0)));
}
