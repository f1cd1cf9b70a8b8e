//! A game with its own netcode needs three things: orders as bytes, hashes and saves.
//!
//! Eight players each run the match. A relay, which knows nothing of the game, numbers their
//! packets by tick. One player crashes, and rejoins from a save and the packets since. It prints:
//!
//! ```text
//! player 5 has crashed before tick 60
//! player 5 is back before tick 150, from a save of tick 120
//! all 8 agree after 300 ticks
//! ```

use std::error::Error;
use std::sync::Arc;

use phalanx::prelude::*;
use phalanx::rts::{self, AttackMove};
use phalanx::save::Save;
use phalanx::{Content, Random, math};

type Fallible<T> = Result<T, Box<dyn Error>>;

const PLAYERS: usize = 8;
const UNLUCKY: usize = 5;
const CENTRE: Vec2 = Vec2::splat(1000.0);

/// What a player sends for one tick.
struct Packet {
    /// The relay fills this in, from the connection.
    sender: usize,
    hash: u64,
    order: Option<Vec<u8>>,
}

/// One player's machine.
struct Machine {
    seat: usize,
    sim: Simulation,
}

impl Machine {
    fn new(seat: usize, content: &Arc<Content>) -> Fallible<Self> {
        let mut sim = Simulation::new(Arc::clone(content), Settings::default())?;
        let tank = content.find("MeridianTank").ok_or("the pack has no tank")?;
        for player in 0..PLAYERS {
            let team = sim.add_team(&format!("player {player}"), player as u32)?;
            let outward = math::direction(player as f32 * std::f32::consts::TAU / PLAYERS as f32);
            let places = (0..6).map(|rank| CENTRE + outward * (250.0 + 30.0 * rank as f32));
            sim.spawn_all(places.map(|at| Spawn::new(tank, at.extend(0.0)).team(team)))?;
        }
        Ok(Self { seat, sim })
    }

    fn rejoin(seat: usize, content: &Arc<Content>, save: &[u8]) -> Fallible<Self> {
        let mut sim = Simulation::new(Arc::clone(content), Settings::default())?;
        match sim.load(&Save::read(save)?)?.is_exact() {
            true => Ok(Self { seat, sim }),
            false => Err("the save is of other rules or content".into()),
        }
    }

    fn team(&self, seat: usize) -> Fallible<Team> {
        Ok(self.sim.teams().players().nth(seat).ok_or("there is no such seat")?.0)
    }

    /// Now and then the player selects all of its units and clicks near the centre.
    fn speak(&self) -> Fallible<Packet> {
        let (sim, team) = (&self.sim, self.team(self.seat)?);
        let mut whim = Random::keyed(&[self.seat as u64, sim.tick().0.into()]);
        let order = (whim.below(20) == 0).then(|| {
            let units = sim.objects().filter(|&id| sim.get(id) == Some(&team));
            let order = AttackMove { to: CENTRE + whim.direction() * 100.0 };
            Command::new(units, order).named(sim.content()).to_bytes()
        });
        Ok(Packet { sender: self.seat, hash: sim.hash(), order })
    }

    fn advance(&mut self, packets: &[Packet]) -> Fallible<()> {
        let hash = self.sim.hash();
        for packet in packets {
            if packet.hash != hash {
                return Err(format!("out of sync with player {}", packet.sender).into());
            }
            if let Some(order) = &packet.order {
                // A bad order is refused on every machine alike, so the match goes on.
                self.sim.order_from(self.team(packet.sender)?, order).ok();
            }
        }
        Ok(self.sim.step()?)
    }
}

fn play() -> Fallible<Vec<Machine>> {
    let content = rts::registry().load(&[Layer::builtin()]);
    let machines = (0..PLAYERS).map(|seat| Machine::new(seat, &content));
    let mut machines = machines.collect::<Fallible<Vec<_>>>()?;
    let (mut relay, mut save) = (Vec::<Vec<Packet>>::new(), Vec::new());
    for tick in 0..300 {
        match tick {
            60 => {
                machines.remove(UNLUCKY);
                println!("player {UNLUCKY} has crashed before tick {tick}");
            }
            // The others play on while the save is on its way.
            120 => save = machines[0].sim.save()?.to_bytes(),
            150 => {
                let mut back = Machine::rejoin(UNLUCKY, &content, &save)?;
                let saved = back.sim.tick().0 as usize;
                relay[saved..].iter().try_for_each(|packets| back.advance(packets))?;
                machines.insert(UNLUCKY, back);
                println!(
                    "player {UNLUCKY} is back before tick {tick}, from a save of tick {saved}"
                );
            }
            _ => {}
        }
        let packets = machines.iter().map(Machine::speak).collect::<Fallible<Vec<_>>>()?;
        machines.iter_mut().try_for_each(|machine| machine.advance(&packets))?;
        relay.push(packets);
    }
    Ok(machines)
}

fn main() -> Fallible<()> {
    let machines = play()?;
    let first = &machines[0].sim;
    let agreeing = machines.iter().filter(|machine| machine.sim.hash() == first.hash()).count();
    println!("all {agreeing} agree after {} ticks", first.tick().0);
    Ok(())
}

#[test]
fn all_eight_agree_after_a_real_fight() {
    let hashes: Vec<_> = play().unwrap().iter().map(|it| (it.sim.hash(), it.sim.kills())).collect();
    assert_eq!(hashes, [hashes[0]; PLAYERS]);
    assert!(hashes[0].1 > 0);
}
