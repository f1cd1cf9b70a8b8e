//! `SupplyWarehouseCripplingBehavior`.

use phalanx_core::prelude::*;

use super::dock::DockLine;
use crate::model::{DamageState, GameData, damage, kind, status};

/// Closes a dock while it is REALLYDAMAGED, and heals it once it is left alone. As it closes, the
/// harvester that it is serving dies, unless that flies.
#[derive(Params)]
pub(super) struct SupplyWarehouseCripplingBehavior {
    /// How long damage puts off the healing.
    self_heal_supression: Ticks,
    /// The time between two healings.
    self_heal_delay: Ticks,
    /// What each restores.
    self_heal_amount: f32,
}

impl Module for SupplyWarehouseCripplingBehavior {
    type State = ();
    type Own<'a> = (Option<&'a Health>, Option<&'a DockLine>, &'a mut Flags<Status>);
}

impl Damage for SupplyWarehouseCripplingBehavior {
    fn damaged(
        &self,
        (): &mut (),
        (health, line, flags): Self::Own<'_>,
        wound: &Wound,
        cx: &mut Context<'_>,
    ) {
        let state = cx
            .content()
            .globals::<GameData>()
            .zip(health)
            .map(|(game, &health)| game.damage_state(health));
        let is_crippled = state >= Some(DamageState::ReallyDamaged);
        let inside = line
            .and_then(|line| cx.world().object(*line.visitors.first()?))
            .filter(|it| !it.is(kind::AIRCRAFT));
        if let Some(harvester) = inside.filter(|_| is_crippled && !flags.has(status::CLOSED)) {
            cx.send(harvester.id(), Hit::kill());
        }
        flags.set(status::CLOSED, is_crippled);
        if wound.impact.damage() > 0.0 {
            cx.sleep(Sleep::For(self.self_heal_supression));
        }
    }
}

impl Update for SupplyWarehouseCripplingBehavior {
    const STARTS_ASLEEP: bool = true;

    fn update(&self, (): &mut (), (health, ..): Self::Own<'_>, cx: &mut Context<'_>) -> Sleep {
        if self.self_heal_amount <= 0.0 || health.is_none_or(|it| it.current >= it.max) {
            return Sleep::Forever;
        }
        cx.send(cx.id(), Hit::new(self.self_heal_amount, damage::HEALING));
        Sleep::For(self.self_heal_delay)
    }
}
