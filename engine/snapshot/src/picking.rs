//! Finds the objects under a pointer. Hidden objects are never found.

use glam::{Mat4, Vec2, Vec3};

use crate::{Object, Snapshot};

impl Snapshot {
    /// The objects whose boxes a ray meets, nearest first, each with how many `direction`s away
    /// it is. Equally near ones are in id order.
    pub fn pick_ray(&self, origin: Vec3, direction: Vec3) -> Vec<(Object<'_>, f32)> {
        let hits = self.objects().filter_map(|it| Some((it, entry(&it, origin, direction)?)));
        let mut hits: Vec<_> = hits.collect();
        hits.sort_by(|a, b| a.1.total_cmp(&b.1).then(a.0.id().cmp(&b.0.id())));
        hits
    }

    /// The objects whose centres a camera sees between two opposite corners of a box on the screen.
    /// The corners are in normalized device coordinates, from -1 to 1.
    pub fn pick_box(
        &self,
        view_projection: Mat4,
        corners: [Vec2; 2],
    ) -> impl Iterator<Item = Object<'_>> {
        self.objects().filter(move |object| {
            let clip = view_projection * object.center().extend(1.0);
            clip.w > 0.0 && is_between(Vec2::new(clip.x, clip.y) / clip.w, corners)
        })
    }

    /// The objects that stand between two opposite corners of a box on the map.
    pub fn pick_area(&self, corners: [Vec2; 2]) -> impl Iterator<Item = Object<'_>> {
        self.objects().filter(move |object| is_between(object.position().truncate(), corners))
    }
}

fn is_between(point: Vec2, [a, b]: [Vec2; 2]) -> bool {
    point.cmpge(a.min(b)).all() && point.cmple(a.max(b)).all()
}

/// Where a ray enters an object's box, or 0 if it starts inside.
fn entry(object: &Object<'_>, origin: Vec3, direction: Vec3) -> Option<f32> {
    let back = object.heading() * Vec2::new(1.0, -1.0);
    let [origin, direction] = [origin - object.position(), direction]
        .map(|vector| back.rotate(vector.truncate()).extend(vector.z));
    if !origin.is_finite() || !direction.is_finite() {
        return None;
    }
    let [low, high] = object.bounds();
    let (mut near, mut far) = (0.0, f32::INFINITY);
    for axis in 0..3 {
        let [from, to] = [low, high].map(|corner| corner[axis] - origin[axis]);
        if direction[axis] != 0.0 {
            let [a, b] = [from, to].map(|side| side / direction[axis]);
            (near, far) = (a.min(b).max(near), a.max(b).min(far));
        } else if from > 0.0 || to < 0.0 {
            return None;
        }
    }
    (near <= far).then_some(near)
}
