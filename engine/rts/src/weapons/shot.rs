//! A shot, from the muzzle to the damage that it does.

use phalanx_core::prelude::*;

use super::bonus_table::{Multipliers, Quality};
use super::side_effects::Aftermath;
use super::weapon::Affects;
use super::{Flies, Launch, Weapon};
use crate::movement::is_aloft;
use crate::production::are_equivalent;
use crate::{GameData, Origin, kind};

/// A weapon that has been fired, with what it needs of a shooter that may be gone when it lands.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub(super) weapon: Id<Weapon>,
    pub(super) source: ObjectId,
    /// Spared along with the source: its maker, or the projectile.
    companion: Option<ObjectId>,
    template: TemplateId,
    pub(super) team: Team,
    damage_bonus: f32,
    radius_bonus: f32,
}

/// A shot with splash and no projectile reaches its victim, wherever that now is.
#[derive(State, Clone)]
pub(super) struct Arrival {
    shot: Shot,
    victim: Option<ObjectId>,
    point: Vec3,
}

impl Effect for Arrival {
    fn apply(&self, simulation: &mut Simulation) {
        let world = simulation.view();
        let Some(weapon) = world.content().definition(self.shot.weapon) else { return };
        let victim = self.victim.and_then(|id| world.object(id));
        let point = victim.map_or(self.point, |victim| victim.position());
        let mut hits = smallvec::SmallVec::<[_; 16]>::new();
        self.shot.land(weapon, world, point, self.victim, |target, hit| hits.push((target, hit)));
        // Sending only fails in a simulation that has already failed.
        hits.into_iter().try_for_each(|(target, hit)| simulation.send([target], hit)).ok();
    }
}

impl Shot {
    #[inline]
    pub(super) fn new(
        weapon: Id<Weapon>,
        multipliers: &Multipliers,
        origin: &Origin<'_>,
        cx: &Context<'_>,
    ) -> Self {
        Self {
            weapon,
            source: cx.id(),
            companion: origin.maker,
            template: cx.template().id(),
            team: cx.team(),
            damage_bonus: multipliers.get(Quality::Damage),
            radius_bonus: multipliers.get(Quality::Radius),
        }
    }

    pub(super) fn carried_by(self, projectile: ObjectId) -> Self {
        Self { companion: Some(projectile), ..self }
    }

