//! The whole map in a corner. A click there moves the camera, and a right click gives an order.

use std::sync::Arc;

use egui::{
    Align2, Color32, ColorImage, Context, Pos2, Rect, Sense, Shape, Stroke, TextureHandle,
    TextureOptions,
};
use glam::Vec2;
use phalanx_render_vk::stage::team_color;
use phalanx_snapshot::column::{Marks, Team};
use phalanx_snapshot::{Cover, Ground, Sight};

use super::World;
use super::aiming::on_ground;

/// The longer side, in points and in dots.
const SIDE: f32 = 200.0;
const SECONDS_BETWEEN_UPDATES: f64 = 0.2;

#[derive(Default)]
pub(super) struct Minimap {
    land: Option<(Arc<Ground>, ColorImage)>,
    texture: Option<(TextureHandle, f64)>,
}

/// Converts between the map and a rectangle whose y points down.
#[derive(Clone, Copy)]
struct MapTransform {
    low: Vec2,
    extent: Vec2,
    rect: Rect,
}

impl MapTransform {
    fn of(ground: &Ground) -> Self {
        let [low, high] = ground.bounds();
        let size = ((high - low) / (high - low).max_element() * SIDE).round().max(Vec2::ONE);
        Self {
            low,
            extent: high - low,
            rect: Rect::from_min_size(Pos2::ZERO, size.to_array().into()),
        }
    }

    fn dot(self, at: Vec2) -> Pos2 {
        let share = (at - self.low) / self.extent;
        self.rect.lerp_inside(egui::vec2(share.x, 1.0 - share.y))
    }

    fn place(self, dot: Pos2) -> Vec2 {
        let share = (dot - self.rect.min) / self.rect.size();
        self.low + Vec2::new(share.x, 1.0 - share.y) * self.extent
    }
}

impl Minimap {
    pub(super) fn show(&mut self, context: &Context, world: &mut World) {
        let Some(ground) = world.snapshot().ground.clone() else { return };
        let texture = self.texture(context, &ground, world);
        super::panels::floating("minimap", Align2::LEFT_BOTTOM, context, |ui| {
            let (response, painter) =
                ui.allocate_painter(MapTransform::of(&ground).rect.size(), Sense::click_and_drag());
            let transform = MapTransform { rect: response.rect, ..MapTransform::of(&ground) };
            painter.image(
                texture,
                transform.rect,
                Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0)),
                Color32::WHITE,
            );
            let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y]
                .map(|it| world.ground_under(it * world.size));
            let outline =
                corners.into_iter().flatten().map(|corner| transform.dot(corner)).collect();
            painter.add(Shape::closed_line(outline, Stroke::new(1.0, Color32::WHITE)));

            let Some(at) = response.interact_pointer_pos().map(|dot| transform.place(dot)) else {
                return;
            };
            let (keys, is_held) = ui.input(|input| (input.modifiers, input.pointer.primary_down()));
            if world.aiming.is_some() {
                response.clicked().then(|| world.aim(Some(at), None, keys.shift));
            } else if is_held || response.clicked() {
                world.orbit.target = at;
            } else if response.secondary_clicked() {
                let leader = world.selection.first().and_then(|id| world.snapshot().find(id));
                if let Some(order) = leader.and_then(|leader| on_ground(&leader, at, keys, world)) {
                    world.order(order, keys.shift);
                }
            }
        });
    }

    fn texture(
        &mut self,
        context: &Context,
        ground: &Arc<Ground>,
        world: &World,
    ) -> egui::TextureId {
        let time = world.link.time();
        if let Some((texture, _)) =
            self.texture.as_ref().filter(|(_, at)| time - at < SECONDS_BETWEEN_UPDATES)
        {
            return texture.id();
        }
        self.land.take_if(|(known, _)| !Arc::ptr_eq(known, ground));
        let mut image =
            self.land.get_or_insert_with(|| (Arc::clone(ground), land(ground))).1.clone();
        add_fog(&mut image, MapTransform::of(ground), world);
        add_objects(&mut image, MapTransform::of(ground), world);
        let texture = match self.texture.take() {
            Some((mut texture, _)) if texture.size() == image.size => {
                texture.set_partial([0, 0], image, TextureOptions::NEAREST);
                texture
            }
            _ => context.load_texture("minimap", image, TextureOptions::NEAREST),
        };
        self.texture.insert((texture, time)).0.id()
    }
}

fn land(ground: &Ground) -> ColorImage {
    let transform = MapTransform::of(ground);
    let size = [transform.rect.width() as usize, transform.rect.height() as usize];
    let dots = (0..size[1])
        .flat_map(|y| (0..size[0]).map(move |x| Pos2::new(x as f32 + 0.5, y as f32 + 0.5)));
    let colors = dots.map(|dot| match ground.cover(transform.place(dot)) {
        Cover::Water => Color32::from_rgb(38, 78, 104),
        Cover::Cliff => Color32::from_rgb(104, 96, 86),
        Cover::Rough => Color32::from_rgb(84, 72, 44),
        _ => Color32::from_rgb(52, 66, 40),
    });
    ColorImage::new(size, colors.collect())
}

fn add_fog(image: &mut ColorImage, transform: MapTransform, world: &World) {
    let (Some(shroud), width) = (&world.snapshot().shroud, image.width()) else { return };
    for (index, color) in image.pixels.iter_mut().enumerate() {
        let dot = Pos2::new((index % width) as f32 + 0.5, (index / width) as f32 + 0.5);
        let darkness = match shroud.sight(transform.place(dot)) {
            Sight::Unexplored => 0.85,
            Sight::Explored => 0.45,
            Sight::Visible => continue,
        };
        *color = color.lerp_to_gamma(Color32::BLACK, darkness);
    }
}

fn add_objects(image: &mut ColorImage, transform: MapTransform, world: &World) {
    let (snapshot, [width, height]) = (world.snapshot(), image.size);
    let mut paint = |at: Vec2, side: usize, color: Color32| {
        let dot = transform.dot(at);
        let (x, y) = (dot.x as usize, dot.y as usize);
        for y in y..y.saturating_add(side).min(height) {
            (x..x.saturating_add(side).min(width))
                .for_each(|x| image.pixels[y * width + x] = color);
        }
    };
    let teams = (0..=u8::MAX).take(snapshot.teams.len()).map(|it| team_color(snapshot, Team(it)).0);
    let colors: Vec<_> =
        teams.map(|[red, green, blue, _]| Color32::from_rgb(red, green, blue)).collect();
    for batch in &snapshot.batches {
        let Some(template) = snapshot.legend.templates.get(batch.template() as usize) else {
            continue;
        };
        if ["PROJECTILE", "UNATTACKABLE", "INERT"].iter().any(|kind| template.is(kind)) {
            continue;
        }
        let side = (2.0 * template.bounds[1][0] * SIDE / transform.extent.max_element())
            .clamp(0.0, 7.0) as usize
            + 1;
        for ((at, team), marks) in batch.positions().iter().zip(batch.teams()).zip(batch.marks()) {
            if !marks.has(Marks::HIDDEN | Marks::DEAD) {
                let color = colors.get(usize::from(team.0)).copied().unwrap_or(Color32::GRAY);
                paint(Vec2::from_slice(&at.0), side, color);
            }
        }
    }
    for memory in snapshot.shroud.iter().flat_map(|shroud| shroud.memories()) {
        let color = colors.get(usize::from(memory.team.0)).copied().unwrap_or(Color32::GRAY);
        paint(Vec2::from_slice(&memory.position.0), 3, color);
    }
    world.selection.positions().for_each(|at| paint(at.truncate(), 2, Color32::WHITE));
}
