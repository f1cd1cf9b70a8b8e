use glam::{Mat4, Vec2, Vec3, Vec4};
use phalanx_snapshot::Snapshot;
use phalanx_snapshot::column::{Heading, Id, Marks};

use crate::carts;

fn hits(snapshot: &Snapshot, origin: [f32; 3], direction: Vec3) -> Vec<(u64, f32)> {
    let hits = snapshot.pick_ray(origin.into(), direction);
    hits.iter().map(|(object, distance)| (object.id().0, *distance)).collect()
}

#[test]
fn a_ray_meets_boxes_nearest_first_and_none_behind_it() {
    let snapshot = carts(&[[100.0, 0.0, 0.0], [50.0, 0.0, 0.0], [-50.0, 0.0, 0.0]]);
    assert_eq!(hits(&snapshot, [0.0, 0.0, 3.0], Vec3::X), [(1, 40.0), (0, 90.0)]);
    assert_eq!(hits(&snapshot, [0.0, 0.0, 7.0], Vec3::X), []);
    assert_eq!(hits(&snapshot, [0.0, 0.0, 3.0], Vec3::NAN), []);
}

#[test]
fn a_box_turns_with_its_object() {
    let mut snapshot = carts(&[[0.0; 3]]);
    snapshot.batches[0].column_mut().unwrap()[0] = Heading([0.6, 0.8]);
    assert_eq!(hits(&snapshot, [5.4, 7.2, 50.0], Vec3::NEG_Z), [(0, 44.0)]);
    assert_eq!(hits(&snapshot, [5.4, -7.2, 50.0], Vec3::NEG_Z), []);
}

#[test]
fn a_box_on_the_screen_takes_what_is_inside_and_in_front() {
    let snapshot = carts(&[[50.0, 5.0, 0.0], [50.0, 40.0, 0.0], [-50.0, -5.0, -6.0]]);
    let looking_along_x = Mat4::from_cols(Vec4::W, Vec4::X, Vec4::Y, Vec4::ZERO);
    let picked = snapshot.pick_box(looking_along_x, [Vec2::splat(0.2), Vec2::ZERO]);
    assert_eq!(picked.map(|object| object.id().0).collect::<Vec<_>>(), [0]);
}

#[test]
fn what_is_hidden_is_never_found() {
    let mut snapshot = carts(&[[0.0; 3], [0.0; 3]]);
    snapshot.batches[0].column_mut().unwrap()[0] = Marks::HIDDEN;
    assert_eq!(hits(&snapshot, [0.0, 0.0, 3.0], Vec3::X), [(1, 0.0)]);
    assert_eq!(snapshot.pick_area([Vec2::ONE, Vec2::NEG_ONE]).count(), 1);
    assert!(snapshot.find(Id(0)).is_none());
}
