//! `CommandSet` and `CommandButton` blocks, and which set an object has now.

use phalanx_content::{Entry, Key, Problem, Reader};
use phalanx_core::prelude::*;
use phalanx_core::{Content, Definition, Name, Spelling, Upgrade};
use phalanx_ecs::state::Domain;

use super::item::Item;

const SLOTS: [&str; 18] = [
    "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15", "16", "17",
    "18",
];

/// The buttons of an object, by slot.
#[derive(Default)]
pub(crate) struct CommandSet(pub(super) [Option<Id<CommandButton>>; SLOTS.len()]);

impl Name for CommandSet {
    const DOMAIN: Domain = Domain::new("CommandSet");
    const SPELLING: Spelling = Spelling::Defined;
}

impl Definition for CommandSet {}

impl Params for CommandSet {
    fn blank() -> Self {
        Self::default()
    }

    fn set(&mut self, entry: &Entry, reader: &mut Reader<'_>) -> Option<Result<(), Problem>> {
        let slot = SLOTS.iter().position(|&slot| slot == entry.key())?;
        Some(reader.field(entry, &mut self.0[slot]))
    }

    fn keys() -> Vec<Key> {
        let doc = "The button in this slot.";
        SLOTS.map(|name| Key { name, used: true, art: false, doc, children: Vec::new() }).into()
    }
}

impl CommandSet {
    /// What its buttons make, with their slots.
    pub(super) fn items(&self, content: &Content) -> impl Iterator<Item = (u32, Item)> {
        let item = |(slot, &button): (u32, &Option<Id<CommandButton>>)| {
            Some((slot, content.definition(button?)?.item()?))
        };
        (1..).zip(&self.0).filter_map(item)
    }
}

/// The set that an upgrade has put in the place of the template's.
#[derive(State, Clone, Default)]
#[state(name = "Menu")]
pub(crate) struct CommandSetOverride(pub(crate) Option<Id<CommandSet>>);

impl Part for CommandSetOverride {}

/// One thing that an object can be told to do. Logic only goes by those that make something.
#[derive(Params)]
#[params(unused = "ButtonBorderType ButtonImage ConflictingLabel CursorName DescriptLabel")]
#[params(unused = "InvalidCursorName MaxShotsToFire Options PurchasedLabel RadiusCursorType")]
#[params(unused = "Science SpecialPower TextLabel UnitSpecificSound WeaponSlot")]
pub(crate) struct CommandButton {
    /// UNIT_BUILD, DOZER_CONSTRUCT, PLAYER_UPGRADE or OBJECT_UPGRADE, if it makes something.
    command: String,
    /// What it builds.
    object: Option<TemplateId>,
    /// What it researches.
    upgrade: Option<Id<Upgrade>>,
}

impl Name for CommandButton {
    const DOMAIN: Domain = Domain::new("CommandButton");
    const SPELLING: Spelling = Spelling::Defined;
}

impl Definition for CommandButton {}

impl CommandButton {
    fn item(&self) -> Option<Item> {
        let is = |command: &str| self.command.eq_ignore_ascii_case(command);
        match () {
            () if is("UNIT_BUILD") => self.object.map(Item::Unit),
            () if is("DOZER_CONSTRUCT") => self.object.map(Item::Structure),
            () if is("PLAYER_UPGRADE") || is("OBJECT_UPGRADE") => self.upgrade.map(Item::Upgrade),
            () => None,
        }
    }
}
