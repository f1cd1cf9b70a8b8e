//! What a build menu, a status bar or a script needs to know, for games in other languages.

use phalanx_core::prelude::*;
use phalanx_core::{Resource, records};

use crate::scenario::{Labels, standings};
use crate::{
    ActionKind, Faction, Item, Map, Science, SpecialPower, Starts, actions, can_reach_for,
    career_of, check_site, container_of, faction_of, free_place, has_radar, nearest_open, offers,
    path_report, players, power_of, price_of, queue_of, riders, science_offers, score_of,
};

records! {
    Refusal { reason: String, code: String }
    Amount { resource: Id<Resource>, amount: i64 }

    Offers { maker: ObjectId }
    Offer { slot: u32, item: Item, name: String, price: Vec<Amount>, refusal: Option<Refusal> }
    Queue { factory: ObjectId }
    Job { item: Item, name: String, progress: f32 }
    Price { team: Team, item: Item }
    Actions { object: ObjectId }
    Action { kind: Use, aims_at: Aims, wait: Ticks, refusal: Option<Refusal> }
    Aims { point: bool, enemy: bool, neutral: bool, ally: bool, caster: bool }
    ScienceOffers { team: Team }
    ScienceOffer { science: Id<Science>, cost: u32, refusal: Option<Refusal> }
    Site { team: Team, template: TemplateId, at: Vec2, heading: Vec2 }

    CellAt = "Cell" { at: Vec2 }
    Cell { size: f32, slope: f32, is_blocked: bool }
    CanReach { team: Team, template: TemplateId, from: Vec2, to: Vec2 }
    NearestOpen { template: TemplateId, at: Vec2 }
    FreePlace { team: Team, template: TemplateId, near: Vec2, from: Vec2 }
    PathWork {}
    AllStarts = "Starts" {}

    StandingOf = "Standing" { team: Team }
    Standing {
        faction: Option<Id<Faction>>,
        power: crate::Power,
        career: crate::Career,
        score: crate::Score,
        has_radar: bool,
        is_computer: bool,
        is_defeated: bool,
    }
    Riders { host: ObjectId }
    Container { rider: ObjectId }
    Labelled { label: String }
}

#[derive(State, Clone)]
enum Use {
    Cast { power: Id<SpecialPower>, option: u8 },
    Fire(u8),
    Switch(u8),
}

pub(crate) fn register(registry: &mut Registry) {
    about_menus(registry);
    about_the_map(registry);
    about_the_match(registry);
}

fn refusal(reason: Option<&str>, world: View<'_>) -> Option<Refusal> {
    let refused = world.content().refused(reason?);
    Some(Refusal { reason: refused.reason, code: refused.code })
}

fn price(sim: &Simulation, team: Team, item: Item) -> Vec<Amount> {
    price_of(sim, team, item).iter().map(|(resource, amount)| Amount { resource, amount }).collect()
}

fn name(item: Item, world: View<'_>) -> String {
    match item {
        Item::Unit(template) | Item::Structure(template) => world.content().name(template).into(),
        Item::Upgrade(upgrade) => world.content().name(upgrade).into(),
    }
}

fn about_menus(registry: &mut Registry) {
    registry.question(
        "Each button of an object that makes something.",
        |Offers { maker }, sim, world| {
            let team = sim.get(maker).copied().unwrap_or_default();
            Vec::from_iter(offers(sim, maker).into_iter().map(|it| Offer {
                slot: it.slot,
                item: it.item,
                name: name(it.item, world),
                price: price(sim, team, it.item),
                refusal: refusal(it.refusal, world),
            }))
        },
    );
    registry.question(
        "Each thing that a factory has queued, oldest first.",
        |Queue { factory }, sim, world| {
            let jobs = queue_of(sim, factory).into_iter();
            Vec::from_iter(jobs.map(|(item, progress)| Job {
                item,
                name: name(item, world),
                progress,
            }))
        },
    );
    registry.question(
        "Each resource that a player would pay for something.",
        |Price { team, item }, sim, _| price(sim, team, item),
    );
    registry.question(
        "Each button of an object that casts, fires or switches.",
        |Actions { object }, sim, world| {
            Vec::from_iter(actions(sim, object).into_iter().map(|it| {
                let kind = match it.kind {
                    ActionKind::Cast { power, option, .. } => Use::Cast { power, option },
                    ActionKind::Fire(slot) => Use::Fire(slot),
                    ActionKind::Switch(slot) => Use::Switch(slot),
                };
                let crate::Aims { point, enemy, neutral, ally, caster, .. } = it.aim;
                let aims_at = Aims { point, enemy, neutral, ally, caster };
                Action { kind, aims_at, wait: it.wait, refusal: refusal(it.refusal, world) }
            }))
        },
    );
    registry.question(
        "Each science that a player is offered.",
        |ScienceOffers { team }, sim, world| {
            let all = science_offers(sim, team).into_iter();
            Vec::from_iter(all.map(|it| ScienceOffer {
                science: it.science,
                cost: it.cost,
                refusal: refusal(it.refusal, world),
            }))
        },
    );
    registry.view_question(
        "Why a player may not put a structure at a place. There is no answer if it may.",
        |Site { team, template, at, heading }, world| {
            refusal(check_site(world, team, template, at, heading).err(), world)
        },
    );
}

fn about_the_map(registry: &mut Registry) {
    registry.view_question(
        "The map's cell at a place, if there is a map.",
        |CellAt { at }, world| {
            let map = world.module::<Map>()?;
            Some(Cell {
                size: map.cell_size(),
                slope: map.slope(at),
                is_blocked: map.is_blocked(at),
            })
        },
    );
    registry.view_question(
        "Whether a team's object of a template would find a way between two places.",
        |CanReach { team, template, from, to }, world| {
            world.content().template(template).map(|it| can_reach_for(world, it, team, from, to))
        },
    );
    registry.view_question(
        "The nearest place where the map lets an object of a template stand, if one is near.",
        |NearestOpen { template, at }, world| {
            nearest_open(world, world.content().template(template)?, at)
        },
    );
    registry.view_question(
        "A place near another where no object stands, and which can be reached from a third.",
        |FreePlace { team, template, near, from }, world| {
            free_place(world, world.content().template(template)?, team, near, from)
        },
    );
    registry
        .question("What the pathfinder has done so far.", |PathWork {}, sim, _| [path_report(sim)]);
    registry.question("Each start of the map.", |AllStarts {}, sim, _| Starts::all(sim).to_vec());
}

fn about_the_match(registry: &mut Registry) {
    registry.question(
        "How a player stands, if there is such a player.",
        |StandingOf { team }, sim, _| {
            Some(Standing {
                is_defeated: standings(sim).get(team.index().checked_sub(1)?)?.defeated,
                faction: faction_of(sim, team),
                power: power_of(sim, team),
                career: career_of(sim, team),
                score: score_of(sim, team),
                has_radar: has_radar(sim, team),
                is_computer: players::is_seated(sim, team),
            })
        },
    );
    registry
        .question("Each living rider of an object.", |Riders { host }, sim, _| riders(sim, host));
    registry.question("What an object rides in, if anything.", |Container { rider }, sim, _| {
        container_of(sim, rider)
    });
    registry.question("Each object with a label of the scenario.", |Labelled { label }, sim, _| {
        Labels::objects(sim, &label)
    });
}
