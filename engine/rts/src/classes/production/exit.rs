//! How a new unit leaves whatever made it.

use std::f32::consts::TAU;

use phalanx_core::math;
use phalanx_core::prelude::*;

use crate::model::{
    Departure, Exit, Gather, GoToRally, LeaveByExit, LendStealth, Motion, Move, SetRally,
    SpawnCount, cruise_height, is_harvester, park_new, refusal, serial, status,
};
use crate::paths::Places;

/// Successive multiples of this angle spread evenly round a circle.
const GOLDEN_ANGLE: f32 = 2.399_963;

/// What an exit remembers.
#[derive(State, Clone, Default)]
#[state(name = "Doorway")]
pub(super) struct ExitState {
    rally: Option<Vec2>,
    clear_at: Tick,
    passed: u32,
    /// Who was last put at each post.
    posts: Vec<Option<ObjectId>>,
}

impl Part for ExitState {}

impl ExitState {
    pub(super) fn is_clear(&self, now: Tick) -> bool {
        now >= self.clear_at
    }
}

/// The implicit module that keeps the rally point of an exit.
pub(super) struct RallyPoint;

impl Module for RallyPoint {
    type State = ();
    type Own<'a> = &'a mut ExitState;
}

impl Obey<SetRally> for RallyPoint {
    fn obey(
        &self,
        (): &mut (),
        exit_state: &mut ExitState,
        to: &SetRally,
        _: &mut Context,
    ) -> Reply {
        if !to.to.is_finite() {
            return Reply::Refused(refusal::NO_SUCH_PLACE);
        }
        exit_state.rally = Some(to.to);
        Reply::Done
    }
}

impl Effect for LeaveByExit {
    fn apply(&self, simulation: &mut Simulation) {
        self.carry_out(simulation);
    }
}

impl LeaveByExit {
    fn carry_out(self, simulation: &mut Simulation) -> Option<()> {
        let Self { maker, unit } = self;
        let (now, (at, heading)) = (simulation.tick(), serial::pose(simulation, maker)?);
        let (template, radius) =
            (simulation.template_of(maker)?, simulation.template_of(unit)?.radius());
        let exit = *template.facet::<Exit>()?;
        let outside = at.truncate() + heading.rotate(exit.outside(template, radius));
        let post_distance = template.radius() / 2.0;

        let exit_state = simulation.get_mut::<ExitState>(maker)?;
        exit_state.passed = exit_state.passed.saturating_add(1);
        if exit_state.passed >= exit.burst {
            exit_state.clear_at = now + exit.delay;
        }
        let ExitState { rally, passed, .. } = *exit_state;

        LendStealth { center: maker, visitor: unit, lasts: exit.lends_stealth }.apply(simulation);
        if exit.departure == Departure::Stay {
            let angle = exit.has_posts.then(|| take_post(simulation, maker, unit)).flatten();
            let post = math::direction(angle.unwrap_or(passed as f32 * GOLDEN_ANGLE))
                .rotate(heading)
                * post_distance;
            serial::set_position(simulation, unit, at + post.extend(0.0));
            serial::set(simulation, unit, status::HELD, true);
            return Some(());
        }
        if exit.departure == Departure::Park && park_new(simulation, maker, unit) {
            return Some(());
        }
        simulation.get::<Motion>(unit)?;
        let outside = step_outside(simulation, unit, at.truncate(), outside, rally)?;
        let gathers = exit.departure == Departure::Gather && is_harvester(simulation, unit);
        for to in [Some(outside), rally].into_iter().flatten() {
            serial::queue_order(simulation, unit, Move { to });
        }
        if gathers {
            serial::queue_order(simulation, unit, Gather);
        }
        Some(())
    }
}

/// Gives a unit the first free post, and tells its angle.
fn take_post(simulation: &mut Simulation, maker: ObjectId, unit: ObjectId) -> Option<f32> {
    let count = usize::from(serial::facet::<SpawnCount>(simulation, maker)?.count);
    let posts = &simulation.get::<ExitState>(maker)?.posts;
    let free = (0..count).find(|&it| {
        posts
            .get(it)
            .copied()
            .flatten()
            .is_none_or(|id| serial::living_owner(simulation, id).is_none())
    })?;
    let posts = &mut simulation.get_mut::<ExitState>(maker)?.posts;
    posts.resize(count, None);
    posts[free] = Some(unit);
    Some(TAU * free as f32 / count as f32)
}

/// The place to go to first for a unit that is made at `center`. If its door is shut in, or opens on
/// something that it cannot cross, it is put at another side at once.
fn step_outside(
    simulation: &mut Simulation,
    unit: ObjectId,
    center: Vec2,
    outside: Vec2,
    rally: Option<Vec2>,
) -> Option<Vec2> {
    let (door, team) = (serial::pose(simulation, unit)?.0, *simulation.get(unit)?);
    let (template, world) = (simulation.template_of(unit)?.id(), simulation.view());
    let template = world.content().template(template)?;
    let places = Places::of(world, template, team);
    let onward = rally.and_then(|rally| places.find(rally, rally));
    let leads_on = |at| onward.is_none_or(|onward| places.is_connected(at, onward));
    let found =
        places.find_where(outside, center, leads_on).or_else(|| places.find(outside, center));
    let Some(found) = found else { return Some(outside) };
    let at = door.truncate();
    if !(places.is_joined(center, at) && places.crosses(at) && places.is_joined(at, found))
        || found.distance(outside) > template.radius() + 2.0 * world.content().scale().cell
    {
        let place = found.extend(world.height(found) + cruise_height(template));
        serial::set_position(simulation, unit, place);
    }
    Some(found)
}

impl Exit {
    pub(super) fn install(self, setup: &mut Setup<'_>) {
        if setup.facet::<Self>().is_none() {
            setup.attach("Gate", RallyPoint);
        }
        setup.set_facet(self);
    }

    /// The natural rally point, moved out if a unit of this radius would not be clear there.
    fn outside(&self, maker: &Template, radius: f32) -> Vec2 {
        let point = self.natural_rally_point;
        match maker.geometry().covers(point, radius) {
            true => {
                point.normalize_or(Vec2::X) * (maker.radius() + 2.0 * radius).max(point.length())
            }
            false => point,
        }
    }
}

impl Effect for GoToRally {
    fn apply(&self, simulation: &mut Simulation) {
        let rally = simulation.get::<ExitState>(self.from).and_then(|it| it.rally);
        if let Some(to) = rally.filter(|_| simulation.get::<Motion>(self.unit).is_some()) {
            serial::queue_order(simulation, self.unit, Move { to });
        }
    }
}
