//! Random numbers that depend on who asks and when, never on who asked before.

use std::f32::consts::TAU;

use phalanx_ecs::state::mix;

use super::math::Vec2;
use super::{Ticks, math};

/// A short stream of numbers that is a pure function of its key.
#[derive(Debug)]
pub struct Random(u64);

impl Random {
    /// The stream for a key of any length.
    #[inline]
    pub fn keyed(key: &[u64]) -> Self {
        Self(key.iter().fold(0, |state, &part| Self(state ^ part).bits()))
    }

    /// Where the stream stands, for another language to keep.
    pub fn state(self) -> u64 {
        self.0
    }

    /// The stream that goes on from a [`state`](Self::state).
    pub fn from_state(state: u64) -> Self {
        Self(state)
    }

    /// 64 uniform bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        mix(self.0)
    }

    /// A number below `bound`, or 0 if that is 0.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.bits()) * u128::from(bound)) >> 64) as u64
    }

    /// A number from `low` up to `high`.
    #[inline]
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * ((self.bits() >> 40) as f32 / (1 << 24) as f32)
    }

    /// A duration from `low` to `high` inclusive, or `low` if `high` is less.
    #[inline]
    pub fn ticks(&mut self, low: Ticks, high: Ticks) -> Ticks {
        low + Ticks(self.below(u64::from(high.0.saturating_sub(low.0)) + 1) as u32)
    }

    /// A unit vector.
    pub fn direction(&mut self) -> Vec2 {
        math::direction(self.between(0.0, TAU))
    }

    /// One of the items, if there are any.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u64) as usize)
    }
}
