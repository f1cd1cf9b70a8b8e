//! Makes the fighters that do best against what it has seen.

use std::collections::BTreeMap;

use phalanx_core::prelude::*;

use super::estate::{self, least, products};
use crate::model::Item;
use crate::players::capabilities::Capabilities;
use crate::players::orders::Orders;
use crate::players::outlook::Outlook;
use crate::players::strategy::{Strategy, Strength};

/// It weighs its choices anew once in so many seconds.
const PERIOD: u32 = 5;
/// What is left each time of its memory of an enemy that it no longer sees.
const FADING: f32 = 0.97;
/// It plans against so many of the enemy's templates, the weightiest first.
const MOST_FOES: usize = 8;

/// The part that keeps the factories making fighters. It spends whatever earlier parts have left.
#[derive(State, Clone, Default)]
pub struct Production {
    weighed_at: Option<Tick>,
    /// The worth that it has lately seen of each enemy template.
    seen: Vec<(TemplateId, f32)>,
    /// The share of the army's worth that it wants of each template.
    shares: Vec<(TemplateId, f32)>,
}

impl Strategy for Production {
    fn think(&mut self, outlook: &Outlook<'_>, orders: &mut Orders<'_>) {
        if self.weighed_at.is_none_or(|it| outlook.has_passed(PERIOD, it)) {
            self.weighed_at = Some(outlook.tick());
            self.take_note(outlook);
            self.weigh(outlook);
        }
        let mut worths = vec![0.0; self.shares.len()];
        let queued =
            estate::factories(outlook).flat_map(|it| outlook.queue(it.id)).filter_map(|item| {
                match item {
                    Item::Unit(it) => outlook.capabilities(it),
                    _ => None,
                }
            });
        for can in outlook.own().iter().map(|it| it.can).chain(queued) {
            if let Some(index) = self.shares.iter().position(|it| it.0 == can.template) {
                worths[index] += can.worth;
            }
        }
        let is_free = |id| outlook.queue(id).next().is_none();
        let mut free: Vec<_> =
            estate::factories(outlook).filter(|it| it.can.is_structure && is_free(it.id)).collect();
        let mut open: Vec<_> = (0..self.shares.len()).collect();
        let price =
            |index: usize| outlook.capabilities(self.shares[index].0).map_or(0.0, |it| it.worth);
        while !free.is_empty()
            && let Some(place) = least(0..open.len(), |&it| {
                (worths[open[it]] + price(open[it]) / 2.0) / self.shares[open[it]].1
            })
        {
            let (index, item) = (open[place], Item::Unit(self.shares[open[place]].0));
            let makes = |it: &usize| {
                free[*it].can.makes.contains(&item)
                    && outlook.check_maker(free[*it].id, item).is_ok()
            };
            match (0..free.len()).find(makes) {
                Some(maker) if orders.buy(free[maker].id, item) => {
                    worths[index] += price(index);
                    free.remove(maker);
                    if outlook.strength() == Strength::Easy {
                        return;
                    }
                }
                Some(_) => return,
                None => {
                    // Its factory will soon be free, and the cheap units must not have had the money.
                    if open.len() == self.shares.len() {
                        orders.save_for(item);
                    }
                    open.remove(place);
                }
            }
        }
    }
}

impl Production {
    fn take_note(&mut self, outlook: &Outlook<'_>) {
        let mut now = BTreeMap::<_, f32>::new();
        let guns = estate::enemy_structures(outlook).filter(|it| it.can.is_armed());
        for enemy in outlook.enemies().iter().chain(guns) {
            *now.entry(enemy.can.template).or_default() +=
                enemy.can.worth * if enemy.can.is_armed() { 1.0 } else { 0.2 };
        }
        for (template, worth) in self.seen.drain(..) {
            let known = now.entry(template).or_default();
            *known = known.max(FADING * worth);
        }
        self.seen.extend(now);
        self.seen.sort_by(|a, b| b.1.total_cmp(&a.1));
        self.seen.truncate(MOST_FOES);
    }

    fn weigh(&mut self, outlook: &Outlook<'_>) {
        let (mut choices, mut asked) = (Vec::<&Capabilities>::new(), Vec::new());
        for factory in estate::factories(outlook).filter(|it| it.can.is_structure) {
            if !asked.contains(&factory.can.template) {
                asked.push(factory.can.template);
                let is_allowed = |it: &Capabilities| {
                    outlook.check_maker(factory.id, Item::Unit(it.template)).is_ok()
                };
                choices.extend(
                    products(factory.can, outlook).filter(|it| it.is_fighter() && is_allowed(it)),
                );
            }
        }
        choices.sort_by_key(|it| it.template);
        choices.dedup_by_key(|it| it.template);

        // It expects some units like its own, and buildings to pull down.
        let seen =
            self.seen.iter().filter_map(|&(it, worth)| Some((outlook.capabilities(it)?, worth)));
        let mut foes: Vec<_> = seen.collect();
        let known = foes.iter().map(|it| it.1).sum::<f32>();
        let guess = 0.25 * known + choices.iter().fold(1.0, |most, it| it.worth.max(most));
        let like = choices.iter().filter(|it| !it.flies).take(MOST_FOES);
        foes.extend(like.clone().map(|&it| (it, guess / like.clone().count() as f32)));
        let building = estate::enemy_structures(outlook)
            .chain(estate::structures(outlook))
            .find(|it| !it.can.is_armed());
        foes.extend(building.map(|it| (it.can, 0.3 * (known + guess))));

        let is_blind = !outlook.own().iter().any(|it| it.can.detects && it.can.is_fighter());
        let merits: Vec<_> = choices.iter().map(|it| merit(it, &foes, outlook)).collect();
        let best = merits.iter().fold(f32::MIN_POSITIVE, |most, it| it.max(most));
        let strictness = outlook.strength().pick([0, 2, 3]);
        let share = |(can, merit): (&&Capabilities, &f32)| {
            let share = (0..strictness).fold(1.0, |share, _| share * merit / best);
            (can.template, if can.detects && is_blind { share.max(0.2) } else { share.max(1e-3) })
        };
        self.shares = choices.iter().zip(&merits).filter(|it| *it.1 > 0.0).map(share).collect();
    }
}

/// How much of some foes its price buys the defeat of. Firepower and staying power multiply, as in
/// Lanchester's square law.
fn merit(can: &Capabilities, foes: &[(&Capabilities, f32)], outlook: &Outlook<'_>) -> f32 {
    let total: f32 = foes.iter().map(|it| it.1).sum();
    let (mut dealt, mut taken, mut usual) = (0.0, 0.0, 0.0);
    for &(foe, worth) in foes {
        // Whoever has the longer range shoots first, and from several ranks.
        let edge =
            ((can.range + outlook.cells(5.0)) / (foe.range + outlook.cells(5.0))).clamp(0.5, 1.6);
        dealt += worth / total * can.harm_to(foe) * foe.worth / can.worth * edge;
        taken += worth / total * foe.harm_to(can) * can.worth / foe.worth;
        usual += worth / total * foe.harm_to(foe);
    }
    // What nothing that it has seen can hurt will not stay so safe.
    let merit = (dealt / (taken + 0.5 * usual).max(1e-9)).sqrt();
    // A slow unit holds its group up, and comes late.
    merit
        * (can.speed / outlook.content().scale().per_second(outlook.cells(3.0)))
            .clamp(0.5, 1.0)
            .sqrt()
}
