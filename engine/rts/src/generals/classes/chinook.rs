//! `ChinookAIUpdate`.

use phalanx_core::prelude::*;
use phalanx_core::units::PerSecond;

use super::ropes::RappelStep;
use crate::classes::SupplyTruckAIUpdate;
use crate::generals::names::CHINOOK_SUPPLY_UPGRADE;
use crate::model::{
    CombatDrop, Drive, DropBoxes, Errand, Evacuate, GameData, LandsForRiders, Mission, MissionId,
    Motion, PASS_ON, Progress, RiderList, Target, Unload, is_aloft, kind, refusal, status,
};
use crate::paths::{free_place, nearest_open};

/// The most ropes that it may have.
const MOST_ROPES: u32 = 64;

/// A helicopter that gathers supplies while it has no riders, lands for them to get in and out, and
/// lets them down on ropes.
#[derive(Params)]
#[params(unused = "RopeName RopeWidth RopeColor RopeWobbleLen RopeWobbleAmplitude RopeWobbleRate")]
#[params(unused = "RotorWashParticleSystem")]
pub(super) struct ChinookAIUpdate {
    #[param(flatten)]
    hauling: SupplyTruckAIUpdate,
    /// How many riders can start down at once.
    #[param(default = 4, range = 1..=MOST_ROPES)]
    num_ropes: u32,
    /// The least time between two riders on one rope.
    per_rope_delay_min: Ticks,
    /// The most time between two riders on one rope.
    per_rope_delay_max: Ticks,
    /// How fast they descend. The default is 32.
    #[param(via = PerSecond)]
    rappel_speed: Option<f32>,
    /// How far above a building it hovers, at least.
    #[param(default = 30.0, range = ..=1e6)]
    min_drop_height: f32,
    /// Whether nobody starts down until the ropes have fallen.
    #[param(default = true)]
    wait_for_ropes_to_drop: bool,
    /// How far above the ground they end.
    rope_final_height: f32,
    /// The fastest that they fall. The default is endless.
    #[param(via = PerSecond)]
    rope_drop_speed: Option<f32>,
    #[param(skip)]
    gravity: f32,
    #[param(skip)]
    climb: f32,
}

#[derive(State, Clone, Default)]
#[state(name = "Manoeuvre")]
pub(super) struct ChinookState {
    #[state(name = "ticket")]
    mission_id: MissionId,
    step: Step,
}

#[derive(State, Clone, Default, PartialEq)]
enum Step {
    #[default]
    Flying,
    /// It is on its way down, or on the ground.
    Landing,
    /// It is on its way to a drop, which may be on a building.
    Approaching(Option<ObjectId>),
    /// With when each rope is next free.
    Dropping(Option<ObjectId>, Vec<Tick>),
}

#[derive(Parts)]
pub(super) struct ChinookParts<'a> {
    errand: &'a mut Errand,
    position: &'a mut Position,
    flags: &'a mut Flags<Status>,
    rider_list: Option<&'a mut RiderList>,
}

impl Module for ChinookAIUpdate {
    type State = ChinookState;
    type Own<'a> = ChinookParts<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        let usual = setup.scale().per_second(32.0);
        self.rappel_speed = Some(self.rappel_speed.filter(|&speed| speed > 0.0).unwrap_or(usual));
        self.climb = Drive::of(setup).map_or(0.0, |drive| drive.healthy.speed / 2.0).max(usual);
        self.gravity = setup.globals::<GameData>().gravity(setup.scale()).abs().max(1e-3);
        setup.set_facet(LandsForRiders);
        setup.wake_on::<Errand>();
        setup.wake_on::<RiderList>();
        self.hauling.attach(CHINOOK_SUPPLY_UPGRADE, false, setup);
    }
}

impl ChinookAIUpdate {
    /// How long riders wait for ropes that fall from a height.
    fn rope_time(&self, height: f32) -> Ticks {
        let length = if self.wait_for_ropes_to_drop {
            (height - self.rope_final_height).max(0.0)
        } else {
            0.0
        };
        let free = (2.0 * length * self.gravity).sqrt();
        let top = self.rope_drop_speed.filter(|&it| it > 0.0).map_or(free, |it| it.min(free));
        // It speeds up for some of the way, and keeps its top speed for the rest.
        Ticks((top / (2.0 * self.gravity) + length / top) as u32)
    }
}

impl ChinookState {
    /// Makes for ground that its riders can stand on.
    fn land(
        &mut self,
        errand: &mut Errand,
        at: Vec2,
        rider_list: &RiderList,
        cx: &mut Context<'_>,
    ) {
        let world = cx.world();
        let rider = rider_list.riders.iter().find_map(|rider| world.object(rider.id));
        let spot = rider.and_then(|rider| nearest_open(world, rider.template(), at));
        let to = spot.filter(|&spot| spot != at);
        let mission = to.map_or(Mission::Wait, |to| Mission::Reach { to, within: 0.0 });
        *self = Self { mission_id: errand.begin(mission, cx), step: Step::Landing };
    }

    fn fly_on(
        &mut self,
        errand: &mut Errand,
        flags: &mut Flags<Status>,
        cx: &mut Context,
    ) -> Sleep {
        errand.end(self.mission_id, cx);
        self.step = Step::Flying;
        flags.remove(status::HELD);
        cx.signal::<Motion>();
        Sleep::Forever
    }
}

impl Update for ChinookAIUpdate {
    const STARTS_ASLEEP: bool = true;

