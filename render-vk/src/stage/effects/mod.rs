//! Particles, tracers, flashes and stains: what plays on with no drawable.

mod keyframes;
mod list;
mod live_particle;
mod names;
mod particles;
mod system;
mod traces;
mod weapons;

use std::sync::Arc;

use fastrand::Rng;
use glam::{Affine3A, EulerRot, Quat, Vec2, Vec3};
use phalanx_content::{Diagnostics, Library, Params, Reader};
use phalanx_snapshot::column::Id;
use phalanx_snapshot::{Cue, CueKind, Legend, Snapshot};

pub(super) use self::keyframes::{Ramp, sample};
use self::list::{FxList, SystemEntry, Tracer};
pub(super) use self::live_particle::{LiveParticle, ParticleStyle, sprite_for};
use self::names::Names;
pub use self::names::{EffectId, SystemId};
pub use self::particles::Emitter;
use self::particles::{Carrier, Particles};
use self::system::on_circle;
pub(super) use self::system::{in_cube, on_sphere};
use self::traces::{Streak, Traces};
use self::weapons::{Laser, Weapons};
use super::Drawable;
use super::frustum::Frustum;
use crate::frame::{Color, Frame, Mark, MarkShape};

/// Particle systems count time in these, whatever the tick rate.
pub(super) const FRAMES_PER_SECOND: f32 = 30.0;
/// The speed of a tracer that gives none.
const TRACER_SPEED: f32 = 600.0;
const SCORCH_SECONDS: f32 = 45.0;
/// The most lists that one effect plays, so that a list may name itself.
const MOST_NESTED: usize = 16;
const MOST_COPIES: i32 = 64;

/// Where an effect plays.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spot {
    /// The effect's origin in the world.
    pub position: Vec3,
    /// How what is oriented to the object is turned.
    pub rotation: Quat,
    /// Where tracers fly to.
    pub target: Vec3,
    /// The size of the object.
    pub radius: f32,
    /// What the systems that attach themselves follow, and where that is.
    pub object: Option<(Id, Vec3)>,
}

impl Spot {
    /// A point, with no object.
    pub fn at(position: Vec3) -> Self {
        Self { position, rotation: Quat::IDENTITY, target: position, radius: 10.0, object: None }
    }

    /// A point on a drawable.
    pub fn on(drawable: &Drawable, position: Vec3) -> Self {
        let (rotation, radius) = (drawable.rotation, drawable.extent.x);
        let object = Some((drawable.id, drawable.position));
        Self { rotation, radius, object, ..Self::at(position) }
    }

    pub(super) fn of(cue: &Cue) -> Self {
        Self { target: cue.target.into(), ..Self::at(cue.position.into()) }
    }

    /// A shot starts from the middle of its shooter, unless a module knows of a muzzle.
    pub(super) fn join(&mut self, drawable: &Drawable, cue: &Cue) {
        *self = Self { target: self.target, ..Self::on(drawable, self.position) };
        if cue.slot > 0 {
            self.position = drawable.position + Vec3::Z * drawable.extent.z * 0.6;
        }
    }
}

/// A `Sound` entry of an effect that has begun.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sound {
    /// The name of the sound.
    pub name: String,
    /// Where it comes from.
    pub position: Vec3,
}

pub(super) struct Effects {
    pub(super) names: Names,
    pub(super) particles: Particles,
    pub(super) traces: Traces,
    lists: Arc<[FxList]>,
    weapons: Weapons,
    /// The effect of each cue, by the legend's numbers.
    cued_effects: Vec<Option<EffectId>>,
    cued_lasers: Vec<Option<Laser>>,
    sounds: Vec<Sound>,
    /// How hard the view shakes, as a share of the camera's distance.
    tremor: f32,
    shake: Vec3,
}

