//! A template's weapon sets, and the choice of a weapon for a target.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use phalanx_core::math::{self, Turn};
use phalanx_core::prelude::*;
use phalanx_core::{Adjustment, Stats};

use super::engagement::{Engagement, Quarry, RangeStatus};
use super::slot::BySlot;
use super::targets::TargetLayer;
use super::weapon::Weapon;
use crate::model::Occupants;
use crate::model::armor::ArmorTable;
use crate::model::key_set::Keys;
use crate::model::keywords::{WeaponCondition, damage, kind, stat, status};
use crate::model::sets::best_fit;

#[derive(Field, Clone, Copy, Default, PartialEq)]
enum Source {
    #[default]
    FromPlayer,
    FromScript,
    FromAi,
    FromDozer,
    DefaultSwitchWeapon,
}

#[derive(Params)]
pub(crate) struct WeaponSets {
    /// The set that best fits the object's weapon conditions is used.
    #[param(block)]
    weapon_set: Vec<WeaponSet>,
}

#[derive(Params)]
struct WeaponSet {
    /// When it applies.
    conditions: Flags<WeaponCondition>,
    /// PRIMARY, SECONDARY or TERTIARY, and the weapon there.
    weapon: BySlot<Option<Id<Weapon>>>,
    /// A slot, and whose attacks may choose it. FROM_AI opens it to orders too.
    #[param(default = BySlot([(); 3].map(|()| Keys::of(&[Source::FromPlayer, Source::FromAi]))))]
    auto_choose_sources: BySlot<Keys<Source>>,
    /// A slot, which always wins against a target that has all these kinds.
    preferred_against: BySlot<Flags<Kind>>,
    /// Whether a shot makes all slots wait.
    share_weapon_reload_time: bool,
    /// Whether a `SwitchWeapon` still holds after a change to this set.
    weapon_lock_shared_across_sets: bool,
}

/// A weapon in its slot.
pub(crate) struct Gun {
    pub(crate) slot: usize,
    pub(crate) id: Id<Weapon>,
    pub(crate) weapon: Arc<Weapon>,
    pub(crate) aim_tolerance: Turn,
    /// Whether it shoots at each [`TargetLayer`].
    tiers: [bool; 3],
    on_order: bool,
    pub(super) unprompted: bool,
    preferred_against: Flags<Kind>,
}

pub(crate) struct Loadout {
    conditions: Flags<WeaponCondition>,
    pub(crate) guns: Vec<Gun>,
    pub(crate) shares_reload: bool,
    pub(crate) keeps_lock: bool,
}

/// All that a template can fire.
pub(crate) struct Arsenal {
    loadouts: Vec<Loadout>,
    /// The loadout of an object with no conditions, which most are.
    plain: usize,
    pub(super) radius: f32,
    cell: f32,
}

/// The state of an object that decides what it can shoot.
#[derive(Clone, Copy)]
pub(crate) struct Shooter<'a> {
    pub(crate) position: Vec3,
    pub(crate) conditions: Option<&'a Flags<WeaponCondition>>,
    pub(crate) engagement: &'a Engagement,
    world: View<'a>,
    /// Its id, if it has any modifier.
    modified: Option<ObjectId>,
}

impl<'a> Shooter<'a> {
    /// The context's object.
    #[inline]
    pub(crate) fn new<'w: 'a>(
        position: Vec3,
        conditions: Option<&'a Flags<WeaponCondition>>,
        engagement: &'a Engagement,
        flags: &Flags<Status>,
        cx: &Context<'w>,
    ) -> Self {
        let modified = flags.has(status::MODIFIED).then(|| cx.id());
        Self { position, conditions, engagement, world: cx.world(), modified }
    }

    /// The same object, if it had these weapons and orders.
    pub(crate) fn with(self, engagement: &'a Engagement) -> Self {
        Self { engagement, ..self }
    }

    #[inline]
    pub(crate) fn stats(&self) -> Stats<'a> {
        self.modified.map_or(Stats::none(self.world.content()), |id| self.world.stats(id))
    }

    #[inline]
    fn adjustment(&self, gun: &Gun, stat: Id<Stat>) -> Adjustment {
        let matters = || self.world.may_be_modified(stat) || gun.weapon.has_bonus_for(stat);
        if self.modified.is_some() && matters() {
            gun.weapon.stats(self.stats()).get(stat)
        } else {
            Adjustment::NONE
        }
    }
}

/// The weapon to use on a target.
#[derive(Clone, Copy)]
pub(crate) struct Choice<'a> {
    pub(crate) gun: &'a Gun,
    pub(crate) range_status: RangeStatus,
    /// How far beyond its range the target is.
    pub(crate) shortfall: f32,
    /// Whether another weapon could be used too.
    pub(crate) contested: bool,
}

