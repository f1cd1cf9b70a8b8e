//! `CommandButton` blocks.

use ButtonOption::{OptionOne, OptionThree, OptionTwo, *};
use phalanx_core::prelude::*;
use phalanx_core::{Content, Definition, Name, Spelling, Teams, Upgrade};
use phalanx_ecs::state::Domain;

use super::item::Item;
use super::item::Item::{Structure, Unit};
use super::queue::Queue;
use crate::model::{
    Keys, Science, Sciences, Slot, SpecialPower, Target, are_equivalent, is_disabled_beyond,
    refusal, status,
};

/// One thing that an object can be told to do, and on what terms.
#[derive(Params)]
#[params(unused = "ButtonBorderType ButtonImage ConflictingLabel CursorName DescriptLabel")]
#[params(unused = "InvalidCursorName PurchasedLabel RadiusCursorType TextLabel UnitSpecificSound")]
pub(crate) struct CommandButton {
    /// UNIT_BUILD, DOZER_CONSTRUCT, PLAYER_UPGRADE, OBJECT_UPGRADE, FIRE_WEAPON, SWITCH_WEAPON,
    /// SPECIAL_POWER, PURCHASE_SCIENCE, or SPECIAL_POWER_CONSTRUCT, which needs a site for `Object`. Any
    /// other is for the interface.
    command: String,
    /// What it builds.
    object: Option<TemplateId>,
    /// What it researches, or what it needs with NEED_UPGRADE.
    upgrade: Option<Id<Upgrade>>,
    /// The power that it casts. Any other button needs that power's science, with
    /// NEED_SPECIAL_POWER_SCIENCE.
    special_power: Option<Id<SpecialPower>>,
    /// The slot that it fires or switches to. Of several, the first counts.
    weapon_slot: Vec<Slot>,
    /// How many shots it fires. The default is endless.
    pub(crate) max_shots_to_fire: Option<u32>,
    /// What a faction may learn by it. A button that researches needs all of these.
    science: Vec<Option<Id<Science>>>,
    /// NEED_UPGRADE, NOT_QUEUEABLE, MUST_BE_STOPPED, SCRIPT_ONLY and the like, and what it is aimed at.
    pub(crate) options: Keys<ButtonOption>,
}

impl Name for CommandButton {
    const DOMAIN: Domain = Domain::new("CommandButton");
    const SPELLING: Spelling = Spelling::Defined;
}

impl Definition for CommandButton {}

#[derive(Field, Clone, Copy, Default, PartialEq)]
pub(crate) enum ButtonOption {
    NeedUpgrade,
    NeedSpecialPowerScience,
    NotQueueable,
    MustBeStopped,
    IgnoresUnderpowered,
    ScriptOnly,
    SingleUseCommand,
    UsesMineClearingWeaponset,
    NeedTargetPos,
    NeedTargetEnemyObject,
    NeedTargetNeutralObject,
    NeedTargetAllyObject,
    OptionOne,
    OptionTwo,
    OptionThree,
    // The rest are for the interface.
    #[default]
    OkForMultiSelect,
    CheckLike,
    ContextmodeCommand,

    CanUseWaypoints,
    NeedTargetPrisoner,
    AllowShrubberyTarget,
    AllowMineTarget,
    AttackObjectsPosition,
}

/// What an order asks for that takes a button.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Deed {
    Make(Item),
    Fire(u8),
    Switch(u8),
    /// With the option, or 0.
    Cast(Id<SpecialPower>, u8),
}

/// What a button asks of the object that it is on.
pub(crate) struct Presser<'a> {
    pub(crate) content: &'a Content,
    pub(crate) team: Team,
    pub(crate) flags: &'a Flags<Status>,
    pub(crate) upgrades: Option<&'a Flags<Upgrade>>,
    pub(crate) queue: Option<&'a Queue>,
    pub(crate) teams: &'a Teams,
    pub(crate) sciences: Option<&'a Sciences>,
}

impl CommandButton {
    fn is(&self, command: &str) -> bool {
        self.command.eq_ignore_ascii_case(command)
    }

    pub(super) fn item(&self) -> Option<Item> {
        match () {
            () if self.is("UNIT_BUILD") => self.object.map(Item::Unit),
            () if self.is("DOZER_CONSTRUCT") => self.object.map(Item::Structure),
            () if self.is("PLAYER_UPGRADE") || self.is("OBJECT_UPGRADE") => {
                self.upgrade.map(Item::Upgrade)
            }
            () => None,
        }
    }

    pub(crate) fn sciences_for_sale(&self) -> impl Iterator<Item = Id<Science>> {
        self.science.iter().flatten().copied().filter(|_| self.is("PURCHASE_SCIENCE"))
    }

    /// What must be able to stand where its power is cast.
    pub(crate) fn site(&self) -> Option<TemplateId> {
        let builds =
            self.is("SPECIAL_POWER_CONSTRUCT") || self.is("SPECIAL_POWER_CONSTRUCT_FROM_SHORTCUT");
        self.object.filter(|_| builds)
    }

