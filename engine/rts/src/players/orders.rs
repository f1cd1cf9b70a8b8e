//! All that a computer player can do.

use std::collections::BTreeSet;

use phalanx_core::prelude::*;
use phalanx_core::{Amounts, Resource};

use super::outlook::Outlook;
use crate::model::{Build, Item, Produce, Research};

/// Hands one order to the simulation.
pub(super) type Given = Box<dyn FnOnce(&mut Simulation) + Send>;

/// The orders of one turn. They are the player's, so objects check them as they do a person's.
///
/// It also lets the parts of a player share its money and its units. Neither the savings nor the
/// claims outlast the turn.
pub struct Orders<'a> {
    outlook: &'a Outlook<'a>,
    funds: Amounts,
    claimed: BTreeSet<ObjectId>,
    given: Vec<Given>,
}

impl<'a> Orders<'a> {
    pub(super) fn new(outlook: &'a Outlook<'a>) -> Self {
        Self { outlook, funds: outlook.wealth(), claimed: BTreeSet::new(), given: Vec::new() }
    }

    pub(super) fn into_given(self) -> Vec<Given> {
        self.given
    }

    /// Gives an order to some objects, as one group. With no objects it does nothing.
    pub fn give(&mut self, objects: impl IntoIterator<Item = ObjectId>, order: impl Order) {
        let command = Command::new(objects, order).by(self.outlook.team());
        if !command.objects().is_empty() {
            self.given.push(Box::new(|simulation| {
                // No class takes an order that is not registered, so there is nobody to refuse it.
                simulation.order(command).ok();
            }));
        }
    }

    /// What the player has of a resource, less what this turn has spent and saved.
    pub fn funds(&self, resource: Id<Resource>) -> i64 {
        self.funds.get(resource)
    }

    /// Whether the funds would pay for an item so many times.
    pub fn can_afford(&self, item: Item, times: f32) -> bool {
        let price = self.outlook.price(item);
        price.iter().all(|(resource, amount)| amount as f32 * times <= self.funds(resource) as f32)
    }

    /// Keeps an item's price from whatever is bought later in this turn.
    pub fn save_for(&mut self, item: Item) {
        for (resource, amount) in self.outlook.price(item).iter() {
            self.funds.add(resource, amount.saturating_neg());
        }
    }

    /// Has a factory make a unit or research an upgrade, and tells whether the funds were enough. If
    /// not, it saves for that.
    pub fn buy(&mut self, factory: ObjectId, item: Item) -> bool {
        let is_paid = self.pay(item);
        match item {
            Item::Unit(it) | Item::Structure(it) if is_paid => {
                self.give([factory], Produce::new(it))
            }
            Item::Upgrade(upgrade) if is_paid => self.give([factory], Research { upgrade }),
            _ => {}
        }
        is_paid
    }

    /// Like [`buy`](Self::buy), for a structure.
    pub fn build(&mut self, builder: ObjectId, order: Build) -> bool {
        let is_paid = self.pay(Item::Structure(order.template));
        self.give(is_paid.then_some(builder), order);
        is_paid
    }

    /// Keeps an object from the parts that think later in this turn.
    pub fn claim(&mut self, object: ObjectId) {
        self.claimed.insert(object);
    }

    /// Whether a part has [claimed](Self::claim) an object.
    pub fn is_claimed(&self, object: ObjectId) -> bool {
        self.claimed.contains(&object)
    }

    fn pay(&mut self, item: Item) -> bool {
        let is_enough = self.can_afford(item, 1.0);
        self.save_for(item);
        is_enough
    }
}
