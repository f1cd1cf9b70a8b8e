//! What a view puts on an object's build buttons.

use phalanx_core::Content;
use phalanx_core::prelude::*;

use super::command_set::CommandSet;
use super::eligibility::{check_production, price_of};
use super::exit::Exit;
use super::item::Item;
use super::price::Price;
use crate::model::construction::{BuildSite, IsBuilder};
use crate::model::keywords::resource;
use crate::model::serial;

/// Something that an object can be told to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Offer {
    /// Its place in the command set, from 1.
    pub slot: u32,
    /// The unit, structure or upgrade.
    pub item: Item,
    /// The money that the owner would pay. [`price_of`] has the other resources too.
    pub cost: i64,
    /// Why the order would be refused now, if it would.
    pub refusal: Option<&'static str>,
}

/// The buttons of an object's command set that make something, by slot.
///
/// A builder or a factory with no command set offers every structure or unit that has a cost.
pub fn offers(simulation: &Simulation, maker: ObjectId) -> Vec<Offer> {
    let Some(team) = serial::living_owner(simulation, maker) else { return Vec::new() };
    let offer = |(slot, item)| {
        let refusal = check_production(simulation, maker, item).err();
        Offer { slot, item, cost: price_of(simulation, team, item).get(resource::MONEY), refusal }
    };
    let (set, template) = (CommandSet::of(simulation, maker), simulation.template_of(maker));
    let listed = template.map(|it| slots(simulation.content(), it, set));
    listed.into_iter().flatten().map(offer).collect()
}

/// What a new object of a template would offer.
pub(crate) fn listed_items(content: &Content, maker: &Template) -> Vec<Item> {
    slots(content, maker, CommandSet::current(content, maker, None))
        .into_iter()
        .map(|it| it.1)
        .collect()
}

fn slots(content: &Content, maker: &Template, set: Option<&CommandSet>) -> Vec<(u32, Item)> {
    if let Some(set) = set {
        return set.items(content).collect();
    }
    let (builds, produces) =
        (maker.facet::<IsBuilder>().is_some(), maker.facet::<Exit>().is_some());
    if !(builds || produces) {
        return Vec::new();
    }
    let item = |template: &Template| {
        template.facet::<Price>().filter(|price| !price.is_free())?;
        match template.part::<BuildSite>() {
            Some(_) => builds.then_some(Item::Structure(template.id())),
            None => produces.then_some(Item::Unit(template.id())),
        }
    };
    (1..).zip(content.templates().iter().filter_map(item)).collect()
}
