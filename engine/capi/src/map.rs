//! Shaping the map, and switching on its fog.

use phalanx_core::math::Vec2;
use phalanx_core::{Ground, Surface};
use phalanx_rts::{Fog, Map};

use crate::arguments::array;
use crate::boundary::{Failure, Outcome, PhxStatus, guard};
use crate::extensible::{extensible, read};
use crate::names;
use crate::sim::PhxSim;
use crate::world_modules::ground;

/// Samples of the land, in rows of equal y that are stretched over a rectangle.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PhxLand {
    /// Its sizeof.
    pub size: u32,
    /// The corner with the least x and y.
    pub from: [f32; 2],
    /// The opposite corner.
    pub to: [f32; 2],
    /// How many samples there are along x and along y.
    pub counts: [u32; 2],
    /// Unless 0, each cell of the map that rises by more than this share of its side becomes a cliff.
    pub cliff_slope: f32,
    /// A height for each sample, or null. The outer ones lie on the edges.
    pub heights: *const f32,
    /// A `PHX_GROUND_` number for each sample, or null. Each fills an equal part of the rectangle.
    pub grounds: *const u32,
}

extensible!(PhxLand: from, to, counts, cliff_slope, heights, grounds);

/// Sets the heights and the ground of a part of the map. Paths go by them from then on. With neither,
/// it copies the ground there from the world module that provides the terrain.
///
/// # Safety
/// `land` is valid, and each of its arrays is null or has a value for every sample.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_shape_map(sim: PhxSim, land: *const PhxLand) -> PhxStatus {
    /// # Safety
    /// As for `array`.
    unsafe fn samples<'a, T>(first: *const T, [x, y]: [u32; 2]) -> Outcome<&'a [T]> {
        match (x as usize).checked_mul(y as usize) {
            _ if first.is_null() => Ok(&[]),
            // SAFETY: by the contract.
            Some(count @ 1..) => unsafe { array(first, count) },
            _ => Err(Failure::argument("the land has no samples, or too many")),
        }
    }
    guard(|| {
        // SAFETY: by the contract.
        let land = unsafe { read(land) }?;
        // SAFETY: by the contract.
        let (heights, grounds) =
            unsafe { (samples(land.heights, land.counts)?, samples(land.grounds, land.counts)?) };
        let (from, to) = (Vec2::from(land.from), Vec2::from(land.to));
        if !((to - from).is_finite()
            && to.cmpgt(from).all()
            && heights.iter().all(|it| it.is_finite()))
        {
            return Err(Failure::argument("the land is empty, or has a number that is not finite"));
        }
        let counts = Vec2::from(land.counts.map(|it| it as f32));
        let share = |at: Vec2| ((at - from) / (to - from)).clamp(Vec2::ZERO, Vec2::ONE);
        let index = |sample: Vec2| {
            let [x, y] =
                [0, 1].map(|axis| (sample[axis] as u32).min(land.counts[axis] - 1) as usize);
            y * land.counts[0] as usize + x
        };
        sim.change(|sim, _| {
            for &code in grounds {
                if let Ground::Custom(surface) = ground(code) {
                    names::id::<Surface>(sim.content().symbols(), surface.index() as u32)?;
                }
            }
            if heights.is_empty() && grounds.is_empty() {
                Map::survey(sim, from, to)?;
            }
            let map = Map::of(sim)?;
            if !heights.is_empty() {
                map.shape(from, to, |at| {
                    let sample = share(at) * (counts - 1.0);
                    let (part, height) =
                        (sample.fract(), |x, y| heights[index(sample + Vec2::new(x, y))]);
                    let along = |y| height(0.0, y) + (height(1.0, y) - height(0.0, y)) * part.x;
                    along(0.0) + (along(1.0) - along(0.0)) * part.y
                });
            }
            if !grounds.is_empty() {
                map.paint(from, to, |at| Some(ground(grounds[index(share(at) * counts)])));
            }
            if land.cliff_slope > 0.0 {
                map.mark_cliffs(land.cliff_slope);
            }
            Ok(())
        })
    })
}

/// Adds the fog of war, unless the simulation has it.
#[unsafe(no_mangle)]
pub extern "C" fn phx_sim_switch_on_fog(sim: PhxSim) -> PhxStatus {
    guard(|| sim.change(|sim, _| Ok(Fog::switch_on(sim)?)))
}
