//! A structure from the moment it is paid for until it is finished.

use phalanx_core::prelude::*;
use phalanx_core::{Amounts, Reconsider};
use phalanx_snapshot::column;

use crate::map::{Map, check_site, cleared_objects, site_heading};
use crate::model::{
    Build, BuildLine, BuildProgress, BuildSite, Completed, GameData, Item, Labels, Price, Repair,
    ResetAi, build_speed, buy, check_production, condition, refusal, resource, score, serial,
    status, without_money,
};

/// A site neither fires nor moves, whatever it is going to be.
pub(super) const UNFINISHED: [Id<Status>; 3] =
    [status::UNDER_CONSTRUCTION, status::NO_ATTACK, status::HELD];

pub(super) fn show(site: &BuildSite) -> column::Built {
    column::Built(site.0.as_ref().map_or(1.0, |progress| progress.done / progress.needed))
}

/// Tells a builder of the site that it is to work on.
#[derive(State, Clone)]
#[state(name = "Assigned")]
pub(super) struct SiteAssigned(pub(super) ObjectId);

/// Checks a builder's order against the whole world, takes the money and places the site.
#[derive(State, Clone)]
#[state(name = "Commission")]
pub(super) struct PlaceSite {
    pub(super) builder: ObjectId,
    pub(super) order: Build,
}

impl Effect for PlaceSite {
    fn apply(&self, simulation: &mut Simulation) {
        let site = self.place(simulation);
        if let Ok(site) = site
            && simulation.accept_order(self.builder)
        {
            serial::send(simulation, self.builder, SiteAssigned(site));
        }
        serial::refuse_if_failed(simulation, self.builder, site.map(drop));
    }
}

impl PlaceSite {
    fn place(&self, simulation: &mut Simulation) -> Result<ObjectId, &'static str> {
        let Build { template, at, heading, ref label } = self.order;
        let cost = check_production(simulation, self.builder, Item::Structure(template))?;
        let team = simulation.get(self.builder).copied().unwrap_or_default();
        let world = simulation.view();
        check_site(world, team, template, at, heading)?;
        let wanted = world.content().template(template).ok_or(refusal::NO_SUCH_TEMPLATE)?;
        let heading = site_heading(wanted, heading);
        let cleared = cleared_objects(world, wanted, at, heading);
        let spawn = Spawn::new(template, at.extend(world.height(at))).team(team).facing(heading);
        let site = spawn_site(simulation, spawn.maker(self.builder), &cost)
            .ok_or(refusal::TOO_MANY_OBJECTS)?;
        for object in cleared {
            simulation.remove(object).ok();
        }
        buy(simulation, self.builder, Item::Structure(template), &cost);
        Labels::give(simulation, site, label.as_deref());
        Ok(site)
    }
}

/// Places the sites of a row, and has the builder put them up in turn.
#[derive(State, Clone)]
pub(super) struct PlaceLine {
    pub(super) builder: ObjectId,
    pub(super) order: BuildLine,
}

impl Effect for PlaceLine {
    fn apply(&self, simulation: &mut Simulation) {
        let (builder, BuildLine { template, from, to }, content) =
            (self.builder, self.order, simulation.content());
        // A little room keeps neighbours from sharing a cell.
        let pitch = 2.0 * content.template(template).map_or(0.0, |it| it.geometry().major_radius)
            + content.scale().cell / 100.0;
        let count = ((from.distance(to) / pitch + 0.01) as u32)
            .saturating_add(1)
            .min(GameData::of(content).max_line_build_objects);
        let heading = (to - from).normalize_or(Vec2::X);
        let piece = |nth: u32| Build {
            heading,
            ..Build::new(template, from + heading * pitch * nth as f32)
        };
        let outcomes: Vec<_> = (0..count)
            .map(|nth| PlaceSite { builder, order: piece(nth) }.place(simulation))
            .collect();
        let mut sites = outcomes.iter().copied().flatten();
        match sites.next() {
            Some(first) if simulation.accept_order(builder) => {
                serial::send(simulation, builder, SiteAssigned(first));
                sites
                    .for_each(|target| serial::queue_order(simulation, builder, Repair { target }));
            }
            Some(_) => {}
            None => serial::refuse_if_failed(
                simulation,
                builder,
                outcomes.first().map_or(Err(refusal::NOT_BUILT_IN_LINES), |it| it.map(drop)),
            ),
        }
    }
}

