//! `SalvageCrateCollide`.

use phalanx_core::Name;
use phalanx_core::prelude::*;
use phalanx_core::units::Percent;

use crate::model::{
    Pickup, Promote, Traits, armor_condition, can_rise, kind, resource, weapon_condition,
};

/// What it shows on the taker.
pub(super) const CONDITIONS: &str = "
    WEAPONSET_CRATEUPGRADE_ONE WEAPONSET_CRATEUPGRADE_TWO ARMORSET_CRATEUPGRADE_ONE
    ARMORSET_CRATEUPGRADE_TWO";

/// Gives a SALVAGER the first that it can use of better armor, a better weapon, a rank and money.
#[derive(Params)]
#[params(unused = "MoneyChance")]
pub(super) struct SalvageCrateCollide {
    #[param(flatten)]
    pickup: Pickup,
    /// The chance of a weapon, for a WEAPON_SALVAGER.
    #[param(via = Percent, default = 1.0)]
    weapon_chance: f32,
    /// The chance of a rank.
    #[param(via = Percent, default = 0.25)]
    level_chance: f32,
    /// The least money that it gives.
    #[param(default = 25)]
    min_money: u32,
    /// The most money that it gives.
    #[param(default = 75)]
    max_money: u32,
}

impl Module for SalvageCrateCollide {
    type State = ();
    type Own<'a> = &'a Position;
}

impl Collide for SalvageCrateCollide {
    fn collide(&self, (): &mut (), at: &Position, contact: &Contact, cx: &mut Context<'_>) {
        let Some(taker) = self.pickup.take(at, contact, cx, |it| it.is(kind::SALVAGER)) else {
            return;
        };
        let mut random = cx.random();
        let trains = taker.template().facet::<Traits>().is_some_and(|it| it.is_trainable);
        let spread = u64::from(self.max_money.saturating_sub(self.min_money));
        cx.defer(Salvage {
            taker: taker.id(),
            team: taker.team(),
            armor: taker.is(kind::ARMOR_SALVAGER),
            weapon: taker.is(kind::WEAPON_SALVAGER)
                && random.between(0.0, 1.0) < self.weapon_chance,
            rank: trains && random.between(0.0, 1.0) < self.level_chance,
            money: i64::from(self.min_money) + random.below(spread + 1) as i64,
        });
    }
}

/// What the taker may get. What it already has decides, and only serial code can see that.
#[derive(State, Clone)]
pub(super) struct Salvage {
    taker: ObjectId,
    team: Team,
    armor: bool,
    weapon: bool,
    rank: bool,
    money: i64,
}

impl Salvage {
    /// Sets the next of two conditions, and the view's flag for it. `None` says that there is none.
    fn improve<N: Name>(
        &self,
        steps: [Id<N>; 2],
        set: &str,
        simulation: &mut Simulation,
    ) -> Option<()> {
        let held = simulation.get_mut::<Flags<N>>(self.taker).filter(|it| !it.has(steps[1]))?;
        let is_second = held.has(steps[0]);
        held.set(steps[0], !is_second);
        held.set(steps[1], is_second);
        for (step, on) in [("ONE", !is_second), ("TWO", is_second)] {
            let look =
                simulation.content().find::<Condition>(&format!("{set}_CRATEUPGRADE_{step}"));
            if let Some((look, looks)) = look.zip(simulation.get_mut::<Flags<_>>(self.taker)) {
                looks.set(look, on);
            }
        }
        Some(())
    }
}

impl Effect for Salvage {
    fn apply(&self, simulation: &mut Simulation) {
        let armor = [armor_condition::CRATE_UPGRADE_ONE, armor_condition::CRATE_UPGRADE_TWO];
        let weapon = [weapon_condition::CRATEUPGRADE_ONE, weapon_condition::CRATEUPGRADE_TWO];
        if (self.armor && self.improve(armor, "ARMORSET", simulation).is_some())
            || (self.weapon && self.improve(weapon, "WEAPONSET", simulation).is_some())
        {
            return;
        }
        if self.rank && can_rise(simulation, self.taker) {
            simulation.send([self.taker], Promote(1)).ok();
        } else {
            simulation.deposit(self.team, resource::MONEY, self.money);
        }
    }
}
