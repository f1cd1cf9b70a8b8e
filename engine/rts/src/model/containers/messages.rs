//! What containers are told, and the effects that move riders. `classes::contain` applies those.

use phalanx_core::Rank;
use phalanx_core::prelude::*;

use super::rider_list::riders;
use crate::model::keywords::rank;
use crate::model::{kind, serial};

/// An effect that puts an object into a container at once, wherever it is, if that has a seat for
/// it.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Embark {
    /// The container.
    pub host: ObjectId,
    /// The rider.
    pub rider: ObjectId,
}

/// A message that has a container create a rider. One that gets no seat is removed.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Load {
    /// The template of the rider.
    pub template: TemplateId,
    /// The rank that it starts with.
    pub rank: Id<Rank>,
}

impl Load {
    /// For a rider of the lowest rank.
    pub const fn new(template: TemplateId) -> Self {
        Self { template, rank: rank::REGULAR }
    }
}

/// A unit that was told to [`Enter`](crate::Enter) something asks if it may, before it drops what
/// it is doing.
#[derive(State, Clone)]
#[state(name = "Inquiry")]
pub(crate) struct EnterRequest {
    pub(crate) visitor: ObjectId,
    pub(crate) target: ObjectId,
}

/// It asks again as it sets out, and when it is there.
#[derive(State, Clone)]
#[state(name = "Call")]
pub(crate) struct EnterAttempt {
    pub(crate) visitor: ObjectId,
    pub(crate) target: ObjectId,
    pub(crate) is_there: bool,
}

/// An effect that puts a rider out at once: beside its container, or where that is if it is aloft.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Disembark {
    /// The rider.
    pub rider: ObjectId,
}

/// What a container asks for all of its riders.
#[derive(State, Clone)]
pub(crate) enum Unload {
    /// They are to leave, as fast as the hatch allows.
    Evacuate(ObjectId),
    /// It has died.
    Abandon(ObjectId),
    /// It has a new owner.
    Surrender(ObjectId),
}

/// Heard by a container's modules after a rider has got in.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Boarded {
    /// The rider.
    pub rider: ObjectId,
}

/// Heard by a container's modules after a rider has left, died or been removed.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Alighted {
    /// The rider.
    pub rider: ObjectId,
}

/// Tells a container that serial code has changed its `RiderList` in some other way.
#[derive(State, Clone)]
#[state(name = "Stirred")]
pub(crate) struct RidersChanged;

/// A message that tells a parachute where to come down.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct DropZone(pub Vec2);

/// Tells a parachute by which building's exit its rider is to leave.
#[derive(State, Clone, Copy)]
pub(crate) struct CalledBy(pub(crate) ObjectId);

/// The first message of what a transport drops: the place that it is meant for.
#[derive(State, Clone, Copy)]
pub(crate) struct DroppedOn(pub(crate) Vec2);

/// An effect that hits all riders of an object, and those inside its mounts.
#[derive(State, Clone)]
#[state(name = "Bust")]
pub(crate) struct HitRiders(pub(crate) ObjectId, pub(crate) Hit);

impl Effect for HitRiders {
    fn apply(&self, simulation: &mut Simulation) {
        for rider in riders(simulation, self.0) {
            match serial::has(simulation, rider, kind::PORTABLE_STRUCTURE) {
                true => Self(rider, self.1).apply(simulation),
                false => serial::send(simulation, rider, self.1),
            }
        }
    }
}
