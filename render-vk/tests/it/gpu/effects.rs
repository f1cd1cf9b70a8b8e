use glam::Vec3;
use phalanx_render_vk::frame::{Bar, Beam, Blend, Color, Mark, MarkShape, Particle, Sprite};

use super::{BLUE, RED, Studio, is_red};

const MIDDLE: [f32; 3] = [0.0, 0.0, 20.0];

fn puff(sprite: Sprite, blend: Blend, color: Color) -> Particle {
    let (position, size) = (MIDDLE, 30.0);
    Particle {
        position,
        size,
        color,
        brightness: 1.0,
        angle: 0.0,
        sprite,
        blend,
        level: 0,
        seed: 7,
    }
}

#[test]
#[ignore = "needs Vulkan"]
fn particles_cover_add_or_darken() {
    let mut studio = Studio::new();
    let empty = studio.shoot();
    let [covered, added, darkened] =
        [Blend::ALPHA, Blend::ADDITIVE, Blend::MULTIPLY].map(|blend| {
            studio.frame.particles = vec![puff(Sprite::GLOW, blend, BLUE)];
            studio.shoot().at(MIDDLE) - empty.at(MIDDLE)
        });
    assert!(covered.z > 100.0 && covered.y < -50.0, "{covered}");
    assert!(added.z > 100.0 && added.y > -2.0, "{added}");
    assert!(darkened.max_element() < -15.0, "{darkened}");
}

#[test]
#[ignore = "needs Vulkan"]
fn a_heap_of_glowing_particles_keeps_its_colour() {
    let mut studio = Studio::new();
    let [added, glowing] = [Blend::ADDITIVE, Blend::GLOWING].map(|blend| {
        studio.frame.particles = vec![puff(Sprite::GLOW, blend, Color::hex(0xff8040)); 100];
        studio.shoot().at(MIDDLE)
    });
    assert!(added.z > 220.0 && glowing.z < 180.0 && glowing.x > 220.0, "{added} {glowing}");
}

#[test]
#[ignore = "needs Vulkan"]
fn every_sprite_and_mark_has_its_own_look() {
    let mut studio = Studio::new();
    let mut shots = vec![studio.shoot()];
    for sprite in
        [Sprite::GLOW, Sprite::SMOKE, Sprite::FLAME, Sprite::SPARK, Sprite::RING, Sprite::CHUNK]
    {
        studio.frame.particles = vec![puff(sprite, Blend::ALPHA, Color::WHITE)];
        shots.push(studio.shoot());
    }
    studio.frame.clear();
    for shape in
        [MarkShape::RING, MarkShape::DISC, MarkShape::TARGET, MarkShape::SCORCH, MarkShape::TRACKS]
    {
        let (position, radii, heading) = ([0.0; 2], [25.0; 2], [1.0, 0.0]);
        studio.frame.marks = vec![Mark { position, radii, heading, color: RED, shape }];
        shots.push(studio.shoot());
    }
    for (number, shot) in shots.iter().enumerate() {
        assert!(shots[..number].iter().all(|other| shot.changes(other) > 40), "{number}");
    }
}

#[test]
#[ignore = "needs Vulkan"]
fn only_what_is_brighter_than_white_blooms() {
    let mut studio = Studio::new();
    let (empty, beside) = (studio.shoot(), Vec3::from(MIDDLE) + Vec3::X * 18.0);
    studio.frame.particles =
        vec![Particle { brightness: 0.5, ..puff(Sprite::GLOW, Blend::ADDITIVE, RED) }];
    assert_eq!(studio.shoot().gain(&empty, beside), 0.0);
    studio.frame.particles[0].brightness = 30.0;
    assert!(studio.shoot().gain(&empty, beside) > 10.0);
}

#[test]
#[ignore = "needs Vulkan"]
fn a_beam_has_a_colour_at_each_end_and_a_bar_is_as_full_as_it_says() {
    let mut studio = Studio::new();
    let (from, to) = ([-60.0, 30.0, 5.0], [60.0, 30.0, 5.0]);
    studio.frame.beams.push(Beam {
        from,
        to,
        width: 4.0,
        brightness: 1.5,
        from_color: RED,
        to_color: BLUE,
    });
    studio.frame.bars.push(Bar {
        position: [0.0, -30.0, 0.0],
        width: 60.0,
        fill: 0.25,
        color: RED,
    });
    let shot = studio.shoot();
    let tilt = |x: f32| shot.at([x, 30.0, 5.0]).dot(Vec3::new(1.0, 0.0, -1.0));
    assert!(tilt(-57.0) > 100.0 && tilt(57.0) < -60.0);
    assert!(is_red(shot.at([-18.0, -30.0, 0.0])));
    assert!(shot.at([-12.0, -30.0, 0.0]).max_element() < 70.0);
}
