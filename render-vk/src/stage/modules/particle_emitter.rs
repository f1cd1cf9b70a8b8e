//! `ParticleEmitter`: a particle system written inside the module, in seconds and degrees.

use fastrand::Rng;
use glam::{Affine3A, Quat, Vec3, Vec4};
use phalanx_content::Params;

use crate::frame::{Blend, Sprite};
use crate::stage::effects::{
    FRAMES_PER_SECOND, LiveParticle, ParticleStyle, Ramp, in_cube, sample, sprite_for,
};
use crate::stage::values::{Span, Xyz};
use crate::stage::{Context, Drawable, Pass, Setup, SystemId, ViewModule};

const MOST_PARTICLES: u32 = 10_000;
const LONGEST_LIFE: f32 = 60.0;

/// Emits particles from the drawable's origin. Those in flight go on after it has ended.
#[derive(Params)]
pub(super) struct EmitterParams {
    /// Words in this name pick the sprite. Smoke covers what is behind it, and the rest add light.
    material: String,
    /// Whether it runs while it is out of view.
    update_invisible: bool,
    /// The most that it has at once.
    #[param(default = 1000)]
    num_particles: u32,
    /// Whether they are drawn from the farthest to the nearest, instead of oldest first.
    sorted: bool,
    /// Whether they move with the drawable after they are born.
    relative: bool,
    /// Whether they face the camera, instead of lying level.
    #[param(default = true)]
    face_camera: bool,
    min_rotation_speed: f32,
    max_rotation_speed: f32,
    /// A direction is drawn from the box between these two.
    #[param(via = Xyz, default = Vec3::NEG_ONE)]
    min_direction: Vec3,
    #[param(via = Xyz, default = Vec3::ONE)]
    max_direction: Vec3,
    min_velocity: f32,
    max_velocity: f32,
    /// A width and a height. Sprites are square, so they take the mean.
    #[param(default = Span::of(1.0))]
    min_particle_size: Span,
    #[param(default = Span::of(1.0))]
    max_particle_size: Span,
    min_emission_rate: f32,
    max_emission_rate: f32,
    #[param(default = 1.0)]
    min_time_to_live: f32,
    #[param(default = 1.0)]
    max_time_to_live: f32,
    /// An acceleration that acts on every particle.
    #[param(via = Xyz)]
    constant_force: Vec3,
    /// The rate at which their velocity dies away.
    damping_force: f32,
    /// What their size is multiplied by in a second.
    #[param(default = Span::of(1.0))]
    size_mul: Span,
    /// What it gains in a second.
    size_add: f32,
    /// Red, green, blue and opacity, from 0 to 1. It fades out over the longest life.
    #[param(default = [1.0; 4])]
    color: [f32; 4],
    /// Instead, a line for each keyframe: those four, and the age at which they are reached.
    #[param(repeat)]
    colors: Vec<[f32; 5]>,
    /// The sides of the box that they are born in.
    #[param(via = Xyz)]
    emitter_size: Vec3,
    /// How many are born at the start.
    burst: u32,
    /// The seconds after which no more are born. With 0 it never stops.
    active_time: f32,
    brightness: Option<f32>,
    wind_response: Option<f32>,
}

pub(super) struct ParticleEmitter {
    params: EmitterParams,
    style: ParticleStyle,
    /// Under this id, the stage takes over those that are left at the end.
    heir: SystemId,
}

#[derive(Default)]
pub(super) struct Flight {
    live_particles: Vec<LiveParticle>,
    /// The particles that are due, with the share of the next one.
    owed: f32,
    /// When it started, and where it was in the last frame.
    last: Option<(f32, Vec3, Quat)>,
}

impl EmitterParams {
    fn style(&self) -> ParticleStyle {
        let sprite = sprite_for(&self.material);
        let blend = if [Sprite::SMOKE, Sprite::CHUNK].contains(&sprite) {
            Blend::ALPHA
        } else {
            Blend::ADDITIVE
        };
        let longest = self.min_time_to_live.max(self.max_time_to_live).clamp(1e-3, LONGEST_LIFE);
        let color = Vec4::from(self.color);
        let keys: Vec<_> = match self.colors.as_slice() {
            [] => vec![(color, longest / 2.0), (color.with_w(0.0), longest)],
            lines => lines.iter().map(|line| (Vec4::from_slice(line), line[4])).collect(),
        };
        let at = |frame| sample(&keys, frame / FRAMES_PER_SECOND);
        let usual =
            ParticleStyle::new(sprite, blend, Ramp::new(blend, longest * FRAMES_PER_SECOND, at));
        ParticleStyle {
            is_level: !self.face_camera,
            brightness: self.brightness.unwrap_or(usual.brightness),
            wind_response: self.wind_response.unwrap_or(usual.wind_response),
            force: self.constant_force / FRAMES_PER_SECOND.powi(2),
            swelling: self.size_mul.at(0.5).max(1e-3).ln() / FRAMES_PER_SECOND,
            ..usual
        }
    }