    fn update(
        &self,
        state: &mut ChinookState,
        own: ChinookParts<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        let (
            ChinookParts { errand, position: at, flags, rider_list: Some(rider_list) },
            world,
            now,
        ) = (own, cx.world(), cx.tick())
        else {
            return Sleep::Forever;
        };
        let is_wanted = now < rider_list.landing_wanted_until
            || rider_list.riders.iter().any(|it| it.is_leaving);
        let progress = errand.progress(state.mission_id);
        match &mut state.step {
            Step::Flying if now >= rider_list.landing_wanted_until => return Sleep::Forever,
            // It finishes an order first.
            Step::Flying if flags.has(status::BUSY) => {}
            Step::Flying => state.land(errand, at.xy(), rider_list, cx),
            Step::Landing | Step::Approaching(_) if progress == Progress::Underway => {
                return Sleep::Forever;
            }
            Step::Landing if progress == Progress::Over || !is_wanted => {
                rider_list.landing_wanted_until = now;
                rider_list.riders.iter_mut().for_each(|rider| rider.is_leaving = false);
                return state.fly_on(errand, flags, cx);
            }
            Step::Landing => {
                at.0.z = world.height(at.xy()).max(at.0.z - self.climb);
                flags.insert(status::HELD);
                flags.set(status::AIRBORNE_TARGET, is_aloft(world, at.0));
            }
            Step::Approaching(_) if progress != Progress::Done => {
                return state.fly_on(errand, flags, cx);
            }
            &mut Step::Approaching(building) => {
                flags.insert(status::HELD);
                let roof = building.and_then(|id| world.object(id));
                let roof = roof.map(|it| it.position().z + it.template().geometry().height);
                let lowest = roof.unwrap_or(world.height(at.xy())) + self.min_drop_height;
                at.0.z = at.0.z.max(lowest.min(at.0.z + self.climb));
                if at.0.z >= lowest {
                    cx.send(cx.id(), DropBoxes);
                    let down_at = now + self.rope_time(at.0.z - world.height(at.xy()));
                    let ropes = vec![down_at; self.num_ropes as usize];
                    state.step = Step::Dropping(building, ropes);
                }
            }
            Step::Dropping(building, ropes) => {
                // Whoever is on a rope is let down, even if another order has come.
                let starting = match progress {
                    Progress::Over => Vec::new(),
                    _ => waiting(rider_list, world).collect(),
                };
                if starting.is_empty() && !rider_list.riders.iter().any(|rider| rider.is_on_rope) {
                    return state.fly_on(errand, flags, cx);
                }
                let free = (0..).zip(ropes).filter(|(_, free_at)| now >= **free_at);
                let start = |((rope, free_at), rider): ((u32, &mut Tick), ObjectId)| {
                    *free_at =
                        now + cx.random().ticks(self.per_rope_delay_min, self.per_rope_delay_max);
                    (rope, rider)
                };
                let starting = free.zip(starting).map(start).collect();
                let speed = self.rappel_speed.unwrap_or_default();
                cx.defer(RappelStep { host: cx.id(), building: *building, starting, speed });
            }
        }
        Sleep::NONE
    }
}

/// The riders who have yet to start down a rope.
fn waiting(rider_list: &RiderList, world: View<'_>) -> impl Iterator<Item = ObjectId> {
    let inside = rider_list.riders.iter().filter(|rider| !rider.is_on_rope).map(|rider| rider.id);
    inside.filter(move |&id| world.object(id).is_some_and(|it| it.is(kind::CAN_RAPPEL)))
}

impl Obey<Evacuate> for ChinookAIUpdate {
    fn obey(
        &self,
        state: &mut ChinookState,
        own: ChinookParts<'_>,
        _: &Evacuate,
        cx: &mut Context,
    ) -> Reply {
        let ChinookParts { errand, position: at, rider_list, .. } = own;
        let Some(rider_list) = rider_list.filter(|rider_list| !rider_list.riders.is_empty()) else {
            return PASS_ON;
        };
        if matches!(state.step, Step::Dropping(..)) {
            return Reply::Refused(refusal::RIDERS_ON_ROPES);
        }
        // It must not take off again before the riders have been told.
        rider_list.landing_wanted_until = rider_list.landing_wanted_until.max(cx.tick() + Ticks(1));
        cx.defer(Unload::Evacuate(cx.id()));
        state.land(errand, at.xy(), rider_list, cx);
        Reply::Begun
    }
}

impl Obey<CombatDrop> for ChinookAIUpdate {
    fn obey(
        &self,
        state: &mut ChinookState,
        own: ChinookParts<'_>,
        order: &CombatDrop,
        cx: &mut Context,
    ) -> Reply {
        let (ChinookParts { errand, position: at, flags, rider_list }, world) = (own, cx.world());
        let first =
            rider_list.and_then(|rider_list| world.object(waiting(rider_list, world).next()?));
        let Some(first) = first else { return Reply::Refused(refusal::NO_RIDER_CAN_RAPPEL) };
        if matches!(state.step, Step::Dropping(..)) {
            return Reply::Refused(refusal::RIDERS_ON_ROPES);
        }
        let (to, building) = match order.target {
            Target::Caster => (at.xy(), None),
            Target::Point(to) => (to, None),
            Target::Object(id) => match world.object(id).filter(Seen::is_alive) {
                Some(it) => (it.position().truncate(), Some(id).filter(|_| it.is(kind::STRUCTURE))),
                None => return Reply::Refused(refusal::NO_SUCH_TARGET),
            },
        };
        let ground = || free_place(world, first.template(), cx.team(), to, to);
        let Some(to) = building.map(|_| to).or_else(ground) else {
            return Reply::Refused(refusal::NO_GROUND_FOR_RIDERS);
        };
        flags.remove(status::HELD);
        let mission_id = errand.begin(Mission::Reach { to, within: 0.0 }, cx);
        *state = ChinookState { mission_id, step: Step::Approaching(building) };
        Reply::Begun
    }
}
