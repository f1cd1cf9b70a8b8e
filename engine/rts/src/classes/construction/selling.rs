//! The implicit module of whatever can be constructed, which lets its owner sell it.

use phalanx_core::prelude::*;

use crate::model::{
    BuildSite, EjectsRiders, GameData, Price, RiderList, Sell, kind, pay, refusal, resource,
    serial, status,
};

pub(super) struct Sellable;

pub(crate) fn attach_selling(setup: &mut Setup<'_>) {
    let has_cost = setup.facet::<Price>().is_some_and(|price| price.build_cost > 0);
    if setup.is(kind::STRUCTURE) || (setup.is(kind::IMMOBILE) && has_cost) {
        setup.attach("Property", Sellable);
    }
}

impl Module for Sellable {
    type State = ();
    type Own<'a> = (&'a BuildSite, Option<&'a RiderList>);
}

impl Obey<Sell> for Sellable {
    fn obey(
        &self,
        (): &mut (),
        (site, rider_list): Self::Own<'_>,
        _: &Sell,
        cx: &mut Context<'_>,
    ) -> Reply {
        if rider_list.is_some_and(|rider_list| rider_list.is_borrowed) {
            return Reply::Refused(refusal::ONLY_GARRISONED);
        }
        let is_free = cx.template().facet::<Price>().is_none_or(|price| price.build_cost == 0);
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
        if serial::living_owner(simulation, object).is_none() {
            return;
        }
        serial::set(simulation, object, status::SOLD, true);
        if let Some(&EjectsRiders(eject)) = serial::facet(simulation, object) {
            eject(simulation, object);
        }
        let team = simulation.get(object).copied().unwrap_or_default();
        match simulation.get::<BuildSite>(object).and_then(|site| site.0) {
            Some(progress) => pay(simulation, team, -progress.paid),
            None => {
                simulation.deposit(team, resource::MONEY, value(simulation, object).unwrap_or(0))
            }
        }
        simulation.remove(object).ok();
    }
}

fn value(simulation: &Simulation, object: ObjectId) -> Option<i64> {
    let price = serial::facet::<Price>(simulation, object)?;
    let share = simulation.content().globals::<GameData>()?.0.sell_percentage;
    Some(match price.refund_value {
        0 => (price.build_cost as f32 * share) as i64,
        fixed => fixed.into(),
    })
}