    fn live_particle(&self, place: &Affine3A, scale: f32, random: &mut Rng) -> LiveParticle {
        let share = 0.5 + 0.5 * in_cube(random);
        let direction = self.min_direction + (self.max_direction - self.min_direction) * share;
        let position = place.transform_point3(0.5 * in_cube(random) * self.emitter_size);
        let seed = random.u8(..);
        let mut draw = |least, most| Span(least, most).draw(random);
        let speed = draw(self.min_velocity, self.max_velocity) / FRAMES_PER_SECOND;
        LiveParticle {
            position,
            velocity: place.transform_vector3(direction.normalize_or_zero() * speed),
            drag: self.damping_force / FRAMES_PER_SECOND,
            size: draw(self.min_particle_size.at(0.5), self.max_particle_size.at(0.5)) * scale,
            growth: self.size_add / FRAMES_PER_SECOND,
            angle: draw(0.0, std::f32::consts::TAU),
            spin: draw(self.min_rotation_speed, self.max_rotation_speed).to_radians()
                / FRAMES_PER_SECOND,
            lifetime: draw(self.min_time_to_live, self.max_time_to_live) * FRAMES_PER_SECOND,
            seed,
            ..LiveParticle::default()
        }
    }
}

impl ViewModule for ParticleEmitter {
    type Params = EmitterParams;
    type State = Flight;
    const PASS: Pass = Pass::Dress;

    fn new(params: EmitterParams, setup: &mut Setup<'_>) -> Self {
        let flight =
            params.max_velocity.abs() * params.max_time_to_live + params.max_particle_size.1;
        setup.reach(if params.update_invisible { f32::INFINITY } else { flight.min(200.0) });
        // A flame is body enough, unless it burns on a unit.
        setup.needs.has_body |= !setup.template.is("SELECTABLE");
        let style = params.style();
        Self { heir: setup.effects.particles.add_style(style.clone()), params, style }
    }

    fn frame(&self, flight: &mut Flight, drawable: &mut Drawable, cx: &mut Context<'_>) {
        let (params, eye, pool) = (&self.params, cx.frame.camera.eye, &mut cx.effects.particles);
        let Drawable { position, rotation, .. } = *drawable;
        if flight.last.is_none() && !drawable.is_entering {
            flight.owed = params.burst as f32;
        }
        let (began, mut was, faced) = flight.last.unwrap_or((cx.time, position, rotation));
        flight.last = Some((began, position, rotation));
        if drawable.is_entering {
            flight.live_particles.clear();
            was = position;
        }

        flight
            .live_particles
            .retain_mut(|live_particle| live_particle.advance(&self.style, pool.frames, pool.wind));
        if params.relative {
            let turn = rotation * faced.inverse();
            for live_particle in &mut flight.live_particles {
                (live_particle.position, live_particle.velocity) = (
                    position + turn * (live_particle.position - was),
                    turn * live_particle.velocity,
                );
            }
            was = position;
        }

        if params.active_time <= 0.0 || cx.time - began < params.active_time {
            let rate = Span(params.min_emission_rate, params.max_emission_rate);
            flight.owed += rate.draw(&mut pool.random).max(0.0) * cx.elapsed;
        }
        let room = (params.num_particles.min(MOST_PARTICLES) as usize)
            .saturating_sub(flight.live_particles.len());
        for _ in 0..room.min(flight.owed as usize) {
            if pool.admit() {
                let mut live_particle =
                    params.live_particle(&drawable.transform(), drawable.scale.x, &mut pool.random);
                live_particle.position += (was - position) * pool.random.f32();
                flight.live_particles.push(live_particle);
            }
        }
        flight.owed = flight.owed.fract();

        if params.sorted {
            let distance =
                |live_particle: &LiveParticle| live_particle.position.distance_squared(eye);
            flight.live_particles.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
        }
        pool.host(
            flight.live_particles.iter().map(|live_particle| live_particle.particle(&self.style)),
        );
    }

    fn leave(&self, flight: Flight, drawable: &Drawable, cx: &mut Context<'_>) {
        // If it was not shown to the end, these are stale.
        let reach = drawable.extent.x + 50.0;
        if flight.last.is_some_and(|(_, was, _)| was.distance(drawable.position) < reach) {
            flight
                .live_particles
                .into_iter()
                .for_each(|live_particle| cx.effects.particles.adopt(self.heir, live_particle));
        }
    }
}
