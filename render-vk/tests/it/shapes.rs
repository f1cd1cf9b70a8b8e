use std::f32::consts::FRAC_PI_2;

use glam::Vec3;
use phalanx_render_vk::frame::{Channel, Color, Instance};
use phalanx_render_vk::model::{Kind, Models, StandIn};

#[test]
fn every_built_in_model_is_made_once_and_has_a_size() {
    let mut models = Models::new();
    for name in Models::built_in() {
        let id = models.named(name).unwrap().unwrap();
        assert_eq!(models.named(&name.to_uppercase()).unwrap(), Some(id));
        assert!((1.0..100.0).contains(&models[id].radius()), "{name}");
    }
    assert_eq!(models.named("NoSuchModel").unwrap(), None);
}

#[test]
fn a_muzzle_follows_its_turret_and_recoil() {
    let mut models = Models::new();
    let id = models.named("MeridianTank").unwrap().unwrap();
    let (model, mut tank) = (&models[id], Instance::new(id, Vec3::ZERO, Color::WHITE));
    let muzzle = model.numbered_bones("Muzzle")[0];
    let rest = model.rest(muzzle).translation;
    (tank.pose[Channel::Turret], tank.pose[Channel::Recoil]) = (FRAC_PI_2, 2.0);
    let posed = Vec3::from(model.posed(muzzle, &tank).translation);
    assert!(posed.abs_diff_eq(Vec3::new(0.0, rest.x - 2.0, rest.z), 1e-3), "{posed}");
}

#[test]
fn a_stand_in_follows_its_geometry_and_survives_any() {
    use Kind::*;
    let mut models = Models::new();
    let mut radius = |kind, side| {
        let id = models.stand_in(&StandIn::new(kind, Vec3::splat(side)));
        models[id].radius()
    };
    let kinds = [
        Infantry, Tank, Truck, Jet, Helicopter, Structure, Tree, Shell, Missile, Wreck, Rubble,
        Debris, Prop,
    ];
    for kind in kinds {
        assert!(radius(kind, 80.0) > 2.0 * radius(kind, 20.0), "{kind:?}");
        for side in [0.0, -1.0, f32::INFINITY, f32::NAN] {
            assert!(radius(kind, side).is_normal(), "{kind:?} of {side}");
        }
    }
}
