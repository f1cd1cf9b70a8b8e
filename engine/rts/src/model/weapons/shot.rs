//! A shot, and the damage that it does where it lands.

use std::f32::consts::PI;

use phalanx_core::prelude::*;
use phalanx_core::{Stats, math};

use super::weapon::{Affects, Weapon};
use crate::model::armor::ArmorTable;
use crate::model::bonus_table::WeaponStats;
use crate::model::creation::Origin;
use crate::model::equivalence::are_equivalent;
use crate::model::keywords::{stat, status};
use crate::model::surroundings::is_aloft;

/// A weapon that has been fired, with what it needs of a shooter that may be gone when it lands.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub(crate) weapon: Id<Weapon>,
    pub(crate) source: ObjectId,
    /// Spared along with the source: its maker, or the projectile.
    companion: Option<ObjectId>,
    pub(super) template: TemplateId,
    pub(super) team: Team,
    /// The number of the shooter's rank.
    pub(super) rank: u8,
    damage_bonus: f32,
    radius_bonus: f32,
    /// What is added before those two factors.
    damage_added: f32,
    radius_added: f32,
}

impl Shot {
    #[inline]
    pub(crate) fn new(
        weapon: Id<Weapon>,
        stats: &WeaponStats<'_>,
        origin: &Origin,
        cx: &Context<'_>,
    ) -> Self {
        let (damage, radius) = (stats.get(stat::DAMAGE), stats.get(stat::RADIUS));
        Self {
            weapon,
            source: cx.id(),
            companion: origin.maker,
            template: cx.template().id(),
            team: cx.team(),
            rank: origin.rank.index() as u8,
            damage_bonus: damage.factor(),
            radius_bonus: radius.factor(),
            damage_added: damage.added(),
            radius_added: radius.added(),
        }
    }

    pub(super) fn widened(self, by: f32) -> Self {
        Self { radius_added: self.radius_added + by, ..self }
    }

    pub(super) fn carried_by(self, projectile: ObjectId) -> Self {
        Self { companion: Some(projectile), ..self }
    }

    /// A weapon, and what the origin's modifiers do to it.
    pub(super) fn look_up<'a>(
        id: Id<Weapon>,
        origin: &Origin,
        cx: &Context<'a>,
    ) -> Option<(&'a Weapon, WeaponStats<'a>)> {
        let weapon = cx.content().definition(id)?;
        let stats = if origin.is_modifiable { cx.stats() } else { Stats::none(cx.content()) };
        Some((weapon, weapon.stats(stats)))
    }

    #[inline]
    pub(super) fn splash(&self, weapon: &Weapon) -> f32 {
        self.radius(weapon.primary_damage_radius.max(weapon.secondary_damage_radius).min(1e9))
    }

    #[inline]
    fn radius(&self, listed: f32) -> f32 {
        (listed + self.radius_added) * self.radius_bonus
    }

    /// The modifiers that it gives to one whom it hits.
    #[inline]
    pub(super) fn afflictions<'a>(
        &self,
        weapon: &'a Weapon,
        world: View<'a>,
        target: ObjectId,
    ) -> impl Iterator<Item = Modify> + use<'a> {
        let is_open = move |it: Seen<'_>| {
            !it.has(status::INVULNERABLE) && ArmorTable::lets_through(&it, weapon.damage_type) > 0.0
        };
        let given = weapon
            .on_hit
            .iter()
            .flatten()
            .filter(move |_| world.object(target).is_some_and(is_open));
        let Self { source, team, .. } = *self;
        given.map(move |&modifier| Modify::new(modifier).by(Some(source), team))
    }

    /// Deals the damage. `victim` is whom a direct shot was meant for, who is never spared.
    #[inline]
    pub(crate) fn land(
        &self,
        weapon: &Weapon,
        world: View<'_>,
        point: Vec3,
        victim: Option<ObjectId>,
        mut deal: impl FnMut(ObjectId, Hit),
    ) {
        let hit = |amount: f32| {
            Hit::new((amount.min(1e15) + self.damage_added) * self.damage_bonus, weapon.damage_type)
                .from_template(self.template)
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
                let inner = object.gap_to(point) <= self.radius(weapon.primary_damage_radius);
                deal(
                    object.id(),
                    hit(if inner { weapon.primary_damage } else { weapon.secondary_damage }),
                );
            }
        }
    }

    #[cold]
    fn is_in_cone(&self, weapon: &Weapon, world: View<'_>, object: &Seen<'_>) -> bool {
        world.object(self.source).is_some_and(|shooter| {
            let ahead = shooter.get::<Heading>().copied().unwrap_or_default().0.extend(0.0);
            let way = (object.position() - shooter.position()).normalize_or(ahead);
            way.dot(ahead) >= math::direction(weapon.radius_damage_angle).x
        })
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
            || (weapon.radius_damage_angle < PI && !self.is_in_cone(weapon, world, object))
            || (affects.has(Affects::NotAirborne) && is_aloft(world, object.position()));
        !spared
            && affects.has(match relation {
                Relation::Ally => Affects::Allies,
                Relation::Enemy => Affects::Enemies,
                Relation::Neutral => Affects::Neutrals,
            })
    }
}

/// The facet of a template that has a module to fly with. That module hears [`Launch`].
#[derive(Clone, Copy, Debug)]
pub struct Flies;

/// The first message of a projectile.
#[derive(State, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Launch {
    /// What it carries.
    pub shot: Shot,
    /// Whom it may follow. A shot that has scattered has nobody.
    pub victim: Option<ObjectId>,
    /// Where it was aimed.
    pub target: Vec3,
    /// The unit vector along the barrel.
    pub direction: Vec3,
}

/// A shot with side effects has landed. Such shots are rare enough to be handled serially.
#[derive(State, Clone)]
#[state(name = "Aftermath")]
pub(crate) struct ApplySideEffects {
    pub(crate) shot: Shot,
    pub(crate) victim: Option<ObjectId>,
    pub(crate) point: Vec3,
}
