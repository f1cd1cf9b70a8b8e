//! What gaining a science does to a player's powers.

use phalanx_core::prelude::*;

use super::interface::PowerInterface;
use crate::model::{Charge, Charges, GrantScience, Science, Sciences, SpecialPower};

impl Effect for GrantScience {
    fn apply(&self, simulation: &mut Simulation) {
        let Self { team, science } = *self;
        let Ok(Sciences(all)) = simulation.modules_mut().request() else { return };
        let held = all.entry(team).or_default();
        if !held.has(science) {
            held.insert(science);
            charge_powers(simulation, team, science);
        }
    }
}

/// Ends the running timers of a player's powers that need a science.
pub(super) fn charge_powers(simulation: &mut Simulation, team: Team, science: Id<Science>) {
    let (content, now) = (simulation.content().clone(), simulation.tick());
    let needs_it = |&power: &Id<SpecialPower>| {
        content.definition(power).is_some_and(|each| each.required_science == Some(science))
    };
    let mut timers = Vec::new();
    for template in simulation.spawned_templates() {
        let powers = template.hooks::<PowerInterface>();
        for power in powers.filter_map(|(_, each)| each.special_power_template).filter(needs_it) {
            let objects = simulation.objects_of(template.id()).into_iter();
            timers.extend(
                objects.filter(|&id| simulation.get(id) == Some(&team)).map(|id| (id, power)),
            );
        }
    }
    for (id, power) in timers {
        if let Some(charges) = simulation.get_mut::<Charges>(id)
            && let Some(Charge::ReadyAt(_)) = charges.get(power)
        {
            charges.set(power, Charge::ReadyAt(now));
        }
    }
}
