//! `Projectile`.

use phalanx_content::Diagnostic;
use phalanx_core::descriptor::{Arguments, Operand};
use phalanx_core::prelude::*;
use phalanx_core::units::PerSecond;

use super::signals::{Finished, locate, projectile_end};

/// Flies in an arc, announces `ProjectileEnd` and is removed. It follows its target for as long as
/// that is there, and takes the time that the distance at launch asks for.
#[derive(Params)]
pub(super) struct Projectile {
    /// The object to fly at. The default is `$target`.
    #[param(default = Operand::argument("target"))]
    target: Operand,
    /// The place to fly to when there is no such object. The default is `$point`.
    #[param(default = Operand::argument("point"))]
    to: Operand,
    /// In distance a second, along the straight line.
    #[param(via = PerSecond)]
    speed: f32,
    /// How far the middle of the arc is above that line.
    arc_height: f32,
}

#[derive(State, Clone, Default)]
pub(super) struct Flight {
    from: Vec3,
    to: Vec3,
    target: Option<ObjectId>,
    flown: u32,
    duration: u32,
}

impl Module for Projectile {
    type State = Flight;
    type Own<'a> = (&'a mut Position, &'a mut Heading, &'a Arguments);

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.leave_grid();
        self.target.check(setup);
        self.to.check(setup);
        if self.speed <= 0.0 {
            let message = format!("the Projectile of `{}` needs a `Speed` above 0", setup.name());
            setup.diagnose(Diagnostic::error(message));
        }
    }
}

impl Create for Projectile {
    fn create(
        &self,
        flight: &mut Flight,
        (at, heading, arguments): Self::Own<'_>,
        cx: &mut Context<'_>,
    ) {
        let (from, target) = (at.0, self.target.evaluate(arguments));
        let to = locate(&target, cx.world())
            .or_else(|| locate(&self.to.evaluate(arguments), cx.world()));
        let to = to.filter(|&to| from.distance(to).is_finite()).unwrap_or(from);
        let duration = ((from.distance(to) / self.speed).ceil() as u32).max(1);
        heading.0 = (to - from).truncate().normalize_or(heading.0);
        *flight = Flight { from, to, target: target.object(), flown: 0, duration };
    }
}

impl Update for Projectile {
    const STAGE: Stage = Stage::Physics;

    fn update(
        &self,
        flight: &mut Flight,
        (at, heading, _): Self::Own<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        if let Some(target) = flight.target.and_then(|id| cx.world().object(id)) {
            flight.to = target.center();
        }
        flight.flown = flight.flown.saturating_add(1);
        if flight.flown >= flight.duration {
            at.0 = flight.to;
            cx.announce(projectile_end(flight.target, flight.to));
            cx.send(cx.id(), Finished);
            return Sleep::Forever;
        }
        let share = flight.flown as f32 / flight.duration as f32;
        let lift = self.arc_height * (4.0 * share * (1.0 - share));
        at.0 = flight.from.lerp(flight.to, share) + Vec3::Z * lift;
        heading.0 = (flight.to - at.0).truncate().normalize_or(heading.0);
        Sleep::NONE
    }
}

impl On<Finished> for Projectile {
    fn on(&self, _: &mut Flight, _: Self::Own<'_>, _: &Finished, cx: &mut Context<'_>) {
        cx.remove();
    }
}
