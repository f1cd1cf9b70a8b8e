//! glTF's materials, each on a level card.

use glam::Vec3;
use phalanx_render_vk::frame::{Color, Light};
use serde_json::{Value, json};

use super::{LEFT, RIGHT, Studio, is_blue, is_red};
use crate::gltf_file::{File, picture, png};

/// A rough material of one colour that is no metal, with more keys.
fn plain(color: [f32; 4], mut more: Value) -> Value {
    more["pbrMetallicRoughness"]["baseColorFactor"] = json!(color);
    more["pbrMetallicRoughness"]["metallicFactor"] = 0.into();
    more
}

const GREY: [f32; 4] = [0.2, 0.2, 0.2, 1.0];

/// A red card whose left half has one opacity, and whose right half another.
fn leaf(mode: &str, left: u8, right: u8) -> File {
    let surface = json!({ "baseColorTexture": { "index": 0 } });
    let material = plain([1.0; 4], json!({ "alphaMode": mode, "pbrMetallicRoughness": surface }));
    let halves = png([16, 1], |x, _| [255, 0, 0, if x < 8 { left } else { right }]);
    File::card(material).textured(halves, json!({}))
}

#[test]
#[ignore = "needs Vulkan"]
fn emission_is_added_in_its_own_colour_times_its_texture_and_strength() {
    let mut studio = Studio::new();
    let mut show = |color, more| {
        studio.show(&File::card(plain(color, more)).textured(picture([255; 3], [0; 3]), json!({})))
    };
    let red = json!({ "emissiveFactor": [1, 0, 0] });
    assert!(is_red(show([0.0, 0.0, 0.0, 1.0], red.clone()).at(LEFT)));
    let grey = show(GREY, json!({}));
    let gain = show(GREY, red).at(LEFT) - grey.at(LEFT);
    assert!(gain.x > 80.0 && gain.y < 15.0 && gain.z < 15.0, "{gain}");

    let mut dim = json!({ "emissiveFactor": [0, 0, 0.1], "emissiveTexture": { "index": 0 } });
    let weak = show(GREY, dim.clone());
    assert!(weak.gain(&grey, LEFT) > 3.0 && weak.gain(&grey, RIGHT) == 0.0);
    dim["extensions"] = json!({ "KHR_materials_emissive_strength": { "emissiveStrength": 6 } });
    assert!(show(GREY, dim).at(LEFT).z > weak.at(LEFT).z + 40.0);
}

#[test]
#[ignore = "needs Vulkan"]
fn opacity_is_ignored_or_cuts_holes_or_blends_as_the_mode_says() {
    let mut studio = Studio::new();
    studio.frame.sun.color = Vec3::ZERO;
    studio.frame.sun.sky = Vec3::splat(0.7);
    let empty = studio.shoot();
    let opaque = studio.show(&leaf("OPAQUE", 100, 150));
    assert!(is_red(opaque.at(LEFT)) && is_red(opaque.at(RIGHT)));

    let mut file = leaf("MASK", 100, 150);
    // In the air, where it has no dark patch under it.
    let mut lifted = |file: &File| {
        studio.show(file);
        studio.frame.instances[0].position[2] = 6.0;
        studio.shoot()
    };
    let masked = lifted(&file);
    assert_eq!(masked.at(LEFT), empty.at(LEFT));
    assert!(masked.at(RIGHT).abs_diff_eq(opaque.at(RIGHT), 2.0));
    file.json["materials"][0]["alphaCutoff"] = 0.3.into();
    assert!(is_red(lifted(&file).at(LEFT)));

    let blended = lifted(&leaf("BLEND", 100, 255));
    let reds = [&empty, &blended, &opaque].map(|shot| shot.at(LEFT).x);
    assert!(reds[0] + 20.0 < reds[1] && reds[1] + 20.0 < reds[2], "{reds:?}");
    assert!(blended.at(RIGHT).abs_diff_eq(opaque.at(RIGHT), 2.0));
}

#[test]
#[ignore = "needs Vulkan"]
fn a_model_shows_through_glass_whichever_comes_first() {
    let mut studio = Studio::new();
    studio.show(&leaf("BLEND", 20, 255));
    studio.frame.instances[0].position[2] = 20.0;
    studio.frame.sun.direction = Vec3::new(0.0, 1.0, 0.3);
    let glass = studio.frame.instances[0];
    studio.show(&File::card(plain([0.0, 0.0, 1.0, 1.0], json!({}))));
    studio.frame.instances.insert(0, glass);
    let shot = studio.shoot();
    assert!(shot.at(LEFT).z > 150.0 && !is_blue(shot.at(RIGHT)), "{}", shot.at(LEFT));
}

