//! Gives a scenario's orders to the simulation.

use std::collections::BTreeMap;

use phalanx_core::prelude::*;
use phalanx_core::{Content, Error};

use super::file::Scheduled;
use super::forms::{Forms, Unsupported};
use super::translation::{Finding, translate};

/// The objects behind each label, in the order they were placed.
pub(super) type Groups<'a> = BTreeMap<&'a str, Vec<ObjectId>>;

/// Gives an order, to apply on its tick. It fails only if it was checked against other content.
pub(super) fn schedule(
    scheduled: &Scheduled,
    forms: &Forms,
    groups: &Groups<'_>,
    simulation: &mut Simulation,
) -> Result<(), Error> {
    let Scheduled { tick, who, queued, order } = scheduled;
    let group = |label: &str| groups.get(label).map_or(&[][..], Vec::as_slice);
    let form = forms.usable(order).ok_or(Error::Invalid("order"))?;
    let first_object = |label: &str| group(label).first().copied();
    let translation = translate(order, form, simulation.content().symbols(), &first_object);
    let objects = group(who).iter().copied();
    if translation.lacks_target {
        return simulation
            .order(Command::new(objects, Unsupported).queued(*queued).at(Tick(*tick)));
    }
    let command = Command::new(objects, translation.order).queued(*queued).at(Tick(*tick));
    simulation.order_named(command).map_err(|_| Error::Invalid("order"))
}

/// The labels that an order refers to: that of its objects, and those of its targets.
pub(super) fn labels(scheduled: &Scheduled, forms: &Forms, content: &Content) -> Vec<String> {
    let findings = forms
        .usable(&scheduled.order)
        .into_iter()
        .flat_map(|form| translate(&scheduled.order, form, content.symbols(), &|_| None).findings);
    let targets = findings.filter_map(|(_, finding)| match finding {
        Finding::Label(label) => Some(label),
        _ => None,
    });
    [scheduled.who.clone()].into_iter().chain(targets).collect()
}
