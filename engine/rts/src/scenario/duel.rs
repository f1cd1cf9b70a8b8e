//! One object shooting at another, to see what the numbers in content come to.

use std::sync::Arc;

use phalanx_core::event::{Damaged, Died, Refused};
use phalanx_core::prelude::*;
use phalanx_core::{Content, Error};

use crate::model::{Attack, Fired, cruise_height, firing_distance, set_free_power, status};

/// A duel is given up after this many milliseconds in which the target's health reached no new low.
const TIMEOUT: u32 = 5 * 60 * 1000;
/// The ground around the two.
const MARGIN: f32 = 1000.0;

/// What came of one object attacking another that holds its fire. Both stand still, and have power.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Duel {
    /// How far apart their centres are, or `None` if the attacker is unarmed.
    pub distance: Option<f32>,
    /// Why the attacker would not attack, if it said so.
    pub refusal: Option<String>,
    /// When the attacker fired.
    pub shots: Vec<Tick>,
    /// The damage of each of its hits that did any: after armor, and before clamping to health.
    pub hits: Vec<f32>,
    /// When the target died, if it did.
    pub death: Option<Tick>,
}

impl Duel {
    /// Fights until the target dies, the attack is plainly getting nowhere, or `end` is reached.
    /// The map in `settings` is replaced by one that fits. A template with build variations is
    /// played by the first, and the target cannot hide.
    pub fn fight(
        content: &Arc<Content>,
        [attacker, target]: [&Template; 2],
        settings: Settings,
        end: Tick,
    ) -> Result<Self, Error> {
        let [attacker, target] = [attacker, target].map(|template| {
            let first = template.variations().first().and_then(|&id| content.template(id));
            first.unwrap_or(template)
        });
        let Some(distance) = firing_distance(attacker, target) else { return Ok(Self::default()) };
        let settings = settings.map_size(Vec2::new(distance, 0.0) + 2.0 * MARGIN);
        let mut simulation = Simulation::new(Arc::clone(content), settings)?;
        simulation.record_all(true);
        let attacker = enter(&mut simulation, attacker, MARGIN, Vec2::X)?;
        let target = enter(&mut simulation, target, MARGIN + distance, Vec2::NEG_X)?;
        set_status(&mut simulation, target, status::HOLDING_FIRE);
        set_status(&mut simulation, target, status::DETECTED);
        simulation.order(Command::new([attacker], Attack { target }))?;

        let mut duel = Self { distance: Some(distance), ..Self::default() };
        let timeout = content.scale().milliseconds(TIMEOUT);
        let (mut lowest, mut deadline) = (f32::INFINITY, Tick(0) + timeout);
        while simulation.tick() < end.min(deadline) && !duel.is_decided() {
            simulation.step()?;
            duel.watch(&simulation, attacker, target);
            if let Some(health) =
                simulation.get::<Health>(target).filter(|now| now.current < lowest)
            {
                (lowest, deadline) = (health.current, simulation.tick() + timeout);
            }
        }
        Ok(duel)
    }

    /// How many hits the target took, if it died after taking any.
    pub fn hits_to_kill(&self) -> Option<usize> {
        self.death.map(|_| self.hits.len()).filter(|&hits| hits > 0)
    }

    fn is_decided(&self) -> bool {
        self.death.is_some() || self.refusal.is_some()
    }

    fn watch(&mut self, simulation: &Simulation, attacker: ObjectId, target: ObjectId) {
        for record in simulation.events() {
            if record.object == attacker {
                self.shots.extend(record.get::<Fired>().map(|_| record.tick));
                if let Some(refused) = record.get::<Refused>() {
                    self.refusal = Some(refused.reason.clone());
                }
            } else if record.object == target {
                let ours = |hit: &&Damaged| hit.source == Some(attacker) && hit.amount > 0.0;
                self.hits.extend(record.get().filter(ours).map(|hit| hit.amount));
                self.death = self.death.or(record.get::<Died>().map(|_| record.tick));
            }
        }
    }
}

/// Places a duellist, on a side of its own.
fn enter(
    simulation: &mut Simulation,
    template: &Template,
    x: f32,
    heading: Vec2,
) -> Result<ObjectId, Error> {
    let alliance = simulation.teams().players().count() as u32 + 1;
    let team = simulation.add_team(template.name(), alliance)?;
    set_free_power(simulation, team, u32::MAX);
    let position = Vec3::new(x, MARGIN, cruise_height(template));
    let id = simulation.spawn(Spawn::new(template.id(), position).team(team).facing(heading))?;
    set_status(simulation, id, status::HELD);
    Ok(id)
}

fn set_status(simulation: &mut Simulation, object: ObjectId, status: Id<Status>) {
    if let Some(flags) = simulation.get_mut::<Flags<Status>>(object) {
        flags.insert(status);
    }
}
