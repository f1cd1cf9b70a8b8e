//! Paints overlays over the picture, with egui. They show through whatever stands in front of them.

use egui::epaint::{Mesh, Vertex};
use egui::{
    Align2, Color32, Context, FontId, LayerId, Painter, Pos2, Shape, Stroke, TextureHandle,
    TextureOptions,
};
use glam::{Mat4, Vec2, Vec3, Vec4};
use phalanx_render_vk::frame::Camera;
use phalanx_snapshot::Ground;

use super::debugger::{Course, Raster, Sketch};

/// A raster lies on the ground as so many quads along each side. egui maps textures without
/// perspective, so fewer would bend its lines.
const QUADS: u32 = 64;
/// A stroke on the ground looks its height up this often in the camera's distance.
const SAMPLES_IN_DISTANCE: f32 = 30.0;
const MOST_SAMPLES: f32 = 128.0;
const WIDTH: f32 = 1.6;

/// A sketch whose rasters have become textures.
#[derive(Default)]
pub(super) struct Painting {
    sketch: Sketch,
    textures: Vec<TextureHandle>,
}

/// Finds where places are in the picture.
pub(super) struct Projection<'a> {
    matrix: Mat4,
    size: Vec2,
    distance: f32,
    ground: Option<&'a Ground>,
}

impl Painting {
    pub(super) fn new(mut sketch: Sketch, context: &Context) -> Self {
        let load = |raster: &mut Raster| {
            context.load_texture(
                "overlay",
                std::mem::take(&mut raster.image),
                TextureOptions::NEAREST,
            )
        };
        Self { textures: sketch.rasters.iter_mut().map(load).collect(), sketch }
    }

    pub(super) fn legend(&self) -> &[String] {
        &self.sketch.legend
    }

    pub(super) fn paint(&self, context: &Context, projection: &Projection<'_>) {
        let painter = context.layer_painter(LayerId::background());
        for (raster, texture) in self.sketch.rasters.iter().zip(&self.textures) {
            painter.add(projection.drape(raster, texture));
        }
        for (course, color) in &self.sketch.strokes {
            let points = match course {
                Course::OnGround(points) => &projection.follow_ground(points),
                Course::Straight(points) => points,
            };
            let ends = points.windows(2).filter_map(|pair| projection.segment(pair[0], pair[1]));
            painter.extend(ends.map(|ends| Shape::line_segment(ends, Stroke::new(WIDTH, *color))));
        }
        // The first come first, and a later one that would cover them is left out.
        let mut taken = Vec::<egui::Rect>::new();
        for (at, text, color) in &self.sketch.labels {
            let Some(at) = projection.point(*at) else { continue };
            let galley = painter.layout_no_wrap(text.clone(), FontId::proportional(12.0), *color);
            let rect = Align2::CENTER_TOP.anchor_size(at + egui::vec2(0.0, 6.0), galley.size());
            if taken.iter().all(|other| !other.intersects(rect)) {
                taken.push(rect);
                write(&painter, rect, galley);
            }
        }
    }
}

/// Writes what the colours mean, in lines that start at a point.
pub(super) fn paint_legend<'a>(
    context: &Context,
    mut at: Pos2,
    lines: impl Iterator<Item = &'a String>,
) {
    let painter = context.layer_painter(LayerId::background());
    let width = context.content_rect().right() - at.x;
    for line in lines {
        let galley =
            painter.layout(line.clone(), FontId::proportional(13.0), Color32::WHITE, width);
        let rect = egui::Rect::from_min_size(at, galley.size());
        write(&painter, rect, galley);
        at.y = rect.bottom() + 4.0;
    }
}

fn write(painter: &Painter, rect: egui::Rect, galley: std::sync::Arc<egui::Galley>) {
    painter.rect_filled(rect.expand(2.0), 2.0, Color32::from_black_alpha(190));
    painter.galley(rect.min, galley, Color32::WHITE);
}

impl<'a> Projection<'a> {
    /// `size` is that of the picture, in egui's points.
    pub(super) fn new(camera: &Camera, size: Vec2, ground: Option<&'a Ground>) -> Self {
        Self { matrix: camera.view_projection(size), size, distance: camera.distance(), ground }
    }

    fn on_ground(&self, at: Vec2) -> Vec3 {
        at.extend(self.ground.map_or(0.0, |ground| ground.height(at)))
    }

    fn follow_ground(&self, points: &[Vec2]) -> Vec<Vec3> {
        let between = points.windows(2).flat_map(|pair| {
            let steps = pair[0].distance(pair[1]) / self.distance * SAMPLES_IN_DISTANCE;
            let steps = steps.ceil().clamp(1.0, MOST_SAMPLES);
            (0..steps as u32).map(move |step| pair[0].lerp(pair[1], step as f32 / steps))
        });
        between.chain(points.last().copied()).map(|at| self.on_ground(at)).collect()
    }

    /// What is nearer to the eye than this is cut off.
    fn near(&self) -> f32 {
        0.02 * self.distance
    }

    fn pixel(&self, clip: Vec4) -> Option<Pos2> {
        let pixel = (Vec2::new(clip.x, clip.y) / clip.w + 1.0) * 0.5 * self.size;
        pixel.is_finite().then(|| pixel.to_array().into())
    }

    fn point(&self, at: Vec3) -> Option<Pos2> {
        Some(self.matrix * at.extend(1.0))
            .filter(|clip| clip.w >= self.near())
            .and_then(|it| self.pixel(it))
    }

    /// The part of a line that is in front of the eye.
    fn segment(&self, from: Vec3, to: Vec3) -> Option<[Pos2; 2]> {
        let [from, to] = [from, to].map(|end| self.matrix * end.extend(1.0));
        let cut = |end: Vec4, other: Vec4| match (end.w >= self.near(), other.w >= self.near()) {
            (true, _) => self.pixel(end),
            (false, true) => self.pixel(end.lerp(other, (self.near() - end.w) / (other.w - end.w))),
            (false, false) => None,
        };
        Some([cut(from, to)?, cut(to, from)?])
    }

    fn drape(&self, raster: &Raster, texture: &TextureHandle) -> Mesh {
        let (mut mesh, mut is_in_front) = (Mesh::with_texture(texture.id()), Vec::new());
        for (x, y) in (0..=QUADS).flat_map(|y| (0..=QUADS).map(move |x| (x, y))) {
            let share = Vec2::new(x as f32, y as f32) / QUADS as f32;
            let pos =
                self.point(self.on_ground(raster.squares.low + share * raster.squares.extent()));
            is_in_front.push(pos.is_some());
            let (pos, uv) = (pos.unwrap_or_default(), share.to_array().into());
            mesh.vertices.push(Vertex { pos, uv, color: Color32::WHITE });
        }
        for first in (0..QUADS).flat_map(|y| (0..QUADS).map(move |x| y * (QUADS + 1) + x)) {
            let [a, b, c, d] = [first, first + 1, first + QUADS + 1, first + QUADS + 2];
            if [a, b, c, d].iter().all(|&corner| is_in_front[corner as usize]) {
                mesh.indices.extend([a, b, c, c, b, d]);
            }
        }
        mesh
    }
}
