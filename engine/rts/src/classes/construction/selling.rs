//! The implicit module of whatever can be constructed, which lets its owner sell it.

use phalanx_core::Amounts;
use phalanx_core::prelude::*;

use crate::model::{
    BuildSite, EjectsRiders, GameData, Price, RiderList, SaleBegun, Sell, condition, kind, refund,
    refusal, serial, status, with_money, without_money,
};

pub(super) struct Sellable;

pub(crate) fn attach_selling(setup: &mut Setup<'_>) {
    let has_cost = setup.facet::<Price>().is_some_and(|price| !price.is_free());
    if setup.is(kind::STRUCTURE) || (setup.is(kind::IMMOBILE) && has_cost) {
        setup.attach("Property", Sellable);
    }
}

impl Module for Sellable {
    type State = ();
    type Own<'a> = (&'a BuildSite, Option<&'a RiderList>, &'a Flags<Status>);
}

impl Obey<Sell> for Sellable {
    fn obey(
        &self,
        (): &mut (),
        (site, rider_list, flags): Self::Own<'_>,
        _: &Sell,
        cx: &mut Context<'_>,
    ) -> Reply {
        if flags.has(status::SOLD) {
            return Reply::Refused(refusal::SOLD);
        }
        if rider_list.is_some_and(|rider_list| rider_list.is_borrowed) {
            return Reply::Refused(refusal::ONLY_GARRISONED);
        }
        let is_free = cx.template().facet::<Price>().is_none_or(Price::is_free);
        if is_free && site.0.is_none() {
            return Reply::Refused(refusal::NO_PRICE);
        }
        cx.defer(Sale(cx.id()));
        Reply::Done
    }
}

#[derive(State, Clone)]
pub(super) struct Sale(ObjectId);

impl Effect for Sale {
    fn apply(&self, simulation: &mut Simulation) {
        let Self(object) = *self;
        if serial::living_owner(simulation, object).is_none()
            || serial::has(simulation, object, status::SOLD)
        {
            return;
        }
        for flag in [status::SOLD, status::NO_ATTACK, status::HELD] {
            serial::set(simulation, object, flag, true);
        }
        serial::set(simulation, object, condition::SOLD, true);
        if let Some(&EjectsRiders(eject)) = serial::facet(simulation, object) {
            eject(simulation, object);
        }
        serial::send(simulation, object, SaleBegun);
        let content = simulation.content();
        match GameData::of(content).sell_time.unwrap_or(content.scale().milliseconds(6000)) {
            time if time > Ticks(0)
                && !serial::has(simulation, object, status::UNDER_CONSTRUCTION) =>
            {
                _ = simulation.defer(time, Payout(object))
            }
            _ => Payout(object).apply(simulation),
        }
    }
}

/// The end of a sale. What has died meanwhile pays nothing.
#[derive(State, Clone)]
pub(super) struct Payout(ObjectId);

impl Effect for Payout {
    fn apply(&self, simulation: &mut Simulation) {
        let Self(object) = *self;
        if serial::living_owner(simulation, object).is_none() {
            return;
        }
        let team = simulation.get(object).copied().unwrap_or_default();
        match simulation.get::<BuildSite>(object).and_then(|site| site.0.clone()) {
            Some(progress) => refund(simulation, team, progress.paid, &progress.materials),
            None => {
                for (resource, amount) in value(simulation, object).unwrap_or_default().iter() {
                    simulation.deposit(team, resource, amount);
                }
            }
        }
        simulation.remove(object).ok();
    }
}

fn value(simulation: &Simulation, object: ObjectId) -> Option<Amounts> {
    let price = serial::facet::<Price>(simulation, object)?;
    let share = simulation.content().globals::<GameData>()?.0.sell_percentage;
    let value = price.listed().map(|amount| (amount as f32 * share) as i64);
    Some(match price.refund_value {
        0 => value,
        fixed => with_money(fixed.into(), &without_money(&value)),
    })
}
