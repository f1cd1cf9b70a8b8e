//! Collects the bones, faces and clips of a model that is made by code.

use glam::{Affine3A, EulerRot, Quat, Vec3};

use super::paint::{ColorScheme, Paint};
use crate::color::Color;
use crate::model::mesh::{Finish, Mesh, Vertex};
use crate::model::skeleton::{Bone, BoneId, Clip, Key, Placement, Skeleton};
use crate::model::{Kind, ModelData};

pub(super) type Point = [f32; 3];

/// Builds a mesh with a current bone, paint and place. Everything is given in the model's
/// space, at rest.
pub(super) struct MeshBuilder {
    pub scheme: ColorScheme,
    /// Whether this is the level of detail that is seen from near.
    pub near: bool,
    skeleton: Skeleton,
    mesh: Mesh,
    stretch: Vec3,
    place: Affine3A,
    bone: BoneId,
    paint: Paint,
}

impl MeshBuilder {
    /// Runs `design` once for each level of detail, and stretches the result.
    pub(super) fn build_mesh(
        design: fn(&mut Self),
        kind: Kind,
        scheme: ColorScheme,
        stretch: Vec3,
    ) -> ModelData {
        let mut mesh_builder = Self {
            scheme,
            near: true,
            skeleton: Skeleton::default(),
            mesh: Mesh::default(),
            stretch,
            place: Affine3A::from_scale(stretch),
            bone: BoneId(0),
            paint: scheme.body,
        };
        mesh_builder.skeleton.bones.push(Bone::new("Hull", None, Placement::IDENTITY));
        for near in [true, false] {
            mesh_builder.near = near;
            design(mesh_builder.on("Hull").paint(scheme.body));
        }
        mesh_builder.darken_towards_ground();
        ModelData::new(mesh_builder.skeleton, mesh_builder.mesh, kind)
    }

    /// Adds a child to the current bone, and makes it current.
    pub(super) fn bone(&mut self, name: &str, at: Point) -> &mut Self {
        if self.skeleton.bone(name).is_none() {
            let at = self.place.transform_point3(at.into());
            let parent = &self.skeleton.bones[usize::from(self.bone.0)];
            let rest =
                Placement { translation: parent.bind.transform_point3(at), ..Placement::IDENTITY };
            let bind = Affine3A::from_translation(-at);
            self.skeleton.bones.push(Bone { bind, ..Bone::new(name, Some(self.bone), rest) });
        }
        self.on(name)
    }

    /// Adds a child that only marks a place.
    pub(super) fn marker(&mut self, name: &str, at: Point) -> &mut Self {
        let parent = self.bone;
        self.bone(name, at).bone = parent;
        self
    }

    pub(super) fn on(&mut self, name: &str) -> &mut Self {
        self.bone = self.skeleton.bone(name).expect("a design adds a bone before it uses it");
        self
    }

    pub(super) fn paint(&mut self, paint: Paint) -> &mut Self {
        self.paint = paint;
        self
    }

    /// Draws what is too small to see from far.
    pub(super) fn detail(&mut self, draw: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        if self.near { self.within(Affine3A::IDENTITY, draw) } else { self }
    }

    /// Draws on the left, and then mirrored on the right.
    pub(super) fn both(&mut self, draw: impl Fn(&mut Self) -> &mut Self) -> &mut Self {
        self.within(Affine3A::IDENTITY, &draw);
        self.within(Affine3A::from_scale(Vec3::new(1.0, -1.0, 1.0)), &draw)
    }

    /// Picks by which half of [`both`](Self::both) is being drawn.
    pub(super) fn side<T>(&self, left: T, right: T) -> T {
        if self.place.matrix3.determinant() > 0.0 { left } else { right }
    }

    /// Draws about another origin.
    pub(super) fn at(&mut self, at: Point, draw: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        self.within(Affine3A::from_translation(at.into()), draw)
    }

    /// Draws about another origin, turned by radians about x, y and z.
    pub(super) fn tilted(
        &mut self,
        at: Point,
        angles: Point,
        draw: impl FnOnce(&mut Self) -> &mut Self,
    ) -> &mut Self {
        self.within(Affine3A::from_rotation_translation(rotation(angles), at.into()), draw)
    }

