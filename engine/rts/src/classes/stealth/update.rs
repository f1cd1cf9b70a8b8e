//! `StealthUpdate`.

use phalanx_core::prelude::*;
use phalanx_core::units::PerSecond;

use crate::model::{
    Cloak, Engagement, Errand, FightsWhileStealthed, Keys, Motion, RiderFired, condition, status,
};

#[derive(Field, Clone, Copy, Default, PartialEq)]
enum ForbiddenCondition {
    #[default]
    Attacking,
    Moving,
    UsingAbility,
    FiringPrimary,
    FiringSecondary,
    FiringTertiary,
    TakingDamage,
    RidersAttacking,
    NoBlackMarket,
}

/// Hides the object from its enemies, once it has done nothing to give itself away for a while.
#[derive(Params)]
#[params(unused = "FriendlyOpacityMin FriendlyOpacityMax PulseFrequency HintDetectableConditions")]
#[params(unused = "EnemyDetectionEvaEvent OwnDetectionEvaEvent UseRiderStealth")]
#[params(
    unused = "DisguiseFX DisguiseRevealFX DisguiseTransitionTime DisguiseRevealTransitionTime"
)]
#[params(unused = "OrderIdleEnemiesToAttackMeUponReveal BlackMarketCheckDelay")]
pub(super) struct StealthUpdate {
    /// How long it must do nothing that gives it away. The default is for ever.
    #[param(default = Ticks(u32::MAX))]
    stealth_delay: Ticks,
    /// What gives it away: ATTACKING, MOVING, USING_ABILITY, FIRING_PRIMARY, FIRING_SECONDARY,
    /// FIRING_TERTIARY, TAKING_DAMAGE or RIDERS_ATTACKING. NO_BLACK_MARKET never holds.
    stealth_forbidden_conditions: Keys<ForbiddenCondition>,
    /// Only a higher speed counts as MOVING.
    #[param(via = PerSecond)]
    move_threshold_speed: f32,
    /// Whether it works without an upgrade or a grant.
    #[param(default = true)]
    innate_stealth: bool,
    /// Whether it still picks fights while it is hidden.
    granted_by_special_power: bool,
    /// Whether it hides only by a disguise, which is lost once it is seen through.
    disguises_as_team: bool,
    /// A disguise is dropped this near its victim.
    reveal_distance_from_target: f32,
}

type Own<'a> = (&'a mut Flags<Status>, ActivityParts<'a>);
#[derive(Parts, Clone, Copy)]
pub(super) struct ActivityParts<'a> {
    position: &'a Position,
    looks: Option<&'a Flags<Condition>>,
    motion: Option<&'a Motion>,
    engagement: Option<&'a Engagement>,
}

impl Module for StealthUpdate {
    /// When it hides, if nothing gives it away first.
    type State = Tick;
    type Own<'a> = Own<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        self.innate_stealth &= !self.disguises_as_team;
        if self.granted_by_special_power {
            setup.set_facet(FightsWhileStealthed);
        }
        // Nearly every unit has a dormant one, which these would wake for nothing.
        if self.innate_stealth {
            setup.wake_on::<Motion>();
            setup.wake_on::<Engagement>();
            setup.wake_on::<Errand>();
        }
    }
}

impl StealthUpdate {
    fn is_given_away(
        &self,
        flags: &Flags<Status>,
        ActivityParts { looks, motion, .. }: ActivityParts<'_>,
    ) -> bool {
        let firing = [condition::FIRING_A, condition::FIRING_B, condition::FIRING_C]
            .map(|flag| looks.is_some_and(|looks| looks.has(flag)));
        self.stealth_forbidden_conditions.iter().any(|forbidden| match forbidden {
            ForbiddenCondition::Attacking => firing.contains(&true),
            ForbiddenCondition::FiringPrimary => firing[0],
            ForbiddenCondition::FiringSecondary => firing[1],
            ForbiddenCondition::FiringTertiary => firing[2],
            ForbiddenCondition::Moving => {
                motion.is_some_and(|it| it.speed() > self.move_threshold_speed)
            }
            ForbiddenCondition::UsingAbility => flags.has(status::IS_USING_ABILITY),
            ForbiddenCondition::TakingDamage
            | ForbiddenCondition::RidersAttacking
            | ForbiddenCondition::NoBlackMarket => false,
        })
    }

