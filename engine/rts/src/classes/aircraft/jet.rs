//! `JetAIUpdate`: what it is, and when it goes home.

use std::sync::Arc;

use phalanx_core::prelude::*;
use phalanx_core::units::Percent;

use super::airfield_requests::{AirfieldAction, AirfieldRequest, Pending};
use super::home::HomeAirfield;
use crate::model::{
    AiKeys, Arsenal, Drive, Engagement, Errand, LockOn, LocomotorSet, MissOffset, Mission,
    MissionId, Motion, Progress, Shooter, UsesAirfield, WeaponCondition, damage,
};

/// How often a jet that is waiting for something looks again.
pub(super) const RECHECK_PERIOD: Ticks = Ticks(6);

/// Parks at an airfield, taxis and takes off when it is given an order, and comes back to rearm.
#[derive(Params)]
#[params(unused = "MinHeight ParkingOffset TakeoffDistForMaxLift")]
#[params(unused = "LockonCursor LockonInitialDist LockonFreq")]
#[params(unused = "LockonAngleSpin LockonBlinky")]
pub(super) struct JetAIUpdate {
    /// The wait at the start of the runway.
    pub(super) takeoff_pause: Ticks,
    /// How long it stays idle in the air. 0 is for ever.
    return_to_base_idle_time: Ticks,
    /// The share of its maximum health that it loses in a second, empty and with nowhere to land.
    #[param(via = Percent)]
    out_of_ammo_damage_per_second: f32,
    /// With No it is a helicopter, which goes straight up and down, and hovers when it is stopped.
    #[param(default = true)]
    pub(super) needs_runway: bool,
    /// Whether its space stays its own while it is away.
    #[param(default = true)]
    pub(super) keeps_parking_space_when_airborne: bool,
    /// The locomotor set that it attacks with.
    attack_locomotor_type: LocomotorSet,
    /// How long it keeps that afterwards.
    attack_locomotor_persist_time: Ticks,
    /// The locomotor set that it goes home with when it is empty.
    return_for_ammo_locomotor_type: LocomotorSet,
    /// While it attacks, shots at it go to a point this far along its heading.
    #[param(range = -1e6..=1e6)]
    sneaky_offset_when_attacking: f32,
    /// How long they go on doing so afterwards.
    attackers_miss_persist_time: Ticks,
    /// For how long someone must aim at it before anyone can fire.
    pub(super) lockon_time: Ticks,
    #[param(flatten)]
    _ai: AiKeys,
    #[param(skip)]
    pub(super) info: TemplateInfo,
}

/// What it knows of its template.
#[derive(Default)]
pub(super) struct TemplateInfo {
    arsenal: Option<Arc<Arsenal>>,
    pub(super) drive: Option<Drive>,
    pub(super) taxi_speed: f32,
}

#[derive(State, Clone, Copy, Default, PartialEq)]
pub(super) enum Phase {
    #[default]
    Flying,
    /// It wants to land, and has no space.
    #[state(name = "Homeless")]
    NoAirfield,
    Returning,
    Descending,
    RollingOut,
    TaxiingIn,
    /// It is in its space, where it stays at least until it is rearmed.
    Parked(Tick),
    TaxiingOut,
    Pausing(Tick),
    TakingOff,
}

impl Phase {
    pub(super) fn is_in_the_air(self) -> bool {
        matches!(self, Self::Flying | Self::NoAirfield | Self::Returning)
    }
}

#[derive(State, Clone, Default)]
pub(super) struct Flight {
    pub(super) phase: Phase,
    pub(super) home: Option<ObjectId>,
    /// Where its airfield is, or was.
    pub(super) site: Option<Vec2>,
    /// It holds the AI from when it turns for home until it is given an order.
    #[state(name = "ticket")]
    pub(super) mission_id: MissionId,
    /// Whether its last order was to go home.
    pub(super) is_recalled: bool,
    pub(super) pending: Option<Pending>,
    pub(super) speed: f32,
    idle_since: Option<Tick>,
    attacking_until: Tick,
    set: LocomotorSet,
}

#[derive(Parts)]
pub(super) struct JetParts<'a> {
    pub(super) errand: &'a mut Errand,
    pub(super) position: &'a mut Position,
    pub(super) heading: &'a mut Heading,
    pub(super) flags: &'a mut Flags<Status>,
    pub(super) health: Option<&'a Health>,
    pub(super) motion: Option<&'a mut Motion>,
    pub(super) engagement: Option<&'a Engagement>,
    pub(super) conditions: Option<&'a Flags<WeaponCondition>>,
    pub(super) miss_offset: Option<&'a mut MissOffset>,
    pub(super) lock_on: Option<&'a mut LockOn>,
}

impl Module for JetAIUpdate {
    type State = Flight;
    type Own<'a> = JetParts<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        let scale = setup.scale();
        let taxiing =
            Drive::all_of(setup, LocomotorSet::Taxiing).first().map(|drive| drive.healthy.speed);
        self.info = TemplateInfo {
            arsenal: Arsenal::of(setup),
            drive: Drive::of(setup),
            taxi_speed: taxiing
                .filter(|&speed| speed > 0.0)
                .unwrap_or(scale.per_second(5.0 * scale.cell)),
        };
        let offset = self.sneaky_offset_when_attacking;
        if offset != 0.0 {
            setup.set_part(MissOffset { offset, ..MissOffset::default() });
        }
        if self.lockon_time > Ticks(0) {
            setup.set_part(LockOn::default());
        }
        setup.set_facet(UsesAirfield);
        setup.wake_on::<Errand>();
        setup.wake_on::<Engagement>();
    }
}

