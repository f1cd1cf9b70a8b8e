//! What a game calls between ticks, through each interface, in the thick of the built-in battle.

mod c;
mod rust;

use anyhow::Result;
use phalanx::math::Vec2;

pub use self::c::FromC;
pub use self::rust::FromRust;

/// The battle is under way after so many ticks.
const TICKS: u32 = 40;
/// How far a search reaches.
const RADIUS: f32 = 100.0;

/// A simulation, as one interface has it. An object goes by the bits of its id.
pub trait Calls: Sized {
    fn open(units: u32) -> Result<Self>;
    fn step(&mut self) -> Result<()>;
    fn spawn(&mut self, at: Vec2) -> Result<u64>;
    fn order(&mut self, object: u64, to: Vec2) -> Result<()>;
    /// Reads an object's health.
    fn read(&mut self, object: u64) -> Result<f32>;
    /// Lists the living objects round a place, and gives their number.
    fn find(&mut self, at: Vec2) -> Result<usize>;
    fn remove(&mut self, object: u64) -> Result<()>;
    fn capture(&mut self) -> Result<()>;
}
