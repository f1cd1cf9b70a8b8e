//! The particles that belong to no drawable, and the emitters that effects start.

use fastrand::Rng;
use glam::{Affine3A, Vec3};
use phalanx_snapshot::column::Id;

use super::SystemId;
use super::live_particle::{LiveParticle, ParticleStyle};
use super::system::ParticleSystem;
use crate::frame::{Blend, Frame, Particle};
use crate::stage::frustum::Frustum;

/// From half of this many particles on, ever fewer are born.
const BUDGET: usize = 30_000;
const MOST_EMITTERS: usize = 4096;
const MOST_IN_A_BURST: f32 = 500.0;
/// The most bursts that one emitter makes up for after a long frame.
const MOST_BURSTS: u32 = 4;
/// An effect's system that would never stop does so after this many frames.
const LONGEST_EFFECT: f32 = 300.0;

/// How far a particle system has run. The default has not started.
#[derive(Clone, Copy, Debug, Default)]
pub struct Emitter {
    age: f32,
    /// The age at which the next burst is due.
    next: f32,
    /// A random number that it keeps. It is 0 until it has started.
    choice: u16,
}

impl Emitter {
    pub(in crate::stage) fn choice(&self) -> usize {
        self.choice.into()
    }

    #[inline]
    fn bursts_due(&mut self, system: &ParticleSystem, frames: f32, random: &mut Rng) -> u32 {
        if self.choice == 0 {
            self.choice = random.u16(1..);
            self.age -= system.initial_delay.draw(random);
        }
        self.age += frames;
        let mut bursts = 0;
        while self.next <= self.age && !self.is_spent(system) && bursts < MOST_BURSTS {
            self.next += system.burst_delay.draw(random).max(0.0) + 1.0;
            bursts += 1;
        }
        self.next = self.next.max(self.age);
        bursts
    }

    fn is_spent(&self, system: &ParticleSystem) -> bool {
        system.system_lifetime > 0.0 && self.next >= system.system_lifetime
    }
}

/// An emitter that no module keeps.
struct Source {
    system: SystemId,
    emitter: Emitter,
    place: Affine3A,
    carrier: Carrier,
}

pub(super) enum Carrier {
    Nothing,
    /// An object, and the offset from it.
    Object(Id, Vec3),
    /// A twin of the particle that it trails.
    LiveParticle(SystemId, LiveParticle),
}

pub(in crate::stage) struct Particles {
    systems: Vec<ParticleSystem>,
    /// The styles of the systems, and then those that modules have added.
    styles: Vec<ParticleStyle>,
    /// Those that cover what is behind them, and those that add light. Drawn in that order and
    /// then by age, they need no sorting.
    live_particles: [Vec<(SystemId, LiveParticle)>; 2],
    /// What modules have moved on themselves in this frame.
    guests: Vec<Particle>,
    sources: Vec<Source>,
    /// How many the last frame had.
    count: usize,
    pub(in crate::stage) random: Rng,
    /// The length of this frame.
    pub(in crate::stage) frames: f32,
    /// The wind's velocity, in distance a frame.
    pub(in crate::stage) wind: Vec3,
}

impl Particles {
    pub(super) fn new(systems: Vec<ParticleSystem>) -> Self {
        let styles = systems.iter().map(ParticleSystem::style).collect();
        let (live_particles, guests, sources, count, frames, wind) = Default::default();
        let random = Rng::with_seed(0);
        Self { systems, styles, live_particles, guests, sources, count, random, frames, wind }
    }

    pub(super) fn clear(&mut self) {
        self.live_particles.iter_mut().for_each(Vec::clear);
        self.sources.clear();
        self.count = 0;
    }

    /// The id serves only to [`adopt`](Self::adopt) particles.
    pub(in crate::stage) fn add_style(&mut self, style: ParticleStyle) -> SystemId {
        self.styles.push(style);
        SystemId(self.styles.len() as u32 - 1)
    }

    /// Whether the budget allows one more particle.
    #[inline]
    pub(in crate::stage) fn admit(&mut self) -> bool {
        let admitted =
            self.count < BUDGET / 2 || self.count < self.random.usize(BUDGET / 2..BUDGET);
        self.count += usize::from(admitted);
        admitted
    }

    #[inline]
    pub(in crate::stage) fn adopt(&mut self, system: SystemId, live_particle: LiveParticle) {
        if let Some(style) = self.styles.get(system.0 as usize) {
            self.live_particles
                [usize::from(matches!(style.blend, Blend::ADDITIVE | Blend::GLOWING))]
            .push((system, live_particle));
        }
    }

