//! An order of the game's own, whose class gives orders in turn.

use phalanx::prelude::*;
use phalanx::rts::Enter;

use crate::noise::Noise;

/// The order to sound the alarm.
#[derive(State, Clone)]
pub(crate) struct Ring;

impl Order for Ring {}

/// Calls its owner's people inside. The dead hear it too.
#[derive(Params)]
pub(crate) struct Bell {
    /// Who comes.
    calls: Option<Id<Kind>>,
    /// From how far they come.
    radius: f32,
    /// How far it can be heard.
    reach: f32,
}

impl Module for Bell {
    type State = ();
    type Own<'a> = &'a Position;
}

impl Obey<Ring> for Bell {
    fn obey(&self, (): &mut (), at: &Position, _: &Ring, cx: &mut Context) -> Reply {
        let near = cx.world().near(at.xy(), self.radius).allies_of(cx.team()).living();
        for villager in self.calls.into_iter().flat_map(|kind| near.clone().kind(kind, true).iter())
        {
            cx.order(villager.id(), Enter { target: cx.id() });
        }
        cx.defer(Noise { at: at.xy(), reach: self.reach });
        Reply::Done
    }
}