    pub(crate) fn deed(&self) -> Option<Deed> {
        let slot = self.weapon_slot.first().map_or(0, |&slot| slot as u8);
        let option =
            (1..).zip([OptionOne, OptionTwo, OptionThree]).find(|&(_, it)| self.options.has(it));
        match self.special_power {
            _ if self.is("FIRE_WEAPON") => Some(Deed::Fire(slot)),
            _ if self.is("SWITCH_WEAPON") => Some(Deed::Switch(slot)),
            Some(power) if self.item().is_none() => {
                Some(Deed::Cast(power, option.map_or(0, |(number, _)| number)))
            }
            _ => self.item().map(Deed::Make),
        }
    }

    pub(super) fn allows(&self, asked: Deed, content: &Content) -> bool {
        match (self.deed(), asked) {
            (Some(Deed::Make(Unit(a) | Structure(a))), Deed::Make(Unit(b) | Structure(b))) => {
                are_equivalent(content, a, b)
            }
            (Some(Deed::Switch(a)), Deed::Fire(b)) => a == b,
            (own, _) => own == Some(asked),
        }
    }

    /// Gives the reason if it cannot be used now.
    pub(crate) fn check(&self, by: &Presser<'_>) -> Result<(), &'static str> {
        let (has, deed) = (|option| self.options.has(option), self.deed());
        let researches = matches!(deed, Some(Deed::Make(Item::Upgrade(_))));
        let holds = |id| {
            by.teams.get(by.team).upgrades().has(id) || by.upgrades.is_some_and(|own| own.has(id))
        };
        let knows = |&science| Sciences::held(by.sciences, by.team, science);
        // A cast is refused for this by itself.
        let is_gated =
            has(ButtonOption::NeedSpecialPowerScience) && !matches!(deed, Some(Deed::Cast(..)));
        let gate = self
            .special_power
            .filter(|_| is_gated)
            .and_then(|id| by.content.definition(id)?.required_science);
        let borne = [status::OCCUPIED]
            .into_iter()
            .chain(has(ButtonOption::IgnoresUnderpowered).then_some(status::UNDERPOWERED));
        Err(match () {
            () if by.flags.has(status::BUTTONS_SPENT) => refusal::BUTTONS_SPENT,
            () if is_disabled_beyond(by.flags, borne) && !matches!(deed, Some(Deed::Switch(_))) => {
                refusal::DISABLED
            }
            () if has(ButtonOption::NeedUpgrade)
                && !researches
                && !self.upgrade.is_none_or(holds) =>
            {
                refusal::NEEDS_UPGRADE
            }
            () if !gate.iter().all(knows) => refusal::MISSING_SCIENCE,
            () if researches && !self.science.iter().flatten().all(knows) => {
                refusal::MISSING_SCIENCE
            }
            () if has(ButtonOption::NotQueueable) && by.queue.is_some_and(|it| it.len() > 0) => {
                refusal::QUEUE_NOT_EMPTY
            }
            () if has(ButtonOption::MustBeStopped) && by.flags.has(status::MOVING) => {
                refusal::MUST_BE_STOPPED
            }
            () => return Ok(()),
        })
    }

    /// Whether it can be aimed so. One that names no sort of target leaves that to what it does.
    pub(crate) fn takes(&self, target: Target, cx: &Context<'_>) -> bool {
        let has = |option| self.options.has(option);
        let takes_objects = [NeedTargetEnemyObject, NeedTargetNeutralObject, NeedTargetAllyObject]
            .into_iter()
            .any(has);
        match target {
            _ if self.site().is_some() => matches!(target, Target::Point(_)),
            Target::Object(id) if takes_objects => cx.world().object(id).is_none_or(|it| {
                has(match cx.world().relation(cx.team(), &it) {
                    Relation::Enemy => NeedTargetEnemyObject,
                    Relation::Neutral => NeedTargetNeutralObject,
                    Relation::Ally => NeedTargetAllyObject,
                })
            }),
            Target::Object(_) => true,
            Target::Point(_) => has(NeedTargetPos) || !takes_objects,
            Target::Caster => !has(NeedTargetPos) && !takes_objects,
        }
    }
}

impl<'a> Presser<'a> {
    pub(crate) fn of(simulation: &'a Simulation, object: ObjectId) -> Option<Self> {
        Some(Self {
            content: simulation.content(),
            team: *simulation.get(object)?,
            flags: simulation.get(object)?,
            upgrades: simulation.get(object),
            queue: simulation.get(object),
            teams: simulation.teams(),
            sciences: simulation.modules().get(),
        })
    }
}

/// The first of some buttons that passes a test, or why the first of all does not.
pub(crate) fn first_usable<'a>(
    buttons: impl Iterator<Item = &'a CommandButton>,
    test: impl Fn(&CommandButton) -> Result<(), &'static str>,
) -> Result<&'a CommandButton, &'static str> {
    let mut reason = None;
    for button in buttons {
        match test(button) {
            Ok(()) => return Ok(button),
            Err(why) => reason = reason.or(Some(why)),
        }
    }
    Err(reason.unwrap_or(refusal::NO_BUTTON))
}
