//! `LeafletDropBehavior`.

use phalanx_core::prelude::*;

use crate::model::{SetTimedFlag, kind};

/// Disables enemy infantry and vehicles around it once: after a delay, or as it dies.
#[derive(Params)]
#[params(unused = "LeafletFXParticleSystem")]
pub(super) struct LeafletDropBehavior {
    /// The time from its creation until it acts.
    delay: Ticks,
    /// How far it reaches, seen from above.
    #[param(default = 60.0)]
    affect_radius: f32,
    /// For how long it disables.
    disabled_duration: Ticks,
}

impl Module for LeafletDropBehavior {
    /// Whether it has acted.
    type State = bool;
    type Own<'a> = &'a Position;
}

impl Create for LeafletDropBehavior {
    fn create(&self, _: &mut bool, _: &Position, cx: &mut Context<'_>) {
        cx.sleep(Sleep::For(self.delay));
    }
}

impl Update for LeafletDropBehavior {
    const STARTS_ASLEEP: bool = true;

    fn update(&self, acted: &mut bool, at: &Position, cx: &mut Context<'_>) -> Sleep {
        if !std::mem::replace(acted, true) {
            let enemies = cx.world().near(at.xy(), self.affect_radius).enemies_of(cx.team());
            for unit in enemies.iter().filter(|it| it.is(kind::INFANTRY) || it.is(kind::VEHICLE)) {
                cx.defer(SetTimedFlag::jam(unit.id(), self.disabled_duration));
            }
        }
        Sleep::Forever
    }
}

impl On<Death> for LeafletDropBehavior {
    fn on(&self, acted: &mut bool, at: &Position, _: &Death, cx: &mut Context<'_>) {
        self.update(acted, at, cx);
    }
}