impl Arsenal {
    /// `None` if the template is unarmed.
    pub(crate) fn of(setup: &Setup<'_>) -> Option<Arc<Self>> {
        let gun = |set: &WeaponSet, slot: usize| {
            let id = set.weapon.0[slot]?;
            let (weapon, sources) = (setup.definition(id)?, &set.auto_choose_sources.0[slot]);
            Some(Gun {
                slot,
                id,
                aim_tolerance: Turn::new(weapon.acceptable_aim_delta.max(2f32.to_radians())),
                tiers: TargetLayer::ALL.map(|tier| weapon.targets.overlap(tier)),
                on_order: sources
                    .iter()
                    .any(|it| !matches!(it, Source::FromScript | Source::FromDozer)),
                unprompted: sources.has(Source::FromAi) || sources.has(Source::DefaultSwitchWeapon),
                preferred_against: set.preferred_against.0[slot].clone(),
                weapon: Arc::clone(&weapon),
            })
        };
        let loadout = |set: &WeaponSet| Loadout {
            conditions: set.conditions.clone(),
            guns: (0..3).filter_map(|slot| gun(set, slot)).collect(),
            shares_reload: set.share_weapon_reload_time,
            keeps_lock: set.weapon_lock_shared_across_sets,
        };
        let loadouts: Vec<_> =
            setup.facet::<WeaponSets>()?.weapon_set.iter().map(loadout).collect();
        if loadouts.iter().all(|loadout| loadout.guns.is_empty()) {
            return None;
        }
        let plain = best_fit(loadouts.iter().map(|each| &each.conditions), Some(&Flags::new()));
        let (radius, cell) = (setup.geometry().circle_radius(), setup.scale().cell);
        Some(Arc::new(Self { loadouts, plain, radius, cell }))
    }

    pub(crate) fn has_set_for(&self, condition: Id<WeaponCondition>) -> bool {
        self.loadouts.iter().any(|loadout| loadout.conditions.has(condition))
    }

    pub(crate) fn is_plain(&self, loadout: usize) -> bool {
        loadout == self.plain
    }

    /// Whether it starts with a weapon that it would use to wound something on the ground.
    pub(crate) fn hurts_the_ground(&self) -> bool {
        self.loadouts[self.plain].guns.iter().any(|Gun { weapon, on_order, .. }| {
            *on_order
                && weapon.targets.anti_ground
                && weapon.primary_damage.max(weapon.secondary_damage) > 0.0
                && ![damage::HEALING, damage::DISARM, damage::DEPLOY, damage::HAZARD_CLEANUP]
                    .contains(&weapon.damage_type)
        })
    }

    pub(crate) fn has_choice_of_sets(&self) -> bool {
        self.loadouts.len() > 1
    }

    #[inline]
    pub(crate) fn loadout(&self, conditions: Option<&Flags<WeaponCondition>>) -> (usize, &Loadout) {
        let index = match conditions.filter(|held| !held.is_empty()) {
            None => self.plain,
            held => best_fit(self.loadouts.iter().map(|loadout| &loadout.conditions), held),
        };
        (index, &self.loadouts[index])
    }

    /// The weapon that is now in a slot.
    pub(crate) fn weapon(
        &self,
        conditions: Option<&Flags<WeaponCondition>>,
        slot: u8,
    ) -> Option<Id<Weapon>> {
        let mut guns = self.loadout(conditions).1.guns.iter();
        guns.find(|gun| gun.slot == usize::from(slot)).map(|gun| gun.id)
    }

    /// The least and the most that the gap between the two bounding circles may be.
    #[inline]
    pub(super) fn range(&self, gun: &Gun, adjustment: Adjustment) -> (f32, f32) {
        let far = adjustment.apply(gun.weapon.attack_range);
        let margin = self.cell / 4.0;
        (gun.weapon.minimum_attack_range - margin, (far - margin).clamp(0.0, 1e9))
    }

    /// For each [`TargetLayer`] that it shoots at, how far from its centre the edge of a target can
    /// be.
    #[inline]
    pub(crate) fn reach(&self, shooter: &Shooter<'_>) -> [Option<f32>; 3] {
        let mut reaches = [None; 3];
        for gun in &self.loadout(shooter.conditions).1.guns {
            let far = Some(self.radius + self.range(gun, shooter.adjustment(gun, stat::RANGE)).1);
            for (reach, shoots) in reaches.iter_mut().zip(gun.tiers) {
                if shoots && far > *reach {
                    *reach = far;
                }
            }
        }
        reaches
    }

