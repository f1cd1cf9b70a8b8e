//! `FireSpreadUpdate`.

use phalanx_core::prelude::*;

use super::flammable::{Flammable, Ignite};
use crate::model::{CreationList, Ignited, Origin, OriginParts, status};

/// While it burns, it now and then lights the nearest thing that can.
#[derive(Params)]
pub(super) struct FireSpreadUpdate {
    /// The least time between two tries.
    min_spread_delay: Ticks,
    /// The most time between two tries.
    max_spread_delay: Ticks,
    /// How far the fire leaps, between centres.
    spread_try_range: f32,
    /// Run with each try.
    #[param(key = "OCLEmbers")]
    embers: Option<Id<CreationList>>,
}

impl FireSpreadUpdate {
    fn wait(&self, cx: &mut Context<'_>) -> Sleep {
        Sleep::For(cx.random().ticks(self.min_spread_delay, self.max_spread_delay))
    }
}

impl Module for FireSpreadUpdate {
    type State = ();
    type Own<'a> = (&'a Position, &'a Flags<Status>, OriginParts<'a>);
}

impl On<Ignited> for FireSpreadUpdate {
    fn on(&self, (): &mut (), _: Self::Own<'_>, _: &Ignited, cx: &mut Context<'_>) {
        let wait = self.wait(cx);
        cx.sleep(wait);
    }
}

impl Update for FireSpreadUpdate {
    const STARTS_ASLEEP: bool = true;
    const WHILE_DEAD: bool = true;

    fn update(
        &self,
        (): &mut (),
        (at, flags, parts): Self::Own<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        if !flags.has(status::AFLAME) {
            return Sleep::Forever;
        }
        Origin::new(*at, parts).create(self.embers, cx);
        let near = cx.world().near(at.xy(), self.spread_try_range);
        let unlit = near.status(status::AFLAME, false).status(status::BURNED, false);
        if let Some(next) = unlit.nearest(|each| each.template().facet::<Flammable>().is_some()) {
            cx.send(next.id(), Ignite);
        }
        self.wait(cx)
    }
}
