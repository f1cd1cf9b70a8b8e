//! `FireOCLAfterWeaponCooldownUpdate`.

use phalanx_core::Upgrade;
use phalanx_core::prelude::*;

use crate::model::{
    CreationList, CreationOptions, Engagement, Origin, OriginParts, Slot, condition,
};

/// When it stops firing a weapon, it runs a creation list whose objects live the longer, the longer
/// it fired. Its trigger is tested then, and an empty one passes.
#[derive(Params)]
pub(super) struct FireOCLAfterWeaponCooldownUpdate {
    #[param(flatten)]
    trigger: Trigger,
    /// The slot of the weapon that it watches.
    weapon_slot: Slot,
    /// The creation list to run.
    #[param(key = "OCL")]
    list: Option<Id<CreationList>>,
    /// Fewer shots leave nothing.
    #[param(key = "MinShotsToCreateOCL", default = 1)]
    least_shots: u32,
    /// The lifetime that each second of firing earns.
    #[param(key = "OCLLifetimePerSecond")]
    lifetime_per_second: Option<Ticks>,
    /// The longest lifetime.
    #[param(key = "OCLLifetimeMaxCap", default = Ticks(u32::MAX))]
    longest: Ticks,
}

#[derive(State, Clone, Default)]
#[state(name = "Spell")]
pub(super) struct FiringRun {
    shots: u32,
    began: Tick,
}

#[derive(Parts)]
pub(super) struct CooldownParts<'a> {
    position: &'a Position,
    engagement: &'a Engagement,
    looks: &'a Flags<Condition>,
    upgrades: &'a Flags<Upgrade>,
    origin: OriginParts<'a>,
}

impl Module for FireOCLAfterWeaponCooldownUpdate {
    type State = FiringRun;
    type Own<'a> = CooldownParts<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.wake_on::<Engagement>();
    }
}

impl Update for FireOCLAfterWeaponCooldownUpdate {
    const STARTS_ASLEEP: bool = true;

    fn update(&self, run: &mut FiringRun, own: CooldownParts<'_>, cx: &mut Context<'_>) -> Sleep {
        let CooldownParts { position: at, engagement, looks, upgrades, origin: parts } = own;
        let (using, firing) = match self.weapon_slot {
            Slot::Primary => (condition::USING_WEAPON_A, condition::FIRING_A),
            Slot::Secondary => (condition::USING_WEAPON_B, condition::FIRING_B),
            Slot::Tertiary => (condition::USING_WEAPON_C, condition::FIRING_C),
        };
        if looks.has(firing) {
            let began = if run.shots == 0 { cx.tick() } else { run.began };
            *run = FiringRun { shots: run.shots.saturating_add(1), began };
        }
        if looks.has(using) {
            return Sleep::NONE;
        }
        let owners = cx.world().teams().get(cx.team()).upgrades();
        let applies = match self.trigger.triggered_by.is_empty() {
            true => !self.trigger.conflicts(upgrades, owners),
            false => self.trigger.is_met(upgrades, owners),
        };
        if std::mem::take(&mut run.shots) >= self.least_shots.max(1) && applies {
            let fired = cx.tick().since(run.began);
            let seconds = cx.content().scale().per_second(fired.0 as f32);
            let earned =
                self.lifetime_per_second.map(|each| Ticks((each.0 as f32 * seconds) as u32));
            let options = CreationOptions {
                lifetime: Some(earned.unwrap_or(fired).min(self.longest)),
                ..CreationOptions::default()
            };
            Origin::new(*at, parts).create_with(self.list, options, cx);
        }
        if engagement.is_engaged() { Sleep::NONE } else { Sleep::Forever }
    }
}