    /// Draws under a transform, and then restores the place, bone and paint.
    pub(super) fn within(
        &mut self,
        transform: Affine3A,
        draw: impl FnOnce(&mut Self) -> &mut Self,
    ) -> &mut Self {
        let before = (self.place, self.bone, self.paint);
        self.place *= transform;
        draw(self);
        (self.place, self.bone, self.paint) = before;
        self
    }

    /// Adds a clip, where `pose` gives a bone's angles and shift at a progress from 0 to 1.
    pub(super) fn clip(&mut self, name: &str, duration: f32, pose: fn(&str, f32) -> [Point; 2]) {
        const SPANS: u8 = 16;
        if self.skeleton.clip(name).is_some() {
            return;
        }
        let key = |bone: &Bone, step: u8| {
            let [angles, shift] = pose(&bone.name, f32::from(step) / f32::from(SPANS));
            let translation = bone.rest.translation + Vec3::from(shift) * self.stretch;
            Key::gliding(Placement { translation, rotation: rotation(angles), ..bone.rest })
        };
        let bones = &self.skeleton.bones;
        let keys = (0..=SPANS).flat_map(|step| bones.iter().map(move |bone| key(bone, step)));
        let keys = keys.collect();
        self.skeleton.clips.push(Clip { name: name.to_owned(), duration, keys });
    }

    /// Adds a closed solid through convex rings of equally many points, wound either way.
    pub(super) fn loft(&mut self, rings: &[Vec<Vec3>]) -> &mut Self {
        let (first, last) = (&rings[0], &rings[rings.len() - 1]);
        let mut faces = vec![first.iter().rev().copied().collect(), last.clone()];
        for pair in rings.windows(2) {
            faces.extend((0..first.len()).map(|this| {
                let next = (this + 1) % first.len();
                vec![pair[0][this], pair[0][next], pair[1][next], pair[1][this]]
            }));
        }
        for point in faces.iter_mut().flatten() {
            *point = self.place.transform_point3(*point);
        }
        let volume: f32 = faces.iter().map(|face| (face[0] - faces[0][0]).dot(area(face))).sum();
        for mut face in faces {
            if volume < 0.0 {
                face.reverse();
            }
            self.face(&face);
        }
        self
    }

    fn face(&mut self, corners: &[Vec3]) {
        let Some(normal) = area(corners).try_normalize() else { return };
        let first = self.mesh.vertices.len() as u32;
        let Paint { color, mut finish } = self.paint;
        if finish.role == Finish::LEFT_TREAD {
            finish.role = self.side(Finish::LEFT_TREAD, Finish::RIGHT_TREAD);
        }
        self.mesh.vertices.extend(corners.iter().map(|&corner| Vertex {
            color,
            finish,
            // The distance along a tread's upper run and down its ends.
            uv: [corner.x - corner.z * normal.x, 0.0],
            ..Vertex::rigid(corner, normal, self.bone.0)
        }));
        let fan = (2..corners.len() as u32).flat_map(|n| [first, first + n - 1, first + n]);
        self.mesh.levels[usize::from(!self.near)].extend(fan);
    }

    /// Stands in for the skylight that the ground and the model itself keep from its low parts.
    fn darken_towards_ground(&mut self) {
        let top = self.mesh.vertices.iter().map(|vertex| vertex.position[2]).fold(1e-3, f32::max);
        for vertex in self.mesh.vertices.iter_mut().filter(|vertex| vertex.finish.glow == 0) {
            let share = (vertex.position[2] / (0.6 * top).min(8.0)).clamp(0.0, 1.0);
            vertex.color = Color::from_linear(vertex.color.to_linear() * (0.55 + 0.45 * share));
        }
    }
}

fn rotation([x, y, z]: Point) -> Quat {
    Quat::from_euler(EulerRot::ZYX, z, y, x)
}

/// Twice a polygon's area, along its normal.
fn area(corners: &[Vec3]) -> Vec3 {
    corners.windows(2).map(|edge| (edge[0] - corners[0]).cross(edge[1] - corners[0])).sum()
}
