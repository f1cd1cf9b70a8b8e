//! `CommandSet` blocks, and which set an object has now.

use phalanx_content::{Entry, Key, Problem, Reader};
use phalanx_core::prelude::*;
use phalanx_core::{Content, Definition, Name, Spelling};
use phalanx_ecs::state::Domain;

use super::button::{ButtonOption, CommandButton, Deed};
use super::item::Item;
use super::price::Price;

const SLOTS: [&str; 18] = [
    "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15", "16", "17",
    "18",
];

/// The buttons of an object, by slot.
#[derive(Default)]
pub(crate) struct CommandSet(pub(crate) [Option<Id<CommandButton>>; SLOTS.len()]);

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
    /// The set that an object has now, if it has one.
    pub(crate) fn current<'a>(
        content: &'a Content,
        template: &Template,
        upgraded: Option<&CommandSetOverride>,
    ) -> Option<&'a Self> {
        content.definition(
            upgraded.and_then(|it| it.0).or_else(|| template.facet::<Price>()?.command_set)?,
        )
    }

    pub(crate) fn of(simulation: &Simulation, object: ObjectId) -> Option<&Self> {
        Self::current(simulation.content(), simulation.template_of(object)?, simulation.get(object))
    }

    pub(crate) fn buttons<'a>(
        &'a self,
        content: &'a Content,
    ) -> impl Iterator<Item = &'a CommandButton> + Clone {
        self.0.iter().filter_map(|&id| content.definition(id?))
    }

    pub(crate) fn buttons_for<'a>(
        &'a self,
        deed: Deed,
        content: &'a Content,
    ) -> impl Iterator<Item = &'a CommandButton> + Clone {
        self.buttons(content).filter(move |button| button.allows(deed, content))
    }

    /// What the buttons that a player sees make, with their slots.
    pub(super) fn items(&self, content: &Content) -> impl Iterator<Item = (u32, Item)> {
        let item = |(slot, &button): (u32, &Option<Id<CommandButton>>)| {
            let shown =
                content.definition(button?).filter(|it| !it.options.has(ButtonOption::ScriptOnly));
            Some((slot, shown?.item()?))
        };
        (1..).zip(&self.0).filter_map(item)
    }
}

/// The set that an upgrade has put in the place of the template's.
#[derive(State, Clone, Default)]
#[state(name = "Menu")]
pub(crate) struct CommandSetOverride(pub(crate) Option<Id<CommandSet>>);

impl Part for CommandSetOverride {}
