//! Orders: the only input that a running match needs.

mod named;
mod wire;

use phalanx_ecs::State;

pub use self::named::{NamedOrder, OrderError};
use crate::math::Vec2;
use crate::{ObjectId, Simulation, Team, Tick, View};

/// A message from a player to objects. Classes take it by implementing [`Obey`](crate::Obey).
pub trait Order: State {
    /// Whether a player may give it. If not, only a script can.
    const FOR_PLAYERS: bool = true;

    /// What it does to the world when it is given to no object.
    fn apply(&self, simulation: &mut Simulation) {
        let _ = simulation;
    }

    /// Gives each object of a group its [berth](crate::Context::berth), in the same order. It runs
    /// on the order's tick, even if the order is queued. By default there are no berths.
    fn arrange(&self, group: &[ObjectId], world: View<'_>) -> Vec<Option<Berth>> {
        let _ = (group, world);
        Vec::new()
    }
}

/// One object's share in an order to a group.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Berth {
    /// Where it is to stand.
    pub place: Vec2,
    /// The distance to cover in a tick, so as to stay with the others.
    pub pace: f32,
    /// How far the group's places reach from their centre.
    pub spread: f32,
}

/// A module's answer to an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    /// It took effect at once, and the object goes on with what it was doing.
    Done,
    /// It is now what the object is doing. Queued orders wait for
    /// [`Context::finish_order`](crate::Context::finish_order).
    Begun,
    /// An effect of this tick decides. The object keeps its current and queued orders, unless that
    /// calls [`Simulation::accept_order`].
    Pending,
    /// It cannot be carried out, for this reason. The next module that obeys it is asked.
    Refused(&'static str),
}

/// An order, with who gives it to whom and when.
#[derive(Clone, Debug)]
pub struct Command<O> {
    pub(crate) order: O,
    pub(crate) objects: Vec<ObjectId>,
    pub(crate) issuer: Option<Team>,
    pub(crate) queued: bool,
    pub(crate) due: Tick,
}

impl<O> Command<O> {
    /// An order from a script, which may command anything. It applies in the next tick.
    pub fn new(objects: impl IntoIterator<Item = ObjectId>, order: O) -> Self {
        let objects = objects.into_iter().collect();
        Self { order, objects, issuer: None, queued: false, due: Tick(0) }
    }

    /// Makes it a player's order, which other players' objects refuse.
    pub fn by(self, team: Team) -> Self {
        Self { issuer: Some(team), ..self }
    }

    /// Whether it waits its turn, instead of replacing what the objects are doing.
    pub fn queued(self, queued: bool) -> Self {
        Self { queued, ..self }
    }

    /// Holds it until a tick.
    pub fn at(self, due: Tick) -> Self {
        Self { due, ..self }
    }

    /// What is to be done.
    pub fn order(&self) -> &O {
        &self.order
    }

    /// Whom it is for.
    pub fn objects(&self) -> &[ObjectId] {
        &self.objects
    }

    /// The tick that it is held until.
    pub fn due(&self) -> Tick {
        self.due
    }
}

/// What the engine must know of any order.
#[derive(State, Clone, Copy)]
pub(crate) struct Terms {
    /// Orders are numbered as they are given, so that one can cancel those queued before it.
    pub(crate) number: u64,
    pub(crate) issuer: Option<Team>,
    pub(crate) queued: bool,
    /// How many objects it was given to.
    pub(crate) group: u32,
    pub(crate) berth: Option<Berth>,
}

/// An order on its way to an object.
#[derive(State, Clone)]
pub(crate) struct Ordered<O> {
    pub(crate) terms: Terms,
    pub(crate) order: O,
}

/// What serial code can do with an [`Ordered`] of any type.
pub(crate) trait AnyOrder {
    /// What it does to the world, if its issuer may give it.
    fn decree(&self) -> Box<dyn FnOnce(&mut Simulation)>;

    /// Hands out a copy with its berth for each object, and tells whether there are berths.
    fn arrange(&self, group: &[ObjectId], world: View<'_>, give: &mut Give<'_>) -> bool;
}

type Give<'a> = dyn FnMut(ObjectId, &dyn std::any::Any) + 'a;

impl<O: Order> AnyOrder for Ordered<O> {
    fn decree(&self) -> Box<dyn FnOnce(&mut Simulation)> {
        let order = (O::FOR_PLAYERS || self.terms.issuer.is_none()).then(|| self.order.clone());
        Box::new(move |simulation| order.iter().for_each(|order| order.apply(simulation)))
    }

    fn arrange(&self, group: &[ObjectId], world: View<'_>, give: &mut Give<'_>) -> bool {
        let berths = if group.len() > 1 { self.order.arrange(group, world) } else { Vec::new() };
        if berths.len() != group.len() {
            return false;
        }
        let mut copy = self.clone();
        for (&id, berth) in group.iter().zip(berths) {
            copy.terms.berth = berth;
            give(id, &copy);
        }
        true
    }
}
