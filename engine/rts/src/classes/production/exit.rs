//! How a new unit leaves whatever made it.

use phalanx_core::math;
use phalanx_core::prelude::*;

use crate::model::{
    Departure, Exit, Gather, Motion, Move, SendOff, SetRally, hauls, park_new, refusal, serial,
    status,
};

/// Successive multiples of this angle spread evenly round a circle.
const GOLDEN_ANGLE: f32 = 2.399_963;

/// What an exit remembers.
#[derive(State, Clone, Default)]
pub(super) struct Doorway {
    rally: Option<Vec2>,
    clear_at: Tick,
    passed: u32,
}

impl Part for Doorway {}

impl Doorway {
    pub(super) fn is_clear(&self, now: Tick) -> bool {
        now >= self.clear_at
    }
}

/// The implicit module that keeps the rally point of an exit.
pub(super) struct Gate;

impl Module for Gate {
    type State = ();
    type Own<'a> = &'a mut Doorway;
}

impl Obey<SetRally> for Gate {
    fn obey(&self, (): &mut (), doorway: &mut Doorway, to: &SetRally, _: &mut Context) -> Reply {
        if !to.to.is_finite() {
            return Reply::Refused(refusal::NO_SUCH_PLACE);
        }
        doorway.rally = Some(to.to);
        Reply::Done
    }
}

impl Effect for SendOff {
    fn apply(&self, simulation: &mut Simulation) {
        self.carry_out(simulation);
    }
}

impl SendOff {
    fn carry_out(self, simulation: &mut Simulation) -> Option<()> {
        let Self { maker, unit } = self;
        let (now, (at, heading)) = (simulation.tick(), serial::pose(simulation, maker)?);
        let (template, radius) =
            (simulation.template_of(maker)?, simulation.template_of(unit)?.radius());
        let exit = *template.facet::<Exit>()?;
        let outside = at.truncate() + heading.rotate(exit.outside(template, radius));
        let post_distance = template.radius() / 2.0;

        let doorway = simulation.get_mut::<Doorway>(maker)?;
        doorway.passed = doorway.passed.saturating_add(1);
        if doorway.passed >= exit.burst {
            doorway.clear_at = now + exit.delay;
        }
        let Doorway { rally, passed, .. } = *doorway;

        if exit.departure == Departure::Stay {
            let post = math::direction(passed as f32 * GOLDEN_ANGLE) * post_distance;
            serial::put(simulation, unit, at + post.extend(0.0));
            serial::set(simulation, unit, status::HELD, true);
            return Some(());
        }
        if exit.departure == Departure::Park && park_new(simulation, maker, unit) {
            return Some(());
        }
        simulation.get::<Motion>(unit)?;
        let gathers = exit.departure == Departure::Gather && hauls(simulation, unit);
        for to in [Some(outside), rally].into_iter().flatten() {
            serial::enjoin(simulation, unit, Move { to });
        }
        if gathers {
            serial::enjoin(simulation, unit, Gather);
        }
        Some(())
    }
}

impl Exit {
    pub(crate) fn install(self, setup: &mut Setup<'_>) {
        if setup.facet::<Self>().is_none() {
            setup.attach("Gate", Gate);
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