impl Flight {
    pub(super) fn ask(&self, action: AirfieldAction, cx: &mut Context<'_>) {
        cx.defer(AirfieldRequest { jet: cx.id(), home: self.home, action });
    }
}

impl Update for JetAIUpdate {
    fn update(&self, flight: &mut Flight, mut own: JetParts<'_>, cx: &mut Context<'_>) -> Sleep {
        let base = flight.home.and_then(|home| HomeAirfield::of(home, cx));
        flight.site = base.as_ref().map(HomeAirfield::center).or(flight.site);
        if !flight.phase.is_in_the_air() {
            return self.on_the_ground(flight, base, own, cx);
        }
        let is_empty = self.is_empty(&own);
        self.select_locomotor_set(flight, is_empty, &mut own, cx);
        let JetParts { errand, position: at, health, engagement, .. } = &mut own;
        if flight.phase != Phase::Flying && errand.progress(flight.mission_id) == Progress::Over {
            flight.phase = Phase::Flying;
        }
        if flight.phase == Phase::Flying && !is_empty && !flight.is_recalled {
            let is_fighting = engagement.is_some_and(Engagement::is_engaged);
            if let Some(sleep) = self.loiter(flight, errand.is_idle(), is_fighting, cx.tick()) {
                return sleep;
            }
        }
        match base.filter(|base| base.accepts(cx)) {
            Some(base) => self.approach(flight, &base, own, cx),
            None => {
                if flight.phase == Phase::NoAirfield {
                    return self.wait_for_airfield(flight, is_empty, *health, errand, cx);
                }
                let to = flight.site.filter(|_| is_empty).unwrap_or(at.xy());
                flight.mission_id = errand.begin(Mission::Reach { to, within: 0.0 }, cx);
                flight.phase = Phase::NoAirfield;
                flight.ask(AirfieldAction::Space(None), cx);
                cx.finish_order();
                Sleep::NONE
            }
        }
    }
}

impl JetAIUpdate {
    pub(super) fn is_empty(&self, JetParts { engagement, conditions, .. }: &JetParts<'_>) -> bool {
        let armed = self.info.arsenal.as_deref().zip(*engagement);
        armed.is_some_and(|(arsenal, engagement)| arsenal.needs_rearming(*conditions, engagement))
    }

    pub(super) fn can_hurt(&self, target: &Seen<'_>, own: &JetParts<'_>, cx: &Context) -> bool {
        let JetParts { engagement, conditions, flags, .. } = own;
        let position = own.position.0;
        self.info.arsenal.as_deref().zip(*engagement).is_some_and(|(arsenal, engagement)| {
            let shooter = Shooter::new(position, *conditions, engagement, flags, cx);
            arsenal.assess(&shooter, target, true, true).is_some()
        })
    }

    /// How long it can go on as it is. `None` says that it has been idle for too long.
    fn loiter(
        &self,
        flight: &mut Flight,
        is_idle: bool,
        is_fighting: bool,
        now: Tick,
    ) -> Option<Sleep> {
        let is_timed = is_idle && self.return_to_base_idle_time > Ticks(0);
        flight.idle_since = is_timed.then(|| flight.idle_since.unwrap_or(now));
        let idle_until =
            flight.idle_since.map_or(Tick::NEVER, |it| it + self.return_to_base_idle_time);
        let is_busy = is_fighting || flight.set != LocomotorSet::Normal;
        (now < idle_until)
            .then(|| Sleep::Until(if is_busy { now + RECHECK_PERIOD } else { idle_until }))
    }

    fn select_locomotor_set(
        &self,
        flight: &mut Flight,
        is_empty: bool,
        own: &mut JetParts<'_>,
        cx: &mut Context,
    ) {
        let JetParts { motion, engagement, miss_offset, .. } = own;
        if engagement.is_some_and(Engagement::is_engaged) && !is_empty {
            flight.attacking_until =
                cx.tick() + self.attack_locomotor_persist_time + RECHECK_PERIOD;
            if let Some(miss_offset) = miss_offset {
                miss_offset.until =
                    Some(cx.tick() + self.attackers_miss_persist_time + RECHECK_PERIOD);
            }
        }
        let set = match () {
            () if cx.tick() < flight.attacking_until => self.attack_locomotor_type,
            () if is_empty => self.return_for_ammo_locomotor_type,
            () => LocomotorSet::Normal,
        };
        if let Some(motion) = motion.as_deref_mut().filter(|_| flight.set != set) {
            flight.set = set;
            motion.use_set(set);
            cx.signal::<Motion>();
        }
    }

    /// No airfield has room. Only a jet that is empty waits for one, and is the worse for it.
    fn wait_for_airfield(
        &self,
        flight: &mut Flight,
        is_empty: bool,
        health: Option<&Health>,
        errand: &mut Errand,
        cx: &mut Context<'_>,
    ) -> Sleep {
        if !is_empty {
            errand.end(flight.mission_id, cx);
            *flight = Flight { set: flight.set, site: flight.site, ..Flight::default() };
            return Sleep::NONE;
        }
        if cx.tick().0.wrapping_add(cx.id().index()).is_multiple_of(RECHECK_PERIOD.0) {
            flight.ask(AirfieldAction::Space(None), cx);
        }
        let share = cx.content().scale().per_second(self.out_of_ammo_damage_per_second);
        if let Some(health) = health.filter(|_| share > 0.0) {
            cx.send(cx.id(), Hit::new(health.max * share, damage::UNRESISTABLE));
        }
        Sleep::NONE
    }
}
