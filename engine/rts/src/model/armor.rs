//! `Armor` blocks, and the sets that say which one an object wears.

use std::sync::Arc;

use phalanx_content::{Problem, Reader, Repeat, Words};
use phalanx_core::prelude::*;
use phalanx_core::units::Percent;
use phalanx_core::{Definition, Name, Spelling};
use phalanx_ecs::state::Domain;

use super::keywords::{ArmorCondition, damage};
use super::sets::best_fit;

/// How much of each type of damage gets through.
#[derive(Params, Debug)]
pub struct Armor {
    /// A damage type and a percentage. `DEFAULT` sets all types, even those of earlier lines.
    armor: Coefficients,
}

impl Name for Armor {
    const DOMAIN: Domain = Domain::new("Armor");
    const SPELLING: Spelling = Spelling::Defined;
}

impl Definition for Armor {
    const REPEAT: Repeat = Repeat::Replace;
}

impl Armor {
    /// What a hit's amount is multiplied by.
    #[inline]
    pub fn coefficient(&self, damage_type: Id<DamageType>) -> f32 {
        if damage_type == damage::UNRESISTABLE || damage_type == damage::SUBDUAL_UNRESISTABLE {
            return 1.0;
        }
        self.armor.by_type.get(damage_type.index()).copied().unwrap_or(self.armor.others)
    }
}

#[derive(Debug)]
struct Coefficients {
    by_type: Vec<f32>,
    others: f32,
}

impl Default for Coefficients {
    fn default() -> Self {
        Self { by_type: Vec::new(), others: 1.0 }
    }
}

impl Field for Coefficients {
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        let name = words.word("a damage type")?;
        let Percent(share) = reader.value(words)?;
        let share = reader.clamp(share, 0.0..=1e6, 0.01);
        if name.eq_ignore_ascii_case("DEFAULT") {
            *self = Self { by_type: Vec::new(), others: share };
        } else if let Some(id) = Id::<DamageType>::resolve(name, reader) {
            self.by_type.resize(self.by_type.len().max(id.index() + 1), self.others);
            self.by_type[id.index()] = share;
        }
        Ok(())
    }
}

#[derive(Params)]
pub(crate) struct ArmorSets {
    /// The set that best fits the object's armor conditions is worn.
    #[param(block)]
    armor_set: Vec<ArmorSet>,
}

#[derive(Params)]
#[params(unused = "DamageFX")]
struct ArmorSet {
    /// When it applies.
    conditions: Flags<ArmorCondition>,
    /// What is worn.
    armor: Option<Id<Armor>>,
}

/// A template's armor sets. Only what can be damaged has this facet.
#[derive(Clone, Default)]
pub(crate) struct ArmorTable(Vec<(Flags<ArmorCondition>, Option<Arc<Armor>>)>);

impl ArmorTable {
    pub(crate) fn install(setup: &mut Setup<'_>) -> Self {
        let sets = setup.facet::<ArmorSets>().map_or(&[][..], |sets| &sets.armor_set);
        let worn = |set: &ArmorSet| {
            (set.conditions.clone(), set.armor.and_then(|id| setup.definition(id)))
        };
        let armor_table = Self(sets.iter().map(worn).collect());
        if armor_table.0.len() > 1 {
            setup.set_part(Flags::<ArmorCondition>::new());
        }
        setup.set_facet(armor_table.clone());
        armor_table
    }

    #[inline]
    pub(crate) fn worn(&self, conditions: Option<&Flags<ArmorCondition>>) -> Option<&Armor> {
        self.0.get(best_fit(self.0.iter().map(|set| &set.0), conditions))?.1.as_deref()
    }

    /// What a new object wears.
    pub(crate) fn plain(&self) -> Option<Arc<Armor>> {
        self.0.get(best_fit(self.0.iter().map(|set| &set.0), Some(&Flags::new())))?.1.clone()
    }

    /// Whether none of a type of damage gets through, whatever is worn.
    pub(crate) fn always_stops(&self, damage_type: Id<DamageType>) -> bool {
        !self.0.is_empty()
            && self.0.iter().all(|(_, armor)| {
                armor.as_ref().is_some_and(|it| it.coefficient(damage_type) == 0.0)
            })
    }

    /// How much of a type of damage gets through to another object.
    pub(crate) fn lets_through(object: &Seen<'_>, damage_type: Id<DamageType>) -> f32 {
        Self::of(object).map_or(0.0, |worn| worn.map_or(1.0, |it| it.coefficient(damage_type)))
    }

    /// What another object wears, or `None` if it cannot be damaged at all.
    #[inline]
    pub(crate) fn of<'a>(object: &Seen<'a>) -> Option<Option<&'a Armor>> {
        let armor_table = object.template().facet::<Self>()?;
        Some(armor_table.worn(if armor_table.0.len() > 1 { object.get() } else { None }))
    }
}
