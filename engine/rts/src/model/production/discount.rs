//! What a player's discounts make of a price.

use phalanx_core::Amounts;
use phalanx_core::prelude::*;
use phalanx_core::units::Percent;

use super::price::Price;
use crate::model::serial;

#[derive(Params, Clone)]
pub(crate) struct Discount {
    /// It applies to templates that have all of these.
    effect_kind_of: Flags<Kind>,
    /// What it adds to the cost. A discount is negative.
    #[param(via = Percent, range = -1.0..=999.0)]
    percentage: f32,
}

#[derive(State, Clone, Default)]
pub(crate) struct Discounting(pub(crate) bool);

impl Part for Discounting {}

/// What a player pays for an object.
pub(super) fn discounted_cost(simulation: &Simulation, team: Team, wanted: &Template) -> Amounts {
    let is_active = |source: &Template| {
        let active = simulation.owned_where(team, source.id(), |it: &Discounting| it.0);
        active.into_iter().any(|id| simulation.get(id).is_some_and(serial::is_alive))
    };
    let factor = |source: &Template| {
        let Discount { effect_kind_of, percentage } = source.facet()?;
        let applies = wanted.part::<Flags<Kind>>()?.has_all(effect_kind_of) && is_active(source);
        applies.then(|| 1.0 + f64::from(*percentage))
    };
    let listed = wanted.facet::<Price>().map(Price::listed).unwrap_or_default();
    let factor: f64 = simulation.spawned_templates().filter_map(factor).product();
    listed.map(|amount| ((amount as f64 * factor).round() as u32).into())
}
