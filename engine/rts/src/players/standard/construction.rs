//! Keeps builders, and keeps them at work.

use phalanx_core::prelude::*;

use super::estate::{self, least, structures};
use super::plots;
use super::wishes::{Planner, Spot};
use crate::model::{Item, Repair, Sell};
use crate::players::known::Known;
use crate::players::orders::Orders;
use crate::players::outlook::Outlook;
use crate::players::strategy::Strategy;

/// After so many searches in vain, it wishes for something else.
const MOST_MISSES: u32 = 16;
/// How many seconds it then leaves that wish alone.
const POSTPONED_FOR: u32 = 60;
/// How many seconds a job may go without any progress.
const PATIENCE: u32 = 40;

/// The part that builds and repairs the base: power, supply centres, factories, defences and what
/// unlocks more. It claims its builders.
#[derive(State, Clone, Default)]
pub struct Construction {
    crew: Vec<ObjectId>,
    jobs: Vec<Job>,
    /// The structure that it is looking for room for, and how often it has found none.
    search: Option<(TemplateId, u32)>,
    shunned: Vec<ObjectId>,
    postponed: Vec<(TemplateId, Tick)>,
}

#[derive(State, Clone, Copy)]
#[state(name = "BuildersJob")]
struct Job {
    builder: ObjectId,
    /// Where the structure is, which has no id when it is ordered.
    at: Vec2,
    /// The best so far of a figure that grows as the builder comes near and works.
    progress: f32,
    since: Tick,
}

impl Strategy for Construction {
    fn think(&mut self, outlook: &Outlook<'_>, orders: &mut Orders<'_>) {
        let Some(home) = estate::home(outlook) else { return };
        self.keep_crew(home, outlook, orders);
        self.jobs.retain_mut(|job| job.goes_on(outlook, orders));
        self.postponed.retain(|it| !outlook.has_passed(POSTPONED_FOR, it.1));
        let is_empty = |it: &&Known<'_>| it.can.holds.is_some() && outlook.stock(it.id) == Some(0);
        for source in outlook.landmarks().iter().filter(is_empty) {
            self.shunned.extend((!self.shunned.contains(&source.id)).then_some(source.id));
        }

        let is_free = |it: &&Known<'_>| self.jobs.iter().all(|job| job.builder != it.id);
        let mut free: Vec<_> =
            self.crew.iter().filter_map(|&id| outlook.find_own(id)).filter(is_free).collect();
        self.mend(&mut free, |it| !it.is_finished, outlook, orders);
        self.build(&mut free, home, outlook, orders);
        self.mend(&mut free, |it| it.health < 0.7, outlook, orders);
    }
}

impl Construction {
    fn keep_crew(&mut self, home: Vec2, outlook: &Outlook<'_>, orders: &mut Orders<'_>) {
        self.crew.retain(|&id| outlook.find_own(id).is_some());
        let sample = self.crew.first().and_then(|&id| outlook.find_own(id));
        // Money that piles up while all builders are at work calls for another.
        let is_short = sample.is_some_and(|it| {
            let all = estate::products(it.can, outlook);
            let paid =
                all.clone().filter(|it| orders.can_afford(Item::Structure(it.template), 2.0));
            let is_settled = estate::structures(outlook).filter(|it| it.is_finished).count() >= 5;
            self.jobs.len() >= self.crew.len() && is_settled && 4 * paid.count() >= 3 * all.count()
        });
        let usual = outlook.strength().pick([1, 2, 2]);
        let wanted = (self.crew.len() + usize::from(is_short))
            .clamp(usual, outlook.strength().pick([1, 6, 8]));
        for builder in outlook.own().iter().filter(|it| it.can.builds) {
            // One that can gather too is taken from that only if it has to be.
            let is_taken = builder.can.gathers.is_none()
                || self.crew.is_empty()
                || (self.crew.len() < wanted && builder.is_idle);
            self.crew.extend((is_taken && !self.crew.contains(&builder.id)).then_some(builder.id));
        }
        self.crew.iter().for_each(|&id| orders.claim(id));
        if self.crew.len() < wanted
            && estate::queued(outlook, |it| it.builds && it.gathers.is_none()) == 0
            && let Some((factory, item)) = estate::supplier(home, outlook, |it| it.builds)
            && outlook.queue(factory).next().is_none()
        {
            orders.buy(factory, item);
        }
    }

