//! `StickyBombUpdate`.

use phalanx_core::prelude::*;

use crate::model::{Origin, RemoveMine, StickTo, Weapon, kind};

/// Stays on the object that an ability planted it on, and is removed when that dies.
#[derive(Params)]
#[params(unused = "AttachToTargetBone OffsetZ")]
pub(super) struct StickyBombUpdate {
    /// Makes it a booby trap, which fires this as its host dies or goes over to an enemy.
    geometry_based_damage_weapon: Option<Id<Weapon>>,
    /// Played as the trap goes off.
    #[param(key = "GeometryBasedDamageFX")]
    effect: Option<Id<Cue>>,
}

#[derive(State, Clone)]
pub(super) struct Host {
    id: ObjectId,
    team: Team,
}

impl Module for StickyBombUpdate {
    type State = Option<Host>;
    type Own<'a> = &'a mut Position;
}

impl On<StickTo> for StickyBombUpdate {
    fn on(
        &self,
        host: &mut Option<Host>,
        _: &mut Position,
        &StickTo(id): &StickTo,
        cx: &mut Context<'_>,
    ) {
        *host = Some(Host { id, team: cx.world().get(id).copied().unwrap_or_default() });
        cx.sleep(Sleep::NONE);
    }
}

impl On<RemoveMine> for StickyBombUpdate {
    fn on(&self, _: &mut Option<Host>, _: &mut Position, _: &RemoveMine, cx: &mut Context<'_>) {
        cx.remove();
    }
}

impl Update for StickyBombUpdate {
    const STARTS_ASLEEP: bool = true;

    fn update(&self, host: &mut Option<Host>, at: &mut Position, cx: &mut Context<'_>) -> Sleep {
        let Some(host) = host else { return Sleep::Forever };
        let (world, is_trap) = (cx.world(), self.geometry_based_damage_weapon.is_some());
        let is_taken = |seen: &Seen<'_>| {
            seen.team() != host.team && world.relation(cx.team(), seen) == Relation::Enemy
        };
        match world.object(host.id).filter(|it| it.is_alive() && !(is_trap && is_taken(it))) {
            Some(seen) => {
                at.0 = seen.position();
                Sleep::For(Ticks(if seen.is(kind::IMMOBILE) { 6 } else { 1 }))
            }
            None => {
                cx.play(self.effect);
                Origin::at(at.0, Vec2::X).explode(self.geometry_based_damage_weapon, cx);
                cx.remove();
                Sleep::Forever
            }
        }
    }
}
