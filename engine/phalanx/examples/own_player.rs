//! A game's own computer player: the standard one's base, with an army of its own making.

use std::error::Error;

use phalanx::prelude::*;
use phalanx::rts::AttackMove;
use phalanx::rts::players::{self, Commander, Orders, Outlook, Strategy, Strength};
use phalanx::rts::scenario::{Outcome, Staging, bot_match, outcome};

/// Sends a wave at the nearest known enemy building whenever enough fighters stand idle.
#[derive(State, Clone, Default)]
struct Waves {
    standard: Commander,
    /// Like every field, it is hashed and saved.
    sent: u32,
}

impl Strategy for Waves {
    fn think(&mut self, outlook: &Outlook<'_>, orders: &mut Orders<'_>) {
        self.standard.run_base(outlook, orders);
        self.standard.scouting.think(outlook, orders);

        let free = outlook.own().iter().filter(|it| it.is_idle && !orders.is_claimed(it.id));
        let wave: Vec<_> = free.filter(|it| it.can.is_fighter()).collect();
        let targets =
            outlook.landmarks().iter().filter(|it| outlook.relation(it.team) == Relation::Enemy);
        if wave.len() as u32 >= 12 + self.sent.min(12)
            && let Some(target) = targets.min_by_key(|it| it.at.distance(wave[0].at) as u32)
        {
            orders.give(wave.iter().map(|it| it.id), AttackMove { to: target.at });
            self.sent += 1;
        }
    }
}

/// Tells whether ours has won, and after how many ticks.
fn play() -> Result<(bool, u32), Box<dyn Error>> {
    let mut registry = phalanx::rts::registry();
    players::add_strategy::<Waves>(&mut registry);
    let content = registry.load(&[Layer::builtin()]);

    let mut scenario = bot_match(2, 1, &content)?;
    scenario.players[0].strategy = Some("Waves".into());
    scenario.players[1].strength = Some(Strength::Easy);
    let (ticks, file) = (scenario.ticks, scenario.into());
    let staging = Staging::new(&file, &content)?;
    let mut sim = Simulation::new(content.clone(), staging.settings())?;
    staging.apply(&mut sim)?;
    while outcome(&sim).is_none() && sim.tick().0 < ticks {
        sim.step()?;
    }
    let ours = sim.teams().players().next().map(|(_, it)| Outcome::Won(it.alliance()));
    Ok((outcome(&sim) == ours, sim.tick().0))
}

fn main() -> Result<(), Box<dyn Error>> {
    let (has_won, ticks) = play()?;
    println!("the waves {} after {ticks} ticks", if has_won { "won" } else { "had not won" });
    Ok(())
}

#[test]
fn the_waves_beat_an_easy_player() {
    assert!(play().unwrap().0);
}
