//! `StickyBombUpdate`.

use phalanx_core::prelude::{Host as _, *};

use crate::model::{Origin, RemoveMine, Shot, SpringTrap, StickTo, Traps, Weapon, kind};

/// Stays on the object that an ability planted it on, and is removed when that dies.
#[derive(Params)]
#[params(unused = "AttachToTargetBone")]
pub(super) struct StickyBombUpdate {
    /// Makes it a booby trap, which fires this as its host dies, or an enemy enters or takes that. The
    /// host's radius is added to the weapon's.
    geometry_based_damage_weapon: Option<Id<Weapon>>,
    /// Played as the trap goes off.
    #[param(key = "GeometryBasedDamageFX")]
    effect: Option<Id<Cue>>,
    /// How far above a host that can move it rides.
    #[param(default = 10.0, range = -1e6..=1e6)]
    offset_z: f32,
}

#[derive(State, Clone)]
pub(super) struct Host {
    id: ObjectId,
    team: Team,
    radius: f32,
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
        let seen = cx.world().object(id);
        let (team, radius) = seen.map(|it| (it.team(), it.template().radius())).unwrap_or_default();
        *host = Some(Host { id, team, radius });
        if self.geometry_based_damage_weapon.is_some() {
            cx.defer(SetTrap { host: id, trap: cx.id() });
        }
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
                let is_fixed = seen.is(kind::IMMOBILE) || seen.is(kind::STRUCTURE);
                at.0 = seen.position() + Vec3::Z * if is_fixed { 0.0 } else { self.offset_z };
                Sleep::For(Ticks(if seen.is(kind::IMMOBILE) { 6 } else { 1 }))
            }
            None => {
                self.go_off(host, at, cx);
                Sleep::Forever
            }
        }
    }
}

impl StickyBombUpdate {
    fn go_off(&self, host: &Host, at: &Position, cx: &mut Context<'_>) {
        cx.play(self.effect);
        if let Some(weapon) = self.geometry_based_damage_weapon {
            Shot::set_off(weapon, &Origin::at(at.0, Vec2::X), at.0, host.radius, cx);
        }
        cx.remove();
    }
}

impl On<SpringTrap> for StickyBombUpdate {
    fn on(&self, host: &mut Option<Host>, at: &mut Position, _: &SpringTrap, cx: &mut Context<'_>) {
        host.iter().for_each(|host| self.go_off(host, at, cx));
    }
}

#[derive(State, Clone)]
pub(super) struct SetTrap {
    host: ObjectId,
    trap: ObjectId,
}

impl Effect for SetTrap {
    fn apply(&self, simulation: &mut Simulation) {
        let Ok(Traps(all)) = simulation.modules_mut().request() else { return };
        let mut all = std::mem::take(all);
        all.retain(|_, trap| simulation.template_of(*trap).is_some());
        all.insert(self.host, self.trap);
        simulation
            .modules_mut()
            .get_mut()
            .into_iter()
            .for_each(|Traps(old)| *old = std::mem::take(&mut all));
    }
}
