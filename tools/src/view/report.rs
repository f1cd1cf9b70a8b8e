//! What the panels show of a simulation, beyond its snapshot.

use std::collections::BTreeMap;
use std::time::Duration;

use phalanx_core::prelude::ObjectId;
use phalanx_core::{Content, Id, Resource, Simulation, Team};
use phalanx_ecs::state::Value;
use phalanx_rts::scenario::{Outcome, outcome};
use phalanx_rts::{Item, offers, power_of, price_of, queue_of, resource};

use super::orders::Order;
use crate::measure::milliseconds;
use crate::page::grouped;

#[derive(Default)]
pub(super) struct Report {
    pub(super) is_paused: bool,
    /// The milliseconds of each tick since the last report.
    pub(super) tick_times: Vec<f32>,
    /// Each class with the milliseconds that it took in a recent tick, slowest first.
    pub(super) classes: Vec<(String, f32)>,
    pub(super) players: Vec<Standing>,
    /// How the match has ended.
    pub(super) verdict: Option<String>,
    pub(super) inspected: Option<Inspected>,
}

pub(super) struct Standing {
    pub(super) team: u8,
    /// What it has, as people read it. It is empty in a game with nothing to own.
    pub(super) wealth: String,
    /// Supply and demand.
    pub(super) power: [i64; 2],
}

pub(super) struct Inspected {
    pub(super) title: String,
    pub(super) modules: Vec<ModuleState>,
    /// What its modules share.
    pub(super) parts: Vec<(String, Value)>,
    pub(super) buttons: Vec<Button>,
    /// What it has queued, each with the share that is done.
    pub(super) queue: Vec<(String, f32)>,
}

pub(super) struct ModuleState {
    pub(super) class: String,
    pub(super) tag: String,
    pub(super) is_simulated: bool,
    pub(super) state: Option<Value>,
    pub(super) wake: Option<u32>,
}

/// Something that the inspected object can make.
pub(super) struct Button {
    pub(super) name: String,
    pub(super) price: String,
    pub(super) refusal: Option<&'static str>,
    /// `None` for a structure, which needs a site first.
    pub(super) order: Option<Order>,
}

impl Report {
    pub(super) fn of(simulation: &Simulation, inspected: Option<ObjectId>) -> Self {
        let standing = |(team, player): (Team, &phalanx_core::Player)| {
            let power = power_of(simulation, team);
            let all =
                (0..simulation.content().names::<Resource>().len() as u32).map(Id::from_index);
            let has_any = all.clone().any(|each| player.amount(each) != 0);
            let held = all.map(|each| (each, player.amount(each)));
            let shown =
                held.filter(|&(each, amount)| amount != 0 || (has_any && each != resource::MONEY));
            let wealth = describe(shown, simulation.content());
            Standing { team: team.index() as u8, wealth, power: [power.supply, power.demand] }
        };
        Self {
            players: simulation.teams().players().map(standing).collect(),
            verdict: outcome(simulation).map(|outcome| verdict(outcome, simulation)),
            inspected: inspected.and_then(|id| Inspected::of(id, simulation)),
            ..Self::default()
        }
    }
}

impl Inspected {
    fn of(id: ObjectId, simulation: &Simulation) -> Option<Self> {
        let (template, content) = (simulation.template_of(id)?, simulation.content());
        let Value::Record(mut parts) = simulation.inspect(id)? else { return None };
        let mut take = |key: String| {
            parts.iter().position(|(name, _)| *name == key).map(|index| parts.remove(index).1)
        };
        let modules = template.modules().iter().map(|module| {
            let (class, tag) = (module.class().to_owned(), module.tag().to_owned());
            let wake = take(format!("{tag}/{class}#wake")).and_then(|it| number(&it));
            let state = take(format!("{tag}/{class}"));
            ModuleState { class, tag, is_simulated: module.is_simulated(), state, wake }
        });
        let modules = modules.collect();

        let name = |item| match item {
            Item::Unit(template) | Item::Structure(template) => content.name(template).to_owned(),
            Item::Upgrade(upgrade) => content.name(upgrade).to_owned(),
        };
        let buttons = offers(simulation, id).into_iter().map(|offer| {
            let order = match offer.item {
                Item::Unit(_) => Some(Order::Produce(name(offer.item))),
                Item::Upgrade(_) => Some(Order::Research(name(offer.item))),
                Item::Structure(_) => None,
            };
            let price =
                price_of(simulation, simulation.get(id).copied().unwrap_or_default(), offer.item);
            Button {
                name: name(offer.item),
                price: describe(price.iter(), content),
                refusal: offer.refusal,
                order,
            }
        });
        let queue = queue_of(simulation, id).into_iter().map(|(item, done)| (name(item), done));
        let title = format!("{} {id}", template.name());
        Some(Self { title, modules, parts, buttons: buttons.collect(), queue: queue.collect() })
    }
}

/// Such as `$1,200  30 wood`.
fn describe(amounts: impl Iterator<Item = (Id<Resource>, i64)>, content: &Content) -> String {
    let each = amounts.map(|(each, amount)| match each == resource::MONEY {
        true => format!("${}", grouped(amount)),
        false => format!("{} {}", grouped(amount), content.name(each).to_lowercase()),
    });
    each.collect::<Vec<_>>().join("  ")
}

fn verdict(outcome: Outcome, simulation: &Simulation) -> String {
    let Outcome::Won(alliance) = outcome else { return "A draw".to_owned() };
    let winners = simulation.teams().players().filter(|(_, player)| player.alliance() == alliance);
    let names: Vec<_> = winners.map(|(_, player)| player.name()).collect();
    format!("Victory for {}", names.join(" and "))
}

/// The one number in a value, however it is wrapped.
fn number(value: &Value) -> Option<u32> {
    match value {
        Value::Integer(number) => (*number).try_into().ok(),
        Value::Record(fields) => number(&fields.first()?.1),
        Value::List(items) => number(items.first()?),
        _ => None,
    }
}

/// Turns a profile's totals into the time that each class, effect, message and script has taken lately.
#[derive(Default)]
pub(super) struct ClassTimes {
    tick: u32,
    totals: BTreeMap<String, Duration>,
    latest: Vec<(String, f32)>,
}

impl ClassTimes {
    pub(super) fn update(&mut self, simulation: &Simulation) -> Vec<(String, f32)> {
        let tick = simulation.tick().0;
        let ticks = tick.saturating_sub(std::mem::replace(&mut self.tick, tick));
        let mut totals = BTreeMap::<_, Duration>::new();
        let profile = simulation.profile();
        for module in profile.modules.iter().filter(|module| !module.time.is_zero()) {
            *totals.entry(module.class.to_owned()).or_default() += module.time;
        }
        for work in profile.work.iter().filter(|work| !work.time.is_zero()) {
            totals.insert(format!("{} {}", work.kind.name(), work.name), work.time);
        }
        if ticks > 0 {
            let recent = totals.iter().map(|(class, total)| {
                let time =
                    total.saturating_sub(self.totals.get(class).copied().unwrap_or_default());
                (class.clone(), milliseconds(time / ticks) as f32)
            });
            self.latest = recent.collect();
            self.latest.sort_by(|a, b| b.1.total_cmp(&a.1));
        }
        self.totals = totals;
        self.latest.clone()
    }
}