    /// It is `false` if every armor of a template stops all of the shooter's weapons.
    #[cold]
    pub(crate) fn may_hurt(&self, shooter: &Shooter<'_>, target: &Template) -> bool {
        self.loadout(shooter.conditions).1.guns.iter().any(|Gun { weapon, .. }| {
            weapon.allow_attack_garrisoned_bldgs
                || target
                    .facet::<ArmorTable>()
                    .is_some_and(|it| !it.always_stops(weapon.damage_type))
        })
    }

    /// Where a target stands for the weapon that would be chosen, or `None` if none can hurt it.
    #[inline]
    pub(crate) fn assess(
        &self,
        shooter: &Shooter<'_>,
        target: &Seen<'_>,
        ordered: bool,
        pursues: bool,
    ) -> Option<RangeStatus> {
        let loadout = self.loadout(shooter.conditions).1;
        self.choose(loadout, shooter, target, ordered, pursues, |_| true)
            .map(|choice| choice.range_status)
    }

    /// The least and the most distance between centres at which the weapon that would be chosen
    /// can be fired at a target.
    pub(crate) fn distances(
        &self,
        shooter: &Shooter<'_>,
        target: &Quarry<'_>,
    ) -> Option<(f32, f32)> {
        let gun =
            self.choose_for(self.loadout(shooter.conditions).1, shooter, target, |_| true)?.gun;
        let (near, far) = self.range(gun, shooter.adjustment(gun, stat::RANGE));
        let radii = self.radius + target.radius();
        Some((radii + near.max(0.0), radii + far))
    }

    /// The weapon for an object or a point, on the terms of the shooter's engagement.
    #[inline]
    pub(crate) fn choose_for<'a>(
        &self,
        loadout: &'a Loadout,
        shooter: &Shooter<'_>,
        target: &Quarry<'_>,
        is_ready: impl Fn(&Gun) -> bool,
    ) -> Option<Choice<'a>> {
        let Engagement { ordered, pursues, .. } = *shooter.engagement;
        match target {
            Quarry::Object(object) => {
                self.choose(loadout, shooter, object, ordered, pursues, is_ready)
            }
            Quarry::Point(point) => self.choose_for_point(loadout, shooter, *point),
        }
    }

    /// The ground is fired at with the primary weapon, unless another slot is the only one.
    #[cold]
    pub(crate) fn choose_for_point<'a>(
        &self,
        loadout: &'a Loadout,
        shooter: &Shooter<'_>,
        point: Vec3,
    ) -> Option<Choice<'a>> {
        let slot = usize::from(shooter.engagement.only_slot().unwrap_or(0));
        let gun =
            loadout.guns.iter().find(|gun| gun.slot == slot && shooter.engagement.can_use(slot))?;
        let gap = (point - shooter.position).truncate().length() - self.radius;
        let choice = self.choice(gun, shooter, gap.max(0.0));
        match shooter.engagement.order.as_ref().is_some_and(|order| order.is_at_own_feet) {
            true => Some(Choice { range_status: RangeStatus::InRange, ..choice }),
            false => gun.tiers[TargetLayer::Ground as usize].then_some(choice),
        }
    }

    #[inline]
    fn choice<'a>(&self, gun: &'a Gun, shooter: &Shooter<'_>, gap: f32) -> Choice<'a> {
        let (near, far) = self.range(gun, shooter.adjustment(gun, stat::RANGE));
        let range_status = match gap {
            _ if gap > far => RangeStatus::TooFar,
            _ if gap < near => RangeStatus::TooClose,
            _ => RangeStatus::InRange,
        };
        Choice { gun, range_status, shortfall: gap - far, contested: false }
    }

    /// The nearest to a place that a weapon with a `ContinueAttackRange` can attack, hidden or not.
    #[cold]
    pub(crate) fn nearest_to_sweep<'w>(
        &self,
        shooter: &Shooter<'_>,
        center: Vec2,
        owner: Option<Team>,
        cx: &Context<'w>,
    ) -> Option<Seen<'w>> {
        let guns = self.loadout(shooter.conditions).1.guns.iter();
        let ranges = guns
            .filter(|gun| shooter.engagement.can_use(gun.slot))
            .map(|gun| gun.weapon.continue_attack_range);
        let range = Some(ranges.fold(0.0, f32::max)).filter(|&range| range > 0.0)?;
        let near = cx.world().near(center, range).living().strangers_to(cx.team());
        near.nearest(|it| {
            owner.is_none_or(|owner| owner == it.team())
                && self.assess(shooter, it, true, true).is_some()
        })
    }

    /// A preferred weapon wins, then a ready one, then the most damaging, then the lower slot.
    /// An object that will not move first keeps those that reach.
    #[inline]
    pub(crate) fn choose<'a>(
        &self,
        loadout: &'a Loadout,
        shooter: &Shooter<'_>,
        target: &Seen<'_>,
        ordered: bool,
        pursues: bool,
        is_ready: impl Fn(&Gun) -> bool,
    ) -> Option<Choice<'a>> {
        if !target.is_alive() || target.is(kind::UNATTACKABLE) {
            return None;
        }
        if target.is(kind::PROJECTILE) && target.has(status::INVULNERABLE) {
            return None;
        }
        let armor = ArmorTable::of(target)?;
        let offset = target.position() - shooter.position;
        let distance = offset.truncate().length();
        let gap = (distance - self.radius - target.template().radius()).max(0.0);

        let merit = |&(Choice { gun, range_status, .. }, damage): &(Choice<'_>, f32)| {
            let preferred =
                !gun.preferred_against.is_empty() && target.kinds().has_all(&gun.preferred_against);
            let damage = damage * shooter.adjustment(gun, stat::DAMAGE).factor();
            (pursues || range_status == RangeStatus::InRange, preferred, is_ready(gun), damage)
        };
        let mut best = None;
        for gun in &loadout.guns {
            let weapon = &*gun.weapon;
            if !weapon.targets.include(target) {
                continue;
            }
            let amount = if weapon.primary_damage > 0.0 {
                weapon.primary_damage
            } else {
                weapon.secondary_damage
            };
            let share = armor.map_or(1.0, |armor| armor.coefficient(weapon.damage_type));
            let damage = if weapon.allow_attack_garrisoned_bldgs && can_be_cleared(target) {
                1.0
            } else {
                amount * share
            };
            let is_allowed = if ordered { gun.on_order } else { gun.unprompted };
            let usable = (is_allowed || shooter.engagement.only_slot().is_some())
                && shooter.engagement.can_use(gun.slot)
                && (damage > 0.0
                    || (share > 0.0
                        && (!weapon.on_hit.is_empty() || weapon.damage_type == damage::DEPLOY)))
                && has_effect_on(weapon, target)
                && (offset.z.abs() < self.cell || can_pitch(weapon, Vec2::new(distance, offset.z)));
            if !usable {
                continue;
            }
            let choice = Choice { contested: best.is_some(), ..self.choice(gun, shooter, gap) };
            match &mut best {
                Some(best) if merit(best) >= merit(&(choice, damage)) => best.0.contested = true,
                _ => best = Some((choice, damage)),
            }
        }
        best.map(|(choice, _)| choice)
    }
}

