use glam::Vec3;
use phalanx_render_vk::frame::{Camera, Color};

use super::{BLUE, RED, Studio, is_blue, is_red};

fn counts(studio: &mut Studio) -> [u32; 3] {
    let stats = studio.renderer().stats();
    [stats.near_models, stats.far_models, stats.icons]
}

#[test]
#[ignore = "needs Vulkan"]
fn a_model_loses_detail_with_distance_and_ends_as_an_icon_in_its_teams_colour() {
    let mut studio = Studio::new();
    studio.place("MeridianTank", [0.0, 0.0], RED);
    studio.place("MeridianTank", [0.0, -90_000.0], BLUE);
    for (distance, expected) in [(150.0, [1, 0, 0]), (500.0, [0, 1, 0]), (20_000.0, [0, 0, 1])] {
        studio.frame.camera = Camera::orbit(Vec3::ZERO, distance, 1.0, 1.2);
        let shot = studio.shoot();
        assert_eq!(counts(&mut studio), expected);
        assert!(shot.count(is_red) >= 4 && shot.count(is_blue) == 0, "{distance}");
    }
    studio.frame.instances[0].team = Color::default();
    studio.shoot();
    assert_eq!(counts(&mut studio), [0; 3]);
}

#[test]
#[ignore = "needs Vulkan"]
fn a_hundred_thousand_units_take_no_more_draw_calls_than_one() {
    let mut studio = Studio::new();
    studio.place("MeridianTank", [0.0, 0.0], RED);
    studio.shoot();
    let calls = studio.renderer().stats().draw_calls;
    for n in 1..100_000_u32 {
        let at = [n % 400, n / 400].map(|step| 30.0 * step as f32);
        studio.place(["MeridianTank", "CinderRaider", "Jet"][n as usize % 3], at, BLUE);
    }
    assert!(is_red(studio.shoot().at([-3.0, -1.5, 8.65])));
    assert!(
        (9..30).contains(&counts(&mut studio).iter().sum::<u32>()),
        "{:?}",
        counts(&mut studio)
    );
    assert_eq!(studio.renderer().stats().draw_calls, calls);

    studio.frame.camera = Camera::orbit(Vec3::new(6000.0, 3750.0, 0.0), 20_000.0, 1.57, 1.5);
    studio.shoot();
    assert_eq!(counts(&mut studio), [0, 0, 100_000]);
    assert_eq!(studio.renderer().stats().draw_calls, calls);
    assert!(!studio.renderer().stats().gpu_time.is_zero());
}
