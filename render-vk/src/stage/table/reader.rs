//! Makes drawables from the rows of two snapshots.

use glam::{Quat, Vec2, Vec3};
use phalanx_snapshot::column::{Aim, Built, Conditions, Health, Marks, Rotation, Scale, Turrets};
use phalanx_snapshot::{Batch, Ground, Snapshot, TemplateInfo};

use crate::frame::Color;
use crate::stage::Drawable;
use crate::stage::palette::palette;

const DISABLED: Color = Color::rgb(200, 200, 212);
const CLOAKED: u8 = 110;

/// A time between two snapshots.
pub(in crate::stage) struct FrameTime<'a> {
    pub(super) before: &'a Snapshot,
    pub(super) now: &'a Snapshot,
    share: f32,
    pub(in crate::stage) time: f32,
    /// One over the seconds between the snapshots, or 0 if there are none.
    rate: f32,
    pub(super) palette: [Color; 256],
}

impl<'a> FrameTime<'a> {
    pub(in crate::stage) fn new(
        before: &'a Snapshot,
        now: &'a Snapshot,
        share: f32,
        time: f32,
    ) -> Self {
        let (share, rate) = match now.tick - before.tick {
            0 => (1.0, 0.0),
            ticks => (share, now.legend.ticks_per_second / ticks as f32),
        };
        Self { before, now, share, time, rate, palette: palette(now) }
    }
}

/// What all drawables of a template have in common.
pub(super) struct TemplateShape {
    pub(super) template: u32,
    pub(super) extent: Vec3,
    tilt: Tilt,
}

/// What tilts a drawable, since logic keeps only its heading.
#[derive(Clone, Copy)]
enum Tilt {
    Upright,
    OnSlope,
    AlongFlight,
    Banking,
}

impl TemplateShape {
    pub(super) fn new(template: u32, info: &TemplateInfo) -> Self {
        let tilt = match () {
            () if info.is("PROJECTILE") => Tilt::AlongFlight,
            () if info.is("AIRCRAFT") => Tilt::Banking,
            () if info.is("VEHICLE") || info.is("HULK") => Tilt::OnSlope,
            () => Tilt::Upright,
        };
        Self { template, extent: info.bounds[1].into(), tilt }
    }
}

