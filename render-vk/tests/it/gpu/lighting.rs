use glam::Vec3;
use phalanx_render_vk::frame::{Light, Sun};

use super::{RED, Studio};

fn night() -> Studio {
    let mut studio = Studio::new();
    studio.frame.sun = Sun { color: Vec3::ZERO, sky: Vec3::splat(0.02), ..Sun::default() };
    studio
}

fn lamp(position: Vec3, casts_shadows: bool) -> Light {
    Light { position, radius: 120.0, color: Vec3::splat(8.0), casts_shadows }
}

#[test]
#[ignore = "needs Vulkan"]
fn the_suns_shadow_falls_away_from_it_even_from_out_of_view() {
    let mut studio = Studio::new();
    for way in [1.0, -1.0] {
        studio.frame.sun.direction = Vec3::new(way, 0.0, 1.0);
        studio.frame.clear();
        let empty = studio.shoot();
        studio.place("Bunker", [100.0 * way, 0.0], RED).position[2] = 60.0;
        let shot = studio.shoot();
        assert_eq!(shot.count(super::is_red), 0);
        assert!(shot.gain(&empty, [35.0 * way, 0.0, 0.0]) < -20.0);
        assert_eq!(shot.gain(&empty, [-35.0 * way, 0.0, 0.0]), 0.0);
    }
}

#[test]
#[ignore = "needs Vulkan"]
fn a_point_light_lights_its_radius_in_its_colour() {
    let mut studio = night();
    let dark = studio.shoot();
    let position = Vec3::new(50.0, 30.0, 12.0);
    studio.frame.lights.push(Light { radius: 40.0, color: Vec3::X * 8.0, ..lamp(position, false) });
    let shot = studio.shoot();
    assert!(super::is_red(shot.at(position.with_z(0.0))));
    assert!(shot.gain(&dark, [50.0, 8.0, 0.0]) > 5.0);
    assert!(shot.gain(&dark, [-20.0, -20.0, 0.0]) < 1.0);
}

#[test]
#[ignore = "needs Vulkan"]
fn a_point_lights_shadows_fall_on_every_side_if_it_asks_for_them() {
    let mut studio = night();
    let ways = [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y];
    for way in ways {
        studio.place("Crate", (way * 20.0).truncate().into(), RED);
    }
    // The last of four lamps, so that it does not have the shadow map's first row.
    let dim = Light { color: Vec3::splat(1e-3), ..lamp(Vec3::Z, true) };
    studio.frame.lights = vec![lamp(Vec3::Z * 10.0, false), dim, dim, dim];
    let through = studio.shoot();
    studio.frame.lights[0].casts_shadows = true;
    let blocked = studio.shoot();
    for way in ways {
        assert!(blocked.gain(&through, way * 36.0) < -30.0, "behind {way}");
        assert!(blocked.gain(&through, way * 9.0).abs() < 3.0, "before {way}");
        assert!(
            blocked.gain(&through, (way + way.cross(Vec3::Z)) * 25.0).abs() < 3.0,
            "beside {way}"
        );
    }
}
