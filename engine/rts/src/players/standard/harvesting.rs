//! Keeps harvesters, and shares them out among the sources.

use std::collections::BTreeMap;

use phalanx_core::Resource;
use phalanx_core::prelude::*;

use super::estate::{self, least, serves};
use crate::model::{Enter, Hack};
use crate::players::capabilities::Capabilities;
use crate::players::known::Known;
use crate::players::orders::Orders;
use crate::players::outlook::Outlook;
use crate::players::strategy::Strategy;

/// How many harvesters a centre gets for each resource, where `AIData` does not say.
const USUAL_GATHERERS: u32 = 2;

/// The part that brings in resources. It leaves claimed harvesters alone.
#[derive(State, Clone, Default)]
pub struct Harvesting {
    /// The source that each harvester was sent to.
    sent: BTreeMap<ObjectId, ObjectId>,
}

/// A source that a centre is beside.
struct Post {
    source: ObjectId,
    at: Vec2,
    resource: Id<Resource>,
    staff: u32,
}

impl Post {
    fn suits(&self, harvester: &Capabilities) -> bool {
        harvester.gathers.as_ref().is_some_and(|it| it.passes(self.resource))
    }
}

impl Strategy for Harvesting {
    fn think(&mut self, outlook: &Outlook<'_>, orders: &mut Orders<'_>) {
        let mut posts = posts(outlook);
        let hinted = outlook.hints().and_then(|it| outlook.strength().pick(it.gatherers));
        // The last harvester at a dock adds least, so it waits until the army has caught up.
        let invested: f32 =
            outlook.own().iter().filter(|it| it.can.gathers.is_some()).map(|it| it.can.worth).sum();
        let extra = u32::from(estate::army_worth(outlook) > 2.0 * invested)
            * outlook.strength().pick([0, 1, 1]);
        let quota = (hinted.unwrap_or(USUAL_GATHERERS).min(20) + extra).max(1);
        self.sent.retain(|&id, source| {
            let is_at_work =
                outlook.find_own(id).is_some_and(|it| !it.is_idle) && !orders.is_claimed(id);
            let post = posts.iter_mut().find(|it| it.source == *source && is_at_work);
            post.filter(|it| it.staff <= quota).map(|it| it.staff += 1).is_some()
        });
        for unit in outlook.own().iter().filter(|it| !it.can.is_structure) {
            if self.sent.contains_key(&unit.id) || orders.is_claimed(unit.id) {
                continue;
            }
            orders.give((unit.can.earns && unit.is_idle).then_some(unit.id), Hack);
            let open = posts.iter_mut().filter(|it| it.suits(unit.can) && it.staff <= quota);
            let burden = |it: &&mut Post| {
                outlook.cells(200.0) * f32::from(it.staff >= quota) + it.at.distance(unit.at)
            };
            if let Some(post) = least(open, burden) {
                post.staff += 1;
                self.sent.insert(unit.id, post.source);
                orders.give([unit.id], Enter { target: post.source });
            }
        }

        let lacking: u32 = posts.iter().map(|it| quota.saturating_sub(it.staff)).sum();
        let order = match least(&posts, |it| it.staff as f32).filter(|_| lacking > 0) {
            Some(_) if estate::queued(outlook, |it| it.gathers.is_some()) >= lacking as usize => {
                None
            }
            Some(post) if estate::is_dangerous(post.at, outlook) => None,
            Some(post) => estate::supplier(post.at, outlook, |it| post.suits(it)),
            None if posts.len() < 2 => hacker(outlook),
            None => None,
        };
        if let Some((factory, item)) = order {
            orders.buy(factory, item);
        }
    }
}

/// For each finished centre, its nearest source of each resource.
fn posts(outlook: &Outlook<'_>) -> Vec<Post> {
    let sources: Vec<_> = estate::sources(outlook).collect();
    let mut posts = Vec::<Post>::new();
    for centre in
        estate::structures(outlook).filter(|it| it.is_finished && it.can.receives.is_some())
    {
        let served = sources.iter().filter(|it| serves(centre, it, outlook));
        for resource in served.clone().filter_map(|it| it.can.holds) {
            let alike = served.clone().filter(|it| it.can.holds == Some(resource));
            let nearest = least(alike, |it| it.at.distance(centre.at));
            if let Some(&&Known { id, at, .. }) =
                nearest.filter(|new| posts.iter().all(|it| it.source != new.id))
            {
                posts.push(Post { source: id, at, resource, staff: 0 });
            }
        }
    }
    posts
}

/// Where to get a unit that earns by itself, while those are few beside the army.
fn hacker(outlook: &Outlook<'_>) -> Option<(ObjectId, crate::model::Item)> {
    let earns = |it: &Capabilities| it.earns && !it.is_structure;
    let invested: f32 =
        outlook.own().iter().filter(|it| earns(it.can)).map(|it| it.can.worth).sum();
    let is_due =
        invested < 0.5 * estate::army_worth(outlook) && estate::queued(outlook, earns) == 0;
    is_due.then(|| estate::supplier(estate::home(outlook)?, outlook, earns))?
}
