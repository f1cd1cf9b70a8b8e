//! `PowerPlantUpgrade`, and `PowerPlantUpdate`, which shows it.

use phalanx_core::prelude::*;

use crate::model::{condition, status};

/// Adds the template's `EnergyBonus` to its output.
#[derive(Params)]
pub(super) struct PowerPlantUpgrade {
    #[param(flatten)]
    trigger: Trigger,
}

impl Module for PowerPlantUpgrade {
    type State = ();
    type Own<'a> = &'a mut Flags<Status>;
}

impl Upgradable for PowerPlantUpgrade {
    fn trigger(&self) -> &Trigger {
        &self.trigger
    }

    fn upgrade(&self, (): &mut (), flags: &mut Flags<Status>, cx: &mut Context<'_>) {
        flags.insert(status::POWER_UPGRADED);
        cx.signal::<BoostTimer>();
    }
}

/// When a plant's rods are out. Whoever boosts the plant, or stops, signals this.
#[derive(State, Clone, Default)]
#[state(name = "Rods")]
pub(super) struct BoostTimer(Option<Tick>);

impl Part for BoostTimer {}

/// Shows a plant that is upgraded or overcharged.
#[derive(Params)]
pub(super) struct PowerPlantUpdate {
    /// How long POWER_PLANT_UPGRADING lasts before POWER_PLANT_UPGRADED.
    rods_extend_time: Ticks,
}

impl Module for PowerPlantUpdate {
    type State = ();
    type Own<'a> = (&'a mut BoostTimer, &'a Flags<Status>, &'a mut Flags<Condition>);

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.wake_on::<BoostTimer>();
    }
}

impl Update for PowerPlantUpdate {
    fn update(&self, (): &mut (), own: Self::Own<'_>, cx: &mut Context<'_>) -> Sleep {
        let ((BoostTimer(out_at), flags, looks), now) = (own, cx.tick());
        let is_boosted = flags.has(status::POWER_UPGRADED) || flags.has(status::OVERCHARGED);
        *out_at = is_boosted.then(|| out_at.unwrap_or(now + self.rods_extend_time));
        let pending = out_at.filter(|&at| at > now);
        looks.set(condition::POWER_PLANT_UPGRADING, pending.is_some());
        looks.set(condition::POWER_PLANT_UPGRADED, is_boosted && pending.is_none());
        pending.map_or(Sleep::Forever, Sleep::Until)
    }
}