impl Effects {
    pub(super) fn load(library: &Library, diagnostics: &mut Diagnostics) -> Self {
        fn all<P: Params>(library: &Library, keyword: &str, reader: &mut Reader<'_>) -> Vec<P> {
            library
                .definitions(keyword)
                .iter()
                .map(|it| reader.read(it.entries(), keyword))
                .collect()
        }
        let mut names = Names::of(library);
        let weapons = Weapons::load(library, &mut names, diagnostics);
        let reader = &mut Reader::new(diagnostics, &mut names);
        let particles = Particles::new(all(library, "ParticleSystem", reader));
        let lists = all(library, "FXList", reader).into();
        let (traces, cued_effects, cued_lasers, sounds, tremor, shake) = Default::default();
        Self {
            names,
            particles,
            traces,
            lists,
            weapons,
            cued_effects,
            cued_lasers,
            sounds,
            tremor,
            shake,
        }
    }

    pub(super) fn adopt(&mut self, legend: &Legend) {
        let names = |kind: CueKind| legend.cues.get(&kind.0).into_iter().flatten();
        self.cued_effects = names(CueKind::EFFECT).map(|name| self.names.effect(name)).collect();
        let laser = |name| self.weapons.lasers.get(name).copied();
        self.cued_lasers = names(CueKind::SHOT).map(laser).collect();
    }

    pub(super) fn clear(&mut self) {
        self.particles.clear();
        (self.traces, self.tremor) = Default::default();
    }

    pub(super) fn begin(&mut self, snapshot: &Snapshot, time: f32, elapsed: f32) {
        self.particles.frames = elapsed * FRAMES_PER_SECOND;
        self.particles.wind = Vec3::from(snapshot.wind) / FRAMES_PER_SECOND;
        self.traces.time = time;
        self.tremor *= (-8.0 * elapsed).exp();
        self.sounds.clear();
    }

    pub(super) fn finish(
        &mut self,
        frame: &mut Frame,
        frustum: &Frustum,
        locate: impl Fn(Id) -> Option<Vec3>,
    ) {
        self.particles.finish(frame, frustum, locate);
        self.traces.finish(frame, frustum);
        let wobble = Vec3::new(61.0, 47.0, 73.0).map(|rate| (rate * frame.time).sin());
        self.shake = wobble * self.tremor * frame.camera.distance();
    }

    pub(super) fn sounds(&self) -> &[Sound] {
        &self.sounds
    }

    pub(super) fn shake(&self) -> Vec3 {
        self.shake
    }

    pub(super) fn wind(&self) -> Vec3 {
        self.particles.wind * FRAMES_PER_SECOND
    }

    #[inline]
    pub(super) fn random(&mut self) -> &mut Rng {
        &mut self.particles.random
    }

    /// What trails a projectile.
    pub(super) fn exhaust(&self, template: &str) -> Option<SystemId> {
        self.weapons.exhausts.get(template).copied()
    }

    #[inline]
    pub(super) fn bursts_due(&mut self, system: SystemId, emitter: &mut Emitter) -> u32 {
        self.particles.bursts_due(system, emitter)
    }

    pub(super) fn burst(&mut self, system: SystemId, bursts: u32, place: Affine3A, velocity: Vec3) {
        self.particles.burst(system, bursts, place, velocity / FRAMES_PER_SECOND);
    }

    /// Plays what an effect's or a shot's cue names.
    pub(super) fn answer(&mut self, cue: &Cue, spot: &Spot, frame: &Frame) {
        if cue.kind == CueKind::EFFECT {
            if let Some(&Some(effect)) = self.cued_effects.get(cue.name as usize) {
                self.play(effect, spot, frame);
            }
        } else if let Some(&Some(laser)) = self.cued_lasers.get(cue.name as usize) {
            let (from, to, seconds) = (spot.position, spot.target, laser.max_lifetime);
            let outer = (laser.outer_beam_width, laser.outer_color);
            for (width, color) in [outer, (laser.inner_beam_width, laser.inner_color)] {
                self.traces.streak(Streak { from, to, flight: None, seconds, width, color });
            }
        }
    }

