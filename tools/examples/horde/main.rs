//! Horde: a village holds out against zombies. It is a game on the standard classes, without the
//! preset for Generals, and has all the commands of `phalanx`:
//!
//! ```sh
//! cargo run --release --example horde -- view tools/examples/horde/village.ron --player village
//! cargo run --release --example horde -- run tools/examples/horde/siege.ron
//! ```
//!
//! Prices, frost, the banner's aura, ranks, the marsh and the villagers who turn need no code. They
//! are in `pack/`.

mod bell;
mod fever;
mod noise;
mod poison;
mod trophy;
mod waves;

use phalanx::prelude::*;
use phalanx::rts::Fired;
use phalanx::{Killed, rts};

fn registry() -> Registry {
    let mut registry = Registry::new();
    rts::register_standard(&mut registry);
    registry.rules("horde", 1).keywords(poison::stat::KEYWORDS).refusals(fever::reason::ALL);
    registry.effect::<noise::Noise>().order::<waves::StartWaves>();
    registry.class(class!(bell::Bell, obeys bell::Ring));
    registry.class(class!(fever::Fever));
    registry.class(class!(noise::Loud, hears Fired));
    registry.class(class!(noise::Shambler));
    registry.class(class!(poison::Poisonable));
    registry.class(class!(trophy::Trophy, hears Killed));
    registry
}

fn main() -> std::process::ExitCode {
    phalanx_tools::main(&registry())
}

#[cfg(test)]
mod tests;
