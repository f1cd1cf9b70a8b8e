//! `ParachuteContain`.

use phalanx_core::prelude::*;
use phalanx_core::{Ground, Terrain};

use super::leaving::{disembark, is_bad_land};
use super::params::ContainParams;
use crate::model::{
    Boarding, CalledBy, Contain, Drive, DropZone, GameData, Hatch, LeaveByExit, RiderList, Seat,
    TrappedRiders, condition, damage, death_type, is_aloft, kind, refusal, riders, serial, status,
    structures_at,
};
use crate::paths::free_place;

/// Falls with one exposed rider, opens, drifts to clear ground and is killed there. Water, cliffs
/// and leaving the map kill the rider.
#[derive(Params)]
#[params(unused = "PitchRateMax RollRateMax LowAltitudeDamping ParachuteOpenSound")]
pub(super) struct ParachuteContain {
    #[param(flatten)]
    params: ContainParams,
    /// How far it falls before it opens.
    parachute_open_dist: f32,
    /// The share of its maximum health that the rider loses if the parachute dies aloft.
    #[param(via = phalanx_core::units::Percent, default = 0.5)]
    free_fall_damage_percent: f32,
    #[param(skip)]
    gravity: f32,
    #[param(skip)]
    drift: f32,
    #[param(skip)]
    sink: f32,
    /// Less than this above water, its rider drowns.
    #[param(default = 10.0)]
    kill_when_landing_in_water_slop: f32,
}

#[derive(State, Clone, Default)]
pub(super) struct Descent {
    speed: f32,
    fallen: f32,
    is_open: bool,
    zone: Option<Vec2>,
    caller: Option<ObjectId>,
}

#[derive(Parts)]
pub(super) struct ParachuteParts<'a> {
    rider_list: &'a RiderList,
    position: &'a mut Position,
    flags: &'a mut Flags<Status>,
    looks: &'a mut Flags<Condition>,
}

impl Module for ParachuteContain {
    type State = Descent;
    type Own<'a> = ParachuteParts<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        let (scale, drive) = (setup.scale(), Drive::of(setup));
        self.gravity = setup.globals::<GameData>().gravity(scale).abs().clamp(1e-3, 1e4);
        self.drift = drive.as_ref().map_or(0.0, |drive| drive.healthy.speed);
        let usual = scale.per_second(1.5 * scale.cell);
        self.sink = drive.and_then(|drive| drive.vertical_speed()).unwrap_or(usual);
        setup.set_facet(Hatch { trapped: TrappedRiders::Dropped, ..self.params.hatch() });
    }
}

impl Contain for ParachuteContain {
    fn admit(&self, boarding: &Boarding<'_>) -> Result<Seat, &'static str> {
        self.params.check(boarding, boarding.rider)?;
        let seat = Seat { exposed: true, armed: false };
        if boarding.aboard.is_empty() { Ok(seat) } else { Err(refusal::TARGET_FULL) }
    }
}

/// The place near another where its rider can stand.
fn clear_ground(rider_list: &RiderList, at: Vec2, cx: &Context<'_>) -> Vec2 {
    let rider = rider_list.riders.first().and_then(|rider| cx.content().template(rider.template));
    // A crate may be meant for a roof.
    let rider = rider.filter(|it| {
        !serial::is_kind(it, kind::CRATE) || structures_at(cx.world(), at).next().is_none()
    });
    rider.and_then(|rider| free_place(cx.world(), rider, cx.team(), at, at)).unwrap_or(at)
}

impl Update for ParachuteContain {
    // Before its locomotor and its physics, which it holds off.
    const STAGE: Stage = Stage::Ai;
    const WHILE_DISABLED: bool = true;

