//! Orders that name objects which the match itself has to make.

use std::collections::{BTreeSet, VecDeque};

use phalanx_content::scenario::Scheduled;
use phalanx_core::Error;
use phalanx_core::prelude::*;

use super::orders;
use super::orders::Groups;
use crate::model::Labels;

/// The world module that gives such orders just before their ticks. They are kept as they were
/// written, sorted by tick.
#[derive(State, Clone, Default)]
pub(crate) struct Script(VecDeque<(u32, String)>);

impl WorldModule<Simulation> for Script {
    fn install(setup: &mut ModuleSetup<'_, Self, Simulation>) {
        setup.function("script", Phase::PostTransform, Self::give_next);
    }
}

/// Gives a scenario's orders, now or when the objects that they name may exist.
pub(super) fn follow(
    orders: &[Scheduled],
    groups: &Groups<'_>,
    simulation: &mut Simulation,
) -> Result<(), Error> {
    let made: BTreeSet<_> = orders.iter().filter_map(|each| each.order.label()).collect();
    let waits = |order: &&Scheduled| order.tick > 0 && order.labels().any(|it| made.contains(it));
    // The others of such a tick wait too, so that they all keep their order.
    let ticks: BTreeSet<_> = orders.iter().filter(waits).map(|order| order.tick).collect();
    let (mut later, now): (Vec<_>, Vec<_>) = orders.iter().partition(|it| ticks.contains(&it.tick));
    now.into_iter().try_for_each(|order| orders::schedule(order, groups, simulation))?;
    if !later.is_empty() {
        later.sort_by_key(|order| order.tick);
        let lines = later.into_iter().map(|order| (order.tick, order.to_string()));
        simulation.modules_mut().request::<Script>()?.0.extend(lines);
    }
    Ok(())
}

impl Script {
    fn give_next(&mut self, simulation: &mut Simulation) {
        let next = simulation.tick() + Ticks(1);
        while let Some((_, line)) = self.0.pop_front_if(|(tick, _)| *tick <= next.0) {
            let Some(order) = Scheduled::parse(&line) else { continue };
            let groups = order.labels().map(|it| (it, Labels::objects(simulation, it))).collect();
            // It was checked against the content as it was staged.
            orders::schedule(&order, &groups, simulation).ok();
        }
    }
}