    /// Sends the nearest builders to structures that nobody is at.
    fn mend(
        &mut self,
        free: &mut Vec<&Known<'_>>,
        is_due: impl Fn(&Known<'_>) -> bool,
        outlook: &Outlook<'_>,
        orders: &mut Orders<'_>,
    ) {
        for target in structures(outlook).filter(|it| is_due(it)) {
            let Some(nearest) = least(0..free.len(), |&it| free[it].at.distance(target.at)) else {
                return;
            };
            if self.jobs.iter().all(|job| job.at != target.at)
                && !estate::is_dangerous(target.at, outlook)
            {
                let builder = free.remove(nearest).id;
                orders.give([builder], Repair { target: target.id });
                self.jobs.push(Job::new(builder, target.at, outlook));
            }
        }
    }

    /// Starts at most one structure, so that each is planned with the last in place.
    fn build<'a>(
        &mut self,
        free: &mut Vec<&Known<'a>>,
        home: Vec2,
        outlook: &Outlook<'a>,
        orders: &mut Orders<'_>,
    ) {
        // Builders of several kinds take turns to plan.
        let Some(&builder) = outlook.random(0).pick(free) else { return };
        let planner =
            Planner { outlook, builder, home, shunned: &self.shunned, postponed: &self.postponed };
        let Some(wish) = planner.next(orders) else { return };
        let template = wish.can.template;

        if !orders.can_afford(Item::Structure(template), 1.0) {
            return orders.save_for(Item::Structure(template));
        }
        let misses = self.search.take().filter(|it| it.0 == template).map_or(0, |it| it.1);
        let Some(order) = plots::find(&wish, builder, home, misses, outlook) else {
            match wish.spot {
                _ if misses < MOST_MISSES => self.search = Some((template, misses + 1)),
                Spot::Beside(source) => self.shunned.push(source.id),
                _ => self.postponed.push((template, outlook.tick())),
            }
            return orders.save_for(Item::Structure(template));
        };
        let can_go = |it: &Known<'_>| {
            it.can.template == builder.can.template
                && outlook.can_reach(it.can.template, it.at, order.at)
        };
        let able = (0..free.len()).filter(|&it| can_go(free[it]));
        if let Some(nearest) = least(able, |&it| free[it].at.distance(order.at)) {
            let builder = free.remove(nearest).id;
            self.jobs.push(Job::new(builder, order.at, outlook));
            orders.build(builder, order);
        }
    }
}

impl Job {
    fn new(builder: ObjectId, at: Vec2, outlook: &Outlook<'_>) -> Self {
        Self { builder, at, progress: f32::MIN, since: outlook.tick() }
    }

    fn goes_on(&mut self, outlook: &Outlook<'_>, orders: &mut Orders<'_>) -> bool {
        let target = structures(outlook).find(|it| it.at == self.at);
        let Some((builder, target)) = outlook.find_own(self.builder).zip(target) else {
            return false;
        };
        if target.is_finished && (builder.is_idle || target.health >= 1.0) {
            return false;
        }
        let progress = target.health - builder.at.distance(self.at) / outlook.cells(100.0);
        if progress > self.progress + 0.001 {
            (self.progress, self.since) = (progress, outlook.tick());
        }
        if outlook.has_passed(PATIENCE, self.since) {
            // A site that cannot be got at gives all its price back.
            orders.give((!target.is_finished).then_some(target.id), Sell);
            return false;
        }
        orders.give(builder.is_idle.then_some(builder.id), Repair { target: target.id });
        true
    }
}
