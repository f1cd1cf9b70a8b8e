//! Draws the small glTF files in the folder that `PHALANX_GLTF_SAMPLES` names.

use std::path::Path;

use glam::Vec3;
use phalanx_render_vk::frame::Camera;

use super::{RED, Shot, Studio, is_blue, is_red};

/// Looks at a file's front from a little above. A unit in the file is 20 in the world.
fn shoot(name: &str) -> Shot {
    let folder = std::env::var("PHALANX_GLTF_SAMPLES").expect("PHALANX_GLTF_SAMPLES is not set");
    let mut studio = Studio::new();
    studio.models.add_folder(Path::new(&folder));
    studio.frame.camera = Camera::orbit(Vec3::Z * 20.0, 130.0, std::f32::consts::PI, 0.5);
    studio.frame.sun.direction = Vec3::new(0.2, 0.3, 0.9);
    studio.place(name, [0.0, 0.0], RED).scale = [20.0; 3];
    studio.shoot()
}

/// The colour of a point on one of the upright squares, which are 40 by 40.
fn on_square(shot: &Shot, right: f32, up: f32) -> Vec3 {
    shot.at([0.0, right, 20.0 + up])
}

#[test]
#[ignore = "needs Vulkan and the samples"]
fn a_ball_is_shaded_alike_whether_its_node_or_its_mesh_flattens_it() {
    assert!(shoot("1_flattened_by_node").changes(&shoot("2_flattened_in_mesh")) < 20);
}

#[test]
#[ignore = "needs Vulkan and the samples"]
fn emission_adds_red_to_black_and_to_grey() {
    assert!(is_red(shoot("3_black_emits_red").at(Vec3::Z * 20.0)));
    let grey = shoot("4_grey_emits_red").at([17.0, -8.0, 12.0]);
    assert!(grey.x > grey.y + 40.0 && grey.y > 80.0, "{grey}");
}

#[test]
#[ignore = "needs Vulkan and the samples"]
fn a_cube_with_no_normals_has_flat_faces() {
    let shot = shoot("5_cube_no_normals");
    let [a, b] = [[20.0, -17.0, 3.0], [20.0, 17.0, 37.0]].map(|point| shot.at(point));
    assert!(a.abs_diff_eq(b, 10.0) && shot.at([17.0, 17.0, 40.0]).x > b.x + 20.0, "{a} {b}");
}

#[test]
#[ignore = "needs Vulkan and the samples"]
fn a_leaf_is_cut_out() {
    let shot = shoot("6_leaf_mask");
    let (middle, corner) = (on_square(&shot, 0.0, 0.0), on_square(&shot, 18.0, 18.0));
    assert!(middle.y > middle.x + 30.0, "{middle}");
    let meadow = on_square(&shoot("2_flattened_in_mesh"), 18.0, 18.0);
    assert!(corner.abs_diff_eq(meadow, 3.0), "{corner} {meadow}");
}

#[test]
#[ignore = "needs Vulkan and the samples"]
fn a_texture_transform_makes_blue_whatever_else_the_file_has() {
    for name in [
        "7_transform_should_be_blue",
        "9_required_transform",
        "10_with_a_light",
        "11_empty_scene",
        "12_animation_pointer",
    ] {
        assert!(is_blue(on_square(&shoot(name), 0.0, 0.0)), "{name}");
    }
}

#[test]
#[ignore = "needs Vulkan and the samples"]
fn a_nearest_sampler_gives_four_sharp_squares() {
    let shot = shoot("8_nearest_2x2");
    for [right, up] in [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]] {
        let [inner, outer] = [2.0, 10.0].map(|far| on_square(&shot, far * right, far * up));
        assert!(inner.abs_diff_eq(outer, 4.0), "{inner} {outer}");
        assert!(!inner.abs_diff_eq(on_square(&shot, -2.0 * right, 2.0 * up), 60.0));
    }
}

#[test]
#[ignore = "needs Vulkan and the samples"]
fn coordinates_that_are_all_zero_give_one_colour() {
    let shot = shoot("13_accessor_of_zeros");
    let [a, b] = [-15.0, 15.0].map(|far| on_square(&shot, far, far));
    assert!(a.abs_diff_eq(b, 6.0) && a.z > a.y + 60.0, "{a} {b}");
}