/// A batch in two snapshots, with its optional columns looked up once.
pub(super) struct BatchReader<'a> {
    shape: &'a TemplateShape,
    when: &'a FrameTime<'a>,
    batches: [&'a Batch; 2],
    rotations: [&'a [Rotation]; 2],
    turrets: [&'a [Turrets]; 2],
    conditions: &'a [Conditions],
    health: &'a [Health],
    built: &'a [Built],
    scales: &'a [Scale],
}

impl<'a> BatchReader<'a> {
    pub(super) fn new(
        shape: &'a TemplateShape,
        before: &'a Batch,
        now: &'a Batch,
        at: &'a FrameTime<'a>,
    ) -> Self {
        let batches = [before, now];
        Self {
            shape,
            when: at,
            batches,
            rotations: batches.map(|batch| batch.column().unwrap_or_default()),
            turrets: batches.map(|batch| batch.column().unwrap_or_default()),
            conditions: now.column().unwrap_or_default(),
            health: now.column().unwrap_or_default(),
            built: now.column().unwrap_or_default(),
            scales: now.column().unwrap_or_default(),
        }
    }

    /// The object in a row of the later batch, which had the row `earlier` unless it is new.
    pub(super) fn drawable(&self, row: usize, earlier: Option<usize>) -> Drawable {
        let FrameTime { share, rate, .. } = *self.when;
        let batch = self.batches[1];
        // One that has just left a transport or the fog did not travel here in a tick.
        let earlier = earlier.filter(|&row| !self.batches[0].marks()[row].has(Marks::HIDDEN));
        let ends = [earlier.map_or((1, row), |row| (0, row)), (1, row)];
        let [from, to] = ends.map(|(end, row)| Vec3::from(self.batches[end].positions()[row].0));
        let [faced, faces] = ends.map(|(end, row)| Vec2::from(self.batches[end].headings()[row].0));
        let turrets =
            ends.map(|(end, row)| self.turrets[end].get(row).copied().unwrap_or_default());
        let (team, marks) = (batch.teams()[row], batch.marks()[row]);
        let health = self.health.get(row).map(|health| health.0);
        let unfinished = marks.has(Marks::UNDER_CONSTRUCTION).then_some(row);
        let built = unfinished.and_then(|row| self.built.get(row).map(|built| built.0).or(health));
        let scale = self.scales.get(row).map_or(1.0, |scale| scale.0);

        let mut drawable = Drawable {
            id: batch.ids()[row],
            template: self.shape.template,
            position: from.lerp(to, share),
            rotation: Quat::IDENTITY,
            scale: Vec3::splat(scale),
            extent: self.shape.extent * scale,
            velocity: (to - from) * rate,
            turn_rate: faced.perp_dot(faces) * rate,
            team,
            color: self.when.palette[usize::from(team.0)],
            tint: tint(marks),
            marks,
            conditions: self.conditions.get(row).map_or(0, |conditions| conditions.bits()),
            health,
            built: built.unwrap_or(1.0),
            turrets: [0, 1].map(|index| {
                let [from, to] = turrets.map(|turrets| turrets.0[index]);
                Aim { yaw: turn(from.yaw, to.yaw, share), pitch: turn(from.pitch, to.pitch, share) }
            }),
            is_entering: false,
            orphaned: None,
            row,
            body: None,
        };
        drawable.rotation = match ends.map(|(end, row)| self.rotations[end].get(row)) {
            [Some(from), Some(to)] => unit(from.0).lerp(unit(to.0), share),
            _ => self.stand(&drawable, turn(faced.into(), faces.into(), share).into()),
        };
        drawable
    }

    fn stand(&self, drawable: &Drawable, heading: Vec2) -> Quat {
        let Vec2 { x, y } = heading;
        // Both are multiples of the half angle's sine and cosine; each vanishes on one side.
        let level = unit(if x >= 0.0 { [0.0, 0.0, y, 1.0 + x] } else { [0.0, 0.0, 1.0 - x, y] });
        let Drawable { velocity, turn_rate, .. } = *drawable;
        match (self.shape.tilt, self.when.now.ground.as_deref()) {
            (Tilt::AlongFlight, _) if velocity.z != 0.0 => {
                level * Quat::from_rotation_y(-velocity.z.atan2(velocity.truncate().length()))
            }
            (Tilt::Banking, _) => {
                let lean = turn_rate * velocity.length() / 300.0;
                level * Quat::from_rotation_x(-lean.clamp(-0.7, 0.7))
            }
            (Tilt::OnSlope, Some(ground)) if ground.counts() != [2, 2] => {
                Quat::from_rotation_arc(Vec3::Z, slope(ground, drawable)) * level
            }
            _ => level,
        }
    }
}

/// The ground's normal under a drawable.
fn slope(ground: &Ground, drawable: &Drawable) -> Vec3 {
    let (at, span) = (drawable.position.truncate(), drawable.extent.x.max(1.0));
    // What is on a bridge does not lean over its side, nor what is beside one up to it.
    let bridge = ground.bridge_over(at);
    let height = |at| bridge.map_or_else(|| ground.land_height(at), |bridge| bridge.height(at));
    let fall = |axis: Vec2| height(at - axis * span) - height(at + axis * span);
    Vec3::new(fall(Vec2::X), fall(Vec2::Y), 2.0 * span).normalize_or(Vec3::Z)
}

fn tint(marks: Marks) -> Color {
    let tint = if marks.has(Marks::DISABLED) { DISABLED } else { Color::WHITE };
    if marks.has(Marks::CLOAKED) { tint.with_alpha(CLOAKED) } else { tint }
}

#[inline]
fn turn(from: [f32; 2], to: [f32; 2], share: f32) -> [f32; 2] {
    match from == to {
        true => to,
        false => Vec2::from(from).lerp(to.into(), share).normalize_or(to.into()).into(),
    }
}

#[inline]
fn unit(parts: [f32; 4]) -> Quat {
    glam::Vec4::from(parts).try_normalize().map_or(Quat::IDENTITY, Quat::from_vec4)
}
