//! What saves of the first release need, beyond matching their state by name.

use phalanx_core::Veterancy;
use phalanx_core::prelude::*;

use super::ranks::Ladder;

pub(super) fn register(registry: &mut Registry) {
    // Weapon bonuses were flags in each armed object's row.
    registry.retired_part("WeaponBonus", |simulation, object, bonuses: Flags<Modifier>| {
        bonuses.iter().for_each(|bonus| simulation.assume_modifier(object, bonus));
    });
    // A rank raised the most health by itself.
    registry.migration("phalanx-rts", 2, |simulation| {
        let content = simulation.content().clone();
        for object in simulation.objects().collect::<Vec<_>>() {
            let Veterancy(rank) = simulation.get(object).copied().unwrap_or_default();
            for &modifier in Ladder::of(&content).modifiers_of(rank) {
                simulation.assume_modifier(object, modifier);
            }
        }
    });
}
