//! `HiveStructureBody`.

use phalanx_core::prelude::*;

use super::params::{BodyParams, BodyParts};
use crate::model::SpawnList;

/// Passes some types of hit on to the spawn that is nearest to the shooter.
#[derive(Params)]
pub(super) struct HiveStructureBody {
    #[param(flatten)]
    body: BodyParams,
    /// The types of hit that it passes on. The default is none.
    #[param(default = Filter::only([]))]
    propagate_damage_types_to_slaves_when_existing: Filter<DamageType>,
    /// Those of them that do nothing while it has no spawns. The default is none.
    #[param(default = Filter::only([]))]
    swallow_damage_types_if_slaves_not_existing: Filter<DamageType>,
}

impl Module for HiveStructureBody {
    type State = ();
    type Own<'a> = (BodyParts<'a>, Option<&'a SpawnList>);

    fn install(&mut self, setup: &mut Setup<'_>) {
        self.body.install(setup);
    }
}

impl Body for HiveStructureBody {
    fn take_hit(
        &self,
        (): &mut (),
        (own, spawn_list): Self::Own<'_>,
        hit: &Hit,
        cx: &mut Context<'_>,
    ) -> Impact {
        let world = cx.world();
        if !hit.fatal && self.propagate_damage_types_to_slaves_when_existing.passes(hit.damage_type)
        {
            let shooter = hit.source.and_then(|id| world.object(id));
            let distance = |spawn: &Seen<'_>| {
                shooter.map(|it| it.position().distance(spawn.position()).to_bits())
            };
            let spawns = spawn_list
                .into_iter()
                .flat_map(|spawn_list| &spawn_list.0)
                .filter_map(|&id| world.object(id));
            if let Some(spawn) = spawns.filter(Seen::is_alive).min_by_key(distance) {
                cx.send(spawn.id(), *hit);
                return Impact::Ignored;
            }
            if self.swallow_damage_types_if_slaves_not_existing.passes(hit.damage_type) {
                return Impact::Ignored;
            }
        }
        let amount = BodyParams::amount(hit, own.health);
        self.body.absorb(own, hit, amount, 0.0, cx)
    }
}
