//! The content that standard classes act on although none of their keys names it.

use phalanx_core::Upgrade;
use phalanx_core::prelude::*;

use crate::model::Casting;

/// The facet that says which upgrades and powers have a built-in meaning for a template. The
/// Generals preset gives it to all templates. Without it, none has.
///
/// ```
/// use phalanx_core::Registry;
/// use phalanx_rts::ContentRoles;
///
/// let mut registry = Registry::new();
/// phalanx_rts::register_standard(&mut registry);
/// registry.template_rule("roles", |setup| {
///     let mut roles = ContentRoles::default();
///     roles.rank_upgrades[0] = setup.find("Medal");
///     setup.set_facet(roles);
/// });
/// assert!(registry.load(&[]).diagnostics().is_empty());
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ContentRoles {
    /// What an object is granted on becoming VETERAN, ELITE and HEROIC.
    pub rank_upgrades: [Option<Id<Upgrade>>; 3],
    /// The player upgrades for which `HordeUpdate` gives NATIONALISM and, on top of it, FANATICISM.
    pub horde_upgrades: [Option<Id<Upgrade>>; 2],
    /// The default for `UpgradedTriggeredBy` of `GenerateMinefieldBehavior`.
    pub minefield_upgrade: Option<Id<Upgrade>>,
    /// What `SpecialAbilityUpdate` does, by the `Enum` of its power. Case does not matter, and a
    /// leading `SPECIAL_` of the `Enum` is passed over.
    pub abilities: &'static [(&'static str, Ability)],
    /// What a computer player uses a power for, by the end of its `Enum`. Any other is to attack with.
    pub purposes: &'static [(&'static str, PowerUse)],
    /// Says whether a power takes a target, by its `Enum`.
    pub(crate) check_target: Option<CheckTarget>,
}

type CheckTarget = fn(&str, &Casting, &Context<'_>) -> Result<(), &'static str>;

/// What a unit does to the target of a `SpecialAbility`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ability {
    /// It leaves its special object at the target.
    #[default]
    Plant,
    /// It plants too, but not on what bears a charge of its own already.
    PlantTimed,
    /// It plants too, and casting the power on itself sets off all that it has planted.
    PlantRemote,
    /// It captures a structure.
    Capture,
    /// It disables an enemy structure.
    DisableStructure,
    /// It disables an enemy vehicle.
    DisableVehicle,
    /// It steals money from the owner of an enemy structure.
    Steal,
    /// It fires its secondary weapon.
    FireSecondary,
    /// It disguises itself as a vehicle.
    Disguise,
}

/// What a power is good for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PowerUse {
    /// It is aimed at enemies.
    #[default]
    Attack,
    /// It is aimed at friends who are in a fight.
    Support,
    /// It shows a place.
    Scout,
    /// It takes a building.
    Capture,
    /// It takes more judgement than a computer player has.
    Never,
}

impl ContentRoles {
    pub(crate) fn of(template: &Template) -> Self {
        template.facet().copied().unwrap_or_default()
    }

    pub(crate) fn purpose(&self, name: &str) -> PowerUse {
        let ends_with = |end: &str| {
            let start = name.len().checked_sub(end.len());
            start.and_then(|it| name.get(it..)).is_some_and(|it| it.eq_ignore_ascii_case(end))
        };
        self.purposes.iter().find(|it| ends_with(it.0)).map(|it| it.1).unwrap_or_default()
    }

    pub(crate) fn ability(&self, name: &str) -> Ability {
        const PREFIX: &str = "SPECIAL_";
        let name = match name.split_at_checked(PREFIX.len()) {
            Some((start, rest)) if start.eq_ignore_ascii_case(PREFIX) => rest,
            _ => name,
        };
        let found = self.abilities.iter().find(|(each, _)| each.eq_ignore_ascii_case(name));
        found.map(|&(_, ability)| ability).unwrap_or_default()
    }
}
