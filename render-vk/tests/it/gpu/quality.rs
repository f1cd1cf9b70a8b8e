use glam::{Vec2, Vec3};
use phalanx_render_vk::Quality;
use phalanx_render_vk::frame::Light;
use serde_json::json;

use super::{BLUE, Shot, Studio, is_blue, is_red, options};
use crate::gltf_file::File;

#[test]
#[ignore = "needs Vulkan"]
fn every_level_shows_models_lights_and_shadows_in_their_places_with_fewer_draws_than_the_next() {
    let mut calls = Vec::new();
    for &quality in Quality::ALL {
        let mut options = options();
        options.quality = Some(quality);
        let mut studio = Studio::with(&options);
        assert_eq!(studio.renderer().quality(), quality);
        studio.frame.sun.direction = Vec3::new(0.0, 1.0, 1.0);
        let empty = studio.shoot();
        let surface = json!({ "baseColorFactor": [1, 0, 0, 1], "metallicFactor": 0 });
        studio.show(&File::card(json!({ "pbrMetallicRoughness": surface })));
        studio.frame.instances[0].position = [-50.0, 40.0, 30.0];
        studio.place("MeridianTank", [50.0, 30.0], BLUE);
        let position = Vec2::new(60.0, -40.0).extend(10.0);
        let color = Vec3::splat(8.0);
        studio.frame.lights.push(Light { position, radius: 25.0, color, casts_shadows: true });

        // Large enough for the lowest level to draw it smaller.
        let Studio { frame, models, renderer: Some(renderer) } = &mut studio else {
            unreachable!()
        };
        let picture = renderer.capture(frame, models, [1024, 768]).unwrap();
        let shot = Shot { picture, camera: frame.camera };
        assert!(is_red(shot.at([-50.0, 30.0, 35.0])), "{quality}");
        assert!(is_blue(shot.at([47.0, 28.5, 8.65])), "{quality}");
        assert!(shot.gain(&empty, [-50.0, -20.0, 0.0]) < -20.0, "{quality}");
        assert!(shot.gain(&empty, position.with_z(0.0)) > 20.0, "{quality}");
        calls.push(renderer.stats().draw_calls);
    }
    assert!(calls.is_sorted_by(|a, b| a < b), "{calls:?}");
}
