//! `AutoHealBehavior`.

use phalanx_core::prelude::*;

use crate::model::{ContentRoles, Demote, Heal, damage};

/// Heals its object, or those around it, at intervals.
#[derive(Params)]
#[params(unused = "RadiusParticleSystemName UnitHealPulseParticleSystemName")]
pub(super) struct AutoHealBehavior {
    #[param(flatten)]
    trigger: Trigger,
    /// Whether it works without a trigger.
    starts_active: bool,
    /// Whole points each time.
    healing_amount: i32,
    /// The time between two healings.
    #[param(default = Ticks(u32::MAX))]
    healing_delay: Ticks,
    /// How long damage puts off healing itself.
    start_healing_delay: Ticks,
    /// Heals allies whose centres are this near.
    radius: f32,
    /// Heals all of its owner's objects.
    affects_whole_player: bool,
    /// Heals others only once.
    single_burst: bool,
    /// Leaves itself out when it heals others.
    skip_self_for_healing: bool,
    /// Others must have one of these, if any are given.
    kind_of: Flags<Kind>,
    /// Others must have none of these.
    forbidden_kind_of: Flags<Kind>,
}

#[derive(State, Clone, Default)]
#[state(name = "Regimen")]
pub(super) struct AutoHealState {
    active: bool,
    not_before: Tick,
}

impl AutoHealBehavior {
    fn heals_others(&self) -> bool {
        self.radius > 0.0 || self.affects_whole_player
    }

    fn pulse(&self, at: Position, cx: &mut Context<'_>) {
        let (world, healer, team) = (cx.world(), cx.id(), cx.team());
        let radius =
            if self.affects_whole_player { 4.0 * world.map_size().length() } else { self.radius };
        let needs_it = |target: &Seen<'_>| {
            target.get::<Health>().is_some_and(|health| health.current < health.max)
                && (self.kind_of.is_empty() || target.kinds().has_any(&self.kind_of))
                && !target.kinds().has_any(&self.forbidden_kind_of)
                && !(self.skip_self_for_healing && target.id() == healer)
                && (!self.affects_whole_player || target.team() == team)
        };
        let claim = if self.single_burst { Ticks(0) } else { self.healing_delay };
        for target in world.near(at.xy(), radius).allies_of(team).living().iter().filter(needs_it) {
            cx.send(target.id(), Heal { amount: self.healing_amount as f32, healer, claim });
        }
    }
}

impl Module for AutoHealBehavior {
    type State = AutoHealState;
    type Own<'a> = (&'a Position, Option<&'a Health>);
}

impl Upgradable for AutoHealBehavior {
    fn trigger(&self) -> &Trigger {
        &self.trigger
    }

    fn starts_active(&self) -> bool {
        self.starts_active
    }

    fn upgrade(&self, state: &mut AutoHealState, _: Self::Own<'_>, cx: &mut Context<'_>) {
        state.active = true;
        let pulses = self.heals_others() && !self.single_burst;
        cx.sleep(if pulses {
            Sleep::For(cx.stagger(self.healing_delay))
        } else {
            Sleep::Until(state.not_before)
        });
    }
}

impl Damage for AutoHealBehavior {
    fn damaged(
        &self,
        state: &mut AutoHealState,
        _: Self::Own<'_>,
        wound: &Wound,
        cx: &mut Context<'_>,
    ) {
        if matches!(wound.impact, Impact::Damaged(amount) if amount > 0.0) && !self.heals_others() {
            state.not_before = state.not_before.max(cx.tick() + self.start_healing_delay);
            if state.active {
                cx.sleep(Sleep::Until(state.not_before));
            }
        }
    }
}

impl Update for AutoHealBehavior {
    const STARTS_ASLEEP: bool = true;

    fn update(
        &self,
        state: &mut AutoHealState,
        (at, health): Self::Own<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        if self.heals_others() {
            self.pulse(*at, cx);
            return if self.single_burst { Sleep::Forever } else { Sleep::For(self.healing_delay) };
        }
        if health.is_some_and(|health| health.current < health.max) {
            cx.send(cx.id(), Hit::new(self.healing_amount as f32, damage::HEALING));
            state.not_before = cx.tick() + self.healing_delay;
            return Sleep::For(self.healing_delay);
        }
        // Damage wakes it, but a rise in maximum health does not.
        Sleep::For(self.healing_delay.max(cx.content().scale().milliseconds(1000)))
    }
}

/// The healing that a rank has switched on goes with the rank.
impl On<Demote> for AutoHealBehavior {
    fn on(&self, state: &mut AutoHealState, _: Self::Own<'_>, _: &Demote, cx: &mut Context<'_>) {
        let by_rank: Flags<_> =
            ContentRoles::of(cx.template()).rank_upgrades.into_iter().flatten().collect();
        if !self.starts_active && self.trigger.is_met(&by_rank, &Flags::new()) {
            state.active = false;
            cx.sleep(Sleep::Forever);
        }
    }
}
