//! Whether an object may be told to make something, and at what cost.

use phalanx_core::prelude::*;
use phalanx_core::{Amounts, Scope, Upgrade};

use super::airfield::can_park;
use super::button::{ButtonOption, Deed, Presser, first_usable};
use super::command_set::CommandSet;
use super::discount::discounted_cost;
use super::exit::Exit;
use super::item::Item;
use super::price::{Buildable, Limit, Price, pay, with_money};
use super::queue;
use super::queue::{MaxQueueLength, Queue};
use crate::model::construction::{BuildSite, IsBuilder};
use crate::model::equivalence::are_equivalent;
use crate::model::keywords::{resource, status};
use crate::model::powers::Sciences;
use crate::model::reasons::refusal;
use crate::model::serial;

type Verdict<T = ()> = Result<T, &'static str>;

fn require(holds: bool, otherwise: &'static str) -> Verdict {
    if holds { Ok(()) } else { Err(otherwise) }
}

/// What an item would cost, or why the maker cannot start on it now.
pub(crate) fn check_production(
    simulation: &Simulation,
    maker: ObjectId,
    item: Item,
) -> Verdict<Amounts> {
    let team = serial::living_owner(simulation, maker).ok_or(refusal::DEAD)?;
    let is_site = serial::has(simulation, maker, status::UNDER_CONSTRUCTION);
    require(!is_site, refusal::UNDER_CONSTRUCTION)?;
    require(!serial::has(simulation, maker, status::SOLD), refusal::SOLD)?;
    let content = simulation.content();
    if let Some(set) = CommandSet::of(simulation, maker) {
        let presser = Presser::of(simulation, maker).ok_or(refusal::DEAD)?;
        first_usable(set.buttons_for(Deed::Make(item), content), |button| button.check(&presser))?;
    }
    match item {
        Item::Unit(id) => {
            let wanted = allowed(simulation, team, id)?;
            has_room(simulation, maker)?;
            serial::facet::<Exit>(simulation, maker).ok_or(refusal::NO_EXIT)?;
            let fits = can_park(simulation, maker, wanted);
            require(fits, refusal::PARKING_FULL)?;
        }
        Item::Structure(id) => {
            serial::facet::<IsBuilder>(simulation, maker).ok_or(refusal::NOT_A_BUILDER)?;
            allowed(simulation, team, id)?.part::<BuildSite>().ok_or(refusal::NOT_A_STRUCTURE)?;
        }
        Item::Upgrade(upgrade) => {
            is_new(simulation, team, maker, upgrade)?;
            has_room(simulation, maker)?;
        }
    }
    let (price, player) = (price_of(simulation, team, item), simulation.teams().get(team));
    let money = price.get(resource::MONEY);
    require(money == 0 || money <= player.amount(resource::MONEY), refusal::NOT_ENOUGH_MONEY)?;
    require(player.can_pay(&price), refusal::NOT_ENOUGH_RESOURCES).map(|()| price)
}

/// What a player would pay for something, in money and in all other resources.
pub fn price_of(simulation: &Simulation, team: Team, item: Item) -> Amounts {
    let content = simulation.content();
    let price = match item {
        Item::Unit(id) | Item::Structure(id) => {
            content.template(id).map(|wanted| discounted_cost(simulation, team, wanted))
        }
        Item::Upgrade(id) => {
            content.definition(id).map(|it| with_money(it.build_cost.into(), &it.cost))
        }
    };
    price.unwrap_or_default()
}

fn has_room(simulation: &Simulation, factory: ObjectId) -> Verdict {
    let &MaxQueueLength(most) = serial::facet(simulation, factory).ok_or(refusal::NOT_A_FACTORY)?;
    let queued = simulation.get::<Queue>(factory).map_or(0, Queue::len);
    require(queued < most as usize, refusal::QUEUE_FULL)
}

fn is_new(simulation: &Simulation, team: Team, maker: ObjectId, id: Id<Upgrade>) -> Verdict {
    let upgrade = simulation.content().definition(id).ok_or(refusal::NO_SUCH_UPGRADE)?;
    let is_held =
        simulation.teams().get(team).upgrades().has(id) || serial::has(simulation, maker, id);
    require(!is_held, refusal::UPGRADE_HELD)?;
    let is_it = |item| item == Item::Upgrade(id);
    let is_queued = match upgrade.scope {
        Scope::Player => queue::all_items(simulation, team).any(is_it),
        Scope::Object => queue::items(simulation, maker).any(is_it),
    };
    require(!is_queued, refusal::UPGRADE_QUEUED)
}

/// The template, if a player may have one more of it.
fn allowed(simulation: &Simulation, team: Team, id: TemplateId) -> Verdict<&Template> {
    let wanted = simulation.content().template(id).ok_or(refusal::NO_SUCH_TEMPLATE)?;
    let Some(price) = wanted.facet::<Price>() else { return Ok(wanted) };
    match price.buildable {
        Buildable::No | Buildable::OnlyByAi => return Err(refusal::NOT_BUILDABLE),
        Buildable::Yes => meets_prerequisites(simulation, team, price)?,
        Buildable::IgnorePrerequisites => {}
    }
    is_below_limit(simulation, team, id, price).map(|()| wanted)
}

fn meets_prerequisites(simulation: &Simulation, team: Team, price: &Price) -> Verdict {
    let Some(needs) = &price.prerequisites else { return Ok(()) };
    let owns = |&needed: &TemplateId| {
        let alike = simulation.spawned_templates().map(Template::id);
        let mut alike = alike.filter(|&each| are_equivalent(simulation.content(), each, needed));
        alike.any(|each| simulation.owns_any(team, each, serial::is_finished))
    };
    // A line whose names are all unknown asks for nothing.
    let mut lines = needs.objects.iter().filter(|line| line.iter().any(Option::is_some));
    require(lines.all(|line| line.iter().flatten().any(owns)), refusal::MISSING_PREREQUISITE)?;
    let knows = |&science| Sciences::held(simulation.modules().get(), team, science);
    require(needs.sciences.iter().flatten().all(knows), refusal::MISSING_SCIENCE)
}

fn is_below_limit(simulation: &Simulation, team: Team, id: TemplateId, price: &Price) -> Verdict {
    let Limit(limit @ 1..) = price.max_simultaneous_of_type else { return Ok(()) };
    let (content, key) = (simulation.content(), &price.max_simultaneous_link_key);
    let counts = |&other: &TemplateId| {
        let others = content.template(other).and_then(Template::facet::<Price>);
        are_equivalent(content, id, other)
            || (key.is_some() && others.is_some_and(|it| it.max_simultaneous_link_key == *key))
    };
    let alike = simulation.spawned_templates().map(Template::id).filter(counts);
    let owned: i64 =
        alike.map(|each| serial::count(simulation, team, each, serial::is_alive)).sum();
    let queued = queue::all_items(simulation, team);
    let queued = queued.filter(|item| matches!(item, Item::Unit(each) if counts(each))).count();
    require(owned + (queued as i64) < limit.into(), refusal::LIMIT_REACHED)
}

/// Charges for an item that [`check_production`] has passed.
pub(crate) fn buy(simulation: &mut Simulation, maker: ObjectId, item: Item, price: &Amounts) {
    let button = CommandSet::of(simulation, maker)
        .and_then(|set| set.buttons_for(Deed::Make(item), simulation.content()).next());
    if button.is_some_and(|it| it.options.has(ButtonOption::SingleUseCommand)) {
        serial::set(simulation, maker, status::BUTTONS_SPENT, true);
    }
    pay(simulation, simulation.get(maker).copied().unwrap_or_default(), price);
}
