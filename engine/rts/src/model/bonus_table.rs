//! `WeaponBonus` lines, which say what a modifier does to all weapons or to one.

use phalanx_content::{Problem, Reader, Words};
use phalanx_core::prelude::*;
use phalanx_core::units::Percent;
use phalanx_core::{Adjustment, Stats};

use super::keywords::{bonus, stat};

/// A modifier, a stat and a [bonus](Modifier::bonus) for each line.
#[derive(Clone, Debug, Default)]
pub(crate) struct BonusTable(Vec<(Id<Modifier>, Id<Stat>, f32)>);

impl BonusTable {
    /// The bonuses that hold unless `GameData` says otherwise.
    pub(crate) fn standard() -> Self {
        use bonus::*;
        use stat::{DAMAGE, RANGE, RATE_OF_FIRE};
        Self(vec![
            (VETERAN, DAMAGE, 1.1),
            (ELITE, DAMAGE, 1.2),
            (HERO, DAMAGE, 1.3),
            (FRENZY_ONE, DAMAGE, 1.1),
            (FRENZY_TWO, DAMAGE, 1.2),
            (FRENZY_THREE, DAMAGE, 1.3),
            (GARRISONED, DAMAGE, 1.25),
            (BATTLEPLAN_BOMBARDMENT, DAMAGE, 1.2),
            (GARRISONED, RANGE, 1.33),
            (BATTLEPLAN_SEARCHANDDESTROY, RANGE, 1.2),
            (VETERAN, RATE_OF_FIRE, 1.2),
            (ELITE, RATE_OF_FIRE, 1.4),
            (HERO, RATE_OF_FIRE, 1.6),
            (HORDE, RATE_OF_FIRE, 1.5),
            (NATIONALISM, RATE_OF_FIRE, 1.25),
            (FANATICISM, RATE_OF_FIRE, 1.25),
            (ENTHUSIASTIC, RATE_OF_FIRE, 1.25),
            (SUBLIMINAL, RATE_OF_FIRE, 1.25),
            (TARGET_FAERIE_FIRE, RATE_OF_FIRE, 1.5),
        ])
    }

    #[inline]
    pub(super) fn changes(&self, stat: Id<Stat>) -> bool {
        self.0.iter().any(|line| line.1 == stat)
    }

    /// The stats and the bonuses of one modifier's lines.
    #[inline]
    pub(super) fn of(&self, modifier: Id<Modifier>) -> impl Iterator<Item = (Id<Stat>, f32)> {
        self.0.iter().filter(move |line| line.0 == modifier).map(|line| (line.1, line.2))
    }
}

/// A line replaces an earlier one of the same modifier and stat.
impl Field for BonusTable {
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        let (modifier, stat, Percent(factor)) = reader.value::<(Option<_>, Option<_>, _)>(words)?;
        let factor = reader.clamp(factor, -1e4..=1e4, 0.01);
        if let Some((modifier, stat)) = modifier.zip(stat) {
            self.0.retain(|line| (line.0, line.1) != (modifier, stat));
            self.0.push((modifier, stat, factor));
        }
        Ok(())
    }
}

/// What an object's modifiers do to one of its weapons.
#[derive(Clone, Copy)]
pub(crate) struct WeaponStats<'a> {
    pub(crate) stats: Stats<'a>,
    /// The weapon's own lines.
    pub(crate) table: &'a BonusTable,
    /// A modifier that counts for one shot, because of its target.
    pub(crate) for_shot: Option<Id<Modifier>>,
}

impl WeaponStats<'_> {
    #[inline]
    pub(crate) fn get(&self, stat: Id<Stat>) -> Adjustment {
        let is_plain = self.stats.stacks().is_empty() && self.for_shot.is_none();
        if is_plain { Adjustment::NONE } else { self.work_out(stat) }
    }

    fn work_out(&self, stat: Id<Stat>) -> Adjustment {
        let mut adjustment = self.stats.adjustment(stat);
        if let Some(modifier) = self.for_shot.and_then(|id| self.stats.content().definition(id)) {
            modifier.adjust(stat, &mut adjustment);
        }
        let held = self.stats.stacks().iter().map(|stack| stack.modifier).chain(self.for_shot);
        let lines = held.flat_map(|modifier| self.table.of(modifier));
        lines.filter(|line| line.0 == stat).for_each(|line| adjustment.add_bonus(line.1));
        adjustment
    }
}

/// Whether a modifier changes nothing but weapons, so that a container can lend it.
pub(crate) fn is_for_weapons(modifier: &Modifier) -> bool {
    use stat::*;
    modifier.stats().all(|it| [DAMAGE, RANGE, RATE_OF_FIRE, RADIUS, PRE_ATTACK].contains(&it))
}

/// Gives the context's object a modifier for good, or takes it away.
pub(crate) fn switch_modifier(modifier: Id<Modifier>, on: bool, cx: &mut Context<'_>) {
    match on {
        true => cx.modify(cx.id(), Modify::new(modifier).for_good()),
        false => cx.unmodify(cx.id(), modifier),
    }
}
