//! Shows the ground's bridges as rows of spans on piers.

use glam::{Mat3, Quat, Vec3};
use phalanx_snapshot::{Bridge, Ground};

use crate::frame::{Color, Instance};
use crate::model::Models;

/// The length and the width of the model `BridgeSpan`, and the height of `BridgePier`.
const MODEL_SIZE: f32 = 40.0;
/// How far the road of a span is above its origin.
const THICKNESS: f32 = 3.0;
const MOST_SPANS: f32 = 256.0;

pub(super) fn draw(ground: &Ground, models: &mut Models, instances: &mut Vec<Instance>) {
    if ground.bridges().is_empty() {
        return;
    }
    let [span, pier] = ["BridgeSpan", "BridgePier"].map(|name| models.named(name).ok().flatten());
    let Some((span, pier)) = span.zip(pier) else { return };
    let no_team = Color([0; 4]);
    for &Bridge { ends, width } in ground.bridges() {
        let [from, to] = ends.map(Vec3::from);
        let Some(heading) = (to - from).truncate().try_normalize() else { continue };
        let (along, across) = ((to - from).normalize(), heading.perp().extend(0.0));
        let rotation = Quat::from_mat3(&Mat3::from_cols(along, across, along.cross(across)));
        let count = (from.distance(to) / width.max(1.0)).round().clamp(1.0, MOST_SPANS);
        let size = Vec3::new(from.distance(to) / count, width, width) / MODEL_SIZE;
        for index in 0..count as u32 {
            let middle = from.lerp(to, (index as f32 + 0.5) / count) - Vec3::Z * THICKNESS * size.z;
            let (rotation, scale) = (rotation.into(), size.into());
            instances.push(Instance { rotation, scale, ..Instance::new(span, middle, no_team) });

            let foot = middle.with_z(ground.land_height(middle.truncate()) - 4.0);
            if index % 2 == 1 && middle.z > foot.z + 4.0 {
                let scale = [size.y, size.y, (middle.z - foot.z) / MODEL_SIZE];
                instances
                    .push(Instance { scale, ..Instance::new(pier, foot, no_team).facing(heading) });
            }
        }
    }
}
