//! `GrantStealthBehavior`.

use phalanx_core::prelude::*;

use crate::model::Cloak;

/// Gives stealth to the allies within a growing circle, and is then removed.
#[derive(Params)]
#[params(unused = "RadiusParticleSystemName")]
pub(super) struct GrantStealthBehavior {
    /// The first radius.
    start_radius: f32,
    /// The last radius.
    #[param(default = 200.0)]
    final_radius: f32,
    /// What is added in each tick.
    #[param(default = 10.0)]
    radius_grow_rate: f32,
    /// They must have one of these, if any are given.
    kind_of: Flags<Kind>,
}

impl Module for GrantStealthBehavior {
    /// How many ticks it has grown for.
    type State = u32;
    type Own<'a> = &'a Position;
}

impl Update for GrantStealthBehavior {
    fn update(&self, age: &mut u32, at: &Position, cx: &mut Context<'_>) -> Sleep {
        *age += 1;
        let grown = self.start_radius + self.radius_grow_rate * *age as f32;
        let is_last = grown >= self.final_radius || self.radius_grow_rate <= 0.0;
        let radius = if is_last { self.final_radius } else { grown };
        for ally in cx.world().near(at.xy(), radius).allies_of(cx.team()).living().iter() {
            if self.kind_of.is_empty() || ally.kinds().has_any(&self.kind_of) {
                cx.send(ally.id(), Cloak);
            }
        }
        if is_last {
            cx.remove();
        }
        Sleep::NONE
    }
}