/// Some types of damage only mean something to some kinds.
#[inline]
fn has_effect_on(weapon: &Weapon, target: &Seen<'_>) -> bool {
    (weapon.damage_type != damage::DISARM || target.is(kind::MINE) || target.is(kind::DEMOTRAP))
        && (weapon.damage_type != damage::KILL_PILOT || has_pilot(target))
        && (weapon.damage_type != damage::KILL_GARRISONED || target.has(status::GARRISONED))
}

#[cold]
fn has_pilot(target: &Seen<'_>) -> bool {
    target.is(kind::VEHICLE)
        && !target.is(kind::DRONE)
        && !target.has(status::AIRBORNE_TARGET)
        && !target.has(status::UNMANNED)
}

#[inline]
fn can_be_cleared(target: &Seen<'_>) -> bool {
    target.is(kind::STRUCTURE) && target.get::<Occupants>().is_some_and(|it| !it.0.is_empty())
}

fn can_pitch(weapon: &Weapon, slope: Vec2) -> bool {
    let limits = weapon.min_target_pitch..=weapon.max_target_pitch;
    (limits.contains(&-FRAC_PI_2) && limits.contains(&FRAC_PI_2))
        || limits.contains(&math::angle(slope))
}

/// A distance between centres at which one template can fire on another, with all its weapons if
/// their ranges overlap. It is `None` if the attacker is unarmed.
pub fn firing_distance(attacker: &Template, target: &Template) -> Option<f32> {
    let arsenal = attacker.facet::<Arc<Arsenal>>()?;
    let guns = &arsenal.loadout(Some(&Flags::new())).1.guns;
    let mut ranges =
        guns.iter().filter(|gun| gun.on_order).map(|gun| arsenal.range(gun, Adjustment::NONE));
    let first = ranges.next()?;
    let narrowed = |(near, far): (f32, f32), other: (f32, f32)| {
        let both = (near.max(other.0), far.min(other.1));
        if both.0 <= both.1 { both } else { (near, far) }
    };
    let (near, far) = ranges.fold(first, narrowed);
    Some(attacker.radius() + target.radius() + (near.max(0.0) + far) / 2.0 - 1e-3)
}
