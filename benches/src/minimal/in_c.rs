//! The minimal battle with its classes in C, which `classes.c` has.
#![allow(unsafe_code, reason = "it calls functions of C")]

use std::ffi::{CStr, c_char};
use std::ptr::null;
use std::slice::from_raw_parts;

use anyhow::{Result, ensure};
use phalanx::math::{Vec2, Vec3};
use phalanx_capi as _;

use super::{Minimal, rules};
use crate::harness::THREADS;

#[repr(C)]
#[derive(Default)]
struct Battle {
    handles: [u64; 3],
    side: f32,
    shot: u32,
}

// SAFETY: These are the signatures in `classes.c` and `phalanx.h`. The library checks each handle.
unsafe extern "C" {
    fn minimal_open(
        battle: *mut Battle,
        threads: u32,
        places: *const Vec2,
        teams: *const u8,
        count: usize,
    ) -> i32;
    safe fn minimal_close(battle: &Battle) -> i32;
    safe fn minimal_step(battle: &Battle) -> i32;
    safe fn minimal_alive(battle: &Battle) -> usize;
    safe fn minimal_capture(
        battle: &mut Battle,
        ids: &mut *const u64,
        positions: &mut *const Vec3,
        headings: &mut *const Vec2,
    ) -> i32;
    fn minimal_matrices(battle: &Battle, matrices: *mut [f32; 12]) -> i32;
    safe fn minimal_health(battle: &Battle, id: u64, health: &mut i32) -> i32;
    safe fn phx_last_error() -> *const c_char;
}

fn check(status: i32) -> Result<()> {
    // SAFETY: the message is never null, and lasts until the next error.
    ensure!(status == 0, "{}", unsafe { CStr::from_ptr(phx_last_error()) }.to_string_lossy());
    Ok(())
}

/// The hooks have the address of the battle.
pub struct InC {
    battle: Box<Battle>,
    captured: usize,
}

impl InC {
    pub fn new(units: usize) -> Result<Self> {
        let mut battle = Box::new(Battle { side: rules::side(units), ..Battle::default() });
        let (places, teams): (Vec<_>, Vec<_>) =
            rules::starting_units(units).map(|it| (it.position, it.team as u8)).unzip();
        // SAFETY: both arrays have an item for each unit, and the battle outlasts its simulation.
        check(unsafe {
            minimal_open(&raw mut *battle, THREADS as u32, places.as_ptr(), teams.as_ptr(), units)
        })?;
        Ok(Self { battle, captured: 0 })
    }

    /// Takes a snapshot, and gives its ids, positions and headings.
    pub fn capture(&mut self) -> Result<(&[u64], &[Vec3], &[Vec2])> {
        let (mut ids, mut positions, mut headings) = (null(), null(), null());
        check(minimal_capture(&mut self.battle, &mut ids, &mut positions, &mut headings))?;
        self.captured = self.alive();
        let rows = self.captured;
        // SAFETY: all units are in the one batch, which lasts while `self` is borrowed.
        Ok(unsafe {
            (
                from_raw_parts(ids, rows),
                from_raw_parts(positions, rows),
                from_raw_parts(headings, rows),
            )
        })
    }

    /// Writes a matrix for each unit, halfway between the last two snapshots.
    pub fn interpolate(&self, matrices: &mut [[f32; 12]]) -> Result<()> {
        ensure!(matrices.len() >= self.captured, "there is too little room");
        // SAFETY: there is room for each row of the last snapshot.
        check(unsafe { minimal_matrices(&self.battle, matrices.as_mut_ptr()) })
    }
}

impl Minimal for InC {
    fn step(&mut self) -> Result<()> {
        check(minimal_step(&self.battle))
    }

    fn alive(&self) -> usize {
        minimal_alive(&self.battle)
    }

    fn checksum(&mut self) -> u64 {
        let Ok((ids, positions, _)) = self.capture() else { return 0 };
        let units: Vec<_> = ids.iter().copied().zip(positions.iter().copied()).collect();
        let digest = |(id, at): (u64, Vec3)| {
            let mut health = 0;
            minimal_health(&self.battle, id, &mut health);
            rules::digest(id as u32, at.truncate(), health)
        };
        units.into_iter().map(digest).fold(0, u64::wrapping_add)
    }
}

impl Drop for InC {
    fn drop(&mut self) {
        minimal_close(&self.battle);
    }
}
