//! `HijackerUpdate`.

use phalanx_core::Veterancy;
use phalanx_core::prelude::*;

use crate::model::{Embark, Hijacked, Ladder, ResetAi, RidesAlong, StartAs, is_aloft, status};

/// What keeps it out of harm's way.
const HIDDEN: [Id<Status>; 7] = [
    status::ENCLOSED,
    status::CONTAINED,
    status::HELD,
    status::NO_ATTACK,
    status::NO_COLLISIONS,
    status::UNSELECTABLE,
    status::INVULNERABLE,
];
/// How often the two even out their ranks.
const PERIOD: u32 = 8;

/// Stays with a vehicle that it has hijacked, if that has an `EjectPilotDie`. Both keep the higher of
/// their ranks. Once the vehicle is removed, it stands where that was.
#[derive(Params)]
#[params(unused = "AttachToTargetBone")]
pub(super) struct HijackerUpdate {
    /// What it comes down in, if that was in the air.
    parachute_name: Option<TemplateId>,
}

impl Module for HijackerUpdate {
    /// The vehicle.
    type State = Option<ObjectId>;
    type Own<'a> = (&'a mut Position, &'a mut Flags<Status>);

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.set_facet(RidesAlong);
    }
}

impl On<Hijacked> for HijackerUpdate {
    fn on(
        &self,
        vehicle: &mut Option<ObjectId>,
        (_, flags): Self::Own<'_>,
        taken: &Hijacked,
        cx: &mut Context<'_>,
    ) {
        *vehicle = Some(taken.0);
        flags.extend(HIDDEN);
        cx.defer(ShareRank([cx.id(), taken.0]));
        cx.sleep(Sleep::NONE);
    }
}

impl Update for HijackerUpdate {
    const STARTS_ASLEEP: bool = true;
    const WHILE_DISABLED: bool = true;

    fn update(
        &self,
        vehicle: &mut Option<ObjectId>,
        (at, flags): Self::Own<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        let Some(id) = *vehicle else { return Sleep::Forever };
        if let Some(seen) = cx.world().object(id) {
            at.0 = seen.position();
            if cx.tick().0.wrapping_add(id.index()).is_multiple_of(PERIOD) {
                cx.defer(ShareRank([cx.id(), id]));
            }
            return Sleep::NONE;
        }
        *vehicle = None;
        HIDDEN.into_iter().for_each(|flag| flags.remove(flag));
        cx.send(cx.id(), ResetAi);
        if let Some(parachute) = self.parachute_name.filter(|_| is_aloft(cx.world(), at.0)) {
            cx.spawn(parachute, at.0);
        }
        Sleep::Forever
    }
}

impl On<Spawned> for HijackerUpdate {
    fn on(
        &self,
        _: &mut Option<ObjectId>,
        _: Self::Own<'_>,
        parachute: &Spawned,
        cx: &mut Context<'_>,
    ) {
        cx.defer(Embark { host: parachute.id, rider: cx.id() });
    }
}

#[derive(State, Clone)]
pub(super) struct ShareRank([ObjectId; 2]);

impl Effect for ShareRank {
    fn apply(&self, simulation: &mut Simulation) {
        let [a, b] =
            self.0.map(|id| simulation.get::<Veterancy>(id).copied().unwrap_or_default().0);
        let ladder = Ladder::of(simulation.content());
        if a != b {
            simulation
                .send(self.0, StartAs(if ladder.level(a) > ladder.level(b) { a } else { b }))
                .ok();
        }
    }
}
