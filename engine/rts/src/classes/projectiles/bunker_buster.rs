//! `BunkerBusterBehavior`.

use phalanx_core::Upgrade;
use phalanx_core::prelude::*;

use crate::model::{HitRiders, Origin, Weapon, damage, structures_at};

/// As it dies, it hits everyone inside the structure that it has struck.
#[derive(Params)]
#[params(unused = "CrashThroughBunkerFX CrashThroughBunkerFXFrequency SeismicEffectRadius")]
#[params(unused = "SeismicEffectMagnitude")]
pub(super) struct BunkerBusterBehavior {
    /// Its owner must have this player upgrade.
    upgrade_required: Option<Id<Upgrade>>,
    /// They take its `PrimaryDamage` as UNRESISTABLE. Without it they are killed.
    occupant_damage_weapon_template: Option<Id<Weapon>>,
    /// Set off there too.
    shockwave_weapon_template: Option<Id<Weapon>>,
    /// Played as it strikes.
    #[param(key = "DetonationFX")]
    effect: Option<Id<Cue>>,
}

impl Module for BunkerBusterBehavior {
    type State = ();
    type Own<'a> = &'a Position;
}

impl On<Death> for BunkerBusterBehavior {
    fn on(&self, (): &mut (), at: &Position, _: &Death, cx: &mut Context<'_>) {
        let held = cx.world().teams().get(cx.team()).upgrades();
        if self.upgrade_required.is_some_and(|upgrade| !held.has(upgrade)) {
            return;
        }
        let weapon =
            self.occupant_damage_weapon_template.and_then(|id| cx.content().definition(id));
        let hit = weapon.map_or(Hit::kill(), |weapon| {
            Hit::new(weapon.primary_damage, damage::UNRESISTABLE).dying(weapon.death_type)
        });
        for bunker in structures_at(cx.world(), at.xy()) {
            cx.defer(HitRiders(bunker.id(), hit.by(Some(cx.id()), cx.team())));
        }
        cx.play(self.effect);
        Origin::at(at.0, Vec2::X).explode(self.shockwave_weapon_template, cx);
    }
}
