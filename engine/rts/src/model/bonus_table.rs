//! `WeaponBonus` lines.

use phalanx_content::{Problem, Reader, Words};
use phalanx_core::prelude::*;
use phalanx_core::units::Percent;

use super::keywords::{WeaponBonus, bonus};

#[derive(Field, Clone, Copy, Default)]
pub(crate) enum BonusField {
    #[default]
    Damage,
    Radius,
    Range,
    RateOfFire,
    PreAttack,
}

/// A multiplier for each [`BonusField`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Multipliers([f32; 5]);

impl Multipliers {
    const NONE: Self = Self([1.0; 5]);

    /// Active bonuses add up: 150% with 125% is 175%.
    #[inline]
    pub(crate) fn of(active: Option<&Flags<WeaponBonus>>, tables: [&BonusTable; 2]) -> Self {
        let mut total = Self::NONE;
        for bonus in active.into_iter().flat_map(Flags::iter) {
            for row in tables.iter().filter_map(|table| table.0.get(bonus.index())) {
                total.0.iter_mut().zip(row.0).for_each(|(total, each)| *total += each - 1.0);
            }
        }
        total
    }

    #[inline]
    pub(crate) fn get(&self, field: BonusField) -> f32 {
        let multiplier = self.0[field as usize];
        if multiplier > 0.0 { multiplier } else { 0.0 }
    }
}

/// The multipliers of each bonus, by its number.
#[derive(Clone, Debug, Default)]
pub(crate) struct BonusTable(Vec<Multipliers>);

impl BonusTable {
    /// The bonuses that hold unless `GameData` says otherwise.
    pub(crate) fn standard() -> Self {
        use BonusField::{Damage, Range, RateOfFire};
        let mut table = Self::default();
        let mut set_all = |field, lines: &[(Id<WeaponBonus>, f32)]| {
            lines.iter().for_each(|&(bonus, multiplier)| table.set(bonus, field, multiplier));
        };
        set_all(Damage, &[(bonus::VETERAN, 1.1), (bonus::ELITE, 1.2), (bonus::HERO, 1.3)]);
        set_all(
            Damage,
            &[(bonus::FRENZY_ONE, 1.1), (bonus::FRENZY_TWO, 1.2), (bonus::FRENZY_THREE, 1.3)],
        );
        set_all(Damage, &[(bonus::GARRISONED, 1.25), (bonus::BATTLEPLAN_BOMBARDMENT, 1.2)]);
        set_all(Range, &[(bonus::GARRISONED, 1.33), (bonus::BATTLEPLAN_SEARCHANDDESTROY, 1.2)]);
        set_all(RateOfFire, &[(bonus::VETERAN, 1.2), (bonus::ELITE, 1.4), (bonus::HERO, 1.6)]);
        set_all(
            RateOfFire,
            &[(bonus::HORDE, 1.5), (bonus::NATIONALISM, 1.25), (bonus::FANATICISM, 1.25)],
        );
        set_all(RateOfFire, &[(bonus::ENTHUSIASTIC, 1.25), (bonus::SUBLIMINAL, 1.25)]);
        set_all(RateOfFire, &[(bonus::TARGET_FAERIE_FIRE, 1.5)]);
        table
    }

    /// The bonuses that change a quality.
    pub(super) fn changing(&self, field: BonusField) -> impl Iterator<Item = Id<WeaponBonus>> {
        let rows = (0..).zip(&self.0).filter(move |(_, row)| row.0[field as usize] != 1.0);
        rows.map(|(index, _)| Id::from_index(index))
    }

    fn set(&mut self, bonus: Id<WeaponBonus>, field: BonusField, multiplier: f32) {
        self.0.resize(self.0.len().max(bonus.index() + 1), Multipliers::NONE);
        self.0[bonus.index()].0[field as usize] = multiplier;
    }
}

impl Field for BonusTable {
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        let (bonus, field, Percent(multiplier)) = reader.value::<(Option<_>, _, _)>(words)?;
        let multiplier = reader.clamp(multiplier, 0.0..=1e4, 0.01);
        bonus.into_iter().for_each(|bonus| self.set(bonus, field, multiplier));
        Ok(())
    }
}