    fn is_unmasked(
        &self,
        flags: &Flags<Status>,
        activity: ActivityParts<'_>,
        world: View<'_>,
    ) -> bool {
        let ActivityParts { position: at, engagement, .. } = activity;
        let victim = engagement.and_then(|engagement| world.object(engagement.victim()?));
        let distance = victim.map(|victim| victim.position().truncate().distance(at.xy()));
        flags.has(status::DETECTED)
            || distance.is_some_and(|distance| distance <= self.reveal_distance_from_target)
    }

    fn start_over(&self, hides_at: &mut Tick, flags: &mut Flags<Status>, now: Tick) {
        *hides_at = now + self.stealth_delay;
        flags.remove(status::STEALTHED);
    }
}

impl Create for StealthUpdate {
    fn create(&self, hides_at: &mut Tick, own: Own<'_>, cx: &mut Context<'_>) {
        if self.innate_stealth {
            self.on(hides_at, own, &Cloak, cx);
        }
    }
}

impl On<Cloak> for StealthUpdate {
    fn on(&self, hides_at: &mut Tick, (flags, _): Own<'_>, _: &Cloak, cx: &mut Context<'_>) {
        if !flags.has(status::CAN_STEALTH) {
            flags.insert(status::CAN_STEALTH);
            self.start_over(hides_at, flags, cx.tick());
            cx.sleep(Sleep::NONE);
        }
    }
}

impl Damage for StealthUpdate {
    fn damage_types(&self) -> Filter<DamageType> {
        let minds = self.stealth_forbidden_conditions.has(ForbiddenCondition::TakingDamage);
        if minds { Filter::all() } else { Filter::only([]) }
    }

    fn damaged(
        &self,
        hides_at: &mut Tick,
        (flags, _): Own<'_>,
        wound: &Wound,
        cx: &mut Context<'_>,
    ) {
        if wound.impact.damage() > 0.0 && flags.has(status::CAN_STEALTH) {
            self.start_over(hides_at, flags, cx.tick());
            cx.sleep(Sleep::NONE);
        }
    }
}

impl On<RiderFired> for StealthUpdate {
    fn on(&self, hides_at: &mut Tick, (flags, _): Own<'_>, _: &RiderFired, cx: &mut Context<'_>) {
        let minds = self.stealth_forbidden_conditions.has(ForbiddenCondition::RidersAttacking);
        if minds && flags.has(status::CAN_STEALTH) {
            self.start_over(hides_at, flags, cx.tick());
            cx.sleep(Sleep::NONE);
        }
    }
}

impl On<Death> for StealthUpdate {
    fn on(&self, _: &mut Tick, (flags, _): Own<'_>, _: &Death, _: &mut Context<'_>) {
        flags.remove(status::STEALTHED);
    }
}

impl Update for StealthUpdate {
    const STARTS_ASLEEP: bool = true;
    const WHILE_DISABLED: bool = true;

    fn update(
        &self,
        hides_at: &mut Tick,
        (flags, activity): Own<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        if self.disguises_as_team && self.is_unmasked(flags, activity, cx.world()) {
            flags.remove(status::CAN_STEALTH);
        }
        if !flags.has(status::CAN_STEALTH) {
            flags.remove(status::STEALTHED);
            return Sleep::Forever;
        }
        if self.is_given_away(flags, activity) {
            self.start_over(hides_at, flags, cx.tick());
            return Sleep::NONE;
        }
        flags.set(status::STEALTHED, cx.tick() >= *hides_at);
        let is_active = flags.has(status::MOVING)
            || flags.has(status::BUSY)
            || activity.engagement.is_some_and(|engagement| engagement.victim().is_some());
        if is_active || !self.innate_stealth {
            Sleep::NONE
        } else if flags.has(status::STEALTHED) {
            Sleep::Forever
        } else {
            Sleep::Until(*hides_at)
        }
    }
}