#[test]
#[ignore = "needs Vulkan"]
fn light_passes_through_the_holes_of_a_mask() {
    let mut studio = Studio::new();
    let lamp = Light {
        position: Vec3::new(0.0, 60.0, 130.0),
        radius: 400.0,
        color: Vec3::splat(4.0),
        casts_shadows: true,
    };
    studio.frame.sun.direction = Vec3::new(0.0, 1.0, 1.0);
    for is_lamp in [false, true] {
        studio.frame.clear();
        if is_lamp {
            studio.frame.sun.color = Vec3::ZERO;
            studio.frame.lights.push(lamp);
        }
        let empty = studio.shoot();
        studio.show(&leaf("MASK", 0, 255));
        studio.frame.instances[0].position = [0.0, 30.0, 40.0];
        let shot = studio.shoot();
        let [hole, leaf] = [-20.0, 20.0].map(|x| shot.gain(&empty, [x, -30.0, 0.0]));
        assert!(hole.abs() < 2.0 && leaf < -20.0, "{is_lamp}: {hole} {leaf}");
    }
}

#[test]
#[ignore = "needs Vulkan"]
fn a_normal_map_leans_right_by_its_red_and_up_by_its_green_with_tangents_or_without() {
    let mut studio = Studio::new();
    let bumpy = plain(GREY, json!({ "normalTexture": { "index": 0 } }));
    for (sun, left, right) in [
        (Vec3::new(1.0, 0.0, 1.0), [218, 128, 218], [37, 128, 218]),
        (Vec3::new(0.0, 1.0, 1.0), [128, 218, 218], [128, 37, 218]),
    ] {
        studio.frame.sun.direction = sun;
        let mut file = File::card(bumpy.clone()).textured(picture(left, right), json!({}));
        let derived = studio.show(&file);
        assert!(derived.at(LEFT).x > derived.at(RIGHT).x + 50.0, "{sun}");
        for (tangent, is_same) in [([0.0, 0.0, 1.0, 1.0], true), ([0.0, 0.0, -1.0, 1.0], false)] {
            file.primitive()["attributes"]["TANGENT"] = file.floats("VEC4", [tangent; 4]).into();
            assert_eq!(studio.show(&file).changes(&derived) == 0, is_same);
        }
        file.json["materials"][0]["normalTexture"]["scale"] = 0.into();
        assert_eq!(
            studio.show(&file).changes(&studio.show(&File::card(plain(GREY, json!({}))))),
            0
        );
    }
}

#[test]
#[ignore = "needs Vulkan"]
fn roughness_metal_and_occlusion_come_from_their_channels() {
    let mut studio = Studio::new();
    let mut halves = |material: &Value, sun, left, right| {
        studio.frame.sun.direction = sun;
        let shot =
            studio.show(&File::card(material.clone()).textured(picture(left, right), json!({})));
        shot.at(LEFT).x - shot.at(RIGHT).x
    };
    let surface = json!({ "baseColorFactor": GREY, "metallicRoughnessTexture": { "index": 0 } });
    let finished = json!({ "pbrMetallicRoughness": surface });
    let aside = Vec3::new(0.0, 1.0, 1.0);
    assert!(halves(&finished, Vec3::Z, [0, 90, 0], [0, 255, 0]) > 30.0, "a smooth surface glints");
    assert!(halves(&finished, aside, [0, 30, 0], [0, 30, 255]) > 30.0, "metal scatters no light");
    let occluded = plain(GREY, json!({ "occlusionTexture": { "index": 0 } }));
    assert!(halves(&occluded, Vec3::NEG_Z, [255, 0, 0], [0, 255, 255]) > 30.0);
}

#[test]
#[ignore = "needs Vulkan"]
fn an_unlit_material_ignores_the_sun_and_takes_its_teams_colour_and_its_fading() {
    let mut studio = Studio::new();
    let more = json!({ "name": "TeamFlag", "extensions": { "KHR_materials_unlit": {} } });
    let day = studio.show(&File::card(plain([0.5, 0.5, 0.5, 1.0], more)));
    studio.frame.sun.color = Vec3::ZERO;
    assert!(is_red(day.at(LEFT)) && studio.shoot().at(LEFT).abs_diff_eq(day.at(LEFT), 6.0));
    studio.frame.instances[0].tint = Color::WHITE.with_alpha(100);
    let faded = studio.shoot().at(LEFT);
    assert!(faded.x > 90.0 && faded.x < day.at(LEFT).x - 40.0, "{faded}");
}
