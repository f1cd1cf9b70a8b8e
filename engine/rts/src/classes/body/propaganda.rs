//! `PropagandaTowerBehavior`.

use phalanx_core::Upgrade;
use phalanx_core::prelude::*;
use phalanx_core::units::Percent;

use crate::model::{Heal, bonus, kind, status};

/// In pulses, heals the allied units around it and gives them the weapon bonus ENTHUSIASTIC.
#[derive(Params)]
pub(super) struct PropagandaTowerBehavior {
    /// How far it reaches, between centres.
    radius: f32,
    /// The time between two pulses.
    delay_between_updates: Ticks,
    /// Of a unit's maximum health.
    #[param(via = Percent, default = 0.01)]
    heal_percent_each_second: f32,
    /// With this player upgrade it gives SUBLIMINAL too.
    upgrade_required: Option<Id<Upgrade>>,
    /// What it then heals.
    #[param(via = Percent, default = 0.02)]
    upgraded_heal_percent_each_second: f32,
    /// Whether it counts itself.
    affects_self: bool,
    /// Played with each pulse.
    #[param(key = "PulseFX")]
    effect: Option<Id<Cue>>,
    /// Played instead, with the upgrade.
    #[param(key = "UpgradedPulseFX")]
    upgraded_effect: Option<Id<Cue>>,
}

impl Module for PropagandaTowerBehavior {
    type State = ();
    type Own<'a> = (&'a Position, &'a Flags<Status>);
}

impl Create for PropagandaTowerBehavior {
    fn create(&self, (): &mut (), _: Self::Own<'_>, cx: &mut Context<'_>) {
        cx.sleep(Sleep::For(cx.stagger(self.delay_between_updates)));
    }
}

impl Update for PropagandaTowerBehavior {
    fn update(&self, (): &mut (), (at, flags): Self::Own<'_>, cx: &mut Context<'_>) -> Sleep {
        let (world, period) = (cx.world(), self.delay_between_updates.max(Ticks(1)));
        if flags.has(status::UNDER_CONSTRUCTION) || flags.has(status::ENCLOSED) {
            return Sleep::For(period);
        }
        let held = world.teams().get(cx.team()).upgrades();
        let (rate, effect, bonuses): (_, _, &[_]) = match self.upgrade_required {
            Some(upgrade) if held.has(upgrade) => (
                self.upgraded_heal_percent_each_second,
                self.upgraded_effect,
                &[bonus::ENTHUSIASTIC, bonus::SUBLIMINAL],
            ),
            _ => (self.heal_percent_each_second, self.effect, &[bonus::ENTHUSIASTIC]),
        };
        cx.play(effect);
        let (healer, share) = (cx.id(), cx.content().scale().per_second(rate) * period.0 as f32);
        let allies = world.near(at.xy(), self.radius).allies_of(cx.team()).living();
        let units = allies.kind(kind::STRUCTURE, false).kind(kind::PROJECTILE, false);
        for unit in units.iter().filter(|unit| self.affects_self || unit.id() != healer) {
            if let Some(health) = unit.get::<Health>().filter(|it| it.current < it.max) {
                cx.send(unit.id(), Heal { amount: health.max * share, healer, claim: period });
            }
            for &bonus in bonuses {
                cx.modify(unit.id(), Modify::new(bonus).lasting(period));
            }
        }
        Sleep::For(period)
    }
}
