//! `BaseRegenerateUpdate`.

use phalanx_core::prelude::*;

use crate::model::{GameData, damage, status};

/// Heals a finished structure ten times a second, at the rate and after the delay in `GameData`.
#[derive(Params)]
pub(super) struct BaseRegenerateUpdate {
    /// Of its maximum health, in each step.
    #[param(skip)]
    share: f32,
    #[param(skip)]
    step: Ticks,
    #[param(skip)]
    delay: Ticks,
}

impl Module for BaseRegenerateUpdate {
    type State = ();
    type Own<'a> = (Option<&'a Health>, &'a Flags<Status>);

    fn install(&mut self, setup: &mut Setup<'_>) {
        let (scale, game) = (setup.scale(), setup.globals::<GameData>());
        self.step = scale.milliseconds(100);
        self.share =
            scale.per_second(game.0.base_regen_health_percent_per_second) * self.step.0 as f32;
        self.delay = game.0.base_regen_delay.unwrap_or(scale.milliseconds(3000));
    }
}

impl Damage for BaseRegenerateUpdate {
    fn damaged(&self, (): &mut (), _: Self::Own<'_>, wound: &Wound, cx: &mut Context<'_>) {
        if wound.impact.damage() > 0.0 {
            cx.sleep(Sleep::For(self.delay));
        }
    }
}

impl Update for BaseRegenerateUpdate {
    fn update(&self, (): &mut (), (health, flags): Self::Own<'_>, cx: &mut Context<'_>) -> Sleep {
        let hurt = health.filter(|health| health.current < health.max && self.share > 0.0);
        let Some(health) = hurt else { return Sleep::Forever };
        if !flags.has(status::UNDER_CONSTRUCTION) && !flags.has(status::SOLD) {
            cx.send(cx.id(), Hit::new(health.max * self.share, damage::HEALING));
        }
        Sleep::For(self.step)
    }
}