/// Spawns a structure as a site, whose CREATE modules then find it under construction.
pub(super) fn spawn_site(
    simulation: &mut Simulation,
    spawn: Spawn,
    price: &Amounts,
) -> Option<ObjectId> {
    let site = simulation.spawn(spawn).ok()?;
    let needed = serial::facet::<Price>(simulation, site).map_or(0, |price| price.build_time.0);
    // A build variation need not be a structure, and is then simply there.
    let Some(BuildSite(progress)) = simulation.get_mut(site) else { return Some(site) };
    let (paid, materials, needed) =
        (price.get(resource::MONEY), without_money(price), needed.max(1) as f32);
    *progress =
        Some(Box::new(BuildProgress { paid, materials, done: 0.0, needed, worked_at: None }));
    if let Some(health) = simulation.get_mut::<Health>(site) {
        health.current = health.max.min(1.0);
    }
    UNFINISHED.into_iter().for_each(|flag| serial::set(simulation, site, flag, true));
    serial::set(simulation, site, condition::AWAITING_CONSTRUCTION, true);
    // The next order of this tick must find the ground taken.
    Map::settle(simulation, site);
    Some(site)
}

/// One tick of work on a site.
#[derive(State, Clone)]
#[state(name = "Toil")]
pub(super) struct BuildStep(pub(super) ObjectId);

impl Effect for BuildStep {
    fn apply(&self, simulation: &mut Simulation) {
        advance(simulation, self.0);
    }
}

fn advance(simulation: &mut Simulation, site: ObjectId) -> Option<()> {
    let (team, now) = (serial::living_owner(simulation, site)?, Some(simulation.tick()));
    let speed = build_speed(simulation.content(), simulation.modules().get(), team);
    let BuildSite(slot) = simulation.get_mut(site)?;
    let progress = slot.as_mut().filter(|progress| progress.worked_at != now)?;
    (progress.done, progress.worked_at) = (progress.done + speed, now);
    let (share, is_done) =
        (speed / progress.needed, progress.done >= progress.needed - speed / 2.0);
    slot.take_if(|_| is_done);

    if let Some(health) = simulation.get_mut::<Health>(site) {
        let gained = health.current + health.max * share;
        // Rounding must not leave a building that nobody has hit a scratch short of whole.
        let slack = if is_done { health.max * share } else { 0.0 };
        health.current = if gained + slack >= health.max { health.max } else { gained };
    }
    serial::set(simulation, site, condition::AWAITING_CONSTRUCTION, false);
    serial::set(simulation, site, condition::PARTIALLY_CONSTRUCTED, !is_done);
    serial::set(simulation, site, condition::ACTIVELY_BEING_CONSTRUCTED, !is_done);
    is_done.then(|| complete(simulation, site))
}

fn complete(simulation: &mut Simulation, site: ObjectId) {
    UNFINISHED.into_iter().for_each(|flag| serial::set(simulation, site, flag, false));
    let (content, health) = (simulation.content().clone(), simulation.get::<Health>(site).copied());
    if let Some((rules, health)) = content.globals::<GameData>().zip(health)
        && let Some(looks) = simulation.get_mut(site)
    {
        rules.show_damage(health, looks);
    }
    score::count_built(simulation, site);
    serial::send(simulation, site, ResetAi);
    serial::send(simulation, site, Completed);
    serial::send(simulation, site, Reconsider);
}
