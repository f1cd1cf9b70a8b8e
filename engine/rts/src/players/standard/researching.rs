//! Buys sciences and upgrades.

use phalanx_core::Scope;
use phalanx_core::prelude::*;

use super::estate::{self, least};
use crate::model::{Item, Learn};
use crate::players::orders::Orders;
use crate::players::outlook::Outlook;
use crate::players::strategy::{Strategy, Strength};

/// It looks over what is on offer once in so many seconds.
const PERIOD: u32 = 6;

/// The part that spends science points, and a share of the money on upgrades.
#[derive(State, Clone, Default)]
pub struct Researching {
    looked_at: Tick,
    /// Which of `AIData`'s lists of sciences it follows.
    skill_set: Option<u32>,
    /// What it has paid for upgrades.
    spent: f32,
    /// The upgrade that it is saving for, and where.
    wanted: Option<(ObjectId, Item)>,
}

impl Strategy for Researching {
    fn think(&mut self, outlook: &Outlook<'_>, orders: &mut Orders<'_>) {
        if outlook.has_passed(PERIOD, self.looked_at) {
            self.looked_at = outlook.tick();
            self.learn(outlook, orders);
            self.wanted = self.next_upgrade(outlook, orders);
        }
        self.wanted.take_if(|&mut (factory, item)| outlook.check_maker(factory, item).is_err());
        if let Some((_, item)) =
            self.wanted.take_if(|&mut (factory, item)| orders.buy(factory, item))
        {
            self.spent += worth(item, outlook);
        }
    }
}

impl Researching {
    fn learn(&mut self, outlook: &Outlook<'_>, orders: &mut Orders<'_>) {
        let offers = outlook.science_offers();
        let open: Vec<_> =
            offers.iter().filter(|it| it.refusal.is_none()).map(|it| it.science).collect();
        let random = &mut outlook.random(1);
        let number = *self.skill_set.get_or_insert_with(|| random.bits() as u32) as usize;
        let sets = outlook.hints().map_or(&[][..], |it| &it.skill_sets);
        let advised =
            sets.get(number % sets.len().max(1)).into_iter().flatten().find(|it| open.contains(it));
        if let Some(&science) = advised.or(random.pick(&open)) {
            let factory = estate::factories(outlook).find(|it| it.can.is_structure);
            orders.give(factory.map(|it| it.id), Learn { science });
        }
    }

    /// The cheapest upgrade for the whole player, or if money is no object, one for a single object.
    fn next_upgrade(&self, outlook: &Outlook<'_>, orders: &Orders<'_>) -> Option<(ObjectId, Item)> {
        if outlook.strength() == Strength::Easy {
            return None;
        }
        let allowance = 0.3 * estate::army_worth(outlook) - self.spent;
        let is_due = |item: Item| {
            let Item::Upgrade(id) = item else { return false };
            let is_for_all =
                outlook.content().definition(id).is_some_and(|it| it.scope == Scope::Player);
            (is_for_all && worth(item, outlook) <= allowance) || orders.can_afford(item, 20.0)
        };
        // One object of each template will do, and a different one each time.
        let all: Vec<_> = estate::factories(outlook).collect();
        let (later, first) =
            all.split_at(outlook.random(2).below(all.len().max(1) as u64) as usize);
        let mut asked = Vec::new();
        let makers = first.iter().chain(later).filter(|it| {
            let is_new = !asked.contains(&it.can.template) && outlook.queue(it.id).next().is_none();
            asked.extend(is_new.then_some(it.can.template));
            is_new
        });
        let offers = makers.flat_map(|maker| maker.can.makes.iter().map(|&item| (maker.id, item)));
        let open = offers
            .filter(|&(maker, item)| is_due(item) && outlook.check_maker(maker, item).is_ok());
        least(open, |it| worth(it.1, outlook))
    }
}

fn worth(item: Item, outlook: &Outlook<'_>) -> f32 {
    outlook.price(item).iter().map(|(_, amount)| amount as f32).sum()
}
