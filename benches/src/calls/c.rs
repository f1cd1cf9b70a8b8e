//! The calls through the C library, which `calls.c` makes.
#![allow(unsafe_code, reason = "it declares functions of C")]

use anyhow::{Result, ensure};
use phalanx::math::Vec2;
use phalanx_capi as _;

use super::{Calls, RADIUS, TICKS};
use crate::harness::THREADS;

// SAFETY: These are the signatures in `calls.c`. The library checks each handle that they pass it,
// and only the main thread calls them.
unsafe extern "C" {
    safe fn calls_open(units: u32, threads: u32, ticks: u32) -> bool;
    safe fn calls_close() -> bool;
    safe fn calls_step() -> bool;
    safe fn calls_spawn(x: f32, y: f32, id: &mut u64) -> bool;
    safe fn calls_order(id: u64, x: f32, y: f32) -> bool;
    safe fn calls_read(id: u64, health: &mut f32) -> bool;
    safe fn calls_find(x: f32, y: f32, radius: f32, count: &mut usize) -> bool;
    safe fn calls_remove(id: u64) -> bool;
    safe fn calls_capture() -> bool;
}

/// The one simulation of `calls.c`.
pub struct FromC;

fn with<T: Default>(call: impl FnOnce(&mut T) -> bool) -> Result<T> {
    let mut result = T::default();
    ensure!(call(&mut result), "a call of the C library has failed");
    Ok(result)
}

impl Calls for FromC {
    fn open(units: u32) -> Result<Self> {
        with(|()| calls_open(units, THREADS as u32, TICKS)).map(|()| Self)
    }

    fn step(&mut self) -> Result<()> {
        with(|()| calls_step())
    }

    fn spawn(&mut self, at: Vec2) -> Result<u64> {
        with(|id| calls_spawn(at.x, at.y, id))
    }

    fn order(&mut self, object: u64, to: Vec2) -> Result<()> {
        with(|()| calls_order(object, to.x, to.y))
    }

    fn read(&mut self, object: u64) -> Result<f32> {
        with(|health| calls_read(object, health))
    }

    fn find(&mut self, at: Vec2) -> Result<usize> {
        with(|count| calls_find(at.x, at.y, RADIUS, count))
    }

    fn remove(&mut self, object: u64) -> Result<()> {
        with(|()| calls_remove(object))
    }

    fn capture(&mut self) -> Result<()> {
        with(|()| calls_capture())
    }
}

impl Drop for FromC {
    fn drop(&mut self) {
        calls_close();
    }
}
