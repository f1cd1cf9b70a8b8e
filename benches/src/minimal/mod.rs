//! The minimal battle, written several ways. [`rules`] defines it down to the last bit.

#[cfg(feature = "peers")]
mod bevy;
mod classic;
mod floor;
mod in_c;
mod modules;
mod plane;
mod rules;
#[cfg(feature = "peers")]
mod spatial;
#[cfg(feature = "peers")]
mod usual_bevy;

use anyhow::{Result, ensure};

#[cfg(feature = "peers")]
pub use self::bevy::Bevy;
pub use self::classic::Classic;
pub use self::floor::Floor;
pub use self::in_c::InC;
pub use self::modules::Modules;
#[cfg(feature = "peers")]
pub use self::spatial::{FlatGrid, KdTree};
#[cfg(feature = "peers")]
pub use self::usual_bevy::UsualBevy;
use crate::harness::{Run, timed};

const TICKS: usize = 80;
/// What [`TICKS`] ticks must give, by the number of units.
const CHECKSUMS: [(usize, u64); 2] =
    [(10_000, 0x071c_cabb_dae1_4051), (100_000, 0x8861_5796_6788_ceab)];

/// One implementation, set up and ready for its first tick.
pub trait Minimal {
    fn step(&mut self) -> Result<()>;

    fn alive(&self) -> usize;

    /// The wrapping sum of [`rules::digest`] over the living units.
    fn checksum(&mut self) -> u64;
}

/// Fights the battle, and gives the time for one living unit and one tick.
pub fn fight(mut battle: impl Minimal) -> Result<Run> {
    let (units, mut unit_ticks) = (battle.alive(), 0);
    let (stepped, time) = timed(|| {
        (0..TICKS).try_for_each(|_| {
            unit_ticks += battle.alive();
            battle.step()
        })
    });
    stepped?;
    let checksum = battle.checksum();
    if let Some((_, known)) = CHECKSUMS.into_iter().find(|&(size, _)| size == units) {
        ensure!(checksum == known, "the checksum is {checksum:016x}, and should be {known:016x}");
    }
    Ok(Run::new(time, checksum).per(unit_ticks))
}
