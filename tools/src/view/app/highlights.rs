//! What the viewer adds to a frame: rings, health bars, the mark of an order, and a building's ghost.

use glam::{Vec2, Vec3};
use phalanx_render_vk::frame::{Bar, Color, Frame, Mark, MarkShape};
use phalanx_render_vk::stage::Drawable;
use phalanx_snapshot::Snapshot;
use phalanx_snapshot::column::Marks;

use super::World;
use super::aiming::Hover;
use crate::view::buttons::Press;
use crate::view::orders::{Aim, Aiming, Order};

const GREEN: Color = Color::hex(0x58F060);
const AMBER: Color = Color::hex(0xF5C030);
const RED: Color = Color::hex(0xF04028);
const PING_SECONDS: f64 = 0.7;
/// From this far away, rings keep their size on the screen.
const FAR: f32 = 1400.0;
const MOST_FAR_RINGS: usize = 4096;

/// Where the last order pointed.
pub(super) struct Ping {
    at: Vec2,
    color: Color,
    time: f64,
}

impl Ping {
    pub(super) fn of(order: &Order, snapshot: &Snapshot, time: f64) -> Option<Self> {
        let place = |id| snapshot.find(id).map(|object| object.position().truncate());
        let (at, color) = match *order {
            Order::Move(at) | Order::SetRally(at) | Order::Build(_, at) => (at, GREEN),
            Order::AttackMove(at) | Order::AttackGround(at) | Order::Use(_, Aim::Point(at)) => {
                (at, RED)
            }
            Order::Guard(at) | Order::Patrol(at) => (at, AMBER),
            Order::Attack(id) | Order::Use(_, Aim::Object(id)) => (place(id)?, RED),
            Order::Repair(id) | Order::Enter(id) | Order::Escort(id) => (place(id)?, AMBER),
            _ => return None,
        };
        Some(Self { at, color, time })
    }
}

pub(super) fn add(frame: &mut Frame, world: &World, hover: &Hover) {
    let distance = world.orbit.distance;
    let ring = if world.commands() { GREEN } else { Color::WHITE };
    let living = world.link.stage.drawables().iter();
    for drawable in living.filter(|it| it.orphaned.is_none() && !it.marks.has(Marks::DEAD)) {
        let (is_selected, is_hovered) =
            (world.selection.has(drawable.id), hover.object == Some(drawable.id));
        if (is_selected && distance < FAR) || is_hovered {
            let color = if is_selected { ring } else { drawable.color.with_alpha(170) };
            let radius = drawable.extent.truncate().length() * 1.05;
            frame.marks.push(mark(
                MarkShape::RING,
                drawable.position.truncate(),
                Vec2::splat(radius),
                color,
            ));
        }
        let is_hurt = drawable.health < Some(1.0) && distance < FAR / 2.0;
        if is_selected || is_hovered || is_hurt || world.shows_all_bars {
            frame.bars.extend(bar(drawable, is_selected || is_hovered));
        }
    }
    if distance >= FAR {
        let step = world.selection.positions().len().div_ceil(MOST_FAR_RINGS).max(1);
        let at =
            |at: Vec3| mark(MarkShape::RING, at.truncate(), Vec2::splat(distance / 160.0), ring);
        frame.marks.extend(world.selection.positions().step_by(step).map(at));
    }

    if let Some(Ping { at, color, time }) = world.ping
        && let share @ ..1.0 = ((world.link.time() - time) / PING_SECONDS) as f32
    {
        let (radius, alpha) =
            (distance * 0.035 * (1.0 - 0.5 * share), 255.0 * (1.0 - share * share));
        frame.marks.push(mark(
            MarkShape::TARGET,
            at,
            Vec2::splat(radius),
            color.with_alpha(alpha as u8),
        ));
    }
    let templates = &world.snapshot().legend.templates;
    let planned = match world.aiming.as_ref().map(|it| &it.press) {
        Some(Press::Aim(Aiming::Build(name))) => templates.iter().find(|it| it.name == *name),
        _ => None,
    };
    if let Some((template, at)) = planned.zip(hover.ground) {
        let radii = Vec3::from(template.bounds[1]).truncate() * 1.2;
        frame.marks.push(mark(MarkShape::DISC, at, radii, GREEN.with_alpha(90)));
    }
}

fn mark(shape: MarkShape, at: Vec2, radii: Vec2, color: Color) -> Mark {
    Mark { position: at.into(), radii: radii.into(), heading: [1.0, 0.0], color, shape }
}

/// Shells have health too, but are too small for a bar.
fn bar(drawable: &Drawable, is_bold: bool) -> Option<Bar> {
    let fill = drawable.health.filter(|_| drawable.extent.x >= 2.0)?;
    let color = match fill {
        ..0.3 => RED,
        ..0.6 => AMBER,
        _ => GREEN,
    };
    Some(Bar {
        position: (drawable.position + Vec3::Z * (drawable.extent.z + 5.0)).into(),
        width: (1.4 * drawable.extent.x).clamp(8.0, 40.0),
        fill,
        color: color.with_alpha(if is_bold { 255 } else { 170 }),
    })
}