    /// Shows particles in this frame alone.
    pub(in crate::stage) fn host(&mut self, particles: impl Iterator<Item = Particle>) {
        self.guests.extend(particles);
    }

    #[inline]
    pub(super) fn bursts_due(&mut self, system: SystemId, emitter: &mut Emitter) -> u32 {
        let system = self.systems.get(system.0 as usize);
        system.map_or(0, |system| emitter.bursts_due(system, self.frames, &mut self.random))
    }

    /// Particles are strewn along the way that the emitter has come, so that a trail has no gaps.
    pub(super) fn burst(&mut self, system: SystemId, bursts: u32, place: Affine3A, velocity: Vec3) {
        let Some(master) = self.systems.get(system.0 as usize) else { return };
        let offset = Affine3A::from_translation(master.slave_pos_offset);
        let slave = master.slave_system.map(|slave| (slave, place * offset));
        let count = master.burst_count.draw(&mut self.random).round() * bursts as f32;
        for _ in 0..count.min(MOST_IN_A_BURST) as u32 {
            let behind = velocity * bursts as f32 * self.random.f32();
            for (id, place) in [(system, place)].into_iter().chain(slave) {
                if !self.admit() {
                    continue;
                }
                let system = &self.systems[id.0 as usize];
                let mut live_particle = system.live_particle(&place, &mut self.random);
                live_particle.position -= behind;
                if let Some(trail) = system.per_particle_attached_system {
                    self.start(trail, place, 0.0, Carrier::LiveParticle(id, live_particle));
                }
                self.adopt(id, live_particle);
            }
        }
    }

    /// Runs a system by itself, after so many frames.
    pub(super) fn start(
        &mut self,
        system: SystemId,
        place: Affine3A,
        delay: f32,
        carrier: Carrier,
    ) {
        if self.sources.len() < MOST_EMITTERS {
            let emitter = Emitter { age: -delay, ..Emitter::default() };
            self.sources.push(Source { system, emitter, place, carrier });
        }
    }

    /// Moves everything on, and adds what is in view to the frame.
    pub(super) fn finish(
        &mut self,
        frame: &mut Frame,
        frustum: &Frustum,
        locate: impl Fn(Id) -> Option<Vec3>,
    ) {
        let mut sources = std::mem::take(&mut self.sources);
        sources.retain_mut(|source| self.run(source, &locate));
        sources.append(&mut self.sources);
        sources.truncate(MOST_EMITTERS);
        self.sources = sources;

        for live_particles in &mut self.live_particles {
            live_particles.retain_mut(|(system, live_particle)| {
                let style = &self.styles[system.0 as usize];
                // A newborn is shown as it is, however long this frame was.
                let frames =
                    if live_particle.age == 0.0 { self.frames.min(1.0) } else { self.frames };
                let lives = live_particle.advance(style, frames, self.wind);
                if lives && frustum.depth(live_particle.position, live_particle.size).is_some() {
                    frame.particles.push(live_particle.particle(style));
                }
                lives
            });
        }
        self.count = self.live_particles.iter().map(Vec::len).sum::<usize>() + self.guests.len();
        frame.particles.append(&mut self.guests);
    }

    /// Tells whether the source goes on.
    fn run(&mut self, source: &mut Source, locate: impl Fn(Id) -> Option<Vec3>) -> bool {
        let Source { system, emitter, place, carrier } = source;
        let mut velocity = Vec3::ZERO;
        match carrier {
            Carrier::Nothing => {}
            Carrier::Object(id, offset) => {
                place.translation =
                    locate(*id).map_or(place.translation, |at| (at + *offset).into());
            }
            Carrier::LiveParticle(of, live_particle) => {
                if !live_particle.advance(&self.styles[of.0 as usize], self.frames, self.wind) {
                    return false;
                }
                (place.translation, velocity) =
                    (live_particle.position.into(), live_particle.velocity);
            }
        }
        let bursts = self.bursts_due(*system, emitter);
        if bursts > 0 {
            self.burst(*system, bursts, *place, velocity);
        }
        self.systems.get(system.0 as usize).is_some_and(|system| {
            !emitter.is_spent(system) && emitter.age < system.system_lifetime.max(LONGEST_EFFECT)
        })
    }
}
