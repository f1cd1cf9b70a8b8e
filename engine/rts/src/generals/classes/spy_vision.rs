//! `SpyVisionUpdate`, and the `SpyVisionSpecialPower` that turns it on.

use phalanx_core::TeamChanged;
use phalanx_core::prelude::*;

use crate::fog::Spy;
use crate::model::{Castable, Casting, DisabledChanged, PowerTerms, RiderList, status};

/// While it is on, its owner sees what the enemies see that were there when it came on. It detects no
/// stealth, and is off while it is disabled.
#[derive(Params)]
pub(super) struct SpyVisionUpdate {
    #[param(flatten)]
    trigger: Trigger,
    /// Whether it comes on with its trigger.
    needs_upgrade: bool,
    /// Whether it is on and off in turn.
    self_powered: bool,
    /// How long it is then on. 0 is for ever.
    self_powered_duration: Ticks,
    /// How long it is then off.
    self_powered_interval: Ticks,
    /// The enemies have one of these. The default is all.
    spy_on_kindof: Flags<Kind>,
    #[param(skip)]
    number: u32,
}

#[derive(State, Clone, Default)]
pub(super) struct Spying {
    /// When it comes on and when it goes off, if it is to.
    shift: Option<(Tick, Tick)>,
    jammed_until: Tick,
    is_on: bool,
    is_held_up: bool,
}

/// A message that turns an object's first `SpyVisionUpdate` on for a while.
#[derive(State, Clone)]
pub(super) struct StartSpying(Ticks);

/// A message that keeps all of an object's off for a while.
#[derive(State, Clone)]
pub(super) struct JamSpying(pub(super) Ticks);

impl Module for SpyVisionUpdate {
    type State = Spying;
    type Own<'a> = &'a Flags<Status>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        self.number = setup.module::<Self>().map_or(0, |earlier| earlier.number + 1);
    }
}

impl SpyVisionUpdate {
    fn shift_from(&self, start: Tick) -> (Tick, Tick) {
        let is_timed = self.self_powered && self.self_powered_duration > Ticks(0);
        (start, if is_timed { start + self.self_powered_duration } else { Tick::NEVER })
    }
}

impl Upgradable for SpyVisionUpdate {
    fn trigger(&self) -> &Trigger {
        &self.trigger
    }

    fn starts_active(&self) -> bool {
        self.self_powered && !self.needs_upgrade
    }

    fn upgrade(&self, state: &mut Spying, _: Self::Own<'_>, cx: &mut Context<'_>) {
        if self.needs_upgrade || self.self_powered {
            state.shift = Some(self.shift_from(cx.tick()));
            cx.sleep(Sleep::NONE);
        }
    }
}

impl Update for SpyVisionUpdate {
    const STARTS_ASLEEP: bool = true;
    const WHILE_DISABLED: bool = true;

    fn update(&self, state: &mut Spying, flags: Self::Own<'_>, cx: &mut Context<'_>) -> Sleep {
        let now = cx.tick();
        let is_held_up = flags.has(status::DISABLED) || now < state.jammed_until;
        let has_recovered = std::mem::replace(&mut state.is_held_up, is_held_up) && !is_held_up;
        if state.shift.is_some_and(|(_, end)| now >= end || (has_recovered && self.self_powered)) {
            state.shift =
                self.self_powered.then(|| self.shift_from(now + self.self_powered_interval));
        }
        let is_on = !is_held_up && state.shift.is_some_and(|(start, _)| now >= start);
        if std::mem::replace(&mut state.is_on, is_on) != is_on {
            cx.defer(Spy {
                spy: cx.id(),
                number: self.number,
                kinds: is_on.then(|| self.spy_on_kindof.clone()),
            });
        }
        let moments =
            state.shift.into_iter().flat_map(<[Tick; 2]>::from).chain([state.jammed_until]);
        Sleep::Until(moments.filter(|&it| it > now).min().unwrap_or(Tick::NEVER))
    }
}

impl On<StartSpying> for SpyVisionUpdate {
    fn on(
        &self,
        state: &mut Spying,
        _: Self::Own<'_>,
        &StartSpying(lasts): &StartSpying,
        cx: &mut Context<'_>,
    ) {
        if self.number == 0 {
            (state.shift, state.is_on) =
                (Some((cx.tick(), cx.tick() + lasts.max(Ticks(2)))), false);
            cx.sleep(Sleep::NONE);
        }
    }
}

impl On<JamSpying> for SpyVisionUpdate {
    fn on(
        &self,
        state: &mut Spying,
        _: Self::Own<'_>,
        &JamSpying(lasts): &JamSpying,
        cx: &mut Context<'_>,
    ) {
        state.jammed_until = cx.tick() + lasts;
        cx.sleep(Sleep::NONE);
    }
}

impl On<DisabledChanged> for SpyVisionUpdate {
    fn on(&self, _: &mut Spying, _: Self::Own<'_>, _: &DisabledChanged, cx: &mut Context<'_>) {
        cx.sleep(Sleep::NONE);
    }
}

/// Its new owner has other enemies.
impl On<TeamChanged> for SpyVisionUpdate {
    fn on(&self, state: &mut Spying, _: Self::Own<'_>, _: &TeamChanged, cx: &mut Context<'_>) {
        if state.is_on {
            cx.defer(Spy {
                spy: cx.id(),
                number: self.number,
                kinds: Some(self.spy_on_kindof.clone()),
            });
        }
    }
}

/// Turns on the object's `SpyVisionUpdate`.
#[derive(Params)]
pub(super) struct SpyVisionSpecialPower {
    #[param(flatten)]
    terms: PowerTerms,
    /// For how long.
    base_duration: Ticks,
    /// What each of its riders adds to that.
    bonus_duration_per_captured: Ticks,
    /// The most that they make of it.
    max_duration: Ticks,
}

impl Module for SpyVisionSpecialPower {
    type State = ();
    type Own<'a> = Option<&'a RiderList>;
}

impl Castable for SpyVisionSpecialPower {
    fn terms(&self) -> &PowerTerms {
        &self.terms
    }

    fn cast(
        &self,
        (): &mut (),
        riders: Option<&RiderList>,
        _: &Casting,
        cx: &mut Context<'_>,
    ) -> Reply {
        let bonus = riders.map(|it| {
            Ticks(self.bonus_duration_per_captured.0.saturating_mul(it.riders.len() as u32))
        });
        let lasts = bonus.map_or(self.base_duration, |bonus| {
            (self.base_duration + bonus).min(self.max_duration)
        });
        cx.send(cx.id(), StartSpying(lasts));
        Reply::Done
    }
}
