//! `StealthUpdate`.

use phalanx_core::OrderSource;
use phalanx_core::prelude::*;
use phalanx_core::units::PerSecond;

use super::effects::{BlackMarket, DrawsFire, FindBlackMarket, StealthLent};
use crate::model::{
    Cloak, EndTimedStatus, Engagement, Errand, FightsWhileStealthed, Keys, Motion, RiderFired,
    RiderList, condition, kind, status,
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
#[derive(Params, Clone)]
#[params(unused = "FriendlyOpacityMin FriendlyOpacityMax PulseFrequency HintDetectableConditions")]
#[params(unused = "EnemyDetectionEvaEvent OwnDetectionEvaEvent")]
#[params(
    unused = "DisguiseFX DisguiseRevealFX DisguiseTransitionTime DisguiseRevealTransitionTime"
)]
pub(super) struct StealthUpdate {
    /// How long it must do nothing that gives it away. The default is for ever.
    #[param(default = Ticks(u32::MAX))]
    stealth_delay: Ticks,
    /// What gives it away: ATTACKING, MOVING, USING_ABILITY, FIRING_PRIMARY, FIRING_SECONDARY,
    /// FIRING_TERTIARY, TAKING_DAMAGE, RIDERS_ATTACKING or NO_BLACK_MARKET.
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
    /// It hides only while it has all of these.
    required_status: Flags<Status>,
    /// It hides only while it has none of these.
    forbidden_status: Flags<Status>,
    /// Whether its first rider decides if it can hide, how soon, and what gives it away.
    use_rider_stealth: bool,
    /// Whether the idle enemies who can see it look for a victim as soon as it is detected.
    order_idle_enemies_to_attack_me_upon_reveal: bool,
    /// With NO_BLACK_MARKET, how often it checks that its owner has one.
    black_market_check_delay: Ticks,
}

type Own<'a> = (&'a mut Flags<Status>, ActivityParts<'a>);
#[derive(Parts, Clone, Copy)]
pub(super) struct ActivityParts<'a> {
    position: &'a Position,
    looks: Option<&'a Flags<Condition>>,
    motion: Option<&'a Motion>,
    engagement: Option<&'a Engagement>,
    riders: Option<&'a RiderList>,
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
        if self.use_rider_stealth {
            setup.wake_on::<RiderList>();
        } else if setup.is(kind::INFANTRY) {
            setup.set_facet(self.clone());
        }
        if self.order_idle_enemies_to_attack_me_upon_reveal {
            setup.set_facet(DrawsFire);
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
        !flags.has_all(&self.required_status)
            || flags.has_any(&self.forbidden_status)
            || self.stealth_forbidden_conditions.iter().any(|forbidden| match forbidden {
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
        if self.stealth_forbidden_conditions.has(ForbiddenCondition::NoBlackMarket) {
            cx.defer(FindBlackMarket(cx.id()));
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
        let rider = activity
            .riders
            .filter(|_| self.use_rider_stealth)
            .and_then(|it| cx.world().object(it.riders.first()?.id));
        let rules = rider.and_then(|it| it.template().facet::<Self>()).unwrap_or(self);
        if !rider.map_or(flags.has(status::CAN_STEALTH), |it| it.has(status::CAN_STEALTH)) {
            let is_lent = flags.has(status::STEALTH_ON_LOAN);
            *hides_at = cx.tick() + rules.stealth_delay;
            flags.set(status::STEALTHED, is_lent);
            // Nothing tells it when a loan ends, or when its rider is upgraded.
            return if is_lent || rider.is_some() { Sleep::NONE } else { Sleep::Forever };
        }
        if rules.is_given_away(flags, activity) {
            rules.start_over(hides_at, flags, cx.tick());
            return Sleep::NONE;
        }
        *hides_at = (*hides_at).min(cx.tick() + rules.stealth_delay);
        flags.set(status::STEALTHED, cx.tick() >= *hides_at);
        let minds_statuses = !(self.required_status.is_empty() && self.forbidden_status.is_empty());
        let is_active = flags.has(status::MOVING)
            || flags.has(status::BUSY)
            || activity.engagement.is_some_and(Engagement::is_engaged);
        if is_active || !self.innate_stealth || minds_statuses || rider.is_some() {
            Sleep::NONE
        } else if flags.has(status::STEALTHED) {
            Sleep::Forever
        } else {
            Sleep::Until(*hides_at)
        }
    }
}

impl On<StealthLent> for StealthUpdate {
    fn on(&self, _: &mut Tick, _: Own<'_>, _: &StealthLent, cx: &mut Context<'_>) {
        cx.sleep(Sleep::NONE);
    }
}

/// An order from outside ends a loan. A new unit's way out is queued, and does not.
impl Veto for StealthUpdate {
    fn veto(
        &self,
        _: &mut Tick,
        (flags, _): Own<'_>,
        _: Proposal<'_>,
        cx: &mut Context<'_>,
    ) -> Option<&'static str> {
        let is_from_outside = matches!(
            cx.order_source(),
            OrderSource::Player | OrderSource::Script { queued: false }
        );
        if flags.has(status::STEALTH_ON_LOAN) && is_from_outside {
            cx.defer(EndTimedStatus(cx.id(), status::STEALTH_ON_LOAN));
        }
        None
    }
}

impl On<BlackMarket> for StealthUpdate {
    fn on(
        &self,
        hides_at: &mut Tick,
        (flags, _): Own<'_>,
        &BlackMarket(exists): &BlackMarket,
        cx: &mut Context<'_>,
    ) {
        if !exists {
            self.start_over(hides_at, flags, cx.tick());
            cx.sleep(Sleep::NONE);
        }
        let wait = self.black_market_check_delay + cx.random().ticks(Ticks(0), Ticks(10));
        cx.defer_after(wait.max(Ticks(1)), FindBlackMarket(cx.id()));
    }
}
