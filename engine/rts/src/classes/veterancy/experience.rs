//! The implicit module that earns ranks, and pays the killer.

use std::sync::Arc;

use phalanx_core::prelude::*;
use phalanx_core::{Grant, Rank, Revoke, TemplateChanged, Veterancy};

use crate::model::{
    AddExperience, ArmorCondition, ContentRoles, Demote, Engagement, GameData, Promote, Promoted,
    Promotion, StartAs, Traits, WeaponCondition, experience_sink, kind, rank, status,
    switch_modifier,
};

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
    /// For each promotion, the flags that pick the object's looks, weapons and armor.
    insignia: Vec<Insignia>,
}

struct Insignia {
    look: Option<Id<Condition>>,
    weapons: Option<Id<WeaponCondition>>,
    armor: Option<Id<ArmorCondition>>,
}

impl Insignia {
    /// They are named after the rank, or else after its first modifier.
    fn of(promotion: &Promotion, setup: &Setup<'_>) -> Self {
        let modifier = promotion.modifiers.first().map(|&it| setup.name_of(it));
        let names = || [setup.name_of(promotion.rank)].into_iter().chain(modifier);
        Self {
            look: names().find_map(|name| setup.find(&format!("WEAPONSET_{name}"))),
            weapons: names().find_map(|name| setup.find(name)),
            armor: names().find_map(|name| setup.find(name)),
        }
    }
}

pub(crate) fn attach_experience(setup: &mut Setup<'_>) {
    let traits = Traits::of(setup);
    let is_worth_something = !traits.experience_value.is_zero();
    if setup.part::<Health>().is_some() && (is_worth_something || !setup.is(kind::PROJECTILE)) {
        let game = setup.globals::<GameData>();
        let insignia = game.ladder().0.iter().map(|each| Insignia::of(each, setup)).collect();
        setup.attach("Experience", Experience { traits, game, insignia });
    }
}

#[derive(Parts)]
pub(super) struct ExperienceParts<'a> {
    experience: &'a mut ExperiencePoints,
    veterancy: &'a mut Veterancy,
    flags: &'a Flags<Status>,
    looks: &'a mut Flags<Condition>,
    weapons: Option<&'a mut Flags<WeaponCondition>>,
    armor: Option<&'a mut Flags<ArmorCondition>>,
}

impl Module for Experience {
    type State = ();
    type Own<'a> = ExperienceParts<'a>;
}

impl Experience {
    /// Gives the new rank, if that was a rise.
    fn promote(
        &self,
        mut own: ExperienceParts<'_>,
        level: usize,
        cx: &mut Context<'_>,
    ) -> Option<Id<Rank>> {
        let ladder = self.game.ladder();
        let level =
            Some(level.min(ladder.0.len())).filter(|&it| it > ladder.level(own.veterancy.0))?;
        let rank = ladder.rank_at(level);
        let [old, new] =
            [std::mem::replace(&mut own.veterancy.0, rank), rank].map(|it| ladder.modifiers_of(it));
        old.iter().filter(|it| !new.contains(it)).for_each(|&it| switch_modifier(it, false, cx));
        new.iter().filter(|it| !old.contains(it)).for_each(|&it| switch_modifier(it, true, cx));
        own.experience.points =
            own.experience.points.max(self.traits.experience_required.or_last(level));
        self.show(level, &mut own, cx);
        if let Some(&Some(upgrade)) = ContentRoles::of(cx.template()).rank_upgrades.get(level - 1) {
            cx.send(cx.id(), Grant(upgrade));
        }
        Some(rank)
    }

    fn earn(&self, own: ExperienceParts<'_>, level: usize, cx: &mut Context<'_>) {
        if let Some(veterancy) = self.promote(own, level, cx) {
            cx.report(Promoted { veterancy });
        }
    }

    fn show(&self, level: usize, own: &mut ExperienceParts<'_>, cx: &mut Context<'_>) {
        let others = self.insignia.iter().map(|each| (each, false));
        for (each, on) in others.chain(self.insignia.get(level.wrapping_sub(1)).zip(Some(true))) {
            set(Some(own.looks), each.look, on);
            set(own.weapons.as_deref_mut(), each.weapons, on);
            set(own.armor.as_deref_mut(), each.armor, on);
        }
        cx.signal::<Engagement>();
    }
}

fn set<N>(flags: Option<&mut Flags<N>>, flag: Option<Id<N>>, on: bool) {
    flags.zip(flag).into_iter().for_each(|(flags, flag)| flags.set(flag, on));
}

/// The old template may have had no use for some of the flags.
impl On<TemplateChanged> for Experience {
    fn on(
        &self,
        (): &mut (),
        mut own: ExperienceParts<'_>,
        _: &TemplateChanged,
        cx: &mut Context<'_>,
    ) {
        self.show(self.game.ladder().level(own.veterancy.0), &mut own, cx);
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
        let is_earned = |level: &usize| {
            self.traits.experience_required.get(*level).is_some_and(|it| experience.points >= it)
        };
        let level = (1..).take_while(is_earned).count();
        self.earn(own, level, cx);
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
        let level = self.game.ladder().level(own.veterancy.0) + usize::from(ranks);
        if self.traits.is_trainable && !own.flags.has(status::DEAD) {
            self.earn(own, level, cx);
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
        self.promote(own, self.game.ladder().level(rank), cx);
    }
}

impl On<Death> for Experience {
    fn on(&self, (): &mut (), own: ExperienceParts<'_>, Death(hit): &Death, cx: &mut Context<'_>) {
        let ExperienceParts { veterancy, flags, .. } = own;
        let value = self.traits.experience_value.or_last(self.game.ladder().level(veterancy.0));
        let by_enemy = cx.world().teams().relation(hit.team, cx.team()) == Relation::Enemy;
        if let Some(killer) =
            hit.source.filter(|_| by_enemy && value > 0 && !flags.has(status::UNDER_CONSTRUCTION))
        {
            cx.send(killer, AddExperience(value));
        }
    }
}

impl On<Demote> for Experience {
    fn on(&self, (): &mut (), mut own: ExperienceParts<'_>, _: &Demote, cx: &mut Context<'_>) {
        let old = std::mem::replace(&mut own.veterancy.0, rank::REGULAR);
        self.game.ladder().modifiers_of(old).iter().for_each(|&it| switch_modifier(it, false, cx));
        own.experience.points = 0;
        self.show(0, &mut own, cx);
        for upgrade in ContentRoles::of(cx.template()).rank_upgrades.into_iter().flatten() {
            cx.send(cx.id(), Revoke(upgrade));
        }
    }
}
