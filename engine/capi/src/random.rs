//! Random numbers and functions that give the same bits on every machine.

use std::mem::MaybeUninit;

use phalanx_core::{Random, Ticks, math};

use crate::arguments::{put, put_all};
use crate::boundary::{PhxStatus, guard, shielded};
use crate::sim::PhxSim;

/// A short stream of random numbers. It is a plain value, so it needs no destroying.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PhxRandom {
    state: u64,
}

impl PhxRandom {
    pub(crate) fn of(random: Random) -> Self {
        Self { state: random.state() }
    }

    /// A null stream gives zeros.
    fn draw<T: Default>(stream: Option<&mut Self>, draw: impl FnOnce(&mut Random) -> T) -> T {
        let Some(stream) = stream else { return T::default() };
        let mut random = Random::from_state(stream.state);
        let drawn = shielded(|| draw(&mut random)).unwrap_or_default();
        *stream = Self::of(random);
        drawn
    }
}

/// A stream for serial code, keyed by the seed, the tick and `key`.
///
/// # Safety
/// `stream` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_random(
    sim: PhxSim,
    key: u64,
    stream: Option<&mut MaybeUninit<PhxRandom>>,
) -> PhxStatus {
    guard(|| put(stream, || sim.look(|sim, _| Ok(PhxRandom::of(sim.random(key))))))
}

/// 64 uniform bits.
///
/// # Safety
/// `stream` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_random_bits(stream: Option<&mut PhxRandom>) -> u64 {
    PhxRandom::draw(stream, Random::bits)
}

/// A whole number from `low` to `high` inclusive, or `low` if `high` is less.
///
/// # Safety
/// `stream` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_random_whole(
    stream: Option<&mut PhxRandom>,
    low: u32,
    high: u32,
) -> u32 {
    PhxRandom::draw(stream, |it| it.ticks(Ticks(low), Ticks(high)).0)
}

/// A number from `low` up to `high`.
///
/// # Safety
/// `stream` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_random_between(
    stream: Option<&mut PhxRandom>,
    low: f32,
    high: f32,
) -> f32 {
    PhxRandom::draw(stream, |it| it.between(low, high))
}

/// Writes the x and the y of a unit vector.
///
/// # Safety
/// `stream` is valid, and `direction` has room for two floats.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_random_direction(stream: Option<&mut PhxRandom>, direction: *mut f32) {
    let drawn = PhxRandom::draw(stream, Random::direction).to_array();
    // SAFETY: by the contract.
    unsafe { put_all(direction, 2, drawn.into_iter()) }.ok();
}

/// The sine of an angle in radians. Unlike `sinf`, it is the same on every platform.
#[unsafe(no_mangle)]
pub extern "C" fn phx_sin(angle: f32) -> f32 {
    shielded(|| math::direction(angle).y).unwrap_or_default()
}

/// Likewise the cosine.
#[unsafe(no_mangle)]
pub extern "C" fn phx_cos(angle: f32) -> f32 {
    shielded(|| math::direction(angle).x).unwrap_or_default()
}

/// Likewise the angle of a vector, counter-clockwise from +x.
#[unsafe(no_mangle)]
pub extern "C" fn phx_atan2(y: f32, x: f32) -> f32 {
    shielded(|| math::angle(math::Vec2::new(x, y))).unwrap_or_default()
}
