//! The keys by which a projectile kills the occupants of a garrison that it hits.

use phalanx_core::math::relative_to;
use phalanx_core::prelude::*;

use crate::model::keywords::{kind, status};

/// Those in a garrison who can be killed from outside.
#[derive(State, Clone, Default)]
pub(crate) struct Occupants(pub(crate) Vec<ObjectId>);

impl Part for Occupants {
    const PUBLISHED: bool = true;
}

#[derive(Params)]
pub(crate) struct GarrisonKill {
    /// How many occupants it kills. If it kills any, there is no blast.
    garrison_hit_kill_count: u32,
    /// They must have all of these.
    garrison_hit_kill_required_kind_of: Flags<Kind>,
    /// They must have none of these.
    garrison_hit_kill_forbidden_kind_of: Flags<Kind>,
    /// Played if it kills any.
    #[param(key = "GarrisonHitKillFX")]
    effect: Option<Id<Cue>>,
}

impl GarrisonKill {
    /// Has the context's projectile strike at a point, and tells whether that killed occupants.
    #[inline]
    pub(crate) fn strike(&self, at: Vec3, kill: Hit, cx: &mut Context<'_>) -> bool {
        self.garrison_hit_kill_count > 0 && self.kill_occupants(at.truncate(), kill, cx) > 0
    }

    fn kill_occupants(&self, at: Vec2, kill: Hit, cx: &mut Context<'_>) -> usize {
        let (world, radius) = (cx.world(), cx.template().radius());
        let is_struck = |garrison: &Seen<'_>| {
            let heading = garrison.get::<Heading>().copied().unwrap_or_default();
            let place = relative_to(at - garrison.position().truncate(), heading.0);
            garrison.template().geometry().covers(place, radius)
        };
        let is_victim = |occupant: &Seen<'_>| {
            occupant.is_alive()
                && occupant.kinds().has_all(&self.garrison_hit_kill_required_kind_of)
                && !occupant.kinds().has_any(&self.garrison_hit_kill_forbidden_kind_of)
        };
        let near = world.near(at, radius).touching().strangers_to(cx.team());
        let near = near.kind(kind::STRUCTURE, true).status(status::GARRISONED, true);
        let inside = near.nearest(is_struck).and_then(|garrison| garrison.get::<Occupants>());
        let inside = inside.into_iter().flat_map(|all| &all.0).filter_map(|&id| world.object(id));
        let mut killed = 0;
        for occupant in inside.filter(is_victim).take(self.garrison_hit_kill_count as usize) {
            cx.send(occupant.id(), kill);
            killed += 1;
        }
        cx.play(self.effect.filter(|_| killed > 0));
        killed
    }
}