    fn update(
        &self,
        descent: &mut Descent,
        own: ParachuteParts<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        let (ParachuteParts { rider_list, position: at, flags, looks }, world) = (own, cx.world());
        if flags.has(status::CONTAINED) {
            return Sleep::NONE;
        }
        flags.extend([status::HELD, status::AIRBORNE_TARGET]);
        let was_open = descent.is_open;
        descent.is_open |= descent.fallen >= self.parachute_open_dist;
        if descent.fallen == 0.0 || descent.is_open != was_open {
            looks.set(condition::FREEFALL, !descent.is_open);
            looks.set(condition::PARACHUTING, descent.is_open);
            cx.defer(ParachuteEffect::Show(cx.id(), descent.is_open));
        }
        let mut to = at.xy();
        if descent.is_open {
            descent.speed = self.sink.max(descent.speed / 2.0);
            if !was_open || descent.zone.is_none() {
                descent.zone = Some(clear_ground(rider_list, descent.zone.unwrap_or(to), cx));
            }
            to += (descent.zone.unwrap_or(to) - to).clamp_length_max(self.drift);
        } else {
            descent.speed += self.gravity;
        }
        descent.fallen += descent.speed;
        at.0 = to.extend(world.height(to).max(at.0.z - descent.speed));
        let water = world.find::<dyn Terrain>().filter(|land| land.ground(to) == Ground::Water);
        let level = water.map(|land| land.water_level(to).unwrap_or(land.height(to)));
        let is_wet =
            level.is_some_and(|level| at.0.z - level < self.kill_when_landing_in_water_slop);
        if is_aloft(world, at.0) && !is_wet && !rider_list.riders.is_empty() {
            return Sleep::NONE;
        }
        cx.defer(ParachuteEffect::Land(cx.id()));
        if let Some((maker, rider)) = descent.caller.zip(rider_list.riders.first()) {
            cx.defer(LeaveByExit { maker, unit: rider.id });
        }
        Sleep::Forever
    }
}

impl On<DropZone> for ParachuteContain {
    fn on(
        &self,
        descent: &mut Descent,
        _: ParachuteParts<'_>,
        zone: &DropZone,
        _: &mut Context<'_>,
    ) {
        descent.zone = Some(zone.0).filter(|zone| zone.is_finite());
    }
}

impl Die for ParachuteContain {
    fn filter(&self) -> &DieFilter {
        &self.params.when
    }

    fn die(
        &self,
        _: &mut Descent,
        ParachuteParts { rider_list, flags, .. }: ParachuteParts<'_>,
        _: &Hit,
        cx: &mut Context<'_>,
    ) {
        flags.remove(status::HELD);
        let world = cx.world();
        for rider in rider_list.riders.iter().filter_map(|rider| world.object(rider.id)) {
            let most = rider.get::<Health>().map_or(0.0, |health| health.max);
            let hit = Hit::new(most * self.free_fall_damage_percent, damage::FALLING);
            cx.send(rider.id(), hit.dying(death_type::SPLATTED));
        }
    }
}

/// What a parachute does to its rider.
#[derive(State, Clone)]
#[state(name = "Canopy")]
pub(super) enum ParachuteEffect {
    Show(ObjectId, bool),
    Land(ObjectId),
}

impl Effect for ParachuteEffect {
    fn apply(&self, simulation: &mut Simulation) {
        match *self {
            Self::Show(parachute, is_open) => {
                for rider in riders(simulation, parachute) {
                    serial::set(simulation, rider, status::PARACHUTING, true);
                    serial::set(simulation, rider, status::AIRBORNE_TARGET, true);
                    serial::set(simulation, rider, condition::FREEFALL, !is_open);
                    serial::set(simulation, rider, condition::PARACHUTING, is_open);
                }
            }
            Self::Land(parachute) => {
                let Some((at, _)) = serial::pose(simulation, parachute) else { return };
                let world = simulation.view();
                let (at, is_fatal) =
                    (at.with_z(world.height(at.truncate())), is_bad_land(world, at.truncate()));
                let mut end = Hit::kill();
                if world
                    .find::<dyn Terrain>()
                    .is_some_and(|land| land.ground(at.truncate()) == Ground::Water)
                {
                    (end.damage_type, end.death_type) = (damage::WATER, death_type::FLOODED);
                }
                // Neither moves, so nothing else would find that they touch.
                let below: Vec<_> = structures_at(world, at.truncate()).map(|it| it.id()).collect();
                for rider in riders(simulation, parachute) {
                    disembark(simulation, rider, Some(at));
                    if is_fatal {
                        serial::send(simulation, rider, end);
                    }
                    below
                        .iter()
                        .for_each(|&other| serial::send(simulation, rider, Contact::with(other)));
                }
                serial::send(simulation, parachute, Hit::kill());
            }
        }
    }
}

impl On<CalledBy> for ParachuteContain {
    fn on(&self, descent: &mut Descent, _: ParachuteParts<'_>, by: &CalledBy, _: &mut Context<'_>) {
        descent.caller = Some(by.0);
    }
}
