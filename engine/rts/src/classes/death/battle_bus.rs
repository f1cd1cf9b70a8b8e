//! `BattleBusSlowDeathBehavior`.

use phalanx_core::prelude::*;
use phalanx_core::units::Percent;

use super::slow::{SlowDeathBehavior, SlowDeathParts};
use crate::model::{
    CreationList, Origin, Shock, condition, damage, death_type, is_aloft, riders, serial, status,
};

/// A `SlowDeathBehavior` that, when an `UndeadBody` starts it, throws the object up and leaves it
/// stranded instead.
#[derive(Params)]
pub(super) struct BattleBusSlowDeathBehavior {
    #[param(flatten)]
    slow: SlowDeathBehavior,
    /// How hard it is thrown.
    throw_force: f32,
    /// What that costs its riders, of their maximum health.
    #[param(via = Percent)]
    percent_damage_to_passengers: f32,
    /// Once it has stood empty for this long, it dies of PENALTY damage as EXTRA_4. At 0 it stays.
    empty_hulk_destruction_delay: Ticks,
    /// Run as it is thrown.
    #[param(key = "OCLStartUndeath")]
    throw_list: Option<Id<CreationList>>,
    /// Played as it is thrown.
    #[param(key = "FXStartUndeath")]
    throw_effect: Option<Id<Cue>>,
    /// Run as it lands.
    #[param(key = "OCLHitGround")]
    landing_list: Option<Id<CreationList>>,
    /// Played as it lands.
    #[param(key = "FXHitGround")]
    landing_effect: Option<Id<Cue>>,
}

#[derive(State, Clone, Copy, Default)]
#[state(name = "Wreck")]
pub(super) enum BattleBusState {
    /// It is whole, or else dying like any other.
    #[default]
    Ordinary,
    Thrown,
    /// With when it last had riders.
    Stranded(Tick),
}

impl Module for BattleBusSlowDeathBehavior {
    type State = BattleBusState;
    type Own<'a> = SlowDeathParts<'a>;
}

impl Die for BattleBusSlowDeathBehavior {
    fn filter(&self) -> &DieFilter {
        self.slow.filter()
    }

    fn weight(&self) -> Option<u32> {
        self.slow.weight()
    }

    fn die(
        &self,
        wreck: &mut BattleBusState,
        own: SlowDeathParts<'_>,
        hit: &Hit,
        cx: &mut Context<'_>,
    ) {
        if own.flags.has(status::DEAD) {
            *wreck = BattleBusState::Ordinary;
            return self.slow.die(&mut (), own, hit, cx);
        }
        *wreck = BattleBusState::Thrown;
        cx.play(self.throw_effect);
        Origin::new(*own.position, own.origin).create(self.throw_list, cx);
        cx.send(cx.id(), Shock(Vec3::Z * self.throw_force));
        cx.defer(DamageRiders { host: cx.id(), share: self.percent_damage_to_passengers });
        cx.sleep(Sleep::For(Ticks(3)));
    }
}

impl Update for BattleBusSlowDeathBehavior {
    const STARTS_ASLEEP: bool = true;
    const WHILE_DEAD: bool = true;
    const WHILE_DISABLED: bool = true;

    fn update(
        &self,
        wreck: &mut BattleBusState,
        own: SlowDeathParts<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        if matches!(wreck, BattleBusState::Ordinary) {
            return self.slow.update(&mut (), own, cx);
        }
        let (SlowDeathParts { position: at, flags, looks, origin: parts, .. }, now) =
            (own, cx.tick());
        match *wreck {
            _ if flags.has(status::DEAD) => return Sleep::Forever,
            BattleBusState::Thrown if !is_aloft(cx.world(), at.0) => {
                *wreck = BattleBusState::Stranded(now);
                flags.insert(status::HELD);
                cx.play(self.landing_effect);
                Origin::new(*at, parts).create(self.landing_list, cx);
            }
            BattleBusState::Stranded(_) if self.empty_hulk_destruction_delay == Ticks(0) => {
                return Sleep::Forever;
            }
            BattleBusState::Stranded(_) if looks.has(condition::LOADED) => {
                *wreck = BattleBusState::Stranded(now)
            }
            BattleBusState::Stranded(since)
                if now.since(since) >= self.empty_hulk_destruction_delay =>
            {
                let mut end = Hit::kill().dying(death_type::EXTRA_4);
                end.damage_type = damage::PENALTY;
                cx.send(cx.id(), end);
            }
            _ => {}
        }
        Sleep::NONE
    }
}

/// Hurts all riders by a share of their maximum health.
#[derive(State, Clone)]
#[state(name = "Jolt")]
pub(super) struct DamageRiders {
    host: ObjectId,
    share: f32,
}

impl Effect for DamageRiders {
    fn apply(&self, simulation: &mut Simulation) {
        for rider in riders(simulation, self.host) {
            let most = simulation.get::<Health>(rider).map_or(0.0, |health| health.max);
            serial::send(simulation, rider, Hit::new(most * self.share, damage::UNRESISTABLE));
        }
    }
}
