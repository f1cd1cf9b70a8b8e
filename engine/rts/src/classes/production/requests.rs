//! The serial work of changing a factory's queue. Money and limits are shared, so a factory only
//! counts the time itself.

use std::collections::VecDeque;

use phalanx_core::prelude::*;
use phalanx_core::{Grant, Scope};

use crate::model::{
    BusyFactories, Item, Job, Labels, LeaveByExit, Queue, Science, buy, career, check_production,
    exit_point, jobs, refund, refusal, resource, score, serial, time_factor, without_money,
};

fn jobs_mut(simulation: &mut Simulation, factory: ObjectId) -> Option<&mut VecDeque<Job>> {
    Some(&mut simulation.get_mut::<Queue>(factory)?.0.as_mut()?.jobs)
}

/// Wakes a factory.
#[derive(State, Clone)]
pub(super) struct Queued;

/// What a factory asks of the whole world.
#[derive(State, Clone)]
#[state(name = "FactoryRequest")]
pub(super) struct Request(pub(super) ObjectId, pub(super) FactoryAction);

#[derive(State, Clone)]
#[state(name = "Business")]
pub(super) enum FactoryAction {
    Enqueue { item: Item, count: u32, label: Option<String> },
    Cancel,
    Deliver,
    Refund,
    Learn(Id<Science>),
}

impl Effect for Request {
    fn apply(&self, simulation: &mut Simulation) {
        let factory = self.0;
        let outcome = match &self.1 {
            FactoryAction::Enqueue { item, count, label } => {
                enqueue(simulation, factory, *item, *count, label.clone())
            }
            FactoryAction::Cancel => cancel(simulation, factory).ok_or(refusal::QUEUE_EMPTY),
            FactoryAction::Deliver => deliver(simulation, factory).map_or(Ok(()), Ok),
            FactoryAction::Refund => return refund_all(simulation, factory),
            &FactoryAction::Learn(science) => serial::living_owner(simulation, factory)
                .map_or(Err(refusal::DEAD), |team| career::learn(simulation, team, science)),
        };
        serial::refuse_if_failed(simulation, factory, outcome);
        update_busy_factories(simulation, factory);
    }
}

fn enqueue(
    simulation: &mut Simulation,
    factory: ObjectId,
    item: Item,
    left: u32,
    label: Option<String>,
) -> Result<(), &'static str> {
    let price = check_production(simulation, factory, item)?;
    let (paid, materials) = (price.get(resource::MONEY), without_money(&price));
    let payer = simulation.get(factory).copied().unwrap_or_default();
    let time_factor = time_factor(simulation, factory, item);
    let queue = simulation.get_mut::<Queue>(factory).ok_or(refusal::NOT_A_FACTORY)?;
    let job =
        Job { item, elapsed: 0, is_due: false, payer, paid, materials, left, label, time_factor };
    queue.0.get_or_insert_default().jobs.push_back(job);
    buy(simulation, factory, item, &price);
    serial::send(simulation, factory, Queued);
    Ok(())
}

fn cancel(simulation: &mut Simulation, factory: ObjectId) -> Option<()> {
    let job = jobs_mut(simulation, factory)?.pop_back()?;
    refund(simulation, job.payer, job.paid, &job.materials);
    Some(())
}

pub(super) fn refund_all(simulation: &mut Simulation, factory: ObjectId) {
    if jobs(simulation, factory).next().is_some() {
        while cancel(simulation, factory).is_some() {}
        update_busy_factories(simulation, factory);
    }
}

/// Does nothing if the job was cancelled, or the factory lost, since it came due.
fn deliver(simulation: &mut Simulation, factory: ObjectId) -> Option<()> {
    let team = serial::living_owner(simulation, factory)?;
    let jobs = jobs_mut(simulation, factory)?;
    let job = jobs.front_mut().filter(|job| job.is_due && job.payer == team)?;
    let (item, label) = (job.item, job.label.clone());
    let rest = |paid: i64| paid - paid / i64::from(job.left.max(1));
    (job.paid, job.materials) = (rest(job.paid), job.materials.map(rest));
    (job.left, job.is_due) = (job.left.saturating_sub(1), false);
    if job.left == 0 {
        jobs.pop_front();
    }
    match item {
        Item::Upgrade(id) => match simulation.content().definition(id)?.scope {
            Scope::Player => simulation.grant(team, id).ok(),
            Scope::Object => simulation.send([factory], Grant(id)).ok(),
        },
        Item::Unit(template) | Item::Structure(template) => {
            let (at, heading) = serial::pose(simulation, factory)?;
            let at = exit_point(simulation.template_of(factory)?, at, heading)?;
            let spawn = Spawn::new(template, at).team(team).facing(heading).maker(factory);
            let unit = simulation.spawn(spawn).ok()?;
            Labels::give(simulation, unit, label.as_deref());
            score::count_built(simulation, unit);
            LeaveByExit { maker: factory, unit }.apply(simulation);
            Some(())
        }
    }
}

fn update_busy_factories(simulation: &mut Simulation, factory: ObjectId) {
    let is_busy = jobs(simulation, factory).next().is_some();
    if let Ok(BusyFactories(busy)) = simulation.modules_mut().request() {
        if is_busy {
            busy.insert(factory);
        } else {
            busy.remove(&factory);
        }
    }
}