    /// A weapon, and what the origin's bonuses do to it.
    pub(super) fn look_up<'a>(
        id: Id<Weapon>,
        origin: &Origin<'_>,
        cx: &Context<'a>,
    ) -> Option<(&'a Weapon, Multipliers)> {
        let (weapon, game) = cx.content().definition(id).zip(cx.content().globals::<GameData>())?;
        let tables = [&game.0.weapon_bonus, &weapon.weapon_bonus];
        Some((weapon, Multipliers::of(origin.bonuses, tables)))
    }

    /// Fires any weapon once from the context's object, with no regard to range or reloading.
    pub fn fire_at_point(id: Id<Weapon>, origin: &Origin<'_>, point: Vec3, cx: &mut Context<'_>) {
        if let Some((weapon, multipliers)) = Self::look_up(id, origin, cx) {
            cx.play(weapon.fire_effect);
            cx.play(weapon.fire_sound);
            Self::new(id, &multipliers, origin, cx).fire(weapon, origin, None, point, None, cx);
        }
    }

    /// Like [`fire_at_point`](Self::fire_at_point), with another projectile than the weapon's own.
    pub(crate) fn launch_as(
        projectile: TemplateId,
        id: Id<Weapon>,
        origin: &Origin<'_>,
        point: Vec3,
        cx: &mut Context<'_>,
    ) {
        if let Some((weapon, multipliers)) = Self::look_up(id, origin, cx) {
            let shot = Self::new(id, &multipliers, origin, cx);
            shot.launch(weapon, projectile, origin, None, point, None, cx);
        }
    }

    #[inline]
    pub(super) fn fire(
        self,
        weapon: &Weapon,
        origin: &Origin<'_>,
        victim: Option<&Seen<'_>>,
        point: Vec3,
        pitch: Option<Vec2>,
        cx: &mut Context<'_>,
    ) {
        origin.create(weapon.fire_list, cx);
        let (victim, point) = match weapon.scatter_target.is_empty() {
            _ if weapon.damage_dealt_at_self_position && weapon.projectile_object.is_none() => {
                (None, origin.position)
            }
            true => match victim.and_then(|victim| crate::aircraft::astray(victim, cx.tick())) {
                Some(behind) => (None, behind),
                None => (victim, point),
            },
            false => {
                let spot = cx
                    .random()
                    .pick(&weapon.scatter_target)
                    .map_or(Vec2::ZERO, |spot| spot.0.truncate());
                (
                    None,
                    on_ground(point.truncate() + spot * weapon.scatter_target_scalar, cx.world()),
                )
            }
        };
        match weapon.projectile_object {
            Some(projectile) => self.launch(weapon, projectile, origin, victim, point, pitch, cx),
            None => self.speed_to(weapon, origin, victim, point, cx),
        }
    }

    #[inline]
    fn speed_to(
        self,
        weapon: &Weapon,
        origin: &Origin<'_>,
        victim: Option<&Seen<'_>>,
        point: Vec3,
        cx: &mut Context<'_>,
    ) {
        let distance = match victim {
            Some(victim) => {
                victim.center().distance(cx.template().geometry().center(origin.position))
            }
            None => point.distance(origin.position),
        };
        let travels = weapon.weapon_speed > 0.0
            && distance >= weapon.weapon_speed
            && weapon.laser_name.is_none();
        let delay = Ticks(if travels { (distance / weapon.weapon_speed).ceil() as u32 } else { 0 });
        let victim = victim.map(Seen::id);
        if weapon.side_effects.any() {
            cx.defer_after(delay, Aftermath { shot: self, victim, point });
        }
        if travels && self.splash(weapon) > 0.0 {
            cx.defer_after(delay, Arrival { shot: self, victim, point });
        } else {
            self.land(weapon, cx.world(), point, victim, |target, hit| {
                cx.send_after(delay, target, hit)
            });
        }
    }

    #[expect(clippy::too_many_arguments, reason = "it continues `fire`")]
    fn launch(
        self,
        weapon: &Weapon,
        projectile: TemplateId,
        origin: &Origin<'_>,
        victim: Option<&Seen<'_>>,
        point: Vec3,
        pitch: Option<Vec2>,
        cx: &mut Context<'_>,
    ) {
        let at_infantry = victim.is_some_and(|victim| victim.is(kind::INFANTRY));
        let scatter = weapon.scatter_radius
            + if at_infantry { weapon.scatter_radius_vs_infantry } else { 0.0 };
        let (victim, target) = if scatter > 0.0 {
            let mut random = cx.random();
            let miss = random.direction() * random.between(0.0, scatter.min(1e6));
            let height = point.z - cx.world().height(point.truncate());
            (None, on_ground(point.truncate() + miss, cx.world()) + Vec3::Z * height)
        } else {
            (victim.map(Seen::id), victim.map_or(point, Seen::center))
        };

        let muzzle = cx.template().geometry().center(origin.position);
        let heading = (target - muzzle).truncate().normalize_or(origin.heading);
        let direction = match pitch {
            Some(pitch) => (heading * pitch.x).extend(pitch.y),
            None => (target - muzzle).normalize_or(heading.extend(0.0)),
        };
        // What has no module to fly with is simply put where it was aimed.
        let flies =
            cx.content().template(projectile).is_some_and(|each| each.facet::<Flies>().is_some());
        let spawning = cx.spawn(projectile, if flies { muzzle } else { target });
        spawning.facing(heading).with(Launch { shot: self, victim, target, direction });
    }

    #[inline]
    fn splash(&self, weapon: &Weapon) -> f32 {
        weapon.primary_damage_radius.max(weapon.secondary_damage_radius).min(1e9)
            * self.radius_bonus
    }

    /// Deals the damage. `victim` is whom a direct shot was meant for, who is never spared.
    #[inline]
    pub(super) fn land(
        &self,
        weapon: &Weapon,
        world: View<'_>,
        point: Vec3,
        victim: Option<ObjectId>,
        mut deal: impl FnMut(ObjectId, Hit),
    ) {
        let hit = |amount: f32| {
            Hit::new(amount.min(1e15) * self.damage_bonus, weapon.damage_type)
                .dying(weapon.death_type)
                .by(Some(self.source), self.team)
        };
        // The source of a projectile's blast is the projectile, which is spent anyway.
        let suicide = weapon.radius_damage_affects.has(Affects::Suicide)
            && weapon.projectile_object.is_none();
        if suicide {
            deal(
                self.source,
                Hit::kill().dying(weapon.death_type).by(Some(self.source), self.team),
            );
        }
        let splash = self.splash(weapon);
        if splash <= 0.0 {
            return victim.into_iter().for_each(|victim| deal(victim, hit(weapon.primary_damage)));
        }
        for object in world.around(point, splash).living().iter() {
            if victim == Some(object.id())
                || (self.affects(weapon, world, &object)
                    && !(suicide && object.id() == self.source))
            {
                let inner =
                    object.gap_to(point) <= weapon.primary_damage_radius * self.radius_bonus;
                deal(
                    object.id(),
                    hit(if inner { weapon.primary_damage } else { weapon.secondary_damage }),
                );
            }
        }
    }

    fn affects(&self, weapon: &Weapon, world: View<'_>, object: &Seen<'_>) -> bool {
        let (affects, relation) =
            (&weapon.radius_damage_affects, world.relation(self.team, object));
        let is_own = object.id() == self.source || Some(object.id()) == self.companion;
        let is_similar = || {
            relation == Relation::Ally
                && are_equivalent(world.content(), object.template().id(), self.template)
        };
        let spared = (is_own && !affects.has(Affects::Source))
            || (affects.has(Affects::NotSimilar) && is_similar())
            || (affects.has(Affects::NotAirborne) && is_aloft(world, object.position()));
        !spared
            && affects.has(match relation {
                Relation::Ally => Affects::Allies,
                Relation::Enemy => Affects::Enemies,
                Relation::Neutral => Affects::Neutrals,
            })
    }
}

fn on_ground(at: Vec2, world: View<'_>) -> Vec3 {
    let at =
        if at.is_finite() { at.clamp(Vec2::splat(-1e9), Vec2::splat(1e9)) } else { Vec2::ZERO };
    at.extend(world.height(at))
}
