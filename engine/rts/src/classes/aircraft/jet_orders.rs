//! What a jet makes of orders and news. It only takes note of most orders, and leaves them to the
//! plain AI, which gets nowhere until the jet is in the air.

use phalanx_core::TeamChanged;
use phalanx_core::prelude::*;

use super::airfield_requests::{AirfieldAction, LandingAccepted, Pending};
use super::jet::{Flight, JetAIUpdate, JetParts, Phase};
use crate::model::{
    AimedAt, AirfieldAssigned, AirfieldDestroyed, Attack, AttackGround, AttackMove, Enter, Escort,
    FireWeapon, Guard, Hold, Move, PASS_ON, ParkingSpaces, Patrol, Rearmed, Stop, last_seen,
    refusal, status,
};

impl Flight {
    fn note(&mut self, pending: Option<Pending>, is_recalled: bool, cx: &mut Context<'_>) -> Reply {
        (self.pending, self.is_recalled) = (pending, is_recalled);
        cx.sleep(Sleep::NONE);
        PASS_ON
    }

    /// Gives itself the order that rearming broke off.
    pub(super) fn resume(&mut self, cx: &mut Context<'_>) {
        if let Some(order) = self.pending.take() {
            cx.finish_order();
            self.ask(AirfieldAction::Resume(order), cx);
        }
    }
}

/// For each order, what is taken up again after rearming.
macro_rules! notes {
    ($($order:ty => $pending:expr,)*) => {$(
        impl Obey<$order> for JetAIUpdate {
            fn obey(&self, flight: &mut Flight, _: JetParts<'_>, order: &$order, cx: &mut Context<'_>) -> Reply {
                let pending: fn($order) -> Option<Pending> = $pending;
                flight.note(pending(*order), false, cx)
            }
        }
    )*};
}

notes! {
    Move => |_| None,
    AttackMove => |_| None,
    AttackGround => |_| None,
    FireWeapon => |_| None,
    Guard => |order| Some(Pending::Guard(order)),
    Patrol => |order| Some(Pending::Patrol(order)),
    Escort => |order| Some(Pending::Escort(order)),
}

impl Obey<Hold> for JetAIUpdate {
    fn obey(
        &self,
        flight: &mut Flight,
        own: JetParts<'_>,
        _: &Hold,
        cx: &mut Context<'_>,
    ) -> Reply {
        self.obey(flight, own, &Stop, cx)
    }
}

/// An attacker looks at its victim at least this often, in ticks.
const AIM_LASTS: Ticks = Ticks(12);

impl On<AimedAt> for JetAIUpdate {
    fn on(&self, _: &mut Flight, own: JetParts<'_>, _: &AimedAt, cx: &mut Context<'_>) {
        let Some(lock) = own.lock_on else { return };
        if cx.tick() >= lock.lapses_at {
            lock.ready_at = cx.tick() + self.lockon_time;
        }
        lock.lapses_at = cx.tick() + AIM_LASTS;
    }
}

impl Obey<Attack> for JetAIUpdate {
    fn obey(
        &self,
        flight: &mut Flight,
        own: JetParts<'_>,
        order: &Attack,
        cx: &mut Context,
    ) -> Reply {
        let world = cx.world();
        let is_there =
            |it: &Seen<'_>| it.is_alive() && it.id() != cx.id() && world.sees(cx.team(), it);
        let is_empty = self.is_empty(&own);
        let target = world.object(order.target).filter(is_there);
        let can_attack = target.is_some_and(|it| is_empty || self.can_hurt(&it, &own, cx));
        // The plain AI is going to refuse, so the jet must not forget what it is doing.
        if !can_attack && last_seen(order.target, cx).is_none() {
            return PASS_ON;
        }
        if !is_empty {
            return flight.note(None, false, cx);
        }
        flight.pending = Some(Pending::Attack(*order));
        Reply::Begun
    }
}

impl Obey<Stop> for JetAIUpdate {
    fn obey(&self, flight: &mut Flight, _: JetParts<'_>, _: &Stop, cx: &mut Context<'_>) -> Reply {
        flight.note(None, self.needs_runway || !flight.phase.is_in_the_air(), cx)
    }
}

impl Obey<Enter> for JetAIUpdate {
    fn obey(
        &self,
        flight: &mut Flight,
        _: JetParts<'_>,
        order: &Enter,
        cx: &mut Context<'_>,
    ) -> Reply {
        if cx.world().get::<ParkingSpaces>(order.target).is_none() {
            return PASS_ON;
        }
        if !flight.phase.is_in_the_air() {
            return Reply::Refused(refusal::NOT_AIRBORNE);
        }
        flight.ask(AirfieldAction::Space(Some(order.target)), cx);
        Reply::Pending
    }
}

impl On<LandingAccepted> for JetAIUpdate {
    fn on(&self, flight: &mut Flight, _: JetParts<'_>, _: &LandingAccepted, cx: &mut Context<'_>) {
        flight.pending = None;
        cx.finish_order();
    }
}

impl On<AirfieldAssigned> for JetAIUpdate {
    fn on(
        &self,
        flight: &mut Flight,
        own: JetParts<'_>,
        news: &AirfieldAssigned,
        cx: &mut Context<'_>,
    ) {
        (flight.home, flight.is_recalled) = (Some(news.airfield), true);
        flight.phase = if news.is_parked { Phase::Parked(cx.tick()) } else { Phase::Flying };
        if news.is_parked {
            own.flags.extend([status::HELD, status::NO_ATTACK]);
        }
        cx.sleep(Sleep::NONE);
    }
}

impl On<Rearmed> for JetAIUpdate {
    fn on(
        &self,
        flight: &mut Flight,
        _: JetParts<'_>,
        &Rearmed(at): &Rearmed,
        _: &mut Context<'_>,
    ) {
        if let Phase::Parked(ready_at) = &mut flight.phase {
            *ready_at = at;
        }
    }
}

impl On<AirfieldDestroyed> for JetAIUpdate {
    fn on(
        &self,
        flight: &mut Flight,
        _: JetParts<'_>,
        _: &AirfieldDestroyed,
        cx: &mut Context<'_>,
    ) {
        if !flight.phase.is_in_the_air() {
            cx.kill();
        }
    }
}

impl On<TeamChanged> for JetAIUpdate {
    fn on(&self, flight: &mut Flight, own: JetParts<'_>, _: &TeamChanged, cx: &mut Context<'_>) {
        self.obey(flight, own, &Stop, cx);
    }
}

impl On<Death> for JetAIUpdate {
    fn on(&self, _: &mut Flight, own: JetParts<'_>, _: &Death, _: &mut Context<'_>) {
        own.flags.remove(status::HELD);
    }
}
