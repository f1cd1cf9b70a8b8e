use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec3};
use phalanx_render_vk::frame::{Camera, Channel, Color, Instance};
use phalanx_render_vk::model::{Models, Motion, Rig};
use serde_json::json;

use super::{BLUE, RED, Studio, is_blue, is_red, options};
use crate::gltf_file::{File, load, picture};

const TURRET_ROOF: Vec3 = Vec3::new(-3.0, -1.5, 8.65);

fn close_up(studio: &mut Studio) {
    studio.frame.camera = Camera::orbit(Vec3::ZERO, 90.0, FRAC_PI_2, 1.5);
}

#[test]
#[ignore = "needs Vulkan"]
fn a_teams_colour_is_where_its_unit_stands() {
    for antialiasing in [false, true] {
        let mut options = options();
        options.antialiasing = antialiasing;
        let mut studio = Studio::with(&options);
        assert_eq!(studio.shoot().count(|color| is_red(color) || is_blue(color)), 0);
        studio.place("MeridianTank", [-40.0, 20.0], RED);
        studio.place("MeridianTank", [50.0, -30.0], BLUE);
        let shot = studio.shoot();
        assert!(is_red(shot.at(TURRET_ROOF + Vec3::new(-40.0, 20.0, 0.0))));
        assert!(is_blue(shot.at(TURRET_ROOF + Vec3::new(50.0, -30.0, 0.0))));
        assert!(shot.count(is_red) < 300, "only its markings are red");
    }
}

#[test]
#[ignore = "needs Vulkan"]
fn a_turret_turns_to_where_the_cpu_says_and_its_flash_obeys_the_switch() {
    let mut studio = Studio::new();
    close_up(&mut studio);
    let tank = studio.place("MeridianTank", [0.0, 0.0], RED);
    *tank = tank.facing(Vec2::from_angle(0.4));
    let id = tank.model;
    let flash = studio.models[id].bone("Flash01").unwrap();
    let mut last = None;
    for (turret, pitch) in [(0.0, 0.0), (FRAC_PI_2, 0.0), (-2.5, 0.6)] {
        let tank = &mut studio.frame.instances[0];
        (tank.pose[Channel::Turret], tank.pose[Channel::Pitch], tank.switches) = (turret, pitch, 0);
        let flame = studio.models[id].posed(flash, tank).transform_point3(Vec3::X * 2.0);
        assert!(studio.shoot().at(flame).x < 200.0);
        studio.frame.instances[0].switches = Rig::FLASH;
        let shot = studio.shoot();
        assert!(shot.at(flame).x > 245.0, "{turret}: {}", shot.at(flame));
        assert!(last.replace(flame).is_none_or(|last| shot.at(last).x < 200.0));
    }
}

#[test]
#[ignore = "needs Vulkan"]
fn each_tread_runs_by_its_own_channel() {
    let mut studio = Studio::new();
    studio.frame.camera = Camera::orbit(Vec3::new(-10.0, 6.3, 3.0), 12.0, 0.0, 1.0);
    studio.place("MeridianTank", [0.0, 0.0], RED);
    let still = studio.shoot();
    studio.frame.instances[0].pose[Channel::RightTread] = 0.7;
    assert_eq!(studio.shoot().changes(&still), 0);
    studio.frame.instances[0].pose[Channel::LeftTread] = 0.7;
    assert!(studio.shoot().changes(&still) > 500);
}

#[test]
#[ignore = "needs Vulkan"]
fn a_model_fades_by_its_tint() {
    let mut studio = Studio::new();
    let empty = studio.shoot();
    studio.place("MeridianTank", [0.0, 0.0], BLUE);
    let [solid, half, gone] = [255, 100, 0].map(|opacity| {
        studio.frame.instances[0].tint = Color::WHITE.with_alpha(opacity);
        studio.shoot()
    });
    let [solid, half] = [solid, half].map(|shot| shot.at(TURRET_ROOF).z);
    assert!(solid > half + 20.0 && half > empty.at(TURRET_ROOF).z + 20.0, "{solid} {half}");
    assert_eq!(gone.changes(&empty), 0);
}

#[test]
#[ignore = "needs Vulkan"]
fn a_skinned_textured_mesh_bends_by_its_clip_or_by_a_rig() {
    let (near, ahead, left) = ([8.0, 0.0, 5.0], [33.0, 0.0, 5.0], [20.0, 12.0, 5.0]);
    let mut studio = Studio::new();
    let arm = load(&mut studio.models, "arm.glb", File::arm().binary()).unwrap();
    studio.place("arm", [0.0, 0.0], RED);
    let straight = studio.shoot();
    assert!(
        is_red(straight.at(near)) && is_blue(straight.at(ahead)) && !is_blue(straight.at(left))
    );

    let clip = studio.models[arm].clip("Bend").unwrap();
    studio.frame.instances[0] = Instance { clip, progress: 1.0, ..studio.frame.instances[0] };
    let bent = studio.shoot();
    assert!(is_red(bent.at(near)) && !is_blue(bent.at(ahead)) && is_blue(bent.at(left)));

    let mut rig = Rig::default();
    rig.drive(studio.models[arm].bone("Elbow").unwrap(), Motion::Turn, Channel::Steer);
    studio.frame.instances[0] = Instance::new(studio.models.rigged(arm, &rig), Vec3::ZERO, RED);
    studio.frame.instances[0].pose[Channel::Steer] = FRAC_PI_2;
    assert!(studio.shoot().changes(&bent) < 5);
}

#[test]
#[ignore = "needs Vulkan"]
fn only_a_two_sided_surface_shows_its_back() {
    let mut studio = Studio::new();
    for two_sided in [false, true] {
        let mut file = File::arm();
        file.json["materials"][0]["doubleSided"] = two_sided.into();
        load(&mut studio.models, "arm.glb", file.binary()).unwrap();
        studio.frame.clear();
        let arm = studio.place("arm", [0.0, 0.0], RED);
        (arm.position[2], arm.rotation) = (10.0, [1.0, 0.0, 0.0, 0.0]);
        assert_eq!(is_red(studio.shoot().at([8.0, 0.0, 5.0])), two_sided);
    }
}

#[test]
#[ignore = "needs Vulkan"]
fn earlier_models_stay_as_they_were_when_the_library_grows() {
    let mut studio = Studio::new();
    load(&mut studio.models, "arm.glb", File::arm().binary()).unwrap();
    studio.place("arm", [-70.0, 30.0], RED);
    studio.place("CinderTank", [0.0, 0.0], RED);
    let before = studio.shoot();
    let mut file = File::arm();
    file.json["images"][0] = json!({ "uri": picture([0, 0, 255], [255, 0, 0]) });
    for name in Models::built_in() {
        studio.models.named(name).unwrap();
    }
    load(&mut studio.models, "other.glb", file.binary()).unwrap();
    assert_eq!(studio.shoot().changes(&before), 0);
    studio.place("other", [20.0, -40.0], RED);
    assert!(is_blue(studio.shoot().at([28.0, -40.0, 5.0])));
}

#[test]
#[ignore = "needs Vulkan"]
fn another_library_gives_its_own_meaning_to_an_id() {
    let mut studio = Studio::new();
    let id = studio.place("Crate", [0.0, 0.0], RED).model;
    assert_eq!(studio.shoot().count(is_red), 0);
    studio.models = Models::new();
    assert_eq!(studio.models.named("MeridianTank").unwrap(), Some(id));
    assert!(is_red(studio.shoot().at(TURRET_ROOF)));
}
