use std::sync::Arc;

use glam::{Vec2, Vec3};
use phalanx_render_vk::frame::{Camera, Cover, Ground, Mark, MarkShape, Shroud, Sight};

use super::{RED, Studio, is_red};

fn lay(studio: &mut Studio, sample: impl FnMut(Vec2) -> (f32, Cover)) {
    let ground = Ground::from_fn(Vec2::splat(-300.0), Vec2::splat(300.0), 5.0, sample);
    studio.frame.ground = Some(Arc::new(ground));
}

#[test]
#[ignore = "needs Vulkan"]
fn water_is_blue_and_a_cliff_is_grey_and_hides_what_is_in_it() {
    let mut studio = Studio::new();
    studio.place("Mine", [65.0, 0.0], RED).scale = [3.0; 3];
    let meadow = studio.shoot();
    assert!(meadow.count(is_red) > 0);
    lay(&mut studio, |at| match at.x {
        ..-25.0 => (0.0, Cover::Water),
        25.0.. => (0.0, Cover::Cliff),
        _ => (0.0, Cover::Open),
    });
    let shot = studio.shoot();
    let mean = |x: f32| (-20..20).map(|y| shot.at([x, y as f32, 0.0])).sum::<Vec3>() / 40.0;
    let (water, open, rock) = (mean(-65.0), mean(0.0), mean(65.0));
    assert!(water.z > water.x + 30.0, "{water}");
    assert!(open.z < 0.72 * open.max_element(), "{open}");
    assert!(rock.min_element() > 0.72 * rock.max_element(), "{rock}");
    assert_eq!(shot.count(is_red), 0);
}

#[test]
#[ignore = "needs Vulkan"]
fn a_ridge_hides_what_is_behind_it_and_marks_lie_on_its_slope() {
    let mut studio = Studio::new();
    studio.frame.camera = Camera::orbit(Vec3::Z * 20.0, 300.0, 0.0, 0.3);
    studio.place("MeridianTank", [80.0, 0.0], RED);
    assert!(studio.shoot().count(is_red) > 0);
    lay(&mut studio, |at| ((60.0 - at.x.abs()).max(0.0), Cover::Open));
    assert_eq!(studio.shoot().count(is_red), 0);
    let (position, radii, heading) = ([-30.0, 0.0], [10.0; 2], [1.0, 0.0]);
    studio.frame.marks.push(Mark { position, radii, heading, color: RED, shape: MarkShape::DISC });
    assert!(is_red(studio.shoot().at([-30.0, 0.0, 30.0])));
}

#[test]
#[ignore = "needs Vulkan"]
fn the_land_has_no_holes_from_any_distance() {
    let mut studio = Studio::new();
    // Whatever shows through is haze, which is as bright as the sky.
    (studio.frame.sun.sky, studio.frame.sun.color) = (Vec3::X, Vec3::ZERO);
    lay(&mut studio, |at| (25.0 * (at.x / 23.0).sin() * (at.y / 31.0).cos(), Cover::Open));
    for distance in [150.0, 600.0, 5000.0, 80_000.0] {
        studio.frame.camera = Camera::orbit(Vec3::new(33.0, -70.0, 0.0), distance, 0.7, 0.9);
        assert_eq!(studio.shoot().count(|color| color.x > 205.0), 0, "{distance}");
    }
}

#[test]
#[ignore = "needs Vulkan"]
fn fog_dims_what_was_seen_and_all_but_hides_what_never_was() {
    let mut studio = Studio::new();
    studio.frame.camera = Camera::orbit(Vec3::new(100.0, 100.0, 0.0), 200.0, 1.57, 1.5);
    let clear = studio.shoot();
    let sight = |at: Vec2| match at.x {
        ..70.0 => Sight::Visible,
        ..130.0 => Sight::Explored,
        _ => Sight::Unexplored,
    };
    let shroud = Shroud::from_fn(Vec2::new(300.0, 170.0), 10.0, sight, Vec::new());
    studio.frame.shroud = Some(Arc::new(shroud));
    let shot = studio.shoot();
    let kept =
        [45.0, 100.0, 155.0].map(|x| shot.at([x, 100.0, 0.0]).y / clear.at([x, 100.0, 0.0]).y);
    assert!(matches!(kept, [1.0, 0.4..0.7, ..0.25]), "{kept:?}");
    studio.frame.shroud = None;
    assert_eq!(studio.shoot().changes(&clear), 0);
}
