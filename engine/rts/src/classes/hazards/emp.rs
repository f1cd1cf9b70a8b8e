//! `EMPUpdate`.

use phalanx_core::prelude::*;

use crate::model::{Affects, Keys, SetTimedFlag, kind, status};

/// Disables the vehicles and structures around it once, and brings down aircraft in flight that
/// are not EMP_HARDENED. It then dies.
#[derive(Params)]
#[params(
    unused = "StartScale TargetScaleMin TargetScaleMax StartColor EndColor SparksPerCubicFoot"
)]
#[params(unused = "DisableFXParticleSystem VictimRequiredKindOf VictimForbiddenKindOf")]
pub(super) struct EMPUpdate {
    /// How long until the pulse.
    start_fade_time: Ticks,
    /// How long until it dies.
    lifetime: Ticks,
    /// How far the pulse reaches, to an object's bounding sphere.
    #[param(default = 200.0)]
    effect_radius: f32,
    /// For how long it disables.
    disabled_duration: Ticks,
    /// With ALLIES it spares their vehicles on the ground. Any other name does nothing.
    does_not_affect: Keys<Affects>,
    /// Whether it spares its owner's structures.
    does_not_affect_my_own_buildings: bool,
}

impl EMPUpdate {
    fn affects(&self, object: &Seen<'_>, cx: &Context<'_>) -> bool {
        let is_spared = self.does_not_affect.has(Affects::Allies)
            && cx.world().relation(cx.team(), object) == Relation::Ally
            && !object.is(kind::STRUCTURE)
            && !object.has(status::AIRBORNE_TARGET);
        let is_spared_building =
            self.does_not_affect_my_own_buildings && object.team() == cx.team();
        !is_spared
            && (object.is(kind::VEHICLE) || (object.is(kind::STRUCTURE) && !is_spared_building))
    }
}

impl Module for EMPUpdate {
    /// Whether it has pulsed.
    type State = bool;
    type Own<'a> = &'a Position;
}

impl Create for EMPUpdate {
    fn create(&self, _: &mut bool, _: &Position, cx: &mut Context<'_>) {
        cx.sleep(Sleep::For(self.start_fade_time));
    }
}

impl Update for EMPUpdate {
    const STARTS_ASLEEP: bool = true;

    fn update(&self, pulsed: &mut bool, at: &Position, cx: &mut Context<'_>) -> Sleep {
        if std::mem::replace(pulsed, true) {
            cx.kill();
            return Sleep::Forever;
        }
        for victim in cx.world().around(at.0, self.effect_radius).living().iter() {
            if !self.affects(&victim, cx) {
                continue;
            }
            if !victim.has(status::AIRBORNE_TARGET) {
                cx.defer(SetTimedFlag::jam(victim.id(), self.disabled_duration));
            } else if !victim.is(kind::EMP_HARDENED) {
                cx.send(victim.id(), Hit::kill().by(Some(cx.id()), cx.team()));
            }
        }
        Sleep::For(Ticks(self.lifetime.0.saturating_sub(self.start_fade_time.0)))
    }
}