    pub(super) fn play(&mut self, effect: EffectId, spot: &Spot, frame: &Frame) {
        let lists = Arc::clone(&self.lists);
        let (mut next, mut waiting) = (Some(effect), Vec::new());
        for _ in 0..MOST_NESTED {
            let Some(list) = next.and_then(|effect| lists.get(effect.0 as usize)) else { break };
            self.play_list(list, spot, frame);
            waiting.extend(list.nested.iter().filter_map(|nested| nested.effect));
            next = waiting.pop();
        }
    }

    fn play_list(&mut self, list: &FxList, spot: &Spot, frame: &Frame) {
        let position = spot.position;
        let floor = frame.ground.as_ref().map_or(0.0, |ground| ground.height(position.truncate()));
        list.systems.iter().for_each(|entry| self.start_systems(entry, spot, floor));
        list.tracers.iter().for_each(|tracer| self.fire_tracer(tracer, spot));
        for &(mut pulse) in &list.pulses {
            if pulse.radius_as_percent_of_object_size > 0.0 {
                pulse.radius = spot.radius * pulse.radius_as_percent_of_object_size / 100.0;
            }
            self.traces.pulse(pulse, position);
        }
        for scorch in list.scorches.iter().filter(|scorch| position.z - floor < scorch.radius + 8.0)
        {
            let mark = Mark {
                position: position.truncate().into(),
                radii: Vec2::splat(scorch.radius).into(),
                heading: on_circle(self.random()).into(),
                color: Color::rgb(26, 21, 17).with_alpha(170),
                shape: MarkShape::SCORCH,
            };
            self.traces.stain(mark, SCORCH_SECONDS);
        }
        for shake in &list.shakes {
            let nearness = 1.0 - frame.camera.eye.distance(position) / 600.0;
            self.tremor = self.tremor.max(0.001 * f32::from(1 + shake.force as u8) * nearness);
        }
        self.sounds.extend(list.sounds.iter().map(|it| Sound { name: it.name.clone(), position }));
    }

    fn start_systems(&mut self, entry: &SystemEntry, spot: &Spot, floor: f32) {
        let Some(system) = entry.name else { return };
        let [x, y, z] = [entry.rotate_x, entry.rotate_y, entry.rotate_z].map(f32::to_radians);
        let turn = Quat::from_euler(EulerRot::XYZ, x, y, z);
        let is_oriented = entry.orient_to_object || entry.ricochet;
        let rotation = if is_oriented { spot.rotation * turn } else { turn };
        for _ in 0..entry.count.min(MOST_COPIES) {
            let random = self.random();
            let scatter = on_circle(random) * entry.radius.draw(random);
            let mut at = spot.position + spot.rotation * entry.offset;
            at += scatter.extend(entry.height.draw(random));
            if entry.create_at_ground_height {
                at.z = floor;
            }
            let delay = entry.initial_delay.draw(random) * FRAMES_PER_SECOND / 1000.0;
            let object = spot.object.filter(|_| entry.attach_to_object);
            let carrier =
                object.map_or(Carrier::Nothing, |(id, base)| Carrier::Object(id, at - base));
            let place = Affine3A::from_rotation_translation(rotation, at);
            self.particles.start(system, place, delay, carrier);
        }
    }

    fn fire_tracer(&mut self, tracer: &Tracer, spot: &Spot) {
        let Tracer { length, width, color, .. } = *tracer;
        let (from, to) = (spot.position, spot.target);
        if self.random().f32() < tracer.probability {
            let speed = if tracer.speed > 0.0 { tracer.speed } else { TRACER_SPEED };
            let seconds = from.distance(to) / speed * tracer.decay_at.min(1.0);
            let flight = Some([speed, length]);
            self.traces.streak(Streak { from, to, flight, seconds, width, color });
        }
    }
}
