//! Zero Hour's twelve factions, used as a player would use them. What is tried comes from the content.

mod buttons;
mod catalog;
mod fighting;
mod making;
mod purposes;
mod whole;

use std::sync::{Arc, LazyLock};

use phalanx_core::Content;

use crate::support::*;

static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(|| {
    let folder = std::env::var_os("PHALANX_GENERALS_INI").expect("PHALANX_GENERALS_INI is set");
    registry().load(&[Layer::folder(folder)])
});

fn game(size: f32) -> Game {
    Game::of(CONTENT.clone(), Settings::default().map_size(Vec2::splat(size)))
}

/// A game of 1,500 by 1,500 in which Blue has power to spare, along the northern edge.
fn powered_game() -> Game {
    let mut game = game(1500.0);
    for step in 0..4 {
        game.spawn("ChinaPowerPlant", Blue, (100.0 + 150.0 * step as f32, 1400.0));
    }
    game
}

impl Game {
    fn teach(&mut self, team: Team, science: Id<Science>) {
        self.sim.defer(Ticks(0), GrantScience { team, science }).unwrap();
    }

    /// Readies a power, as if its owner had the science and had waited for it.
    fn charge(&mut self, caster: ObjectId, power: Id<SpecialPower>) {
        if let Some(science) = CONTENT.definition(power).unwrap().required_science {
            self.teach(*self.get::<Team>(caster), science);
        }
        if let Some(charges) = self.sim.get_mut::<Charges>(caster) {
            charges.set(power, Charge::ReadyAt(Tick(0)));
        }
    }

    /// Runs until something holds, and tells whether it did within so many seconds.
    fn comes_to(&mut self, seconds: u32, holds: impl Fn(&Self) -> bool) -> bool {
        (0..seconds * 6).any(|_| {
            self.run(5);
            holds(self)
        })
    }
}
