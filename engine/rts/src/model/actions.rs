//! What a view puts on an object's buttons for powers and weapons.

use phalanx_core::prelude::*;

use crate::model::casting::check_ready;
use crate::model::production::{ButtonOption, CommandButton, CommandSet, Deed, Presser};
use crate::model::{
    Charges, ContentRoles, PowerInterface, PowerUse, SpecialPower, TargetKind, refusal, serial,
    status,
};

/// A power or a weapon that an object can be told to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Action {
    /// What it does.
    pub kind: ActionKind,
    /// What it can be aimed at.
    pub aim: Aims,
    /// Why the order would be refused now, whatever its target.
    pub refusal: Option<&'static str>,
    /// How long a power has yet to reload.
    pub wait: Ticks,
}

/// Which order an [`Action`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActionKind {
    /// [`Cast`](crate::Cast), or [`CastOption`](crate::CastOption) if `option` is not 0.
    Cast {
        /// The power.
        power: Id<SpecialPower>,
        /// Its variant, or 0.
        option: u8,
        /// What it is good for.
        purpose: PowerUse,
    },
    /// [`FireWeapon`](crate::FireWeapon) with a slot.
    Fire(u8),
    /// [`SwitchWeapon`](crate::SwitchWeapon) to a slot.
    Switch(u8),
}

/// The targets that an [`Action`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Aims {
    /// A point on the ground.
    pub point: bool,
    /// An enemy object.
    pub enemy: bool,
    /// A neutral one.
    pub neutral: bool,
    /// An allied one.
    pub ally: bool,
    /// No target but the object itself.
    pub caster: bool,
}

impl Aims {
    fn of(button: Option<&CommandButton>, kinds: &[TargetKind]) -> Self {
        use ButtonOption::{NeedTargetAllyObject, NeedTargetEnemyObject, NeedTargetNeutralObject};
        let takes = |kind| kinds.is_empty() || kinds.contains(&kind);
        let has = |option| button.is_none_or(|it| it.options.has(option));
        let [enemy, neutral, ally] =
            [NeedTargetEnemyObject, NeedTargetNeutralObject, NeedTargetAllyObject]
                .map(|option| has(option) && takes(TargetKind::Object));
        let point = (has(ButtonOption::NeedTargetPos)
            || button.is_some_and(|it| it.site().is_some()))
            && takes(TargetKind::Point);
        let caster =
            takes(TargetKind::Caster) && (button.is_none() || !(point || enemy || neutral || ally));
        Self { point, enemy, neutral, ally, caster }
    }
}

/// The buttons of an object's command set that cast, fire or switch, by slot. If the set has none that
/// casts, the object's powers follow.
pub fn actions(simulation: &Simulation, object: ObjectId) -> Vec<Action> {
    let presser = Presser::of(simulation, object).filter(|it| serial::is_alive(it.flags));
    let Some((presser, template)) = presser.zip(simulation.template_of(object)) else {
        return Vec::new();
    };
    let content = simulation.content();
    let cast = |power, option, button: Option<&CommandButton>| {
        let mut terms = template.hooks::<PowerInterface>().map(|it| it.1);
        terms
            .find(|it| it.special_power_template == Some(power))
            .filter(|it| !it.scripted_special_power_only)?;
        let definition: &SpecialPower = content.definition(power)?;
        let is_unfit =
            [status::UNDER_CONSTRUCTION, status::SOLD].into_iter().any(|it| presser.flags.has(it))
                || (button.is_none() && presser.flags.has(status::DISABLED));
        let (readiness, wait) = check_ready(simulation, object, power);
        let refusal = is_unfit
            .then_some(refusal::CANNOT_CAST_NOW)
            .or(button.and_then(|it| it.check(&presser).err()))
            .or(readiness);
        let kind = ActionKind::Cast {
            power,
            option,
            purpose: ContentRoles::of(template).purpose(&definition.behavior),
        };
        Some(Action { kind, aim: Aims::of(button, &definition.cast_on), refusal, wait })
    };
    let press = |button: &CommandButton| {
        let kind = match button.deed().filter(|_| !button.options.has(ButtonOption::ScriptOnly))? {
            Deed::Cast(power, option) => return cast(power, option, Some(button)),
            Deed::Fire(slot) => ActionKind::Fire(slot),
            Deed::Switch(slot) => ActionKind::Switch(slot),
            Deed::Make(_) => return None,
        };
        Some(Action {
            kind,
            aim: Aims::of(Some(button), &[]),
            refusal: button.check(&presser).err(),
            wait: Ticks(0),
        })
    };
    let buttons = CommandSet::of(simulation, object).into_iter().flat_map(|it| it.buttons(content));
    let has_buttons = buttons.clone().any(|it| matches!(it.deed(), Some(Deed::Cast(..))));
    let free = simulation
        .get::<Charges>(object)
        .filter(|_| !has_buttons)
        .into_iter()
        .flat_map(Charges::powers);
    buttons.filter_map(press).chain(free.filter_map(|power| cast(power, 0, None))).collect()
}
