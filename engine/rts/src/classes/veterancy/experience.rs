//! The implicit module that earns ranks, and pays the killer.

use std::sync::Arc;

use phalanx_core::prelude::*;
use phalanx_core::{Grant, Rank, Veterancy};

use crate::model::{
    AddExperience, ArmorCondition, ContentRoles, Engagement, GameData, Promote, Promoted, StartAs,
    Traits, WeaponBonus, WeaponCondition, armor_condition, bonus, condition, experience_sink, kind,
    rank, status, weapon_condition,
};

const RANKS: [Id<Rank>; 4] = [rank::REGULAR, rank::VETERAN, rank::ELITE, rank::HEROIC];

/// An object's experience.
#[derive(State, Clone)]
#[state(name = "Training")]
pub(super) struct ExperiencePoints {
    points: i32,
    pub(super) scalar: f32,
}

impl Default for ExperiencePoints {
    fn default() -> Self {
        Self { points: 0, scalar: 1.0 }
    }
}

impl Part for ExperiencePoints {}

pub(super) struct Experience {
    traits: Traits,
    game: Arc<GameData>,
}

pub(crate) fn attach_experience(setup: &mut Setup<'_>) {
    let traits = Traits::of(setup);
    let is_worth_something = traits.experience_value != [0; 4];
    if setup.part::<Health>().is_some() && (is_worth_something || !setup.is(kind::PROJECTILE)) {
        setup.attach("Experience", Experience { traits, game: setup.globals() });
    }
}

#[derive(Parts)]
pub(super) struct ExperienceParts<'a> {
    experience: &'a mut ExperiencePoints,
    veterancy: &'a mut Veterancy,
    health: &'a mut Health,
    flags: &'a Flags<Status>,
    looks: &'a mut Flags<Condition>,
    bonuses: Option<&'a mut Flags<WeaponBonus>>,
    weapons: Option<&'a mut Flags<WeaponCondition>>,
    armor: Option<&'a mut Flags<ArmorCondition>>,
}

impl Module for Experience {
    type State = ();
    type Own<'a> = ExperienceParts<'a>;
}

impl Experience {
    /// Tells whether that was a rise.
    fn promote(&self, own: ExperienceParts<'_>, rank: Id<Rank>, cx: &mut Context<'_>) -> bool {
        let ExperienceParts {
            experience, veterancy, health, looks, bonuses, weapons, armor, ..
        } = own;
        if rank <= veterancy.0 || rank > rank::HEROIC {
            return false;
        }
        let factor = self.game.health_bonus(rank) / self.game.health_bonus(veterancy.0);
        *health = Health { current: health.current * factor, max: health.max * factor };
        experience.points = experience.points.max(self.traits.experience_required[rank.index()]);
        veterancy.0 = rank;

        let level = rank.index() - 1;
        let ranks =
            [condition::WEAPONSET_VETERAN, condition::WEAPONSET_ELITE, condition::WEAPONSET_HERO];
        set_only(Some(looks), ranks, level);
        set_only(bonuses, [bonus::VETERAN, bonus::ELITE, bonus::HERO], level);
        set_only(
            weapons,
            [weapon_condition::VETERAN, weapon_condition::ELITE, weapon_condition::HERO],
            level,
        );
        set_only(
            armor,
            [armor_condition::VETERAN, armor_condition::ELITE, armor_condition::HERO],
            level,
        );
        cx.signal::<Engagement>();
        if let Some(upgrade) = ContentRoles::of(cx.template()).rank_upgrades[level] {
            cx.send(cx.id(), Grant(upgrade));
        }
        true
    }
}

fn set_only<N>(flags: Option<&mut Flags<N>>, levels: [Id<N>; 3], level: usize) {
    if let Some(flags) = flags {
        levels.into_iter().enumerate().for_each(|(each, flag)| flags.set(flag, each == level));
    }
}

impl On<AddExperience> for Experience {
    fn on(
        &self,
        (): &mut (),
        own: ExperienceParts<'_>,
        &AddExperience(points): &AddExperience,
        cx: &mut Context<'_>,
    ) {
        if own.flags.has(status::CONTAINED)
            && let Some(carrier) = experience_sink(cx.world(), cx.id())
        {
            return cx.send(carrier, AddExperience(points));
        }
        if !self.traits.is_trainable || own.flags.has(status::DEAD) {
            return;
        }
        let experience = &mut *own.experience;
        experience.points =
            experience.points.saturating_add((points as f32 * experience.scalar) as i32);
        let required = &self.traits.experience_required[1..];
        let veterancy =
            RANKS[required.iter().take_while(|&&needed| experience.points >= needed).count()];
        if self.promote(own, veterancy, cx) {
            cx.report(Promoted { veterancy });
        }
    }
}

impl On<Promote> for Experience {
    fn on(
        &self,
        (): &mut (),
        own: ExperienceParts<'_>,
        &Promote(ranks): &Promote,
        cx: &mut Context<'_>,
    ) {
        let veterancy = RANKS[(own.veterancy.0.index() + usize::from(ranks)).min(RANKS.len() - 1)];
        if self.traits.is_trainable
            && !own.flags.has(status::DEAD)
            && self.promote(own, veterancy, cx)
        {
            cx.report(Promoted { veterancy });
        }
    }
}

impl On<StartAs> for Experience {
    fn on(
        &self,
        (): &mut (),
        own: ExperienceParts<'_>,
        &StartAs(rank): &StartAs,
        cx: &mut Context<'_>,
    ) {
        self.promote(own, rank, cx);
    }
}

impl On<Death> for Experience {
    fn on(&self, (): &mut (), own: ExperienceParts<'_>, Death(hit): &Death, cx: &mut Context<'_>) {
        let ExperienceParts { veterancy, flags, .. } = own;
        let value = self.traits.experience_value.get(veterancy.0.index()).copied().unwrap_or(0);
        let by_enemy = cx.world().teams().relation(hit.team, cx.team()) == Relation::Enemy;
        if let Some(killer) =
            hit.source.filter(|_| by_enemy && value > 0 && !flags.has(status::UNDER_CONSTRUCTION))
        {
            cx.send(killer, AddExperience(value));
        }
    }
}
