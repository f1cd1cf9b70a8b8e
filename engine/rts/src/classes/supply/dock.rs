//! The waiting line that every dock has, and the list of docks that harvesters go by.

use std::collections::BTreeSet;

use phalanx_core::prelude::*;

use crate::model::{
    Arrived, IsSupplyCenter, Motion, MovementClass, Stock, condition, serial, status,
};
use crate::paths::{can_reach_for, free_place};

/// How often a dock checks that those in its line are still there.
const CHECK_PERIOD: Ticks = Ticks(8);
/// How many cells from a dock's edge a visitor may be pushed without losing its place.
const QUEUE_CELLS: f32 = 6.0;

/// The keys that all docks have.
#[derive(Params, Clone)]
pub(super) struct DockQueue {
    /// How many may wait while one is served. Below 0 is any number.
    #[param(default = -1)]
    number_approach_positions: i32,
    /// Whether a visitor that has been served comes out at the far side.
    allows_passthrough: bool,
}

impl DockQueue {
    /// Attaches the implicit module that keeps the line.
    pub(super) fn attach(&self, setup: &mut Setup<'_>) {
        if setup.part::<DockLine>().is_none() {
            let most = u32::try_from(self.number_approach_positions).map_or(u32::MAX, |n| n + 1);
            setup.set_part(DockLine { visitors: Vec::new(), most });
            setup.attach("Quay", self.clone());
        }
    }
}

/// Who is at a dock. The first is being served. It is signalled after each change.
#[derive(State, Clone, Default)]
#[state(name = "Line")]
pub(super) struct DockLine {
    pub(super) visitors: Vec<ObjectId>,
    most: u32,
}

impl Part for DockLine {
    const PUBLISHED: bool = true;

    fn carry_over(&mut self, _: &Self, new_start: &Self) {
        self.most = new_start.most;
    }
}

impl DockLine {
    pub(super) fn has_room(&self) -> bool {
        self.visitors.len() < self.most as usize
    }
}

/// Tells a dock that a visitor has left its line.
#[derive(State, Clone)]
pub(super) struct Departed(pub(super) ObjectId);

/// Whether something of a radius is near enough to a dock to keep its place in line.
pub(super) fn is_at(dock: &Seen<'_>, at: Vec3, radius: f32, cell: f32) -> bool {
    let reach = dock.template().radius() + radius + QUEUE_CELLS * cell;
    (dock.position() - at).truncate().length() <= reach
}

type Own<'a> = (&'a mut DockLine, &'a mut Flags<Condition>);

impl Module for DockQueue {
    type State = ();
    type Own<'a> = Own<'a>;
}

fn keep(own: Own<'_>, stays: impl Fn(ObjectId) -> bool, cx: &mut Context<'_>) {
    let (line, looks) = own;
    line.visitors.retain(|&visitor| stays(visitor));
    looks.set(condition::DOCKING, !line.visitors.is_empty());
    cx.signal::<DockLine>();
}

impl Update for DockQueue {
    const STARTS_ASLEEP: bool = true;

    fn update(&self, (): &mut (), (line, looks): Own<'_>, cx: &mut Context<'_>) -> Sleep {
        let (world, cell) = (cx.world(), cx.content().scale().cell);
        let dock = world.object(cx.id());
        let waits = |(dock, visitor): (Seen<'_>, Seen<'_>)| {
            visitor.is_alive()
                && !visitor.has(status::DISABLED)
                && !visitor.has(status::CONTAINED)
                && is_at(&dock, visitor.position(), visitor.template().radius(), cell)
        };
        keep((line, looks), |id| dock.zip(world.object(id)).is_some_and(waits), cx);
        if line.visitors.is_empty() { Sleep::Forever } else { Sleep::For(CHECK_PERIOD) }
    }
}

impl On<Arrived> for DockQueue {
    fn on(&self, (): &mut (), (line, _): Own<'_>, arrived: &Arrived, cx: &mut Context<'_>) {
        if line.has_room() && !line.visitors.contains(&arrived.visitor) {
            line.visitors.push(arrived.visitor);
            cx.sleep(Sleep::NONE);
        }
    }
}

impl On<Departed> for DockQueue {
    fn on(&self, (): &mut (), own: Own<'_>, departed: &Departed, cx: &mut Context<'_>) {
        if self.allows_passthrough && own.0.visitors.first() == Some(&departed.0) {
            cx.defer(PassThrough { dock: cx.id(), visitor: departed.0 });
        }
        keep(own, |visitor| visitor != departed.0, cx);
    }
}

#[derive(State, Clone)]
pub(super) struct PassThrough {
    dock: ObjectId,
    visitor: ObjectId,
}

impl Effect for PassThrough {
    fn apply(&self, simulation: &mut Simulation) {
        let world = simulation.view();
        let far_side = || {
            let (dock, visitor) = (world.object(self.dock)?, world.object(self.visitor)?);
            visitor.template().facet::<MovementClass>().filter(|_| !visitor.has(status::HELD))?;
            let (center, from) = (dock.position().truncate(), visitor.position().truncate());
            let place =
                free_place(world, visitor.template(), visitor.team(), 2.0 * center - from, center)?;
            can_reach_for(world, visitor.template(), visitor.team(), from, place)
                .then(|| place.extend(world.height(place)))
        };
        if let Some(place) = far_side() {
            serial::set_position(simulation, self.visitor, place);
            simulation.get_mut::<Motion>(self.visitor).into_iter().for_each(Motion::reconsider);
        }
    }
}

/// The warehouses and supply centres, so that finding one needs no search of the map.
#[derive(State, Clone, Default)]
pub(crate) struct Docks(pub(super) BTreeSet<ObjectId>);

impl WorldModule<Simulation> for Docks {}

/// Makes a warehouse or a supply centre known to harvesters. One that declares none gets it too.
#[derive(Params)]
pub(super) struct DockListing;

pub(crate) fn attach_dock_listing(setup: &mut Setup<'_>) {
    let handles_boxes =
        setup.part::<Stock>().is_some() || setup.facet::<IsSupplyCenter>().is_some();
    if handles_boxes && setup.module::<DockListing>().is_none() {
        setup.attach("Announcer", DockListing);
    }
}

impl Module for DockListing {
    type State = ();
    type Own<'a> = ();

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.on_removal(|simulation, dock| {
            if let Some(Docks(all)) = simulation.modules_mut().get_mut() {
                all.remove(&dock);
            }
        });
    }
}

impl Create for DockListing {
    fn create(&self, (): &mut (), (): (), cx: &mut Context<'_>) {
        cx.defer(ListDock(cx.id()));
    }
}

#[derive(State, Clone)]
#[state(name = "Announce")]
pub(super) struct ListDock(ObjectId);

impl Effect for ListDock {
    fn apply(&self, simulation: &mut Simulation) {
        if let Ok(Docks(all)) = simulation.modules_mut().request() {
            all.insert(self.0);
        }
    }
}
