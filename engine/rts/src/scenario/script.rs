//! Orders that name objects which the match itself has to make.

use std::collections::{BTreeSet, VecDeque};

use phalanx_core::Error;
use phalanx_core::prelude::*;

use super::file::Scheduled;
use super::forms::Forms;
use super::orders::{self, Groups};
use super::script_line;
use crate::model::Labels;

/// The world module that gives such orders just before their ticks. They are kept as text,
/// sorted by tick.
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
    let content = simulation.content();
    let forms = &Forms::of(content);
    let made: BTreeSet<_> = orders.iter().flat_map(|each| forms.new_labels(&each.order)).collect();
    let is_made = |label: &String| made.contains(label.as_str());
    let waits = |order: &&Scheduled| {
        !made.is_empty()
            && order.tick > 0
            && orders::labels(order, forms, content).iter().any(is_made)
    };
    // The others of such a tick wait too, so that they all keep their order.
    let ticks: BTreeSet<_> = orders.iter().filter(waits).map(|order| order.tick).collect();
    let (mut later, now): (Vec<_>, Vec<_>) = orders.iter().partition(|it| ticks.contains(&it.tick));
    now.into_iter().try_for_each(|order| orders::schedule(order, forms, groups, simulation))?;
    if !later.is_empty() {
        later.sort_by_key(|order| order.tick);
        let lines = later.into_iter().map(|it| Some((it.tick, script_line::write(it, forms)?)));
        let lines: Vec<_> = lines.collect::<Option<_>>().ok_or(Error::Invalid("order"))?;
        simulation.modules_mut().request::<Script>()?.0.extend(lines);
    }
    Ok(())
}

impl Script {
    fn give_next(&mut self, simulation: &mut Simulation) {
        let next = simulation.tick() + Ticks(1);
        let lines = std::iter::from_fn(|| self.0.pop_front_if(|(tick, _)| *tick <= next.0));
        let due: Vec<_> = lines.filter_map(|(_, line)| script_line::read(&line)).collect();
        if due.is_empty() {
            return;
        }
        let forms = &Forms::of(simulation.content());
        let labels: Vec<_> =
            due.iter().flat_map(|it| orders::labels(it, forms, simulation.content())).collect();
        let groups = Labels::groups(simulation, labels.iter().map(String::as_str));
        // They were checked against the content as they were staged.
        due.iter().for_each(|order| _ = orders::schedule(order, forms, &groups, simulation));
    }
}
