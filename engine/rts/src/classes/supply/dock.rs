//! The waiting line that every dock has, and the list of docks that harvesters go by.

use std::collections::BTreeSet;

use phalanx_core::prelude::*;

use crate::model::{Arrived, Center, Stock, condition, status};

/// How often a dock checks that those in its line are still there.
const ROLL_CALL: Ticks = Ticks(8);
/// How many cells from a dock's edge a visitor may be pushed without losing its place.
const PATIENCE_CELLS: f32 = 6.0;

/// The keys that all docks have.
#[derive(Params, Clone)]
#[params(unused = "AllowsPassthrough")]
pub(super) struct Quay {
    /// How many may wait while one is served. Below 0 is any number.
    #[param(default = -1)]
    number_approach_positions: i32,
}

impl Quay {
    /// Attaches the implicit module that keeps the line.
    pub(crate) fn attach(&self, setup: &mut Setup<'_>) {
        if setup.part::<Line>().is_none() {
            let most = u32::try_from(self.number_approach_positions).map_or(u32::MAX, |n| n + 1);
            setup.set_part(Line { visitors: Vec::new(), most });
            setup.attach("Quay", self.clone());
        }
    }
}

/// Who is at a dock. The first is being served. It is signalled after each change.
#[derive(State, Clone, Default)]
pub(super) struct Line {
    pub(super) visitors: Vec<ObjectId>,
    most: u32,
}

impl Part for Line {
    const PUBLISHED: bool = true;
}

impl Line {
    pub(super) fn has_room(&self) -> bool {
        self.visitors.len() < self.most as usize
    }
}

/// Tells a dock that a visitor has left its line.
#[derive(State, Clone)]
pub(super) struct Departed(pub(super) ObjectId);

/// Whether something of a radius is near enough to a dock to keep its place in line.
pub(super) fn is_at(dock: &Seen<'_>, at: Vec3, radius: f32, cell: f32) -> bool {
    let reach = dock.template().radius() + radius + PATIENCE_CELLS * cell;
    (dock.position() - at).truncate().length() <= reach
}

type Own<'a> = (&'a mut Line, &'a mut Flags<Condition>);

impl Module for Quay {
    type State = ();
    type Own<'a> = Own<'a>;
}

fn keep(own: Own<'_>, stays: impl Fn(ObjectId) -> bool, cx: &mut Context<'_>) {
    let (line, looks) = own;
    line.visitors.retain(|&visitor| stays(visitor));
    looks.set(condition::DOCKING, !line.visitors.is_empty());
    cx.signal::<Line>();
}

impl Update for Quay {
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
        if line.visitors.is_empty() { Sleep::Forever } else { Sleep::For(ROLL_CALL) }
    }
}

impl On<Arrived> for Quay {
    fn on(&self, (): &mut (), (line, _): Own<'_>, arrived: &Arrived, cx: &mut Context<'_>) {
        if line.has_room() && !line.visitors.contains(&arrived.visitor) {
            line.visitors.push(arrived.visitor);
            cx.sleep(Sleep::NONE);
        }
    }
}

impl On<Departed> for Quay {
    fn on(&self, (): &mut (), own: Own<'_>, departed: &Departed, cx: &mut Context<'_>) {
        keep(own, |visitor| visitor != departed.0, cx);
    }
}

/// The warehouses and supply centres, so that finding one needs no search of the map.
#[derive(State, Clone, Default)]
pub(crate) struct Docks(pub(super) BTreeSet<ObjectId>);

impl WorldModule<Simulation> for Docks {}

/// Makes a warehouse or a supply centre known to harvesters. One that declares none gets it too.
#[derive(Params)]
pub(super) struct Announcer;

pub(crate) fn attach_dock_listing(setup: &mut Setup<'_>) {
    let handles_boxes = setup.part::<Stock>().is_some() || setup.facet::<Center>().is_some();
    if handles_boxes && setup.module::<Announcer>().is_none() {
        setup.attach("Announcer", Announcer);
    }
}

impl Module for Announcer {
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

impl Create for Announcer {
    fn create(&self, (): &mut (), (): (), cx: &mut Context<'_>) {
        cx.defer(Announce(cx.id()));
    }
}

#[derive(State, Clone)]
pub(super) struct Announce(ObjectId);

impl Effect for Announce {
    fn apply(&self, simulation: &mut Simulation) {
        if let Ok(Docks(all)) = simulation.modules_mut().request() {
            all.insert(self.0);
        }
    }
}
