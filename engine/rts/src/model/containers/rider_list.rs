//! Who rides where.

use std::collections::BTreeMap;

use phalanx_core::prelude::*;

use super::hatch::Hatch;
use super::interface::Seat;
use crate::model::keywords::kind;
use crate::model::serial;

/// A container's riders. It is signalled after each change.
#[derive(State, Clone, Default)]
#[state(name = "Hold")]
pub(crate) struct RiderList {
    /// In the order they came.
    pub(crate) riders: Vec<Rider>,
    /// Someone is on the way to get in, and should be there by this tick.
    #[state(name = "hailed_until")]
    pub(crate) landing_wanted_until: Tick,
    /// Whether it belongs to its riders' player only for as long as they stay.
    pub(crate) is_borrowed: bool,
    /// Whether an upgrade lets riders fire.
    #[state(name = "unleashed")]
    pub(crate) riders_may_fire: bool,
    /// How many have ever left, so that each is put down somewhere else.
    pub(crate) departures: u32,
}

impl Part for RiderList {}

#[derive(State, Clone)]
pub(crate) struct Rider {
    pub(crate) id: ObjectId,
    pub(crate) seat: Seat,
    /// From the container's position.
    pub(crate) offset: Vec3,
    pub(crate) is_leaving: bool,
    pub(crate) is_on_rope: bool,
    pub(crate) template: TemplateId,
    pub(crate) team: Team,
    pub(crate) since: Tick,
    pub(crate) was_intangible: bool,
    /// The modifiers that it has from the container.
    pub(crate) borrowed: Flags<Modifier>,
}

/// Each rider's container.
#[derive(State, Clone, Default)]
#[state(name = "Seats")]
pub(crate) struct ContainerIndex(pub(crate) BTreeMap<ObjectId, ObjectId>);

impl WorldModule<Simulation> for ContainerIndex {}

/// The object that another one rides in.
pub fn container_of(simulation: &Simulation, rider: ObjectId) -> Option<ObjectId> {
    simulation.modules().get::<ContainerIndex>()?.0.get(&rider).copied()
}

/// [`container_of`], for a module.
pub(crate) fn host_of(world: View<'_>, rider: ObjectId) -> Option<ObjectId> {
    world.module::<ContainerIndex>()?.0.get(&rider).copied()
}

/// The living riders of an object, in the order they came.
pub fn riders(simulation: &Simulation, host: ObjectId) -> Vec<ObjectId> {
    let all =
        simulation.get::<RiderList>(host).into_iter().flat_map(|rider_list| &rider_list.riders);
    all.map(|rider| rider.id)
        .filter(|&id| simulation.get(id).is_some_and(serial::is_alive))
        .collect()
}

/// The carrier that gets a mount's experience.
pub(crate) fn experience_sink(world: View<'_>, rider: ObjectId) -> Option<ObjectId> {
    let host = world.object(*world.module::<ContainerIndex>()?.0.get(&rider)?)?;
    let is_mount = world.object(rider)?.is(kind::PORTABLE_STRUCTURE);
    (is_mount && Hatch::of(Some(host.template())).takes_experience).then(|| host.id())
}
