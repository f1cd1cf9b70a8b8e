//! One particle in flight. Times are in frames of a thirtieth of a second.

use glam::Vec3;

use super::keyframes::Ramp;
use crate::frame::{Blend, Particle, Sprite};

/// What the particles of one system have in common.
#[derive(Clone, Debug)]
pub(in crate::stage) struct ParticleStyle {
    pub(in crate::stage) sprite: Sprite,
    pub(in crate::stage) blend: Blend,
    pub(in crate::stage) ramp: Ramp,
    pub(in crate::stage) is_level: bool,
    pub(in crate::stage) brightness: f32,
    /// The share of the wind's velocity that they take on.
    pub(in crate::stage) wind_response: f32,
    pub(in crate::stage) force: Vec3,
    pub(in crate::stage) drift: Vec3,
    /// How fast their size grows, as a share of itself.
    pub(in crate::stage) swelling: f32,
}

impl ParticleStyle {
    /// Smoke drifts with the wind, and what adds light glows.
    pub(in crate::stage) fn new(sprite: Sprite, blend: Blend, ramp: Ramp) -> Self {
        Self {
            sprite,
            blend,
            ramp,
            is_level: false,
            brightness: if blend == Blend::ADDITIVE { 1.5 } else { 1.0 },
            wind_response: if sprite == Sprite::SMOKE { 1.0 } else { 0.0 },
            force: Vec3::ZERO,
            drift: Vec3::ZERO,
            swelling: 0.0,
        }
    }
}

/// Each drag is the rate at which what it slows dies away.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::stage) struct LiveParticle {
    pub(in crate::stage) position: Vec3,
    pub(in crate::stage) velocity: Vec3,
    pub(in crate::stage) drag: f32,
    pub(in crate::stage) size: f32,
    pub(in crate::stage) growth: f32,
    pub(in crate::stage) growth_drag: f32,
    pub(in crate::stage) angle: f32,
    pub(in crate::stage) spin: f32,
    pub(in crate::stage) spin_drag: f32,
    pub(in crate::stage) age: f32,
    pub(in crate::stage) lifetime: f32,
    pub(in crate::stage) seed: u8,
}

impl LiveParticle {
    /// Moves it on, and tells whether it still lives.
    #[inline]
    pub(in crate::stage) fn advance(
        &mut self,
        style: &ParticleStyle,
        frames: f32,
        wind: Vec3,
    ) -> bool {
        // Close to `exp(-drag * frames)`, and positive for any step.
        let decay = |drag: f32| 1.0 / (1.0 + drag * frames * (1.0 + 0.5 * drag * frames));
        self.velocity = (self.velocity + style.force * frames) * decay(self.drag);
        self.position += (self.velocity + style.drift + wind * style.wind_response) * frames;
        self.size += (self.growth + self.size * style.swelling) * frames;
        self.growth *= decay(self.growth_drag);
        self.angle += self.spin * frames;
        self.spin *= decay(self.spin_drag);
        self.age += frames;
        self.age < self.lifetime.min(style.ramp.end) && self.size >= 0.0
    }

    #[inline]
    pub(in crate::stage) fn particle(&self, style: &ParticleStyle) -> Particle {
        Particle {
            position: self.position.into(),
            size: self.size,
            color: style.ramp.at(self.age),
            brightness: style.brightness,
            angle: self.angle,
            sprite: style.sprite,
            blend: style.blend,
            level: style.is_level.into(),
            seed: self.seed,
        }
    }
}

/// The sprite that stands for a texture or a material, going by the words in its name.
pub(in crate::stage) fn sprite_for(name: &str) -> Sprite {
    const WORDS: [(Sprite, &str); 5] = [
        (Sprite::RING, "ring shock wave sonic"),
        (Sprite::SPARK, "spark star emb"),
        (Sprite::CHUNK, "chunk debris shell"),
        (Sprite::SMOKE, "smok cloud dust drt dirt puff trail water puddle steam"),
        (Sprite::FLAME, "flame fire explo thrower"),
    ];
    let name = name.to_ascii_lowercase();
    let found = WORDS.iter().find(|(_, words)| words.split(' ').any(|word| name.contains(word)));
    found.map_or(Sprite::GLOW, |&(sprite, _)| sprite)
}
